using System.Collections.Generic;
using Reeve.Interop;

namespace Reeve
{
    public partial class Rules
    {
        /// <summary>The names in one table, in the order of the rules.</summary>
        public IReadOnlyList<string> Names(Table table)
        {
            using Call call = Call.Begin();
            call.Read(this, "rules");
            return Native.Names[table].Names;
        }
    }
}
