// Rivers, roads and railways. Each tile draws its own part, out to the points at which they cross its edge.
#include "base/util.hpp"
#include "draw/landscape.hpp"
#include "world/land.hpp"

namespace reeve::draw {
namespace {

/// The tiles that have one kind of way. If every two neighbours were joined, developed land would be a mesh.
/// So a link is left out when it is the least favoured of a loop of three or four, which parts no two tiles
/// (the cycle property of minimum spanning trees).
class Network {
 public:
  Network(const Landscape& scape, int directions, std::function<bool(Tile)> member)
      : scape_(scape), grid_(scape.view.grid), directions_(directions), member_(std::move(member)) {}

  [[nodiscard]] std::vector<Neighbours::Entry> links(Tile tile) const {
    std::vector<Neighbours::Entry> found;
    for (int direction = 0; direction < directions_; ++direction) {
      const auto next = step(tile, direction);
      if (next && !detour(tile, *next, rank(tile, *next, direction), 3)) found.push_back({*next, direction});
    }
    return found;
  }

 private:
  [[nodiscard]] std::optional<Tile> step(Tile from, int direction) const {
    const auto next = grid_.step(from, direction);
    return next && member_(*next) ? next : std::nullopt;
  }

  /// The same from both ends. Links to cities are favoured, and diagonals least.
  [[nodiscard]] std::uint64_t rank(Tile a, Tile b, int direction) const {
    const bool urban = scape_.has_city(a) || scape_.has_city(b);
    const std::uint64_t tier = (grid_.is_diagonal(direction) ? 2 : 0) + (urban ? 0 : 1);
    return tier << 32 | (scape_.luck(a).state + scape_.luck(b).state) >> 32;
  }

  [[nodiscard]] bool detour(Tile from, Tile to, std::uint64_t below, int steps) const {
    for (int direction = 0; direction < directions_; ++direction) {
      const auto next = step(from, direction);
      if (!next || (steps == 1 && next != to) || rank(from, *next, direction) >= below) continue;
      if (next == to || detour(*next, to, below, steps - 1)) return true;
    }
    return false;
  }

