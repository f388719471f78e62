#include "reeve/world.hpp"

#include "base/util.hpp"

namespace reeve {
namespace {

/// `std::lower_bound`, but with no branch that depends on the ids: it is twice as quick.
auto place_of(auto& things, auto id) {
  auto first = things.begin();
  auto size = std::ssize(things);
  for (; size > 1; size -= size / 2) first += first[size / 2 - 1].id.value < id.value ? size / 2 : 0;
  return first + (size == 1 && first->id.value < id.value ? 1 : 0);
}

auto* find_in(auto& things, auto id) {
  const auto place = place_of(things, id);
  return place != things.end() && place->id == id ? &*place : nullptr;
}

template <class Thing>
Thing& put_in(std::vector<Thing>& things, decltype(Thing::id) id, std::int64_t& next_id) {
  if (!id) id.value = next_id;
  REEVE_ASSERT(id.value < std::numeric_limits<std::int64_t>::max());
  next_id = std::max(next_id, id.value + 1);
  if (Thing* found = find_in(things, id)) return *found;
  return *things.insert(place_of(things, id), Thing{.id = id});
}

void remove_from(auto& things, auto id) {
  if (find_in(things, id)) things.erase(place_of(things, id));
}

}  // namespace

World::World(Rules game_rules, const Grid& shape, int player_count)
    : rules(std::move(game_rules)), grid(shape), land(shape), players(player_count) {
  REEVE_ASSERT(player_count >= 1 && player_count <= limits::players);
}

Unit* World::find(UnitId id) { return find_in(units, id); }
City* World::find(CityId id) { return find_in(cities, id); }
const Unit* World::find(UnitId id) const { return find_in(units, id); }
const City* World::find(CityId id) const { return find_in(cities, id); }
Unit& World::put(UnitId id) { return put_in(units, id, next_id); }
City& World::put(CityId id) { return put_in(cities, id, next_id); }
void World::remove(UnitId id) { remove_from(units, id); }
void World::remove(CityId id) { remove_from(cities, id); }

}  // namespace reeve
