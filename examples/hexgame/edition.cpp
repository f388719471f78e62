#include "edition.hpp"

#include <algorithm>
#include <cmath>

namespace hexgame {
namespace {

using namespace reeve;

enum : std::uint8_t { food, production, gold, points, happiness };

Yields yields(const Json& three) { return {three[food], three[production], three[gold]}; }

Yields one_yield(int kind, int amount) {
  Yields all{};
  all[kind] = amount;
  return all;
}

int count(const auto& items) { return static_cast<int>(items.size()); }

class Translator {
 public:
  explicit Translator(const Json& game) : game_(game) {}

  Rules run() {
    rules_.name = game_["name"];
    rules_.fragments = 1;
    const Yields weights = yields(game_["weights"]);
    rules_.yields = {{"food", weights[food]},
                     {"production", weights[production]},
                     {"gold", weights[gold]},
                     {"points", 1},
                     {"happiness", 0}};
    for (const auto& [name, turn] : game_["techs"].items()) rules_.traits.push_back({name, turn});
    add_terrains();
    add_features();
    add_units();
    add_effects();
    add_resources();
    for (const auto& [name, spec] : game_["improvements"].items()) add_improvement(name, spec);
    add_other_jobs();
    if (!game_["roads"].is_null()) add_roads(game_["roads"]);
    add_cities(game_["cities"]);
    add_borders(game_["borders"]);
    add_mood(game_["happiness"]);
    return rules_;
  }

 private:
  [[nodiscard]] Set is(const std::string& kind, const std::string& name = "") const {
    return feature(rules_, kind, name);
  }
  [[nodiscard]] Set any(const std::string& kind, const Json& names) const {
    Set all = 0;
    for (const Json& name : names) all |= is(kind, name);
    return all;
  }
  [[nodiscard]] Set tech(const Json& spec, const char* key = "tech") const {
    return spec.contains(key) && !spec[key].is_null()
               ? only(named(rules_.traits, spec[key].get<std::string>()))
               : 0;
  }

  void add_terrains() {
    for (const auto& [name, spec] : game_["terrains"].items()) {
      for (const bool hill : {false, true}) {
        const bool land = spec.contains("move");
        Terrain terrain{terrain_name(name, hill), yields(spec["yield"]), spec.value("move", 1)};
        terrain.cities = land;
        if (hill) {
          const Json& layer = game_["hill"];
          for (const int kind : {food, production, gold})
            terrain.yields[kind] =
                layer["yield"][kind].get<int>() + (layer.value("replaces", false) ? 0 : terrain.yields[kind]);
          terrain.move = std::max(terrain.move, layer["move"].get<int>());
        }
        const Set own = only(count(rules_.terrains));
        land_ |= land ? own : 0;
        hills_ |= hill ? own : 0;
        barren_ |= spec.value("barren", false) ? own : 0;
        rules_.terrains.push_back(terrain);
      }
    }
  }

  Feature& add_feature(const std::string& kind, const std::string& name = "") {
    return rules_.features.emplace_back(Feature{kind + " " + name});
  }

  void add_features() {
    add_feature("fresh");
    add_feature("pillaged");
    const int easiest = rules_.terrains[std::countr_zero(land_)].move;
    for (const auto& [name, spec] : game_["covers"].items()) {
      add_feature("cover", name).move = std::max(0, spec["move"].get<int>() - easiest);
      covers_ |= is("cover", name);
      rules_.cities.clears |= spec.contains("clear") ? is("cover", name) : 0;
    }
    for (const auto& [name, spec] : game_["resources"].items())
      add_feature("resource", name).appeal = game_["borders"]["pull"][spec["kind"].get<std::string>()];
    for (const auto& [name, spec] : game_["improvements"].items()) {
      add_feature("improvement", name);
      improvements_ |= is("improvement", name);
    }
    rules_.cities.clears |= improvements_ | is("pillaged");
    rules_.edges.push_back({.name = "river", .ends_turn = true});
  }

  void add_units() {
    const Json& charges = game_["workers"]["charges"];
    const int moves = game_["moves"];
    const int uses = charges.is_null() ? 0 : charges.get<int>();
    rules_.units = {{.name = "worker", .moves = moves, .terrains = land_, .work = 1, .charges = uses},
                    {.name = "settler", .moves = moves, .terrains = land_, .founds = true}};
    rules_.stacks.push_back({.name = "units", .units = only(worker) | only(settler)});
  }

  /// No yield goes below 0, so losses come last and one at a time.
  void add(const Condition& when, const Json& three, const Beside& beside = {}) {
    Yields gains = yields(three);
    for (const int kind : {food, production, gold}) {
      for (; gains[kind] < 0; ++gains[kind])
        losses_.push_back({when, Change::add_if_any, one_yield(kind, -1), beside});
    }
    if (gains != Yields{}) rules_.effects.push_back({when, Change::add, gains, beside});
  }

