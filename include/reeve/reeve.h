// Reeve's C API, for any language that can call a shared library. docs/c-api.md is the guide.
//
// Errors   A function returns REEVE_OK, or else a code that `reeve_message` explains, and changes nothing.
// Handles  `reeve_destroy` frees them, in any order. Each is for one thread at a time, but any number may
//          read one that is passed as const. Reeve keeps no pointer to your memory but a hook's.
// Structs  One that starts with `size` may gain fields at its end. Start it with its `_init`, or have Reeve
//          fill it: either is told `sizeof` your struct. A field marked "Out" is ignored on the way in.
//          Any `settings`, `options`, `view` or `style` may be null, for the defaults.
// Lists    Reeve copies as much as fits the `capacity` of your `out`, and sets `*count` to the whole length.
//          A null `out` with a capacity of 0 asks for that alone. Asking again repeats no search.
// Text     is UTF-8 and ends in a 0, which its count includes. It is copied whole or not at all.
// Numbers  Ids are your own, from 0 up to 2^62. A set has a bit for each index. A flag is 0 or not.
#ifndef REEVE_H
#define REEVE_H

#include <stdint.h>

#if defined(_WIN32) && defined(REEVE_EXPORTS)
#define REEVE_API __declspec(dllexport)
#elif defined(_WIN32)
#define REEVE_API __declspec(dllimport)
#else
#define REEVE_API __attribute__((visibility("default")))
#endif

// clang-format off
#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t reeve_status;
enum {
  REEVE_OK,
  REEVE_BAD_ARGUMENT,  ///< A null pointer, the wrong handle, or a tile, index or number out of range.
  REEVE_NOT_FOUND,     ///< Nothing has that id, name or place.
  REEVE_SHORT_BUFFER,  ///< `*count` is the capacity that is needed.
  REEVE_BAD_TEXT,      ///< Rules, a scenario, a commander or a save that cannot be read.
  REEVE_INCONSISTENT,  ///< The parts of a world do not fit together.
  REEVE_REFUSED,       ///< The rules or the map do not allow it.
  REEVE_NO_MEMORY      ///< A handle that was being changed is now fit only to be destroyed.
};
enum { REEVE_NONE = -1 };  ///< No id, no index, no limit; as a cost, impassable.
enum { REEVE_REACHED, REEVE_PARTIAL, REEVE_UNREACHABLE, REEVE_WORKING };  ///< How a search or order stands.
enum { REEVE_API_VERSION = 2 };  ///< It rises when something is added. Nothing is ever changed or taken away.

typedef struct reeve_tile { int32_t x, y; } reeve_tile;         ///< A column and a row, from the top left.
typedef struct reeve_position { double x, y; } reeve_position;  ///< A game whose y is up passes its x and z.
typedef struct reeve_tile_value { reeve_tile tile; int32_t value; } reeve_tile_value;
typedef struct reeve_amount { int32_t index, count; } reeve_amount;  ///< So many of an item, need or yield.

REEVE_API int32_t reeve_version(void);      ///< The library's REEVE_API_VERSION.
REEVE_API const char* reeve_message(void);  ///< Why this thread's last failure came. It lasts until the next.
REEVE_API reeve_status reeve_destroy(void* handle);  ///< Like `free`, it takes null, and no handle twice.

// ---- Grids and world coordinates -------------------------------------------------------------------------

enum { REEVE_SQUARE, REEVE_DIAMOND_ODD_ROWS, REEVE_DIAMOND_EVEN_ROWS, REEVE_DIAMOND_ODD_COLUMNS,
       REEVE_DIAMOND_EVEN_COLUMNS, REEVE_HEX_ODD_ROWS, REEVE_HEX_EVEN_ROWS, REEVE_HEX_ODD_COLUMNS,
       REEVE_HEX_EVEN_COLUMNS };
enum { REEVE_WRAP_X = 1, REEVE_WRAP_Y = 2 };
typedef struct reeve_grid {
  int32_t size, width, height, layout, wrap;
  int32_t diagonals;      ///< Whether square and diamond tiles have 8 neighbours, or 4.
  reeve_position origin;  ///< Half a tile before the centre of tile 0,0 on both axes: a square's corner.
  double tile_size;       ///< Between the centres of two tiles that share a side.
} reeve_grid;

REEVE_API reeve_status reeve_grid_init(reeve_grid* out, int32_t size);
REEVE_API reeve_status reeve_grid_centre(const reeve_grid* grid, reeve_tile tile, reeve_position* out);
REEVE_API reeve_status reeve_grid_tile_at(const reeve_grid* grid, reeve_position position, reeve_tile* out);
REEVE_API reeve_status reeve_grid_neighbours(const reeve_grid* grid, reeve_tile tile, reeve_tile* out,
                                             int32_t capacity, int32_t* count);
/// A direction is from 0 to 3, 5 or 7: clockwise, those across a side first and the diagonals after them.
/// Tiles that do not touch give REEVE_NOT_FOUND.
REEVE_API reeve_status reeve_grid_direction(const reeve_grid* grid, reeve_tile from, reeve_tile to,
                                            int32_t* out);
/// A step off the map gives REEVE_NOT_FOUND.
REEVE_API reeve_status reeve_grid_step(const reeve_grid* grid, reeve_tile from, int32_t direction,
                                       reeve_tile* out);
/// The tiles nearest the straight line, both ends included. Each is a neighbour of the one before.
REEVE_API reeve_status reeve_grid_line(const reeve_grid* grid, reeve_tile from, reeve_tile to, reeve_tile* out,
                                       int32_t capacity, int32_t* count);
/// The tiles of the map that a unit covers from a tile.
REEVE_API reeve_status reeve_grid_covered(const reeve_grid* grid, reeve_tile tile, int32_t unit_size,
                                          reeve_tile* out, int32_t capacity, int32_t* count);

// ---- Maps: what it costs one class of unit to move -------------------------------------------------------

typedef struct reeve_map reeve_map;
enum { REEVE_STRAIGHT_STEP = 408, REEVE_DIAGONAL_STEP = 577, REEVE_LARGEST_COST = 16777216 };
enum { REEVE_WALL, REEVE_PLAIN };  ///< Weights, up to 255: what entering a tile costs, in plain steps.
enum { REEVE_NEVER_CUT, REEVE_PAST_ONE_WALL, REEVE_ALWAYS_CUT };
enum { REEVE_NO_WAY, REEVE_ROAD, REEVE_RAIL };
typedef struct reeve_map_settings {
  int32_t size, diagonals_cost_more;
  int32_t corners;               ///< Past how many walls a diagonal step may squeeze.
  int32_t road_step, rail_step;  ///< Between two tiles that both have such a way.
  int32_t unit_size;             ///< How many tiles across the unit is, up to 64.
} reeve_map_settings;

REEVE_API reeve_status reeve_map_settings_init(reeve_map_settings* out, int32_t size);
/// The weights go row by row. Without any, all ground is plain.
REEVE_API reeve_status reeve_map_create(const reeve_grid* grid, const reeve_map_settings* settings,
                                        const uint8_t* weights, int32_t count, reeve_map** out);
REEVE_API reeve_status reeve_map_set_weight(reeve_map* map, reeve_tile tile, int32_t weight);
REEVE_API reeve_status reeve_map_get_weight(const reeve_map* map, reeve_tile tile, int32_t* out);
/// Whole layers, row by row. Only the tiles that differ count as edits.
REEVE_API reeve_status reeve_map_set_weights(reeve_map* map, const uint8_t* weights, int32_t count);
REEVE_API reeve_status reeve_map_get_weights(const reeve_map* map, uint8_t* out, int32_t capacity,
                                             int32_t* count);
REEVE_API reeve_status reeve_map_grid(const reeve_map* map, reeve_grid* out, int32_t size);
REEVE_API reeve_status reeve_map_set_way(reeve_map* map, reeve_tile tile, int32_t way);
REEVE_API reeve_status reeve_map_set_ends_turn(reeve_map* map, reeve_tile tile, int32_t ends_turn);
/// What crossing to a neighbour costs on top of the step: more than 0 for a river, REEVE_NONE for a fence.
REEVE_API reeve_status reeve_map_set_edge(reeve_map* map, reeve_tile from, reeve_tile to, int32_t cost,
                                          int32_t one_way);
/// A stair or a portal between any two tiles. REEVE_NONE removes it.
REEVE_API reeve_status reeve_map_set_link(reeve_map* map, reeve_tile from, reeve_tile to, int32_t cost,
                                          int32_t one_way);
/// Speeds up searches over mixed costs, for 8 bytes a tile each. 8 is usual, and 64 the most.
REEVE_API reeve_status reeve_map_set_landmarks(reeve_map* map, int32_t landmarks);
/// A number that connected tiles share until the next edit; REEVE_NONE where the unit cannot stand.
REEVE_API reeve_status reeve_map_region(const reeve_map* map, reeve_tile tile, int32_t* out);
/// The walkable tile that is nearest a position on or off the map.
REEVE_API reeve_status reeve_map_snap(const reeve_map* map, reeve_position position, reeve_tile* out);

/// Whether a tile blocks the view, for scouts and for sight. With REEVE_NONE it does just if it is a wall.
REEVE_API reeve_status reeve_map_set_opaque(reeve_map* map, reeve_tile tile, int32_t opaque);
/// Whether nothing opaque stands between two tiles. It is the same both ways.
REEVE_API reeve_status reeve_map_in_sight(const reeve_map* map, reeve_tile from, reeve_tile to, int32_t* out);
/// Row by row, every tile seen up to a squared distance, within a `cone` of up to 360 degrees around the
/// direction `facing`.
REEVE_API reeve_status reeve_map_field_of_view(const reeve_map* map, reeve_tile eye, int32_t radius_squared,
                                               int32_t facing, int32_t cone, reeve_tile* out,
                                               int32_t capacity, int32_t* count);

// ---- Searches: paths, reach and distance fields ----------------------------------------------------------

