// What differs between the versions of Freeciv. No other file asks for a version by its number.
#pragma once

#include <array>
#include <filesystem>

#include "io/freeciv/section_file.hpp"

namespace reeve::freeciv {

/// What a version calls one kind of work.
struct Labour {
  std::string_view activity;  ///< In a save's list of activities.
  std::string_view action;    ///< In a unit's orders, where jobs are actions;
  char letter = '?';          ///< and where they are not.
  std::string_view permit;    ///< The effect or action that allows it. With none it is always allowed.
};

struct Cleaning {
  Labour labour;
  std::string_view cause;     ///< Among an extra's `rmcauses`.
  std::string_view time_key;  ///< Of a terrain. With none, its `extra_settings` has a time for each extra.
};

struct Version {
  std::string_view name;

  int save_number = 0;
  bool reads_zstd = false;
  std::string_view wrap_setting;
  std::string_view agent_column;  ///< Numbers a unit's automation. With none, the column "ai" is true or not.
  bool jobs_are_actions = false;
  std::string_view order_width_key;  ///< A player's count of the columns of orders, if there is one.

  int ruleset_format = 0;
  std::string_view enablers_file;  ///< The part of a rule set that allows jobs, unless its effects do.
  /// Whether cultivating and planting have keys of their own, or are results of irrigating and mining.
  bool cultivates_apart = false;
  bool lists_bridged = false;  ///< Whether an extra names those that it needs a bridge over, or has flags.
  bool celebration_lifts_penalty = false;  ///< Otherwise the penalty's requirements say so.

  Labour road;
  Labour irrigate;
  Labour mine;
  Labour cultivate;
  Labour plant;
  Labour transform;
  std::array<Cleaning, 2> cleanings;  ///< One that is unused has no cause.
};

/// The version that wrote a save. Any that is not in the table is refused, and Freeciv21 by name.
[[nodiscard]] const Version& version_of_save(const SectionFile& save);
/// Likewise for a file of a rule set. Null if it does not say.
[[nodiscard]] const Version* version_of_rules(const SectionFile& file);

/// Whether any version has a kind of work with that letter, or with that action, in a unit's orders.
[[nodiscard]] bool is_labour(char letter);
[[nodiscard]] bool is_labour(std::string_view action);

/// Refuses a name that asks for a compression which the version cannot load.
[[nodiscard]] Result<> check_compression(const Version& version, const std::filesystem::path& save);

}  // namespace reeve::freeciv
