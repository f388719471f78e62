// How Freeciv's network protocol cuts a stream of bytes into packets. Bad data is thrown as a `Fault`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace reeve::freeciv::live {

struct Packet {
  int type = 0;
  std::string body;
  friend bool operator==(const Packet&, const Packet&) = default;
};

/// The bytes of a packet's type. There are two after the reply that lets a client join.
enum class Header : std::uint8_t { narrow = 1, wide = 2 };

[[noreturn]] void malformed(const std::string& cause);

/// Big-endian, in two's complement.
[[nodiscard]] std::string number_bytes(std::int64_t number, int size);
/// Without a sign, from four bytes at most.
[[nodiscard]] std::int64_t number_in(std::string_view bytes);

/// These remove what they return from the front of `rest`. A text ends in a 0, which is not returned.
std::string_view take_bytes(std::string_view& rest, std::size_t size);
std::string_view take_text(std::string_view& rest);

/// A packet as it is sent, uncompressed.
[[nodiscard]] std::string framed(const Packet& packet, Header header);

/// One direction of a connection.
class PacketReader {
 public:
  void feed(std::string_view bytes);
  /// Nothing until a whole packet has come. Those of a compressed bundle come one by one.
  [[nodiscard]] std::optional<Packet> next(Header header);

 private:
  struct Bytes {
    std::string all;
    std::size_t used = 0;
    [[nodiscard]] std::string_view rest() const { return std::string_view(all).substr(used); }
  };

  [[nodiscard]] bool open_bundle();

  Bytes stream_;
  Bytes bundle_;
};

}  // namespace reeve::freeciv::live
