// From C's values to Godot's.
#include <algorithm>
#include <string_view>

#include "faults.hpp"
#include "values.hpp"

namespace reeve::godot {
namespace {

Variant read_number(CType c, const void* place) {
  if (c == CType::float32) return Variant::real(load<float>(place));
  if (c == CType::float64) return Variant::real(load<double>(place));
  return Variant::integer(load_integer(c, place));
}

Variant read_name(const Type& type, std::int64_t index, const Names* names) {
  const bool known = names != nullptr && index >= 0 && index < std::ssize(names->of(type.index));
  return known ? names->of(type.index)[index] : Variant::name("");
}

Variant read_bits(const Type& type, const void* place, const Names* names) {
  const auto bits = type.c == CType::int32 ? load<std::uint32_t>(place) : load<std::uint64_t>(place);
  const Variant members = blank(type);
  for (std::int32_t member = 0; member < 64; ++member) {
    if ((bits >> member & 1) != 0) members.call("append", read(*type.element, &member, names));
  }
  return members;
}

Variant read_position(const void* place) {
  const auto [x, y] = load<reeve_position>(place);
  const Vector2 position{static_cast<float>(x), static_cast<float>(y)};
  return {Tag::vector2, &position};
}

std::vector<Variant> read_fields(const Class& layout, const char* bytes, const Names* names) {
  std::vector<Variant> values;
  values.reserve(layout.fields.size());
  for (const Field& field : layout.fields)
    values.push_back(read(type_within(layout, field, bytes), bytes + field.offset, names));
  return values;
}

Variant read_amounts(const Type& type, const void* items, int count, const Names* names) {
  Variant amounts = Variant::empty(Tag::dictionary);
  for (const reeve_amount amount : std::span(static_cast<const reeve_amount*>(items), count))
    amounts.set(read_name(*type.element, amount.index, names), Variant::integer(amount.count));
  return amounts;
}

}  // namespace

std::int64_t load_integer(CType c, const void* place) {
  switch (c) {
    case CType::uint8: return load<std::uint8_t>(place);
    case CType::int32: return load<std::int32_t>(place);
    default: return load<std::int64_t>(place);
  }
}

Variant read(const Type& type, const void* place, const Names* names) {
  switch (type.kind) {
    case Kind::flag: {
      const std::int64_t flag = load_integer(type.c, place);
      return type.optional && flag == REEVE_NONE ? Variant() : Variant::boolean(flag != 0);
    }
    case Kind::name: return read_name(type, load_integer(type.c, place), names);
    case Kind::bits: return read_bits(type, place, names);
    case Kind::tile: return {Tag::vector2i, place};
    case Kind::position: return read_position(place);
    case Kind::text: return Variant::string(static_cast<const char*>(place));
    case Kind::record: {
      const Class& layout = classes[type.index];
      return wrap(layout, read_fields(layout, static_cast<const char*>(place), names));
    }
    default: return read_number(type.c, place);
  }
}

Variant read_list(const Type& type, const void* items, int count, const Names* names) {
  if (type.kind == Kind::amounts) return read_amounts(type, items, count, names);
  Variant list = blank(type);
  list.call("resize", Variant::integer(count));
  const std::size_t stride = type.stride;
  if (count > 0 && type.element->kind == Kind::number) {
    const Native packed(std::exchange(list, {}));
    std::memcpy(packed.numbers(), items, count * stride);
    return {type.tag, packed};
  }
  for (int i = 0; i < count; ++i)
    list.set(Variant::integer(i), read(*type.element, static_cast<const char*>(items) + i * stride, names));
  return list;
}

Variant blank(const Type& type) {
  static constexpr reeve_tile no_tile{REEVE_NONE, REEVE_NONE};
  if (type.tag == Tag::vector2i) return {Tag::vector2i, &no_tile};
  if (type.tag == Tag::integer && type.optional) return Variant::integer(REEVE_NONE);
  if (type.tag != Tag::array) return Variant::empty(type.tag);
  return Variant::typed_array(type.element->tag, type.element->tag == Tag::object ? type.element->spelt : "");
}

Buffer usual_struct(const Class& type) {
  Buffer bytes(type.size);
  const Word words[]{word_of(bytes.data()), word_of(type.size)};
  if (type.init != nullptr) check(type.init(words));
  if (type.sized) store(bytes.data(), type.size);
  return bytes;
}

std::vector<Variant> usual_fields(const Class& type) {
  return read_fields(type, usual_struct(type).data(), nullptr);
}

const Type& type_within(const Class& owner, const Field& field, const char* bytes) {
  if (field.type->kind != Kind::by_kind) return *field.type;
  const Field& kind = *std::ranges::find(owner.fields, std::string_view("kind"), &Field::name);
  const auto found =
      std::ranges::find(field.type->cases, load<std::int32_t>(bytes + kind.offset), &Case::kind);
  return found == field.type->cases.end() ? *field.type->element : *found->type;
}

}  // namespace reeve::godot
