#include "support/support.hpp"

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/util.hpp"
#include "grid/lattice.hpp"

namespace reeve::test {

CostMap drawn_map(const Drawing& rows, Shape shape, const CostSettings& settings) {
  shape.width = count(rows.front());
  shape.height = count(rows);
  CostMap map(*Grid::create(shape), settings);
  for (int index = 0; index < map.grid().size(); ++index) {
    const Tile tile = map.grid().tile(index);
    const char letter = rows[tile.y].at(tile.x);
    if (letter == '#') map.set_weight(tile, wall);
    if (letter >= '1' && letter <= '9') map.set_weight(tile, static_cast<Weight>(letter - '0'));
  }
  return map;
}

Tile mark(const Drawing& rows, char letter) {
  for (int y = 0; y < count(rows); ++y) {
    if (const auto x = rows[y].find(letter); x != std::string::npos) return {static_cast<int>(x), y};
  }
  ADD_FAILURE() << "the drawing has no " << letter;
  return {};
}

Grid random_grid(Random& random, int largest) {
  for (;;) {
    const auto grid =
        Grid::create({.width = random.between(2, largest),
                      .height = random.between(2, largest),
                      .layout = random.chance(40) ? Layout::square : Layout(random.between(1, layouts - 1)),
                      .diagonals = random.chance(60),
                      .wrap_x = random.chance(30),
                      .wrap_y = random.chance(30)});
    if (grid) return *grid;
  }
}

std::filesystem::path data_folder() {
  const char* folder = std::getenv("REEVE_DATA");
  return folder != nullptr ? folder : "";
}

bool has_freeciv() {
  std::ostringstream text;
  text << std::ifstream("/usr/share/games/freeciv/classic/game.ruleset").rdbuf();
  return text.str().find("+Freeciv-3.0-ruleset") != std::string::npos;
}

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "reeve-XXXXXX";
  folder_ = mkdtemp(pattern.data());
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& bytes) const {
  std::ofstream(path(name), std::ios::binary) << bytes;
  return path(name);
}

std::string Scratch::read(const std::string& name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(path(name), std::ios::binary).rdbuf();
  return bytes.str();
}

bool is_running(int process) {
  siginfo_t ended{};
  return waitid(P_PID, process, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0;
}

Ran run_reeve(const std::vector<std::string>& arguments, const Launch& launch) {
  const Scratch scratch;
  std::vector<std::string> line{"/bin/sh", "-c", launch.setup + R"(; exec "$0" "$@")", REEVE_PROGRAM};
  line.insert(line.end(), arguments.begin(), arguments.end());
  std::vector<char*> words;
  for (std::string& word : line) words.push_back(word.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, scratch.path("out").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, scratch.path("err").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  pid_t child = 0;
  int status = -1;
  // Tests that were started in the background would pass Ctrl-C on as ignored.
  std::signal(SIGINT, SIG_DFL);
  if (posix_spawn(&child, words.front(), &streams, nullptr, words.data(), environ) == 0) {
    if (launch.meanwhile) launch.meanwhile(child);
    waitpid(child, &status, 0);
  }
  posix_spawn_file_actions_destroy(&streams);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, scratch.read("out"), scratch.read("err"),
          WIFSIGNALED(status) ? WTERMSIG(status) : 0};
}

}  // namespace reeve::test
