#include "io/freeciv/live/deltas.hpp"

#include "base/util.hpp"

namespace reeve::freeciv::live {
namespace {

constexpr std::int64_t most_items = 2000;  // The protocol's limit on a list of orders.

int bit_bytes(const PacketLayout& layout) { return divide_up(count(layout.fields), 8); }

}  // namespace

Packet encode(const PacketLayout& layout, const Fields& fields) {
  REEVE_ASSERT(fields.size() == layout.fields.size());
  std::string body(bit_bytes(layout), '\0');
  for (int i = 0; i < count(fields); ++i) {
    const Field::Kind kind = layout.fields[i].kind;
    if (kind != Field::Kind::flag || !fields[i].empty())
      body[i / 8] = static_cast<char>(body[i / 8] | 1 << i % 8);
    if (kind != Field::Kind::flag) body += fields[i];
    if (kind == Field::Kind::text) body += '\0';
  }
  return {layout.type, body};
}

const Fields& DeltaReader::decode(const PacketLayout& layout, std::string_view body) {
  Fields& fields = last_[layout.type];
  fields.resize(layout.fields.size());
  const std::string_view bits = take_bytes(body, bit_bytes(layout));
  std::int64_t items = 0;
  for (int i = 0; i < count(fields); ++i) {
    const auto [kind, size] = layout.fields[i];
    const bool present = (bits[i / 8] >> i % 8 & 1) != 0;
    if (kind == Field::Kind::flag) {
      fields[i] = present ? "1" : "";
    } else if (kind == Field::Kind::text) {
      if (present) fields[i] = take_text(body);
    } else {
      const std::size_t bytes = kind == Field::Kind::list ? items * size : size;
      if (present) fields[i] = take_bytes(body, bytes);
      fields[i].resize(bytes);  // What was never sent is 0.
    }
    if (kind == Field::Kind::length) items = number_in(fields[i]);
    if (items > most_items) malformed("a list is too long");
  }
  if (!body.empty()) malformed("it goes on after its last field");
  return fields;
}

}  // namespace reeve::freeciv::live
