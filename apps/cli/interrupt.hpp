// Ctrl-C, and the other signals that ask a program to end.
#pragma once

namespace reeve::cli {

/// From here on such a signal ends the program at once, unless one of those below says otherwise.
void catch_interrupts();

/// The caller will ask `interrupted`, and wind up. Only a second signal then ends the program at once.
void promise_to_wind_up();
[[nodiscard]] bool interrupted();

/// Holds the end back for as long as it lasts.
struct Uninterrupted {
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();
};

/// Ends the program by the signal that came, if any did, so that a script that runs it stops too.
void end_if_interrupted();

}  // namespace reeve::cli
