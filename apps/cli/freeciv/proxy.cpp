#include "proxy.hpp"

#include <array>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/write.hpp>

#include "../terminal.hpp"
#include "io/fault.hpp"

namespace reeve::cli {
namespace {

using Tcp = asio::ip::tcp;

constexpr std::size_t most_unsent = std::size_t{64} << 20;  // For a side that has stopped reading.

Tcp::endpoint loopback(int port) {
  return {asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port)};
}

Tcp::acceptor listening_on(asio::io_context& context, int port) {
  try {
    return {context, loopback(port)};
  } catch (const asio::system_error& error) {
    throw Fault{{fmt::format("cannot listen on 127.0.0.1 port {}: {}", port, error.code().message())}};
  }
}

/// A client's connection, and the one to the server that it gets by asking to join.
class Link : public std::enable_shared_from_this<Link> {
 public:
  Link(Tcp::socket client, const Proxy::Route& route)
      : route_(route),
        session_(*route.listener),
        server_{Tcp::socket(client.get_executor()), session_.to_server},
        client_{std::move(client), session_.to_client} {}

  void start() { begin_reading(client_); }

 private:
  struct Side {
    Tcp::socket socket;
    std::string& unsent;
    std::string sending;
    std::array<char, 16384> received{};
  };

  void begin_reading(Side& side) {
    asio::error_code ignored;
    side.socket.set_option(Tcp::no_delay(true), ignored);
    read(side);
  }

  void read(Side& side) {
    side.socket.async_read_some(asio::buffer(side.received), [self = shared_from_this(), &side](
                                                                 asio::error_code error, std::size_t size) {
      if (self->closed_) return;
      error ? self->lose(side) : self->receive(side, {side.received.data(), size});
    });
  }

  void receive(Side& side, std::string_view bytes) {
    Result<> passed = &side == &client_ ? session_.from_client(bytes) : session_.from_server(bytes);
    if (passed && client_.unsent.size() + server_.unsent.size() > most_unsent)
      passed = Error{"one side has stopped reading"};
    if (passed) passed = reach_server();
    if (!passed) {
      show_note("a connection was closed: " + passed.error().cause);
      return close();
    }
    write(client_);
    write(server_);
    client_gone_&& session_.is_settled() ? close() : read(side);
  }

  Result<> reach_server() {
    if (server_.socket.is_open() || server_.unsent.empty()) return {};
    asio::error_code error;
    server_.socket.connect(loopback(route_.server_port), error);
    if (error) return Error{"the server cannot be reached: " + error.message()};
    begin_reading(server_);
    return {};
  }

  /// A failure shows when the same side is read.
  void write(Side& side) {
    if (!side.sending.empty() || side.unsent.empty()) return;
    side.sending.swap(side.unsent);
    asio::async_write(side.socket, asio::buffer(side.sending),
                      [self = shared_from_this(), &side](asio::error_code, std::size_t) {
                        side.sending.clear();
                        self->write(side);
                        self->close_client_if_done();
                      });
  }

  /// What a client sent before it went is still carried out.
  void lose(const Side& side) {
    client_gone_ |= &side == &client_;
    if (&side == &server_ || session_.is_settled()) close();
  }

  void close() {
    closed_ = true;
    if (session_.has_joined()) route_.on_leave(client_gone_);
    asio::error_code ignored;
    server_.socket.close(ignored);
    write(client_);
    close_client_if_done();
  }

  void close_client_if_done() {
    asio::error_code ignored;
    if (closed_ && client_.sending.empty()) client_.socket.close(ignored);
  }

  const Proxy::Route& route_;
  freeciv::live::Session session_;
  Side server_;
  Side client_;
  bool client_gone_ = false;
  bool closed_ = false;
};

}  // namespace

struct Proxy::State {
  explicit State(int port) : acceptor(listening_on(context, port)) {}

  void accept() {
    acceptor.async_accept([this](asio::error_code error, Tcp::socket client) {
      if (!error) std::make_shared<Link>(std::move(client), route)->start();
      accept();
    });
  }

  Route route;
  asio::io_context context{1};
  Tcp::acceptor acceptor;
};

int unused_port() { return Proxy(0).port(); }

Proxy::Proxy(int port) : state_(std::make_unique<State>(port)) {}
Proxy::~Proxy() = default;

int Proxy::port() const { return state_->acceptor.local_endpoint().port(); }

void Proxy::open(Route route) {
  state_->route = std::move(route);
  state_->accept();
}

void Proxy::serve_for(std::chrono::milliseconds time) { state_->context.run_for(time); }

}  // namespace reeve::cli
