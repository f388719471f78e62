#include <ctime>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "evolve/match.hpp"
#include "interrupt.hpp"
#include "reeve/io/games.hpp"
#include "terminal.hpp"
#include "war_arguments.hpp"
#include "world/war/genome.hpp"
#include "world/war/war.hpp"

namespace reeve::cli {
namespace {

struct MatchArguments {
  std::vector<std::string> players;
  int games = 200;
  WarArguments war;
};

/// The mean for one side, by name, of each thing that the rules let a side make.
nlohmann::ordered_json mean_arsenal(const Rules& rules, const evolve::MatchReport::Arsenal& arsenal) {
  nlohmann::ordered_json means = nlohmann::ordered_json::object();
  const double sides = std::max(1, arsenal.sides);
  for (int type = 0; type < count(rules.units); ++type) {
    if (war::worth_of(rules.units[type]) > 0)
      means[rules.units[type].name] = static_cast<double>(arsenal.units[type]) / sides;
  }
  for (int kind = 0; kind < facility_kinds; ++kind) {
    if (rules.war.facilities[kind].cost > 0)
      means[war::facility_names[kind]] = static_cast<double>(arsenal.buildings[kind]) / sides;
  }
  return means;
}

nlohmann::ordered_json match_json(const Rules& rules, const std::vector<Genome>& players,
                                  const evolve::MatchReport& report, double cpu_seconds) {
  nlohmann::ordered_json json{{"games", report.games}};
  for (int i = 0; i < count(players); ++i) {
    const Rate rate = win_rate(report.players[i].wins, report.games);
    json["players"].push_back({{"name", players[i].name},
                               {"wins", report.players[i].wins},
                               {"draws", report.players[i].draws},
                               {"win_rate", rate.rate},
                               {"low", rate.low},
                               {"high", rate.high}});
  }
  json["seat_wins"] = report.seat_wins;
  json["conquests"] = report.conquests;
  json["mean_turns"] = static_cast<double>(report.turns) / report.games;
  json["built"] = {{"winners", mean_arsenal(rules, report.winners)},
                   {"losers", mean_arsenal(rules, report.losers)}};
  json["games_per_cpu_second"] = report.games / std::max(cpu_seconds, 1e-6);
  return json;
}

void print_match(const nlohmann::ordered_json& json) {
  std::size_t width = 12;
  for (const auto& player : json["players"])
    width = std::max(width, player["name"].get<std::string>().size() + 1);
  show("{:<{}}{:>7}{:>7}{:>10}   95% interval\n", "commander", width, "wins", "draws", "win rate");
  for (const auto& player : json["players"]) {
    show("{:<{}}{:>7}{:>7}{:>10.3f}   {:.3f} to {:.3f}\n", player["name"].get<std::string>(), width,
         player["wins"].get<int>(), player["draws"].get<int>(), player["win_rate"].get<double>(),
         player["low"].get<double>(), player["high"].get<double>());
  }
  show("\n{:<{}}{:>7}{:>7}\n", "built by a", width, "winner", "loser");
  for (const auto& [name, mean] : json["built"]["winners"].items())
    show("{:<{}}{:>7.1f}{:>7.1f}\n", name, width, mean.get<double>(),
         json["built"]["losers"][name].get<double>());
  std::string seats;
  for (const auto& wins : json["seat_wins"]) seats += (seats.empty() ? "" : ", ") + wins.dump();
  show(
      "\n{} games of {:.0f} turns on the mean, {} of them ended by conquest; {:.0f} a second on each core.\n"
      "Wins by seat: {}.\n",
      json["games"].get<int>(), json["mean_turns"].get<double>(), json["conquests"].get<int>(),
      json["games_per_cpu_second"].get<double>(), seats);
}

Result<Exit> run_match(const MatchArguments& arguments) {
  std::vector<Genome> players;
  for (const std::string& name : arguments.players) {
    Result<Genome> genome = read_genome(name);
    REEVE_TRY(genome);
    players.push_back(*std::move(genome));
  }
  const Result<Scenario> scenario = arguments.war.load(count(players), arguments.games);
  REEVE_TRY(scenario);
  for (const Genome& player : players) REEVE_TRY(war::check_genome(player, scenario->rules));
  const std::clock_t start = std::clock();
  const auto progress = [&](int games) { show_status(fmt::format("game {} of {}", games, arguments.games)); };
  promise_to_wind_up();
  const auto report = evolve::play_match(*scenario, players, arguments.games, arguments.war.seed,
                                         arguments.war.parallel(), progress, interrupted);
  show_status("");
  REEVE_TRY(report);
  if (interrupted()) show_note(fmt::format("interrupted after {} games", report->games));
  const auto json = match_json(scenario->rules, players, *report,
                               static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  arguments.war.json ? show("{}\n", json_text(json)) : print_match(json);
  return Exit::done;
}

}  // namespace

Action match_command(CLI::App& command) {
  const auto arguments = std::make_shared<MatchArguments>();
  command.description("Play commanders against each other on many maps");
  command.footer("Example:\n  reeve match champion rush --games 400");
  command.add_option("COMMANDERS", arguments->players, "Two to four built-in names or genome files")
      ->required()
      ->expected(2, 4);
  command.add_option("--games", arguments->games, "Each map is played once from each seat")
      ->check(CLI::Range(1, 100'000'000))
      ->capture_default_str();
  arguments->war.declare(command);
  return [arguments] { return run_match(*arguments); };
}

}  // namespace reeve::cli
