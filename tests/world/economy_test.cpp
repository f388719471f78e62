// The rules of docs/economy.md, as Reeve's own turn plays them.
#include "reeve/text/game.hpp"
#include "reeve/text/rules.hpp"
#include "support/support.hpp"
#include "world/borders.hpp"
#include "world/cities.hpp"
#include "world/land.hpp"

namespace reeve::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using testing::UnorderedElementsAre;

enum Yield : std::uint8_t { food, coin, cheer };

/// What a test adds to these begins on line 8.
const std::string common_rules = R"(format = 2
yield = [{ name = 'food' }, { name = 'coin' }, { name = 'cheer' }]
trait = [{ name = 'lore' }, { name = 'law' }]
terrain = [{ name = '.', yields = { food = 2 } }, { name = 'h', yields = { coin = 1 } }, { name = 'L', water = true }]
feature = [{ name = 'road', road = true, step = 1, upkeep = { coin = 1 } }, { name = 'gem', appeal = 9 }, { name = 'farm' }, { name = 'hut', grows_into = 'town', grows_after = 3 }, { name = 'town' }]
edge = [{ name = 'river' }]
unit = [{ name = 'worker', work = 1 }, { name = 'builder', work = 1, charges = 3 }]
)";

/// h is hills, L a lake and anything else grass, with a road at =, a gem at g, a farm at f and a hut at u.
/// The first player founds a city at each C, and the second at R. Tiles have four neighbours.
struct Realm {
  Realm(const std::string& more_rules, const Drawing& rows)
      : world(rules_with(more_rules),
              *Grid::create({.width = count(rows[0]), .height = count(rows), .diagonals = false}), 2) {
    for (int i = 0; i < world.grid.size(); ++i) {
      const char sign = rows[world.grid.tile(i).y][world.grid.tile(i).x];
      const std::size_t feature = std::string_view("=gfu").find(sign);
      world.land[i].terrain = sign == 'h' ? 1 : sign == 'L' ? 2 : 0;
      world.land[i].features = feature < 4 ? only(static_cast<int>(feature)) : 0;
    }
    for (int i = 0; i < world.grid.size(); ++i) {
      const char sign = rows[world.grid.tile(i).y][world.grid.tile(i).x];
      if (sign == 'C' || sign == 'R') found_city(world, sign == 'C' ? 0 : 1, world.grid.tile(i));
    }
  }

  static Rules rules_with(const std::string& more) {
    const Result<Rules> rules = parse_rules(common_rules + more);
    EXPECT_TRUE(rules) << rules.error().message();
    return *rules;
  }

  [[nodiscard]] Set feature(const char* name) const { return only(named(world.rules.features, name)); }
  [[nodiscard]] City& city(int index = 0) { return world.cities.at(index); }
  [[nodiscard]] int yield(Tile tile, Yield kind) const { return tile_yield(world, tile, 0)[kind]; }
  [[nodiscard]] std::int64_t collected(Yield kind, int player = 0) const {
    return world.players[player].tally.yields[kind];
  }

  UnitId add(const char* type, Tile tile) {
    Unit& unit = world.put(UnitId{});
    unit.type = named(world.rules.units, type);
    unit.tile = tile;
    return unit.id;
  }
  /// Why a job is refused, or nothing if it is begun.
  std::string begin(UnitId unit, const char* job) {
    const Result<Events> begun = apply(world, 0, Work{unit, named(world.rules.jobs, job)});
    return begun ? "" : begun.error().cause;
  }
  void pass(int turns) {
    for (; turns > 0; --turns) end_turn(world);
  }

  World world;
};

TEST(Tenure, ACityWorksAnyLandOrItsPlayersOrOnlyItsOwn) {
  for (const auto& [works, best] : {std::pair("open", 4), {"player", 3}, {"city", 1}}) {
    Realm realm(
        std::string("cities = { radius_squared = 16, taste = { coin = 1 }, works = '") + works + "' }\n" +
            "borders = { first_radius_squared = 1, prices = [99] }\n"
            "effect = [{ with = ['gem'], add = { coin = 5 } }, { with = ['farm'], add = { coin = 3 } }]",
        {"Ch.fg"});
    realm.world.land[3].owner = 0;
    realm.pass(1);
    EXPECT_THAT(realm.city().worked, ElementsAre(Tile{best, 0})) << works;
  }
}

TEST(Tenure, ATileThatTwoCitiesReachIsWorkedOnce) {
  Realm realm("cities = { works = 'player', taste = { coin = 1 } }", {"C.h.C"});
  realm.pass(1);
  EXPECT_EQ(realm.collected(coin), 1);
}

