// A small rule set of our own in the form of each version of Freeciv, and a game under it.
#pragma once

#include "reeve/io/freeciv.hpp"
#include "support/freeciv_save.hpp"
#include "world/work.hpp"

namespace reeve::test {

/// Irrigation needs the sea beside it, a road needs a bridge over a river, and Despotism has its penalty.
/// Every key that has a default is left out.
struct FreecivMod {
  explicit FreecivMod(int version) {
    save.version = version;
    const bool actions = version >= 50;
    const std::string tile = version >= 60 ? "'Tile'" : "'Local'";
    const auto terrain = [&](const std::string& name, const std::string& keys) {
      return "[terrain_" + name + "]\nname='" + name +
             "'\nclass='Land'\nnative_to='Foot'\nflags='CanHaveRiver'\nroad_time=2\n" +
             (version >= 60 ? "extra_settings={'extra','removal_time'\n'Pollution',4\n}\n"
                            : "clean_pollution_time=4\n") +
             keys;
    };
    parts["terrain"] =
        "[datafile]\nformat_version=" + std::to_string(version - 30) +
        "\n[terrain_ocean]\nname='Ocean'\nclass='Oceanic'\nmovement_cost=1\n" +
        terrain("Grassland", "movement_cost=1\nfood=2\nirrigation_time=5\nirrigation_food_incr=1\n") +
        (actions ? "" : "irrigation_result='yes'\n") + terrain("Forest", "movement_cost=2\nshield=2\n") +
        (actions ? "cultivate_result='Grassland'\ncultivate_time=6\n"
                 : "irrigation_result='Grassland'\nirrigation_time=6\n") +
        "[extra_irrigation]\nname='Irrigation'\ncauses='Irrigation'\n"
        "[extra_pollution]\nname='Pollution'\ncauses='Pollution'\nrmcauses=" +
        (version >= 60 ? "'Clean'" : "'CleanPollution'") +
        "\n[extra_river]\nname='River'\ncauses='Road'\nbuildable=FALSE\nnative_to='Foot'\n"
        "[extra_road]\nname='Road'\ncauses='Road'\nnative_to='Foot'\n" +
        (actions ? "bridged_over='River'\n" : "") +
        "[road_river]\nextra='River'\nmove_cost=1\nflags='River'" + (actions ? "" : ",'PreventsOtherRoads'") +
        "\n[road_road]\nextra='Road'\nmove_cost=1\n" + (actions ? "" : "flags='RequiresBridge'\n");
    parts["units"] =
        "[unitclass_foot]\nname='Foot'\nflags='TerrainSpeed'\n"
        "[unit_workers]\nname='Workers'\nclass='Foot'\nmove_rate=1\nhitpoints=10\nattack=0\nflags='Settlers'"
        "\n";
    parts["effects"] = "[effect_water]\ntype='Irrigation_Pct'\nvalue=100\n" +
                       needs("reqs", "'Extra','Irrigation'," + tile) +
                       "[effect_penalty]\ntype='Output_Penalty_Tile'\nvalue=2\n" +
                       needs("reqs", std::string("'Gov','Despotism','Player'") +
                                         (version >= 60 ? "\n'CityStatus','Celebration','City',FALSE" : ""));
    parts["techs"] = "[advance_bridges]\nname='Bridge Building'\nflags='Bridge'\n";
    parts["game"] = parts["cities"] = parts["buildings"] = "";
    const std::string coast = "'TerrainClass','Oceanic','CAdjacent'";
    if (!actions) {
      parts["effects"] += "[effect_coast]\ntype='Irrig_Possible'\n" + needs("reqs", coast) +
                          "[effect_clearing]\ntype='Irrig_TF_Possible'\n";
      return;
    }
    std::string& enablers = parts[version >= 60 ? "actions" : "game"];
    for (const std::string action : {"Unit Move", "Build Road", "Cultivate",
                                     version >= 60 ? "Clean" : "Clean Pollution", "Build Irrigation"}) {
      enablers += "[actionenabler_" + action + "]\naction='" + action + "'\n" +
                  needs("actor_reqs", "'UnitFlag','Settlers','Local'\n'MinMoveFrags',1,'Local'");
    }
    enablers += needs("target_reqs", coast);
  }

  static std::string needs(const std::string& key, const std::string& rows) {
    return key + "={'type','name','range','present'\n" + rows + "\n}\n";
  }

  /// Writes a file, with its folders, and with " in place of '.
  void put(const std::string& name, std::string text) const {
    std::filesystem::create_directories(std::filesystem::path(scratch.path(name)).parent_path());
    std::ranges::replace(text, '\'', '"');
    scratch.write(name, text);
  }

  void install(const std::string& folder) const {
    for (const auto& [part, text] : parts) put(folder + "/mod/" + part + ".ruleset", text);
  }

  void edit(const std::string& part, const std::string& from, const std::string& to) {
    parts[part] = replaced(parts[part], from, to);
  }

  Result<FreecivGame> read(const std::string& text) const {
    install("data");
    return FreecivGame::read(scratch.write("in.sav", text), {.data = scratch.path("data")});
  }

  FreecivGame game(const std::string& text) const {
    Result<FreecivGame> result = read(text);
    if (!result) throw std::runtime_error(result.error().message());
    return *std::move(result);
  }
  [[nodiscard]] FreecivGame game() const { return game(save.text()); }

  [[nodiscard]] std::string refusal(const std::string& text) const {
    const Result<FreecivGame> result = read(text);
    return result ? "accepted" : result.error().message();
  }

  /// What the first worker can do on a tile, each job with its turns.
  [[nodiscard]] std::map<std::string, int> jobs_at(Tile tile) const {
    const World world = game().world();
    std::map<std::string, int> jobs;
    for (int i = 0; i < std::ssize(world.rules.jobs); ++i) {
      const Job& job = world.rules.jobs[i];
      if (can_work(world, *world.find(UnitId{200}), tile, i, false))
        jobs[job.name] = job.work[world.land[tile].terrain] / 10;
    }
    return jobs;
  }

  Scratch scratch;
  std::map<std::string, std::string> parts;
  FreecivSave save{.terrain = {" ggfg",  //
                               " gggg"},
                   .cities = {{{2, 1}}},
                   .units = {{{2, 1}}},
                   .ruleset = "mod"};
};

}  // namespace reeve::test
