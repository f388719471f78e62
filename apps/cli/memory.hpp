// What to say when memory runs out.
#pragma once

#include <exception>
#include <string>

namespace reeve::cli {

/// Names the sizes that the work in hand depends on, as in "a map of 40x30".
void blame_memory_on(const std::string& sizes);

/// For lack of memory, those sizes and how much they asked for. Otherwise the exception's own words.
[[nodiscard]] std::string cause_of(const std::exception& error);

}  // namespace reeve::cli
