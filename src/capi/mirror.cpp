// The state, players, cities and units of a world, in and out. Each number is held to the range that a
// save allows it. A shorter struct is laid over what the world has, so it leaves alone what it does not know.
#include "capi/worlds.hpp"
#include "world/village.hpp"
#include "world/war/war.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

static_assert(counts_up(WorkerMethod::planned, WorkerMethod::staged, WorkerMethod::none));
static_assert(counts_up(Effort::low, Effort::normal, Effort::high));
static_assert(counts_up(Finish::all, Finish::workable, Finish::nothing));
static_assert(counts_up(Facility::city, Facility::plant, Facility::fortress, Facility::harvester));

std::optional<int> unless_none(int value) {
  return value == REEVE_NONE ? std::nullopt : std::optional(value);
}

reeve_state state_to_c(const World& world) {
  const WarOutcome outcome = war_outcome(world);
  int unmet = 0;
  for (const Player& player : world.players) unmet += player.village.unmet();
  return {.turn = world.turn,
          .random = world.random.state,
          .next_id = world.next_id,
          .players = count(world.players),
          .cities = count(world.cities),
          .units = count(world.units),
          .over = outcome.over,
          .winner = outcome.winner,
          .unmet = unmet};
}

// Players

reeve_player player_to_c(const World& world, int index) {
  const Player& player = world.players[index];
  const WorkerPolicy& workers = player.workers;
  const Side& side = player.side;
  return {.index = index,
          .traits = player.traits,
          .allies = player.allies,
          .enemies = player.enemies,
          .capital = player.capital.value,
          .forbidden = workers.forbidden,
          .method = static_cast<int>(workers.method),
          .effort = static_cast<int>(workers.effort),
          .horizon = workers.horizon,
          .link_worth = workers.link_worth,
          .steadiness = workers.steadiness,
          .leash = workers.leash,
          .replace = workers.replace,
          .develop_everything = player.empire.develop_everything,
          .least_site = player.empire.least_site,
          .workers_per_city = player.empire.workers_per_city,
          .disband = player.empire.disband,
          .makes_tools = player.village.makes_tools,
          .metal = side.metal,
          .defeated = side.out,
          .attackers = side.news.attackers,
          .lost = static_cast<std::int32_t>(side.news.lost),
          .built = static_cast<std::int32_t>(side.news.built),
          .units_lost = side.news.units_lost,
          .commanded = side.genome.has_value(),
          .finish = static_cast<int>(workers.finish),
          .escorts = player.empire.escorts,
          .nearest_job = player.village.method == VillagerMethod::nearest,
          .reports = player.village.reports};
}

WorkerPolicy worker_policy_from(const Rules& rules, WorkerPolicy policy, const reeve_player& given) {
  policy.forbidden = set_from("forbidden", given.forbidden, rules.jobs.size());
  policy.method = up_to("method", given.method, WorkerMethod::none);
  policy.effort = up_to("effort", given.effort, Effort::high);
  policy.horizon = given.horizon;
  policy.link_worth = given.link_worth;
  policy.steadiness = given.steadiness;
  policy.leash = given.leash;
  policy.replace = given.replace != 0;
  policy.finish = up_to("finish", given.finish, Finish::nothing);
  return policy;
}

EmpirePolicy empire_policy_from(EmpirePolicy policy, const reeve_player& given) {
  policy.develop_everything = given.develop_everything != 0;
  policy.least_site = given.least_site;
  policy.workers_per_city = given.workers_per_city;
  policy.disband = given.disband != 0;
  policy.escorts = given.escorts != 0;
  return policy;
}

Side side_from(const World& world, Side side, const reeve_player& given) {
  side.metal = given.metal;
  side.out = given.defeated != 0;
  side.news.attackers = set_from("attackers", given.attackers, world.players.size());
  side.news.lost = set_from("lost", given.lost, facility_kinds);
  side.news.built = set_from("built", given.built, facility_kinds);
  side.news.units_lost = given.units_lost;
  return side;
}

void put_player(reeve_world& handle, const reeve_player& given) {
  const World& world = handle.state();
  const Player& before = world.players[given.index];
  const Set traits = set_from("traits", given.traits, world.rules.traits.size());
  const Set allies = set_from("allies", given.allies, world.players.size());
  const Set enemies = set_from("enemies", given.enemies, world.players.size());
  const auto capital = id_from<CityId>("capital", given.capital, REEVE_NONE);
  const EmpirePolicy empire = empire_policy_from(before.empire, given);
  WorkerPolicy workers = worker_policy_from(world.rules, before.workers, given);
  Side side = side_from(world, before.side, given);

  require_fields(empire, empire_fields);
  require_fields(workers, policy_fields, handle.scope().names, world.grid);
  require_fields(side, side_fields, handle.scope());

  Player& player = handle.edit().players[given.index];
  player.traits = traits;
  player.allies = allies;
  player.enemies = enemies;
  player.capital = capital;
  player.empire = empire;
  player.workers = std::move(workers);
  player.village.makes_tools = given.makes_tools != 0;
  player.village.method = given.nearest_job != 0 ? VillagerMethod::nearest : VillagerMethod::planned;
  player.village.reports = given.reports != 0;
  player.side = std::move(side);
}

