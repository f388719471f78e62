// Villagers in a game that has only metres and frames, as a Unity scene does. Reeve sees it through a grid,
// and is asked once a tick. The game walks the villagers, fells the trees and keeps the stores itself.
//
//   mcs Reeve.cs Village.cs -out:village.exe && mono village.exe
using System;
using System.Collections.Generic;
using System.Linq;
using static Reeve;

class Thing {
  public double x, z;
  public double DistanceTo(Thing other) => Math.Sqrt(Math.Pow(x - other.x, 2) + Math.Pow(z - other.z, 2));
}

class Tree : Thing {
  public int felled;
}

class Villager : Thing {
  public long id;
  public Thing heading;
  public int thirst, recipe = NONE, turns;
  public int[] pack = new int[2];
}

class Village {
  const string Rules = @"
    format = 1
    terrain = [{ name = 'grass' }]
    feature = [{ name = 'tree' }, { name = 'well' }, { name = 'barn' }]
    unit = [{ name = 'villager' }]
    villagers = { units = ['villager'], load = 6, blocked = ['tree', 'well', 'barn'] }
    need = [{ name = 'thirst', rate = 1, limit = 90 }]
    source = [{ feature = 'tree', stock = 8 }]
    recipe = [
      { name = 'drink', doing = 'drinking', at = 'well', relieves = { thirst = 90 }, time = 2 },
      { name = 'tear', doing = 'tearing off wood', at = 'tree', makes = { wood = 1 }, time = 12 },
      { name = 'chop', doing = 'chopping', at = 'tree', tools = ['axe'], makes = { wood = 1 }, time = 2 },
      { name = 'carve', doing = 'carving an axe', takes = { wood = 1 }, makes = { axe = 1 }, time = 4 },
    ]";
  const int WoodInATree = 8, WoodWanted = 70, DeadlyThirst = 90, FramesInATick = 10;

  // The scene.
  readonly Thing barn = new Thing { x = 1.2, z = -0.7 }, well = new Thing { x = -9.4, z = 6.1 };
  readonly List<Tree> trees = Enumerable.Range(0, 12)
      .Select(i => new Tree { x = 17 * Math.Cos(i * 0.52), z = 12 * Math.Sin(i * 0.52) }).ToList();
  readonly List<Villager> villagers = Enumerable.Range(0, 4)
      .Select(i => new Villager { id = 20480 + 6 * i, x = -5.3 + 3.1 * i, z = -4.6 }).ToList();
  readonly int[] stock = new int[2];

  // Its mirror.
  readonly Handle rules, world;
  readonly int wood, axe;
  Grid grid;

  Village() {
    Check(reeve_rules_create(Utf8(Rules), out rules));
    wood = Index(ITEMS, "wood");
    axe = Index(ITEMS, "axe");
    Check(reeve_grid_init(out grid, SizeOf<Grid>()));
    grid.origin = new Position { x = -20, y = -15 };
    grid.tile_size = 2;
    grid.width = 20;
    grid.height = 15;
    Check(reeve_world_create(rules, ref grid, 1, out world));
    PutLand(well, "well");
    PutLand(barn, "barn");
    Check(reeve_structure_init(out Structure store, SizeOf<Structure>()));
    store.kind = STRUCTURE_STORE;
    store.tile = TileOf(barn);
    Check(reeve_world_put_structure(world, ref store));
    Check(reeve_world_set_goods(world, TARGETS, store.tile, new[] { Of(wood, WoodWanted) }, 1));
  }

  int Index(int table, string name) {
    Check(reeve_rules_index(rules, table, Utf8(name), out int index));
    return index;
  }

  Tile TileOf(Thing thing) {
    Check(reeve_grid_tile_at(ref grid, new Position { x = thing.x, y = thing.z }, out Tile tile));
    return tile;
  }

  static Amount Of(int index, int count) => new Amount { index = index, count = count };
  static Amount[] Amounts(int[] counts) => counts.Select((count, index) => Of(index, count)).ToArray();

  void PutLand(Thing thing, string feature, int taken = 0) {
    Check(reeve_land_init(out Land land, SizeOf<Land>()));
    land.tile = TileOf(thing);
    land.features = feature == null ? 0 : 1UL << Index(FEATURES, feature);
    land.taken = taken;
    Check(reeve_world_put_land(world, ref land));
  }

