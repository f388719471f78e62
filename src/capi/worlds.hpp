// A world with its AIs and its last answers.
#pragma once

#include "capi/boundary.hpp"
#include "reeve/ai/commander.hpp"
#include "reeve/ai/empires.hpp"
#include "reeve/ai/villagers.hpp"
#include "reeve/ai/workers.hpp"
#include "reeve/game.hpp"
#include "world/fields/checker.hpp"
#include "world/lots.hpp"

/// Each `put` and `set` refuses what is wrong by itself. What depends on their order, such as a passenger
/// whose ferry has yet to be put, is left to `require_sound`.
struct reeve_world : reeve::capi::HandleOf<reeve::capi::Kind::world> {
  explicit reeve_world(reeve::World world) : state_(std::move(world)) {}

  [[nodiscard]] const reeve::World& state() const { return state_; }
  [[nodiscard]] const reeve::Scope& scope() const { return scope_; }
  /// For the caller's changes, once they have been checked.
  reeve::World& edit();
  /// For Reeve's own changes, which keep a world sound.
  reeve::World& play();
  /// For a change that checks itself, and does nothing if it fails.
  [[nodiscard]] reeve::Result<> try_edit(const std::function<reeve::Result<>(reeve::World&)>& change);
  void drop_thought() {
    thought = {};
    stepping = false;
  }
  void require_sound();
  /// For those who only read. It is checked each time, until something that may change the handle has.
  [[nodiscard]] const reeve::World& sound_state() const;
  /// It is kept until the world changes, since a caller asks twice: for its length, and for the text.
  const std::string& save();

  reeve::WorkerHooks worker_hooks;  ///< Those that `workers` was made with.
  reeve::WorkerAi workers;
  reeve::EmpireAi empire;
  reeve::VillagerAi villagers;
  reeve::CommanderAi commander;
  reeve::Game game;

  /// The rest of an advice in parts: it spends a budget, and puts the advice in place once that is ready.
  std::function<reeve::Status(reeve::Budget)> thought;
  bool stepping = false;  ///< The thought is `game`'s, for the next step.
  std::vector<reeve::Command> commands;
  reeve::Events events;
  std::vector<reeve::VillageJob> jobs;

 private:
  reeve::World state_;
  reeve::Scope scope_{state_};
  bool sound_ = false;
  std::string save_;
};

namespace reeve::capi {

/// Holds what a caller gave to the ranges of its description, as in `require_fields(unit, unit_fields,
/// scope)`.
void require_fields(const auto& thing, const auto& description, const auto&... more) {
  or_fail(check_fields(thing, description, more...), REEVE_BAD_ARGUMENT);
}

[[nodiscard]] Scenario scenario_from(const char* source, const reeve_rules* rules);
[[nodiscard]] Genome genome_from(const Rules& rules, const char* source);

[[nodiscard]] int player_in(const World& world, std::int64_t player);
[[nodiscard]] const Unit& unit_in(const World& world, std::int64_t id);
[[nodiscard]] const City& city_in(const World& world, std::int64_t id);
[[nodiscard]] reeve_site site_to_c(const Site& site);

[[nodiscard]] Command command_from(const World& world, const reeve_command* given);

inline constexpr reeve_tile no_store{REEVE_NONE, REEVE_NONE};
[[nodiscard]] inline bool is_none(reeve_tile tile) { return tile.x == REEVE_NONE && tile.y == REEVE_NONE; }
[[nodiscard]] std::vector<Tile> tiles_from(const Grid& grid, const reeve_tile* tiles, std::int32_t count);
/// Other bytes would make a save that cannot be read.
void require_utf8(const char* text);
/// A villager's or a site's hamlet, by the tile of its store.
[[nodiscard]] int hamlet_at(const World& world, int player, reeve_tile store);

}  // namespace reeve::capi
