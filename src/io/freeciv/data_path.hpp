// The folders in which Freeciv looks for rule sets, and for the files that they include.
#pragma once

#include <optional>

#include "io/freeciv/versions.hpp"

namespace reeve::freeciv {

class DataPath {
 public:
  /// Freeciv's own path, unless `data` differs from its default in `FreecivSettings`.
  DataPath(const std::filesystem::path& data, std::string_view version);

  /// The first file of that name along the path.
  [[nodiscard]] std::optional<std::filesystem::path> find(const std::filesystem::path& name) const;
  /// One part of a rule set, such as "terrain": its own, or else the default one.
  [[nodiscard]] std::optional<std::filesystem::path> find_part(std::string_view ruleset,
                                                               std::string_view part) const;
  /// Drops the first folder that has a rule set, if a later one has it too. False if none does.
  bool pass_over(std::string_view ruleset);
  /// A file's text, with each line that is an `*include` replaced by the file that it names.
  [[nodiscard]] Splice read(const std::filesystem::path& file) const;
  /// The folders, for a message.
  [[nodiscard]] std::string listed() const;

 private:
  void splice_in(const std::filesystem::path& file, Splice& whole, int& files) const;

  std::vector<std::filesystem::path> folders_;
};

}  // namespace reeve::freeciv
