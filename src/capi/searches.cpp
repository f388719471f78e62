// Paths, reach and distance fields.
#include <unordered_map>

#include "capi/maps.hpp"
#include "path/crew.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace reeve::capi {

enum class Question : std::uint8_t { none, path, reach, field, paths };

/// An overlay's costs. It belongs to no map, so its tiles are checked against each by the `corner`.
struct Tolls {
  static int key(Tile tile) { return tile.y * limits::map_side + tile.x; }

  std::unordered_map<int, Cost> costs;
  reeve_tile corner{};
};

}  // namespace reeve::capi

struct reeve_search : HandleOf<Kind::search> {
  Pathfinder finder;
  DistanceField field;
  std::shared_ptr<const Tolls> tolls;

  // Of the last search.
  Question question = Question::none;
  std::shared_ptr<const reeve_map> map;
  CostOverlay overlay;
  Status status = Status::unreachable;
  const Path* path = nullptr;
  std::vector<reeve_tile_value> tiles;
  std::optional<std::vector<Position>> corners;

  std::optional<std::vector<PathQuery>> queries;  ///< If the last search was for many paths.
  std::int64_t revision = 0;                      ///< Of the map, when those were asked.
  mutable PathCrew crew;
};

namespace {

constexpr reeve_search_options usual_search{.overspend = 1, .limit = REEVE_NONE, .budget = REEVE_NONE};

std::optional<Movement> movement_from(const reeve_search_options& options) {
  const Movement movement{in_range("per_turn", options.per_turn, 0, largest_extra),
                          in_range("spent", options.spent, 0, largest_extra), options.overspend != 0};
  return movement.per_turn > 0 ? std::optional(movement) : std::nullopt;
}

PathOptions path_options(const reeve_search_options& options) {
  return {.nearest = options.nearest != 0,
          .straight = options.straight != 0,
          .leave_wall = options.leave_wall != 0,
          .movement = movement_from(options)};
}

PathQuery query_from(const Grid& grid, const reeve_query& query, reeve_search_options options) {
  if (query.per_turn != 0) {
    options.per_turn = query.per_turn;
    options.spent = query.spent;
  }
  return {tile_on(grid, query.start), tile_on(grid, query.goal), path_options(options)};
}

/// Drops the last answer. Nothing else may be refused after it.
void start_search(reeve_search& search, Question question, const reeve_map& map) {
  search.overlay = {};
  if (search.tolls) {
    search.overlay = [tolls = search.tolls](Tile tile) {
      const auto toll = tolls->costs.find(Tolls::key(tile));
      return toll == tolls->costs.end() ? 0 : toll->second;
    };
  }
  search.question = question;
  search.map = {map.self, &map};
  search.tiles.clear();
  search.corners.reset();
  search.queries.reset();
}

const Grid& grid_to_search(const reeve_search& search, const reeve_map* map) {
  const Grid& grid = checked(map).costs.grid();
  require(!search.tolls || grid.contains({search.tolls->corner.x, search.tolls->corner.y}),
          "the overlay has a tile that is off this map");
  return grid;
}

void list_path(const Path& path, std::vector<reeve_tile_value>& tiles) {
  int turn = 0;
  for (int i = 0; i < std::ssize(path.tiles); ++i) {
    while (turn < std::ssize(path.turn_ends) && path.turn_ends[turn] < i) ++turn;
    tiles.push_back({to_c(path.tiles[i]), turn});
  }
}

void take_path(reeve_search& search, const Path& path) {
  search.question = Question::path;
  search.path = &path;
  search.status = path.status;
  search.corners.reset();
  search.tiles.clear();
  list_path(path, search.tiles);
}

void advance_search(reeve_search& search, Budget budget) {
  if (search.question == Question::field) {
    search.status = search.field.resume(budget);
    return;
  }
  take_path(search, search.finder.resume(budget));
}

void require_whole_map(const reeve_search& search) {
  if (search.map->broken) fail(REEVE_NO_MEMORY, "memory ran out while the search's map was being changed");
}

void help(const reeve_search& search) {
  require(search.queries.has_value(), "the last search was not for many paths");
  require_whole_map(search);
  search.crew.help();
}

}  // namespace

