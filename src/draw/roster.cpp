// The buildings and soldiers of a roster, and signs of what they are doing.
#include "draw/war.hpp"
#include "world/war/war.hpp"

namespace reeve::draw {
namespace {

constexpr Colour ashlar{0xcfc8b8};
constexpr Colour horse_hide{0x7a5232};

void battlements(const Pen& pen, Point from, Point to, Colour owner) {
  pen.box(from - Point{0.03F, 0.1F}, to + Point{0.03F, 0.03F}, ink);
  pen.box(from, to, ashlar);
  const float tooth = (to.x - from.x) / 5;
  for (const float place : {0.0F, 2.0F, 4.0F})
    pen.box({from.x + place * tooth, from.y - 0.07F}, {from.x + (place + 1) * tooth, from.y + 0.01F}, ashlar);
  pen.box({from.x, from.y + 0.08F}, {to.x, from.y + 0.22F}, owner);
  pen.dome({(from.x + to.x) / 2, to.y}, {0.07F, 0.17F}, ink);
}

void lodge(const Pen& pen, Colour owner) {
  pen.box({-0.39F, -0.08F}, {0.39F, 0.33F}, ink);
  pen.box({-0.36F, -0.05F}, {0.36F, 0.3F}, ashlar);
  pen.fill({{-0.48F, 0}, {-0.3F, -0.36F}, {0.3F, -0.36F}, {0.48F, 0}}, ink);
  pen.fill({{-0.43F, -0.03F}, {-0.28F, -0.33F}, {0.28F, -0.33F}, {0.43F, -0.03F}}, owner);
}

void pennant(const Pen& pen, Colour colour) {
  pen.line({{-0.15F, 0.35F}, {-0.15F, -0.4F}}, 0.06F, ink);
  pen.fill({{-0.15F, -0.44F}, {0.42F, -0.2F}, {-0.15F, 0.04F}}, ink);
  pen.fill({{-0.12F, -0.39F}, {0.33F, -0.2F}, {-0.12F, -0.01F}}, colour);
}

/// They share a few shapes, and a sign on the wall tells them apart.
void draw_premises(const Pen& pen, Symbol symbol, Colour owner) {
  if (symbol == Symbol::fort) return battlements(pen, {-0.2F, -0.32F}, {0.2F, 0.32F}, owner);
  if (symbol == Symbol::cottage) return draw_house(pen.at({0, 0.26F}, 1.5F), owner);
  if (symbol == Symbol::houses) {
    battlements(pen, {-0.42F, -0.12F}, {0.42F, 0.34F}, owner);
    return pennant(pen.at({0.08F, -0.36F}, 0.5F), owner);
  }
  lodge(pen, owner);
  if (symbol == Symbol::fence) {
    pen.line({{-0.12F, 0.27F}, {-0.12F, 0.12F}, {0, 0.04F}, {0.12F, 0.12F}, {0.12F, 0.27F}}, 0.07F,
             horse_hide);
  } else if (symbol == Symbol::mill) {
    pen.disc({0, 0.15F}, 0.13F, ink);
    pen.disc({0, 0.15F}, 0.06F, ashlar);
  } else {
    for (const float side : {-1.0F, 1.0F})
      pen.line({{0.13F * side, 0.04F}, {-0.13F * side, 0.27F}}, 0.05F, ink);
  }
}

void rider(const Pen& pen, Colour owner) {
  for (const auto& [rim, colour] : {std::pair(0.03F, ink), {0.0F, horse_hide}}) {
    for (const float x : {-0.22F, 0.18F}) pen.line({{x, 0.12F}, {x, 0.33F}}, 0.06F + 2 * rim, colour);
    pen.oval({0, 0.12F}, {0.31F + rim, 0.12F + rim}, colour);
    pen.line({{0.23F, 0.1F}, {0.32F, -0.12F}, {0.42F, -0.04F}}, 0.1F + 2 * rim, colour);
  }
  draw_figure(pen.at({-0.04F, -0.13F}, 0.8F), Symbol::soldier, owner);
}

}  // namespace

bool draw_combatant(const Pen& pen, const UnitType& type, Colour owner) {
  const Symbol symbol = type.look.symbol;
  if (draw_war_machine(pen, symbol, owner)) return true;
  if (symbol == Symbol::archer) {
    draw_figure(pen, Symbol::none, owner);
    pen.line({{0.2F, -0.3F}, {0.33F, -0.14F}, {0.33F, 0.1F}, {0.2F, 0.26F}}, 0.05F, ink);
    pen.line({{0.2F, -0.3F}, {0.2F, 0.26F}}, 0.02F, paper);
  } else if (symbol == Symbol::rider) {
    rider(pen, owner);
  } else if (war::is_building(type) && (symbol < Symbol::worker || symbol > Symbol::gun)) {
    draw_premises(pen.at({0, -0.05F}), symbol, owner);
  } else {
    return false;
  }
  return true;
}

void draw_objectives(const Landscape& scape) {
  for (const Tile tile : scape.tiles) {
    for_each_in(scape.world.land[tile].features, [&](int feature) {
      const Look look = scape.look(feature);
      // A resource's usual sign leaves room for an improvement, and here it is the whole of the tile.
      if (look.symbol >= Symbol::fish && look.symbol <= Symbol::ore &&
          war::supply_on(scape.world.rules, scape.world.land[tile]) >= 0)
        draw_produce(scape.pen(tile).at({0.45F, 0.36F}, 2.5F), look);
      if (look.symbol != Symbol::flag && feature != scape.world.rules.war.objective) return;
      scape.painter.mark(tile, Mark::ring, paper);
      pennant(scape.pen(tile).at({0.2F, -0.1F}, 0.8F),
              look.symbol == Symbol::flag ? Colour{look.colour} : paper);
    });
  }
}

void draw_activities(const Landscape& scape) {
  const World& world = scape.world;
  for (const Unit& unit : scape.view.scale < smallest_sprite ? std::span<const Unit>() : world.units) {
    if (unit.cargo.amount > 0 && !world.rules.war.supplies.empty()) {
      const int feature = world.rules.war.supplies[unit.cargo.supply].feature;
      scape.pen(unit.tile).disc({-0.24F, 0.14F}, 0.14F, ink);
      scape.pen(unit.tile).disc({-0.24F, 0.14F}, 0.1F,
                                feature < 0 ? paper : Colour{world.rules.features[feature].look.colour});
    }
    if (unit.activity.what != Doing::making) continue;
    const Pen pen = scape.pen(unit.activity.tile);
    const auto turns = static_cast<float>(world.rules.units[unit.activity.type].arms.build_time);
    const float done =
        std::clamp(1 - static_cast<float>(unit.activity.until - world.turn) / turns, 0.0F, 1.0F);
    pen.line({{-0.3F, -0.3F}, {0.3F, -0.3F}, {0.3F, 0.3F}, {-0.3F, 0.3F}, {-0.3F, -0.3F}}, 0.05F,
             player_colour(unit.owner));
    pen.box({-0.3F, 0.3F - 0.6F * done}, {0.3F, 0.3F}, faded(player_colour(unit.owner), 0.5F));
  }
}

}  // namespace reeve::draw
