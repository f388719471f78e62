#include "io/tiled/project.hpp"

#include <set>

#include <fmt/format.h>

#include "io/words.hpp"
#include "reeve/io/files.hpp"

namespace reeve::tiled {
namespace {

namespace fs = std::filesystem;

/// Those of the nearest folder that has any.
std::set<fs::path> projects_around(const fs::path& map) {
  std::set<fs::path> found;
  std::error_code failure;
  fs::path folder = fs::absolute(map, failure).lexically_normal();
  while (found.empty() && folder.has_relative_path()) {
    folder = folder.parent_path();
    for (fs::directory_iterator entry(folder, failure), end; entry != end; entry.increment(failure)) {
      if (folded(entry->path().extension().string()) == ".tiledproject" && entry->is_regular_file(failure))
        found.insert(entry->path());
    }
  }
  return found;
}

bool has_type(Element property, std::string_view type) { return property.attribute("type").value() == type; }

/// Maps and projects spell the key differently.
std::string custom_type(Element property) {
  return printable(property.attribute("propertytype").as_string(property.attribute("propertyType").value()));
}

std::string plain_value(Element element) {
  return element.attribute("value").as_string(element.text().get());
}

void add_item(std::string& list, const std::string& item) { list += (list.empty() ? "" : ",") + item; }

}  // namespace

void Project::load() {
  const std::set<fs::path> found = projects_around(map_path_);
  if (found.empty()) return;
  const fs::path& path = *found.begin();
  if (found.size() > 1) {
    map_.notes.push_back(fmt::format("its folder has {} Tiled projects, and the classes come from {}",
                                     found.size(), in_quotes(path.filename().string())));
  }
  const Result<std::string> text = read_file(path);
  Result<std::unique_ptr<Document>> file =
      text ? catching([&] { return std::make_unique<Document>(path, *text); }) : text.error();
  if (!file)
    return map_.notes.push_back("the defaults of its classes are left out: " +
                                printable(file.error().message()));
  file_ = *std::move(file);
  for (const Element type : file_->root("project").children("propertyTypes"))
    types_.emplace(printable(type.attribute("name").value()), type);
}

Element Project::type_named(const std::string& name) {
  if (name.empty()) return {};
  if (!std::exchange(loaded_, true)) load();
  const auto found = types_.find(name);
  return found == types_.end() ? Element() : found->second;
}

const Properties* Project::defaults(const std::string& kind) {
  const Element type = type_named(kind);
  if (type.empty()) return nullptr;
  // A class that holds itself finds its own entry, which is empty until the end.
  const auto [known, fresh] = map_.classes.try_emplace(kind);
  if (!fresh) return &known->second;
  if (++depth_ > limits::nesting)
    file_->fail(type, fmt::format("classes are nested past the limit of {}", limits::nesting));
  Properties members;
  for (const Element member : type.children("members")) {
    // Every member has a value, so one that nobody has filled in says nothing.
    const std::string value = value_of(member);
    if (!value.empty() && value != "0") members.emplace(folded(member.attribute("name").value()), value);
  }
  for (const Element member : type.children("members")) add_members(member, members);
  --depth_;
  return &(known->second = std::move(members));
}

void Project::add_defaults(const std::string& kind, Properties& properties) {
  if (const Properties* members = defaults(kind)) properties.insert(members->begin(), members->end());
}

/// A list, or flags that are stored as a number, become words between commas.
std::string Project::value_of(Element property) {
  std::string list;
  if (has_type(property, "list") && !property.first_child().empty()) {
    for (const Element item : property.children()) add_item(list, plain_value(item));
    return list;
  }
  const Element type = has_type(property, "int") ? type_named(custom_type(property)) : Element();
  if (!type.attribute("valuesAsFlags").as_bool()) return plain_value(property);
  std::string_view names = type.attribute("values").value();
  for (unsigned flags = property.attribute("value").as_uint(); flags != 0 && !names.empty(); flags >>= 1) {
    const std::string_view name = names.substr(0, names.find(','));
    if ((flags & 1) != 0) add_item(list, std::string(name));
    names.remove_prefix(std::min(name.size() + 1, names.size()));
  }
  return list;
}

void Project::add_members(Element property, Properties& properties) {
  if (!has_type(property, "class")) return;
  for (const Element members : property.children()) add_properties(members, properties);
  add_defaults(custom_type(property), properties);
}

void Project::add_properties(Element list, Properties& properties) {
  // Before Tiled 1.2, and for the members of a class, JSON has plain keys and values.
  for (const pugi::xml_attribute key : list.attributes()) {
    if (key.name() != std::string_view(line_key)) properties.emplace(folded(key.name()), key.value());
  }
  Properties lists;
  std::vector<Element> inner;
  for (const Element child : list.children()) {
    if (child.name() == std::string_view("property")) {
      properties.emplace(folded(child.attribute("name").value()), value_of(child));
    } else if (!child.attribute("type").empty() && !child.attribute("value").empty()) {
      add_item(lists[folded(child.name())], plain_value(child));
    } else {
      inner.push_back(child);
    }
  }
  properties.merge(lists);
  for (const Element members : inner) add_properties(members, properties);
  for (const Element property : list.children("property")) add_members(property, properties);
}

}  // namespace reeve::tiled
