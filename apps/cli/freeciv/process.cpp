#include "process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <sstream>
#include <thread>

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "io/fault.hpp"

namespace reeve::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_heard = 1 << 16;
constexpr std::size_t lines_told = 3;
constexpr int most_inherited = 1024;  // Descriptors that may be open when a program is started.

[[noreturn]] void become(char* const* words, int channel, [[maybe_unused]] pid_t parent) {
  setsid();
  std::signal(SIGTERM, SIG_DFL);
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != parent) _exit(1);
#endif
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(channel, stream);
  for (int other = STDERR_FILENO + 1; other < most_inherited; ++other) close(other);
  execv(words[0], words);
  dprintf(STDERR_FILENO, "%s: %s\n", words[0], std::strerror(errno));
  _exit(1);
}

}  // namespace

std::string find_program(const std::vector<std::string>& names) {
  const char* path = std::getenv("PATH");
  for (const std::string& name : names) {
    // Debian keeps games off the path of some accounts.
    std::istringstream folders(std::string(path == nullptr ? "" : path) + ":/usr/local/games:/usr/games");
    for (std::string folder; std::getline(folders, folder, ':');) {
      std::string file = name.find('/') == std::string::npos ? folder + "/" + name : name;
      std::error_code ignored;
      if (std::filesystem::is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0) return file;
    }
  }
  return "";
}

Process::Process(const std::vector<std::string>& command) {
  const auto refuse = [&] {
    throw Fault{{std::string("cannot start: ") + std::strerror(errno), command[0]}};
  };
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  // Unlike a pipe, it can be written without a signal after the program has ended.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) refuse();
  const pid_t parent = getpid();
  id_ = fork();
  if (id_ == 0) become(words.data(), ends[1], parent);
  close(ends[1]);
  channel_ = ends[0];
  if (id_ > 0) return;
  close(channel_);
  refuse();
}

Process::~Process() {
  // To its group, since it may be a script that has started the real program.
  if (is_running() && kill(-id_, SIGTERM) != 0) kill(id_, SIGTERM);
  if (!await_end(5s)) {
    kill(-id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  close(channel_);
}

void Process::type(const std::string& line) {
  const std::string whole = line + "\n";
  for (std::string_view rest = whole; !rest.empty();) {
    const ssize_t sent = send(channel_, rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      rest.remove_prefix(sent);
    } else if ((errno != EAGAIN && errno != EINTR) || !hear(10ms)) {
      return;
    }
  }
}

bool Process::hear(std::chrono::milliseconds patience) {
  pollfd channel{channel_, POLLIN};
  if (poll(&channel, 1, static_cast<int>(patience.count())) <= 0) return true;
  if (heard_.size() > most_heard) heard_.erase(0, heard_.size() - most_heard);
  std::array<char, most_heard> bytes;
  const ssize_t size = recv(channel_, bytes.data(), bytes.size(), MSG_DONTWAIT);
  if (size > 0) heard_.append(bytes.data(), size);
  return size > 0;
}

void Process::listen() { hear(0ms); }

bool Process::await(std::string_view text, std::chrono::seconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (heard_.find(text) == std::string::npos) {
    if (std::chrono::steady_clock::now() > deadline || !hear(100ms)) return false;
  }
  return true;
}

std::string Process::last_lines() const {
  std::vector<std::string> lines;
  std::istringstream all(heard_);
  for (std::string line; std::getline(all, line);) {
    if (line.find_first_not_of("> \r") != std::string::npos) lines.push_back(line);
  }
  std::string text;
  for (std::size_t i = lines.size() - std::min(lines.size(), lines_told); i < lines.size(); ++i)
    text += (text.empty() ? "" : " | ") + lines[i];
  return text;
}

bool Process::is_running() {
  if (status_) return false;
  int status = 0;
  if (waitpid(id_, &status, WNOHANG) != 0) status_ = status;
  return !status_;
}

bool Process::await_end(std::chrono::seconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (is_running() && std::chrono::steady_clock::now() < deadline) {
    if (!hear(10ms)) std::this_thread::sleep_for(5ms);
  }
  listen();
  return !is_running();
}

}  // namespace reeve::cli
