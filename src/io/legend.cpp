#include "io/legend.hpp"

#include "io/words.hpp"
#include "reeve/io/files.hpp"
#include "text/form.hpp"

namespace reeve {
namespace {

constexpr int legend_format = 1;
constexpr int most_entries = 1000;

void name_form(Form& form, std::string_view key, std::string& name) {
  form.text(key, name);
  name = folded(name);
  if (form.given(key) && name.empty()) form.refuse(key, in_quotes(key) + " needs a name");
}

void properties_form(Form& form, LegendEntry& entry) {
  const Node* table = form.take("properties", Node::Kind::table);
  if (table == nullptr) return;
  for (const Node& item : table->items) {
    std::string& value = entry.properties[folded(item.key)];
    switch (item.kind) {
      case Node::Kind::text: value = folded(item.text); break;
      case Node::Kind::number: value = folded(std::to_string(item.number)); break;
      case Node::Kind::flag: value = item.number != 0 ? "true" : "false"; break;
      default: form.refuse_at(item, "a property needs text in quotes, a whole number, true or false");
    }
  }
}

void meaning_form(Form& form, LegendEntry& entry) {
  form.optional("wall", entry.wall, [&](bool& is_wall) { form.flag("wall", is_wall); });
  form.number("cost", entry.cost, 1, 255);
  for (const char* key : {"terrain", "feature"}) {
    const Node* name = form.take(key, Node::Kind::text);
    if (name == nullptr) continue;
    entry.label.names.push_back(printable(name->text));
    entry.label.legend_line = name->line;
  }
  form.flag("city", entry.city);
  form.text("unit", entry.unit);
  int owner = -1;
  form.number("owner", owner, 0, limits::players - 1);
  if (owner >= 0) entry.owner = std::to_string(owner);
  form.flag("ignore", entry.ignore);
  if (entry.city && !entry.unit.empty()) form.refuse("unit", "a thing cannot be both a city and a unit");
}

void entry_form(Form& form, LegendEntry& entry) {
  name_form(form, "layer", entry.layer);
  name_form(form, "class", entry.kind);
  name_form(form, "name", entry.name);
  name_form(form, "tileset", entry.tileset);
  form.numbers("tiles", entry.tiles, 0, std::numeric_limits<int>::max());
  properties_form(form, entry);
  form.text("letters", entry.letters);
  meaning_form(form, entry);
}

/// After the spelling of its keys is known to be right.
Result<> check_entry(const LegendEntry& entry, const std::string& file) {
  const bool for_tiled = !(entry.layer + entry.kind + entry.name + entry.tileset).empty() ||
                         !entry.tiles.empty() || !entry.properties.empty();
  if (for_tiled == !entry.letters.empty()) {
    return Error{
        "an entry needs either letters, or some of layer, class, name, tileset, tiles and properties", file,
        entry.line};
  }
  if (entry.wall || entry.cost > 0 || entry.city || entry.ignore || !entry.label.names.empty() ||
      !(entry.unit + entry.owner).empty())
    return {};
  return Error{"an entry needs a meaning: wall, cost, terrain, feature, city, unit, owner or ignore", file,
               entry.line};
}

}  // namespace

void LegendEntry::add(const LegendEntry& later) {
  if (later.wall) wall = later.wall;
  if (later.cost > 0) cost = later.cost;
  if (!later.label.names.empty()) {
    label.names.insert(label.names.begin(), later.label.names.begin(), later.label.names.end());
    label.from_legend = count(label.names);
    label.legend_line = later.label.legend_line;
  }
  if (later.city || !later.unit.empty()) {
    city = later.city;
    unit = later.unit;
  }
  if (!later.owner.empty()) owner = later.owner;
  ignore = later.ignore;
}

std::vector<std::string> Legend::unused() const {
  std::vector<std::string> notes;
  for (const LegendEntry& entry : entries) {
    if (!entry.used)
      notes.push_back(Error{"this entry matches nothing in the map", file, entry.line}.message());
  }
  return notes;
}

Result<Legend> read_legend(const std::filesystem::path& path) {
  Legend legend{path.string()};
  if (path.empty()) return legend;
  const Result<std::string> text = read_file(path);
  REEVE_TRY(text);
  const Result<Node> document = parse_toml(*text, legend.file);
  REEVE_TRY(document);
  REEVE_TRY(Form::read(*document, legend.file, [&](Form& form) {
    form.format(legend_format);
    form.flag("conventions", legend.conventions);
    form.choice("empty", legend.empty_is_wall, {"meaning of an empty tile", {"ground", "wall"}});
    form.list("entry", legend.entries, most_entries, entry_form);
  }));
  for (int i = 0; i < count(legend.entries); ++i) {
    legend.entries[i].line = document->find("entry")->items[i].line;
    REEVE_TRY(check_entry(legend.entries[i], legend.file));
  }
  return legend;
}

}  // namespace reeve
