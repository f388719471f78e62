// Traffic, behind the checks that its own API leaves to asserts.
#pragma once

#include "capi/maps.hpp"
#include "reeve/traffic.hpp"

struct reeve_traffic : reeve::capi::HandleOf<reeve::capi::Kind::traffic> {
  explicit reeve_traffic(reeve::Traffic made) : crowd(std::move(made)) {}

  [[nodiscard]] const reeve::Grid& grid() const { return crowd.map().grid(); }

  reeve::Traffic crowd;
  reeve::TrafficReport last;  ///< With its lists in order of id.
};

namespace reeve::capi {

[[nodiscard]] const Mover& mover_in(const reeve_traffic* traffic, std::int64_t id);
[[nodiscard]] int class_in(const reeve_traffic* traffic, std::int32_t movement_class);

}  // namespace reeve::capi
