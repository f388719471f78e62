// One sitting of Freeciv: the server, the proxy and the client, from their start to the last save.
#pragma once

#include "../outputs.hpp"
#include "io/freeciv/live/steward.hpp"
#include "server.hpp"

namespace reeve::cli {

struct LiveSettings {
  ServerSettings server;  ///< Its program may be a bare name.
  std::string client;     ///< A program, or empty for the first that is installed.
  bool no_client = false;
  int port = 0;
  std::string player;
  std::string save;
  freeciv::live::PlanSettings plan;
};

struct LiveOutcome {
  freeciv::live::Totals totals;
  std::optional<freeciv::live::TurnPlan> last_plan;
  bool saved = false;
  std::optional<Error> failure;  ///< Of the server or the client.
};

/// An error if it could not be set up. No process is left either way.
[[nodiscard]] Result<LiveOutcome> play_live(const LiveSettings& settings, Outputs& outputs);

}  // namespace reeve::cli
