#include "reeve/io/games.hpp"

#include "base/util.hpp"
#include "io/export.hpp"
#include "reeve/io/files.hpp"
#include "reeve/text/game.hpp"
#include "reeve/text/genome.hpp"
#include "reeve/text/rules.hpp"
#include "text/content.hpp"
#include "text/node.hpp"

namespace reeve {
namespace {

bool is_bare(const std::string& name) { return name.find_first_of("./") == std::string::npos; }

/// `heirs` are the files that extend this one, directly or not.
Result<Rules> read_lineage(const std::string& name, const std::filesystem::path& folder,
                           std::vector<std::filesystem::path> heirs) {
  if (is_bare(name)) return builtin_rules(name);
  const std::filesystem::path path = folder / name;
  const Result<std::string> text = read_file(path);
  REEVE_TRY(text);
  std::error_code failure;
  for (const std::filesystem::path& heir : heirs) {
    if (std::filesystem::equivalent(heir, path, failure)) return Error{"these rules extend themselves", path};
  }
  if (count(heirs) >= limits::nesting)
    return Error{"rules extend others past the limit of " + std::to_string(limits::nesting), path};
  heirs.push_back(path);
  return parse_rules(*text, path,
                     [&](const std::string& base) { return read_lineage(base, path.parent_path(), heirs); });
}

struct Copy {
  std::filesystem::path path;
  std::string text;
};

/// Adds a copy of a built-in file, and of the rules that it names under `key`, to which the copy then points.
void add_copies(std::vector<Copy>& copies, Copy copy, const std::string& key) {
  const Result<Node> document = parse_toml(copy.text, "");
  if (const Node* rules = document->find(key)) {
    const std::string file = (key == "rules" ? key : rules->text) + ".toml";
    const std::string naming = key + " = \"" + rules->text + "\"";
    copy.text.replace(copy.text.find(naming), naming.size(), key + " = \"" + file + "\"");
    add_copies(copies, {copy.path.parent_path() / file, std::string(*content_text("rules", rules->text))},
               "extends");
  }
  copies.push_back(std::move(copy));
}

}  // namespace

Result<Rules> read_rules(const std::string& name, const std::filesystem::path& folder) {
  return read_lineage(name, folder, {});
}

Result<Genome> read_genome(const std::string& name) {
  if (contains(content_names("commanders"), name) || (is_bare(name) && !std::filesystem::exists(name)))
    return builtin_genome(name);
  const Result<std::string> text = read_file(name);
  REEVE_TRY(text);
  Result<Genome> genome = parse_genome(*text, name);
  if (genome && genome->name.empty()) genome->name = std::filesystem::path(name).stem();
  return genome;
}

Result<std::variant<Scenario, World>> read_game(const std::string& name) {
  if (contains(content_names("scenarios"), name) || (is_bare(name) && !std::filesystem::exists(name))) {
    const Result<std::string_view> text = content_text("scenarios", name);
    REEVE_TRY(text);
    return parse_game(*text, name);
  }
  const Result<std::string> text = read_file(name);
  REEVE_TRY(text);
  const std::filesystem::path folder = std::filesystem::path(name).parent_path();
  return parse_game(*text, name, [&](const std::string& rules) { return read_rules(rules, folder); });
}

Result<std::vector<std::filesystem::path>> export_scenario(const std::string& name,
                                                           const std::filesystem::path& folder) {
  const Result<std::string_view> builtin = content_text("scenarios", name);
  REEVE_TRY(builtin);
  const std::filesystem::path path = folder / "scenario.toml";
  std::vector<Copy> copies;
  add_copies(copies, {path, std::string(*builtin)}, "rules");
  for (const Copy& copy : copies) {
    if (std::filesystem::exists(copy.path))
      return Error{"it already exists: move it, or choose another folder", copy.path};
  }
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  if (failure) return Error{"cannot make the folder: " + failure.message(), folder};
  std::vector<std::filesystem::path> paths;
  for (const Copy& copy : copies) {
    REEVE_TRY(write_file(copy.path, copy.text));
    paths.insert(paths.begin(), copy.path);
  }
  return paths;
}

}  // namespace reeve
