using System;
using System.Runtime.InteropServices;

namespace Reeve.Interop
{
    /// <summary>Memory that the collector neither moves nor counts, and frees once its thread has ended.</summary>
    internal sealed unsafe class Block : SafeHandle
    {
        private const int Smallest = 1024;

        /// <summary>A larger one, as for a save, is not worth keeping between calls.</summary>
        private const int LargestKept = 4 << 20;

        public Block() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public byte* Start => (byte*)handle;

        public int Size { get; private set; }

        /// <summary>If it has to grow, it loses what it held.</summary>
        public void Reserve(long bytes)
        {
            if (bytes <= Size && !IsInvalid) return;
            int size = checked((int)Math.Max(bytes, Math.Clamp(2L * Size, Smallest, LargestKept)));
            ReleaseHandle();
            SetHandle(Marshal.AllocHGlobal(size));
            Size = size;
        }

        public void Trim()
        {
            if (Size > LargestKept) ReleaseHandle();
        }

        protected override bool ReleaseHandle()
        {
            Marshal.FreeHGlobal(handle);
            (handle, Size) = (IntPtr.Zero, 0);
            return true;
        }
    }
}
