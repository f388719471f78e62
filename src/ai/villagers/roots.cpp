// From something that cannot be had, down the recipes to the reason.
#include <set>

#include "ai/villagers/inquiry.hpp"

namespace reeve::villagers {
namespace {

struct Root {
  Hindrance hindrance = Hindrance::none;
  std::vector<int> lacks{};
  int feature = -1;
  int work_kind = -1;
};

class RootFinder {
 public:
  RootFinder(Survey& survey, std::span<const Unit* const> crew, int goods, int given_place)
      : survey_(survey), goods_(goods), given_place_(given_place) {
    std::set<std::tuple<Set, int, int>> kinds;
    for (const Unit* unit : crew) {
      const int turf = survey.crowd.turf_of(*unit);
      if (kinds.emplace(unit->villager.barred, turf, survey.crowd.map(turf).region(unit->tile)).second)
        crew_.push_back(unit);
      for (const Amount held : unit->villager.pack) add_to(carried_, held);
    }
  }

  /// Of several recipes, the one that needs least besides, or else the one that gets furthest, tells the
  /// story.
  Root of_item(int item, std::int64_t needed) {
    if (lore_.is_real(item) && is_at_hand(item, needed)) return {};
    if (const auto known = roots_.find(item); known != roots_.end()) return known->second;
    roots_[item] = {Hindrance::no_recipe, {item}};  // For a cycle that comes back to it.
    std::optional<std::pair<std::size_t, Root>> best;
    for (const int recipe : lore_.all_makers(item)) {
      Root root = of_recipe(recipe, item == goods_);
      if (root.hindrance == Hindrance::none) return roots_[item] = root;
      const std::size_t remoteness = 2 * rules_.recipes.recipes[recipe].tools.size() +
                                     (root.hindrance == Hindrance::no_recipe ? 100 : 0) +
                                     (root.hindrance == Hindrance::no_place ? 1 : 0);
      if (!best || remoteness < best->first) best = {remoteness, std::move(root)};
    }
    Root root = best ? std::move(best->second) : Root{Hindrance::no_recipe};
    if (lore_.is_real(item)) root.lacks.insert(root.lacks.begin(), item);
    return roots_[item] = root;
  }

 private:
  bool is_at_hand(int item, std::int64_t needed) {
    if (count_of(carried_, item) >= needed && lore_.is_tool(item)) return true;
    if (survey_.stock().unreserved(item) <= 0) return false;
    return std::ranges::any_of(crew_, [&](const Unit* unit) {
      std::int64_t sum = 0;
      for (const Offer& offer : survey_.stock().offers(
               Reach(survey_.crowd, survey_.crowd.turf_of(*unit), unit->tile), unit->tile, item))
        sum += offer.surplus;
      return sum >= needed + (item == goods_ || lore_.is_real(goods_) || !sows() ? lore_.seed(item) : 0);
    });
  }

  [[nodiscard]] bool sows() const {
    const int recipe = goods_ - lore_.use_of(0);
    return recipe >= 0 && recipe < count(rules_.village.practices) &&
           rules_.village.practices[recipe].sows >= 0;
  }

  Root of_place(int feature, int work_kind) {
    const World& world = survey_.world();
    if (!has(survey_.crowd.present(), feature)) return {Hindrance::no_place, {}, feature};
    const SourceKind* source = source_kind(rules_, feature);
    const std::vector<Spots::Spot> permitted = survey_.places.with(feature).all();
    if (permitted.empty())
      return {source != nullptr && source->designated ? Hindrance::undesignated : Hindrance::left_alone,
              {},
              feature};
    Hindrance least = Hindrance::unreachable;
    for (const Unit* unit : crew_) {
      if (!may_do(unit->villager, work_kind)) continue;
      const Mind mind(survey_, *unit);
      if (mind.lookout.nearest(feature, Urge::plan)) return {};
      const Reach anywhere(survey_.crowd, 0, unit->tile);
      for (const Spots::Spot& spot : permitted) {
        if (mind.reach.beside(spot.tile)) {
          if (least != Hindrance::in_use)
            least = uses_left(world, spot.tile, feature) > 0 ? Hindrance::in_use : Hindrance::growing;
        } else if (least == Hindrance::unreachable && anywhere.beside(spot.tile)) {
          least = Hindrance::out_of_bounds;
        }
      }
    }
    return {least, {}, feature};
  }

  Root of_recipe(int index, bool is_the_job) {
    const Recipe& recipe = rules_.recipes.recipes[index];
    const Practice& practice = rules_.village.practices[index];
    if (is_too_heavy(rules_, recipe)) return {Hindrance::too_heavy};
    const bool placed = practice.at < 0 || (is_the_job && practice.at == given_place_);
    if (!placed && !has(survey_.crowd.present(), practice.at)) return of_place(practice.at, -1);
    if (lore_.times()[index] == CraftQuery::forbidden) return {Hindrance::no_recipe};
    if (std::ranges::none_of(crew_,
                             [&](const Unit* unit) { return may_do(unit->villager, practice.work_kind); }))
      return {.hindrance = Hindrance::nobody, .work_kind = practice.work_kind};
    Root root = placed ? Root{} : of_place(practice.at, practice.work_kind);
    const auto require = [&](int item, std::int64_t needed) {
      if (root.hindrance == Hindrance::none) root = of_item(item, needed);
    };
    for (const int tool : recipe.tools) require(tool, 1);
    for (const auto [item, needed] : recipe.takes) require(item, needed);
    for (const AnyOf& choice : recipe.any_of) {
      const auto will_do = [&](int item) { return of_item(item, 1).hindrance == Hindrance::none; };
      if (std::ranges::none_of(choice.items, will_do)) require(choice.items.front(), 1);
    }
    return root;
  }

  Survey& survey_;
  const Rules& rules_ = survey_.world().rules;
  Lore& lore_ = survey_.lore();
  int goods_;
  int given_place_;
  std::vector<const Unit*> crew_;  ///< One of each kind.
  std::vector<Amount> carried_;
  std::map<int, Root> roots_;
};

}  // namespace

bool find_root(Survey& survey, std::span<const Unit* const> crew, int goods, int given_place,
               VillageJob& status) {
  Root root = RootFinder(survey, crew, goods, given_place).of_item(goods, 1);
  if (root.hindrance == Hindrance::none) return false;
  status.hindrance = root.hindrance;
  status.lacks = std::move(root.lacks);
  status.feature = root.feature;
  status.work_kind = root.work_kind;
  return true;
}

}  // namespace reeve::villagers
