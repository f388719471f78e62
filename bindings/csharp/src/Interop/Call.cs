using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Reeve.Interop
{
    /// <summary>
    /// One call into C: the handles that it holds, its memory, and what a hook threw during it. A hook may make calls
    /// of its own, so each thread has a stack of these, which it uses again and again.
    /// </summary>
    internal sealed class Call : IDisposable
    {
        [ThreadStatic] private static Call? outermost;
        [ThreadStatic] private static Call? current;

        private readonly List<NativeHandle> retained = new();
        private readonly List<Gate> entered = new();
        private readonly List<Hook> hooks = new();
        private readonly Call? outer;
        private Call? inner;
        private Exception? thrown;

        private Call(Call? outer) => this.outer = outer;

        /// <summary>For a hook, which C runs only on the thread of the call.</summary>
        public static Call Current => current!;

        public Scratch Scratch { get; } = new();

        public bool HookFailed => thrown is not null;

        public static Call Begin() =>
            current = current is null ? outermost ??= new Call(null) : current.inner ??= new Call(current);

        public IntPtr Read(Handle handle, string name) => Hold(handle, name, writes: false);

        public IntPtr Change(Handle handle, string name) => Hold(handle, name, writes: true);

        /// <summary>Keeps writers from something that C holds on to by itself, even if it is disposed of.</summary>
        public void Watch(NativeHandle? handle)
        {
            if (handle is not null) Enter(handle.Gate, writes: false);
        }

        /// <summary>It lasts as long as this call, unless it is handed over.</summary>
        public Hook? Hook(Delegate? function)
        {
            if (function is null) return null;
            hooks.Add(new Hook(function));
            return hooks[^1];
        }

        public void HandOver(Hook? hook, NativeHandle keeper, string place)
        {
            keeper.Keep(place, hook);
            if (hook is null) return;
            hook.Keeper = keeper;
            hooks.Remove(hook);
        }

        /// <summary>An exception cannot pass through C, so it waits here until C returns.</summary>
        public void Fail(Exception error) => thrown = error;

        public unsafe void Check(Status status)
        {
            if (thrown is not null) ExceptionDispatchInfo.Throw(thrown);
            if (status != Status.Ok)
                throw new ReeveException(status, Marshal.PtrToStringUTF8((IntPtr)Native.reeve_message())!);
        }

        /// <summary>Whether to call again with more room. Any other failure is thrown.</summary>
        public bool FellShort(Status status)
        {
            Check(status == Status.ShortBuffer ? Status.Ok : status);
            return status == Status.ShortBuffer;
        }

        public void Dispose()
        {
            foreach (Gate gate in entered) gate.Leave();
            foreach (NativeHandle handle in retained) handle.DangerousRelease();
            foreach (Hook hook in hooks) hook.Dispose();
            entered.Clear();
            retained.Clear();
            hooks.Clear();
            Scratch.Reset();
            thrown = null;
            current = outer;
        }

        private IntPtr Hold(Handle handle, string name, bool writes)
        {
            NativeHandle native = handle?.Native ?? throw new ArgumentNullException(name);
            IntPtr pointer = native.Retain();
            retained.Add(native);
            Enter(native.Gate, writes);
            return pointer;
        }

        private void Enter(Gate gate, bool writes)
        {
            gate.Enter(writes);
            entered.Add(gate);
        }
    }
}
