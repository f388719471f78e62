using System;
using System.Collections;
using System.Collections.Generic;
using Reeve.Interop;

namespace Reeve
{
    /// <summary>An immutable set of numbers from 0 to 63, such as players or areas.</summary>
#if NET8_0_OR_GREATER
    [System.Runtime.CompilerServices.CollectionBuilder(typeof(IndexSet), nameof(From))]
#endif
    public readonly struct IndexSet : IEnumerable<int>, IEquatable<IndexSet>
    {
        internal const int Room = 64;

        internal IndexSet(ulong bits) => Bits = bits;

        /// <summary>How many members it has.</summary>
        public int Count
        {
            get
            {
                int count = 0;
                for (ulong rest = Bits; rest != 0; rest &= rest - 1) ++count;
                return count;
            }
        }

        internal ulong Bits { get; }

        /// <summary>The set of these numbers.</summary>
        public static IndexSet Of(params int[] members) => From(members);

        /// <summary>The set of these numbers.</summary>
        public static IndexSet From(ReadOnlySpan<int> members)
        {
            IndexSet set = default;
            foreach (int member in members.Indexable()) set = set.With(member);
            return set;
        }

        /// <inheritdoc/>
        public static bool operator ==(IndexSet left, IndexSet right) => left.Equals(right);

        /// <inheritdoc/>
        public static bool operator !=(IndexSet left, IndexSet right) => !left.Equals(right);

        /// <summary>Whether a number is a member.</summary>
        public bool Contains(int index) => (Bits & Bit(index)) != 0;

        /// <summary>This set and one more number.</summary>
        public IndexSet With(int index) => Bit(index) != 0
            ? new(Bits | Bit(index))
            : throw new ArgumentOutOfRangeException(nameof(index), index, "must be from 0 to 63");

        /// <summary>This set but for one number.</summary>
        public IndexSet Without(int index) => new(Bits & ~Bit(index));

        /// <summary>The members, from the lowest.</summary>
        public Enumerator GetEnumerator() => new(this);

        IEnumerator<int> IEnumerable<int>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <inheritdoc/>
        public bool Equals(IndexSet other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is IndexSet other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>As "{0, 2}".</summary>
        public override string ToString() => $"{{{string.Join(", ", this)}}}";

        private static ulong Bit(int index) => index is >= 0 and < Room ? 1UL << index : 0;

        /// <summary>Lets <c>foreach</c> make no garbage.</summary>
        public struct Enumerator : IEnumerator<int>
        {
            private readonly ulong bits;

            internal Enumerator(IndexSet set) => (bits, Current) = (set.Bits, -1);

            /// <inheritdoc/>
            public int Current { get; private set; }

            readonly object IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext()
            {
                while (++Current < Room && bits >> Current != 0)
                {
                    if ((bits & Bit(Current)) != 0) return true;
                }
                return false;
            }

            /// <inheritdoc/>
            public void Reset() => Current = -1;

            /// <inheritdoc/>
            public readonly void Dispose() { }
        }
    }
}