const Path& reeve::capi::path_on(const reeve_map& map, const reeve_search* search) {
  require(checked(search).question == Question::path && search->map.get() == &map,
          "the last search was not for a path on this map");
  return *search->path;
}

reeve_status reeve_search_options_init(reeve_search_options* out, int32_t size) {
  return init(out, size, usual_search);
}

reeve_status reeve_search_create(reeve_search** out) {
  return create(out, [] { return std::make_shared<reeve_search>(); });
}

reeve_status reeve_search_set_overlay(reeve_search* search, const reeve_tile_value* costs, int32_t count) {
  return with(search, [&] {
    Tolls tolls;
    for (const auto [tile, cost] : list_from("costs", costs, count)) {
      const Tile place{in_range("a tile's x", tile.x, 0, limits::map_side - 1),
                       in_range("a tile's y", tile.y, 0, limits::map_side - 1)};
      tolls.costs[Tolls::key(place)] = extra_from(cost);
      tolls.corner = {std::max(tolls.corner.x, tile.x), std::max(tolls.corner.y, tile.y)};
    }
    search->tolls = count == 0 ? nullptr : std::make_shared<const Tolls>(std::move(tolls));
  });
}

reeve_status reeve_search_path(reeve_search* search, const reeve_map* map, reeve_tile start,
                               const reeve_tile* goals, int32_t count, const reeve_search_options* options) {
  return with(search, [&] {
    const Grid& grid = grid_to_search(*search, map);
    const Tile from = tile_on(grid, start);
    const std::vector<Tile> ends = tiles_on(grid, list_from("goals", goals, count));
    const reeve_search_options wishes = settings_over(usual_search, options);
    PathOptions rules = path_options(wishes);
    const Budget budget = budget_from(wishes.budget);
    start_search(*search, Question::path, *map);
    rules.overlay = search->overlay;
    search->finder.begin(map->costs, from, ends, rules);
    advance_search(*search, budget);
  });
}

reeve_status reeve_search_reach(reeve_search* search, const reeve_map* map, reeve_tile start,
                                const reeve_search_options* options) {
  return with(search, [&] {
    const Tile from = tile_on(grid_to_search(*search, map), start);
    const std::optional<Movement> movement = movement_from(settings_over(usual_search, options));
    require(movement.has_value(), "reach needs options with per_turn above 0");
    start_search(*search, Question::reach, *map);
    for (const auto [tile, left] : search->finder.reach(map->costs, from, *movement, search->overlay))
      search->tiles.push_back({to_c(tile), static_cast<std::int32_t>(left)});
    search->status = search->tiles.empty() ? Status::unreachable : Status::reached;
  });
}

reeve_status reeve_search_field(reeve_search* search, const reeve_map* map, const reeve_tile* sources,
                                int32_t count, const reeve_search_options* options) {
  return with(search, [&] {
    const Grid& grid = grid_to_search(*search, map);
    const std::vector<Tile> springs = tiles_on(grid, list_from("sources", sources, count));
    const reeve_search_options wishes = settings_over(usual_search, options);
    const Cost limit = in_range<Cost>("limit", wishes.limit, REEVE_NONE, impassable);
    const Budget budget = budget_from(wishes.budget);
    start_search(*search, Question::field, *map);
    search->field.begin(map->costs, springs,
                        {.outward = wishes.outward != 0,
                         .limit = limit == REEVE_NONE ? impassable : limit,
                         .overlay = search->overlay});
    advance_search(*search, budget);
  });
}

