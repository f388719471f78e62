using System;
using Reeve.Interop;

namespace Reeve
{
    /// <summary>
    /// Something that lives in Reeve's memory. Many threads may read one at once, but a change must have it alone:
    /// a call that would break that rule throws a <see cref="ReeveException"/> with <see cref="Status.Refused"/>.
    /// </summary>
    public abstract class Handle : IDisposable
    {
        private protected Handle(NativeHandle native) => Native = native;

        internal NativeHandle Native { get; }

        /// <summary>Frees it now, or when the calls that are using it return. Otherwise the collector does.</summary>
        public void Dispose()
        {
            Native.Dispose();
            DisposeHelpers();
            GC.SuppressFinalize(this);
        }

        private protected virtual void DisposeHelpers() { }
    }
}
