// Terrain with rounded outlines. A tile that juts out has that corner cut to a curve, and its neighbour's
// colour shows beneath. Coasts and borders follow the same curves.
#include "base/util.hpp"
#include "draw/landscape.hpp"
#include "world/land.hpp"

namespace reeve::draw {
namespace {

/// The other tiles at a corner, clockwise. On a hex grid there are two, and `opposite` is `after`.
struct Corner {
  std::optional<Tile> before;
  std::optional<Tile> opposite;
  std::optional<Tile> after;
};

Corner tiles_at(const View& view, Tile tile, int corner) {
  const Grid& grid = view.grid;
  const Offset a = grid.offset((corner + view.sides() - 1) % view.sides());
  const Offset b = grid.offset(corner % view.sides());
  return {grid.shifted(tile, a), grid.shifted(tile, grid.is_hex() ? b : Offset{a.u + b.u, a.v + b.v}),
          grid.shifted(tile, b)};
}

/// The tile whose ground shows at a corner of this one, if that is rounded.
std::optional<Tile> beneath(const Landscape& scape, Tile tile, int corner) {
  const auto [before, opposite, after] = tiles_at(scape.view, tile, corner);
  if (!before || !opposite || !after) return std::nullopt;
  const auto wet = [&](Tile other) { return scape.terrain(other).water; };
  const auto kind = [&](Tile other) { return scape.world.land[other].terrain; };
  if (wet(*before) != wet(*after)) return std::nullopt;
  // Where two pairs cross at a corner only one can join: land rather than water, or else the later terrain.
  if (wet(*before) != wet(tile)) return wet(tile) || wet(*opposite) ? before : std::nullopt;
  if (kind(*before) != kind(*after) || kind(*before) == kind(tile)) return std::nullopt;
  return kind(*opposite) == kind(tile) && kind(tile) > kind(*before) ? std::nullopt : before;
}

/// From the tile's centre. It is convex.
std::vector<Point> rounded_outline(const Landscape& scape, Tile tile) {
  std::vector<Point> outline;
  for (int corner = 0, sides = scape.view.sides(); corner < sides; ++corner) {
    const Point tip = scape.view.corner(corner);
    if (beneath(scape, tile, corner)) {
      const Curve cut = bend(scape.to_side(corner + sides - 1), tip, scape.to_side(corner));
      outline.insert(outline.end(), cut.begin(), cut.end());
    } else {
      outline.push_back(tip);
    }
  }
  return outline;
}

std::vector<Point> placed(std::vector<Point> outline, Point centre, float scale) {
  for (Point& point : outline) point = centre + point * scale;
  return outline;
}

void round_corners(const Landscape& scape) {
  const View& view = scape.view;
  const float overlap = 1 + 1.4F / view.scale;
  std::vector<Tile> rounded;
  for (const Tile tile : scape.tiles) {
    for (int corner = 0; corner < view.sides(); ++corner) {
      const std::optional<Tile> under = beneath(scape, tile, corner);
      if (!under) continue;
      const std::vector<Point> tip{scape.to_side(corner + view.sides() - 1), view.corner(corner),
                                   scape.to_side(corner)};
      scape.canvas.fill(placed(tip, view.centre(tile), overlap * overlap), {scape.look(*under).colour});
      if (rounded.empty() || rounded.back() != tile) rounded.push_back(tile);
    }
  }
  for (const Tile tile : rounded) {
    scape.canvas.fill(placed(rounded_outline(scape, tile), view.centre(tile), overlap),
                      {scape.look(tile).colour});
  }
}

/// A stretch of the edge of some region, clockwise, from the middle of one side to the middle of the next.
struct Edge {
  Point from;
  Point corner;
  Point to;
  float sway;  ///< From -1 to 1, by chance.

