#include "ai/workers/land_states.hpp"

#include "base/util.hpp"
#include "world/estate.hpp"
#include "world/land.hpp"
#include "world/work.hpp"

namespace reeve {

LandStates::LandStates(const World& world, int player, const Charter& charter, const Gait& gait,
                       const Yields& weights)
    : world_(world),
      player_(player),
      charter_(charter),
      gait_(gait),
      weights_(weights),
      jobs_(count(world.rules.jobs)),
      roads_(road_features(world.rules)),
      sociable_(charter.hooks().yield_among || (!charter.hooks().tile_yield && has_adjacency(world.rules))),
      eras_(eras_of(world, player, world.players[player].workers.horizon)) {
  const bool own_yields = charter.hooks().yield_among || charter.hooks().tile_yield;
  yield_eras_ = eras_of(world, player, world.players[player].workers.horizon,
                        own_yields ? 0 : yield_traits(world.rules));
  for (const Job& job : world.rules.jobs) {
    job_traits_.push_back(traits_in(job.when));
    windfalls_.push_back(worth_of(job.gives, weights) - worth_of(job.price, weights));
  }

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

int LandStates::of(Tile tile, const City* city, int claimed_on) {
  const int index = world_.grid.index(tile);
  Land land = world_.land[tile];
  if (claimed_on > 0) land.owner = static_cast<std::int8_t>(player_);
  Kind kind{charter_.locked(index) ? -1 : 0, city != nullptr ? city->traits : 0, charter_.situation(tile),
            claimed_on};
  if (land.owner == player_) kind.link_cost = charter_.link_cost(tile);
  if (charter_.peculiar(index)) {
    kind.tile = index + 1;
    kind.city = city != nullptr ? city->id.value + 1 : 0;
  } else {
    land.edges = {};
  }
  return intern(land, {kind, tile, city});
}

int LandStates::intern(const Land& land, Setting setting) {
  const auto [entry, added] = numbers_.try_emplace({land, setting.kind}, count(states_));
  if (!added) return entry->second;
  const Rules& rules = world_.rules;
  LandState state{
      .entry = gait_.entry(land), .paved = (land.features & roads_) != 0, .tile = setting.tile, .land = land};
  if (!charter_.hooks().yield_among)
    state.yields = charter_.yield(setting.tile, land, setting.kind.situation, setting.city, {});
  for (int i = 0; i < count(ways_); ++i)
    state.ways |= static_cast<std::uint8_t>(has(land.features, ways_[i]) ? 1 << i : 0);
  for (int job = 0; job < jobs_; ++job) {
    const Job& one = rules.jobs[job];
    if (is_built(land, one)) state.done |= only(job);
    if (is_source(one.near, land)) state.sources |= only(job);
    if ((land.features & one.apart) != 0) state.repels |= only(job);
  }
  if (sociable_) add_neighbourly(state, setting);
  if (!charter_.plain()) add_holdings(state, setting);
  states_.push_back(state);
  settings_.push_back(setting);
  next_.resize(next_.size() + jobs_);
  later_.resize(later_.size() + yield_eras_.size() - 1);
  return entry->second;
}

/// A face is a sum with one term for each effect that counts the land, so the faces around a tile add up to a
/// hash of all that the rules can ask about them.
void LandStates::add_neighbourly(LandState& state, const Setting& setting) const {
  if (charter_.hooks().yield_among) {
    state.sociable = true;
    state.face = mix(1, states_.size());
    return;
  }
  const std::vector<Effect>& effects = world_.rules.effects;
  for (int i = 0; i < count(effects); ++i) {
    if (!effects[i].beside.needed()) continue;
    state.face += counts(effects[i].beside, state.land) ? mix(1, i) : 0;
    for (const Era& era : yield_eras_) {
      Situation then = setting.kind.situation;
      then.traits = era.traits | (setting.city != nullptr ? setting.city->traits : 0);
      state.sociable = state.sociable || holds(effects[i].when, state.land, then);
    }
  }
}

void LandStates::add_holdings(LandState& state, const Setting& setting) const {
  const Rules& rules = world_.rules;
  Situation situation = setting.kind.situation;
  if (!situation.city) state.income = -worth_of(upkeep_of(rules, state.land), weights_);
  if (charter_.hooks().empire_gain)
    state.income += Worth{charter_.hooks().empire_gain(setting.tile, state.land)} * fine;
  if (!situation.city) state.growing = growing_feature(rules, state.land);
  if (state.growing >= 0)
    state.ripens_after = std::max(1, rules.features[state.growing].grows_after - state.land.use);
  if (state.land.owner != player_) return;
  const auto resources = [&](Set traits) {
    situation.traits = traits;
    return charter_.worth_linking(resources_of(rules, state.land, situation), setting.kind.link_cost);
  };
  state.resources = resources(eras_.back().traits);
  if (charter_.worth_linking(state.resources, Charter::no_link) != state.resources)
    state.income -= setting.kind.link_cost;
  for (auto era = eras_.begin(); state.resources != 0; ++era) {
    state.resources_from = std::max(era->turn, setting.kind.claimed_on);
    if (resources(era->traits) == state.resources) break;
  }
}

std::optional<int> LandStates::first_allowed(int state, int job) const {
  const Setting& setting = settings_[state];
  Land land = states_[state].land;
  Situation situation = setting.kind.situation;
  for (const Era& era : eras_) {
    if (era.turn > 0 && ((era.traits ^ situation.traits) & job_traits_[job]) == 0) continue;
    situation.traits = era.traits;
    if (!charter_.allows(setting.tile, land, job, situation)) continue;
    land.owner = -1;
    const bool waits =
        setting.kind.claimed_on > era.turn && !charter_.allows(setting.tile, land, job, situation);
    return waits ? setting.kind.claimed_on : era.turn;
  }
  return std::nullopt;
}

int LandStates::discover(int state, int job) {
  const std::optional<int> opens = first_allowed(state, job);
  const Job& asked = world_.rules.jobs[job];
  const int result =
      opens ? intern(worked_over(world_.rules, states_[state].land, asked, true), settings_[state]) : none;
  next_[state * jobs_ + job] = {result, opens.value_or(0)};
  return result;
}

int LandStates::forced(int state, int job) {
  const Land land = states_[state].land;
  if (!job_fits(world_.rules, land, world_.rules.jobs[job], settings_[state].kind.situation)) return state;
  return intern(worked_over(world_.rules, land, world_.rules.jobs[job], true), settings_[state]);
}

const Yields& LandStates::yields(int state, int era, std::span<const int> around) {
  const auto compute = [&](std::span<const PlannedLand> neighbours) {
    const Setting& setting = settings_[state];
    Situation then = setting.kind.situation;
    then.traits = yield_eras_[era].traits;
    return charter_.yield(setting.tile, states_[state].land, then, setting.city, neighbours);
  };
  if (!states_[state].sociable) {
    if (era == 0) return states_[state].yields;
    std::optional<Yields>& known = later_[state * (yield_eras_.size() - 1) + era - 1];
    if (!known) known = compute({});
    return *known;
  }
  std::uint64_t key = mix(era, state);
  for (const int next : around) key += states_[next].face;
  const auto [entry, added] = among_.try_emplace(key);
  if (added) {
    std::vector<PlannedLand> neighbours;
    for (const int next : around) neighbours.push_back({states_[next].tile, states_[next].land});
    entry->second = compute(neighbours);
  }
  return entry->second;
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
