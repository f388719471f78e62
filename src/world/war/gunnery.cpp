#include "world/war/gunnery.hpp"

namespace reeve::war {

void Gunnery::begin(const World& world) {
  world_ = &world;
  ruler_ = Ruler(world.grid);
  fighters_.assign(world.units.size(), {});
  stacks_.clear();
  stacks_.reserve(world.units.size());
  slots_.fill(-1);
  engaged_.clear();
  engaged_.reserve(world.units.size());
  last_ = {};
}

void Gunnery::enlist(int unit, Tile tile, bool loaded) {
  const Unit& one = world_->units[unit];
  if (one.aboard) return;
  const UnitType& type = world_->rules.units[one.type];
  int& slot = slots_[(tile.x & 15) | (tile.y & 15) << 4];
  int index = slot;
  while (index >= 0 && (stacks_[index].spot.tile != tile || stacks_[index].owner != one.owner ||
                        stacks_[index].size != type.size))
    index = stacks_[index].earlier;
  if (index < 0) {
    index = count(stacks_);
    stacks_.push_back({.spot = ruler_.spot(tile),
                       .owner = one.owner,
                       .earlier = std::exchange(slot, index),
                       .size = type.size});
  }
  Stack& stack = stacks_[index];
  fighters_[unit] = {&type, type.arms.health - one.wounds, index, std::exchange(stack.first, unit), loaded};
  if (loaded) stack.range = std::max(stack.range, reach_of(world_->rules, type));
}

bool Gunnery::close_ranks() {
  constexpr int no_contact = 2 * longest_range;
  bool contact = false;
  const auto face = [&](Stack& from, Stack& to, int steps) {
    if (from.range == 0 || steps > from.range || !is_foreign(*world_, from.owner, to.owner)) return;
    contact = from.engaged = true;
    if (to.exposure == 0) to.exposure = exposure(*world_, to.spot.tile);
  };
  for (auto one = stacks_.begin(); one != stacks_.end(); ++one) {
    for (auto other = stacks_.begin(); other != one; ++other) {
      // Whose they are cannot be foreseen, so one branch asks both.
      const int steps = gap(*one, *other);
      if ((one->owner == other->owner ? no_contact : steps) > std::max(one->range, other->range)) continue;
      face(*one, *other, steps);
      face(*other, *one, steps);
    }
  }
  for (int unit = 0; contact && unit < count(fighters_); ++unit) {
    const Fighter& fighter = fighters_[unit];
    if (fighter.loaded && stacks_[fighter.stack].engaged && fighter.type->range > 0) engaged_.push_back(unit);
  }
  return contact;
}

bool Gunnery::can_hit(int shooter, int target) const {
  const Fighter& from = fighters_[shooter];
  const Fighter& to = fighters_[target];
  return to.health > 0 && damage_to(*from.type, *to.type) > 0 &&
         is_foreign(*world_, stacks_[from.stack].owner, stacks_[to.stack].owner) &&
         reaches(*from.type, stacks_[from.stack], stacks_[to.stack]);
}

int Gunnery::best_target(int shooter) {
  const Fighter& from = fighters_[shooter];
  // A wound only makes a target better, so a like unit on the same tile has the same best.
  if (last_.stack == from.stack && last_.type == from.type && last_.target >= 0 &&
      fighters_[last_.target].health > 0)
    return last_.target;
  const Stack& here = stacks_[from.stack];
  last_ = {from.stack, from.type, -1};
  std::int64_t best_gain = 0;
  std::int64_t best_health = 1;
  for (const Stack& there : stacks_) {
    if (there.exposure == 0 || !is_foreign(*world_, here.owner, there.owner) ||
        !reaches(*from.type, here, there))
      continue;
    for (int target = there.first; target >= 0; target = fighters_[target].next) {
      const Fighter& to = fighters_[target];
      const std::int64_t gain =
          std::int64_t{damage_to(*from.type, *to.type)} * there.exposure * menace(*to.type, *from.type);
      if (to.health <= 0 || gain * best_health <= best_gain * to.health) continue;
      best_gain = gain;
      best_health = to.health;
      last_.target = target;
    }
  }
  return last_.target;
}

int Gunnery::damage(int shooter, int target) const {
  const Fighter& to = fighters_[target];
  return divide_up(damage_to(*fighters_[shooter].type, *to.type) * stacks_[to.stack].exposure, 100);
}

}  // namespace reeve::war
