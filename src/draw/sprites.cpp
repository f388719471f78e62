// The light comes from the upper left.
#include "draw/sprites.hpp"

#include <bit>

#include "base/util.hpp"

namespace reeve::draw {
namespace {

constexpr Colour steel{0x4d5763};
constexpr Colour plaster{0xf6ecd4};

using Outline = std::array<Point, circle_points>;

std::span<const Point> placed(const Pen& pen, std::span<const Point> points, Outline& pixels) {
  REEVE_ASSERT(points.size() <= pixels.size());
  std::ranges::transform(points, pixels.begin(), [&](Point point) { return pen.origin + point * pen.scale; });
  return std::span(pixels).first(points.size());
}

/// Some of an oval, clockwise from a point of the circle.
void fill_oval(const Pen& pen, Point centre, Point radii, int first, int points, Colour colour) {
  Outline outline;
  for (int i = 0; i < points; ++i) {
    const Point way = on_circle(first + i);
    outline[i] = pen.origin + (centre + Point{way.x * radii.x, way.y * radii.y}) * pen.scale;
  }
  pen.canvas.fill(std::span(outline).first(points), colour);
}

void fir(const Pen& pen, Colour leaves) {
  pen.oval({0.05F, 0.2F}, {0.16F, 0.05F}, shadow);
  pen.box({-0.025F, 0.1F}, {0.025F, 0.21F}, timber);
  for (const Pen& tier : {pen, pen.at({0, -0.11F}, 0.78F)}) {
    tier.fill({{0, -0.2F}, {0.17F, 0.14F}, {-0.17F, 0.14F}}, darker(leaves, 0.42F));
    tier.fill({{0, -0.2F}, {0, 0.14F}, {-0.17F, 0.14F}}, darker(leaves, 0.22F));
  }
}

void palm(const Pen& pen, Colour leaves) {
  pen.oval({0.04F, 0.2F}, {0.15F, 0.05F}, shadow);
  pen.line({{-0.03F, 0.2F}, {-0.02F, 0.05F}, {0.01F, -0.1F}}, 0.045F, timber);
  for (const float side : {1.0F, -1.0F}) {
    const Colour colour = darker(leaves, side > 0 ? 0.45F : 0.3F);
    pen.fill({{0, -0.08F}, {0.07F * side, -0.23F}, {0.19F * side, -0.22F}}, colour);
    pen.fill({{0, -0.12F}, {0.15F * side, -0.14F}, {0.23F * side, 0.02F}}, colour);
  }
}

void hill(const Pen& pen, Colour ground) {
  pen.dome({}, {0.3F, 0.26F}, darker(ground, 0.24F));
  pen.dome({-0.055F, 0}, {0.235F, 0.235F}, lighter(ground, 0.16F));
}

void peak(const Pen& pen, Colour rock) {
  const Point top{0, -0.72F};
  pen.fill({top, {0.45F, 0}, {0.1F, 0.05F}, {-0.45F, 0}}, darker(rock, 0.36F));
  pen.fill({top, {0.1F, 0.05F}, {-0.45F, 0}}, lighter(rock, 0.2F));
  pen.fill({top, {0.16F, -0.46F}, {0.03F, -0.5F}}, {0xc9d3de});
  pen.fill({top, {0.03F, -0.5F}, {-0.07F, -0.43F}, {-0.15F, -0.48F}}, {0xffffff});
}

void tuft(const Pen& pen, Colour colour) {
  pen.line({{-0.05F, -0.06F}, {-0.01F, 0.02F}}, 0.025F, colour);
  pen.line({{0.01F, -0.08F}, {0.01F, 0.02F}, {0.07F, -0.05F}}, 0.025F, colour);
}

void ripple(const Pen& pen, Colour colour) {
  pen.line({{-0.17F, 0.02F}, {-0.09F, -0.02F}, {0, 0.02F}, {0.09F, -0.02F}, {0.17F, 0.02F}}, 0.03F, colour);
}

void wood(const Pen& pen, const Look& look, Random& random) {
  for (const Point place : {Point{-0.2F, -0.22F}, {0.22F, -0.18F}, {-0.24F, 0.18F}, {0.15F, 0.2F}}) {
    const Pen tree =
        pen.at(place + Point{wobble(random), wobble(random)} * 0.06F, 1.05F + 0.15F * wobble(random));
    (look.symbol == Symbol::trees ? fir : palm)(tree, {look.colour});
  }
}

void mine(const Pen& pen, Colour colour) {
  pen.oval({0.03F, 0.13F}, {0.27F, 0.06F}, shadow);
  pen.dome({0, 0.13F}, {0.24F, 0.3F}, lighter(colour, 0.25F));
  pen.dome({-0.03F, 0.13F}, {0.2F, 0.275F}, lighter(colour, 0.45F));
  pen.box({-0.085F, -0.04F}, {0.085F, 0.13F}, darker(colour, 0.8F));
  pen.line({{-0.095F, 0.12F}, {-0.085F, -0.045F}, {0.085F, -0.045F}, {0.095F, 0.12F}}, 0.04F, {0xe0ae62});
}

void tower(const Pen& pen, float height, Colour stone) {
  pen.box({-0.1F, -height}, {0.1F, 0}, lighter(stone, 0.35F));
  pen.box({0.035F, -height}, {0.1F, 0}, stone);
  for (const float x : {-0.1F, -0.025F, 0.05F}) {
    pen.box({x, -height - 0.06F}, {x + 0.05F, 0.01F - height}, x > 0 ? stone : lighter(stone, 0.35F));
  }
  pen.box({-0.04F, 0.07F - height}, {0, 0.16F - height}, ink);
}

void fort(const Pen& pen, Colour stone) {
  pen.oval({0.04F, 0.22F}, {0.44F, 0.09F}, shadow);
  pen.box({-0.25F, -0.06F}, {0.25F, 0.22F}, darker(stone, 0.1F));
  pen.dome({0, 0.22F}, {0.08F, 0.18F}, ink);
  for (const float x : {-0.25F, 0.25F}) tower(pen.at({x, 0.24F}), 0.42F, stone);
}

void flag(const Pen& pen, Colour colour) {
  pen.line({{0, 0}, {0, -0.26F}}, 0.03F, ink);
  pen.fill({{0.01F, -0.28F}, {0.24F, -0.2F}, {0.01F, -0.11F}}, colour);
}

void person(const Pen& pen, Colour coat) {
  for (const auto& [rim, colour] : {std::pair(0.06F, paper), {0.025F, ink}}) {
    pen.dome({0, 0.26F + rim}, {0.16F + rim, 0.36F + 2 * rim}, colour);
    pen.disc({0, -0.15F}, 0.11F + rim, colour);
  }
  pen.dome({0, 0.26F}, {0.16F, 0.36F}, coat);
  pen.disc({0, -0.15F}, 0.11F, {0xf2cba2});
}

void boat(const Pen& pen, Colour sail) {
  pen.oval({0, 0.26F}, {0.42F, 0.07F}, faded(paper, 0.5F));
  pen.line({{0.03F, -0.38F}, {0.32F, 0.04F}, {0.03F, 0.04F}, {0.03F, -0.38F}, {0.03F, 0.1F}}, 0.05F, ink);
  pen.fill({{0.03F, -0.38F}, {0.32F, 0.04F}, {0.03F, 0.04F}}, sail);
  pen.fill({{-0.03F, -0.28F}, {-0.03F, 0.04F}, {-0.26F, 0.04F}}, paper);
  pen.fill({{-0.36F, 0.09F}, {0.38F, 0.09F}, {0.24F, 0.26F}, {-0.26F, 0.26F}}, timber);
}

void tool(const Pen& pen, std::initializer_list<Point> head) {
  pen.line({{-0.55F, 0.6F}, {0.3F, -0.35F}}, 0.24F, timber);
  pen.fill(head, steel);
}

}  // namespace

void Pen::fill(std::initializer_list<Point> polygon, Colour colour) const {
  Outline pixels;
  canvas.fill(placed(*this, polygon, pixels), colour);
}

void Pen::line(std::initializer_list<Point> points, float width, Colour colour) const {
  Outline pixels;
  canvas.stroke(placed(*this, points, pixels), width * scale, colour);
}

void Pen::box(Point from, Point to, Colour colour) const {
  canvas.fill(rectangle(origin + from * scale, origin + to * scale), colour);
}

void Pen::disc(Point centre, float radius, Colour colour) const {
  canvas.disc(origin + centre * scale, radius * scale, colour);
}

void Pen::oval(Point centre, Point radii, Colour colour) const {
  fill_oval(*this, centre, radii, 0, circle_points, colour);
}

void Pen::dome(Point foot, Point radii, Colour colour) const {
  fill_oval(*this, foot, radii, circle_points * 3 / 4, circle_points / 2 + 1, colour);
}

void draw_terrain(const Pen& pen, const Look& look, Random random) {
  const Colour ground{look.colour};
  const Point aside = Point{wobble(random), wobble(random)} * 0.22F;
  const float side = random.chance(50) ? 1 : -1;
  switch (look.symbol) {
    case Symbol::water:
      if (random.chance(14)) ripple(pen.at(aside * 0.5F), lighter(ground, 0.2F));
      break;
    case Symbol::marsh: ripple(pen.at({0, 0.2F}), {0x5b93b8}); [[fallthrough]];
    case Symbol::grass:
      tuft(pen.at(aside), darker(ground, 0.16F));
      if (length(aside) > 0.18F) tuft(pen.at(aside * -1), darker(ground, 0.16F));
      break;
    case Symbol::dunes:
      for (const Pen& dune : {pen.at({0.1F * side, -0.15F}), pen.at({aside.x * 0.6F, 0.2F})}) {
        dune.line({{-0.18F, 0.03F}, {-0.06F, -0.04F}, {0.03F, -0.05F}, {0.16F, 0.03F}}, 0.03F,
                  darker(ground, 0.15F));
      }
      break;
    case Symbol::snow:
      pen.oval(aside, {0.15F, 0.05F}, lighter(ground, 0.75F));
      pen.oval(aside * -0.9F, {0.09F, 0.035F}, lighter(ground, 0.75F));
      break;
    case Symbol::trees:
    case Symbol::palms: wood(pen, look, random); break;
    case Symbol::hills:
      hill(pen.at(Point{0.12F * side, -0.02F} + aside * 0.3F, 1.05F), ground);
      hill(pen.at({-0.1F * side, 0.27F}, 1.1F + 0.15F * wobble(random)), ground);
      break;
    case Symbol::peaks:
      peak(pen.at({0.22F * side, 0.12F}, 0.66F), ground);
      peak(pen.at(Point{-0.06F * side, 0.33F} + aside * 0.4F, 1.08F + 0.22F * wobble(random)), ground);
      break;
    default: break;
  }
}

void draw_building(const Pen& pen, const Look& look) {
  if (look.symbol == Symbol::mine) mine(pen.at({0.17F, 0.2F}), {look.colour});
  if (look.symbol == Symbol::fort) fort(pen, {look.colour});
  if (look.symbol >= Symbol::rampart && look.symbol <= Symbol::dock) return draw_works(pen, look);
  if (look.symbol != Symbol::spot) return draw_produce(pen, look);
  const Pen gem = pen.at({-0.22F, -0.2F}, 0.13F);
  gem.fill({{0, -1.3F}, {1.3F, 0}, {0, 1.3F}, {-1.3F, 0}}, darker({look.colour}, 0.6F));
  gem.fill({{0, -1}, {1, 0}, {0, 1}, {-1, 0}}, {look.colour});
}

void draw_house(const Pen& pen, Colour roof) {
  pen.line({{-0.17F, 0},
            {-0.17F, -0.16F},
            {-0.08F, -0.3F},
            {0.11F, -0.3F},
            {0.19F, -0.16F},
            {0.17F, 0},
            {-0.17F, 0}},
           0.04F, ink);
  pen.box({-0.01F, -0.17F}, {0.17F, 0}, darker(plaster, 0.2F));
  pen.fill({{-0.17F, 0}, {-0.17F, -0.16F}, {-0.08F, -0.3F}, {0.01F, -0.16F}, {0.01F, 0}}, plaster);
  pen.fill({{-0.08F, -0.3F}, {0.11F, -0.3F}, {0.19F, -0.15F}, {0.01F, -0.15F}}, roof);
  pen.box({-0.11F, -0.11F}, {-0.05F, 0}, timber);
}

void draw_town(const Pen& pen, int size, bool capital, Colour owner) {
  struct Lot {
    Point place;
    int from_size;
  };
  constexpr std::array<Lot, 5> lots{{{{-0.25F, 0}, 5},
                                     {{0.26F, 0.02F}, 8},
                                     {{-0.32F, 0.22F}, 3},
                                     {{0.31F, 0.24F}, 1},
                                     {{-0.02F, 0.3F}, 1}}};
  pen.oval({0, 0.12F}, {0.58F, 0.34F}, {0x8c7650});
  pen.oval({0, 0.1F}, {0.55F, 0.31F}, {0xdcc9a0});
  const float height = capital ? 0.56F : 0.4F;
  pen.box({-0.12F, 0.02F - height}, {0.12F, 0.12F}, ink);
  tower(pen.at({0, 0.1F}), height, {0xb9b4a8});
  if (capital) flag(pen.at({0, 0.04F - height}), owner);
  for (const Lot& lot : lots) {
    if (size >= lot.from_size) draw_house(pen.at(lot.place), owner);
  }
}

void draw_figure(const Pen& pen, Symbol symbol, Colour owner) {
  if (symbol == Symbol::boat) {
    pen.oval({0, 0.2F}, {0.44F, 0.15F}, faded(paper, 0.75F));  // Foam, or a blue hull would be lost at sea.
    return boat(pen, owner);
  }
  pen.oval({0.05F, 0.31F}, {0.27F, 0.07F}, shadow);
  person(pen, owner);
  if (symbol == Symbol::worker) {
    pen.fill({{0, -0.37F}, {0.25F, -0.16F}, {-0.25F, -0.16F}}, ink);
    pen.fill({{0, -0.335F}, {0.18F, -0.185F}, {-0.18F, -0.185F}}, {0xf5d76e});
  } else if (symbol == Symbol::settler) {
    pen.line({{0.2F, 0.27F}, {0.2F, -0.2F}}, 0.035F, ink);
    flag(pen.at({0.2F, -0.12F}), owner);
  } else if (symbol == Symbol::soldier) {
    pen.dome({0, -0.16F}, {0.125F, 0.14F}, {0x9aa5b1});
    pen.line({{0.21F, 0.27F}, {0.21F, -0.3F}}, 0.035F, ink);
    pen.fill({{0.21F, -0.45F}, {0.26F, -0.28F}, {0.16F, -0.28F}}, steel);
  }
}

void draw_job_sign(const Pen& pen, const Rules& rules, int job) {
  const Set builds = rules.jobs[job].builds;
  const Look look = builds == 0 ? Look{} : rules.features[std::countr_zero(builds)].look;
  switch (look.symbol) {
    case Symbol::none: return tool(pen, {{-0.05F, -0.5F}, {0.2F, -0.72F}, {0.78F, -0.25F}, {0.35F, 0.2F}});
    case Symbol::mine:
      tool(pen, {{-0.5F, -0.65F}, {0.05F, -0.68F}, {0.48F, -0.48F}, {0.25F, -0.25F}});
      return pen.fill({{0.72F, 0.42F}, {0.25F, -0.25F}, {0.48F, -0.48F}, {0.7F, -0.1F}}, steel);
    case Symbol::field:
      pen.fill({{0, -0.8F}, {0.43F, 0}, {-0.43F, 0}}, {0x2b84c6});
      return pen.disc({0, 0.22F}, 0.48F, {0x2b84c6});
    case Symbol::road:
      pen.line({{0.55F, -0.55F}, {-0.1F, 0.1F}}, 0.22F, timber);
      pen.line({{0.38F, -0.68F}, {0.68F, -0.38F}}, 0.2F, timber);
      return pen.fill({{-0.28F, -0.22F}, {0.22F, 0.28F}, {-0.15F, 0.62F}, {-0.62F, 0.62F}, {-0.62F, 0.15F}},
                      steel);
    case Symbol::rails:
      for (const float y : {-0.4F, 0.0F, 0.4F}) pen.line({{-0.52F, y}, {0.52F, y}}, 0.16F, timber);
      for (const float x : {-0.27F, 0.27F}) pen.line({{x, -0.65F}, {x, 0.65F}}, 0.16F, ink);
      return;
    case Symbol::fort: return tower(pen.at({0, 0.6F}, 3.6F), 0.28F, steel);
    case Symbol::nets: return draw_produce(pen.at({-0.1F, -0.2F}, 2.6F), {ink.rgb, look.symbol});
    case Symbol::fence: return draw_produce(pen.at({0, -0.5F}, 2.1F), look);
    case Symbol::orchard: return draw_produce(pen.at({-0.1F, -0.2F}, 2.1F), look);
    case Symbol::mill: return draw_produce(pen.at({-0.35F, -0.15F}, 2.9F), look);
    case Symbol::cottage:
    case Symbol::houses: return draw_house(pen.at({0, 0.45F}, 3.3F), {look.colour});
    default: return pen.disc({}, 0.5F, {look.colour});
  }
}

}  // namespace reeve::draw