// Cities

reeve_city city_to_c(const City& city) {
  return {.owner = city.owner,
          .id = city.id.value,
          .tile = to_c(city.tile),
          .traits = city.traits,
          .citizens = city.size,
          .food = city.food,
          .upkeep = city.upkeep,
          .ready_on = city.ready_on,
          .max_citizens = city.max_size.value_or(REEVE_NONE),
          .max_worked = city.max_worked.value_or(REEVE_NONE),
          .culture = city.culture,
          .claims = city.claims,
          .culture_rate = city.culture_rate.value_or(REEVE_NONE),
          .land = count(city.land)};
}

City city_from(const World& world, City city, const reeve_city& given) {
  const auto cap = [](const char* what, int value, int least) {
    return value == REEVE_NONE ? std::nullopt : std::optional(in_range(what, value, least, most_citizens));
  };
  city.owner = given.owner;
  city.tile = {given.tile.x, given.tile.y};
  city.traits = set_from("traits", given.traits, world.rules.traits.size());
  city.size = in_range("citizens", given.citizens, 1, most_citizens);
  city.food = given.food;
  city.upkeep = given.upkeep;
  city.ready_on = given.ready_on;
  city.max_size = cap("max_citizens", given.max_citizens, 1);
  city.max_worked = cap("max_worked", given.max_worked, 0);
  city.culture = given.culture;
  city.claims = given.claims;
  city.culture_rate = unless_none(given.culture_rate);
  return city;
}

/// A city's queue goes when its owner loses it.
void drop_queue(World& world, const City& city) {
  std::erase_if(world.players[city.owner].side.queue,
                [&](const Produce& order) { return order.city == city.id; });
}

// Units

reeve_unit unit_to_c(const Unit& unit, reeve_tile store = no_store) {
  return {.owner = unit.owner,
          .id = unit.id.value,
          .tile = to_c(unit.tile),
          .type = unit.type,
          .automated = unit.automated,
          .spent = unit.spent,
          .wounds = unit.wounds,
          .job = unit.job,
          .progress = unit.progress,
          .home = unit.home.value,
          .aboard = unit.aboard.value,
          .target = unit.target.value,
          .store = store,
          .recipe = unit.villager.recipe,
          .recipe_turns = unit.villager.progress,
          .patrols = unit.patrols,
          .tasks = count(unit.tasks),
          .charges = unit.charges.value_or(REEVE_NONE),
          .charges_left = REEVE_NONE,
          .barred = unit.villager.barred,
          .keeps_to = unit.villager.keeps_to,
          .keeps_out = unit.villager.keeps_out,
          .stride = unit.villager.stride,
          .effort = unit.villager.effort,
          .worked = unit.villager.worked};
}

reeve_unit placed_unit_to_c(const World& world, const Unit& unit) {
  const Hamlet* hamlet = is_villager(world.rules, unit) ? hamlet_of(world, unit) : nullptr;
  reeve_unit placed = unit_to_c(unit, hamlet != nullptr ? to_c(hamlet->store) : no_store);
  placed.charges_left = charges_of(world.rules, unit).value_or(REEVE_NONE);
  return placed;
}

Villager villager_from(const World& world, Villager self, const reeve_unit& given) {
  if (!is_none(given.store)) {
    self.hamlet = hamlet_at(world, given.owner, given.store);
  } else if (self.hamlet < count(world.players[given.owner].village.hamlets)) {
    self.hamlet = no_hamlet;
  }
  self.barred = set_from("barred", given.barred, world.rules.village.work_kinds.size());
  self.keeps_to = given.keeps_to;
  self.keeps_out = given.keeps_out;
  self.stride = given.stride;
  self.effort = given.effort;
  self.recipe = given.recipe;
  self.progress = in_range("recipe_turns", given.recipe_turns, 0, limits::recipe_number);
  return self;
}

