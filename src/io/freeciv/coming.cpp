#include "io/freeciv/coming.hpp"

#include <cmath>

#include "base/util.hpp"
#include "io/freeciv/realm.hpp"

namespace reeve::freeciv {
namespace {

std::optional<Coming> due(std::string_view name, double left, int each_turn) {
  if (each_turn <= 0 || left > static_cast<double>(each_turn) * limits::horizon) return std::nullopt;
  return Coming{name, static_cast<int>(std::max(1.0, std::ceil(left / each_turn)))};
}

/// A tech and all that lead to it.
int lineage(const Ruleset& ruleset, int tech) {
  constexpr int most = 500;  // Above the server's own limit on techs.
  std::vector<int> found{tech};
  for (int i = 0; i < std::min(most, count(found)); ++i) {
    for (const std::string_view name : ruleset.techs[found[i]].needs) {
      const int need = index_of(ruleset.techs, name);
      if (need >= 0 && !contains(found, need)) found.push_back(need);
    }
  }
  return count(found);
}

/// In bulbs, before the player's factor and the game's percentage. What leaks from other players is left out,
/// so a tech may come early.
double listed_cost(const Ruleset& ruleset, int tech, int known) {
  const Science& science = ruleset.science;
  const double base = science.base_cost;
  if (same_name(science.style, "Civ I|II")) return base * known;
  if (science.style.ends_with('+') && ruleset.techs[tech].cost > 0) return ruleset.techs[tech].cost;
  const double steps = lineage(ruleset, tech);
  double cost = base * steps;
  if (lists({"Classic", "Classic+"}, science.style)) cost = base * (1 + steps) * std::sqrt(1 + steps) / 2;
  if (lists({"Experimental", "Experimental+"}, science.style))
    cost = base * (steps * steps / (1 + std::sqrt(std::sqrt(steps + 1))) - 0.5);
  return std::max<double>(cost, science.least_cost);
}

}  // namespace

std::optional<Coming> coming_tech(const Realm& realm, const Record& research) {
  const int tech = index_of(realm.ruleset.techs, research.text("now_name", ""));
  if (tech < 0 || realm.knows(realm.ruleset.techs[tech].name)) return std::nullopt;
  const double cost = listed_cost(realm.ruleset, tech, research.number("techs", 1)) *
                      realm.bonus("Tech_Cost_Factor", {}) * realm.save.settings().number("sciencebox", 100) /
                      100;
  return due(realm.ruleset.techs[tech].name, std::floor(cost) - research.number("bulbs", 0),
             realm.seat().section->number("research.bulbs_last_turn", 0));
}

std::optional<Coming> coming_building(const Realm& realm, const Record& city) {
  if (!same_name(city.text("currently_building_kind", ""), "Building")) return std::nullopt;
  const int index = index_of(realm.ruleset.buildings, city.text("currently_building_name", ""));
  if (index < 0) return std::nullopt;
  const Building& building = realm.ruleset.buildings[index];
  const double cost =
      static_cast<double>(building.cost) * realm.save.settings().number("shieldbox", 100) / 100;
  return due(building.name, std::floor(cost) - city.number("shield_stock", 0),
             city.number("last_turns_shield_surplus", 0));
}

}  // namespace reeve::freeciv
