#include "terminal.hpp"

#include <unistd.h>

namespace reeve::cli {

void show_aside(std::string_view line) { std::fprintf(stderr, "%s\n", printable(line).c_str()); }
void show_note(std::string_view note) { show_aside("Note: " + std::string(note)); }
void show_error(const Error& error) { show_aside(error.message()); }

void show_status(std::string_view line) {
  if (isatty(STDERR_FILENO) != 0) std::fprintf(stderr, "\r\033[K%s", printable(line).c_str());
}

}  // namespace reeve::cli
