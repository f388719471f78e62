#include "world/orders.hpp"

#include <map>
#include <set>

#include "world/ground/gait.hpp"
#include "world/lots.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

/// Turns until the first new try. What is in the way of a step is mostly a unit, and soon gone.
constexpr int step_wait = 4;
constexpr int deed_wait = 10;
constexpr int most_doublings = 5;
/// An order that is declined again has its wait doubled. It is forgotten once it has been due for
/// that wait and so many turns more.
constexpr int grudge_turns = 100;
/// So many tiles make a rule. With fewer, a game's few odd tiles would hold up the work on all the others.
constexpr int tiles_for_a_rule = 3;

std::uint64_t digest(auto... values) {
  std::uint64_t sum = 0;
  ((sum = mix(sum, static_cast<std::uint64_t>(values))), ...);
  return sum;
}

std::uint64_t digest_land(const Land& land) {
  return digest(land.features, land.terrain, land.owner, land.edges[0], land.edges[1], land.edges[2]);
}

/// It does not change while the villager does nothing.
std::uint64_t digest_toil(const World& world, const Unit& unit, const Order& order) {
  const Villager& self = unit.villager;
  std::uint64_t sum = digest(self.recipe, self.progress, self.effort);
  for (const auto [item, amount] : self.pack) sum += digest(item, amount);
  for (int i = 0; i < count(world.rules.village.needs); ++i)
    sum = digest(sum, self.needs[i] - std::int64_t{world.rules.village.needs[i].rate} * world.turn);
  const BuildingSite* site =
      order.what < 0 ? site_at(world.players[unit.owner].village, order.tile) : nullptr;
  return site != nullptr ? digest(sum, site->progress) : sum;
}

std::uint64_t digest_production(const World& world, int player, const Order& order) {
  const City* city = city_at(world, order.tile);
  const auto is_one = [&](const Unit& unit) { return unit.owner == player && unit.type == order.what; };
  const auto newest = std::find_if(world.units.rbegin(), world.units.rend(), is_one);
  if (city == nullptr) return newest == world.units.rend() ? 0 : digest(newest->id.value);
  const auto is_queued = [&](const Produce& one) { return one.city == city->id && one.type == order.what; };
  return digest(city->ready_on, newest == world.units.rend() ? -1 : newest->id.value,
                std::ranges::count_if(world.players[player].side.queue, is_queued));
}

/// Of all that an order would change. Nothing if its unit is gone.
std::optional<std::uint64_t> trace(const World& world, int player, const Order& order, UnitId id) {
  if (!id) return digest_production(world, player, order);
  const Unit* unit = world.find(id);
  if (unit == nullptr) return std::nullopt;
  const std::uint64_t place = digest(unit->tile.x, unit->tile.y, unit->aboard.value) + unit->activity.until;
  if (order.kind == OrderKind::move) return place;
  if (order.kind == OrderKind::produce) return digest(place, digest_production(world, player, order));
  const Structure* structure =
      order.kind == OrderKind::capture ? war::structure_at(world, order.tile) : nullptr;
  return digest(place, unit->job, digest_land(world.land[order.tile]),
                structure != nullptr ? structure->owner : -1,
                order.kind == OrderKind::toil ? digest_toil(world, *unit, order) + unit->cargo.amount : 0);
}

/// Says what each command asks for; nothing if it leaves no trace.
struct Reader {
  const World& world;
  const Unit* unit;

  using Answer = std::optional<Order>;

  [[nodiscard]] Answer at_hand(OrderKind kind, Tile tile, int what = 0) const {
    return world.grid.contains(tile) &&
                   gap_between(world.grid, unit->tile, kind == OrderKind::move ? 1 : size_of(world, *unit),
                               tile, 1) <= 1
               ? Answer({kind, tile, what})
               : std::nullopt;
  }
  [[nodiscard]] Answer in_city(OrderKind kind, CityId id, int type) const {
    const City* city = world.find(id);
    return city != nullptr ? Answer({kind, city->tile, type}) : std::nullopt;
  }

