// The sockets between Freeciv's client and its server. All are on 127.0.0.1.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "io/freeciv/live/session.hpp"

namespace reeve::cli {

/// One that nothing listens on at present. Failure is thrown as a `Fault`.
[[nodiscard]] int unused_port();

class Proxy {
 public:
  struct Route {
    int server_port = 0;
    freeciv::live::Listener* listener = nullptr;
    /// For a client that had joined, before the server hears of it. It is told whether the client chose to
    /// go.
    std::function<void(bool)> on_leave;
  };

  /// With 0 it takes any port that is free. Failure is thrown as a `Fault`.
  explicit Proxy(int port);
  Proxy(const Proxy&) = delete;
  Proxy& operator=(const Proxy&) = delete;
  ~Proxy();

  [[nodiscard]] int port() const;
  /// Clients that came earlier have been waiting.
  void open(Route route);
  void serve_for(std::chrono::milliseconds time);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reeve::cli
