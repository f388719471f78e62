using System.Threading;

namespace Reeve.Interop
{
    /// <summary>Admits many readers or one writer. It turns others away, since making them wait could deadlock.</summary>
    internal sealed class Gate
    {
        private const int Writer = -1;
        private readonly string kind;
        private int readers;

        public Gate(string kind) => this.kind = kind;

        public void Enter(bool writes)
        {
            if (TryEnter(writes)) return;
            throw new ReeveException(Status.Refused,
                                     $"the {kind} is in use, by another thread or by the call that runs this hook");
        }

        public void Leave()
        {
            if (Volatile.Read(ref readers) == Writer) Volatile.Write(ref readers, 0);
            else Interlocked.Decrement(ref readers);
        }

        /// <summary>Waits for all to leave, and admits nobody again.</summary>
        public void Shut()
        {
            SpinWait wait = default;
            while (!TryEnter(writes: true)) wait.SpinOnce();
        }

        private bool TryEnter(bool writes)
        {
            while (true)
            {
                int before = Volatile.Read(ref readers);
                if (before == Writer || (writes && before > 0)) return false;
                if (Interlocked.CompareExchange(ref readers, writes ? Writer : before + 1, before) == before) return true;
            }
        }
    }
}
