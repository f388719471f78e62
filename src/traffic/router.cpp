#include "traffic/router.hpp"

#include "traffic/straight.hpp"

namespace reeve::traffic {
namespace {

constexpr int room_for_detours = 16;
constexpr int least_share = 400;
constexpr int near_steps = 64;   ///< A target within this is sought among the units first,
constexpr int near_work = 1200;  ///< for so long.
constexpr int bare_tiles_per_work = 3;
constexpr int words_per_work = 8;

}  // namespace

Router::Router(Crowd& crowd, Flow& flow) : crowd_(crowd), flow_(flow), nodes_(crowd.grid.size()) {}

bool Router::route(Unit& unit, int to) {
  unit.drop_route();
  flow_.lift(unit);
  const Query query{.to = to, .horizon = Flow::horizon, .through_obstacles = true};
  // The estimate knows nothing of links.
  const bool is_near =
      !unit.floor->has_links() && crowd_.grid.steps(unit.tile, crowd_.grid.tile(to)) <= near_steps;
  if (!is_near || !search(unit, query, near_work)) {
    if (way_on_bare_map(unit, to, unit.route)) {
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

void Router::straighten(const Unit& unit, std::vector<int>& route, int horizon) {
  const Prices prices(crowd_, flow_, unit);
  traffic::straighten(*unit.floor, unit.at, route, [&](int from, int exit, int depth) {
    return prices.step(from, exit, horizon == 0 ? Flow::horizon : depth);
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
    const bool alike =
        member.floor->connected(member.at, goal) && !member.floor->connected(member.at, member.goal);
    if (&member == &leader || alike) Crowd::resign(member, goal);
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
    straighten(unit, way, 0);
  }
  way.push_back(unit.at);
  return way;
}

/// Far off, traffic does not count, and a `Pathfinder` is several times quicker than a search that looks at
/// units. Returns false, and leaves the route empty, if its path is of no use to the unit.
bool Router::way_on_bare_map(const Unit& unit, int to, std::vector<int>& route) {
  if (!unit.floor->connected(unit.at, to)) return false;
  unit.floor->has_rows() ? follow_sweep(unit, to, route) : follow_path(unit, to, route);
  if (crowd_.has_obstacles &&
      std::ranges::any_of(route, [&](int tile) { return crowd_.obstacle(unit, tile) != nullptr; }))
    route.clear();
  return !route.empty();
}

void Router::follow_path(const Unit& unit, int to, std::vector<int>& route) {
  const Tile goal = crowd_.grid.tile(to);
  pathfinder_.begin(unit.floor->map(), unit.tile, {&goal, 1});
  const std::vector<Tile>& tiles = finish_path();
  route.reserve(tiles.size() + room_for_detours);
  for (int i = count(tiles) - 1; i > 0; --i) {
    if (unit.floor->exit_to(crowd_.grid.index(tiles[i - 1]),
                            route.emplace_back(crowd_.grid.index(tiles[i]))) != none)
      continue;
    route.clear();
    return;
  }
  straighten(unit, route, 0);
}

void Router::follow_sweep(const Unit& unit, int to, std::vector<int>& route) {
  const int words = sweep_.find(*unit.floor, unit.at, to, route);
  std::ranges::reverse(route);
  crowd_.budget.spend((words + 2 * count(route)) / words_per_work);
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
      std::max<std::int64_t>(least_share, crowd_.settings.work_per_tick / count(crowd_.units));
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
  const Prices prices(crowd_, flow_, unit);
  const Node node = nodes_[from];
  const bool close_by = node.depth < query.horizon;
  for (const int exit : floor.exits(from)) {
    const int to = floor.next(from, exit);
    Node& next = nodes_[to];
    if (next.search == searches_ && next.closed != 0) continue;
    const Cost step = prices.step(from, exit, close_by ? node.depth : Flow::horizon);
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

void Router::trace(int from, int to, std::vector<int>& route) const {
  for (int tile = to; tile != from; tile = nodes_[tile].parent) {
    route.push_back(tile);
  }
}

}  // namespace reeve::traffic