Unit unit_from(const World& world, Unit unit, const reeve_unit& given) {
  const Rules& rules = world.rules;
  unit.owner = index_in("owner", given.owner, world.players);
  unit.tile = tile_on(world.grid, given.tile);
  unit.type = index_in("type", given.type, rules.units);
  unit.automated = given.automated != 0;
  unit.spent = given.spent;
  unit.wounds = in_range("wounds", given.wounds, 0, rules.units[unit.type].arms.health - 1);
  unit.job = given.job;
  unit.progress = given.progress;
  unit.home = id_from<CityId>("home", given.home, REEVE_NONE);
  unit.aboard = id_from<UnitId>("aboard", given.aboard, REEVE_NONE);
  unit.target = id_from<UnitId>("target", given.target, REEVE_NONE);
  unit.patrols = given.patrols != 0;
  unit.charges = unless_none(given.charges);
  unit.villager =
      is_villager(rules, unit) ? villager_from(world, std::move(unit.villager), given) : Villager{};
  return unit;
}

}  // namespace

reeve_status reeve_city_init(reeve_city* out, int32_t size) { return init(out, size, city_to_c({})); }
reeve_status reeve_unit_init(reeve_unit* out, int32_t size) { return init(out, size, unit_to_c({})); }

reeve_status reeve_world_put_state(reeve_world* world, const reeve_state* state) {
  return with(world, [&] {
    const reeve_state given = over(state_to_c(world->state()), state, "state");
    require_range("turn", given.turn, 0, last_turn);
    if (given.next_id > world->state().next_id) require_range("next_id", given.next_id, 0, largest_id);
    World& edited = world->edit();
    edited.turn = given.turn;
    edited.random.state = given.random;
    edited.next_id = std::max(edited.next_id, given.next_id);
  });
}

reeve_status reeve_world_put_player(reeve_world* world, const reeve_player* player) {
  return with(world, [&] {
    const int index = player_in(world->state(), over({}, player, "player").index);
    put_player(*world, over(player_to_c(world->state(), index), player, "player"));
  });
}

reeve_status reeve_world_put_city(reeve_world* world, const reeve_city* city) {
  return with(world, [&] {
    const auto id = id_from<CityId>("id", over(city_to_c({}), city, "city").id);
    const City* known = world->state().find(id);
    const City before = known != nullptr ? *known : City{.id = id};
    City after = city_from(world->state(), before, over(city_to_c(before), city, "city"));
    require_fields(after, city_fields, world->scope());
    World& edited = world->edit();
    if (after.owner != before.owner) drop_queue(edited, before);
    edited.put(id) = std::move(after);
  });
}

reeve_status reeve_world_put_unit(reeve_world* world, const reeve_unit* unit) {
  return with(world, [&] {
    const World& state = world->state();
    const auto id = id_from<UnitId>("id", over(unit_to_c({}), unit, "unit").id);
    const Unit* known = state.find(id);
    if (known == nullptr) require_range("the number of units", count(state.units) + 1, 0, limits::units);
    const reeve_unit given =
        over(known != nullptr ? placed_unit_to_c(state, *known) : unit_to_c({}), unit, "unit");
    Unit after = unit_from(state, known != nullptr ? *known : Unit{.id = id}, given);
    require_fields(after, unit_fields, world->scope());
    world->edit().put(id) = std::move(after);
  });
}

reeve_status reeve_world_remove_city(reeve_world* world, int64_t id) {
  return with(world, [&] {
    const City& city = city_in(world->state(), id);
    drop_queue(world->edit(), city);
    world->edit().remove(CityId{id});
  });
}

reeve_status reeve_world_remove_unit(reeve_world* world, int64_t id) {
  return with(world, [&] {
    const UnitId unit = unit_in(world->state(), id).id;
    world->edit().remove(unit);
  });
}

reeve_status reeve_world_get_state(const reeve_world* world, reeve_state* out, int32_t size) {
  return with(world, [&] { fill(out, size, state_to_c(world->state())); });
}

reeve_status reeve_world_get_player(const reeve_world* world, int32_t player, reeve_player* out,
                                    int32_t size) {
  return with(world,
              [&] { fill(out, size, player_to_c(world->state(), player_in(world->state(), player))); });
}

reeve_status reeve_world_get_city(const reeve_world* world, int64_t id, reeve_city* out, int32_t size) {
  return with(world, [&] { fill(out, size, city_to_c(city_in(world->state(), id))); });
}

reeve_status reeve_world_get_unit(const reeve_world* world, int64_t id, reeve_unit* out, int32_t size) {
  return with(world, [&] { fill(out, size, placed_unit_to_c(world->state(), unit_in(world->state(), id))); });
}

reeve_status reeve_world_cities(const reeve_world* world, reeve_city* out, int32_t capacity, int32_t size,
                                int32_t* count) {
  return with(world, [&] { give_sized(world->state().cities, out, capacity, size, count, city_to_c); });
}

reeve_status reeve_world_units(const reeve_world* world, reeve_unit* out, int32_t capacity, int32_t size,
                               int32_t* count) {
  return with(world, [&] {
    give_sized(world->state().units, out, capacity, size, count,
               [&](const Unit& unit) { return placed_unit_to_c(world->state(), unit); });
  });
}
