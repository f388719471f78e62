// The benchmarks' clock. Processor time is steadier than wall time on a shared machine.
#pragma once

#include <ctime>

namespace reeve {

/// What the calling thread has used.
[[nodiscard]] inline double cpu_milliseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

/// What some work takes of that, in microseconds.
double timed(auto&& work) {
  const double before = cpu_milliseconds();
  work();
  return 1e3 * (cpu_milliseconds() - before);
}

}  // namespace reeve
