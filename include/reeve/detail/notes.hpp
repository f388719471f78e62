// The AIs' working notes. They are here only so that a `World` can hold them by value: a game copies, saves
// or drops them whole. Nothing in reeve::detail is part of the API.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "reeve/traffic.hpp"

namespace reeve {
enum class Deed : std::uint8_t;
enum class Action : std::uint8_t;
}  // namespace reeve

namespace reeve::detail {

/// A tile of the roads that are to link a player's cities.
struct RoadTile {
  static constexpr int fine = 16;

  Tile tile;
  int worth = 0;  ///< Its share of what the links through it earn in a turn, times `fine`.
};

/// What the worker AI keeps between turns, besides tasks. Dropping it costs only the time to work it out.
struct WorkerNotes {
  std::vector<RoadTile> roads;  ///< Those still to build.
  int routed_on = -1;           ///< The turn on which they were laid out,
  int routed_cities = 0;        ///< and how many cities there were.
};

enum class Motive : std::uint8_t { target, building, need, tidying, designation, order, ingredient };

/// Why an errand is run.
struct Purpose {
  Motive motive = Motive::tidying;
  int which = 0;                           ///< The item, building, need, source or recipe.
  std::array<int, 3> through{-1, -1, -1};  ///< The items in between, the nearest first.
};

/// One step of a villager's plan. Claims on sources and stores are derived from these.
struct Errand {
  Deed deed{};
  int what = 0;   ///< The recipe, the item, the building or the feature.
  int count = 1;  ///< Uses or items still to go.
  Purpose purpose;
  Tile tile;    ///< Where it is done. Unless it is `fixed`, a source is chosen only when its errand is next.
  Tile stand;   ///< Where the villager means to stand for it.
  int due = 0;  ///< The turn after which it gives up walking there; 0 until it sets out.
  bool fixed = false;
  bool begun = false;      ///< It has worked at it since it set out.
  bool gives_way = false;  ///< Where it stands it has shut another in, so it may be pushed.
};

struct Agenda {
  UnitId unit;
  std::vector<Errand> errands;
  int review_on = 0;             ///< The turn on which it next considers its needs,
  int seek_on = 0;               ///< and, if it is idle, looks for work.
  bool lacking = false;          ///< It knows of no remedy for some need.
  std::optional<Tile> frontier;  ///< Where it is going, with no errand, to see more of the land.
  std::optional<Tile> goal;      ///< The same, where it was sent or to get back to its areas.
  std::optional<Tile> ordered;   ///< The tile of the task that it is carrying out,
  bool obeyed = false;           ///< whether it has taken a job for that,
  int held_since = -1;           ///< and the turn since which it has found none that it can do.
  bool steps_aside = false;      ///< It is on its way to where it will hinder nobody.
  int unmet_need = -1;           ///< The most pressing of those that it has found no remedy for.
};

/// What the villager AI keeps between turns. Without it, everyone plans afresh.
struct VillageNotes {
  std::vector<Agenda> agendas;  ///< In order of id.
  TrafficState traffic;
};

/// What a world's traffic keeps between turns, besides its `TrafficState`.
struct TrafficNotes {
  std::uint64_t ground = 0;  ///< A digest of the maps that the state was made on.
  /// The `Traffic` itself, which spares the next turn the time to restore it. It changes no result, no save
  /// holds it, and of the copies of a world the first to end its turn takes it.
  struct Kept;
  std::shared_ptr<Kept> kept;
};

enum class OrderKind : std::uint8_t {
  move,
  work,
  found,
  board,
  build,
  disband,
  toil,
  produce,
  construct,
  capture
};

/// What a command asks for, whoever it is given to.
struct Order {
  OrderKind kind = OrderKind::move;
  Tile tile;
  int what = 0;  ///< The unit type that moves or is made, the job, or the recipe.
  friend auto operator<=>(const Order&, const Order&) = default;
};

/// An order that was advised, and that the game has not been seen to carry out.
struct GivenOrder {
  Order order;
  UnitId unit;  ///< None for a city's.
  int turn = 0;
  std::uint64_t before = 0;  ///< A digest of what the order would change.
};

struct DeclinedOrder {
  Order order;
  std::uint64_t land = 0;  ///< A digest of its tile.
  int until = 0;           ///< The turn on which it may be tried again.
  int times = 0;
  bool alone = false;  ///< The game has allowed the same job elsewhere on such terrain.
};

struct OrderNotes {
  std::vector<GivenOrder> given;
  std::vector<DeclinedOrder> declined;
};

/// What a commander keeps between turns, besides tasks, and what it last decided.
struct CommanderNotes {
  struct Step {
    Action action{};
    bool handed_over = false;  ///< By the step before. Otherwise the rule lists it.
    int type = -1;             ///< What it set out to make, if the action does not say.
  };
  int win_threshold = 0;  ///< As its actions have changed them; 0 for the genome's.
  int turns_threshold = 0;
  std::vector<Tile> first_cities;  ///< Everyone's, on the first turn that had any.
  int rule = -1;                   ///< The one that fired; -1 for the default action, or a whim.
  std::vector<Step> steps;
  int struck_on = 0;        ///< The last turn on which it had a force out,
  int spent_on = 0;         ///< and on which it paid for a unit.
  int saving_for = -1;      ///< The unit type that it last could not afford.
  std::vector<int> seen{};  ///< Under fog: how many of each type it takes its enemies to have.
};

}  // namespace reeve::detail
