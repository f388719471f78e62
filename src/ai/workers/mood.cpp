#include "ai/workers/mood.hpp"

#include "ai/workers/forecast.hpp"
#include "world/estate.hpp"

namespace reeve {
namespace {

/// The empire is played in steps of so many turns, and its pace is averaged over spells of so many steps.
constexpr int step_turns = 2;
constexpr int spell_steps = 10;

/// For each step, the mood but for the citizens of the district's towns.
std::vector<int> background(const District& district, const Schedule& schedule) {
  const World& world = district.world;
  const MoodRules& rules = world.rules.mood;
  const int player = district.towns[0].city->owner;
  int cities = 0;
  int others = 0;
  for (const City& city : world.cities) {
    cities += city.owner == player ? 1 : 0;
    others += city.owner == player ? city.size : 0;
  }
  for (const Town& town : district.towns) others -= town.city->size;
  int from_resources = estate(world, player).resources[rules.yield];
  std::vector<int> copies = district.copies;
  std::span<const Improvement> changes = schedule.improvements(count(district.towns));
  std::vector<int> moods;
  for (int turn = 0; turn < district.horizon; turn += step_turns) {
    for (; !changes.empty() && changes[0].turn <= turn; changes = changes.subspan(1)) {
      district.count_resources(changes[0], copies, [&](const Yields& yields, int sign) {
        from_resources += sign * yields[rules.yield];
      });
    }
    moods.push_back(mood_of(rules, traits_on(district.states.eras(), turn), cities, others, from_resources));
  }
  return moods;
}

struct Outcome {
  Worth total = 0;
  std::vector<int> percents;  ///< By step.
};

/// With so much more mood from some step on.
Outcome play(const District& district, Schedule& schedule, std::span<const int> moods, int from, int more) {
  const MoodRules& rules = district.world.rules.mood;
  std::vector<Future> futures;
  futures.reserve(district.towns.size());
  for (int town = 0; town < count(district.towns); ++town)
    futures.emplace_back(district.towns[town], district.states, district.times, schedule.improvements(town));
  Outcome outcome;
  for (int step = 0; step < count(moods); ++step) {
    int mood = moods[step] + (step >= from ? more : 0);
    for (const Future& future : futures) mood += rules.per_citizen * future.size();
    outcome.percents.push_back(growth_percent(rules, mood));
    for (Future& future : futures)
      future.run(std::min(district.horizon, (step + 1) * step_turns), outcome.percents.back());
  }
  for (const Future& future : futures) {
    outcome.total += future.total();
    schedule.work += future.work();
  }
  return outcome;
}

std::vector<Times::Spell> spells_of(std::span<const int> percents, int horizon) {
  std::vector<Times::Spell> spells;
  for (int first = 0; first < count(percents); first += spell_steps) {
    const int steps = std::min(spell_steps, count(percents) - first);
    int sum = 0;
    for (const int percent : percents.subspan(first, steps)) sum += percent;
    if (spells.empty() || spells.back().percent != sum / steps) spells.push_back({0, sum / steps});
    spells.back().until = std::min(horizon, (first + steps) * step_turns);
  }
  return spells;
}

}  // namespace

void price_mood(District& district, Schedule& schedule) {
  const MoodRules& rules = district.world.rules.mood;
  if (rules.yield < 0 || district.states.charter().hooks().forecast) return;
  // Several citizens' worth, since a city grows in whole ones.
  const int nudge = 4 * std::max(1, std::abs(rules.per_citizen));
  constexpr int samples = 5;
  const std::vector<int> moods = background(district, schedule);
  const int stride = divide_up(count(moods), samples);
  std::array<Worth, samples + 1> prices{};
  for (int i = samples - 1; i >= 0; --i) {
    const Worth spread = play(district, schedule, moods, i * stride, nudge).total -
                         play(district, schedule, moods, i * stride, -nudge).total;
    prices[i] = std::max(prices[i + 1], spread / (2 * nudge));
  }
  const std::vector<int> percents = play(district, schedule, moods, 0, 0).percents;
  district.times.spells = spells_of(percents, district.horizon);
  const int length = stride * step_turns;
  for (int turn = 0; turn < district.horizon; ++turn) {
    const int i = turn / length;
    district.times.mood_left.push_back(prices[i] + (prices[i + 1] - prices[i]) * (turn % length) / length);
  }
  schedule.revalue();
}

}  // namespace reeve
