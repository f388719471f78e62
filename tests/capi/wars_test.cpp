// Rosters, fights, matches and evolution through the C API.
#include <set>

#include "handles.hpp"

namespace reeve::test {
namespace {

Owned<reeve_world> new_fiefdom() {
  return made<reeve_world>(reeve_world_generate, "fiefdom", nullptr, nullptr);
}

std::int64_t enlist_at(reeve_world* world, std::int64_t id, int owner, const char* type, reeve_tile tile) {
  auto unit = got<reeve_unit>(reeve_unit_init);
  const auto rules = made<reeve_rules>(reeve_world_rules, world);
  std::tie(unit.id, unit.owner, unit.tile) = std::tie(id, owner, tile);
  unit.type = got<std::int32_t>(reeve_rules_index, rules, REEVE_UNIT_TYPES, type);
  EXPECT_OK(reeve_world_put_unit(world, &unit));
  return id;
}

TEST(CWars, SuppliesLodesAndActivitiesAreMirrored) {
  const auto world = new_fiefdom();
  EXPECT_EQ(got<std::int32_t>(reeve_world_get_supply, world, 0, 1), 150);
  EXPECT_OK(reeve_world_set_supply(world, 0, 1, 7));
  EXPECT_EQ(got<std::int32_t>(reeve_world_get_supply, world, 0, 1), 7);
  EXPECT_FAULT(reeve_world_set_supply(world, 0, 2, 7), REEVE_BAD_ARGUMENT, "supply");
  EXPECT_FAULT(reeve_world_set_lode(world, {0, 0}, 5), REEVE_REFUSED, "nothing to gather");
  auto peasant = got<reeve_combatant>(reeve_world_get_combatant, world, 1);
  std::tie(peasant.supply, peasant.cargo) = std::pair(1, 9);
  EXPECT_OK(reeve_world_put_combatant(world, &peasant));
  EXPECT_EQ(got<reeve_combatant>(reeve_world_get_combatant, world, 1).cargo, 9);
  peasant.doing = REEVE_MAKING;
  EXPECT_FAULT(reeve_world_put_combatant(world, &peasant), REEVE_BAD_ARGUMENT, "type");
}

TEST(CWars, TheCommandersOrdersGoBackIn) {
  const auto world = new_fiefdom();
  std::set<int> kinds;
  for (int turn = 0; turn < 15; ++turn) {
    EXPECT_OK(reeve_world_advise(world, 0, REEVE_COMMANDER_AI, nullptr));
    const auto commands = listed<reeve_command>(reeve_world_commands, world);
    for (const reeve_command& command : commands) kinds.insert(command.kind);
    EXPECT_OK(reeve_world_apply(world, 0, commands.data(), length_of(commands)));
    EXPECT_OK(reeve_world_end_turn(world));
  }
  EXPECT_THAT(kinds, testing::IsSupersetOf({REEVE_MAKE, REEVE_GATHER, REEVE_UNLOAD}));
}

TEST(CWars, AFightHasOddsAndOrders) {
  const auto rules = made<reeve_rules>(
      reeve_rules_create, "format = 2\nextends = 'fiefdom'\n[[terrain]]\nname = 'water'\nwater = false");
  const reeve_grid grid = grid_of(8, 4);
  const auto world = made<reeve_world>(reeve_world_create, rules, &grid, 2);
  const std::int64_t knight = enlist_at(world, 1, 0, "knight", {1, 1});
  const std::int64_t peasant = enlist_at(world, 2, 1, "peasant", {4, 1});
  EXPECT_EQ(got<std::int32_t>(reeve_world_win_chance, world, &knight, 1, &peasant, 1), 100);
  EXPECT_EQ(got<std::int32_t>(reeve_world_win_chance, world, &peasant, 1, &knight, 1), 0);
  EXPECT_OK(reeve_world_fight(world, 0, &knight, 1));
  EXPECT_EQ(listed<reeve_command>(reeve_world_commands, world).back().kind, REEVE_ATTACK);
}

/// A game that the seat with the lower win threshold wins.
std::int32_t boldest_wins(void* games, reeve_world* start) {
  ++*static_cast<int*>(games);
  const auto threshold = [&](int seat) {
    const std::string text = listed<char>(reeve_world_get_text, start, REEVE_COMMANDER, seat).data();
    return std::stoi(text.substr(text.find("win_threshold = ") + 16));
  };
  return threshold(0) == threshold(1) ? REEVE_NONE : threshold(0) < threshold(1) ? 0 : 1;
}

TEST(CWars, AMatchIsPlayedByReeveOrByTheHost) {
  auto settings = got<reeve_contest_settings>(reeve_contest_settings_init);
  settings.games = 4;
  const std::array<const char*, 2> sides{"format = 1\ndefault = 'nothing'\nwin_threshold = 5", "rush"};
  std::array<reeve_record, 2> records{};
  EXPECT_OK(reeve_match("skirmish", nullptr, sides.data(), 2, &settings, nullptr, nullptr, records.data(),
                        sizeof records[0]));
  EXPECT_EQ(records[1].wins, 4);
  int games = 0;
  EXPECT_OK(reeve_match("skirmish", nullptr, sides.data(), 2, &settings, boldest_wins, &games, records.data(),
                        sizeof records[0]));
  EXPECT_EQ(std::pair(games, records[0].wins), std::pair(4, 4));
  EXPECT_FAULT(reeve_match("homeland", nullptr, sides.data(), 2, &settings, nullptr, nullptr, records.data(),
                           sizeof records[0]),
               REEVE_REFUSED, "no [war]");
}

TEST(CWars, ContestsBlameWhatIsMissingOrWrong) {
  const std::array<const char*, 2> sides{"rush", nullptr};
  reeve_record record{};
  reeve_evolution* evolution = nullptr;
  const auto match = [&](const char* scenario, const char* const* commanders, int count, reeve_record* out) {
    return reeve_match(scenario, nullptr, commanders, count, nullptr, nullptr, nullptr, out, sizeof record);
  };
  EXPECT_FAULT(match(nullptr, sides.data(), 2, &record), REEVE_BAD_ARGUMENT, "is null");
  EXPECT_FAULT(match("skirmish", nullptr, 2, &record), REEVE_BAD_ARGUMENT, "is null");
  EXPECT_FAULT(match("skirmish", sides.data(), 2, &record), REEVE_BAD_ARGUMENT, "is null");
  EXPECT_FAULT(match("skirmish", sides.data(), 2, nullptr), REEVE_BAD_ARGUMENT, "is null");
  EXPECT_FAULT(match("skirmish", sides.data(), 1, &record), REEVE_BAD_ARGUMENT, "count");
  EXPECT_FAULT(reeve_evolution_create("skirmish", nullptr, nullptr, nullptr, nullptr, nullptr),
               REEVE_BAD_ARGUMENT, "is null");
  EXPECT_FAULT(reeve_evolution_create("chess", nullptr, nullptr, nullptr, nullptr, &evolution),
               REEVE_NOT_FOUND, "chess");
  EXPECT_NE(reeve_evolution_advance(nullptr, nullptr), REEVE_OK);
  EXPECT_NE(reeve_evolution_champion(nullptr, nullptr, 0, nullptr), REEVE_OK);
}

TEST(CWars, EvolutionLearnsTheHostsGame) {
  int games = 0;
  const auto evolution =
      made<reeve_evolution>(reeve_evolution_create, "fiefdom", nullptr, nullptr, boldest_wins, &games);
  std::int32_t length = 0;
  EXPECT_FAULT(reeve_evolution_champion(evolution, nullptr, 0, &length), REEVE_REFUSED, "no generation");
  std::int64_t played = 0;
  for (int generation = 0; generation < 2; ++generation)
    EXPECT_OK(reeve_evolution_advance(evolution, &played));
  EXPECT_EQ(played, games);
  const std::string text = listed<char>(reeve_evolution_champion, evolution).data();
  EXPECT_LT(std::stoi(text.substr(text.find("win_threshold = ") + 16)), 80);
}

}  // namespace
}  // namespace reeve::test
