// Exploring, searching and patrolling: go to the best tile that has still to be examined. This is frontier
// exploration (Yamauchi, 1997), with a team spread by discounting what lies near to the others' goals
// (Burgard, Moors, Stachniss and Schneider, IEEE Transactions on Robotics 2005).
#include "scout/mind.hpp"

namespace reeve::scouting {
namespace {

bool explores(const Scout& scout) {
  return scout.order.behaviour == Behaviour::explore || scout.notes.seeking_link;
}

bool sweeps(const Scout& scout) {
  const Behaviour behaviour = scout.notes.order.behaviour;
  return behaviour == Behaviour::explore || behaviour == Behaviour::search || scout.notes.seeking_link ||
         (behaviour == Behaviour::chase && scout.notes.casting_about);
}

bool examined(const Mind& mind, const Scout& scout, Tile tile) {
  return mind.belief.seen[tile] >= scout.notes.round;
}

/// One choice of a goal. A tile's score is the trouble of going there over its worth; the lowest wins.
class Choice {
 public:
  Choice(Mind& mind, Scout& scout, std::optional<Tile> focus)
      : mind_(mind),
        scout_(scout),
        focused_(focus.has_value()),
        weighted_(!explores(scout) && mind.team.likelihood.size() != 0),
        elbow_room_((3 * std::min(scout.sight, 16) + 8) * straight_step) {
    list_claims();
    if (weighted_) find_likeliest();
    if (focus) spread_from(*focus);
  }

  /// The best tile by the way there, among as many as `limit`. Nothing if there is none.
  std::optional<Tile> nearby(int limit) {
    Search& search = mind_.search;
    mind_.begin_search(scout_, scout_.tile, Search::Kind::flood);
    const Cost most_worth = likeliest_ * (explores(scout_) ? fresh_worth : stale_worth);
    for (auto tile = search.next(); tile && search.work() < limit; tile = search.next()) {
      const Cost trouble = search.cost(*tile) + straight_step;
      if (best_ && trouble * scale >= best_score_ * most_worth) break;
      if (!examined(mind_, scout_, *tile) && *tile != scout_.tile) consider(*tile, trouble);
      // With a goal in hand, a scout spends no more than its share on looking for a better one.
      if (best_) limit = std::min(limit, search.work() + mind_.share());
      if (weighted_ || *tile == scout_.tile || mind_.belief.seen[*tile] != Belief::never)
        search.expand(*tile);
    }
    mind_.work += search.work();
    return best_;
  }

  /// The best of some tiles as the crow flies, which may be out of reach.
  std::optional<Tile> far_off(const std::vector<Tile>& tiles) {
    for (const Tile tile : tiles) consider(tile, mind_.ground.estimate(scout_.tile, tile));
    return std::exchange(best_, std::nullopt);
  }

 private:
  static constexpr Cost fresh_worth = 16;  ///< Of a tile that was seen just before the round began.
  static constexpr Cost stale_worth = 32;  ///< Of one that was never seen.
  static constexpr Cost scale = 1024;

  void list_claims() {
    // A quick search does not get far, so distant goals cannot matter to it.
    const Cost range = mind_.quick ? elbow_room_ + 32 * straight_step : impassable;
    std::vector<Tile>& claims = mind_.workshop.claims;
    claims.clear();
    for (const Scout& mate : mind_.team.scouts) {
      if (&mate == &scout_ || !sweeps(mate) || count(mate.path) < 2) continue;
      if (mind_.ground.estimate(scout_.tile, mate.goal) < range) claims.push_back(mate.goal);
    }
  }

  void find_likeliest() {
    const int tiles = mind_.belief.grid.size();
    for (int index = 0; index < tiles; ++index) {
      const bool wanted = mind_.belief.seen[index] < scout_.notes.round;
      likeliest_ = std::max(likeliest_, wanted ? int{mind_.team.likelihood[index]} : 0);
    }
    mind_.work += tiles / 64;
  }

  void spread_from(Tile focus) {
    Search& spread = mind_.workshop.other;
    spread.begin(mind_.ground, Search::Kind::flood);
    spread.start_at(focus);
    spread.flood(1000);
    mind_.work += spread.work();
  }

  [[nodiscard]] Cost from_focus(Tile tile) const {
    const Search& spread = mind_.workshop.other;
    return spread.cost(spread.closed(tile) ? tile : spread.visited().back());
  }

  [[nodiscard]] Cost worth(Tile tile) const {
    if (explores(scout_)) return fresh_worth;
    const Cost age = scout_.notes.round - mind_.belief.seen[tile];
    const Cost for_age = fresh_worth + (stale_worth - fresh_worth) * age / (scout_.notes.round + 1);
    return for_age * (weighted_ ? mind_.team.likelihood[tile] : 1);
  }

  [[nodiscard]] Cost crowding(Tile tile) {
    Cost total = 0;
    for (const Tile claim : mind_.workshop.claims) {
      total += std::max<Cost>(elbow_room_ - mind_.ground.estimate(tile, claim), 0);
    }
    mind_.work += count(mind_.workshop.claims) / 8;
    return total;
  }

  void consider(Tile tile, Cost trouble) {
    const Cost value = worth(tile);
    if (focused_) trouble += from_focus(tile);
    if (value == 0 || (best_ && trouble * scale >= best_score_ * value)) return;
    const Cost score = (trouble + crowding(tile)) * scale / value;
    if (best_ && score >= best_score_) return;
    best_score_ = score;
    best_ = tile;
  }

