#include "world/fields/state.hpp"

#include "world/borders.hpp"
#include "world/ground/edges.hpp"
#include "world/village.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

/// Weights that may be absent, which is not the same as all 0.
void weights_fields(Fields& form, std::string_view key, std::optional<Yields>& weights,
                    const Vocabulary& names) {
  form.optional(key, weights, [&](Yields& values) {
    if (!form.reading() && values == Yields{}) return form.table(key, [](Fields&) {}, true);
    form.amounts(key, values, names.yields, -largest_weight, largest_weight);
  });
}

void edge_fields(Fields& form, Land& land, const Scope& scope) {
  constexpr std::array keys{"edge_0", "edge_1", "edge_2"};
  for (int side = 0; side < count(keys); ++side) {
    Set kinds = land.edges[side];
    form.set(keys[side], kinds, scope.names.edges);
    if (kinds >> (side < own_sides(scope.grid) ? count(scope.rules.edges) : 0) != 0)
      form.refuse(keys[side], "it has an edge that the rules or the grid do not");
    if (form.reading()) land.edges[side] = static_cast<std::uint8_t>(kinds);
  }
}

void land_fields(Fields& form, Layer<Land>& tiles, const Names& terrains, const Scope& scope) {
  form.land(tiles, scope.grid, [&](Fields& entry, Land& land) {
    entry.require("terrain");
    entry.choice("terrain", land.terrain, terrains);
    entry.set("features", land.features, scope.names.features);
    if (static_cast<int>(std::bit_width(land.features)) > count(scope.rules.features))
      entry.refuse("features", "it has a feature that the rules do not");
    entry.number("owner", land.owner, -1, count(scope.world.players) - 1);
    entry.choice("maker", land.maker, scope.makers);
    if (entry.wants(land.use != 0)) entry.number("use", land.use, 0, longest_growth);
    if (entry.wants(land.edges != Land{}.edges)) edge_fields(entry, land, scope);
  });
}

void chart_fields(Fields& form, Chart& chart, const Scope& scope) {
  Names terrains = scope.names.terrains;
  terrains.words.emplace_back("(unknown)");
  if (count(terrains.words) > limits::kinds)
    form.refuse("sight", "fog needs rules with fewer than 64 terrains");
  form.number("sight", chart.sight, 1, limits::sight);
  form.tiles("cities", chart.cities, scope.grid);
  land_fields(form, chart.land, terrains, scope);
  harvests_fields(form, chart.harvests, scope);
  structures_fields(form, chart.structures, scope);
  sightings_fields(form, chart.buildings, scope);
}

void tally_fields(Fields& form, Tally& tally, const Vocabulary& names) {
  constexpr std::int64_t largest_sum = highest >> 20;
  const auto sums = [&](std::string_view key, auto& values, const Names& kinds) {
    form.table(key, [&](Fields& table) {
      for (int i = 0; i < count(kinds.words); ++i)
        table.number(kinds.words[i], values[i], -largest_sum, largest_sum);
    });
  };
  sums("yields", tally.yields, names.yields);
  sums("jobs", tally.jobs, names.jobs);
  form.number("working", tally.working, 0, largest_sum);
  form.number("walking", tally.walking, 0, largest_sum);
  form.number("idle", tally.idle, 0, largest_sum);
  form.number("waypoints", tally.waypoints, 0, largest_sum);
}

void worker_notes_fields(Fields& form, WorkerNotes& notes, const Grid& grid) {
  form.number("routed_on", notes.routed_on, -1, 2 * last_turn);
  form.number("routed_cities", notes.routed_cities, 0, grid.size());
  form.list("road", notes.roads, grid.size(), [&](Fields& entry, RoadTile& road) {
    entry.tile("tile", road.tile, grid);
    entry.number("worth", road.worth, 0, std::numeric_limits<int>::max());
  });
}

void order_fields(Fields& form, Order& order, const Scope& scope) {
  form.choice("kind", order.kind, scope.orders);
  form.tile("tile", order.tile, scope.grid);
  form.number("what", order.what, -1, order.kind == OrderKind::toil ? most_int : limits::kinds - 1);
}

