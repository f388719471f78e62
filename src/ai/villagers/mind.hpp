// One villager's thinking in one turn. Its own claims are withdrawn meanwhile.
#pragma once

#include "ai/villagers/lookout.hpp"
#include "ai/villagers/lore.hpp"
#include "base/util.hpp"

namespace reeve::villagers {

struct Mind {
  const World& world;
  const Crowd& crowd;
  const Claims& claims;
  Lookout& lookout;
  Lore& lore;
  const Budget& budget;
  const Unit& unit;
  const Hamlet* hamlet;  ///< Null if it has none.
  int crew;              ///< How many share that hamlet.

  const Rules& rules = world.rules;
  const std::vector<Amount>& pack = unit.villager.pack;
  bool has_store = hamlet != nullptr && crowd.leads_beside(unit.tile, hamlet->store);
};

/// Things to get, and what there is to get them with.
struct Wish {
  std::vector<Amount> want;
  int goods = 0;  ///< The item that it is all for.
  Purpose purpose;
  Sweep sweep = Sweep::nearby;
  std::vector<Amount> pack;
  std::vector<Amount> stored;   ///< What it may take from the store.
  std::int64_t spent = 0;       ///< How many of the goods go for good, as into a building.
  std::vector<Amount> spare{};  ///< To be got as well, though it need not be there at the end.
  bool keeps_seeds = true;
  bool thorough = true;
};

/// Errands that fulfil a wish.
struct Draft {
  std::vector<Errand> errands;
  std::vector<Amount> left;        ///< In the pack at the end.
  std::int64_t turns = 0;          ///< A generous estimate.
  std::vector<Amount> short_of{};  ///< Needed, but spent on the way for a recipe's `any_of`.
  int walk = 0;                    ///< To the furthest place.
  int queue = 0;                   ///< The turns that it may have to wait for others.
  bool fits = true;                ///< The pack is never overloaded.
};

/// The quickest steps, allowing for the walks. They last until the next plan.
const CraftPlan& plan_for(const Mind& mind, const Wish& wish);
/// Nothing if the wish cannot be fulfilled, or only by spending the last seed.
[[nodiscard]] std::optional<Draft> draft(const Mind& mind, Wish wish);
/// Errands that put all but the tools into the store, or throw it away if there is none.
[[nodiscard]] std::vector<Errand> unloading(const Mind& mind, const std::vector<Amount>& pack,
                                            Purpose purpose);

/// Errands for the most pressing need, if it is time to go. If not, it sets when to ask again.
/// It also says whether the villager is `lacking`.
[[nodiscard]] std::vector<Errand> see_to_needs(const Mind& mind, Agenda& agenda);
/// The errands of one job; none if there is nothing that this villager can do.
[[nodiscard]] std::vector<Errand> find_work(const Mind& mind);

}  // namespace reeve::villagers
