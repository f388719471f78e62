#include "world/ground/wayfinder.hpp"

namespace reeve {
namespace {

/// The turns that a friend on the way is expected to cost. More sends units far round those who would soon be
/// gone, and fewer has them queue behind a long job.
constexpr int passing_delay = 1;
constexpr int working_delay = 4;

}  // namespace

void Wayfinder::look(const World& world, int player, Caution caution) {
  caution_ = caution;
  tiles_ = world.grid.size();
  looked_ += count(world.units) + count(world.cities);
  ground_.look(world, player);
  ground_.heed_declined();
  if (caution == Caution::wary) ground_.beware(trail_);
}

void Wayfinder::start(const MovingUnit& unit, int free_steps, Guide guide) {
  gait_ = unit.gait;
  stands_ = unit.stands();
  guide_ = std::move(guide);
  heading_.reset();
  full_ = std::max(1, gait_->full);
  free_steps_ = free_steps;
  passing_.clear();
  passing_nodes_.clear();
  trail_.start(tiles_, step_bits);
  trail_.offer(unit.at, Cost{gait_->full - unit.left} << step_bits, -1);
}

REEVE_INLINE void Wayfinder::offer(int node, int tile, Cost moment, int steps, int parent) {
  const Cost cost = moment << step_bits | steps;
  if (!trail_.improves(node, cost)) return;
  // The steps to come count in full, so that among equal walks the one that has got furthest goes on.
  Cost estimate = 0;
  if (guide_) {
    const Cost rest = guide_(tile);
    estimate = (rest << step_bits) + 2 * rest / ground_.world().rules.fragments;
  } else if (heading_) {
    estimate =
        std::min(ground_.world().grid.steps(ground_.adjacency().tile(tile), *heading_), most_steps - steps);
  }
  trail_.offer(node, cost, parent, estimate);
}

/// It must have movement left on such a tile, so it may have to wait for the next turn before it sets out.
void Wayfinder::offer_passage(int node, int tile, int cost, int steps) {
  const Cost now = trail_.cost(node) >> step_bits;
  for (const Cost start : {now, node < tiles_ ? divide_up<Cost>(now, full_) * full_ : now}) {
    const int spent = static_cast<int>(start % full_) + cost;
    if (spent >= full_) continue;
    const auto [known, added] = passing_nodes_.try_emplace({tile, spent}, tiles_ + count(passing_));
    if (added) passing_.push_back(tile);
    trail_.make_room(known->second + 1);
    offer(known->second, tile, start + cost, steps, node);
  }
}

void Wayfinder::expand(int node) {
  const Gait& gait = *gait_;
  if (gait.full == 0) return;
  const int tile = tile_of(node);
  const Cost moment = trail_.cost(node) >> step_bits;
  const int left = full_ - static_cast<int>(moment % full_);
  const int straight = std::min(static_cast<int>(trail_.cost(node) & most_steps) + 1, most_steps);
  const int least = straight > free_steps_ ? 1 : 0;
  const bool simple = ground_.simple(gait);
  ground_.adjacency().around(tile, [&](int next, bool diagonal) {
    const bool may_gain = trail_.improves(next, (moment + least) << step_bits | straight);
    if ((!may_gain && !gait.passes) || !may_search(gait, tile, next)) return;
    const int cost = ground_.cost(gait, tile, next, diagonal);
    if (cost == no_step) return;
    const int steps = guide_ && diagonal ? std::min(straight + 1, most_steps) : straight;
    Cost then = moment + std::clamp(cost, least, left);
    if (!simple) {
      const bool room = ground_.has_room(gait, next, stands_);
      const bool stop = ground_.lets_stop(gait, next);
      if (room ? !stop : gait.passes) offer_passage(node, next, std::max(cost, least), steps);
      if (!stop || ground_.taken(gait, next, stands_)) return;
      if (!room) then += Cost{full_} * (ground_.busy(next) ? working_delay : passing_delay);
    }
    offer(next, next, then, steps, node);
  });
}

/// The last step is often the dearest, and a railway puts a whole country nearer than that. So the search
/// ends as soon as no tile that is left could lead to the goal sooner than the way that it has.
bool Wayfinder::reach(const MovingUnit& unit, int goal) {
  const Gait& gait = *unit.gait;
  const Tile place = ground_.adjacency().tile(goal);
  start(unit, ground_.world().grid.steps(unit.tile, place) + 2, {});
  int last_step = -1;
  if (ground_.simple(gait)) {
    last_step = full_;
    ground_.adjacency().around(goal, [&](int from, bool diagonal) {
      last_step = std::min(last_step, ground_.cost(gait, from, goal, diagonal));
    });
    heading_ = place;
  }
  for (int node = trail_.next(); node >= 0; node = trail_.next()) {
    if (node == goal) return true;
    const Cost moment = trail_.cost(node) >> step_bits;
    if (trail_.seen(goal) &&
        trail_.cost(goal) >> step_bits <= moment + std::min<Cost>(last_step, full_ - moment % full_))
      return true;
    expand(node);
  }
  return false;
}

int Wayfinder::refuge(const MovingUnit& unit) {
  constexpr int free_steps = 8;
  const Gait& gait = *unit.gait;
  return search(unit, free_steps, [&](int tile) {
    return tile == unit.at ? ground_.open(gait, tile) : ground_.vacant(gait, tile);
  });
}

std::optional<std::vector<int>> Wayfinder::course(const MovingUnit& unit,
                                                  const std::function<bool(int)>& goal,
                                                  std::optional<Tile> around) {
  const World& world = ground_.world();
  const auto guide = [&](int tile) {
    return around ? Cost{world.rules.fragments} *
                        std::max(0, world.grid.steps(ground_.adjacency().tile(tile), *around) - 1)
                  : 0;
  };
  const int found = search(unit, 0, goal, guide);
  guide_ = {};
  return found < 0 ? std::nullopt : std::optional(way_to(found));
}

std::vector<int> Wayfinder::way_to(int tile) const {
  std::vector<int> way = trail_.way_to(tile);
  way.erase(way.begin());
  for (int& node : way) node = tile_of(node);
  return way;
}

}  // namespace reeve
