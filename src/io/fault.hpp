// Inside this module's readers bad data is thrown, and the functions that others call turn it into a
// `Result`.
#pragma once

#include "reeve/base.hpp"

namespace reeve {

struct Fault {
  Error error;
};

/// Calls a function that may throw a `Fault`.
template <class Body>
auto catching(const Body& body) -> Result<decltype(body())> {
  try {
    return body();
  } catch (const Fault& fault) {
    return fault.error;
  }
}

}  // namespace reeve
