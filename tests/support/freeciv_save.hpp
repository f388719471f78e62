// Small Freeciv saves, drawn as text, for the rule sets that are installed.
#pragma once

#include <map>
#include <sstream>

#include "support/support.hpp"

namespace reeve::test {

/// Player 0 is Ada and player 1 is Ben. It is turn 10, saved after the cities' turn.
struct FreecivSave {
  struct Unit {
    Tile tile;
    int owner = 0;
    std::string type = "Workers";
    std::map<std::string, std::string> cells;  ///< In place of those of an idle unit.
  };
  struct City {
    Tile tile;
    int size = 1;
    std::vector<std::string> buildings;
    std::string building = "Coinage";
    int shields = 0;  ///< In stock. It makes one a turn.
  };

  /// Freeciv's letters: g grassland, p plains, f forest, h hills, d desert, and a space for ocean.
  Drawing terrain;
  std::map<std::string, std::vector<Tile>> extras;
  std::vector<City> cities;  ///< Ada's, with ids from 100.
  std::vector<Unit> units;   ///< With ids from 200.
  std::vector<std::string> techs;
  std::vector<Tile> undiscovered;
  std::vector<Tile> foreign;  ///< Within Ben's border.
  std::string ruleset = "classic";
  std::string topology;
  std::string government = "Monarchy";
  std::string relation = "Peace";
  int version = 40;  ///< 50 for Freeciv 3.1, and 60 for 3.2.
  std::string wrap;  ///< From 3.2 on, it is no part of the topology.
  std::string research;
  int bulbs = 0;  ///< In stock. Ada makes ten a turn.

  [[nodiscard]] std::string text() const {
    std::ostringstream out;
    out << "\n[savefile]\nversion=" << version << "\nrulesetdir=" << quoted(ruleset)
        << "\nextras_vector=" << list(extra_names) << "\ntechnology_vector=" << list(tech_names)
        << "\nimprovement_vector=" << list(building_names) << "\nactivities_vector="
        << list({"Idle", version < 60 ? "Pollution" : "Clean", "Mine", "Irrigate", "Sentry", "Base", "Road",
                 "Cultivate"})
        << (version < 50
                ? ""
                : "\nserver_side_agent_list=\"None\",\"Autosettlers\"\naction_vector=" + list(action_names))
        << "\nterrident={\"name\",\"identifier\"\n\"Ocean\",\" \"\n\"Grassland\",\"g\"\n\"Plains\",\"p\"\n"
        << "\"Forest\",\"f\"\n\"Hills\",\"h\"\n\"Desert\",\"d\"\n}\n"
        << "\n[game]\nturn=10 ; a comment\nphase=1\n\n[script]\ncode=$ [not]\n a = \"section $\n"
        << "\n[settings]\nset={\"name\",\"value\"\n\"topology\"," << quoted(topology)
        << (version < 60 ? "" : "\n\"wrap\"," + quoted(wrap)) << "\n}\n"
        << "\n[research]\nr={\"number\",\"done\",\"now_name\",\"bulbs\"\n0," << bits(tech_names, techs) << ','
        << quoted(research) << ',' << bulbs << "\n}\n";
    write_map(out);
    write_player(out, 0, "Ada");
    write_cities(out);
    write_player(out, 1, "Ben");
    return out.str();
  }

  using Words = std::vector<std::string>;
  static inline const Words extra_names{"Irrigation", "Mine",  "Oil Well", "Pollution", "Farmland", "Road",
                                        "Railroad",   "River", "Wheat",    "Hut",       "Fortress", "Oasis"};
  static inline const Words tech_names{"Bridge Building", "Construction", "Railroad", "Refrigeration",
                                       "Electricity"};
  static inline const Words building_names{"Palace",  "Temple",      "Harbour",
                                           "Granary", "Supermarket", "Colossus"};
  static inline const Words action_names{"Found City",       "Cultivate",  "Plant",           "Build Road",
                                         "Build Irrigation", "Build Mine", "Clean Pollution", "Clean"};

 private:
  static std::string quoted(const std::string& text) { return '"' + text + '"'; }
  static bool in(const auto& items, const auto& item) {
    return std::ranges::find(items, item) != items.end();
  }
  static std::string list(const Words& words) {
    std::string text;
    for (const std::string& word : words) text += (text.empty() ? "" : ",") + quoted(word);
    return text;
  }
  static std::string bits(const Words& all, const Words& some) {
    std::string text;
    for (const std::string& word : all) text += in(some, word) ? '1' : '0';
    return quoted(text);
  }

