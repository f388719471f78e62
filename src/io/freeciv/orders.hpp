// The lists of orders that a save holds for units.
#pragma once

#include <functional>

#include "io/freeciv/mirror.hpp"
#include "io/freeciv/rehearsal.hpp"

namespace reeve::freeciv {

/// The extra with a number, or nothing for -1.
[[nodiscard]] std::string_view extra_name(const Names& extras, const Value& number);

/// A unit's job for an activity and its target, one that fits the land if there are several; or -1.
[[nodiscard]] int find_job(const Mirror& mirror, const Unit& unit, const Land& land,
                           const std::function<bool(const Activity&)>& matches, std::string_view target);

/// False for a unit on a patrol, or on its way to do something else, such as founding a city.
/// `actions` is `Save::actions`.
[[nodiscard]] bool has_only_worker_orders(const Record& unit, const Names& actions = {});

/// Gives each worker the job that it is at and those left in its orders as tasks.
void recover_tasks(const Realm& realm, Mirror& mirror);

/// The text of the save with new orders for some of the player's units.
[[nodiscard]] std::string with_orders(const Realm& realm, const Mirror& mirror,
                                      std::span<const Itinerary> itineraries);

}  // namespace reeve::freeciv
