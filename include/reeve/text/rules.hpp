// Rules to and from TOML in memory. Part of reeve::text.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "reeve/rules.hpp"

namespace reeve {

/// Finds the rules that a file names. Without one, only built-in names are known.
using RulesFinder = std::function<Result<Rules>(const std::string& name)>;

/// `file` is only for the error's sake.
[[nodiscard]] Result<Rules> parse_rules(std::string_view text, const std::string& file = "",
                                        const RulesFinder& find_rules = {});
[[nodiscard]] std::string rules_text(const Rules& rules);

/// A rule set that comes with Reeve, such as "homeland".
[[nodiscard]] Result<Rules> builtin_rules(std::string_view name);

}  // namespace reeve
