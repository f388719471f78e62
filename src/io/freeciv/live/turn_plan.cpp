#include "io/freeciv/live/turn_plan.hpp"

#include "base/util.hpp"
#include "io/freeciv/mirror.hpp"
#include "io/freeciv/rehearsal.hpp"
#include "reeve/ai/workers.hpp"

namespace reeve::freeciv::live {
namespace {

/// The keypad's digits, in the order of the protocol's directions.
constexpr std::string_view direction_digits = "78946123";

void steer(const Save& save, const Ledger& ledger, const PlanSettings& settings, Mirror& mirror) {
  World& world = mirror.world;
  WorkerPolicy& policy = world.players[mirror.player].workers;
  const int turns_left = save.settings().number("endturn", limits::horizon + world.turn) - world.turn + 1;
  policy.horizon = std::clamp(std::min(settings.horizon, turns_left), 1, limits::horizon);
  policy.effort = settings.effort;
  policy.replace = ledger.replace;
  ledger.steer(save.atlas(), policy);
  for (Unit& unit : world.units) unit.automated = unit.automated && ledger.units.contains(unit.id.value);
}

/// A list of orders may have been cut short, so the last plan says more of what is to come.
void recall_tasks(const World& last, World& world) {
  if (!std::ranges::equal(last.rules.jobs, world.rules.jobs, {}, &Job::name, &Job::name)) return;
  for (Unit& unit : world.units) {
    const Unit* before = last.find(unit.id);
    if (!unit.automated || before == nullptr || !before->automated) continue;
    unit.tasks = before->tasks;
    // Traits are numbered afresh for each save.
    for (Task& task : unit.tasks) task.reason.trait = -1;
  }
}

/// Turns itineraries into instructions.
class Dispatcher {
 public:
  Dispatcher(const Save& save, const Mirror& mirror)
      : atlas_(save.atlas()),
        mirror_(mirror),
        extras_(save.numbering("extras")),
        activities_(save.numbering("activities")),
        actions_(save.actions()) {}

  void add(const Itinerary& itinerary, const Advice& advice, TurnPlan& plan) const {
    const Unit& unit = *mirror_.world.find(itinerary.unit);
    std::vector<Step> steps = itinerary.steps;
    // New orders end the job in hand. Taken up again in the same turn, it keeps its progress.
    if (unit.job >= 0 && !itinerary.drops_job) steps.insert(steps.begin(), {unit.tile, unit.job});
    steps.resize(std::min(count(steps), most_orders));
    const auto cut = std::ranges::find_if(steps, [&](const Step& step) { return is_unlistable(step.job); });
    if (cut != steps.end() && cut == steps.begin()) return plan.instructions.push_back(start(unit, *cut));
    plan.instructions.push_back(list(unit, {steps.begin(), cut}));
    const auto is_job = [](const Step& step) { return step.job >= 0; };
    if (cut != steps.end() && std::none_of(steps.begin(), cut, is_job) && starts_now(advice, unit.id))
      plan.on_arrival.push_back(start(unit, *cut));
  }

 private:
  /// In 3.0 cultivating and planting are irrigating and mining with no target, which the server refuses in a
  /// list.
  [[nodiscard]] bool is_unlistable(int job) const {
    if (job < 0) return false;
    const Activity& activity = mirror_.translation.activities[job];
    return activity.action.empty() && activity.target.empty() && activity.name != "Transform";
  }

  static bool starts_now(const Advice& advice, UnitId unit) {
    return std::ranges::any_of(advice.commands, [&](const Command& command) {
      return std::holds_alternative<Work>(command) && unit_of(command) == unit;
    });
  }

  [[nodiscard]] Order job_order(const Step& step) const {
    const Activity& activity = mirror_.translation.activities[step.job];
    return {.kind = Order::Kind::job,
            .activity = place_in(activities_, activity.name),
            .action = place_in(actions_, activity.action),
            .tile = tile_number(atlas_, step.tile),
            .extra = place_in(extras_, activity.target)};
  }

  [[nodiscard]] Instruction start(const Unit& unit, const Step& step) const {
    const int tile = tile_number(atlas_, step.tile);
    return {Instruction::Kind::start, unit.id.value, tile, tile, {job_order(step)}};
  }

  [[nodiscard]] Instruction list(const Unit& unit, std::span<const Step> steps) const {
    std::vector<Order> orders;
    Tile tile = unit.tile;
    for (const Step& step : steps) {
      if (step.job >= 0) {
        orders.push_back(job_order(step));
      } else if (step.tile != tile) {
        const char digit = atlas_.digit(std::exchange(tile, step.tile), step.tile);
        orders.push_back({Order::Kind::move, static_cast<int>(direction_digits.find(digit))});
      } else {
        orders.push_back({Order::Kind::pause});
      }
    }
    return {Instruction::Kind::follow, unit.id.value, tile_number(atlas_, unit.tile),
            tile_number(atlas_, tile), orders};
  }

  const Atlas& atlas_;
  const Mirror& mirror_;
  Names extras_;
  Names activities_;
  Names actions_;
};

}  // namespace

int tile_number(const Atlas& atlas, Tile tile) {
  const Tile native = atlas.native(tile);
  return native.y * atlas.columns() + native.x;
}

TurnPlan plan_turn(const Save& save, int player, const Ledger& ledger, const PlanSettings& settings,
                   const TurnPlan* last) {
  const Ruleset ruleset = ruleset_of(save, settings.data);
  const Realm realm(save, ruleset, std::to_string(player));
  Mirror mirror(realm, Moment::now);
  steer(save, ledger, settings, mirror);
  if (last != nullptr) recall_tasks(last->world, mirror.world);
  const Advice advice = WorkerAi().advise(mirror.world, player, {.review_all = true});
  TurnPlan plan{.world = mirror.world, .player = player, .notes = mirror.translation.notes};
  remember(plan.world, advice);
  const Dispatcher dispatcher(save, mirror);
  for (const Itinerary& itinerary : rehearse(plan.world, player, mirror.punctual)) {
    dispatcher.add(itinerary, advice, plan);
    retime(plan.world.find(itinerary.unit)->tasks, itinerary);
  }
  return plan;
}

}  // namespace reeve::freeciv::live
