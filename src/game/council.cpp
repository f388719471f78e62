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

Steps consult(auto& ai, const World& world, int player, std::vector<Advice>& advice) {
  ai.begin(world, player);
  co_yield steps_of(ai);
  advice.push_back(ai.finish());
}

std::int64_t work_to_copy(const World& world) {
  constexpr int work_per_unit = 4;
  return scan_work(world.grid.size()) + work_per_unit * std::ssize(world.units);
}

}  // namespace

Steps Council::advise(const World& world, int player, std::vector<Advice>& advice) {
  if (world.players[player].chart) return advise_under_fog(world, player, advice);
  if (is_only_war(world.rules) && !world.players[player].scouts && !has_villagers(world.rules))
    return ask(Adviser::commander, world, player, advice);
  const bool in_the_way = is_crowded(world.rules) || world.rules.zones.control == Control::bars;
  return in_the_way ? advise_in_turn(world, player, advice) : advise_at_once(world, player, advice);
}

Steps Council::advise_under_fog(const World& world, int player, std::vector<Advice>& advice) {
  const World known = known_world(world, player);
  co_yield 2 * work_to_copy(world);
  co_yield advise(known, player, advice);
}

std::vector<Council::Adviser> Council::others(const World& world, int player) {
  std::vector<Adviser> all;
  if (world.players[player].scouts) all.push_back(Adviser::scouts);
  if (has_villagers(world.rules)) all.push_back(Adviser::villagers);
  if (has_war(world.rules)) all.push_back(Adviser::commander);
  return all;
}

Steps Council::ask(Adviser adviser, const World& world, int player, std::vector<Advice>& advice) {
  switch (adviser) {
    case Adviser::workers: return consult(workers_, world, player, advice);
    case Adviser::empire: return consult(empire_, world, player, advice);
    case Adviser::scouts: return consult(scouts_, world, player, advice);
    case Adviser::villagers: return consult(villagers_, world, player, advice);
    default: return consult(commander_, world, player, advice);
  }
}

Steps Council::advise_at_once(const World& world, int player, std::vector<Advice>& advice) {
  if (!is_only_war(world.rules)) co_yield ask(Adviser::workers, world, player, advice);
  if (has_empires(world.rules)) {
    co_yield ask(Adviser::empire, world, player, advice);
    give_way(advice.front(), advice.back());
  }
  const std::vector<Adviser> advisers = others(world, player);
  for (const Adviser adviser : advisers) co_yield ask(adviser, world, player, advice);
  if (has_empires(world.rules) && has_war(world.rules)) hold_fire(advice.back(), advice[1]);
}

/// Each AI sees where those before it have moved their units. So the commands hold only in that order, and
/// the last advice has them all.
Steps Council::advise_in_turn(const World& world, int player, std::vector<Advice>& advice) {
  std::vector<Adviser> advisers = others(world, player);
  advisers.insert(advisers.begin(), Adviser::workers);
  if (has_empires(world.rules)) advisers.insert(advisers.begin(), Adviser::empire);
  std::vector<Command> commands;
  std::optional<World> ahead;
  for (const Adviser adviser : advisers) {
    const World& now = ahead ? *ahead : world;
    co_yield ask(adviser, now, player, advice);
    Advice& one = advice.back();
    if (adviser != advisers.back() && !(one.plans.empty() && one.commands.empty())) {
      rehearse(ahead ? *ahead : ahead.emplace(world), one);
      co_yield work_to_copy(world);
    }
    std::ranges::move(std::exchange(one.commands, {}), std::back_inserter(commands));
  }
  std::ranges::stable_partition(commands, std::not_fn(creates));
  advice.back().commands = std::move(commands);
}

}  // namespace reeve
