// A program that Reeve has started, and that does not outlive it.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "reeve/base.hpp"

namespace reeve::cli {

/// The first of these programs that is installed, or the empty string. A name with a slash is a path.
[[nodiscard]] std::string find_program(const std::vector<std::string>& names);

class Process {
 public:
  /// It gets no signals from the terminal. Failure is thrown as a `Fault`.
  explicit Process(const std::vector<std::string>& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// For its standard input. A program that has ended misses it.
  void type(const std::string& line);
  /// Takes in what it has printed so far, so that it never waits to print.
  void listen();
  /// Waits until it prints a text, after the last call of `forget`. False if it ends or the time is up.
  [[nodiscard]] bool await(std::string_view text, std::chrono::seconds patience);
  void forget() { heard_.clear(); }
  /// The end of what it has printed.
  [[nodiscard]] const std::string& heard() const { return heard_; }
  [[nodiscard]] std::string last_lines() const;

  [[nodiscard]] bool is_running();
  /// Whether it has ended with a status of 0.
  [[nodiscard]] bool succeeded() { return !is_running() && *status_ == 0; }
  /// True if it ends in time.
  bool await_end(std::chrono::seconds patience);

 private:
  /// False once there can be no more.
  bool hear(std::chrono::milliseconds patience);

  int id_ = -1;
  int channel_ = -1;
  std::optional<int> status_;
  std::string heard_;
};

}  // namespace reeve::cli
