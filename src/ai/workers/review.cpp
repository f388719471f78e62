#include "ai/workers/review.hpp"

#include "ai/workers/draft.hpp"
#include "ai/workers/mood.hpp"

namespace reeve {

Review::Review(District district, const Depth& depth)
    : depth_(depth),
      district_(std::move(district)),
      schedule_(district_, depth.longest_walk),
      projects_(district_) {}

Steps Review::think(std::int64_t work_each, const bool& hurried) {
  schedule_.work += 10 * count(district_.sites);
  co_yield schedule_.fresh_work();
  co_yield projects_.list();
  Rounds draft = resume(district_, schedule_);
  co_yield schedule_.fresh_work();
  price_mood(district_, schedule_);
  co_yield schedule_.fresh_work();
  co_yield extend(district_, projects_, schedule_, draft, depth_.lookahead);
  int open = 0;
  for (int i = 0; i < count(draft); ++i) open += draft[i].size - district_.workers[i].pinned;
  // With few jobs left to choose there is little to search.
  const std::int64_t allowance = work_each * std::min(open, count(draft));
  if (allowance > 0 && !projects_.all().empty()) {
    Annealer annealer(district_, projects_, schedule_, draft, allowance, depth_.heat);
    while (!annealer.cold() && !hurried) {
      annealer.step();
      co_yield schedule_.fresh_work();
    }
    draft = annealer.best();
  }
  co_yield hand_over(draft);
}

Steps Review::prune(Rounds& rounds) {
  for (int worker = 0; worker < count(rounds); ++worker) {
    const DistrictWorker& who = district_.workers[worker];
    for (int position = rounds[worker].size - 1; position >= who.pinned; --position) {
      const Round before = rounds[worker];
      if (position >= before.size) continue;
      const bool held = position == who.pinned && who.next && who.next->same(before.visits[position]);
      const bool useful = held && net_gain(before.visits[position]) > 0;
      // Steadiness alone is no reason to do a job that gains nothing.
      const Worth least = schedule_.score() - (held && !useful ? district_.steadiness : 0);
      rounds[worker].splice(position, 1, {});
      if (!schedule_.accept(rounds, only(worker), least)) rounds[worker] = before;
      co_yield schedule_.fresh_work();
    }
  }
}

Worth Review::net_gain(const Visit& visit) {
  const Completion* done = schedule_.completion(visit.site, visit.job, visit.finish);
  return schedule_.loss_without(visit.site, visit.finish).all() +
         (done != nullptr ? schedule_.bonus(*done) : 0);
}

/// The last to come of the traits that a job needs, or -1 if the player has them all.
int Review::awaited(const Visit& visit) const {
  const std::span<const Era> eras = district_.states.eras();
  const Set named = traits_in(district_.world.rules.jobs[visit.job].when) & ~eras[0].traits;
  for (int i = count(eras) - 1; i > 0; --i) {
    const Set gained = named & eras[i].traits & ~eras[i - 1].traits;
    if (gained != 0 && eras[i].turn <= visit.arrive) return std::countr_zero(gained);
  }
  return -1;
}

/// The largest of a job's own gains, if they outweigh its costs.
std::optional<Reason> Review::gain_of(const Visit& visit, CityId city) {
  const Completion* done = schedule_.completion(visit.site, visit.job, visit.finish);
  if (done == nullptr) return std::nullopt;
  const Schedule::Loss loss = schedule_.loss_without(visit.site, visit.finish);
  const Worth net = loss.all() + schedule_.bonus(*done);
  if (net <= 0) return std::nullopt;
  const Job& job = district_.world.rules.jobs[visit.job];
  const LandState& before = district_.states[done->before];
  const LandState& after = district_.states[done->state];
  const Worth income = district_.times.from(after.income - before.income, visit.finish);
  const Worth link = schedule_.bonus(*done) - income - district_.states.windfall(visit.job);
  const Worth saved = std::max<Worth>(0, income);
  const bool hooked = district_.states.charter().hooks().empire_gain != nullptr;
  const std::array<std::pair<Worth, Why>, 5> gains{{{link, Why::link},
                                                    {loss.tile + (hooked ? 0 : saved), Why::output},
                                                    {loss.resources + (hooked ? saved : 0), Why::resource},
                                                    {loss.neighbours, Why::neighbours},
                                                    {worth_of(job.gives, district_.weights), Why::windfall}}};
  const Set resources = after.resources & ~before.resources;
  const Worth cost = worth_of(job.price, district_.weights) + std::max<Worth>(0, -income);
  return Reason{.why = std::ranges::max(gains, {}, &std::pair<Worth, Why>::first).second,
                .city = city,
                .worth = net / fine,
                .resource = resources != 0 ? std::countr_zero(resources) : -1,
                .cost = cost / fine};
}

Reason Review::reason_for(Rounds& rounds, int worker, int position) {
  const Round before = rounds[worker];
  const Visit& visit = before.visits[position];
  const WorkSite& site = district_.sites[visit.site];
  const CityId city = site.town >= 0 ? district_.towns[site.town].city->id : CityId{};
  if (const std::optional<Reason> gain = gain_of(visit, city)) return *gain;
  const bool paves =
      (district_.world.rules.jobs[visit.job].builds & road_features(district_.world.rules)) != 0;
  if (position < district_.workers[worker].pinned) return district_.workers[worker].in_crew->tasks[0].reason;
  rounds[worker].splice(position, 1, {});
  const std::optional<Worth> without = schedule_.trial(rounds, everything);
  rounds[worker] = before;
  const Worth loss = without ? std::max<Worth>(0, schedule_.score() - *without) : 0;
  return {without && paves ? Why::shortcut : Why::prepares, city, loss / fine};
}

/// A worker that lasts has better things to do than stand long by a job that is not open yet.
bool Review::would_idle(int worker, const Round& round) {
  constexpr int patience = 6;
  const DistrictWorker& who = district_.workers[worker];
  if (round.size == 0 || who.in_crew->busy() || who.charges != DistrictWorker::lasting) return false;
  const int walk = schedule_.routes().from(worker, who.site, schedule_.work)[round.visits[0].site].turns;
  return round.visits[0].arrive > walk + patience;
}

Steps Review::hand_over(Rounds& rounds) {
  settle(schedule_, rounds);
  co_yield prune(rounds);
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
      tasks.back().reason.trait = awaited(visit);
      co_yield schedule_.fresh_work();
    }
    if (would_idle(worker, rounds[worker])) tasks.clear();
    own.tasks = std::move(tasks);
  }
}

}  // namespace reeve
