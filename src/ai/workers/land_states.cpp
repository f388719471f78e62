#include "ai/workers/land_states.hpp"

#include "base/util.hpp"
#include "world/land.hpp"
#include "world/work.hpp"

namespace reeve {

LandStates::LandStates(const World& world, int player, const Charter& charter, const Gait& gait)
    : world_(world),
      player_(player),
      charter_(charter),
      gait_(gait),
      jobs_(count(world.rules.jobs)),
      roads_(road_features(world.rules)) {
  for (auto& costs : way_costs_) costs.fill(std::numeric_limits<int>::max());
  for (int index = 0; index < count(world.rules.features) && count(ways_) < 8; ++index) {
    if (!has(gait.ways[0], index)) continue;
    const int step = gait.steps[index];
    for (int ways = 0; ways < 256; ++ways) {
      if (!has(ways, count(ways_))) continue;
      way_costs_[0][ways] = std::min(way_costs_[0][ways], step);
      if (has(gait.ways[1], index)) way_costs_[1][ways] = std::min(way_costs_[1][ways], step);
    }
    ways_.push_back(index);
  }
}

int LandStates::of(Tile tile, const City* city) {
  const int index = world_.grid.index(tile);
  const int kind = (charter_.own_city(index) ? 1 : 0) + (charter_.locked(index) ? 2 : 0);
  if (charter_.peculiar(index))
    return intern(world_.land[tile], {{4 + index, city != nullptr ? city->id.value : -1}, tile, city});
  return intern(world_.land[tile], {{kind, city != nullptr ? city->traits : 0}, tile, city});
}

int LandStates::intern(const Land& land, Setting setting) {
  const auto [entry, added] = numbers_.try_emplace({land, setting.key}, count(states_));
  if (!added) return entry->second;
  const Rules& rules = world_.rules;
  LandState state{.entry = gait_.entry(land),
                  .paved = (land.features & roads_) != 0,
                  .land = land,
                  .yields = charter_.yield(setting.tile, land, setting.city)};
  for (int i = 0; i < count(ways_); ++i)
    state.ways |= static_cast<std::uint8_t>(has(land.features, ways_[i]) ? 1 << i : 0);
  for (int job = 0; job < jobs_; ++job) {
    const Job& one = rules.jobs[job];
    if (one.builds != 0 && (land.features & one.builds) == one.builds) state.done |= only(job);
    if (is_source(one.near, land)) state.sources |= only(job);
  }
  states_.push_back(state);
  settings_.push_back(setting);
  next_.resize(next_.size() + jobs_, unknown);
  return entry->second;
}

int LandStates::discover(int state, int job) {
  const int result =
      charter_.allows(settings_[state].tile, states_[state].land, job) ? forced(state, job) : none;
  return next_[state * jobs_ + job] = result;
}

int LandStates::forced(int state, int job) {
  const Land land = states_[state].land;
  const bool in_city = charter_.own_city(world_.grid.index(settings_[state].tile));
  if (!job_fits(world_.rules, land, world_.rules.jobs[job],
                situation_of(world_, settings_[state].tile, world_.players[player_].traits, in_city)))
    return state;
  return intern(worked_over(world_.rules, land, world_.rules.jobs[job], true), settings_[state]);
}

std::span<const Chain> LandStates::chains(int state) {
  const auto [entry, added] = chains_.try_emplace(state);
  std::vector<Chain>& found = entry->second;
  if (added) found.push_back({.result = state});
  for (int i = 0; added && i < count(found) && found[i].length < count(found[i].jobs); ++i) {
    for (int job = 0; job < jobs_; ++job) {
      Chain longer = found[i];
      longer.result = after(found[i].result, job);
      if (longer.result == none) continue;
      longer.work += work(found[i].result, job);
      longer.jobs[longer.length++] = job;
      const auto rival = std::ranges::find(found, longer.result, &Chain::result);
      if (rival == found.end()) {
        found.push_back(longer);
      } else if (rival->length == longer.length && longer.work < rival->work) {
        *rival = longer;
      }
    }
  }
  return std::span(found).subspan(1);
}

}  // namespace reeve