typedef struct reeve_search reeve_search;  ///< Scratch memory for any map, and the answer of its last search.
typedef struct reeve_search_options {
  int32_t size;
  int32_t nearest;          ///< If no goal can be reached, go as near to one as can be.
  int32_t straight;         ///< Among equally cheap paths, keep to straight lines.
  int32_t leave_wall;       ///< Let a unit step out of a wall, as from a ferry.
  int32_t per_turn, spent;  ///< Movement points, as costs. If there are any, a path takes fewest turns.
  int32_t overspend;        ///< Whether any points at all pay for a turn's last step.
  int32_t outward;          ///< A field measures the way out from its sources, as for a threat.
  int64_t limit;            ///< A field leaves out the tiles that cost more.
  int64_t budget;           ///< About how many tiles to visit before a path or a field pauses.
} reeve_search_options;
typedef struct reeve_answer { int32_t size, outcome; int64_t cost; } reeve_answer;  ///< A path has a cost.

REEVE_API reeve_status reeve_search_options_init(reeve_search_options* out, int32_t size);
REEVE_API reeve_status reeve_search_create(reeve_search** out);
/// What entering some tiles costs on top of the map, from the next search on.
REEVE_API reeve_status reeve_search_set_overlay(reeve_search* search, const reeve_tile_value* costs,
                                                int32_t count);
/// To whichever goal is cheapest to reach.
REEVE_API reeve_status reeve_search_path(reeve_search* search, const reeve_map* map, reeve_tile start,
                                         const reeve_tile* goals, int32_t count,
                                         const reeve_search_options* options);
/// Every tile that the unit can get to in this turn. It needs `per_turn`.
REEVE_API reeve_status reeve_search_reach(reeve_search* search, const reeve_map* map, reeve_tile start,
                                          const reeve_search_options* options);
/// The cost between every tile and its nearest source, and the flow that leads there.
REEVE_API reeve_status reeve_search_field(reeve_search* search, const reeve_map* map,
                                          const reeve_tile* sources, int32_t count,
                                          const reeve_search_options* options);
/// Carries on while the outcome is REEVE_WORKING. An edit of the map meanwhile starts the search again.
REEVE_API reeve_status reeve_search_resume(reeve_search* search, int64_t budget);
REEVE_API reeve_status reeve_search_answer(const reeve_search* search, reeve_answer* out, int32_t size);
/// A path's tiles, both ends included, each with the turn on which it is entered, from 0. Or the tiles in
/// reach, each with the points that are left there.
REEVE_API reeve_status reeve_search_tiles(const reeve_search* search, reeve_tile_value* out, int32_t capacity,
                                          int32_t* count);
/// A path in world coordinates; if `straightened`, without the points that a straight walk can skip.
REEVE_API reeve_status reeve_search_points(reeve_search* search, int32_t straightened, reeve_position* out,
                                           int32_t capacity, int32_t* count);
/// A field's cost at a tile, and the next tile toward the source. Where no way leads on, that is itself.
REEVE_API reeve_status reeve_search_flow(const reeve_search* search, reeve_tile tile, int64_t* cost,
                                         reeve_tile* next);

/// One of many paths. If it has a `per_turn`, that and its `spent` take the place of the options'.
typedef struct reeve_query { int32_t size; reeve_tile start, goal; int32_t per_turn, spent; } reeve_query;

REEVE_API reeve_status reeve_query_init(reeve_query* out, int32_t size);
/// Sets up many paths for the next two functions, and finds none yet. They take no budget.
REEVE_API reeve_status reeve_search_paths(reeve_search* search, const reeve_map* map,
                                          const reeve_query* queries, int32_t count,
                                          const reeve_search_options* options);
/// Finds those paths until none is left to take. Make it the body of your parallel-for: up to 64 threads
/// share the work, and no answer depends on how many do. Edit the map only while none is in this call.
REEVE_API reeve_status reeve_search_help(const reeve_search* search);
/// Makes the path of one query the search's answer, with its tiles and points. Call it once every helper has
/// returned. First it finds any paths that are left. If the map has been edited, it finds this one anew.
REEVE_API reeve_status reeve_search_pick(reeve_search* search, int32_t index);

// ---- Scouts: a team that moves on what it has seen -------------------------------------------------------

typedef struct reeve_scouts reeve_scouts;
enum { REEVE_IDLE, REEVE_TRAVEL, REEVE_EXPLORE, REEVE_SEARCH, REEVE_CHASE, REEVE_FLEE, REEVE_WANDER };
enum { REEVE_UNKNOWN, REEVE_REMEMBERED, REEVE_IN_SIGHT };
typedef struct reeve_scout_settings {
  int32_t size;
  int32_t knows_map;      ///< Whether the team starts with every tile remembered.
  int32_t work_per_tick;  ///< About how many tiles its searches may visit.
  int32_t memory;         ///< For how many ticks a sighting steers a chaser or a fugitive.
  uint64_t seed;
} reeve_scout_settings;
typedef struct reeve_scout {
  int32_t size, sight;
  int64_t id;
  int64_t target;            ///< Whom to search for, chase or flee; REEVE_NONE for any stranger.
  reeve_tile tile, goal;     ///< Where it stands, and where REEVE_TRAVEL takes it.
  int32_t behaviour;
  int32_t outcome;           ///< Out.
  reeve_tile next, heading;  ///< Out: the tile to move to, or its own to wait; and the one it makes for.
  int32_t facing;            ///< A direction. Each tick turns it to its next step, if it has one.
  int32_t cone;              ///< The width of its view around that, in degrees; 0 or 360 for all round.
} reeve_scout;
typedef struct reeve_sighting { int64_t id; reeve_tile tile; } reeve_sighting;

REEVE_API reeve_status reeve_scout_settings_init(reeve_scout_settings* out, int32_t size);
REEVE_API reeve_status reeve_scout_init(reeve_scout* out, int32_t size);
REEVE_API reeve_status reeve_scouts_create(const reeve_map* map, const reeve_scout_settings* settings,
                                           reeve_scouts** out);
/// With the usual `origin` and `tile_size`.
REEVE_API reeve_status reeve_scouts_grid(const reeve_scouts* scouts, reeve_grid* out, int32_t size);
/// Adds a scout, moves it or changes its order.
REEVE_API reeve_status reeve_scouts_put(reeve_scouts* scouts, const reeve_scout* scout);
REEVE_API reeve_status reeve_scouts_get(const reeve_scouts* scouts, int64_t id, reeve_scout* out,
                                        int32_t size);
/// Removes a scout, or forgets a stranger that is known to be gone.
REEVE_API reeve_status reeve_scouts_remove(reeve_scouts* scouts, int64_t id);
/// The team sees what it can of the true map and of the strangers on it, and plans. You then move each scout.
REEVE_API reeve_status reeve_scouts_tick(reeve_scouts* scouts, const reeve_map* map,
                                         const reeve_sighting* strangers, int32_t count);
/// The same in parts: the team looks now, and plans in `reeve_scouts_resume`. Until that is REEVE_REACHED it
/// cannot be saved. A budget of 0, or any change to the team, does whatever is left.
REEVE_API reeve_status reeve_scouts_begin(reeve_scouts* scouts, const reeve_map* map,
                                          const reeve_sighting* strangers, int32_t count);
REEVE_API reeve_status reeve_scouts_resume(reeve_scouts* scouts, int64_t budget, int32_t* outcome);
/// The tiles that it means to enter, as far as it knows them.
REEVE_API reeve_status reeve_scouts_route(const reeve_scouts* scouts, int64_t id, reeve_tile* out,
                                          int32_t capacity, int32_t* count);
/// Row by row: REEVE_UNKNOWN, REEVE_REMEMBERED or REEVE_IN_SIGHT.
REEVE_API reeve_status reeve_scouts_knowledge(const reeve_scouts* scouts, uint8_t* out, int32_t capacity,
                                              int32_t* count);
/// Tells the team of a tile's weight, as an old chart would. REEVE_NONE makes the tile unknown again.
REEVE_API reeve_status reeve_scouts_learn(reeve_scouts* scouts, reeve_tile tile, int32_t weight);
/// Tells the team of a link that leads one way. REEVE_NONE makes it forget the link.
REEVE_API reeve_status reeve_scouts_learn_link(reeve_scouts* scouts, reeve_tile from, reeve_tile to,
                                               int32_t cost);
/// Row by row, how likely each tile is to hide someone; 0 is never searched. With an empty list, all alike.
REEVE_API reeve_status reeve_scouts_set_likelihood(reeve_scouts* scouts, const uint8_t* likelihood,
                                                   int32_t count);
/// Where each stranger was last seen, in order of id.
REEVE_API reeve_status reeve_scouts_sightings(const reeve_scouts* scouts, reeve_sighting* out,
                                              int32_t capacity, int32_t* count);
REEVE_API reeve_status reeve_scouts_list(const reeve_scouts* scouts, reeve_scout* out, int32_t capacity,
                                         int32_t size, int32_t* count);
/// All that the team remembers. Unless `truth` is null, it and the last tick's strangers go in too, for the
/// viewer to play on with.
REEVE_API reeve_status reeve_scouts_save(const reeve_scouts* scouts, const reeve_map* truth, char* out,
                                         int32_t capacity, int32_t* count);
REEVE_API reeve_status reeve_scouts_load(const char* save, reeve_scouts** out);

// ---- Traffic: many units at once, never two on a tile ----------------------------------------------------

