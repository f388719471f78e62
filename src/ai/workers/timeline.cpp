#include "ai/workers/timeline.hpp"

namespace reeve {
namespace {

/// Small charges, in sixteenths of `District::unit`, so that of two plans with one output the one with fewer
/// jobs, fewer helpers and fewer turns of walking wins.
constexpr int job_charge = 8;
constexpr int help_charge = 1;
constexpr int walk_charge = 1;
/// A builder keeps a charge for later unless it would gain one `District::unit` in one of every so many
/// turns.
constexpr int charge_share = 8;

bool clash(const Job& a, const Job& b) {
  return !a.becomes.empty() || !b.becomes.empty() || (a.builds & (b.removes | b.builds)) != 0 ||
         (b.builds & a.removes) != 0;
}

}  // namespace

Timeline::Timeline(const District& district, int longest_walk)
    : district_(district),
      land_(district.states),
      routes_(district, longest_walk),
      everyone_(only(count(district.workers)) - 1),
      states_(district.sites.size()),
      walks_(district.workers.size()),
      gangs_(district.workers.size()),
      turns_(district.horizon + 1),
      standing_rounds_(district.workers.size()),
      standing_comfort_(district.workers.size()) {
  const std::vector<Job>& jobs = district.world.rules.jobs;
  for (const Job& job : jobs)
    clashes_.push_back(set_where(jobs, [&](const Job& other) { return clash(job, other); }));
}

/// Returns the workers that the site draws in.
Set Timeline::enlist(int site) {
  SiteState& here = states_[site];
  if (here.play == play_) return 0;
  here.play = play_;
  here.state = district_.sites[site].state;
  here.gangs = 0;
  replayed_.push_back(site);
  return here.visitors;
}

void Timeline::gather(const Rounds& rounds, Set workers) {
  ++play_;
  playing_ = 0;
  replayed_.clear();
  for (Set waiting = workers & everyone_; waiting != 0; waiting &= ~playing_) {
    const int worker = std::countr_zero(waiting);
    playing_ |= only(worker);
    for (const Visit& visit : rounds[worker].all()) waiting |= enlist(visit.site);
    if (!has(workers, worker)) continue;
    for (const Visit& visit : standing_rounds_[worker].all()) waiting |= enlist(visit.site);
  }
  if (whole()) {
    for (const Promise& promise : district_.promises) enlist(promise.site);
  }
}

bool Timeline::play(const Rounds& rounds, Set workers) {
  gather(rounds, workers);
  rounds_ = &rounds;
  completions_.clear();
  std::ranges::fill(turns_, Turn{});
  work += 10;
  bool sound = true;
  for_each_in(playing_, [&](int i) {
    const DistrictWorker& worker = district_.workers[i];
    walks_[i] = {.site = worker.site, .charges = worker.charges};
    sound = sound && set_out(i, worker.ready, worker.spent);
  });
  auto promise = district_.promises.begin();
  for (int turn = 0; turn < district_.horizon && sound; ++turn) {
    if ((turns_[turn].arrivals | turns_[turn].endings) == 0 && turn + 1 < district_.horizon) continue;
    for (; promise != district_.promises.end() && promise->turn <= turn; ++promise) {
      if (replayed(promise->site))
        change(promise->site, land_.forced(states_[promise->site].state, promise->job), promise->job,
               promise->turn);
    }
    Set freed = 0;
    for_each_in(turns_[turn].endings, [&](int gang) { freed |= complete(gang, turn); });
    for_each_in(freed, [&](int worker) { sound = sound && set_out(worker, turn, 0); });
    for_each_in(turns_[turn].arrivals, [&](int worker) { sound = sound && arrive(worker, turn); });
  }
  return sound;
}

int Timeline::state_at(int site, int turn) const {
  const SiteState& here = states_[site];
  if (here.play == play_) return here.state;
  for (int i = here.latest; i >= 0; i = earlier_[i]) {
    if (standing_[i].turn <= turn) return standing_[i].state;
  }
  return district_.sites[site].state;
}

int Timeline::gang_at(const Visit& visit) const {
  int found = -1;
  for_each_in(states_[visit.site].gangs,
              [&](int gang) { found = gangs_[gang].visit.job == visit.job ? gang : found; });
  return found;
}

bool Timeline::set_out(int worker, int turn, int spent) {
  Walk& walk = walks_[worker];
  const DistrictWorker& who = district_.workers[worker];
  for (const Round& round = (*rounds_)[worker]; walk.position < round.size; ++walk.position) {
    const Visit& visit = round.visits[walk.position];
    const int state = states_[visit.site].state;
    if (has(land_[state].done, visit.job) ||
        walk.charges < std::max(1, district_.world.rules.jobs[visit.job].charges))
      continue;
    work += 3;
    fault_ = {worker, walk.position};
    const bool allowed = has(who.jobs, visit.job) && has(district_.sites[visit.site].workers, worker);
    if (!allowed && walk.position >= who.pinned) return false;
    const int turns = routes_.turns(worker, walk.site, visit.site, spent, work,
                                    [&](int site) { return state_at(site, turn); });
    if (turns == Routes::too_far) return false;
    if (const int gang = gang_at(visit); gang >= 0 && gangs_[gang].finish <= turn + turns) continue;
    const int arrival = std::min(std::max(turn + turns, land_.opens(state, visit.job)), district_.horizon);
    turns_[arrival].arrivals |= only(worker);
    walk.arrive[walk.position] = static_cast<std::uint8_t>(arrival);
    walk.site = visit.site;
    break;
  }
  return true;
}

bool Timeline::is_watered(int site, int job, int turn) const {
  const WorkSite& here = district_.sites[site];
  if (has(here.watered | land_[states_[site].state].sources, job)) return true;
  return std::ranges::any_of(district_.beside(site, job),
                             [&](int next) { return has(land_[state_at(next, turn)].sources, job); });
}

/// Whether a job is allowed among a site's neighbours as they are by then, and as they are being made.
bool Timeline::is_welcome(int site, int job, int turn) const {
  const WorkSite& here = district_.sites[site];
  const World& world = district_.world;
  const std::span<const std::int16_t> around = std::span(here.neighbours).first(here.degree);
  if (const Set apart = world.rules.jobs[job].apart; apart != 0) {
    bool repelled = has(here.repelled, job);
    for (const int next : around) {
      repelled = repelled || has(land_[state_at(next, turn)].repels, job);
      for_each_in(replayed(next) ? states_[next].gangs : 0, [&](int gang) {
        repelled = repelled || (world.rules.jobs[gangs_[gang].visit.job].builds & apart) != 0;
      });
    }
    if (repelled) return false;
  }
  const auto& may_work = land_.charter().hooks().may_work_among;
  if (!may_work) return true;
  const Tile tile = world.grid.tile(here.index);
  std::vector<PlannedLand> neighbours = neighbours_of(world, tile);
  for (const int next : around) {
    std::ranges::find(neighbours, world.grid.tile(district_.sites[next].index), &PlannedLand::tile)->land =
        land_[state_at(next, turn)].land;
  }
  return may_work(tile, land_[states_[site].state].land, neighbours, job);
}

bool Timeline::arrive(int worker, int turn) {
  const int position = walks_[worker].position;
  const Visit& visit = (*rounds_)[worker].visits[position];
  SiteState& here = states_[visit.site];
  int gang = gang_at(visit);
  fault_ = {worker, position};
  if (district_.room < District::most_workers && position >= district_.workers[worker].pinned) {
    int present = 0;
    for_each_in(here.gangs, [&](int other) { present += std::popcount(gangs_[other].members); });
    if (present >= district_.room) return false;
  }
  if (gang < 0) {
    bool free = visit.terrain < 0 || visit.terrain == land_[here.state].land.terrain;
    for_each_in(here.gangs,
                [&](int other) { free = free && !has(clashes_[visit.job], gangs_[other].visit.job); });
    const bool possible = free && land_.after(here.state, visit.job) != LandStates::none &&
                          land_.opens(here.state, visit.job) <= turn &&
                          is_watered(visit.site, visit.job, turn) && is_welcome(visit.site, visit.job, turn);
    if (!possible && position >= district_.workers[worker].pinned) return false;
    gang = worker;
    gangs_[gang] = {.visit = visit,
                    .left = land_.work(here.state, visit.job),
                    .since = turn,
                    .finish = district_.horizon};
    here.gangs |= only(gang);
  }
  join(gang, worker, turn);
  return true;
}

void Timeline::join(int gang, int worker, int turn) {
  Gang& joined = gangs_[gang];
  const DistrictWorker& who = district_.workers[worker];
  turns_[std::min(joined.finish, district_.horizon)].endings &= ~only(gang);
  joined.left -= joined.rate * (turn - joined.since) +
                 (walks_[worker].position < who.pinned ? who.in_crew->real->progress : 0);
  joined.since = turn;
  joined.rate += who.rate;
  joined.members |= only(worker);
  joined.finish = turn + divide_up(std::max(joined.left, 1), joined.rate);
  turns_[std::min(joined.finish, district_.horizon)].endings |= only(gang);
}

Set Timeline::complete(int gang, int turn) {
  const Gang& ended = gangs_[gang];
  SiteState& here = states_[ended.visit.site];
  here.gangs &= ~only(gang);
  if (const int state = land_.after(here.state, ended.visit.job); state != LandStates::none)
    change(ended.visit.site, state, ended.visit.job, turn);
  for_each_in(ended.members, [&](int worker) {
    Walk& walk = walks_[worker];
    const DistrictWorker& who = district_.workers[worker];
    if (walk.position == who.pinned && who.next && who.next->same(ended.visit))
      walk.comfort += district_.steadiness;
    const int set_out_on = walk.position > 0 ? walk.finish[walk.position - 1] : 0;
    const int walked = walk.arrive[walk.position] - set_out_on;
    walk.comfort -=
        district_.unit * ((worker == gang ? job_charge : help_charge) + walk_charge * walked) / fine;
    if (who.charges != DistrictWorker::lasting) {
      const int charges = district_.world.rules.jobs[ended.visit.job].charges;
      walk.charges -= charges;

      walk.comfort -= charges * district_.unit * district_.horizon / charge_share;
    }
    walk.finish[walk.position++] = static_cast<std::uint8_t>(turn);
  });
  return ended.members;
}

const Completion* Timeline::completion(int site, int job, int turn) const {
  for (int i = states_[site].latest; i >= 0; i = earlier_[i]) {
    if (standing_[i].job == job && standing_[i].turn == turn) return &standing_[i];
  }
  return nullptr;
}

void Timeline::change(int site, int state, int job, int turn) {
  int& now = states_[site].state;
  completions_.push_back({turn, site, state, now, job});
  now = state;
}

Worth Timeline::comfort_gained() const {
  Worth gain = 0;
  for_each_in(playing_, [&](int worker) { gain += walks_[worker].comfort - standing_comfort_[worker]; });
  return gain;
}

void Timeline::adopt(Rounds& rounds) {
  REEVE_ASSERT(whole());
  for (const int site : replayed_) states_[site] = {};
  standing_ = completions_;
  earlier_.clear();
  for (const Completion& one : standing_)
    earlier_.push_back(std::exchange(states_[one.site].latest, count(earlier_)));
  for (const Promise& promise : district_.promises) states_[promise.site].planned |= only(promise.job);
  for (int worker = 0; worker < count(rounds); ++worker) {
    Round& round = rounds[worker];
    const Walk& walk = walks_[worker];
    int kept = 0;
    for (int i = 0; i < round.size; ++i) {
      if (walk.finish[i] == 0 && i >= district_.workers[worker].pinned) continue;
      Visit& visit = round.visits[kept++] = round.visits[i];
      visit.arrive = walk.arrive[i];
      visit.finish = walk.finish[i] != 0 ? walk.finish[i] : static_cast<std::uint8_t>(district_.horizon);
      states_[visit.site].planned |= only(visit.job);
      states_[visit.site].visitors |= only(worker);
    }
    round.size = kept;
    standing_comfort_[worker] = walk.comfort;
  }
  standing_rounds_ = rounds;
  work += count(standing_);
}

}  // namespace reeve
