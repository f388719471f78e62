// The win chance that a game asks for: the fight itself, played out by the world's rules and the commander's.
#include "ai/commander/odds.hpp"
#include "reeve/ai/commander.hpp"
#include "world/crowding.hpp"
#include "world/ground/theatre.hpp"
#include "world/turn.hpp"
#include "world/war/genome.hpp"

namespace reeve {
namespace {

/// It stops after the first few if all have gone one way. More narrow the estimate by their root.
constexpr int first_trials = 16;
constexpr int most_trials = 64;
/// A force that is further off, or on its enemy's own tile, walks up from so many moves away.
constexpr int shortest_approach = 8;
constexpr int longest_approach = 13;
/// In steps or shots, whichever are slower.
constexpr int longest_trial = 80;
/// Where turns are short ticks, it begins no more trials than the fewest once it has played so many.
constexpr int turns_for_trials = 2500;
constexpr int fewest_trials = 4;

/// The two sides alone on their land.
class Arena {
 public:
  Arena(const World& world, std::span<const UnitId> force, std::span<const UnitId> defenders)
      : start_(world) {
    attacker_ = world.find(force[0])->owner;
    defender_ = world.find(defenders[0])->owner;
    const Tile from = world.find(force[0])->tile;
    post_ = world
                .find(std::ranges::min(
                    defenders, {}, [&](UnitId id) { return world.grid.steps(from, world.find(id)->tile); }))
                ->tile;
    if (attacker_ == defender_) {
      if (count(start_.players) == 1) start_.players.emplace_back();
      attacker_ = (defender_ + 1) % count(start_.players);
    }
    std::erase_if(start_.units, [&](const Unit& unit) {
      return !contains(force, unit.id) && !contains(defenders, unit.id);
    });
    for (Unit& unit : start_.units) {
      const bool attacks = contains(force, unit.id);
      unit = {.id = unit.id,
              .owner = attacks ? attacker_ : defender_,
              .type = unit.type,
              .tile = unit.tile,
              .wounds = unit.wounds};
      unit.tasks = {{attacks ? Aim::attack : Aim::guard, attacks ? post_ : unit.tile}};
      const UnitType& type = world.rules.units[unit.type];
      beat_ = std::max({beat_, type.arms.step_time, war::period_of(type)});
    }
    for (Player& player : start_.players) player = {.traits = player.traits};
    start_.players[defender_].side.genome.emplace().fallback = Action::nothing;
    start_.rules.war.vital = 0;
    start_.rules.war.objective = -1;
    start_.rules.war.brownout = 100;
    const int apart = world.grid.steps(from, post_);
    if (apart == 0 || apart > longest_approach) find_starts(*world.find(force[0]));
  }

  [[nodiscard]] bool wins(int trial) {
    World world = start_;
    world.random.state = mix(trial, 1);
    for (Unit& unit : starts_.empty() ? std::span<Unit>() : world.units) {
      if (unit.owner == attacker_) unit.tile = starts_[trial % count(starts_)];
    }
    spread_units(world);
    const auto stands = [&](int player) { return std::ranges::count(world.units, player, &Unit::owner) > 0; };
    for (int turn = 0; turn < longest_trial * beat_ && stands(attacker_) && stands(defender_); ++turn) {
      Events events;
      for (const int player : {turn % 2 == 0 ? attacker_ : defender_, turn % 2 == 0 ? defender_ : attacker_})
        apply_all(world, player, ai_.advise(world, player).commands, bench_, events);
      war::run_war(world, bench_.gunnery, events);
      ++world.turn;
      ++turns_;
      for (Unit& unit : world.units) unit.spent = 0;
      pursue(world);
    }
    return stands(attacker_) && !stands(defender_);
  }

  [[nodiscard]] int turns_played() const { return turns_; }

 private:
  /// One at each distance, on the force's own side if it has one.
  void find_starts(const Unit& first) {
    war::Theatre theatre;
    theatre.look(start_);
    const war::Distances& field = theatre.field(first.type, start_.grid.index(post_));
    for (int moves = longest_approach; moves >= shortest_approach || (starts_.empty() && moves > 0);
         --moves) {
      std::optional<Tile> best;
      for (int tile = 0; tile < theatre.size(); ++tile) {
        const auto off = [&](Tile one) {
          return std::pair(start_.grid.steps(one, first.tile), std::abs(one.y - post_.y));
        };
        if (field[tile] == moves && (!best || off(theatre.tile(tile)) < off(*best)))
          best = theatre.tile(tile);
      }
      if (best) starts_.push_back(*best);
    }
  }

  /// Once its target is clear, the force goes on to the defenders that are left.
  void pursue(World& world) const {
    const auto first = std::ranges::find(world.units, attacker_, &Unit::owner);
    const auto prey = std::ranges::find(world.units, defender_, &Unit::owner);
    if (first == world.units.end() || prey == world.units.end()) return;
    const auto is_near = [&](const Unit& unit) {
      return unit.owner == defender_ && is_armed(world.rules.units[unit.type]) &&
             world.grid.steps(unit.tile, first->tasks[0].tile) <= 2;
    };
    if (std::ranges::any_of(world.units, is_near)) return;
    for (Unit& unit : world.units) {
      if (unit.owner == attacker_) unit.tasks[0].tile = prey->tile;
    }
  }

  World start_;
  CommanderAi ai_;
  Workbench bench_;
  int attacker_ = 0;
  int defender_ = 0;
  int beat_ = 1;
  int turns_ = 0;
  Tile post_;
  std::vector<Tile> starts_;
};

}  // namespace

int win_chance(const World& world, std::span<const UnitId> force, std::span<const UnitId> defenders) {
  const auto armed = [&](std::span<const UnitId> ids, std::span<const UnitId> others) {
    std::vector<UnitId> kept;
    for (const UnitId id : ids) {
      const Unit* unit = world.find(id);
      if (unit != nullptr && is_armed(world.rules.units[unit->type]) && !contains(others, id))
        kept.push_back(id);
    }
    return kept;
  };
  const std::vector<UnitId> ours = armed(force, {});
  const std::vector<UnitId> theirs = armed(defenders, force);
  if (ours.empty() || theirs.empty() || !has_war(world.rules))
    return ours.empty() ? 0 : theirs.empty() ? 100 : 0;
  Arena arena(world, ours, theirs);
  int wins = 0;
  int trials = 0;
  while (trials < first_trials || (trials < most_trials && wins % trials != 0)) {
    wins += arena.wins(trials++) ? 1 : 0;
    if (trials >= fewest_trials && arena.turns_played() > turns_for_trials) break;
  }
  return (100 * wins + trials / 2) / trials;
}

}  // namespace reeve
