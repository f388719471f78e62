// Exploring, searching and patrolling: go to the best tile that has still to be examined. This is frontier
// exploration (Yamauchi, 1997), with a team spread by discounting what lies near to the others' goals
// (Burgard, Moors, Stachniss and Schneider, IEEE Transactions on Robotics 2005).
#include <ranges>

#include "scout/mind.hpp"

namespace reeve::scouting {
namespace {

constexpr int block_side = 16;
/// Known ground of up to so many tiles that was seen only through a chink is passed over: if there is a way
/// there, other fog leads to it. The first makes every guess dearer. The second is for when one has failed.
constexpr std::array pocket_sizes{64, quick_limit};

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

/// A tile of a block that is worth a journey: open ground to examine again, or fog beside open ground.
std::optional<Tile> sample_block(Mind& mind, const Scout& scout, Tile corner, int pocket_tiles) {
  const Belief& belief = mind.belief;
  const Tile end{std::min(corner.x + block_side, belief.grid.width()),
                 std::min(corner.y + block_side, belief.grid.height())};
  const bool cuts_corners = belief.corners == Corners::always_cut;
  const int ways_in = belief.grid.is_hex() || cuts_corners ? belief.grid.directions() : 4;
  const auto trodden = [&](Tile tile) {
    return belief.grid.contains(tile) && belief.weights[tile] != wall && belief.seen[tile] != Belief::never;
  };
  // The last flood found a pocket, and need not be run again for each of its tiles.
  bool flooded = false;
  const auto in_that_pocket = [&](Tile tile) {
    if (trodden(tile)) return mind.search.closed(tile);
    return std::ranges::all_of(std::views::iota(0, belief.grid.directions()), [&](int direction) {
      const Tile next = mind.ground.neighbour(tile, direction);
      return !trodden(next) || mind.search.closed(next);
    });
  };
  mind.work += block_side / 4;
  for (Tile tile = corner; tile.y < end.y; ++tile.y) {
    const std::span row(&belief.seen[Tile{corner.x, tile.y}], end.x - corner.x);
    if (std::ranges::count_if(row, [&](int tick) { return tick < scout.notes.round; }) == 0) continue;
    mind.work += 2;
    for (tile.x = corner.x; tile.x < end.x; ++tile.x) {
      if (examined(mind, scout, tile) || belief.weights[tile] == wall) continue;
      bool at_the_edge = trodden(tile);
      for (int direction = 0; direction < ways_in && !at_the_edge; ++direction)
        at_the_edge = trodden(mind.ground.neighbour(tile, direction));
      if (!at_the_edge || (flooded && in_that_pocket(tile))) continue;
      flooded = is_shut_off(mind, tile, Fog::shut, pocket_tiles);
      if (!flooded) return tile;
    }
  }
  return std::nullopt;
}

/// What is left to examine all over the map, thinned out to a tile for each block, the nearest first.
/// Teammates share the samples within a tick.
class Leftovers {
 public:
  Leftovers(Mind& mind, const Scout& scout, int pocket_tiles)
      : mind_(mind),
        scout_(scout),
        pocket_tiles_(pocket_tiles),
        across_(divide_up(mind.belief.grid.width(), block_side)) {
    const Grid& grid = mind.belief.grid;
    const std::pair sampling(scout.notes.round, pocket_tiles);
    if (std::exchange(mind.sampling, sampling) != sampling)
      blocks_.assign(static_cast<std::size_t>(across_) * divide_up(grid.height(), block_side), {});
    ahead_.clear();
    for (int block = 0; block < count(blocks_); ++block) {
      if (!blocks_[block].sampled || blocks_[block].leftover)
        ahead_.emplace_back(mind.ground.estimate(scout.tile, corner(block)), block);
    }
    std::ranges::make_heap(ahead_, std::greater{});
    mind.work += count(ahead_) / 4;
  }

  [[nodiscard]] bool any() const { return !ahead_.empty(); }
  /// None of those that are still to come is nearer.
  [[nodiscard]] Cost nearest() const { return ahead_.front().first - block_side * diagonal_step; }
  /// That of the next block, if it has one.
  std::optional<Tile> take() {
    std::ranges::pop_heap(ahead_, std::greater{});
    const int index = ahead_.back().second;
    ahead_.pop_back();
    Block& block = blocks_[index];
    if (!std::exchange(block.sampled, true))
      block.leftover = sample_block(mind_, scout_, corner(index), pocket_tiles_);
    ++mind_.work;
    return block.leftover;
  }

 private:
  [[nodiscard]] Tile corner(int block) const {
    return {block % across_ * block_side, block / across_ * block_side};
  }

  Mind& mind_;
  const Scout& scout_;
  int pocket_tiles_;
  int across_;
  std::vector<Block>& blocks_ = mind_.workshop.blocks;
  std::vector<std::pair<Cost, int>>& ahead_ = mind_.workshop.blocks_ahead;
};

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

  [[nodiscard]] std::optional<Tile> best() const { return best_; }

  /// Starts to look for the best tile by the way there.
  void set_out() {
    best_.reset();
    enough_ = std::numeric_limits<int>::max();
    mind_.begin_search(scout_, scout_.tile, Search::Kind::flood);
  }
  /// Goes on with that for a quick search's worth. Returns whether it has come to an end.
  bool spread() {
    Search& search = mind_.search;
    const int before = search.work();
    bool ended = false;
    while (!ended && search.work() < before + quick_limit) ended = !visit(search.next());
    mind_.work += search.work() - before;
    return ended;
  }
  /// The same from the start, among so many tiles or until it has `ended`.
  Steps flood(int limit, bool& ended) {
    set_out();
    for (ended = spread(); !ended && mind_.search.work() < limit; ended = spread()) co_yield 0;
  }

