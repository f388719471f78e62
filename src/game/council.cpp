#include "game/council.hpp"

#include <set>

#include "world/expansion.hpp"
#include "world/fog.hpp"
#include "world/village.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

bool is_only_war(const Rules& rules) { return has_war(rules) && rules.jobs.empty() && !has_empires(rules); }

/// Drops what one advice says of the units that another has plans for.
void give_way(Advice& advice, const Advice& to) {
  const auto taken = [&](UnitId unit) {
    return std::ranges::binary_search(to.plans, unit, {}, &Advice::Plan::unit);
  };
  std::erase_if(advice.plans, [&](const Advice::Plan& plan) { return taken(plan.unit); });
  std::erase_if(advice.commands, [&](const Command& command) { return taken(unit_of(command)); });
}

/// A soldier that is on its way in this turn will not be where it aimed from.
void hold_fire(Advice& commander, const Advice& empire) {
  std::set<UnitId> leaving;
  for (const Command& command : empire.commands) leaving.insert(unit_of(command));
  std::erase_if(commander.commands, [&](const Command& command) {
    return std::holds_alternative<Attack>(command) && leaving.contains(unit_of(command));
  });
}

/// These add something to the world, whose id is not yet known. So they come last.
bool creates(const Command& command) {
  return std::holds_alternative<Build>(command) || std::holds_alternative<Found>(command);
}

/// Carries out the rest of an advice. A settler stays where it is to found its city.
void rehearse(World& world, const Advice& advice) {
  remember_plans(world, advice);
  std::vector<Command> commands = advice.commands;
  std::erase_if(commands, creates);
  apply_all(world, advice.player, commands);
  for (const Command& command : advice.commands) {
    Unit* settler = std::holds_alternative<Found>(command) ? world.find(unit_of(command)) : nullptr;
    if (settler != nullptr) settler->spent = full_moves(world, *settler);
  }
}

}  // namespace

std::vector<Advice> Council::advise(const World& world, int player) {
  if (world.players[player].chart) return advise(known_world(world, player), player);
  if (is_only_war(world.rules) && !world.players[player].scouts && !has_villagers(world.rules)) {
    std::vector<Advice> advice;
    advice.push_back(commander_.advise(world, player));
    return advice;
  }
  const bool in_the_way = is_crowded(world.rules) || world.rules.zones.control == Control::bars;
  return in_the_way ? advise_in_turn(world, player) : advise_at_once(world, player);
}

std::vector<Council::Adviser> Council::others(const World& world, int player) {
  std::vector<Adviser> all;
  if (world.players[player].scouts)
    all.emplace_back([=, this](const World& now) { return scouts_.advise(now, player); });
  if (has_villagers(world.rules))
    all.emplace_back([=, this](const World& now) { return villagers_.advise(now, player); });
  if (has_war(world.rules))
    all.emplace_back([=, this](const World& now) { return commander_.advise(now, player); });
  return all;
}

std::vector<Advice> Council::advise_at_once(const World& world, int player) {
  std::vector<Advice> advice;
  if (!is_only_war(world.rules)) advice.push_back(workers_.advise(world, player));
  if (has_empires(world.rules)) {
    advice.push_back(empire_.advise(world, player));
    give_way(advice.front(), advice.back());
  }
  for (const Adviser& adviser : others(world, player)) advice.push_back(adviser(world));
  if (has_empires(world.rules) && has_war(world.rules)) hold_fire(advice.back(), advice[1]);
  return advice;
}

/// Each AI sees where those before it have moved their units. So the commands hold only in that order, and
/// the last advice has them all.
std::vector<Advice> Council::advise_in_turn(const World& world, int player) {
  std::vector<Adviser> advisers = others(world, player);
  advisers.emplace(advisers.begin(), [=, this](const World& now) { return workers_.advise(now, player); });
  if (has_empires(world.rules))
    advisers.emplace(advisers.begin(), [=, this](const World& now) { return empire_.advise(now, player); });
  std::vector<Advice> advice;
  std::vector<Command> commands;
  std::optional<World> ahead;
  for (const Adviser& adviser : advisers) {
    Advice& one = advice.emplace_back(adviser(ahead ? *ahead : world));
    if (&adviser != &advisers.back() && !(one.plans.empty() && one.commands.empty()))
      rehearse(ahead ? *ahead : ahead.emplace(world), one);
    std::ranges::move(std::exchange(one.commands, {}), std::back_inserter(commands));
  }
  std::ranges::stable_partition(commands, std::not_fn(creates));
  advice.back().commands = std::move(commands);
  return advice;
}

}  // namespace reeve
