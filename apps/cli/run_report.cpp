#include "run_report.hpp"

#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/util.hpp"
#include "terminal.hpp"
#include "world/estate.hpp"
#include "world/expansion.hpp"
#include "world/ground/gait.hpp"
#include "world/village.hpp"
#include "world/war/war.hpp"

namespace reeve::cli {
namespace {

using Json = nlohmann::ordered_json;

void add(Json& sum, std::int64_t more) { sum = (sum.is_null() ? 0 : sum.get<std::int64_t>()) + more; }

void add_development(Json& totals, const World& world, int player) {
  const Rules& rules = world.rules;
  const Tally& tally = world.players[player].tally;
  add(totals["output"], 0);
  for (int i = 0; i < count(rules.yields); ++i) {
    add(totals["output"], tally.yields[i] * rules.yields[i].weight);
    add(totals["yields"][rules.yields[i].name], tally.yields[i]);
  }
  for (int i = 0; i < count(rules.jobs); ++i) add(totals["built"][rules.jobs[i].name], tally.jobs[i]);
  add(totals["worker_turns"]["working"], tally.working);
  add(totals["worker_turns"]["walking"], tally.walking);
  add(totals["worker_turns"]["idle"], tally.idle);
  const Backlog left = backlog(world, player);
  add(totals["jobs_left"], left.jobs_left);
  add(totals["unlinked_cities"], left.unlinked_cities);
  add(totals["workers_away"], left.workers_away);
}

void add_estates(Json& totals, const World& world) {
  for (const Estate& holdings : estates(world)) {
    for (int i = 0; i < count(holdings.copies); ++i)
      add(totals["resources"][world.rules.resources[i].name], holdings.copies[i]);
    if (world.rules.mood.yield >= 0) add(totals["mood"], holdings.mood);
  }
}

void add_scouting(Json& totals, const ScoutTeam& team) {
  const auto flees = [](const Scout& scout) { return scout.order.behaviour == Behaviour::flee; };
  add(totals["fugitives"], std::ranges::count_if(team.scouts, flees));
  add(totals["tiles_seen"], std::ranges::count_if(team.belief.seen, [](int tick) { return tick > 0; }));
  for (const Scout& scout : team.scouts) add(totals["replans"], scout.replans);
}

void add_traffic(Json& totals, const World& world) {
  for (const Player& player : world.players) add(totals["waypoints"], player.tally.waypoints);
  std::map<std::pair<Tile, int>, int> stacks;
  for (const Unit& unit : world.units) {
    const Gait gait = gait_of(world, unit.owner, unit.type);
    const auto overfills = [&](Tile tile) { return ++stacks[{tile, gait.stack}] > gait.most; };
    int overfull = 0;
    if (!unit.aboard)
      for_each_under(world.grid, unit.tile, gait.size, [&](Tile tile) { overfull |= int{overfills(tile)}; });
    add(totals["stacked"], overfull);
  }
}

void add_empires(Json& totals, const World& world) {
  for (int type = 0; type < count(world.rules.units); ++type)
    totals["unit_types"][world.rules.units[type].name] = std::ranges::count(world.units, type, &Unit::type);
  const IslandCount islands = count_islands(world);
  totals["settled_islands"] = islands.settled;
  totals["habitable_islands"] = islands.habitable;
}

/// `targets_met_on` is the turn by which every player had met its targets, or -1.
void add_villages(Json& totals, const World& world) {
  int met_on = 0;
  for (const Player& player : world.players) {
    const Village& village = player.village;
    add(totals["deaths"], village.deaths);
    add(totals["tools_made"], village.tools_made);
    add(totals["buildings"], village.built);
    add(totals["targets_unmet"], village.unmet());
    met_on = std::min(met_on, village.met_on) < 0 ? -1 : std::max(met_on, village.met_on);
    for (const Hamlet& hamlet : village.hamlets) {
      for (const auto [item, amount] : hamlet.stock)
        add(totals["stock"][world.rules.recipes.items[item]], amount);
    }
  }
  totals["targets_met_on"] = met_on;
}

/// `winner` is a seat, from 0; -1 for a draw or a war that is not over.
void add_war(Json& totals, const World& world) {
  const WarOutcome outcome = war_outcome(world);
  totals["over"] = outcome.over;
  totals["winner"] = outcome.winner;
  for (int player = 0; player < count(world.players); ++player) {
    const Side& side = world.players[player].side;
    const Ledger accounts = ledger(world, player);
    totals[fmt::format("seat_{}", player)] = {{"commander", side.genome ? side.genome->name : "none"},
                                              {"cities", accounts.cities},
                                              {"metal", side.metal},
                                              {"income", accounts.income},
                                              {"military", accounts.military}};
    Json& seat = totals[fmt::format("seat_{}", player)];
    for (int supply = 0; supply < count(world.rules.war.supplies); ++supply)
      seat.emplace(world.rules.war.supplies[supply].name, war::purse_of(side)[supply]);
    if (world.rules.war.objective >= 0) seat["score"] = side.score;
  }
  for (const Player& player : world.players) {
    const Side& side = player.side;
    for (int type = 0; type < count(side.made); ++type) {
      if (side.made[type] > 0) add(totals["made"][world.rules.units[type].name], side.made[type]);
    }
    for (int kind = 0; kind < facility_kinds; ++kind) {
      if (side.built[kind] > 0) add(totals["made"][war::facility_names[kind]], side.built[kind]);
    }
  }
}

/// Summed over the players. A rule set has only the counters of the sections that it uses.
Json totals_of(const World& world, int stalled_units) {
  Json totals{{"cities", world.cities.size()}, {"units", world.units.size()}};
  if (!world.rules.yields.empty() || !world.rules.jobs.empty()) {
    for (int player = 0; player < count(world.players); ++player) add_development(totals, world, player);
    add_estates(totals, world);
  }
  for (const Player& player : world.players) {
    if (player.scouts) add_scouting(totals, *player.scouts);
  }
  if (is_crowded(world.rules)) add_traffic(totals, world);
  if (has_empires(world.rules)) add_empires(totals, world);
  if (has_empires(world.rules) || is_crowded(world.rules) || has_villagers(world.rules))
    totals["stalled_units"] = stalled_units;
  if (has_villagers(world.rules)) add_villages(totals, world);
  if (has_war(world.rules)) add_war(totals, world);
  return totals;
}

/// "road 12, mine 3", or as shares of the sum.
std::string listed(const Json& counts, bool shares) {
  double sum = 0;
  for (const Json& number : counts) sum += shares ? number.get<double>() : 0;
  std::string text;
  for (const auto& [name, number] : counts.items()) {
    const std::string amount = shares
                                   ? fmt::format("{:.0f}%", 100 * number.get<double>() / std::max(sum, 1.0))
                               : number.is_string() ? number.get<std::string>()
                                                    : number.dump();
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", name, amount);
  }
  return text;
}

void print_row(std::string name, const std::string& value) {
  std::ranges::replace(name, '_', ' ');
  show("{:<19}{}\n", name, value);
}

}  // namespace

void print_report(const World& world, int stalled_units, const AiTime& time, bool json) {
  const std::string state = fmt::format("{:016x}", hash(world));
  const double mean = time.wall.sum / std::max(time.turns, 1);
  const Json totals = totals_of(world, stalled_units);
  if (json) {
    const Json report{
        {"turn", world.turn},
        {"hash", state},
        {"ai_ms", {{"mean", mean}, {"max", time.wall.max}}},
        {"ai_cpu_ms", {{"mean", time.cpu.sum / std::max(time.turns, 1)}, {"max", time.cpu.max}}},
        {"totals", totals}};
    show("{}\n", json_text(report));
    return;
  }
  print_row("turn", std::to_string(world.turn));
  for (const auto& [name, value] : totals.items()) {
    print_row(name, value.is_object() ? listed(value, name == "worker_turns") : value.dump());
  }
  print_row("AI time", fmt::format("{:.2f} ms a turn, at most {:.2f}", mean, time.wall.max));
  print_row("hash", state);
}

}  // namespace reeve::cli