reeve_status reeve_search_resume(reeve_search* search, int64_t budget) {
  return with(search, [&] {
    const Budget work = budget_from(budget);
    require(search->question != Question::none, "no search has begun");
    require(search->question != Question::paths, "many paths are found by reeve_search_help");
    if (search->status != Status::working) return;
    require_whole_map(*search);
    advance_search(*search, work);
  });
}

reeve_status reeve_search_answer(const reeve_search* search, reeve_answer* out, int32_t size) {
  return with(search, [&] {
    require(search->question != Question::none, "no search has begun");
    require(search->question != Question::paths, "one of the many paths must be picked first");
    fill(out, size,
         {.outcome = static_cast<int>(search->status),
          .cost = search->question == Question::path ? search->path->cost : 0});
  });
}

reeve_status reeve_search_tiles(const reeve_search* search, reeve_tile_value* out, int32_t capacity,
                                int32_t* count) {
  return with(search, [&] {
    require(search->question != Question::paths, "one of the many paths must be picked first");
    require(search->question == Question::path || search->question == Question::reach,
            "the last search was not for a path or for reach");
    give(search->tiles, out, capacity, count);
  });
}

reeve_status reeve_search_points(reeve_search* search, int32_t straightened, reeve_position* out,
                                 int32_t capacity, int32_t* count) {
  return with(search, [&] {
    require(search->question == Question::path, "the last search was not for a path");
    const Space& space = search->map->space;
    const std::vector<Tile>& tiles = search->path->tiles;
    const auto point = [](Position at) { return reeve_position{at.x, at.y}; };
    if (straightened == 0 || tiles.empty())
      return give(tiles, out, capacity, count, [&](Tile tile) { return point(space.centre(tile)); });
    require_whole_map(*search);
    if (!search->corners) search->corners = space.straightened(search->map->costs, tiles, search->overlay);
    give(*search->corners, out, capacity, count, point);
  });
}

reeve_status reeve_search_flow(const reeve_search* search, reeve_tile tile, int64_t* cost, reeve_tile* next) {
  return with(search, [&] {
    require(search->question == Question::field, "the last search was not for a field");
    const Tile here = tile_on(search->map->space.grid, tile);
    require_pointer(next, "next");
    const Cost found = search->field.cost(here);
    target(cost, "cost") = found == impassable ? Cost{REEVE_NONE} : found;
    *next = to_c(search->field.next(here).value_or(here));
  });
}

reeve_status reeve_query_init(reeve_query* out, int32_t size) { return init(out, size, reeve_query{}); }

reeve_status reeve_search_paths(reeve_search* search, const reeve_map* map, const reeve_query* queries,
                                int32_t count, const reeve_search_options* options) {
  return with(search, [&] {
    const Grid& grid = grid_to_search(*search, map);
    const reeve_search_options wishes = settings_over(usual_search, options);
    std::vector<PathQuery> all;
    for (const reeve_query& query : each_over(reeve_query{}, queries, count, "queries")) {
      const reeve_status status = guarded([&] { all.push_back(query_from(grid, query, wishes)); });
      if (status != REEVE_OK) fail(status, "query " + std::to_string(all.size()) + ": " + reeve_message());
    }
    start_search(*search, Question::paths, *map);
    for (PathQuery& query : all) query.options.overlay = search->overlay;
    search->queries = std::move(all);
    search->revision = map->costs.revision();
    search->crew.begin(map->costs, *search->queries);
  });
}

reeve_status reeve_search_help(const reeve_search* search) {
  return with(search, [&] { help(*search); });
}

reeve_status reeve_search_pick(reeve_search* search, int32_t index) {
  return with(search, [&] {
    help(*search);
    if (search->crew.unfinished())
      fail(REEVE_REFUSED, "not every path is found: a helper is still at work, or ran out of memory");
    const PathQuery& query = (*search->queries)[index_in("index", index, *search->queries)];
    const CostMap& costs = search->map->costs;
    take_path(*search, costs.revision() == search->revision
                           ? search->crew.paths()[index]
                           : search->finder.find(costs, query.start, query.goal, query.options));
  });
}
