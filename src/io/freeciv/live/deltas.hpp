// Most packets hold only the fields that differ from the last packet of their type, after a bit for each
// field. A proxy that adds or drops packets of a type must therefore follow all of them, and pass them on
// whole.
#pragma once

#include <map>
#include <vector>

#include "io/freeciv/live/packets.hpp"

namespace reeve::freeciv::live {

struct Field {
  enum class Kind : std::uint8_t {
    number,
    flag,  ///< Its bit is its value.
    text,
    length,  ///< A number that counts the items of each list after it.
    list,
  };
  Kind kind = Kind::number;
  int size = 0;  ///< The bytes of a number, or of one item.
};

struct PacketLayout {
  int type = -1;
  std::vector<Field> fields;
};

/// The bytes of each field. A text is without its 0, and a flag is empty unless it is set.
using Fields = std::vector<std::string>;

/// A packet with every field, which means the same whatever came before it.
[[nodiscard]] Packet encode(const PacketLayout& layout, const Fields& fields);

/// One direction of a connection.
class DeltaReader {
 public:
  /// Throws a `Fault` if the body does not fit the layout.
  const Fields& decode(const PacketLayout& layout, std::string_view body);

 private:
  std::map<int, Fields> last_;
};

}  // namespace reeve::freeciv::live