void order_notes_fields(Fields& form, OrderNotes& notes, const Scope& scope) {
  form.list("given", notes.given, most_int, [&](Fields& entry, GivenOrder& given) {
    order_fields(entry, given.order, scope);
    entry.id("unit", given.unit);
    entry.number("turn", given.turn, 0, last_turn);
    entry.number("before", given.before, lowest, highest);
  });
  form.list("declined", notes.declined, most_int, [&](Fields& entry, DeclinedOrder& declined) {
    order_fields(entry, declined.order, scope);
    entry.number("land", declined.land, lowest, highest);
    entry.number("until", declined.until, 0, 2 * last_turn);
    entry.number("times", declined.times, 1, last_turn);
    entry.flag("alone", declined.alone);
  });
}

void player_fields(Fields& form, Player& player, const Scope& scope) {
  form.text("name", player.name);
  form.set("traits", player.traits, scope.names.traits);
  form.set("allies", player.allies, scope.seats);
  form.set("enemies", player.enemies, scope.seats);
  form.id("capital", player.capital);
  form.list("expected", player.expected, most_expected, [&](Fields& entry, ExpectedTrait& expected) {
    entry.require("trait");
    entry.choice("trait", expected.trait, scope.names.traits);
    entry.number("turn", expected.turn, 0, last_turn);
  });
  form.table("workers",
             [&](Fields& table) { policy_fields(table, player.workers, scope.names, scope.grid); });
  form.table("empire", [&](Fields& table) { empire_fields(table, player.empire); });
  form.optional("chart", player.chart, [&](Chart& chart) {
    form.table("chart", [&](Fields& table) { chart_fields(table, chart, scope); });
  });
  form.optional("scouts", player.scouts, [&](ScoutTeam& team) {
    form.table("scouts", [&](Fields& table) { scouts_fields(table, team, scope.grid); });
  });
  if (form.wants(has_villagers(scope.rules)))
    form.table("village", [&](Fields& table) { village_fields(table, player.village, scope); });
  if (has_war(scope.rules))
    form.table("side", [&](Fields& table) { side_fields(table, player.side, scope); });
  form.table("tally", [&](Fields& table) { tally_fields(table, player.tally, scope.names); });
  form.table("worker_notes",
             [&](Fields& table) { worker_notes_fields(table, player.worker_notes, scope.grid); });
  form.table("order_notes", [&](Fields& table) { order_notes_fields(table, player.order_notes, scope); });
}

/// A list of units or cities.
template <class Thing>
void things_fields(Fields& form, std::string_view key, std::vector<Thing>& all, int limit, const Scope& scope,
                   void (*fields)(Fields&, Thing&, const Scope&)) {
  form.list(key, all, limit, [&](Fields& entry, Thing& thing) {
    entry.require("id");
    entry.id("id", thing.id);
    if (!thing.id || (&thing != all.data() && thing.id <= (&thing - 1)->id))
      entry.refuse("id", "ids must be 0 or more, each used once, and in order");
    if (thing.id.value >= scope.world.next_id) entry.refuse("id", "an id must be below next_id");
    fields(entry, thing, scope);
  });
}

}  // namespace

Vocabulary::Vocabulary(const Rules& rules)
    : yields(names_of("yield", rules.yields)),
      traits(names_of("trait", rules.traits)),
      terrains(names_of("terrain", rules.terrains)),
      features(names_of("feature", rules.features)),
      jobs(names_of("job", rules.jobs)),
      units(names_of("unit", rules.units)),
      edges(names_of("edge", rules.edges)),
      resources(names_of("resource", rules.resources)) {}

Scope::Scope(const World& of)
    : world(of),
      buildings(building_names(rules)),
      facilities{"building", {war::facility_names.begin(), war::facility_names.end()}},
      supplies(supply_names(rules)) {
  for (int i = 0; i < count(world.players); ++i) seats.words.push_back(std::to_string(i));
}

