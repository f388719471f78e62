#include "command_line.hpp"

#include <charconv>

#include <CLI/CLI.hpp>

#include "io/words.hpp"

namespace reeve::cli {
namespace {

/// Spells a number plainly, or says what is wrong with it. By itself CLI11 reads 010 as 8.
template <class Number>
std::string make_decimal(std::string& word) {
  Number number{};
  const char* const end = word.data() + word.size();
  const auto [stop, fault] = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, number);
  if (fault == std::errc::result_out_of_range) return in_quotes(word) + " is too large";
  if (fault != std::errc() || stop != end || !std::isfinite(number)) {
    return in_quotes(word) + " is not a decimal " + (std::is_integral_v<Number> ? "whole number" : "number") +
           (std::is_unsigned_v<Number> ? " of 0 or more" : "");
  }
  if (std::is_integral_v<Number>) word = std::to_string(number);
  return "";
}

void read_numbers_as_decimal(CLI::App& app) {
  for (CLI::Option* option : app.get_options()) {
    const std::string type = option->get_type_name();
    if (type.starts_with("INT")) option->transform(CLI::Validator(make_decimal<std::int64_t>, ""));
    if (type.starts_with("UINT")) option->transform(CLI::Validator(make_decimal<std::uint64_t>, ""));
    if (type.starts_with("FLOAT")) option->transform(CLI::Validator(make_decimal<double>, ""));
  }
  for (CLI::App* command : app.get_subcommands({})) read_numbers_as_decimal(*command);
}

}  // namespace

std::optional<Exit> parse_command_line(CLI::App& app, int argc, char** argv) {
  read_numbers_as_decimal(app);
  app.failure_message([](const CLI::App* /*command*/, const CLI::Error& error) {
    return printable(error.what()) + "\nRun with --help for more information.\n";
  });
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Exit::done : Exit::bad_input;
  }
  return std::nullopt;
}

}  // namespace reeve::cli
