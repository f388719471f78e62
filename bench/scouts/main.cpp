// Usage: bench_scouts [travel|crowds|behaviours] [MAP [QUERIES]]
// Without a MAP, the first two take their maps from $REEVE_DATA/paths.
#include <cstdlib>
#include <string>

#include <fmt/format.h>

#include "bench.hpp"

namespace reeve::bench {
namespace {

struct Course {
  std::filesystem::path map;
  int queries = 0;
};

std::vector<Course> courses(const std::vector<Course>& usual, const std::vector<std::string>& words) {
  if (words.size() > 1) return {{words[1], words.size() > 2 ? std::max(std::stoi(words[2]), 1) : 20}};
  const char* data = std::getenv("REEVE_DATA");
  if (data == nullptr) {
    fmt::print("Skipped: REEVE_DATA is not set.\n");
    return {};
  }
  std::vector<Course> found = usual;
  for (Course& course : found) course.map = std::filesystem::path(data) / "paths" / (course.map += ".map");
  return found;
}

void run(const std::vector<std::string>& words) {
  const auto wanted = [&](const char* part) { return words.empty() || words[0] == part; };
  if (!wanted("travel") && !wanted("crowds") && !wanted("behaviours")) {
    throw std::runtime_error("usage: bench_scouts [travel|crowds|behaviours] [MAP [QUERIES]]");
  }
  if (wanted("travel")) {
    fmt::print("{:30}{:>27}{:>30}{:>18}\n", "", "mean walk", "mean planning, ms", "A* over Reeve");
    fmt::print("{:<16}{:>6}{:>8}{:>9}{:>9}{:>9}{:>10}{:>10}{:>10}{:>9}{:>9}\n", "map", "sight", "queries",
               "Reeve", "A*", "D* Lite", "Reeve", "A*", "D* Lite", "planning", "+looking");
    const std::vector<Course> usual{{"16room_000", 200},  {"maze512-8-0", 10}, {"random512-20-0", 50},
                                    {"AR0011SR", 50},     {"brc202d", 50},     {"Aftershock", 50},
                                    {"Berlin_0_512", 50}, {"terrain-fine", 5}};
    for (const auto& [map, queries] : courses(usual, words)) {
      for (const int sight : {1, 8}) compare_travel(map, sight, queries);
    }
  }
  if (wanted("crowds")) {
    fmt::print("{:<25}{:>7}{:>9}{:>9}{:>10}\n", "200 scouts", "ticks", "mean ms", "most ms", "waiting");
    const std::vector<Course> usual{{"16room_000"}, {"maze512-8-0"}, {"Aftershock"}, {"terrain-fine"}};
    for (const Course& course : courses(usual, words)) time_crowds(course.map);
  }
  if (wanted("behaviours")) measure_behaviours();
}

}  // namespace
}  // namespace reeve::bench

int main(int argc, char** argv) {
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  try {
    reeve::bench::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