TEST(Tenure, ACityMayReachFiveRings) {
  Realm realm("cities = { radius_squared = 25, taste = { coin = 1 } }", {"C....h"});
  realm.pass(1);
  EXPECT_THAT(realm.city().worked, ElementsAre(Tile{5, 0}));
}

const std::string growing_borders =
    "borders = { first_radius_squared = 1, radius_squared = 9, culture = 2, prices = [4, 6] }";

TEST(Borders, GrowByOneTileForEachPriceTowardWhatAppealsAndThenStop) {
  Realm realm(growing_borders, {".h..C.g.."});
  EXPECT_THAT(realm.city().land, UnorderedElementsAre(Tile{3, 0}, Tile{5, 0}));
  const std::vector<Claim> foreseen = coming_claims(realm.world, realm.city(), 100);
  std::vector<std::pair<int, int>> claims;
  while (realm.world.turn < 30) {
    realm.pass(1);
    if (realm.city().claims > count(claims))
      claims.emplace_back(realm.city().land.back().x, realm.world.turn);
  }
  EXPECT_THAT(claims, ElementsAre(std::pair(6, 2), std::pair(2, 5), std::pair(7, 8), std::pair(1, 11)));
  EXPECT_TRUE(std::ranges::equal(foreseen, claims, {},
                                 [](Claim claim) { return std::pair(claim.tile.x, claim.turn); }));
  EXPECT_EQ(realm.world.land[1].owner, 0);
  EXPECT_EQ(realm.world.land[0].owner, -1);
}

TEST(Borders, TakeNoTileOfARivalsAndFollowACitysOwnRate) {
  Realm realm(growing_borders, {"..C..R.."});
  realm.city(1).culture_rate = 0;
  realm.pass(30);
  EXPECT_THAT(realm.city().land, UnorderedElementsAre(Tile{0, 0}, Tile{1, 0}, Tile{3, 0}));
  EXPECT_EQ(realm.city(1).claims, 0);
}

TEST(Resources, TheFirstCopyGivesMoreThanTheRestAndOnlyOwnedOnesCount) {
  Realm realm(
      "resource = [{ name = 'jewels', with = ['gem'], first = { cheer = 4 }, further = { coin = 1 } }]",
      {"ggCg.g"});
  EXPECT_THAT(estate(realm.world, 0).copies, ElementsAre(3));
  EXPECT_THAT(estate(realm.world, 1).copies, ElementsAre(0));
  realm.pass(2);
  EXPECT_EQ(realm.collected(cheer), 8);
  EXPECT_EQ(realm.collected(coin), 4);
}

TEST(Resources, ALinkedOneCountsWhileARoadJoinsItToTheCapital) {
  Realm realm("resource = [{ name = 'jewels', with = ['gem'], linked = true }]", {"C.g"});
  realm.world.land[2].features |= realm.feature("road");
  EXPECT_THAT(estate(realm.world, 0).copies, ElementsAre(0));
  realm.world.land[1].features |= realm.feature("road");
  EXPECT_THAT(estate(realm.world, 0).copies, ElementsAre(1));
}

TEST(Upkeep, IsPaidWorkedOrNotByTheOwnerOrElseTheNearestCityAndNeverUnderOne) {
  Realm realm("cities = { radius_squared = 1, features = ['road'] }", {"C==..=.R"});
  realm.pass(1);
  EXPECT_EQ(realm.collected(coin, 0), -2);
  EXPECT_EQ(realm.collected(coin, 1), -1);
}

TEST(Links, EarnByTheSizesOfTheCityAndTheCapital) {
  Realm realm(
      "cities = { link_bonus = { coin = 1 }, link_per_citizen = { coin = 110 }, link_per_capital_citizen = { "
      "coin = 15 } }",
      {"C==C..C"});
  realm.city(0).size = 10;
  realm.city(1).size = realm.city(2).size = 5;
  EXPECT_EQ(estate(realm.world, 0).links[coin], 8);
  realm.world.land[1].features = 0;
  EXPECT_EQ(estate(realm.world, 0).links[coin], 0);
}

TEST(Jobs, AWindfallAndAPriceComeOnceWhenTheJobIsFinished) {
  Realm realm(
      "job = [{ name = 'farm', builds = ['farm'], work = { '.' = 2 }, gives = { cheer = 7 }, price = { coin "
      "= 3 } }]",
      {"."});
  ASSERT_EQ(realm.begin(realm.add("worker", {}), "farm"), "");
  realm.pass(1);
  EXPECT_EQ(realm.collected(cheer), 0);
  realm.pass(3);
  EXPECT_EQ(realm.collected(cheer), 7);
  EXPECT_EQ(realm.collected(coin), -3);
}

