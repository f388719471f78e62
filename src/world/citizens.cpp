#include "world/citizens.hpp"

namespace reeve {
namespace {

struct Choice {
  Set plots = 0;
  int idle = 0;  ///< Citizens who could work a tile and do not.
  int food = 0;
};

/// Makes the move of one citizen that gives up least taste for each food still wanted. False if none adds
/// food.
bool move_towards_food(std::span<const Plot> plots, int least_taste, int wanted, Choice& choice) {
  struct {
    int from = -1;
    int to = -1;
    std::int64_t loss = 1;
    int gain = 0;
  } best;
  const auto consider = [&](int from, int taste, int food, int to) {
    const int gain = std::min(plots[to].food - food, wanted);
    const std::int64_t loss = taste - plots[to].taste;
    if (gain > 0 && (best.to < 0 || loss * best.gain < best.loss * gain)) best = {from, to, loss, gain};
  };
  int richest = 0;
  for (int to = 0; to < count(plots); ++to) {
    if (has(choice.plots, to) || plots[to].food <= richest) continue;  // An earlier plot beats it both ways.
    richest = plots[to].food;
    if (choice.idle > 0) consider(-1, least_taste, 0, to);
    for (Set left = choice.plots; left != 0;) {
      const int from = 63 - std::countl_zero(left);
      left ^= only(from);
      consider(from, plots[from].taste, plots[from].food, to);
    }
  }
  if (best.to < 0) return false;
  choice.plots |= only(best.to);
  choice.food += plots[best.to].food;
  if (best.from < 0) {
    --choice.idle;
  } else {
    choice.plots ^= only(best.from);
    choice.food -= plots[best.from].food;
  }
  return true;
}

bool outdoes(const Plot& a, const Plot& b) {
  constexpr std::uint32_t borrows = 0x80808080;
  return a.basket != b.basket && (((a.basket | borrows) - b.basket) & borrows) == borrows;
}

/// Moves the last citizens of a choice of the first plots to those of the same taste that fewest outdo.
void settle_tie(std::span<const Plot> plots, Choice& choice) {
  const int taken = std::countr_one(choice.plots);
  if (taken == 0 || taken == count(plots) || plots[taken].taste != plots[taken - 1].taste) return;
  int first = taken - 1;
  int last = taken;
  while (first > 0 && plots[first - 1].taste == plots[taken].taste) --first;
  while (last + 1 < count(plots) && plots[last + 1].taste == plots[taken].taste) ++last;
  const std::span<const Plot> tied = plots.subspan(first, last - first + 1);
  if (std::ranges::count(tied, tied[0].basket, &Plot::basket) == count(tied)) return;
  std::array<int, most_plots>
      ranks;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled as far as is read.
  for (int i = first; i <= last; ++i) {
    const auto beats_it = [&](const Plot& other) { return outdoes(other, plots[i]); };
    ranks[i - first] =
        static_cast<int>(std::ranges::count_if(plots.first(last + 1), beats_it)) * most_plots + i;
  }
  std::sort(ranks.begin(), ranks.begin() + count(tied));
  choice.plots &= only(first) - 1;
  for (int i = first; i < taken; ++i) {
    const int chosen = ranks[i - first] % most_plots;
    choice.plots |= only(chosen);
    choice.food += plots[chosen].food - plots[i].food;
  }
}

}  // namespace

Set choose_plots(const CityWays& ways, std::span<const Plot> plots, int size, int centre_food) {
  const CityRules& rules = *ways.rules;
  Choice choice{.idle = std::min(size, ways.max_worked), .food = centre_food};
  for (int i = 0; i < count(plots) && choice.idle > 0 && plots[i].taste >= rules.least_taste; ++i) {
    choice = {choice.plots | only(i), choice.idle - 1, choice.food + plots[i].food};
  }
  if (rules.ties_by_rank) settle_tie(plots, choice);
  const Set favourite = choice.plots;
  const int target = rules.food < 0 ? 0 : ways.eaten(size) + (ways.wastes(size) ? 0 : rules.surplus);
  while (choice.food < target && move_towards_food(plots, rules.least_taste, target - choice.food, choice)) {
  }
  return choice.food >= ways.eaten(size) ? choice.plots : favourite;
}

}  // namespace reeve
