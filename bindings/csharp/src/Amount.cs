using System;
using Reeve.Interop;

namespace Reeve
{
    /// <summary>So many of an item, a need or a yield.</summary>
    public readonly struct Amount : IEquatable<Amount>
    {
        /// <summary>From a name in the rules, and a count.</summary>
        public Amount(string name, int count) => (Name, Count) = (name, count);

        /// <summary>What is counted.</summary>
        public string Name { get; }

        /// <summary>How many there are.</summary>
        public int Count { get; }

        /// <summary>Lets <c>("log", 3)</c> stand for an amount.</summary>
        public static implicit operator Amount((string Name, int Count) pair) => new(pair.Name, pair.Count);

        /// <inheritdoc/>
        public static bool operator ==(Amount left, Amount right) => left.Equals(right);

        /// <inheritdoc/>
        public static bool operator !=(Amount left, Amount right) => !left.Equals(right);

        /// <summary>For <c>var (name, count) = amount</c>.</summary>
        public void Deconstruct(out string name, out int count) => (name, count) = (Name, Count);

        /// <inheritdoc/>
        public bool Equals(Amount other) => Name == other.Name && Count == other.Count;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Amount other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Name, Count);

        /// <summary>As "3 log".</summary>
        public override string ToString() => $"{Count} {Name}";
    }

    /// <summary>Reads a list of amounts as a mapping.</summary>
    public static class Amounts
    {
        /// <summary>The count that goes with a name, or 0.</summary>
        public static int CountOf(this ReadOnlySpan<Amount> amounts, string name)
        {
            foreach (Amount amount in amounts.Indexable())
            {
                if (amount.Name == name) return amount.Count;
            }
            return 0;
        }

        /// <summary>The count that goes with a name, or 0.</summary>
        public static int CountOf(this Span<Amount> amounts, string name) =>
            CountOf((ReadOnlySpan<Amount>)amounts, name);

        /// <summary>The count that goes with a name, or 0.</summary>
        public static int CountOf(this Amount[] amounts, string name) => CountOf(amounts.AsSpan(), name);
    }
}