typedef struct reeve_traffic reeve_traffic;
/// Units collide only with those of their own layer, from 0 up; or with REEVE_NONE, with nothing.
enum { REEVE_LAYERS = 8 };
typedef struct reeve_traffic_settings {
  int32_t size, work_per_tick, work_per_jam;
  int32_t layer;    ///< Of class 0.
  int32_t classes;  ///< Out: how many there are.
  int32_t work;     ///< Out: what the last tick spent.
} reeve_traffic_settings;
enum { REEVE_NOT_QUEUEING, REEVE_WAITING, REEVE_CALLED, REEVE_IN_USE, REEVE_LEAVING };
typedef struct reeve_mover {
  int32_t size, team;             ///< Units of one team make way for each other.
  int64_t id;
  reeve_tile tile;                ///< The one that is its own. That changes as a step begins.
  int32_t speed;                  ///< The cost that it covers in a tick: at 408, a plain step, the most.
  int32_t outcome;                ///< Out, as is the rest: of the order in hand, or else of the last.
  reeve_tile from;                ///< For drawing: it has come `step_done` of `step_ticks` from here.
  int32_t step_done, step_ticks;
  int32_t waypoints, arrived;     ///< How many it has left, and whether it finished one in the last tick.
  int64_t blocker;                ///< Who makes its goal unreachable; REEVE_NONE if it is walls.
  int32_t movement_class;         ///< In, like the next: its map gives the unit its costs and its size.
  int32_t turn_ticks;             ///< What it takes to turn by an eighth of a circle, or on hexes a sixth.
  int32_t facing;                 ///< Out, as is the rest: a direction.
  int32_t step_delay;             ///< For drawing: the first so many of `step_ticks` pass on `from`.
  int32_t stepped, holding;       ///< Whether its tile changed in the last tick, and whether it holds.
  int32_t paused, queueing;       ///< How many waypoints are set aside; how far it has got at a dock.
} reeve_mover;
enum { REEVE_LOOSE, REEVE_LINE, REEVE_COLUMN, REEVE_BOX, REEVE_AS_THEY_STAND };  ///< Formations.
typedef struct reeve_order {
  int32_t size;
  int32_t queued;     ///< It comes after the units' other orders, and does not replace them.
  reeve_tile goal;
  int64_t target;     ///< A unit to go to, wherever it moves, in place of the goal; or REEVE_NONE.
  int32_t range;      ///< It is done within so many steps of the goal or the target, up to 64.
  int32_t escort;     ///< With a target: keep within range of it, and never be done.
  int32_t nearest;    ///< If no way leads to the goal, go as near as can be.
  int32_t formation;  ///< For a group that has no target, range or `use_ticks`.
  int32_t use_ticks;  ///< Above 0, the goal is a dock: each unit queues, stands on it so long, and leaves.
  int32_t group;      ///< Out: the same number, above 0, for the units that were sent together.
} reeve_order;

REEVE_API reeve_status reeve_traffic_settings_init(reeve_traffic_settings* out, int32_t size);
REEVE_API reeve_status reeve_mover_init(reeve_mover* out, int32_t size);
REEVE_API reeve_status reeve_order_init(reeve_order* out, int32_t size);
/// Keeps a copy of the map, as class 0.
REEVE_API reeve_status reeve_traffic_create(const reeve_map* map, const reeve_traffic_settings* settings,
                                            reeve_traffic** out);
REEVE_API reeve_status reeve_traffic_get_settings(const reeve_traffic* traffic, reeve_traffic_settings* out,
                                                  int32_t size);
/// Keeps a copy of a map of the same grid as another class of movement, and gives its number.
REEVE_API reeve_status reeve_traffic_add_class(reeve_traffic* traffic, const reeve_map* map, int32_t layer,
                                               int32_t* out);
/// For class 0.
REEVE_API reeve_status reeve_traffic_set_weight(reeve_traffic* traffic, reeve_tile tile, int32_t weight);
/// For class 0, which keeps its `unit_size`.
REEVE_API reeve_status reeve_traffic_set_map(reeve_traffic* traffic, const reeve_map* map);
REEVE_API reeve_status reeve_traffic_set_class_weight(reeve_traffic* traffic, int32_t movement_class,
                                                      reeve_tile tile, int32_t weight);
/// The class keeps its `unit_size`.
REEVE_API reeve_status reeve_traffic_set_class_map(reeve_traffic* traffic, int32_t movement_class,
                                                   const reeve_map* map);
REEVE_API reeve_status reeve_traffic_class_layer(const reeve_traffic* traffic, int32_t movement_class,
                                                 int32_t* out);
/// Makes a copy, with the usual `origin` and `tile_size`.
REEVE_API reeve_status reeve_traffic_class_map(const reeve_traffic* traffic, int32_t movement_class,
                                               reeve_map** out);
/// A copy of its class's map, with walls for the doors that are shut to it.
REEVE_API reeve_status reeve_traffic_unit_map(const reeve_traffic* traffic, int64_t id, reeve_map** out);
/// A door is a wall to all teams but these, in one layer. It replaces any that is there.
REEVE_API reeve_status reeve_traffic_set_door(reeve_traffic* traffic, reeve_tile tile, int32_t layer,
                                              const int32_t* teams, int32_t count);
REEVE_API reeve_status reeve_traffic_get_door(const reeve_traffic* traffic, reeve_tile tile, int32_t layer,
                                              int32_t* out, int32_t capacity, int32_t* count);
REEVE_API reeve_status reeve_traffic_remove_door(reeve_traffic* traffic, reeve_tile tile, int32_t layer);
/// Each with its layer.
REEVE_API reeve_status reeve_traffic_doors(const reeve_traffic* traffic, reeve_tile_value* out,
                                           int32_t capacity, int32_t* count);
/// Adds a unit or changes it. One that is put on another tile loses its orders.
REEVE_API reeve_status reeve_traffic_put(reeve_traffic* traffic, const reeve_mover* mover);
REEVE_API reeve_status reeve_traffic_get(const reeve_traffic* traffic, int64_t id, reeve_mover* out,
                                         int32_t size);
REEVE_API reeve_status reeve_traffic_remove(reeve_traffic* traffic, int64_t id);
/// Sends a unit, or a group that keeps together: in place of their other orders, or after them if `queued`.
REEVE_API reeve_status reeve_traffic_order(reeve_traffic* traffic, const int64_t* ids, int32_t count,
                                           reeve_tile goal, int32_t queued);
/// Sends a unit or a group, with every option that an order has.
REEVE_API reeve_status reeve_traffic_send(reeve_traffic* traffic, const int64_t* ids, int32_t count,
                                          const reeve_order* order);
/// Leaves a unit idle, with its waypoints set aside. They outlast holding and orders with a target.
REEVE_API reeve_status reeve_traffic_pause(reeve_traffic* traffic, int64_t id);
REEVE_API reeve_status reeve_traffic_resume(reeve_traffic* traffic, int64_t id);
/// Turns a unit at once.
REEVE_API reeve_status reeve_traffic_face(reeve_traffic* traffic, int64_t id, int32_t direction);
/// Drops a unit's orders. Unless it is to `hold`, it still steps aside for its friends.
REEVE_API reeve_status reeve_traffic_stop(reeve_traffic* traffic, int64_t id, int32_t hold);
/// Advances every unit, and tells whether more ticks would move nobody. In C, `calm` may be null.
REEVE_API reeve_status reeve_traffic_tick(reeve_traffic* traffic, int32_t* calm);
REEVE_API reeve_status reeve_traffic_movers(const reeve_traffic* traffic, reeve_mover* out, int32_t capacity,
                                            int32_t size, int32_t* count);
REEVE_API reeve_status reeve_traffic_route(const reeve_traffic* traffic, int64_t id, reeve_tile* out,
                                           int32_t capacity, int32_t* count);
/// A unit's orders; or if `paused`, those that are set aside.
REEVE_API reeve_status reeve_traffic_waypoints(const reeve_traffic* traffic, int64_t id, int32_t paused,
                                               reeve_order* out, int32_t capacity, int32_t size,
                                               int32_t* count);
REEVE_API reeve_status reeve_traffic_covered(const reeve_traffic* traffic, int64_t id, reeve_tile* out,
                                             int32_t capacity, int32_t* count);
/// The unit that covers a tile, or REEVE_NONE. A `layer` of REEVE_NONE means the lowest that has one.
REEVE_API reeve_status reeve_traffic_at(const reeve_traffic* traffic, reeve_tile tile, int32_t layer,
                                        int64_t* out);
/// All of it, maps included. What is loaded carries on exactly, but has had no last tick to report on.
REEVE_API reeve_status reeve_traffic_save(const reeve_traffic* traffic, char* out, int32_t capacity,
                                          int32_t* count);
REEVE_API reeve_status reeve_traffic_load(const char* save, reeve_traffic** out);

// ---- Selections: what one player's clicks on a traffic mean ----------------------------------------------

typedef struct reeve_selection reeve_selection;
enum { REEVE_CLICK_SELECTED, REEVE_CLICK_MOVED, REEVE_CLICK_ATTACKED, REEVE_CLICK_CANCELLED };
typedef struct reeve_click {
  int32_t size, kind;
  int64_t unit, target;  ///< The player's own, and the one that it attacks.
  reeve_tile tile;       ///< Where the unit stands, or has been sent: for an attack, the tile to strike from.
} reeve_click;

REEVE_API reeve_status reeve_selection_create(int32_t team, reeve_selection** out);
/// The cost that a unit may move, and the steps from there at which it strikes. An `id` of REEVE_NONE stands
/// for all that have no range of their own, which begin with 5 straight steps and 1.
REEVE_API reeve_status reeve_selection_set_range(reeve_selection* selection, int64_t id, int32_t move,
                                                 int32_t attack);
/// Selects an own unit, or orders the selected one to a tile in range or up to an enemy. Any other tile, on
/// the map or off it, cancels. The blow is left to you.
REEVE_API reeve_status reeve_selection_click(reeve_selection* selection, reeve_traffic* traffic,
                                             reeve_tile tile, reeve_click* out, int32_t size);
REEVE_API reeve_status reeve_selection_clear(reeve_selection* selection);
REEVE_API reeve_status reeve_selection_selected(const reeve_selection* selection, int64_t* out);
/// The tiles that the unit could move to when it was selected, the nearest first.
REEVE_API reeve_status reeve_selection_in_range(const reeve_selection* selection, reeve_tile* out,
                                                int32_t capacity, int32_t* count);

// ---- Move planners: every unit's whole journey, planned ahead --------------------------------------------

typedef struct reeve_planner reeve_planner;
typedef struct reeve_trip { reeve_tile start, goal; } reeve_trip;
typedef struct reeve_move_plan {
  int32_t size, outcome;  ///< REEVE_PARTIAL if the search ran out of memory.
  int64_t sum_of_costs;   ///< Over the units, of the step at which each arrives for good.
  int64_t lower_bound;    ///< The same if no unit were in another's way.
  int32_t makespan;       ///< The last of those steps.
  int32_t improvable;     ///< Whether more work might find a plan, or a better one.
} reeve_move_plan;

/// All units step at once and each step takes one tick, whatever the terrain.
REEVE_API reeve_status reeve_planner_create(const reeve_map* map, const reeve_trip* trips, int32_t count,
                                            reeve_planner** out);
