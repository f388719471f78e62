using System;

namespace Reeve
{
    /// <summary>A column and a row, from the top left.</summary>
    public readonly struct Tile : IEquatable<Tile>
    {
        /// <summary>From a column and a row.</summary>
        public Tile(int x, int y) => (X, Y) = (x, y);

        /// <summary>The column.</summary>
        public int X { get; }

        /// <summary>The row.</summary>
        public int Y { get; }

        /// <summary>Lets <c>(3, 4)</c> stand for a tile.</summary>
        public static implicit operator Tile((int X, int Y) pair) => new(pair.X, pair.Y);

        /// <inheritdoc/>
        public static bool operator ==(Tile left, Tile right) => left.Equals(right);

        /// <inheritdoc/>
        public static bool operator !=(Tile left, Tile right) => !left.Equals(right);

        /// <summary>For <c>var (x, y) = tile</c>.</summary>
        public void Deconstruct(out int x, out int y) => (x, y) = (X, Y);

        /// <inheritdoc/>
        public bool Equals(Tile other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Tile other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y);

        /// <summary>As Reeve's messages spell it: "3,4".</summary>
        public override string ToString() => FormattableString.Invariant($"{X},{Y}");
    }
}
