#include "command_line.hpp"

#include <charconv>

#include <CLI/CLI.hpp>

#include "base/spelling.hpp"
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

/// As from a variable that is not set. It would pass for no output at all.
std::string refuse_empty(const std::string& word) {
  return word.empty() ? "the name of the file is empty" : "";
}

void check_words(CLI::App& app) {
  for (CLI::Option* option : app.get_options()) {
    for (const char* output : {"save", "image", "film", "output", "checkpoint"}) {
      if (option->check_lname(output)) option->check(refuse_empty);
    }
    const std::string type = option->get_type_name();
    if (type.starts_with("INT")) option->transform(CLI::Validator(make_decimal<std::int64_t>, ""));
    if (type.starts_with("UINT")) option->transform(CLI::Validator(make_decimal<std::uint64_t>, ""));
    if (type.starts_with("FLOAT")) option->transform(CLI::Validator(make_decimal<double>, ""));
  }
  for (CLI::App* command : app.get_subcommands({})) check_words(*command);
}

/// What is wrong with a first word that is neither a flag nor a command.
std::string unknown_command(const CLI::App& app) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  const std::vector<std::string> words = app.remaining();
  const bool stray =
      !names.empty() && app.get_subcommands().empty() && !words.empty() && !words[0].starts_with('-');
  return stray ? unknown_name("command", words[0], names) : "";
}

}  // namespace

std::optional<Exit> parse_command_line(CLI::App& app, int argc, char** argv) {
  check_words(app);
  app.failure_message([&app](const CLI::App* /*command*/, const CLI::Error& error) {
    const std::string stray = unknown_command(app);
    return printable(stray.empty() ? error.what() : stray) + "\nRun with --help for more information.\n";
  });
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Exit::done : Exit::bad_input;
  }
  return std::nullopt;
}

}  // namespace reeve::cli
