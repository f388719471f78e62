using System;

namespace Reeve
{
    /// <summary>
    /// A field whose meaning goes by its struct's <c>Kind</c>: a name in the rules, a member of an enum, a number, or
    /// nothing. Each converts to a detail, so <c>command.What == "mine"</c> and <c>What = "mine"</c> both work.
    /// </summary>
    public readonly partial struct Detail : IEquatable<Detail>
    {
        private readonly long? number;
        private readonly Type? choice;

        private Detail(string? name, long? number, Type? choice) =>
            (Name, this.number, this.choice) = (name, number, choice);

        /// <summary>The name, if it is one.</summary>
        public string? Name { get; }

        /// <summary>The number, if it is one.</summary>
        public long? Number => choice is null ? number : null;

        /// <summary>A detail that is a name, or with null nothing.</summary>
        public static implicit operator Detail(string? name) => new(name, null, null);

        /// <summary>A detail that is a number.</summary>
        public static implicit operator Detail(long number) => new(null, number, null);

        /// <inheritdoc/>
        public static bool operator ==(Detail left, Detail right) => left.Equals(right);

        /// <inheritdoc/>
        public static bool operator !=(Detail left, Detail right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Detail other) => Name == other.Name && number == other.number && choice == other.choice;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Detail other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Name, number);

        /// <inheritdoc/>
        public override string ToString() =>
            Name ?? (choice is null ? $"{number}" : $"{Enum.ToObject(choice, number.GetValueOrDefault())}");

        internal string AsName() => Name ?? throw Misfit("name");

        internal long AsNumber(Type? wanted) =>
            number is long given && choice == wanted ? given : throw Misfit(wanted?.Name ?? "number");

        private ArgumentException Misfit(string wanted) => new($"this Kind takes a {wanted}, which {this} is not");
    }
}
