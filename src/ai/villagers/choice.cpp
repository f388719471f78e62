// Which job a villager takes next. The player's priorities come first. Among equals each has a cost in steps,
// and the cheapest that can be planned is taken.
#include <cstdlib>

#include "ai/villagers/jobs.hpp"

namespace reeve::villagers {
namespace {

/// How long a villager tends to stay with one sort of job. It is what its skill there is weighed over.
const int spell = tune("SPELL", 200);
// These are the steps that it is worth walking for each.
const int for_a_load_in_hand = tune("LOAD", 50);
const int for_opening_work = tune("OPEN", 30);
const int for_a_ready_site = tune("READY", 10);
const int for_a_tool_in_hand = tune("TOOL", 20);
const int for_goods_in_stock = tune("STOCK", 20);
const int for_a_site = tune("SITE", 10);
const int for_each_doubling = tune("DOUBLE", 4);  ///< Of the work that there is for each who is at it.
const int against_tidying = tune("TIDY", 200);
const int against_making = tune("MK", 0);
const int for_ingredient = tune("ING", 0);
const int for_gather = tune("GA", 0);
const int by_best = tune("BB", 0);
const int walk_weight = tune("WW", 10);
const int drops_all = tune("DROP", 0);

struct Candidate {
  Approach approach;
  int rank = 0;
  int cost = 0;
};

/// Whether a job would use or add to what the villager carries.
bool suits_load(const Mind& mind, const Approach& approach) {
  const JobSort& sort = approach.job->sort;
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
    weight += mind.survey.lore().is_tool(held.item) ? 0 : weight_of(mind.rules, {&held, 1});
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
  const bool brings = chore == Chore::supply || chore == Chore::target;
  const bool held = brings && count_of(mind.self.pack, job.sort.what) > 0;
  if (chore == Chore::ingredient || (approach.means == Means::make && !held))
    return steps_to_make(mind, job.sort.what);
  if (!brings || held) return mind.lookout.steps_to(job.tile);
  const std::vector<Offer> offers = goods_for(mind, job);
  return offers.empty() ? std::nullopt : std::optional(mind.lookout.steps_to(offers.front().tile));
}

/// What speaks for a job besides the walk, in steps.
int merit_of(const Mind& mind, const Approach& approach) {
  const JobSort& sort = approach.job->sort;
  const JobGroup& group = *approach.group;
  const int kind = approach.work_kind;
  int merit = spell - spell * mind.survey.usual_speed(kind) / speed_at(mind.self, kind);
  if (by_best)
    merit = spell * speed_at(mind.self, kind) /
                (by_best == 1 ? mind.survey.best_speed(kind) : mind.survey.usual_speed(kind)) -
            spell;
  if (sort.chore == Chore::ingredient) merit += for_ingredient;
  if (sort.chore == Chore::gather) merit += for_gather;
  if (sort.chore == Chore::supply && approach.means == Means::make) merit -= against_making;
  if (sort.opens_work) merit += for_opening_work;
  if (sort.chore == Chore::build) merit += for_a_ready_site;
  if (sort.chore == Chore::supply) merit += for_a_site;
  if (sort.chore == Chore::haul && !mind.survey.places.at(approach.job->tile).is(Designation::Kind::haul))
    return merit - against_tidying;
  if ((sort.chore == Chore::supply || sort.chore == Chore::target) && approach.means != Means::make)
    merit += for_goods_in_stock;
  if (sort.chore == Chore::gather ? is_equipped(mind, mind.survey.lore().taking_from(sort.what))
                                  : approach.means == Means::make && is_equipped(mind, sort.what))
    merit += for_a_tool_in_hand;
  const auto each = static_cast<std::uint64_t>(std::max<std::int64_t>(0, group.total) / (1 + group.hands));
  return merit + for_each_doubling * static_cast<int>(std::bit_width(each));
}

const OpenJob* nearest_of(const Mind& mind, const Board& board, JobGroup& group) {
  const auto fit = [&](const Spots::Spot& spot) {
    return can_take(mind, board, board.job(spot.tag)) ? 0 : Spots::unfit;
  };
  const std::vector<Spots::Near> found =
      group.spots.nearest(mind.world.grid, mind.unit.tile, 1, Spots::anywhere, mind.survey.budget, fit);
  return found.empty() ? nullptr : &board.job(found.front().tag);
}

/// Every approach to every group that is open to it, the highest rank first.
std::vector<Candidate> candidates_for(const Mind& mind, Board& board) {
  std::vector<Candidate> all;
  for (JobGroup& group : board.groups()) {
    if (group.sort.hamlet >= 0 && group.sort.hamlet != mind.self.hamlet) continue;
    for (Approach approach : approaches_to(mind, board.job(group.spots.all().front().tag))) {
      approach.group = &group;
      const int kind = approach.work_kind;
      all.push_back({approach, group.sort.priority + (kind < 0 ? 0 : mind.self.priorities[kind])});
    }
  }
  std::ranges::stable_sort(all, std::greater{}, &Candidate::rank);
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

/// Gives each its group's nearest job and its cost, the cheapest first. Those that have none are left out.
std::vector<Candidate> appraised(const Mind& mind, const Board& board, std::span<const Candidate> equals) {
  const bool planned = mind.survey.village().method == VillagerMethod::planned;
  const bool laden = is_laden(mind);
  std::vector<Candidate> all;
  std::pair<JobGroup*, const OpenJob*> last{};
  for (Candidate one : equals) {
    Approach& approach = one.approach;
    if (last.first != approach.group) last = {approach.group, nearest_of(mind, board, *approach.group)};
    approach.job = last.second;
    const std::optional<int> steps = approach.job != nullptr ? steps_to_begin(mind, approach) : std::nullopt;
    if (!steps || is_well_stocked(mind, approach)) continue;
    one.cost = *steps * (planned ? walk_weight : 10) / 10 - (planned ? merit_of(mind, approach) : 0) -
               (laden && suits_load(mind, approach) ? for_a_load_in_hand : 0);
    all.push_back(one);
  }
  std::ranges::stable_sort(all, {}, &Candidate::cost);
  return all;
}

/// To a site or a store that lacks it, or else to the best store. One that had rather not haul leaves it
/// where it is.
std::vector<Errand> dispose_of_load(const Mind& mind, Board& board, int rank) {
  const int hauling = mind.rules.village.hauling;
  const bool carries = !mind.rules.village.piles || (!drops_all && may_do(mind.self, hauling) &&
                                                     (hauling < 0 || mind.self.priorities[hauling] >= rank));
  for (JobGroup& group : board.groups()) {
    const JobSort& sort = group.sort;
    if (!carries || (sort.chore != Chore::supply && sort.chore != Chore::target) ||
        (sort.hamlet >= 0 && sort.hamlet != mind.self.hamlet) || count_of(mind.self.pack, sort.what) == 0 ||
        mind.survey.lore().is_tool(sort.what))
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
  const std::vector<Candidate> all = candidates_for(mind, board);
  const bool laden = is_laden(mind);
  for (auto first = all.begin(); first != all.end();) {
    const auto end =
        std::find_if(first, all.end(), [&](const Candidate& one) { return one.rank != first->rank; });
    for (const Candidate& one : appraised(mind, board, {std::exchange(first, end), end})) {
      const int kind = one.approach.work_kind;
      if (laden && !suits_load(mind, one.approach))
        return dispose_of_load(mind, board, kind < 0 ? 0 : mind.self.priorities[kind]);
      std::vector<Errand> errands = errands_for(mind, board, one.approach);
      if (errands.empty()) continue;
      board.note_taken(*one.approach.job, errands);
      return errands;
    }
  }
  // With nothing to do it keeps what no store takes, unless that may be what stops it.
  const int hauling = mind.rules.village.hauling;
  const bool piles = mind.rules.village.piles;
  return unloading(mind, mind.self.pack,
                   {.from = mind.unit.tile,
                    .drops = piles || (laden && !all.empty() && mind.room() == 0),
                    .carries = !piles || may_do(mind.self, hauling)});
}

}  // namespace reeve::villagers
