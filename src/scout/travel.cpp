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
constexpr int most_tries = 3;  ///< At a team's route, each greedier than the last.
constexpr int flanking_limit = 4 * quick_limit;  ///< In the long round. Past it, a chaser takes any way.

/// The distance from the goal of the nearest tile that is known not to be plain; or 0, which is always safe.
Cost open_country_around(Mind& mind, Tile goal) {
  constexpr int most_features = 8 * quick_limit;  // Among so many, little country is open.
  const Belief& belief = mind.belief;
  if (belief.seen[goal] != Belief::never || belief.barred.size() != 0 || mind.ground.linked() || mind.busy())
    return 0;
  Cost nearest = impassable;
  int features = 0;
  const bool all = for_each_feature(belief, [&](Tile tile) {
    nearest = std::min(nearest, mind.ground.estimate(tile, goal));
    return ++features < most_features;
  });
  mind.work += features / 8 + belief.grid.height() / 4;
  return all ? nearest : 0;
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

/// How a search is bent.
struct Bias {
  bool flanking = false;  ///< It shuns the tiles that are marked as taken.
  int greed = 100;        ///< The percentage at which the way that is left counts, as in Pohl's weighted A*.
};

/// Fog is never as easy as it is taken to be. Allowing for that prefers the gaps that are nearer to the goal,
/// which shortens walks by a few percent; much more has a scout cross known ground too often.
int greed_towards(const Mind& mind, Tile goal) {
  constexpr int into_fog = 140;
  return mind.belief.seen[goal] == Belief::never ? into_fog : 100;
}

/// Whether a search that came to an end without a way has proved that there is none.
bool is_thorough(const Mind& mind, Bias bias) { return bias.greed == 100 || !suits_jumping(mind.belief); }

/// A* from where the search was begun, or met its last limit. Returns the first tile that `ends` accepts.
std::optional<Tile> find_way(Mind& mind, Tile towards, int limit, Bias bias, const auto& ends) {
  constexpr Cost toll = 6 * straight_step;
  const auto price = [&](const Scout::Step& step) {
    return mind.ground.cost(step) + (bias.flanking && mind.workshop.taken[step.tile] != 0 ? toll : 0);
  };
  const Guess guess(mind.ground, towards);
  const auto ahead = [&](Tile tile) { return guess(tile) * bias.greed / 100; };
  const bool jumping = !bias.flanking && suits_jumping(mind.belief);
  Search& search = mind.search;
  const int before = search.work();
  std::optional<Tile> tile = search.next();
  for (; tile && !ends(*tile); tile = search.work() < limit ? search.next() : std::nullopt) {
    if (jumping) {
      jump(mind.belief, mind.ground, search, *tile, towards, bias.greed);
    } else {
      search.expand(*tile, price, ahead);
    }
  }
  mind.work += search.work() - before;
  return tile;
}

/// The least greed that lets a search get on over ground like that which the last has covered.
int greed_to_get_on(const Mind& mind) {
  std::int64_t weights = 0;
  int known = 0;
  for (const Tile tile : mind.search.visited()) {
    if (mind.belief.seen[tile] == Belief::never || mind.belief.weights[tile] == wall) continue;
    weights += mind.belief.weights[tile];
    ++known;
  }
  return 100 * (static_cast<int>(weights / std::max(known, 1)) + 1);
}

/// The greed that makes rough ground like that of a path as easy to search as plain.
int greed_along(std::span<const Scout::Step> steps) {
  int weights = 0;
  for (const Scout::Step& step : steps) weights += step.weight;
  return 100 * divide_up(weights, count(steps));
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
  const Bias bias{.greed = mind.busy() ? greed_along(std::span(path).subspan(first, last - first))
                                       : greed_towards(mind, rejoin)};
  mind.begin_search(scout, path[first].tile);
  if (!find_way(mind, rejoin, quick_limit, bias, [&](Tile tile) { return tile == rejoin; })) return false;
  add_detour(scout, mind.search.cost(rejoin) - cost_between(mind, scout, first, last));
  std::vector<Scout::Step>& steps = mind.workshop.steps;
  steps.clear();
  mind.search.trace(rejoin, steps);
  path.insert(path.erase(path.begin() + first + 1, path.begin() + last + 1), steps.begin(), steps.end());
  return true;
}

/// Deals with the spoilt steps before `horizon`. What a few searches do not get to is left `unchecked`.
void mend(Mind& mind, Scout& scout, int horizon) {
  int first = 0;
  const std::int64_t enough = mind.work + 2 * quick_limit;
  while (const std::optional<int> spoilt = mind.spoilt_step(scout, first + 1, horizon)) {
    if (mind.work >= enough && *spoilt > 1) return;
    const bool thrifty = !mind.quick || mind.busy();
    if (thrifty && put_up_with(mind, scout, *spoilt)) {
      first = *spoilt;
      continue;
    }
    if (mind.quick && mind.hurried() && *spoilt > 1) return;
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

Steps reroute_afar(Mind& mind, Scout& scout) {
  std::optional<Tile> end;
  co_yield find_route(mind, scout, scout.goal, scout.notes.open_country, end);
  if (!end) co_return halt(scout, Status::unreachable);
  // A search that was greedy may have found nothing better than the path that it has.
  const Cost found = mind.search.cost(*end) + mind.ground.estimate(*end, scout.goal);
  if (scout.notes.lost || found <= cost_to_go(mind, scout) || mind.spoilt_step(scout, 1, count(scout.path)))
    co_return adopt_way(mind, scout, *end);
  scout.notes.unchecked = scout.notes.improvable = false;
  scout.notes.detours = 0;
}

/// A traveller starts to when it knows of no way, if fog may hide one.
bool seeks_a_link(const Mind& mind, Scout& scout) {
  if (scout.notes.seeking_link) return true;
  const Belief& belief = mind.belief;
  if (scout.status != Status::unreachable || !belief.expects_links || belief.weights[scout.goal] == wall)
    return false;
  scout.notes.round = 0;
  scout.status = Status::working;
  return scout.notes.seeking_link = true;
}

Steps travel_among_links(Mind& mind, Scout& scout) {
  if (!scout.notes.seeking_link) co_yield approach_afar(mind, scout);
  if (seeks_a_link(mind, scout)) co_yield sweep_afar(mind, scout);
}

}  // namespace

void aim(Mind& mind, Scout& scout, Tile goal) {
  halt(scout, Status::working);
  scout.goal = goal;
  scout.notes.detours = 0;
  scout.notes.open_country = open_country_around(mind, goal);
}

bool is_shut_off(Mind& mind, Tile tile, Fog fog, int most_tiles) {
  // Only then do all steps go both ways.
  if (mind.belief.barred.size() != 0 || mind.ground.linked()) return false;
  Search& search = mind.search;
  search.begin(mind.ground, Search::Kind::flood);
  search.start_at(tile);
  std::optional<Tile> next = search.next();
  for (; next && search.work() < most_tiles; next = search.next()) {
    if (fog == Fog::open || *next == tile || mind.belief.seen[*next] != Belief::never) search.expand(*next);
  }
  mind.work += search.work();
  return !next && std::ranges::none_of(mind.team.scouts, [&](const Scout& scout) {
    return search.closed(scout.tile) || mind.belief.weights[scout.tile] == wall;
  });
}

Steps find_route(Mind& mind, Scout& scout, Tile goal, Cost near, std::optional<Tile>& end) {
  const auto ends = [&](Tile tile) {
    return tile != scout.tile && (tile == goal || mind.ground.estimate(tile, goal) < near);
  };
  Search& search = mind.search;
  Bias bias{.greed = greed_towards(mind, goal)};
  const auto start_again = [&](int greed) {
    bias.greed = greed;
    search.begin(mind.ground, Search::Kind::a_star);
    search.start_at(scout.tile);
  };
  mind.begin_search(scout, scout.tile);
  for (int tries = count(mind.team.scouts) == 1 ? most_tries : 1;;) {
    const int limit = search.work() + quick_limit;
    end = find_way(mind, goal, limit, bias, ends);
    if (end || (search.work() < limit && is_thorough(mind, bias))) co_return;
    co_yield 0;
    if (search.work() < limit) {
      tries = most_tries;
      start_again(100);
    } else if (tries < most_tries && search.work() >= tries * mind.patience()) {
      // The best way over rough ground takes a flood, which would hold up the whole team. So does finding
      // that there is none. Jumps are cheap enough as they are.
      const bool jumping = suits_jumping(mind.belief);
      const int greed = jumping ? bias.greed : tries == 1 ? greed_to_get_on(mind) : 2 * bias.greed;
      if (tries == 1 && is_shut_off(mind, goal, Fog::open, quick_limit)) co_return;
      tries = jumping ? most_tries : tries + 1;
      start_again(greed);
      co_yield 0;
    }
  }
}

bool reroute(Mind& mind, Scout& scout, bool flanking) {
  const auto ends = [&](Tile tile) { return tile != scout.tile && in_open_country(mind, scout, tile); };
  const int limit = mind.quick ? quick_limit : flanking_limit;
  mind.begin_search(scout, scout.tile);
  const Bias bias{flanking, greed_towards(mind, scout.goal)};
  const std::optional<Tile> end = find_way(mind, scout.goal, limit, bias, ends);
  if (end && flanking) {
    mind.adopt(scout, *end);
  } else if (end) {
    adopt_way(mind, scout, *end);
  } else if (mind.search.work() < limit && is_thorough(mind, bias)) {
    halt(scout, Status::unreachable);
  } else {
    return false;
  }
  return true;
}

void approach(Mind& mind, Scout& scout) {
  Scout::Notes& notes = scout.notes;
  if (scout.status != Status::working) return;
  if (scout.tile == scout.goal) return halt(scout, Status::reached);
  if (mind.belief.weights[scout.goal] == wall) return halt(scout, Status::unreachable);
  heed_news(mind, scout);
  if (!notes.lost && !extend(mind, scout)) notes.lost = mind.hurried() || !reroute(mind, scout);
  if (notes.lost) mind.cut_short(scout);
  if (notes.unchecked) mend(mind, scout, lookahead);
}

Steps approach_afar(Mind& mind, Scout& scout) {
  const Scout::Notes& notes = scout.notes;
  if (!notes.lost && !notes.improvable) {
    mind.work += scan_work(2 * count(scout.path));
    mend(mind, scout, std::numeric_limits<int>::max());
  }
  return notes.lost || notes.improvable ? reroute_afar(mind, scout) : Steps();
}

void travel(Mind& mind, Scout& scout) {
  if (!scout.notes.seeking_link) approach(mind, scout);
  if (seeks_a_link(mind, scout)) sweep(mind, scout);
}

Steps travel_afar(Mind& mind, Scout& scout) {
  return mind.belief.expects_links || scout.notes.seeking_link ? travel_among_links(mind, scout)
                                                               : approach_afar(mind, scout);
}

void wander(Mind& mind, Scout& scout) {
  approach(mind, scout);
  if (scout.status == Status::working) return;
  const Grid& grid = mind.belief.grid;
  Tile goal = grid.tile(mind.team.random.below(grid.size()));
  if (scout.status == Status::unreachable || mind.belief.weights[goal] == wall) {
    if (mind.hurried()) return aim(mind, scout, scout.tile);
    // A unit that is shut in might draw for ever, so it takes somewhere that it believes it can reach.
    mind.search.begin(mind.ground, Search::Kind::flood);
    mind.search.start_at(scout.tile);
    mind.search.flood(quick_limit);
    mind.work += mind.search.work();
    goal = mind.search.visited()[mind.team.random.below(count(mind.search.visited()))];
  }
  aim(mind, scout, goal);
  approach(mind, scout);
  if (scout.status != Status::working) aim(mind, scout, scout.tile);
}

}  // namespace reeve::scouting
