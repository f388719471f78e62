using Reeve;

namespace Example;

internal sealed class Colonist(Tile tile, int hunger, bool lumberjack = false)
{
    public Tile Tile { get; set; } = tile;
    public int Hunger { get; set; } = hunger;
    public bool Lumberjack => lumberjack;
    public int StepTicksLeft { get; set; }
    public int TicksWorked { get; set; }
}

internal sealed class Colony : IDisposable
{
    // What Reeve needs in order to plan. The times and amounts need only be about right.
    private const string RulesText = """
        format = 2
        terrain = [{ name = "grass" }]
        feature = [{ name = "tree", blocks = true }, { name = "bush" }, { name = "wall", blocks = true }]
        unit = [{ name = "colonist" }]
        villagers = { units = ["colonist"], piles = true, pace = 3, corners = "never_cut" }
        work = [{ name = "cut" }, { name = "build" }]
        need = [{ name = "hunger", limit = 600 }]
        source = [{ feature = "tree", designated = true }]
        building = [{ feature = "wall", kind = "build", takes = { log = 1 }, work = 12 }]
        recipe = [{ name = "fell", kind = "cut", at = "tree", makes = { log = 3 }, time = 20 },
                  { name = "graze", at = "bush", relieves = { hunger = 600 }, time = 10 }]
        """;
    private const int Player = 0, TicksAStep = 3, TicksAJob = 12, DeadlyHunger = 600;

    private static readonly string[] Start =
    [
        "T.T.......B...",
        ".T............",
        "T.............",
        "..T...........",
        "T.............",
        ".T..T.........",
    ];

    private readonly char[][] map = [.. Start.Select(row => row.ToCharArray())];
    private readonly Colonist[] colonists = [new((5, 1), 300), new((5, 2), 100), new((5, 3), 0, lumberjack: true)];
    private readonly World world;

    // These are used again at every tick, so that a tick leaves no garbage.
    private readonly Amount[] logs = new Amount[1];
    private Command[] commands = [];

    public Colony()
    {
        using var rules = new Rules(RulesText);
        world = new World(rules, new Grid(map[0].Length, map.Length));
        world.PutPlayer(world.GetPlayer(Player) with { Reports = true });
        foreach (Tile tile in Box((0, 0), (map[0].Length - 1, map.Length - 1))) MirrorTile(tile);
        MirrorColonists();
        for (int id = 0; id < colonists.Length; ++id)
        {
            if (colonists[id].Lumberjack) world.SetVillagerSkills(id, [("cut", 100)]);
        }
        GiveOrders();
    }

    public int Tick { get; private set; }

    public bool Starved { get; private set; }

    public int JobsLeft => world.GetState().Unmet;

    public void Advance()
    {
        ++Tick;
        MirrorColonists();
        world.Advise(Player, Ai.Villager);
        foreach (Command command in world.Commands(ref commands)) CarryOut(command);
        foreach (Colonist colonist in colonists)
        {
            colonist.StepTicksLeft = Math.Max(colonist.StepTicksLeft - 1, 0);
            Starved |= ++colonist.Hunger >= DeadlyHunger;
        }
    }

    public string Picture() => string.Join('\n', map.Select(row => new string(row)));

    public void Dispose() => world.Dispose();

    private static IEnumerable<Tile> Box(Tile first, Tile last) =>
        from y in Enumerable.Range(first.Y, last.Y - first.Y + 1)
        from x in Enumerable.Range(first.X, last.X - first.X + 1)
        select new Tile(x, y);

    // The player drags a box over the wood, and draws a hut with a gap for a door.
    private void GiveOrders()
    {
        world.Designate(Player, [.. Box((0, 0), (4, 5))], DesignationKind.Gather);
        Tile door = (9, 3);
        foreach (Tile wall in Box((9, 2), (12, 5)).Except(Box((10, 3), (11, 4)).Append(door)))
            world.PlaceBlueprint(Player, "wall", [wall]);
        world.PlaceStockpile(Player, [(7, 5)]);
    }

    private void MirrorTile(Tile tile) => world.PutLand(new Land
    {
        Tile = tile,
        Features = map[tile.Y][tile.X] switch { 'T' => "tree", 'B' => "bush", '#' => "wall", _ => null },
    });

    private void MirrorColonists()
    {
        world.PutState(world.GetState() with { Turn = Tick });
        for (int id = 0; id < colonists.Length; ++id)
        {
            Colonist colonist = colonists[id];
            // One that has spent its move gets no order until its step is over.
            world.PutUnit(new Unit { Id = id, Tile = colonist.Tile, Spent = colonist.StepTicksLeft > 0 ? 1 : 0 });
            world.SetVillagerNeeds(id, [("hunger", colonist.Hunger)]);
        }
    }

    private void CarryOut(Command command)
    {
        Colonist colonist = colonists[command.Unit!.Value];
        switch (command.Kind)
        {
            case CommandKind.Move:
                (colonist.Tile, colonist.StepTicksLeft, colonist.TicksWorked) = (command.Tile, TicksAStep, 0);
                break;
            case CommandKind.Take or CommandKind.Put or CommandKind.Drop:
                world.Apply(Player, [command]);
                break;
            default:
                Work(colonist, command);
                break;
        }
    }

    // Work ends when this game says, with what this game says.
    private void Work(Colonist colonist, Command command)
    {
        bool felling = command.What == "fell";
        if (++colonist.TicksWorked < (felling && !colonist.Lumberjack ? 2 * TicksAJob : TicksAJob)) return;
        colonist.TicksWorked = 0;
        logs[0] = ("log", 2 + (Tick % 3));
        world.Report(Player, command, gained: felling ? logs : null);
        if (command.What == "graze")
        {
            colonist.Hunger = 0;
            return;
        }
        map[command.Tile.Y][command.Tile.X] = command.Kind == CommandKind.Raise ? '#' : '.';
        MirrorTile(command.Tile);
    }
}
