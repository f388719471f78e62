// How a world begins, is checked, and is saved.
#include "capi/worlds.hpp"

#include "capi/maps.hpp"
#include "capi/rules.hpp"
#include "reeve/text/game.hpp"
#include "reeve/text/genome.hpp"
#include "text/content.hpp"
#include "world/check.hpp"
#include "world/movement.hpp"
#include "world/war/genome.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

constexpr reeve_game_settings usual_game{
    .width = REEVE_NONE, .height = REEVE_NONE, .players = REEVE_NONE, .seed = REEVE_NONE};

void require_ferries(const World& world) {
  for (const Unit& unit : world.units) {
    if (!unit.aboard) continue;
    const Unit* ferry = world.find(unit.aboard);
    if (ferry != nullptr && !ferry->aboard && ferry->owner == unit.owner && ferry->tile == unit.tile &&
        world.rules.units[ferry->type].carries > 0)
      continue;
    fail(REEVE_INCONSISTENT, "unit " + std::to_string(unit.id.value) + " is aboard unit " +
                                 std::to_string(unit.aboard.value) + ", but its owner has no such ferry at " +
                                 to_text(unit.tile));
  }
}

void adjust(Scenario& scenario, const reeve_game_settings& settings) {
  const auto change = [](int& value, const char* what, int given, int most) {
    if (given != REEVE_NONE) value = in_range(what, given, 1, most);
  };
  change(scenario.shape.width, "width", settings.width, limits::map_side);
  change(scenario.shape.height, "height", settings.height, limits::map_side);
  change(scenario.players, "players", settings.players, limits::players);
  if (settings.seed != REEVE_NONE) scenario.seed = static_cast<std::uint64_t>(settings.seed);
}

}  // namespace

World& reeve_world::edit() {
  sound_ = false;
  return play();
}

Result<> reeve_world::try_edit(const std::function<Result<>(World&)>& change) {
  Result<> outcome = change(state_);
  if (outcome) edit();
  return outcome;
}

World& reeve_world::play() {
  drop_thought();
  std::string().swap(save_);
  return state_;
}

void reeve_world::require_sound() {
  static_cast<void>(sound_state());
  sound_ = true;
}

const World& reeve_world::sound_state() const {
  if (sound_) return state_;
  or_fail(check(state_), REEVE_INCONSISTENT);
  require_ferries(state_);
  return state_;
}

const std::string& reeve_world::save() {
  require_sound();
  if (save_.empty()) save_ = save_text(state_);
  return save_;
}

namespace reeve::capi {

Scenario scenario_from(const char* source, const reeve_rules* rules) {
  RulesFinder find_rules;
  if (rules != nullptr) find_rules = [&own = checked(rules).tables](const std::string&) { return own; };
  const std::string_view text =
      is_name(source) ? or_fail(content_text("scenarios", source), REEVE_NOT_FOUND) : source;
  return or_fail(parse_scenario(text, "scenario", find_rules), REEVE_BAD_TEXT);
}

Genome genome_from(const Rules& rules, const char* source) {
  Genome genome = is_name(source) ? or_fail(builtin_genome(source), REEVE_NOT_FOUND)
                                  : or_fail(parse_genome(source, "commander"), REEVE_BAD_TEXT);
  or_fail(war::check_genome(genome, rules), REEVE_REFUSED);
  return genome;
}

int player_in(const World& world, std::int64_t player) { return index_in("player", player, world.players); }

const Unit& unit_in(const World& world, std::int64_t id) {
  const Unit* unit = world.find(UnitId{id});
  if (unit == nullptr) fail_to_find("unit", id);
  return *unit;
}

const City& city_in(const World& world, std::int64_t id) {
  const City* city = world.find(CityId{id});
  if (city == nullptr) fail_to_find("city", id);
  return *city;
}

}  // namespace reeve::capi

reeve_status reeve_world_create(const reeve_rules* rules, const reeve_grid* grid, int32_t players,
                                reeve_world** out) {
  return create(out, [&] {
    const Grid shape = space_from(grid).grid;
    require_range("players", players, 1, limits::players);
    or_fail(check_rules(checked(rules).tables), REEVE_REFUSED);
    return std::make_shared<reeve_world>(World(rules->tables, shape, players));
  });
}

reeve_status reeve_game_settings_init(reeve_game_settings* out, int32_t size) {
  return init(out, size, usual_game);
}

reeve_status reeve_world_generate(const char* source, const reeve_rules* rules,
                                  const reeve_game_settings* settings, reeve_world** out) {
  return create(out, [&] {
    Scenario scenario = scenario_from(source, rules);
    adjust(scenario, settings_over(usual_game, settings));
    return std::make_shared<reeve_world>(or_fail(new_world(scenario), REEVE_REFUSED));
  });
}

reeve_status reeve_world_save(reeve_world* world, char* out, int32_t capacity, int32_t* count) {
  // A save that memory is too short for leaves the world whole.
  return with<const reeve_world>(world, [&] {
    require_buffer(out, capacity, count);
    give_text(world->save(), out, capacity, count);
  });
}

reeve_status reeve_world_load(const char* save, reeve_world** out) {
  return create(out, [&] {
    return std::make_shared<reeve_world>(or_fail(parse_save(&target(save, "save"), "save"), REEVE_BAD_TEXT));
  });
}

reeve_status reeve_world_hash(const reeve_world* world, uint64_t* out) {
  return with(world, [&] { target(out) = hash(world->state()); });
}

reeve_status reeve_world_rules(const reeve_world* world, reeve_rules** out) {
  return create(out, [&] { return std::make_shared<reeve_rules>(checked(world).state().rules); });
}

reeve_status reeve_world_grid(const reeve_world* world, reeve_grid* out, int32_t size) {
  return with(world, [&] { fill(out, size, grid_to_c(world->state().grid)); });
}
