// The bot's end of one connection from microRTS's `SocketAI`, in JSON. docs/microrts.md has the protocol.
#pragma once

#include "reeve/ai/commander.hpp"

namespace reeve::microrts {

class Session {
 public:
  /// The bot speaks first.
  static constexpr std::string_view greeting = "Reeve";

  explicit Session(Genome commander) : commander_(std::move(commander)) {}

  /// The answer to a line, without its line end; nothing if the game has more to say first.
  [[nodiscard]] Result<std::optional<std::string>> hear(std::string_view line);

  /// Those of the last unit table, if one has come.
  [[nodiscard]] const std::optional<Rules>& rules() const { return rules_; }
  /// The last frame of the game that is being played, if one is.
  [[nodiscard]] const std::optional<World>& world() const { return world_; }

  struct Ending {
    int seat = 0;
    int winner = -1;
    double slowest_ms = 0;
  };
  /// The longest that an answer has taken in this game, for a caller that has a clock to keep.
  double slowest_ms = 0;
  /// Called with the last frame.
  std::function<void(const World&, const Ending&)> on_game_over;
  std::function<void(const Rules&)> on_rules;

 private:
  enum class Awaiting : std::uint8_t { command, table, first_look, frame };

  [[nodiscard]] std::optional<std::string> hear_command(std::string_view line);
  [[nodiscard]] std::string hear_table(std::string_view line);
  [[nodiscard]] std::string hear_frame(std::string_view line);

  Genome commander_;
  CommanderAi ai_;
  Awaiting awaiting_ = Awaiting::command;
  int seat_ = 0;
  std::vector<UnitId> balked_;  ///< Its units whose steps the game had turned into waits, on the last frame.
  std::optional<Rules> rules_;
  std::optional<World> world_;
};

}  // namespace reeve::microrts