  /// Looks for the best as the crow flies, which may be out of reach. It says whether there is `any` left to
  /// examine, however little that is worth.
  Steps guess(int pocket_tiles, bool& any) {
    best_.reset();
    const auto offer = [&](Tile tile) {
      consider(tile, mind_.ground.estimate(scout_.tile, tile));
      any = true;
    };
    for (const Link& link : mind_.belief.links) {
      if (!examined(mind_, scout_, link.to) && mind_.belief.weights[link.to] != wall) offer(link.to);
    }
    Leftovers leftovers(mind_, scout_, pocket_tiles);
    std::int64_t enough = std::numeric_limits<std::int64_t>::max();
    while (leftovers.any() && !out_of_the_running(leftovers.nearest()) && mind_.work < enough) {
      if (const std::optional<Tile> tile = leftovers.take()) offer(*tile);
      if (best_) enough = std::min(enough, mind_.work + mind_.patience());
      co_yield 0;
    }
  }

 private:
  static constexpr Cost fresh_worth = 16;  ///< Of a tile that was seen just before the round began.
  static constexpr Cost stale_worth = 32;  ///< Of one that was never seen.
  static constexpr Cost scale = 1024;

  [[nodiscard]] bool out_of_the_running(Cost trouble) const {
    return best_ &&
           trouble * scale >= best_score_ * likeliest_ * (explores(scout_) ? fresh_worth : stale_worth);
  }

  /// Returns whether the flood should go on.
  bool visit(std::optional<Tile> tile) {
    Search& search = mind_.search;
    if (!tile || search.work() >= enough_) return false;
    const Cost trouble = search.cost(*tile) + straight_step;
    if (out_of_the_running(trouble)) return false;
    if (!examined(mind_, scout_, *tile) && *tile != scout_.tile) consider(*tile, trouble);
    // With a goal in hand, a scout spends no more than its share on looking for a better one.
    if (best_) enough_ = std::min(enough_, search.work() + mind_.share());
    if (weighted_ || *tile == scout_.tile || mind_.belief.seen[*tile] != Belief::never) search.expand(*tile);
    return true;
  }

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
  int enough_ = 0;  ///< The work at which the flood stops.
  std::optional<Tile> best_;
  Cost best_score_ = 0;
};

/// The search found nothing left to examine. That holds too for any teammate in the same region whose round
/// is no younger, and each would otherwise flood the map to learn it.
void end_round(Mind& mind, const Scout& scout, bool everywhere) {
  const int round = scout.notes.round;
  const bool exploring = explores(scout);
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
  return mind.belief.now - scout.notes.planned >= pace && !mind.busy();
}

/// Takes the way that the search has found to a goal, if it has one.
void conclude(Mind& mind, Scout& scout, std::optional<Tile> goal) {
  if (!goal) return end_round(mind, scout, false);
  scout.goal = *goal;
  mind.adopt(scout, *goal);
}

}  // namespace

void sweep(Mind& mind, Scout& scout, std::optional<Tile> focus) {
  if (scout.status != Status::working || !needs_goal(mind, scout) || scout.notes.lost || mind.hurried())
    return;
  Choice choice(mind, scout, focus);
  choice.set_out();
  if (choice.spread() || choice.best()) return conclude(mind, scout, choice.best());
  scout.notes.lost = true;
}

/// Where nothing is near it guesses, as a flood of the whole map is many times dearer than one route; it
/// floods only if the guess is out of reach.
Steps sweep_afar(Mind& mind, Scout& scout, std::optional<Tile> focus) {
  if (scout.status != Status::working) co_return;
  Choice choice(mind, scout, focus);
  bool ended = false;
  if (mind.patience() > quick_limit) co_yield choice.flood(mind.patience(), ended);
  if (ended || choice.best()) co_return conclude(mind, scout, choice.best());
  for (const int pocket_tiles : pocket_sizes) {
    bool any = false;
    co_yield choice.guess(pocket_tiles, any);
    if (!any) co_return end_round(mind, scout, true);
    std::optional<Tile> goal = choice.best();
    if (!goal) break;
    co_yield find_route(mind, scout, *goal, 0, goal);
    if (goal) co_return conclude(mind, scout, goal);
  }
  co_yield choice.flood(std::numeric_limits<int>::max(), ended);
  conclude(mind, scout, choice.best());
}

std::optional<Tile> focus_on(const Mind& mind, const std::optional<Sighting>& sighting) {
  const bool recent = sighting && mind.belief.now - sighting->tick <= mind.team.settings.memory;
  return recent ? std::optional(sighting->tile) : std::nullopt;
}

void seek(Mind& mind, Scout& scout) {
  const std::optional<Sighting> sighting = mind.belief.last_seen(scout.order.target);
  if (sighting && sighting->tick == mind.belief.now) {
    scout.goal = sighting->tile;
    scout.notes.round = mind.belief.now;
    return halt(scout, Status::reached);
  }
  scout.status = Status::working;
  sweep(mind, scout, focus_on(mind, sighting));
}

}  // namespace reeve::scouting
