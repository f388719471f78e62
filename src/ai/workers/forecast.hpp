// What a city will produce over the horizon, as it grows, its citizens move and its tiles change.
#pragma once

#include "ai/workers/town.hpp"

namespace reeve {

/// A city at one moment of a forecast. It takes time by events, not by turns.
class Future {
 public:
  /// The improvements are in order of turn.
  Future(const Town& town, LandStates& states, const Times& times, std::span<const Improvement> improvements);

  /// Plays on to some turn, storing so much of the spare food.
  void run(int until, int percent);

  [[nodiscard]] int size() const { return now_.size; }
  [[nodiscard]] Worth total() const { return total_; }
  [[nodiscard]] int work() const { return work_; }

 private:
  struct Tract {
    int state;
    int ripe;  ///< The same, after its use.
    int used;  ///< Turns, since it began to ripen.
    Company company;
  };

  /// Applies all that is due, and returns the turn of the next thing.
  int catch_up();
  void improve(const Improvement& one);
  void ripen(int place);
  void begin_era();
  [[nodiscard]] Plot plot_of(int place);
  void replace(Plot plot);
  void take(const Plot& plot, int times);
  void season(int hunger);
  void place_citizens();
  [[nodiscard]] int turns_at_this_size(int most, int surplus, int percent) const;
  void pass(int turns, int surplus, int percent);

  const Town& town_;
  const CityWays& ways_;
  LandStates& states_;
  const Times& times_;
  std::span<const Improvement> improvements_;
  bool plain_;  ///< It has no need of `tracts_`.
  int turn_ = 0;
  int era_ = 0;
  Growth now_;
  int hunger_ = 0;  ///< What each food adds to the tastes in `plots_`.
  int crumbs_ = 0;  ///< Hundredths of food.
  bool unsettled_;
  int held_;  ///< Plots, which are those of the first places.
  Plot centre_;
  Set worked_;
  Set ripening_ = 0;
  int food_ = 0;
  Worth value_ = 0;
  Worth total_ = 0;
  int work_ = 0;
  // These leave what is unused uninitialized, which would cost as much as the rest of a forecast.
  union {
    Plot plots_[most_plots];
  };
  union {
    Tract tracts_[most_plots + 1];
  };
};

/// It asks the game's own function if there is one, and adds its effort to `work`.
[[nodiscard]] Worth forecast(const Town& town, LandStates& states, const Times& times,
                             std::span<const Improvement> improvements, std::int64_t& work);

}  // namespace reeve
