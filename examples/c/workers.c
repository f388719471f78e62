// A tiny game in C, with its own state, whose workers take Reeve's advice.
#include <reeve/reeve.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The game's rules, as Reeve needs to know them.
static const char* const rules_text =
    "format = 1\n"
    "yield = [{ name = 'grain' }]\n"
    "terrain = [{ name = 'meadow', yields = { grain = 1 } }, { name = 'rock' }]\n"
    "feature = [{ name = 'farm' }]\n"
    "effect = [{ with = ['farm'], add = { grain = 2 } }]\n"
    "job = [{ name = 'farm', builds = ['farm'], work = { meadow = 3 } }]\n"
    "unit = [{ name = 'peasant', work = 1 }]\n"
    "cities = { taste = { grain = 1 } }\n";
static int32_t meadow, rock, farm, farming;  // Their indexes in those rules.

// The game's own state, in its own terms.
enum { width = 6, height = 3, crew = 2, first_id = 101, not_digging = -1 };
static char map[height][width + 1] = {"..#...", ".#...#", "...#.."};  // # is rock, and F a farm.
static struct peasant {
  int x, y, days_dug;
} peasants[crew] = {{0, 0, not_digging}, {5, 2, not_digging}};

static void check(reeve_status status) {
  if (status == REEVE_OK) return;
  fprintf(stderr, "%s\n", reeve_message());
  exit(1);
}

static reeve_world* start_mirror(void) {
  reeve_rules* rules;
  check(reeve_rules_create(rules_text, &rules));
  check(reeve_rules_index(rules, REEVE_TERRAINS, "meadow", &meadow));
  check(reeve_rules_index(rules, REEVE_TERRAINS, "rock", &rock));
  check(reeve_rules_index(rules, REEVE_FEATURES, "farm", &farm));
  check(reeve_rules_index(rules, REEVE_JOBS, "farm", &farming));

  reeve_grid grid;
  check(reeve_grid_init(&grid, sizeof grid));
  grid.width = width;
  grid.height = height;
  reeve_world* world;
  check(reeve_world_create(rules, &grid, 1, &world));
  reeve_destroy(rules);

  reeve_city town;
  check(reeve_city_init(&town, sizeof town));
  town.id = 7;
  town.tile = (reeve_tile){2, 1};
  town.citizens = 4;
  check(reeve_world_put_city(world, &town));
  check(reeve_world_set_text(world, REEVE_CITY_NAME, town.id, "Marlow"));
  return world;
}

// Tells Reeve how things stand. A bigger game would report only what has changed.
static void report(reeve_world* world, int day) {
  reeve_state state;
  check(reeve_world_get_state(world, &state, sizeof state));
  state.turn = day;
  check(reeve_world_put_state(world, &state));

  reeve_land land;
  check(reeve_land_init(&land, sizeof land));
  for (int i = 0; i < width * height; ++i) {
    const char ground = map[i / width][i % width];
    land.tile = (reeve_tile){i % width, i / width};
    land.terrain = ground == '#' ? rock : meadow;
    land.features = (uint64_t)(ground == 'F') << farm;
    check(reeve_world_put_land(world, &land));
  }

  reeve_unit unit;
  check(reeve_unit_init(&unit, sizeof unit));
  for (int i = 0; i < crew; ++i) {
    const int digging = peasants[i].days_dug != not_digging;
    unit.id = first_id + i;
    unit.tile = (reeve_tile){peasants[i].x, peasants[i].y};
    unit.job = digging ? farming : REEVE_NONE;
    unit.progress = digging ? peasants[i].days_dug : 0;
    check(reeve_world_put_unit(world, &unit));
  }
}

static void carry_out_advice(const reeve_world* world) {
  int32_t count;
  check(reeve_world_commands(world, NULL, 0, 0, &count));
  reeve_command* commands = calloc((size_t)count, sizeof *commands);
  check(reeve_world_commands(world, commands, count, sizeof *commands, &count));
  for (const reeve_command* command = commands; command < commands + count; ++command) {
    struct peasant* peasant = &peasants[command->unit - first_id];
    if (command->kind == REEVE_MOVE)
      *peasant = (struct peasant){command->tile.x, command->tile.y, not_digging};
    if (command->kind == REEVE_WORK) peasant->days_dug = 0;
  }
  free(commands);
}

static void end_day(void) {
  for (struct peasant* peasant = peasants; peasant < peasants + crew; ++peasant) {
    if (peasant->days_dug == not_digging || ++peasant->days_dug < 3) continue;
    map[peasant->y][peasant->x] = 'F';
    peasant->days_dug = not_digging;
  }
}

int main(void) {
  reeve_world* world = start_mirror();
  for (int day = 0; day < 40; ++day) {
    report(world, day);
    check(reeve_world_advise(world, 0, REEVE_WORKER_AI, NULL));
    if (day % 10 == 0) {
      char doing[200];
      int32_t length;
      check(reeve_world_get_text(world, REEVE_UNIT_DOING, first_id, doing, sizeof doing, &length));
      printf("Day %d: %s\n", day, doing);
    }
    // The game has the last word. Whatever it declines is just news in the next report.
    if (day % 7 != 6) carry_out_advice(world);
    end_day();
  }
  reeve_destroy(world);

  for (int y = 0; y < height; ++y) puts(map[y]);
  const int meadow_is_left = memchr(map, '.', sizeof map) != NULL;
  return meadow_is_left;
}
