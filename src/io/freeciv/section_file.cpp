#include "io/freeciv/section_file.hpp"

#include <charconv>
#include <map>
#include <optional>

#include <fmt/format.h>

#include "base/util.hpp"
#include "reeve/io/files.hpp"

namespace reeve::freeciv {
namespace {

bool is_quote(char letter) { return letter == '"' || letter == '\'' || letter == '$' || letter == '*'; }
bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; }
bool is_comment(char letter) { return letter == ';' || letter == '#'; }
bool ends_word(char letter) {
  return is_blank(letter) || is_comment(letter) || letter == '\n' || letter == '=' || letter == '}';
}
int caseless(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; }

std::string_view spanning(std::string_view first, std::string_view last) {
  return {first.data(), last.data() + last.size()};
}

/// Finds the extent of each part of some text.
class Scanner {
 public:
  Scanner(const SectionFile& file, std::string_view text) : file_(file), text_(text) {}

  /// Skips blanks, comments and line ends. False at the end of the text.
  bool more() {
    for (skip_blanks(); peek() == '\n'; skip_blanks()) ++at_;
    return at_ < text_.size();
  }

  bool take(std::string_view start) {
    if (!text_.substr(at_).starts_with(start)) return false;
    at_ += start.size();
    return true;
  }

  std::string_view section_name() {
    const std::size_t start = at_;
    at_ = std::min(text_.find_first_of("]\n", at_), text_.size());
    if (!take("]")) fail(start, "a section's name has no closing ]");
    return text_.substr(start, at_ - start - 1);
  }

  Value entry() {
    const std::size_t start = at_;
    while (at_ < text_.size() && !ends_word(text_[at_])) ++at_;
    const std::string_view key = since(start);
    skip_blanks();
    if (key.empty() || !take("=")) fail(start, "expected a [section] or key=value");
    more();
    return {&file_, key, peek() == '{' ? table() : list([](std::string_view) {})};
  }

  std::string_view cell() {
    const std::size_t start = at_;
    if (take("_(")) {
      more();
      skip_string();
      take(")");
    } else if (is_quote(peek())) {
      skip_string();
    } else {
      while (at_ < text_.size() && !ends_word(text_[at_]) && text_[at_] != ',') ++at_;
      if (at_ == start) fail(start, "a value is missing");
    }
    return since(start);
  }

  /// Visits cells up to the end of a line that does not end in a comma.
  std::string_view list(const auto& visit) {
    const std::size_t start = at_;
    while (true) {
      visit(cell());
      const std::string_view whole = since(start);
      skip_blanks();
      if (!take(",")) return whole;
      more();
    }
  }

