#include "io/freeciv/live/steward.hpp"

#include <chrono>
#include <climits>
#include <ctime>

#include "base/util.hpp"
#include "io/freeciv/live/chat.hpp"
#include "io/words.hpp"

namespace reeve::freeciv::live {
namespace {

/// Saving takes a tenth of the time that the server's usual compression needs.
constexpr std::string_view quick_saves[] = {"set compresstype LIBZ", "set compress 1"};

/// False if it failed, which costs the player no more than a line of chat.
bool attempt(Response& response, const std::string& failure, const std::function<void()>& body) {
  try {
    body();
    return true;
  } catch (const Fault& fault) {
    response.chat.push_back(failure + ": " + printable(fault.error.message()));
  } catch (const std::exception& error) {
    response.chat.push_back(failure + ": " + printable(error.what()));
  }
  return false;
}

int unit_number(const Record& row) { return row["id"].number(1, INT_MAX); }

bool has_nothing_to_do(const Save& save, const Record& row) {
  const Names activities = save.numbering("activities");
  return row.number("orders_length", 0) <= 0 &&
         activities[row["activity"].number(0, count(activities) - 1)] == "Idle";
}

class Stopwatch {
 public:
  [[nodiscard]] double cpu_ms() const {
    return 1e3 * static_cast<double>(std::clock() - cpu_) / CLOCKS_PER_SEC;
  }
  [[nodiscard]] double wall_ms() const {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - wall_).count();
  }

 private:
  std::clock_t cpu_ = std::clock();
  std::chrono::steady_clock::time_point wall_ = std::chrono::steady_clock::now();
};

}  // namespace

Steward::Steward(Console console, PlanSettings settings, std::function<void(const std::string&)> on_join)
    : console_(std::move(console)), settings_(std::move(settings)), on_join_(std::move(on_join)) {}

void Steward::joined(const std::string& user) {
  user_ = user;
  on_join_(user);
}

void Steward::handed_over(int unit) {
  ledger_.units.insert(unit);
  store_ledger();
}

void Steward::taken_back(int unit) {
  ledger_.units.erase(unit);
  ordered_.erase(unit);
  store_ledger();
}

void Steward::aborted(std::string_view message) {
  if (ordered_.erase(linked_number(message, "id").value_or(0)) > 0) ++totals_.aborted;
}

bool Steward::is_echo(std::string_view message) const {
  const auto has = [&](std::string_view word) { return message.find(word) != std::string_view::npos; };
  return has(ledger_variable) || has(snapshot_name);
}

std::filesystem::path Steward::snapshot() const {
  const Result<std::filesystem::path> path = console_.save();
  if (!path) throw Fault{path.error()};
  return *path;
}

std::optional<Seat> Steward::seat_in(const Save& save) const {
  for (const Seat& seat : save.seats()) {
    if (user_ && same_name(seat.section->text("username", ""), *user_)) return seat;
  }
  return std::nullopt;
}

void Steward::open_ledger(const Save& save) {
  ledger_ = stored_ = Ledger::read(save.file());
  if (!settings_.weights.empty()) ledger_.weights = settings_.weights;
  atlas_ = save.atlas();
  store_ledger();
}

void Steward::store_ledger() {
  if (!atlas_ || ledger_ == stored_) return;
  for (const std::string& line : ledger_.commands()) console_.type(line);
  stored_ = ledger_;
}

Response Steward::begin_turn() {
  Response response;
  if (!std::exchange(begun_, true)) {
    for (const std::string_view line : quick_saves) console_.type(std::string(line));
    response.chat.emplace_back(
        "The key for an automatic worker hands a unit to Reeve. /reeve lists the commands.");
  }
  attempt(response, "This turn could not be read", [&] {
    const std::filesystem::path path = snapshot();
    if (const Result<> kept = console_.keep(); !kept)
      response.chat.push_back("This turn could not be saved: " + printable(kept.error().message()));
    const Save save(path);
    const std::optional<Seat> seat = seat_in(save);
    if (!seat) return;
    if (!atlas_) open_ledger(save);
    for (const Record& row : seat->units.rows) {
      if (ledger_.units.contains(unit_number(row)) && has_nothing_to_do(save, row))
        response.instructions.push_back({Instruction::Kind::mark, unit_number(row)});
    }
  });
  return response;
}

TurnPlan Steward::plan(const Save& save) const {
  const std::optional<Seat> seat = seat_in(save);
  if (!seat) throw Fault{{"you are in charge of no player"}};
  return plan_turn(save, seat->number, ledger_, settings_, plan_ ? &*plan_ : nullptr);
}

void Steward::add(const Instruction& instruction, Response& response) {
  response.instructions.push_back(instruction);
  if (instruction.orders.empty()) return;
  ordered_.insert(instruction.unit);
  ++totals_.orders;
}

void Steward::give_orders(const Save& save, Response& response) {
  plan_ = plan(save);
  std::erase_if(ledger_.units, [&](std::int64_t id) {
    const Unit* unit = plan_->world.find(UnitId{id});
    return unit == nullptr || unit->owner != plan_->player;
  });
  store_ledger();
  for (const Instruction& instruction : plan_->instructions) add(instruction, response);
  response.unfinished = !plan_->on_arrival.empty();
  for (const std::string& note : plan_->notes) {
    if (notes_told_.insert(note).second) response.chat.push_back("Note: " + printable(note));
  }
}

Response Steward::end_turn(int turn) {
  Response response;
  if (!begun_) return response;
  const Stopwatch watch;
  bool is_current = true;
  const bool planned = attempt(response, "No new orders in this turn", [&] {
    const Save save(snapshot());
    is_current = save.file()["game"]["turn"].number() == turn;
    if (!is_current || ledger_.units.empty()) return;
    give_orders(save, response);
    totals_.plan_ms.push_back(watch.cpu_ms());
    totals_.wait_ms.push_back(watch.wall_ms());
  });
  if (!planned) ++totals_.failures;
  if (is_current && std::exchange(last_turn_ended_, turn) != turn) ++totals_.turns;
  return response;
}

Response Steward::follow_up() {
  Response response;
  const Stopwatch watch;
  attempt(response, "Some jobs must wait for the next turn", [&] {
    const Save save(snapshot());
    const Seat seat = seat_in(save).value_or(Seat{});
    for (const Record& row : seat.units.rows) {
      const auto job = std::ranges::find(plan_->on_arrival, unit_number(row), &Instruction::unit);
      // On another tile the job would change the wrong land.
      if (job != plan_->on_arrival.end() && tile_number(save.atlas(), save.tile_of(row)) == job->from)
        add(*job, response);
    }
  });
  totals_.plan_ms.back() += watch.cpu_ms();
  totals_.wait_ms.back() += watch.wall_ms();
  return response;
}

Response Steward::command(std::string_view words) {
  if (!atlas_) return {.chat = {"Commands work once you are playing a game that Reeve can read."}};
  Response response;
  attempt(response, "That failed", [&] {
    for (const std::string& line : obey(words, *atlas_, ledger_, [&] { return plan(Save(snapshot())); }))
      response.chat.push_back(printable(line));
  });
  store_ledger();
  return response;
}

}  // namespace reeve::freeciv::live
