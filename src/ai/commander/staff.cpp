#include "ai/commander/staff.hpp"

#include "base/util.hpp"

namespace reeve::war {
namespace {

bool is_voyage(const Task& task) { return task.aim >= Aim::settle && task.aim <= Aim::wait; }

}  // namespace

void Staff::begin(const World& of, int player_index) {
  world = &of;
  player = player_index;
  if (theatre.look(of)) finder_.forget();
  fill_ledgers(of, ledgers);
  metal = side().metal;
  set_aside = 0;
  queue = side().queue;
  random = {mix(mix(of.random.state, of.turn), player)};
  if (const std::optional<Genome>& genome = side().genome) {
    const CommanderNotes& notes = side().notes;
    win_threshold = notes.win_threshold > 0 ? notes.win_threshold : genome->win_threshold;
    turns_threshold = notes.turns_threshold > 0 ? notes.turns_threshold : genome->turns_threshold;
  }
  marks.assign(theatre.size(), 0);
  [](auto&... lists) { (lists.clear(), ...); }(troops, friends, foes, cities, threatened, commands, captures,
                                               requests, quarries, threat_, access_);
  camp_of_.resize(theatre.size());
  locations_.reset();
  note_buildings();
  for (const Unit& unit : of.units) {
    if (unit.owner == player) {
      enrol(unit);
    } else if (is_foreign(of, player, unit.owner)) {
      encamp(foes, unit);
      marks[index(unit.tile)] |= enemy_unit;
    }
  }
  for (const int city : cities) {
    if (steps_to_foe(city) <= alarm_steps) threatened.push_back(city);
  }
}

void Staff::note_buildings() {
  for (const City& city : world->cities) {
    const int tile = index(city.tile);
    marks[tile] |= any_building;
    if (is_foreign(*world, player, city.owner)) marks[tile] |= enemy_city;
    if (city.owner != player) continue;
    marks[tile] |= own_city;
    cities.push_back(tile);
  }
  for (const Structure& structure : world->structures) {
    marks[index(structure.tile)] |= any_building;
    if (is_foreign(*world, player, structure.owner)) marks[index(structure.tile)] |= enemy_structure;
  }
}

void Staff::enrol(const Unit& unit) {
  const UnitType& type = rules().units[unit.type];
  const bool armed = is_armed(type);
  if (armed ? type.work > 0 || type.founds || type.carries > 0 || type.explores
            : unit.type != rules().war.worker)
    return;
  Troop& troop = troops.emplace_back();
  troop.unit = &unit;
  troop.type = &type;
  troop.at = index(unit.tile);
  troop.armed = armed;
  troop.biddable = unit.automated && side().genome;
  troop.at_sea = unit.aboard || (!unit.tasks.empty() && is_voyage(unit.tasks.front()));
  troop.left = troop.at_sea ? 0 : full_moves(rules(), unit) - unit.spent;
  if (armed && !unit.aboard) encamp(friends, unit);
  const auto task = std::ranges::find_if_not(unit.tasks, is_voyage);
  if (task == unit.tasks.end()) return;
  troop.task = *task;
  troop.post = index(task->tile);
  if (task->aim != Aim::construct) return;
  set_aside += rules().war.of(task->facility).cost;
  marks[troop.post] |= planned;
}

void Staff::encamp(std::vector<Camp>& camps, const Unit& unit) {
  const int tile = index(unit.tile);
  int& place = camp_of_[tile];
  if (place >= count(camps) || camps[place].tile != tile) {
    const bool sheltered = marked(tile, any_building) || bears(world->land[tile], rules().war.fortress);
    place = count(camps);
    camps.push_back(
        {.tile = tile, .owner = unit.owner, .exposure = sheltered ? exposure(*world, unit.tile) : 100});
  }
  Camp& camp = camps[place];
  const UnitType& type = rules().units[unit.type];
  if (!is_armed(type) || unit.aboard) return;
  camp.force.add(rules(), unit, camp.exposure);
  camp.range = std::max(camp.range, type.range);
  camp.damage += std::max(type.arms.damage, 1);
}

Force Staff::gather(const std::vector<Camp>& camps, int tile, int steps) const {
  Force sum;
  for (const Camp& camp : camps) {
    if (theatre.steps(camp.tile, tile) <= steps) sum.add(camp.force);
  }
  return sum;
}

int Staff::steps_to_foe(int tile) const {
  int least = no_way;
  for (const Camp& foe : foes) {
    if (foe.range > 0) least = std::min(least, theatre.steps(foe.tile, tile));
  }
  return least;
}

const std::vector<int>& Staff::threat() {
  if (!threat_.empty()) return threat_;
  threat_.resize(theatre.size());
  for (const Camp& foe : foes) {
    if (foe.range == 0) continue;
    for (const int tile : theatre.disc(foe.tile, foe.range)) threat_[tile] += foe.damage;
  }
  return threat_;
}

const Field& Staff::access() {
  if (!access_.empty()) return access_;
  const std::vector<int>& danger = threat();
  const std::vector<std::uint8_t>& costs = theatre.costs(rules().war.worker);
  // Closed tiles are -1 during the flood, which then needs no branch.
  access_.resize(theatre.size());
  for (int tile = 0; tile < count(access_); ++tile)
    access_[tile] =
        (static_cast<int>(costs[tile] == 0) | danger[tile] | (marks[tile] & (enemy_unit | enemy_city))) != 0
            ? -1
            : no_way;
  for (const int city : cities) access_[city] = 0;
  scratch = cities;
  scratch.resize(cities.size() + access_.size() + 1);
  for (int i = 0, end = count(cities); i < end; ++i) {
    const int further = access_[scratch[i]] + 1;
    for (const int next : theatre.around(scratch[i])) {
      const int known = access_[next];
      access_[next] = std::min(known, further);
      scratch[end] = next;
      end += known == no_way ? 1 : 0;
    }
  }
  std::ranges::replace(access_, -1, no_way);
  return access_;
}

std::vector<int> Staff::locations(int spread) { return finder_.find(theatre, *world, side().notes, spread); }

const std::vector<int>& Staff::locations() {
  if (!locations_) locations_ = locations(side().genome->spread);
  return *locations_;
}

Troop* Staff::nearest_free(int tile, bool armed) {
  Troop* nearest = nullptr;
  int least = no_way;
  for (Troop& troop : troops) {
    if (!troop.free() || troop.armed != armed || troop.type->moves == 0) continue;
    const int moves = distance(troop, tile);
    if (moves == no_way || divide_up(moves, troop.type->moves) >= least) continue;
    least = divide_up(moves, troop.type->moves);
    nearest = &troop;
  }
  return nearest;
}

int Staff::count_free(bool armed) const {
  return static_cast<int>(std::ranges::count_if(
      troops, [&](const Troop& troop) { return troop.free() && troop.armed == armed; }));
}

Force Staff::free_force() const {
  Force force;
  for (const Troop& troop : troops) {
    if (troop.free() && troop.armed) force.add(rules(), *troop.unit);
  }
  return force;
}

void Staff::assign(Troop& troop, Task task, int tile) {
  const int moves = distance(troop, tile);
  task.tile = theatre.tile(tile);
  task.arrive = world->turn +
                (moves == no_way ? theatre.steps(troop.at, tile) : moves) / std::max(1, troop.type->moves);
  task.finish = task.arrive + 1;
  troop.task = task;
  troop.post = tile;
  troop.retasked = true;
  if (task.aim != Aim::construct) return;
  set_aside += rules().war.of(task.facility).cost;
  marks[tile] |= planned;
}

void Staff::release(Troop& troop) {
  if (troop.doing(Aim::construct)) {
    set_aside -= rules().war.of(troop.task->facility).cost;
    marks[troop.post] &= static_cast<std::uint8_t>(~planned);
  }
  troop.task.reset();
  troop.post = -1;
  troop.retasked = true;
}

bool Staff::can_step(const Troop& troop, int to) const {
  return troop.left > 0 && to != troop.at && theatre.costs(troop.unit->type)[to] != 0 &&
         !marked(to, enemy_unit | enemy_city);
}

void Staff::step(Troop& troop, int to) {
  const Grid& grid = world->grid;
  const std::span<const int> around = theatre.around(troop.at);
  const bool diagonal = grid.is_diagonal(static_cast<int>(std::ranges::find(around, to) - around.begin()));
  troop.left -= step_cost(rules(), *troop.type, world->land[troop.at], world->land[to], diagonal);
  troop.at = to;
  commands.emplace_back(Move{troop.unit->id, theatre.tile(to)});
}

Route Staff::wary_route(const Troop& troop, int goal) {
  constexpr int look_ahead = 6;
  const Route plain = plain_route(troop, goal);
  const std::vector<int>& danger = threat();
  Troop scout{.unit = troop.unit, .at = troop.at, .left = 1};
  bool clear = true;
  for (int i = 0; i < look_ahead && clear && theatre.steps(scout.at, goal) > 1; ++i) {
    scout.at = next_step(scout, plain);
    clear = scout.at >= 0 && danger[scout.at] == 0;
  }
  if (clear) return plain;
  const std::vector<std::uint8_t>& costs = theatre.costs(troop.unit->type);
  const auto cost = [&](int tile) {
    return marked(tile, enemy_unit | enemy_city) ? 0 : resistance(costs[tile], danger[tile]);
  };
  theatre.search(goal, wary_, cost, [&](int tile) { return tile == troop.at; });
  return {&wary_, true};
}

int Staff::next_step(const Troop& troop, Route route) const {
  const Field& field = *route.field;
  if (troop.left <= 0 || field[troop.at] == no_way) return -1;
  const std::vector<std::uint8_t>& costs = theatre.costs(troop.unit->type);
  int best = -1;
  int least = no_way;
  for (const int next : theatre.around(troop.at)) {
    if (field[next] >= field[troop.at] || !can_step(troop, next)) continue;
    const int total = field[next] + (route.wary ? resistance(costs[next], threat_[next]) : costs[next]);
    if (total >= least) continue;
    least = total;
    best = next;
  }
  return best;
}

int Staff::step_toward(const Troop& troop, int tile) const {
  const std::vector<std::uint8_t>& costs = theatre.costs(troop.unit->type);
  const int steps = theatre.steps(troop.at, tile);
  int best = -1;
  for (const int next : theatre.around(troop.at)) {
    if (theatre.steps(next, tile) < steps && can_step(troop, next) && (best < 0 || costs[next] < costs[best]))
      best = next;
  }
  return best;
}

void Staff::walk(Troop& troop, Route route) {
  for (int next = next_step(troop, route); next >= 0; next = next_step(troop, route)) step(troop, next);
}

/// Each in turn aims at the best target that those before it are not expected to kill.
void Staff::take_aim() {
  const auto sights = [&](const Troop& troop) {
    bool any = false;
    for (const Camp& foe : foes) {
      if (theatre.steps(foe.tile, troop.at) > troop.type->range) continue;
      marks[foe.tile] |= sighted;
      any = true;
    }
    return any;
  };
  const std::vector<Unit>& units = world->units;
  roster.clear();
  const Troop* last = nullptr;
  bool engaged = false;
  for (Troop& troop : troops) {
    if (!troop.armed || troop.unit->target) continue;
    if (last == nullptr || last->at != troop.at || last->type != troop.type) engaged = sights(troop);
    last = &troop;
    if (engaged) roster.push_back(&troop);
  }
  if (roster.empty()) return;
  gunnery_.begin(*world);
  for (const Troop* troop : roster)
    gunnery_.enlist(static_cast<int>(troop->unit - units.data()), theatre.tile(troop->at));
  for (int unit = 0; unit < count(units); ++unit) {
    if (marked(index(units[unit].tile), sighted) && is_foreign(*world, player, units[unit].owner))
      gunnery_.enlist(unit, units[unit].tile);
  }
  if (!gunnery_.close_ranks()) return;
  for (const int shooter : gunnery_.engaged()) {
    const int target = units[shooter].owner == player ? gunnery_.best_target(shooter) : -1;
    if (target < 0) continue;
    gunnery_.wound(target, gunnery_.damage(shooter, target));
    commands.emplace_back(Attack{units[shooter].id, units[target].id});
  }
}

Advice Staff::finish() {
  // A person's own choice of target must not be overruled, and the world picks well enough for the rest.
  if (side().genome) take_aim();
  Advice advice{.player = player, .requests = requests};
  advice.commands.reserve(commands.size() + captures.size());
  advice.commands.insert(advice.commands.end(), commands.begin(), commands.end());
  advice.commands.insert(advice.commands.end(), captures.begin(), captures.end());
  advice.plans.reserve(std::ranges::count(troops, true, &Troop::retasked));
  for (const Troop& troop : troops) {
    if (!troop.retasked) continue;
    std::vector<Task>& tasks = advice.plans.emplace_back(Advice::Plan{troop.unit->id}).tasks;
    if (troop.landing >= 0) tasks.push_back({.aim = Aim::travel, .tile = theatre.tile(troop.landing)});
    if (troop.task) tasks.push_back(*troop.task);
    if (troop.unit->tasks.size() > 1)
      tasks.insert(tasks.end(), troop.unit->tasks.begin() + 1, troop.unit->tasks.end());
  }
  return advice;
}

}  // namespace reeve::war
