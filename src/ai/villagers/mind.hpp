// One villager's thinking in one turn. Its own claims are withdrawn meanwhile.
#pragma once

#include "ai/villagers/survey.hpp"

namespace reeve::villagers {

struct Mind {
  /// It starts the survey's lookout, so only one thinks at a time.
  Mind(Survey& shared, const Unit& villager);

  Survey& survey;
  const Unit& unit;
  const World& world = survey.world();
  const Rules& rules = world.rules;
  const Villager& self = unit.villager;
  Lookout& lookout = survey.lookout;
  Reach reach;

  /// The nearest stores and piles that have an item.
  [[nodiscard]] const std::vector<Offer>& offers(int item) const;
  [[nodiscard]] int turns_for(int steps) const { return survey.crowd.turns_for(steps); }
  /// What the player has given it for a kind of work, which may be -1.
  [[nodiscard]] int priority(int work_kind) const { return work_kind < 0 ? 0 : self.priorities[work_kind]; }
  /// The weight that it could still pick up.
  [[nodiscard]] std::int64_t room() const {
    return std::max<std::int64_t>(0, rules.village.load - weight_of(rules, self.pack));
  }

 private:
  mutable std::map<int, std::vector<Offer>> offers_;
};

/// What may be taken from the stores and piles.
enum class Draw : std::uint8_t {
  nothing,
  nearby,    ///< In the neighbourhood, what is over any target; and a seed may be borrowed.
  anywhere,  ///< The same from further off.
  all,
};

/// Things to get, and what there is to get them with.
struct Wish {
  std::vector<Amount> want;
  int goods = 0;  ///< The item that it is all for.
  Purpose purpose;
  Urge urge = Urge::plan;
  std::vector<Amount> pack;
  Draw draw = Draw::nearby;
  std::vector<Offer> stored_goods{};         ///< Of the goods themselves it takes only these.
  std::optional<std::pair<int, Find>> at{};  ///< A feature that is to be used there, and not at the nearest.
  std::int64_t spent = 0;                    ///< How many of the goods go for good, as into a building.
  std::vector<Amount> spare{};               ///< To be got as well, though it need not be there at the end.
  bool keeps_seeds = true;
  bool thorough = true;
  bool heeds_bars = true;
};

/// Errands that fulfil a wish.
struct Draft {
  std::vector<Errand> errands;
  std::vector<Amount> left;        ///< In the pack at the end.
  std::int64_t turns = 0;          ///< A generous estimate.
  std::vector<Amount> short_of{};  ///< Needed, but spent on the way for a recipe's `any_of`.
  int walk = 0;                    ///< The turns to the furthest place.
  int queue = 0;                   ///< The turns that it may have to wait for others.
  bool fits = true;                ///< The pack is never overloaded.
};

/// Each time to the nearest that is left.
void put_in_walking_order(const Grid& grid, Tile from, auto& stops) {
  for (auto stop = stops.begin(); stop != stops.end(); from = stop++->tile) {
    const auto next = std::ranges::min_element(stop, stops.end(), {},
                                               [&](const auto& one) { return grid.steps(from, one.tile); });
    std::rotate(stop, next, next + 1);
  }
}

/// The quickest steps, allowing for the walks and its skills. They last until the next plan.
const CraftPlan& plan_for(const Mind& mind, const Wish& wish);
/// Nothing if the wish cannot be fulfilled, or only by spending the last seed.
[[nodiscard]] std::optional<Draft> draft(const Mind& mind, Wish wish);

/// Where a load is to go.
struct Shelving {
  Tile from;
  Purpose purpose{};
  const Hamlet* first = nullptr;  ///< A store to fill before the rest.
  int above = lowest_priority;    ///< Only stores of a higher priority will do.
  bool drops = true;              ///< What none takes is dropped; or else it is left out.
  bool carries = true;            ///< Otherwise all is dropped.
};
/// Adds errands that put some goods into the best stores, given those that are there already. Returns how
/// many of them the stores take.
std::int64_t shelve(const Mind& mind, Amount goods, const Shelving& how, std::vector<Errand>& errands);
/// Errands that get rid of all but one of each tool.
[[nodiscard]] std::vector<Errand> unloading(const Mind& mind, const std::vector<Amount>& pack,
                                            const Shelving& how);

/// Errands for the need that is nearest its limit and has a remedy, whether or not it is time.
[[nodiscard]] std::vector<Errand> for_the_worst_need(const Mind& mind);
/// Errands for the most pressing need, if it is time to go. If not, it sets when to ask again.
/// It also says whether the villager is `lacking`.
[[nodiscard]] std::optional<Draft> see_to_needs(const Mind& mind, Agenda& agenda);

}  // namespace reeve::villagers
