#include "rewrites.hpp"

#include <thread>

#include "cli/memory.hpp"
#include "reeve/io/files.hpp"
#include "reeve/text/game.hpp"

namespace reeve::view {
namespace {

constexpr std::chrono::milliseconds between_looks{15};
constexpr int looks_at_a_fault = 60;

Stamp stamp_of(const std::string& file) {
  std::error_code missing;
  return {std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing)};
}

Result<World> world_in(const std::string& file) try {
  const Result<std::string> text = read_file(file);
  REEVE_TRY(text);
  return parse_save(*text, file);
} catch (const std::exception& error) {
  return Error{cli::cause_of(error), file};
}

}  // namespace

Rewrite next_rewrite(const std::string& file, Stamp known, const std::weak_ptr<bool>& watch) {
  Rewrite last{known, Error{}};
  for (int looks = 0; !watch.expired() && looks < looks_at_a_fault; looks += last.stamp != known ? 1 : 0) {
    std::this_thread::sleep_for(between_looks);
    const Stamp stamp = stamp_of(file);
    if (stamp == last.stamp) continue;
    last = {stamp, world_in(file)};
    if (last.world) break;
    looks = 0;
  }
  return last;
}

void wait_until_written(const std::string& file) {
  static_cast<void>(next_rewrite(file, {}, std::make_shared<bool>()));
}

}  // namespace reeve::view