/// Looks for a first plan. Call it again while the outcome is REEVE_WORKING.
REEVE_API reeve_status reeve_planner_solve(reeve_planner* planner, int64_t budget, reeve_move_plan* out,
                                           int32_t size);
/// Lowers the cost of the plan that has been found. It needs a budget, since it may never be done.
REEVE_API reeve_status reeve_planner_improve(reeve_planner* planner, int64_t budget, reeve_move_plan* out,
                                             int32_t size);
/// A unit's tile at each step, from 0 until it comes to its goal for good.
REEVE_API reeve_status reeve_planner_route(const reeve_planner* planner, int32_t trip, reeve_tile* out,
                                           int32_t capacity, int32_t* count);

// ---- Rules, and crafting ---------------------------------------------------------------------------------

typedef struct reeve_rules reeve_rules;
enum { REEVE_TERRAINS, REEVE_FEATURES, REEVE_YIELDS, REEVE_TRAITS, REEVE_JOBS, REEVE_UNIT_TYPES, REEVE_ITEMS,
       REEVE_RECIPES, REEVE_NEEDS, REEVE_BUILDINGS, REEVE_EDGES,
       REEVE_RESOURCES, REEVE_WORK_KINDS, REEVE_SUPPLIES };  ///< The tables that indexes refer to.

/// A `source` is TOML, or if it has no "=" the name of something built in, such as "homeland".
REEVE_API reeve_status reeve_rules_create(const char* source, reeve_rules** out);
REEVE_API reeve_status reeve_rules_count(const reeve_rules* rules, int32_t table, int32_t* out);
REEVE_API reeve_status reeve_rules_index(const reeve_rules* rules, int32_t table, const char* name,
                                         int32_t* out);
REEVE_API reeve_status reeve_rules_name(const reeve_rules* rules, int32_t table, int32_t index, char* out,
                                        int32_t capacity, int32_t* count);
/// How many tiles across one of REEVE_UNIT_TYPES is.
REEVE_API reeve_status reeve_rules_unit_size(const reeve_rules* rules, int32_t type, int32_t* out);
/// As TOML, with every key spelt out.
REEVE_API reeve_status reeve_rules_text(const reeve_rules* rules, char* out, int32_t capacity, int32_t* count);

enum { REEVE_BUILTIN_RULES, REEVE_BUILTIN_SCENARIOS, REEVE_BUILTIN_COMMANDERS };  ///< What is built in.
REEVE_API reeve_status reeve_builtin_count(int32_t kind, int32_t* out);
REEVE_API reeve_status reeve_builtin_name(int32_t kind, int32_t index, char* out, int32_t capacity,
                                          int32_t* count);
/// Its TOML, comments and all, to start your own from.
REEVE_API reeve_status reeve_builtin_text(int32_t kind, const char* name, char* out, int32_t capacity,
                                          int32_t* count);

typedef struct reeve_crafter reeve_crafter;
typedef struct reeve_craft_plan {
  int32_t size, outcome;  ///< REEVE_WORKING if the budget found neither a plan nor a proof of none.
  int64_t time;
  int64_t lower_bound;    ///< No plan is quicker than this.
} reeve_craft_plan;
typedef struct reeve_craft_step {
  int32_t size, recipe;
  int32_t item, serves;   ///< What it is there to make, and the later step that needs that, if one does.
  int64_t times, gives;   ///< Uses of the recipe in a row, and how many of the item they add.
} reeve_craft_step;

REEVE_API reeve_status reeve_crafter_create(const reeve_rules* rules, reeve_crafter** out);
/// In place of the rules' time, as to add the walk to a source. REEVE_NONE forbids the recipe.
REEVE_API reeve_status reeve_crafter_set_time(reeve_crafter* crafter, int32_t recipe, int32_t time);
/// The quickest plan that the budget finds. REEVE_NONE is the usual one, of some tens of milliseconds.
REEVE_API reeve_status reeve_crafter_plan(reeve_crafter* crafter, const reeve_amount* want,
                                          int32_t want_count, const reeve_amount* have, int32_t have_count,
                                          int64_t budget, reeve_craft_plan* out, int32_t size);
REEVE_API reeve_status reeve_crafter_steps(const reeve_crafter* crafter, reeve_craft_step* out,
                                           int32_t capacity, int32_t size, int32_t* count);
/// What all the uses of one step take for its recipe's `any_of`.
REEVE_API reeve_status reeve_crafter_picks(const reeve_crafter* crafter, int32_t step, reeve_amount* out,
                                           int32_t capacity, int32_t* count);
/// If there was no plan: what would allow one, were it in hand too.
REEVE_API reeve_status reeve_crafter_missing(const reeve_crafter* crafter, reeve_amount* out,
                                             int32_t capacity, int32_t* count);

// ---- Worlds: a mirror of your game, or a game of Reeve's own ---------------------------------------------

typedef struct reeve_world reeve_world;
typedef struct reeve_game_settings {  ///< Each is REEVE_NONE to leave the scenario's own.
  int32_t size, width, height, players;
  int64_t seed;
} reeve_game_settings;

/// Land of the first terrain, with nothing on it. A world keeps no `origin` or `tile_size`.
REEVE_API reeve_status reeve_world_create(const reeve_rules* rules, const reeve_grid* grid, int32_t players,
                                          reeve_world** out);
REEVE_API reeve_status reeve_game_settings_init(reeve_game_settings* out, int32_t size);
/// A new game from a scenario. Unless `rules` are null, they stand in for those that it names.
REEVE_API reeve_status reeve_world_generate(const char* source, const reeve_rules* rules,
                                            const reeve_game_settings* settings, reeve_world** out);
/// The whole world, with its rules and all that its AIs remember. Playing on from it changes no result.
REEVE_API reeve_status reeve_world_save(reeve_world* world, char* out, int32_t capacity, int32_t* count);
REEVE_API reeve_status reeve_world_load(const char* save, reeve_world** out);
/// The same on every platform for the same state.
REEVE_API reeve_status reeve_world_hash(const reeve_world* world, uint64_t* out);
REEVE_API reeve_status reeve_world_rules(const reeve_world* world, reeve_rules** out);  ///< Makes a copy.
REEVE_API reeve_status reeve_world_grid(const reeve_world* world, reeve_grid* out, int32_t size);

typedef struct reeve_state {
  int32_t size, turn;
  uint64_t random;
  int64_t next_id;                 ///< Above every id that has been used. It is never lowered.
  int32_t players, cities, units;  ///< Out, as is the rest: how many there are.
  int32_t over, winner, unmet;     ///< Of a war; and the villagers' targets and sites that are unfinished.
} reeve_state;
enum { REEVE_MAKER_UNKNOWN, REEVE_MAKER_AUTOMATION, REEVE_MAKER_PLAYER };
typedef struct reeve_land {
  int32_t size, terrain;
  reeve_tile tile;
  uint64_t features;
  int32_t owner, maker;   ///< A player, if any; and who last improved it.
  int32_t taken, growth;  ///< Of a villagers' source: the uses that are gone, and turns toward the next back.
  int32_t use;            ///< Turns that citizens have worked it, toward a feature's `grows_after`.
  int32_t fresh_water;    ///< Out: whether it has what the rules call so.
} reeve_land;
enum { REEVE_METHOD_PLANNED, REEVE_METHOD_STAGED, REEVE_METHOD_NONE };
enum { REEVE_EFFORT_LOW, REEVE_EFFORT_NORMAL, REEVE_EFFORT_HIGH };
enum { REEVE_FINISH_EVERYTHING, REEVE_FINISH_WORKABLE, REEVE_FINISH_NOTHING };
enum { REEVE_CITY, REEVE_PLANT, REEVE_FORTRESS, REEVE_HARVESTER };  ///< The facilities of a war.
typedef struct reeve_player {
  int32_t size, index;
  uint64_t traits, allies, enemies;
  int64_t capital;
  uint64_t forbidden;  ///< From here, the settings of docs/workers.md, docs/empires.md and docs/villagers.md.
  int32_t method, effort, horizon, link_worth, steadiness, leash, replace;
  int32_t develop_everything, least_site, workers_per_city, disband, makes_tools;
  int32_t metal, defeated;
  uint64_t attackers;   ///< In the last turn of a war: the players who attacked it,
  int32_t lost, built;  ///< the sets of facilities that it lost and built,
  int32_t units_lost;   ///< and how many units.
  int32_t commanded;    ///< Out: whether it has a REEVE_COMMANDER.
  int32_t finish;       ///< What its workers do when no job adds output.
  int32_t escorts;      ///< Whether its settlers and loaded ferries may take idle soldiers along.
  int32_t nearest_job;  ///< Whether its villagers take the nearest job of their highest priority, skills aside.
  int32_t reports;      ///< Whether their work lasts until `reeve_world_report`.
} reeve_player;
typedef struct reeve_city {
  int32_t size, owner;
  int64_t id;
  reeve_tile tile;
  uint64_t traits;                   ///< Besides its owner's.
  int32_t citizens, food, upkeep;    ///< Food in the granary, and lost each turn besides what citizens eat.
  int32_t ready_on;                  ///< The first turn on which it can turn out a unit.
  int32_t max_citizens, max_worked;  ///< REEVE_NONE to leave them to the rules.
  int32_t culture, claims;           ///< Saved up for its next claim of a tile, and how many it has made.
  int32_t culture_rate;              ///< Gained each turn; REEVE_NONE to leave it to the rules.
  int32_t land;                      ///< Out: the length of its REEVE_CITY_LAND.
} reeve_city;
typedef struct reeve_unit {
  int32_t size, owner;
  int64_t id;
  reeve_tile tile;
  int32_t type, automated;        ///< One that is not automated keeps the tasks that you give it.
  int32_t spent, wounds;          ///< Fragments of a move used this turn, and health lost.
  int32_t job, progress;          ///< What it is working at, if anything, and the work that it has put in.
  int64_t home, aboard, target;   ///< Its city, its ferry, and what it will shoot at.
  reeve_tile store;               ///< The one that a villager works for, which must be there; or -1,-1.
  int32_t recipe, recipe_turns;   ///< What a villager has begun, and the turns that it has put in.
  int32_t patrols;                ///< Where units do not stack: it goes round its tasks for ever.
  int32_t tasks;                  ///< Out: how many it has.
  int32_t charges;                ///< Those left, from 1; REEVE_NONE for as many as its type begins with.
  int32_t charges_left;           ///< Out: whichever of those holds; REEVE_NONE if it lasts for ever.
  uint64_t barred;                ///< The REEVE_WORK_KINDS that a villager may not do,
  uint64_t keeps_to, keeps_out;   ///< and its owner's areas that it stays within, if any, and out of.
  int32_t stride;                 ///< The turns after this one that its step still takes. Set `spent` too.
  int32_t effort;                 ///< Hundredths of a turn's building or pulling down that have yet to show.
  int64_t worked;                 ///< Out: the turns that it has spent on deeds.
} reeve_unit;
enum { REEVE_STRUCTURE_PLANT, REEVE_STRUCTURE_HARVESTER, REEVE_STRUCTURE_STORE, REEVE_STRUCTURE_SITE };
typedef struct reeve_structure {  ///< A tile has at most one, and names it.
  int32_t size, kind;
  reeve_tile tile;
  int32_t owner, income;          ///< Metal a turn, from a plant or a harvester.
  reeve_tile store;               ///< Of a site: the store whose villagers build it, or -1,-1 for anyone;
  int32_t building, progress;     ///< what they raise; and the turns that they have put in.
  int32_t priority;               ///< Of a site or a store: from -9 to 9, the higher first.
  int32_t capacity;               ///< The weight that a store holds; 0 for no limit.
} reeve_structure;

