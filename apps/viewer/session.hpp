// The games on show: playing, seeking, opening, saving, and following a rules file or a save. It knows no
// window.
#pragma once

#include "cli/game_arguments.hpp"
#include "rewrites.hpp"
#include "timeline.hpp"

namespace reeve::view {

struct Notice {
  std::string words;
  bool error = false;
};

class Session {
 public:
  /// In turns a second.
  static constexpr std::array<float, 8> speeds{0.5F, 1, 2, 4, 8, 16, 32, 60};

  Session(cli::GameArguments arguments, cli::Start start);

  /// Takes up whatever the other threads have finished, and plays on. It never waits for them.
  void update(float seconds);
  /// Whether the picture will change without any input.
  [[nodiscard]] bool moving() const {
    return glide_ < 1 || ((playing || wanted_ > game().turn()) && !caught_up());
  }

  /// One; or side by side, `staged` and then `planned`.
  [[nodiscard]] std::span<const Timeline> games() const { return games_; }
  [[nodiscard]] const Timeline& game() const { return games_.back(); }
  [[nodiscard]] const World& world() const { return game().world(); }
  [[nodiscard]] const World& start() const { return start_->world; }
  [[nodiscard]] bool comparing() const { return games_.size() > 1; }
  /// It changes whenever the games are replaced by others,
  [[nodiscard]] int opened() const { return opened_; }
  /// and this also when their rules are.
  [[nodiscard]] int edition() const { return opened_ + reloads_; }
  [[nodiscard]] const cli::GameArguments& arguments() const { return arguments_; }
  /// Nothing for a saved game.
  [[nodiscard]] std::optional<std::uint64_t> seed() const { return seed_; }
  [[nodiscard]] int end_turn() const { return end_turn_; }
  [[nodiscard]] int wanted_turn() const { return std::max(wanted_, game().turn()); }
  /// How much of the last turn's movement has been shown, from 0 to 1.
  [[nodiscard]] float glide() const { return glide_; }
  /// For how many seconds the next turn has been overdue.
  [[nodiscard]] float waited() const { return waited_; }
  [[nodiscard]] bool opening() const { return opening_.busy(); }
  [[nodiscard]] bool saving() const { return saving_.busy(); }
  [[nodiscard]] bool unsaved() const { return changes_ != saved_changes_; }
  [[nodiscard]] const std::string& saved_as() const { return saved_as_; }
  /// What is wrong with the rules file as it is now; empty if nothing is.
  [[nodiscard]] const std::string& rules_error() const { return rules_error_; }

  void step();
  void seek(int turn);
  void compare(bool on);
  /// The game on show stays until the new one is ready, and for good if that fails.
  void open(cli::GameArguments arguments);
  /// Shows the turns that another program writes to the save that is open, until another game is opened.
  [[nodiscard]] Result<> follow();
  /// Whether one key may put a new map in place of this game. If not, the notice says why.
  [[nodiscard]] bool may_leave();
  /// The same scenario with the next seed.
  [[nodiscard]] cli::GameArguments next_map() const;
  void save(const std::string& path);

  /// These say why they fail in `notice`. See `Timeline`.
  bool amend(const std::function<Result<>(World&)>& how);
  bool edit(const std::function<Result<>(World&)>& how, bool continues);
  void undo();
  void redo();

  bool playing = true;
  int speed = 2;         ///< An index into `speeds`.
  bool attract = false;  ///< A new map follows each run.
  Notice notice;

 private:
  struct Opened {
    cli::GameArguments arguments;
    Result<cli::Start> start;
  };
  struct Saved {
    std::string path;
    int changes = 0;
    Result<> outcome;
  };

  void begin(cli::GameArguments arguments, cli::Start start);
  void take_turn(Rewrite rewrite);
  [[nodiscard]] bool caught_up() const { return game().following() && game().turn() == game().last_turn(); }
  void play(float seconds);
  void end_run();
  void show_finale(float seconds);
  void watch_rules(std::string known);
  void take_rules(const Result<Rules>& rules);
  bool change(const std::function<Result<>(Timeline&)>& try_it);

  cli::GameArguments arguments_;
  std::optional<std::uint64_t> seed_;
  Paths sources_;
  std::vector<Timeline> games_;
  Snapshot start_;
  int opened_ = 0;
  int reloads_ = 0;
  int end_turn_ = 0;
  int wanted_ = 0;
  float glide_ = 1;
  float waited_ = 0;
  float finale_ = 0;  ///< Seconds for which the end of a run stays on show, before the next map.
  int changes_ = 0;
  int saved_changes_ = 0;
  std::string saved_as_;
  std::string rules_error_;
  Background<Opened> opening_;
  Background<Saved> saving_;
  Background<Result<Rules>> watching_;
  Background<Rewrite> following_;
  std::shared_ptr<bool> watch_;  ///< Either watcher stops when this is gone.
};

}  // namespace reeve::view
