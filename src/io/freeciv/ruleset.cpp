#include "io/freeciv/ruleset.hpp"

#include <fmt/format.h>

#include "base/util.hpp"

namespace reeve::freeciv {
namespace {

constexpr int most_turns = 10'000;

constexpr auto requirement_types = std::to_array<std::string_view>(
    {"AI",         "Building",      "CityStatus", "CityTile",     "Extra",        "ExtraFlag",
     "Gov",        "MinMoveFrags",  "MinSize",    "Nation",       "NationGroup",  "OutputType",
     "Specialist", "Tech",          "Terrain",    "TerrainAlter", "TerrainClass", "TerrainFlag",
     "UnitClass",  "UnitClassFlag", "UnitFlag",   "UnitState",    "UnitType"});

void each_section(const SectionFile& file, std::string_view prefix, const auto& visit) {
  for (const Record& section : file.sections()) {
    if (section.head.key.starts_with(prefix)) visit(section);
  }
}

/// A section whose keys all have defaults may be left out.
Record section_or_none(const SectionFile& file, std::string_view name) {
  const Record* section = file.find(name);
  return section != nullptr ? *section : Record{{&file, name}};
}

std::string_view rule_name(const Record& section) {
  const std::string_view name = section[section.find("rule_name") != nullptr ? "rule_name" : "name"].text();
  return name.starts_with('?') ? name.substr(name.find(':') + 1) : name;
}

/// A small amount, which is 0 if it is not given.
int amount(const Record& section, std::string_view key) {
  const Value* value = section.find(key);
  return value != nullptr ? value->number(-most_turns, most_turns) : 0;
}

/// Three keys, such as road_food_incr_pct, road_shield_incr_pct and road_trade_incr_pct.
Yields read_yields(const Record& section, std::string_view before = "", std::string_view after = "") {
  Yields yields{};
  for (int i = 0; i < count(outputs); ++i)
    yields[i] = amount(section, fmt::format("{}{}{}", before, outputs[i], after));
  return yields;
}

/// A requirement's name may be a number or a truth value, without quotes.
std::string_view name_or_literal(const Value& name) {
  return name.raw.find_first_of("\"'$*") == std::string_view::npos ? name.raw : name.text();
}

Requirements read_requirements(const Record& section, std::string_view key) {
  Requirements needs;
  for (const Record& row : section.table(key).rows) {
    Requirement need{row["type"].text(), name_or_literal(row["name"]), row["range"].text(),
                     row.truth("present", true)};
    for (const std::string_view type : requirement_types) {
      if (same_name(type, need.type)) need.type = type;
    }
    if (same_name(need.range, "Tile")) need.range = "Local";
    needs.push_back(need);
  }
  return needs;
}

auto& named_by(auto& entries, const Value& name) {
  const int index = index_of(entries, name.text());
  if (index < 0) name.fail(fmt::format("{} names \"{}\", which the rule set lacks", name.key, name.text()));
  return entries[index];
}

TerrainKind read_terrain(const Record& section) {
  return {.name = rule_name(section),
          .oceanic = same_name(section["class"].text(), "Oceanic"),
          .move = std::max(1, section["movement_cost"].number(0, 255)),
          .yields = read_yields(section),
          .road_percent = read_yields(section, "road_", "_incr_pct"),
          .road_turns = amount(section, "road_time"),
          .irrigation = {-1, amount(section, "irrigation_time"), amount(section, "irrigation_food_incr")},
          .mining = {-1, amount(section, "mining_time"), amount(section, "mining_shield_incr")},
          .cultivation = {-1, amount(section, "cultivate_time")},
          .planting = {-1, amount(section, "plant_time")},
          .transform = {-1, amount(section, "transform_time")},
          .resources = section.names("resources"),
          .native_to = section.names("native_to"),
          .flags = section.names("flags")};
}

void read_results(const Record& section, const Version& version, std::vector<TerrainKind>& terrains) {
  const int self = index_of(terrains, rule_name(section));
  const auto result = [&](std::string_view key) {
    const std::string_view name = section.text(key, "no");
    if (lists({"", "no", "none"}, name)) return -1;
    return same_name(name, "yes") ? self
                                  : static_cast<int>(&named_by(terrains, section[key]) - terrains.data());
  };
  const auto read_pair = [&](Alteration& building, const char* key, Alteration& change, const char* own_key) {
    if (version.cultivates_apart) {
      building.result = building.turns > 0 ? self : -1;
      change.result = result(own_key);
    } else if (result(key) == self) {
      building.result = self;
    } else {
      change = {result(key), building.turns};
    }
  };
  TerrainKind& terrain = terrains[self];
  read_pair(terrain.irrigation, "irrigation_result", terrain.cultivation, "cultivate_result");
  read_pair(terrain.mining, "mining_result", terrain.planting, "plant_result");
  terrain.transform.result = result("transform_result");
}

int factor(const Record& section, std::string_view key) {
  return std::clamp(section.number(key, 1), 0, most_turns);
}

int usual_cleaning_turns(const Record& terrain, const Cleaning& cleaning, std::string_view extra) {
  if (!cleaning.time_key.empty()) return amount(terrain, cleaning.time_key);
  for (const Record& row : terrain.table("extra_settings").rows) {
    if (same_name(row["extra"].text(), extra)) return amount(row, "removal_time");
  }
  return 0;
}

void read_cleaning(const Record& section, const Version& version, Extra& extra) {
  const auto* const cleaning = std::ranges::find_if(version.cleanings, [&](const Cleaning& kind) {
    return !kind.cause.empty() && lists(section.names("rmcauses"), kind.cause);
  });
  if (cleaning == version.cleanings.end()) return;
  extra.cleaning = &cleaning->labour;
  const int own = amount(section, "removal_time");
  each_section(*section.head.file, "terrain_", [&](const Record& terrain) {
    extra.cleaning_turns.push_back(own > 0 ? own
                                           : usual_cleaning_turns(terrain, *cleaning, extra.name) *
                                                 factor(section, "removal_time_factor"));
  });
}

Extra read_extra(const Record& section, const Version& version) {
  Extra extra{.name = rule_name(section),
              .causes = section.names("causes"),
              .conflicts = section.names("conflicts"),
              .bridged = section.names("bridged_over"),
              .native_to = section.names("native_to"),
              .flags = section.names("flags"),
              .needs = read_requirements(section, "reqs"),
              .removal_needs = read_requirements(section, "rmreqs"),
              .buildable = section.truth("buildable", true),
              .build_turns = amount(section, "build_time"),
              .build_factor = factor(section, "build_time_factor")};
  read_cleaning(section, version, extra);
  return extra;
}

void bridge_by_flags(std::vector<Extra>& extras) {
  const auto flagged = [](const Extra& extra, const char* flag) {
    return extra.road && lists(extra.road->flags, flag);
  };
  for (Extra& extra : extras) {
    if (!flagged(extra, "RequiresBridge")) continue;
    for (const Extra& other : extras) {
      if (flagged(other, "PreventsOtherRoads")) extra.bridged.push_back(other.name);
    }
  }
}

Road read_road(const Record& section) {
  return {.step = section["move_cost"].number(-1, most_turns),
          .diagonal = same_name(section.text("move_mode", "FastAlways"), "FastAlways"),
          .relaxed = same_name(section.text("move_mode", ""), "Relaxed"),
          .gain = read_yields(section, "", "_incr"),
          .fixed_gain = read_yields(section, "", "_incr_const"),
          .percent = read_yields(section, "", "_bonus"),
          .flags = section.names("flags"),
          .joins = section.names("integrates"),
          .first_needs = read_requirements(section, "first_reqs")};
}

std::vector<Rank> read_ranks(const Record& section) {
  if (section.find("veteran_power_fact") == nullptr) return {Rank{}};
  std::vector<Rank> ranks;
  for (const Value& power : section["veteran_power_fact"].items()) ranks.push_back({power.number(1, 10'000)});
  const std::vector<Value> moves = section["veteran_move_bonus"].items();
  const std::vector<Value> chances = section["veteran_work_raise_chance"].items();
  for (int i = 0; i < count(ranks); ++i) {
    ranks[i].extra_fragments = i < count(moves) ? moves[i].number() : 0;
    ranks[i].rises_by_work = i < count(chances) && chances[i].number() > 0;
  }
  return ranks;
}

/// The folder of a save's rule set, or else the other that the save allows.
std::string_view ruleset_name(const Save& save, const DataPath& path) {
  const Record& about = save.file()["savefile"];
  const Value& wanted = about["rulesetdir"];
  for (const std::string_view name : {wanted.text(), about.text("ruleset_alt_dir", wanted.text())}) {
    if (name.find('/') == std::string_view::npos && path.find_part(name, "terrain")) return name;
  }
  wanted.fail(
      fmt::format("the rule set \"{}\" is not in {}: install freeciv-data, or name its folder with "
                  "--freeciv-data or in FREECIV_DATA_PATH",
                  wanted.text(), path.listed()));
}

}  // namespace

Ruleset::Ruleset(const Save& save, const std::filesystem::path& data) : version_(&save.version()) {
  DataPath path(data, save.version().name);
  const std::string_view name = ruleset_name(save, path);
  const auto part = [&](std::string_view which) -> const SectionFile& {
    if (const auto found = path.find_part(name, which)) return files_.emplace_back(path.read(*found));
    save.file()["savefile"]["rulesetdir"].fail(
        fmt::format("the rule set \"{}\" has no {}.ruleset in {}", name, which, path.listed()));
  };
  if (const Version* stated = version_of_rules(part("terrain"))) version_ = stated;
  // Where two versions of Freeciv are installed, the path leads through the folders of both.
  for (DataPath rest = path; version_ != &save.version() && rest.pass_over(name);) {
    if (version_of_rules(SectionFile(rest.read(*rest.find_part(name, "terrain")))) != &save.version())
      continue;
    path = rest;
    version_ = &save.version();
    files_.clear();
    part("terrain");
  }
  read_land(file());
  read_units(part("units"));
  read_bonuses(part("effects"));
  const SectionFile& game = part("game");
  read_cities(game, part("cities"));
  if (const std::string_view enablers = version_->enablers_file; !enablers.empty())
    read_enablers(enablers == "game" ? game : part(enablers));
  each_section(part("buildings"), "building_", [&](const Record& section) {
    buildings.push_back(
        {rule_name(section), read_requirements(section, "obsolete_by"), section.number("build_cost", 0)});
  });
  read_science(game, part("techs"));
}

std::span<const Bonus> Ruleset::bonuses(std::string_view type) const {
  const auto found = bonuses_.find(type);
  return found == bonuses_.end() ? std::span<const Bonus>() : found->second;
}

void Ruleset::read_land(const SectionFile& file) {
  const Record parameters = section_or_none(file, "parameters");
  if (const Value* value = parameters.find("move_fragments")) fragments = value->number(1, 1000);
  long_diagonals = parameters.truth("pythagorean_diagonal", false);
  each_section(file, "terrain_", [&](const Record& section) {
    // The mirror needs one more, for what the player has not discovered.
    if (count(terrains) == limits::kinds - 1)
      section.head.fail(fmt::format("it is over the limit of {} terrains", limits::kinds - 1));
    terrains.push_back(read_terrain(section));
  });
  each_section(file, "terrain_", [&](const Record& section) { read_results(section, *version_, terrains); });
  each_section(file, "extra_",
               [&](const Record& section) { extras.push_back(read_extra(section, *version_)); });
  each_section(file, "road_",
               [&](const Record& section) { named_by(extras, section["extra"]).road = read_road(section); });
  each_section(file, "resource_", [&](const Record& section) {
    named_by(extras, section["extra"]).resource = read_yields(section);
  });
  if (!version_->lists_bridged) bridge_by_flags(extras);
}

void Ruleset::read_units(const SectionFile& file) {
  struct UnitClass {
    std::string_view name;
    int least_moves;
    Names flags;
  };
  std::vector<UnitClass> classes;
  each_section(file, "unitclass_", [&](const Record& section) {
    classes.push_back({rule_name(section), section.number("min_speed", 1), section.names("flags")});
  });
  const std::vector<Rank> usual_ranks = read_ranks(section_or_none(file, "veteran_system"));
  each_section(file, "unit_", [&](const Record& section) {
    const UnitClass& unit_class = named_by(classes, section["class"]);
    Names flags = section.names("flags");
    units.push_back({.name = rule_name(section),
                     .unit_class = unit_class.name,
                     .moves = std::min(section["move_rate"].number(0, most_turns), 100),
                     .least_moves = unit_class.least_moves,
                     .hit_points = section["hitpoints"].number(),
                     .vision = amount(section, "vision_radius_sq"),
                     .eats = amount(section, "uk_food"),
                     .armed = section["attack"].number() > 0 && !lists(flags, "NonMil"),
                     .stealthy = lists(flags, "Partial_Invis") ||
                                 !same_name(section.text("vision_layer", "Main"), "Main"),
                     .flags = std::move(flags),
                     .class_flags = unit_class.flags,
                     .ranks = section.find("veteran_names") != nullptr ? read_ranks(section) : usual_ranks});
  });
}

void Ruleset::read_bonuses(const SectionFile& file) {
  each_section(file, "effect_", [&](const Record& section) {
    Bonus bonus{std::clamp(section.number("value", 1), -most_turns, most_turns),
                read_requirements(section, "reqs")};
    // Like any other requirement that Reeve cannot judge, this leaves the effect out with a note.
    if (const Value* policy = section.find("multiplier"))
      bonus.needs.push_back({"Policy", policy->text(), "Player"});
    bonuses_[section["type"].text()].push_back(bonus);
  });
}

void Ruleset::read_enablers(const SectionFile& file) {
  each_section(file, "actionenabler_", [&](const Record& section) {
    // A worker stands on the tile that it improves, so both lists are about one place.
    Requirements needs = read_requirements(section, "actor_reqs");
    std::ranges::copy(read_requirements(section, "target_reqs"), std::back_inserter(needs));
    bonuses_[section["action"].text()].push_back({1, needs});
  });
}

void Ruleset::read_science(const SectionFile& game, const SectionFile& tree) {
  const Record research = section_or_none(game, "research");
  science.style = research.text("tech_cost_style", "Civ I|II");
  science.base_cost = research.number("base_tech_cost", science.base_cost);
  science.least_cost = research.number("min_tech_cost", science.base_cost);
  each_section(tree, "advance_", [&](const Record& section) {
    techs.push_back({rule_name(section),
                     {section.text("req1", ""), section.text("req2", "")},
                     section.number("cost", 0)});
    if (lists(section.names("flags"), "Bridge")) bridge_techs.push_back(rule_name(section));
  });
}

void Ruleset::read_cities(const SectionFile& game, const SectionFile& cities) {
  const Record style = section_or_none(game, "civstyle");
  const auto read = [&](const char* key, int& number, int most) {
    if (const Value* value = style.find(key)) number = value->number(0, most);
  };
  read("food_cost", appetite, 100);
  if (const Value* sizes = style.find("granary_food_ini")) {
    granary.clear();
    for (const Value& size : sizes->items()) granary.push_back(size.number(1, 10'000));
  }
  read("output_granularity", granularity, most_turns);
  read("granary_food_inc", granary_step, 1000);
  read("init_city_radius_sq", city_radius_squared, limits::city_radius_squared);
  least_at_centre = read_yields(style, "min_city_center_");
  celebration_size = section_or_none(cities, "parameters").number("celebrate_size_limit", celebration_size);
  each_section(cities, "specialist_",
               [&](const Record& section) { specialists.push_back(rule_name(section)); });
}

Ruleset ruleset_of(const Save& save, const std::filesystem::path& data) {
  Ruleset ruleset(save, data);
  if (&ruleset.version() != &save.version()) {
    ruleset.file()["datafile"]["format_version"].fail(fmt::format(
        "this rule set is of Freeciv {}, and the save of {}: name the folder of {}'s rule sets with "
        "--freeciv-data or FREECIV_DATA_PATH",
        ruleset.version().name, save.version().name, save.version().name));
  }
  return ruleset;
}

}  // namespace reeve::freeciv
