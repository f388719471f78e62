#include "ai/workers/forecast.hpp"

#include "ai/land/plots.hpp"

namespace reeve {

Future::Future(const Town& town, LandStates& states, const Times& times,
               std::span<const Improvement> improvements)
    : town_(town),
      ways_(town.ways),
      states_(states),
      times_(times),
      improvements_(improvements),
      plain_(states.charter().plain() && town.plots.size() + 1 == town.holdings.size()),
      now_{town.city->size, town.city->food},
      unsettled_(town.ways.rules->restless || town.city->worked.empty()),
      held_(count(town.plots)),
      centre_(town.own_plot),
      worked_(town.worked) {
  std::uninitialized_copy_n(town.plots.data(), held_, plots_);
  for (const Plot& plot : town.plots) take(plot, has(worked_, plot.place) ? 1 : 0);
  for (int slot = 0; slot < count(town.holdings) && !plain_; ++slot) {
    const int state = town.holdings[slot].state;
    std::construct_at(&tracts_[slot],
                      Tract{state, state, 0, town.company.empty() ? Company{} : town.company[slot]});
    ripening_ |= states[state].ripens_after > 0 ? only(slot) : 0;
  }
}

Plot Future::plot_of(int place) {
  const Tract& tract = tracts_[town_.slot(place)];
  work_ += 1;
  return town_.plot(states_.yields(tract.ripe, era_, tract.company.all()), place);
}

void Future::take(const Plot& plot, int times) {
  food_ += times * plot.food;
  value_ += times * plot.value;
}

void Future::replace(Plot plot) {
  unsettled_ = unsettled_ || ways_.rules->restless;
  if (plot.place == Town::centre) {
    centre_ = plot;
    return;
  }
  plot.taste += hunger_ * plot.food;
  int at = 0;
  while (plots_[at].place != plot.place) ++at;
  if (has(worked_, plot.place)) {
    take(plots_[at], -1);
    take(plot, 1);
  }
  for (; at > 0 && tastier(plot, plots_[at - 1]); --at) plots_[at] = plots_[at - 1];
  for (; at + 1 < held_ && tastier(plots_[at + 1], plot); ++at) plots_[at] = plots_[at + 1];
  plots_[at] = plot;
}

void Future::ripen(int place) {
  Tract& tract = tracts_[town_.slot(place)];
  tract.ripe = tract.state;

  for (int left = tract.used;
       states_[tract.ripe].ripens_after > 0 && left >= states_[tract.ripe].ripens_after;) {
    left -= states_[tract.ripe].ripens_after;
    tract.ripe = states_.ripened(tract.ripe);
  }
  ripening_ = (ripening_ & ~only(place)) | (states_[tract.ripe].ripens_after > 0 ? only(place) : 0);
  if (place < held_ || place == Town::centre) replace(plot_of(place));
}

void Future::improve(const Improvement& one) {
  if (plain_) return replace(town_.plot(states_[one.state].yields, one.place));
  Tract& tract = tracts_[town_.slot(one.place)];
  if (one.side == Improvement::own) {
    // A job that leaves a growing feature standing keeps the use that it has had.
    if (states_[one.state].growing != states_[tract.state].growing) tract.used = 0;
    tract.state = one.state;
    return ripen(one.place);
  }
  tract.company.states[one.side] = one.state;
  if (states_[tract.ripe].sociable && (one.place < held_ || one.place == Town::centre))
    replace(plot_of(one.place));
}

void Future::begin_era() {
  ++era_;
  centre_ = plot_of(Town::centre);
  food_ = 0;
  value_ = 0;
  for (Plot& plot : std::span(plots_, held_)) {
    plot = plot_of(plot.place);
    plot.taste += hunger_ * plot.food;
    take(plot, has(worked_, plot.place) ? 1 : 0);
  }
  resort({plots_, plots_ + held_});
  unsettled_ = unsettled_ || ways_.rules->restless;
}

int Future::catch_up() {
  for (; !improvements_.empty() && improvements_[0].turn <= turn_; improvements_ = improvements_.subspan(1))
    improve(improvements_[0]);
  int next = improvements_.empty() ? times_.horizon : improvements_[0].turn;
  if (plain_) return next;
  const std::span<const Era> eras = states_.yield_eras();
  if (era_ + 1 < count(eras) && eras[era_ + 1].turn <= turn_) begin_era();
  if (era_ + 1 < count(eras)) next = std::min(next, eras[era_ + 1].turn);
  while (held_ + 1 < count(town_.holdings)) {
    if (town_.holdings[held_].from > turn_) return std::min(next, town_.holdings[held_].from);
    const Plot plot = plot_of(held_);
    std::construct_at(&plots_[held_++], plot);
    replace(plot);
  }
  return next;
}

void Future::season(int hunger) {
  for (Plot& plot : std::span(plots_, held_)) plot.taste += (hunger - hunger_) * plot.food;
  hunger_ = hunger;
  resort({plots_, plots_ + held_});
}

void Future::place_citizens() {
  if (const int hunger = ways_.hunger(now_.size); hunger != hunger_) season(hunger);
  worked_ = 0;
  food_ = 0;
  value_ = 0;
  for_each_in(choose_plots(ways_, {plots_, plots_ + held_}, now_.size, centre_.food), [&](int chosen) {
    worked_ |= only(plots_[chosen].place);
    take(plots_[chosen], 1);
  });

  work_ += 4;
}

int Future::turns_at_this_size(int most, int surplus, int percent) const {
  if (surplus < 0) return now_.size > 1 ? std::min(most, now_.food / -surplus + 1) : most;
  if (now_.size >= ways_.max_size) return most;
  const std::int64_t lacking = std::int64_t{ways_.granary(now_.size) - now_.food} * 100 - crumbs_;
  const std::int64_t each = std::int64_t{surplus} * percent;
  if (lacking > each * most) return most;
  return lacking <= 0 ? 1 : static_cast<int>(divide_up(lacking, each));
}

void Future::pass(int turns, int surplus, int percent) {
  const bool wasted = surplus > 0 && ways_.wastes(now_.size);
  const Worth waste = wasted ? Worth{surplus} * ways_.food(town_.weights) : 0;
  total_ += (value_ + centre_.value - waste) * turns;
  int kept = surplus * turns;
  if (const MoodRules& mood = town_.world->rules.mood; mood.yield >= 0) {
    total_ +=
        Worth{mood.per_citizen} * now_.size * (times_.mood_from(turn_) - times_.mood_from(turn_ + turns));
    const std::int64_t hundredths = std::int64_t{kept} * percent + crumbs_;
    if (kept > 0)
      std::tie(kept, crumbs_) =
          std::pair(static_cast<int>(hundredths / 100), static_cast<int>(hundredths % 100));
  }
  turn_ += turns;
  for_each_in(ripening_ & worked_, [&](int place) {
    tracts_[place].used += turns;
    ripen(place);
  });
  const int before = std::exchange(now_, grown(ways_, now_, kept)).size;
  if (now_.size == before) return;
  // It grows before that turn's jobs end, which matters if its citizens then stay put.
  unsettled_ = ways_.rules->restless;
  if (!unsettled_) place_citizens();
}

void Future::run(int until, int percent) {
  // Ripening is looked at this often, which is far cheaper than to find each tile's turn.
  constexpr int ripening_turns = 4;
  while (turn_ < until) {
    int next = std::min(catch_up(), until);
    if (std::exchange(unsettled_, false)) place_citizens();
    if ((ripening_ & worked_) != 0) next = std::min(next, (turn_ / ripening_turns + 1) * ripening_turns);
    const int surplus = food_ + centre_.food - ways_.eaten(now_.size);
    pass(turns_at_this_size(next - turn_, surplus, percent), surplus, percent);
    work_ += 1;
  }
}

Worth forecast(const Town& town, LandStates& states, const Times& times,
               std::span<const Improvement> improvements, std::int64_t& work) {
  work += 6 + 2 * count(improvements);
  if (const auto& own_forecast = states.charter().hooks().forecast) {
    std::vector<LandChange> changes;
    for (const Improvement& one : improvements) {
      if (one.side == Improvement::own)
        changes.push_back(
            {town.holdings[town.slot(one.place)].tile, states[one.state].land, town.world->turn + one.turn});
    }
    return own_forecast(*town.city, changes, times.horizon) * fine;
  }
  Future future(town, states, times, improvements);
  for (const Times::Spell& spell : times.spells) future.run(spell.until, spell.percent);
  work += future.work();
  return future.total();
}

}  // namespace reeve
