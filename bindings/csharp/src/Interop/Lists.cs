using System;
using System.Text;

namespace Reeve.Interop
{
    /// <summary>A list as C holds it.</summary>
    internal readonly unsafe struct Items
    {
        public readonly void* Start;
        public readonly int Count;

        public Items(void* start, int count)
        {
            Start = start;
            Count = count;
        }

        public void* At(int index, int stride) => (byte*)Start + ((long)index * stride);

        public Span<T> Unpack<T>(Span<T> into, int stride) where T : unmanaged
        {
            if (stride != sizeof(T)) return Unpack<T, T>(into, stride, Lexicon.None, static (one, _) => one);
            new Span<T>(Start, Count).CopyTo(into);
            return into;
        }

        public Span<T> Unpack<TRaw, T>(Span<T> into, int stride, Lexicon names, Func<TRaw, Lexicon, T> convert)
            where TRaw : unmanaged
        {
            for (int i = 0; i < Count; ++i) into[i] = convert(*(TRaw*)At(i, stride), names);
            return into;
        }
    }

    /// <summary>Where C writes a list or a text.</summary>
    internal unsafe struct Output
    {
        /// <summary>C sets it to the whole length, however much fitted.</summary>
        public int Count;
        private readonly Block block;
        private readonly int stride;
        private readonly int? room;

        public Output(Block block, int stride, int? room) =>
            (this.block, this.stride, this.room, Count) = (block, stride, room, room ?? 0);

        public readonly void* Start => block.Start;

        public readonly int Capacity => room ?? block.Size / stride;

        public readonly int Length => Math.Min(Count, Capacity);

        public readonly Items Items => new(Start, Length);

        public readonly void Grow() => block.Reserve((long)Count * stride);

        public readonly string Text() => Encoding.UTF8.GetString(block.Start, Length - 1);
    }

    /// <summary>Where the user wants a list: in a span, or in an array that may be replaced by a longer one.</summary>
    internal ref struct Room<T>
    {
        private readonly bool grows;

        public Room(T[]? array)
        {
            grows = true;
            Array = array ?? System.Array.Empty<T>();
            Taken = Array;
        }

        public Room(Span<T> span)
        {
            grows = false;
            Array = System.Array.Empty<T>();
            Taken = span;
        }

        public T[] Array { get; private set; }

        public Span<T> Taken { get; private set; }

        /// <summary>An array that was empty gets exactly this length.</summary>
        public Span<T> Take(int length)
        {
            if (length <= Taken.Length) return Taken = Taken[..length];
            if (!grows)
                throw new ReeveException(Status.ShortBuffer, $"the span holds {Taken.Length}, but {length} are needed");
            Array = new T[Math.Max(length, 2 * Array.Length)];
            return Taken = Array.AsSpan(0, length);
        }
    }

    /// <summary>An <see cref="Amount"/> as C holds it.</summary>
    internal readonly struct RawAmount
    {
        public readonly int Index;
        public readonly int Count;

        public RawAmount(int index, int count) => (Index, Count) = (index, count);
    }
}
