#include "text/form.hpp"

#include "base/spelling.hpp"

namespace reeve {
namespace {

using Kind = Node::Kind;

Node number_node(std::int64_t number) { return {.kind = Kind::number, .number = number}; }
Node text_node(const std::string& text) { return {.kind = Kind::text, .text = text}; }
Node tile_node(Tile tile) {
  return {.kind = Kind::list, .items = {number_node(tile.x), number_node(tile.y)}};
}

Node list_node(const auto& values, const auto& to_node) {
  Node list{.kind = Kind::list};
  for (const auto& value : values) list.items.push_back(to_node(value));
  return list;
}

std::string quoted(std::string_view word) { return "\"" + std::string(word) + "\""; }

}  // namespace

Result<> Form::read(const Node& table, const std::string& file, const Body& body) {
  Report report{file, {}};
  Form(nullptr, report).fill(&table, body);
  if (report.error) return *report.error;
  return {};
}

Node Form::write(const Body& body) {
  Report report;
  return Form(nullptr, report).fill(nullptr, body);
}

Node Form::fill(const Node* in, const Body& body) {
  if (failed()) return {};
  Form form(in, report_);
  body(form);
  if (form.reading()) form.check_keys();
  return std::move(form.out_);
}

void Form::check_keys() {
  // A misspelt key also looks like a missing one, and the spelling is the better thing to report.
  if (failed() && missing_.empty()) return;
  for (const Node& item : in_->items) {
    if (contains(known_, item.key)) continue;
    report_.error = Error{unknown_name("key", item.key, known_), report_.file, item.line};
    return;
  }
}

void Form::require(std::string_view key) {
  if (!reading() || given(key) || failed()) return;
  missing_ = key;
  refuse(key, "the key " + quoted(key) + " is missing");
}

void Form::refuse(std::string_view key, const std::string& cause) {
  if (reading()) refuse_at(given(key) ? *in_->find(key) : *in_, cause);
}

void Form::refuse_at(const Node& node, const std::string& cause) {
  if (!failed()) report_.error = Error{cause, report_.file, node.line};
}

void Form::format(int current) {
  int version = current;
  require("format");
  number("format", version, 1, std::numeric_limits<int>::max());
  if (version <= current) return;
  refuse("format", "format " + std::to_string(version) + " is from a later release; this one reads up to " +
                       std::to_string(current));
}

bool Form::is(const Node& node, Kind kind, std::string_view key) {
  constexpr std::array words{"a table", "a list", "a whole number", "true or false", "text in quotes"};
  if (node.kind != kind) refuse_at(node, quoted(key) + " needs " + words[static_cast<int>(kind)] + " here");
  return !failed();
}

const Node* Form::take(std::string_view key, Kind kind) {
  if (!reading()) return nullptr;
  known_.emplace_back(key);
  const Node* node = in_->find(key);
  return node != nullptr && is(*node, kind, key) ? node : nullptr;
}

void Form::put(std::string_view key, Node node) {
  node.key = key;
  if (!reading()) out_.items.push_back(std::move(node));
}

std::int64_t Form::number_in(const Node& node, std::string_view key, std::int64_t low, std::int64_t high) {
  if (is(node, Kind::number, key) && (node.number < low || node.number > high)) {
    refuse_at(node, quoted(key) + " is " + std::to_string(node.number) + ", outside its limits of " +
                        std::to_string(low) + " to " + std::to_string(high));
  }
  return failed() ? low : node.number;
}

void Form::whole(std::string_view key, std::int64_t& value, std::int64_t low, std::int64_t high) {
  put(key, number_node(value));
  if (const Node* node = take(key, Kind::number)) value = number_in(*node, key, low, high);
}

void Form::flag(std::string_view key, bool& value) {
  put(key, {.kind = Kind::flag, .number = value ? 1 : 0});
  if (const Node* node = take(key, Kind::flag)) value = node->number != 0;
}

void Form::text(std::string_view key, std::string& value) {
  put(key, text_node(value));
  if (const Node* node = take(key, Kind::text)) value = node->text;
}

void Form::texts(std::string_view key, std::vector<std::string>& values) {
  if (!values.empty()) put(key, list_node(values, text_node));
  const Node* list = take(key, Kind::list);
  if (list == nullptr) return;
  values.clear();
  for (const Node& item : list->items) {
    if (is(item, Kind::text, key)) values.push_back(item.text);
  }
}

void Form::numbers(std::string_view key, std::vector<int>& values, int low, int high) {
  if (!values.empty()) put(key, list_node(values, number_node));
  const bool alone = given(key) && in_->find(key)->kind == Kind::number;
  const Node* node = take(key, alone ? Kind::number : Kind::list);
  if (node == nullptr) return;
  values.clear();
  for (const Node& item : alone ? std::span(node, 1) : std::span(node->items)) {
    values.push_back(static_cast<int>(number_in(item, key, low, high)));
  }
}

Tile Form::tile_in(const Node& node, std::string_view key, const Grid& grid) {
  if (node.items.size() != 2) refuse_at(node, quoted(key) + " needs a tile here, as in [12, 7]");
  if (!is(node, Kind::list, key)) return {};
  return {static_cast<int>(number_in(node.items[0], key, 0, grid.width() - 1)),
          static_cast<int>(number_in(node.items[1], key, 0, grid.height() - 1))};
}

void Form::tile(std::string_view key, Tile& value, const Grid& grid) {
  require(key);
  put(key, tile_node(value));
  if (const Node* node = take(key, Kind::list)) value = tile_in(*node, key, grid);
}

void Form::tiles(std::string_view key, std::vector<Tile>& values, const Grid& grid) {
  if (!values.empty()) put(key, list_node(values, tile_node));
  const Node* list = take(key, Kind::list);
  if (list == nullptr) return;
  values.clear();
  for (const Node& item : list->items) values.push_back(tile_in(item, key, grid));
}

int Form::index_of(const Node& node, std::string_view name, const Names& names) {
  const auto found = std::ranges::find(names.words, name);
  if (found == names.words.end()) refuse_at(node, unknown_name(names.kind, name, names.words));
  return failed() ? 0 : static_cast<int>(found - names.words.begin());
}

void Form::word(std::string_view key, int& index, const Names& names, int /*least*/) {
  if (!reading() && index >= 0) put(key, text_node(names.words[index]));
  if (const Node* node = take(key, Kind::text)) index = index_of(*node, node->text, names);
}

void Form::set(std::string_view key, Set& value, const Names& names, Set usual) {
  if (!reading() && value != usual) {
    Node list{.kind = Kind::list};
    for (int i = 0; i < count(names.words); ++i) {
      if (has(value, i)) list.items.push_back(text_node(names.words[i]));
    }
    put(key, std::move(list));
  }
  const Node* list = take(key, Kind::list);
  if (list == nullptr) return;
  value = 0;
  for (const Node& item : list->items) {
    if (is(item, Kind::text, key)) value |= only(index_of(item, item.text, names));
  }
}

void Form::words(std::string_view key, std::vector<int>& values, const Names& names) {
  if (!values.empty()) put(key, list_node(values, [&](int index) { return text_node(names.words[index]); }));
  const Node* list = take(key, Kind::list);
  if (list == nullptr) return;
  values.clear();
  for (const Node& item : list->items) {
    if (is(item, Kind::text, key)) values.push_back(index_of(item, item.text, names));
  }
}

void Form::amounts(std::string_view key, std::span<int> values, const Names& names, int low, int high) {
  if (!reading()) {
    return table(key, [&](Form& form) {
      for (int i = 0; i < std::min(count(names.words), count(values)); ++i) {
        if (values[i] != 0) form.put(names.words[i], number_node(values[i]));
      }
    });
  }
  const Node* entries = take(key, Kind::table);
  if (entries == nullptr) return;
  std::ranges::fill(values, 0);
  for (const Node& item : entries->items) {
    const int index = index_of(item, item.key, names);
    if (!failed()) values[index] = static_cast<int>(number_in(item, item.key, low, high));
  }
}

void Form::table(std::string_view key, const Body& body, bool kept) {
  if (reading()) {
    if (const Node* node = take(key, Kind::table)) fill(node, body);
  } else if (Node node = fill(nullptr, body); kept || !node.items.empty()) {
    put(key, std::move(node));
  }
}

int Form::list_length(std::string_view key, int written, int limit) {
  if (!reading()) return written;
  if (const Node* found = in_->find(key)) {
    const bool listed = found->kind == Kind::list;
    const auto odd =
        std::ranges::find_if(found->items, [](const Node& item) { return item.kind != Kind::table; });
    if (!listed || odd != found->items.end()) {
      refuse_at(listed ? *odd : *found,
                quoted(key) + " needs a list of tables here, as in " + std::string(key) + " = [{ ... }]");
    }
  }
  const Node* list = take(key, Kind::list);
  if (list == nullptr) return 0;
  if (count(list->items) <= limit) return count(list->items);
  refuse_at(list->items[limit],
            "there are more " + quoted(key) + " entries than the limit of " + std::to_string(limit));
  return 0;
}

void Form::tables(std::string_view key, int length, const EachBody& body) {
  Node list{.kind = Kind::list};
  for (int i = 0; i < length; ++i) {
    const Node* item = reading() ? &in_->find(key)->items[i] : nullptr;
    if (item != nullptr && !is(*item, Kind::table, key)) return;
    list.items.push_back(fill(item, [&](Form& form) { body(form, i); }));
  }
  if (length > 0) put(key, std::move(list));
}

std::vector<std::string> Form::keys() const {
  std::vector<std::string> all;
  for (const Node& item : in_->items) all.push_back(item.key);
  return all;
}

Names Form::peek_names(std::string_view key, std::string kind, int limit) {
  Names names{std::move(kind), {}};
  for (int i = 0, length = list_length(key, 0, limit); i < length; ++i) {
    const Node* name = in_->find(key)->items[i].find("name");
    if (name != nullptr && contains(names.words, name->text)) {
      refuse_at(*name, "there is already a " + names.kind + " named " + quoted(name->text));
    }
    names.words.push_back(name != nullptr ? name->text : "");
  }
  return names;
}

}  // namespace reeve
