#include "memory.hpp"

#include <algorithm>
#include <fstream>
#include <mutex>
#include <new>
#include <vector>

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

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

rlim_t process_limit() {
  rlim_t allowed = RLIM_INFINITY;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) allowed = std::min(allowed, limit.rlim_cur);
  }
  return allowed;
}

/// Past this the system refuses nothing, and kills the process instead. In a container it is the container's.
rlim_t machine_limit() {
  rlim_t allowed = static_cast<rlim_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<rlim_t>(sysconf(_SC_PAGESIZE));
  for (const char* file : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (rlim_t bytes = 0; std::ifstream(file) >> bytes) allowed = std::min(allowed, bytes);
  }
  return allowed;
}

std::string memory_in_words() {
  if (const rlim_t allowed = process_limit(); allowed != RLIM_INFINITY)
    return fmt::format("the {} MB that this process may have", allowed >> 20);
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

Result<> claim_memory(const std::string& sizes, std::int64_t bytes) {
  blame_memory_on(sizes);
  const rlim_t allowed = std::min(process_limit(), machine_limit());
  if (std::cmp_less_equal(bytes, allowed)) return {};
  return Error{
      fmt::format("out of memory: {} would need about {} MB, and {} {} MB", sizes, bytes >> 20,
                  allowed == process_limit() ? "this process may have" : "this machine has", allowed >> 20),
      "reeve"};
}

std::string cause_of(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) == nullptr) return error.what();
  const std::scoped_lock turn(blame().lock);
  blame().reserve = std::vector<char>();
  return fmt::format("out of memory: {} asked for more than {}", blame().sizes, memory_in_words());
}

}  // namespace reeve::cli
