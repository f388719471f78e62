#include "io/freeciv/realm.hpp"

#include <charconv>

#include <fmt/format.h>

#include "base/util.hpp"

namespace reeve::freeciv {
namespace {

int find_seat(const Save& save, const std::vector<Seat>& seats, std::string_view player) {
  std::string all;
  while (player.size() > 1 && player[0] == '0' &&
         player.find_first_not_of("0123456789") == std::string_view::npos)
    player.remove_prefix(1);
  for (const char* key : {"", "name", "nation", "username"}) {
    for (int i = 0; i < count(seats); ++i) {
      const std::string number = std::to_string(seats[i].number);
      const std::string_view name = seats[i].section->text(key, number);
      if (same_name(name, player) && name != "Unassigned") return i;
    }
  }
  for (const Seat& seat : seats)
    all += fmt::format("{}{} ({})", all.empty() ? "" : ", ", seat.number, seat.section->text("name", ""));
  save.file().fail(nullptr, all.empty() ? "it is a map with no players"
                                        : fmt::format("there is no player \"{}\", only {}", player, all));
}

std::optional<bool> unit_is(const UnitKind* unit, const Requirement& need) {
  if (need.type == "UnitType") return unit != nullptr && same_name(unit->name, need.name);
  if (need.type == "UnitFlag") return unit != nullptr && lists(unit->flags, need.name);
  if (need.type == "UnitClass") return unit != nullptr && same_name(unit->unit_class, need.name);
  if (need.type == "UnitClassFlag") return unit != nullptr && lists(unit->class_flags, need.name);
  if (unit == nullptr) return std::nullopt;
  // A job that waits for the next turn's movement ends no later than one that is begun with none left.
  if (need.type == "MinMoveFrags" && need.name == "1") return true;
  if (need.type != "UnitState") return std::nullopt;
  if (same_name(need.name, "Transported")) return false;
  if (lists({"OnLivableTile", "OnNativeTile"}, need.name)) return true;
  return std::nullopt;
}

void add_missing(Names& names, const Names& more) {
  for (const std::string_view name : more) {
    if (!contains(names, name)) names.push_back(name);
  }
}

}  // namespace

std::optional<bool> terrain_is(const Ruleset& ruleset, const TerrainKind& terrain, const Requirement& need) {
  if (need.type == "Terrain") return same_name(terrain.name, need.name);
  if (need.type == "TerrainClass") return same_name(need.name, "Oceanic") == terrain.oceanic;
  if (need.type == "TerrainFlag") return lists(terrain.flags, need.name);
  if (need.type != "TerrainAlter") return std::nullopt;
  const auto self = &terrain - ruleset.terrains.data();
  if (same_name(need.name, "CanIrrigate")) return terrain.irrigation.result == self;
  if (same_name(need.name, "CanMine")) return terrain.mining.result == self;
  if (same_name(need.name, "CanRoad")) return terrain.road_turns > 0;
  return std::nullopt;
}

std::string depending_on(std::string_view what, const Requirement& need) {
  return fmt::format("{}, where it depends on {} \"{}\" at {} range", what, need.type, need.name, need.range);
}

Realm::Realm(const Save& game, const Ruleset& game_rules, std::string_view player)
    : save(game),
      ruleset(game_rules),
      seats(game.seats()),
      seat_(find_seat(game, seats, player)),
      government_((*seat().section)["government_name"].text()) {
  const std::optional<Record> research = read_techs();
  read_towns();
  add_coming_buildings();
  if (research) next_tech = coming_tech(*this, *research);
}

std::optional<Record> Realm::read_techs() {
  const Names names = save.numbering("technology");
  const bool pooled = save.settings().truth("team_pooled_research", true);
  const int number = pooled ? seat().section->number("team_no", seat().number) : seat().number;
  std::optional<Record> own;
  for (const Record& research : save.file()["research"].table("r").rows) {
    const Names done = chosen(names, research["done"]);
    if (research["number"].number() == number) {
      techs_ = done;
      own = research;
    }
    add_missing(world_techs_, done);
  }
  return own;
}

void Realm::read_towns() {
  const Names names = save.numbering("improvement");
  // Rule sets ask about the whole world's buildings and techs only for wonders, which everyone hears of.
  for (const Seat& other : seats) {
    for (const Record& row : other.cities.rows)
      add_missing(world_buildings_, chosen(names, row["improvements"]));
  }
  world_buildings_ = standing(world_buildings_);
  for (const Record& row : seat().cities.rows) {
    const int size = row["size"].number(1, 255);
    towns.push_back({.row = &row,
                     .tile = save.tile_of(row),
                     .size = size,
                     .celebrating = row.truth("was_happy", false) && size >= ruleset.celebration_size,
                     .buildings = chosen(names, row["improvements"])});
    Town& town = towns.back();
    std::erase_if(town.buildings, [&](std::string_view name) { return !contains(world_buildings_, name); });
    add_missing(buildings_, town.buildings);
  }
}

void Realm::add_coming_buildings() {
  // A job that is chosen now takes about so long to pay, so it might as well be chosen for the city to come.
  constexpr int soon = 10;
  for (Town& town : towns) {
    const std::optional<Coming> next = coming_building(*this, *town.row);
    if (!next || next->turns > soon) continue;
    Town later = town;
    add_missing(later.buildings, standing({next->name}));
    // A new palace takes the place of the old, which is more than one city's change.
    if (bonus("Gov_Center", {.town = &later}) == bonus("Gov_Center", {.town = &town})) town = later;
  }
}

Names Realm::standing(const Names& buildings) const {
  Names left = buildings;
  for (const Building& building : ruleset.buildings) {
    const auto met = [&](const Requirement& need) { return meets(need, {}).value_or(false); };
    if (std::ranges::any_of(building.obsolete_by, met)) std::erase(left, building.name);
  }
  return left;
}

const UnitKind& Realm::kind_of(const Record& unit) const {
  const Value& name = unit["type_by_name"];
  const int index = index_of(ruleset.units, name.text());
  if (index < 0) name.fail(fmt::format("the rule set has no unit \"{}\"", name.text()));
  return ruleset.units[index];
}

bool Realm::works(const UnitKind& kind) const {
  const auto walks_on = [&](const TerrainKind& terrain) {
    return !terrain.oceanic && lists(terrain.native_to, kind.unit_class);
  };
  return lists(kind.flags, "Settlers") && kind.moves > 0 && std::ranges::any_of(ruleset.terrains, walks_on);
}

std::optional<bool> Realm::building_present(const Requirement& need, const Town* town) const {
  if (same_name(need.range, "World")) return lists(world_buildings_, need.name);
  if (same_name(need.range, "Player")) return has_building(need.name);
  if (same_name(need.range, "City") && town != nullptr) return lists(town->buildings, need.name);
  const auto has_it = [&](const Town& other) { return lists(other.buildings, need.name); };
  if (same_name(need.range, "City") && std::ranges::any_of(towns, has_it)) return std::nullopt;
  const Names& within_reach = lists({"City", "Continent"}, need.range) ? buildings_ : world_buildings_;
  return lists(within_reach, need.name) ? std::nullopt : std::optional(false);
}

std::optional<bool> Realm::celebrating(const Town* town) const {
  if (town != nullptr) return town->celebrating;
  return std::ranges::any_of(towns, &Town::celebrating) ? std::nullopt : std::optional(false);
}

std::optional<bool> Realm::is_present(const Requirement& need, const Subject& subject) const {
  if (need.type == "Building") return building_present(need, subject.town);
  if (need.type == "CityStatus" && same_name(need.name, "Celebration")) return celebrating(subject.town);
  if (need.type == "OutputType") return same_name(need.name, subject.output);
  if (need.type == "Gov") return same_name(need.name, government_);
  if (need.type == "Tech") return lists(same_name(need.range, "World") ? world_techs_ : techs_, need.name);
  if (need.type == "Specialist") return same_name(need.name, subject.specialist);
  if (need.type == "Nation") return same_name(need.name, seat().section->text("nation", ""));
  // Only a human's units keep to their orders, and no human leads the barbarians.
  if (need.type == "AI" || (need.type == "NationGroup" && same_name(need.name, "Barbarian"))) return false;
  if (need.type == "MinSize" && subject.town != nullptr) {
    int size = 0;
    std::from_chars(need.name.data(), need.name.data() + need.name.size(), size);
    return subject.town->size >= size;
  }
  if (need.type.starts_with("Unit") || need.type == "MinMoveFrags") return unit_is(subject.unit, need);
  if (subject.terrain == nullptr || !same_name(need.range, "Local")) return std::nullopt;
  return terrain_is(ruleset, *subject.terrain, need);
}

std::optional<bool> Realm::meets(const Requirement& need, const Subject& subject) const {
  const std::optional<bool> present = is_present(need, subject);
  return present ? std::optional(*present == need.present) : std::nullopt;
}

int Realm::bonus(std::string_view type, const Subject& subject) const {
  const auto unmet = [&](const Requirement& need) { return meets(need, subject) == false; };
  const auto open = [&](const Requirement& need) { return !meets(need, subject).has_value(); };
  int sum = 0;
  for (const Bonus& effect : ruleset.bonuses(type)) {
    if (std::ranges::any_of(effect.needs, unmet)) continue;
    const auto doubt = std::ranges::find_if(effect.needs, open);
    if (doubt == effect.needs.end()) {
      sum += effect.value;
    } else if (const std::string words = depending_on(type, *doubt); !contains(doubts_, words)) {
      doubts_.push_back(words);
    }
  }
  return sum;
}

}  // namespace reeve::freeciv
