#include "server.hpp"

#include <cstring>
#include <iomanip>
#include <sstream>

#include <fmt/format.h>
#include <unistd.h>

#include "base/util.hpp"
#include "io/freeciv/live/steward.hpp"
#include "reeve/io/files.hpp"

namespace reeve::cli {
namespace {

/// It reads its console only between other work, and its AIs' turn can be long.
constexpr std::chrono::seconds server_patience{120};

std::vector<std::string> server_command(const ServerSettings& settings, int port,
                                        const std::filesystem::path& folder) {
  std::vector<std::string> words{settings.program, "--bind", "127.0.0.1",     "--port", std::to_string(port),
                                 "--Announce",     "none",   "--exit-on-end", "--saves"};
  words.push_back(settings.saves.empty() ? folder.string() : settings.saves);
  if (!settings.game.empty()) words.insert(words.end(), {"--file", std::filesystem::absolute(settings.game)});
  if (!settings.script.empty())
    words.insert(words.end(), {"--read", std::filesystem::absolute(settings.script)});
  if (!settings.data.empty())
    words.insert(words.begin(), {find_program({"env"}), "FREECIV_DATA_PATH=" + settings.data});
  return words;
}

/// A server that cannot load its file dies, or goes on as if it had been given none.
bool was_loaded(const freeciv::SectionFile& game) {
  const freeciv::Record* map = game.find("map");
  const freeciv::Record* script = game.find("script");  // A scenario, such as the tutorial, may have no map.
  return (map != nullptr && map->find("t0000") != nullptr) ||
         (script != nullptr && script->find("code") != nullptr);
}

/// A server that cannot load the rule set that a script asks for goes on with the one that it had.
void check_ruleset(const std::string& script, const freeciv::SectionFile& setup) {
  const Result<std::string> text = read_file(script);
  std::istringstream lines(text ? *text : "");
  std::string wanted;
  for (std::string line, command; std::getline(lines, line); command.clear()) {
    std::istringstream words(line);
    if (words >> command && (command == "rulesetdir" || command == "/rulesetdir"))
      words >> std::quoted(wanted);
  }
  if (!wanted.empty() && wanted != setup["savefile"]["rulesetdir"].text())
    throw Fault{{"Freeciv's server could not load the rule set \"" + wanted + '"', script}};
}

}  // namespace

std::string server_version(const std::string& program) {
  Process asked({program, "--version"});
  asked.await_end(server_patience);
  const std::string& said = asked.heard();
  if (said.find("reeciv21") != std::string::npos) throw Fault{{"Reeve cannot play Freeciv21", program}};
  constexpr const char* digits = "0123456789";
  const std::size_t start = said.find_first_of(digits, said.rfind("Freeciv"));
  const std::size_t dot = said.find_first_not_of(digits, start);
  if (dot == std::string::npos || said[dot] != '.')
    throw Fault{{"this is not Freeciv's server: asked for its version, it said \"" + asked.last_lines() + '"',
                 program}};
  return said.substr(start, said.find_first_not_of(digits, dot + 1) - start);
}

FreecivServer::Folder::Folder() {
  std::string name =
      std::filesystem::absolute(std::filesystem::temp_directory_path()) / "reeve-freeciv-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw Fault{{std::string("cannot make a folder: ") + std::strerror(errno), name}};
  path = name;
}

FreecivServer::Folder::~Folder() {
  std::error_code ignored;
  if (!spared) std::filesystem::remove_all(path, ignored);
}

FreecivServer::FreecivServer(const ServerSettings& settings, int port)
    : process_(server_command(settings, port, folder_.path)) {
  const Result<std::filesystem::path> first = save();
  if (first) setup_.emplace(*first);
  const bool died = !first && process_.await_end(std::chrono::seconds{1});
  if (!settings.game.empty() && (died || (first && !was_loaded(*setup_))))
    throw Fault{
        {"Freeciv's server cannot load it; it may be damaged, of a later version, or of a rule set that is "
         "not on the server's path" +
             (died ? ": " + process_.last_lines() : ""),
         settings.game}};
  if (!first) throw Fault{{"it did not start: " + process_.last_lines(), settings.program}};
  if (!settings.script.empty()) check_ruleset(settings.script, *setup_);
}

FreecivServer::~FreecivServer() {
  process_.type("quit");
  process_.await_end(std::chrono::seconds{5});
}

Result<std::filesystem::path> FreecivServer::save() {
  const std::string name = fmt::format("{}_{}", freeciv::live::snapshot_name, ++saves_);
  process_.forget();
  process_.type("save " + (folder_.path / name).string());
  // Its words depend on the language, but the answer names the file, and only the answer with an ending.
  if (!process_.await(name + ".sav", server_patience)) return Error{"the server did not save the game"};
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder_.path, ignored)) {
    if (!entry.path().filename().string().starts_with(name + ".sav")) continue;
    // The answer is the same if the disk was full.
    if (const Result<std::string> text = read_file(entry.path()); !text) {
      std::filesystem::remove(entry.path(), ignored);
      return text.error();
    }
    std::filesystem::remove(std::exchange(last_save_, entry.path()), ignored);
    return last_save_;
  }
  return Error{"the server cannot save the game here", folder_.path};
}

}  // namespace reeve::cli
