#include "caller.hpp"

#include <map>
#include <sstream>

#include "text/content.hpp"

namespace reeve::test {

Stage::Stage(const std::string& scenario) {
  static std::map<std::string, std::string> saves;
  if (!saves.contains(scenario)) {
    const auto game = generated(scenario.c_str(), stage_side);
    for (int turn = 0; turn < 18; ++turn) EXPECT_OK(reeve_world_step(game));
    saves[scenario] = said(reeve_world_save, game);
  }
  save = saves[scenario];
  const reeve_grid grid = grid_of(stage_side, stage_side);
  of<reeve_world>() = made<reeve_world>(reeve_world_load, save.c_str());
  of<reeve_rules>() = made<reeve_rules>(reeve_world_rules, of<reeve_world>());
  of<reeve_crafter>() = made<reeve_crafter>(reeve_crafter_create, of<reeve_rules>());
  if (scenario == "colony") {
    const reeve_tile yard{2, 2};
    EXPECT_OK(reeve_world_set_area(of<reeve_world>(), 0, 3, "yard", &yard, 1));
    EXPECT_OK(reeve_world_review_jobs(of<reeve_world>(), 0, nullptr));
  }
  const reeve_amount wanted{0, 1};
  if (scenario == "village")
    got<reeve_craft_plan>(reeve_crafter_plan, of<reeve_crafter>(), &wanted, 1, nullptr, 0, 0);
  of<reeve_map>() = made<reeve_map>(reeve_map_create, &grid, nullptr, nullptr, 0);
  of<reeve_search>() = made<reeve_search>(reeve_search_create);
  of<reeve_scouts>() = made<reeve_scouts>(reeve_scouts_create, of<reeve_map>(), nullptr);
  of<reeve_traffic>() = made<reeve_traffic>(reeve_traffic_create, of<reeve_map>(), nullptr);
  for (int id = 0; id < 6; ++id) {
    const reeve_scout scout{sizeof scout, 3, id, REEVE_NONE, {id, 2}, {9, 9}, id};
    const reeve_mover mover{sizeof mover, 0, id, {id, 2}, REEVE_STRAIGHT_STEP};
    EXPECT_OK(reeve_scouts_put(of<reeve_scouts>(), &scout));
    EXPECT_OK(reeve_traffic_put(of<reeve_traffic>(), &mover));
    EXPECT_OK(reeve_traffic_set_door(of<reeve_traffic>(), {id, 1}, 0, &id, 1));
  }
  of<reeve_selection>() = made<reeve_selection>(reeve_selection_create, 0);
  const std::array<reeve_trip, 2> trips{{{{0, 0}, {5, 0}}, {{5, 0}, {0, 0}}}};
  of<reeve_planner>() = made<reeve_planner>(reeve_planner_create, of<reeve_map>(), trips.data(), 2);
  got<reeve_move_plan>(reeve_planner_solve, of<reeve_planner>(), REEVE_NONE);
  of<reeve_picture>() = made<reeve_picture>(reeve_picture_create);
  // Small tiles make an image, and the caption has words.
  const reeve_view view{sizeof view, 300, 300, 1, 1, {}, 1};
  EXPECT_OK(reeve_picture_draw_world(of<reeve_picture>(), of<reeve_world>(), &view, nullptr));
}

std::vector<Parameter> parameters_in(const std::string& declaration) {
  std::vector<Parameter> parameters;
  std::istringstream list(declaration.substr(0, declaration.size() - 1));
  for (std::string one; std::getline(list, one, ',');)
    parameters.push_back({one.substr(one.rfind(' ') + 1), one.find('*') != std::string::npos});
  return parameters;
}

template <class T>
std::vector<T> Caller::in_world(const auto& list) {
  return listed<T>(list, stage.of<reeve_world>());
}

std::int64_t Caller::wild() {
  constexpr std::int64_t most = std::numeric_limits<std::int32_t>::max();
  if (random.chance(60)) return random.between(-2, 20);
  return any<std::int64_t>({63,
                            64,
                            65,
                            250,
                            255,
                            256,
                            1000,
                            4096,
                            4097,
                            10'000,
                            -10'000,
                            1'000'000,
                            1 << 24,
                            100'000'000,
                            1'000'000'000,
                            most,
                            -most - 1,
                            std::int64_t{1} << 62,
                            std::numeric_limits<std::int64_t>::max(),
                            std::numeric_limits<std::int64_t>::min()});
}

void Caller::spoil(void* bytes, std::size_t size) {
  while (size >= 4 && random.chance(2 * mischief)) {
    const std::int64_t number = wild();
    const std::size_t width = size >= 8 && random.chance(20) ? 8 : 4;
    std::memcpy(static_cast<char*>(bytes) + width * random.below(static_cast<int>(size / width)), &number,
                width);
  }
}

const char* Caller::text() {
  std::string words = any<std::string>({"champion", "", "mine", "wood", "Tromsø", "meadow", "tank"});
  if (function_->name == "reeve_builtin_text") words = any(content_names("rules"));
  if (name() == "save") words = stage.save;
  if (function_->name == "reeve_traffic_load") words = said(reeve_traffic_save, stage.of<reeve_traffic>());
  if (function_->name == "reeve_scouts_load") {
    EXPECT_EQ(got<int>(reeve_scouts_resume, stage.of<reeve_scouts>(), 0), REEVE_REACHED);
    words = said(reeve_scouts_save, stage.of<reeve_scouts>(), nullptr);
  }
  if (name() == "source") {
    words = any(content_names("scenarios"));
    const char* folder = function_->name == "reeve_rules_create" ? "rules" : "scenarios";
    if (const auto whole = content_text(folder, words); whole && random.chance(50)) words = *whole;
  }
  if (!words.empty() && random.chance(mischief))
    words[random.below(length_of(words))] = static_cast<char>(random.below(256));
  return std::strcpy(static_cast<char*>(room(words.size() + 1)), words.c_str());
}

std::int64_t Caller::id() {
  if (!function_->name.starts_with("reeve_world") || random.chance(20)) return random.below(8);
  const auto units = in_world<reeve_unit>(reeve_world_units);
  const auto cities = in_world<reeve_city>(reeve_world_cities);
  if (!cities.empty() && random.chance(30)) return any(cities).id;
  return units.empty() ? 0 : any(units).id;
}

reeve_tile Caller::tile() {
  if (function_->name.starts_with("reeve_world") && random.chance(50)) {
    const auto structures = in_world<reeve_structure>(reeve_world_structures);
    const auto units = in_world<reeve_unit>(reeve_world_units);
    if (!structures.empty() && random.chance(60)) return any(structures).tile;
    if (!units.empty()) return any(units).tile;
  }
  const int side = random.chance(30) ? 3 : stage_side;
  return {random.below(side), random.below(side)};
}

void Caller::draw(std::int32_t& number) {
  const bool lies = random.chance(mischief / 5);
  if (name() == "size") {
    number = lies ? any<int>({0, -4, 3, 4000}) : size_;
  } else if (name() == "capacity" || name().ends_with("count")) {
    number = lies ? -1 : length_;
  } else if (random.chance(mischief)) {
    number = static_cast<std::int32_t>(wild());
  } else {
    number = name() == "player" ? random.below(2)
             : name() == "ai"   ? random.below(4)
                                : random.below(random.between(1, 10));
  }
}

void Caller::draw(std::int64_t& number) {
  number = random.chance(mischief) ? wild() : name() == "budget" ? random.below(3000) : id();
  if (function_->name.starts_with("reeve_planner"))
    number = number == REEVE_NONE ? 0 : std::min<std::int64_t>(number, 100'000);
  if (function_->name == "reeve_crafter_plan") number = std::min<std::int64_t>(number, 100'000);
}

void Caller::draw(reeve_tile& place) {
  place = tile();
  if (random.chance(50)) spoil(&place, sizeof place);
}

void Caller::draw(reeve_position& position) {
  position = {random.below(160) / 10.0, random.below(160) / 10.0};
  if (random.chance(mischief)) position.x = any<double>({-1e15, 1e15, 1e300, INFINITY, NAN, -0.1});
}

void Caller::draw(reeve_grid& grid) {
  grid = grid_of(stage_side, stage_side);
  if (random.chance(50))
    grid = {0,
            stage_side,
            stage_side,
            random.below(REEVE_HEX_EVEN_COLUMNS + 1),
            random.below(4),
            random.below(2),
            {},
            1};
}

void Caller::draw(reeve_search_options& options) {
  const auto flag = [&] { return random.below(2); };
  options = {0,      flag(), flag(),     flag(),         flag() * 1200, flag() * 300,
             flag(), flag(), REEVE_NONE, flag() * 30 - 1};
}

void Caller::draw(reeve_scout& scout) {
  scout = {0, random.between(1, 9), id(), random.between(-1, 7), tile(), tile(), random.below(7)};
}

void Caller::draw(reeve_order& order) {
  order = {0, random.below(2), tile(), REEVE_NONE, 0, 0, random.below(2)};
  switch (random.below(4)) {
    case 0: std::tie(order.target, order.escort) = std::pair(id(), random.below(2)); [[fallthrough]];
    case 1: order.range = random.below(4); return;
    case 2: order.formation = random.below(REEVE_AS_THEY_STAND + 1); return;
    default: order.use_ticks = random.below(4);
  }
}

void Caller::draw(reeve_state& state) {
  state = got<reeve_state>(reeve_world_get_state, stage.of<reeve_world>());
}

void Caller::draw(reeve_land& land) {
  land = {
      0, random.below(3), tile(), random.next() & random.next() & 15, random.between(-1, 1), random.below(3)};
}

void Caller::draw(reeve_player& player) {
  const int players = got<reeve_state>(reeve_world_get_state, stage.of<reeve_world>()).players;
  player = got<reeve_player>(reeve_world_get_player, stage.of<reeve_world>(), random.below(players));
}

void Caller::draw(reeve_city& city) {
  const auto cities = in_world<reeve_city>(reeve_world_cities);
  if (!cities.empty() && random.chance(70)) {
    city = any(cities);
    return;
  }
  city = got<reeve_city>(reeve_city_init);
  city.id = id();
  city.tile = tile();
}

void Caller::draw(reeve_unit& unit) {
  const auto units = in_world<reeve_unit>(reeve_world_units);
  unit = units.empty() || random.chance(20) ? got<reeve_unit>(reeve_unit_init) : any(units);
  if (unit.id < 0 || random.chance(20)) unit.id = random.below(60);
  if (random.chance(40)) unit.tile = tile();
  if (random.chance(20)) unit.type = random.below(5);
  if (random.chance(20)) unit.owner = random.below(2);
  if (random.chance(15)) unit.automated = 0;
}

void Caller::draw(reeve_structure& structure) {
  const auto all = in_world<reeve_structure>(reeve_world_structures);
  structure = {0, random.below(4), tile(), random.below(2), 5, tile(), 0, random.below(50)};
  if (!all.empty() && random.chance(40)) structure = any(all);
}

void Caller::draw(reeve_task& task) {
  task = {0,
          random.below(REEVE_AIM_MAKE + 1),
          tile(),
          random.between(-1, 3),
          random.below(4),
          random.below(40),
          random.below(40),
          REEVE_NONE,
          random.below(REEVE_WHY_SAVING + 1),
          id(),
          random.below(900),
          random.chance(50) ? id() : REEVE_NONE,
          random.chance(10) ? 0 : REEVE_NONE,
          random.chance(10) ? 0 : REEVE_NONE,
          random.below(90)};
}

void Caller::draw(reeve_command& command) {
  const auto advised = in_world<reeve_command>(reeve_world_commands);
  command = {0, random.below(16), id(), id(), id(), tile(), random.below(4), random.between(1, 3)};
  if (!advised.empty() && random.chance(50)) command = any(advised);
}

}  // namespace reeve::test
