#include "world/ground/voyager.hpp"

#include "base/util.hpp"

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

int Voyager::passage(int node) const {
  const Gait& gait = *decks_[node / tiles_];
  int spent = 0;
  for (; trail_.parent(node) >= 0 && !ground_.lets_stop(gait, node % tiles_); node = trail_.parent(node))
    spent += ground_.cost(gait, trail_.parent(node) % tiles_, node % tiles_);
  return spent;
}

void Voyager::travel(int node, int next, bool diagonal) {
  const Gait& gait = *decks_[node / tiles_];
  const int tile = node % tiles_;
  const int cost = ground_.prudent(gait, tile, next) ? ground_.cost(gait, tile, next, diagonal) : no_step;
  if (cost == no_step) return;
  if (!ground_.simple(gait)) {
    const bool taken = ground_.taken(gait, next);
    if (taken && (!gait.passes || cost >= gait.full)) return;
    if (!ground_.lets_stop(gait, next) && passage(node) + cost >= gait.full) return;
  }
  // A railway is not quite free and a diagonal not quite as short, so that the straightest way wins.
  const int time = std::max(std::min(gait.full, cost) * ticks / gait.full, 4) + (diagonal ? 1 : 0);
  offer(node - tile + next, trail_.cost(node) + time, node);
}

void Voyager::expand(int node) {
  const int deck = node / tiles_;
  const int tile = node % tiles_;
  const Gait& gait = *decks_[deck];
  const Gait& on_foot = *decks_[0];
  const Cost cost = trail_.cost(node);
  const int least = gait.ways[0] != 0 || gait.full == 0 || ground_.world().step_cost
                        ? 0
                        : ticks * ground_.world().rules.fragments / gait.full;
  const bool stop = ground_.lets_stop(gait, tile);
  ground_.adjacency().around(tile, [&](int next, bool diagonal) {
    if (trail_.improves(node - tile + next, cost + least) && gait.full > 0) travel(node, next, diagonal);
    const bool ashore = on_foot.fits(ground_.world().land[next]);
    if (!stop || ashore != (deck > 0)) return;
    if (deck == 0) return on_foot.size == 1 ? embark(tile, next) : void();
    if (ground_.open(on_foot, next) && ground_.has_room(on_foot, next) && !ground_.parts(on_foot, tile, next))
      offer(next, cost + ticks, node);
  });
}

void Voyager::embark(int tile, int water) {
  // One turn to board, and one more so that no ferry is called out to save a step or two.
  constexpr int boarding = 2 * ticks;
  const World& world = ground_.world();
  if (ground_.declined().has({OrderKind::board, ground_.adjacency().tile(tile)})) return;
  if (trail_.parent(tile) >= 0 && !ground_.has_room(*decks_[0], tile)) return;
  for (const Service& service : services_) {
    const Gait& ferry = ground_.gait(service.sea->type);
    if (!service.sea->holds(water) || !ground_.open(ferry, water)) continue;
    if (edge_toll(world, *decks_[0], world.grid.tile(tile), world.grid.tile(water)) == no_step) return;
    const int there = service.turns * ticks + world.grid.steps(service.from, world.grid.tile(water)) * ticks /
                                                  (ferry.full / world.rules.fragments);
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

}  // namespace reeve
