// The overlays that give each tile a colour.
#include <memory>

#include "ai/land/charter.hpp"
#include "ai/land/sites.hpp"
#include "base/util.hpp"
#include "draw/landscape.hpp"
#include "draw/routes.hpp"
#include "world/land.hpp"

namespace reeve::draw {
namespace {

/// From dark violet to bright yellow, which also differ in lightness.
Colour heat(float share) {
  const float level = std::clamp(share, 0.0F, 1.0F) * 2;
  const Colour middle{0xc2407d, 0.7F};
  return level < 1 ? blend({0x2c1a66, 0.6F}, middle, level) : blend(middle, {0xffe14d, 0.85F}, level - 1);
}

Wash region_wash(const World& world, int player) {
  if (world.rules.units.empty()) return [](Tile) { return no_colour; };
  const auto first = std::ranges::find(world.units, player, &Unit::owner);
  return [map = travel_map(world, player, first == world.units.end() ? 0 : first->type)](Tile tile) {
    const int region = map.region(tile);
    return region < 0 ? faded(ink, 0.45F) : faded(lighter(player_colour(region % 8), 0.15F), 0.6F);
  };
}

int job_value(const World& world, int player, Tile tile) {
  const Rules& rules = world.rules;
  const Player& owner = world.players[player];
  const Land& land = world.land[tile];
  if (is_foreign(world, player, land.owner)) return 0;
  const Yields weights = yield_weights(world, player);
  const auto worth = [&](const Land& as) {
    return weighted(yield_at(world, tile, as, owner.traits, false), weights);
  };
  int best = 0;
  for (const Job& job : rules.jobs) {
    if (job_fits(rules, land, job, situation_of(world, tile, owner.traits, false)) &&
        neighbours_allow(world, tile, job))
      best = std::max(best, worth(after_job(rules, land, job)) - worth(land));
  }
  return best;
}

int site_value(Sites& sites, Tile tile) { return sites.open(tile) ? sites.score(tile).total() : 0; }

/// The scale comes from a sample of the whole map, so that it does not change with the view.
Wash heat_wash(const Grid& grid, const std::function<int(Tile)>& value) {
  constexpr int samples = 4096;
  Random random;
  int low = std::numeric_limits<int>::max();
  int high = 0;
  for (int i = 0; i < std::min(samples, grid.size()); ++i) {
    const int found = value(grid.tile(grid.size() <= samples ? i : random.below(grid.size())));
    low = found > 0 ? std::min(low, found) : low;
    high = std::max(high, found);
  }
  return [=](Tile tile) {
    const int found = value(tile);
    if (found <= 0) return no_colour;
    return heat(high <= low ? 1 : static_cast<float>(found - low) / static_cast<float>(high - low));
  };
}

Wash belief_wash(const World& world, const Player& player) {
  constexpr Colour mistaken{0xd6336c, 0.55F};
  Set enterable = 0;
  for (const UnitType& type : world.rules.units) enterable |= type.terrains;
  return [&world, &player, enterable, mistaken](Tile tile) {
    const Land& land = world.land[tile];
    if (player.scouts) {
      const Belief& belief = player.scouts->belief;
      const bool wrong = (belief.weights[tile] != wall) != has(enterable, land.terrain);
      return wrong && belief.knowledge(tile) != Knowledge::unknown ? mistaken : no_colour;
    }
    if (!player.chart) return no_colour;
    const Land& charted = player.chart->land[tile];
    if (charted.terrain == count(world.rules.terrains)) return faded(ink, 0.85F);
    return charted == land ? no_colour : mistaken;
  };
}

Wash visited_wash(const World& world, int player) {
  Layer<std::uint8_t> visits(world.grid);
  Routes routes(world);
  Budget budget{2'000'000};
  for (const Unit& unit : world.units) {
    const std::optional<Tile> goal = unit.owner == player ? goal_of(world, unit) : std::nullopt;
    if (!goal || budget.spent()) continue;
    for (const Tile tile : routes.search(unit, *goal, budget).visited)
      visits[tile] = static_cast<std::uint8_t>(std::min(visits[tile] + 1, 4));
  }
  return [visits = std::move(visits)](Tile tile) {
    return visits[tile] == 0 ? no_colour
                             : faded(visited_tint, 0.35F + 0.1F * static_cast<float>(visits[tile]));
  };
}

}  // namespace

std::vector<Wash> washes_for(const Landscape& scape, const WorldStyle& style) {
  const World& world = scape.world;
  const int player = style.player;
  const auto shown = [&](Overlay overlay) { return contains(style.overlays, overlay); };
  std::vector<Wash> washes;
  if (shown(Overlay::regions)) washes.push_back(region_wash(world, player));
  if (shown(Overlay::values))
    washes.push_back(
        heat_wash(world.grid, [&world, player](Tile tile) { return job_value(world, player, tile); }));
  if (shown(Overlay::sites)) {
    const auto sites = std::make_shared<Sites>(world, world.players[player].traits);
    washes.push_back(heat_wash(world.grid, [sites](Tile tile) { return site_value(*sites, tile); }));
  }
  if (shown(Overlay::belief)) washes.push_back(belief_wash(world, world.players[player]));
  if (shown(Overlay::visited)) washes.push_back(visited_wash(world, player));
  return washes;
}

void draw_wash_labels(const Landscape& scape, const WorldStyle& style) {
  const bool of_sites = contains(style.overlays, Overlay::sites);
  if (scape.view.scale < 2 * smallest_sprite || !(of_sites || contains(style.overlays, Overlay::values)))
    return;
  Sites sites(scape.world, scape.world.players[style.player].traits);
  const float size = scape.view.scale * 0.3F;
  for (const Tile tile : scape.tiles) {
    const int value = of_sites ? site_value(sites, tile) : job_value(scape.world, style.player, tile);
    if (value <= 0 || scape.has_city(tile)) continue;
    const std::string words = (of_sites ? "" : "+") + std::to_string(value);
    const Point at = scape.view.centre(tile);
    pill(scape.canvas, at, {scape.canvas.text_width(words, size) + size / 2, size * 1.2F}, faded(ink, 0.55F));
    scape.canvas.text(at, words, size, paper);
  }
}

}  // namespace reeve::draw