 private:
  [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  [[nodiscard]] std::string_view since(std::size_t start) const { return text_.substr(start, at_ - start); }
  [[noreturn]] void fail(std::size_t at, const char* cause) const { file_.fail(text_.data() + at, cause); }

  void skip_blanks() {
    while (is_blank(peek())) ++at_;
    if (is_comment(peek())) at_ = std::min(text_.find('\n', at_), text_.size());
  }

  void skip_string() {
    const std::size_t start = at_;
    const char quote = peek();
    std::size_t backslashes = 1;
    while (backslashes % 2 != 0) {
      at_ = text_.find(quote, at_ + 1);
      if (at_ == std::string_view::npos) fail(start, "the file ends inside a string");
      backslashes = at_ - 1 - text_.find_last_not_of('\\', at_ - 1);
    }
    ++at_;
  }

  std::string_view table() {
    const std::size_t start = at_++;
    while (more()) {
      if (take("}")) return since(start);
      list([](std::string_view) {});
    }
    fail(start, "the file ends inside a table");
  }

  const SectionFile& file_;
  std::string_view text_;
  std::size_t at_ = 0;
};

/// One line of a table. `key_of` names the list that a cell belongs to.
Record read_row(Scanner& scanner, const Value& table, const auto& key_of) {
  Record row{table};
  int column = 0;
  row.head.raw = scanner.list([&](std::string_view cell) {
    const std::string_view key = key_of(column++, cell);
    if (!row.values.empty() && row.values.back().key == key) {
      row.values.back().raw = spanning(row.values.back().raw, cell);
    } else {
      row.values.push_back({table.file, key, cell});
    }
  });
  return row;
}

Table read_table(const Value& value) {
  if (!value.raw.starts_with('{')) value.fail(fmt::format("{} must be a table", value.key));
  Scanner scanner(*value.file, value.raw.substr(1, value.raw.size() - 2));
  Table table;
  if (!scanner.more()) return table;
  Names keys;
  table.header = read_row(scanner, value, [&](int, std::string_view cell) {
    const std::string_view name = Value{value.file, value.key, cell}.text();
    return keys.emplace_back(name.substr(0, name.find(',')));
  });
  const auto key_of = [&](int column, std::string_view) { return keys[std::min(column, count(keys) - 1)]; };
  while (scanner.more()) table.rows.push_back(read_row(scanner, value, key_of));
  return table;
}

struct FlatEntry {
  int row = 0;
  Value cell;
};

/// What an entry is to a table, if its key has the form NAME7.COLUMN.
std::optional<FlatEntry> flat_entry(std::string_view name, const Value& value) {
  if (!value.key.starts_with(name)) return std::nullopt;
  const char* const end = value.key.data() + value.key.size();
  int row = 0;
  const auto [dot, problem] = std::from_chars(value.key.data() + name.size(), end, row);
  if (problem != std::errc{} || row < 0 || dot == end || *dot != '.') return std::nullopt;
  return FlatEntry{row, {value.file, {dot + 1, end}, value.raw}};
}

std::string contents(const std::filesystem::path& path) {
  Result<std::string> text = read_file(path);
  if (!text) throw Fault{text.error()};
  return *std::move(text);
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, caseless, caseless);
}

bool name_before(std::string_view a, std::string_view b) {
  return std::ranges::lexicographical_compare(a, b, {}, caseless, caseless);
}

int place_in(const Names& names, std::string_view name) {
  const auto found =
      std::ranges::find_if(names, [&](std::string_view other) { return same_name(other, name); });
  return found == names.end() ? -1 : static_cast<int>(found - names.begin());
}

bool lists(const Names& names, std::string_view name) { return place_in(names, name) >= 0; }

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";  // Some editors add it.
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

int Value::number(int low, int high) const {
  int number = 0;
  const auto [end, problem] = std::from_chars(raw.data(), raw.data() + raw.size(), number);
  if (problem != std::errc{} || end != raw.data() + raw.size() || number < low || number > high)
    fail(fmt::format("{} is {:.40}, but must be a whole number from {} to {}", key, raw, low, high));
  return number;
}

bool Value::truth() const {
  if (same_name(raw, "TRUE") || raw == "1") return true;
  if (same_name(raw, "FALSE") || raw == "0") return false;
  fail(fmt::format("{} is {:.40}, but must be TRUE or FALSE", key, raw));
}

std::string_view Value::text() const {
  const bool translated = raw.starts_with("_(");
  const std::size_t open = translated ? raw.find('"') : 0;
  const std::size_t close = open < raw.size() && is_quote(raw[open]) ? raw.rfind(raw[open]) : open;
  if (close == open) fail(fmt::format("{} is {:.40}, but must be a string in quotes", key, raw));
  const std::string_view inside = raw.substr(open + 1, close - open - 1);
  // "?unit:Workers" tells translators which sense is meant.
  return translated && inside.starts_with('?') ? inside.substr(inside.find(':') + 1) : inside;
}

std::vector<Value> Value::items() const {
  std::vector<Value> items;
  Scanner(*file, raw).list([&](std::string_view cell) { items.push_back({file, key, cell}); });
  return items;
}

void Value::fail(const std::string& cause) const { file->fail(raw.data(), cause); }

const Value* Record::find(std::string_view key) const {
  const auto found = std::ranges::find(values, key, &Value::key);
  return found == values.end() ? nullptr : &*found;
}

const Value& Record::operator[](std::string_view key) const {
  const Value* value = find(key);
  if (value == nullptr) head.fail(fmt::format("\"{}\" is missing from {}", key, head.key));
  return *value;
}

int Record::number(std::string_view key, int otherwise) const {
  const Value* value = find(key);
  return value != nullptr ? value->number() : otherwise;
}

bool Record::truth(std::string_view key, bool otherwise) const {
  const Value* value = find(key);
  return value != nullptr ? value->truth() : otherwise;
}

std::string_view Record::text(std::string_view key, std::string_view otherwise) const {
  const Value* value = find(key);
  return value != nullptr ? value->text() : otherwise;
}

Names Record::names(std::string_view key) const {
  Names names;
  if (const Value* value = find(key)) {
    for (const Value& item : value->items()) names.push_back(item.text());
  }
  return names;
}

Table Record::table(std::string_view key) const {
  const Value* whole = find(key);
  Table table = whole != nullptr ? read_table(*whole) : Table{};
  for (const Value& value : values) {
    const std::optional<FlatEntry> entry = flat_entry(key, value);
    if (!entry) continue;
    if (entry->row > count(table.rows))
      value.fail(fmt::format("the table {} skips a row before {}", key, value.key));
    if (entry->row == count(table.rows)) table.rows.push_back({{value.file, key, value.raw}});
    table.rows[entry->row].values.push_back(entry->cell);
  }
  return table;
}

Record Record::row(std::string_view key, int number) const {
  const Value* whole = find(key);
  const Table table = whole != nullptr ? read_table(*whole) : Table{};
  Record row = number < count(table.rows) ? table.rows[number] : Record{head};
  for (const Value& value : values) {
    const std::optional<FlatEntry> entry = flat_entry(key, value);
    if (entry && entry->row == number) row.values.push_back(entry->cell);
  }
  return row;
}

SectionFile::SectionFile(const std::filesystem::path& path) : SectionFile(path.string(), contents(path)) {}

SectionFile::SectionFile(std::string name, std::string text)
    : SectionFile(Splice{std::move(text), {{.file = std::move(name)}}}) {}

SectionFile::SectionFile(Splice splice) : text_(std::move(splice.text)), origins_(std::move(splice.origins)) {
  Scanner scanner(*this, without_byte_order_mark(text_));
  std::map<std::string_view, int> places;
  int open = -1;
  while (scanner.more()) {
    if (scanner.take("[")) {
      const std::string_view section = scanner.section_name();
      open = places.emplace(section, count(sections_)).first->second;
      if (open == count(sections_)) sections_.push_back({{this, section, section}});
    } else if (open < 0) {
      fail(nullptr, "this is not a Freeciv file: it does not begin with a [section]");
    } else {
      sections_[open].values.push_back(scanner.entry());
    }
  }
}

const Record* SectionFile::find(std::string_view section) const {
  const auto found = std::ranges::find(sections_, section, [](const Record& r) { return r.head.key; });
  return found == sections_.end() ? nullptr : &*found;
}

const Record& SectionFile::operator[](std::string_view section) const {
  const Record* found = find(section);
  if (found == nullptr) fail(nullptr, fmt::format("the section [{}] is missing", section));
  return *found;
}

std::string SectionFile::edited(std::vector<Edit> edits) const {
  std::ranges::sort(edits, {}, [](const Edit& edit) { return edit.old.data(); });
  std::string text;
  text.reserve(text_.size() + text_.size() / 8);
  const char* copied = text_.data();
  for (const Edit& edit : edits) {
    REEVE_ASSERT(edit.old.data() >= copied);
    text.append(copied, edit.old.data()).append(edit.text);
    copied = edit.old.data() + edit.old.size();
  }
  return text.append(copied, text_.data() + text_.size());
}

void SectionFile::fail(const char* place, const std::string& cause) const {
  if (place == nullptr) throw Fault{{cause, origins_.front().file}};
  const auto offset = static_cast<std::size_t>(place - text_.data());
  const Splice::Origin& origin =
      *(std::ranges::upper_bound(origins_, offset, {}, &Splice::Origin::start) - 1);
  const auto lines = std::count(text_.data() + origin.start, place, '\n');
  throw Fault{{cause, origin.file, origin.line + static_cast<int>(lines)}};
}

}  // namespace reeve::freeciv
