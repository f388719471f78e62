#pragma once

#include <filesystem>
#include <stdexcept>

#include "clock.hpp"
#include "reeve/io/maps.hpp"

namespace reeve::bench {

template <class T>
T or_throw(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message());
  return *std::move(result);
}

/// Walks `queries` of the map's scenario, spread over its lengths, beside both peers.
void compare_travel(const std::filesystem::path& map, int sight, int queries);
void time_crowds(const std::filesystem::path& map);
void measure_behaviours();

}  // namespace reeve::bench
