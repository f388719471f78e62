#include "io/microrts/mirror.hpp"

#include <map>

#include <nlohmann/json.hpp>

#include "io/fault.hpp"
#include "world/check.hpp"
#include "world/war/war.hpp"

namespace reeve::microrts {
namespace {

using Message = nlohmann::json;

/// The game's own numbers for its actions.
enum Verb : std::uint8_t { wait_verb, move_verb, harvest_verb, return_verb, produce_verb, attack_verb };
/// By its number for a direction.
constexpr std::array<Tile, 4> headings{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

/// The game does not say when it will stop, so the commander plays as if it never would.
constexpr int frame_limit = 1'000'000;
/// What a mine of the usual maps holds. It matters only in Reeve's own games under these rules.
constexpr int usual_mine = 25;

int whole(const Message& object, const char* key, int low, int high) {
  const Message& value = object.at(key);
  if (!value.is_number_integer() || value.get<std::int64_t>() < low || value.get<std::int64_t>() > high)
    throw Fault{{"\"" + std::string(key) + "\" must be a whole number from " + std::to_string(low) + " to " +
                 std::to_string(high)}};
  return value.get<int>();
}

int type_named(const Rules& rules, const Message& name) {
  const int type = named(rules.units, name.get<std::string>());
  if (type < 0) throw Fault{{"the unit table has no " + name.dump()}};
  return type;
}

UnitType unit_type_from(const Message& entry) {
  const auto stat = [&](const char* key, int low = 0) { return whole(entry, key, low, war::largest_stat); };
  const auto is = [&](const char* key) { return entry.at(key).get<bool>(); };
  UnitType type{.name = entry.at("name"), .moves = is("canMove") ? 1 : 0, .terrains = only(0)};
  Arms& arms = type.arms;
  arms.health = stat("hp", 1);
  arms.cost = stat("cost");
  arms.build_time = stat("produceTime", 1);
  arms.sight = std::min(stat("sightRadius"), limits::sight);
  if (is("canMove")) arms.step_time = stat("moveTime", 1);
  if (is("isStockpile")) arms.stores = only(0);
  if (is("canAttack")) {
    type.range = whole(entry, "attackRange", 1, war::longest_range);
    arms.damage = arms.air_damage = stat("maxDamage");
    arms.scatter = arms.damage - whole(entry, "minDamage", 0, arms.damage);
    arms.aim_time = stat("attackTime", 1);
  }
  if (is("canHarvest")) {
    arms.gathers = only(0);
    arms.load = stat("harvestAmount", 1);
    arms.gather_time = stat("harvestTime", 1);
    arms.unload_time = stat("moveTime", 1);  // The game takes this for a return, and not `returnTime`.
  }
  type.look.symbol = !is("canMove")     ? (is("isStockpile") ? Symbol::houses : Symbol::hut)
                     : is("canHarvest") ? Symbol::worker
                                        : Symbol::soldier;
  return type;
}

Tile tile_in(const World& world, const Message& object) {
  return {whole(object, "x", 0, world.grid.width() - 1), whole(object, "y", 0, world.grid.height() - 1)};
}

std::int64_t id_in(const Message& object) {
  const auto id = object.at("ID").get<std::int64_t>();
  if (id < 0 || id > std::int64_t{1} << 60) throw Fault{{"a unit's \"ID\" is out of range"}};
  return id;
}

void mirror_units(World& world, const Message& units) {
  std::vector<Unit> before = std::exchange(world.units, {});
  world.lodes.clear();
  for (Land& land : world.land) land.features = 0;
  if (units.size() > static_cast<std::size_t>(world.grid.size()))
    throw Fault{{"there are more units than tiles"}};
  for (const Message& entry : units) {
    const Tile tile = tile_in(world, entry);
    const int carried = whole(entry, "resources", 0, war::most_metal - 1);
    const int owner = whole(entry, "player", -1, count(world.players) - 1);
    if (owner < 0) {
      world.land[tile].features = only(0);
      world.lodes.push_back({tile, std::max(1, carried)});
      continue;
    }
    Unit& unit = world.put(UnitId{id_in(entry)});
    unit.owner = owner;
    unit.type = type_named(world.rules, entry.at("type"));
    unit.tile = tile;
    const int health = world.rules.units[unit.type].arms.health;
    unit.wounds = std::max(0, health - whole(entry, "hitpoints", 1, war::most_metal));
    unit.cargo.amount = std::min(carried, war::largest_stat);
    const auto known = std::ranges::lower_bound(before, unit.id, {}, &Unit::id);
    if (known != before.end() && known->id == unit.id && known->type == unit.type)
      unit.tasks = std::move(known->tasks);
  }
  std::ranges::sort(world.lodes, {}, &Lode::tile);
}

/// A wait is as good as unloading nothing. What the game pays for at the end, Reeve does at the start.
void mirror_action(World& world, Unit& unit, int began, const Message& action) {
  const Arms& arms = world.rules.units[unit.type].arms;
  const auto beside = [&] {
    const Tile heading = headings[whole(action, "parameter", 0, 3)];
    const Tile tile{unit.tile.x + heading.x, unit.tile.y + heading.y};
    return world.grid.contains(tile) ? tile : unit.tile;
  };
  switch (whole(action, "type", wait_verb, attack_verb)) {
    case move_verb: unit.activity = {Doing::stepping, beside(), began + arms.step_time}; break;
    case harvest_verb: unit.activity = {Doing::gathering, beside(), began + arms.gather_time}; break;
    case return_verb: unit.activity = {Doing::unloading, beside(), began + arms.unload_time}; break;
    case attack_verb: unit.activity = {Doing::aiming, tile_in(world, action), began + arms.aim_time}; break;
    case produce_verb: {
      const int type = type_named(world.rules, action.at("unitType"));
      unit.activity = {Doing::making, beside(), began + world.rules.units[type].arms.build_time, type};
      war::credit(world.players[unit.owner].side, 0, -world.rules.units[type].arms.cost);
      break;
    }
    default:
      unit.activity = {
          Doing::unloading, unit.tile,
          began + (action.contains("parameter") ? whole(action, "parameter", -1, frame_limit) : 0)};
  }
}

/// The game's action for a command, or null.
struct Translator {
  const World& world;
  const Unit& unit;

  [[nodiscard]] Message toward(Verb verb, Tile tile) const {
    const auto heading = std::ranges::find(headings, Tile{tile.x - unit.tile.x, tile.y - unit.tile.y});
    return heading == headings.end() ? Message()
                                     : Message{{"type", verb}, {"parameter", heading - headings.begin()}};
  }
  Message operator()(const Move& move) const { return toward(move_verb, move.to); }
  Message operator()(const Gather& gather) const { return toward(harvest_verb, gather.tile); }
  Message operator()(const Unload& unload) const { return toward(return_verb, unload.tile); }
  Message operator()(const Make& make) const {
    Message action = toward(produce_verb, make.tile);
    action["unitType"] = world.rules.units[make.type].name;
    return action;
  }
  Message operator()(const Attack& attack) const {
    const Tile tile = world.find(attack.target)->tile;
    return {{"type", attack_verb}, {"x", tile.x}, {"y", tile.y}};
  }
  Message operator()(const auto& /*other*/) const { return {}; }
};

}  // namespace

Rules rules_from(const Message& table) {
  Rules rules{.name = "microrts", .fragments = 1, .stacking = false};
  rules.terrains = {{.name = "ground"}, {.name = "wall", .water = true, .cities = false}};
  rules.features = {{.name = "mine", .look = {.symbol = Symbol::ore}, .blocks = true}};
  rules.war = {
      .turn_limit = frame_limit, .luck = 0, .supplies = {{"ore", 5, 0, 0, usual_mine}}, .round_ranges = true};
  std::vector<const Message*> entries;
  for (const Message& entry : table.at("unitTypes")) {
    if (entry.at("isResource").get<bool>()) continue;
    if (count(entries) == limits::kinds) throw Fault{{"the table has more unit types than the limit of 64"}};
    rules.war.vital |= only(count(entries));
    entries.push_back(&entry);
    rules.units.push_back(unit_type_from(entry));
  }
  for (int maker = 0; maker < count(entries); ++maker) {
    for (const Message& name : entries[maker]->at("produces"))
      rules.units[type_named(rules, name)].arms.made_by |= only(maker);
  }
  if (const Result<> sound = check_rules(rules); !sound) throw Fault{sound.error()};
  return rules;
}

World world_from(const Rules& rules, const Message& state) {
  const Message& map = state.at("pgs");
  const Shape shape{whole(map, "width", 1, limits::map_side), whole(map, "height", 1, limits::map_side),
                    Layout::square, false};
  const auto& terrain = map.at("terrain").get_ref<const std::string&>();
  if (count(terrain) != shape.width * shape.height || terrain.find_first_not_of("01") != std::string::npos)
    throw Fault{{"\"terrain\" must be a 0 or a 1 for each tile, without compression"}};
  World world(rules, *Grid::create(shape), 2);
  for (int tile = 0; tile < count(terrain); ++tile) world.land[tile].terrain = terrain[tile] == '1' ? 1 : 0;
  return world;
}

void mirror(World& world, const Message& state) {
  const Message& map = state.at("pgs");
  world.turn = whole(state, "time", 0, frame_limit - 1);
  for (const Message& player : map.at("players"))
    world.players[whole(player, "ID", 0, 1)].side.metal = whole(player, "resources", 0, war::most_metal);
  mirror_units(world, map.at("units"));
  for (const Message& entry : state.at("actions")) {
    if (Unit* unit = world.find(UnitId{id_in(entry)}))
      mirror_action(world, *unit, whole(entry, "time", 0, world.turn), entry.at("action"));
  }
}

Message actions_for(const World& world, const Advice& advice) {
  std::map<UnitId, Message> orders;
  for (const Command& command : advice.commands) {
    const Unit* unit = world.find(unit_of(command));
    if (unit == nullptr) continue;
    if (Message action = std::visit(Translator{world, *unit}, command); action.contains("type"))
      orders.try_emplace(unit->id, std::move(action));
  }
  Message actions = Message::array();
  for (const Unit& unit : world.units) {
    if (unit.owner != advice.player || war::is_busy(unit)) continue;
    const auto order = orders.find(unit.id);
    actions.push_back(
        {{"unitID", unit.id.value},
         {"unitAction",
          order != orders.end() ? order->second : Message{{"type", wait_verb}, {"parameter", 1}}}});
  }
  return actions;
}

}  // namespace reeve::microrts