// A `put` adds a thing, or updates it and keeps its lists.
REEVE_API reeve_status reeve_land_init(reeve_land* out, int32_t size);
REEVE_API reeve_status reeve_city_init(reeve_city* out, int32_t size);
REEVE_API reeve_status reeve_unit_init(reeve_unit* out, int32_t size);
REEVE_API reeve_status reeve_structure_init(reeve_structure* out, int32_t size);
REEVE_API reeve_status reeve_world_put_state(reeve_world* world, const reeve_state* state);
REEVE_API reeve_status reeve_world_put_land(reeve_world* world, const reeve_land* land);
REEVE_API reeve_status reeve_world_put_player(reeve_world* world, const reeve_player* player);
REEVE_API reeve_status reeve_world_put_city(reeve_world* world, const reeve_city* city);
REEVE_API reeve_status reeve_world_put_unit(reeve_world* world, const reeve_unit* unit);
REEVE_API reeve_status reeve_world_put_structure(reeve_world* world, const reeve_structure* structure);
REEVE_API reeve_status reeve_world_remove_city(reeve_world* world, int64_t id);
REEVE_API reeve_status reeve_world_remove_unit(reeve_world* world, int64_t id);
REEVE_API reeve_status reeve_world_remove_structure(reeve_world* world, reeve_tile tile);
REEVE_API reeve_status reeve_world_get_state(const reeve_world* world, reeve_state* out, int32_t size);
REEVE_API reeve_status reeve_world_get_land(const reeve_world* world, reeve_tile tile, reeve_land* out,
                                            int32_t size);
REEVE_API reeve_status reeve_world_get_player(const reeve_world* world, int32_t player, reeve_player* out,
                                              int32_t size);
REEVE_API reeve_status reeve_world_get_city(const reeve_world* world, int64_t id, reeve_city* out,
                                            int32_t size);
REEVE_API reeve_status reeve_world_get_unit(const reeve_world* world, int64_t id, reeve_unit* out,
                                            int32_t size);
REEVE_API reeve_status reeve_world_cities(const reeve_world* world, reeve_city* out, int32_t capacity,
                                          int32_t size, int32_t* count);
REEVE_API reeve_status reeve_world_units(const reeve_world* world, reeve_unit* out, int32_t capacity,
                                         int32_t size, int32_t* count);
REEVE_API reeve_status reeve_world_structures(const reeve_world* world, reeve_structure* out,
                                              int32_t capacity, int32_t size, int32_t* count);

// A layer has a number for each tile, row by row. Setting one leaves the rest of the land as it is.
/// Each number is a place in the `legend`; or if that is empty, among the rules' terrains.
REEVE_API reeve_status reeve_world_set_terrain(reeve_world* world, const uint8_t* layer, int32_t count,
                                               const int32_t* legend, int32_t legend_count);
/// Each number is a place among the rules' terrains.
REEVE_API reeve_status reeve_world_get_terrain(const reeve_world* world, uint8_t* out, int32_t capacity,
                                               int32_t* count);
/// Puts a feature on the tiles that are not 0, and takes it off the others.
REEVE_API reeve_status reeve_world_set_feature(reeve_world* world, int32_t feature, const uint8_t* layer,
                                               int32_t count);
REEVE_API reeve_status reeve_world_get_feature(const reeve_world* world, int32_t feature, uint8_t* out,
                                               int32_t capacity, int32_t* count);
/// The fields of `reeve_land` that have those names. An owner of -1 is nobody.
enum { REEVE_OWNER_LAYER, REEVE_MAKER_LAYER, REEVE_USE_LAYER, REEVE_TAKEN_LAYER, REEVE_GROWTH_LAYER };
REEVE_API reeve_status reeve_world_set_layer(reeve_world* world, int32_t which, const int32_t* layer,
                                             int32_t count);
REEVE_API reeve_status reeve_world_get_layer(const reeve_world* world, int32_t which, int32_t* out,
                                             int32_t capacity, int32_t* count);

/// The set of REEVE_EDGES between two tiles that share a side, such as a river and a bridge over it.
REEVE_API reeve_status reeve_world_set_edges(reeve_world* world, reeve_tile one, reeve_tile other,
                                             uint64_t kinds);
REEVE_API reeve_status reeve_world_get_edges(const reeve_world* world, reeve_tile one, reeve_tile other,
                                             uint64_t* out);
/// A step between neighbours that the rules allow, with their price for it in fragments of a move.
typedef struct reeve_step { int32_t size, player, type, cost; reeve_tile from, to; } reeve_step;
/// Returns your own price, or REEVE_NONE to forbid the step. It is called very often, on the thread that
/// called Reeve. It must give one answer to one question throughout a turn, and cannot use the world.
typedef int32_t (*reeve_step_cost)(void* context, const reeve_step* step);
/// It holds until the next call, where null removes it. No save holds it. In C, both pointers are kept.
REEVE_API reeve_status reeve_world_set_step_cost(reeve_world* world, reeve_step_cost hook, void* context);

// A `set` replaces one list of the player, city or unit that has the `id`. A player's id is its index.
enum {
  REEVE_VILLAGER_NEEDS, REEVE_VILLAGER_PACK, REEVE_VILLAGER_WEAR,  ///< Wear is each tool's uses so far.
  REEVE_PLAYER_WEIGHTS, REEVE_CITY_WEIGHTS, REEVE_CITY_TASTE,      ///< By yield; empty for the usual.
  REEVE_CITY_RESERVE,  ///< Food left on turning size 1, 2 and so on, by indexes from 0.
  REEVE_CITY_QUEUE,    ///< In a war: the unit types that are paid for, in order.
  REEVE_PLAYER_EXPECTED,  ///< The traits that it is going to have, each with the turn as its count.
  REEVE_VILLAGER_PRIORITIES, REEVE_VILLAGER_SKILLS  ///< By kind of work: from -9 to 9; and percent quicker.
};
REEVE_API reeve_status reeve_world_set_amounts(reeve_world* world, int32_t list, int64_t id,
                                               const reeve_amount* amounts, int32_t count);
REEVE_API reeve_status reeve_world_get_amounts(const reeve_world* world, int32_t list, int64_t id,
                                               reeve_amount* out, int32_t capacity, int32_t* count);
/// What a store or a site holds; what a store should; and the only other items that it takes, if it names any.
enum { REEVE_STOCK, REEVE_TARGETS, REEVE_ACCEPTS };
REEVE_API reeve_status reeve_world_set_goods(reeve_world* world, int32_t list, reeve_tile tile,
                                             const reeve_amount* amounts, int32_t count);
REEVE_API reeve_status reeve_world_get_goods(const reeve_world* world, int32_t list, reeve_tile tile,
                                             reeve_amount* out, int32_t capacity, int32_t* count);
/// The tiles that a city works; those that workers leave alone, and never enter; jobs to do before all else;
/// and the tiles that are a city's own, besides its centre. Only the jobs have values.
enum { REEVE_CITY_WORKED, REEVE_PLAYER_LOCKED, REEVE_PLAYER_AVOIDED, REEVE_PLAYER_REQUESTS, REEVE_CITY_LAND };
REEVE_API reeve_status reeve_world_set_tiles(reeve_world* world, int32_t list, int64_t id,
                                             const reeve_tile_value* tiles, int32_t count);
REEVE_API reeve_status reeve_world_get_tiles(const reeve_world* world, int32_t list, int64_t id,
                                             reeve_tile_value* out, int32_t capacity, int32_t* count);
enum {
  REEVE_PLAYER_NAME, REEVE_CITY_NAME,
  REEVE_COMMANDER,    ///< A player's, as a source such as "champion". With "", a person plays.
  REEVE_DECISION,     ///< Out, as are the rest: what a player's commander last decided.
  REEVE_UNIT_DOING,   ///< "picking up a stick, for an axe, for 20 wood", or its first task.
  REEVE_EVENT_CAUSE   ///< Of a refusal or a death. The id is the event's index.
};
REEVE_API reeve_status reeve_world_set_text(reeve_world* world, int32_t which, int64_t id, const char* text);
REEVE_API reeve_status reeve_world_get_text(const reeve_world* world, int32_t which, int64_t id, char* out,
                                            int32_t capacity, int32_t* count);

/// By yield: what a tile gives where it lies, to a player's city that has no traits of its own. It asks no hook.
REEVE_API reeve_status reeve_world_tile_yield(const reeve_world* world, reeve_tile tile, int32_t player,
                                              reeve_amount* out, int32_t capacity, int32_t* count);
/// By yield: what a city's centre and worked tiles give in a turn.
REEVE_API reeve_status reeve_world_city_yield(const reeve_world* world, int64_t id, reeve_amount* out,
                                              int32_t capacity, int32_t* count);
