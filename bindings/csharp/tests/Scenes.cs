using Reeve;

namespace Tests;

internal static class Scenes
{
    public const string Farming = """
        format = 1
        yield = [{ name = "grain" }, { name = "iron" }]
        terrain = [{ name = "field", yields = { grain = 1 } }, { name = "hills" }]
        feature = [{ name = "farm" }, { name = "mine" }]
        effect = [{ with = ["farm"], add = { grain = 2 } }]
        job = [{ name = "sow", builds = ["farm"], work = { field = 3 } },
               { name = "dig", builds = ["mine"], work = { field = 3 } }]
        unit = [{ name = "serf", work = 1 }, { name = "ox" }]
        cities = { taste = { grain = 1, iron = 1 } }
        """;
    public const long Town = 7, Serf = 501;

    /// <summary>A # is a wall.</summary>
    public static Map Drawn(params string[] rows) =>
        new(new Grid(rows[0].Length, rows.Length), weights: [.. string.Concat(rows).Select(tile => (byte)(tile == '#' ? 0 : 1))]);

    /// <summary>A town among fields, with one worker.</summary>
    public static World Shire()
    {
        using var rules = new Rules(Farming);
        var world = new World(rules, new Grid(6, 4));
        world.PutCity(new City { Id = Town, Tile = (3, 2), Citizens = 3 });
        world.PutUnit(new Unit { Id = Serf, Tile = (0, 0) });
        return world;
    }

    public static UnitTask[] Plan(World shire)
    {
        shire.Advise(0, Ai.Worker, new AdviceOptions { ReviewAll = true });
        return shire.GetTasks(Serf);
    }

    /// <summary>A match of two games, which the hook plays.</summary>
    public static Record[] Match(PlayGame play, Rules? rules = null) =>
        Library.Match("skirmish", rules, ["rush", "turtle"], new ContestSettings { Games = 2 }, play);

    /// <summary>On a thread that then ends, since Mono takes any old word on a stack for a reference.</summary>
    public static void Elsewhere(Action action)
    {
        Exception? thrown = null;
        var thread = new Thread(() =>
        {
            try { action(); }
            catch (Exception error) { thrown = error; }
        });
        thread.Start();
        thread.Join();
        if (thrown is not null) throw new Failure($"on another thread: {thrown}");
    }

    public static void Collect()
    {
        for (int round = 0; round < 3; ++round)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }
}
