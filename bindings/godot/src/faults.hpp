// GDScript has no exceptions, so a fault is thrown only as far as the method that Godot called.
#pragma once

#include <string>

#include <reeve/reeve.h>

namespace reeve::godot {

struct Fault {
  reeve_status status;
  std::string message;
};

[[noreturn]] inline void refuse_argument(std::string message) {
  throw Fault{REEVE_BAD_ARGUMENT, std::move(message)};
}

inline void check(reeve_status status) {
  if (status != REEVE_OK) throw Fault{status, reeve_message()};
}

/// Runs `body`, and says in any fault what it was about.
auto about(const char* subject, const auto& body) {
  try {
    return body();
  } catch (Fault& fault) {
    fault.message.insert(0, std::string(subject) + ": ");
    throw;
  }
}

/// The exception that is being handled.
inline Fault current_fault() {
  try {
    throw;
  } catch (const Fault& fault) {
    return fault;
  } catch (const std::exception&) {
    return {REEVE_NO_MEMORY, "out of memory"};
  }
}

/// How this thread's last call ended. It has no destructor, which MinGW would run on freed memory.
struct LastCall {
  reeve_status status;
  char message[1024];
};

inline thread_local LastCall last_call;

}  // namespace reeve::godot
