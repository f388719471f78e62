// Properties, with the defaults that Tiled keeps in a project's file and not in its maps.
#pragma once

#include <memory>

#include "io/tiled/document.hpp"
#include "io/tiled/model.hpp"

namespace reeve::tiled {

/// That of a map is the `.tiled-project` in its folder, or else in the nearest folder above. It is read when
/// a class is first asked about.
class Project {
 public:
  Project(std::filesystem::path map_path, Map& map) : map_path_(std::move(map_path)), map_(map) {}

  /// The members of a class, which last as long as the map; or null.
  [[nodiscard]] const Properties* defaults(const std::string& kind);
  /// Adds those of a <properties> element. Where two have one name, the outer and then the earlier holds.
  void add_properties(Element list, Properties& properties);
  /// Adds those of a class.
  void add_defaults(const std::string& kind, Properties& properties);

 private:
  void load();
  [[nodiscard]] Element type_named(const std::string& name);
  [[nodiscard]] std::string value_of(Element property);
  void add_members(Element property, Properties& properties);

  std::filesystem::path map_path_;
  Map& map_;
  bool loaded_ = false;
  std::unique_ptr<Document> file_;
  std::map<std::string, Element> types_;
  int depth_ = 0;
};

}  // namespace reeve::tiled
