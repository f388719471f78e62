#include "ai/commander/front.hpp"

namespace reeve::war {

void Front::look(const Ground& ground, const Roster& roster) {
  const World& world = ground.world();
  const int player = ground.player();
  world_ = &world;
  player_ = player;
  if (theatre_.look(ground)) {
    finder_.forget();
    hauls_.clear();
  }
  marks_.assign(theatre_.size(), 0);
  [](auto&... lists) { (lists.clear(), ...); }(friends_, foes_, cities_, homes_, enemy_homes_, objectives_,
                                               threatened_, threat_, access_);
  enemies_.assign(world.rules.units.size(), 0);
  camp_of_.resize(theatre_.size());
  locations_.reset();
  note_buildings();
  for (const Unit& unit : world.units) {
    if (has(roster.buildings, unit.type)) note_home(unit);
    if (is_foreign(world, player, unit.owner)) {
      ++enemies_[unit.type];
      encamp(foes_, unit);
      for_each_under(world.grid, unit.tile, size_of(world, unit),
                     [&](Tile part) { mark(index(part), enemy_unit); });
    } else if (unit.owner == player && !unit.aboard && has(roster.commanded, unit.type) &&
               is_armed(world.rules.units[unit.type])) {
      encamp(friends_, unit);
    }
  }
  for (const int home : homes_) {
    if (steps_to_foe(home) <= alarm_steps) threatened_.push_back(home);
  }
  for (int tile = 0; world.rules.war.objective >= 0 && tile < theatre_.size(); ++tile) {
    if (bears(world.land[tile], world.rules.war.objective)) objectives_.push_back(tile);
  }
  unseen_ = {};
  if (ground.foggy()) recall_enemies(roster.tempo);
}

void Front::note_home(const Unit& unit) {
  const int tile = index(unit.tile);
  if (is_foreign(*world_, player_, unit.owner)) {
    enemy_homes_.push_back(tile);
    mark(tile, enemy_home);
  }
  if (unit.owner != player_) return;
  homes_.insert(is_base(world_->rules, unit.type) ? homes_.begin() + count(cities_) : homes_.end(), tile);
  for_each_under(world_->grid, unit.tile, size_of(*world_, unit), [&](Tile part) {
    mark(index(part), own_building);
    if (world_->rules.units[unit.type].arms.stores != 0) mark(index(part), own_depot);
  });
}

/// It cannot tell which of those that it has seen are dead, so it forgets one in four every so many steps.
void Front::recall_enemies(int tempo) {
  constexpr int memory_steps = 16;
  const std::vector<int>& seen = world_->players[player_].side.notes.seen;
  const bool forgets = world_->turn % (memory_steps * tempo) == 0;
  for (int type = 0; type < std::min(count(seen), count(enemies_)); ++type) {
    const UnitType& kind = world_->rules.units[type];
    const int more = seen[type] - (forgets ? divide_up(seen[type], 4) : 0) - enemies_[type];
    if (more <= 0 || is_building(kind)) continue;
    enemies_[type] += more;
    if (is_armed(kind) && kind.arms.gathers == 0)
      unseen_.add({type, more, std::int64_t{more} * kind.arms.health});
  }
}

int Front::nearest_enemy(int tile) const {
  const auto steps = [&](int other) { return theatre_.steps(tile, other); };
  if (!enemy_homes_.empty()) return std::ranges::min(enemy_homes_, {}, steps);
  return foes_.empty()
             ? -1
             : std::ranges::min_element(foes_, {}, [&](const Camp& foe) { return steps(foe.tile); })->tile;
}

Force Front::whole_enemy() const {
  Force sum = unseen_;
  for (const Camp& foe : foes_) sum.add(foe.force);
  return sum;
}

void Front::note_buildings() {
  for (const City& city : world_->cities) {
    const int tile = index(city.tile);
    marks_[tile] |= any_building;
    if (is_foreign(*world_, player_, city.owner)) {
      marks_[tile] |= enemy_city | enemy_home;
      enemy_homes_.push_back(tile);
    }
    if (city.owner != player_) continue;
    marks_[tile] |= own_city;
    cities_.push_back(tile);
    homes_.push_back(tile);
  }
  for (const Structure& structure : world_->structures) {
    marks_[index(structure.tile)] |= any_building;
    if (is_foreign(*world_, player_, structure.owner)) marks_[index(structure.tile)] |= enemy_structure;
  }
}

void Front::encamp(std::vector<Camp>& camps, const Unit& unit) {
  const int tile = index(unit.tile);
  int& place = camp_of_[tile];
  if (place >= count(camps) || camps[place].tile != tile) {
    const bool sheltered =
        marked(tile, any_building) || bears(world_->land[tile], world_->rules.war.fortress);
    place = count(camps);
    camps.push_back(
        {.tile = tile, .owner = unit.owner, .exposure = sheltered ? exposure(*world_, unit.tile) : 100});
  }
  Camp& camp = camps[place];
  const UnitType& type = world_->rules.units[unit.type];
  camp.size = std::max(camp.size, size_of(*world_, unit));
  camp.types |= unit.aboard ? 0 : only(unit.type);
  if (!is_armed(type) || unit.aboard) return;
  camp.force.add(world_->rules, unit, camp.exposure);
  camp.range = std::max(camp.range, reach_of(world_->rules, type));
  camp.damage += std::max(type.arms.damage, 1);
}

Force Front::gather(const std::vector<Camp>& camps, int tile, int steps) const {
  Force sum;
  for (const Camp& camp : camps) {
    if (theatre_.steps(camp.tile, tile) <= steps) sum.add(camp.force);
  }
  return sum;
}

int Front::steps_to_foe(int tile, int size) const {
  int least = no_way;
  for (const Camp& foe : foes_) {
    if (foe.range > 0) least = std::min(least, gap(foe, tile, size));
  }
  return least;
}

const std::vector<int>& Front::threat() {
  if (!threat_.empty()) return threat_;
  threat_.resize(theatre_.size());
  for (const Camp& foe : foes_) {
    if (foe.range == 0) continue;
    theatre_.within(foe.tile, foe.range + 2 * (foe.size - 1), [&](int tile) {
      if (foe.size == 1 || gap(foe, tile) <= foe.range) threat_[tile] += foe.damage;
    });
  }
  return threat_;
}

const Field& Front::access() {
  if (!access_.empty()) return access_;
  const std::vector<int>& danger = threat();
  const std::vector<std::uint8_t>& costs = theatre_.costs(world_->rules.war.worker);
  const auto cost = [&](int tile) {
    return costs[tile] == 0 || danger[tile] > 0 || marked(tile, enemy_unit | enemy_city) ? 0 : 1;
  };
  theatre_.search(world_->rules.war.worker, cities_, access_, cost, [](int) { return false; });
  return access_;
}

std::span<const Haul> Front::hauls(int deposit) {
  const auto [known, added] = hauls_.try_emplace(deposit);
  if (!added) return known->second;
  for_each_haul(*world_, theatre_.tile(deposit), [&, &sites = known->second](int tile, int steps) {
    if (theatre_.steps(tile, deposit) <= site_steps) sites.push_back({tile, steps});
    return true;
  });
  return known->second;
}

std::vector<int> Front::locations(int spread) {
  return finder_.find(theatre_, *world_, world_->players[player_].side.notes, spread);
}

Steps Front::survey_locations() {
  return locations_ ? Steps() : finder_.survey(theatre_, *world_, world_->players[player_].side.notes);
}

const std::vector<int>& Front::locations() {
  if (!locations_) locations_ = locations(world_->players[player_].side.genome->spread);
  return *locations_;
}

}  // namespace reeve::war
