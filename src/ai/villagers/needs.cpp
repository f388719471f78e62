// Needs are deadlines. A villager works for as long as it could still meet them all, the earliest first, with
// time to spare; and it sees one through before it thinks of another.
#include "ai/villagers/mind.hpp"
#include "base/util.hpp"

namespace reeve::villagers {
namespace {

constexpr int spare_share = 5;     ///< A fifth of a need's span is kept in hand against delays,
constexpr int ordered_share = 20;  ///< or a twentieth under a direct order;
constexpr int content_share = 5;   ///< and one below a fifth of its limit is never worth a trip.
/// Below so many percent of its limit a need is not weighed at all, unless fog may be hiding its remedy.
constexpr int distant_percent = 35;
constexpr int least_slack = 8;     ///< With fewer turns than this to spare, it leaves at once.
constexpr int longest_wait = 100;  ///< Steps' time between reviews, since the world changes.
constexpr int retry_after = 10;    ///< When no remedy is to be had.

struct Deadline {
  int turns = 0;
  int need = 0;
  friend auto operator<=>(Deadline, Deadline) = default;
};

/// Makes room in the pack first, if it must.
std::optional<Draft> draft_with_room(const Mind& mind, Wish wish) {
  std::optional<Draft> drafted = draft(mind, wish);
  if (!drafted || drafted->fits) return drafted;
  const std::vector<Errand> first =
      unloading(mind, wish.pack,
                {.from = mind.unit.tile, .purpose = wish.purpose, .carries = !mind.rules.village.piles});
  for (const Errand& errand : first) add_to(wish.pack, {errand.what, -errand.count});
  drafted = draft(mind, wish);
  if (!drafted || !drafted->fits) return {};
  drafted->errands.insert(drafted->errands.begin(), first.begin(), first.end());
  drafted->turns += count(first);
  if (!first.empty()) drafted->turns += 2 * mind.turns_for(mind.lookout.steps_to(first.front().tile));
  return drafted;
}

bool is_in_time(const std::optional<Draft>& drafted, Deadline deadline) {
  return drafted && drafted->turns + drafted->walk / 4 < deadline.turns;
}

Wish wish_for(const Mind& mind, int goods, Deadline deadline) {
  return {.goods = goods,
          .purpose = {Motive::need, deadline.need},
          .urge = Urge::need,
          .pack = mind.self.pack,
          .thorough = false};
}

/// Each remedy by itself, those that relieve most in a turn first. Unless it is `choosy` it takes the first
/// that is in time; and otherwise the one that costs fewest turns for its relief, there and back.
std::optional<Draft> good_remedy(const Mind& mind, Deadline deadline, bool choosy) {
  Lore& lore = mind.survey.lore();
  const auto relief_by = [&](int recipe) -> std::int64_t {
    return mind.rules.village.practices[recipe].relieves[deadline.need];
  };
  std::vector<int> recipes = lore.makers(lore.relief(deadline.need));
  std::ranges::sort(recipes, {}, [&](int recipe) {
    return std::pair(-100 * relief_by(recipe) / lore.times()[recipe], recipe);
  });
  const std::int64_t level = std::max(1, mind.self.needs[deadline.need]);
  std::optional<Draft> best;
  std::int64_t least = 0;
  for (const int recipe : recipes) {
    const std::int64_t uses = std::max<std::int64_t>(1, (level + relief_by(recipe) / 2) / relief_by(recipe));
    Wish wish = wish_for(mind, lore.use_of(recipe), deadline);
    wish.want = {{wish.goods, uses}};
    for (const Draw draw : {Draw::nearby, Draw::nothing}) {
      wish.draw = draw;
      std::optional<Draft> drafted = draft_with_room(mind, wish);
      if (!drafted) break;
      const bool draws = std::ranges::count(drafted->errands, Deed::take, &Errand::deed) > 0;
      const std::int64_t cost =
          1'000'000 * (drafted->turns + drafted->walk) / std::min(level, uses * relief_by(recipe));
      if (is_in_time(drafted, deadline) && (!best || cost < least)) {
        if (!choosy) return drafted;
        best = std::move(drafted);
        least = cost;
      }
      if (!draws) break;
    }
  }
  return best;
}

/// Each resort is more desperate: a mixed or smaller meal, any store, a long queue or work that it may not
/// do, the last seed.
std::optional<Draft> any_remedy(const Mind& mind, Deadline deadline) {
  const int level = mind.self.needs[deadline.need];
  Wish wish = wish_for(mind, mind.survey.lore().relief(deadline.need), deadline);
  std::optional<Draft> quickest;
  const auto in_time = [&] {
    for (const int amount : {level - level / 8, level / 3, 1}) {
      wish.want = {{wish.goods, std::max(1, amount)}};
      std::optional<Draft> drafted = draft_with_room(mind, wish);
      if (drafted && (!quickest || drafted->turns < quickest->turns)) quickest = std::move(drafted);
      if (is_in_time(quickest, deadline)) return true;
    }
    return false;
  };
  if (in_time()) return quickest;
  wish.thorough = true;
  wish.draw = Draw::all;
  if (in_time()) return quickest;
  wish.urge = Urge::extreme;
  wish.heeds_bars = false;
  if (in_time()) return quickest;
  wish.keeps_seeds = false;
  if (in_time()) return quickest;
  wish.draw = Draw::nothing;
  in_time();
  return quickest;
}

std::optional<Draft> remedy(const Mind& mind, Deadline deadline, bool choosy) {
  std::optional<Draft> drafted = good_remedy(mind, deadline, choosy);
  return drafted ? std::move(drafted) : any_remedy(mind, deadline);
}

}  // namespace

std::optional<Draft> see_to_needs(const Mind& mind, Agenda& agenda) {
  agenda.lacking = false;
  const std::vector<Need>& needs = mind.rules.village.needs;
  const NeedLevels& levels = mind.unit.villager.needs;
  std::vector<Deadline> deadlines;
  for (int i = 0; i < count(needs); ++i)
    deadlines.push_back({(needs[i].limit - levels[i] - 1) / needs[i].rate, i});
  std::ranges::sort(deadlines);

  std::optional<Deadline> first;
  std::int64_t busy = 0;
  int wait = mind.turns_for(longest_wait);
  std::int64_t slack = 2 * wait;
  for (const Deadline deadline : deadlines) {
    const Need& need = needs[deadline.need];
    const std::int64_t leeway =
        (std::int64_t{need.limit} * distant_percent / 100 - levels[deadline.need]) / need.rate;
    if (leeway > 0 && !first && !mind.survey.crowd.ground().foggy()) {
      wait = static_cast<int>(std::min<std::int64_t>(wait, leeway + need.limit / need.rate / 10 + 2));
      continue;
    }
    std::optional<Draft> drafted = remedy(mind, deadline, false);
    if (!drafted) {
      wait = std::min(wait, retry_after);
      agenda.lacking = mind.survey.crowd.ground().foggy();
      continue;
    }
    const int span = need.limit / need.rate;
    const int spare = span / (agenda.ordered ? ordered_share : spare_share) + drafted->walk / 4 +
                      std::min(drafted->queue, span / 2);
    slack = std::min(slack, deadline.turns - busy - drafted->turns - spare);
    busy += drafted->turns + drafted->walk;
    if (!first && levels[deadline.need] >= need.limit / content_share) first = deadline;
  }
  if (slack < least_slack && first) return remedy(mind, *first, true);
  // Each turn brings a deadline one nearer, and every other may take the villager a step further from the
  // remedy.
  agenda.review_on = mind.world.turn + static_cast<int>(std::clamp<std::int64_t>(2 * slack / 3, 2, wait));
  return {};
}

}  // namespace reeve::villagers
