#include "world/village.hpp"

#include "base/util.hpp"
#include "world/ground/gait.hpp"
#include "world/land.hpp"
#include "world/lots.hpp"
#include "world/standing_orders.hpp"

namespace reeve {
namespace {

/// Returns whether the harvest can be forgotten.
bool regrow(const Rules& rules, const Land& land, Harvest& harvest) {
  for (const SourceKind& source : rules.village.sources) {
    if (!has(land.features, source.feature)) continue;
    if (source.ripens > 0 && harvest.taken >= source.stock) return ++harvest.growth >= source.ripens;
    if (source.regrow == 0 || ++harvest.growth < source.regrow) return false;
    harvest.growth = 0;
    return --harvest.taken == 0;
  }
  return true;
}

void regrow(const Rules& rules, const Layer<Land>& land, std::vector<Harvest>& harvests) {
  for (Harvest& harvest : harvests) {
    if (regrow(rules, land[harvest.tile], harvest)) harvest.taken = 0;
  }
  std::erase_if(harvests, [](const Harvest& harvest) { return harvest.taken == 0; });
}

/// Returns whether it dies.
bool age(World& world, Unit& unit, Events& events) {
  const std::vector<Need>& needs = world.rules.village.needs;
  for (int i = 0; i < count(needs); ++i) {
    if ((unit.villager.needs[i] += needs[i].rate) < needs[i].limit) continue;
    Village& village = world.players[unit.owner].village;
    ++village.deaths;
    for (const Amount held : unit.villager.pack) {
      if (world.rules.village.piles) lay_down(village, unit.tile, held);
    }
    events.push_back({.what = Happening::died, .unit = unit.id, .tile = unit.tile, .cause = needs[i].name});
    return true;
  }
  return false;
}

}  // namespace

std::int64_t count_of(std::span<const Amount> amounts, int item) {
  const auto found = std::ranges::find(amounts, item, &Amount::item);
  return found == amounts.end() ? 0 : found->count;
}

void add_to(std::vector<Amount>& amounts, Amount change) {
  auto place = std::ranges::find(amounts, change.item, &Amount::item);
  if (place == amounts.end()) {
    place = std::ranges::find_if(amounts, [&](Amount amount) { return amount.item > change.item; });
    place = amounts.insert(place, {change.item, 0});
  }
  if ((place->count += change.count) == 0) amounts.erase(place);
}

ItemKind item_kind(const Rules& rules, int item) {
  const auto found = std::ranges::find(rules.village.items, item, &ItemKind::item);
  return found == rules.village.items.end() ? ItemKind{item} : *found;
}

std::int64_t weight_of(const Rules& rules, std::span<const Amount> amounts) {
  std::int64_t weight = 0;
  for (const auto [item, amount] : amounts) weight += amount * item_kind(rules, item).weight;
  return weight;
}

bool is_tool(const Rules& rules, int item) {
  return std::ranges::any_of(rules.recipes.recipes,
                             [&](const Recipe& recipe) { return contains(recipe.tools, item); });
}

const SourceKind* source_kind(const Rules& rules, int feature) {
  const auto found = std::ranges::find(rules.village.sources, feature, &SourceKind::feature);
  return found == rules.village.sources.end() ? nullptr : &*found;
}

int taken_from(const World& world, Tile tile) {
  const auto found = std::ranges::lower_bound(world.harvests, tile, {}, &Harvest::tile);
  return found != world.harvests.end() && found->tile == tile ? found->taken : 0;
}

int uses_left(const World& world, Tile tile, int feature) {
  if (!has(world.land[tile].features, feature)) return 0;
  const SourceKind* source = source_kind(world.rules, feature);
  return source == nullptr ? limits::recipe_number : std::max(0, source->stock - taken_from(world, tile));
}

int room_at(const Rules& rules, int feature) {
  const auto found = std::ranges::find(rules.village.stations, feature, &StationKind::feature);
  return found == rules.village.stations.end() ? 0 : found->room;
}

int turns_for(const Rules& rules, const Villager& self, int recipe) {
  const int speed = speed_at(self, rules.village.practices[recipe].work_kind);
  return std::clamp((100 * rules.recipes.recipes[recipe].time + speed / 2) / speed, 1, limits::recipe_number);
}

int next_work(const Villager& self, const Building& building) {
  return (self.effort % 100 + speed_at(self, building.work_kind)) / 100;
}

int turns_for_step(const Rules& rules, int cost, int full_moves) {
  const std::int64_t turns =
      (std::int64_t{rules.village.pace} * cost + full_moves / 2) / std::max(1, full_moves);
  return static_cast<int>(std::clamp<std::int64_t>(turns, 1, limits::recipe_number));
}

std::pair<Set, Set> areas_of(const World& world, const Unit& unit) {
  const int areas = count(world.players[unit.owner].village.areas);
  const Set known = areas == limits::areas ? everything : only(areas) - 1;
  return {unit.villager.keeps_to & known, unit.villager.keeps_out & known};
}

/// A villager that is a worker too is sent about by the workers' AI.
const Task* order_of(const Rules& rules, const Unit& unit) {
  if (unit.tasks.empty()) return nullptr;
  const Task& task = unit.tasks.front();
  const bool sent =
      task.aim == Aim::go && task.reason.why == Why::ordered && !task.unit && !is_worker(rules, unit);
  return sent || task.aim == Aim::toil ? &task : nullptr;
}

const Agenda* agenda_of(const World& world, const Unit& unit) {
  const std::vector<Agenda>& agendas = world.players[unit.owner].village.notes.agendas;
  const auto found = std::ranges::lower_bound(agendas, unit.id, {}, &Agenda::unit);
  return found != agendas.end() && found->unit == unit.id ? &*found : nullptr;
}

const Hamlet* hamlet_of(const World& world, const Unit& unit) {
  const std::vector<Hamlet>& hamlets = world.players[unit.owner].village.hamlets;
  return unit.villager.hamlet < count(hamlets) ? &hamlets[unit.villager.hamlet] : nullptr;
}

int Village::unmet() const {
  int unmet = count(blueprints);
  for (const Designation& designation : designations) unmet += designation.kind != Designation::Kind::leave;
  for (const StandingOrder& order : orders)
    unmet += order.repeat != StandingOrder::Repeat::always && !order.met;
  for (const Hamlet& hamlet : hamlets) {
    unmet += count(hamlet.sites);
    for (const auto [item, wanted] : hamlet.targets) unmet += count_of(hamlet.stock, item) < wanted;
  }
  return unmet;
}

void run_villages(World& world, Events& events) {
  if (!has_villagers(world.rules)) return;
  regrow(world.rules, world.land, world.harvests);
  // A player knows how fast things grow where it cannot see.
  for (Player& player : world.players) {
    if (player.chart) regrow(world.rules, player.chart->land, player.chart->harvests);
  }
  std::vector<UnitId> dead;
  for (Unit& unit : world.units) {
    if (is_villager(world.rules, unit) && age(world, unit, events)) dead.push_back(unit.id);
  }
  std::erase_if(world.units, [&](const Unit& unit) { return std::ranges::binary_search(dead, unit.id); });
  for (Player& player : world.players) {
    Village& village = player.village;
    tidy_lots(world, village);
    for (StandingOrder& order : village.orders) {
      if (order.repeat == StandingOrder::Repeat::keep && !order.met)
        order.met = in_stock(world, village, order) >= order.count;
    }
    if (village.met_on < 0 && village.unmet() == 0) village.met_on = world.turn;
  }
}

void keep_striding(World& world) {
  for (Unit& unit : world.units) {
    if (unit.villager.stride == 0) continue;
    --unit.villager.stride;
    unit.spent = std::max(1, full_moves(world, unit));
  }
}

}  // namespace reeve
