using Reeve;
using static Tests.Scenes;

namespace Tests;

internal static class ValueTests
{
    public static void StructsHaveTheirDefaultsHoweverTheyAreMade()
    {
        foreach (Unit unit in new[] { new Unit(), default, (new Unit[1])[0] })
            Expect.Equal((true, null, null, ""), (unit.Automated, unit.Job, unit.Store, unit.Type));
        Expect.Equal(0, new TrafficSettings().Layer);
        Expect.Equal(null, new TrafficSettings { Layer = null }.Layer);
        Expect.Equal(new Unit(), new Unit { Automated = true });
        Expect.That(new Unit() != new Unit { Automated = false }, "a zero can be set");
    }

    public static void AUnitComesBackAsItWasPut()
    {
        using World world = Shire();
        const long Largest = 1L << 62;
        world.PutUnit(new Unit { Id = Largest, Tile = (1, 2), Type = "ox", Automated = false, Home = Town });
        Unit ox = world.GetUnit(Largest);
        Expect.Equal((new Tile(1, 2), "ox", false, Town, null), (ox.Tile, ox.Type, ox.Automated, ox.Home, ox.Aboard));
        world.PutUnit(ox);
        Expect.Equal(ox, world.Units()[1]);
        Expect.Equal("serf", world.GetUnit(Serf).Type);
    }

    public static void AnUnknownNameGetsReevesOwnMessage()
    {
        using World world = Shire();
        using Rules rules = world.Rules();
        string message = Expect.Throws<ReeveException>(() => rules.Index(Table.Features, "fram")).Message;
        Expect.Fails(Status.NotFound, message, () => world.PutLand(new Land { Features = "fram" }));
        Expect.Fails(Status.NotFound, "surf", () => world.PutUnit(new Unit { Type = "surf" }));
        Expect.Fails(Status.NotFound, "gold", () => world.SetPlayerWeights(0, [("gold", 1)]));
    }

    public static void SetsOfNamesAreEqualWhateverTheirOrderOrOrigin()
    {
        using World world = Shire();
        NameSet both = NameSet.Of("mine", "farm", "mine");
        world.PutLand(new Land { Tile = (1, 1), Features = both });
        NameSet read = world.GetLand((1, 1)).Features;
        Expect.Listed("farm mine", read);
        Expect.Equal((both, both.GetHashCode()), (read, read.GetHashCode()));
        Expect.That(read.Without("mine") == "farm" && read != "farm" && !read.Contains("road"), "it is a set");
        Expect.Equal(default, read.Without("farm").Without("mine"));
#if NET8_0_OR_GREATER
        Expect.Equal<NameSet>(["farm", "mine"], read);
        Expect.Equal<IndexSet>([1, 3], IndexSet.Of(3, 1));
#endif
    }

    public static void ASetHoldsAnySixtyFourNames()
    {
        NameSet set = NameSet.Of([.. Enumerable.Range(0, 64).Select(number => $"{number}")]);
        Expect.Throws<InvalidOperationException>(() => set.With("more"), "64");
        NameSet changed = set.Without("0").With("more");
        Expect.Equal((64, true, true), (changed.Count, changed.Contains("more"), changed.Contains("63")));
    }

    public static void SetsOfNumbersAndOfChoicesGoBothWays()
    {
        using var game = new Game("skirmish", players: 3);
        game.PutPlayer(game.GetPlayer(0) with { Attackers = IndexSet.Of(1, 2), Lost = Facilities.Plant | Facilities.City });
        Expect.Listed("1 2", game.GetPlayer(0).Attackers);
        Expect.Equal(Facilities.Plant | Facilities.City, game.GetPlayer(0).Lost);
        Expect.Listed("0 63", IndexSet.Of(63, 0));
        Expect.Throws<ArgumentOutOfRangeException>(() => IndexSet.Of(64));
    }

    public static void ADetailGoesByItsKind()
    {
        using World world = Shire();
        world.Apply(0, [new Command { Kind = CommandKind.Work, Unit = Serf, What = "dig" }]);
        Expect.Equal("dig", world.Events().Single(one => one.Kind == EventKind.BeganJob).Value.Name);
        Expect.Throws<ArgumentException>(() => world.Apply(0, [new Command { Kind = CommandKind.Work, What = 1 }]), "name");
        Expect.Throws<ArgumentException>(() => world.Apply(0, [new Command { Kind = CommandKind.Construct, What = "dig" }]), "Facility");
        Expect.Throws<OverflowException>(() => world.Apply(0, [new Command { Kind = CommandKind.Move, What = 1L << 40 }]));
        Detail plant = Facility.Plant;
        Expect.Equal((Facility.Plant, null, "Plant"), (plant.Facility, plant.Number, plant.ToString()));
    }

    public static void AmountsGoByName()
    {
        using World world = Shire();
        world.SetPlayerWeights(0, [("iron", 5), ("grain", 2)]);
        Expect.Listed("2 grain 5 iron", world.GetPlayerWeights(0));
        Expect.Equal(1, world.TileYield((0, 0), 0).CountOf("grain"));
    }

    public static void AReportTellsNothingGainedFromWhatTheRulesGive()
    {
        static int LogsAfter(Amount[]? gained)
        {
            using var rules = new Rules("""
                format = 2
                terrain = [{ name = "grass" }]
                feature = [{ name = "tree" }]
                unit = [{ name = "woodman" }]
                villagers = { units = ["woodman"] }
                recipe = [{ name = "fell", at = "tree", makes = { log = 3 }, time = 2 }]
                """);
            using var world = new World(rules, new Grid(2, 1));
            world.PutPlayer(world.GetPlayer(0) with { Reports = true });
            world.PutLand(new Land { Tile = (1, 0), Features = "tree" });
            world.PutUnit(new Unit { Id = 1 });
            world.Report(0, new Command { Kind = CommandKind.Use, Unit = 1, Tile = (1, 0), What = "fell" }, gained);
            return world.GetVillagerPack(1).CountOf("log");
        }
        Expect.Equal((3, 0, 1), (LogsAfter(null), LogsAfter([]), LogsAfter([("log", 1)])));
    }

