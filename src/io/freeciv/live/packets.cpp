#include "io/freeciv/live/packets.hpp"

#include <utility>

#define ZLIB_CONST
#include <zlib.h>

#include "io/fault.hpp"

namespace reeve::freeciv::live {
namespace {

constexpr std::size_t length_bytes = 2;
constexpr std::size_t bundle_mark = 16385;  // A length from here on is a bundle's, plus this.
constexpr std::size_t jumbo_mark = 65535;   // The true length follows, in four bytes.
constexpr std::size_t jumbo_header = 6;
/// For a bundle, packed or not, and for bytes that wait. A whole game's state is some hundreds of kilobytes.
constexpr std::size_t most_bytes = std::size_t{32} << 20;

std::size_t length_of(std::string_view rest) { return number_in(rest.substr(0, length_bytes)); }

std::string inflated(std::string_view packed) {
  for (std::size_t room = std::size_t{1} << 17; room <= most_bytes; room *= 4) {
    std::string bytes(room, '\0');
    uLongf size = room;
    const int status = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                                  reinterpret_cast<const Bytef*>(packed.data()), packed.size());
    if (status == Z_BUF_ERROR) continue;
    if (status != Z_OK) malformed("a bundle cannot be decompressed");
    bytes.resize(size);
    return bytes;
  }
  malformed("a bundle is too large");
}

std::optional<Packet> whole_packet(std::string_view rest, Header header, std::size_t& used) {
  if (rest.size() < length_bytes) return std::nullopt;
  const std::size_t length = length_of(rest);
  const auto type_bytes = static_cast<std::size_t>(header);
  if (length >= bundle_mark) malformed("a bundle holds another");
  if (length < length_bytes + type_bytes) malformed("it is shorter than its header");
  if (rest.size() < length) return std::nullopt;
  used += length;
  rest = rest.substr(length_bytes, length - length_bytes);
  const auto type = static_cast<int>(number_in(take_bytes(rest, type_bytes)));
  return Packet{type, std::string(rest)};
}

}  // namespace

void malformed(const std::string& cause) { throw Fault{{"a malformed packet: " + cause}}; }

std::string number_bytes(std::int64_t number, int size) {
  std::string bytes;
  while (size-- > 0) bytes += static_cast<char>((number >> (8 * size)) & 0xff);
  return bytes;
}

std::int64_t number_in(std::string_view bytes) {
  std::int64_t number = 0;
  for (const char byte : bytes) number = number << 8 | static_cast<unsigned char>(byte);
  return number;
}

std::string_view take_bytes(std::string_view& rest, std::size_t size) {
  if (rest.size() < size) malformed("it ends inside a field");
  const std::string_view taken = rest.substr(0, size);
  rest.remove_prefix(size);
  return taken;
}

std::string_view take_text(std::string_view& rest) {
  const std::string_view text = take_bytes(rest, rest.find('\0'));
  rest.remove_prefix(1);
  return text;
}

std::string framed(const Packet& packet, Header header) {
  const int type_bytes = static_cast<int>(header);
  const std::size_t length = length_bytes + type_bytes + packet.body.size();
  if (length >= bundle_mark) malformed("it is too long");
  return number_bytes(static_cast<std::int64_t>(length), length_bytes) +
         number_bytes(packet.type, type_bytes) + packet.body;
}

void PacketReader::feed(std::string_view bytes) {
  stream_.all.erase(0, std::exchange(stream_.used, 0));
  if (stream_.all.size() + bytes.size() > most_bytes) malformed("too much is waiting to be read");
  stream_.all += bytes;
}

std::optional<Packet> PacketReader::next(Header header) {
  while (bundle_.rest().empty()) {
    if (stream_.rest().size() < length_bytes) return std::nullopt;
    if (length_of(stream_.rest()) < bundle_mark) return whole_packet(stream_.rest(), header, stream_.used);
    if (!open_bundle()) return std::nullopt;
  }
  std::optional<Packet> packet = whole_packet(bundle_.rest(), header, bundle_.used);
  if (!packet) malformed("a bundle ends inside it");
  return packet;
}

bool PacketReader::open_bundle() {
  const std::string_view rest = stream_.rest();
  const bool jumbo = length_of(rest) == jumbo_mark;
  const std::size_t header = jumbo ? jumbo_header : length_bytes;
  if (rest.size() < header) return false;
  const std::size_t length =
      jumbo ? number_in(rest.substr(length_bytes, header - length_bytes)) : length_of(rest) - bundle_mark;
  if (length <= header || length > most_bytes) malformed("a bundle cannot have that length");
  if (rest.size() < length) return false;
  bundle_ = {inflated(rest.substr(header, length - header))};
  stream_.used += length;
  return true;
}

}  // namespace reeve::freeciv::live
