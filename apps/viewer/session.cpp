#include "session.hpp"

#include <chrono>
#include <thread>

#include "base/util.hpp"
#include "cli/memory.hpp"
#include "orders.hpp"
#include "reeve/io/files.hpp"
#include "reeve/io/games.hpp"
#include "reeve/text/game.hpp"
#include "text/content.hpp"
#include "world/names.hpp"

namespace reeve::view {
namespace {

constexpr const char* not_ours = "another program plays this game: open its save (Ctrl+O) to take it over";

/// Running out of memory, or a name that the file system refuses, must not cost the game on show.
template <class T>
Result<T> attempt(const std::function<Result<T>()>& work) {
  try {
    return work();
  } catch (const std::exception& error) {
    return Error{cli::cause_of(error)};
  }
}

Result<Rules> rules_of(const std::string& scenario) {
  return attempt<Rules>([&]() -> Result<Rules> {
    auto game = read_game(scenario);
    REEVE_TRY(game);
    return std::visit([](auto& which) { return std::move(which.rules); }, *game);
  });
}

std::string gist(const Result<Rules>& rules) { return rules ? rules_text(*rules) : rules.error().message(); }

World with_method(World world, WorkerMethod method) {
  for (Player& player : world.players) player.workers.method = method;
  return world;
}

/// Whether the last turn settled what the game is about.
bool decides(const Moment& moment) {
  const World& world = moment.world;
  const auto caught = [](const Event& event) { return event.what == Happening::caught; };
  const auto hides = [](const Player& player) {
    const auto flees = [](const Scout& scout) { return scout.order.behaviour == Behaviour::flee; };
    return player.scouts && std::ranges::any_of(player.scouts->scouts, flees);
  };
  return std::ranges::any_of(moment.events, caught) && std::ranges::none_of(world.players, hides);
}

}  // namespace

Session::Session(cli::GameArguments arguments, cli::Start start) {
  begin(std::move(arguments), std::move(start));
}

void Session::begin(cli::GameArguments arguments, cli::Start start) {
  const bool was_comparing = comparing();
  constexpr int seconds_a_run = 70;
  if (games_.empty() || arguments.scenario != arguments_.scenario) {
    for (speed = 2; speed < 4 && speeds[speed + 1] * seconds_a_run <= static_cast<float>(start.turns);)
      ++speed;
  }
  arguments_ = std::move(arguments);
  seed_ = start.seed;
  sources_ = std::move(start.sources);
  wanted_ = start.world.turn;
  end_turn_ = start.world.turn + start.turns;
  games_.clear();
  start_ = games_.emplace_back(std::move(start.world)).now();
  ++opened_;
  glide_ = 1;
  finale_ = 0;
  saved_changes_ = ++changes_;
  saved_as_ = seed_ ? "" : arguments_.scenario;
  notice = {};
  rules_error_.clear();
  watch_.reset();
  watching_ = {};
  following_ = {};
  if (seed_ && !contains(content_names("scenarios"), arguments_.scenario))
    watch_rules(rules_text(world().rules));
  compare(was_comparing && has_workers(world()));
}

/// Reading the scenario again follows every file that its rules extend, wherever those are.
void Session::watch_rules(std::string known) {
  watch_ = std::make_shared<bool>();
  watching_.start([scenario = arguments_.scenario, known = std::move(known), watch = std::weak_ptr(watch_)] {
    for (;;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(400));
      Result<Rules> rules = rules_of(scenario);
      if (watch.expired() || gist(rules) != known) return rules;
    }
  });
}

