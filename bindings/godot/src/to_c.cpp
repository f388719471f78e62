// From Godot's values to C's.
#include <cmath>

#include "faults.hpp"
#include "values.hpp"

namespace reeve::godot {
namespace {

[[noreturn]] void refuse_type(const char* wanted, const Variant& value) {
  refuse_argument(std::string("expected ") + wanted + ", not " + name_of(value.tag()));
}

double real_from(const Variant& value) {
  if (value.tag() == Tag::integer) return static_cast<double>(value.as<std::int64_t>());
  if (value.tag() != Tag::real) refuse_type("float", value);
  return value.as<double>();
}

/// JSON gives every number as a float, so a whole one will do.
std::int64_t whole_from(const Variant& value) {
  if (value.tag() == Tag::integer) return value.as<std::int64_t>();
  if (value.tag() != Tag::real) refuse_type("int", value);
  const auto real = value.as<double>();
  if (real != std::trunc(real) || std::abs(real) >= 0x1p63)
    refuse_argument("expected int, not " + value.text());
  return static_cast<std::int64_t>(real);
}

void store_integer(CType c, void* place, std::int64_t value) {
  switch (c) {
    case CType::uint8: return store(place, static_cast<std::uint8_t>(value));
    case CType::int32: return store(place, static_cast<std::int32_t>(value));
    default: return store(place, value);
  }
}

void write_number(CType c, const Variant& value, void* place) {
  if (c == CType::float32) return store(place, static_cast<float>(real_from(value)));
  if (c == CType::float64) return store(place, real_from(value));
  store_integer(c, place, integer_from(value, c));
}

int flag_from(const Type& type, const Variant& value) {
  if (type.optional && value.tag() == Tag::nil) return REEVE_NONE;
  if (value.tag() != Tag::boolean && value.tag() != Tag::integer) refuse_type("bool", value);
  return value.truthy() ? 1 : 0;
}

int index_from(const Type& type, const Variant& value, const Names* names) {
  if (type.optional && value.tag() == Tag::nil) return REEVE_NONE;
  const std::string name = text_from(value);
  if (type.optional && name.empty()) return REEVE_NONE;
  if (names == nullptr) refuse_argument("there are no rules here to look up \"" + name + "\" in");
  return names->index(type.index, name);
}

std::int32_t length_from(const Type& type, const Variant& value) {
  if (value.tag() < Tag::array) refuse_type(type.tag == Tag::nil ? "Array" : type.spelt, value);
  return static_cast<std::int32_t>(integer_from(Variant::integer(value.size())));
}

std::int64_t bits_from(const Type& type, const Variant& value, const Names* names) {
  if (type.tag == Tag::nil && value.tag() == Tag::nil) return -1;
  const int width = type.c == CType::int32 ? 32 : 64;
  std::uint64_t bits = 0;
  for (int i = 0, length = length_from(type, value); i < length; ++i) {
    std::int32_t member = 0;
    write(*type.element, value.at(i), names, &member);
    if (member < 0 || member >= width) refuse_argument("a set cannot hold " + std::to_string(member));
    bits |= std::uint64_t{1} << member;
  }
  return static_cast<std::int64_t>(bits);
}

reeve_tile tile_from(const Variant& value) {
  if (value.tag() != Tag::vector2i) refuse_type("Vector2i", value);
  return value.as<reeve_tile>();
}

reeve_position position_from(const Variant& value) {
  if (value.tag() == Tag::vector2) return {value.as<Vector2>().x, value.as<Vector2>().y};
  if (value.tag() != Tag::vector2i) refuse_type("Vector2", value);
  return {static_cast<double>(value.as<reeve_tile>().x), static_cast<double>(value.as<reeve_tile>().y)};
}

bool is_left_out(const Type& type, const Variant& value) {
  return value.tag() == Tag::nil || (type.kind == Kind::name && !type.optional && value.text().empty());
}

CList amounts_from(const Type& type, const Variant& value, const Names* names) {
  if (value.tag() != Tag::dictionary) refuse_type("Dictionary", value);
  const Variant keys = value.call("keys");
  const std::int32_t count = length_from(type, keys);
  CList list{Buffer(count, sizeof(reeve_amount)), count};
  for (int i = 0; i < count; ++i) {
    const Variant key = keys.at(i);
    store(list.items.data() + i * sizeof(reeve_amount),
          reeve_amount{index_from(*type.element, key, names),
                       static_cast<std::int32_t>(integer_from(value.get(key)))});
  }
  return list;
}

CList texts_from(const Variant& value, std::int32_t count) {
  CList list{Buffer(count, sizeof(char*)), count};
  for (int i = 0; i < count; ++i) list.texts.push_back(text_from(value.at(i)));
  for (int i = 0; i < count; ++i) store(list.items.data() + i * sizeof(char*), list.texts[i].c_str());
  return list;
}

}  // namespace

Buffer::Buffer(std::int64_t count, int stride) : bytes_(static_cast<char*>(std::calloc(count + 1, stride))) {
  if (!bytes_) throw std::bad_alloc();
}

std::int64_t integer_from(const Variant& value, CType c) {
  const std::int64_t whole = whole_from(value);
  if (c == CType::uint8 && !std::in_range<std::uint8_t>(whole))
    refuse_argument(std::to_string(whole) + " is not from 0 to 255");
  if (c == CType::int32 && !std::in_range<std::int32_t>(whole))
    refuse_argument(std::to_string(whole) + " does not fit in 32 bits");
  return whole;
}

std::string text_from(const Variant& value) {
  if (value.tag() != Tag::string && value.tag() != Tag::string_name) refuse_type("String", value);
  std::string text = value.text();
  if (text.find('\0') != std::string::npos) refuse_argument("text cannot hold a NUL");
  return text;
}

void write_fields(const Instance& instance, const Names* names, char* bytes) {
  const Class& layout = instance.type;
  std::memcpy(bytes, usual_struct(layout).data(), layout.size);
  for (std::size_t i = 0; i < layout.fields.size(); ++i) {
    const Field& field = layout.fields[i];
    const Type& held = type_within(layout, field, bytes);
    const Variant content = instance.fields.get(i);
    if (!is_left_out(held, content))
      about(field.name, [&] { write(held, content, names, bytes + field.offset); });
  }
}

void write(const Type& type, const Variant& value, const Names* names, void* place) {
  switch (type.kind) {
    case Kind::flag: return store_integer(type.c, place, flag_from(type, value));
    case Kind::name: return store_integer(type.c, place, index_from(type, value, names));
    case Kind::bits: return store_integer(type.c, place, bits_from(type, value, names));
    case Kind::tile: return store(place, tile_from(value));
    case Kind::position: return store(place, position_from(value));
    case Kind::record: return write_fields(*unwrap(type, value), names, static_cast<char*>(place));
    default: return write_number(type.c, value, place);
  }
}

CList list_from(const Type& type, const Variant& value, const Names* names) {
  if (type.optional && value.tag() == Tag::nil) return {.count = type.count_of_none};
  if (type.kind == Kind::amounts) return amounts_from(type, value, names);
  const std::int32_t count = length_from(type, value);
  if (type.element->kind == Kind::text) return texts_from(value, count);
  CList list{Buffer(count, type.stride), count};
  const std::size_t stride = type.stride;
  if (count > 0 && type.element->kind == Kind::number && value.tag() == type.tag) {
    std::memcpy(list.items.data(), Native(value).numbers(), count * stride);
  } else {
    for (int i = 0; i < count; ++i) write(*type.element, value.at(i), names, list.items.data() + i * stride);
  }
  return list;
}

Variant field_value(const Type& type, const Variant& value) {
  if (type.kind == Kind::name) return Variant::name(text_from(value).c_str());
  if (type.kind == Kind::by_kind) {
    const bool is_name = value.tag() == Tag::string || value.tag() == Tag::string_name;
    return is_name ? Variant::name(text_from(value).c_str()) : field_value(*type.element, value);
  }
  if (type.kind == Kind::bits) {
    const Variant members = blank(type);
    for (int i = 0, length = length_from(type, value); i < length; ++i)
      members.call("append", field_value(*type.element, value.at(i)));
    return members;
  }
  Word word;
  write(type, value, nullptr, &word);
  return read(type, &word, nullptr);
}

}  // namespace reeve::godot
