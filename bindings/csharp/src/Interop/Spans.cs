using System;
using System.Runtime.InteropServices;

namespace Reeve.Interop
{
    internal static class Spans
    {
        /// <summary>For reading only. Debian's Mono lacks the indexer of .NET Standard's ReadOnlySpan.</summary>
        public static Span<T> Indexable<T>(this ReadOnlySpan<T> span) =>
            MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);
    }
}
