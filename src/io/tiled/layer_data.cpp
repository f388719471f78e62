#include "io/tiled/layer_data.hpp"

#include <array>
#include <charconv>

#include <fmt/format.h>
#include <zstd.h>
#include <zstd_errors.h>
#define ZLIB_CONST
#include <zlib.h>

#include "io/words.hpp"

namespace reeve::tiled {
namespace {

using Ids = std::vector<std::uint32_t>;

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Some programs write an id with its top bit set as a negative number.
constexpr std::int64_t least_id = std::numeric_limits<std::int32_t>::min();
constexpr std::int64_t greatest_id = std::numeric_limits<std::uint32_t>::max();

bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

/// This and the others stop one tile past the number that is wanted, however many the data holds.
Result<Ids> from_csv(std::string_view text, std::size_t tiles) {
  Ids ids;
  const char* const end = text.data() + text.size();
  for (const char* at = text.data();
       ids.size() <= tiles && (at = std::find_if_not(at, end, is_space)) != end;) {
    std::int64_t id = 0;
    const auto [next, fault] = std::from_chars(at, end, id);
    if (fault != std::errc() || id < least_id || id > greatest_id)
      return Error{fmt::format("tile {} is {}, which is no tile id", ids.size() + 1,
                               in_quotes({at, std::find(at, end, ',')}))};
    ids.push_back(static_cast<std::uint32_t>(id));
    at = std::find_if_not(next, end, is_space);
    if (at != end && *at == ',') ++at;
  }
  return ids;
}

Result<std::string> from_base64(std::string_view text) {
  std::array<int, 256> values{};
  values.fill(-1);
  for (int i = 0; i < count(base64_digits); ++i) values[base64_digits[i]] = i;
  std::string bytes;
  unsigned bits = 0;
  int held = 0;
  for (const char letter : text) {
    if (letter == '=' || is_space(letter)) continue;
    const int value = values[letter & 0xff];
    if (value < 0)
      return Error{fmt::format("the tiles hold {}, which is not base64", in_quotes({&letter, 1}))};
    bits = bits << 6 | value;
    if ((held += 6) >= 8) bytes += static_cast<char>(bits >> (held -= 8));
  }
  return bytes;
}

/// Either zlib or gzip, whichever it proves to be.
Result<std::string> from_deflate(std::string_view packed, std::size_t room) {
  std::string bytes(room, '\0');
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_out = static_cast<uInt>(room)};
  const bool ended =
      inflateInit2(&stream, MAX_WBITS + 32) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  const char* const cause = stream.msg != nullptr ? stream.msg : "they end too soon";
  inflateEnd(&stream);
  if (!ended && stream.avail_out > 0)
    return Error{fmt::format("the compressed tiles are damaged: {}", cause)};
  bytes.resize(stream.total_out);
  return bytes;
}

Result<std::string> from_zstd(std::string_view packed, std::size_t room) {
  std::string bytes(room, '\0');
  const std::size_t size = ZSTD_decompress(bytes.data(), room, packed.data(), packed.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return bytes;
  if (ZSTD_isError(size) != 0)
    return Error{fmt::format("the compressed tiles are damaged: {}", ZSTD_getErrorName(size))};
  bytes.resize(size);
  return bytes;
}

Result<Ids> from_bytes(std::string_view text, int compression, std::size_t tiles) {
  Result<std::string> bytes = from_base64(text);
  const std::size_t room = 4 * (tiles + 1);
  if (bytes && compression > 0)
    bytes = compression == 3 ? from_zstd(*bytes, room) : from_deflate(*bytes, room);
  REEVE_TRY(bytes);
  if (bytes->size() % 4 != 0) return Error{"the data ends in the middle of a tile"};
  Ids ids(std::min(bytes->size(), room) / 4);
  for (std::size_t i = 0; i < 4 * ids.size(); ++i) ids[i / 4] |= ((*bytes)[i] & 0xffU) << (i % 4 * 8);
  return ids;
}

Ids from_elements(const Document& document, Element holder) {
  Ids ids;
  for (const Element tile : holder.children("tile"))
    ids.push_back(static_cast<std::uint32_t>(document.whole(tile, "gid", least_id, greatest_id, 0)));
  return ids;
}

}  // namespace

Ids decode_tiles(const Document& document, Element data, Element holder, std::size_t tiles) {
  const bool base64 = document.choice(data, "encoding", {"csv", "base64"}) == 1;
  const int compression = document.choice(data, "compression", {"none", "zlib", "gzip", "zstd"});
  const std::string_view text = holder.attribute("data").as_string(holder.text().get());
  Result<Ids> ids = base64                         ? from_bytes(text, compression, tiles)
                    : holder.child("tile").empty() ? from_csv(text, tiles)
                                                   : from_elements(document, holder);
  if (!ids) document.fail(holder, ids.error().cause);
  if (ids->size() > tiles)
    document.fail(holder, fmt::format("the data holds more than the {} tiles of its size", tiles));
  if (ids->size() < tiles)
    document.fail(holder, fmt::format("the data holds {} tiles, but its size needs {}", ids->size(), tiles));
  return *std::move(ids);
}

std::string to_base64(std::string_view bytes) {
  std::string text;
  for (; !bytes.empty(); bytes.remove_prefix(std::min(3, count(bytes)))) {
    int bits = 0;
    for (int i = 0; i < 3; ++i) bits = bits << 8 | (i < count(bytes) ? bytes[i] & 0xff : 0);
    for (int i = 0; i < 4; ++i) text += i <= count(bytes) ? base64_digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

}  // namespace reeve::tiled
