#include "ai/empire/empire.hpp"

#include "base/util.hpp"
#include "world/expansion.hpp"

namespace reeve {
namespace {

bool is_journey(const Task& task) { return task.aim >= Aim::settle && task.aim <= Aim::wait; }

bool in_charge(const Member& member, const EmpireOptions& options) {
  const Unit& unit = *member.unit;
  const UnitType& type = *member.type;
  if (type.carries > 0) return options.ferries && unit.automated;
  const auto first =
      std::ranges::find_if(unit.tasks, [](const Task& task) { return task.reason.why != Why::danger; });
  if (first != unit.tasks.end() && is_journey(*first)) return options.settlers || options.ferries;
  if (!unit.automated) return false;
  return type.founds || type.explores ? options.settlers : options.ferries && type.work > 0 && unit.aboard;
}

}  // namespace

Task* Member::goal() {
  const auto is_goal = [](const Task& task) { return task.aim == Aim::settle || task.aim == Aim::travel; };
  const auto found = std::ranges::find_if(tasks, is_goal);
  return found == tasks.end() ? nullptr : &*found;
}

Empire::Empire(const World& of, int player_index, EmpireTools& memory)
    : world(of), player(player_index), policy(of.players[player].empire), tools(memory) {
  tools.survey.look(world, player);
  tools.atlas.look(world, player);
  for (int i = 0; i < count(world.rules.terrains); ++i)
    unknown |= world.rules.terrains[i].unknown ? only(i) : 0;
  for (const Unit& unit : world.units) {
    if (unit.owner != player) continue;
    members.push_back({&unit, &world.rules.units[unit.type], unit.tile,
                       full_moves(world.rules, unit) - unit.spent,
                       carrier(world, unit) != nullptr ? unit.aboard : UnitId{}});
  }
}

Member* Empire::find(UnitId id) {
  const auto place =
      std::ranges::lower_bound(members, id, {}, [](const Member& one) { return one.unit->id; });
  return place != members.end() && place->unit->id == id ? &*place : nullptr;
}

Prospects& Empire::prospects() {
  if (prospects_) return *prospects_;
  prospects_.emplace(world, player, tools.atlas);
  for (Member& member : members) {
    for (const Task& task : member.advised ? member.tasks : member.unit->tasks) {
      if (task.aim == Aim::settle) prospects_->claim(task.tile);
    }
  }
  for (const Command& command : commands) {
    if (const auto* founding = std::get_if<Found>(&command)) prospects_->claim(find(founding->unit)->at);
  }
  return *prospects_;
}

Workload& Empire::workload() {
  if (workload_) return *workload_;
  Workload& load = workload_.emplace(world, player, tools.atlas);
  for (Member& member : members) {
    if (member.type->work == 0 || member.goal() == nullptr) continue;
    if (Workload::Province* from = load.at(member.unit->tile); from != nullptr && !member.unit->aboard)
      --from->workers;
    if (Workload::Province* to = load.at(member.goal()->tile)) ++to->workers;
  }
  return load;
}

bool Empire::frontier(int tile) const {
  bool found = false;
  tools.survey.adjacency().around(
      tile, [&](int next, bool) { found = found || has(unknown, world.land[next].terrain); });
  return found;
}

void Empire::step(Member& member, Tile to) {
  const bool diagonal = world.grid.is_diagonal(*world.grid.direction(member.at, to));
  member.left -= step_cost(world.rules, *member.type, world.land[member.at], world.land[to], diagonal);
  member.at = to;
  member.ferry = {};
  commands.emplace_back(Move{member.unit->id, to});
}

void Empire::disband(Member& member) {
  member.tasks.clear();
  member.ferry = {};
  member.left = 0;
  commands.emplace_back(Disband{member.unit->id});
}

struct EmpireAi::State : EmpireTools {};

EmpireAi::EmpireAi() : state_(new State) {}
EmpireAi::EmpireAi(EmpireAi&& other) noexcept = default;
EmpireAi& EmpireAi::operator=(EmpireAi&& other) noexcept = default;
EmpireAi::~EmpireAi() = default;

Advice EmpireAi::advise(const World& world, int player, const EmpireOptions& options) {
  REEVE_ASSERT(player >= 0 && player < count(world.players));
  Empire empire(world, player, *state_);
  for (Member& member : empire.members) {
    member.advised = in_charge(member, options);
    if (member.advised) member.tasks = member.unit->tasks;
    std::erase_if(member.tasks, [](const Task& task) { return task.reason.why == Why::danger; });
  }
  drop_lost_goals(empire);
  if (options.settlers) choose_sites(empire);
  if (options.settlers) send_scouts(empire);
  if (options.ferries) send_workers(empire);
  mend_journeys(empire);
  if (options.ferries) book_ferries(empire);
  for (Member& member : empire.members) walk(empire, member);
  sail_ferries(empire);
  if (options.production) choose_production(empire);
  Advice advice{.player = player, .commands = std::move(empire.commands)};
  for (Member& member : empire.members) {
    if (member.advised) advice.plans.push_back({member.unit->id, std::move(member.tasks)});
  }
  return advice;
}

std::vector<Site> EmpireAi::rank_sites(const World& world, const Unit& settler, int most) {
  Empire empire(world, settler.owner, *state_);
  Member* member = empire.find(settler.id);
  REEVE_ASSERT(member != nullptr);
  member->advised = true;  // It has no tasks here, so its own site is not taken.
  return reeve::rank_sites(empire, *member, most);
}

std::vector<Task> EmpireAi::journey(const World& world, const Unit& unit, Tile goal) {
  if (!world.grid.contains(goal)) return {};
  Empire empire(world, unit.owner, *state_);
  Member* member = empire.find(unit.id);
  REEVE_ASSERT(member != nullptr);
  const int target = world.grid.index(goal);
  if (!state_->survey.open(target, member->type->terrains)) return {};
  bool found = false;
  set_out(empire, *member);
  state_->voyager.search([&](int tile, int) {
    found = tile == target;
    return found ? Voyager::Verdict::stop : Voyager::Verdict::go_on;
  });
  return found ? state_->voyager.tasks({Aim::travel, goal}) : std::vector<Task>();
}

}  // namespace reeve