  void add_bonus(Set improvement, const Json& bonus) {
    Condition when{.with = improvement,
                   .without = is("pillaged"),
                   .traits = tech(bonus),
                   .unless = tech(bonus, "until")};
    if (bonus.contains("fresh")) (bonus["fresh"].get<bool>() ? when.with : when.without) |= is("fresh");
    Beside beside;
    if (bonus.contains("beside"))
      beside = {
          .features = any("improvement", bonus["beside"]), .without = is("pillaged"), .per = bonus["per"]};
    add(when, bonus["yield"], beside);
  }

  void add_effects() {
    for (const auto& [name, spec] : game_["covers"].items()) {
      if (spec.value("replaces", false)) {
        rules_.effects.push_back({{.with = is("cover", name)}, Change::replace, yields(spec["yield"])});
      } else {
        add({.with = is("cover", name)}, spec["yield"]);
      }
    }
    add({.edges = river}, game_["river_yield"]);
    for (const auto& [name, spec] : game_["resources"].items()) {
      add({.with = is("resource", name)}, spec["yield"]);
      add({.with = is("resource", name) | is("improvement", spec["improvement"]), .without = is("pillaged")},
          spec["improved"]);
    }
    for (const auto& [name, spec] : game_["improvements"].items()) {
      for (const Json& bonus : spec["bonuses"]) add_bonus(is("improvement", name), bonus);
    }
    rules_.effects.insert(rules_.effects.end(), losses_.begin(), losses_.end());
    rules_.effects.push_back({{.terrains = barren_}, Change::replace});
    rules_.effects.push_back(
        {{.place = Place::city}, Change::at_least, yields(game_["cities"]["centre_yield"])});
  }

  void add_resources() {
    for (const auto& [name, spec] : game_["resources"].items()) {
      const std::string kind = spec["kind"];
      if (kind == "bonus") continue;
      const std::string needed = spec["improvement"];
      Resource resource{name, {.with = is("resource", name)}, one_yield(points, game_["first_copy"][kind])};
      resource.when.any_of = {{.with = is("improvement", needed), .without = is("pillaged")},
                              {.traits = tech(game_["improvements"][needed]), .place = Place::city}};
      if (kind == "luxury") resource.first[happiness] = game_["happiness"]["per_luxury"];
      rules_.resources.push_back(resource);
    }
  }

  /// A job that is done at once takes the rest of the turn.
  Job& add_job(const std::string& name, const Json& spec) {
    Job job{.name = name, .when = {.traits = tech(spec), .place = Place::country}};
    for (int terrain = 0; terrain < count(rules_.terrains); ++terrain)
      job.work.push_back(has(land_, terrain) ? std::max(1, spec["turns"].get<int>()) : 0);
    return rules_.jobs.emplace_back(job);
  }

  /// A tile's ground is its cover, or else its hill, or else its terrain.
  void add_grounds(const Json& names, Set with, std::vector<Condition>& ways) const {
    Set bare = 0;
    for (const std::string name : names) {
      const int terrain = named(rules_.terrains, terrain_name(name, false));
      bare |= name == "hill" ? hills_ : terrain >= 0 ? only(terrain) : 0;
    }
    ways.push_back({.terrains = bare, .with = with, .without = covers_});
    if (const Set covers = any("cover", names)) ways.push_back({.with = with, .with_any = covers});
  }

  void add_improvement(const std::string& name, const Json& spec) {
    Job& job = add_job(name, spec);
    job.builds = is("improvement", name);
    job.removes = (improvements_ & ~job.builds) | is("pillaged");
    job.apart = spec.value("apart", false) ? job.builds : 0;
    job.when.owned = true;
    add_grounds(spec["on"], 0, job.when.any_of);
    if (spec.contains("on_fresh")) add_grounds(spec["on_fresh"], is("fresh"), job.when.any_of);
    Set resources = 0;
    for (const auto& [resource, use] : game_["resources"].items())
      resources |= use["improvement"] == name ? is("resource", resource) : 0;
    if (resources != 0)
      job.when.any_of.push_back(
          {.without = covers_ & ~any("cover", spec["resource_covers"]), .with_any = resources});
  }

  void add_other_jobs() {
    Job& repair = add_job("repair", game_["repair"]);
    repair.removes = repair.when.with = is("pillaged");
    repair.charges = 0;
    Set rooted = 0;
    for (const auto& [name, spec] : game_["improvements"].items())
      rooted |= spec.value("needs_cover", false) ? is("improvement", name) : 0;
    for (const auto& [name, spec] : game_["covers"].items()) {
      if (!spec.contains("clear")) continue;
      for (const bool owned : {true, false}) {
        Job& job = add_job("clear " + name + (owned ? "" : " outside"), spec["clear"]);
        job.when.with = is("cover", name);
        job.when.owned = owned;
        job.removes = job.when.with | rooted;
        job.gives = yields(spec["clear"][owned ? "gives" : "gives_outside"]);
      }
    }
  }

