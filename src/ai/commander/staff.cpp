#include "ai/commander/staff.hpp"

#include "base/util.hpp"

namespace reeve::war {
namespace {

bool is_voyage(const Task& task) { return task.aim >= Aim::settle && task.aim <= Aim::wait; }

}  // namespace

void Staff::begin(const World& of, int player_index) {
  world = &of;
  player = player_index;
  walker.begin(of, player, Caution::bold);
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
  [](auto&... lists) { (lists.clear(), ...); }(units, friends, foes, cities, threatened, commands, captures,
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

void Staff::enrol(const Unit& real) {
  const UnitType& type = rules().units[real.type];
  const bool armed = is_armed(type);
  if (armed ? type.work > 0 || type.founds || type.carries > 0 || type.explores
            : real.type != rules().war.worker)
    return;
  WarUnit& unit = units.emplace_back(WarUnit{walker.ground().moving(real)});
  unit.armed = armed;
  unit.biddable = real.automated && side().genome;
  unit.at_sea = real.aboard || (!real.tasks.empty() && is_voyage(real.tasks.front()));
  if (unit.at_sea) unit.left = 0;
  if (armed && !real.aboard) encamp(friends, real);
  const auto task = std::ranges::find_if_not(real.tasks, is_voyage);
  if (task == real.tasks.end()) return;
  unit.task = *task;
  unit.post = index(task->tile);
  if (task->aim != Aim::construct) return;
  set_aside += rules().war.of(task->facility).cost;
  marks[unit.post] |= planned;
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
  const auto cost = [&](int tile) {
    return costs[tile] == 0 || danger[tile] > 0 || marked(tile, enemy_unit | enemy_city) ? 0 : 1;
  };
  theatre.search(cities, access_, cost, [](int) { return false; });
  return access_;
}

std::vector<int> Staff::locations(int spread) { return finder_.find(theatre, *world, side().notes, spread); }

const std::vector<int>& Staff::locations() {
  if (!locations_) locations_ = locations(side().genome->spread);
  return *locations_;
}

WarUnit* Staff::nearest_free(int tile, bool armed) {
  WarUnit* nearest = nullptr;
  int least = no_way;
  for (WarUnit& unit : units) {
    if (!unit.free() || unit.armed != armed || unit.type->moves == 0) continue;
    const int moves = distance(unit, tile);
    if (moves == no_way || divide_up(moves, unit.type->moves) >= least) continue;
    least = divide_up(moves, unit.type->moves);
    nearest = &unit;
  }
  return nearest;
}

int Staff::count_free(bool armed) const {
  return static_cast<int>(
      std::ranges::count_if(units, [&](const WarUnit& unit) { return unit.free() && unit.armed == armed; }));
}

Force Staff::free_force() const {
  Force force;
  for (const WarUnit& unit : units) {
    if (unit.free() && unit.armed) force.add(rules(), *unit.real);
  }
  return force;
}

void Staff::assign(WarUnit& unit, Task task, int tile) {
  const int moves = distance(unit, tile);
  task.tile = theatre.tile(tile);
  task.arrive =
      world->turn + (moves == no_way ? theatre.steps(unit.at, tile) : moves) / std::max(1, unit.type->moves);
  task.finish = task.arrive + 1;
  unit.task = task;
  unit.post = tile;
  unit.retasked = true;
  if (task.aim != Aim::construct) return;
  set_aside += rules().war.of(task.facility).cost;
  marks[tile] |= planned;
}

void Staff::release(WarUnit& unit) {
  if (unit.doing(Aim::construct)) {
    set_aside -= rules().war.of(unit.task->facility).cost;
    marks[unit.post] &= static_cast<std::uint8_t>(~planned);
  }
  unit.task.reset();
  unit.post = -1;
  unit.retasked = true;
}

bool Staff::can_step(const MovingUnit& unit, int to) const {
  return unit.left > 0 && to != unit.at &&
         walker.ground().obstacle(*unit.gait, unit.at, to) == Obstacle::none;
}

Route Staff::wary_route(const WarUnit& unit, int goal) {
  constexpr int look_ahead = 6;
  const Route plain = plain_route(unit, goal);
  const std::vector<int>& danger = threat();
  MovingUnit scout = unit;
  scout.left = 1;
  bool clear = true;
  for (int i = 0; i < look_ahead && clear && theatre.steps(scout.at, goal) > 1; ++i) {
    scout.at = next_step(scout, plain);
    clear = scout.at >= 0 && danger[scout.at] == 0;
  }
  if (clear) return plain;
  const std::vector<std::uint8_t>& costs = theatre.costs(unit.real->type);
  const auto cost = [&](int tile) {
    return marked(tile, enemy_unit | enemy_city) ? 0 : resistance(costs[tile], danger[tile]);
  };
  theatre.search({&goal, 1}, wary_, cost, [&](int tile) { return tile == unit.at; });
  return {&wary_, true};
}

int Staff::next_step(const MovingUnit& unit, Route route) const {
  const Field& field = *route.field;
  if (unit.left <= 0 || field[unit.at] == no_way) return -1;
  const std::vector<std::uint8_t>& costs = theatre.costs(unit.real->type);
  int best = -1;
  int least = no_way;
  for (const int next : theatre.around(unit.at)) {
    if (field[next] >= field[unit.at] || !can_step(unit, next)) continue;
    const int total = field[next] + (route.wary ? resistance(costs[next], threat_[next]) : costs[next]);
    if (total >= least) continue;
    least = total;
    best = next;
  }
  return best;
}

int Staff::step_toward(const MovingUnit& unit, int tile) const {
  const std::vector<std::uint8_t>& costs = theatre.costs(unit.real->type);
  const int steps = theatre.steps(unit.at, tile);
  int best = -1;
  for (const int next : theatre.around(unit.at)) {
    if (theatre.steps(next, tile) < steps && can_step(unit, next) && (best < 0 || costs[next] < costs[best]))
      best = next;
  }
  return best;
}

void Staff::walk(WarUnit& unit, Route route) {
  for (int next = next_step(unit, route); next >= 0; next = next_step(unit, route)) step(unit, next);
}

/// Each in turn aims at the best target that those before it are not expected to kill.
void Staff::take_aim() {
  const auto sights = [&](const WarUnit& unit) {
    bool any = false;
    for (const Camp& foe : foes) {
      if (theatre.steps(foe.tile, unit.at) > unit.type->range) continue;
      marks[foe.tile] |= sighted;
      any = true;
    }
    return any;
  };
  const std::vector<Unit>& all = world->units;
  roster.clear();
  const WarUnit* last = nullptr;
  bool engaged = false;
  for (WarUnit& unit : units) {
    if (!unit.armed || unit.real->target) continue;
    if (last == nullptr || last->at != unit.at || last->type != unit.type) engaged = sights(unit);
    last = &unit;
    if (engaged) roster.push_back(&unit);
  }
  if (roster.empty()) return;
  gunnery_.begin(*world);
  for (const WarUnit* unit : roster)
    gunnery_.enlist(static_cast<int>(unit->real - all.data()), theatre.tile(unit->at));
  for (int other = 0; other < count(all); ++other) {
    if (marked(index(all[other].tile), sighted) && is_foreign(*world, player, all[other].owner))
      gunnery_.enlist(other, all[other].tile);
  }
  if (!gunnery_.close_ranks()) return;
  for (const int shooter : gunnery_.engaged()) {
    const int target = all[shooter].owner == player ? gunnery_.best_target(shooter) : -1;
    if (target < 0) continue;
    gunnery_.wound(target, gunnery_.damage(shooter, target));
    commands.emplace_back(Attack{all[shooter].id, all[target].id});
  }
}

Advice Staff::finish() {
  // A person's own choice of target must not be overruled, and the world picks well enough for the rest.
  if (side().genome) take_aim();
  Advice advice{.player = player, .requests = requests};
  advice.commands.reserve(commands.size() + captures.size());
  advice.commands.insert(advice.commands.end(), commands.begin(), commands.end());
  advice.commands.insert(advice.commands.end(), captures.begin(), captures.end());
  advice.plans.reserve(std::ranges::count(units, true, &WarUnit::retasked));
  for (const WarUnit& unit : units) {
    if (!unit.retasked) continue;
    std::vector<Task>& tasks = advice.plans.emplace_back(Advice::Plan{unit.real->id}).tasks;
    if (unit.landing >= 0) tasks.push_back({.aim = Aim::travel, .tile = theatre.tile(unit.landing)});
    if (unit.task) tasks.push_back(*unit.task);
    if (unit.real->tasks.size() > 1)
      tasks.insert(tasks.end(), unit.real->tasks.begin() + 1, unit.real->tasks.end());
  }
  return advice;
}

}  // namespace reeve::war
