using Reeve;
using static Tests.Scenes;

namespace Tests;

internal static class GarbageTests
{
    private const int Frames = 100;

    public static void TheMeasureSeesGarbage()
    {
        using World world = Shire();
        Expect.That(GarbageOf(_ => world.Units()) > 0, "a new array counts");
    }

    public static void MirroringAdviceAndCommandsLeaveNone()
    {
        using World world = Shire();
        byte[] terrain = new byte[24];
        string[] legend = ["field", "hills"];
        Amount[] weights = [("grain", 2), ("iron", 1)];
        (Command[] commands, UnitTask[] tasks, Amount[] yields) = ([], [], []);
        int sown = 0;
        Expect.Equal(0, GarbageOf(frame =>
        {
            world.PutState(world.GetState() with { Turn = frame });
            world.SetTerrain(terrain, legend);
            world.PutLand(new Land { Tile = (5, 3), Features = default(NameSet).With("mine").With("farm") });
            world.PutLand(new Land { Tile = (5, 2), Features = "farm" });
            world.SetPlayerWeights(0, weights);
            world.PutUnit(new Unit { Id = Serf, Type = "serf", Tile = (2 + (frame % 2), 1) });
            world.Advise(0, Ai.Worker, new AdviceOptions { ReviewAll = true });
            foreach (Command command in world.Commands(ref commands)) sown += command.What == "sow" ? 1 : 0;
            foreach (string feature in world.GetLand((5, 3)).Features) Expect.That(feature.Length == 4, "it is named");
            world.GetTasks(Serf, ref tasks);
            world.CityYield(Town, ref yields);
        }));
        Expect.That(sown > 0, "there were commands");
    }

    public static void HooksLeaveNone()
    {
        using World world = Shire();
        int calls = 0;
        world.SetStepCost(step => step.Cost);
        world.SetTileYield((plot, around, _, yields) =>
        {
            ++calls;
            yields["grain"] = plot.Features.Contains("farm") ? around.Length : 1;
        }, neighbours: true);
        Expect.Equal(0, GarbageOf(frame =>
        {
            world.PutState(world.GetState() with { Turn = frame });
            world.Advise(0, Ai.Worker, new AdviceOptions { ReviewAll = true });
        }));
        Expect.That(calls > 2 * Frames, "the hook ran in every frame");
    }

    public static void ATrafficTickLeavesNone()
    {
        using var map = new Map(new Grid(32, 32));
        using var traffic = new Traffic(map);
        long[] squad = [0, 1, 2, 3];
        foreach (long id in squad) traffic.Put(new Mover { Id = id, Tile = ((int)id, 0) });
        Mover[] movers = [];
        int steps = 0;
        Expect.Equal(0, GarbageOf(frame =>
        {
            if (frame % 20 == 0) traffic.Send(squad, new Order { Goal = (16, frame % 40) });
            traffic.Tick();
            foreach (Mover mover in traffic.Movers(ref movers)) steps += mover.Stepped ? 1 : 0;
        }));
        Expect.That(steps > Frames, "the squad moved");
    }

    public static void APathQueryLeavesNone()
    {
        using var map = new Map(new Grid(32, 32));
        Tile[] path = [];
        Expect.Equal(0, GarbageOf(frame =>
        {
            Expect.That(map.Path((0, 0), (31, frame % 32), ref path).Length == 32, "a buffer holds the path");
            Expect.That(map.Path((0, 0), (31, frame % 32), stackalloc Tile[32]).Length == 32, "a span holds it");
        }));
    }

    /// <summary>In bytes, once as many frames again have grown the buffers.</summary>
    private static long GarbageOf(Action<int> play)
    {
        for (int frame = 0; frame < Frames; ++frame) play(frame);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int frame = Frames; frame < 2 * Frames; ++frame) play(frame);
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