  void write_layer(std::ostream& out, const std::string& name, const auto& cell) const {
    for (int y = 0; y < std::ssize(terrain); ++y) {
      out << name << std::to_string(10'000 + y).substr(1) << "=\"";
      for (int x = 0; x < std::ssize(terrain[y]); ++x) out << cell(Tile{x, y});
      out << "\"\n";
    }
  }

  void write_map(std::ostream& out) const {
    out << "\n[map]\n";
    write_layer(out, "t", [&](Tile tile) { return terrain[tile.y][tile.x]; });
    for (int layer = 0; layer < 3; ++layer) {
      write_layer(out, "e0" + std::to_string(layer) + "_", [&](Tile tile) {
        int digit = 0;
        for (int bit = 0; bit < 4; ++bit) {
          const auto tiles = extras.find(extra_names[layer * 4 + bit]);
          digit |= tiles != extras.end() && in(tiles->second, tile) ? 1 << bit : 0;
        }
        return "0123456789abcdef"[digit];
      });
    }
    write_layer(out, "owner", [&](Tile tile) { return in(foreign, tile) ? "1," : "0,"; });
    write_layer(out, "worked", [](Tile) { return "-,"; });
    write_layer(out, "k00_", [&](Tile tile) { return in(undiscovered, tile) ? '2' : '3'; });
  }

  void write_cities(std::ostream& out) const {
    out << "c={"
        << list({"id", "x", "y", "size", "food_stock", "improvements", "name", "currently_building_kind",
                 "currently_building_name", "shield_stock", "last_turns_shield_surplus"})
        << '\n';
    int id = 100;
    for (const City& city : cities) {
      out << id++ << ',' << city.tile << ',' << city.size << ",0," << bits(building_names, city.buildings)
          << ",\"Ashford\",\"Building\"," << quoted(city.building) << ',' << city.shields << ",1\n";
    }
    out << "}\n";
  }

  void write_player(std::ostream& out, int player, const std::string& name) const {
    std::vector<std::pair<std::string, std::string>> idle{{"veteran", "0"},
                                                          {"activity", "0"},
                                                          {"activity_count", "0"},
                                                          {"activity_tgt", "-1"},
                                                          {"changed_from", "0"},
                                                          {"changed_from_count", "0"},
                                                          {"changed_from_tgt", "-1"},
                                                          {"moves", "3"},
                                                          {"ai", "TRUE"},
                                                          {"transported_by", "-1"},
                                                          {"orders_length", "0"},
                                                          {"orders_index", "0"},
                                                          {"orders_repeat", "FALSE"},
                                                          {"orders_vigilant", "FALSE"},
                                                          {"orders_list", "\"-\""},
                                                          {"dir_list", "\"-\""},
                                                          {"activity_list", "\"-\""},
                                                          {"action_list", "\"-\""},
                                                          {"sub_tgt_vec", "-1"}};
    if (version >= 50) {
      std::erase_if(idle, [](const auto& cell) { return cell.first == "ai" || cell.first == "action_list"; });
      idle.insert(idle.end() - 1, {{"server_side_agent", "1"}, {"action_vec", "-1"}, {"tgt_vec", "-1"}});
    }
    out << "\n[player" << player << (version < 60 ? "]" : "]\norders_max_length=0")
        << "\nname=" << quoted(name) << "\ngovernment_name=" << quoted(government)
        << "\nrates.tax=40\nrates.science=60\nresearch.bulbs_last_turn=10\ndiplstate={\"current\"\n"
        << quoted(relation) << '\n'
        << quoted(relation) << "\n}\nu={" << list({"id", "x", "y", "type_by_name"});
    for (const auto& column : idle) out << ',' << quoted(column.first);
    for (int i = 0; i < std::ssize(units); ++i) {
      const Unit& unit = units[i];
      if (unit.owner != player) continue;
      out << '\n' << 200 + i << ',' << unit.tile << ',' << quoted(unit.type);
      for (const auto& [key, usual] : idle)
        out << ',' << (unit.cells.contains(key) ? unit.cells.at(key) : usual);
    }
    out << "\n}\n";
  }
};

}  // namespace reeve::test
