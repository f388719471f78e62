#include "traffic/notes.hpp"

#include <set>
#include <span>

#include "traffic/checks.hpp"

namespace reeve::traffic {
namespace {

/// Version 2 added to the end of version 1. Notes of a later version are dropped.
constexpr std::int32_t notes_version = 2;

/// One description of the notes serves to write and to read them.
void transfer_first_part(auto& io, auto& memory, auto& groups) {
  io.small(memory.groups_made, memory.arrivals);
  io.wide(memory.random.state);
  for (auto& unit : memory.units) {
    io.tile_or_none(unit.goal, unit.place);
    io.tiles(unit.route);
    io.small(unit.group, unit.arrival, unit.spare, unit.age, unit.waited, unit.hindered, unit.stalled,
             unit.jams);
    io.small(unit.blocked, unit.alerted, unit.failures, unit.pause, unit.watched);
    io.any(unit.nearest, unit.watch.low.x, unit.watch.low.y, unit.watch.high.x, unit.watch.high.y);
  }
  for (auto& [key, group] : groups) {
    io.tiles(group.spine, group.places);
    io.small(group.dealt, group.stalled);
  }
  io.length(memory.jams);
  for (auto& jam : memory.jams) {
    io.tiles(jam.area, jam.starts, jam.script);
    io.length(jam.cast);
    for (auto& id : jam.cast) io.wide(id.value);
    io.length(jam.goals);
    for (auto& goal : jam.goals) io.tile_or_none(goal);
    io.small(jam.last_try, jam.selfish, jam.over);
    io.wide(jam.work);
  }
}

void transfer_second_part(auto& io, auto& memory, auto& groups, auto& parades) {
  io.small(memory.tickets);
  for (auto& unit : memory.units) {
    io.small(unit.journey, unit.jammed_at, unit.favour, unit.errand, unit.resigned, unit.setbacks,
             unit.ticket, unit.mouth, unit.countdown);
    io.tile_or_none(unit.left, unit.sighted);
    io.any(unit.slot.u, unit.slot.v);
  }
  for (auto& [key, group] : groups) io.any(group.team);
  for (auto& [number, parade] : parades) {
    io.tiles(parade.spine);
    io.small(parade.middle, parade.facing, parade.first_facing, parade.waited);
  }
}

struct Writer {
  std::vector<std::int32_t>& out;

  void any(auto... values) { (out.push_back(static_cast<std::int32_t>(values)), ...); }
  void small(auto... values) { any(values...); }
  void tile_or_none(auto... values) { any(values...); }
  void wide(std::uint64_t value) { any(value >> 32, value); }
  void length(const auto& list) { any(list.size()); }
  void tiles(const auto&... lists) {
    ((length(lists), out.insert(out.end(), lists.begin(), lists.end())), ...);
  }
};

struct Reader {
  std::span<const std::int32_t> in;
  int tile_count = 0;
  bool sound = true;