  Mind& mind_;
  Scout& scout_;
  bool focused_;
  bool weighted_;
  Cost elbow_room_;  ///< How near to a teammate's goal a tile is less attractive.
  int likeliest_ = 1;
  std::optional<Tile> best_;
  Cost best_score_ = 0;
};

/// A tile of a block that is worth a journey: open ground to examine again, or fog beside open ground.
std::optional<Tile> sample_block(const Mind& mind, const Scout& scout, Tile corner, int side) {
  const Belief& belief = mind.belief;
  const Tile end{std::min(corner.x + side, belief.grid.width()),
                 std::min(corner.y + side, belief.grid.height())};
  const bool cuts_corners = belief.corners == Corners::always_cut;
  const int ways_in = belief.grid.is_hex() || cuts_corners ? belief.grid.directions() : 4;
  const auto trodden = [&](Tile tile) {
    return belief.grid.contains(tile) && belief.weights[tile] != wall && belief.seen[tile] != Belief::never;
  };
  for (Tile tile = corner; tile.y < end.y; ++tile.y) {
    const std::span row(&belief.seen[Tile{corner.x, tile.y}], end.x - corner.x);
    if (std::ranges::count_if(row, [&](int tick) { return tick < scout.notes.round; }) == 0) continue;
    for (tile.x = corner.x; tile.x < end.x; ++tile.x) {
      if (examined(mind, scout, tile) || belief.weights[tile] == wall) continue;
      if (trodden(tile)) return tile;
      for (int direction = 0; direction < ways_in; ++direction) {
        if (trodden(mind.ground.neighbour(tile, direction))) return tile;
      }
    }
  }
  return std::nullopt;
}

/// What is left to examine all over the map, thinned out. Teammates share the list within a tick.
const std::vector<Tile>& leftovers(Mind& mind, const Scout& scout) {
  constexpr int block = 16;
  std::vector<Tile>& tiles = mind.workshop.leftovers;
  if (std::exchange(mind.round_listed, scout.notes.round) == scout.notes.round) return tiles;
  tiles.clear();
  for (int y = 0; y < mind.belief.grid.height(); y += block) {
    for (int x = 0; x < mind.belief.grid.width(); x += block) {
      if (const auto tile = sample_block(mind, scout, {x, y}, block)) tiles.push_back(*tile);
    }
  }
  for (const Link& link : mind.belief.links) {
    if (!examined(mind, scout, link.to) && mind.belief.weights[link.to] != wall) tiles.push_back(link.to);
  }
  mind.work += mind.belief.grid.size() / 12;
  return tiles;
}

/// Leaves the way to the goal in `search`. Where nothing is near it guesses, as a flood of the whole map is
/// many times dearer than one route; it floods only if the guess is out of reach.
std::optional<Tile> choose_goal(Mind& mind, Scout& scout, std::optional<Tile> focus) {
  Choice choice(mind, scout, focus);
  if (mind.quick) return choice.nearby(mind.limit());
  const int limit = 2 * mind.share();
  if (limit > quick_limit) {
    const std::optional<Tile> goal = choice.nearby(limit);
    if (goal || mind.search.work() < limit) return goal;
  }
  const std::vector<Tile>& tiles = leftovers(mind, scout);
  if (tiles.empty()) return std::nullopt;
  const std::optional<Tile> guess = choice.far_off(tiles);
  return guess && find_route(mind, scout, *guess) ? guess : choice.nearby(mind.limit());
}

/// The search found nothing left to examine. That holds too for any teammate in the same region whose round
/// is no younger, and each would otherwise flood the map to learn it.
void end_round(Mind& mind, const Scout& scout) {
  const int round = scout.notes.round;
  const bool exploring = explores(scout);
  const bool everywhere = mind.round_listed == round && mind.workshop.leftovers.empty();
  for (Scout& mate : mind.team.scouts) {
    if (!sweeps(mate) || explores(mate) != exploring || mate.status != Status::working) continue;
    if (mate.notes.round > round || !(everywhere || mind.search.closed(mate.tile))) continue;
    const bool travels = mate.notes.seeking_link;
    halt(mate, travels ? Status::unreachable : exploring ? Status::reached : Status::working);
    mate.goal = travels ? mate.order.goal : mate.tile;
    if (!exploring) mate.notes.round = mind.belief.now;
  }
}

/// A goal lies at the edge of sight and is seen after one step. Keeping to it for a few more saves searches,
/// and keeps the scout from dithering.
bool needs_goal(const Mind& mind, Scout& scout) {
  mind.cut_short(scout);
  if (count(scout.path) < 2) return true;
  if (!examined(mind, scout, scout.goal)) return scout.path.back().tile != scout.goal;
  const int pace = std::min(scout.sight, 16) / 2;
  return mind.belief.now - scout.notes.planned >= pace;
}

}  // namespace

void sweep(Mind& mind, Scout& scout, std::optional<Tile> focus) {
  if (scout.status != Status::working) return;
  if (mind.quick && (!needs_goal(mind, scout) || scout.notes.lost || mind.hurried())) return;
  if (const std::optional<Tile> goal = choose_goal(mind, scout, focus)) {
    scout.goal = *goal;
    mind.adopt(scout, *goal);
  } else if (!mind.quick || mind.search.work() < quick_limit) {
    end_round(mind, scout);
  } else {
    scout.notes.lost = true;
  }
}

void seek(Mind& mind, Scout& scout) {
  const std::optional<Sighting> sighting = mind.belief.last_seen(scout.order.target);
  if (sighting && sighting->tick == mind.belief.now) {
    scout.goal = sighting->tile;
    scout.notes.round = mind.belief.now;
    return halt(scout, Status::reached);
  }
  scout.status = Status::working;
  const bool recent = sighting && mind.belief.now - sighting->tick <= mind.team.settings.memory;
  sweep(mind, scout, recent ? std::optional(sighting->tile) : std::nullopt);
}

}  // namespace reeve::scouting
