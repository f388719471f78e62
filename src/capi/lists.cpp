// The amounts, tiles and texts that belong to players, cities and units.
#include <bit>

#include "capi/rules.hpp"
#include "capi/worlds.hpp"
#include "reeve/text/genome.hpp"
#include "world/village.hpp"
#include "world/war/war.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

using GivenAmounts = std::span<const reeve_amount>;

/// The same thing that was looked up, now to be changed.
template <class Thing>
Thing& edited(reeve_world& handle, const Thing& thing) {
  return *handle.edit().find(thing.id);
}

// Amounts

const Unit& villager_in(const World& world, std::int64_t id) {
  const Unit& unit = unit_in(world, id);
  if (!is_villager(world.rules, unit))
    fail(REEVE_BAD_ARGUMENT, "unit " + std::to_string(id) + " is no villager");
  return unit;
}

/// One number for each entry of a table, and 0 for those that are not named.
template <class Levels>
Levels levels_from(GivenAmounts amounts, const auto& table, int low, int high) {
  Levels levels{};
  for (const auto [index, level] : amounts) {
    int& sum = levels[index_in("an amount's index", index, table)];
    sum = in_range("an amount's count", std::int64_t{sum} + level, low, high);
  }
  return levels;
}

std::optional<Yields> yields_from(const Rules& rules, GivenAmounts amounts) {
  if (amounts.empty()) return std::nullopt;
  return levels_from<Yields>(amounts, rules.yields, -largest_weight, largest_weight);
}

std::vector<int> reserve_from(GivenAmounts amounts) {
  std::vector<int> reserve;
  for (const auto [index, food] : amounts) {
    require(index == count(reserve), "a reserve's indexes must count up from 0");
    reserve.push_back(in_range("a reserve", food, 0, largest_food));
  }
  return reserve;
}

void set_queue(reeve_world& handle, const City& city, GivenAmounts amounts) {
  const World& world = handle.state();
  if (!amounts.empty() && !has_war(world.rules)) fail(REEVE_REFUSED, "a queue needs rules with a war");
  std::vector<Produce> queue = world.players[city.owner].side.queue;
  std::erase_if(queue, [&](const Produce& order) { return order.city == city.id; });
  for (const auto [type, number] : amounts) {
    const Produce order{city.id, index_in("a unit type", type, world.rules.units)};
    queue.insert(queue.end(), in_range("an amount's count", number, 0, limits::units - count(queue)), order);
  }
  handle.edit().players[city.owner].side.queue = std::move(queue);
}

void set_villager_amounts(reeve_world& handle, int list, const Unit& unit, GivenAmounts amounts) {
  const Rules& rules = handle.state().rules;
  const std::size_t items = rules.recipes.items.size();
  Villager self = unit.villager;
  if (list == REEVE_VILLAGER_NEEDS)
    self.needs = levels_from<NeedLevels>(amounts, rules.village.needs, 0, limits::recipe_number);
  const std::vector<WorkKind>& kinds = rules.village.work_kinds;
  if (list == REEVE_VILLAGER_PRIORITIES)
    self.priorities = levels_from<WorkLevels>(amounts, kinds, -limits::priority, limits::priority);
  if (list == REEVE_VILLAGER_SKILLS)
    self.skills = levels_from<WorkLevels>(amounts, kinds, limits::least_skill, limits::most_skill);
  if (list == REEVE_VILLAGER_PACK) self.pack = items_from(amounts, items);
  if (list == REEVE_VILLAGER_WEAR) self.wear = items_from(amounts, items, limits::recipe_number);
  edited(handle, unit).villager = std::move(self);
}

void set_city_amounts(reeve_world& handle, int list, const City& city, GivenAmounts amounts) {
  if (list == REEVE_CITY_QUEUE) return set_queue(handle, city, amounts);
  City after = city;
  if (list == REEVE_CITY_WEIGHTS) after.weights = yields_from(handle.state().rules, amounts);
  if (list == REEVE_CITY_TASTE) after.taste = yields_from(handle.state().rules, amounts);
  if (list == REEVE_CITY_RESERVE) after.reserve = reserve_from(amounts);
  edited(handle, city) = std::move(after);
}

void set_expected(reeve_world& handle, int player, GivenAmounts amounts) {
  require_range("the number of expected traits", count(amounts), 0, most_expected);
  std::vector<ExpectedTrait> expected;
  for (const auto [trait, turn] : amounts) {
    expected.push_back({index_in("an expected trait", trait, handle.state().rules.traits),
                        in_range("an expected trait's turn", turn, 0, last_turn)});
  }
  handle.edit().players[player].expected = std::move(expected);
}

