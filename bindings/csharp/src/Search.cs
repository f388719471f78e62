using Reeve.Interop;

namespace Reeve
{
    public partial class Search
    {
        /// <summary>Later calls read it, so no other thread may change it while they run.</summary>
        private NativeHandle? lastMap;
    }
}