void shape_fields(Fields& form, Shape& shape) {
  form.number("width", shape.width, 1, limits::map_side);
  form.number("height", shape.height, 1, limits::map_side);
  form.choice(
      "layout", shape.layout,
      {"layout",
       {"square", "diamond_odd_rows", "diamond_even_rows", "diamond_odd_columns", "diamond_even_columns",
        "hex_odd_rows", "hex_even_rows", "hex_odd_columns", "hex_even_columns"}});
  form.flag("diagonals", shape.diagonals);
  form.flag("wrap_x", shape.wrap_x);
  form.flag("wrap_y", shape.wrap_y);
  if (const Result<Grid> grid = Grid::create(shape); !grid) form.refuse("layout", grid.error().cause);
}

void policy_fields(Fields& form, WorkerPolicy& policy, const Vocabulary& names, const Grid& grid) {
  form.choice("method", policy.method, {"method", {"planned", "staged", "none"}});
  form.choice("effort", policy.effort, {"effort", {"low", "normal", "high"}});
  weights_fields(form, "weights", policy.weights, names);
  form.number("horizon", policy.horizon, 1, limits::horizon);
  form.number("link_worth", policy.link_worth, 0, 1'000'000);
  form.number("steadiness", policy.steadiness, 0, 1000);
  form.number("leash", policy.leash, 0, 2 * limits::map_side);
  form.flag("replace", policy.replace);
  if (form.wants(policy.finish != Finish::all))
    form.choice("finish", policy.finish, {"finish", {"everything", "workable", "nothing"}});
  form.set("forbidden", policy.forbidden, names.jobs);
  form.tiles("locked", policy.locked, grid);
  form.tiles("avoided", policy.avoided, grid);
  form.list("request", policy.requests, grid.size(), [&](Fields& entry, JobRequest& request) {
    entry.tile("tile", request.tile, grid);
    entry.require("job");
    entry.choice("job", request.job, names.jobs);
  });
}

