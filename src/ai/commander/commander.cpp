#include "reeve/ai/commander.hpp"

#include "ai/commander/staff.hpp"
#include "base/util.hpp"

namespace reeve {

void war::Staff::begin(const World& world, int player) {
  walker.begin(world, player, Caution::bold);
  roster = Roster(world.rules);
  front.look(walker.ground(), roster);
  for (const Order& order : walker.ground().declined().all()) {
    if (order.kind == OrderKind::capture) front.mark(front.index(order.tile), seized);
  }
  treasury = {player, purse_of(side()), {}, side().queue, std::move(treasury.ledgers)};
  fill_ledgers(world, treasury.ledgers);
  // To a genome, a base is a city, and each gatherer is some income.
  for (Ledger& accounts : treasury.ledgers) {
    accounts.cities += accounts.bases;
    accounts.income += accounts.gatherers;
  }
  resolve = {.random = {mix(mix(world.random.state, world.turn), player)}};
  if (const std::optional<Genome>& genome = side().genome) {
    const CommanderNotes& notes = side().notes;
    resolve.win_threshold = notes.win_threshold > 0 ? notes.win_threshold : genome->win_threshold;
    resolve.turns_threshold = notes.turns_threshold > 0 ? notes.turns_threshold : genome->turns_threshold;
  }
  army.muster(walker, roster);
}

struct CommanderAi::State {
  war::Staff staff;
  war::Gunnery gunnery;
  Advice advice;
  Steps steps;
  std::unique_ptr<State> spare;

  Steps think(const World& world, int player);
  /// Memory for a question that is asked while an advice is in parts.
  State& free() { return steps.done() ? *this : *(spare ? spare : spare = std::make_unique<State>()); }
};

Steps CommanderAi::State::think(const World& world, int player) {
  const Side& side = world.players[player].side;
  staff.begin(world, player);
  co_yield count(world.units);
  review_builders(staff);
  co_yield review_sentries(staff);
  co_yield review_forces(staff);
  co_yield review_makers(staff);
  co_yield review_gatherers(staff);
  if (side.genome) {
    CommanderNotes& notes = advice.commander_notes.emplace();
    notes.first_cities = side.notes.first_cities;
    for (const City& city :
         side.notes.first_cities.empty() ? std::span(world.cities) : std::span<const City>())
      notes.first_cities.push_back(city.tile);
    co_yield decide(staff, notes);
  }
  co_yield move_builders(staff);
  co_yield move_forces(staff);
  co_yield reconnoitre(staff);
  co_yield move_ranks(staff);
  co_yield move_makers(staff);
  co_yield move_gatherers(staff);
  co_yield move_sentries(staff);
  staff.walker.sort_out();
  // A person's own choice of target must not be overruled, and the world picks well enough for the rest.
  if (side.genome) take_aim(staff, gunnery);
  std::vector<Command>& commands = staff.walker.commands;
  commands.insert(commands.end(), staff.resolve.captures.begin(), staff.resolve.captures.end());
  advice.plans = staff.army.plans();
  advice.commands = commands;
  advice.requests = staff.resolve.requests;
}

CommanderAi::CommanderAi() : state_(new State) {}
CommanderAi::CommanderAi(CommanderAi&& other) noexcept = default;
CommanderAi& CommanderAi::operator=(CommanderAi&& other) noexcept = default;
CommanderAi::~CommanderAi() = default;

Advice CommanderAi::advise(const World& world, int player) {
  begin(world, player);
  return finish();
}

void CommanderAi::begin(const World& world, int player) {
  REEVE_ASSERT(player >= 0 && player < count(world.players));
  const bool fights = has_war(world.rules) && !world.players[player].side.out;
  state_->advice = {.player = player};
  state_->steps = fights ? state_->think(world, player) : Steps();
}

Status CommanderAi::resume(Budget& budget) {
  const war::Staff& staff = state_->staff;
  return state_->steps.resume(budget, [&] { return staff.walker.work() + staff.theatre.work; });
}

Advice CommanderAi::finish() {
  state_->steps.finish();
  return std::move(state_->advice);
}

Advice CommanderAi::fight(const World& world, int player, std::span<const UnitId> units) {
  REEVE_ASSERT(player >= 0 && player < count(world.players));
  if (!has_war(world.rules) || world.players[player].side.out) return {.player = player};
  State& state = state_->free();
  war::Staff& staff = state.staff;
  staff.begin(world, player);
  war::fight(staff, units);
  take_aim(staff, state.gunnery, [&](const war::WarUnit& unit) { return contains(units, unit.real->id); });
  return {.player = player, .commands = staff.walker.commands};
}

std::string describe_decision(const World& world, int player) {
  const Side& side = world.players[player].side;
  if (side.out) return "out of the game";
  if (!side.genome) return "no commander";
  const CommanderNotes& notes = side.notes;
  if (notes.steps.empty()) return "nothing decided yet";
  std::string text = war::is_default(*side.genome, notes.steps[0].action) ? "default" : "whim";
  if (notes.rule >= 0 && notes.rule < count(side.genome->rules)) {
    std::string senses;
    for (const std::string& word : war::conditions_of(*side.genome, side.genome->rules[notes.rule]))
      senses += (senses.empty() ? "" : ", ") + word;
    text = "rule " + std::to_string(notes.rule + 1) + " (" + (senses.empty() ? "always" : senses) + ")";
  }
  for (const CommanderNotes::Step& step : notes.steps) {
    text += &step == notes.steps.data() ? ": " : step.handed_over ? " > " : "; ";
    text += war::word_for(world.rules, step);
  }
  return text;
}

}  // namespace reeve
