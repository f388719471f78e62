using System;
using Reeve.Interop;

namespace Reeve
{
    /// <summary>The counts that a hook fills in, by name. Each starts at 0.</summary>
    public readonly ref struct Tally
    {
        private readonly Lexicon names;
        private readonly Table table;
        private readonly Span<int> counts;

        internal unsafe Tally(Lexicon names, Table table, int* counts)
        {
            this.names = names;
            this.table = table;
            this.counts = new Span<int>(counts, names[table].Count);
        }

        /// <summary>The count that goes with a name in the rules.</summary>
        public ref int this[string name] => ref counts[names.Index(table, name)];
    }
}