/// A player's copies of each resource; and by yield what those give in a turn, what its links earn, and what
/// its features cost.
enum { REEVE_ESTATE_COPIES, REEVE_ESTATE_RESOURCES, REEVE_ESTATE_LINKS, REEVE_ESTATE_UPKEEP };
/// It reads the whole map.
REEVE_API reeve_status reeve_world_estate(const reeve_world* world, int32_t list, int32_t player,
                                          reeve_amount* out, int32_t capacity, int32_t* count);
/// It reads the whole map.
REEVE_API reeve_status reeve_world_mood(const reeve_world* world, int32_t player, int32_t* out);

// ---- Advice ----------------------------------------------------------------------------------------------

enum { REEVE_WORKER_AI, REEVE_EMPIRE_AI, REEVE_VILLAGER_AI, REEVE_COMMANDER_AI };
typedef struct reeve_advice_options {
  int32_t size, settlers, ferries, production;  ///< The parts of REEVE_EMPIRE_AI to ask.
  int32_t review_all;  ///< REEVE_WORKER_AI reviews every plan now: for a game that does not ask every turn.
  int32_t in_parts;    ///< The advice waits for `reeve_world_resume`. Any change to the world drops it.
} reeve_advice_options;
enum { REEVE_AIM_GO, REEVE_AIM_WORK, REEVE_AIM_SETTLE, REEVE_AIM_TRAVEL, REEVE_AIM_BOARD, REEVE_AIM_LAND,
       REEVE_AIM_CALL, REEVE_AIM_WAIT, REEVE_AIM_ATTACK, REEVE_AIM_GUARD, REEVE_AIM_CONSTRUCT,
       REEVE_AIM_PAVE, REEVE_AIM_ESCORT, REEVE_AIM_TOIL, REEVE_AIM_GATHER, REEVE_AIM_MAKE };
enum { REEVE_WHY_ORDERED, REEVE_WHY_OUTPUT, REEVE_WHY_PREPARES, REEVE_WHY_SHORTCUT, REEVE_WHY_LINK,
       REEVE_WHY_FINISHING, REEVE_WHY_HOME, REEVE_WHY_DANGER, REEVE_WHY_PASSENGER, REEVE_WHY_EXPLORE,
       REEVE_WHY_RESOURCE, REEVE_WHY_WINDFALL, REEVE_WHY_NEIGHBOURS, REEVE_WHY_SAVING };
typedef struct reeve_task {
  int32_t size, aim;
  reeve_tile tile;
  int32_t job, facility;   ///< To work at, or to construct.
  int32_t arrive, finish;  ///< The turns on which the unit expects to be there, and the result first counts.
  int32_t terrain, why;    ///< For a job that changes terrain, the one to start from; and the reason.
  int64_t city, worth;     ///< The city that gains, and the weighted output that would be lost without it.
  int64_t unit;            ///< A passenger's ferry, a ferry's passenger, an escort's ward, or a force's name.
  int32_t resource, trait; ///< The resource that the empire gains, and the expected trait that it waits for.
  int64_t cost;            ///< Its price and upkeep over the horizon, weighted. `worth` is net of it.
  int32_t type, chance;    ///< The unit type to make; and the win chance on which a commander sent the force.
} reeve_task;
enum {
  REEVE_MOVE,         ///< The unit steps to the tile, a neighbour.
  REEVE_WORK,         ///< It starts or joins the job `what`.
  REEVE_FOUND, REEVE_DISBAND,
  REEVE_BOARD,        ///< It steps aboard the target.
  REEVE_BUILD,        ///< The city turns out a unit of type `what`. `unit` may be a new id for it.
  REEVE_USE,          ///< A villager spends a turn on the recipe `what`, at the tile. With a `count` of 0 it
                      ///< does not count toward a standing order there.
  REEVE_TAKE, REEVE_PUT, REEVE_DROP,  ///< `count` of the item `what`; the first two at the tile.
  REEVE_RAISE,        ///< It spends a turn on the building site at the tile.
  REEVE_PRODUCE,      ///< The city queues a unit of type `what`.
  REEVE_CLEAR_QUEUE,  ///< Of every city.
  REEVE_CONSTRUCT,    ///< The unit becomes the facility `what`, on the tile.
  REEVE_ATTACK,       ///< It picks its target.
  REEVE_CAPTURE,      ///< It takes what stands on the tile.
  REEVE_PULL_DOWN,    ///< A villager spends a turn on removing the feature `what` from the tile.
  REEVE_MAKE,         ///< It begins a unit or building of type `what` on the tile.
  REEVE_GATHER, REEVE_UNLOAD  ///< From the lode, or into the depot, on the tile.
};
typedef struct reeve_command {  ///< Its kind says which fields count. One that names no tile has 0,0.
  int32_t size, kind;
  int64_t unit, city, target;
  reeve_tile tile;
  int32_t what, count;
} reeve_command;
/// A place for a city, as docs/empires.md describes it.
typedef struct reeve_site {
  int32_t size;
  reeve_tile tile;
  int32_t worth, turns, yield, risk;
  int32_t forecast;    ///< The weighted output of a mean turn among the city's first hundred.
  uint64_t resources;  ///< Those that it would bring and that the empire lacks.
  int32_t overlap, coast, fresh_water, first;
} reeve_site;

REEVE_API reeve_status reeve_advice_options_init(reeve_advice_options* out, int32_t size);
REEVE_API reeve_status reeve_task_init(reeve_task* out, int32_t size);
REEVE_API reeve_status reeve_command_init(reeve_command* out, int32_t size);
/// Asks one AI about this turn, and stores its plans as the units' tasks. It moves nothing.
REEVE_API reeve_status reeve_world_advise(reeve_world* world, int32_t player, int32_t ai,
                                          const reeve_advice_options* options);
/// Spends some work on advice `in_parts`, until it is REEVE_REACHED. A budget of 0 ends it at once: the
/// workers give the best so far, and the other AIs do whatever is left.
REEVE_API reeve_status reeve_world_resume(reeve_world* world, int64_t budget, int32_t* outcome);
/// This turn's part of the last advice. Carry out as many as you like.
REEVE_API reeve_status reeve_world_commands(const reeve_world* world, reeve_command* out, int32_t capacity,
                                            int32_t size, int32_t* count);
REEVE_API reeve_status reeve_world_set_tasks(reeve_world* world, int64_t unit, const reeve_task* tasks,
                                             int32_t count);
REEVE_API reeve_status reeve_world_get_tasks(const reeve_world* world, int64_t unit, reeve_task* out,
                                             int32_t capacity, int32_t size, int32_t* count);
/// "irrigate at 12,7 by turn 31, for Ashford (420 output)"
REEVE_API reeve_status reeve_world_describe_task(const reeve_world* world, const reeve_task* task, char* out,
                                                 int32_t capacity, int32_t* count);
/// The best sites that a settler can get to, the best first: as many as there is room for.
REEVE_API reeve_status reeve_world_rank_sites(reeve_world* world, int64_t unit, reeve_site* out,
                                              int32_t capacity, int32_t size, int32_t* count);

// ---- Colonies: the player's say, and why a job waits ------------------------------------------------------

enum { REEVE_TO_GATHER, REEVE_TO_HAUL, REEVE_TO_PULL_DOWN, REEVE_TO_LEAVE };
typedef struct reeve_designation {
  int32_t size, kind;
  reeve_tile tile;
  int32_t priority;  ///< From -9 to 9, the higher first.
  int32_t feature;   ///< The one to pull down; REEVE_NONE for all that can be.
} reeve_designation;
enum { REEVE_REPEAT_MAKE, REEVE_REPEAT_KEEP, REEVE_REPEAT_ALWAYS };
typedef struct reeve_standing_order {
  int32_t size, recipe;
  int32_t repeat, count;  ///< So many to make, which goes down, or to keep in stock.
  int32_t priority;
  int32_t item;           ///< The one that is counted; REEVE_NONE for the first that the recipe or its crop makes.
  reeve_tile store;       ///< The only one that is counted, and the first that is filled; or -1,-1.
  int32_t met;            ///< Whether there has been enough to keep.
  int32_t tiles;          ///< Out: how many it has.
} reeve_standing_order;
enum { REEVE_JOB_GATHER, REEVE_JOB_PULL_DOWN, REEVE_JOB_BUILD, REEVE_JOB_ORDER, REEVE_JOB_HAUL,
       REEVE_JOB_TARGET };
/// Why a job is not being done; docs/colonies.md explains each.
enum { REEVE_UNHINDERED, REEVE_ALL_BUSY, REEVE_NOBODY_MAY, REEVE_OUT_OF_REACH, REEVE_OUT_OF_BOUNDS,
       REEVE_LEFT_ALONE, REEVE_WOULD_SHUT, REEVE_NO_ROOM, REEVE_NO_PLACE, REEVE_UNDESIGNATED, REEVE_GROWING,
       REEVE_ALL_IN_USE, REEVE_NO_RECIPE, REEVE_TOO_HEAVY, REEVE_ENOUGH, REEVE_DECLINED, REEVE_FOREIGN_LAND };
typedef struct reeve_village_job {
  int32_t size, kind;
  reeve_tile tile;
  int32_t what, priority;      ///< By kind: the feature, the feature, the building, the recipe, the item, the item.
  int64_t worker;              ///< One who is on it, if any.
  int32_t hindrance;
  int32_t obstacle;            ///< A feature that must first be cleared from a site.
  int32_t feature, work_kind;  ///< What the hindrance is about, if either;
  reeve_tile other;            ///< or what a wall would shut in.
} reeve_village_job;

REEVE_API reeve_status reeve_designation_init(reeve_designation* out, int32_t size);
REEVE_API reeve_status reeve_standing_order_init(reeve_standing_order* out, int32_t size);
/// Designates those of the tiles that have something of the kind, among these `features`, and tells how many
/// they were. In C, ~0 is all features, and `out` may be null.
REEVE_API reeve_status reeve_world_designate(reeve_world* world, int32_t player, const reeve_tile* tiles,
                                             int32_t count, int32_t kind, int32_t priority, uint64_t features,
                                             int32_t* out);
REEVE_API reeve_status reeve_world_set_designations(reeve_world* world, int32_t player,
                                                    const reeve_designation* designations, int32_t count);
