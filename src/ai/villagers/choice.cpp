// Which job a villager takes next. The player's priorities come first. Among equals each has a cost in steps,
// and the cheapest that can be planned is taken.
#include "ai/villagers/jobs.hpp"

namespace reeve::villagers {
namespace {

/// How long a villager tends to stay with one sort of job, in steps. Its skill there is weighed over this, so
/// more makes specialists, who walk further.
constexpr int spell = 200;
// The steps that it is worth walking for each of these.
constexpr int for_a_load_in_hand = 50;
constexpr int for_a_bench = 80;  ///< Few can work at one, so the work ends late if it stands idle.
constexpr int for_opening_work = 30;
constexpr int for_a_tool_in_hand = 20;
constexpr int for_goods_in_stock = 20;
constexpr int for_a_ready_site = 10;
constexpr int for_each_doubling = 8;  ///< Of the work that there is for each who is at it.
constexpr int against_tidying = 200;  ///< What lies about can be fetched from there.

struct Candidate {
  Approach approach;
  int rank = 0;
  int cost = 0;  ///< Without the walk, until the approach has its job.
  int steps = 0;
};

/// Whether a job would use or add to what the villager carries.
bool suits_load(const Mind& mind, const Approach& approach) {
  const JobSort& sort = approach.group->sort;
  Lore& lore = mind.survey.lore();
  const auto held = [&](int item) { return !lore.is_tool(item) && count_of(mind.self.pack, item) > 0; };
  switch (sort.chore) {
    case Chore::gather:
      return 3 * mind.room() >= mind.rules.village.load &&
             std::ranges::any_of(lore.makers(lore.taking_from(sort.what)), [&](int maker) {
               return std::ranges::any_of(mind.rules.recipes.recipes[maker].makes, held, &Amount::item);
             });
    case Chore::order: return std::ranges::any_of(lore.lineage(lore.use_of(sort.what)).items, held);
    case Chore::supply:
    case Chore::target:
    case Chore::ingredient:
      return held(sort.what) ||
             (approach.means == Means::make && std::ranges::any_of(lore.lineage(sort.what).items, held));
    default: return false;
  }
}

bool is_laden(const Mind& mind) {
  std::int64_t weight = 0;
  for (const Amount held : mind.self.pack)
    weight += (held.count - (mind.survey.lore().is_tool(held.item) ? 1 : 0)) *
              item_kind(mind.rules, held.item).weight;
  return 3 * weight >= mind.rules.village.load;
}

bool is_equipped(const Mind& mind, int item) {
  return std::ranges::any_of(mind.survey.lore().makers(item), [&](int maker) {
    const std::vector<int>& tools = mind.rules.recipes.recipes[maker].tools;
    return !tools.empty() &&
           std::ranges::all_of(tools, [&](int tool) { return count_of(mind.self.pack, tool) > 0; });
  });
}

/// To the nearest place where an item is made; 0 if it needs none.
int steps_to_make(const Mind& mind, int item) {
  std::optional<int> least;
  for (const int maker : mind.survey.lore().makers(item)) {
    const int place = mind.rules.village.practices[maker].at;
    const std::optional<Find> found = place < 0 ? Find{} : mind.lookout.nearest(place, Urge::plan);
    if (found) least = std::min(least.value_or(found->steps), found->steps);
  }
  return least.value_or(neighbourhood);
}

/// To where the job begins. Nothing if there are no goods to carry.
std::optional<int> steps_to_begin(const Mind& mind, const Approach& approach) {
  const OpenJob& job = *approach.job;
  const Chore chore = job.sort.chore;
  const bool brings = is_delivery(chore);
  const bool held = brings && count_of(mind.self.pack, job.sort.what) > 0;
  if (chore == Chore::ingredient || (approach.means == Means::make && !held))
    return steps_to_make(mind, job.sort.what);
  if (!brings || held) return mind.lookout.steps_to(job.tile);
  const std::vector<Offer> offers = goods_for(mind, job);
  return offers.empty() ? std::nullopt : std::optional(mind.lookout.steps_to(offers.front().tile));
}

bool is_made_at_a_station(const Mind& mind, int item) {
  return std::ranges::any_of(mind.survey.lore().makers(item), [&](int maker) {
    const int place = mind.rules.village.practices[maker].at;
    return place >= 0 && has(mind.survey.places.stations(), place);
  });
}

/// What speaks for a job besides the walk, in steps.
int merit_of(const Mind& mind, const Approach& approach) {
  const JobGroup& group = *approach.group;
  const JobSort& sort = group.sort;
  const int kind = approach.work_kind;
  const bool makes = approach.means == Means::make;
  int merit = spell - spell * mind.survey.usual_speed(kind) / speed_at(mind.self, kind);
  if (sort.chore == Chore::haul) return sort.opens_work ? merit : merit - against_tidying;
  if (sort.opens_work) merit += for_opening_work;
  if (sort.chore == Chore::build) merit += for_a_ready_site;
  if (makes && is_made_at_a_station(mind, sort.what)) merit += for_a_bench;
  if (is_delivery(sort.chore) && !makes) merit += for_goods_in_stock;
  if (sort.chore == Chore::gather ? is_equipped(mind, mind.survey.lore().taking_from(sort.what))
                                  : makes && is_equipped(mind, sort.what))
    merit += for_a_tool_in_hand;
  const auto each = static_cast<std::uint64_t>(std::max<std::int64_t>(0, group.total) / (1 + group.hands));
  return merit + for_each_doubling * static_cast<int>(std::bit_width(each));
}

const OpenJob* nearest_of(const Mind& mind, const Board& board, JobGroup& group,
                          std::span<const OpenJob* const> failed = {}) {
  const auto fit = [&](const Spots::Spot& spot) {
    const OpenJob& job = board.job(spot.tag);
    return !contains(failed, &job) && can_take(mind, board, job) ? 0 : Spots::unfit;
  };
  const std::vector<Spots::Near> found =
      group.spots.nearest(mind.world.grid, mind.unit.tile, 1, Spots::anywhere, mind.survey.budget, fit);
  return found.empty() ? nullptr : &board.job(found.front().tag);
}

bool comes_after(const Candidate& one, const Candidate& other) {
  return std::pair(-one.rank, one.cost) > std::pair(-other.rank, other.cost);
}

/// Every approach to every group that is open to it, the best last.
std::vector<Candidate> candidates_for(const Mind& mind, Board& board, bool laden) {
  const bool planned = mind.survey.village().method == VillagerMethod::planned;
  std::vector<Candidate> all;
  for (JobGroup& group : board.groups()) {
    if (group.sort.hamlet >= 0 && group.sort.hamlet != mind.self.hamlet) continue;
    for (Approach approach : approaches_to(mind, board.job(group.spots.all().front().tag))) {
      approach.group = &group;
      all.push_back({approach, group.sort.priority + mind.priority(approach.work_kind),
                     -(planned ? merit_of(mind, approach) : 0) -
                         (laden && suits_load(mind, approach) ? for_a_load_in_hand : 0)});
    }
  }
  std::ranges::reverse(all);
  std::ranges::stable_sort(all, comes_after);
  return all;
}

/// Whether enough is in stock near by that making more would be waste.
bool is_well_stocked(const Mind& mind, const Approach& approach) {
  if (approach.means != Means::make || approach.job->sort.chore == Chore::ingredient) return false;
  std::int64_t stocked = 0;
  for (const Offer& offer : goods_for(mind, *approach.job))
    stocked += offer.steps <= neighbourhood ? offer.free.count : 0;
  return stocked >= approach.group->total && count_of(mind.self.pack, approach.job->sort.what) == 0 &&
         mind.survey.usual_speed(mind.rules.village.hauling) > 0;
}

/// Takes the best out of the list. Finding a group's nearest job is what costs time, so it is done only for
/// those that could still be the best.
std::optional<Candidate> next_best(const Mind& mind, const Board& board, std::vector<Candidate>& all,
                                   std::span<const OpenJob* const> failed) {
  while (!all.empty()) {
    Candidate one = all.back();
    all.pop_back();
    Approach& approach = one.approach;
    if (approach.job != nullptr) return one;
    approach.job = nearest_of(mind, board, *approach.group, failed);
    if (approach.job == nullptr)
      std::erase_if(all, [&](const Candidate& other) { return other.approach.group == approach.group; });
    const std::optional<int> steps = approach.job != nullptr ? steps_to_begin(mind, approach) : std::nullopt;
    if (!steps || is_well_stocked(mind, approach)) continue;
    one.cost += one.steps = *steps;
    all.insert(std::ranges::lower_bound(all, one, comes_after), one);
  }
  return {};
}

/// To a site or a store that lacks it, or else to the best store. One that had rather not haul leaves it
/// where it is.
std::vector<Errand> dispose_of_load(const Mind& mind, Board& board, int rank) {
  const int hauling = mind.rules.village.hauling;
  const bool carries = !mind.rules.village.piles ||
                       (may_do(mind.self, hauling) && (hauling < 0 || mind.self.priorities[hauling] >= rank));
  for (JobGroup& group : board.groups()) {
    const JobSort& sort = group.sort;
    if (!carries || !is_delivery(sort.chore) || (sort.hamlet >= 0 && sort.hamlet != mind.self.hamlet) ||
        count_of(mind.self.pack, sort.what) == 0 || mind.survey.lore().is_tool(sort.what))
      continue;
    const Approach approach{nearest_of(mind, board, group), &group};
    if (approach.job == nullptr || mind.world.grid.steps(mind.unit.tile, approach.job->tile) > neighbourhood)
      continue;
    if (std::vector<Errand> errands = supply(mind, board, approach); !errands.empty()) {
      board.note_taken(*approach.job, errands);
      return errands;
    }
  }
  return unloading(mind, mind.self.pack, {.from = mind.unit.tile, .carries = carries});
}

}  // namespace

std::vector<Errand> find_work(const Mind& mind, Board& board) {
  const bool laden = is_laden(mind);
  std::vector<Candidate> all = candidates_for(mind, board, laden);
  const bool wanted = !all.empty();
  std::vector<const OpenJob*> failed;
  while (std::optional<Candidate> best = next_best(mind, board, all, failed)) {
    Approach& approach = best->approach;
    if (laden && !suits_load(mind, approach))
      return dispose_of_load(mind, board, mind.priority(approach.work_kind));
    std::vector<Errand> errands = errands_for(mind, board, approach);
    if (!errands.empty()) {
      board.note_taken(*approach.job, errands);
      return errands;
    }
    // These can fail for where they are. Any other would fail on the next tile too.
    const Chore chore = approach.job->sort.chore;
    const bool local = chore == Chore::build ||
                       (chore == Chore::haul && mind.survey.places.at(approach.job->tile).store != nullptr);
    if (!local) continue;
    failed.push_back(std::exchange(approach.job, nullptr));
    best->cost -= best->steps;
    all.push_back(*best);
  }
  // With nothing to do it keeps what no store takes, unless that may be what stops it.
  const int hauling = mind.rules.village.hauling;
  const bool piles = mind.rules.village.piles;
  return unloading(mind, mind.self.pack,
                   {.from = mind.unit.tile,
                    .drops = piles || (laden && wanted && mind.room() == 0),
                    .carries = !piles || may_do(mind.self, hauling)});
}

}  // namespace reeve::villagers
