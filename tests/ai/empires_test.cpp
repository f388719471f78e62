// How settlers, ferries, production and rivals behave, each on a small map.
#include "support/isles.hpp"

namespace reeve {
namespace {

using test::Drawing;
using test::Isles;
using testing::ElementsAre;
using testing::IsEmpty;

const Drawing strait{"C^^^~~~~~~~~~~~~~~^^^",  //
                     "^^s^f~~~~~~~~~~~~~^x^",  //
                     "^^^^~~~~~~~~~~~~~~^^^"};

bool heads_east(const std::vector<Tile>& track) { return std::ranges::is_sorted(track, {}, &Tile::x); }

TEST(Ferries, AJourneyIsPlannedOverLandAndSeaAsOne) {
  Isles isles(strait);
  const std::vector<Task> tasks = EmpireAi().journey(isles.world, isles.first("settler"), isles.at('x'));
  ASSERT_EQ(count(tasks), 3);
  EXPECT_EQ(std::pair(tasks[0].aim, tasks[0].tile.x), std::pair(Aim::board, 3));
  EXPECT_EQ(std::pair(tasks[1].aim, tasks[1].tile.x), std::pair(Aim::land, 18));
  EXPECT_EQ(std::pair(tasks[2].aim, tasks[2].tile), std::pair(Aim::travel, isles.at('x')));
  ASSERT_TRUE(isles.play_until(Happening::founded));
  EXPECT_EQ(isles.world.cities.back().tile, isles.at('x'));
  EXPECT_NEAR(isles.world.turn, tasks[2].finish, 2);
  EXPECT_EQ(isles.times(Happening::refused), 0);
}

TEST(Ferries, WorkersNeverTurnBackInMidOcean) {
  Isles isles({"wCw~~~~~~~~~~~~~~~~~~~~~.C.",  //
               "w.wf~~~~~~~~~~~~~~~~~~~~..."});
  const UnitId ferry = isles.first("ferry").id;
  ASSERT_TRUE(isles.play_until(Happening::boarded));
  // The far island loses its appeal, and the near one gains, while they are at sea.
  isles.play(2);
  for (int x = 24; x < 27; ++x) isles.world.players[0].workers.locked.push_back({x, 1});
  const auto landed = [&] {
    return std::ranges::any_of(isles.world.units, [](const Unit& unit) {
      return unit.tile.x >= 24 && !unit.aboard && unit.type == 0;
    });
  };
  ASSERT_TRUE(isles.play_until(landed));
  const std::vector<Tile> track = isles.track(ferry);
  EXPECT_TRUE(heads_east({std::ranges::find(track, 5, &Tile::x), track.end()}));
  isles.play(100);
  EXPECT_EQ(backlog(isles.world, 0).jobs_left, 0);
  EXPECT_LE(isles.times(Happening::boarded), 3);
  EXPECT_THAT(isles.watchdog.stalls(), IsEmpty());
}

TEST(Ferries, IdleWorkersAllSetOutAndNotALoadAtATime) {
  Isles isles({"wCwwf~~~~~~~~~~~~~~~~.C.........",  //
               "wwwwf~~~~~~~~~~~~~~~~...........",  //
               "~~~~f~~~~~~~~~~~~~~~~..........."});
  for (int index = 0; index < 8; ++index)
    isles.world.players[0].workers.locked.push_back({index % 4, index / 4});
  const auto is_bound = [](const Unit& unit) {
    return !unit.tasks.empty() && unit.tasks.back().aim == Aim::travel && unit.tasks.back().tile.x > 20;
  };
  int last = 0;
  int most_at_once = 0;
  for (int turn = 0; turn < 12; ++turn) {
    isles.play(1);
    const int bound = static_cast<int>(std::ranges::count_if(isles.world.units, is_bound));
    most_at_once = std::max(most_at_once, bound - std::exchange(last, bound));
  }
  EXPECT_GT(most_at_once, isles.world.rules.units[isles.type("ferry")].carries);
}

TEST(Ferries, PoolThoseGoingTheSameWayAndReturnForTheSecondLoad) {
  Isles isles({"sss^~~~~~~~~~~~.^^^.^^^.",  //
               "sC^sf~~~~~~~~~~^^^^^^^^^",  //
               "^^^^~~~~~~~~~~~^^^^^^^^^",  //
               "^^^^~~~~~~~~~~~^^^^^^^^^",  //
               "^^^^~~~~~~~~~~~.^^^.^^^^"});
  int fullest = 0;
  const auto done = [&] {
    const auto aboard = std::ranges::count(isles.world.units, isles.first("ferry").id, &Unit::aboard);
    fullest = std::max(fullest, static_cast<int>(aboard));
    return isles.number("settler") == 0;
  };
  ASSERT_TRUE(isles.play_until(done));
  EXPECT_EQ(fullest, 3);
  EXPECT_EQ(isles.times(Happening::founded), 5);
  EXPECT_EQ(isles.times(Happening::boarded), 5);
}

TEST(Ferries, NeverLoadAndUnloadOnTheSpot) {
  Isles isles({"~~f~~~~~~~~",  //
               "~~s^^^^.~~~",  //
               "~C^~~~~~~~~"});
  ASSERT_TRUE(isles.play_until(Happening::founded));
  EXPECT_LE(isles.times(Happening::boarded), 1);
  Isles narrow({"C^^s~^.", "^^^^f^^"});
  ASSERT_TRUE(narrow.play_until(Happening::founded));
  EXPECT_EQ(narrow.times(Happening::boarded), 1);
}

TEST(Ferries, NoneIsBuiltOnALakeThatLeadsNowhere) {
  Isles isles({"^^^^^^^^^^^^^^^^^^^^^~~~~.",  //
               "C~~~~~~~~~~~~~~~~^.^^~~~~^",  //
               "s^^^^^^^^^^^^^^^^^^^^~~~~^"});
  isles.produce({"ferry", "settler"});
  isles.play(60);
  EXPECT_EQ(isles.times(Happening::founded), 1);
  EXPECT_EQ(isles.times(Happening::built), 0);
}

TEST(Ferries, ServeOnlyTheWatersThatTheyCanReach) {
  Isles isles({"f~~^^^^C~~~~.",  //
               "~~~^s^^^~~~~^"});
  isles.produce({"ferry"});
  const UnitId landlocked = isles.first("ferry").id;
  ASSERT_TRUE(isles.play_until(Happening::founded));
  EXPECT_THAT(isles.track(landlocked), IsEmpty());
  EXPECT_EQ(isles.times(Happening::built), 1);
}

TEST(Ferries, APassengerWhoseFerryIsLostTakesAnother) {
  Isles isles(strait);
  isles.first("ferry").tile = {17, 0};
  isles.play(1);
  ASSERT_EQ(isles.first("settler").tasks.at(0).unit, isles.first("ferry").id);
  isles.world.remove(isles.first("ferry").id);
  isles.add("ferry", {17, 2});
  EXPECT_TRUE(isles.play_until(Happening::founded));
}

TEST(Ferries, APassengerWhoseFerrySinksUnderItIsPickedUp) {
  Isles isles(strait);
  ASSERT_TRUE(isles.play_until([&] { return isles.first("settler").tile.x > 7; }));
  isles.world.remove(isles.first("ferry").id);
  isles.add("ferry", {4, 0});
  EXPECT_TRUE(isles.play_until(Happening::founded));
}

TEST(Ferries, APassengerLandsElsewhereWhenItsBeachIsTaken) {
  Isles isles(strait);
  ASSERT_TRUE(isles.play_until(Happening::boarded));
  const UnitId settler = isles.first("settler").id;
  const Tile beach = isles.first("settler").tasks.at(0).tile;
  isles.add("worker", beach, 1);
  ASSERT_TRUE(isles.play_until(Happening::founded, 1, 10));
  EXPECT_FALSE(contains(isles.track(settler), beach));
  EXPECT_EQ(isles.times(Happening::refused), 0);
}

TEST(Ferries, APassengerSailsOnWhenItsSiteIsSettled) {
  Isles isles({"C^^sf~~~~~~~~~~~x~~~~~~~~y",  //
               "^^^^~~~~~~~~~~~~~~~~~~~~~~",  //
               "~~~~~~~~~~~~~~~~~~~~~~~~~~",  //
               "~~~~~~~~~~~~~~~~~~~~~~~~~~"});
  ASSERT_TRUE(isles.play_until(Happening::boarded));
  ASSERT_EQ(isles.first("settler").tasks.back().tile, isles.at('x'));
  found_city(isles.world, 1, isles.at('x'));
  ASSERT_TRUE(isles.play_until(Happening::founded, 1, 10));
  EXPECT_EQ(isles.world.cities.back().tile, isles.at('y'));
  EXPECT_EQ(isles.times(Happening::refused), 0);
}

TEST(Ferries, TheOneThatIsNearestBySeaIsSent) {
  Isles isles({"~~f~~~~~~~~~~~~~~~~~~~~~~",  //
               "^^^^^^^^^^^^^^^^^^^^^^^^~",  //
               "C^^^^^^^^^^^^^^^^^^^^^^^~",  //
               "^^s^^^^^^^^^^^^^^^^^^^^^~",  //
               "~~~~~~~~~~~~~~~~~~~~~~~~~",  //
               "~~~~~~~~~~~~~~~~~~~~~~~~~",  //
               "~~~~~~~~~~~~~~~~~~~~~~~~~",  //
               "~~x~~~~~~~~~~~~~~~~~~~~~~"});
  const UnitId nearer = isles.add("ferry", {12, 5});
  ASSERT_TRUE(isles.play_until(Happening::boarded));
  EXPECT_EQ(isles.first("settler").aboard, nearer);
}

TEST(Ferries, CrossAnOceanThatIsTooWideToSearch) {
  Drawing rows(60, std::string(120, '~'));
  rows[30].replace(0, 4, "C^sf");
  rows[5][115] = 'x';
  Isles isles(rows);
  ASSERT_TRUE(isles.play_until(Happening::founded, 1, 33));
  EXPECT_EQ(isles.world.cities.back().tile, isles.at('x'));
}

TEST(Workers, GoBackToWorkWhenNoFerryIsSent) {
  Isles isles({"wCw~~~~~~~~.C.",  //
               "w.wf~~~~~~~..."});
  const auto queues = [](const Unit& unit) { return !unit.tasks.empty() && unit.tasks[0].aim == Aim::board; };
  isles.first("ferry").tile = {10, 0};
  ASSERT_TRUE(isles.play_until([&] { return std::ranges::any_of(isles.world.units, queues); }));
  isles.first("ferry").automated = false;
  isles.play(16);
  EXPECT_TRUE(std::ranges::none_of(isles.world.units, queues));
}

TEST(Ferries, CarryAUnitThatThePlayerSendsAndThenLeaveItAlone) {
  Isles isles({"C.w.f~~~~~..x"});
  isles.first("worker").automated = false;
  isles.first("worker").tasks = {{Aim::travel, isles.at('x')}};
  isles.play(15);
  EXPECT_EQ(isles.first("worker").tile, isles.at('x'));
  EXPECT_THAT(isles.first("worker").tasks, IsEmpty());
}

TEST(Workers, GoOnToIslandsWithNoCityOnlyWhenAskedTo) {
  Isles isles({"Cwf~~~~^~~~..",  //
               "..~~~~~~~~~.."});
  const auto paved = [&](Tile tile) {
    return has(isles.world.land[tile].features, named(isles.world.rules.features, "road"));
  };
  isles.play(60);
  EXPECT_EQ(backlog(isles.world, 0).jobs_left, 0);
  EXPECT_EQ(isles.times(Happening::boarded), 0);
  isles.world.players[0].empire.develop_everything = true;
  EXPECT_EQ(backlog(isles.world, 0).jobs_left, 5);
  isles.play(140);
  EXPECT_EQ(backlog(isles.world, 0).jobs_left, 0);
  EXPECT_TRUE(paved({7, 0}) && paved({12, 1}));
  EXPECT_EQ(isles.first("worker").tile, isles.at('C'));
  EXPECT_THAT(isles.watchdog.stalls(), IsEmpty());
}

TEST(Settlers, NeverAlternateBetweenTwoSites) {
  Isles isles({"^x^^^^^^^^^^^^^^^^^^^^^^^y^",  //
               "^^^^^^^^^^^^^^^^^^^^^^^^^^^"});
  const UnitId settler = isles.add("settler", {13, 1});
  const Set river = only(named(isles.world.rules.features, "river"));
  // On each turn the other site is a little the better.
  const auto done = [&] {
    isles.world.land[Tile{0, 0}].features = isles.world.turn % 2 == 0 ? 0 : river;
    isles.world.land[Tile{26, 0}].features = isles.world.turn % 2 == 0 ? river : 0;
    return isles.times(Happening::founded) == 1;
  };
  ASSERT_TRUE(isles.play_until(done));
  EXPECT_EQ(count(isles.track(settler)), 12);
}

TEST(Settlers, ChangeCourseForASiteThatIsClearlyBetter) {
  Isles isles(Drawing(5, std::string(40, '^')));
  const auto grass = static_cast<std::uint8_t>(named(isles.world.rules.terrains, "grassland"));
  isles.world.land[Tile{39, 2}].terrain = grass;
  isles.add("settler", {10, 2});
  isles.play(1);
  for (const Tile tile : isles.world.grid.within({7, 2}, 5)) isles.world.land[tile].terrain = grass;
  ASSERT_TRUE(isles.play_until(Happening::founded));
  EXPECT_LT(isles.world.cities[0].tile.x, 10);
}

TEST(Settlers, DoNotWaitForEverForAShip) {
  Isles isles({"x^^^^^^^^^^^^^^^^^^^^^s^^~~.....",  //
               "^^^^^^^^^^^^^^^^^^^^^^^^^f~.....",  //
               "^^^^^^^^^^^^^^^^^^^^^^^^^~~....."});
  isles.world.land[isles.at('s')].terrain = isles.world.land[Tile{1, 0}].terrain;
  isles.play(1);
  ASSERT_EQ(isles.first("settler").tasks.at(0).aim, Aim::board);
  isles.first("ferry").automated = false;
  ASSERT_TRUE(isles.play_until(Happening::founded, 1, 50));
  EXPECT_EQ(isles.world.cities[0].tile, isles.at('x'));
  EXPECT_THAT(isles.watchdog.stalls(), IsEmpty());
}

TEST(Settlers, TwoNeverHeadForTheSamePlace) {
  Isles isles(Drawing(14, std::string(14, '.')));
  for (int i = 0; i < 4; ++i) isles.add("settler", {6, 6});
  const Advice advice = EmpireAi().advise(isles.world, 0);
  isles.play(12);
  EXPECT_EQ(isles.times(Happening::founded), 4);
  EXPECT_EQ(isles.times(Happening::refused), 0);
  for (const Advice::Plan& plan : advice.plans) {
    EXPECT_TRUE(plan.tasks.empty() ||
                std::ranges::count(isles.world.cities, plan.tasks.back().tile, &City::tile) == 1);
  }
}

TEST(Settlers, TheRankingAllowsForOverlapCoastWaterDistanceAndRivals) {
  Drawing rows(7, std::string(23, '^'));
  rows[3] = "^^^^^^^x^^^^^^^y^^^^^^^";
  const auto best = [&](const std::function<void(Isles&)>& change) {
    Isles isles(rows);
    const UnitId settler = isles.add("settler", {11, 3});
    change(isles);
    const std::vector<Site> sites = EmpireAi().rank_sites(isles.world, *isles.world.find(settler));
    return count(sites) == 2 && sites[0].worth > sites[1].worth ? rows[3][sites[0].tile.x] : '=';
  };
  EXPECT_EQ(best([](Isles&) {}), '=');
  EXPECT_EQ(best([](Isles& isles) { found_city(isles.world, 0, {3, 3}); }), 'y');
  EXPECT_EQ(best([](Isles& isles) { isles.world.land[Tile{16, 3}].terrain = 1; }), 'y');
  EXPECT_EQ(best([](Isles& isles) { isles.world.land[Tile{6, 3}].features = only(0); }), 'x');
  EXPECT_EQ(best([](Isles& isles) { isles.world.units[0].tile.x = 12; }), 'y');
  EXPECT_EQ(best([](Isles& isles) { isles.add("settler", {17, 3}, 1); }), 'x');
}

TEST(Production, ACityBuildsWhatIsNeededEveryFewTurnsAndThenStops) {
  Isles isles({".....~~~~~~...",  //
               "....C~~~~~~...",  //
               ".....~~~~~~..."});
  isles.produce({"worker", "settler", "ferry"});
  for (const int turn : {1, 6, 11}) {
    ASSERT_TRUE(isles.play_until(Happening::built, isles.times(Happening::built) + 1));
    EXPECT_EQ(isles.world.turn, turn);
  }
  isles.play(200);
  EXPECT_EQ(count_islands(isles.world).settled, 2);
  EXPECT_EQ(backlog(isles.world, 0).jobs_left, 0);
  EXPECT_EQ(isles.number("settler"), 0);
  EXPECT_EQ(isles.number("ferry"), 1);
  EXPECT_LE(isles.number("worker"), 5);
}

TEST(Production, EachAiCanBeAskedAlone) {
  Isles isles({"C.....s..f~~~", ".........~~~~"});
  isles.produce({"worker"});
  const auto asked = [&](EmpireOptions options) { return EmpireAi().advise(isles.world, 0, options); };
  EXPECT_THAT(asked({false, false, true}).commands, ElementsAre(testing::VariantWith<Build>(testing::_)));
  EXPECT_THAT(asked({false, false, true}).plans, IsEmpty());
  EXPECT_THAT(asked({true, false, false}).plans,
              ElementsAre(testing::Field(&Advice::Plan::unit, isles.first("settler").id)));
  EXPECT_THAT(asked({false, true, false}).plans,
              ElementsAre(testing::Field(&Advice::Plan::unit, isles.first("ferry").id)));
}

const Drawing two_towns{"Cw...........C",  //
                        "..............", "..............", "..............", ".............."};

TEST(Rivals, ARoadThatABorderCutsIsRoutedRoundIt) {
  Isles isles(two_towns);
  ASSERT_TRUE(isles.play_until(Happening::finished_job, 3));
  found_city(isles.world, 1, {8, 0});
  EXPECT_TRUE(isles.play_until([&] { return backlog(isles.world, 0).unlinked_cities == 0; }, 50));
  EXPECT_EQ(isles.times(Happening::refused), 0);
  EXPECT_THAT(isles.watchdog.stalls(), IsEmpty());
}

TEST(Rivals, ARoadOnWhichARivalStandsIsRoutedRoundIt) {
  Isles isles(two_towns);
  ASSERT_TRUE(isles.play_until(Happening::finished_job, 3));
  isles.add("worker", {7, 0}, 1);
  EXPECT_TRUE(isles.play_until([&] { return backlog(isles.world, 0).unlinked_cities == 0; }, 42));
  EXPECT_EQ(isles.times(Happening::refused), 0);
}

TEST(Rivals, WorkersTurnToOtherWorkWhenABorderClosesTheOnlyWay) {
  Isles isles({"Cw...........C", ".............."});
  ASSERT_TRUE(isles.play_until(Happening::finished_job, 3));
  found_city(isles.world, 1, {8, 0});
  EXPECT_TRUE(isles.play_until([&] { return backlog(isles.world, 0).jobs_left == 0; }, 140));
  EXPECT_THAT(isles.watchdog.stalls(), IsEmpty());
}

TEST(Rivals, FerriesThatMeetInAStraitGetPastEachOther) {
  Isles isles({"x~~~~~~~~~~~~~~~~~~~~~y",  //
               "^~^^^^^^^^^^^^^^^^^^^~^",  //
               "^~^^^^^^^^^^^^^^^^^^^~^",  //
               "^~^^^^^^^^^^^^^^^^^^^~^",  //
               "^~~~~~~~~~~~~~~~~~~~~~^"});
  for (const int owner : {0, 1}) {
    const Tile start{owner == 0 ? 10 : 12, 0};
    const UnitId ferry = isles.add("ferry", start, owner);
    isles.world.find(ferry)->automated = true;
    Unit& passenger = *isles.world.find(isles.add("worker", start, owner));
    passenger.aboard = ferry;
    passenger.automated = false;
    const Tile goal = isles.at(owner == 0 ? 'y' : 'x');
    passenger.tasks = {{Aim::land, goal}, {Aim::travel, goal}};
  }
  EXPECT_TRUE(isles.play_until([&] {
    return std::ranges::none_of(isles.world.units, [](const Unit& unit) { return bool{unit.aboard}; });
  }));
}

TEST(Rivals, AWorkerThatABorderShutsInIsGivenUp) {
  Isles isles({"C.~~~~~~~.w~~~"});
  isles.world.players[0].empire.disband = true;
  found_city(isles.world, 1, {9, 0});
  EXPECT_TRUE(isles.play_until(Happening::disbanded, 1, 15));
}

/// A unit that nothing commands but the test.
int stalls_of(const std::function<void(Unit&, int turn)>& behave, int turns) {
  Isles isles({"Cw........"});
  Watchdog watchdog;
  for (int turn = 0; turn < turns; ++turn) {
    behave(isles.first("worker"), turn);
    watchdog.observe(isles.world, end_turn(isles.world));
  }
  return count(watchdog.stalls());
}

TEST(Watchdog, CatchesStandingStillAndPacingAfterTwentyTurns) {
  EXPECT_EQ(stalls_of([](Unit&, int) {}, 20), 0);
  EXPECT_EQ(stalls_of([](Unit&, int) {}, 21), 1);
  EXPECT_EQ(stalls_of([](Unit& unit, int turn) { unit.tile.x = 1 + turn % 4; }, 25), 1);
  EXPECT_EQ(stalls_of([](Unit& unit, int turn) { unit.tile.x = 1 + turn / 10; }, 80), 0);
}

TEST(Watchdog, CatchesASettlerAndAWorkerThatNoFerryFetches) {
  Isles isles({"Csf~~~~~~...C.~~~~.", "w^~~~~~~~.....~~~~^", "~~~~~~~~~~~~~~~~~~~"});
  isles.world.players[0].workers.locked = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
  isles.first("ferry").automated = false;
  isles.play(30);
  EXPECT_EQ(count(isles.watchdog.stalls()), 2);
}

}  // namespace
}  // namespace reeve
