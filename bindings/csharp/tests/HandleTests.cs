using Reeve;
using static Tests.Scenes;

namespace Tests;

internal static class HandleTests
{
    public static void AFreedOrNullHandleThrows()
    {
        Map map = Drawn("..");
        using var search = new Search();
        map.Dispose();
        map.Dispose();
        Expect.Throws<ObjectDisposedException>(() => map.Path((0, 0), (1, 0)), "Map");
        Expect.Throws<ObjectDisposedException>(() => search.Field(map, [(0, 0)]), "Map");
        Expect.Throws<ArgumentNullException>(() => search.Field(null!, [(0, 0)]), "map");
    }

    public static void ASearchOutlivesItsMap()
    {
        using var search = new Search();
        using (Map map = Drawn("....")) search.Path(map, (0, 0), [(3, 0)]);
        Collect();
        Expect.Listed("0.5,0.5 3.5,0.5", search.Points(straightened: true));
    }

    public static void ACrafterOutlivesItsRules()
    {
        var rules = new Rules("village");
        using var crafter = new Crafter(rules);
        rules.Dispose();
        Collect();
        Expect.Throws<ObjectDisposedException>(() => rules.Names(Table.Items));
        Expect.Equal(Outcome.Reached, crafter.Plan([("wood", 2)]).Outcome);
        Expect.Equal("wood", crafter.Steps()[^1].Item);
        Expect.Fails(Status.NotFound, "wod", () => crafter.Plan([("wod", 2)]));
    }

    public static void AGameOutlivesTheWorldThatItWasMadeFrom()
    {
        using var game = new Game("maze");
        Collect();
        game.Step();
        Expect.Equal(1, game.GetState().Turn);
    }

    public static void AnotherThreadIsRefusedWhileAHandleChanges()
    {
        using World world = Shire();
        bool asked = false;
        world.SetEmpireGain(_ =>
        {
            if (!asked) Elsewhere(() => Expect.Fails(Status.Refused, "in use", () => world.Hash()));
            asked = true;
            return 0;
        });
        Expect.That(Plan(world).Length > 0 && asked, "the first thread carries on");
    }

    public static void ManyThreadsMayReadOneMap()
    {
        using var map = new Map(new Grid(64, 64));
        Together(4, row =>
        {
            for (int query = 0; query < 300; ++query) Expect.Equal(64, map.Path((0, row), (63, row)).Length);
        });
    }

    public static void ThreadsThatSearchEditAndFreeOneMapGetAnswersOrExceptions()
    {
        for (int round = 0; round < 10; ++round)
        {
            using var map = new Map(new Grid(64, 64));
            using var search = new Search();
            search.Path(map, (0, 0), [(63, 0)]);
            Action<int>[] jobs =
            [
                _ => Expect.Equal(64, map.Path((0, 0), (63, 0)).Length),
                _ => Expect.Equal(2, search.Points(straightened: true).Length),
                turn => map.SetLandmarks(turn % 3),
                turn => (turn < 99 ? new Search() : (Handle)map).Dispose(),
            ];
            Together(jobs.Length, job => Persist(jobs[job]));
            Expect.Throws<ObjectDisposedException>(() => map.Grid());
        }
    }

    private static void Persist(Action<int> job)
    {
        for (int turn = 0; turn < 100; ++turn)
        {
            try { job(turn); }
            catch (Exception error) when (error is ObjectDisposedException or ReeveException { Status: Status.Refused }) { }
            Thread.Yield();
        }
    }

    private static void Together(int threads, Action<int> job) => Task.WaitAll(
        [.. Enumerable.Range(0, threads).Select(index => Task.Factory.StartNew(() => job(index), TaskCreationOptions.LongRunning))]);
}
