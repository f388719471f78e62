using Reeve;
using static Tests.Scenes;

namespace Tests;

internal static class HookTests
{
    public static void AYieldHookSteersTheWorkersByName()
    {
        using World world = Shire();
        Expect.Equal("sow", Plan(world)[0].Job);
        int mostNeighbours = 0;
        world.SetTileYield((plot, around, _, yields) =>
        {
            mostNeighbours = Math.Max(mostNeighbours, around.Length);
            yields["iron"] += plot.Features.Contains("mine") ? 9 : 1;
        }, neighbours: true);
        Expect.Equal(("dig", 8), (Plan(world)[0].Job, mostNeighbours));
    }

    public static void HooksForbidJobsAndStepsUntilTheyAreRemoved()
    {
        using World world = Shire();
        world.SetMayWork((plot, _, job) => job == "sow" && plot.Tile == (4, 2));
        Expect.Equal(new Tile(4, 2), Plan(world).Single(task => task.Aim == Aim.Work).Tile);
        Command[] step = [new Command { Kind = CommandKind.Move, Unit = Serf, Tile = (1, 0) }];
        world.SetStepCost(asked => asked.Type == "serf" ? null : asked.Cost);
        Expect.Fails(Status.Refused, "", () => world.Apply(0, step));
        world.SetStepCost(null);
        world.Apply(0, step);
        Expect.Equal(new Tile(1, 0), world.GetUnit(Serf).Tile);
    }

    public static void AForecastSeesThePlannedChanges()
    {
        using World world = Shire();
        var cities = new HashSet<long>();
        int mostChanges = 0;
        world.SetForecast((city, changes, turns) =>
        {
            cities.Add(city);
            mostChanges = Math.Max(mostChanges, changes.Length);
            return turns * changes.Length;
        });
        Plan(world);
        Expect.Equal((Town, true), (cities.Single(), mostChanges > 0));
    }

    public static void ASiteHookRanksTheSites()
    {
        using var game = new Game("archipelago");
        long settler = game.Units().First(unit => unit.Type == "settler").Id;
        game.SetSiteWorth((_, _) => 0);
        Expect.Equal(0, game.RankSites(settler).Length);
        game.SetSiteWorth((_, _) => 1234);
        Expect.Equal(1234, game.RankSites(settler, most: 1).Single().Worth);
    }

    public static void WhatAHookThrowsComesOutOfTheCall()
    {
        using World world = Shire();
        var trouble = new InvalidOperationException("trouble");
        int calls = 0;
        world.SetMayWork((_, _, _) => ++calls == 1 ? throw trouble : true);
        Expect.Equal(trouble, Expect.Throws<InvalidOperationException>(() => Plan(world)));
        Expect.Equal(1, calls);
        Expect.That(Plan(world).Length > 0, "the next call asks the hook again");
        world.SetTileYield((_, _, _, yields) => yields["gold"] = 1);
        Expect.Fails(Status.NotFound, "gold", () => Plan(world));
    }

    public static void AHookCannotUseItsWorldButMayUseOthers()
    {
        using World world = Shire(), other = Shire();
        world.SetEmpireGain(plot => world.GetLand(plot.Tile).Use);
        Expect.Fails(Status.Refused, "hook", () => Plan(world));
        int calls = 0;
        world.SetEmpireGain(plot => other.GetLand(plot.Tile).Use * ++calls);
        Expect.That(Plan(world).Length > 0 && calls > 0, "the hook ran");
    }

    public static void AWorldThatItsHookDisposesOfLastsUntilTheCallReturns()
    {
        World world = Shire();
        int calls = 0;
        world.SetEmpireGain(_ =>
        {
            world.Dispose();
            if (++calls == 1) Collect();
            return 0;
        });
        world.Advise(0, Ai.Worker);
        Expect.That(calls > 1, "the advice went on");
        Expect.Throws<ObjectDisposedException>(() => world.Hash());
    }

    public static void AHookLivesAsLongAsItIsSet()
    {
        using World world = Shire();
        WeakReference? hook = null;
        Elsewhere(() =>
        {
            Tile only = (4, 2);
            MayWork may = (plot, _, _) => plot.Tile == only;
            world.SetMayWork(may);
            hook = new WeakReference(may);
        });
        Collect();
        Elsewhere(() => Expect.Equal(new Tile(4, 2), Plan(world)[0].Tile));
        Elsewhere(() => world.SetMayWork(null));
        Collect();
        Expect.That(!hook!.IsAlive, "a hook that is removed is collected");
    }

    public static void AWorldThatOnlyItsOwnHookRefersToIsCollected()
    {
        WeakReference? forgotten = null;
        Elsewhere(() =>
        {
            World world = Shire();
            world.SetEmpireGain(_ => world.GetHashCode());
            forgotten = new WeakReference(world, trackResurrection: true);
        });
        Collect();
        Expect.That(!forgotten!.IsAlive, "the world is collected");
    }

    public static void AWorldIsLentOnlyUntilTheHookReturns()
    {
        var lent = new List<World>();
        Record[] records = Match(start =>
        {
            lent.Add(start);
            start.Step();
            Expect.That(start.Units().All(unit => unit.Type.Length > 0), "a lent world has names");
            return start.GetCommander(0).Contains("rush") ? 0 : 1;
        });
        Expect.Equal((2, 0, 2), (records[0].Wins, records[1].Wins, lent.Count));
        Expect.Throws<ObjectDisposedException>(() => lent[0].Step(), "lent");
    }

    public static void AHookMayDisposeOfWhatItIsLentAndOfTheCallsArguments()
    {
        var rules = new Rules("skirmish");
        Record[] records = Match(start =>
        {
            start.Dispose();
            rules.Dispose();
            return null;
        }, rules);
        Expect.Equal(2, records[0].Draws);
    }

    public static void ALoanEndsOnlyWhenAnotherThreadHasFinishedWithIt()
    {
        var players = new List<Task>();
        Match(start =>
        {
            using var playing = new ManualResetEventSlim();
            start.Step();
            players.Add(Task.Run(() =>
            {
                playing.Set();
                while (true) start.Step();
            }));
            playing.Wait();
            return null;
        });
        foreach (Task player in players)
        {
            Exception end = Expect.Throws<AggregateException>(player.Wait).InnerException!;
            Expect.That(end is ObjectDisposedException or ReeveException { Status: Status.Refused }, $"{end} is clean");
        }
    }

    public static void AnEvolutionKeepsItsHook()
    {
        int games = 0;
        using var evolution = new Evolution("fiefdom", settings: new ContestSettings { Population = 24 },
                                            play: _ => ++games % 2);
        Collect();
        Expect.Equal(evolution.Advance(), games);
        Expect.That(games > 0 && evolution.Champion().Contains("evolved"), "it has a champion");
    }
}
