#include "ai/workers/annealer.hpp"

namespace reeve {
namespace {

/// By how many of `District::unit` a guess may fall short. This turns away three changes in four, and one in
/// thirty of those that would have been made.
constexpr int guess_margin = 6;
/// After this percentage of the changes that are played, a site is valued afresh. More costs more than it
/// saves.
constexpr int refresh_percent = 20;
/// With less work than this for each project, valuing them all would take most of it.
constexpr int guess_work = 60;

/// A guess knows nothing of charges, or of what a job costs, or does for other tiles.
bool can_be_guessed(const District& district) {
  const auto lasts = [](const DistrictWorker& worker) { return worker.charges == DistrictWorker::lasting; };
  return district.states.charter().plain() && std::ranges::all_of(district.workers, lasts);
}

}  // namespace

Annealer::Annealer(const District& district, const Projects& projects, Schedule& schedule, Rounds rounds,
                   std::int64_t allowance, int heat)
    : district_(district),
      projects_(projects),
      schedule_(schedule),
      rounds_(std::move(rounds)),
      best_(rounds_),
      best_score_(schedule.score()),
      allowance_(allowance),
      end_(schedule.work + allowance),
      heat_(heat),
      random_{static_cast<std::uint64_t>(district.world.turn)} {
  if (can_be_guessed(district) && allowance > std::int64_t{guess_work} * count(projects.all()))
    guess_.emplace(district, projects, schedule, rounds_);
}

void Annealer::step() {
  if (guess_ && !guess_->ready()) return guess_->refresh();
  schedule_.work += 4;
  undo_.clear();
  changed_ = 0;
  if (!propose()) return;
  const Worth tolerated = tolerance();
  if (!is_hopeful(tolerated) || !schedule_.accept(rounds_, changed_, schedule_.score() - tolerated)) {
    for (const auto& [worker, round] : undo_) rounds_[worker] = round;
    return;
  }
  if (guess_) guess_->adopt(rounds_);
  if (schedule_.score() <= best_score_) return;
  best_score_ = schedule_.score();
  best_ = rounds_;
}

/// A change that is guessed to make no difference at all is mostly in visits that are passed over.
bool Annealer::is_hopeful(Worth tolerated) {
  if (!guess_ || changed_ == everything) return true;
  const Worth gain = guess_->gain(rounds_, changed_);
  if (gain == 0 || gain < -tolerated - guess_margin * district_.unit) return false;
  if (random_.chance(refresh_percent)) guess_->refresh();
  return true;
}

/// The temperature times a number that is exponentially distributed: the logarithm of a uniform one, taken in
/// base 2 from its leading zeros and the bits that follow.
Worth Annealer::tolerance() {
  const std::uint64_t bits = random_.next() | 1;
  const int zeros = std::countl_zero(bits);
  const auto sixteenths = 16 * zeros + 15 - static_cast<int>(bits << zeros >> 59 & 15);
  const std::int64_t left = std::max<std::int64_t>(0, end_ - schedule_.work) * 256 / allowance_;
  return district_.unit * heat_ * left * sixteenths / (256 * 16);
}

/// Each number is the percentage of proposals that a move gets, and `pave` has the last 3.
bool Annealer::propose() {
  int roll = random_.below(100);
  if ((roll -= 17) < 0) return insert(false);
  if ((roll -= 17) < 0) return insert(true);
  if ((roll -= 7) < 0) return remove();
  if ((roll -= 21) < 0) return relocate();
  if ((roll -= 9) < 0) return exchange();
  if ((roll -= 4) < 0) return transpose();
  if ((roll -= 7) < 0) return reverse();
  if ((roll -= 7) < 0) return cross();
  return roll < 8 ? share() : pave();
}

Round& Annealer::edit(int worker) {
  if (!has(changed_, worker)) undo_.emplace_back(worker, rounds_[worker]);
  changed_ |= only(worker);
  return rounds_[worker];
}

/// Early ones more often: only the first jobs are carried out before the next review. Without `with_end` its
/// position is the round's size only if the round has no visit to move.
Annealer::Slot Annealer::any_slot(bool with_end) {
  const int worker = random_.below(count(rounds_));
  const int pinned = district_.workers[worker].pinned;
  const int choices = std::max(1, rounds_[worker].size - pinned + (with_end ? 1 : 0));
  const int pick = random_.below(choices);
  return {worker, pinned + (random_.chance(75) ? std::min(pick, random_.below(choices)) : pick)};
}

int Annealer::site_before(Slot slot) const {
  return slot.position > 0 ? rounds_[slot.worker].visits[slot.position - 1].site
                           : district_.workers[slot.worker].site;
}

int Annealer::turn_before(Slot slot) const {
  return slot.position > 0 ? rounds_[slot.worker].visits[slot.position - 1].finish
                           : district_.workers[slot.worker].ready;
}

/// The nearest of a few.
Annealer::Slot Annealer::slot_near(int site, int except) {
  const auto legs = schedule_.routes().from(except, site, schedule_.work);
  Slot best = any_slot(true);
  for (int tries = random_.below(2 * count(rounds_)); tries > 0; --tries) {
    const Slot slot = any_slot(true);
    if (slot.worker != except && legs[site_before(slot)].turns < legs[site_before(best)].turns) best = slot;
  }
  return best;
}

/// The last one at which the worker is free by some turn.
Annealer::Slot Annealer::slot_at_turn(int worker, int turn) const {
  Slot slot{worker, district_.workers[worker].pinned};
  while (slot.position < rounds_[worker].size && rounds_[worker].visits[slot.position].finish <= turn)
    ++slot.position;
  return slot;
}

/// Of a few other workers, the one that is nearest a site at some turn.
int Annealer::other_than(int worker, int site, int turn) {
  const auto legs = schedule_.routes().from(worker, site, schedule_.work);
  const auto distance = [&](int other) { return legs[site_before(slot_at_turn(other, turn))].turns; };
  const auto any_other = [&] { return (worker + 1 + random_.below(count(rounds_) - 1)) % count(rounds_); };
  int best = any_other();
  for (int tries = random_.below(count(rounds_)); tries > 0; --tries) {
    if (const int other = any_other(); distance(other) < distance(best)) best = other;
  }
  return best;
}

/// How many visits to take together: one, or those on one site, or on a few. 0 at the end of a round.
int Annealer::run_from(Slot slot) {
  const std::span<const Visit> rest = rounds_[slot.worker].all().subspan(slot.position);
  if (rest.empty() || random_.chance(35)) return std::min(1, count(rest));
  int length = 1;
  while (length < count(rest) && (rest[length].site == rest[length - 1].site || random_.chance(30))) ++length;
  return length;
}

bool Annealer::insert(bool replace) {
  const Slot slot = any_slot(!replace);
  const int length = replace ? run_from(slot) : 0;
  const bool at_next = slot.position < rounds_[slot.worker].size && random_.chance(50);
  int site = at_next ? rounds_[slot.worker].visits[slot.position].site : site_before(slot);
  if (random_.chance(20)) site = projects_.all()[random_.below(count(projects_.all()))].site;
  for (int steps = 0; steps < 8; ++steps) {
    if (const std::span<const Project> here = projects_.at(site); !here.empty() && random_.chance(60)) {
      const Project& project = here[random_.below(count(here))];
      const Project rest = replace && length > 0 && rounds_[slot.worker].visits[slot.position].site == site
                               ? project
                               : projects_.remainder(project, schedule_);
      if (rest.size > 0) {
        edit(slot.worker).splice(slot.position, length, std::span(rest.visits).first(rest.size));
        return true;
      }
    }
    const WorkSite& from = district_.sites[site];
    if (from.degree > 0) site = from.neighbours[random_.below(from.degree)];
  }
  return false;
}

bool Annealer::remove() {
  const Slot slot = any_slot(false);
  const int length = run_from(slot);
  if (length > 0) edit(slot.worker).splice(slot.position, length, {});
  return length > 0;
}

bool Annealer::relocate() {
  const Slot from = any_slot(false);
  const int length = run_from(from);
  if (length == 0) return false;
  const Round source = rounds_[from.worker];
  const int pinned = district_.workers[from.worker].pinned;
  Slot to{from.worker, random_.between(pinned, source.size)};
  if (random_.chance(50)) to = slot_near(source.visits[from.position].site, from.worker);
  if (to.worker == from.worker && to.position >= from.position) {
    if (to.position <= from.position + length) return false;
    to.position -= length;
  }
  edit(from.worker).splice(from.position, length, {});
  edit(to.worker).splice(to.position, 0, source.part(from.position, length));
  return true;
}

bool Annealer::exchange() {
  Slot one = any_slot(false);
  if (one.position == rounds_[one.worker].size) return false;
  Slot other{one.worker, random_.between(district_.workers[one.worker].pinned, rounds_[one.worker].size - 1)};
  if (random_.chance(60)) other = slot_near(rounds_[one.worker].visits[one.position].site, one.worker);
  if (other.position < one.position) std::swap(one, other);
  const int length = run_from(one);
  const int other_length = run_from(other);
  if (length == 0 || other_length == 0 ||
      (one.worker == other.worker && one.position + length > other.position))
    return false;
  const Round first = rounds_[one.worker];
  const Round second = rounds_[other.worker];
  edit(other.worker).splice(other.position, other_length, first.part(one.position, length));
  edit(one.worker).splice(one.position, length, second.part(other.position, other_length));
  return true;
}

/// Two jobs change places in every round, so that those who share one move together.
bool Annealer::transpose() {
  const Slot slot = any_slot(false);
  const Round& round = rounds_[slot.worker];
  if (slot.position + 1 >= round.size) return false;
  const Visit one = round.visits[slot.position];
  const Visit other = round.visits[random_.between(slot.position + 1, round.size - 1)];
  for (int worker = 0; worker < count(rounds_); ++worker) {
    for (int i = district_.workers[worker].pinned; i < rounds_[worker].size; ++i) {
      const Visit visit = rounds_[worker].visits[i];
      if (visit.same(one) || visit.same(other)) edit(worker).visits[i] = visit.same(one) ? other : one;
    }
  }
  return true;
}

/// The sites are taken in the opposite order, but the jobs on each keep theirs.
bool Annealer::reverse() {
  const Slot slot = any_slot(false);
  const int left = rounds_[slot.worker].size - slot.position;
  if (left < 2) return false;
  const auto first = edit(slot.worker).visits.begin() + slot.position;
  const auto last = first + random_.between(2, left);
  std::reverse(first, last);
  for (auto run = first; run != last;) {
    const auto end = std::find_if(run, last, [&](const Visit& visit) { return visit.site != run->site; });
    std::reverse(std::exchange(run, end), end);
  }
  return true;
}

/// Two workers swap all that they have left from about the same turn.
bool Annealer::cross() {
  if (count(rounds_) < 2) return false;
  const Slot one = any_slot(true);
  const int turn = turn_before(one) + random_.between(-2, 6);
  const Slot other = slot_at_turn(other_than(one.worker, site_before(one), turn), turn);
  const Round first = rounds_[one.worker];
  const Round second = rounds_[other.worker];
  edit(one.worker).splice(one.position, first.size - one.position, second.all().subspan(other.position));
  edit(other.worker).splice(other.position, second.size - other.position, first.all().subspan(one.position));
  return true;
}

/// Another worker helps with a job, which may be one in progress.
bool Annealer::share() {
  Slot slot = any_slot(false);
  if (slot.position == 1 && random_.chance(30)) slot.position = 0;
  const int length = run_from(slot);
  if (length == 0 || count(rounds_) < 2) return false;
  const Round shared = rounds_[slot.worker];
  const Visit& first = shared.visits[slot.position];
  const int turn = random_.between(first.arrive - 3, first.finish - 2);
  const Slot helper = slot_at_turn(other_than(slot.worker, first.site, turn), turn);
  const int dropped = random_.chance(30) ? run_from(helper) : 0;
  edit(helper.worker).splice(helper.position, dropped, shared.part(slot.position, length));
  return true;
}

/// A worker builds a road on a tile that it stands on or passes, for the sake of later walks.
bool Annealer::pave() {
  const Slot slot = any_slot(false);
  if (slot.position == rounds_[slot.worker].size) return false;
  const int start = site_before(slot);
  const auto legs = schedule_.routes().from(slot.worker, start, schedule_.work);
  int site = rounds_[slot.worker].visits[slot.position].site;
  while (site != start && random_.chance(60)) site = legs[site].from;
  LandStates& states = district_.states;
  const int state = district_.sites[site].state;
  for (const Chain& chain : states.chains(state)) {
    const Visit visit = district_.visit(site, state, chain.jobs[0]);
    if (chain.length > 1 || states[chain.result].ways == states[state].ways || schedule_.planned(visit))
      continue;
    edit(slot.worker).splice(slot.position, 0, {&visit, 1});
    changed_ = everything;  // Anyone may use the road.
    return true;
  }
  return false;
}

}  // namespace reeve
