// What the cities and the AIs have in mind.
#include <set>
#include <string>

#include "base/spelling.hpp"
#include "base/util.hpp"
#include "draw/landscape.hpp"
#include "draw/layers.hpp"
#include "draw/raid.hpp"
#include "draw/routes.hpp"
#include "draw/war.hpp"
#include "world/land.hpp"
#include "world/village.hpp"

namespace reeve::draw {
namespace {

void draw_worked(const Landscape& scape) {
  for (const City& city : scape.world.cities) {
    for (const Tile tile : city.worked) {
      if (!scape.view.shows(scape.view.centre(tile))) continue;
      scape.painter.path(std::array{city.tile, tile}, faded(paper, 0.7F), 0.05F);
      scape.pen(tile).disc({}, 0.17F, paper);
      scape.pen(tile).disc({}, 0.12F, player_colour(city.owner));
    }
  }
}

void draw_planned_roads(const Landscape& scape, int player) {
  const Grid& grid = scape.view.grid;
  std::vector<Tile> planned;
  const Set roads = road_features(scape.world.rules);
  for (const RoadTile& road : scape.world.players[player].worker_notes.roads) {
    if ((scape.world.land[road.tile].features & roads) == 0) planned.push_back(road.tile);
  }
  std::ranges::sort(planned);
  const auto is_planned = [&](Tile tile) { return std::ranges::binary_search(planned, tile); };
  const Set ways = scape.features_like(Symbol::road) | scape.features_like(Symbol::rails);
  std::vector<std::array<Tile, 2>> links;
  for (const Tile tile : planned) {
    if (!scape.view.shows(scape.view.centre(tile))) continue;
    const Neighbours around = grid.neighbours(tile);
    auto ends = 2 - std::ranges::count_if(around, is_planned, &Neighbours::Entry::tile);
    for (const Neighbours::Entry& next : around) {
      const bool built = (scape.world.land[next.tile].features & ways) != 0 || scape.has_city(next.tile);
      if (is_planned(next.tile) ? tile < next.tile : built && ends-- > 0) links.push_back({tile, next.tile});
    }
  }
  for (const auto& link : links) scape.painter.path(link, paper, 0.22F);
  for (const auto& link : links) scape.painter.path(link, darker(player_colour(player), 0.3F), 0.06F);
  for (const Tile tile : planned) scape.painter.mark(tile, Mark::dot, darker(player_colour(player), 0.3F));
}

std::string brief(std::int64_t worth) {
  return worth < 10'000 ? std::to_string(worth) : std::to_string(worth / 1000) + "k";
}

/// On a tile where a unit stands, only the worth is shown, over its head.
void draw_claim(const Landscape& scape, const Task& task, Colour colour, bool manned) {
  if (task.job < 0 || scape.view.scale < smallest_sprite)
    return scape.painter.mark(task.tile, Mark::dot, colour);
  const Pen pen = scape.pen(task.tile);
  if (!scape.view.shows(pen.origin)) return;
  if (!manned) draw_job_badge(pen.at({}, 0.2F), scape.world.rules, task.job, colour, 1);
  const float size = scape.view.scale * 0.24F;
  if (task.reason.worth <= 0 || size < 7) return;
  const std::string worth = brief(task.reason.worth);
  const Point above = pen.at({0, manned ? -0.45F : -0.36F}).origin;
  pill(scape.canvas, above, {scape.canvas.text_width(worth, size) + size * 0.6F, size * 1.15F},
       faded(ink, 0.85F));
  scape.canvas.text(above, worth, size, paper);
}

/// Whole rounds would be a tangle. Each unit's next few tasks are drawn in full, and the rest as dots.
void draw_tasks(const Landscape& scape) {
  constexpr int in_full = 2;
  std::set<Tile> manned;
  for (const Unit& unit : scape.world.units) {
    manned.insert(unit.tile);
    std::vector<Tile> stops{unit.tile};
    for (const Task& task : unit.tasks) {
      if (count(stops) <= in_full) stops.push_back(task.tile);
      scape.painter.mark(task.tile, Mark::dot, faded(player_colour(unit.owner), 0.45F));
    }
    if (may_cross(scape.view, scape.world, unit)) scape.painter.path(stops, paper, 0.04F);
  }
  std::set<Tile> shown;
  for (int place = 0; place < in_full; ++place) {
    for (const Unit& unit : scape.world.units) {
      if (place >= count(unit.tasks) || !shown.insert(unit.tasks[place].tile).second) continue;
      draw_claim(scape, unit.tasks[place], player_colour(unit.owner),
                 manned.contains(unit.tasks[place].tile));
    }
  }
}

/// A crowd shares its lanes, and each step of them is drawn once. `drawn` has a bit for each direction.
void draw_new_steps(const Painter& painter, std::span<const Tile> route, Colour colour,
                    std::map<Tile, int>& drawn) {
  int first = 0;
  for (int i = 1; i <= count(route); ++i) {
    if (i < count(route) && (painter.view.shows(painter.view.centre(route[i - 1])) ||
                             painter.view.shows(painter.view.centre(route[i])))) {
      const int bit = 1 << painter.view.grid.direction(route[i - 1], route[i]).value_or(0);
      int& steps = drawn[route[i - 1]];
      if ((std::exchange(steps, steps | bit) & bit) == 0) continue;
    }
    if (i - first > 1) painter.path(route.subspan(first, i - first), colour, 0.08F);
    first = i;
  }
}

void draw_routes(const Landscape& scape) {
  Routes routes(scape.world);
  std::vector<std::map<Tile, int>> drawn(scape.world.players.size());
  for (const Unit& unit : scape.world.units) {
    if (!may_cross(scape.view, scape.world, unit)) continue;
    if (const Scout* scout = scout_of(scape.world, unit)) {
      draw_scout_plan(scape.painter, *scout, player_colour(unit.owner));
      continue;
    }
    const std::vector<Tile> route = routes.of(unit);
    if (route.size() < 2) continue;
    const bool rivals = count(scape.world.players) > 1;
    const Colour colour = rivals ? lighter(player_colour(unit.owner), 0.45F) : paper;
    draw_new_steps(scape.painter, route, faded(colour, 0.85F), drawn[unit.owner]);
    scape.canvas.disc(scape.view.centre(route.back()), scape.view.scale * 0.12F, colour);
  }
}

bool always(const World& /*world*/) { return true; }
bool at_war(const World& world) { return world.rules.war.turn_limit > 0; }
bool has_jobs(const World& world) { return !world.rules.jobs.empty() && !world.cities.empty(); }
bool has_land_to_settle(const World& world) {
  return !world.rules.yields.empty() && !is_fleet(world) && !has_villagers(world.rules);
}
bool has_secrets(const World& world) {
  return std::ranges::any_of(world.players,
                             [](const Player& player) { return player.chart || player.scouts; });
}

constexpr std::array<OverlayKind, 12> kinds_of_overlay{{
    {Overlay::regions, "regions", "The areas between which the player's first unit cannot move", always},
    {Overlay::values, "values", "The weighted yield that the best job would add to each tile", has_jobs},
    {Overlay::sites, "sites", "The score of each place for a new city", has_land_to_settle},
    {Overlay::belief, "belief", "What the player has seen, and where that is out of date", has_secrets},
    {Overlay::visited, "visited", "The tiles that a search for each unit's path visits", always},
    {Overlay::threat, "threat", "The tiles that each player's units can strike", at_war},
    {Overlay::locations, "locations", "The strategic locations: the chokepoints of a war", at_war},
    {Overlay::worked, "worked", "The tiles that each city works", has_jobs},
    {Overlay::roads, "roads", "The links between cities that are planned and not yet built", has_jobs},
    {Overlay::paths, "paths", "The way to each unit's next goal", always},
    {Overlay::tasks, "tasks", "Claimed tiles, and each unit's next two jobs with their worth",
     has_land_to_settle},
    {Overlay::time, "time", "The AIs' time on each turn", always},
}};

}  // namespace

std::span<const OverlayKind> overlay_kinds() { return kinds_of_overlay; }

std::string overlay_list() {
  std::string names;
  for (const OverlayKind& kind : kinds_of_overlay)
    names += (names.empty() ? "" : ",") + std::string(kind.name);
  return names;
}

Result<Overlay> overlay_named(std::string_view name) {
  std::vector<std::string> names;
  for (const OverlayKind& kind : kinds_of_overlay) {
    if (kind.name == name) return kind.overlay;
    names.emplace_back(kind.name);
  }
  return Error{unknown_name("overlay", name, names)};
}

std::vector<Overlay> usual_overlays(const World& world) {
  if (world.players.front().scouts) return {Overlay::belief, Overlay::paths};
  if (has_villagers(world.rules) || is_fleet(world)) return {Overlay::paths};
  return {};
}

void draw_job_badge(const Pen& pen, const Rules& rules, int job, Colour ring, float done) {
  pen.disc({}, 1.2F, ink);
  pen.disc({}, 1.06F, paper);
  const auto points = static_cast<int>(std::clamp(done, 0.0F, 1.0F) * circle_points);
  if (points > 0) arc(pen.canvas, pen.origin, pen.scale * 1.08F, points, pen.scale * 0.28F, ring);
  draw_job_sign(pen.at({}, 0.95F), rules, job);
}

void draw_overlays(const Landscape& scape, const WorldStyle& style) {
  const auto shown = [&](Overlay overlay) { return contains(style.overlays, overlay); };
  // A veil sets the land back from what is drawn over it.
  if (shown(Overlay::worked) || shown(Overlay::roads) || shown(Overlay::tasks))
    scape.canvas.fill(rectangle(scape.view.origin, scape.view.origin + scape.view.extent()),
                      faded(ink, 0.25F));
  for (const Wash& wash : scape.washes) {
    for (const Tile tile : scape.tiles) {
      if (const Colour colour = wash(tile); colour.opacity > 0) scape.painter.tint(tile, colour);
    }
  }
  draw_wash_labels(scape, style);
  if (shown(Overlay::threat)) draw_threat(scape);
  if (shown(Overlay::locations)) draw_locations(scape);
  if (shown(Overlay::worked)) draw_worked(scape);
  for (int player = 0; shown(Overlay::roads) && player < count(scape.world.players); ++player)
    draw_planned_roads(scape, player);
  if (shown(Overlay::paths)) draw_routes(scape);
  if (shown(Overlay::tasks)) draw_tasks(scape);
}

}  // namespace reeve::draw