REEVE_API reeve_status reeve_world_designations(const reeve_world* world, int32_t player,
                                                reeve_designation* out, int32_t capacity, int32_t size,
                                                int32_t* count);
/// Adds a site, as a `reeve_structure` on one tile or several. The first tile names it.
REEVE_API reeve_status reeve_world_place_blueprint(reeve_world* world, int32_t player, int32_t building,
                                                   const reeve_tile* tiles, int32_t count, int32_t priority);
/// Adds a store, as a `reeve_structure` on one tile or several. The first tile names it.
REEVE_API reeve_status reeve_world_place_stockpile(reeve_world* world, int32_t player, const reeve_tile* tiles,
                                                   int32_t count);
/// Unlike `reeve_world_remove_structure`, it leaves the stock on the ground and keeps the store's sites.
REEVE_API reeve_status reeve_world_remove_stockpile(reeve_world* world, int32_t player, reeve_tile tile);
/// The tiles of a site or a store, besides the first.
REEVE_API reeve_status reeve_world_set_footprint(reeve_world* world, reeve_tile tile, const reeve_tile* tiles,
                                                 int32_t count);
REEVE_API reeve_status reeve_world_get_footprint(const reeve_world* world, reeve_tile tile, reeve_tile* out,
                                                 int32_t capacity, int32_t* count);
/// Drops the designations and blueprints on the tiles, and takes those out of standing orders. Materials are left
/// on the ground. It tells how many things changed. In C, `out` may be null.
REEVE_API reeve_status reeve_world_cancel_jobs(reeve_world* world, int32_t player, const reeve_tile* tiles,
                                               int32_t count, int32_t* out);
/// Replaces the order at an `index`, or with REEVE_NONE adds one. An order that is done leaves the list.
REEVE_API reeve_status reeve_world_put_standing_order(reeve_world* world, int32_t player, int32_t index,
                                                      const reeve_standing_order* order,
                                                      const reeve_tile* tiles, int32_t count);
REEVE_API reeve_status reeve_world_remove_standing_order(reeve_world* world, int32_t player, int32_t index);
REEVE_API reeve_status reeve_world_standing_orders(const reeve_world* world, int32_t player,
                                                   reeve_standing_order* out, int32_t capacity, int32_t size,
                                                   int32_t* count);
REEVE_API reeve_status reeve_world_standing_order_tiles(const reeve_world* world, int32_t player, int32_t index,
                                                        reeve_tile* out, int32_t capacity, int32_t* count);
/// An `index` is up to 63. Any areas before it that are not there yet are added, empty.
REEVE_API reeve_status reeve_world_set_area(reeve_world* world, int32_t player, int32_t index, const char* name,
                                            const reeve_tile* tiles, int32_t count);
REEVE_API reeve_status reeve_world_area_count(const reeve_world* world, int32_t player, int32_t* out);
REEVE_API reeve_status reeve_world_area_tiles(const reeve_world* world, int32_t player, int32_t index,
                                              reeve_tile* out, int32_t capacity, int32_t* count);
REEVE_API reeve_status reeve_world_area_name(const reeve_world* world, int32_t player, int32_t index, char* out,
                                             int32_t capacity, int32_t* count);
/// What a player has lying on a tile, and the tiles that have any.
REEVE_API reeve_status reeve_world_set_pile(reeve_world* world, int32_t player, reeve_tile tile,
                                            const reeve_amount* amounts, int32_t count);
REEVE_API reeve_status reeve_world_get_pile(const reeve_world* world, int32_t player, reeve_tile tile,
                                            reeve_amount* out, int32_t capacity, int32_t* count);
REEVE_API reeve_status reeve_world_piles(const reeve_world* world, int32_t player, reeve_tile* out,
                                         int32_t capacity, int32_t* count);
/// Says that a REEVE_USE, REEVE_RAISE or REEVE_PULL_DOWN is finished, for a player that has `reports`. With
/// REEVE_NONE, what the villager gained or lost is left to the rules, but no tool wears, and the source's `uses_left`
/// is one fewer. In C, that goes in the lists' counts.
REEVE_API reeve_status reeve_world_report(reeve_world* world, int32_t player, const reeve_command* command,
                                          const reeve_amount* gained, int32_t gained_count,
                                          const reeve_amount* lost, int32_t lost_count, int32_t uses_left);
/// Works out how a player's open jobs stand, for `reeve_world_jobs`: all, or unless it is null those on a tile. It
/// reads the whole map and tries a plan for each.
REEVE_API reeve_status reeve_world_review_jobs(reeve_world* world, int32_t player, const reeve_tile* tile);
REEVE_API reeve_status reeve_world_jobs(const reeve_world* world, reeve_village_job* out, int32_t capacity,
                                        int32_t size, int32_t* count);
/// An item that it needs, one that is needed for that, and so on to the root.
REEVE_API reeve_status reeve_world_job_lacks(const reeve_world* world, int32_t index, int32_t* out,
                                             int32_t capacity, int32_t* count);
/// "build a bed at 4,7: no plank, because there is no sawbench"
REEVE_API reeve_status reeve_world_describe_job(const reeve_world* world, int32_t index, char* out,
                                                int32_t capacity, int32_t* count);

// ---- Hooks: the rules that a rules file cannot express ---------------------------------------------------
//
// `reeve_world_advise`, `_resume` and `_rank_sites` call them, very often and on their own thread, and
// `reeve_world_step` does not. A hook must give one answer to one question throughout a turn. Its own world
// refuses its calls. Both pointers are kept until the next `set`, where null removes it. No save holds them.

/// A tile as it is, or as a plan would leave it. It comes in arrays, so it will never grow.
typedef struct reeve_plot {
  reeve_tile tile;
  uint64_t features;
  int32_t terrain, owner, use;
  int32_t turn;  ///< In a forecast: from which it is so.
} reeve_plot;
/// Gives what a tile yields. `city` is REEVE_NONE if no city can work it. In C, it fills in `yields`, which has a
/// 0 for each of REEVE_YIELDS.
typedef void (*reeve_tile_yield)(void* context, const reeve_plot* plot, const reeve_plot* around,
                                 int32_t count, int64_t city, int32_t* yields);
/// Asked about each job that the rules allow; 0 forbids it.
typedef int32_t (*reeve_may_work)(void* context, const reeve_plot* plot, const reeve_plot* around,
                                  int32_t count, int32_t job);
/// The weighted output that the whole empire has from a tile in each turn, worked or not, besides the rules'
/// resources and upkeep.
typedef int32_t (*reeve_empire_gain)(void* context, const reeve_plot* plot);
/// A city's weighted output over the coming turns if its tiles change so, the earliest change first.
typedef int64_t (*reeve_forecast)(void* context, int64_t city, const reeve_plot* changes, int32_t count,
                                  int32_t turns);
/// In place of the site's `worth`; 0 or less rules it out.
typedef int32_t (*reeve_site_worth)(void* context, const reeve_site* site, int32_t player);

/// With `neighbours`, the hook gets the tile's planned neighbours as `around`, which is otherwise empty.
REEVE_API reeve_status reeve_world_set_tile_yield(reeve_world* world, reeve_tile_yield hook, void* context,
                                                  int32_t neighbours);
/// With `neighbours`, the hook gets the tile's planned neighbours as `around`, which is otherwise empty.
REEVE_API reeve_status reeve_world_set_may_work(reeve_world* world, reeve_may_work hook, void* context,
                                                int32_t neighbours);
REEVE_API reeve_status reeve_world_set_empire_gain(reeve_world* world, reeve_empire_gain hook, void* context);
REEVE_API reeve_status reeve_world_set_forecast(reeve_world* world, reeve_forecast hook, void* context);
REEVE_API reeve_status reeve_world_set_site_worth(reeve_world* world, reeve_site_worth hook, void* context);

// ---- Playing by Reeve's rules ----------------------------------------------------------------------------

enum { REEVE_MOVED, REEVE_BEGAN_JOB, REEVE_FINISHED_JOB, REEVE_CAUGHT, REEVE_GREW, REEVE_STARVED,
       REEVE_COMMAND_REFUSED, REEVE_FOUNDED, REEVE_BOARDED, REEVE_BUILT, REEVE_DISBANDED, REEVE_USED_RECIPE,
       REEVE_RAISED, REEVE_DIED, REEVE_SHOT, REEVE_CONSTRUCTED, REEVE_CAPTURED, REEVE_DEFEATED,
       REEVE_PULLED_DOWN, REEVE_GATHERED, REEVE_UNLOADED };
typedef struct reeve_event {
  int32_t size, kind;
  int64_t unit, city;
  reeve_tile tile;
  int64_t value;  ///< The job, recipe, building, damage, facility or player concerned; or traffic's tick.
} reeve_event;

/// Applies commands in order. If some are refused the rest still count, and it fails with REEVE_REFUSED.
REEVE_API reeve_status reeve_world_apply(reeve_world* world, int32_t player, const reeve_command* commands,
                                         int32_t count);
/// Cities grow, the turn advances, work is done, shots fall and movement is refilled.
REEVE_API reeve_status reeve_world_end_turn(reeve_world* world);
/// A whole turn: every player's AIs advise, their commands are applied, and the turn ends. Of the hooks, it asks
/// only the price of a step.
REEVE_API reeve_status reeve_world_step(reeve_world* world);
/// Lets `reeve_world_resume` do the next step's thinking in parts. Any change to the world drops it.
REEVE_API reeve_status reeve_world_begin_step(reeve_world* world);
/// What happened in the last `reeve_world_apply`, `reeve_world_end_turn`, `reeve_world_step` or
/// `reeve_world_report`.
REEVE_API reeve_status reeve_world_events(const reeve_world* world, reeve_event* out, int32_t capacity,
                                          int32_t size, int32_t* count);

// ---- Wars: rosters, fights, matches and evolution --------------------------------------------------------

enum { REEVE_DOING_NOTHING, REEVE_STEPPING, REEVE_AIMING, REEVE_MAKING, REEVE_GATHERING, REEVE_UNLOADING };
typedef struct reeve_combatant {  ///< What a unit has in a war, besides its `reeve_unit`.
  int32_t size, doing;
  int64_t id;
  reeve_tile tile;         ///< Where it does that;
  int32_t until, type;     ///< the first turn on which it is done; and the unit type that it is making.
  int32_t supply, cargo;   ///< Which of REEVE_SUPPLIES it carries, and how much.
  int32_t reloaded;        ///< The first turn on which it can shoot again.
  int32_t health;          ///< Out.
} reeve_combatant;
REEVE_API reeve_status reeve_world_get_combatant(const reeve_world* world, int64_t id, reeve_combatant* out,
                                                 int32_t size);
