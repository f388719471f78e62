// A drawn colony under the built-in colony rules.
#pragma once

#include <map>
#include <set>

#include "reeve/ai/villagers.hpp"
#include "reeve/text/game.hpp"
#include "reeve/text/rules.hpp"
#include "support/support.hpp"
#include "world/lots.hpp"

namespace reeve::test {

/// ~ water, % mud, v a villager, S a stockpile; T tree, R rock, B bush, W well, # stone wall, D door, b bed,
/// s sawbench, o stove, f field; x the blueprint of a wooden wall that has its materials. Nobody has needs
/// unless `needs` is called.
struct DrawnColony {
  World world;
  Game game;
  Events events;

  explicit DrawnColony(const Drawing& rows, const std::string& more_rules = "")
      : world(*parse_rules("format = 2\nextends = 'colony'\n" + more_rules),
              *Grid::create({count(rows[0]), count(rows)})) {
    const std::map<char, std::string> features{
        {'T', "tree"}, {'R', "rock"}, {'B', "bush"},     {'W', "well"},  {'#', "stone wall"},
        {'D', "door"}, {'b', "bed"},  {'s', "sawbench"}, {'o', "stove"}, {'f', "field"}};
    for (int i = 0; i < world.grid.size(); ++i) {
      const Tile tile = world.grid.tile(i);
      const char letter = rows[tile.y][tile.x];
      world.land[i].terrain = letter == '~' ? 0 : letter == '%' ? 3 : 1;
      if (features.contains(letter)) world.land[i].features = only(feature(features.at(letter)));
      if (letter == 'S') village().hamlets.push_back({tile});
      if (letter == 'x') village().blueprints.push_back({tile, building("wooden wall"), {of("plank", 2)}});
      if (letter == 'v') world.put(UnitId{}).tile = tile;
    }
    for (Need& need : world.rules.village.needs) need.limit = 1'000'000;
  }

  /// Gives everyone a level of one need, which then kills as the rules have it.
  void needs(const std::string& name, int level) {
    const int need = named(world.rules.village.needs, name);
    world.rules.village.needs[need] = builtin_rules("colony")->village.needs[need];
    for (Unit& unit : world.units) unit.villager.needs[need] = level;
  }

  Village& village() { return world.players[0].village; }
  Villager& villager(int index = 0) { return world.units[index].villager; }
  [[nodiscard]] int feature(const std::string& name) const { return named(world.rules.features, name); }
  [[nodiscard]] int recipe(const std::string& name) const { return named(world.rules.recipes.recipes, name); }
  [[nodiscard]] int kind(const std::string& name) const {
    return named(world.rules.village.work_kinds, name);
  }
  [[nodiscard]] int building(const std::string& name) const {
    const std::vector<Building>& all = world.rules.village.buildings;
    return static_cast<int>(std::ranges::find(all, feature(name), &Building::feature) - all.begin());
  }
  [[nodiscard]] Amount of(const std::string& name, int amount) const {
    const auto& items = world.rules.recipes.items;
    return {static_cast<int>(std::ranges::find(items, name) - items.begin()), amount};
  }
  std::int64_t stock(const std::string& name, int store = 0) {
    return count_of(village().hamlets[store].stock, of(name, 1).item);
  }
  [[nodiscard]] bool stands(const std::string& name, Tile tile) const {
    return has(world.land[tile].features, feature(name));
  }

  void mark(Tile tile, Designation::Kind what = Designation::Kind::gather, int priority = 0) {
    EXPECT_EQ(*designate(world, 0, {&tile, 1}, what, priority), 1);
  }
  void plan(const std::string& name, const std::vector<Tile>& tiles, int priority = 0) {
    EXPECT_TRUE(place_blueprint(world, 0, building(name), tiles, priority));
  }
  void send(int index, Aim aim, Tile tile) { world.units[index].tasks.push_back({aim, tile}); }

  /// Who used a recipe, in order.
  [[nodiscard]] std::vector<std::int64_t> users(const std::string& name) const {
    std::vector<std::int64_t> ids;
    for (const Event& event : events) {
      if (event.what == Happening::used_recipe && event.value == recipe(name))
        ids.push_back(event.unit.value);
    }
    return ids;
  }
  [[nodiscard]] std::string why(Tile tile) const {
    const std::vector<VillageJob> jobs = village_jobs(world, 0, tile);
    return jobs.empty() ? "no job" : describe_job(world, jobs.front());
  }

  /// No command may be refused, and no two villagers may share a tile.
  void play(int turns) {
    for (int i = 0; i < turns; ++i) {
      for (const Event& event : game.step(world)) {
        ASSERT_NE(event.what, Happening::refused) << "turn " << world.turn << ": " << event.cause;
        events.push_back(event);
      }
      std::set<Tile> tiles;
      for (const Unit& unit : world.units) ASSERT_TRUE(tiles.insert(unit.tile).second);
    }
  }
};

}  // namespace reeve::test
