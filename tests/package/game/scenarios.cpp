#include "scenarios.hpp"

using namespace reeve;

namespace {

enum Terrains : std::uint8_t { sea, grass, hills };
enum Units : std::uint8_t { peasant, settler, ferry, scout };
constexpr Set dry_land = only(grass) | only(hills);

Rules ground() {
  return {.terrains = {{.name = "sea", .water = true, .cities = false, .habitat = {Zone::sea}},
                       {.name = "grass", .habitat = {Zone::lowland, 70}},
                       {.name = "hills", .move = 2, .habitat = {Zone::upland, 30}}}};
}

Rules farming() {
  enum Features : std::uint8_t { road, farm, mine };
  Rules rules = ground();
  rules.yields = {{"food"}, {"ore"}};
  rules.terrains[grass].yields = {2, 0};
  rules.terrains[hills].yields = {1, 1};
  rules.features = {{.name = "road", .step = 1, .road = true}, {.name = "farm"}, {.name = "mine"}};
  rules.effects = {{.when = {.with = only(farm)}, .amounts = {1, 0}},
                   {.when = {.with = only(mine)}, .amounts = {0, 2}}};
  rules.jobs = {{.name = "road", .work = {0, 2, 3}, .builds = only(road)},
                {.name = "farm", .work = {0, 4, 0}, .builds = only(farm), .removes = only(mine)},
                {.name = "mine", .work = {0, 6, 5}, .builds = only(mine), .removes = only(farm)}};
  rules.units = {{.name = "peasant", .terrains = dry_land, .work = 1},
                 {.name = "settler", .terrains = dry_land, .founds = true},
                 {.name = "ferry", .moves = 3, .terrains = only(sea), .roads = false, .carries = 2},
                 {.name = "scout", .moves = 2, .terrains = dry_land, .explores = true}};
  rules.cities = {.food = 0, .granary = {10}, .taste = {3, 2}, .features = only(road), .link_bonus = {0, 1}};
  return rules;
}

}  // namespace

Scenario workers(WorkerMethod method) {
  return {.rules = farming(),
          .shape = {20, 16},
          .turns = 30,
          .cities = {3, 3},
          .units = {{.type = peasant, .count = {2, 2}, .per_city = true}},
          .workers = {.method = method}};
}

Scenario empires() {
  Scenario scenario{.rules = farming(),
                    .shape = {.width = 30, .height = 20, .layout = Layout::hex_odd_rows, .wrap_x = true},
                    .map = {.generator = Generator::stamps, .land = 25, .islands = 5},
                    .turns = 120,
                    .players = 2,
                    .cities = {0, 0},
                    .units = {{.type = settler}, {.type = peasant}},
                    .workers = {.effort = Effort::low},
                    .fog = true};
  scenario.rules.cities.builds = only(peasant) | only(settler) | only(ferry) | only(scout);
  return scenario;
}

Scenario fleet() {
  Scenario scenario{.rules = farming(),
                    .shape = {28, 20},
                    .map = {.generator = Generator::stamps, .land = 35, .islands = 5},
                    .turns = 40,
                    .players = 2,
                    .cities = {0, 0},
                    .units = {{.type = ferry, .count = {15, 15}}},
                    .patrol = 3};
  scenario.rules.stacking = false;
  return scenario;
}

Scenario hunt() {
  Scenario scenario{.rules = ground(),
                    .shape = {25, 25},
                    .map = {.generator = Generator::maze},
                    .turns = 200,
                    .players = 2,
                    .units = {{.type = 0, .count = {4, 4}}, {.type = 1}},
                    .raid = Raid{}};
  scenario.rules.units = {{.name = "searcher", .terrains = dry_land},
                          {.name = "fugitive", .terrains = dry_land}};
  return scenario;
}

Scenario village() {
  enum Features : std::uint8_t { tree, well };
  enum Items : std::uint8_t { wood, axe };
  Rules rules = ground();
  rules.features = {{.name = "tree", .terrains = dry_land, .habitat = {Zone::scattered, 15}},
                    {.name = "well"}};
  rules.units = {{.name = "villager", .terrains = dry_land}};
  rules.recipes = {{"wood", "axe"},
                   {{.name = "drink"},
                    {.name = "tear", .makes = {{wood}}, .time = 9},
                    {.name = "make axe", .takes = {{wood}}, .makes = {{axe}}, .time = 4},
                    {.name = "fell", .tools = {axe}, .makes = {{wood}}, .time = 2}}};
  rules.village = {.units = only(0),
                   .blocked = only(tree) | only(well),
                   .needs = {{.name = "thirst", .rate = 8}},
                   .sources = {{.feature = tree, .stock = 8}},
                   .practices = {{.at = well, .relieves = {1000}}, {.at = tree}, {}, {.at = tree}}};
  return {.rules = rules,
          .shape = {24, 20},
          .map = {.land = 70},
          .turns = 150,
          .cities = {0, 0},
          .units = {{.count = {5, 5}}},
          .village = {.amenities = only(well), .targets = {{wood, 100}}}};
}

Scenario war() {
  Rules rules = ground();
  rules.fragments = 1;
  rules.features = {{.name = "metal", .terrains = dry_land, .habitat = {Zone::scattered, 2}},
                    {.name = "fort"}};
  const auto type = [](const char* name, int range, const Arms& arms) {
    return UnitType{.name = name,
                    .moves = 2,
                    .terrains = arms.flies ? dry_land | only(sea) : dry_land,
                    .range = range,
                    .arms = arms};
  };
  rules.units = {type("worker", 0, {.power = 1, .cost = 50}),
                 type("tank", 3, {.health = 150, .damage = 30, .power = 2, .cost = 150}),
                 type("air", 2, {.health = 80, .damage = 30, .air_damage = 30, .flies = true, .cost = 300}),
                 type("gun", 2, {.health = 100, .damage = 20, .air_damage = 60, .power = 2, .cost = 75})};
  rules.war = {.turn_limit = 150,
               .worker = 0,
               .tank = 1,
               .air = 2,
               .anti_air = 3,
               .facilities = {{{450, 3, 25}, {100, 10}, {75, 0, 50}, {75, 0, 0, 50}}},
               .deposit = 0,
               .fortress = 1,
               .metal = 1500,
               .most_units = 20};
  // It makes a gun, attacks the weakest and seizes metal. Its whims reach the other actions.
  const Genome genome{
      .win_threshold = 30, .whim = 30, .rules = {{.actions = {Action{0b10011}, Action{0b00111}, Action{1}}}}};
  return {.rules = rules,
          .shape = {24, 24, Layout::hex_odd_rows},
          .map = {.generator = Generator::arena, .land = 76},
          .turns = 150,
          .players = 2,
          .commanders = {genome}};
}