TEST(Jobs, ABuilderPaysEachJobsChargesAndIsUsedUpByTheLast) {
  Realm realm(
      "job = [{ name = 'farm', builds = ['farm'], work = { '.' = 1 }, charges = 2 },\n"
      "{ name = 'road', builds = ['road'], work = { '.' = 1 }, charges = 0 },\n"
      "{ name = 'hut', builds = ['hut'], work = { '.' = 1 } }]",
      {".."});
  const UnitId builder = realm.add("builder", {});
  for (const char* job : {"farm", "road"}) {
    ASSERT_EQ(realm.begin(builder, job), "");
    realm.pass(1);
    EXPECT_EQ(realm.world.find(builder)->charges, 1);
  }
  realm.world.find(builder)->tile = {1, 0};
  EXPECT_THAT(realm.begin(builder, "farm"), HasSubstr("takes more charges than it has"));
  ASSERT_EQ(realm.begin(builder, "hut"), "");
  EXPECT_EQ(end_turn(realm.world).back().what, Happening::disbanded);
  EXPECT_EQ(realm.world.find(builder), nullptr);
  EXPECT_EQ(realm.world.land[1].features, realm.feature("hut"));
}

TEST(Jobs, MayNeedOwnedLandAndToKeepApartFromANeighbour) {
  Realm realm("job = [{ name = 'hut', builds = ['hut'], work = { '.' = 1 }, owned = true, apart = ['hut'] }]",
              {"u.C..."});
  EXPECT_THAT(realm.begin(realm.add("worker", {1, 0}), "hut"), HasSubstr("ruled out by what stands beside"));
  EXPECT_THAT(realm.begin(realm.add("worker", {5, 0}), "hut"), HasSubstr("cannot be done"));
  EXPECT_EQ(realm.begin(realm.add("worker", {3, 0}), "hut"), "");
}

TEST(Effects, CountNeighboursByTheirPerAndUpToTheirMost) {
  Realm realm(
      "effect = [{ beside = { features = ['farm'], per = 2 }, add = { coin = 1 } },\n"
      "{ beside = { terrains = ['.'], without = ['farm'], most = 2 }, add = { cheer = 1 } }]",
      {".f...",  //
       "f.f..",  //
       ".f..."});
  EXPECT_EQ(realm.yield({1, 1}, coin), 2);
  EXPECT_EQ(realm.yield({0, 0}, coin), 1);
  EXPECT_EQ(realm.yield({3, 1}, coin), 0);
  EXPECT_EQ(realm.yield({1, 1}, cheer), 0);
  EXPECT_EQ(realm.yield({3, 1}, cheer), 2);
}

TEST(Effects, ReplaceSetsEveryYield) {
  Realm realm("effect = [{ with = ['gem'], replace = { coin = 4 } }, { with = ['farm'], replace = {} }]",
              {"gf"});
  EXPECT_EQ(tile_yield(realm.world, {0, 0}, 0), (Yields{0, 4}));
  EXPECT_EQ(tile_yield(*parse_save(save_text(realm.world)), {1, 0}, 0), Yields{});
}

TEST(Conditions, AnyOfNeedsOneOfItsPartsAndAllTheRest) {
  Realm realm(
      "effect = [{ terrains = ['.'], any_of = [{ with_any = ['gem', 'hut'] }, { traits = ['lore'] }], add = "
      "{ cheer = 1 } }]",
      {"gu.h"});
  const auto cheers = [&] {
    return std::array{realm.yield({0, 0}, cheer), realm.yield({1, 0}, cheer), realm.yield({2, 0}, cheer),
                      realm.yield({3, 0}, cheer)};
  };
  EXPECT_THAT(cheers(), ElementsAre(1, 1, 0, 0));
  realm.world.players[0].traits = only(0);
  EXPECT_THAT(cheers(), ElementsAre(1, 1, 1, 0));
}

TEST(Conditions, FreshWaterIsBesideALakeOrOnARiversOwnBanks) {
  Realm realm(
      "fresh_water = { terrains = ['L'], edges = ['river'] }\n"
      "effect = [{ fresh = true, add = { cheer = 1 } }, { edges = ['river'], add = { cheer = 2 } }]",
      {"L......"});
  ASSERT_TRUE(set_edges(realm.world, {4, 0}, {5, 0}, only(0)));
  std::vector<int> cheers;
  for (int x = 1; x < 7; ++x) cheers.push_back(realm.yield({x, 0}, cheer));
  EXPECT_THAT(cheers, ElementsAre(1, 0, 0, 3, 3, 0));
}

