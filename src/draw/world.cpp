#include "reeve/draw/world.hpp"

#include <string>

#include "base/util.hpp"
#include "draw/landscape.hpp"
#include "draw/raid.hpp"
#include "draw/village.hpp"
#include "draw/war.hpp"
#include "world/cities.hpp"
#include "world/ground/gait.hpp"
#include "world/land.hpp"
#include "world/names.hpp"

namespace reeve::draw {
namespace {

void draw_nature(const Landscape& scape) {
  const Set fields = scape.features_like(Symbol::field);
  for (const Tile tile : scape.tiles) {
    if ((scape.world.land[tile].features & fields) != 0 || scape.has_city(tile)) continue;
    draw_terrain(scape.pen(tile), scape.look(tile), scape.luck(tile));
  }
}

/// Walls, gates and docks shape the map, so they show even where other `sprites` would be too small.
void draw_buildings(const Landscape& scape, bool sprites) {
  const Set shown = sprites ? everything
                            : scape.features_like(Symbol::rampart) | scape.features_like(Symbol::gate) |
                                  scape.features_like(Symbol::dock);
  for (const Tile tile : scape.tiles) {
    for_each_in(scape.world.land[tile].features & shown,
                [&](int feature) { draw_building(scape.pen(tile), scape.look(feature)); });
  }
}

/// Those in view; the ones lower down come later, to be drawn in front.
template <class Thing>
std::vector<const Thing*> in_view(const View& view, const std::vector<Thing>& things) {
  std::vector<const Thing*> seen;
  for (const Thing& thing : things) {
    if (view.shows(view.centre(thing.tile))) seen.push_back(&thing);
  }
  std::ranges::stable_sort(seen, {}, [&](const Thing* thing) { return view.grid.index(thing->tile); });
  return seen;
}

void draw_cities(const Landscape& scape) {
  std::vector<const City*> capitals(scape.world.players.size());
  for (int player = 0; player < count(capitals); ++player) capitals[player] = capital_of(scape.world, player);
  for (const City* city : in_view(scape.view, scape.world.cities)) {
    const Pen pen = scape.pen(city->tile);
    if (pen.scale >= smallest_sprite) {
      draw_town(pen.at({0, -0.14F}, 1.25F), city->size, city == capitals[city->owner],
                player_colour(city->owner));
      continue;
    }
    const Pen block{scape.canvas, pen.origin, std::max(2 * scape.view.density, pen.scale * 0.5F)};
    block.box({-1.5F, -1.5F}, {1.5F, 1.5F}, paper);
    block.box({-1, -1}, {1, 1}, player_colour(city->owner));
  }
}

struct Nameplate {
  const City* city;
  Point centre;
  Point size;