  const Landscape& scape_;
  const Grid& grid_;
  int directions_;
  std::function<bool(Tile)> member_;
};

/// Where a way leaves a tile, and a handle that makes it leave square to the edge.
struct Gate {
  Point point;
  Point handle;
};

/// It is off the middle of the edge by up to `wander` tiles, the same seen from either side.
Gate gate(const Landscape& scape, Tile tile, const Neighbours::Entry& link, float wander) {
  const Point half = scape.view.along(scape.view.grid.offset(link.direction)) * 0.5F;
  Random random{scape.luck(tile).state ^ scape.luck(link.tile).state};
  const float aside = wander * scape.view.scale * wobble(random) * (tile < link.tile ? 1.0F : -1.0F);
  const Point point = scape.view.centre(tile) + half + across(half) * aside;
  return {point, point - half * 0.62F};
}

/// One curve between two gates, the straightest pair if there are more; and the rest run into its middle.
void join(std::vector<Gate> gates, Point centre, std::vector<Curve>& curves) {
  if (gates.size() >= 2) {
    std::pair<int, int> best{0, 1};
    const auto span = [&](std::pair<int, int> pair) {
      return length(gates[pair.first].point - gates[pair.second].point);
    };
    for (int a = 0; a < count(gates); ++a) {
      for (int b = a + 1; b < count(gates); ++b) best = span({a, b}) > span(best) ? std::pair(a, b) : best;
    }
    const Gate& a = gates[best.first];
    const Gate& b = gates[best.second];
    curves.push_back(curve(a.point, a.handle, b.handle, b.point));
    centre = curves.back()[count(curves.back()) / 2];
    gates.erase(gates.begin() + best.second);
    gates.erase(gates.begin() + best.first);
  }
  for (const Gate& end : gates) curves.push_back(bend(end.point, end.handle, centre));
}

/// Where a river runs into the water beside it: at its ends only, or it would leak all along a coast.
std::optional<Neighbours::Entry> mouth(const Landscape& scape, Tile tile,
                                       const std::vector<Neighbours::Entry>& links) {
  std::optional<Neighbours::Entry> found;
  for (const Neighbours::Entry& next : scape.view.grid.neighbours(tile)) {
    if (next.direction >= scape.view.sides() || !scape.terrain(next.tile).water) continue;
    if (links.size() > 1 && scape.terrain(next.tile).habitat.zone == Zone::lake) continue;
    const bool ahead = !links.empty() && next.direction == scape.view.grid.opposite(links[0].direction);
    if (!found || ahead) found = next;
  }
  return found;
}

void draw_river(const Landscape& scape, int feature) {
  const auto wet = [&](Tile tile) { return has(scape.world.land[tile].features, feature); };
  const Network network(scape, scape.view.sides(), wet);
  std::vector<Curve> curves;
  std::vector<Curve> mouths;
  for (const Tile tile : scape.tiles) {
    if (!wet(tile)) continue;
    const std::vector<Neighbours::Entry> links = network.links(tile);
    std::vector<Gate> gates;
    gates.reserve(links.size() + 1);
    for (const Neighbours::Entry& link : links) gates.push_back(gate(scape, tile, link, 0.2F));
    if (const auto out = mouth(scape, tile, links)) {
      gates.push_back(gate(scape, tile, *out, 0));
      const Gate& end = gates.back();
      mouths.push_back(bend(end.point, end.point, end.point + (end.point - end.handle) * 0.4F));
    }
    const Point centre = scape.view.centre(tile);
    if (gates.empty()) gates.push_back({centre + scape.to_side(0) * 0.5F, centre});
    join(gates, centre, curves);
  }
  const Colour water{scape.look(feature).colour};
  const float width = std::max(1.6F, scape.view.scale * 0.15F);
  for (const Curve& part : curves) scape.canvas.stroke(part, width * 1.4F, darker(water, 0.18F));
  for (const Curve& part : mouths) scape.canvas.stroke(part, width * 1.5F, lighter(water, 0.28F));
  for (const Curve& part : curves) scape.canvas.stroke(part, width, lighter(water, 0.2F));
}

void draw_sleepers(Canvas& canvas, const Curve& track, float width, Colour colour) {
  const int every = length(track.back() - track.front()) > width * 12 ? 2 : 4;
  for (int i = every / 2; i < count(track) - 1; i += every) {
    const Point half = across(track[i + 1] - track[i - 1]) * (width * 1.4F);
    segment(canvas, track[i] - half, track[i] + half, width * 0.6F, colour);
  }
}

/// The way is hidden between two tiles that both have one of the features that cover it.
void draw_road(const Landscape& scape, int feature, Set covers) {
  const Layer<Land>& land = scape.world.land;
  const Feature& road = scape.world.rules.features[feature];
  const bool rails = scape.look(feature).symbol == Symbol::rails;
  const float wander = rails ? 0 : 0.09F;
  const auto on = [&](Tile tile, Set ways) { return (land[tile].features & ways) != 0; };
  const Network network(scape, road.diagonal ? scape.view.grid.directions() : scape.view.sides(),
                        [&](Tile tile) { return on(tile, only(feature)); });
  std::vector<Curve> curves;
  for (const Tile tile : scape.tiles) {
    if (!on(tile, only(feature))) continue;
    std::vector<Gate> gates;
    for (const Neighbours::Entry& link : network.links(tile)) {
      if (!on(tile, covers) || !on(link.tile, covers)) gates.push_back(gate(scape, tile, link, wander));
    }
    const Point centre = scape.view.centre(tile);
    const Point stub = scape.to_side(0) * 0.4F;
    if (gates.empty() && !on(tile, covers)) gates = {{centre + stub, centre}, {centre - stub, centre}};
    join(gates, centre, curves);
  }
  const Colour colour{scape.look(feature).colour};
  const float width = std::max(1.0F, scape.view.scale * (rails ? 0.05F : 0.125F));
  for (const Curve& part : curves) scape.canvas.stroke(part, width, colour);
  if (scape.view.scale < 2 * smallest_sprite) return;
  for (const Curve& part : curves) {
    if (rails) {
      draw_sleepers(scape.canvas, part, width, colour);
    } else {
      scape.canvas.stroke(part, width * 0.56F, blend(colour, {0xfff3d6}, 0.85F));
    }
  }
}

}  // namespace

void draw_rivers(const Landscape& scape) {
  for_each_in(scape.features_like(Symbol::river), [&](int feature) { draw_river(scape, feature); });
}

void draw_roads(const Landscape& scape) {
  const Set rails = scape.features_like(Symbol::rails);
  for_each_in(scape.features_like(Symbol::road), [&](int feature) { draw_road(scape, feature, rails); });
  for_each_in(rails, [&](int feature) { draw_road(scape, feature, 0); });
}

}  // namespace reeve::draw
