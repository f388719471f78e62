// Reeve's part in a live game: it keeps the ledger, and plans from the saves that it has the server make.
#pragma once

#include <functional>

#include "io/freeciv/live/session.hpp"
#include "io/freeciv/live/turn_plan.hpp"

namespace reeve::freeciv::live {

/// The server, as its operator sees it.
struct Console {
  std::function<void(const std::string& line)> type;
  /// Has the game saved. The file lasts until the next save, and its name has `snapshot_name` in it.
  std::function<Result<std::filesystem::path>()> save;
  /// Copies the last save to where the player will look for it.
  std::function<Result<>()> keep;
};

inline constexpr std::string_view snapshot_name = "reeve_snapshot";

struct Totals {
  int turns = 0;                ///< That the player ended.
  int orders = 0;               ///< Lists and single jobs.
  int aborted = 0;              ///< Of those, as the server reported.
  int failures = 0;             ///< Turns in which Reeve could not plan.
  std::vector<double> plan_ms;  ///< Reeve's processor time, for each turn that it planned.
  std::vector<double> wait_ms;  ///< How long it held those turns up, the server's saving included.
};

class Steward : public Listener {
 public:
  /// `on_join` is given the name of each user who joins.
  Steward(Console console, PlanSettings settings, std::function<void(const std::string&)> on_join);

  void left() { user_.reset(); }
  [[nodiscard]] bool has_begun() const { return begun_; }
  [[nodiscard]] const Totals& totals() const { return totals_; }
  [[nodiscard]] const std::optional<TurnPlan>& last_plan() const { return plan_; }

  [[nodiscard]] bool is_taken() const override { return user_.has_value(); }
  void joined(const std::string& user) override;
  void handed_over(int unit) override;
  void taken_back(int unit) override;
  void aborted(std::string_view message) override;
  [[nodiscard]] bool is_echo(std::string_view message) const override;
  Response begin_turn() override;
  Response end_turn(int turn) override;
  Response follow_up() override;
  Response command(std::string_view words) override;

 private:
  [[nodiscard]] std::filesystem::path snapshot() const;
  /// The user's, or nothing for an observer.
  [[nodiscard]] std::optional<Seat> seat_in(const Save& save) const;
  [[nodiscard]] TurnPlan plan(const Save& save) const;
  void open_ledger(const Save& save);
  void store_ledger();
  void give_orders(const Save& save, Response& response);
  void add(const Instruction& instruction, Response& response);

  Console console_;
  PlanSettings settings_;
  std::function<void(const std::string&)> on_join_;
  std::optional<std::string> user_;
  bool begun_ = false;
  std::optional<Atlas> atlas_;  ///< From when the ledger has been read.
  Ledger ledger_;
  Ledger stored_;  ///< As the server has it.
  std::optional<TurnPlan> plan_;
  std::set<std::int64_t> ordered_;  ///< The units whose orders are Reeve's.
  std::set<std::string> notes_told_;
  int last_turn_ended_ = -1;
  Totals totals_;
};

}  // namespace reeve::freeciv::live
