// The C API with less typing: handles that free themselves, and structs and lists that are returned.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "reeve/reeve.h"
#include "support/support.hpp"

#define EXPECT_OK(call) ::reeve::test::expect_status(call, REEVE_OK, "", #call)
/// The call gives the status, with the words in its message.
#define EXPECT_FAULT(call, status, words) ::reeve::test::expect_status(call, status, words, #call)

inline bool operator==(reeve_tile a, reeve_tile b) { return a.x == b.x && a.y == b.y; }

namespace reeve::test {

inline void expect_status(reeve_status status, reeve_status expected, const char* words, const char* call) {
  const std::string message = status == REEVE_OK ? "" : reeve_message();
  if (status != expected || message.find(words) == std::string::npos)
    ADD_FAILURE() << call << " gave status " << status << ": " << message;
}

template <class T>
struct Owned {
  std::shared_ptr<T> handle;
  operator T*() const { return handle.get(); }
};

template <class T>
Owned<T> owned(T* handle) {
  return {{handle, [](T* doomed) { EXPECT_OK(reeve_destroy(doomed)); }}};
}

template <class T>
Owned<T> made(const auto& create, const auto&... arguments) {
  T* handle = nullptr;
  EXPECT_OK(create(arguments..., &handle));
  return owned(handle);
}

template <class T>
T got(const auto& get, const auto&... arguments) {
  T out{};
  if constexpr (requires { out.size; }) {
    EXPECT_OK(get(arguments..., &out, sizeof out));
  } else {
    EXPECT_OK(get(arguments..., &out));
  }
  return out;
}

template <class T>
std::vector<T> listed(const auto& list, const auto&... arguments) {
  std::vector<T> all;
  std::int32_t length = 0;
  for (int pass = 0; pass < 2; ++pass) {
    all.resize(length);
    if constexpr (requires(T one) { one.size; }) {
      EXPECT_OK(list(arguments..., all.data(), length, sizeof(T), &length));
    } else {
      EXPECT_OK(list(arguments..., all.data(), length, &length));
    }
  }
  return all;
}

std::string said(const auto& say, const auto&... arguments) {
  const std::vector<char> text = listed<char>(say, arguments...);
  return text.empty() ? "" : text.data();
}

inline std::int32_t length_of(const auto& items) { return static_cast<std::int32_t>(std::size(items)); }

inline reeve_grid grid_of(int width, int height) {
  auto grid = got<reeve_grid>(reeve_grid_init);
  grid.width = width;
  grid.height = height;
  return grid;
}

/// The usual side of a test's map, unless the scenario's plan needs more.
inline int side_for(std::string_view scenario, int usual) { return scenario == "colony" ? 44 : usual; }

inline Owned<reeve_world> generated(const char* scenario, int side, std::int64_t seed = REEVE_NONE) {
  auto settings = got<reeve_game_settings>(reeve_game_settings_init);
  settings.width = settings.height = side_for(scenario, side);
  settings.seed = seed;
  return made<reeve_world>(reeve_world_generate, scenario, nullptr, &settings);
}

inline std::uint64_t hash_of(const reeve_world* world) { return got<std::uint64_t>(reeve_world_hash, world); }

}  // namespace reeve::test
