// What every part of Reeve shares: errors, outcomes, ids, budgets, random numbers and the host's threads.
#pragma once

#include <cassert>
#include <compare>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <variant>

/// Catches misuse of the API. Define it when building Reeve to use the game's own assert.
#ifndef REEVE_ASSERT
#define REEVE_ASSERT(condition) assert(condition)
#endif

namespace reeve {

/// Past one of these, Reeve refuses before it allocates.
namespace limits {
inline constexpr int map_side = 4096;
inline constexpr int players = 64;
inline constexpr int units = 100'000;
inline constexpr int nesting = 64;
inline constexpr std::size_t file_bytes = std::size_t{256} << 20;  ///< Once decompressed.
}  // namespace limits

/// Why some data or a command was refused.
struct Error {
  std::string cause;
  std::string file;  ///< Empty if the data came from no file.
  int line = 0;      ///< From 1; 0 if no line is to blame.

  /// "file:line: cause", without the parts that are unknown.
  [[nodiscard]] std::string message() const;
};

/// A value, or the error that prevented it. `Result<>` carries no value, and `{}` is its success.
template <class T = std::monostate>
class [[nodiscard]] Result {
 public:
  Result() = default;
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() & { return held<T>(state_); }
  T&& operator*() && { return std::move(held<T>(state_)); }
  const T& operator*() const& { return held<const T>(state_); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  [[nodiscard]] const Error& error() const { return held<const Error>(state_); }

 private:
  template <class U>
  static U& held(auto& state) {
    return std::get<std::remove_const_t<U>>(state);
  }
  std::variant<T, Error> state_;
};

/// How a search or an order stands.
enum class Status : std::uint8_t {
  reached,      ///< The goal itself.
  partial,      ///< As near to the goal as can be.
  unreachable,  ///< No way exists.
  working,      ///< Not finished: call again.
};

/// The word for a status, as spelt above.
[[nodiscard]] const char* name(Status status);

/// Names one thing of one kind. A game may use its own numbers, from 0 up; the default names nothing.
/// Reeve never gives out a number twice, so the id of something that is gone finds nothing.
template <class Kind>
struct Id {
  std::int64_t value = -1;

  explicit operator bool() const { return value >= 0; }
  friend auto operator<=>(Id, Id) = default;
};

using UnitId = Id<struct UnitKind>;
using CityId = Id<struct CityKind>;

/// Some terrains, features, jobs, traits or players: one bit for each index.
using Set = std::uint64_t;
inline constexpr Set everything = ~Set{0};
[[nodiscard]] constexpr Set only(int index) { return Set{1} << index; }
[[nodiscard]] constexpr bool has(Set set, int index) { return (set >> index & 1) != 0; }

/// An allowance of work. One unit is about one tile visited; it is never a time, so that every machine
/// stops at the same place. The default has no limit.
struct Budget {
  std::int64_t left = (std::numeric_limits<std::int64_t>::max)();

  void spend(std::int64_t work = 1) { left -= work; }
  [[nodiscard]] bool spent() const { return left <= 0; }
};

/// The host's threads: calls `body(i)` once for each i below `count`, in any order, and returns when all are
/// done. Results never depend on the order. An empty function means one thread.
using ParallelFor = std::function<void(int count, const std::function<void(int)>& body)>;

/// Random numbers that are the same on every platform (SplitMix64; Steele, Lea and Flood, 2014).
struct Random {
  std::uint64_t state = 0;

  std::uint64_t next() {
    std::uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }
  /// From 0 to `bound` - 1.
  int below(int bound) {
    REEVE_ASSERT(bound > 0);
    return static_cast<int>(((next() >> 32) * static_cast<std::uint64_t>(bound)) >> 32);
  }
  /// From `low` to `high`, both included.
  int between(int low, int high) { return low + below(high - low + 1); }
  bool chance(int percent) { return below(100) < percent; }
  friend bool operator==(Random, Random) = default;
};

}  // namespace reeve
