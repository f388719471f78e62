// The processes of one `mpirun`. Each runs the same evolution, and plays only its share of the games.
#pragma once

#include <memory>
#include <string>

#include "evolve/umpire.hpp"

namespace reeve::cli {

/// By itself, it is one process alone.
class Ranks {
 public:
  virtual ~Ranks() = default;

  /// Whether this is the one that reads, writes and prints.
  [[nodiscard]] virtual bool leads() const { return true; }
  /// All must call it, and all get the leader's.
  [[nodiscard]] virtual std::string share(std::string text) const { return text; }
  /// Whether it is true of all, each of which must call it.
  [[nodiscard]] virtual bool all(bool holds) const { return holds; }
  [[nodiscard]] virtual evolve::Playground playground(const ParallelFor& threads) const;
};

/// Starts MPI, or says that this program was built without it.
[[nodiscard]] Result<std::unique_ptr<Ranks>> join_ranks();

}  // namespace reeve::cli
