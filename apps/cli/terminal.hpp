// Printing. Names come from other people's files, and a control code in one must not work the terminal.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "io/words.hpp"

namespace reeve::cli {

template <class T>
using Shown = std::conditional_t<std::is_convertible_v<const T&, std::string_view>, std::string, T>;

template <class T>
[[nodiscard]] Shown<T> as_shown(const T& value) {
  if constexpr (std::is_same_v<Shown<T>, std::string>) {
    return printable(value);
  } else {
    return value;
  }
}

/// As `fmt::print`, with each argument that is text made `printable`.
template <class... Values>
void show(std::FILE* stream, fmt::format_string<Shown<Values>...> format, const Values&... values) {
  fmt::print(stream, format, as_shown(values)...);
}

template <class... Values>
void show(fmt::format_string<Shown<Values>...> format, const Values&... values) {
  fmt::print(format, as_shown(values)...);
}

/// A JSON value on one line. JSON itself lets some control codes stand, and then all but ASCII is escaped.
template <class Json>
[[nodiscard]] std::string json_text(const Json& value) {
  const auto dump = [&](bool ascii) { return value.dump(-1, ' ', ascii, Json::error_handler_t::replace); };
  std::string text = dump(false);
  return printable(text) == text ? text : dump(true);
}

/// A line on standard error. That the line itself fails, as on a terminal that has closed, stops no work.
void show_aside(std::string_view line);
void show_note(std::string_view note);
void show_error(const Error& error);

/// Replaces the last line of standard error, if that is a terminal.
void show_status(std::string_view line);

}  // namespace reeve::cli
