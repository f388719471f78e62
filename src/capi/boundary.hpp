// The conventions at the top of reeve.h: statuses, handles, structs that can grow, and the caller's buffers.
// Behind the boundary a fault is thrown, and each function checks all that it is given before it changes
// anything.
#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "reeve/cost_map.hpp"
#include "reeve/reeve.h"

namespace reeve::capi {

// Statuses

[[noreturn]] void fail(reeve_status status, const std::string& message);
/// Turns the exception that is being handled into a status and this thread's message.
reeve_status report_exception() noexcept;

reeve_status guarded(const auto& body) noexcept {
  try {
    body();
    return REEVE_OK;
  } catch (...) {
    return report_exception();
  }
}

template <class T>
T or_fail(Result<T> result, reeve_status status) {
  if (!result) fail(status, result.error().message());
  return *std::move(result);
}

// Arguments

void require(bool condition, const char* fault);
void require_pointer(const void* pointer, const char* what);
void require_range(const char* what, std::int64_t value, std::int64_t low, std::int64_t high);

template <class T = int>
T in_range(const char* what, std::int64_t value, std::int64_t low, std::int64_t high) {
  require_range(what, value, low, high);
  return static_cast<T>(value);
}

template <class Enum>
Enum up_to(const char* what, std::int32_t value, Enum last) {
  return in_range<Enum>(what, value, 0, static_cast<int>(last));
}

/// Pins an enum of the C++ API to the numbers that reeve.h has promised.
constexpr bool counts_up(auto... values) {
  int next = 0;
  return ((static_cast<int>(values) == next++) && ...);
}

/// An index into a table; `lowest` is REEVE_NONE where there need not be one.
int index_in(const char* what, std::int64_t value, const auto& table, int lowest = 0) {
  return in_range(what, value, lowest, std::ssize(table) - 1);
}

inline constexpr std::int64_t largest_id = std::int64_t{1} << 62;

template <class Id>
Id id_from(const char* what, std::int64_t value, int lowest = 0) {
  return {in_range<std::int64_t>(what, value, lowest, largest_id)};
}

[[noreturn]] void fail_to_find(const char* kind, std::int64_t id);
[[nodiscard]] Set set_from(const char* what, std::uint64_t set, std::size_t members);
[[nodiscard]] Tile tile_on(const Grid& grid, reeve_tile tile);
[[nodiscard]] inline reeve_tile to_c(Tile tile) { return {tile.x, tile.y}; }
[[nodiscard]] Budget budget_from(std::int64_t work);
/// Whether a `source` is the name of something built in.
[[nodiscard]] bool is_name(const char* source);

template <class T>
T& target(T* pointer, const char* what = "out") {
  require_pointer(pointer, what);
  return *pointer;
}

template <class T>
std::span<const T> list_from(const char* what, const T* items, std::int32_t length) {
  require(length >= 0, "a count cannot be below 0");
  if (length > 0) require_pointer(items, what);
  return {items, static_cast<std::size_t>(length)};
}

// Handles

/// The first bytes of every handle. They tell a handle of the wrong kind, which other languages cannot.
enum class Kind : std::uint32_t {
  map = 0x72656500,
  search,
  scouts,
  traffic,
  rules,
  crafter,
  world,
  selection,
  planner,
  evolution,
  picture,
  gone
};

struct Handle {
  Kind kind = Kind::gone;
  bool broken = false;  ///< Memory ran out in the middle of a change.
  /// The caller's share, which `reeve_destroy` gives up. A search has one in its map too.
  std::shared_ptr<Handle> self;
};

template <Kind TheKind>
struct HandleOf : Handle {
  static constexpr Kind own_kind = TheKind;
};

/// Marks a call of the game's own function. While it lasts, the handle that is waiting for the answer refuses
/// this thread, which would otherwise change or free it in the middle of its work.
class Asking {
 public:
  explicit Asking(const Handle* asker);
  Asking(const Asking&) = delete;
  Asking& operator=(const Asking&) = delete;
  ~Asking();

  static void require_idle(const Handle* handle);