  /// The inset is in pixels, towards the region.
  void stroke(Canvas& canvas, float inset, float width, Colour colour) const {
    const Point first = across(corner - from);
    const Point last = across(to - corner);
    const Point mitre = (first + last) * (1 / (1 + first.x * last.x + first.y * last.y));
    canvas.stroke(bend(from + first * inset, corner + mitre * inset, to + last * inset), width, colour);
  }
};

/// Adds the edges that start on a tile of the region.
void find_edges(const Landscape& scape, Tile tile, const auto& inside, std::vector<Edge>& edges) {
  const View& view = scape.view;
  Random random = scape.luck(tile);
  for (int side = 0; side < view.sides(); ++side) {
    const auto [outer, opposite, after] = tiles_at(view, tile, side + 1);
    if (!outer || inside(*outer)) continue;
    const Point corner = view.corner(side + 1);
    Point to = corner + (corner - scape.to_side(side));
    if (opposite && inside(*opposite)) {
      to = view.grid.is_hex() ? scape.to_side(side) + scape.to_side(side + 1) : corner + scape.to_side(side);
    } else if (after && !inside(*after)) {
      to = scape.to_side(side + 1);
    }
    const Point centre = view.centre(tile);
    edges.push_back({centre + scape.to_side(side), centre + corner, centre + to, wobble(random)});
  }
}

void draw_coasts(const Landscape& scape) {
  const auto dry = [&](Tile tile) { return !scape.terrain(tile).water; };
  std::vector<Edge> edges;
  std::vector<Colour> waters;
  for (const Tile tile : scape.tiles) {
    if (!dry(tile)) continue;
    find_edges(scape, tile, dry, edges);
    for (const auto& next : scape.view.grid.neighbours(tile)) {
      if (next.direction < scape.view.sides() && !dry(next.tile))
        waters.push_back({scape.look(next.tile).colour});
    }
  }
  const float scale = scape.view.scale;
  for (Edge& edge : edges)
    edge.corner = edge.corner + across(edge.to - edge.from) * (edge.sway * 0.09F * scale);
  for (int i = 0; i < count(edges); ++i)
    edges[i].stroke(scape.canvas, -0.12F * scale, 0.2F * scale, lighter(waters[i], 0.28F));
  for (const Edge& edge : edges) edge.stroke(scape.canvas, 0, 0.14F * scale, {0xeee0b0});
}

/// Parallel lines across a convex outline.
void plough(Canvas& canvas, const std::vector<Point>& outline, Point through, Point way, float width,
            Colour colour) {
  const auto side_of = [&](Point point) {
    return (point.x - through.x) * way.y - (point.y - through.y) * way.x;
  };
  std::vector<Point> ends;
  for (int i = 0; i < count(outline); ++i) {
    const Point a = outline[i];
    const Point b = outline[(i + 1) % count(outline)];
    if ((side_of(a) < 0) != (side_of(b) < 0))
      ends.push_back(a + (b - a) * (side_of(a) / (side_of(a) - side_of(b))));
  }
  if (ends.size() == 2) canvas.stroke(ends, width, colour);
}

void draw_field(const Landscape& scape, Tile tile, Colour crop) {
  const View& view = scape.view;
  Random random = scape.luck(tile);
  const Colour ripening =
      blend(crop, {0x9cc04e}, 0.3F * (1 + wobble(random)) * (random.chance(30) ? 1.0F : 0.25F));
  const Colour soil = blend(ripening, {scape.look(tile).colour}, 0.1F);
  const std::vector<Point> outline = rounded_outline(scape, tile);
  scape.canvas.fill(placed(outline, view.centre(tile), 0.93F), blend(soil, {0x4d7a26}, 0.6F));
  scape.canvas.fill(placed(outline, view.centre(tile), 0.86F), soil);
  if (view.scale < smallest_sprite) return;
  const int side = random.below(view.sides());
  const Point way = view.corner(side + 1) - view.corner(side);
  const std::vector<Point> inner = placed(outline, view.centre(tile), 0.72F);
  for (const float row : {-0.6F, -0.3F, 0.0F, 0.3F, 0.6F}) {
    plough(scape.canvas, inner, view.centre(tile) + scape.to_side(side) * row, way, view.scale * 0.05F,
           blend(soil, {0x8a6a1c}, 0.3F));
  }
}

/// A lone tile that nobody owns gets no ring of its own.
bool within_border(const Landscape& scape, Tile tile, int owner) {
  const Layer<Land>& land = scape.world.land;
  if (land[tile].owner >= 0) return land[tile].owner == owner;
  return std::ranges::all_of(scape.view.grid.neighbours(tile),
                             [&](const Neighbours::Entry& next) { return land[next.tile].owner == owner; });
}

/// All that a tile of a few pixels can show.
Colour distant_colour(const Landscape& scape, Tile tile) {
  const Land& land = scape.world.land[tile];
  Colour colour{scape.look(tile).colour};
  for_each_in(land.features, [&](int feature) {
    const Look look = scape.look(feature);
    if (look.symbol != Symbol::none)
      colour = blend(colour, {look.colour}, look.symbol == Symbol::river ? 0.7F : 0.35F);
  });
  return land.owner < 0 ? colour : blend(colour, player_colour(land.owner), 0.25F);
}

}  // namespace

Curve curve(Point from, Point first_handle, Point second_handle, Point to) {
  Curve points;
  for (int i = 0; i < count(points); ++i) {
    const float t = static_cast<float>(i) / static_cast<float>(count(points) - 1);
    const float s = 1 - t;
    points[i] = from * (s * s * s) + first_handle * (3 * s * s * t) + second_handle * (3 * s * t * t) +
                to * (t * t * t);
  }
  return points;
}

Curve bend(Point from, Point corner, Point to) {
  constexpr float pull = 0.58F;
  return curve(from, from + (corner - from) * pull, to + (corner - to) * pull, to);
}

void draw_ground(const Landscape& scape) {
  if (scape.view.scale < smallest_polygon) {
    return scape.painter.tiles([&](Tile tile) { return scape.washed(tile, distant_colour(scape, tile)); });
  }
  scape.painter.tiles([&](Tile tile) { return Colour{scape.look(tile).colour}; });
  round_corners(scape);
  const Set fields = scape.features_like(Symbol::field);
  for (const Tile tile : scape.tiles) {
    for_each_in(scape.world.land[tile].features & fields,
                [&](int feature) { draw_field(scape, tile, {scape.look(feature).colour}); });
  }
  draw_coasts(scape);
}

void draw_borders(const Landscape& scape) {
  std::vector<std::vector<Edge>> borders(scape.world.players.size());
  for (const Tile tile : scape.tiles) {
    const std::int8_t owner = scape.world.land[tile].owner;
    const auto inside = [&](Tile other) { return within_border(scape, other, owner); };
    if (owner >= 0) find_edges(scape, tile, inside, borders[owner]);
  }
  const float width = std::max(1.5F, scape.view.scale * 0.055F);
  for (int player = 0; player < count(borders); ++player) {
    const Colour colour = player_colour(player);
    for (const Edge& edge : borders[player])
      edge.stroke(scape.canvas, width * 1.2F, width, blend(colour, legible_on(colour), 0.6F));
    for (const Edge& edge : borders[player]) edge.stroke(scape.canvas, width / 2, width, colour);
  }
}

}  // namespace reeve::draw
