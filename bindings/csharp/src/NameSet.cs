using System;
using System.Collections;
using System.Collections.Generic;
using Reeve.Interop;

namespace Reeve
{
    /// <summary>
    /// An immutable set of up to 64 names, such as a tile's features. It belongs to no rules, and is checked when it
    /// is given to Reeve. Building one allocates only the first time that those names are put together.
    /// </summary>
#if NET8_0_OR_GREATER
    [System.Runtime.CompilerServices.CollectionBuilder(typeof(NameSet), nameof(From))]
#endif
    public readonly struct NameSet : IEnumerable<string>, IEquatable<NameSet>
    {
        private readonly Vocabulary? vocabulary;

        internal NameSet(Vocabulary vocabulary, IndexSet places) => (this.vocabulary, Places) = (vocabulary, places);

        /// <summary>How many members it has.</summary>
        public int Count => Places.Count;

        internal Vocabulary Vocabulary => vocabulary ?? Vocabulary.Empty;

        /// <summary>Where its members are in its vocabulary.</summary>
        internal IndexSet Places { get; }

        /// <summary>The set of these names.</summary>
        public static NameSet Of(params string[] names) => From(names);

        /// <summary>The set of these names.</summary>
        public static NameSet From(ReadOnlySpan<string> names)
        {
            NameSet set = default;
            foreach (string name in names.Indexable()) set = set.With(name);
            return set;
        }

        /// <summary>The set of one name, or with null the empty set.</summary>
        public static implicit operator NameSet(string? name) => name is null ? default : default(NameSet).With(name);

        /// <inheritdoc/>
        public static bool operator ==(NameSet left, NameSet right) => left.Equals(right);

        /// <inheritdoc/>
        public static bool operator !=(NameSet left, NameSet right) => !left.Equals(right);

        /// <summary>Whether a name is a member.</summary>
        public bool Contains(string name) => Places.Contains(Vocabulary.Find(name));

        /// <summary>This set and one more name.</summary>
        public NameSet With(string name)
        {
            int place = Vocabulary.Find(name);
            if (place is >= 0 and < IndexSet.Room) return new(Vocabulary, Places.With(place));
            if (Vocabulary.Count < IndexSet.Room) return new(Vocabulary.Plus(name), Places.With(Vocabulary.Count));
            if (Count == IndexSet.Room) throw new InvalidOperationException("a set holds at most 64 names");
            NameSet compact = name;
            foreach (string member in this) compact = compact.With(member);
            return compact;
        }

        /// <summary>This set but for one name.</summary>
        public NameSet Without(string name) => new(Vocabulary, Places.Without(Vocabulary.Find(name)));

        /// <summary>The members. Those of a set from Reeve come in the order of the rules.</summary>
        public Enumerator GetEnumerator() => new(this);

        IEnumerator<string> IEnumerable<string>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <inheritdoc/>
        public bool Equals(NameSet other)
        {
            foreach (string name in this)
            {
                if (!other.Contains(name)) return false;
            }
            return Count == other.Count;
        }

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is NameSet other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode()
        {
            int hash = 0;
            foreach (string name in this) hash ^= StringComparer.Ordinal.GetHashCode(name);
            return hash;
        }

        /// <summary>As "{farm, road}".</summary>
        public override string ToString() => $"{{{string.Join(", ", this)}}}";

        /// <summary>Lets <c>foreach</c> make no garbage.</summary>
        public struct Enumerator : IEnumerator<string>
        {
            private readonly Vocabulary vocabulary;
            private IndexSet.Enumerator places;

            internal Enumerator(NameSet set) => (vocabulary, places) = (set.Vocabulary, set.Places.GetEnumerator());

            /// <inheritdoc/>
            public readonly string Current => vocabulary.Names[places.Current];

            readonly object IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext() => places.MoveNext();

            /// <inheritdoc/>
            public void Reset() => places.Reset();

            /// <inheritdoc/>
            public readonly void Dispose() { }
        }
    }
}
