#include "ai/commander/front.hpp"

namespace reeve::war {

bool is_commanded(const Rules& rules, int type) {
  const UnitType& kind = rules.units[type];
  if (!is_armed(kind)) return type == rules.war.worker;
  return !has(rules.village.units, type) && kind.work == 0 && !kind.founds && kind.carries == 0 &&
         !kind.explores;
}

void Front::look(const Ground& ground) {
  const World& world = ground.world();
  const int player = ground.player();
  world_ = &world;
  player_ = player;
  if (theatre_.look(ground)) {
    finder_.forget();
    hauls_.clear();
  }
  marks_.assign(theatre_.size(), 0);
  [](auto&... lists) { (lists.clear(), ...); }(friends_, foes_, cities_, threatened_, threat_, access_);
  camp_of_.resize(theatre_.size());
  locations_.reset();
  note_buildings();
  for (const Unit& unit : world.units) {
    if (is_foreign(world, player, unit.owner)) {
      encamp(foes_, unit);
      for_each_under(world.grid, unit.tile, size_of(world, unit),
                     [&](Tile part) { mark(index(part), enemy_unit); });
    } else if (unit.owner == player && !unit.aboard && unit.type != world.rules.war.worker &&
               is_commanded(world.rules, unit.type)) {
      encamp(friends_, unit);
    }
  }
  for (const int city : cities_) {
    if (steps_to_foe(city) <= alarm_steps) threatened_.push_back(city);
  }
}

void Front::note_buildings() {
  for (const City& city : world_->cities) {
    const int tile = index(city.tile);
    marks_[tile] |= any_building;
    if (is_foreign(*world_, player_, city.owner)) marks_[tile] |= enemy_city;
    if (city.owner != player_) continue;
    marks_[tile] |= own_city;
    cities_.push_back(tile);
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
  if (!is_armed(type) || unit.aboard) return;
  camp.force.add(world_->rules, unit, camp.exposure);
  camp.range = std::max(camp.range, type.range);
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

const std::vector<int>& Front::locations() {
  if (!locations_) locations_ = locations(world_->players[player_].side.genome->spread);
  return *locations_;
}

}  // namespace reeve::war