  [[nodiscard]] bool crowds(const Nameplate& other, float gap) const {
    return std::abs(centre.x - other.centre.x) < (size.x + other.size.x) / 2 + gap &&
           std::abs(centre.y - other.centre.y) < (size.y + other.size.y) / 2 + gap;
  }
};

void draw_nameplate(Canvas& canvas, const Nameplate& plate) {
  const City& city = *plate.city;
  const float print = plate.size.y / 1.5F;
  const Colour colour = player_colour(city.owner);
  const float height = plate.size.y;
  const Point badge = plate.centre - Point{(plate.size.x - height) / 2, 0};
  pill(canvas, plate.centre, plate.size, faded(ink, 0.9F));
  canvas.disc(badge, height * 0.56F, paper);
  canvas.disc(badge, height * 0.49F, colour);
  canvas.text(badge, std::to_string(city.size), print * (city.size < 10 ? 1 : 0.85F), legible_on(colour));
  canvas.text(plate.centre + Point{height * 0.42F, 0}, name_of(city), print, paper);
}

/// Where names would collide, the larger city keeps its own.
std::vector<Nameplate> place_names(const Landscape& scape) {
  const View& view = scape.view;
  const float print = std::clamp(view.scale * 0.34F, 10 * view.density, 20 * view.density);
  const float gap = view.scale < smallest_sprite ? 4 * print : 0;
  std::vector<const City*> cities = in_view(view, scape.world.cities);
  std::ranges::stable_sort(cities, std::greater{}, &City::size);
  std::vector<Nameplate> plates;
  for (const City* city : cities) {
    const Point size{scape.canvas.text_width(name_of(*city), print) + print * 2.4F, print * 1.5F};
    Point centre = view.centre(city->tile) + Point{0, std::max(4.0F, view.scale * 0.27F) + size.y / 2};
    const Point first = view.origin + size * 0.5F;
    const Point last = view.origin + view.extent() - size * 0.5F;
    centre = {std::max(first.x, std::min(last.x, centre.x)), std::min(last.y, centre.y)};
    const Nameplate plate{city, centre, size};
    const auto crowds = [&](const Nameplate& other) { return plate.crowds(other, gap); };
    if (std::ranges::none_of(plates, crowds)) plates.push_back(plate);
  }
  return plates;
}

/// A figure stands beside a city, and steps out from behind a name.
Pen stand(const Landscape& scape, Tile tile, const std::vector<Nameplate>& plates) {
  if (scape.has_city(tile)) return scape.pen(tile).at(beside_city, 0.85F);
  Pen pen = scape.pen(tile).at({0, 0.08F}, 1.05F);
  const Nameplate figure{nullptr, pen.origin, Point{0.4F, 0.7F} * pen.scale};
  const auto plate =
      std::ranges::find_if(plates, [&](const Nameplate& other) { return figure.crowds(other, 0); });
  if (plate == plates.end()) return pen;
  const float clear = (plate->size.y + figure.size.y) / 2;
  const float wanted = plate->centre.y + (pen.origin.y < plate->centre.y ? -clear : clear);
  pen.origin.y += std::clamp(wanted - pen.origin.y, -0.35F * pen.scale, 0.35F * pen.scale);
  return pen;
}

/// The job that a unit is doing, or is about to begin where it stands; or -1.
int job_of(const Unit& unit) {
  const bool about_to = unit.job < 0 && !unit.tasks.empty() && unit.tasks[0].tile == unit.tile;
  return about_to ? unit.tasks[0].job : unit.job;
}

/// One figure stands for all the units on a tile, unless they are on the move.
void draw_stack(const Landscape& scape, const Unit& unit, int units, const std::vector<Nameplate>& plates,
                const Stride& stride) {
  const Rules& rules = scape.world.rules;
  const Colour colour = player_colour(unit.owner);
  const int bulk = rules.units[unit.type].size;
  if (scape.view.scale < smallest_sprite) {
    if (stride.left == 0 && scape.has_city(unit.tile)) return;
    const Point at = scape.view.centre(unit.tile) + stride.behind + to_middle(scape.view, bulk);
    const float radius =
        std::max(scape.view.scale * 0.4F * static_cast<float>(bulk), 1.5F * scape.view.density);
    scape.canvas.disc(at, radius + 0.8F * scape.view.density, legible_on(colour));
    return scape.canvas.disc(at, radius, colour);
  }
  Pen pen = stand(scape, unit.tile, plates);
  // On small tiles a figure is larger than life, so that it can still be found.
  pen.scale *= std::clamp(24 * scape.view.density / scape.view.scale, 1.0F, 1.45F);
  if (stride.left > 0) {
    const Point aside = pen.origin - scape.view.centre(unit.tile);
    const Point was_aside = stand(scape, stride.from, plates).origin - scape.view.centre(stride.from);
    pen.origin = pen.origin + stride.behind + (was_aside - aside) * stride.left;
  }
  if (bulk > 1) {
    all_parts(scape.view.grid, bulk, [&](Offset part) {
      fill_tile(scape.painter, scape.view.centre(unit.tile) + stride.behind + scape.view.along(part), 1,
                faded(colour, 0.3F));
      return true;
    });
    pen.origin = pen.origin + to_middle(scape.view, bulk);
    pen.scale = scape.view.scale * static_cast<float>(bulk) * 1.1F;
  }
  const UnitType& type = rules.units[unit.type];
  if (!draw_combatant(pen, type, colour)) draw_figure(pen, type.look.symbol, colour);
  draw_villager_signs(pen.at({0, -0.08F}, 0.95F), rules, unit);
  if (scape.view.scale < 1.5F * smallest_sprite) return;
  if (const int job = job_of(unit); job >= 0) {
    const int work = std::max(1, rules.jobs[job].work[scape.world.land[unit.tile].terrain]);
    draw_job_badge(pen.at({0.38F, -0.1F}, 0.19F), rules, job, colour,
                   static_cast<float>(unit.progress) / static_cast<float>(work));
  }
  if (units == 1) return;
  const Pen tally = pen.at({0, 0.16F});
  const std::string number = std::to_string(units);
  const float size = pen.scale * 0.26F;
  pill(scape.canvas, tally.origin, {scape.canvas.text_width(number, size) + size / 3, size}, colour);
  scape.canvas.text(tally.origin, number, size, legible_on(colour));
}

void draw_units(const Landscape& scape, const std::vector<Nameplate>& plates, const Strides& strides) {
  std::vector<const Unit*> units = in_view(scape.view, scape.world.units);
  const auto level = [&](const Unit* unit) { return level_of(scape.world.rules, unit->type); };
  std::ranges::stable_sort(units, {}, level);
  std::vector<std::pair<const Unit*, Stride>> moving;
  std::erase_if(units, [&](const Unit* unit) {
    const Stride stride = strides ? strides(*unit) : Stride{};
    if (stride.left > 0 && !unit->aboard) moving.emplace_back(unit, stride);
    return stride.left > 0;
  });
  for (auto first = units.begin(); first != units.end();) {
    const auto end = std::find_if(first, units.end(), [&](const Unit* unit) {
      return unit->tile != (*first)->tile || level(unit) != level(*first);
    });
    const auto interest = [](const Unit* unit) { return std::pair(!unit->aboard, job_of(*unit) >= 0); };
    draw_stack(scape, **std::ranges::max_element(first, end, {}, interest), static_cast<int>(end - first),
               plates, {});
    first = end;
  }
  for (const auto& [unit, stride] : moving) draw_stack(scape, *unit, 1, plates, stride);
}

std::string counted(std::int64_t number, const char* one, const char* many) {
  return std::to_string(number) + " " + (number == 1 ? one : many);
}

void draw_caption(const Painter& painter, const World& world) {
  const std::string dot = "  \xc2\xb7  ";
  std::int64_t citizens = 0;
  for (const City& city : world.cities) citizens += city.size;
  const std::string title =
      (world.rules.name.empty() ? "" : world.rules.name + dot) + "turn " + std::to_string(world.turn);
  if (world.players.front().scouts) return painter.caption(title, raid_summary(world));
  if (world.rules.village.units != 0) return painter.caption(title, village_summary(world));
  if (world.rules.war.turn_limit > 0) return painter.caption(title, war_summary(world));
  if (world.cities.empty()) return painter.caption(title, counted(count(world.units), "unit", "units"));
  painter.caption(title, counted(count(world.cities), "city", "cities") + dot +
                             counted(citizens, "citizen", "citizens") + dot +
                             counted(count(world.units), "unit", "units"));
}

void draw_land(const Landscape& scape) {
  const bool sprites = scape.view.scale >= smallest_sprite;
  draw_ground(scape);
  draw_borders(scape);
  if (sprites) draw_nature(scape);
  draw_rivers(scape);
  draw_roads(scape);
  draw_buildings(scape, sprites);
  draw_village_ground(scape);
}

void draw_ai_time(const Painter& painter, std::span<const float> milliseconds) {
  const float print = caption_height(painter.view.size.x) * 0.4F;
  const Series series{"ms", milliseconds, {0xe69f00}};
  draw_plot(painter.canvas, {print, print}, Point{22, 8} * print, "AI time a turn", {&series, 1}, print);
}

}  // namespace

Landscape::Landscape(const Painter& target, const World& shown)
    : painter(target), canvas(target.canvas), view(target.view), world(shown) {
  if (view.scale >= smallest_polygon) view.for_each_visible([&](Tile tile) { tiles.push_back(tile); });
  for (const City& city : world.cities) cities.push_back(city.tile);
  std::ranges::sort(cities);
}

Set Landscape::features_like(Symbol symbol) const {
  Set found = 0;
  for (int i = 0; i < count(world.rules.features); ++i) {
    if (look(i).symbol == symbol) found |= only(i);
  }
  return found;
}

bool Landscape::has_city(Tile tile) const { return std::ranges::binary_search(cities, tile); }

Random Landscape::luck(Tile tile) const { return {mix(tile.x + 1, tile.y)}; }

Colour Landscape::washed(Tile tile, Colour colour) const {
  if (!tiles.empty()) return colour;
  for (const Wash& wash : washes) {
    const Colour over = wash(tile);
    colour = blend(colour, {over.rgb}, over.opacity);
  }
  return colour;
}

void draw_scenery(const Painter& painter, const World& world, const WorldStyle& style) {
  REEVE_ASSERT(painter.view.grid == world.grid && style.player >= 0 && style.player < count(world.players));
  Landscape scape(painter, world);
  scape.washes = washes_for(scape, style);
  world.players.front().scouts ? draw_raid(scape, style) : draw_land(scape);
  draw_edges(scape);
  draw_overlays(scape, style);
  draw_structures(scape);
  draw_objectives(scape);
  draw_cities(scape);
}

void draw_reasons(const Painter& painter, const World& world, const WorldStyle& style) {
  Landscape scape(painter, world);
  scape.washes = washes_for(scape, style);
  draw_overlays(scape, style);
}

void draw_figures(const Painter& painter, const World& world, const WorldStyle& style,
                  const Strides& strides) {
  const Landscape scape(painter, world);
  const std::vector<Nameplate> plates = place_names(scape);
  draw_units(scape, plates, strides);
  draw_activities(scape);
  draw_health(scape);
  for (const Nameplate& plate : plates) draw_nameplate(painter.canvas, plate);
  if (contains(style.overlays, Overlay::time)) draw_ai_time(painter, style.ai_ms);
  if (style.caption) draw_caption(painter, world);
}

void draw_world(const Painter& painter, const World& world, const WorldStyle& style) {
  draw_scenery(painter, world, style);
  draw_figures(painter, world, style);
}

}  // namespace reeve::draw
