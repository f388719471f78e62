// Resources, and the improvements that gather them. A resource keeps to the upper left of its tile and a
// building to the lower right, so that both show. The light comes from the upper left.
#include "draw/sprites.hpp"

namespace reeve::draw {
namespace {

constexpr Colour foliage{0x3f7d3a};

void fish(const Pen& pen, Colour scales) {
  for (const auto& [rim, colour] : {std::pair(0.02F, darker(scales, 0.7F)), {0.0F, scales}}) {
    pen.oval({-0.02F, 0}, {0.12F + rim, 0.06F + rim}, colour);
    pen.fill({{0.06F - rim, 0}, {0.18F + rim, -0.07F - 1.5F * rim}, {0.18F + rim, 0.07F + 1.5F * rim}},
             colour);
  }
  pen.disc({-0.085F, -0.012F}, 0.014F, ink);
}

void beast(const Pen& pen, Colour coat) {
  pen.oval({0.02F, 0.13F}, {0.15F, 0.035F}, shadow);
  for (const float x : {-0.06F, 0.08F}) pen.line({{x, 0.03F}, {x, 0.12F}}, 0.035F, darker(coat, 0.7F));
  pen.oval({0.01F, 0}, {0.135F, 0.09F}, darker(coat, 0.7F));
  pen.oval({0.01F, 0}, {0.115F, 0.07F}, coat);
  pen.oval({-0.125F, -0.045F}, {0.055F, 0.045F}, darker(coat, 0.7F));
}

void sheaf(const Pen& pen, Colour ripe) {
  for (const float lean : {-0.1F, 0.1F, 0.0F}) {
    const Point ear{lean, lean == 0 ? -0.08F : -0.04F};
    pen.line({{-lean / 3, 0.15F}, ear}, 0.025F, darker(ripe, 0.6F));
    pen.oval(ear, {0.05F, 0.09F}, darker(ripe, 0.6F));
    pen.oval(ear, {0.033F, 0.072F}, ripe);
  }
}

void bunch(const Pen& pen, Colour skin) {
  constexpr std::array<Point, 6> berries{
      {{-0.08F, -0.05F}, {0, -0.05F}, {0.08F, -0.05F}, {-0.04F, 0.025F}, {0.04F, 0.025F}, {0, 0.1F}}};
  pen.oval({0.04F, -0.12F}, {0.08F, 0.04F}, darker(foliage, 0.2F));
  for (const Point berry : berries) pen.disc(berry, 0.062F, darker(skin, 0.65F));
  for (const Point berry : berries) pen.disc(berry, 0.04F, skin);
}

void nugget(const Pen& pen, Colour metal) {
  pen.fill({{-0.13F, 0.09F}, {-0.1F, -0.05F}, {0, -0.12F}, {0.11F, -0.05F}, {0.14F, 0.09F}},
           darker(metal, 0.75F));
  pen.fill({{-0.1F, 0.07F}, {-0.08F, -0.035F}, {0, -0.09F}, {0.09F, -0.035F}, {0.11F, 0.07F}},
           darker(metal, 0.25F));
  pen.fill({{-0.1F, 0.07F}, {-0.08F, -0.035F}, {0, -0.09F}, {0.015F, 0.07F}}, lighter(metal, 0.25F));
}

void nets(const Pen& pen, Colour cord) {
  for (const float along : {-0.1F, 0.0F, 0.1F}) {
    pen.line({{-0.2F, along}, {0.2F, along}}, 0.016F, cord);
    pen.line({{along * 1.6F - 0.03F, -0.14F}, {along * 1.6F + 0.03F, 0.14F}}, 0.016F, cord);
  }
  for (const Point buoy : {Point{-0.2F, -0.12F}, {0.19F, -0.12F}, {-0.17F, 0.13F}, {0.21F, 0.13F}})
    pen.disc(buoy, 0.035F, {0xe8742c});
}

void fence(const Pen& pen, Colour wood) {
  for (const float y : {-0.07F, -0.015F})
    pen.line({{-0.3F, y - 0.08F}, {-0.15F, y}, {0.15F, y}, {0.3F, y - 0.08F}}, 0.025F, wood);
  for (const Point post : {Point{-0.3F, -0.08F}, {-0.15F, 0}, {0, 0}, {0.15F, 0}, {0.3F, -0.08F}})
    pen.line({post + Point{0, -0.11F}, post + Point{0, 0.03F}}, 0.035F, darker(wood, 0.35F));
}

void orchard(const Pen& pen, Colour crop) {
  for (const Point place :
       {Point{0.2F, -0.14F}, {0.02F, 0.03F}, {0.27F, 0.1F}, {-0.18F, 0.19F}, {0.08F, 0.27F}}) {
    const Pen tree = pen.at(place);
    tree.line({{0, 0}, {0, 0.11F}}, 0.03F, timber);
    tree.disc({}, 0.088F, darker(foliage, 0.3F));
    tree.disc({-0.012F, -0.012F}, 0.068F, foliage);
    for (const Point fruit : {Point{-0.035F, -0.01F}, {0.03F, -0.03F}, {0.015F, 0.035F}})
      tree.disc(fruit, 0.018F, crop);
  }
}

void mill(const Pen& pen, Colour walls) {
  pen.oval({0.04F, 0.01F}, {0.17F, 0.045F}, shadow);
  pen.fill({{-0.12F, 0.015F}, {-0.07F, -0.31F}, {0.07F, -0.31F}, {0.12F, 0.015F}}, ink);
  pen.fill({{-0.1F, 0}, {-0.055F, -0.29F}, {0.055F, -0.29F}, {0.1F, 0}}, walls);
  pen.box({-0.03F, -0.09F}, {0.03F, 0}, timber);
  for (const auto& [width, colour] : {std::pair(0.07F, timber), {0.04F, paper}}) {
    for (const float side : {-0.16F, 0.16F}) pen.line({{side, -0.45F}, {-side, -0.13F}}, width, colour);
  }
  pen.disc({0, -0.29F}, 0.03F, ink);
}

}  // namespace

void draw_produce(const Pen& pen, const Look& look) {
  const Colour colour{look.colour};
  const Pen corner = pen.at({-0.15F, -0.17F}, 1.1F);
  switch (look.symbol) {
    case Symbol::fish: fish(corner, colour); return fish(corner.at({0.16F, 0.14F}, 0.8F), colour);
    case Symbol::herd: beast(corner, colour); return beast(corner.at({0.27F, 0.15F}, 0.85F), colour);
    case Symbol::grain: return sheaf(corner, colour);
    case Symbol::fruit: return bunch(corner, colour);
    case Symbol::ore: nugget(corner, colour); return nugget(corner.at({-0.09F, 0.09F}, 0.65F), colour);
    case Symbol::nets: return nets(pen.at({0.03F, 0.08F}, 1.15F), colour);
    case Symbol::fence: return fence(pen.at({0, 0.3F}, 1.1F), colour);
    case Symbol::orchard: return orchard(pen, colour);
    case Symbol::mill: return mill(pen.at({0.12F, 0.28F}), colour);
    case Symbol::houses:
      draw_house(pen.at({0.14F, -0.04F}, 0.72F), colour);
      draw_house(pen.at({-0.17F, 0.2F}, 0.72F), colour);
      [[fallthrough]];
    case Symbol::cottage: return draw_house(pen.at({0.15F, 0.26F}, 0.78F), colour);
    default: break;
  }
}

}  // namespace reeve::draw