REEVE_API reeve_status reeve_world_put_combatant(reeve_world* world, const reeve_combatant* combatant);
/// A player's amount of one of REEVE_SUPPLIES, of which the first is its metal; or with REEVE_NONE, its score.
REEVE_API reeve_status reeve_world_set_supply(reeve_world* world, int32_t player, int32_t supply,
                                              int32_t amount);
REEVE_API reeve_status reeve_world_get_supply(const reeve_world* world, int32_t player, int32_t supply,
                                              int32_t* out);
/// What can still be gathered from a tile that has a supply's feature. REEVE_NONE is as much as the rules say.
REEVE_API reeve_status reeve_world_set_lode(reeve_world* world, reeve_tile tile, int32_t left);
REEVE_API reeve_status reeve_world_get_lode(const reeve_world* world, reeve_tile tile, int32_t* out);

/// Only how to fight, for those of a player's units that are near an enemy. `reeve_world_commands` then has
/// their steps and shots.
REEVE_API reeve_status reeve_world_fight(reeve_world* world, int32_t player, const int64_t* units,
                                         int32_t count);
/// In percent: that a force which walks up to some defenders kills them all. It plays the fight out, which
/// takes milliseconds, or up to seconds where a step or a shot takes many turns.
REEVE_API reeve_status reeve_world_win_chance(reeve_world* world, const int64_t* force, int32_t force_count,
                                              const int64_t* defenders, int32_t defender_count, int32_t* out);

/// Plays one game in your own engine, and returns the winner's seat, or REEVE_NONE for a draw. `start` is a
/// new game in which each seat has its REEVE_COMMANDER. It is yours to read and change until you return.
typedef int32_t (*reeve_play_game)(void* context, reeve_world* start);
typedef struct reeve_contest_settings {
  int32_t size, games;           ///< Of a match.
  int32_t players, population;   ///< Of an evolution: the seats in each game, and as for `reeve evolve`.
  int64_t seed;
} reeve_contest_settings;
typedef struct reeve_record { int32_t size, games, wins, draws; } reeve_record;
typedef struct reeve_evolution reeve_evolution;

REEVE_API reeve_status reeve_contest_settings_init(reeve_contest_settings* out, int32_t size);
/// Two to four commanders, each a source, play a scenario as in `reeve match`, on this thread, for a record
/// of each. Without `rules` the scenario's hold, and without `play` Reeve plays the games. In C, `out` has room
/// for them all.
REEVE_API reeve_status reeve_match(const char* scenario, const reeve_rules* rules,
                                   const char* const* commanders, int32_t count,
                                   const reeve_contest_settings* settings, reeve_play_game play,
                                   void* context, reeve_record* out, int32_t size);
/// As `reeve evolve`, on the thread that calls it. In C, it keeps the pointers `play` and `context`.
REEVE_API reeve_status reeve_evolution_create(const char* scenario, const reeve_rules* rules,
                                              const reeve_contest_settings* settings, reeve_play_game play,
                                              void* context, reeve_evolution** out);
/// One more generation. It tells how many games have been played in all. In C, `games` may be null.
REEVE_API reeve_status reeve_evolution_advance(reeve_evolution* evolution, int64_t* games);
/// The best genome so far, as TOML. The first call after a generation holds a play-off.
REEVE_API reeve_status reeve_evolution_champion(reeve_evolution* evolution, char* out, int32_t capacity,
                                                int32_t* count);

// ---- Inspecting and editing: what the viewer does, for a tool of your own --------------------------------

/// In English, a line for each fact. All but the headings begin with two spaces, and a tab comes before a
/// value.
REEVE_API reeve_status reeve_world_explain_unit(const reeve_world* world, int64_t id, char* out,
                                                int32_t capacity, int32_t* count);
/// A tile and any city on it, as they are to one player, in the form of `reeve_world_explain_unit`.
REEVE_API reeve_status reeve_world_explain_tile(const reeve_world* world, reeve_tile tile, int32_t player,
                                                char* out, int32_t capacity, int32_t* count);
/// How each player stands, in the form of `reeve_world_explain_unit`.
REEVE_API reeve_status reeve_world_explain_players(const reeve_world* world, char* out, int32_t capacity,
                                                   int32_t* count);
enum { REEVE_PAINT_TERRAIN, REEVE_PAINT_FEATURE, REEVE_PAINT_EDGE, REEVE_PAINT_UNIT, REEVE_PAINT_CITY,
       REEVE_ERASE };
/// An edit that leaves a game fit to play on: units move off ground that they cannot stand on. An edge goes
/// between each tile and the next. Tiles that cannot take the brush are passed over, and if all are it is
/// refused.
REEVE_API reeve_status reeve_world_paint(reeve_world* world, int32_t brush, int32_t what,
                                         const reeve_tile* tiles, int32_t count, int32_t owner);
/// Carries the world over to edited rules, matching things by name. It refuses rules that lack what it uses.
/// The AIs then plan afresh, so even the same rules may change the game's course.
REEVE_API reeve_status reeve_world_set_rules(reeve_world* world, const reeve_rules* rules);

// ---- Pictures: any of the above as a list of shapes, for your own renderer -------------------------------

typedef struct reeve_picture reeve_picture;  ///< The shapes of the last thing that was drawn on it.
typedef struct reeve_view {
  int32_t size;
  int32_t width, height;  ///< Of the canvas, in pixels, up to 16384; 0 and 0 for one that suits the map.
  int32_t ground;         ///< Whether the map itself is drawn, or only what goes over your game's own.
  double scale;           ///< Pixels across a tile; 0 to fit the whole map in.
  reeve_position origin;  ///< With a scale: where the map's top left lies on the canvas.
  double density;         ///< 2 on a high-density screen: it sets the least size of names and marks.
} reeve_view;
enum { REEVE_OVERLAY_REGIONS, REEVE_OVERLAY_VALUES, REEVE_OVERLAY_SITES, REEVE_OVERLAY_BELIEF,
       REEVE_OVERLAY_VISITED, REEVE_OVERLAY_THREAT, REEVE_OVERLAY_LOCATIONS, REEVE_OVERLAY_WORKED,
       REEVE_OVERLAY_ROADS, REEVE_OVERLAY_PATHS, REEVE_OVERLAY_TASKS };  ///< docs/drawing.md explains each.
typedef struct reeve_world_style {
  int32_t size, player;  ///< Through whose eyes the overlays look.
  uint64_t overlays;
  int32_t usual;         ///< Whether to add the overlays without which this kind of game says little.
  int32_t caption;       ///< A band with the turn and a few counts.
} reeve_world_style;
enum { REEVE_SHAPE_POLYGON, REEVE_SHAPE_LINE, REEVE_SHAPE_DISC, REEVE_SHAPE_TEXT, REEVE_SHAPE_IMAGE };
/// Later ones cover earlier ones. It comes in long arrays, so it will never grow.
typedef struct reeve_shape {
  int32_t kind;           ///< A polygon is convex, and a line is best with round ends and joins.
  int32_t colour;         ///< 0xRRGGBB.
  int32_t first, points;  ///< Among the picture's. A disc or a text has its centre, and an image two corners.
  int32_t content;        ///< Of a text or an image: the index of its words or its pixels.
  float opacity;
  float width;            ///< Of a line; a disc's radius; a text's em; and how many columns an image has.
} reeve_shape;

REEVE_API reeve_status reeve_view_init(reeve_view* out, int32_t size);
REEVE_API reeve_status reeve_world_style_init(reeve_world_style* out, int32_t size);
REEVE_API reeve_status reeve_picture_create(reeve_picture** out);
/// Without the `ground` it has the overlays alone.
REEVE_API reeve_status reeve_picture_draw_world(reeve_picture* picture, const reeve_world* world,
                                                const reeve_view* view, const reeve_world_style* style);
/// A map, and unless `search` is null the path that it last found there.
REEVE_API reeve_status reeve_picture_draw_map(reeve_picture* picture, const reeve_map* map,
                                              const reeve_search* search, const reeve_view* view);
/// Each unit with its facing and its route. `phase` is the share of a tick that has passed since the last.
REEVE_API reeve_status reeve_picture_draw_traffic(reeve_picture* picture, const reeve_traffic* traffic,
                                                  double phase, const reeve_view* view);
/// The true map as the team believes it to be, and where each scout means to go.
REEVE_API reeve_status reeve_picture_draw_scouts(reeve_picture* picture, const reeve_scouts* scouts,
                                                 const reeve_map* map, const reeve_view* view);
/// The one that was used, with all its numbers worked out. Change it to pan and zoom.
REEVE_API reeve_status reeve_picture_view(const reeve_picture* picture, reeve_view* out, int32_t size);
REEVE_API reeve_status reeve_picture_shapes(const reeve_picture* picture, reeve_shape* out, int32_t capacity,
                                            int32_t* count);
/// An x and a y for each point, in pixels from the top left.
REEVE_API reeve_status reeve_picture_points(const reeve_picture* picture, float* out, int32_t capacity,
                                            int32_t* count);
REEVE_API reeve_status reeve_picture_words(const reeve_picture* picture, int32_t content, char* out,
                                           int32_t capacity, int32_t* count);
/// Rows of 0xRRGGBB, to be stretched without smoothing: tiles that are too small to draw one by one.
REEVE_API reeve_status reeve_picture_pixels(const reeve_picture* picture, int32_t content, int32_t* out,
                                            int32_t capacity, int32_t* count);
/// Between pixels and tiles. A pixel that is off the map gives REEVE_NOT_FOUND.
REEVE_API reeve_status reeve_picture_tile_at(const reeve_picture* picture, reeve_position position,
                                             reeve_tile* out);
REEVE_API reeve_status reeve_picture_centre(const reeve_picture* picture, reeve_tile tile,
                                            reeve_position* out);

#ifdef __cplusplus
}
#endif
#endif