  void add_roads(const Json& roads) {
    Feature& road = add_feature("road");
    road.road = true;
    road.step = roads["move"];
    road.upkeep = one_yield(gold, roads["upkeep"]);
    rules_.cities.features = rules_.edges[0].bridges = add_job("road", roads).builds = is("road");
    rules_.edges[0].traits = tech(roads, "bridges");
    Speed& fast = rules_.speeds.emplace_back(Speed{.traits = tech(roads, "fast_tech")});
    fast.step.assign(rules_.features.size(), -1);
    fast.step.back() = roads["fast_move"];
    const auto income = [&](const char* key, double times) {
      return one_yield(gold, static_cast<int>(std::lround(roads["link"][key].get<double>() * times)));
    };
    rules_.cities.link_bonus = income("base", 1);
    rules_.cities.link_per_citizen = income("per_citizen", 100);
    rules_.cities.link_per_capital_citizen = income("per_capital_citizen", 100);
  }

  static int power(double base, const Json& exponent) {
    return static_cast<int>(std::pow(base, exponent.get<double>()));
  }
  static int squared(const Json& rings) { return rings.get<int>() * rings.get<int>(); }

  void add_cities(const Json& spec) {
    CityRules& cities = rules_.cities;
    cities.radius_squared = squared(spec["rings"]);
    cities.spacing = spec["spacing"];
    cities.food = food;
    cities.appetite = spec["eats"];
    cities.max_size = cities.max_worked = 60;
    cities.taste = yields(spec["tastes"][0]);
    cities.works = Tenure::city;
    cities.keeps_overflow = true;
    const Json& granary = spec["granary"];
    cities.granary.clear();
    for (int grown = 0; grown < cities.max_size; ++grown)
      cities.granary.push_back(granary["base"].get<int>() + granary["step"].get<int>() * grown +
                               power(grown, granary["power"]));
  }

  void add_borders(const Json& spec) {
    rules_.borders = {1, squared(spec["rings"]), spec["culture"], {}, -spec["per_ring"].get<int>()};
    for (int claimed = 0; claimed < 90; ++claimed)
      rules_.borders.prices.push_back(spec["base"].get<int>() +
                                      power(spec["step"].get<double>() * claimed, spec["power"]));
  }

  void add_mood(const Json& spec) {
    rules_.mood = {happiness,           spec["base"], spec["per_city"],
                   spec["per_citizen"], {},           100 / spec["slowdown"].get<int>(),
                   spec["no_growth"]};
    for (const Trait& trait : rules_.traits)
      rules_.mood.per_city_with.push_back(spec["per_city_with"].value(trait.name, 0));
  }

  const Json& game_;
  Rules rules_;
  Set land_ = 0;
  Set hills_ = 0;
  Set barren_ = 0;
  Set covers_ = 0;
  Set improvements_ = 0;
  std::vector<Effect> losses_;
};

}  // namespace

Rules translate_rules(const Json& game) { return Translator(game).run(); }

std::string terrain_name(const std::string& terrain, bool hill) { return hill ? terrain + " hill" : terrain; }

Set feature(const Rules& rules, const std::string& kind, const std::string& name) {
  const int index = named(rules.features, kind + " " + name);
  return index < 0 ? 0 : only(index);
}

std::string order_name(const Job& job) {
  return job.builds == 0 && job.name != "repair" ? "clear" : job.name;
}

StepCost step_cost(const Json& game, const World& world) {
  struct Cover {
    Set feature;
    int move;
    int extra;
  };
  std::vector<Cover> covers;
  for (const auto& [name, spec] : game["covers"].items()) {
    const Set cover = feature(world.rules, "cover", name);
    covers.push_back({cover, spec["move"], world.rules.features[std::countr_zero(cover)].move});
  }
  return [&world, covers](const StepQuery& step) {
    const Land& land = world.land[step.to];
    int summed = world.rules.terrains[land.terrain].move;
    int highest = summed;
    for (const Cover& cover : covers) {
      if ((land.features & cover.feature) == 0) continue;
      summed += cover.extra;
      highest = std::max(highest, cover.move);
    }
    // A city's hill does not count. Its terrain is the one before.
    if (land.terrain % 2 == 1 && std::ranges::count(world.cities, step.to, &City::tile) > 0)
      highest = world.rules.terrains[land.terrain - 1].move;
    const bool by_road_or_river =
        step.cost != summed || (highest != summed && edges_between(world, step.from, step.to) != 0);
    return by_road_or_river ? step.cost : highest;
  };
}

}  // namespace hexgame
