#include "world/ground/voyager.hpp"

#include "base/util.hpp"
#include "grid/lattice.hpp"

namespace reeve {

void Voyager::start(int type, std::vector<Service> services) {
  services_ = std::move(services);
  tiles_ = ground_.world().grid.size();
  starts_ = 0;
  towards_.reset();
  decks_ = {&ground_.gait(type)};
  for_each_in(types_where(ground_.world().rules, &UnitType::carries),
              [&](int ferry) { decks_.push_back(&ground_.gait(ferry)); });
  trail_.start(tiles_ * count(decks_), 2);
}

int Voyager::deck_of(int ferry_type) {
  if (ferry_type < 0) return 0;
  const auto deck = std::find(decks_.begin() + 1, decks_.end(), &ground_.gait(ferry_type));
  return deck == decks_.end() ? 0 : static_cast<int>(deck - decks_.begin());
}

void Voyager::set_out(Tile tile, int turns, int ferry_type) {
  const int node = deck_of(ferry_type) * tiles_ + ground_.world().grid.index(tile);
  offer(node, Cost{turns} * ticks, -1);
  ++starts_;
}

void Voyager::offer(int node, Cost cost, int parent) {
  // Between a ferry's pace and a walker's, so that the search neither floods the sea nor shuns it.
  constexpr int ticks_a_step = ticks * 2 / 3;
  if (!trail_.improves(node, cost)) return;
  const Grid& grid = ground_.world().grid;
  trail_.offer(node, cost, parent,
               towards_ ? ticks_a_step * grid.steps(grid.tile(node % tiles_), *towards_) : 0);
}

int Voyager::step_ticks(const Gait& gait, int from, int to, bool diagonal) const {
  const int cost = std::min(gait.full, ground_.cost(gait, from, to, diagonal));
  // A railway is not quite free and a diagonal not quite as short, so that the straightest way wins.
  return std::max(cost * ticks / gait.full, 4) + (diagonal ? 1 : 0);
}

void Voyager::expand(int node) {
  const int deck = node / tiles_;
  const int tile = node % tiles_;
  const Gait& gait = *decks_[deck];
  const Cost cost = trail_.cost(node);
  const int least =
      gait.ways[0] != 0 || gait.full == 0 ? 0 : ticks * ground_.world().rules.fragments / gait.full;
  ground_.adjacency().around(tile, [&](int next, bool diagonal) {
    if (trail_.improves(node - tile + next, cost + least) && gait.full > 0 &&
        ground_.prudent(gait, tile, next))
      offer(node - tile + next, cost + step_ticks(gait, tile, next, diagonal), node);
    const bool ashore = decks_[0]->fits(ground_.world().land[next]);
    if (deck == 0 && !ashore) embark(tile, next);
    if (deck > 0 && ashore && ground_.open(*decks_[0], next)) offer(next, cost + ticks, node);
  });
}

void Voyager::embark(int tile, int water) {
  // One turn to board, and one more so that no ferry is called out to save a step or two.
  constexpr int boarding = 2 * ticks;
  const World& world = ground_.world();
  for (const Service& service : services_) {
    const UnitType& type = world.rules.units[service.sea->type];
    if (!service.sea->holds(water) || !ground_.open(ground_.gait(service.sea->type), water)) continue;
    const int there =
        service.turns * ticks + world.grid.steps(service.from, world.grid.tile(water)) * ticks / type.moves;
    offer(deck_of(service.sea->type) * tiles_ + water, std::max<Cost>(trail_.cost(tile), there) + boarding,
          tile);
  }
}

std::vector<Task> Voyager::tasks(Task goal) const {
  const World& world = ground_.world();
  const std::vector<int> way = trail_.way_to(world.grid.index(goal.tile));
  std::vector<Task> all;
  for (int i = 1; i < count(way); ++i) {
    const bool boards = way[i] >= tiles_;
    if (boards == (way[i - 1] >= tiles_)) continue;
    all.push_back({.aim = boards ? Aim::board : Aim::land,
                   .tile = world.grid.tile(way[boards ? i - 1 : i]),
                   .arrive = world.turn + turns_to(way[i - 1]),
                   .finish = world.turn + turns_to(way[i]),
                   .reason = {Why::passenger}});
  }
  goal.arrive = goal.finish = world.turn + turns_to(way.back());
  all.push_back(goal);
  return all;
}

Tile Voyager::origin(int tile) const {
  while (trail_.parent(tile) >= 0) tile = trail_.parent(tile);
  return ground_.world().grid.tile(tile % tiles_);
}

std::optional<std::vector<int>> find_course(Walker& walker, int type, Tile from,
                                            const std::function<bool(int)>& goal, std::optional<Tile> near) {
  const Ground& ground = walker.ground();
  const Gait& gait = ground.gait(type);
  Trail& trail = walker.trail();
  constexpr int step = 16;
  const Grid& grid = ground.world().grid;
  const bool diagonals = grid.directions() == 8;
  const auto estimate = [&](int tile) {
    if (!near) return 0;
    const Offset way = grid.offset(grid.tile(tile), *near);
    const int slants = diagonals ? std::min(std::abs(way.u), std::abs(way.v)) : 0;
    return step * std::max(0, steps_in(grid, way) - 1) + std::max(0, slants - 1);
  };
  trail.start(grid.size(), 2);
  trail.offer(grid.index(from), 0, -1);
  for (int tile = trail.next(); tile >= 0; tile = trail.next()) {
    if (goal(tile)) return walker.way_to(tile);
    ground.adjacency().around(tile, [&](int next, bool diagonal) {
      const Cost total = trail.cost(tile) + step + (diagonal ? 1 : 0);
      if (trail.improves(next, total) && ground.prudent(gait, tile, next))
        trail.offer(next, total, tile, estimate(next));
    });
  }
  return std::nullopt;
}

}  // namespace reeve
