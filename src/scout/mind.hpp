// What the behaviours share. Each is called in a quick round, in which every scout may search a little. Its
// `…_afar` half is called in a long round for those that asked for one, in turn and while the team's work
// lasts.
#pragma once

#include <limits>

#include "base/steps.hpp"
#include "base/util.hpp"
#include "scout/search.hpp"

namespace reeve::scouting {

/// The most tiles that a search of the quick round visits, and a step of a longer one.
inline constexpr int quick_limit = 1500;

/// A square of the map, as a sweep sees it from afar.
struct Block {
  bool sampled = false;
  std::optional<Tile> leftover;  ///< One of its tiles that is worth a journey.
};

/// Reused from plan to plan. No result depends on what it held before.
struct Workshop {
  Ground ground;
  Search search;
  Search other;               ///< Spreads from strangers, while `search` spreads from the scout.
  Layer<std::uint8_t> taken;  ///< The approaches of other chasers; all 0 between searches.
  Grid taken_on;
  std::vector<Scout::Step> steps;
  std::vector<Tile> claims;
  std::vector<Block> blocks;
  std::vector<std::pair<Cost, int>> blocks_ahead;  ///< A heap of them, with the nearest first.
  std::vector<std::pair<Cost, int>> queue;
};

struct Mind {
  ScoutTeam& team;
  Belief& belief;
  Workshop& workshop;
  const Ground& ground;
  Search& search;
  bool quick = true;
  std::int64_t work = 0;
  std::pair<int, int>
      sampling{};  ///< The round and the size of pocket for which the blocks were sampled in this tick.

  /// One scout's part of a tick's work.
  [[nodiscard]] int share() const {
    return std::min(team.settings.work_per_tick, 1 << 28) / count(team.scouts);
  }
  /// Whether those who can walk on as they are should leave the work to those who cannot.
  [[nodiscard]] bool busy() const { return count(team.scouts) > 1 && work > team.settings.work_per_tick / 4; }
  /// Whether quick searches that can wait should leave the rest of the tick's work to the long round.
  [[nodiscard]] bool hurried() const {
    return count(team.scouts) > 1 && work > team.settings.work_per_tick - team.settings.work_per_tick / 4;
  }

  /// How many tiles a search of the long round visits before it settles for less than the best.
  [[nodiscard]] int patience() const { return std::max(quick_limit, 2 * share()); }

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
Steps approach_afar(Mind& mind, Scout& scout);
/// Plans the whole way to the goal. With `flanking`, it shuns the tiles that are marked as taken.
/// Returns false, and changes nothing, if that takes more than a quick search.
bool reroute(Mind& mind, Scout& scout, bool flanking = false);
enum class Fog : std::uint8_t { open, shut };
/// Whether the whole team is kept from a tile, by a flood of up to so many tiles around it. It ends any other
/// search.
[[nodiscard]] bool is_shut_off(Mind& mind, Tile tile, Fog fog, int most_tiles);
/// Leaves a way from the scout in `search`, and sets its `end` if there is one: the first tile that is nearer
/// to a goal than `near`, or the goal.
Steps find_route(Mind& mind, Scout& scout, Tile goal, Cost near, std::optional<Tile>& end);
/// Keeps a path to a tile that has still to be examined; near to `focus`, if there is one.
void sweep(Mind& mind, Scout& scout, std::optional<Tile> focus = {});
Steps sweep_afar(Mind& mind, Scout& scout, std::optional<Tile> focus = {});
/// Where a stranger was seen, if that is recent enough to steer a sweep.
[[nodiscard]] std::optional<Tile> focus_on(const Mind& mind, const std::optional<Sighting>& sighting);

/// The order's target, or else the nearest of the strangers that were seen last.
[[nodiscard]] std::optional<Sighting> quarry_of(const Mind& mind, const Scout& scout);

/// Approaches the order's goal, or looks for a link if it knows of no way there.
void travel(Mind& mind, Scout& scout);
Steps travel_afar(Mind& mind, Scout& scout);
void wander(Mind& mind, Scout& scout);
void seek(Mind& mind, Scout& scout);
void chase(Mind& mind, Scout& scout);
Steps chase_afar(Mind& mind, Scout& scout);
void flee(Mind& mind, Scout& scout);
Steps flee_afar(Mind& mind, Scout& scout);

}  // namespace reeve::scouting
