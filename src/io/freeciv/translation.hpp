// A Freeciv rule set as Reeve's `Rules`, as it holds for one player now.
#pragma once

#include "io/freeciv/realm.hpp"

namespace reeve::freeciv {

/// How Freeciv asks for a job.
struct Activity {
  std::string_view name;    ///< In a save's list of activities.
  char letter = '?';        ///< In a unit's orders, unless it has an action.
  std::string_view target;  ///< The extra that it builds or removes; empty if it changes the terrain.
  std::string_view action;  ///< In a save's list of actions, in the versions whose jobs are actions.
  friend bool operator==(const Activity&, const Activity&) = default;
};

struct Translation {
  /// Terrains are in the rule set's order, and then the undiscovered one. Unit types are left to the mirror.
  Rules rules;
  std::vector<Activity> activities;           ///< For each job.
  std::map<std::string_view, Set> unit_jobs;  ///< For each kind of worker that the player has.
  Set huts = 0;
  std::vector<std::string> notes;
  bool punctual = true;  ///< Whether nothing that is left out changes how long moves and jobs take.

  /// Notes, once, that something is not modelled.
  void note(const std::string& what);
  /// Likewise, for something that makes the workers' pace uncertain.
  void note_pace(const std::string& what);
  /// The index of a trait, which is added if it is new.
  int trait(std::string_view name);
};

/// The trait of a city that celebrates. The others are named after buildings.
inline constexpr std::string_view celebration = "celebration";

[[nodiscard]] Translation translate(const Realm& realm);

// Its parts. They need the terrains and features.
void translate_yields(const Realm& realm, Translation& out);
void translate_jobs(const Realm& realm, Translation& out);
void note_omissions(const Realm& realm, Translation& out);

}  // namespace reeve::freeciv
