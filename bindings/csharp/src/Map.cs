using System;
using System.Runtime.InteropServices;
using System.Threading;
using Reeve.Interop;

namespace Reeve
{
    public partial class Map
    {
        /// <summary>A query takes it away while it runs, so that threads never share one.</summary>
        private Pathfinder? spare;

        /// <summary>The tiles of the cheapest path, both ends included; none if the goal cannot be reached.</summary>
        public Tile[] Path(Tile start, Tile goal, SearchOptions? options = null)
        {
            Tile[] path = Array.Empty<Tile>();
            Path(start, goal, ref path, options);
            return path;
        }

        /// <summary>The same in the start of a buffer, which it replaces if that is too short.</summary>
        public Span<Tile> Path(Tile start, Tile goal, ref Tile[] buffer, SearchOptions? options = null)
        {
            var room = new Room<Tile>(buffer);
            FillPath(ref room, start, goal, options);
            buffer = room.Array;
            return room.Taken;
        }

        /// <summary>The same in the start of a span, which must be long enough.</summary>
        public Span<Tile> Path(Tile start, Tile goal, Span<Tile> into, SearchOptions? options = null)
        {
            var room = new Room<Tile>(into);
            FillPath(ref room, start, goal, options);
            return room.Taken;
        }

        // A search keeps its last map in memory.
        private protected override void DisposeHelpers() => Interlocked.Exchange(ref spare, null)?.Dispose();

        private void FillPath(ref Room<Tile> room, Tile start, Tile goal, SearchOptions? options)
        {
            Pathfinder finder = Interlocked.Exchange(ref spare, null) ?? new Pathfinder();
            try
            {
                Span<TileValue> steps = finder.Find(this, start, goal, options);
                Span<Tile> path = room.Take(steps.Length);
                for (int i = 0; i < path.Length; ++i) path[i] = steps[i].Tile;
            }
            finally
            {
                Interlocked.Exchange(ref spare, finder)?.Dispose();
            }
        }

        private sealed class Pathfinder : IDisposable
        {
            private readonly Search search = new();
            private TileValue[] steps = Array.Empty<TileValue>();

            public Span<TileValue> Find(Map map, Tile start, Tile goal, SearchOptions? options)
            {
                search.Path(map, start, MemoryMarshal.CreateReadOnlySpan(ref goal, 1), options);
                if (search.Answer().Outcome == Outcome.Working) search.Resume();
                return search.Tiles(ref steps);
            }

            public void Dispose() => search.Dispose();
        }
    }
}