void empire_fields(Fields& form, EmpirePolicy& policy) {
  form.flag("develop_everything", policy.develop_everything);
  form.number("least_site", policy.least_site, 0, 1'000'000'000);
  form.number("workers_per_city", policy.workers_per_city, 0, 10'000);
  form.flag("disband", policy.disband);
  if (form.wants(policy.escorts)) form.flag("escorts", policy.escorts);
}

void task_fields(Fields& form, Task& task, const Scope& scope) {
  form.choice("aim", task.aim, scope.aims);
  form.tile("tile", task.tile, scope.grid);
  if (task.aim == Aim::work) form.require("job");
  form.choice("job", task.job, scope.names.jobs, task.aim == Aim::work ? 0 : -1);
  form.choice("terrain", task.terrain, scope.names.terrains, -1);
  form.number("arrive", task.arrive, 0, 2 * last_turn);
  form.number("finish", task.finish, 0, 2 * last_turn);
  form.choice("why", task.reason.why, scope.reasons);
  form.id("unit", task.unit);
  if (form.wants(task.aim == Aim::construct)) form.choice("building", task.facility, scope.facilities);
  if (task.aim == Aim::make) form.require("type");
  if (form.wants(task.type >= 0))
    form.choice("type", task.type, scope.names.units, task.aim == Aim::make ? 0 : -1);
  if (form.wants(task.chance >= 0)) form.number("chance", task.chance, -1, 100);
  form.id("city", task.reason.city);
  form.number("worth", task.reason.worth, lowest, highest);
  form.choice("resource", task.reason.resource, scope.names.resources, -1);
  form.choice("trait", task.reason.trait, scope.names.traits, -1);
  if (form.wants(task.reason.cost != 0)) form.number("cost", task.reason.cost, lowest, highest);
}

void unit_fields(Fields& form, Unit& unit, const Scope& scope) {
  form.number("owner", unit.owner, 0, count(scope.world.players) - 1);
  form.tile("tile", unit.tile, scope.grid);
  form.require("type");
  form.choice("type", unit.type, scope.names.units);
  if (form.failed()) return;
  form.id("home", unit.home);
  form.number("spent", unit.spent, 0, 1'000'000);
  form.choice("job", unit.job, scope.names.jobs, -1);
  form.number("progress", unit.progress, 0, 10'000'000);
  form.id("aboard", unit.aboard);
  form.flag("automated", unit.automated);
  if (form.wants(unit.patrols)) form.flag("patrols", unit.patrols);
  if (form.wants(is_villager(scope.rules, unit)))
    form.table("villager", [&](Fields& table) { villager_fields(table, unit.villager, scope); });
  const int most_wounds =
      has_war(scope.rules) ? scope.rules.units[unit.type].arms.health - 1 : war::largest_stat;
  if (form.wants(unit.wounds != 0)) form.number("wounds", unit.wounds, 0, most_wounds);
  form.id("target", unit.target);
  combatant_fields(form, unit, scope);
  form.optional("charges", unit.charges, [&](int& left) { form.number("charges", left, 1, most_charges); });
  form.list("task", unit.tasks, most_tasks,
            [&](Fields& entry, Task& task) { task_fields(entry, task, scope); });
}

void city_fields(Fields& form, City& city, const Scope& scope) {
  form.number("owner", city.owner, 0, count(scope.world.players) - 1);
  form.tile("tile", city.tile, scope.grid);
  form.text("name", city.name);
  form.number("size", city.size, 1, most_citizens);
  form.number("food", city.food, 0, largest_food);
  form.number("upkeep", city.upkeep, 0, 1'000'000);
  form.numbers("reserve", city.reserve, 0, largest_food);
  form.number("ready_on", city.ready_on, 0, 2 * last_turn);
  form.tiles("worked", city.worked, scope.grid);
  if (form.wants(!city.land.empty())) form.tiles("land", city.land, scope.grid);
  if (form.wants(city.culture != 0)) form.number("culture", city.culture, 0, largest_food);
  if (form.wants(city.claims != 0)) form.number("claims", city.claims, 0, most_claims);
  form.optional("culture_rate", city.culture_rate,
                [&](int& rate) { form.number("culture_rate", rate, 0, 1'000'000); });
  form.set("traits", city.traits, scope.names.traits);
  weights_fields(form, "weights", city.weights, scope.names);
  weights_fields(form, "taste", city.taste, scope.names);
  form.optional("max_size", city.max_size,
                [&](int& size) { form.number("max_size", size, 1, most_citizens); });
  form.optional("max_worked", city.max_worked,
                [&](int& tiles) { form.number("max_worked", tiles, 0, most_citizens); });
}

void header_fields(Fields& form, World& world) {
  form.number("turn", world.turn, 0, last_turn);
  form.number("next_id", world.next_id, 0, highest);
  form.number("random", world.random.state, lowest, highest);
  int players = count(world.players);
  form.number("players", players, 1, limits::players);
  if (form.reading()) world.players.resize(players);
}

void world_fields(Fields& form, World& world) {
  if (form.failed()) return;
  const Scope scope(world);
  form.table("map", [&](Fields& map) {
    Shape shape = world.grid.shape();
    shape_fields(map, shape);
    if (map.reading() && !map.failed()) world.grid = *Grid::create(shape);
    land_fields(map, world.land, scope.names.terrains, scope);
  });
  form.list("player", world.players, limits::players,
            [&](Fields& entry, Player& player) { player_fields(entry, player, scope); });
  if (count(world.players) != count(scope.seats.words))
    form.refuse("players", "\"players\" is not the number of [[player]] entries");
  harvests_fields(form, world.harvests, scope);
  structures_fields(form, world.structures, scope);
  lodes_fields(form, world.lodes, scope);
  things_fields(form, "city", world.cities, world.grid.size(), scope, city_fields);
  things_fields(form, "unit", world.units, limits::units, scope, unit_fields);
  form.list("traffic", world.traffic, limits::kinds * (limits::players + 1),
            [&](Fields& entry, TrafficState& state) { traffic_fields(entry, state, scope.grid); });
  if (!form.wants(world.traffic_notes.ground != 0)) return;
  form.table("traffic_notes",
             [&](Fields& table) { table.number("ground", world.traffic_notes.ground, lowest, highest); });
}

}  // namespace reeve
