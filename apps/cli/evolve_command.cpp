#include <chrono>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "base/util.hpp"
#include "draw/chart.hpp"
#include "interrupt.hpp"
#include "memory.hpp"
#include "outputs.hpp"
#include "ranks.hpp"
#include "reeve/io/files.hpp"
#include "reeve/io/pictures.hpp"
#include "reeve/text/genome.hpp"
#include "terminal.hpp"
#include "text/checkpoint.hpp"
#include "war_arguments.hpp"

namespace reeve::cli {
namespace {

struct EvolveArguments {
  std::string output;
  std::string checkpoint;
  std::string image;
  std::string name = "evolved";
  int generations = 26;
  int population = 480;
  int players = 2;
  double minutes = 0;
  bool mpi = false;
  WarArguments war;

  /// All that the genome depends on.
  [[nodiscard]] std::string command_line(int played) const {
    std::string line =
        fmt::format("reeve evolve --seed {} --population {} --generations {}", war.seed, population, played);
    if (players != 2) line += fmt::format(" --players {}", players);
    if (war.scenario != WarArguments{}.scenario) line += " --scenario " + war.scenario;
    if (!war.rules.empty()) line += " --rules " + war.rules;
    if (!war.size.empty()) line += " --size " + war.size;
    if (war.turns) line += fmt::format(" --turns {}", *war.turns);
    std::ranges::replace_if(line, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, '?');
    return line;
  }
};

/// Says now what would otherwise go wrong after the run. Returns the checkpoint's text, if there is one yet.
Result<std::string> prepare_files(const EvolveArguments& arguments, const Outputs& outputs) {
  if (arguments.output.empty()) return Error{"-o needs the name of a file"};
  REEVE_TRY(check_image_option(arguments.image));
  REEVE_TRY(outputs.check({arguments.output, arguments.checkpoint, arguments.image}));
  return std::filesystem::exists(arguments.checkpoint) ? read_file(arguments.checkpoint) : std::string();
}

Result<Checkpoint> resume(const EvolveArguments& arguments, const std::string& text, std::uint64_t scenario) {
  Result<Checkpoint> checkpoint = parse_checkpoint(text, arguments.checkpoint);
  REEVE_TRY(checkpoint);
  const evolve::Lineage& lineage = checkpoint->lineage;
  const auto refuse = [&](const std::string& cause) {
    return Error{cause + ", or name another checkpoint", arguments.checkpoint};
  };
  if (checkpoint->seed != arguments.war.seed || count(lineage.population) != arguments.population) {
    return refuse(fmt::format("it is of another run: give --seed {} --population {}", checkpoint->seed,
                              lineage.population.size()));
  }
  if (checkpoint->scenario != scenario) return refuse("it is of other rules, maps or players: give those");
  if (lineage.generation > arguments.generations)
    return refuse(fmt::format("it is past that point: give --generations {} or more", lineage.generation));
  return checkpoint;
}

Result<> draw_curve(const std::string& path, const std::vector<evolve::Milestone>& curve) {
  std::vector<draw::RatePoint> points;
  for (const evolve::Milestone& one : curve) {
    const Rate rate = win_rate(one.wins, one.games);
    points.push_back({one.generation, static_cast<float>(rate.rate), static_cast<float>(rate.low),
                      static_cast<float>(rate.high)});
  }
  const draw::View view{.size = {1000, 560}};
  return write_picture(path, view, [&](const draw::Painter& painter) {
    draw::draw_rate_chart(painter.canvas, view.size, points,
                          "Wins of each generation's best against the final hall of fame", "generation");
  });
}

class EvolveRun {
 public:
  EvolveRun(const EvolveArguments& arguments, const Ranks& ranks) : arguments_(arguments), ranks_(ranks) {}

  Result<Exit> run() {
    const Result<Scenario> scenario = arguments_.war.load(arguments_.players);
    REEVE_TRY(together(scenario));
    roster_ = evolve::has_roster(scenario->rules);
    const evolve::Evolution evolution(*scenario, ranks_.playground(arguments_.war.parallel()));
    REEVE_TRY(together(start(*scenario)));
    blame_memory_on(fmt::format("a population of {} on maps of {}x{}", arguments_.population,
                                scenario->shape.width, scenario->shape.height));
    breed(evolution);
    if (ranks_.leads()) show_status("playing off the last champions");
    evolve::Lineage& lineage = state_.lineage;
    Genome champion = evolution.crown(lineage);
    champion.name = arguments_.name;
    const std::string text =
        "# Bred by: " + arguments_.command_line(lineage.generation) + "\n" + genome_text(champion);
    write(arguments_.output, [&] { return write_file(arguments_.output, text); });
    if (!arguments_.image.empty()) {
      const std::vector<evolve::Milestone> curve = evolution.learning_curve(lineage);
      write(arguments_.image, [&] { return draw_curve(arguments_.image, curve); });
    }
    if (ranks_.leads()) print_summary(champion);
    return outputs_.exit();
  }

