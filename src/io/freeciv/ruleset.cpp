#include "io/freeciv/ruleset.hpp"

#include <fmt/format.h>

#include "base/util.hpp"

namespace reeve::freeciv {
namespace {

constexpr int most_turns = 10'000;
constexpr int most_files = 64;

void each_section(const SectionFile& file, std::string_view prefix, const auto& visit) {
  for (const Record& section : file.sections()) {
    if (section.head.key.starts_with(prefix)) visit(section);
  }
}

std::string_view rule_name(const Record& section) {
  return section[section.find("rule_name") != nullptr ? "rule_name" : "name"].text();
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

Requirements read_requirements(const Record& section, std::string_view key) {
  Requirements needs;
  for (const Record& row : section.table(key).rows)
    needs.push_back(
        {row["type"].text(), row["name"].text(), row["range"].text(), row.truth("present", true)});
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
          .pollution_turns = amount(section, "clean_pollution_time"),
          .fallout_turns = amount(section, "clean_fallout_time"),
          .irrigation = {-1, amount(section, "irrigation_time"), amount(section, "irrigation_food_incr")},
          .mining = {-1, amount(section, "mining_time"), amount(section, "mining_shield_incr")},
          .transform = {-1, amount(section, "transform_time")},
          .resources = section.names("resources"),
          .native_to = section.names("native_to"),
          .flags = section.names("flags")};
}

void read_results(const Record& section, std::vector<TerrainKind>& terrains) {
  const int self = index_of(terrains, rule_name(section));
  const auto result = [&](std::string_view key) {
    const std::string_view name = section.text(key, "no");
    if (name.empty() || name == "no" || name == "none") return -1;
    return name == "yes" ? self : static_cast<int>(&named_by(terrains, section[key]) - terrains.data());
  };
  terrains[self].irrigation.result = result("irrigation_result");
  terrains[self].mining.result = result("mining_result");
  terrains[self].transform.result = result("transform_result");
}

Extra read_extra(const Record& section) {
  return {.name = rule_name(section),
          .causes = section.names("causes"),
          .removed_by = section.names("rmcauses"),
          .conflicts = section.names("conflicts"),
          .flags = section.names("flags"),
          .needs = read_requirements(section, "reqs"),
          .removal_needs = read_requirements(section, "rmreqs"),
          .buildable = section.truth("buildable", true),
          .build_turns = amount(section, "build_time"),
          .removal_turns = amount(section, "removal_time"),
          .build_factor = std::clamp(section.number("build_time_factor", 1), 0, most_turns),
          .removal_factor = std::clamp(section.number("removal_time_factor", 1), 0, most_turns)};
}

Road read_road(const Record& section) {
  return {.step = section["move_cost"].number(-1, most_turns),
          .diagonal = same_name(section.text("move_mode", "FastAlways"), "FastAlways"),
          .gain = read_yields(section, "", "_incr"),
          .fixed_gain = read_yields(section, "", "_incr_const"),
          .percent = read_yields(section, "", "_bonus"),
          .flags = section.names("flags")};
}

std::vector<Rank> read_ranks(const Record& section) {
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

}  // namespace

Ruleset::Ruleset(const std::filesystem::path& data, std::string_view name) {
  const auto part = [&](const char* file) -> const SectionFile& { return open(data / name / file); };
  read_land(part("terrain.ruleset"));
  constexpr int format_of_3_0 = 10;
  const Record* header = files_.front().find("datafile");
  if (header != nullptr && header->number("format_version", 0) > format_of_3_0)
    later_format = header->find("format_version");
  read_units(part("units.ruleset"));
  read_bonuses(data, part("effects.ruleset"));
  read_cities(part("game.ruleset"), part("cities.ruleset"));
  each_section(part("buildings.ruleset"), "building_", [&](const Record& section) {
    buildings.push_back({rule_name(section), read_requirements(section, "obsolete_by")});
  });
  each_section(part("techs.ruleset"), "advance_", [&](const Record& section) {
    if (lists(section.names("flags"), "Bridge")) bridge_techs.push_back(rule_name(section));
  });
}

std::span<const Bonus> Ruleset::bonuses(std::string_view type) const {
  const auto found = bonuses_.find(type);
  return found == bonuses_.end() ? std::span<const Bonus>() : found->second;
}

const SectionFile& Ruleset::open(const std::filesystem::path& path) { return files_.emplace_back(path); }

void Ruleset::read_land(const SectionFile& file) {
  fragments = file["parameters"]["move_fragments"].number(1, 1000);
  each_section(file, "terrain_", [&](const Record& section) {
    // The mirror needs one more, for what the player has not discovered.
    if (count(terrains) == limits::kinds - 1)
      section.head.fail(fmt::format("it is over the limit of {} terrains", limits::kinds - 1));
    terrains.push_back(read_terrain(section));
  });
  each_section(file, "terrain_", [&](const Record& section) { read_results(section, terrains); });
  each_section(file, "extra_", [&](const Record& section) { extras.push_back(read_extra(section)); });
  each_section(file, "road_",
               [&](const Record& section) { named_by(extras, section["extra"]).road = read_road(section); });
  each_section(file, "resource_", [&](const Record& section) {
    named_by(extras, section["extra"]).resource = read_yields(section);
  });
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
  const std::vector<Rank> usual_ranks = read_ranks(file["veteran_system"]);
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
                     .flags = std::move(flags),
                     .class_flags = unit_class.flags,
                     .ranks = section.find("veteran_names") != nullptr ? read_ranks(section) : usual_ranks});
  });
}

void Ruleset::read_bonuses(const std::filesystem::path& data, const SectionFile& file) {
  each_section(file, "effect_", [&](const Record& section) {
    bonuses_[section["type"].text()].push_back(
        {std::clamp(section.number("value", 1), -most_turns, most_turns),
         read_requirements(section, "reqs")});
  });
  for (const Value& name : file.includes()) {
    if (count(files_) >= most_files) name.fail(fmt::format("it includes over {} files", most_files));
    read_bonuses(data, open(data / name.text()));
  }
}

void Ruleset::read_cities(const SectionFile& game, const SectionFile& cities) {
  const Record& style = game["civstyle"];
  const auto read = [&](const char* key, int& number, int most) {
    if (const Value* value = style.find(key)) number = value->number(0, most);
  };
  read("food_cost", appetite, 100);
  for (const Value& size : style["granary_food_ini"].items()) granary.push_back(size.number(1, 10'000));
  read("granary_food_inc", granary_step, 1000);
  read("init_city_radius_sq", city_radius_squared, limits::city_radius_squared);
  least_at_centre = read_yields(style, "min_city_center_");
  celebration_size = cities["parameters"].number("celebrate_size_limit", celebration_size);
  each_section(cities, "specialist_",
               [&](const Record& section) { specialists.push_back(rule_name(section)); });
}

}  // namespace reeve::freeciv
