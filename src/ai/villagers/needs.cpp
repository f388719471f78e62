// Needs are deadlines. A villager works for as long as it could still meet them all, the earliest first, with
// time to spare; and it sees one through before it thinks of another.
#include "ai/villagers/mind.hpp"
#include "base/util.hpp"

namespace reeve::villagers {
namespace {

constexpr int spare_share = 5;     ///< A fifth of a need's span is kept in hand against delays,
constexpr int content_share = 5;   ///< and one below a fifth of its limit is never worth a trip.
constexpr int least_slack = 8;     ///< With fewer turns than this to spare, it leaves at once.
constexpr int longest_wait = 100;  ///< Between reviews, since the world changes.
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
  const std::vector<Errand> first = unloading(mind, wish.pack, wish.purpose);
  for (const Errand& errand : first) add_to(wish.pack, {errand.what, -errand.count});
  drafted = draft(mind, wish);
  if (!drafted || !drafted->fits) return {};
  drafted->errands.insert(drafted->errands.begin(), first.begin(), first.end());
  drafted->turns += count(first) + (mind.has_store ? 2 * mind.lookout.steps_to(mind.hamlet->store) : 0);
  return drafted;
}

/// Each resort is more desperate: a smaller meal, the store, a search of the whole land, the last seed.
std::optional<Draft> remedy(const Mind& mind, Deadline deadline) {
  const int relief = mind.lore.relief(deadline.need);
  const int level = mind.unit.villager.needs[deadline.need];
  Wish wish{.goods = relief, .purpose = {Motive::need, deadline.need}, .pack = mind.pack, .thorough = false};
  std::optional<Draft> quickest;
  const auto in_time = [&] {
    for (const int amount : {level - level / 8, level / 3, 1}) {
      wish.want = {{relief, std::max(1, amount)}};
      std::optional<Draft> drafted = draft_with_room(mind, wish);
      if (drafted && (!quickest || drafted->turns < quickest->turns)) quickest = std::move(drafted);
      if (quickest && quickest->turns + quickest->walk / 4 < deadline.turns) return true;
    }
    return false;
  };
  if (in_time()) return quickest;
  wish.thorough = true;
  if (mind.has_store) {
    for (const Amount held : mind.hamlet->stock)
      wish.stored.push_back({held.item, mind.claims.unreserved(*mind.hamlet, held.item)});
  }
  if (in_time()) return quickest;
  wish.sweep = Sweep::everywhere;
  if (in_time()) return quickest;
  wish.keeps_seeds = false;
  in_time();
  return quickest;
}

}  // namespace

std::vector<Errand> see_to_needs(const Mind& mind, Agenda& agenda) {
  agenda.lacking = false;
  const std::vector<Need>& needs = mind.rules.village.needs;
  const NeedLevels& levels = mind.unit.villager.needs;
  std::vector<Deadline> deadlines;
  for (int i = 0; i < count(needs); ++i)
    deadlines.push_back({(needs[i].limit - levels[i] - 1) / needs[i].rate, i});
  std::ranges::sort(deadlines);

  std::vector<Errand> first;
  std::int64_t busy = 0;
  std::int64_t slack = 2 * longest_wait;
  int wait = longest_wait;
  for (const Deadline deadline : deadlines) {
    const Need& need = needs[deadline.need];
    std::optional<Draft> drafted = remedy(mind, deadline);
    if (!drafted) {
      wait = std::min(wait, retry_after);
      agenda.lacking = mind.crowd.ground().foggy();
      continue;
    }
    const int span = need.limit / need.rate;
    const int spare = span / spare_share + drafted->walk / 4 + std::min(drafted->queue, span / 2);
    slack = std::min(slack, deadline.turns - busy - drafted->turns - spare);
    busy += drafted->turns + drafted->walk;
    if (first.empty() && levels[deadline.need] >= need.limit / content_share)
      first = std::move(drafted->errands);
  }
  if (slack < least_slack && !first.empty()) return first;
  // Each turn brings a deadline one nearer, and may take the villager a step further from the remedy.
  agenda.review_on = mind.world.turn + static_cast<int>(std::clamp<std::int64_t>(slack / 2, 2, wait));
  return {};
}

}  // namespace reeve::villagers
