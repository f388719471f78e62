// Calling a function of reeve.h by its table.
#pragma once

#include <optional>

#include "faults.hpp"
#include "objects.hpp"

namespace reeve::godot {

/// `arguments` has one for each parameter. It throws a `Fault`.
Variant call_method(const Method& method, Instance* self, Arguments arguments);

/// While it lasts, it keeps a fault of this thread's hooks for the call that they interrupt.
struct HookScope {
  static inline thread_local HookScope* innermost = nullptr;

  HookScope() : outer(std::exchange(innermost, this)) {}
  HookScope(const HookScope&) = delete;
  ~HookScope() { innermost = outer; }

  HookScope* outer;
  std::optional<Fault> fault;  ///< The first, after which no hook is called.
};

}  // namespace reeve::godot
