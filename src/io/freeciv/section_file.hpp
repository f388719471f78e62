// The text format of Freeciv's saves and rule sets: [sections] of key=value entries, lists and tables.
// Opening a file only finds where each entry lies. Values are views of the text, parsed when asked for.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/fault.hpp"

namespace reeve::freeciv {

class SectionFile;
using Names = std::vector<std::string_view>;

/// Freeciv ignores case in names.
[[nodiscard]] bool same_name(std::string_view a, std::string_view b);
[[nodiscard]] bool name_before(std::string_view a, std::string_view b);
/// A name's number in a list, or -1.
[[nodiscard]] int place_in(const Names& names, std::string_view name);
[[nodiscard]] bool lists(const Names& names, std::string_view name);
[[nodiscard]] std::string_view without_byte_order_mark(std::string_view text);

/// A number, a truth value, a string, or a comma list of them, as it stands in a file.
struct Value {
  const SectionFile* file = nullptr;
  std::string_view key;
  std::string_view raw;

  [[nodiscard]] int number(int low = -1'000'000, int high = 1'000'000) const;
  [[nodiscard]] bool truth() const;
  /// Without its quotes and translation marks. Escapes stay as they are.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::vector<Value> items() const;
  [[noreturn]] void fail(const std::string& cause) const;
};

struct Table;

/// A section, or a row of a table.
struct Record {
  Value head;  ///< Where it starts. The key is the name of the section or table.
  std::vector<Value> values;

  [[nodiscard]] const Value* find(std::string_view key) const;
  [[nodiscard]] const Value& operator[](std::string_view key) const;
  [[nodiscard]] int number(std::string_view key, int otherwise) const;
  [[nodiscard]] bool truth(std::string_view key, bool otherwise) const;
  [[nodiscard]] std::string_view text(std::string_view key, std::string_view otherwise) const;
  /// A list of strings, empty if the key is absent.
  [[nodiscard]] Names names(std::string_view key) const;
  /// A table, with any rows that are spelt out as flat keys (u0.id=7). Empty if it is absent.
  [[nodiscard]] Table table(std::string_view key) const;
  /// One row of a table whose rows may have gaps between their numbers. It has no values if it is absent.
  [[nodiscard]] Record row(std::string_view key, int number) const;
};

/// The columns of a list ("name", "name,1" and so on) are joined into one value.
struct Table {
  Record header;
  std::vector<Record> rows;
};

struct Edit {
  std::string_view old;  ///< A part of the file's text.
  std::string text;
};

/// Text that is put together from several files.
struct Splice {
  struct Origin {
    std::size_t start = 0;  ///< From here on, the text is that of a file from one of its lines.
    std::string file;
    int line = 1;
  };
  std::string text;
  std::vector<Origin> origins;
};

/// Sections that have the same name are one.
class SectionFile {
 public:
  explicit SectionFile(const std::filesystem::path& path);
  SectionFile(std::string name, std::string text);
  explicit SectionFile(Splice splice);
  SectionFile(const SectionFile&) = delete;
  SectionFile& operator=(const SectionFile&) = delete;

  [[nodiscard]] std::span<const Record> sections() const { return sections_; }
  [[nodiscard]] const Record* find(std::string_view section) const;
  [[nodiscard]] const Record& operator[](std::string_view section) const;

  /// The text with some parts replaced, which must not overlap. Every other byte stays.
  [[nodiscard]] std::string edited(std::vector<Edit> edits) const;
  /// Blames the line of a place in the text, or no line for null.
  [[noreturn]] void fail(const char* place, const std::string& cause) const;

 private:
  std::string text_;
  std::vector<Splice::Origin> origins_;
  std::vector<Record> sections_;
};

}  // namespace reeve::freeciv
