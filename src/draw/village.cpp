#include "draw/village.hpp"

#include "draw/fixtures.hpp"
#include "world/land.hpp"
#include "world/lots.hpp"

namespace reeve::draw {
namespace {

float share(std::int64_t part, std::int64_t whole) {
  return std::clamp(static_cast<float>(part) / static_cast<float>(std::max<std::int64_t>(whole, 1)), 0.0F,
                    1.0F);
}

void draw_fixtures(const Landscape& scape, bool flat) {
  const World& world = scape.world;
  for (const Tile tile : scape.tiles) {
    for_each_in(world.land[tile].features, [&](int feature) {
      const Look look = scape.look(feature);
      if (lies_flat(look.symbol) != flat) return;
      const SourceKind* source = source_kind(world.rules, feature);
      const float left = source == nullptr ? 1 : 1 - share(taken_from(world, tile), source->stock);
      const bool unripe = source != nullptr && source->ripens > 0 && left == 0;
      draw_fixture(scape.pen(tile), look, left,
                   unripe ? share(on_tile(world.harvests, tile)->growth, source->ripens) : 1);
    });
  }
}

void draw_bar(const Pen& pen, float y, float filled, Colour colour) {
  pen.box({-0.4F, y - 0.02F}, {0.4F, y + 0.11F}, ink);
  pen.box({-0.37F, y + 0.01F}, {-0.37F + 0.74F * filled, y + 0.08F}, colour);
}

/// A frame, with a bar for its materials and one for its work.
void draw_frame(const Pen& pen, const Rules& rules, const BuildingSite& site) {
  const Building& building = rules.village.buildings[site.building];
  pen.box({-0.42F, -0.1F}, {0.42F, 0.42F}, {0xdcc9a0});
  pen.line({{-0.34F, 0.1F}, {-0.34F, -0.1F}, {0, -0.42F}, {0.34F, -0.1F}, {0.34F, 0.1F}}, 0.06F, bark);
  draw_bar(pen, 0.14F, share(weight_of(rules, site.delivered), weight_of(rules, building.takes)), {0xe0ae62});
  draw_bar(pen, 0.28F, share(site.progress, building.work), paper);
}

/// A hut has a frame. Anything else is a ghost of itself, with a bar once it is begun: half for its
/// materials, and half for its work.
void draw_site(const Landscape& scape, const BuildingSite& site) {
  constexpr Colour blueprint{0x3f8fe0};
  const Rules& rules = scape.world.rules;
  const Building& building = rules.village.buildings[site.building];
  if (rules.features[building.feature].look.symbol == Symbol::hut)
    return draw_frame(scape.pen(site.tile), rules, site);
  for_each_tile(site, [&](Tile tile) {
    const Pen pen = scape.pen(tile);
    pen.box({-0.46F, -0.46F}, {0.46F, 0.46F},
            faded(building.floor ? lighter(blueprint, 0.6F) : blueprint, 0.45F));
    if (!building.floor)
      draw_fixture(pen.at({}, 0.5F), rules.features[feature_for(rules, site, tile)].look, 1, 1);
  });
  const float supplied = is_supplied(rules, site)
                             ? 1
                             : share(weight_of(rules, site.delivered), weight_of(rules, building.takes));
  if (!site.delivered.empty() || site.progress > 0)
    draw_bar(scape.pen(site.tile), 0.28F, (supplied + share(site.progress, building.work)) / 2, {0xe0ae62});
}

void draw_heap(const Pen& pen, const Rules& rules, Amount goods) {
  const Colour colour{item_kind(rules, goods.item).look.colour};
  constexpr std::array<Point, 3> places{{{-0.13F, 0.13F}, {0.13F, 0.13F}, {0, -0.11F}}};
  for (const Point place : std::span(places).first(std::min<std::int64_t>(goods.count, count(places)))) {
    pen.box(place - Point{0.14F, 0.14F}, place + Point{0.14F, 0.14F}, darker(colour, 0.6F));
    pen.box(place - Point{0.1F, 0.1F}, place + Point{0.1F, 0.1F}, colour);
  }
}

/// Its stock is spread over its tiles, a load to each. One that a feature marks needs no more.
void draw_stockpile(const Landscape& scape, const Hamlet& store) {
  const Rules& rules = scape.world.rules;
  if (store.also.empty() &&
      (scape.world.land[store.store].features & scape.features_like(Symbol::crates)) != 0)
    return;
  std::vector<Amount> heaps;
  for (int layer = 0, tiles = 1 + count(store.also); layer < tiles && count(heaps) < tiles; ++layer) {
    for (const Amount goods : store.stock) {
      if (std::max(goods.count, weight_of(rules, {&goods, 1})) > std::int64_t{layer} * rules.village.load)
        heaps.push_back(goods);
    }
  }
  auto heap = heaps.begin();
  for_each_tile(store, [&](Tile tile) {
    scape.painter.tint(tile, faded({store.priority > 0 ? 0xf2b84bU : 0xf5ecd0U}, 0.6F));
    if (heap != heaps.end()) draw_heap(scape.pen(tile), rules, *heap++);
  });
}

void draw_designation(const Pen& pen, const Designation& designation) {
  constexpr std::array<Colour, 4> colours{{{0xffd23f}, {0xf5ecd0}, {0xff7043}, {0xd62d4a}}};
  const Pen badge = pen.at({0.28F, -0.28F}, 0.2F);
  badge.disc({}, 1.2F, ink);
  badge.disc({}, 1, colours[static_cast<int>(designation.kind)]);
  switch (designation.kind) {
    case Designation::Kind::gather:
      return badge.line({{-0.5F, 0}, {-0.1F, 0.45F}, {0.55F, -0.4F}}, 0.3F, ink);
    case Designation::Kind::haul: return badge.fill({{-0.6F, 0.4F}, {0, -0.65F}, {0.6F, 0.4F}}, ink);
    case Designation::Kind::pull_down:
      badge.line({{-0.45F, -0.45F}, {0.45F, 0.45F}}, 0.3F, ink);
      return badge.line({{-0.45F, 0.45F}, {0.45F, -0.45F}}, 0.3F, ink);
    case Designation::Kind::leave: return badge.box({-0.65F, -0.18F}, {0.65F, 0.18F}, paper);
  }
}

void draw_wishes(const Landscape& scape, const Village& village) {
  const auto shows = [&](Tile tile) { return scape.view.shows(scape.view.centre(tile)); };
  for_each_site(village, [&](const BuildingSite& site, int /*hamlet*/) {
    if (shows(site.tile) || !site.also.empty()) draw_site(scape, site);
  });
  for (const ItemPile& pile : village.piles) {
    if (shows(pile.tile) && !pile.goods.empty())
      draw_heap(scape.pen(pile.tile).at({}, 0.85F), scape.world.rules, pile.goods.front());
  }
  for (const Designation& designation : village.designations) {
    if (shows(designation.tile)) draw_designation(scape.pen(designation.tile), designation);
  }
}

void draw_signs(const Pen& pen, const Rules& rules, const Villager& self) {
  const std::vector<Need>& needs = rules.village.needs;
  for (int i = 0; i < count(needs); ++i) {
    draw_bar(pen, -0.52F - 0.11F * static_cast<float>(i), 1 - share(self.needs[i], needs[i].limit),
             {needs[i].look.colour});
  }
  Point heap{0.3F, 0.34F};
  Point belt{-0.36F, 0.26F};
  for (const Amount held : self.pack) {
    const Colour colour{item_kind(rules, held.item).look.colour};
    if (is_tool(rules, held.item)) {
      pen.disc(belt, 0.1F, ink);
      pen.disc(belt, 0.07F, colour);
      belt.y -= 0.19F;
      continue;
    }
    const float height = 0.06F + 0.6F * share(weight_of(rules, {&held, 1}), rules.village.load);
    pen.box(heap - Point{0.03F, height + 0.03F}, heap + Point{0.21F, 0.03F}, ink);
    pen.box(heap - Point{0, height}, heap + Point{0.18F, 0}, colour);
    heap.y -= height + 0.03F;
  }
}

}  // namespace

void draw_village_ground(const Landscape& scape) {
  const World& world = scape.world;
  if (scape.view.scale < smallest_polygon) return;
  draw_fixtures(scape, true);
  const std::span<const Player> players =
      has_villagers(world.rules) ? world.players : std::span<const Player>();
  for (const Player& player : players) {
    for (const Hamlet& hamlet : player.village.hamlets) draw_stockpile(scape, hamlet);
  }
  draw_fixtures(scape, false);
  for (const Player& player : players) draw_wishes(scape, player.village);
}

void draw_villager_signs(const Pen& pen, const Rules& rules, const Unit& unit) {
  if (!is_villager(rules, unit)) return;
  draw_signs(pen, rules, unit.villager);
  if (unit.automated) return;
  pen.line({{-0.42F, 0.1F}, {-0.42F, -0.5F}}, 0.06F, ink);
  pen.fill({{-0.42F, -0.5F}, {-0.85F, -0.36F}, {-0.42F, -0.2F}}, {0xd62d4a});
}

std::string village_summary(const World& world) {
  std::vector<Amount> stock;
  std::vector<Amount> targets;
  for (const Player& player : world.players) {
    for (const Hamlet& hamlet : player.village.hamlets) {
      for (const Amount held : hamlet.stock) add_to(stock, held);
      for (const Amount target : hamlet.targets) add_to(targets, target);
    }
  }
  const auto living =
      std::ranges::count_if(world.units, [&](const Unit& unit) { return is_villager(world.rules, unit); });
  std::string words = std::to_string(living) + (living == 1 ? " villager" : " villagers");
  int planned = 0;
  for (const Player& player : world.players)
    planned +=
        player.village.blueprints.empty() && player.village.designations.empty() ? 0 : player.village.unmet();
  if (planned > 0) words += "  \xc2\xb7  " + std::to_string(planned) + " to do";
  for (const auto [item, wanted] : targets) {
    words += "  \xc2\xb7  " + world.rules.recipes.items[item] + " " + std::to_string(count_of(stock, item)) +
             "/" + std::to_string(wanted);
  }
  return words;
}

}  // namespace reeve::draw
