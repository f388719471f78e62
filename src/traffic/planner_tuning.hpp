// How `MovePlanner` shares out its effort, as tuned on the Moving AI benchmark.
#pragma once

#include "traffic/guidance.hpp"

namespace reeve::traffic {

// Crowding is the first plan's cost, in percent of the lower bound.
/// From here, planning a few units again gains little, since all the others hem them in.
inline constexpr int busy = 150;
/// From here no path is clear, so meetings must cost less or units would wait for ever to avoid them.
inline constexpr int crowded = 200;
/// From here a guided search that does not hurry is too slow to finish within seconds.
inline constexpr int packed = 400;

inline constexpr int guidance_per_refining = 8;  ///< On a busy map. On others the two get equal work.
inline constexpr int few_units = 12;             ///< For so few, the first search goes on to find short cuts.
inline constexpr int vertices_per_work = 4;      ///< A breadth-first search is that much quicker than others.

// In multiples of the work that the first plan took.
/// A guided search that has made more attempts than this is going round in circles.
inline constexpr int longest_guided_search = 3;
/// More often, the finishes would take a good share of the time; less often, a short budget would yield
/// nothing.
inline constexpr int between_plain_finishes = 4;
/// A finish has less left to do than the first search had, so one that takes longer has met with bad luck.
inline constexpr int longest_plain_finish = 2;

/// With room to spare, a meeting is worth nearly three steps to avoid, and a unit's rest on its goal five.
inline constexpr Guidance::Settings in_the_open{.meeting = 22, .resting = 40, .haste = 1};
/// In a crowd, units on their goals are pushed off whatever is planned.
inline constexpr Guidance::Settings in_a_crowd{.meeting = 12, .resting = 4, .haste = 1};
inline constexpr Guidance::Settings in_a_crush{.meeting = 12, .resting = 4, .haste = 4};

[[nodiscard]] inline Guidance::Settings guidance_for(int crowding) {
  return crowding >= packed ? in_a_crush : crowding >= crowded ? in_a_crowd : in_the_open;
}

/// For the later rounds, which have time: on the whole they take more care than the first, each in its own
/// way.
[[nodiscard]] inline Guidance::Settings varied(Guidance::Settings settings, Random& random) {
  constexpr int most_rethinking = 70;  // In percent; more mostly finds the same paths again.
  constexpr int sixths_less = 1;       // How far the cost of a meeting may go either way.
  constexpr int sixths_more = 2;
  settings.meeting += random.between(-settings.meeting * sixths_less / 6, settings.meeting * sixths_more / 6);
  settings.haste = random.between(0, settings.haste);
  settings.rethink = random.between(settings.rethink, most_rethinking);
  return settings;
}

}  // namespace reeve::traffic
