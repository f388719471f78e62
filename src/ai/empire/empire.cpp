#include "ai/empire/empire.hpp"

#include "ai/empire/escorts.hpp"
#include "base/util.hpp"
#include "world/expansion.hpp"

namespace reeve {
namespace {

bool in_charge(const EmpireUnit& unit, const EmpireOptions& options) {
  const UnitType& type = *unit.type;
  if (type.carries > 0) return options.ferries && unit.real->automated;
  const auto first =
      std::ranges::find_if(unit.real->tasks, [](const Task& task) { return task.reason.why != Why::danger; });
  if (first != unit.real->tasks.end() && is_journey(*first)) return options.settlers || options.ferries;
  if (!unit.real->automated) return false;
  return type.founds || type.explores ? options.settlers
                                      : options.ferries && type.work > 0 && unit.real->aboard;
}

/// Unarmed units get out of an enemy's reach before all else. Returns them, each with where it made for.
std::vector<std::pair<EmpireUnit*, Tile>> flee(Empire& empire) {
  std::vector<std::pair<EmpireUnit*, Tile>> flights;
  for (EmpireUnit& unit : empire.units) {
    const bool exposed =
        unit.type->range == 0 && !unit.ferry && empire.ground.dangerous(unit.at) && !is_guarded(empire, unit);
    // Its new city is the nearest safe place.
    const bool founding = unit.doing(Aim::settle) && unit.tasks[0].tile == unit.tile && unit.left > 0;
    const int refuge =
        unit.advised && unit.real->automated && exposed && !founding ? empire.walker.flee(unit) : -1;
    if (refuge < 0) continue;
    flights.emplace_back(&unit, empire.world.grid.tile(refuge));
    if (unit.at != refuge) unit.left = 0;
    for (EmpireUnit* rider : riders(empire, unit)) rider->ride(unit);
  }
  return flights;
}

Steps govern(const World& world, int player, EmpireOptions options, EmpireTools& tools, Advice& advice) {
  Empire empire(world, player, tools);
  for (EmpireUnit& unit : empire.units) {
    unit.advised = in_charge(unit, options);
    if (unit.advised) unit.tasks = unit.real->tasks;
    std::erase_if(unit.tasks, [](const Task& task) { return task.reason.why == Why::danger; });
    if (unit.doing(Aim::escort)) empire.escorts.push_back(&unit);
  }
  drop_lost_goals(empire);
  co_yield count(empire.units);
  co_yield gather_escorts(empire);
  const std::vector<std::pair<EmpireUnit*, Tile>> flights = flee(empire);
  if (options.settlers) co_yield choose_sites(empire);
  if (options.settlers) co_yield send_scouts(empire);
  if (options.ferries) co_yield send_workers(empire);
  co_yield mend_journeys(empire);
  if (options.ferries) co_yield book_ferries(empire);
  for (EmpireUnit& unit : empire.units) {
    walk(empire, unit);
    co_yield unit.advised ? Empire::work_per_unit : 0;
  }
  co_yield sail_ferries(empire);
  empire.walker.sort_out();
  co_yield gather_escorts(empire);
  co_yield call_escorts(empire);
  if (options.production) co_yield choose_production(empire);
  for (const auto& [unit, refuge] : flights) {
    if (unit->advised)
      unit->tasks.insert(
          unit->tasks.begin(),
          {.tile = refuge, .arrive = world.turn, .finish = world.turn, .reason = {Why::danger}});
  }
  advice.commands = std::move(empire.commands);
  for (EmpireUnit& unit : empire.units) {
    if (unit.advised) advice.plans.push_back({unit.real->id, std::move(unit.tasks)});
  }
}

}  // namespace

Task* EmpireUnit::goal() {
  const auto is_goal = [](const Task& task) { return task.aim == Aim::settle || task.aim == Aim::travel; };
  const auto found = std::ranges::find_if(tasks, is_goal);
  return found == tasks.end() ? nullptr : &*found;
}

Empire::Empire(const World& of, int player_index, EmpireTools& memory)
    : world(of), player(player_index), policy(of.players[player].empire), tools(memory) {
  walker.begin(world, player);
  tools.atlas.look(ground);
  for (const Unit& real : world.units) {
    if (real.owner == player) units.push_back({ground.moving(real)});
  }
  for (EmpireUnit& unit : units) walker.enrol(unit);
}

EmpireUnit* Empire::find(UnitId id) {
  const auto place =
      std::ranges::lower_bound(units, id, {}, [](const EmpireUnit& one) { return one.real->id; });
  return place != units.end() && place->real->id == id ? &*place : nullptr;
}

Prospects& Empire::prospects() {
  if (prospects_) return *prospects_;
  prospects_.emplace(world, player, tools.atlas, tools.hooks);
  for (EmpireUnit& unit : units) {
    for (const Task& task : unit.plan()) {
      if (task.aim == Aim::settle) prospects_->claim(task.tile);
    }
  }
  for (const Command& command : commands) {
    if (const auto* founding = std::get_if<Found>(&command)) prospects_->claim(find(founding->unit)->tile);
  }
  return *prospects_;
}

Steps Empire::survey_workload() {
  if (workload_) co_return;
  Workload& load = workload_.emplace(world, player, tools.atlas);
  co_yield load.count_jobs(world, player, tools.atlas);
  for (EmpireUnit& unit : units) {
    if (unit.type->work == 0 || unit.goal() == nullptr) continue;
    if (Workload::Province* from = load.at(unit.real->tile); from != nullptr && !unit.real->aboard)
      --from->workers;
    if (Workload::Province* to = load.at(unit.goal()->tile)) ++to->workers;
  }
}

void Empire::disband(EmpireUnit& unit) {
  if (ground.declined().has({OrderKind::disband, unit.tile})) return;
  unit.gone = true;
  unit.tasks.clear();
  walker.leave(unit);
  unit.ferry = {};
  walker.command(unit, Disband{unit.real->id});
}

struct EmpireAi::State : EmpireTools {
  Advice advice;
  Steps steps;
  std::optional<EmpireTools> spare;

