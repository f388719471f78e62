#include "io/freeciv/mirror.hpp"

#include "base/util.hpp"
#include "io/freeciv/orders.hpp"

namespace reeve::freeciv {
namespace {

bool shares_sight(const Seat& giver, int player) {
  return giver.number == player ||
         giver.section->row("diplstate", player).truth("gives_shared_vision", false);
}

void mirror_players(const Realm& realm, Mirror& mirror) {
  for (const Seat& seat : realm.seats)
    mirror.world.players[seat.number].name = seat.section->text("name", "");
  Player& self = mirror.world.players[mirror.player];
  self.workers.weights = mirror.world.rules.weights();  // As they are, and not balanced by scarcity.
  for (const Seat& seat : realm.seats) {
    const int other = seat.number;
    if (other == mirror.player) continue;
    const std::string_view state = realm.seat().section->row("diplstate", other).text("current", "War");
    if (lists({"Alliance", "Team"}, state)) self.allies |= only(other);
    if (lists({"War", "Never met"}, state)) self.enemies |= only(other);
  }
  if (lists(realm.seat().section->names("flags"), "ai"))
    mirror.translation.notes.push_back(self.name +
                                       " is an AI player, which ignores orders until a human takes over");
}

/// The true map where the player sees it, and the player's memory of it elsewhere.
void mirror_land(const Realm& realm, const Layer<std::uint8_t>& seen, Mirror& mirror) {
  const Save& save = realm.save;
  const Record& map = save.file()["map"];
  const Record& memory = *realm.seat().section;
  World& world = mirror.world;
  const int unknown = count(realm.ruleset.terrains);
  const int last_player = count(world.players) - 1;
  const Layer<std::uint8_t> known = save.discovered(mirror.player);
  const Layer<Land> land = save.land(world.rules, map);
  const Layer<int> owners = save.numbers(map, "owner", last_player);
  // A game without fog has no memories, and borders are fogged only on request.
  const Layer<Land> old_land =
      memory.find("map_t0000") ? save.land(world.rules, memory, "map_", unknown) : land;
  const Layer<int> old_owners =
      memory.find("map_owner0000") ? save.numbers(memory, "map_owner", limits::players - 1) : owners;
  for (int tile = 0; tile < world.grid.size(); ++tile) {
    world.land[tile].terrain = static_cast<std::uint8_t>(unknown);
    if (known[tile] == 0) continue;
    const int owner = seen[tile] != 0 ? owners[tile] : old_owners[tile];
    world.land[tile] = seen[tile] != 0 ? land[tile] : old_land[tile];
    world.land[tile].owner = static_cast<std::int8_t>(owner <= last_player ? owner : -1);
  }
}

/// Keeps the workers from improving allies' land and from entering huts, which may hold barbarians.
void set_bounds(Mirror& mirror) {
  World& world = mirror.world;
  Player& self = world.players[mirror.player];
  for (int tile = 0; tile < world.grid.size(); ++tile) {
    const Land& land = world.land[tile];
    if (land.owner >= 0 && has(self.allies, land.owner)) self.workers.locked.push_back(world.grid.tile(tile));
    if ((land.features & mirror.translation.huts) != 0) self.workers.avoided.push_back(world.grid.tile(tile));
  }
  for (const City& city : world.cities) {
    if (city.owner == mirror.player) std::erase(self.workers.avoided, city.tile);
  }
  for (std::vector<Tile>* tiles : {&self.workers.locked, &self.workers.avoided}) {
    std::ranges::sort(*tiles);
    tiles->erase(std::unique(tiles->begin(), tiles->end()), tiles->end());
  }
}

/// Whether it was saved after the cities' turn.
bool is_between_turns(const Realm& realm) {
  const Record& game = realm.save.file()["game"];
  const bool together = same_name(game.text("phase_mode", "Concurrent"), "Concurrent");
  return game.number("phase", 0) >= (together ? 1 : count(realm.seats));
}

/// The server runs no orders in the turn that it loads, so the mirror plays that turn out.
void begin_next_turn(const Realm& realm, World& world) {
  is_between_turns(realm) ? advance_workers(world) : end_turn(world);
  for (Player& player : world.players) player.tally = {};
}

/// Plans count on the tech in research. Orders do not, since a rehearsal grants no traits.
void expect_tech(const Realm& realm, Mirror& mirror) {
  World& world = mirror.world;
  const int trait = realm.next_tech ? index_of(world.rules.traits, realm.next_tech->name) : -1;
  if (trait < 0) return;
  const int turn =
      realm.save.file()["game"]["turn"].number() + realm.next_tech->turns + (is_between_turns(realm) ? 1 : 0);
  world.players[mirror.player].expected.push_back({trait, std::max(turn, world.turn + 1)});
}

}  // namespace

Layer<std::uint8_t> tiles_in_sight(const Realm& realm) {
  const Save& save = realm.save;
  const Grid& grid = save.atlas().grid();
  if (!save.settings().truth("fogofwar", true)) return Layer<std::uint8_t>(grid, 1);
  Layer<std::uint8_t> seen(grid);
  const auto look_from = [&](const Record& row, int radius_squared) {
    for (const Tile tile : grid.within(save.tile_of(row), radius_squared)) seen[tile] = 1;
  };
  const int city_sight =
      std::max(realm.bonus("City_Vision_Radius_Sq", {}), realm.ruleset.city_radius_squared);
  for (const Seat& seat : realm.seats) {
    if (!shares_sight(seat, realm.seat().number)) continue;
    for (const Record& city : seat.cities.rows) look_from(city, city_sight);
    for (const Record& unit : seat.units.rows) look_from(unit, realm.kind_of(unit).vision);
  }
  if (realm.seat().section->truth("border_vision", false) ||
      lists({"SEE_INSIDE", "EXPAND"}, save.settings().text("borders", ""))) {
    const Layer<int> owners = save.numbers(save.file()["map"], "owner", limits::players - 1);
    for (int tile = 0; tile < grid.size(); ++tile) {
      if (owners[tile] == realm.seat().number) seen[tile] = 1;
    }
  }
  return seen;
}

void avoid_zone(Mirror& mirror, Tile centre) {
  for (const auto& next : mirror.world.grid.neighbours(centre))
    mirror.world.players[mirror.player].workers.avoided.push_back(next.tile);
}

Mirror::Mirror(const Realm& realm, Moment moment)
    : translation(translate(realm)),
      world(translation.rules, realm.save.atlas().grid(), realm.seats.back().number + 1),
      player(realm.seat().number),
      punctual(translation.punctual) {
  const Layer<std::uint8_t> seen = tiles_in_sight(realm);
  mirror_players(realm, *this);
  mirror_land(realm, seen, *this);
  mirror_cities(realm, *this);
  mirror_units(realm, seen, *this);
  set_bounds(*this);
  for (const std::string& doubt : realm.doubts()) translation.note(doubt);
  if (const Result<> sound = check(world); !sound) realm.save.file().fail(nullptr, sound.error().cause);
  world.turn = realm.save.file()["game"]["turn"].number(0, 1'000'000);
  if (moment == Moment::next_turn) begin_next_turn(realm, world);
  expect_tech(realm, *this);
  recover_tasks(realm, *this);
}

}  // namespace reeve::freeciv
