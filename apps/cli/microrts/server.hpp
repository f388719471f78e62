#pragma once

#include <functional>

#include "io/microrts/session.hpp"

namespace reeve::cli {

/// Listens on 127.0.0.1 until the program is stopped, and gives each connection a session of its own. With a
/// port of 0 the system picks one; `ready` is told which. A connection that sends nonsense is closed.
[[nodiscard]] Result<> serve_microrts(int port, const std::function<microrts::Session()>& new_session,
                                      const std::function<void(int port)>& ready);

}  // namespace reeve::cli