void Session::take_rules(const Result<Rules>& rules) {
  watch_rules(gist(rules));
  rules_error_ = rules ? "" : rules.error().message();
  if (!rules || gist(rules) == rules_text(world().rules)) return;
  const Result<World> fresh_start = under_rules(start(), *rules);
  std::vector<Timeline> changed;
  for (const Timeline& one : games_) {
    Result<World> carried = under_rules(one.world(), *rules);
    if (!carried) {
      rules_error_ = carried.error().message();
      return;
    }
    changed.emplace_back(*std::move(carried));
  }
  games_ = std::move(changed);
  start_ = fresh_start ? std::make_shared<const Moment>(Moment{*fresh_start}) : game().now();
  ++reloads_;
  notice = {"The rules have been reloaded."};
}

Result<> Session::follow() {
  if (seed_) return Error{"only a saved game can be followed, and this is a scenario", arguments_.scenario};
  games_.back().follow();
  end_turn_ = game().last_turn();
  watch_ = std::make_shared<bool>();
  take_turn({{}, world()});
  notice = {"Following " + arguments_.scenario};
  return {};
}

void Session::take_turn(Rewrite rewrite) {
  following_.start([file = arguments_.scenario, stamp = rewrite.stamp, watch = std::weak_ptr(watch_)] {
    return next_rewrite(file, stamp, watch);
  });
  if (!rewrite.world || notice.error)
    notice = rewrite.world ? Notice{} : Notice{rewrite.world.error().message(), true};
  if (!rewrite.world) return;
  constexpr int longest_gap = 100'000;
  const World& news = *rewrite.world;
  const bool same_map = news.grid == world().grid;
  const bool same_game = same_map && count(news.players) == count(world().players) &&
                         rules_text(news.rules) == rules_text(world().rules);
  if (same_game && news.turn >= game().first_turn() && news.turn - game().last_turn() <= longest_gap) {
    games_.back().receive(*std::move(rewrite.world));
    if (playing && !caught_up()) {
      games_.back().jump(game().last_turn());
      glide_ = 0;
    }
  } else {
    games_.back() = Timeline(*std::move(rewrite.world));
    games_.back().follow();
    start_ = game().now();
    opened_ += same_map ? 0 : 1;
    reloads_ += same_game ? 0 : 1;
  }
  end_turn_ = game().last_turn();
  wanted_ = game().turn();
}

void Session::update(float seconds) {
  if (std::optional<Opened> opened = opening_.take()) {
    if (opened->start) {
      begin(std::move(opened->arguments), *std::move(opened->start));
    } else {
      notice = {opened->start.error().message(), true};
    }
  }
  if (const std::optional<Saved> saved = saving_.take()) {
    notice =
        saved->outcome ? Notice{"Saved as " + saved->path} : Notice{saved->outcome.error().message(), true};
    if (saved->outcome) std::tie(saved_as_, saved_changes_) = std::tie(saved->path, saved->changes);
  }
  if (const std::optional<Result<Rules>> rules = watching_.take()) take_rules(*rules);
  if (std::optional<Rewrite> rewrite = following_.take()) take_turn(*std::move(rewrite));
  play(seconds);
}

void Session::play(float seconds) {
  glide_ += seconds * speeds[speed];
  const float spare = std::clamp(glide_ - 1, 0.0F, 0.5F);
  glide_ = std::min(glide_, 1.0F);
  const auto ready = [&] { return std::ranges::count_if(games_, &Timeline::prepare) == count(games_); };
  if (finale_ > 0) return show_finale(seconds);
  if (war_outcome(world()).over || caught_up()) {
    wanted_ = game().turn();
    if (playing && !game().following() && !opening_.busy()) end_run();
    return;
  }
  const bool sought = wanted_ > game().turn();
  const bool due = (sought || (playing && glide_ == 1)) && !opening_.busy();
  const bool prepared = (due || playing) && ready();
  waited_ = due && !prepared ? waited_ + seconds : 0;
  if (!due || !prepared) return;
  for (Timeline& one : games_) one.advance();
  glide_ = wanted_ > game().turn() ? 1 : sought ? 0 : spare;
  if (game().following()) return;
  if (war_outcome(world()).over || (playing && (game().turn() == end_turn_ || decides(*game().now()))))
    return end_run();
  if (playing || wanted_ > game().turn()) static_cast<void>(ready());
}

