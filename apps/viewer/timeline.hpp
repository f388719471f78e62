// A game and its past. Each turn is worked out on another thread, and a world that is shown never changes.
#pragma once

#include <map>

#include "background.hpp"
#include "change.hpp"
#include "reeve/game.hpp"

namespace reeve::view {

struct Moment {
  World world;
  std::map<UnitId, std::vector<Tile>>
      trails;           ///< Of the units that moved in the turn before, both ends included.
  Events events;        ///< Of that turn, but for the steps.
  float ai_ms = 0;      ///< The processor time of its thinking.
  bool edited = false;  ///< Playing the turn before would not give this world.
};
using Snapshot = std::shared_ptr<const Moment>;

/// Weighted, and summed over the players and all turns so far.
[[nodiscard]] std::int64_t output_of(const World& world);

class Timeline {
 public:
  /// Past `memory` bytes it keeps fewer of the earlier turns, and plays the others again when they are
  /// wanted.
  explicit Timeline(World world, std::size_t memory = std::size_t{400} << 20);

  [[nodiscard]] const Snapshot& now() const { return now_; }
  [[nodiscard]] const World& world() const { return now_->world; }
  [[nodiscard]] int turn() const { return now_->world.turn; }
  [[nodiscard]] int first_turn() const { return kept_.begin()->first; }
  [[nodiscard]] int last_turn() const { return first_turn() + static_cast<int>(ai_ms_.size()); }
  /// One for each turn up to this.
  [[nodiscard]] std::span<const float> ai_ms() const {
    return std::span(ai_ms_).first(turn() - first_turn());
  }
  [[nodiscard]] std::span<const float> output() const {
    return std::span(output_).first(turn() - first_turn());
  }

  /// Whether the next turn is ready. If it is not, work on it begins. A war that is over has no next turn.
  [[nodiscard]] bool prepare();
  /// Only once it is ready.
  void advance();
  /// Goes to the latest turn that is kept, up to this one.
  void jump(int turn);

  /// From now on it plays nothing, and has only the turns that it receives.
  void follow() { following_ = true; }
  [[nodiscard]] bool following() const { return following_; }
  /// A turn from another program, not before the first. It replaces any as late or later. The turn on show
  /// changes only if it was one of those.
  void receive(World world);

  /// Changes the present, and so forgets any later turns. If `change` fails, nothing is changed.
  Result<> amend(const std::function<Result<>(World&)>& change);
  /// The same in a way that can be undone. One that `continues` is undone together with the last.
  Result<> edit(const std::function<Result<>(World&)>& change, bool continues = false);
  [[nodiscard]] bool can_undo() const { return !done_.empty(); }
  [[nodiscard]] bool can_redo() const { return !undone_.empty(); }
  Result<> undo();
  Result<> redo();

 private:
  struct Stroke {
    int turn = 0;                 ///< On which it was last made or taken back.
    std::vector<Change> changes;  ///< In the order of that.
  };

  void pass(std::vector<Stroke>& from, std::vector<Stroke>& to, void (Change::*apply)(World&) const);
  void replace(World world);
  void keep(const Snapshot& moment);

  bool following_ = false;
  Snapshot now_;
  Snapshot next_;
  std::map<int, Snapshot> kept_;
  std::size_t most_kept_;
  std::vector<float> ai_ms_;
  std::vector<float> output_;
  std::vector<Stroke> done_;
  std::vector<Stroke> undone_;
  std::shared_ptr<Game> game_ = std::make_shared<Game>();
  Background<Snapshot> thinking_;
  Snapshot thinking_from_;
};

}  // namespace reeve::view
