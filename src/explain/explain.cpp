// Units, cities, tiles and players as lines of the inspector.
#include "ai/land/sites.hpp"
#include "base/util.hpp"
#include "draw/routes.hpp"
#include "explain/facts.hpp"
#include "reeve/ai/empires.hpp"
#include "reeve/ai/workers.hpp"
#include "world/estate.hpp"
#include "world/fog.hpp"
#include "world/land.hpp"
#include "world/movement.hpp"
#include "world/names.hpp"
#include "world/village.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

std::string or_none(const std::string& list) { return list.empty() ? "none" : list; }

std::string amounts_text(const Rules& rules, const auto& yields, bool signs = false) {
  std::string list;
  for (int i = 0; i < count(rules.yields); ++i) {
    if (yields[i] != 0)
      append_word(list,
                  filled("{}{} {}", signs && yields[i] > 0 ? "+" : "", yields[i], rules.yields[i].name));
  }
  return list;
}

std::string title_of(const World& world, const Unit& unit) {
  return filled("{} {}", world.rules.units[unit.type].name, unit.id.value);
}

void explain_movement(Facts& facts, const World& world, Tile tile, int player) {
  const Rules& rules = world.rules;
  const Land& land = world.land[tile];
  int moves = rules.terrains[land.terrain].move;
  bool stop = rules.terrains[land.terrain].stop;
  for_each_in(land.features, [&](int feature) {
    moves += rules.features[feature].move;
    stop = stop && rules.features[feature].stop;
  });
  facts.row("Moves", (land.features & blocking_features(rules)) != 0
                         ? "blocked"
                         : filled("{} to enter{}", moves, stop ? "" : ", no stopping"));
  for (const auto& next : world.grid.neighbours(tile)) {
    std::string kinds;
    for_each_in(edges_between(world, tile, next.tile),
                [&](int kind) { append_word(kinds, rules.edges[kind].name); });
    if (!kinds.empty()) facts.row("Toward " + to_text(next.tile), kinds);
  }
  for (const detail::DeclinedOrder& order : world.players[player].order_notes.declined) {
    if (order.order.tile == tile && order.until > world.turn)
      facts.row("Declined", filled("an order here, until turn {}", order.until));
  }
}

void explain_tasks(Facts& facts, const World& world, const Unit& unit) {
  if (unit.tasks.empty()) return facts.sentence("It has no tasks.");
  facts.heading(unit.patrols ? "Its round" : "Tasks");
  for (const Task& task : std::span(unit.tasks).first(std::min(count(unit.tasks), longest_list))) {
    const Unit* other = world.find(task.unit);
    if (task.aim == Aim::go && task.finish == 0) {  // Traffic keeps no timetable.
      const int turns =
          divide_up(world.grid.steps(unit.tile, task.tile), std::max(1, world.rules.units[unit.type].moves));
      facts.sentence(other != nullptr ? "attack " + title_of(world, *other) : "go to " + to_text(task.tile),
                     &task == unit.tasks.data() ? filled("turn {} at the earliest", world.turn + turns) : "");
    } else {
      std::string numbers;
      if (task.arrive > world.turn) append_word(numbers, filled("arrives on turn {}", task.arrive));
      if (task.reason.worth > 0) append_word(numbers, filled("worth {} output", task.reason.worth));
      if (task.reason.cost > 0) append_word(numbers, filled("after {} in costs", task.reason.cost));
      if (task.aim == Aim::escort && other != nullptr)
        append_word(numbers, "with " + title_of(world, *other));
      Task bare = task;
      bare.reason.worth = 0;
      facts.sentence(describe_task(world, bare), numbers);
    }
  }
  if (count(unit.tasks) > longest_list)
    facts.sentence(filled("and {} more", count(unit.tasks) - longest_list));
}

void explain_scout(Facts& facts, const World& world, const Unit& unit, const Scout& scout) {
  constexpr std::array behaviours{"idle", "travel", "explore", "search", "chase", "flee", "wander"};
  const Belief& belief = world.players[unit.owner].scouts->belief;
  facts.row("Order", behaviours.at(static_cast<int>(scout.order.behaviour)));
  facts.row("Status", name(scout.status));
  facts.row("Heading for", to_text(scout.goal));
  facts.row("Planned", filled("{} steps", std::max(0, count(scout.path) - 1)));
  facts.row("Replans", std::to_string(scout.replans));
  facts.heading("What its team knows");
  facts.bar("Tiles", std::ranges::count_if(belief.seen, [](int tick) { return tick != Belief::never; }),
            belief.seen.size());
  if (belief.sightings.empty()) facts.sentence("It has seen no stranger.");
  for (const Sighting& seen :
       std::span(belief.sightings).first(std::min(count(belief.sightings), longest_list))) {
    facts.sentence(filled("unit {} at {}", seen.unit.value, to_text(seen.tile)),
                   seen.tick == belief.now ? "in sight" : filled("{} turns ago", belief.now - seen.tick));
  }
}

