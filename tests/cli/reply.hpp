#pragma once

#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace reeve::test {

/// What the `reeve` program prints with `--json`. It must end with some status.
inline nlohmann::json json_reply(std::vector<std::string> arguments, int status = 0) {
  arguments.emplace_back("--json");
  const Ran ran = run_reeve(arguments);
  EXPECT_EQ(ran.status, status) << ran.err;
  return nlohmann::json::parse(ran.out);
}

}  // namespace reeve::test
