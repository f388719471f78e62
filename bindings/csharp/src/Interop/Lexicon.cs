using System;

namespace Reeve.Interop
{
    /// <summary>Turns the names of some rules into C's indexes and back. It reads each table once.</summary>
    internal sealed unsafe class Lexicon : IDisposable
    {
        /// <summary>For what has no rules.</summary>
        public static readonly Lexicon None = new(IntPtr.Zero, null);

        private readonly Vocabulary?[] tables = new Vocabulary?[Native.Tables];
        private readonly IntPtr rules;
        private readonly NativeHandle? retained;

        private Lexicon(IntPtr rules, NativeHandle? retained) => (this.rules, this.retained) = (rules, retained);

        // C explains a table that is out of range.
        public Vocabulary this[Table table] =>
            (uint)table < tables.Length ? tables[(int)table] ??= Read(table) : Read(table);

        public static NativeHandle NameRules(NativeHandle rules)
        {
            rules.Names = new Lexicon(rules.DangerousGetHandle(), null);
            return rules;
        }

        /// <summary>Gives a handle the names of these rules, which then last as long as it does.</summary>
        public static NativeHandle NameAfter(NativeHandle rules, NativeHandle user)
        {
            user.Names = new Lexicon(rules.Retain(), rules);
            user.Keep(nameof(Lexicon), user.Names);
            return user;
        }

        /// <summary>It copies the rules now, since a hook will need them and cannot ask its world.</summary>
        public static NativeHandle NameWorld(NativeHandle world)
        {
            using Call call = Call.Begin();
            IntPtr copy;
            call.Check(Native.reeve_world_rules(world.DangerousGetHandle(), &copy));
            using var rules = new NativeHandle(copy, nameof(Rules));
            return NameAfter(rules, world);
        }

        public int Index(Table table, string name)
        {
            int index = this[table].Find(name);
            if (index >= 0) return index;
            // C has the best message, with the nearest spelling.
            using Call call = Call.Begin();
            call.Check(Native.reeve_rules_index(rules, (int)table, call.Scratch.Text(name, nameof(name)), &index));
            return index;
        }

        public int IndexOrNone(Table table, string? name) => name is null ? -1 : Index(table, name);

        /// <summary>It is "" for a field that means nothing where it stands.</summary>
        public string Name(Table table, long index) =>
            index >= 0 && index < this[table].Count ? this[table].Names[(int)index] : "";

        public ulong Bits(Table table, NameSet set)
        {
            if (set.Places == default || set.Vocabulary == this[table]) return set.Places.Bits;
            IndexSet indexes = default;
            foreach (string name in set) indexes = indexes.With(Index(table, name));
            return indexes.Bits;
        }

        public NameSet Set(Table table, ulong bits) => new(this[table], new IndexSet(bits));

        public void Dispose() => retained?.DangerousRelease();

        private Vocabulary Read(Table table)
        {
            using Call call = Call.Begin();
            int count;
            call.Check(Native.reeve_rules_count(rules, (int)table, &count));
            string[] names = new string[count];
            Output name = call.Scratch.Output(1);
            for (int i = 0; i < count; ++i)
            {
                while (call.FellShort(
                    Native.reeve_rules_name(rules, (int)table, i, (byte*)name.Start, name.Capacity, &name.Count)))
                {
                    name.Grow();
                }
                names[i] = name.Text();
            }
            return new Vocabulary(names);
        }
    }
}
