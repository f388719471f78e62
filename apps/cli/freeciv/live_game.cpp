#include "live_game.hpp"

#include "../interrupt.hpp"
#include "../terminal.hpp"
#include "io/freeciv/data_path.hpp"
#include "io/freeciv/live/seating.hpp"
#include "proxy.hpp"
#include "reeve/io/files.hpp"
#include "reeve/io/freeciv.hpp"

namespace reeve::cli {
namespace {

namespace live = freeciv::live;

/// How often the processes and Ctrl-C are looked at. Packets never wait for it.
constexpr std::chrono::milliseconds watch_interval{50};

std::string installed(const std::vector<std::string>& names, const std::string& advice) {
  std::string program = find_program(names);
  if (program.empty()) throw Fault{{"there is no such program: " + advice, names.front()}};
  return program;
}

std::string client_program(const std::string& name) {
  const std::vector<std::string> usual{"freeciv-gtk3.22", "freeciv-gtk4", "freeciv-gtk3", "freeciv-qt",
                                       "freeciv-sdl2"};
  return installed(name.empty() ? usual : std::vector{name},
                   "install a client such as freeciv-client-gtk3, or use --client or --no-client");
}

LiveSettings with_programs(LiveSettings settings) {
  settings.server.program = installed({settings.server.program}, "install freeciv-server, or use --server");
  const std::string version = server_version(settings.server.program);
  if (const Result<> playable = live::check_playable(version); !playable)
    throw Fault{{playable.error().cause, settings.server.program}};
  // It needs more than rule sets, so its usual folders come after.
  if (const std::filesystem::path usual = FreecivSettings{}.data; settings.plan.data != usual)
    settings.server.data = settings.plan.data.string() + ":" + freeciv::DataPath(usual, version).listed();
  if (!settings.no_client) settings.client = client_program(settings.client);
  return settings;
}

class LiveGame {
 public:
  explicit LiveGame(LiveSettings settings)
      : settings_(std::move(settings)),
        proxy_(settings_.port),
        server_(settings_.server, server_port_),
        steward_({.type = [this](const std::string& line) { server_.process().type(line); },
                  .save = [this] { return server_.save(); },
                  .keep = [this] { return keep(); }},
                 settings_.plan, [this](const std::string& user) { seat(user); }) {
    const freeciv::Version& version = freeciv::version_of_save(server_.setup());
    if (const Result<> loadable = check_compression(version, settings_.save); !loadable)
      throw Fault{loadable.error()};
    // A wrong name is refused now, and not when the client is there.
    if (!settings_.player.empty()) (void)live::seating_commands(server_.setup(), "", settings_.player);
    // A game that was saved while it played itself would be over before the player could move.
    if (live::setting_in(server_.setup(), "timeout") == "-1") server_.process().type("set timeout 0");
    proxy_.open({server_port_, &steward_, [this](bool by_choice) { see_off(by_choice); }});
  }

  LiveOutcome play(Outputs& outputs) {
    const std::string port = std::to_string(proxy_.port());
    if (settings_.no_client) {
      show_aside("Waiting for a client on 127.0.0.1 port " + port);
    } else {
      client_.emplace(std::vector<std::string>{settings_.client, "--autoconnect", "--server", "127.0.0.1",
                                               "--port", port});
    }
    while (!interrupted() && server_.process().is_running() && !has_client_ended()) {
      proxy_.serve_for(watch_interval);
      server_.process().listen();
      if (client_) client_->listen();
    }
    LiveOutcome outcome{steward_.totals(), steward_.last_plan(), false, failure()};
    if (steward_.is_taken()) see_off(false);
    if (has_started()) outputs.write(settings_.save, [&] { return keep_at_last(outcome.saved); });
    return outcome;
  }

 private:
  [[nodiscard]] bool has_started() const { return told_to_start_ || steward_.has_begun(); }

  bool has_client_ended() { return client_ ? !client_->is_running() && !steward_.is_taken() : left_; }

  /// In a new game the client's own page has the choice of nation and rules, and the button that starts it.
  void seat(const std::string& user) {
    if (has_started()) return;
    for (const std::string& line : live::seating_commands(server_.setup(), user, settings_.player))
      server_.process().type(line);
    told_to_start_ = settings_.no_client || live::is_under_way(server_.setup());
    if (told_to_start_) server_.process().type("start");
  }

  /// If the server cannot save, the last save stands.
  void see_off(bool by_choice) {
    steward_.left();
    left_ = by_choice;
    if (!has_started()) return;
    const Result<std::filesystem::path> saved = server_.save();
    unsaved_ = saved || !server_.process().is_running() ? std::nullopt : std::optional(saved.error());
    if (!saved || settings_.no_client) return;
    (void)keep();
    if (by_choice && client_ && client_->is_running())
      show_aside("The client has left. It can connect again to 127.0.0.1 port " +
                 std::to_string(proxy_.port()));
  }

  Result<> keep() {
    const Result<std::string> text = read_file(server_.last_save());
    REEVE_TRY(text);
    const Uninterrupted whole;
    return write_file(settings_.save, *text);
  }

  Result<> keep_at_last(bool& saved) {
    const Result<> kept = keep();
    saved = static_cast<bool>(kept);
    if (saved && unsaved_)
      return Error{"it holds an earlier turn, since " + unsaved_->message(), settings_.save};
    if (saved) return {};
    server_.spare_saves();
    return Error{kept.error().cause + "; the game is in " + server_.last_save().string(), kept.error().file};
  }

  std::optional<Error> failure() {
    Process& server = server_.process();
    if (!server.is_running() && (!server.succeeded() || !has_started()))
      return Error{"the server failed: " + server.last_lines(), settings_.server.program};
    if (client_ && !client_->is_running() && !client_->succeeded())
      return Error{"the client failed: " + client_->last_lines(), settings_.client};
    return std::nullopt;
  }

  LiveSettings settings_;
  Proxy proxy_;
  int server_port_ = unused_port();
  FreecivServer server_;
  live::Steward steward_;
  std::optional<Process> client_;
  std::optional<Error> unsaved_;  ///< Why a server that still ran did not save when the client left.
  bool told_to_start_ = false;
  bool left_ = false;
};

}  // namespace

Result<LiveOutcome> play_live(const LiveSettings& settings, Outputs& outputs) {
  promise_to_wind_up();
  return catching([&] { return LiveGame(with_programs(settings)).play(outputs); });
}

}  // namespace reeve::cli
