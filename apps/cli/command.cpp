#include "command.hpp"

#include <ctime>
#include <memory>
#include <sstream>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace reeve::cli {

Result<Tile> parse_tile(const std::string& text) {
  std::istringstream in(text);
  Tile tile;
  char comma = 0;
  if (in >> tile.x >> comma >> tile.y && comma == ',' && in.eof()) return tile;
  return Error{"\"" + text + "\" is not a tile: write X,Y, as in 12,7"};
}

MapOptions map_options(const std::string& moves, const std::string& wrap, const std::string& legend) {
  MapOptions options{.legend = legend};
  if (!moves.empty()) options.moves = moves == "4" ? Moves::four : moves == "8" ? Moves::eight : Moves::hex;
  if (!wrap.empty()) options.wrap = wrap == "x" ? Wrap::x : wrap == "y" ? Wrap::y : Wrap::xy;
  return options;
}

double cpu_milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

int threads_of(int threads) {
  const int cores = tbb::this_task_arena::max_concurrency();
  return threads > 0 ? std::min(threads, cores) : cores;
}

ParallelFor parallel_on(int threads) {
  const auto arena = std::make_shared<tbb::task_arena>(threads);
  return [arena](int total, const std::function<void(int)>& body) {
    // Games differ in length a hundredfold, so they are handed out one by one.
    arena->execute([&] { tbb::parallel_for(0, total, body, tbb::simple_partitioner()); });
  };
}

}  // namespace reeve::cli
