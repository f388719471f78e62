// Travel under the free-space assumption (Koenig, Tovey and Smirnov, Artificial Intelligence 2003). Like
// Multipath Adaptive A* (Hernandez, Baier and Asin, ICAPS 2014) it ends a search at a way that is known to be
// good, but it keeps only the path, so that a scout needs no memory for each tile:
// - A path is written only as far as open country, from where nothing is known to stand before the goal.
// - A spoilt path is mended around the damage, and planned whole only when the detours have added up.
#include "scout/guess.hpp"
#include "scout/jumps.hpp"
#include "scout/mind.hpp"

namespace reeve::scouting {
namespace {

constexpr int lookahead = 16;  ///< The steps of a path that are checked in the quick round.
constexpr int margin = 24;     ///< The steps on each side of the damage that a mend replaces.

/// The distance from the goal of the nearest tile that is known not to be plain.
Cost open_country_around(Mind& mind, Tile goal) {
  const Belief& belief = mind.belief;
  if (belief.seen[goal] != Belief::never || belief.barred.size() != 0 || mind.ground.linked()) return 0;
  Cost nearest = impassable;
  int features = 0;
  for_each_feature(belief, [&](Tile tile) {
    nearest = std::min(nearest, mind.ground.estimate(tile, goal));
    ++features;
  });
  mind.work += features / 8;
  return nearest;
}

bool in_open_country(const Mind& mind, const Scout& scout, Tile tile) {
  return tile == scout.goal || mind.ground.estimate(tile, scout.goal) < scout.notes.open_country;
}

/// A step that loses nothing against open ground. It keeps both kinds of step in hand for as long as it can,
/// since either can then dodge an obstacle for free.
std::optional<Scout::Step> straight_on(const Ground& ground, Tile from, Tile goal) {
  const Cost whole = ground.estimate(from, goal);
  std::optional<Scout::Step> best;
  int least = 0;
  ground.for_each_step(from, [&](const Scout::Step& step) {
    if (ground.cost(step) + ground.estimate(step.tile, goal) > whole) return;
    const auto [straight, turned] = ground.legs(step.tile, goal);
    const int imbalance = std::abs(straight - turned);
    if (best && imbalance >= least) return;
    best = step;
    least = imbalance;
  });
  return best;
}

/// Lengthens the path until it has a step and ends in open country. Returns false if that needs a search.
bool extend(const Mind& mind, Scout& scout) {
  const int before = count(scout.path);
  while (count(scout.path) < 2 || !in_open_country(mind, scout, scout.path.back().tile)) {
    // The straight way need not be the best where a link is known.
    const std::optional<Scout::Step> step =
        mind.ground.linked() ? std::nullopt : straight_on(mind.ground, scout.path.back().tile, scout.goal);
    if (!step) {
      scout.path.resize(before);
      return false;
    }
    scout.path.push_back(*step);
  }
  scout.notes.planned = std::max(scout.notes.planned, 1);
  return true;
}

/// A* from where the search was begun. Returns the first tile that `ends` accepts.
std::optional<Tile> find_way(Mind& mind, Tile towards, int limit, bool flanking, const auto& ends) {
  constexpr Cost toll = 6 * straight_step;
  const auto price = [&](const Scout::Step& step) {
    return mind.ground.cost(step) + (flanking && mind.workshop.taken[step.tile] != 0 ? toll : 0);
  };
  const Guess ahead(mind.ground, towards);
  const bool jumping = !flanking && suits_jumping(mind.belief);
  Search& search = mind.search;
  std::optional<Tile> tile = search.next();
  for (; tile && !ends(*tile); tile = search.work() < limit ? search.next() : std::nullopt) {
    if (jumping) {
      jump(mind.belief, mind.ground, search, *tile, towards);
    } else {
      search.expand(*tile, price, ahead);
    }
  }
  mind.work += search.work();
  return tile;
}

Cost cost_between(const Mind& mind, const Scout& scout, int first, int last) {
  Cost total = 0;
  for (int i = first + 1; i <= last; ++i) total += mind.ground.cost(scout.path[i]);
  return total;
}

Cost cost_to_go(const Mind& mind, const Scout& scout) {
  return cost_between(mind, scout, 0, count(scout.path) - 1) +
         mind.ground.estimate(scout.path.back().tile, scout.goal);
}

/// No way is cheaper than the path was when it was planned whole, so the detours bound what it has lost.
void add_detour(Scout& scout, Cost extra) {
  scout.notes.detours += extra;
  if (scout.notes.detours > (2 + count(scout.path) / 50) * straight_step) scout.notes.improvable = true;
}

/// Keeps a step that has only grown dearer. Returns false if it cannot be taken at all.
bool put_up_with(const Mind& mind, Scout& scout, int which) {
  Scout::Step& step = scout.path[which];
  if (step.direction == Scout::Step::by_link) return false;
  const Scout::Step actual = mind.ground.step_onto(step.tile, step.direction);
  if (!mind.ground.holds(scout.path[which - 1].tile, actual)) return false;
  add_detour(scout, mind.ground.cost(actual) - mind.ground.cost(step));
  step = actual;
  return true;
}

/// Replaces the path from step `first` to step `last`, if a short search finds a way between them.
bool bypass(Mind& mind, Scout& scout, int first, int last) {
  std::vector<Scout::Step>& path = scout.path;
  const Tile rejoin = path[last].tile;
  mind.begin_search(scout, path[first].tile);
  if (!find_way(mind, rejoin, quick_limit, false, [&](Tile tile) { return tile == rejoin; })) return false;
  add_detour(scout, mind.search.cost(rejoin) - cost_between(mind, scout, first, last));
  std::vector<Scout::Step>& steps = mind.workshop.steps;
  steps.clear();
  mind.search.trace(rejoin, steps);
  path.insert(path.erase(path.begin() + first + 1, path.begin() + last + 1), steps.begin(), steps.end());
  return true;
}

/// Deals with every spoilt step before `horizon`.
void mend(Mind& mind, Scout& scout, int horizon) {
  int first = 0;
  while (const std::optional<int> spoilt = mind.spoilt_step(scout, first + 1, horizon)) {
    const bool thrifty = !mind.quick || mind.hurried();
    if (thrifty && put_up_with(mind, scout, *spoilt)) {
      first = *spoilt;
      continue;
    }
    if (mind.quick && thrifty && *spoilt > 1) return;
    first = std::max(*spoilt - margin, 0);
    int last = *spoilt + margin;
    while (last < count(scout.path) && mind.belief.weights[scout.path[last].tile] == wall) ++last;
    if (last < count(scout.path) - 1) {
      if (bypass(mind, scout, first, last)) continue;
    } else if (mind.quick && reroute(mind, scout)) {
      return;
    }
    scout.notes.improvable = true;
    if (put_up_with(mind, scout, *spoilt)) return;
    scout.path.resize(*spoilt);
    scout.notes.lost = true;
  }
  if (count(scout.path) <= horizon) scout.notes.unchecked = false;
}

/// Takes the way that the search found. Its last leg is one of many that cost the same, and `extend` chooses
/// among them better than the search's ties do.
void adopt_way(const Mind& mind, Scout& scout, Tile end) {
  mind.adopt(scout, end);
  if (mind.ground.linked()) return;
  std::vector<Scout::Step>& path = scout.path;
  const auto to_go = [&](int i) { return mind.ground.estimate(path[i].tile, scout.goal); };
  int turn = count(path) - 1;
  while (turn > 0 && mind.ground.cost(path[turn]) + to_go(turn) == to_go(turn - 1)) --turn;
  path.resize(turn + 1);
  if (!extend(mind, scout)) mind.adopt(scout, end);
}

void heed_news(const Mind& mind, Scout& scout) {
  Scout::Notes& notes = scout.notes;
  if (mind.ground.linked()) {
    // Any opening may lead to a link, wherever it lies.
    notes.open_country = 0;
    if (std::ranges::any_of(mind.belief.news, &Belief::News::easier)) notes.improvable = true;
    return;
  }
  std::optional<Cost> to_go;
  for (const auto [tile, easier] : mind.belief.news) {
    if (!easier && notes.open_country == 0) continue;
    const Cost beyond = mind.ground.estimate(tile, scout.goal);
    notes.open_country = std::min(notes.open_country, beyond);
    if (!easier) continue;
    if (!to_go) to_go = cost_to_go(mind, scout);
    // A diagonal step may pass beside the tile, so a way through the opening can be a little shorter.
    if (mind.ground.estimate(scout.tile, tile) + beyond - straight_step < *to_go) notes.improvable = true;
  }
}

}  // namespace

void aim(Mind& mind, Scout& scout, Tile goal) {
  halt(scout, Status::working);
  scout.goal = goal;
  scout.notes.detours = 0;
  scout.notes.open_country = open_country_around(mind, goal);
}

bool find_route(Mind& mind, Scout& scout, Tile to) {
  mind.begin_search(scout, scout.tile);
  return find_way(mind, to, mind.limit(), false, [&](Tile tile) { return tile == to; }).has_value();
}

bool reroute(Mind& mind, Scout& scout, bool flanking) {
  const auto ends = [&](Tile tile) { return tile != scout.tile && in_open_country(mind, scout, tile); };
  mind.begin_search(scout, scout.tile);
  const std::optional<Tile> end = find_way(mind, scout.goal, mind.limit(), flanking, ends);
  if (end && flanking) {
    mind.adopt(scout, *end);
  } else if (end) {
    adopt_way(mind, scout, *end);
  } else if (mind.search.work() < mind.limit()) {
    halt(scout, Status::unreachable);
  } else {
    return false;
  }
  return true;
}

void approach(Mind& mind, Scout& scout) {
  Scout::Notes& notes = scout.notes;
  if (!mind.quick) {
    if (!notes.lost && !notes.improvable) mend(mind, scout, std::numeric_limits<int>::max());
    if (notes.lost || notes.improvable) reroute(mind, scout);
    return;
  }
  if (scout.status != Status::working) return;
  if (scout.tile == scout.goal) return halt(scout, Status::reached);
  if (mind.belief.weights[scout.goal] == wall) return halt(scout, Status::unreachable);
  heed_news(mind, scout);
  if (!notes.lost && !extend(mind, scout)) notes.lost = mind.hurried() || !reroute(mind, scout);
  if (notes.lost) mind.cut_short(scout);
  if (notes.unchecked) mend(mind, scout, lookahead);
}

void travel(Mind& mind, Scout& scout) {
  if (!scout.notes.seeking_link) {
    approach(mind, scout);
    const Belief& belief = mind.belief;
    if (scout.status != Status::unreachable || !belief.expects_links || belief.weights[scout.goal] == wall)
      return;
    scout.notes.seeking_link = true;
    scout.notes.round = 0;
    scout.status = Status::working;
  }
  sweep(mind, scout);
}

void wander(Mind& mind, Scout& scout) {
  approach(mind, scout);
  if (scout.status == Status::working || !mind.quick) return;
  const Grid& grid = mind.belief.grid;
  Tile goal = grid.tile(mind.team.random.below(grid.size()));
  if (scout.status == Status::unreachable || mind.belief.weights[goal] == wall) {
    // A unit that is shut in might draw for ever, so it takes somewhere that it believes it can reach.
    mind.search.begin(mind.ground, Search::Kind::flood);
    mind.search.start_at(scout.tile);
    mind.search.flood(mind.limit());
    mind.work += mind.search.work();
    goal = mind.search.visited()[mind.team.random.below(count(mind.search.visited()))];
  }
  aim(mind, scout, goal);
  approach(mind, scout);
  if (scout.status != Status::working) aim(mind, scout, scout.tile);
}

}  // namespace reeve::scouting
