#include "ai/workers/forecast.hpp"

#include "world/land.hpp"

namespace reeve {

/// The city at one moment of a forecast.
class Town::Future {
 public:
  explicit Future(const Town& town)
      : ways_(town.ways_), size_(count(town.plots_)), centre_(town.centre_), worked_(town.worked_) {
    std::uninitialized_copy_n(town.plots_.data(), size_, plots_);
    for (const Plot& plot : town.plots_) take(plot, has(worked_, plot.place) ? 1 : 0);
  }

  [[nodiscard]] int food() const { return food_ + centre_.food; }
  [[nodiscard]] Worth value() const { return value_ + centre_.value; }

  void improve(const Plot& plot) {
    if (plot.place == centre) {
      centre_ = plot;
      return;
    }
    int at = 0;
    while (plots_[at].place != plot.place) ++at;
    if (has(worked_, plot.place)) {
      take(plots_[at], -1);
      take(plot, 1);
    }
    for (; at > 0 && tastier(plot, plots_[at - 1]); --at) plots_[at] = plots_[at - 1];
    for (; at + 1 < size_ && tastier(plots_[at + 1], plot); ++at) plots_[at] = plots_[at + 1];
    plots_[at] = plot;
  }

  void place_citizens(int size) {
    const int hunger = ways_.hunger(size);
    if (hunger != 0) season(hunger);
    worked_ = 0;
    food_ = 0;
    value_ = 0;
    for_each_in(choose_plots(ways_, {plots_, plots_ + size_}, size, centre_.food), [&](int chosen) {
      worked_ |= only(plots_[chosen].place);
      take(plots_[chosen], 1);
    });
    if (hunger != 0) season(-hunger);
  }

 private:
  void take(const Plot& plot, int times) {
    food_ += times * plot.food;
    value_ += times * plot.value;
  }

  void season(int hunger) {
    for (int i = 0; i < size_; ++i) plots_[i].taste += hunger * plots_[i].food;
    std::sort(plots_, plots_ + size_, tastier);
  }

  const CityWays& ways_;
  int size_;
  union {  // Leaves the unused plots uninitialized, which would cost as much as the rest of a forecast.
    Plot plots_[centre];
  };
  Plot centre_;
  Set worked_;
  int food_ = 0;
  Worth value_ = 0;
};

Town::Town(const World& world, const City& city, const Yields& weights, const WorkerHooks& hooks)
    : world_(&world),
      city_(&city),
      hooks_(&hooks),
      ways_(world.rules, city),
      weights_(weights),
      kinds_(count(world.rules.yields)) {
  plots_.reserve(24);
  tiles_.reserve(24);
}

int Town::add(Tile tile, const LandState& state) {
  if (tile == city_->tile) {
    centre_ = plot(state, centre);
    return centre;
  }
  const Plot added = plot(state, count(tiles_));
  tiles_.push_back(tile);
  plots_.insert(std::ranges::upper_bound(plots_, added, tastier), added);
  if (contains(city_->worked, tile)) worked_ |= only(added.place);
  return added.place;
}

Plot Town::plot(const LandState& state, int place) const {
  Plot made{.food = ways_.food(state.yields), .place = place};
  for (int i = 0; i < kinds_; ++i) {
    made.taste += state.yields[i] * ways_.taste[i];
    made.value += Worth{state.yields[i]} * weights_[i];
  }
  return made;
}

bool Town::might_work(const Plot& plot) const {
  if (plot.place == centre || has(worked_, plot.place) || hooks_->forecast) return true;
  const int citizens = std::min({ways_.max_worked, ways_.max_size, city_->size + 8});
  const auto beats_it = [&](const Plot& other) {
    return other.taste > plot.taste && other.food >= plot.food;
  };
  return std::ranges::count_if(plots_, beats_it) < citizens;
}

Worth Town::forecast(const LandStates& states, std::span<const Improvement> improvements, int horizon,
                     std::int64_t& work) const {
  work += 6 + 2 * count(improvements);
  if (hooks_->forecast) {
    std::vector<LandChange> changes;
    for (const Improvement& one : improvements) {
      changes.push_back({one.place == centre ? city_->tile : tiles_[one.place], states[one.state].land,
                         world_->turn + one.turn});
    }
    return hooks_->forecast(*city_, changes, horizon) * fine;
  }
  Future future(*this);
  Growth now{city_->size, city_->food};
  bool unsettled = ways_.rules->restless || city_->worked.empty();
  Worth total = 0;
  auto next = improvements.begin();
  for (int turn = 0; turn < horizon;) {
    for (; next != improvements.end() && next->turn <= turn; ++next) {
      future.improve(plot(states[next->state], next->place));
      unsettled = unsettled || ways_.rules->restless;
    }
    if (std::exchange(unsettled, false)) future.place_citizens(now.size);
    const int surplus = future.food() - ways_.eaten(now.size);
    int turns = (next != improvements.end() ? std::min(next->turn, horizon) : horizon) - turn;
    if (surplus >= 0 && now.size < ways_.max_size) {
      const int lacking = ways_.granary(now.size) - now.food;
      if (lacking <= surplus * turns) turns = lacking <= 0 ? 1 : divide_up(lacking, surplus);
    } else if (surplus < 0 && now.size > 1) {
      turns = std::min(turns, now.food / -surplus + 1);
    }
    total += future.value() * turns;
    turn += turns;
    const int before = now.size;
    now = grown(ways_, now, surplus * turns);
    if (now.size != before) future.place_citizens(now.size);
    work += now.size != before || ways_.rules->restless ? 5 : 1;
  }
  return total;
}

}  // namespace reeve