  void Report(int tick) {
    Check(reeve_world_get_state(world, out State state, SizeOf<State>()));
    state.turn = tick;
    Check(reeve_world_put_state(world, ref state));
    foreach (Tree tree in trees) {
      bool stands = tree.felled < WoodInATree;
      PutLand(tree, stands ? "tree" : null, stands ? tree.felled : 0);
    }
    Check(reeve_world_set_goods(world, STOCK, TileOf(barn), Amounts(stock), stock.Length));
    foreach (Villager villager in villagers) {
      Check(reeve_unit_init(out Unit unit, SizeOf<Unit>()));
      unit.id = villager.id;
      unit.tile = TileOf(villager);
      unit.store = TileOf(barn);
      unit.recipe = villager.recipe;
      unit.recipe_turns = villager.turns;
      Check(reeve_world_put_unit(world, ref unit));
      Check(reeve_world_set_amounts(world, VILLAGER_PACK, unit.id, Amounts(villager.pack), villager.pack.Length));
      Check(reeve_world_set_amounts(world, VILLAGER_NEEDS, unit.id,
                                    new[] { Of(Index(NEEDS, "thirst"), villager.thirst) }, 1));
    }
  }

  void CarryOut(Command command) {
    Villager villager = villagers.Single(one => one.id == command.unit);
    Check(reeve_grid_centre(ref grid, command.tile, out Position centre));
    var place = new Thing { x = centre.x, z = centre.y };
    if (command.kind == MOVE) villager.heading = place;
    if (command.kind == USE) Work(villager, command.what, command.tile);
    if (command.kind == TAKE || command.kind == PUT) {
      Expect(villager.DistanceTo(barn) < 4.5, "a villager used the barn from afar");
      stock[command.what] += command.kind == PUT ? command.count : -command.count;
    }
    if (command.kind == TAKE) villager.pack[command.what] += command.count;
    if (command.kind == PUT || command.kind == DROP) villager.pack[command.what] -= command.count;
    Expect(villager.pack.Min() >= 0 && stock.Min() >= 0, "a villager used what was not there");
  }

  void Work(Villager villager, int recipe, Tile tile) {
    string name = new[] { "drink", "tear", "chop", "carve" }.Single(one => Index(RECIPES, one) == recipe);
    if (villager.recipe != recipe) villager.turns = 0;
    villager.recipe = recipe;
    if (++villager.turns < (name == "tear" ? 12 : name == "carve" ? 4 : 2)) return;
    villager.recipe = NONE;
    villager.turns = 0;
    if (name == "drink") {
      Expect(villager.DistanceTo(well) < 4.5, "a villager drank from afar");
      villager.thirst = 0;
    } else if (name == "carve") {
      villager.pack[wood] -= 1;
      villager.pack[axe] += 1;
    } else {
      Expect(++trees.Single(tree => TileOf(tree).Equals(tile)).felled <= WoodInATree, "a stump gave wood");
      villager.pack[wood] += 1;
    }
  }

  void Frame(int framesLeft) {
    foreach (Villager villager in villagers.Where(one => one.heading != null)) {
      villager.x += (villager.heading.x - villager.x) / framesLeft;
      villager.z += (villager.heading.z - villager.z) / framesLeft;
    }
    Expect(villagers.All(a => villagers.All(b => a == b || a.DistanceTo(b) > 0.5)), "two villagers collided");
  }

  void Tick(int tick) {
    Report(tick);
    Check(reeve_world_advise(world, 0, VILLAGER_AI, IntPtr.Zero));
    Array.ForEach(List((Command[] buffer, int capacity, out int count) =>
        reeve_world_commands(world, buffer, capacity, SizeOf<Command>(), out count)), CarryOut);
    for (int frames = FramesInATick; frames > 0; --frames) Frame(frames);
    foreach (Villager villager in villagers) Expect(++villager.thirst < DeadlyThirst, "a villager died");
    if (tick % 20 != 0) return;
    Villager first = villagers[0];
    string doing = Text((byte[] buffer, int capacity, out int count) =>
        reeve_world_get_text(world, UNIT_DOING, first.id, buffer, capacity, out count));
    Console.WriteLine($"{tick,4}  {first.x,5:0.0} {first.z,5:0.0}  {doing}");
  }

  static void Expect(bool condition, string fault) {
    if (!condition) throw new Exception(fault);
  }

  static void Main() {
    var village = new Village();
    int tick = 0;
    while (tick < 400 && village.stock[village.wood] < WoodWanted) village.Tick(tick++);
    Console.WriteLine($"{village.stock[village.wood]} wood in the barn after {tick} ticks");
    Expect(village.stock[village.wood] >= WoodWanted, "the barn was never filled");
    Expect(village.villagers.Any(one => one.pack[village.axe] > 0), "nobody made an axe");
    Expect(tick > DeadlyThirst, "nobody had to drink");
  }
}
