using System;
using System.Buffers;
using System.Runtime.InteropServices;

namespace Reeve.Interop
{
    /// <summary>The user's function, and the context by which C's calls find it.</summary>
    internal sealed class Hook : IDisposable
    {
        // Its keeper holds it. A strong handle would keep alive for ever a world that its own hook refers to.
        private GCHandle self;

        public Hook(Delegate function)
        {
            Function = function;
            self = GCHandle.Alloc(this, GCHandleType.WeakTrackResurrection);
        }

        public Delegate Function { get; }

        public NativeHandle? Keeper { get; set; }

        public Lexicon Names => Keeper?.Names ?? Lexicon.None;

        public IntPtr Context => GCHandle.ToIntPtr(self);

        public static Hook Of(IntPtr context) => (Hook)GCHandle.FromIntPtr(context).Target!;

        public void Dispose() => self.Free();
    }

    /// <summary>A handle that a hook is given, and that C frees when the hook returns.</summary>
    internal readonly ref struct Loan
    {
        public Loan(NativeHandle native) => Native = native;

        public NativeHandle Native { get; }

        public void Dispose()
        {
            Native.Dispose();
            Native.Gate.Shut();  // The hook may have passed it to another thread.
        }
    }

    /// <summary>Room for a list that a hook is given.</summary>
    internal readonly ref struct Pooled<T>
    {
        private readonly T[] array;

        public Pooled(int length)
        {
            array = ArrayPool<T>.Shared.Rent(length);
            Span = array.AsSpan(0, length);
        }

        public Span<T> Span { get; }

        public void Dispose() => ArrayPool<T>.Shared.Return(array);
    }

    /// <summary>Marks a method that C calls. IL2CPP knows it by its name, whichever assembly declares it.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
