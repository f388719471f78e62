#include "ai/workers/schedule.hpp"

#include "ai/workers/forecast.hpp"

namespace reeve {
namespace {

std::uint64_t fingerprint(const Improvement& one) {
  return mix(one.place, static_cast<std::uint64_t>(one.state) << 32 | one.site << 16 | one.turn);
}

void add_in_order(std::vector<Improvement>& improvements, const Improvement& one) {
  improvements.push_back(one);
  for (int i = count(improvements) - 1; i > 0 && improvements[i - 1].turn > one.turn; --i)
    std::swap(improvements[i - 1], improvements[i]);
}

}  // namespace

Schedule::Schedule(const District& district, int longest_walk)
    : Timeline(district, longest_walk),
      district_(district),
      empire_(count(district.towns)),
      standing_(empire_ + 1),
      tried_(standing_),
      differences_(standing_.size()) {
  revalue();
}

void Schedule::revalue() {
  for (int account = 0; account <= empire_; ++account)
    standing_[account].worth = forecast(account, standing_[account].improvements);
}

/// Calls `body(account, improvement)` for each account that a completion bears on.
void Schedule::for_each_entry(const Completion& one, const auto& body) const {
  const WorkSite& site = district_.sites[one.site];
  if (site.town >= 0) body(site.town, Improvement{one.turn, site.place, one.state, one.site});
  if (district_.states.charter().plain()) return;
  const LandState& before = district_.states[one.before];
  const LandState& after = district_.states[one.state];
  if (before.resources != after.resources)
    body(empire_, Improvement{std::max(one.turn, after.resources_from), one.before, one.state, one.site});
  if (before.face == after.face) return;
  for (const Onlooker& other : district_.onlookers[one.site])
    body(other.town, Improvement{one.turn, other.place, one.state, one.site, other.side});
}

Worth Schedule::forecast(int account, std::span<const Improvement> improvements) {
  if (account == empire_) return resources_worth(improvements);
  return reeve::forecast(district_.towns[account], district_.states, district_.times, improvements, work);
}

Worth Schedule::resources_worth(std::span<const Improvement> changes) {
  const Rules& rules = district_.world.rules;
  copies_ = district_.copies;
  Worth total = 0;
  for (const Improvement& change : changes) {
    district_.count_resources(change, copies_, [&](const Yields& yields, int sign) {
      const Worth mood = rules.mood.yield < 0 ? 0 : yields[rules.mood.yield];
      total += sign * (district_.times.from(worth_of(yields, district_.weights), change.turn) +
                       mood * district_.times.mood_from(change.turn));
    });
  }
  work += 2 * count(changes);
  return total;
}

Worth Schedule::bonus(const Completion& one) const {
  const LandStates& states = district_.states;
  const LandState& before = states[one.before];
  const LandState& after = states[one.state];
  const int link = after.paved && !before.paved ? district_.sites[one.site].link_worth : 0;
  return district_.times.from(link + after.income - before.income, one.turn) +
         (one.job >= 0 && one.state != one.before ? states.windfall(one.job) : 0);
}

/// Gives each account that differs the improvements of the last play.
void Schedule::revise() {
  for (int account = 0; account <= empire_; ++account) {
    if (differences_[account] == 0) continue;
    tried_[account].improvements.clear();
    for (const Improvement& one : standing_[account].improvements) {
      if (!replayed(one.site)) tried_[account].improvements.push_back(one);
    }
  }
  for (const Completion& completion : completions()) {
    for_each_entry(completion, [&](int account, const Improvement& one) {
      if (differences_[account] != 0) add_in_order(tried_[account].improvements, one);
    });
  }
}

std::optional<Worth> Schedule::trial(const Rounds& rounds, Set changed) {
  if (!play(rounds, changed)) return std::nullopt;
  Worth score = score_ + comfort_gained();
  std::ranges::fill(differences_, 0);
  const auto enter = [&](const Completion& completion, int sign) {
    score += sign * bonus(completion);
    for_each_entry(completion, [&](int account, const Improvement& one) {
      differences_[account] += sign * fingerprint(one);
    });
  };
  for_each_replaced([&](const Completion& one) { enter(one, -1); });
  for (const Completion& one : completions()) enter(one, 1);
  revise();
  for (int account = 0; account <= empire_; ++account) {
    if (differences_[account] == 0) continue;
    tried_[account].worth = forecast(account, tried_[account].improvements);
    score += tried_[account].worth - standing_[account].worth;
  }
  return score;
}

bool Schedule::accept(Rounds& rounds, Set changed, Worth least) {
  std::optional<Worth> score = trial(rounds, changed);
  if (score == score_ && changed != everything) return false;
  if (score && *score >= least && !whole()) score = trial(rounds, everything);
  if (!score || *score < least) return false;
  adopt(rounds);
  score_ = *score;
  for (int account = 0; account <= empire_; ++account) {
    if (differences_[account] != 0) std::swap(standing_[account], tried_[account]);
  }
  return true;
}

Worth Schedule::gain_with(int site, int state, int turn) {
  const Completion completion{turn, site, state, district_.sites[site].state};
  std::ranges::fill(differences_, 0);
  for_each_entry(completion, [&](int account, const Improvement& one) {
    if (std::exchange(differences_[account], 1) == 0)
      tried_[account].improvements = standing_[account].improvements;
    add_in_order(tried_[account].improvements, one);
  });
  Worth gain = bonus(completion);
  for (int account = 0; account <= empire_; ++account) {
    if (differences_[account] != 0)
      gain += forecast(account, tried_[account].improvements) - standing_[account].worth;
  }
  return gain;
}

Schedule::Loss Schedule::loss_without(int site, int turn) {
  const auto lose = [&](int account, bool own_only) {
    const auto goes = [&](const Improvement& one) {
      return one.site == site && one.turn >= turn && (!own_only || one.side == Improvement::own);
    };
    if (std::ranges::none_of(standing_[account].improvements, goes)) return Worth{0};
    std::vector<Improvement>& fewer = tried_[account].improvements = standing_[account].improvements;
    std::erase_if(fewer, goes);
    return standing_[account].worth - forecast(account, fewer);
  };
  const int town = district_.sites[site].town;
  Loss loss{.tile = town < 0 ? 0 : lose(town, true), .resources = lose(empire_, false)};
  if (!district_.states.sociable()) return loss;
  for (int account = 0; account < empire_; ++account) loss.neighbours += lose(account, false);
  loss.neighbours -= loss.tile;
  return loss;
}

}  // namespace reeve