 private:
  void breed(const evolve::Evolution& evolution) {
    evolve::Lineage& lineage = state_.lineage;
    if (lineage.generation == 0) {
      if (ranks_.leads()) show_status("trying openings");
      lineage = evolution.begin(arguments_.population, arguments_.war.seed);
    }
    const int first = lineage.generation;
    const double prelude = seconds();
    // Before the first generation there is nothing to lose, or to write.
    promise_to_wind_up();
    while (lineage.generation < arguments_.generations) {
      show_progress(first, seconds() - prelude);
      evolution.advance(lineage);
      write(arguments_.checkpoint,
            [&] { return write_file(arguments_.checkpoint, checkpoint_text(state_)); });
      // It begins no generation that would end past the time, and leaves as long again for the play-off.
      const double pace = (seconds() - prelude) / (lineage.generation - first);
      if (arguments_.minutes > 0 && !ranks_.all(seconds() + 2 * pace < 60 * arguments_.minutes)) return;
      if (ranks_.all(!interrupted())) continue;
      show_status("");
      if (ranks_.leads()) show_note(fmt::format("interrupted after generation {}", lineage.generation));
      return;
    }
  }

  void write(const std::string& name, const std::function<Result<>()>& writing) {
    if (ranks_.leads()) outputs_.write(name, writing);
  }

  /// If one rank fails all must stop, or the others would wait for it for ever.
  template <class T>
  Result<> together(const Result<T>& own) const {
    if (ranks_.all(static_cast<bool>(own))) return {};
    return own ? Error{"another rank has failed"} : own.error();
  }

  Result<> start(const Scenario& scenario) {
    const Result<std::uint64_t> print = fingerprint(scenario);
    const Result<std::string> saved = ranks_.leads() ? prepare_files(arguments_, outputs_) : std::string();
    const std::string text = ranks_.share(saved ? *saved : "");
    const std::string job =
        arguments_.command_line(arguments_.generations) + std::to_string(print ? *print : 0);
    if (ranks_.share(job) != job) return Error{"this rank has other rules or options than the first"};
    REEVE_TRY(print);
    REEVE_TRY(saved);
    Result<Checkpoint> state =
        text.empty() ? Checkpoint{arguments_.war.seed, *print, {}} : resume(arguments_, text, *print);
    REEVE_TRY(state);
    state_ = *std::move(state);
    return {};
  }

  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
  }

  /// The generations after `first` have taken `spent` seconds.
  void show_progress(int first, double spent) const {
    if (!ranks_.leads()) return;
    const evolve::Lineage& lineage = state_.lineage;
    std::string line = fmt::format("generation {} of {}, {} games", lineage.generation + 1,
                                   arguments_.generations, lineage.games);
    if (lineage.generation > first) {
      const auto effort = [&](int from, int to) {
        return static_cast<double>(roster_ ? to - from : evolve::effort(from, to));
      };
      const double rest =
          spent / effort(first, lineage.generation) * effort(lineage.generation, arguments_.generations);
      const auto left = static_cast<std::int64_t>(
          arguments_.minutes > 0 ? std::clamp(60 * arguments_.minutes - seconds(), 0.0, rest) : rest);
      line += fmt::format(", {}:{:02} left", left / 60, left % 60);
    }
    show_status(line);
  }

  void print_summary(const Genome& champion) const {
    show_status("");
    const evolve::Lineage& lineage = state_.lineage;
    if (arguments_.war.json) {
      show("{{\"generations\":{},\"games\":{},\"rules\":{},\"seconds\":{:.1f}}}\n", lineage.generation,
           lineage.games, champion.rules.size(), seconds());
      return;
    }
    show(
        "generations  {}\ngames        {}\nrules        {}\nseconds      {:.1f}\nTry it with: reeve match {} "
        "{}\n",
        lineage.generation, lineage.games, champion.rules.size(), seconds(), arguments_.output,
        roster_ ? "marshal --scenario " + arguments_.war.scenario : "rush");
  }

  const EvolveArguments& arguments_;
  const Ranks& ranks_;
  bool roster_ = false;  ///< Its generations are all alike.
  Outputs outputs_;
  Checkpoint state_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace

Action evolve_command(CLI::App& command) {
  const auto arguments = std::make_shared<EvolveArguments>();
  command.description("Breed a commander from a random start");
  command.footer("Example:\n  reeve evolve -o mine.toml --checkpoint run.toml --image curve.png");
  command.add_option("-o,--output", arguments->output, "The genome file to write")->required();
  command.add_option("--name", arguments->name, "The commander's name in it")->capture_default_str();
  command.add_option("--generations", arguments->generations, "How many in all")
      ->check(CLI::Range(1, 1'000'000))
      ->capture_default_str();
  command.add_option("--minutes", arguments->minutes, "Stop sooner, so as to end within about this time")
      ->check(CLI::Range(0.0, 1e6));
  command.add_option("--population", arguments->population, "Genomes in each")
      ->check(CLI::Range(evolve::smallest_population, evolve::largest_population))
      ->capture_default_str();
  command.add_option("--players", arguments->players, "In each game")
      ->check(CLI::Range(2, 4))
      ->capture_default_str();
  command.add_option("--checkpoint", arguments->checkpoint,
                     "Save each generation to this file, and resume from it");
  command.add_option("--image", arguments->image, "Draw the learning curve to a .png or .svg file");
  command.add_flag("--mpi", arguments->mpi, "Share the games among the ranks of mpirun");
  arguments->war.declare(command);
  return [arguments]() -> Result<Exit> {
    const Result<std::unique_ptr<Ranks>> ranks = arguments->mpi ? join_ranks() : std::make_unique<Ranks>();
    REEVE_TRY(ranks);
    return EvolveRun(*arguments, **ranks).run();
  };
}

}  // namespace reeve::cli
