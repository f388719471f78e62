#include "io/freeciv/data_path.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include "base/util.hpp"
#include "io/words.hpp"
#include "reeve/io/files.hpp"
#include "reeve/io/freeciv.hpp"

namespace reeve::freeciv {
namespace {

constexpr int most_included = 64;

std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): Reeve never sets any.
  return value != nullptr ? value : "";
}

std::string search_list(const std::filesystem::path& data, std::string_view version) {
  if (data != FreecivSettings{}.data) return data.string();
  if (std::string list = environment("FREECIV_DATA_PATH"); !list.empty()) return list;
  // The last two are where a build from source, and systems other than Debian, install it.
  return fmt::format(".:data:~/.freeciv/{}:{}:/usr/local/share/freeciv:/usr/share/freeciv", version,
                     data.string());
}

/// Takes the text up to a separator, and the separator, off the front.
std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view taken = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
  return taken;
}

}  // namespace

DataPath::DataPath(const std::filesystem::path& data, std::string_view version) {
  const std::string list = search_list(data, version);
  const std::string home = environment("HOME");
  for (std::string_view rest = list; !rest.empty();) {
    const std::string folder(take_until(rest, ':'));
    const bool at_home = folder == "~" || folder.starts_with("~/");
    if (folder.empty() || (at_home && home.empty())) continue;
    folders_.emplace_back(at_home ? home + folder.substr(1) : folder);
  }
}

std::optional<std::filesystem::path> DataPath::find(const std::filesystem::path& name) const {
  std::error_code ignored;
  for (const std::filesystem::path& folder : folders_) {
    std::filesystem::path file = folder / name.relative_path();
    if (std::filesystem::is_regular_file(file, ignored)) return file;
  }
  return std::nullopt;
}

std::optional<std::filesystem::path> DataPath::find_part(std::string_view ruleset,
                                                         std::string_view part) const {
  for (const std::string& start :
       {fmt::format("{}/", ruleset), std::string("default/"), fmt::format("{}_", ruleset)}) {
    if (auto file = find(fmt::format("{}{}.ruleset", start, part))) return file;
  }
  return std::nullopt;
}

bool DataPath::pass_over(std::string_view ruleset) {
  const auto has_it = [&](const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(folder / ruleset / "terrain.ruleset", ignored);
  };
  if (std::ranges::count_if(folders_, has_it) < 2) return false;
  folders_.erase(std::ranges::find_if(folders_, has_it));
  return true;
}

Splice DataPath::read(const std::filesystem::path& file) const {
  Splice whole;
  int files = 0;
  splice_in(file, whole, files);
  return whole;
}

void DataPath::splice_in(const std::filesystem::path& file, Splice& whole, int& files) const {
  const Result<std::string> text = read_file(file);
  if (!text) throw Fault{text.error()};
  int line = 0;
  const auto fault = [&](const std::string& cause) { return Fault{{cause, file.string(), line}}; };
  if (whole.text.size() + text->size() > limits::file_bytes)
    throw fault("with the files that include it, it is over the limit of 256 MB");
  whole.origins.push_back({whole.text.size(), file.string(), 1});
  for (std::string_view rest = without_byte_order_mark(*text); !rest.empty();) {
    std::string_view words = take_until(rest, '\n');
    ++line;
    if (!words.starts_with("*include")) {
      whole.text.append(words).push_back('\n');
      continue;
    }
    take_until(words, '"');
    if (words.find('"') == std::string_view::npos) throw fault("*include needs the name of a file in quotes");
    const std::string_view name = take_until(words, '"');
    const std::optional<std::filesystem::path> included = find(name);
    if (!included) throw fault(fmt::format("it includes {}, which is not in {}", in_quotes(name), listed()));
    if (++files > most_included) throw fault(fmt::format("it includes over {} files", most_included));
    splice_in(*included, whole, files);
    whole.origins.push_back({whole.text.size(), file.string(), line + 1});
  }
}

std::string DataPath::listed() const {
  std::string list;
  for (const std::filesystem::path& folder : folders_) list += (list.empty() ? "" : ":") + folder.string();
  return list;
}

}  // namespace reeve::freeciv
