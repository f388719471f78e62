using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Linq;

namespace Reeve.Interop
{
    /// <summary>An immutable list of names: a table of some rules, or those that a user has put in a set.</summary>
    internal sealed class Vocabulary
    {
        public static readonly Vocabulary Empty = new(Array.Empty<string>());

        private readonly Dictionary<string, int> places = new();
        private ConcurrentDictionary<string, Vocabulary>? longer;

        public Vocabulary(string[] names)
        {
            Names = Array.AsReadOnly(names);
            for (int place = 0; place < names.Length; ++place) places.TryAdd(names[place], place);
        }

        public ReadOnlyCollection<string> Names { get; }

        public int Count => Names.Count;

        /// <summary>Its place, or -1.</summary>
        public int Find(string name) =>
            places.TryGetValue(name ?? throw new ArgumentNullException(nameof(name)), out int place) ? place : -1;

        /// <summary>With one more name at the end. It is remembered, so that asking again allocates nothing.</summary>
        public Vocabulary Plus(string name) => (longer ??= new()).GetOrAdd(
            name, static (last, shorter) => new Vocabulary(shorter.Names.Append(last).ToArray()), this);
    }
}
