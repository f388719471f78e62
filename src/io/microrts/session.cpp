#include "io/microrts/session.hpp"

#include <nlohmann/json.hpp>

#include "io/fault.hpp"
#include "io/microrts/mirror.hpp"
#include "world/orders.hpp"
#include "world/war/genome.hpp"

namespace reeve::microrts {
namespace {

constexpr const char* acknowledgement = "ack";

nlohmann::json parse_line(std::string_view line) {
  if (line.starts_with('<'))
    throw Fault{{"the game speaks XML: give its SocketAI the language 2, which is JSON"}};
  return nlohmann::json::parse(line, [](int depth, nlohmann::json::parse_event_t, const nlohmann::json&) {
    if (depth > limits::nesting) throw Fault{{"it is nested deeper than the limit of 64"}};
    return true;
  });
}

}  // namespace

Result<std::optional<std::string>> Session::hear(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  const Awaiting awaited = std::exchange(awaiting_, Awaiting::command);
  const std::string what = awaited == Awaiting::table   ? "the unit table: "
                           : awaited == Awaiting::frame ? "a frame: "
                                                        : "";
  try {
    if (awaited == Awaiting::command) return hear_command(line);
    if (awaited == Awaiting::table) return std::optional(hear_table(line));
    return std::optional<std::string>(awaited == Awaiting::frame ? hear_frame(line) : acknowledgement);
  } catch (const Fault& fault) {
    return Error{what + fault.error.cause};
  } catch (const nlohmann::json::exception& fault) {
    const std::string_view cause = fault.what();
    return Error{what + std::string(cause.substr(cause.find("] ") + 2))};
  }
}

std::optional<std::string> Session::hear_command(std::string_view line) {
  if (line.empty()) return std::nullopt;
  if (line.starts_with("budget")) return acknowledgement;
  if (line.starts_with("gameOver")) {
    const int winner = line == "gameOver 0" ? 0 : line == "gameOver 1" ? 1 : -1;
    if (world_ && on_game_over) on_game_over(*world_, {seat_, winner, slowest_ms});
    slowest_ms = 0;
    world_.reset();
    return acknowledgement;
  }
  if (line == "getAction 0" || line == "getAction 1") {
    seat_ = line.back() - '0';
    awaiting_ = Awaiting::frame;
  } else if (line == "utt" || line.starts_with("preGameAnalysis")) {
    awaiting_ = line == "utt" ? Awaiting::table : Awaiting::first_look;
  } else {
    constexpr std::size_t shown = 40;
    throw Fault{{"\"" + std::string(line.substr(0, shown)) + "\" is no message of microRTS"}};
  }
  return std::nullopt;
}

std::string Session::hear_table(std::string_view line) {
  world_.reset();
  rules_ = rules_from(parse_line(line));
  if (const Result<> fit = war::check_genome(commander_, *rules_); !fit) throw Fault{fit.error()};
  if (on_rules) on_rules(*rules_);
  return acknowledgement;
}

std::string Session::hear_frame(std::string_view line) {
  if (!rules_) throw Fault{{"it came before the unit table"}};
  const nlohmann::json state = parse_line(line);
  // Not every runner says when one game ends and the next begins.
  if (!world_ || state.at("time") < world_->turn || state.at("time") == 0)
    world_ = world_from(*rules_, state);
  if (!world_->players[seat_].side.genome) world_->players[seat_].side.genome = commander_;
  mirror(*world_, state);
  Advice advice = ai_.advise(*world_, seat_);
  // The game declines a step only when an enemy wants the same tile, which is no reason to give that tile up.
  remember_plans(*world_, advice);
  // Both steps are then turned into waits, and would be again for ever. So the enemy's goes first.
  std::erase_if(advice.commands, [&](const Command& command) {
    return std::holds_alternative<Move>(command) && contains(balked_, unit_of(command));
  });
  balked_.clear();
  for (const Unit& unit : world_->units) {
    if (unit.owner == seat_ && is_waiting(unit)) balked_.push_back(unit.id);
  }
  return actions_for(*world_, advice).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace reeve::microrts
