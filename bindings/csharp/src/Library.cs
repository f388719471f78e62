using System.Linq;
using Reeve.Interop;

namespace Reeve
{
    /// <summary>The constants and functions that belong to no class.</summary>
    public static partial class Library
    {
        /// <summary>The <see cref="ApiVersion"/> of the native library that is loaded.</summary>
        public static int Version => Native.reeve_version();

        /// <summary>The names of the rules, scenarios or commanders that are built in.</summary>
        public static string[] BuiltinNames(Builtin kind) =>
            Enumerable.Range(0, BuiltinCount(kind)).Select(index => BuiltinName(kind, index)).ToArray();
    }
}