void Session::end_run() {
  const WarOutcome war = war_outcome(world());
  std::string words = "The run is over.";
  if (war.over) words = war.winner < 0 ? "The war is drawn." : name_of(world(), war.winner) + " has won.";
  if (attract && playing && !unsaved()) {
    finale_ = 2;
  } else {
    playing = false;
    words += attract && unsaved() ? " No new map follows, since this one has unsaved changes."
             : war.over           ? " N makes a new map."
                                  : " Space plays on, and N makes a new map.";
  }
  notice = {words};
}

void Session::show_finale(float seconds) {
  const bool wanted = playing && attract && !unsaved();
  finale_ = wanted ? finale_ - seconds : 0;
  if (wanted && finale_ <= 0) open(next_map());
}

void Session::step() {
  playing = false;
  wanted_ = wanted_turn() + 1;
}

void Session::seek(int turn) {
  playing = false;
  wanted_ = std::max(turn, game().first_turn());
  for (Timeline& one : games_) one.jump(wanted_);
  if (game().following()) wanted_ = game().turn();
  glide_ = 1;
}

void Session::compare(bool on) {
  if (on == comparing()) return;
  if (on && game().following()) {
    notice = {not_ours, true};
    return;
  }
  if (on && !has_workers(world())) {
    notice = {"side by side compares workers, and this game has none", true};
    return;
  }
  if (!on) {
    games_.erase(games_.begin());
  } else {
    // The two differ most if they part at the start, but that would lose the user's changes.
    if (!unsaved()) games_.back().jump(game().first_turn());
    World fork = world();
    games_.clear();
    games_.emplace_back(with_method(fork, WorkerMethod::staged));
    games_.emplace_back(with_method(std::move(fork), WorkerMethod::planned));
  }
  wanted_ = game().turn();
  ++opened_;
}

void Session::open(cli::GameArguments arguments) {
  notice = {"Opening " + arguments.scenario + "\xe2\x80\xa6"};
  opening_.start([arguments = std::move(arguments)] {
    return Opened{arguments, attempt<cli::Start>([&] { return arguments.load(); })};
  });
}

cli::GameArguments Session::next_map() const {
  cli::GameArguments next = seed_ ? arguments_ : cli::GameArguments{};
  if (!seed_ && contains(content_names("scenarios"), world().rules.name)) next.scenario = world().rules.name;
  next.seed = seed_.value_or(0) + 1;
  return next;
}

bool Session::may_leave() {
  if (game().following()) notice = {"a new map would leave the game that is followed: use Ctrl+O", true};
  return !game().following();
}

void Session::save(const std::string& path) {
  notice = {"Saving\xe2\x80\xa6"};
  saving_.start([path, changes = changes_, moment = game().now(), sources = sources_] {
    return Saved{path, changes, attempt<std::monostate>([&]() -> Result<> {
                   REEVE_TRY(check_output(path, sources));
                   return write_file(path, save_text(moment->world));
                 })};
  });
}

bool Session::change(const std::function<Result<>(Timeline&)>& try_it) {
  const Result<> outcome = game().following() ? Error{not_ours}
                           : comparing()
                               ? Error{"the two games must stay alike: leave side by side (C) first"}
                               : try_it(games_.back());
  notice = outcome ? Notice{} : Notice{outcome.error().message(), true};
  if (outcome) ++changes_;
  return static_cast<bool>(outcome);
}

bool Session::amend(const std::function<Result<>(World&)>& how) {
  return change([&](Timeline& one) { return one.amend(how); });
}

bool Session::edit(const std::function<Result<>(World&)>& how, bool continues) {
  return change([&](Timeline& one) { return one.edit(how, continues); });
}

void Session::undo() { change(&Timeline::undo); }
void Session::redo() { change(&Timeline::redo); }

}  // namespace reeve::view