std::vector<Amount> expected_of(const Player& player) {
  std::vector<Amount> amounts;
  for (const auto [trait, turn] : player.expected) amounts.push_back({trait, turn});
  return amounts;
}

std::vector<Amount> queue_of(const World& world, const City& city) {
  std::vector<Amount> runs;
  for (const Produce& order : world.players[city.owner].side.queue) {
    if (order.city != city.id) continue;
    if (runs.empty() || runs.back().item != order.type) runs.push_back({order.type, 0});
    ++runs.back().count;
  }
  return runs;
}

std::vector<Amount> amounts_of(const World& world, int list, std::int64_t id) {
  const auto if_any = [&](const std::optional<Yields>& yields) {
    return yields ? by_yield(world.rules, *yields) : std::vector<Amount>();
  };
  const std::size_t kinds = world.rules.village.work_kinds.size();
  switch (list) {
    case REEVE_VILLAGER_PRIORITIES:
      return numbered(std::span(villager_in(world, id).villager.priorities).first(kinds));
    case REEVE_VILLAGER_SKILLS:
      return numbered(std::span(villager_in(world, id).villager.skills).first(kinds));
    case REEVE_VILLAGER_NEEDS:
      return numbered(
          std::span(villager_in(world, id).villager.needs).first(world.rules.village.needs.size()));
    case REEVE_VILLAGER_PACK: return villager_in(world, id).villager.pack;
    case REEVE_VILLAGER_WEAR: return villager_in(world, id).villager.wear;
    case REEVE_PLAYER_WEIGHTS: return if_any(world.players[player_in(world, id)].workers.weights);
    case REEVE_CITY_WEIGHTS: return if_any(city_in(world, id).weights);
    case REEVE_CITY_TASTE: return if_any(city_in(world, id).taste);
    case REEVE_CITY_RESERVE: return numbered(city_in(world, id).reserve);
    case REEVE_PLAYER_EXPECTED: return expected_of(world.players[player_in(world, id)]);
    default: return queue_of(world, city_in(world, id));
  }
}

// Tiles

void set_requests(reeve_world& handle, int player, std::span<const reeve_tile_value> given) {
  const World& world = handle.state();
  require_range("the number of requests", count(given), 0, world.grid.size());
  std::vector<JobRequest> requests;
  for (const auto [tile, job] : given)
    requests.push_back({tile_on(world.grid, tile), index_in("a request's job", job, world.rules.jobs)});
  handle.edit().players[player].workers.requests = std::move(requests);
}

const std::vector<Tile>& tiles_of(const World& world, int list, std::int64_t id) {
  if (list == REEVE_CITY_WORKED) return city_in(world, id).worked;
  if (list == REEVE_CITY_LAND) return city_in(world, id).land;
  const WorkerPolicy& policy = world.players[player_in(world, id)].workers;
  return list == REEVE_PLAYER_LOCKED ? policy.locked : policy.avoided;
}

void set_tiles(reeve_world& handle, int list, std::int64_t id, std::span<const reeve_tile_value> given) {
  std::vector<Tile> tiles;
  for (const reeve_tile_value& entry : given) tiles.push_back(tile_on(handle.state().grid, entry.tile));
  if (list == REEVE_CITY_WORKED || list == REEVE_CITY_LAND) {
    City& city = edited(handle, city_in(handle.state(), id));
    (list == REEVE_CITY_WORKED ? city.worked : city.land) = std::move(tiles);
    return;
  }
  const int player = player_in(handle.state(), id);
  WorkerPolicy& policy = handle.edit().players[player].workers;
  (list == REEVE_PLAYER_LOCKED ? policy.locked : policy.avoided) = std::move(tiles);
}

// Texts

bool is_utf8(std::string_view text) {
  constexpr std::array<std::uint32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  for (std::size_t at = 0; at < text.size();) {
    const auto first = static_cast<unsigned char>(text[at++]);
    const int bytes = std::countl_one(first);
    if (bytes == 0) continue;
    if (bytes == 1 || bytes > 4) return false;
    std::uint32_t letter = first & (0x7fU >> bytes);
    for (int i = 1; i < bytes; ++i, ++at) {
      if (at == text.size() || (text[at] & 0xc0) != 0x80) return false;
      letter = letter << 6 | (text[at] & 0x3fU);
    }
    if (letter < least[bytes] || letter > 0x10ffff || (letter >= 0xd800 && letter < 0xe000)) return false;
  }
  return true;
}

std::optional<Genome> commander_from(const Rules& rules, const char* source) {
  if (*source == '\0') return std::nullopt;
  if (!has_war(rules)) fail(REEVE_REFUSED, "a commander needs rules with a war");
  return genome_from(rules, source);
}

