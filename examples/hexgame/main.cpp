// Reeve as the workers and settlers of someone else's 4X game, which talks in lines of JSON. It only
// translates: edition.cpp the rules, mirror.cpp the state, and orders.cpp the commands.
#include <iostream>
#include <map>

#include <reeve/ai/empires.hpp>
#include <reeve/ai/workers.hpp>

#include "mirror.hpp"
#include "orders.hpp"

namespace {

using hexgame::Json;

void play(reeve::Effort effort) {
  std::string line;
  std::getline(std::cin, line);
  hexgame::Mirror mirror(Json::parse(line), effort);
  reeve::World& world = mirror.world;
  reeve::EmpireAi settlers;
  reeve::WorkerAi workers;
  while (std::getline(std::cin, line)) {
    const Json message = Json::parse(line);
    if (message["type"] != "turn") return;
    mirror.update(message);
    const reeve::Advice settling = settlers.advise(world, 0, {.ferries = false, .production = false});
    reeve::remember(world, settling);
    // The workers must see where the settlers will stand. The next turn's message overwrites this.
    const std::vector<reeve::Unit> before = world.units;
    std::vector<reeve::Command> commands = settling.commands;
    for (const reeve::Command& command : commands) {
      if (std::holds_alternative<reeve::Move>(command)) reeve::apply_all(world, 0, {&command, 1});
    }
    const reeve::Advice working = workers.advise(world, 0);
    reeve::remember(world, working);
    commands.insert(commands.end(), working.commands.begin(), working.commands.end());
    std::cout << Json{{"orders", hexgame::translate_commands(world, before, commands)}} << '\n' << std::flush;
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::map<std::string, reeve::Effort> efforts{
      {"low", reeve::Effort::low}, {"normal", reeve::Effort::normal}, {"high", reeve::Effort::high}};
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (!words.empty() && (words.size() != 2 || words[0] != "--effort" || !efforts.contains(words[1]))) {
    std::cerr << "Usage: example_hexgame [--effort low|normal|high], with a game on standard input\n";
    return 2;
  }
  std::ios::sync_with_stdio(false);
  play(words.empty() ? reeve::Effort::normal : efforts.at(words[1]));
} catch (const std::exception& error) {
  std::cerr << "example_hexgame: " << error.what() << '\n';
  return 2;
}
