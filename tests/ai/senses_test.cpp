// Each sense, and the choice of a rule by them.
#include <map>

#include "base/util.hpp"
#include "support/battlefields.hpp"

namespace reeve::test {
namespace {

bool holds(World world, const std::string& sense) {
  world.players[0].side.genome =
      genome_of("turns_threshold = 20\n[[rule]]\nwhen = ['" + sense + "']\ndo = ['nothing']");
  return CommanderAi().advise(world, 0).commander_notes->rule == 0;
}

TEST(Senses, EachHoldsOnlyOnceItsCauseHasCome) {
  using Cause = std::function<void(World&)>;
  const auto units = [](const char* type, int owner, int number = 1, Tile tile = {}) -> Cause {
    return [=](World& world) {
      recruit(world, type, tile == Tile{} && owner == 1 ? Tile{19, 2} : tile, owner, number);
    };
  };
  const auto income = [](int owner) -> Cause {
    return [=](World& world) { world.structures.push_back({Facility::harvester, owner, {6, 4}, 9}); };
  };
  const auto news = [](WarNews told) -> Cause {
    return [=](World& world) { world.players[0].side.news = told; };
  };
  const auto cities = [](int owner) -> Cause {
    return [=](World& world) { found_city(world, owner, {5, 4}), found_city(world, owner, {13, 4}); };
  };
  const std::map<std::string, Cause> causes{
      {"economy-first", income(0)},
      {"economy-last", income(1)},
      {"!no-income", income(0)},
      {"military-first", units("tank", 0)},
      {"military-last", units("tank", 1)},
      {"dominant", units("tank", 0)},
      {"outmatched", units("tank", 1)},
      {"can-win", units("tank", 0)},
      {"can-attack", units("tank", 0)},
      {"can-harass", [=](World& world) { units("tank", 0)(world), income(1)(world); }},
      {"army-full", units("tank", 0, 48)},
      {"in-danger", units("tank", 1, 1, {12, 2})},
      {"army-ready", units("tank", 0, 6)},
      {"locations-first", units("tank", 0, 1, {9, 2})},
      {"locations-last", units("tank", 1, 1, {9, 2})},
      {"attacked-by-1", news({.attackers = 2})},
      {"lost-unit", news({.units_lost = 1})},
      {"lost-city", news({.lost = 1})},
      {"lost-plant", news({.lost = 2})},
      {"lost-harvester", news({.lost = 8})},
      {"built-city", news({.built = 1})},
      {"built-plant", news({.built = 2})},
      {"built-harvester", news({.built = 8})},
      {"enemy-mostly-tanks", units("tank", 1)},
      {"enemy-mostly-air", units("air", 1)},
      {"enemy-mostly-anti-air", units("anti-air", 1)},
      {"cities-first", cities(0)},
      {"cities-last", cities(1)},
      {"many-cities", cities(0)},
      {"!site-free", cities(1)},
      {"worker-free", units("worker", 0)},
      {"threatened", units("tank", 1, 1, {7, 2})},
      {"!deposit-free", units("tank", 1, 1, {3, 2})},
      {"!low-power", [](World& world) { electrify(world); }},
      {"rich", [](World& world) { world.players[0].side.metal = 300; }},
      {"ending", [](World& world) { world.turn = 281; }},
      {"queue-long", [](World& world) { world.players[0].side.queue.assign(2, {world.cities[0].id, 0}); }},
      {"expanding", [](World& world) {
         world.players[0].side.metal = 450;
         world.find(recruit(world, "worker", {})[0])->tasks = {{Aim::construct, {5, 3}}};
       }}};
  EXPECT_EQ(count(causes) + 3, war::first_sense_kinds)
      << "two are for more players, and one has its own test";
  for (const auto& [sense, cause] : causes) {
    World world = battlefield(two_lands);
    if (sense == "!site-free") world.land[Tile{2, 1}].features = 0;
    EXPECT_FALSE(holds(world, sense)) << sense;
    cause(world);
    EXPECT_TRUE(holds(world, sense)) << sense;
  }
  World world = battlefield(four_corners, 4);
  world.players[0].side.news.attackers = only(3);
  EXPECT_FALSE(holds(world, "attacked-by-2"));
  EXPECT_TRUE(holds(world, "attacked-by-3"));
}

TEST(Senses, ASideCanExpandUnlessThreatenedBusyOrOverstretched) {
  const World calm = battlefield(two_lands);
  EXPECT_TRUE(holds(calm, "can-expand"));
  World world = calm;
  recruit(world, "tank", {7, 2}, 1);
  EXPECT_FALSE(holds(world, "can-expand"));
  world = calm;
  world.players[0].side.metal = 450;
  world.find(recruit(world, "worker", {})[0])->tasks = {{Aim::construct, {5, 3}}};
  EXPECT_FALSE(holds(world, "can-expand"));
  world = calm;
  recruit(world, "tank", {19, 2}, 1);
  EXPECT_TRUE(holds(world, "can-expand")) << "a second city is worth the risk";
  found_city(world, 0, {0, 4});
  EXPECT_FALSE(holds(world, "can-expand"));
  recruit(world, "tank", {}, 0);
  EXPECT_TRUE(holds(world, "can-expand"));
}

TEST(Senses, TheFirstRuleWhoseSensesAllHoldFiresAndIsReported) {
  World world = battlefield(two_lands);
  Side& side = world.players[0].side;
  side.genome = genome_of(R"(default = "11111"
    rule = [{ when = ["rich", "!no-income"], do = ["make-air"] },
            { when = ["rich", "!military-last"], do = ["make-tank", "fortify-city"] },
            { when = ["rich"], do = ["make-air"] }])");
  command(world);
  EXPECT_EQ(describe_decision(world, 0), "default: nothing");
  side.metal = 300;
  command(world);
  EXPECT_EQ(describe_decision(world, 0),
            "rule 2 (!military-last, rich): make-tank; fortify-city > make-worker");
}

}  // namespace
}  // namespace reeve::test
