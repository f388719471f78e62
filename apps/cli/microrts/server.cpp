#include "server.hpp"

#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read_until.hpp>
#include <asio/write.hpp>

#include "../command.hpp"
#include "../terminal.hpp"

namespace reeve::cli {
namespace {

using Socket = asio::ip::tcp::socket;

constexpr std::size_t longest_line = std::size_t{32} << 20;

/// It lasts for as long as it has something to read or to write.
class Caller : public std::enable_shared_from_this<Caller> {
 public:
  Caller(Socket socket, microrts::Session session)
      : socket_(std::move(socket)), session_(std::move(session)) {
    asio::error_code ignored;
    socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
  }

  void say(std::string line) {
    said_ = std::move(line) + '\n';
    asio::async_write(socket_, asio::buffer(said_),
                      [self = shared_from_this()](asio::error_code error, std::size_t) {
                        if (!error) self->listen();
                      });
  }

 private:
  void listen() {
    asio::async_read_until(socket_, asio::dynamic_buffer(heard_, longest_line), '\n',
                           [self = shared_from_this()](asio::error_code error, std::size_t size) {
                             if (error == asio::error::not_found)
                               show_error({"a line is longer than the limit of 32 MB"});
                             if (!error) self->answer(size);
                           });
  }

  void answer(std::size_t size) {
    const double start = cpu_milliseconds();
    auto reply = session_.hear(std::string_view(heard_).substr(0, size - 1));
    session_.slowest_ms = std::max(session_.slowest_ms, cpu_milliseconds() - start);
    heard_.erase(0, size);
    if (!reply) return show_error(reply.error());
    *reply ? say(std::move(**reply)) : listen();
  }

  Socket socket_;
  microrts::Session session_;
  std::string heard_;
  std::string said_;
};

void take_calls(asio::ip::tcp::acceptor& acceptor, const std::function<microrts::Session()>& new_session) {
  acceptor.async_accept([&](asio::error_code error, Socket socket) {
    if (!error)
      std::make_shared<Caller>(std::move(socket), new_session())
          ->say(std::string(microrts::Session::greeting));
    take_calls(acceptor, new_session);
  });
}

}  // namespace

Result<> serve_microrts(int port, const std::function<microrts::Session()>& new_session,
                        const std::function<void(int port)>& ready) {
  try {
    asio::io_context context;
    asio::ip::tcp::acceptor acceptor(context,
                                     {asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port)});
    ready(acceptor.local_endpoint().port());
    take_calls(acceptor, new_session);
    context.run();
    return {};
  } catch (const asio::system_error& error) {
    return Error{fmt::format("cannot listen on 127.0.0.1 port {}: {}", port, error.code().message())};
  }
}

}  // namespace reeve::cli
