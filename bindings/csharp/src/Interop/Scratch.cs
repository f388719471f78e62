using System;
using System.Collections.Generic;
using System.Text;

namespace Reeve.Interop
{
    /// <summary>The memory of one call's arguments and results. The next call uses the same blocks.</summary>
    internal sealed unsafe class Scratch
    {
        private static readonly UTF8Encoding Utf8 = new(encoderShouldEmitUTF8Identifier: false, throwOnInvalidBytes: true);

        private readonly List<Block> blocks = new();
        private int used;

        public T* Place<T>(T value) where T : unmanaged
        {
            var place = (T*)Take(sizeof(T)).Start;
            *place = value;
            return place;
        }

        public byte* Text(string text, string name)
        {
            if (text is null) throw new ArgumentNullException(name);
            if (text.Contains('\0')) throw new ArgumentException("text cannot hold a NUL", name);
            int length = Utf8.GetByteCount(text);
            byte* start = Take(length + 1L).Start;
            start[Utf8.GetBytes(text, new Span<byte>(start, length))] = 0;
            return start;
        }

        public Items Texts(ReadOnlySpan<string> texts, string name)
        {
            Items items = Zeroed(texts.Length, sizeof(byte*));
            for (int i = 0; i < items.Count; ++i) ((byte**)items.Start)[i] = Text(texts.Indexable()[i], name);
            return items;
        }

        /// <summary>A list whose elements are <c>stride</c> bytes apart.</summary>
        public Items Pack<T>(ReadOnlySpan<T> list, int stride) where T : unmanaged
        {
            if (stride != sizeof(T)) return Pack(list, stride, Lexicon.None, static (one, _) => one);
            byte* start = Take((long)list.Length * stride).Start;
            list.CopyTo(new Span<T>(start, list.Length));
            return new Items(start, list.Length);
        }

        public Items Pack<T, TRaw>(ReadOnlySpan<T> list, int stride, Lexicon names, Func<T, Lexicon, TRaw> convert)
            where TRaw : unmanaged
        {
            Items items = Zeroed(list.Length, stride);
            Span<T> source = list.Indexable();
            for (int i = 0; i < items.Count; ++i) *(TRaw*)items.At(i, stride) = convert(source[i], names);
            return items;
        }

        public Items Pack<T, TRaw>(IReadOnlyList<T> list, int stride, Lexicon names, Func<T, Lexicon, TRaw> convert)
            where TRaw : unmanaged
        {
            using var copy = new Pooled<T>(list.Count);
            for (int i = 0; i < copy.Span.Length; ++i) copy.Span[i] = list[i];
            return Pack<T, TRaw>(copy.Span, stride, names, convert);
        }

        /// <summary>With as much room as earlier calls have left.</summary>
        public Output Output(int stride) => new(Take(stride), stride, null);

        public Output Output(int stride, int room) => new(Take((long)room * stride), stride, room);

        public void Reset()
        {
            while (used > 0) blocks[--used].Trim();
        }

        private Items Zeroed(int count, int stride)
        {
            int bytes = checked(count * stride);
            byte* start = Take(bytes).Start;
            new Span<byte>(start, bytes).Clear();
            return new Items(start, count);
        }

        private Block Take(long bytes)
        {
            if (used == blocks.Count) blocks.Add(new Block());
            Block block = blocks[used++];
            block.Reserve(bytes);
            return block;
        }
    }
}