void explain_sites(Facts& facts, const World& world, const Unit& settler) {
  const bool fogged = world.players[settler.owner].chart.has_value();
  const std::vector<Site> sites = fogged
                                      ? EmpireAi().rank_sites(known_world(world, settler.owner), settler, 4)
                                      : EmpireAi().rank_sites(world, settler, 4);
  if (!sites.empty()) facts.heading("The best sites");
  for (const Site& site : sites) {
    std::string grounds = filled("yield {}, {} turns away, risk {}%{}{}", site.yield, site.turns, site.risk,
                                 site.coast ? ", coast" : "", site.first ? ", a new island" : "");
    if (site.forecast > 0) append_word(grounds, filled("{} output a turn", site.forecast));
    for_each_in(site.resources, [&](int resource) {
      append_word(grounds, "brings " + world.rules.resources[resource].name);
    });
    facts.sentence(filled("{} is worth {}", to_text(site.tile), site.worth), grounds);
  }
}

void explain_jobs(Facts& facts, const World& world, Tile tile, const Player& player) {
  const Rules& rules = world.rules;
  const Land& land = world.land[tile];
  const Yields before = yield_at(world, tile, land, player.traits, false);
  bool first = true;
  for (const Job& job : rules.jobs) {
    if (!job_fits(rules, land, job, situation_of(world, tile, player.traits, false))) continue;
    if (std::exchange(first, false)) facts.heading("Jobs");
    Yields gain = yield_at(world, tile, after_job(rules, land, job), player.traits, false);
    for (int i = 0; i < limits::yields; ++i) gain[i] -= before[i];
    std::string effect = filled("{} work", job.work[land.terrain]);
    if (gain != Yields{}) effect += " for " + yields_text(rules, gain, true);
    facts.row(job.name, effect + job_terms(world, tile, job, player.traits));
  }
}

void explain_claims(Facts& facts, const World& world, Tile tile) {
  int claims = 0;
  for (const Unit& unit : world.units) {
    for (const Task& task : unit.tasks) {
      if (task.tile != tile || task.aim == Aim::go || claims == longest_list) continue;
      if (claims++ == 0) facts.heading("Claims");
      facts.sentence(describe_task(world, task), title_of(world, unit));
    }
  }
}

void explain_city(Facts& facts, const World& world, const City& city) {
  const CityRules& rules = world.rules.cities;
  facts.heading(name_of(city), draw::player_colour(city.owner));
  facts.row("Owner", name_of(world, city.owner));
  if (world.rules.yields.empty()) return;
  facts.row("Size", std::to_string(city.size));
  facts.row("Each turn", or_none(yields_text(world.rules, city_yield(world, city))));
  if (rules.food >= 0)
    facts.bar("Granary", city.food, rules.granary[std::min(city.size, count(rules.granary)) - 1]);
  explain_border(facts, world, city);
  if (rules.builds != 0) facts.row("Next unit", filled("from turn {}", std::max(city.ready_on, world.turn)));
  int jobs = 0;
  std::int64_t worth = 0;
  for (const Unit& unit : world.units) {
    for (const Task& task : unit.tasks) {
      jobs += task.reason.city == city.id ? 1 : 0;
      worth += task.reason.city == city.id ? task.reason.worth : 0;
    }
  }
  if (jobs > 0) facts.row("Planned", filled("{} jobs, worth {} output", jobs, worth));
}

}  // namespace

std::string yields_text(const Rules& rules, const Yields& yields, bool signs) {
  return amounts_text(rules, yields, signs);
}

