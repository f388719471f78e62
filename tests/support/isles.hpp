// A small game of two players, drawn as text and watched for stalls.
#pragma once

#include <map>

#include "base/util.hpp"
#include "game/watchdog.hpp"
#include "reeve/ai/empires.hpp"
#include "reeve/text/game.hpp"
#include "support/support.hpp"
#include "world/cities.hpp"

namespace reeve::test {

/// ~ is sea, ^ a mountain, which holds no city, and anything else grassland. The first player has a city at
/// C, a settler at s, a worker at w and a ferry at f; the second has a city at R. Nothing is built until
/// `produce`.
class Isles {
 public:
  explicit Isles(Drawing drawing)
      : rows(std::move(drawing)),
        world(*builtin_rules("archipelago"), *Grid::create({count(rows[0]), count(rows)}), 2) {
    world.rules.cities.builds = 0;
    world.rules.traits.clear();
    std::erase_if(world.rules.jobs, [](const Job& job) { return job.when.traits != 0; });
    for (Player& player : world.players) player.workers.method = WorkerMethod::staged;
    for (int i = 0; i < world.grid.size(); ++i) {
      const char sign = rows[i / world.grid.width()][i % world.grid.width()];
      const char* terrain = sign == '~' || sign == 'f' ? "coast" : sign == '^' ? "mountains" : "grassland";
      world.land[i].terrain = static_cast<std::uint8_t>(named(world.rules.terrains, terrain));
    }
    const std::map<char, std::string> units{{'s', "settler"}, {'w', "worker"}, {'f', "ferry"}};
    for (int i = 0; i < world.grid.size(); ++i) {
      const Tile tile = world.grid.tile(i);
      const char sign = rows[tile.y][tile.x];
      if (sign == 'C' || sign == 'R') found_city(world, sign == 'C' ? 0 : 1, tile);
      if (units.contains(sign)) add(units.at(sign), tile);
    }
  }

  [[nodiscard]] Tile at(char letter) const { return mark(rows, letter); }
  [[nodiscard]] int type(const std::string& name) const { return named(world.rules.units, name); }
  [[nodiscard]] Unit& first(const std::string& name) {
    return *std::ranges::find(world.units, type(name), &Unit::type);
  }
  [[nodiscard]] int number(const std::string& name) const {
    return static_cast<int>(std::ranges::count(world.units, type(name), &Unit::type));
  }
  [[nodiscard]] int times(Happening what) const {
    return static_cast<int>(std::ranges::count(log, what, &Event::what));
  }
  /// The tiles that a unit has stepped onto, in order.
  [[nodiscard]] std::vector<Tile> track(UnitId unit) const {
    std::vector<Tile> tiles;
    for (const Event& event : log) {
      if (event.what == Happening::moved && event.unit == unit) tiles.push_back(event.tile);
    }
    return tiles;
  }

  /// The second player's units stand still.
  UnitId add(const std::string& name, Tile tile, int owner = 0) {
    Unit& unit = world.put(UnitId{});
    unit = {.id = unit.id, .owner = owner, .type = type(name), .tile = tile, .automated = owner == 0};
    return unit.id;
  }
  void produce(std::initializer_list<std::string> names) {
    for (const std::string& name : names) world.rules.cities.builds |= only(type(name));
  }

  void play(int turns) {
    for (int turn = 0; turn < turns; ++turn) {
      const Events events = game.step(world);
      watchdog.observe(world, events);
      log.insert(log.end(), events.begin(), events.end());
    }
  }
  /// False if it has not come about within some turns.
  [[nodiscard]] bool play_until(const std::function<bool()>& done, int most = 40) {
    for (; most > 0 && !done(); --most) play(1);
    return done();
  }
  [[nodiscard]] bool play_until(Happening what, int total = 1, int most = 40) {
    return play_until([&] { return times(what) >= total; }, most);
  }

  Drawing rows;
  World world;
  Game game;
  Watchdog watchdog;
  Events log;
};

}  // namespace reeve::test
