// Helpers for the tests of every module.
#pragma once

#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reeve/cost_map.hpp"

/// Skips a test that needs the public benchmark files, unless REEVE_DATA names their folder.
#define REQUIRE_DATA() \
  if (::reeve::test::data_folder().empty()) GTEST_SKIP() << "REEVE_DATA is not set"

/// Skips a test that reads Freeciv's installed files, unless they are of the release that Reeve knows.
#define REQUIRE_FREECIV() \
  if (!::reeve::test::has_freeciv()) GTEST_SKIP() << "Freeciv 3.0's data is not installed"

namespace reeve {

inline std::ostream& operator<<(std::ostream& out, Tile tile) { return out << tile.x << ',' << tile.y; }

namespace test {

using Drawing = std::vector<std::string>;

/// A map drawn as text: # is a wall, a digit is a weight, and anything else is plain ground.
/// The drawing sets the shape's width and height.
CostMap drawn_map(const Drawing& rows, Shape shape = {}, const CostSettings& settings = {});
/// Where a letter stands in a drawing.
Tile mark(const Drawing& rows, char letter);

/// Any layout, with or without diagonals and wrapping, from 2 to `largest` tiles a side.
Grid random_grid(Random& random, int largest);

/// With the first `from` made `to`.
inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

std::filesystem::path data_folder();
bool has_freeciv();

/// A folder that lasts as long as this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ / name; }
  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const;

 private:
  std::filesystem::path folder_;
};

struct Ran {
  int status = 0;
  std::string out;
  std::string err;
  int signal = 0;  ///< That ended it; the status is then -1.
};

struct Launch {
  std::string setup = ":";  ///< A line for the shell that then becomes the program, as in "ulimit -t 9".
  std::function<void(int)> meanwhile;  ///< It is given the process's id.
};

bool is_running(int process);

/// Runs the `reeve` program.
Ran run_reeve(const std::vector<std::string>& arguments, const Launch& launch = {});

}  // namespace test
}  // namespace reeve
