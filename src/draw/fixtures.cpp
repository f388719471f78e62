#include "draw/fixtures.hpp"

namespace reeve::draw {
namespace {

constexpr Colour shade{0x10200c, 0.22F};
constexpr Colour masonry{0xa9a79e};

void broadleaf(const Pen& pen, Colour leaves) {
  pen.oval({0.06F, 0.36F}, {0.3F, 0.1F}, shade);
  pen.box({-0.05F, 0.1F}, {0.05F, 0.38F}, bark);
  pen.disc({0, -0.08F}, 0.36F, darker(leaves, 0.25F));
  pen.disc({-0.06F, -0.14F}, 0.27F, leaves);
  pen.disc({-0.13F, -0.21F}, 0.11F, lighter(leaves, 0.18F));
}

void boulder(const Pen& pen, Colour stone) {
  pen.oval({0.05F, 0.28F}, {0.42F, 0.11F}, shade);
  pen.fill({{-0.38F, 0.28F}, {-0.3F, -0.1F}, {-0.02F, -0.32F}, {0.28F, -0.14F}, {0.39F, 0.28F}},
           darker(stone, 0.3F));
  pen.fill({{-0.38F, 0.28F}, {-0.3F, -0.1F}, {-0.02F, -0.32F}, {0.08F, 0}, {-0.02F, 0.28F}},
           lighter(stone, 0.15F));
}

void bush(const Pen& pen, Colour fruit, float left) {
  constexpr std::array<Point, 4> berries{{{-0.12F, 0.08F}, {0.1F, 0.12F}, {-0.02F, -0.04F}, {0.14F, 0}}};
  pen.oval({0.03F, 0.22F}, {0.3F, 0.08F}, shade);
  pen.dome({0, 0.23F}, {0.28F, 0.38F}, {0x5a9444});
  for (int i = 0; static_cast<float>(i) < left * berries.size(); ++i) pen.disc(berries[i], 0.052F, fruit);
}

void sticks(const Pen& pen, Colour wood) {
  pen.line({{-0.2F, 0.14F}, {0.2F, -0.04F}}, 0.05F, wood);
  pen.line({{0.02F, 0.04F}, {0.08F, -0.12F}}, 0.035F, wood);
}

void pebbles(const Pen& pen, Colour stone) {
  pen.oval({-0.06F, 0.06F}, {0.11F, 0.08F}, stone);
  pen.oval({0.12F, 0.13F}, {0.06F, 0.045F}, lighter(stone, 0.2F));
}

void well(const Pen& pen, Colour water) {
  pen.oval({0, 0.2F}, {0.38F, 0.24F}, darker(masonry, 0.35F));
  pen.oval({0, 0.12F}, {0.38F, 0.22F}, masonry);
  pen.oval({0, 0.12F}, {0.26F, 0.13F}, water);
  pen.line({{-0.31F, 0.1F}, {-0.31F, -0.25F}, {0.31F, -0.25F}, {0.31F, 0.1F}}, 0.06F, bark);
  pen.fill({{-0.44F, -0.22F}, {0, -0.48F}, {0.44F, -0.22F}}, {0xa8433a});
}

void crates(const Pen& pen, Colour wood) {
  for (const Point place : {Point{-0.22F, 0.2F}, {0.22F, 0.2F}, {0, -0.2F}}) {
    const Pen crate = pen.at(place, 0.21F);
    crate.box({-1, -1}, {1, 1}, darker(wood, 0.5F));
    crate.box({-0.8F, -0.8F}, {0.8F, 0.8F}, wood);
    crate.line({{-0.8F, 0.8F}, {0.8F, -0.8F}}, 0.2F, darker(wood, 0.5F));
  }
}

void hut(const Pen& pen, Colour roof) {
  pen.oval({0.06F, 0.4F}, {0.5F, 0.1F}, shade);
  pen.box({-0.36F, -0.05F}, {0.36F, 0.4F}, {0xf0e2c0});
  pen.box({-0.09F, 0.12F}, {0.09F, 0.4F}, bark);
  pen.fill({{-0.52F, 0.02F}, {0, -0.5F}, {0.52F, 0.02F}}, darker(roof, 0.25F));
  pen.fill({{-0.52F, 0.02F}, {0, -0.5F}, {0.06F, 0.02F}}, roof);
}

void fire(const Pen& pen, Colour flame) {
  pen.oval({0, 0.22F}, {0.38F, 0.19F}, masonry);
  pen.oval({0, 0.21F}, {0.26F, 0.11F}, ink);
  pen.fill({{-0.18F, 0.2F}, {-0.14F, -0.05F}, {0.02F, -0.38F}, {0.19F, 0.02F}, {0.16F, 0.2F}}, flame);
  pen.fill({{-0.08F, 0.2F}, {0.01F, -0.1F}, {0.09F, 0.2F}}, {0xffe27a});
}

void bricks(const Pen& pen, Colour colour) {
  const Colour joint = darker(colour, 0.35F);
  pen.box({-0.5F, -0.5F}, {0.5F, 0.5F}, colour);
  for (const float y : {-0.5F, 0.0F}) {
    pen.box({-0.5F, y + 0.44F}, {0.5F, y + 0.5F}, joint);
    pen.box({y + 0.22F, y}, {y + 0.28F, y + 0.5F}, joint);
  }
}

void door(const Pen& pen, Colour wood) {
  pen.box({-0.5F, -0.5F}, {0.5F, 0.5F}, darker(wood, 0.55F));
  pen.box({-0.34F, -0.38F}, {0.34F, 0.5F}, lighter(wood, 0.2F));
  pen.disc({0.2F, 0.08F}, 0.06F, ink);
}

/// A floor, or a field.
void stripes(const Pen& pen, Colour colour, float depth) {
  pen.box({-0.5F, -0.5F}, {0.5F, 0.5F}, colour);
  for (const float y : {-0.33F, 0.0F, 0.33F})
    pen.box({-0.5F, y - depth / 8}, {0.5F, y + depth / 8}, darker(colour, depth));
}

/// Its foot is on the tile below, if it has one.
void bedding(const Pen& pen, Colour cloth, bool head) {
  pen.box({-0.36F, head ? -0.42F : -0.5F}, {0.36F, head ? 0.5F : 0.36F}, bark);
  pen.box({-0.3F, head ? -0.05F : -0.5F}, {0.3F, head ? 0.5F : 0.3F}, cloth);
  if (head) pen.box({-0.3F, -0.36F}, {0.3F, -0.05F}, paper);
}

void bench(const Pen& pen, Colour top) {
  pen.oval({0.04F, 0.36F}, {0.46F, 0.1F}, shade);
  for (const float x : {-0.36F, 0.26F}) pen.box({x, 0}, {x + 0.1F, 0.38F}, bark);
  pen.box({-0.46F, -0.26F}, {0.46F, 0.12F}, darker(top, 0.45F));
  pen.box({-0.42F, -0.23F}, {0.42F, 0.04F}, top);
  pen.line({{-0.2F, -0.04F}, {0.2F, -0.15F}}, 0.07F, {0x4a4f57});
}

void crop(const Pen& pen, Colour leaves, float grown) {
  for (const Point place : {Point{-0.22F, -0.2F}, {0.22F, -0.2F}, {-0.22F, 0.22F}, {0.22F, 0.22F}}) {
    pen.disc(place, 0.06F + 0.14F * grown, grown < 1 ? lighter(leaves, 0.2F) : leaves);
    if (grown >= 1) pen.disc(place, 0.06F, {0xffe27a});
  }
}

}  // namespace

void draw_fixture(const Pen& pen, const Look& look, float left, float grown) {
  const Pen worn = pen.at({}, 0.6F + 0.4F * left);
  const Colour colour{look.colour};
  switch (look.symbol) {
    case Symbol::tree: return broadleaf(worn, colour);
    case Symbol::rock: return boulder(worn, colour);
    case Symbol::bush: return bush(pen, colour, left);
    case Symbol::sticks: return sticks(pen, faded(colour, left));
    case Symbol::pebbles: return pebbles(pen, faded(colour, left));
    case Symbol::well: return well(pen, colour);
    case Symbol::crates: return crates(pen, colour);
    case Symbol::hut: return hut(pen, colour);
    case Symbol::fire: return fire(pen, colour);
    case Symbol::bricks: return bricks(pen, colour);
    case Symbol::door: return door(pen, colour);
    case Symbol::boards: return stripes(pen, colour, 0.12F);
    case Symbol::furrows: return stripes(pen, colour, 0.3F);
    case Symbol::bed: return bedding(pen, colour, true);
    case Symbol::blanket: return bedding(pen, colour, false);
    case Symbol::bench: return bench(pen, colour);
    case Symbol::crop: return crop(pen, colour, grown);
    default: return;
  }
}

}  // namespace reeve::draw
