#include "traffic/router.hpp"

#include "traffic/straight.hpp"

namespace reeve::traffic {
namespace {

constexpr int detour_length = 16;
constexpr int detour_work = 400;
constexpr int near_steps = 64;   ///< A target within this is sought among the units first,
constexpr int near_work = 1200;  ///< for so long.
constexpr int bare_tiles_per_work = 3;
constexpr int near_horizon = 3;  ///< The steps for which units on the move count where they stand.

constexpr Cost per_oncoming = straight_step / 2;
constexpr Cost past_idle_friend = 5 * straight_step / 2;
constexpr Cost past_slow_unit = 4 * straight_step;
constexpr Cost through_obstacle = Cost{1} << 42;  ///< More than any way round.

}  // namespace

Router::Router(Crowd& crowd, Flow& flow)
    : crowd_(crowd), flow_(flow), nodes_(crowd.grid.size()) {}

bool Router::route(Unit& unit, int to) {
  unit.route.clear();
  flow_.lift(unit);
  const Query query{.to = to, .horizon = Flow::horizon, .through_obstacles = true};
  // The estimate knows nothing of links.
  const bool is_near = !unit.floor->has_links() && crowd_.grid.steps(unit.tile, crowd_.grid.tile(to)) <= near_steps;
  if (!is_near || !search(unit, query, near_work)) {
    if (way_on_bare_map(unit, to, unit.route)) {
      straighten(unit, unit.route, 0);
      detour(unit);
      return true;
    }
    if (!search(unit, query)) return false;
  }
  trace(unit.at, to, unit.route);
  straighten(unit, unit.route, Flow::horizon);
  flow_.lay(unit);
  return nodes_[to].cost < through_obstacle;
}

bool Router::detour(Unit& unit) {
  flow_.lift(unit);
  int length = 0;
  Cost present = 0;
  for (int from = unit.at; length < count(unit.route); from = unit.ahead(length++)) {
    const int exit = unit.floor->exit_to(from, unit.ahead(length));
    const bool far_enough = length >= detour_length || (length > 0 && exit >= first_link);
    if (far_enough && crowd_.obstacle(unit, from) == nullptr) break;
    present += exit == none ? through_obstacle : price(unit, from, exit, length);
  }
  const int to = unit.ahead(length - 1);
  const bool flawless = present <= unit.floor->least_cost(unit.tile, crowd_.grid.tile(to));
  const bool found = !flawless && search(unit, {.to = to, .horizon = Flow::horizon}, detour_work);
  if (found && nodes_[to].cost < present) {
    unit.route.resize(unit.route.size() - length);
    trace(unit.at, to, unit.route);
  }
  flow_.lay(unit);
  return found || present < through_obstacle;
}

void Router::straighten(const Unit& unit, std::vector<int>& route, int horizon) {
  traffic::straighten(*unit.floor, unit.at, route, [&](int from, int exit, int depth) {
    return price(unit, from, exit, horizon == 0 ? Flow::horizon : depth);
  });
}

int Router::nearest_to(const Unit& unit, int goal) {
  const Tile tile = crowd_.grid.tile(goal);
  pathfinder_.begin(unit.floor->map(), unit.tile, {&tile, 1}, {.nearest = true, .leave_wall = true});
  const std::vector<Tile>& tiles = finish_path();
  return tiles.empty() ? unit.at : crowd_.grid.index(tiles.back());
}

void Router::resign_if_cut_off(const Unit& leader, std::span<const int> members) {
  if (!leader.options().nearest || leader.resigned || leader.floor->connected(leader.at, leader.goal)) return;
  const int goal = nearest_to(leader, leader.goal);
  for (const int number : members) {
    Unit& member = crowd_.units[number];
    if (&member == &leader || member.floor->connected(member.at, goal)) Crowd::resign(member, goal);
  }
}

const std::vector<Tile>& Router::finish_path() {
  constexpr int plenty = std::numeric_limits<int>::max();
  Budget work{plenty};
  const std::vector<Tile>& tiles = pathfinder_.resume(work).tiles;
  crowd_.budget.spend((plenty - work.left + count(tiles)) / bare_tiles_per_work);
  return tiles;
}

std::vector<int> Router::clear_way(const Unit& unit, int to) {
  std::vector<int> way;
  if (!way_on_bare_map(unit, to, way)) {
    if (!search(unit, {.to = to})) return way;
    trace(unit.at, to, way);
  }
  straighten(unit, way, 0);
  way.push_back(unit.at);
  return way;
}

/// Far off, traffic does not count, and a `Pathfinder` is several times quicker than a search that looks at
/// units. Returns false, and leaves the route empty, if its path is of no use to the unit.
bool Router::way_on_bare_map(const Unit& unit, int to, std::vector<int>& route) {
  const Tile goal = crowd_.grid.tile(to);
  pathfinder_.begin(unit.floor->map(), unit.tile, {&goal, 1});
  const std::vector<Tile>& tiles = finish_path();
  route.reserve(tiles.size() + detour_length);
  for (int i = count(tiles) - 1; i > 0; --i) {
    const int tile = route.emplace_back(crowd_.grid.index(tiles[i]));
    const bool is_step = unit.floor->exit_to(crowd_.grid.index(tiles[i - 1]), tile) != none;
    if (is_step && crowd_.obstacle(unit, tile) == nullptr) continue;
    route.clear();
    break;
  }
  return !route.empty();
}

Box Router::watch_enclosure(const Unit& unit) {
  Box box;
  for (const int tile : enclosure_) {
    box.include(unit.floor->tile(tile));
    unit.floor->each_beside(tile, [&](int beside) {
      if (nodes_[beside].search == searches_ && nodes_[beside].cost < through_obstacle) return;
      crowd_.watch(unit, beside, box, [&](const Unit& other) {
        return other.is_obstacle_to(unit) ? Watched::for_steps : Watched::no;
      });
    });
  }
  box.include(unit.tile);
  box.include(target_);
  return box;
}

bool Router::search(const Unit& unit, const Query& query, int most_work) {
  if (++searches_ == 0) {
    std::ranges::fill(nodes_, Node{});
    searches_ = 1;
  }
  target_ = crowd_.grid.tile(query.to);
  open_.clear();
  enclosure_.clear();
  nodes_[unit.at] = {.search = searches_};
  open_.push(0, unit.at);
  whole_way_ = unit.floor->least_cost(unit.tile, target_);
  // A search that outruns the unit's share of a tick gives up being exact, and heads for the target.
  const std::int64_t share =
      std::max<std::int64_t>(detour_work, crowd_.settings.work_per_tick / count(crowd_.units));
  for (int work = 0; !open_.empty() && work < most_work;) {
    const int tile = open_.pop().value;
    if (tile == query.to) return true;
    if (nodes_[tile].closed != 0) continue;
    nodes_[tile].closed = 1;
    if (nodes_[tile].cost < through_obstacle) enclosure_.push_back(tile);
    hurried_ = ++work > share;
    crowd_.budget.spend();
    expand(unit, query, tile);
  }
  return false;
}

void Router::expand(const Unit& unit, const Query& query, int from) {
  const Floor& floor = *unit.floor;
  const Node node = nodes_[from];
  const bool close_by = node.depth < query.horizon;
  for (const int exit : floor.exits(from)) {
    const int to = floor.next(from, exit);
    Node& next = nodes_[to];
    if (next.search == searches_ && next.closed != 0) continue;
    const Cost step = price(unit, from, exit, close_by ? node.depth : Flow::horizon);
    if (step >= through_obstacle && !query.through_obstacles) continue;
    const Cost cost = node.cost + step;
    if (next.search == searches_ && next.cost <= cost) continue;
    next = {.cost = cost,
            .search = searches_,
            .parent = from & 0xffffffU,
            .depth = (node.depth + (close_by ? 1U : 0U)) & 0x7fU};
    const Cost left = floor.least_cost(floor.tile(to), target_);
    open_.push(cost + left + (hurried_ ? left : whole_way_) / 4, to);
  }
}

/// What a step that is so many steps off costs the unit, all told.
Cost Router::price(const Unit& unit, int from, int exit, int depth) {
  const int to = unit.floor->next(from, exit);
  return unit.floor->cost(from, exit) + (crowd_.obstacle(unit, to) != nullptr ? through_obstacle : 0) +
         (depth < Flow::horizon ? friction(unit, to, exit, depth) : 0);
}

/// The time that other units are likely to add to a step.
Cost Router::friction(const Unit& unit, int to, int exit, int depth) {
  int oncoming = 0;
  Cost worst = 0;
  unit.floor->each_part(to, [&](int part) {
    if (exit < first_link) oncoming = std::max(oncoming, flow_(unit.plane + part, crowd_.grid.opposite(exit)));
    const Unit* other = crowd_.occupant(unit, part);
    if (other == nullptr || other == &unit || (unit.group != 0 && other->group == unit.group)) return;
    if (other->resting() || other->blocked) {
      // A larger unit is that much more trouble to shift, and a smaller one that much less.
      worst = std::max(worst, past_idle_friend * other->floor->parts() / unit.floor->parts());
    } else if (depth < near_horizon && (!other->is_friend_of(unit) || other->pace < unit.pace)) {
      worst = std::max(worst, past_slow_unit);
    }
  });
  return oncoming * per_oncoming + worst;
}

void Router::trace(int from, int to, std::vector<int>& route) const {
  for (int tile = to; tile != from; tile = nodes_[tile].parent) {
    route.push_back(tile);
  }
}

}  // namespace reeve::traffic