    public static void LayersAndListsOfTilesGoBothWays()
    {
        using World world = Shire();
        world.SetTerrain([.. Enumerable.Range(0, 24).Select(place => (byte)(place == 7 ? 0 : 1))], ["hills", "field"]);
        Expect.Equal(("hills", 7), (world.GetLand((1, 1)).Terrain, Array.IndexOf(world.GetTerrain(), (byte)1)));
        world.SetPlayerLocked(0, [(1, 2), (4, 3)]);
        Expect.Listed("1,2 4,3", world.GetPlayerLocked(0));
        world.SetPlayerRequests(0, [new Request((2, 2), "dig")]);
        Expect.Equal(new Request((2, 2), "dig"), world.GetPlayerRequests(0).Single());
    }

    public static void AListFillsAnArrayASpanOrABuffer()
    {
        var grid = new Grid(4000, 1);
        Expect.Equal(4000, grid.Line((0, 0), (3999, 0)).Length);
        Expect.Listed("0,0 1,0", grid.Line((0, 0), (1, 0), stackalloc Tile[5]).ToArray());
        Expect.Fails(Status.ShortBuffer, "holds 2, but 3", () => grid.Line((0, 0), (2, 0), new Tile[2]));
        Tile[] buffer = [];
        Expect.Equal(9, grid.Line((0, 0), (8, 0), ref buffer).Length);
        Tile[] grown = buffer;
        Expect.Equal(2, grid.Line((0, 0), (1, 0), ref buffer).Length);
        Expect.That(ReferenceEquals(grown, buffer), "a buffer that is long enough stays");
    }

    public static void TextIsUnicodeOfAnyLengthButHasNoNul()
    {
        using World world = Shire();
        world.SetCityName(Town, "Þórshöfn 🏰");
        using World loaded = World.Load(world.Save());
        Expect.Equal(("Þórshöfn 🏰", world.Hash()), (loaded.GetCityName(Town), loaded.Hash()));
        Expect.Throws<ArgumentException>(() => world.SetCityName(Town, "a\0b"), "NUL");
        Expect.Throws<ArgumentException>(() => world.SetCityName(Town, "half a pair: \ud83c"));
        Expect.Throws<ArgumentNullException>(() => world.SetCityName(Town, null!), "text");
        Expect.Throws<ArgumentNullException>(() => Library.Match("skirmish", null, ["rush", null!]), "commanders");
    }

    public static void NumbersOutOfRangeAreTurnedDown()
    {
        using World world = Shire();
        using Rules rules = world.Rules();
        Expect.Fails(Status.BadArgument, "off the map", () => world.GetLand((int.MinValue, int.MaxValue)));
        Expect.Fails(Status.BadArgument, "99", () => world.Advise(0, (Ai)99));
        Expect.Fails(Status.BadArgument, "-3", () => rules.Names((Table)(-3)));
        Expect.Fails(Status.BadArgument, "capacity", () => world.RankSites(Serf, most: -1));
        Expect.Throws<OverflowException>(() => world.RankSites(Serf, most: int.MaxValue));
        Expect.Fails(Status.BadArgument, "", () => world.SetTerrain(new byte[3]));
    }

    public static void NamesFollowEditedRules()
    {
        using World world = Shire();
        world.PutLand(new Land { Tile = (1, 1), Features = "mine" });
        Land before = world.GetLand((1, 1));
        using var edited = new Rules(Farming.Replace("feature = [", "feature = [{ name = 'road' }, "));
        world.SetRules(edited);
        Expect.Listed("road farm mine", edited.Names(Table.Features));
        Expect.Equal(before, world.GetLand((1, 1)));
        world.PutLand(before with { Features = before.Features.With("road") });
        Expect.Listed("road mine", world.GetLand((1, 1)).Features);
    }

    public static void APathIsWholeOrEmpty()
    {
        using Map map = Drawn(".#..#.",
                              "....#.");
        Expect.Listed("0,0 0,1 1,1 2,1 2,0", map.Path((0, 0), (2, 0)));
        Expect.Listed("0,0 0,1 1,1 2,1 2,0", map.Path((0, 0), (2, 0), new SearchOptions { Budget = 1 }));
        Expect.Listed("", map.Path((0, 0), (5, 0)));
        Expect.Equal(new Tile(3, 0), map.Path((0, 0), (5, 0), new SearchOptions { Nearest = true })[^1]);
    }

    public static void AFlowHasTwoResults()
    {
        using Map map = Drawn("..#.");
        using var search = new Search();
        search.Field(map, [(0, 0)]);
        Expect.Equal((Library.StraightStep, new Tile(0, 0)), search.Flow((1, 0)));
        Expect.Equal(null, search.Flow((3, 0)).Cost);
    }

    public static void APictureIsShapesAndPoints()
    {
        using var game = new Game("homeland", width: 32, height: 24, players: 1);
        using var picture = new Picture();
        picture.DrawWorld(game, new View { Width = 640, Height = 480 }, new WorldStyle { Overlays = Overlays.Tasks });
        Expect.Equal(2 * picture.Shapes().Max(shape => shape.First + shape.Points), picture.Points().Length);
        Expect.Equal(new Tile(5, 6), picture.TileAt(picture.Centre((5, 6))));
    }
}