TEST(Features, MatureOnlyWhileTheyAreWorked) {
  Realm realm("cities = { taste = { food = 1 } }", {"Cuu"});
  realm.pass(2);
  EXPECT_EQ(realm.world.land[1].use, 2);
  realm.pass(1);
  EXPECT_EQ(realm.world.land[1].features, realm.feature("town"));
  EXPECT_EQ(realm.world.land[1].use, 0);
  EXPECT_EQ(realm.world.land[2].features, realm.feature("hut"));
}

TEST(Cities, ANewOneClearsItsTile) {
  Realm realm("cities = { clears = ['farm'] }", {"f"});
  realm.world.land[0].features |= realm.feature("gem");
  found_city(realm.world, 0, {});
  EXPECT_EQ(realm.world.land[0].features, realm.feature("gem"));
}

TEST(Cities, KeepTheirOverflowAndWasteFoodAtTheirLargestWhereTheRulesSaySo) {
  for (const bool modern : {false, true}) {
    Realm realm("cities = { food = 'food', appetite = 1, granary = [2], max_size = 2, taste = { food = 1 } }",
                {".C."});
    realm.world.rules.cities.keeps_overflow = realm.world.rules.cities.wastes_food = modern;
    realm.pass(1);
    EXPECT_EQ(std::pair(realm.city().size, realm.city().food), std::pair(2, modern ? 1 : 0));
    realm.pass(1);
    EXPECT_EQ(realm.collected(food), modern ? 4 + 2 : 4 + 6);
  }
}

TEST(Growth, ATieGoesToFoodOrToTheTileThatFewerOutdo) {
  for (const bool by_rank : {false, true}) {
    Realm realm(
        "cities = { food = 'food', appetite = 0, taste = { food = 1, coin = 2 } }\n"
        "effect = [{ with = ['farm'], add = { food = 1 } }]",
        {"f.Ch"});
    realm.world.rules.cities.ties_by_rank = by_rank;
    realm.city().size = 2;
    realm.pass(1);
    EXPECT_THAT(realm.city().worked, UnorderedElementsAre(Tile{0, 0}, by_rank ? Tile{3, 0} : Tile{1, 0}));
  }
}

TEST(Mood, SlowsGrowthBelowZeroAndStopsItFurtherDown) {
  for (const auto& [base, stored] : {std::pair(1, 20), {0, 5}, {-4, 0}}) {
    Realm realm(
        "cities = { food = 'food', granary = [99], taste = { food = 1 } }\n"
        "resource = [{ name = 'jewels', with = ['gem'], first = { cheer = 4 } }]\n"
        "mood = { yield = 'cheer', per_city = -6, per_citizen = -1, per_city_with = { law = 2 }, "
        "slow_percent = 25, stop = -5 }",
        {"Cg"});
    realm.world.rules.mood.base = base;
    realm.world.players[0].traits = only(1);
    EXPECT_EQ(estate(realm.world, 0).mood, base - 1);
    realm.pass(10);
    EXPECT_EQ(realm.city().food, stored) << base;
  }
}

TEST(Traits, OneThatIsExpectedComesOnItsTurnToThatPlayerAlone) {
  Realm realm("", {"."});
  realm.world.players[0].expected = {{1, 3}};
  EXPECT_THAT(trait_turns(realm.world, 0), ElementsAre(never_gained, 3));
  realm.pass(2);
  EXPECT_EQ(realm.world.players[0].traits, 0);
  realm.pass(1);
  EXPECT_EQ(realm.world.players[0].traits, only(1));
  EXPECT_EQ(realm.world.players[1].traits, 0);
}

Realm plain_realm() {
  Realm realm(growing_borders + "\nresource = [{ name = 'jewels', with = ['gem'] }]", {"uC.g"});
  realm.world.find(realm.add("builder", {}))->tasks = {{Aim::go, {3, 0}}};
  return realm;
}