void explain_unit(Facts& facts, const World& world, const Unit& unit) {
  const UnitType& type = world.rules.units[unit.type];
  facts.heading(title_of(world, unit), draw::player_colour(unit.owner));
  facts.row("Owner", name_of(world, unit.owner));
  facts.row("Tile", to_text(unit.tile));
  if (is_villager(world.rules, unit)) return explain_villager(facts, world, unit);
  if (const Scout* scout = draw::scout_of(world, unit)) return explain_scout(facts, world, unit, *scout);
  facts.row("Moves", filled("{} a turn", type.moves));
  facts.row("Control", unit.patrols ? "on patrol" : unit.automated ? "automated" : "by hand");
  if (const City* home = world.find(unit.home)) facts.row("Home", name_of(*home));
  if (const Unit* ferry = world.find(unit.aboard)) facts.row("Aboard", title_of(world, *ferry));
  if (const std::optional<int> left = charges_of(world.rules, unit))
    facts.bar("Charges", *left, std::max(*left, type.charges));
  if (type.carries > 0)
    facts.bar("Passengers", std::ranges::count(world.units, unit.id, &Unit::aboard), type.carries);
  if (unit.job >= 0) {
    const Job& job = world.rules.jobs[unit.job];
    facts.bar(job.name, unit.progress, job.work[world.land[unit.tile].terrain]);
  }
  const bool escort = !unit.tasks.empty() && unit.tasks[0].aim == Aim::escort;
  has_war(world.rules) && !is_worker(world.rules, unit) && !escort ? explain_fighter(facts, world, unit)
                                                                   : explain_tasks(facts, world, unit);
  if (type.founds) explain_sites(facts, world, unit);
}

void explain_tile(Facts& facts, const World& world, Tile tile, int player) {
  if (const City* city = city_at(world, tile)) explain_city(facts, world, *city);
  const Rules& rules = world.rules;
  const Land& land = world.land[tile];
  const Player& self = world.players[player];
  const Terrain& terrain = rules.terrains[land.terrain];
  facts.heading(terrain.name + " at " + to_text(tile), {terrain.look.colour});
  std::string features;
  for_each_in(land.features, [&](int feature) { append_word(features, rules.features[feature].name); });
  if (!features.empty()) facts.row("Has", features);
  explain_movement(facts, world, tile, player);
  if (land.owner >= 0) facts.row("Owner", name_of(world, land.owner));
  if (has_war(rules)) explain_works(facts, world, tile);
  if (has_villagers(rules)) return explain_village_tile(facts, world, tile, player);
  if (rules.yields.empty()) return;
  facts.row("Yields", or_none(yields_text(rules, tile_yield(world, tile, player))));
  for (const City& city : world.cities) {
    if (contains(city.worked, tile)) facts.row("Worked by", name_of(city));
  }
  explain_holding(facts, world, tile, player);
  if (contains(self.workers.locked, tile)) facts.row("Locked", "automation leaves it as it is");
  if (Sites sites(world, self.traits); sites.open(tile)) {
    const SiteScore score = sites.score(tile);
    facts.row("As a site",
              filled("{}: yield {}, {} tiles shared{}{}", score.total(), score.yield, score.overlap,
                     score.coast ? ", coast" : "", score.fresh_water ? ", fresh water" : ""));
  }
  explain_jobs(facts, world, tile, self);
  explain_claims(facts, world, tile);
}

void explain_players(Facts& facts, const World& world) {
  const std::vector<Estate> holdings = estates(world);
  for (int index = 0; index < count(world.players); ++index) {
    const Player& player = world.players[index];
    facts.heading(name_of(world, index), draw::player_colour(index));
    if (has_war(world.rules)) {
      explain_side(facts, world, index);
      continue;
    }
    if (const auto cities = std::ranges::count(world.cities, index, &City::owner); cities > 0)
      facts.row("Cities", std::to_string(cities));
    facts.row("Units", std::to_string(std::ranges::count(world.units, index, &Unit::owner)));
    if (const std::string sums = amounts_text(world.rules, player.tally.yields); !sums.empty())
      facts.row("Collected", sums);
    explain_estate(facts, world.rules, holdings[index]);
    explain_prospects(facts, world, index);
    std::string jobs;
    for (int job = 0; job < count(world.rules.jobs); ++job) {
      if (player.tally.jobs[job] > 0)
        append_word(jobs, filled("{} {}", world.rules.jobs[job].name, player.tally.jobs[job]));
    }
    if (!jobs.empty()) facts.row("Jobs done", jobs);
    if (player.tally.waypoints > 0) facts.row("Waypoints", std::to_string(player.tally.waypoints));
    if (has_villagers(world.rules)) explain_village(facts, world, index);
  }
}

}  // namespace reeve
