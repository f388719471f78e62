#include "ai/workers/draft.hpp"

#include <numeric>

namespace reeve {
namespace {

/// A charge is as dear as so many turns, so a builder walks a good way for a better job.
constexpr int charge_turns = 12;
/// A worker gets no more once so many projects in a row prove to add nothing. Each try plays every round.
constexpr int most_tries = 6;

class Drafter {
 public:
  Drafter(const District& district, const Projects& projects, Schedule& schedule, Rounds& rounds)
      : district_(district),
        projects_(projects),
        schedule_(schedule),
        rounds_(rounds),
        bids_(projects.all().size()) {}

  [[nodiscard]] int free_from(int worker) const {
    const Round& round = rounds_[worker];
    return round.size > 0 ? round.all().back().finish : district_.workers[worker].ready;
  }

  /// None is `given` if nothing adds anything.
  Steps give_project(int worker, bool& given) {
    Round& round = rounds_[worker];
    const Round before = round;
    for (int tries = 0; tries < most_tries && round.size < Round::capacity; ++tries) {
      int best = -1;
      co_yield choose_for(worker, best);
      if (best < 0) break;
      const Project rest = projects_.remainder(projects_.all()[best], schedule_);
      round.splice(round.size, 0, std::span(rest.visits).first(rest.size));
      if (schedule_.accept(rounds_, everything, schedule_.score() + 1)) {
        ++edition_;
        given = true;
        break;
      }
      round = before;
      bids_[best].failed = true;
    }
  }

 private:
  /// What a project would add for each turn that it stands. Other projects mostly lower that, so an old
  /// figure is worked out again only when it comes out best (Minoux's lazy greedy, 1978).
  struct Bid {
    Worth each_turn = std::numeric_limits<Worth>::max();
    int edition = -1;
    bool failed = false;
  };
  struct Offer {
    int project = 0;
    int turns = 0;
    int effort = 0;  ///< The turns, and more for any charges.
    Worth windfall = 0;
    Worth rate = 0;
  };

  [[nodiscard]] int charges_left(int worker) const {
    int left = district_.workers[worker].charges;
    if (left == DistrictWorker::lasting) return left;
    for (const Visit& visit : rounds_[worker].all()) left -= district_.world.rules.jobs[visit.job].charges;
    return std::max(0, left);
  }

  void rate(Offer& offer, int start, bool refresh) {
    Bid& bid = bids_[offer.project];
    const int finish = start + offer.turns;
    if (refresh || bid.edition < 0) {
      const Project& project = projects_.all()[offer.project];
      bid = {schedule_.gain_with(project.site, project.result, finish) / (district_.horizon - finish),
             edition_};
    }
    offer.rate = (bid.each_turn * (district_.horizon - finish) + offer.windfall) / offer.effort;
  }

  /// Sets the `chosen` project, if any is worth doing.
  Steps choose_for(int worker, int& chosen) {
    const DistrictWorker& who = district_.workers[worker];
    const Round& round = rounds_[worker];
    const auto legs =
        schedule_.routes().from(worker, round.size > 0 ? round.all().back().site : who.site, schedule_.work);
    const int start = free_from(worker);
    const int charges = charges_left(worker);
    if (charges == 0) co_return;
    offers_.clear();
    for (int i = 0; i < count(bids_); ++i) {
      const Project& project = projects_.all()[i];
      if (bids_[i].failed || legs[project.site].turns == Routes::Leg::unreached ||
          !has(district_.sites[project.site].workers, worker))
        continue;
      const Project rest = projects_.remainder(project, schedule_);
      if (rest.size == 0 || (bids_[i].each_turn <= 0 && rest.windfall <= 0)) continue;
      int turns = std::max(legs[rest.visits[0].site].turns + rest.carriers, rest.opens - start);
      int used = 0;
      for (int step = 0; step < rest.size; ++step) {
        used += charges == DistrictWorker::lasting
                    ? 0
                    : district_.world.rules.jobs[rest.visits[step].job].charges;
        turns +=
            has(who.jobs, rest.visits[step].job) ? divide_up(rest.work[step], who.rate) : district_.horizon;
      }

      if (used > charges || start + turns >= district_.horizon) continue;
      const bool priced = bids_[i].edition >= 0;
      rate(offers_.emplace_back(Offer{i, turns, turns + used * charge_turns, rest.windfall}), start, false);
      if (!priced) co_yield schedule_.fresh_work();
    }
    schedule_.work += count(bids_) / 4 + count(offers_);
    while (!offers_.empty()) {
      Offer& best = *std::ranges::max_element(offers_, {}, &Offer::rate);
      if (best.rate <= 0) break;
      if (bids_[best.project].edition == edition_) {
        chosen = best.project;
        break;
      }
      rate(best, start, true);
      co_yield schedule_.fresh_work();
    }
  }

  const District& district_;
  const Projects& projects_;
  Schedule& schedule_;
  Rounds& rounds_;
  std::vector<Bid> bids_;
  std::vector<Offer> offers_;
  int edition_ = 0;
};

}  // namespace

void settle(Schedule& schedule, Rounds& rounds) {
  while (!schedule.accept(rounds, everything, std::numeric_limits<Worth>::min())) {
    rounds[schedule.fault().first].splice(schedule.fault().second, 1, {});
  }
}

Rounds resume(const District& district, Schedule& schedule) {
  Rounds rounds;
  for (const DistrictWorker& worker : district.workers) rounds.push_back(worker.round);
  settle(schedule, rounds);
  return rounds;
}

Steps extend(const District& district, const Projects& projects, Schedule& schedule, Rounds& rounds,
             int lookahead) {
  Drafter drafter(district, projects, schedule, rounds);
  std::vector<int> waiting(rounds.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  while (!waiting.empty()) {
    const auto first =
        std::ranges::min_element(waiting, {}, [&](int worker) { return drafter.free_from(worker); });
    if (drafter.free_from(*first) >= lookahead) co_return;
    bool given = false;
    co_yield drafter.give_project(*first, given);
    if (!given) waiting.erase(first);
    co_yield schedule.fresh_work();
  }
}

}  // namespace reeve
