// The commands that the player types after "/reeve" in the client's chat, and Reeve's answers.
#pragma once

#include <functional>

#include "io/freeciv/live/turn_plan.hpp"

namespace reeve::freeciv::live {

/// Changes the ledger, and returns the lines of the answer. `plan` is called only if the answer needs one.
[[nodiscard]] std::vector<std::string> obey(std::string_view words, const Atlas& atlas, Ledger& ledger,
                                            const std::function<TurnPlan()>& plan);

/// The number that a link in the chat gives for a key, as 7 for "id" in `[l tgt="unit" id=7 /]`.
[[nodiscard]] std::optional<int> linked_number(std::string_view text, std::string_view key);

}  // namespace reeve::freeciv::live