TEST(EconomySaves, EachFieldOfTheStateChangesTheHashAndComesBack) {
  const std::vector<std::function<void(World&)>> changes{
      [](World& world) { world.land[0].use = 2; },
      [](World& world) { world.cities[0].land.push_back({3, 0}); },
      [](World& world) { world.cities[0].culture = 3; },
      [](World& world) { world.cities[0].claims = 3; },
      [](World& world) { world.cities[0].culture_rate = 0; },
      [](World& world) { world.units[0].charges = 2; },
      [](World& world) { world.units[0].tasks[0].aim = Aim::pave; },
      [](World& world) { world.units[0].tasks[0].reason.why = Why::saving; },
      [](World& world) { world.units[0].tasks[0].reason.resource = 0; },
      [](World& world) { world.units[0].tasks[0].reason.trait = 1; },
      [](World& world) { world.units[0].tasks[0].reason.cost = 40; },
      [](World& world) { world.players[0].expected = {{1, 30}}; },
      [](World& world) { world.players[0].workers.finish = Finish::nothing; },
      [](World& world) { world.players[0].empire.escorts = true; }};
  World world = plain_realm().world;
  for (int i = 0; i < count(changes); ++i) {
    const std::uint64_t before = hash(world);
    changes[i](world);
    EXPECT_NE(hash(world), before) << i;
    const Result<World> loaded = parse_save(save_text(world));
    ASSERT_TRUE(loaded) << loaded.error().message();
    EXPECT_EQ(hash(*loaded), hash(world)) << i;
  }
}

TEST(EconomyFaults, CheckNamesWhatAHostGotWrong) {
  const std::vector<std::pair<const char*, std::function<void(World&)>>> faults{
      {"use", [](World& world) { world.land[0].use = 20'000; }},
      {"9,0 is off the map", [](World& world) { world.cities[0].land.push_back({9, 0}); }},
      {"culture", [](World& world) { world.cities[0].culture = -1; }},
      {"claims", [](World& world) { world.cities[0].claims = -1; }},
      {"culture_rate", [](World& world) { world.cities[0].culture_rate = -1; }},
      {"charges", [](World& world) { world.units[0].charges = 0; }},
      {"resource", [](World& world) { world.units[0].tasks[0].reason.resource = 1; }},
      {"trait", [](World& world) { world.players[0].expected = {{2, 30}}; }},
      {"grows_into", [](World& world) { world.rules.features[0].grows_into = 5; }},
      {"price", [](World& world) { world.rules.borders.prices = {0}; }},
      {"per", [](World& world) { world.rules.effects = {{.beside = {.per = 0}}}; }},
      {"yield", [](World& world) { world.rules.mood.yield = 3; }}};
  for (const auto& [word, spoil] : faults) {
    World world = plain_realm().world;
    spoil(world);
    const Result<> outcome = check(world);
    ASSERT_FALSE(outcome) << word;
    EXPECT_THAT(outcome.error().cause, HasSubstr(word));
  }
}

TEST(EconomyFaults, AMistakeInTheRulesIsReportedWithItsLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"cities = { works = 'cty' }", R"(unknown tenure "cty"; did you mean "city"?)"},
      {"cities = { radius_squared = 51 }", R"("radius_squared" is 51, outside its limits of 0 to 50)"},
      {"borders = { culture = 2 }", R"(the key "prices" is missing)"},
      {"borders = { prices = [0] }", R"("prices" is 0)"},
      {"mood = { base = 2 }", R"(the key "yield" is missing)"},
      {"mood = { yield = 'cheer', stop = 0 }", R"("stop" is 0)"},
      {"resource = [{ with = ['gem'] }]", R"(the key "name" is missing)"},
      {"resource = [{ name = 'a' }, { name = 'a' }]", R"(there is already a resource named "a")"},
      {"effect = [{ beside = { per = 2 }, add = { food = 1 } }]",
       R"("beside" needs "terrains" or "features")"},
      {"effect = [{ any_of = [{ with = ['gme'] }] }]", R"(unknown feature "gme")"},
      {"fresh_water = { edges = ['rivre'] }", R"(unknown edge "rivre")"},
      {"job = [{ name = 'a', charges = -1 }]", R"("charges" is -1)"}};
  for (const auto& [text, cause] : mistakes) {
    const Result<Rules> rules = parse_rules(common_rules + text, "r.toml");
    ASSERT_FALSE(rules) << text;
    EXPECT_THAT(rules.error().message(), StartsWith("r.toml:8: " + cause));
  }
  EXPECT_THAT(parse_rules(replaced(common_rules, ", grows_after = 3", "")).error().cause,
              HasSubstr("grows_after"));
  EXPECT_THAT(
      parse_rules(replaced(common_rules, "'river'", "'river', habitat = { zone = 'peak' }")).error().cause,
      HasSubstr("can only have the zone \"river\""));
}

}  // namespace
}  // namespace reeve::test
