#include "ai/workers/guess.hpp"

namespace reeve {

Guess::Guess(const District& district, const Projects& projects, Schedule& schedule, const Rounds& standing)
    : district_(district),
      projects_(projects),
      schedule_(schedule),
      jobs_(count(district.world.rules.jobs)),
      entries_(district.sites.size() * jobs_),
      standing_(standing.size()),
      standing_worth_(standing.size()) {
  for (int site = 0; site < count(district.sites); ++site) {
    for (int job = 0; job < jobs_; ++job)
      entry(site, job).work = district.states.work(district.sites[site].state, job);
    if (!projects.at(site).empty()) sites_.push_back(site);
  }
  REEVE_ASSERT(!sites_.empty());
  adopt(standing);
}

void Guess::change_hands(const Rounds& from, const Rounds& to, Set changed) {
  for_each_in(changed, [&](int worker) {
    for (const Visit& visit : from[worker].all()) entry(visit).hands &= ~only(worker);
    for (const Visit& visit : to[worker].all()) entry(visit).hands |= only(worker);
  });
}

void Guess::adopt(const Rounds& standing) {
  change_hands(standing_, standing, only(count(standing)) - 1);
  for (const Rounds* rounds : {&std::as_const(standing_), &standing}) {
    for (const Round& round : *rounds) {
      for (const Visit& visit : round.all()) entry(visit).standing_hands = entry(visit).hands;
      schedule_.work += round.size / 6;
    }
  }
  standing_ = standing;
  std::ranges::fill(standing_worth_, std::nullopt);
}

void Guess::refresh() {
  const int site = sites_[std::exchange(next_, (next_ + 1) % count(sites_))];
  ready_ = ready_ || next_ == 0;
  value_planned(site);
  value_unplanned(site);
  std::ranges::fill(standing_worth_, std::nullopt);
}

void Guess::value_planned(int site) {
  Worth later = 0;
  schedule_.for_each_standing(site, [&](const Completion& one) {
    const Worth loss = schedule_.loss_without(site, one.turn).all();
    entry(site, one.job).each_turn = (loss - std::exchange(later, loss) + schedule_.bonus(one)) /
                                     std::max(1, district_.horizon - one.turn);
  });
}

/// The shorter projects come first, so a job gets what it adds to those that must come before it.
void Guess::value_unplanned(int site) {
  // Early, before the town next places its citizens, since a guess had better be too hopeful than not enough.
  int turn = district_.horizon / 4;
  Worth planned = 0;
  Set valued = 0;
  schedule_.for_each_standing(site, [&](const Completion& one) {
    turn = std::max(turn, one.turn);
    planned += has(valued, one.job) ? 0 : entry(site, one.job).each_turn;
    valued |= only(one.job);
  });
  for (const Project& project : projects_.at(site)) {
    Set jobs = 0;
    for (int i = project.carriers; i < project.size; ++i) jobs |= only(project.visits[i].job);
    if ((jobs & ~valued) == 0) continue;
    Worth rest =
        planned + schedule_.gain_with(site, project.result, turn) / std::max(1, district_.horizon - turn);
    for_each_in(jobs & valued, [&](int job) { rest -= entry(site, job).each_turn; });
    for (int i = project.carriers; i < project.size; ++i) {
      if (has(valued, project.visits[i].job)) continue;
      entry(project.visits[i]).each_turn = std::max<Worth>(0, rest) / std::popcount(jobs & ~valued);
      entry(project.visits[i]).work = project.work[i];
    }
    valued |= jobs;
  }
}

Worth Guess::worth(int worker, const Round& round) {
  const DistrictWorker& who = district_.workers[worker];
  int site = who.site;
  int left = district_.horizon - who.ready;
  Worth sum = 0;
  for (int i = 0; i < round.size; ++i) {
    const Visit& visit = round.visits[i];
    const Entry& job = entry(visit);
    const int hands = job.hands == only(worker) ? 1 : std::popcount(job.hands);
    if (visit.site != site) left -= schedule_.routes().from(worker, site, schedule_.work)[visit.site].turns;
    left -= i < who.pinned ? visit.finish - who.ready : divide_up(job.work, who.rate * hands);
    if (left <= 0) break;
    sum += hands == 1 ? job.each_turn * left : job.each_turn * left / hands;
    site = visit.site;
  }
  schedule_.work += round.size / 3;
  return sum;
}

Worth Guess::gain(const Rounds& rounds, Set changed) {
  change_hands(standing_, rounds, changed);
  // Who shares a job goes faster or slower when another takes it up or leaves it.
  Set affected = changed;
  for_each_in(changed, [&](int worker) {
    for (const Round* round : {&std::as_const(standing_)[worker], &rounds[worker]}) {
      for (const Visit& visit : round->all()) {
        if (const Entry& job = entry(visit); job.hands != job.standing_hands) affected |= job.hands;
      }
    }
  });
  Worth gain = 0;
  for_each_in(affected, [&](int worker) { gain += worth(worker, rounds[worker]); });
  change_hands(rounds, standing_, changed);
  for_each_in(affected, [&](int worker) {
    if (!standing_worth_[worker]) standing_worth_[worker] = worth(worker, standing_[worker]);
    gain -= *standing_worth_[worker];
  });
  return gain;
}

}  // namespace reeve
