using System;

namespace Reeve
{
    /// <summary>A point in your world. A game whose y is up passes its x and z.</summary>
    public readonly struct Position : IEquatable<Position>
    {
        /// <summary>From two coordinates.</summary>
        public Position(double x, double y) => (X, Y) = (x, y);

        /// <summary>It grows with the column.</summary>
        public double X { get; }

        /// <summary>It grows with the row.</summary>
        public double Y { get; }

        /// <summary>Lets <c>(0.5, 2)</c> stand for a position.</summary>
        public static implicit operator Position((double X, double Y) pair) => new(pair.X, pair.Y);

        /// <inheritdoc/>
        public static bool operator ==(Position left, Position right) => left.Equals(right);

        /// <inheritdoc/>
        public static bool operator !=(Position left, Position right) => !left.Equals(right);

        /// <summary>For <c>var (x, y) = position</c>.</summary>
        public void Deconstruct(out double x, out double y) => (x, y) = (X, Y);

        /// <inheritdoc/>
        public bool Equals(Position other) => X.Equals(other.X) && Y.Equals(other.Y);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Position other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y);

        /// <summary>In any culture, as "0.5,2".</summary>
        public override string ToString() => FormattableString.Invariant($"{X},{Y}");
    }
}
