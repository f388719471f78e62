#include "world/village.hpp"

#include "base/util.hpp"
#include "world/land.hpp"

namespace reeve {
namespace {

/// Returns whether the harvest can be forgotten.
bool regrow(const Rules& rules, const Land& land, Harvest& harvest) {
  for (const SourceKind& source : rules.village.sources) {
    if (!has(land.features, source.feature)) continue;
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
    ++world.players[unit.owner].village.deaths;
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

bool is_supplied(const Rules& rules, const BuildingSite& site) {
  return std::ranges::all_of(rules.village.buildings[site.building].takes, [&](Amount needed) {
    return count_of(site.delivered, needed.item) >= needed.count;
  });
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
  int unmet = 0;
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
    if (player.village.met_on < 0 && player.village.unmet() == 0) player.village.met_on = world.turn;
  }
}

}  // namespace reeve
