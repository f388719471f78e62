#include "draw/war.hpp"

#include <map>

#include "ai/commander/chokepoints.hpp"
#include "grid/disc.hpp"
#include "world/names.hpp"

namespace reeve::draw {
namespace {

constexpr Colour cast_shadow{0x10200c, 0.25F};
constexpr Colour gunmetal{0x59626c};
constexpr Colour concrete{0xd5d2c8};

void power_plant(const Pen& pen, Colour owner) {
  pen.oval({0.04F, 0.3F}, {0.42F, 0.09F}, cast_shadow);
  pen.fill({{0.02F, 0.3F}, {0.08F, -0.3F}, {0.28F, -0.3F}, {0.36F, 0.3F}}, ink);
  pen.fill({{0.06F, 0.27F}, {0.11F, -0.27F}, {0.25F, -0.27F}, {0.32F, 0.27F}}, concrete);
  pen.box({-0.38F, -0.1F}, {0.12F, 0.31F}, ink);
  pen.box({-0.35F, -0.07F}, {0.09F, 0.28F}, owner);
  pen.line({{-0.08F, -0.02F}, {-0.2F, 0.11F}, {-0.06F, 0.11F}, {-0.18F, 0.24F}}, 0.05F, legible_on(owner));
}

void harvester(const Pen& pen, Colour owner) {
  pen.oval({0.04F, 0.3F}, {0.4F, 0.09F}, cast_shadow);
  pen.line({{-0.17F, 0.1F}, {0, -0.36F}, {0.17F, 0.1F}, {-0.1F, -0.08F}, {0.1F, -0.08F}}, 0.055F, ink);
  pen.disc({0, -0.33F}, 0.11F, ink);
  pen.disc({0, -0.33F}, 0.07F, concrete);
  pen.box({-0.33F, 0.05F}, {0.33F, 0.31F}, ink);
  pen.box({-0.3F, 0.08F}, {0.3F, 0.28F}, owner);
}

void tank(const Pen& pen, Colour owner) {
  pen.line({{0.05F, -0.13F}, {0.44F, -0.17F}}, 0.07F, ink);
  pen.dome({-0.03F, 0}, {0.22F, 0.25F}, ink);
  pen.dome({-0.03F, -0.02F}, {0.18F, 0.19F}, lighter(owner, 0.15F));
  pen.line({{-0.27F, 0.17F}, {0.27F, 0.17F}}, 0.22F, ink);
  pen.fill({{-0.3F, -0.05F}, {0.28F, -0.05F}, {0.4F, 0.14F}, {-0.4F, 0.14F}}, ink);
  pen.fill({{-0.28F, -0.02F}, {0.26F, -0.02F}, {0.34F, 0.11F}, {-0.35F, 0.11F}}, owner);
  for (const float x : {-0.25F, -0.08F, 0.08F, 0.25F}) pen.disc({x, 0.2F}, 0.045F, concrete);
}

void aircraft(const Pen& pen, Colour owner) {
  for (const auto& [zoom, colour] : {std::pair(1.0F, ink), std::pair(0.8F, owner)}) {
    const Pen part = pen.at({0, -0.1F}, zoom);
    part.fill({{0, -0.24F}, {0.46F, 0.14F}, {-0.46F, 0.14F}}, colour);
    part.fill({{0, 0.14F}, {0.2F, 0.38F}, {-0.2F, 0.38F}}, colour);
    part.oval({}, {0.09F, 0.42F}, colour);
  }
  pen.oval({0, -0.25F}, {0.035F, 0.08F}, paper);
}

void gun(const Pen& pen, Colour owner) {
  for (const float x : {-0.06F, 0.06F})
    pen.line({{x, 0.02F + x / 2}, {x + 0.22F, -0.36F + x / 2}}, 0.06F, ink);
  pen.dome({0, 0.2F}, {0.27F, 0.33F}, ink);
  pen.dome({0, 0.17F}, {0.23F, 0.26F}, owner);
  for (const float x : {-0.18F, 0.18F}) {
    pen.disc({x, 0.21F}, 0.1F, ink);
    pen.disc({x, 0.21F}, 0.05F, gunmetal);
  }
}

std::string side_name(const World& world, int player) {
  const auto commander = [](const Player& one) { return one.side.genome ? one.side.genome->name : ""; };
  const std::string name = commander(world.players[player]);
  return !name.empty() && std::ranges::count(world.players, name, commander) == 1 ? name
                                                                                  : name_of(world, player);
}

}  // namespace

void draw_structures(const Landscape& scape) {
  for (const Structure& structure : scape.world.structures) {
    const Pen pen = scape.pen(structure.tile);
    if (!scape.view.shows(pen.origin)) continue;
    if (pen.scale < smallest_sprite) {
      scape.painter.mark(structure.tile, Mark::ring, player_colour(structure.owner));
    } else {
      (structure.kind == Facility::plant ? power_plant : harvester)(pen, player_colour(structure.owner));
    }
  }
}

bool draw_war_machine(const Pen& pen, Symbol symbol, Colour owner) {
  if (symbol != Symbol::tank && symbol != Symbol::aircraft && symbol != Symbol::gun) return false;
  pen.oval({0.04F, 0.3F}, {0.36F, 0.07F}, cast_shadow);
  (symbol == Symbol::tank ? tank : symbol == Symbol::gun ? gun : aircraft)(pen, owner);
  return true;
}

void draw_health(const Landscape& scape) {
  if (!has_war(scape.world.rules) || scape.view.scale < smallest_sprite) return;
  std::map<Tile, std::pair<float, float>> tiles;  // Wounds, and full health.
  for (const Unit& unit : scape.world.units) {
    tiles[unit.tile].first += static_cast<float>(unit.wounds);
    tiles[unit.tile].second += static_cast<float>(scape.world.rules.units[unit.type].arms.health);
  }
  for (const auto& [tile, sums] : tiles) {
    const Pen pen = scape.pen(tile).at({scape.has_city(tile) ? -0.72F : 0, -0.42F});
    if (sums.first == 0 || !scape.view.shows(pen.origin)) continue;
    const float left = 1 - sums.first / sums.second;
    pen.box({-0.3F, -0.06F}, {0.3F, 0.06F}, ink);
    pen.box({-0.27F, -0.035F}, {-0.27F + 0.54F * left, 0.035F}, blend({0xe5533d}, {0x8fe06a}, left));
  }
}

void draw_threat(const Landscape& scape) {
  std::map<std::pair<int, Tile>, int> damage;
  for (const Unit& unit : scape.world.units) {
    const UnitType& type = scape.world.rules.units[unit.type];
    if (!is_armed(type) || unit.aboard) continue;
    Disc(scape.view.grid, type.range).around(unit.tile, [&](Tile tile) {
      damage[{unit.owner, tile}] += type.arms.damage;
    });
  }
  for (const auto& [place, sum] : damage) {
    const auto amount = static_cast<float>(sum);
    scape.painter.tint(place.second,
                       faded(player_colour(place.first), 0.3F + 0.4F * amount / (amount + 150)));
  }
}

void draw_locations(const Landscape& scape) {
  war::Theatre theatre;
  theatre.look(scape.world);
  war::Locations locations;
  for (const Player& player : scape.world.players) {
    const int spread = player.side.genome.value_or(Genome{}).spread;
    for (const int tile : locations.find(theatre, scape.world, player.side.notes, spread)) {
      scape.painter.tint(theatre.tile(tile), {0xffe14d, 0.55F});
      scape.painter.mark(theatre.tile(tile), Mark::ring, paper);
    }
  }
}

std::string war_summary(const World& world) {
  const WarOutcome outcome = war_outcome(world);
  if (outcome.over) return outcome.winner < 0 ? "a draw" : side_name(world, outcome.winner) + " has won";
  std::string text;
  for (int player = 0; player < count(world.players); ++player) {
    const Ledger accounts = ledger(world, player);
    text += (player == 0 ? "" : "  \xc2\xb7  ") + side_name(world, player) + ": ";
    const auto& side = world.players[player].side;
    const std::string means = world.rules.war.objective >= 0 ? "score " + std::to_string(side.score)
                              : accounts.gatherers > 0 ? std::to_string(accounts.gatherers) + " gathering"
                                                       : "+" + std::to_string(accounts.income);
    text += side.out ? "out" : means + ", army " + std::to_string(accounts.military);
  }
  return text;
}

}  // namespace reeve::draw
