// What the behaviours share. Each is called in a quick round, in which every scout may search a little, and
// again in a long round for those that asked for one, in turn and while the team's work lasts.
#pragma once

#include <limits>

#include "base/util.hpp"
#include "scout/search.hpp"

namespace reeve::scouting {

/// The most tiles that a search of the quick round visits.
inline constexpr int quick_limit = 1500;

/// Reused from plan to plan. No result depends on what it held before.
struct Workshop {
  Ground ground;
  Search search;
  Search other;               ///< Spreads from strangers, while `search` spreads from the scout.
  Layer<std::uint8_t> taken;  ///< The approaches of other chasers; all 0 between searches.
  Grid taken_on;
  std::vector<Scout::Step> steps;
  std::vector<Tile> claims;
  std::vector<Tile> leftovers;
  std::vector<std::pair<Cost, int>> chasers;
};

struct Mind {
  ScoutTeam& team;
  Belief& belief;
  Workshop& workshop;
  const Ground& ground;
  Search& search;
  bool quick = true;
  std::int64_t work = 0;
  int round_listed = Belief::never;  ///< The round for which `leftovers` was filled in this tick.

  /// One scout's part of a tick's work.
  [[nodiscard]] int share() const {
    return std::min(team.settings.work_per_tick, 1 << 28) / count(team.scouts);
  }
  /// Whether quick searches that can wait should leave the rest of the tick's work to the long round.
  [[nodiscard]] bool hurried() const {
    return count(team.scouts) > 1 && work > team.settings.work_per_tick - team.settings.work_per_tick / 4;
  }

  /// How many tiles one search may visit.
  [[nodiscard]] int limit() const { return quick ? quick_limit : std::numeric_limits<int>::max(); }

  void begin_search(Scout& scout, Tile from, Search::Kind kind = Search::Kind::a_star) {
    if (std::exchange(scout.notes.planned, belief.now) != 0) ++scout.replans;
    search.begin(ground, kind);
    search.start_at(from);
  }

  /// Takes the way to a tile that `search` has closed as the scout's whole path.
  void adopt(Scout& scout, Tile end) const {
    scout.path.resize(1);
    search.trace(end, scout.path);
    scout.notes.unchecked = scout.notes.improvable = scout.notes.lost = false;
    scout.notes.detours = 0;
  }

  /// The first step from `first` and before `last` that news has spoilt.
  [[nodiscard]] std::optional<int> spoilt_step(const Scout& scout, int first, int last) const {
    for (int i = first; i < std::min(last, count(scout.path)); ++i) {
      if (!ground.holds(scout.path[i - 1].tile, scout.path[i])) return i;
    }
    return std::nullopt;
  }

  /// Ends the path before any spoilt step. Returns whether there was one.
  bool cut_short(Scout& scout) const {
    if (!std::exchange(scout.notes.unchecked, false)) return false;
    const std::optional<int> spoilt = spoilt_step(scout, 1, count(scout.path));
    if (spoilt) scout.path.resize(*spoilt);
    return spoilt.has_value();
  }
};

inline void halt(Scout& scout, Status status) {
  scout.status = status;
  scout.path.resize(1);
  scout.notes.unchecked = scout.notes.improvable = scout.notes.lost = false;
}

/// Sets the goal for `approach`, and drops the path.
void aim(Mind& mind, Scout& scout, Tile goal);
/// Keeps a path to the scout's goal, and sets its status.
void approach(Mind& mind, Scout& scout);
/// Plans the whole way to the goal. With `flanking`, it shuns the tiles that are marked as taken.
/// Returns false, and changes nothing, if the search meets its limit.
bool reroute(Mind& mind, Scout& scout, bool flanking = false);
/// Leaves the best way from the scout to a tile in `search`, if there is one.
[[nodiscard]] bool find_route(Mind& mind, Scout& scout, Tile to);
/// Keeps a path to a tile that has still to be examined; near to `focus`, if there is one.
void sweep(Mind& mind, Scout& scout, std::optional<Tile> focus = {});

/// The order's target, or else the nearest of the strangers that were seen last.
[[nodiscard]] std::optional<Sighting> quarry_of(const Mind& mind, const Scout& scout);

/// Approaches the order's goal, or looks for a link if it knows of no way there.
void travel(Mind& mind, Scout& scout);
void wander(Mind& mind, Scout& scout);
void seek(Mind& mind, Scout& scout);
void chase(Mind& mind, Scout& scout);
void flee(Mind& mind, Scout& scout);

}  // namespace reeve::scouting
