#include "ai/workers/review.hpp"

#include "ai/workers/draft.hpp"

namespace reeve {

Review::Review(District district, const Depth& depth, std::int64_t work_each)
    : district_(std::move(district)),
      schedule_(district_, depth.longest_walk),
      projects_(district_),
      draft_(resume(district_, schedule_)) {
  schedule_.work += 10 * count(district_.sites);
  extend(district_, projects_, schedule_, draft_, depth.lookahead);
  int open = 0;
  for (int i = 0; i < count(draft_); ++i) open += draft_[i].size - district_.workers[i].pinned;
  // With few jobs left to choose there is little to search.
  const std::int64_t allowance = work_each * std::min(open, count(draft_));
  if (allowance > 0 && !projects_.all().empty())
    annealer_.emplace(district_, projects_, schedule_, draft_, allowance, depth.heat);
}

bool Review::think(Budget& budget) {
  while (true) {
    budget.spend(schedule_.work - std::exchange(charged_, schedule_.work));
    if (!annealer_ || annealer_->cold()) return true;
    if (budget.spent()) return false;
    annealer_->step();
  }
}

void Review::prune(Rounds& rounds) {
  for (int worker = 0; worker < count(rounds); ++worker) {
    const DistrictWorker& who = district_.workers[worker];
    for (int position = rounds[worker].size - 1; position >= who.pinned; --position) {
      const Round before = rounds[worker];
      if (position >= before.size) continue;
      const bool held = position == who.pinned && who.next && who.next->same(before.visits[position]);
      const bool useful = held && schedule_.loss_without(who.next->site, before.visits[position].finish) > 0;
      // Steadiness alone is no reason to do a job that gains nothing.
      const Worth least = schedule_.score() - (held && !useful ? district_.steadiness : 0);
      rounds[worker].splice(position, 1, {});
      if (!schedule_.accept(rounds, only(worker), least)) rounds[worker] = before;
    }
  }
}

Reason Review::reason_for(Rounds& rounds, int worker, int position) {
  const Round before = rounds[worker];
  const Visit& visit = before.visits[position];
  const WorkSite& site = district_.sites[visit.site];
  const CityId city = site.town >= 0 ? district_.towns[site.town].city().id : CityId{};
  const bool paves =
      (district_.world.rules.jobs[visit.job].builds & road_features(district_.world.rules)) != 0;
  const Worth link = paves ? Worth{site.link_worth} * (district_.horizon - visit.finish) : 0;
  const Worth output = schedule_.loss_without(visit.site, visit.finish);
  if (link > 0 && link >= output) return {Why::link, city, (link + output) / fine};
  if (output > 0) return {Why::output, city, (link + output) / fine};
  if (position < district_.workers[worker].pinned) return district_.workers[worker].in_crew->tasks[0].reason;
  rounds[worker].splice(position, 1, {});
  const std::optional<Worth> without = schedule_.trial(rounds, everything);
  rounds[worker] = before;
  const Worth loss = without ? std::max<Worth>(0, schedule_.score() - *without) : 0;
  return {without && paves ? Why::shortcut : Why::prepares, city, loss / fine};
}

void Review::hand_over() {
  Rounds rounds = annealer_ ? annealer_->best() : draft_;
  settle(schedule_, rounds);
  prune(rounds);
  const World& world = district_.world;
  for (int worker = 0; worker < count(rounds); ++worker) {
    Worker& own = *district_.workers[worker].in_crew;
    std::vector<Task> tasks;
    if (own.busy() && district_.workers[worker].pinned == 0) tasks.push_back(own.tasks[0]);
    for (int position = 0; position < rounds[worker].size; ++position) {
      const Visit visit = rounds[worker].visits[position];
      tasks.push_back({Aim::work, world.grid.tile(district_.sites[visit.site].index), visit.job,
                       world.turn + visit.arrive, world.turn + visit.finish,
                       reason_for(rounds, worker, position), visit.terrain});
    }
    own.tasks = std::move(tasks);
  }
}

}  // namespace reeve
