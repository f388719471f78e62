// What to say when memory runs out.
#pragma once

#include <exception>
#include <string>

#include "reeve/base.hpp"

namespace reeve::cli {

/// Names the sizes that the work in hand depends on, as in "a map of 40x30".
void blame_memory_on(const std::string& sizes);

/// The same for work whose need is known. It refuses what the process may not have, or the machine has not.
[[nodiscard]] Result<> claim_memory(const std::string& sizes, std::int64_t bytes);

/// For lack of memory, those sizes and how much they asked for. Otherwise the exception's own words.
[[nodiscard]] std::string cause_of(const std::exception& error);

}  // namespace reeve::cli
