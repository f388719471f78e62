// Values between Godot's form and C's. `names` may be null for a type that has none in it.
#pragma once

#include <cstdlib>

#include "objects.hpp"

namespace reeve::godot {

/// Zeroed memory, which is never null.
class Buffer {
 public:
  explicit Buffer(std::int64_t count = 0, int stride = 1);

  [[nodiscard]] char* data() const { return bytes_.get(); }

 private:
  struct Free {
    void operator()(char* bytes) const { std::free(bytes); }
  };
  std::unique_ptr<char, Free> bytes_;
};

/// A list or some amounts, as C takes them.
struct CList {
  Buffer items{};
  std::int32_t count = 0;
  std::vector<std::string> texts{};  ///< What the items point to, if they are texts.
};

// To C. Each fails for a value of the wrong type, or one that does not fit.

std::int64_t integer_from(const Variant& value, CType c = CType::int32);
std::string text_from(const Variant& value);
/// A scalar, a tile, a position or a struct.
void write(const Type& type, const Variant& value, const Names* names, void* place);
void write_fields(const Instance& instance, const Names* names, char* bytes);
CList list_from(const Type& type, const Variant& value, const Names* names);

// From C.

std::int64_t load_integer(CType c, const void* place);
Variant read(const Type& type, const void* place, const Names* names);
Variant read_list(const Type& type, const void* items, int count, const Names* names);
/// The empty value of a type, or its none: what a failed call returns.
Variant blank(const Type& type);

// Structs.

/// The struct as its `_init` leaves it, or else zeros.
Buffer usual_struct(const Class& type);
std::vector<Variant> usual_fields(const Class& type);
/// Checks a value for a field, and gives it the field's exact type.
Variant field_value(const Type& type, const Variant& value);
/// The type of a field in one struct, whose earlier fields are in place.
const Type& type_within(const Class& owner, const Field& field, const char* bytes);

}  // namespace reeve::godot
