#include "evolve/umpire.hpp"

#include "ai/commander/roster.hpp"
#include "base/util.hpp"
#include "evolve/match.hpp"
#include "world/war/war.hpp"

namespace reeve::evolve {
namespace {

/// Many games are cut short, and scored by the sides' shares of the wealth. That is quicker, and tells more
/// than a win or a loss does.
class Umpire {
 public:
  /// Whether one side has for a while been far ahead, in arms too.
  bool calls(const World& world) {
    constexpr int every = 5;
    constexpr int patience = 10;
    constexpr int far_ahead = 3;
    if (tempo_ == 0) tempo_ = war::Roster(world.rules).tempo;
    if (world.turn % (every * tempo_) != 0 || world.rules.war.objective >= 0) return false;
    war::fill_ledgers(world, ledgers_);
    const auto best =
        std::ranges::max_element(ledgers_, {}, [&](const Ledger& one) { return wealth(world, one); });
    const auto trails = [&](const Ledger& other) {
      return other.military * 2 <= best->military && wealth(world, other) * far_ahead < wealth(world, *best);
    };
    if (std::ranges::count_if(ledgers_, trails) < count(ledgers_) - 1) level_on_ = world.turn;
    return world.turn - level_on_ > patience * tempo_;
  }

  /// Out of `full_marks`, against the wealthiest other. Strength goes by the square.
  int share(const World& world, int seat) {
    war::fill_ledgers(world, ledgers_);
    const std::int64_t own = wealth(world, ledgers_[seat]);
    std::int64_t rival = 1;
    for (int other = 0; other < count(ledgers_); ++other)
      rival = std::max(rival, other == seat ? 0 : wealth(world, ledgers_[other]));
    const std::int64_t part = own * full_marks / (own + rival);
    return static_cast<int>(part * part * full_marks /
                            (part * part + (full_marks - part) * (full_marks - part)));
  }

 private:
  [[nodiscard]] std::int64_t wealth(const World& world, const Ledger& one) const {
    constexpr std::int64_t income_turns = 30;
    const WarRules& rules = world.rules.war;
    if (rules.objective >= 0) return world.players[&one - ledgers_.data()].side.score;
    // Buildings count for half, since they win no fight.
    if (rules.vital != 0 || one.cities == 0)
      return one.military + (one.worth - one.military) / 2 + one.income * income_turns +
             (one.worth == 0 ? std::ranges::count(world.units, &one - ledgers_.data(), &Unit::owner) : 0);
    return one.military + one.income * income_turns +
           std::int64_t{one.cities} * world.rules.war.of(Facility::city).cost;
  }

  int tempo_ = 0;
  int level_on_ = 0;
  std::vector<Ledger> ledgers_;
};

}  // namespace

Verdict judge_game(Game& game, World world, int horizon) {
  constexpr int for_speed = full_marks / 8;
  const int limit = world.rules.war.turn_limit;
  Verdict verdict{};
  Umpire umpire;
  const WarOutcome outcome = play_out(game, world, [&](const World& now) {
    for (int seat = 0; seat < count(now.players); ++seat) {
      if (const int rule = now.players[seat].side.notes.rule; rule >= 0) verdict[seat].fired |= only(rule);
    }
    return !umpire.calls(now) && std::int64_t{now.turn} * in_full < std::int64_t{limit} * horizon;
  });
  const int haste = for_speed * world.turn / limit;
  for (int seat = 0; seat < count(world.players); ++seat) {
    const int share = umpire.share(world, seat);
    const bool lost = world.players[seat].side.out || (outcome.winner >= 0 && outcome.winner != seat);
    verdict[seat].won = (outcome.over ? outcome.winner == seat : share * 2 > full_marks) ? 1 : 0;
    verdict[seat].score = outcome.winner == seat ? full_marks - haste
                          : lost                 ? haste
                                 : for_speed / 4 + share * (full_marks - for_speed / 2) / full_marks;
  }
  return verdict;
}

Verdict verdict_for(int winner, int seats) {
  Verdict verdict{};
  for (int seat = 0; seat < seats; ++seat)
    verdict[seat] = {everything,
                     winner == seat ? full_marks
                     : winner < 0   ? full_marks / seats
                                    : 0,
                     winner == seat ? 1 : 0};
  return verdict;
}

std::vector<Verdict> on_this_thread(int games, const Play& play) {
  Game game;
  std::vector<Verdict> verdicts(games);
  for (int number = 0; number < games; ++number) verdicts[number] = play(number, game);
  return verdicts;
}

}  // namespace reeve::evolve
