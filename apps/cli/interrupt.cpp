#include "interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

namespace reeve::cli {
namespace {

/// Signals closer than this are one request: `timeout`, for one, sends each twice.
constexpr std::int64_t echo_ms = 500;

std::atomic<int> caught_signal = 0;
std::atomic<std::int64_t> caught_at_ms = 0;
std::atomic<bool> winds_up = false;
std::atomic<bool> urgent = false;
std::atomic<bool> held = false;

void on_signal(int signal) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t now_ms = now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
  if (caught_signal == 0) caught_at_ms = now_ms;
  caught_signal = signal;
  if (!winds_up || now_ms - caught_at_ms > echo_ms) urgent = true;
  if (urgent && !held) end_if_interrupted();
}

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup, or in the background of a script, it is to stay ignored.
    if (std::signal(signal, on_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  // A file past the user's limit of size is then a failed write like any other.
  std::signal(SIGXFSZ, SIG_IGN);
}

void promise_to_wind_up() { winds_up = true; }
bool interrupted() { return caught_signal != 0; }

Uninterrupted::Uninterrupted() { held = true; }

Uninterrupted::~Uninterrupted() {
  held = false;
  if (urgent) end_if_interrupted();
}

void end_if_interrupted() {
  if (!interrupted()) return;
  std::signal(caught_signal, SIG_DFL);
  std::raise(caught_signal);
}

}  // namespace reeve::cli
