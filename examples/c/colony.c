// A real-time colony game in C. The map, the clock, walking, hunger and luck are its own; Reeve keeps the goods.
#include <reeve/reeve.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What Reeve needs in order to plan. The times and amounts need only be about right.
static const char* const rules_text =
    "format = 2\n"
    "terrain = [{ name = 'grass' }]\n"
    "feature = [{ name = 'tree', blocks = true }, { name = 'bush' }, { name = 'wall', blocks = true }]\n"
    "unit = [{ name = 'colonist' }]\n"
    "villagers = { units = ['colonist'], piles = true, pace = 3, corners = 'never_cut' }\n"
    "work = [{ name = 'cut' }, { name = 'build' }]\n"
    "need = [{ name = 'hunger', limit = 600 }]\n"
    "source = [{ feature = 'tree', designated = true }]\n"
    "building = [{ feature = 'wall', kind = 'build', takes = { log = 1 }, work = 12 }]\n"
    "recipe = [{ name = 'fell', kind = 'cut', at = 'tree', makes = { log = 3 }, time = 20 },\n"
    "          { name = 'graze', at = 'bush', relieves = { hunger = 600 }, time = 10 }]\n";
static const char letters[] = "TB#";  // The features, in that order.
enum { fell, graze, log_item = 0, wall_building = 0, cutting = 0 };

enum { width = 14, height = 6, crew = 3, ticks_a_step = 3 };
static char map[height][width + 1] = {"T.T.......B...", ".T............", "T.............",
                                      "..T...........", "T.............", ".T..T........."};
static struct colonist {
  reeve_tile tile;
  int hunger, walking, worked;  // The last two in ticks: left of its step, and put into its job.
} colonists[crew] = {{{5, 1}, 300, 0, 0}, {{5, 2}, 100, 0, 0}, {{5, 3}, 0, 0, 0}};

static void check(reeve_status status) {
  if (status == REEVE_OK) return;
  fprintf(stderr, "%s\n", reeve_message());
  exit(1);
}

static void mirror_tile(reeve_world* world, reeve_tile tile) {
  reeve_land land;
  check(reeve_land_init(&land, sizeof land));
  const char* letter = strchr(letters, map[tile.y][tile.x]);
  land.tile = tile;
  land.features = letter != NULL ? 1U << (letter - letters) : 0;
  check(reeve_world_put_land(world, &land));
}

static void mirror_colonists(reeve_world* world, int tick) {
  reeve_state state;
  check(reeve_world_get_state(world, &state, sizeof state));
  state.turn = tick;
  check(reeve_world_put_state(world, &state));
  for (int id = 0; id < crew; ++id) {
    reeve_unit unit;
    check(reeve_unit_init(&unit, sizeof unit));
    unit.id = id;
    unit.tile = colonists[id].tile;
    unit.spent = colonists[id].walking > 0;  // It gets no order until its step is over.
    check(reeve_world_put_unit(world, &unit));
    check(reeve_world_set_amounts(world, REEVE_VILLAGER_NEEDS, id, &(reeve_amount){0, colonists[id].hunger}, 1));
  }
}

// The player drags a box over the wood, and draws a hut with a gap for a door.
static reeve_world* start(void) {
  reeve_rules* rules;
  reeve_grid grid;
  reeve_world* world;
  reeve_player player;
  check(reeve_rules_create(rules_text, &rules));
  check(reeve_grid_init(&grid, sizeof grid));
  grid.width = width;
  grid.height = height;
  check(reeve_world_create(rules, &grid, 1, &world));
  reeve_destroy(rules);
  check(reeve_world_get_player(world, 0, &player, sizeof player));
  player.reports = 1;
  check(reeve_world_put_player(world, &player));
  for (int i = 0; i < width * height; ++i) {
    const reeve_tile tile = {i % width, i / width};
    const int inside = tile.x >= 9 && tile.x <= 12 && tile.y >= 2;
    const int rim = tile.x == 9 || tile.x == 12 || tile.y == 2 || tile.y == 5;
    mirror_tile(world, tile);
    if (tile.x < 5) check(reeve_world_designate(world, 0, &tile, 1, REEVE_TO_GATHER, 0, ~0ULL, NULL));
    if (inside && rim && !(tile.x == 9 && tile.y == 3))
      check(reeve_world_place_blueprint(world, 0, wall_building, &tile, 1, 0));
  }
  check(reeve_world_place_stockpile(world, 0, &(reeve_tile){7, 5}, 1));
  mirror_colonists(world, 0);
  check(reeve_world_set_amounts(world, REEVE_VILLAGER_SKILLS, 2, &(reeve_amount){cutting, 100}, 1));
  return world;
}

// Work ends when this game says, with what this game says.
static void work(reeve_world* world, const reeve_command* command, int tick) {
  struct colonist* self = &colonists[command->unit];
  const int felling = command->kind == REEVE_USE && command->what == fell;
  if (++self->worked < (felling && command->unit != 2 ? 24 : 12)) return;
  self->worked = 0;
  const reeve_amount logs = {log_item, 2 + tick % 3};
  check(reeve_world_report(world, 0, command, &logs, felling ? 1 : REEVE_NONE, NULL, REEVE_NONE, REEVE_NONE));
  if (command->kind == REEVE_USE && command->what == graze) {
    self->hunger = 0;
  } else {
    map[command->tile.y][command->tile.x] = command->kind == REEVE_RAISE ? '#' : '.';
    mirror_tile(world, command->tile);
  }
}

static void carry_out(reeve_world* world, const reeve_command* command, int tick) {
  struct colonist* self = &colonists[command->unit];
  if (command->kind == REEVE_MOVE) {
    *self = (struct colonist){command->tile, self->hunger, ticks_a_step, 0};
  } else if (command->kind == REEVE_TAKE || command->kind == REEVE_PUT || command->kind == REEVE_DROP) {
    check(reeve_world_apply(world, 0, command, 1));
  } else {
    work(world, command, tick);
  }
}

int main(void) {
  reeve_world* world = start();
  reeve_state state = {0};
  int starved = 0;
  for (int tick = 1; tick < 2000 && (tick == 1 || state.unmet > 0); ++tick) {
    reeve_command commands[crew];
    int32_t count;
    mirror_colonists(world, tick);
    check(reeve_world_advise(world, 0, REEVE_VILLAGER_AI, NULL));
    check(reeve_world_commands(world, commands, crew, sizeof commands[0], &count));
    for (int i = 0; i < count; ++i) carry_out(world, &commands[i], tick);
    for (struct colonist* self = colonists; self < colonists + crew; ++self) {
      self->walking -= self->walking > 0;
      starved |= ++self->hunger >= 600;
    }
    check(reeve_world_get_state(world, &state, sizeof state));
  }
  for (int y = 0; y < height; ++y) puts(map[y]);
  printf("%d jobs are left at tick %d.\n", state.unmet, state.turn);
  reeve_destroy(world);
  return state.unmet > 0 || starved;
}
