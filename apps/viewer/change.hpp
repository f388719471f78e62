// Undoing and redoing an edit.
#pragma once

#include "edit/edits.hpp"

namespace reeve::view {

/// What an edit did. It can be taken back many turns later, and leaves alone what has happened since.
class Change {
 public:
  Change(const World& before, const World& after);

  void undo(World& world) const { apply(world, after_, before_); }
  void redo(World& world) const { apply(world, before_, after_); }
  [[nodiscard]] bool empty() const;

 private:
  /// Only what differs.
  struct State {
    std::vector<std::pair<int, Land>> land;
    std::vector<Unit> units;
    std::vector<City> cities;
    std::vector<Structure> structures;
  };

  static void apply(World& world, const State& from, const State& to);

  State before_;
  State after_;
};

}  // namespace reeve::view
