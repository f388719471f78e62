#include "memory.hpp"

#include <algorithm>
#include <mutex>
#include <new>
#include <vector>

#include <fmt/format.h>
#include <sys/resource.h>

namespace reeve::cli {
namespace {

/// The core has no exceptions, and so frees nothing when it is abandoned. This much is kept for the message.
constexpr std::size_t reserve_bytes = 1 << 16;

struct Blame {
  std::mutex lock;
  std::string sizes = "the command";
  std::vector<char> reserve;
};

Blame& blame() {
  static Blame the_blame;
  return the_blame;
}

std::string memory_in_words() {
  rlim_t allowed = RLIM_INFINITY;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) allowed = std::min(allowed, limit.rlim_cur);
  }
  if (allowed != RLIM_INFINITY) return fmt::format("the {} MB that this process may have", allowed >> 20);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return fmt::format("the {} MB that it had, and the system has no more", usage.ru_maxrss >> 10);
}

}  // namespace

void blame_memory_on(const std::string& sizes) {
  const std::scoped_lock turn(blame().lock);
  blame().sizes = sizes;
  blame().reserve.resize(reserve_bytes);
}

std::string cause_of(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) == nullptr) return error.what();
  const std::scoped_lock turn(blame().lock);
  blame().reserve = std::vector<char>();
  return fmt::format("out of memory: {} asked for more than {}", blame().sizes, memory_in_words());
}

}  // namespace reeve::cli
