using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Reeve.Interop
{
    /// <summary>A pointer of Reeve's, which lasts while any call is using it, and all that must last as long.</summary>
    internal sealed class NativeHandle : SafeHandle
    {
        private readonly string kind;
        private readonly bool lent;
        private readonly Dictionary<string, IDisposable?> kept = new();
        private volatile bool disposed;

        public NativeHandle(IntPtr pointer, string kind, bool lent = false) : base(IntPtr.Zero, ownsHandle: true)
        {
            SetHandle(pointer);
            this.kind = kind;
            this.lent = lent;
            Gate = new Gate(kind);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public Gate Gate { get; }

        public Lexicon Names { get; set; } = Lexicon.None;

        /// <summary>The pointer, which stays good until <c>DangerousRelease</c>.</summary>
        public IntPtr Retain()
        {
            // A SafeHandle that is disposed of while it is in use would still let new users in.
            if (disposed) throw new ObjectDisposedException(kind, lent ? $"This {kind} was only lent to a hook." : null);
            bool retained = false;
            DangerousAddRef(ref retained);
            return handle;
        }

        /// <summary>Disposes of a thing after the handle, or when another takes its place.</summary>
        public void Keep(string place, IDisposable? thing)
        {
            kept.GetValueOrDefault(place)?.Dispose();
            kept[place] = thing;
        }

        protected override void Dispose(bool disposing)
        {
            disposed = true;
            base.Dispose(disposing);
        }

        // C refuses this only during a call that uses the handle, and every such call retains it.
        protected override bool ReleaseHandle()
        {
            bool freed = lent || Native.reeve_destroy(handle) == Status.Ok;
            foreach (IDisposable? thing in kept.Values) thing?.Dispose();
            kept.Clear();
            return freed;
        }
    }
}
