// The files that one command writes.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "command.hpp"
#include "io/inputs.hpp"

namespace reeve::cli {

/// Refuses an --image of a kind that cannot be written. It may be empty.
[[nodiscard]] Result<> check_image_option(const std::string& image);

/// Make it before the command reads anything, since it takes note of the inputs. An empty name is an output
/// that was not asked for.
class Outputs {
 public:
  /// Lets an output replace an input that it is the next state of, as with a save.
  void may_replace(const std::string& input);
  /// Before the work: refuses a name that is an input's or another output's, or that cannot be written.
  [[nodiscard]] Result<> check(const std::vector<std::string>& names) const;
  /// A failure is reported at once, and costs none of the other outputs. Ctrl-C waits for the writing.
  void write(const std::string& name, const std::function<Result<>()>& writing);
  /// The command's own status, unless a write has failed.
  [[nodiscard]] Exit exit(Exit own = Exit::done) const { return failed_ ? Exit::bad_input : own; }

 private:
  InputLog inputs_;
  bool failed_ = false;
};

}  // namespace reeve::cli