  /// For a question that is asked while an advice is in parts.
  EmpireTools& free() {
    if (steps.done()) return *this;
    if (!spare) spare.emplace().hooks = hooks;
    return *spare;
  }
};

EmpireAi::EmpireAi() : state_(new State) {}
EmpireAi::EmpireAi(EmpireHooks hooks) : EmpireAi() { state_->hooks = std::move(hooks); }
EmpireAi::EmpireAi(EmpireAi&& other) noexcept = default;
EmpireAi& EmpireAi::operator=(EmpireAi&& other) noexcept = default;
EmpireAi::~EmpireAi() = default;

Advice EmpireAi::advise(const World& world, int player, const EmpireOptions& options) {
  begin(world, player, options);
  return finish();
}

void EmpireAi::begin(const World& world, int player, const EmpireOptions& options) {
  REEVE_ASSERT(player >= 0 && player < count(world.players));
  state_->advice = {.player = player};
  state_->steps = govern(world, player, options, *state_, state_->advice);
}

Status EmpireAi::resume(Budget& budget) {
  return state_->steps.resume(budget, [&] { return state_->walker.work() + state_->atlas.work; });
}

Advice EmpireAi::finish() {
  state_->steps.finish();
  return std::move(state_->advice);
}

std::vector<Site> EmpireAi::rank_sites(const World& world, const Unit& settler, int most) {
  Empire empire(world, settler.owner, state_->free());
  EmpireUnit* unit = empire.find(settler.id);
  REEVE_ASSERT(unit != nullptr);
  unit->advised = true;  // It has no tasks here, so its own site is not taken.
  return reeve::rank_sites(empire, *unit, most);
}

std::vector<Task> EmpireAi::journey(const World& world, const Unit& unit, Tile goal) {
  if (!world.grid.contains(goal)) return {};
  Empire empire(world, unit.owner, state_->free());
  EmpireUnit* traveller = empire.find(unit.id);
  REEVE_ASSERT(traveller != nullptr);
  const int target = world.grid.index(goal);
  if (!empire.ground.open(*traveller->gait, target)) return {};
  bool found = false;
  set_out(empire, *traveller);
  empire.tools.voyager.search([&](int tile, int) {
    found = tile == target;
    return found ? Voyager::Verdict::stop : Voyager::Verdict::go_on;
  });
  return found ? empire.tools.voyager.tasks({Aim::travel, goal}) : std::vector<Task>();
}

}  // namespace reeve
