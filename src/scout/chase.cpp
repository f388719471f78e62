// Chasing: to the quarry, then to where it was last seen, then outwards from there. Each chaser shuns the
// approaches of those ahead of it, as in Isaza, Lu, Bulitko and Greiner's cover heuristic (AIIDE 2008).
#include "scout/mind.hpp"

namespace reeve::scouting {
namespace {

bool same_hunt(const Scout& scout, const Scout& mate) {
  return &mate != &scout && mate.notes.order.behaviour == Behaviour::chase &&
         mate.order.target == scout.order.target;
}

/// Marks the last steps of the chasers that are ahead of this one, and the tiles beside them.
void mark_approaches(Mind& mind, const Scout& scout, std::uint8_t mark) {
  constexpr int approach_steps = 10;
  const auto rank = [&](const Scout& who) {
    return std::pair(mind.ground.estimate(who.tile, scout.goal), &who);
  };
  for (const Scout& mate : mind.team.scouts) {
    if (!same_hunt(scout, mate) || mate.notes.casting_about || rank(scout) < rank(mate)) continue;
    mind.work += approach_steps / 2;
    for (int i = std::max(count(mate.path) - approach_steps, 0); i + 2 < count(mate.path); ++i) {
      mind.workshop.taken[mate.path[i].tile] = mark;
      mind.ground.for_each_step(mate.path[i].tile,
                                [&](const Scout::Step& step) { mind.workshop.taken[step.tile] = mark; });
    }
  }
}

void close_in(Mind& mind, Scout& scout, Tile quarry) {
  constexpr int flanking_range = 48;  // In steps. Further off the quarry will have moved before it matters.
  const Grid& grid = mind.belief.grid;
  const bool waits = mind.quick && mind.hurried();
  scout.notes.casting_about = false;
  scout.notes.open_country = 0;
  scout.status = Status::working;
  scout.goal = quarry;
  if (waits || grid.steps(scout.tile, scout.goal) > flanking_range) {
    scout.notes.lost = waits || !mind.quick || !reroute(mind, scout);
    return;
  }
  Layer<std::uint8_t>& taken = mind.workshop.taken;
  if (mind.workshop.taken_on != grid || taken.size() == 0) taken = Layer<std::uint8_t>(grid);
  mind.workshop.taken_on = grid;
  mark_approaches(mind, scout, 1);
  scout.notes.lost = !reroute(mind, scout, true);
  mark_approaches(mind, scout, 0);
}

/// From far off, a quarry that has moved a little is not worth a new search.
bool off_the_mark(const Mind& mind, const Scout& scout, Tile quarry) {
  if (scout.notes.casting_about) return true;
  if (scout.notes.lost) return false;
  return 8 * mind.belief.grid.steps(scout.goal, quarry) >= count(scout.path) || count(scout.path) < 2;
}

bool lead_is_spent(const Mind& mind, const Scout& scout, const Sighting& lead) {
  if (lead.tick == mind.belief.now) return false;
  const auto stands_there = [&](const Scout& mate) { return mate.tile == lead.tile; };
  return scout.status == Status::unreachable || std::ranges::any_of(mind.team.scouts, stands_there);
}

void pursue(Mind& mind, Scout& scout, Tile quarry) {
  Scout::Notes& notes = scout.notes;
  if (scout.tile == quarry) {
    notes.casting_about = false;
    scout.goal = quarry;
    return halt(scout, Status::reached);
  }
  const bool gave_up = scout.status == Status::unreachable && scout.goal == quarry;
  if (!gave_up && off_the_mark(mind, scout, quarry)) close_in(mind, scout, quarry);
  // While the search is awaited the goal may be stale, and reaching it must not end the chase.
  if (scout.tile != scout.goal) approach(mind, scout);
}

}  // namespace

std::optional<Sighting> quarry_of(const Mind& mind, const Scout& scout) {
  if (scout.order.target) return mind.belief.last_seen(scout.order.target);
  const std::vector<Sighting>& sightings = mind.belief.sightings;
  if (sightings.empty()) return std::nullopt;
  return *std::ranges::min_element(sightings, {}, [&](const Sighting& sighting) {
    return std::pair(-sighting.tick, mind.ground.estimate(scout.tile, sighting.tile));
  });
}

void chase(Mind& mind, Scout& scout) {
  Scout::Notes& notes = scout.notes;
  const std::optional<Sighting> lead = quarry_of(mind, scout);
  if (lead && (lead->tick > notes.lead || !notes.casting_about)) {
    notes.lead = notes.round = lead->tick;
    if (!lead_is_spent(mind, scout, *lead)) return pursue(mind, scout, lead->tile);
  }
  if (!std::exchange(notes.casting_about, true)) halt(scout, Status::working);
  sweep(mind, scout, focus_on(mind, lead));
}

Steps chase_afar(Mind& mind, Scout& scout) {
  const std::optional<Sighting> lead = quarry_of(mind, scout);
  if (!lead || scout.notes.casting_about) return sweep_afar(mind, scout, focus_on(mind, lead));
  if (scout.notes.lost) close_in(mind, scout, lead->tile);
  return scout.tile != scout.goal ? approach_afar(mind, scout) : Steps();
}

}  // namespace reeve::scouting