 private:
  const Handle* asker_;
  const Asking* outer_;
};

/// The game's function, as one that takes no context and is marked with `Asking`.
template <class Hook>
auto asked_by(const Handle* asker, Hook hook, void* context) {
  return [=](auto... arguments) {
    const Asking asking(asker);
    return hook(context, arguments...);
  };
}

void require_handle(const Handle* handle, Kind kind);

template <class T>
T& checked(T* handle) {
  require_handle(handle, T::own_kind);
  return *handle;
}

/// Runs a function's body on a handle, which is broken if memory runs out and it is not const.
template <class T>
reeve_status with(T* handle, const auto& body) noexcept {
  if (const reeve_status status = guarded([&] { checked(handle); }); status != REEVE_OK) return status;
  const reeve_status status = guarded(body);
  if constexpr (!std::is_const_v<T>) handle->broken = status == REEVE_NO_MEMORY;
  return status;
}

/// Hands over the new handle that `make` returns as a `std::shared_ptr`, or else null.
template <class T>
reeve_status create(T** out, const auto& make) noexcept {
  return guarded([&] {
    target(out) = nullptr;
    const std::shared_ptr<T> handle = make();
    handle->kind = T::own_kind;
    handle->self = handle;
    *out = handle.get();
  });
}

// Structs that can grow

void require_size(std::int32_t size, std::size_t known);

/// Lays the caller's struct, which may be an older and shorter one, over `whole`.
template <class T>
T over(T whole, const T* given, const char* what) {
  require_pointer(given, what);
  std::int32_t size = 0;
  std::memcpy(&size, static_cast<const void*>(given), sizeof size);
  require_size(size, sizeof(T));
  std::memcpy(&whole, static_cast<const void*>(given), size);
  return whole;
}

/// The same for settings that may be null.
template <class T>
T settings_over(const T& usual, const T* given) {
  return given == nullptr ? usual : over(usual, given, "settings");
}

/// An array of such structs, which are as far apart as the first says.
template <class T>
std::vector<T> each_over(const T& usual, const T* given, std::int32_t length, const char* what) {
  std::vector<T> all;
  if (list_from(what, given, length).empty()) return all;
  const std::int32_t size = over(usual, given, what).size;
  const auto* bytes = reinterpret_cast<const char*>(given);
  for (std::int32_t i = 0; i < length; ++i, bytes += size) {
    std::memcpy(&all.emplace_back(usual), bytes, size);
    require(all.back().size == size,
            "the structs of an array must all have the same size, which their _init function sets");
  }
  return all;
}

template <class T>
void require_room(const T* out, std::int32_t size) {
  require_pointer(out, "out");
  require_size(size, sizeof(T));
}

/// Writes as much of a struct as the caller's has.
template <class T>
void fill(T* out, std::int32_t size, T value) {
  require_room(out, size);
  value.size = size;
  std::memcpy(static_cast<void*>(out), &value, size);
}

template <class T>
reeve_status init(T* out, std::int32_t size, const T& usual) noexcept {
  return guarded([&] { fill(out, size, usual); });
}

// The caller's buffers

void require_buffer(const void* out, std::int32_t capacity, const std::int32_t* length);
/// Tells a list's length, and fails if the buffer was too short for it.
void tell_length(std::size_t whole, const void* out, std::int32_t capacity, std::int32_t* length);
void give_text(std::string_view text, char* out, std::int32_t capacity, std::int32_t* length);

template <class T, class Convert = std::identity>
void give(const auto& items, T* out, std::int32_t capacity, std::int32_t* length,
          const Convert& convert = {}) {
  require_buffer(out, capacity, length);
  const auto fitting = static_cast<int>(std::min<std::ptrdiff_t>(std::ssize(items), capacity));
  for (int i = 0; i < fitting; ++i) out[i] = convert(items[i]);
  tell_length(items.size(), out, capacity, length);
}

/// The same for structs that can grow, which are `size` bytes apart.
template <class T, class Convert = std::identity>
void give_sized(const auto& items, T* out, std::int32_t capacity, std::int32_t size, std::int32_t* length,
                const Convert& convert = {}) {
  require_buffer(out, capacity, length);
  if (capacity > 0) require_size(size, sizeof(T));
  const auto fitting = static_cast<int>(std::min<std::ptrdiff_t>(std::ssize(items), capacity));
  auto* bytes = reinterpret_cast<char*>(out);
  for (int i = 0; i < fitting; ++i, bytes += size) {
    T value = convert(items[i]);
    value.size = size;
    std::memcpy(bytes, &value, size);
  }
  tell_length(items.size(), out, capacity, length);
}

}  // namespace reeve::capi
