#include "world/ground/gait.hpp"

namespace reeve {
namespace {

bool applies(const Speed& speed, int type, Set traits) {
  return has(speed.units, type) && (traits & speed.traits) == speed.traits && (traits & speed.unless) == 0;
}

void set_way(Gait& gait, const Feature& way, int index, int step) {
  gait.steps[index] = static_cast<std::int16_t>(step);
  gait.ways[0] |= only(index);
  if (way.diagonal) gait.ways[1] |= only(index);
}

void add_land(Gait& gait, const Rules& rules, const UnitType& kind) {
  for (int i = 0; i < count(rules.terrains); ++i) {
    gait.entries[i] = (kind.arms.flies ? 1 : rules.terrains[i].move) * rules.fragments;
    if (!rules.terrains[i].stop) gait.passing_terrains |= only(i);
  }
  for (int i = 0; i < count(rules.features); ++i) {
    const Feature& feature = rules.features[i];
    if (feature.step >= 0 && kind.roads) set_way(gait, feature, i, feature.step);
    if (!feature.stop) gait.passing_features |= only(i);
    if (feature.gate && !kind.arms.flies) gait.gates |= only(i);
    if (feature.move == 0 || kind.arms.flies) continue;
    gait.rough |= only(i);
    gait.extras.resize(rules.features.size());
    gait.extras[i] = feature.move * rules.fragments;
  }
}

void add_edges(Gait& gait, const Rules& rules, Set traits) {
  for (const EdgeKind& kind : rules.edges) {
    const Set bit = only(count(gait.edges));
    const int toll = kind.blocks ? no_step : kind.ends_turn ? gait.full : kind.move * rules.fragments;
    gait.edges.push_back({toll, kind.opens, (traits & kind.traits) == kind.traits ? kind.bridges : 0});
    if (toll != 0) gait.tolled |= bit;
    if (kind.blocks) gait.walls |= bit;
  }
}

void add_speed(Gait& gait, const Rules& rules, const Speed& speed) {
  for (int i = 0; i < count(speed.move); ++i) {
    if (speed.move[i] > 0) gait.entries[i] = speed.move[i] * rules.fragments;
  }
  for (int i = 0; i < count(speed.step); ++i) {
    if (speed.step[i] >= 0) set_way(gait, rules.features[i], i, speed.step[i]);
  }
  gait.terrains |= speed.enters;
  for (Set* features : {&gait.blocked, &gait.rough, &gait.passing_features, &gait.gates})
    *features &= ~speed.ignores;
  for (Set* kinds : {&gait.tolled, &gait.walls}) *kinds &= ~speed.crosses;
}

int full_moves(const World& world, int player, int type) {
  int moves = world.rules.units[type].moves;
  if (moves == 0) return 0;
  if (world.rules.units[type].arms.step_time > 0) return world.rules.fragments;
  for (const Speed& speed : world.rules.speeds)
    moves += applies(speed, type, world.players[player].traits) ? speed.moves : 0;
  return std::clamp(moves, 1, 100) * world.rules.fragments;
}

/// `join` is for what lets a unit go, and `meet` for what stops it.
Gait merged(const World& world, int player, Set types, const auto& join, const auto& meet) {
  if (types == 0) return {};
  Gait gait = gait_of(world, player, std::countr_zero(types));
  for_each_in(types & (types - 1), [&](int type) {
    const Gait other = gait_of(world, player, type);
    gait.terrains = join(gait.terrains, other.terrains);
    if (gait.edges.empty()) gait.edges = other.edges;
    for (Set Gait::*bars :
         std::array<Set Gait::*, 6>{&Gait::gates, &Gait::blocked, &Gait::tolled, &Gait::walls,
                                    &Gait::passing_terrains, &Gait::passing_features})
      gait.*bars = meet(gait.*bars, other.*bars);
    gait.most = std::min(gait.most, other.most);
    gait.trespasses = gait.trespasses && other.trespasses;
    // A size stops a unit, like a set with so many members.
    gait.size = std::popcount(meet(only(gait.size) - 1, only(other.size) - 1));
  });
  gait.types = types;
  return gait;
}

}  // namespace

Gait gait_of(const World& world, int player, int type) {
  const Rules& rules = world.rules;
  const UnitType& kind = rules.units[type];
  const Set traits = world.players[player].traits;
  Gait gait{{.terrains = kind.terrains, .blocked = blocking_features(rules)}, player, only(type)};
  gait.full = full_moves(world, player, type);
  add_land(gait, rules, kind);
  if (!kind.arms.flies) add_edges(gait, rules, traits);
  for (const Speed& speed : rules.speeds) {
    if (applies(speed, type, traits)) add_speed(gait, rules, speed);
  }
  gait.size = kind.size;
  if (has(rules.village.units, type) && !kind.arms.flies) gait.corners = rules.village.corners;
  if (rules.war.turn_limit > 0) {
    gait.step_time = kind.arms.step_time;
    gait.trespasses = kind.carries > 0 || (kind.range > 0 && kind.work == 0 && !kind.founds);
  }
  gait.stack = stack_of(rules, type);
  gait.level = level_of(rules, type);
  const bool classed = gait.stack < count(rules.stacks);
  gait.most = classed ? rules.stacks[gait.stack].most : rules.stacking ? Gait::unlimited : 1;
  gait.passes = classed && rules.stacks[gait.stack].passes;
  if (!has(rules.zones.ignored_by, type)) gait.control = rules.zones.control;
  return gait;
}

Gait gait_of_any(const World& world, int player, Set types) {
  return merged(world, player, types, std::bit_or{}, std::bit_and{});
}

Gait gait_of_all(const World& world, int player, Set types) {
  return merged(world, player, types, std::bit_and{}, std::bit_or{});
}

int full_moves(const World& world, const Unit& unit) { return full_moves(world, unit.owner, unit.type); }

int stack_of(const Rules& rules, int type) {
  const auto holds_it = [&](const StackClass& stack) { return has(stack.units, type); };
  return static_cast<int>(std::ranges::find_if(rules.stacks, holds_it) - rules.stacks.begin());
}

int level_of(const Rules& rules, int type) {
  const int stack = stack_of(rules, type);
  return stack < count(rules.stacks) && rules.stacks[stack].apart ? stack + 1 : 0;
}

Set blocking_features(const Rules& rules) {
  return rules.village.blocked | set_where(rules.features, &Feature::blocks);
}

}  // namespace reeve