  Answer operator()(const Move& move) const { return at_hand(OrderKind::move, move.to, unit->type); }
  Answer operator()(const Work& work) const { return at_hand(OrderKind::work, unit->tile, work.job); }
  Answer operator()(const Found& /*found*/) const { return at_hand(OrderKind::found, unit->tile); }
  Answer operator()(const Disband& /*disband*/) const { return at_hand(OrderKind::disband, unit->tile); }
  Answer operator()(const Construct& order) const { return at_hand(OrderKind::construct, order.tile); }
  Answer operator()(const Capture& capture) const { return at_hand(OrderKind::capture, capture.tile); }
  /// Work that the game is to report leaves no trace until it does.
  Answer operator()(const Toil& toil) const {
    const bool silent = world.players[unit->owner].village.reports && takes_time(toil.deed);
    return silent ? std::nullopt : at_hand(OrderKind::toil, toil.tile, toil.recipe);
  }
  Answer operator()(const Make& make) const { return at_hand(OrderKind::produce, make.tile, make.type); }
  Answer operator()(const Gather& gather) const { return at_hand(OrderKind::toil, gather.tile, -1); }
  Answer operator()(const Build& build) const { return in_city(OrderKind::build, build.city, build.type); }
  Answer operator()(const Produce& order) const {
    return in_city(OrderKind::produce, order.city, order.type);
  }
  Answer operator()(const Board& /*board*/) const { return at_hand(OrderKind::board, unit->tile); }
  Answer operator()(const auto& /*other*/) const { return std::nullopt; }
};

bool is_for_a_city(const Command& command) {
  return std::holds_alternative<Build>(command) || std::holds_alternative<Produce>(command);
}

int wait_for(const DeclinedOrder& declined) {
  return (declined.order.kind == OrderKind::move ? step_wait : deed_wait)
         << std::min(declined.times - 1, most_doublings);
}

bool is_like(const World& world, const Order& one, const Order& other) {
  return one.kind == OrderKind::work && other.kind == OrderKind::work && one.what == other.what &&
         world.land[one.tile].terrain == world.land[other.tile].terrain;
}

void note_allowed(const World& world, const Order& order, std::vector<DeclinedOrder>& all) {
  for (DeclinedOrder& one : all) one.alone = one.alone || is_like(world, one.order, order);
}

bool is_a_rule(const World& world, const Order& order, std::span<const DeclinedOrder> all) {
  int tiles = 0;
  for (const DeclinedOrder& one : all) {
    if (!is_like(world, one.order, order)) continue;
    if (one.alone) return false;
    ++tiles;
  }
  return tiles >= tiles_for_a_rule;
}

/// With the orders of earlier turns judged, and without those that are long forgiven.
std::vector<DeclinedOrder> declined_now(const World& world, int player) {
  const OrderNotes& notes = world.players[player].order_notes;
  std::vector<DeclinedOrder> all = notes.declined;
  std::erase_if(all, [&](const DeclinedOrder& one) {
    return one.land != digest_land(world.land[one.order.tile]) ||
           world.turn - one.until > wait_for(one) + grudge_turns;
  });
  for (const GivenOrder& given : notes.given) {
    if (given.turn >= world.turn) continue;
    if (trace(world, player, given.order, given.unit) != given.before) {
      note_allowed(world, given.order, all);
      continue;
    }
    // A unit that was made and killed since then has left no trace.
    const Side& side = world.players[player].side;
    if (given.order.kind == OrderKind::produce && side.news.units_lost + side.fresh.units_lost > 0) continue;
    auto known = std::ranges::find(all, given.order, &DeclinedOrder::order);
    if (known == all.end())
      known = all.insert(known, {given.order, digest_land(world.land[given.order.tile])});
    if (known->until > world.turn) continue;
    ++known->times;
    known->until = world.turn + wait_for(*known);
  }
  for (const Unit& unit : all.empty() ? std::span<const Unit>() : world.units) {
    if (unit.owner == player && unit.job >= 0)
      note_allowed(world, {OrderKind::work, unit.tile, unit.job}, all);
  }
  return all;
}

/// Where each unit that moves comes to rest.
std::map<UnitId, Tile> last_steps(const Advice& advice) {
  std::map<UnitId, Tile> ends;
  for (const Command& command : advice.commands) {
    if (const auto* step = std::get_if<Move>(&command)) ends[step->unit] = step->to;
  }
  return ends;
}