std::string doing_of(const reeve_world& handle, const Unit& unit) {
  const World& world = handle.state();
  if (is_villager(world.rules, unit)) return describe_villager(handle.sound_state(), unit);
  return unit.tasks.empty() ? "idle" : describe_task(world, unit.tasks.front());
}

std::string text_of(const reeve_world& handle, int which, std::int64_t id) {
  const World& world = handle.state();
  switch (which) {
    case REEVE_PLAYER_NAME: return world.players[player_in(world, id)].name;
    case REEVE_CITY_NAME: return city_in(world, id).name;
    case REEVE_DECISION: return describe_decision(world, player_in(world, id));
    case REEVE_UNIT_DOING: return doing_of(handle, unit_in(world, id));
    case REEVE_EVENT_CAUSE: return handle.events[index_in("the event", id, handle.events)].cause;
    default: break;
  }
  const std::optional<Genome>& genome = world.players[player_in(world, id)].side.genome;
  return genome ? genome_text(*genome) : "";
}

}  // namespace

void reeve::capi::require_utf8(const char* text) {
  require(is_utf8(&target(text, "text")), "the text is not UTF-8");
}

reeve_status reeve_world_set_amounts(reeve_world* world, int32_t list, int64_t id,
                                     const reeve_amount* amounts, int32_t count) {
  return with(world, [&] {
    const World& state = world->state();
    const GivenAmounts given = list_from("amounts", amounts, count);
    if (in_range("list", list, 0, REEVE_VILLAGER_SKILLS) <= REEVE_VILLAGER_WEAR ||
        list == REEVE_VILLAGER_PRIORITIES || list == REEVE_VILLAGER_SKILLS)
      return set_villager_amounts(*world, list, villager_in(state, id), given);
    if (list == REEVE_PLAYER_EXPECTED) return set_expected(*world, player_in(state, id), given);
    if (list != REEVE_PLAYER_WEIGHTS) return set_city_amounts(*world, list, city_in(state, id), given);
    const int player = player_in(state, id);
    const std::optional<Yields> weights = yields_from(state.rules, given);
    world->edit().players[player].workers.weights = weights;
  });
}

reeve_status reeve_world_get_amounts(const reeve_world* world, int32_t list, int64_t id, reeve_amount* out,
                                     int32_t capacity, int32_t* count) {
  return with(world, [&] {
    require_range("list", list, 0, REEVE_VILLAGER_SKILLS);
    give(amounts_of(world->state(), list, id), out, capacity, count, amount_to_c);
  });
}

reeve_status reeve_world_set_tiles(reeve_world* world, int32_t list, int64_t id,
                                   const reeve_tile_value* tiles, int32_t count) {
  return with(world, [&] {
    const std::span<const reeve_tile_value> given = list_from("tiles", tiles, count);
    if (in_range("list", list, 0, REEVE_CITY_LAND) == REEVE_PLAYER_REQUESTS)
      return set_requests(*world, player_in(world->state(), id), given);
    set_tiles(*world, list, id, given);
  });
}

reeve_status reeve_world_get_tiles(const reeve_world* world, int32_t list, int64_t id, reeve_tile_value* out,
                                   int32_t capacity, int32_t* count) {
  return with(world, [&] {
    const World& state = world->state();
    if (in_range("list", list, 0, REEVE_CITY_LAND) == REEVE_PLAYER_REQUESTS) {
      return give(
          state.players[player_in(state, id)].workers.requests, out, capacity, count,
          [](const JobRequest& request) { return reeve_tile_value{to_c(request.tile), request.job}; });
    }
    give(tiles_of(state, list, id), out, capacity, count,
         [](Tile tile) { return reeve_tile_value{to_c(tile)}; });
  });
}

reeve_status reeve_world_set_text(reeve_world* world, int32_t which, int64_t id, const char* text) {
  return with(world, [&] {
    const World& state = world->state();
    require_range("which", which, 0, REEVE_COMMANDER);
    require_utf8(text);
    if (which == REEVE_CITY_NAME) {
      edited(*world, city_in(state, id)).name = text;
    } else if (const int player = player_in(state, id); which == REEVE_PLAYER_NAME) {
      world->edit().players[player].name = text;
    } else {
      std::optional<Genome> genome = commander_from(state.rules, text);
      world->edit().players[player].side.genome = std::move(genome);
    }
  });
}

reeve_status reeve_world_get_text(const reeve_world* world, int32_t which, int64_t id, char* out,
                                  int32_t capacity, int32_t* count) {
  return with(world, [&] {
    give_text(text_of(*world, in_range("which", which, 0, REEVE_EVENT_CAUSE), id), out, capacity, count);
  });
}