  std::int32_t take(int low = std::numeric_limits<int>::min(), int high = std::numeric_limits<int>::max()) {
    sound = sound && !in.empty() && in.front() >= low && in.front() <= high;
    return sound ? std::exchange(in, in.subspan(1)).front() : 0;
  }
  void any(auto&... values) { ((values = take()), ...); }
  template <class... T>
  void small(T&... values) {
    ((values = static_cast<T>(take(0, 1 << 30))), ...);
  }
  void tile_or_none(auto&... values) { ((values = take(none, tile_count - 1)), ...); }
  template <class T>
  void wide(T& value) {
    const std::uint64_t high = static_cast<std::uint32_t>(take());
    value = static_cast<T>(high << 32 | static_cast<std::uint32_t>(take()));
  }
  void length(auto& list) { list.resize(take(0, count(in))); }
  void tiles(auto&... lists) { (one_list(lists), ...); }
  void one_list(std::vector<int>& list) {
    length(list);
    for (int& tile : list) tile = take(0, tile_count - 1);
  }
};

/// An entry for each key that a waypoint gives, copied from `known` if it is there.
template <class Key, class Value>
std::map<Key, Value> named_by(const std::vector<Mover>& movers, const std::map<Key, Value>& known,
                              const auto& key_of) {
  std::map<Key, Value> named;
  const auto name = [&](const Mover& mover, const Waypoint& waypoint) {
    const std::optional<Key> key = waypoint.group == 0 ? std::nullopt : key_of(mover, waypoint);
    if (!key || named.contains(*key)) return;
    const auto found = known.find(*key);
    named[*key] = found == known.end() ? Value{} : found->second;
  };
  for (const Mover& mover : movers) {
    for (const Waypoint& waypoint : mover.waypoints) name(mover, waypoint);
    for (const Waypoint& waypoint : mover.paused) name(mover, waypoint);
  }
  return named;
}

std::optional<GroupKey> group_named(const Mover& mover, const Waypoint& waypoint) {
  return GroupKey{waypoint.group, mover.settings.movement_class};
}

std::optional<int> parade_named(const Mover& /*mover*/, const Waypoint& waypoint) {
  return errand_of(waypoint) == Errand::parade ? std::optional(waypoint.group) : std::nullopt;
}

bool is_errand_sound(const Unit& unit) {
  const Errand ordered = unit.idle() ? Errand::go : errand_of(unit.waypoints.front());
  if (unit.errand != ordered && !(unit.errand == Errand::go && ordered == Errand::parade)) return false;
  const bool in_queue = unit.queueing != Queueing::none && unit.queueing != Queueing::leaving;
  return (unit.errand == Errand::go || !unit.marching()) && in_queue == (unit.ticket > 0) &&
         (!in_queue || unit.errand == Errand::queue) &&
         std::max(std::abs(std::int64_t{unit.slot.u}), std::abs(std::int64_t{unit.slot.v})) < limits::units;
}

bool is_sound(const Unit& unit, const Grid& grid) {
  if (unit.failures > 30 || (unit.holding && !unit.resting()) || !is_errand_sound(unit)) return false;
  if (unit.idle()) return !unit.marching();
  const Waypoint& first = unit.waypoints.front();
  const bool may_differ = unit.resigned || unit.errand == Errand::pursuit;
  return (may_differ ? unit.goal != none : unit.goal == grid.index(first.tile)) &&
         unit.group == first.group && (first.group != 0 || !unit.marching());
}

bool is_sound(const Parade& parade) {
  if (parade.spine.empty()) return parade.middle == 0;
  return parade.middle > 0 && parade.middle < count(parade.spine) && parade.facing < 8 &&
         parade.first_facing < 8;
}

bool is_sound(const Jam& jam) {
  const std::set<int> area(jam.area.begin(), jam.area.end());
  const auto distinct_inside = [&](std::span<const int> tiles) {
    std::set<int> seen;
    return std::ranges::all_of(
        tiles, [&](int t) { return t == none || (area.contains(t) && seen.insert(t).second); });
  };
  const std::size_t size = jam.cast.size();
  return size > 1 && jam.starts.size() == size && jam.goals.size() == size && jam.script.size() % size == 0 &&
         area.size() == jam.area.size() && std::set(jam.cast.begin(), jam.cast.end()).size() == size &&
         distinct_inside(jam.starts) && distinct_inside(jam.goals) && jam.work >= 0;
}

bool is_sound(const Memory& memory, const Grid& grid) {
  const auto dealt_fairly = [](const auto& entry) {
    return entry.second.dealt <= count(entry.second.places);
  };
  return std::ranges::all_of(memory.groups, dealt_fairly) &&
         std::ranges::all_of(memory.parades, [](const auto& entry) { return is_sound(entry.second); }) &&
         std::ranges::all_of(memory.units, [&](const Unit& unit) { return is_sound(unit, grid); }) &&
         std::ranges::all_of(memory.jams, [](const Jam& jam) { return is_sound(jam); });
}

}  // namespace

TrafficState snapshot(const Crowd& crowd) {
  TrafficState state{.movers = {crowd.units.begin(), crowd.units.end()}, .doors = crowd.floors.doors()};
  Writer writer{state.notes};
  writer.any(notes_version);
  const auto groups = named_by(state.movers, crowd.groups, group_named);
  const auto parades = named_by(state.movers, crowd.parades, parade_named);
  transfer_first_part(writer, crowd, groups);
  transfer_second_part(writer, crowd, groups, parades);
  return state;
}

bool has_notes(const TrafficState& state) {
  return !state.notes.empty() && state.notes.front() >= 1 && state.notes.front() <= notes_version;
}

Result<Memory> recall(const Floors& floors, const TrafficState& state) {
  REEVE_TRY(check_state(floors, state));
  const Grid& grid = floors.grid();
  Memory memory;
  memory.units.reserve(state.movers.size());
  for (const Mover& mover : state.movers) memory.units.push_back({mover, grid.index(mover.tile)});
  memory.groups = named_by(state.movers, memory.groups, group_named);
  memory.parades = named_by(state.movers, memory.parades, parade_named);
  if (!memory.groups.empty()) memory.groups_made = memory.groups.rbegin()->first.number;
  if (!has_notes(state)) return memory;

  Reader reader{std::span(state.notes).subspan(1), grid.size()};
  transfer_first_part(reader, memory, memory.groups);
  if (state.notes.front() > 1) transfer_second_part(reader, memory, memory.groups, memory.parades);
  if (!reader.sound || !reader.in.empty() || !is_sound(memory, grid))
    return Error{"the traffic's working notes are damaged, or belong to other units"};
  return memory;
}

}  // namespace reeve::traffic