/// An AI ends a task as it advises the last step, which the game may yet decline. So the game's last order to
/// a unit stays, until the next advice finds the unit there.
std::vector<std::pair<UnitId, Task>> orders_at_stake(const World& world, const Advice& advice) {
  const auto is_ordered = [](const Task& task) { return task.reason.why == Why::ordered; };
  const std::map<UnitId, Tile> ends = last_steps(advice);
  std::vector<std::pair<UnitId, Task>> orders;
  for (const Advice::Plan& plan : advice.plans) {
    const Unit* unit = world.find(plan.unit);
    const auto end = ends.find(plan.unit);
    if (unit == nullptr || end == ends.end() || std::ranges::any_of(plan.tasks, is_ordered)) continue;
    const auto task = std::find_if(unit->tasks.rbegin(), unit->tasks.rend(), is_ordered);
    if (task != unit->tasks.rend() && task->tile == end->second &&
        (task->aim == Aim::go || task->aim == Aim::travel || task->aim == Aim::settle))
      orders.emplace_back(plan.unit, *task);
  }
  return orders;
}

}  // namespace

Declined::Declined(const World& world, int player) {
  const std::vector<DeclinedOrder> all = declined_now(world, player);
  for (const DeclinedOrder& one : all) {
    if (world.turn >= one.until) continue;
    orders_.push_back(one.order);
    if (!is_a_rule(world, one.order, all)) continue;
    jobs_.resize(world.rules.terrains.size());
    jobs_[world.land[one.order.tile].terrain] |= only(one.order.what);
  }
  std::ranges::sort(orders_);
}

void remember_plans(World& world, const Advice& advice) {
  Player& player = world.players[advice.player];
  player.order_notes.declined = declined_now(world, advice.player);
  std::erase_if(player.order_notes.given, [&](const GivenOrder& given) { return given.turn != world.turn; });
  for (const Advice::Plan& plan : advice.plans) {
    if (Unit* unit = world.find(plan.unit)) unit->tasks = plan.tasks;
  }
  if (advice.scouts) player.scouts = advice.scouts;
  if (advice.worker_notes) player.worker_notes = *advice.worker_notes;
  if (advice.village_notes) player.village.notes = *advice.village_notes;
  if (advice.commander_notes) player.side.notes = *advice.commander_notes;
  player.workers.requests.insert(player.workers.requests.end(), advice.requests.begin(),
                                 advice.requests.end());
}

/// A unit's later commands may fail only for want of movement, so they are not judged.
void remember(World& world, const Advice& advice) {
  const std::vector<std::pair<UnitId, Task>> at_stake = orders_at_stake(world, advice);
  remember_plans(world, advice);
  for (const auto& [id, task] : at_stake) {
    std::vector<Task>& tasks = world.find(id)->tasks;
    tasks.insert(tasks.begin(), task);
  }
  note_applied(world, advice.player, advice.commands);
  const std::map<UnitId, Tile> ends = last_steps(advice);
  std::set<UnitId> seen;
  for (const Command& command : advice.commands) {
    const UnitId id = is_for_a_city(command) ? UnitId{} : unit_of(command);
    const Unit* unit = world.find(id);
    if (!is_for_a_city(command) && (unit == nullptr || !seen.insert(id).second)) continue;
    const std::optional<Order> order = std::visit(Reader{world, unit}, command);
    // A game may well decline to begin a job that no movement is left for.
    if (!order || (unit != nullptr && unit->spent > 0 && order->kind == OrderKind::work)) continue;
    // A ferry that goes out and back within the turn leaves no trace either way.
    if (unit != nullptr && order->kind == OrderKind::move && ends.at(id) == unit->tile) continue;
    world.players[advice.player].order_notes.given.push_back(
        {*order, id, world.turn, *trace(world, advice.player, *order, id)});
  }
}

void note_applied(World& world, int player, std::span<const Command> commands) {
  std::vector<GivenOrder>& given = world.players[player].order_notes.given;
  if (given.empty()) return;
  std::set<UnitId> units;
  std::set<Tile> cities;
  for (const Command& command : commands) {
    const auto order = is_for_a_city(command) ? std::visit(Reader{world, nullptr}, command) : std::nullopt;
    order ? void(cities.insert(order->tile)) : void(units.insert(unit_of(command)));
  }
  std::erase_if(given, [&](const GivenOrder& one) {
    return one.unit ? units.contains(one.unit) : cities.contains(one.order.tile);
  });
}

bool awaits_step(const World& world, const Unit& unit) {
  return std::ranges::any_of(world.players[unit.owner].order_notes.given, [&](const GivenOrder& given) {
    return given.unit == unit.id && given.turn == world.turn && given.order.kind == OrderKind::move;
  });
}

}  // namespace reeve
