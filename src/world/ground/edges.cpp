#include "world/ground/edges.hpp"

#include "world/movement.hpp"

namespace reeve {
namespace {

auto& side_between(auto& world, Tile from, Tile to, int direction) {
  return direction < own_sides(world.grid) ? world.land[from].edges[direction]
                                           : world.land[to].edges[world.grid.opposite(direction)];
}

std::optional<int> side_direction(const Grid& grid, Tile from, Tile to) {
  const std::optional<int> direction =
      grid.contains(from) && grid.contains(to) ? grid.direction(from, to) : std::nullopt;
  return direction && !grid.is_diagonal(*direction) ? direction : std::nullopt;
}

/// `carried` are the features that both ends of the whole step have.
int side_toll(const World& world, const Footing& footing, Tile from, Tile to, int direction, Set carried) {
  const Set kinds = side_between(world, from, to, direction);
  Set counted = kinds & footing.tolled;
  if (counted == 0) return 0;
  for_each_in(kinds, [&](int kind) { counted &= ~footing.edges[kind].opens; });
  const Set shared = carried | (world.land[from].features & world.land[to].features);
  int toll = 0;
  for_each_in(counted, [&](int kind) {
    const Footing::Edge& edge = footing.edges[kind];
    if ((edge.bridges & shared) == 0)
      toll = toll == no_step || edge.toll == no_step ? no_step : toll + edge.toll;
  });
  return toll;
}

int corner_toll(const World& world, const Footing& footing, Tile from, Tile to, int diagonal) {
  const Set carried = world.land[from].features & world.land[to].features;
  const int one = diagonal - 4;
  const int other = (diagonal - 3) % 4;
  std::optional<int> cheaper;
  bool fenced = false;
  for (const auto& [first, second] : {std::pair(one, other), std::pair(other, one)}) {
    const std::optional<Tile> middle = world.grid.step(from, first);
    if (!middle) continue;
    const int in = side_toll(world, footing, from, *middle, first, carried);
    const int out = side_toll(world, footing, *middle, to, second, carried);
    if (in == no_step || out == no_step) {
      fenced = true;
    } else if (footing.fits(world.land[*middle])) {
      cheaper = std::min(cheaper.value_or(in + out), in + out);
    }
  }
  return cheaper.value_or(fenced ? no_step : 0);
}

}  // namespace

Set edges_between(const World& world, Tile one, Tile other) {
  const std::optional<int> direction = side_direction(world.grid, one, other);
  return direction ? side_between(world, one, other, *direction) : 0;
}

Result<> set_edges(World& world, Tile one, Tile other, Set kinds) {
  const std::optional<int> direction = side_direction(world.grid, one, other);
  if (!direction) return Error{to_text(one) + " and " + to_text(other) + " share no side"};
  if (kinds >> count(world.rules.edges) != 0) return Error{"the rules have no such kind of edge"};
  side_between(world, one, other, *direction) = static_cast<std::uint8_t>(kinds);
  return {};
}

int edge_toll(const World& world, const Footing& footing, Tile from, Tile to) {
  if (footing.tolled == 0) return 0;
  const int direction = *world.grid.direction(from, to);
  return world.grid.is_diagonal(direction) ? corner_toll(world, footing, from, to, direction)
                                           : side_toll(world, footing, from, to, direction, 0);
}

bool is_at_hand(const World& world, const Unit& unit, Tile tile) {
  return is_at_hand_from(world, unit, unit.tile, tile);
}

bool is_at_hand_from(const World& world, const Unit& unit, Tile stand, Tile tile) {
  return world.grid.contains(tile) && any_under(world.grid, stand, size_of(world, unit), [&](Tile hand) {
           return world.grid.steps(hand, tile) <= 1 &&
                  (tile == hand || world.rules.edges.empty() ||
                   edge_toll(world, gait_of(world, unit.owner, unit.type), hand, tile) != no_step);
         });
}

bool cuts_corner(const World& world, const Footing& footing, Tile from, Tile to) {
  if (footing.corners == Corners::always_cut) return false;
  const int diagonal = *world.grid.direction(from, to);
  const auto open = [&](int direction) {
    const std::optional<Tile> side = world.grid.step(from, direction);
    return side && footing.fits(world.land[*side]) ? 1 : 0;
  };
  return !squeezes_past(footing.corners, open(diagonal - 4) + open((diagonal - 3) % 4));
}

bool straddles_wall(const World& world, const Footing& footing, Tile tile) {
  const Grid& grid = world.grid;
  return footing.walls != 0 && any_under(grid, tile, footing.size, [&](Tile part) {
           return std::ranges::any_of(grid.neighbours(part), [&](const Neighbours::Entry& next) {
             return next.direction < own_sides(grid) &&
                    side_toll(world, footing, part, next.tile, next.direction, 0) == no_step &&
                    covers(grid, tile, footing.size, next.tile);
           });
         });
}

int step_cost(const World& world, const Gait& gait, Tile from, Tile to, bool diagonal) {
  if (gait.size == 1) return part_cost(world, gait, from, to, diagonal);
  int dearest = 0;
  const bool possible = all_parts(world.grid, gait.size, [&](Offset part) {
    const std::optional<Tile> here = world.grid.shifted(from, part);
    const std::optional<Tile> there = world.grid.shifted(to, part);
    const int cost = !there ? no_step : here ? part_cost(world, gait, *here, *there, diagonal) : 0;
    dearest = std::max(dearest, cost);
    return cost != no_step;
  });
  return possible ? dearest : no_step;
}

int part_cost(const World& world, const Gait& gait, Tile from, Tile to, bool diagonal) {
  const Land& here = world.land[from];
  const Land& there = world.land[to];
  const bool bare = !diagonal && here.edges == Land{}.edges && there.edges == Land{}.edges;
  const int toll = bare ? 0 : edge_toll(world, gait, from, to);
  if (toll == no_step || (diagonal && cuts_corner(world, gait, from, to))) return no_step;
  const int cost = gait.cost(here, there, diagonal) + toll;
  if (!world.step_cost) return cost;
  constexpr int dearest = 1'000'000;
  return std::clamp(world.step_cost({gait.player, std::countr_zero(gait.types), from, to, cost}), no_step,
                    dearest);
}

}  // namespace reeve
