// Where fighting units go when they fight tile by tile. Each has a goal of its own, and `overrule` has the
// last word near an enemy.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

/// A unit on the attack turns on the enemies within so many steps,
constexpr int quarry_steps = 6;
/// and a free one on those so near to a building or a gatherer, or to itself.
constexpr int trespass_steps = 5;
constexpr int elbow_steps = 3;
/// Free units stand so far out from home, toward the enemy.
constexpr int rally_steps = 4;
/// Those at the head of a force wait for others that are up to so many moves behind.
constexpr int longest_wait = 14;

bool can_harm(const Staff& staff, const WarUnit& unit, const Camp& foe) {
  bool any = false;
  for_each_in(foe.types,
              [&](int type) { any = any || damage_to(*unit.type, staff.rules().units[type]) > 0; });
  return any;
}

/// The nearest enemy that passes a test, and that it can hurt and get at. The armed count as nearer.
const Camp* nearest_prey(Staff& staff, const WarUnit& unit, const auto& test) {
  constexpr int harmless_moves = 3;
  const Camp* nearest = nullptr;
  int least = no_way;
  for (const Camp& foe : staff.front.foes()) {
    const int gap = staff.front.gap(foe, unit.at, unit.type->size);
    const int toll = foe.range > 0 ? 0 : harmless_moves;
    if (gap + toll >= least || !test(foe, gap) || !can_harm(staff, unit, foe)) continue;
    const int moves = gap <= unit.type->range ? gap : staff.marcher.distance(unit, foe.tile);
    if (moves != no_way && moves + toll < least) std::tie(nearest, least) = std::pair(&foe, moves + toll);
  }
  return nearest;
}

std::vector<int> way_at(Staff& staff, const WarUnit& unit, const Camp& foe) {
  const auto can_shoot = [&](int tile) {
    return in_range(staff.world(), *unit.type, staff.theatre.tile(tile), staff.theatre.tile(foe.tile),
                    foe.size);
  };
  if (can_shoot(unit.at)) return {};
  if (staff.front.gap(foe, unit.at, unit.type->size) >= unit.type->arms.least_range)
    return staff.marcher.find_way(unit, staff.marcher.plain_route(unit, foe.tile), can_shoot);
  return staff.walker.course(unit, can_shoot).value_or(std::vector<int>());
}

std::vector<int> way_to_post(Staff& staff, const WarUnit& unit, int post) {
  const bool full = !staff.walker.ground().has_room(*unit.gait, post);
  if (unit.at == post || (full && staff.theatre.steps(unit.at, post) <= 1)) return {};
  return staff.marcher.find_way(unit, staff.marcher.plain_route(unit, post), {});
}

/// To the nearest tile that suits, if that is among the nearest so many.
std::optional<std::vector<int>> way_to_nearest(Staff& staff, const WarUnit& unit, int most_tiles,
                                               const auto& suits) {
  int tiles = 0;
  const int place =
      staff.walker.search(unit, 0, [&](int tile) { return ++tiles > most_tiles || suits(tile); });
  return place < 0 || tiles > most_tiles ? std::nullopt : std::optional(staff.walker.way_to(place));
}

/// To a tile from which it can shoot across a wall or water, at an enemy that it cannot walk to.
std::optional<std::vector<int>> way_to_snipe(Staff& staff, const WarUnit& unit) {
  constexpr int most_tiles = 150;
  if (unit.type->range < 2) return std::nullopt;
  std::vector<const Camp*> foes;
  for (const Camp& foe : staff.front.foes()) {
    if (staff.front.gap(foe, unit.at) <= quarry_steps + unit.type->range && can_harm(staff, unit, foe) &&
        !staff.marcher.reaches(unit, foe.tile))
      foes.push_back(&foe);
  }
  const auto will_do = [&](int tile) {
    return std::ranges::any_of(foes, [&](const Camp* foe) {
      return in_range(staff.world(), *unit.type, staff.theatre.tile(tile), staff.theatre.tile(foe->tile),
                      foe->size);
    });
  };
  return foes.empty() ? std::nullopt : way_to_nearest(staff, unit, most_tiles, will_do);
}

class Ranks {
 public:
  explicit Ranks(Staff& staff) : staff_(staff) {
    for (const WarUnit& unit : staff.army.units()) {
      if (unit.doing(Aim::gather)) gatherers_.push_back(unit.at);
      free_ += unit.free() && unit.armed ? 1 : 0;
    }
  }

  [[nodiscard]] std::vector<int> way_of(const WarUnit& unit) {
    if (unit.doing(Aim::attack)) return advance(unit);
    if (unit.doing(Aim::guard)) {
      const auto covers_post = [&](const Camp& foe, int) {
        return staff_.front.gap(foe, unit.post) <= foe.range;
      };
      const Camp* foe = unit.biddable ? nearest_prey(staff_, unit, covers_post) : nullptr;
      return foe != nullptr ? way_at(staff_, unit, *foe) : way_to_post(staff_, unit, unit.post);
    }
    if (unit.armed && staff_.front.needs_keeper(unit.at)) return {};
    if (const int flag = unit.drafted ? -1 : flag_for(unit); flag >= 0)
      return way_to_post(staff_, unit, flag);
    const auto intrudes = [&](const Camp& foe, int gap) { return gap <= elbow_steps || trespasses(foe); };
    const Camp* foe = unit.armed && !is_precious(unit) ? nearest_prey(staff_, unit, intrudes) : nullptr;
    if (foe != nullptr) return way_at(staff_, unit, *foe);
    if (unit.drafted) return {};
    std::optional<std::vector<int>> way = way_to_snipe(staff_, unit);
    return way ? *std::move(way) : fall_in(unit);
  }

 private:
  [[nodiscard]] bool is_precious(const WarUnit& unit) const { return staff_.is_precious(unit.real->type); }

  [[nodiscard]] bool trespasses(const Camp& foe) const {
    const auto within = [&](int steps) {
      return [&, steps](int tile) { return staff_.front.gap(foe, tile) <= steps; };
    };
    return std::ranges::any_of(staff_.front.homes(), within(std::max(trespass_steps, foe.range + 1))) ||
           (foe.range > 0 && std::ranges::any_of(gatherers_, within(elbow_steps)));
  }

  /// Each objective is kept by whoever stands on it, or else is sought by one free unit.
  int flag_for(const WarUnit& unit) {
    const std::vector<int>& flags = staff_.front.objectives();
    if (contains(flags, unit.at)) return unit.at;
    if (!unit.armed || is_precious(unit)) return -1;
    std::vector<int> open = flags;
    std::erase_if(open, [&](int flag) {
      return contains(sought_, flag) || is_held(staff_, flag) || staff_.front.marked(flag, enemy_unit);
    });
    const int best = nearest_by_walk(staff_, unit, open);
    if (best >= 0) sought_.push_back(best);
    return best;
  }

  std::vector<int> advance(const WarUnit& unit) {
    if (contains(staff_.front.objectives(), unit.at)) return {};
    const bool takes_flag = contains(staff_.front.objectives(), unit.post) && !is_held(staff_, unit.post) &&
                            !staff_.front.marked(unit.post, enemy_unit) &&
                            staff_.theatre.steps(unit.at, unit.post) <= elbow_steps;
    const auto near = [&](const Camp& foe, int gap) {
      return foe.tile == unit.post ||
             (gap <= quarry_steps + unit.type->range &&
              staff_.marcher.distance(unit, foe.tile) <= 2 * gap + 2) ||
             gap <= unit.type->range;
    };
    const Camp* foe = takes_flag ? nullptr : nearest_prey(staff_, unit, near);
    const bool far = foe == nullptr || staff_.front.gap(*foe, unit.at) > quarry_steps + unit.type->range;
    if (far && !takes_flag && is_ahead(unit)) return {};
    return foe != nullptr ? way_at(staff_, unit, *foe) : way_to_post(staff_, unit, unit.post);
  }

  /// Whether most of those who march with it are well behind. A column is longer the more it has.
  bool is_ahead(const WarUnit& unit) {
    const int own = staff_.marcher.distance(unit, unit.post);
    std::vector<int> lags;
    for (const WarUnit& other : staff_.army.units()) {
      if (other.post != unit.post || !other.doing(Aim::attack) || other.at_sea) continue;
      const int lag = staff_.marcher.distance(other, unit.post) - own;
      if (lag <= longest_wait) lags.push_back(lag);
    }
    std::ranges::sort(lags);
    return !lags.empty() && lags[count(lags) * 2 / 3] > 2 + stride_of(*unit.type) + count(lags) / 3;
  }

  /// Beside the objective or the home that is nearest to the enemy, and on the enemy's side of it.
  int rally_for(const WarUnit& unit) {
    const std::vector<int>& flags = staff_.front.objectives();
    const std::vector<int>& homes = flags.empty() || is_precious(unit) ? staff_.front.homes() : flags;
    if (homes.empty()) return -1;
    const int enemy = staff_.front.nearest_enemy(homes[0]);
    const int goal =
        enemy >= 0 ? enemy
                   : staff_.front.index({staff_.world().grid.width() / 2, staff_.world().grid.height() / 2});
    const int home = least_by(
        homes, [&](int one) { return staff_.theatre.steps(one, &homes == &flags ? unit.at : goal); });
    if (&homes == &flags || !unit.armed || is_precious(unit)) return home;
    const auto [known, added] = rallies_.try_emplace(unit.real->type, home);
    if (!added) return known->second;
    const auto moves = [&](int from, int to) { return staff_.theatre.distance(unit.real->type, from, to); };
    const int steps =
        std::clamp(staff_.theatre.steps(home, goal) / 3, 2, rally_steps) + crowd_steps(unit, free_) / 2;
    std::tuple least(no_way, no_way);
    staff_.theatre.within(home, steps, [&, &rally = known->second](int tile) {
      const std::tuple rank(moves(tile, goal), staff_.theatre.distance_squared(tile, goal));
      if (rank < least && moves(tile, home) <= 2 * steps) std::tie(rally, least) = std::pair(tile, rank);
    });
    return known->second;
  }

  /// It stands near the rally, and out of the way of those who make and gather.
  std::vector<int> fall_in(const WarUnit& unit) {
    const int rally = rally_for(unit);
    if (rally < 0) return {};
    const int room = 1 + crowd_steps(unit, free_) + (staff_.front.marked(rally, own_building) ? 2 : 0);
    const auto is_worked = [&](int tile) {
      return staff_.front.marked(tile, own_building) ||
             supply_on(staff_.rules(), staff_.world().land[tile]) >= 0;
    };
    const auto will_do = [&](int tile) {
      return staff_.theatre.steps(tile, rally) <= room &&
             std::ranges::none_of(staff_.theatre.around(tile), is_worked);
    };
    if (will_do(unit.at)) return {};
    if (staff_.theatre.steps(unit.at, rally) > room + 1)
      return staff_.marcher.find_way(unit, staff_.marcher.plain_route(unit, rally), will_do);
    constexpr int most_tiles = 60;
    const auto is_place = [&](int tile) {
      return will_do(tile) && staff_.walker.ground().has_room(*unit.gait, tile);
    };
    return way_to_nearest(staff_, unit, most_tiles, is_place).value_or(std::vector<int>());
  }

  Staff& staff_;
  std::vector<int> gatherers_;
  int free_ = 0;
  std::vector<int> sought_;
  std::map<int, int> rallies_;  ///< By type.
};

/// The nearest to the enemy first, so that those behind can see what they do.
std::vector<WarUnit*> front_first(Staff& staff, const auto& test) {
  std::vector<std::pair<int, int>> order;
  const std::span<WarUnit> units = staff.army.units();
  for (int index = 0; index < count(units); ++index) {
    const WarUnit& unit = units[index];
    if (unit.left > 0 && !unit.at_sea && test(unit))
      order.emplace_back(staff.front.steps_to_foe(unit.at, unit.type->size), index);
  }
  std::ranges::sort(order);
  std::vector<WarUnit*> sorted;
  for (const auto& [steps, index] : order) sorted.push_back(&units[index]);
  return sorted;
}

}  // namespace

bool is_held(const Staff& staff, int tile) {
  return std::ranges::count(staff.army.units(), tile, &WarUnit::at) > 0;
}

Steps move_ranks(Staff& staff) {
  if (staff.roster.tactical == 0) co_return;
  Ranks ranks(staff);
  const auto is_ranked = [&](const WarUnit& unit) {
    return unit.tactical && !unit.scouting && !unit.builder &&
           (unit.free() || unit.drafted ||
            (unit.armed && (unit.doing(Aim::attack) || unit.doing(Aim::guard))));
  };
  const std::vector<WarUnit*> ranked = front_first(staff, is_ranked);
  for (WarUnit* unit : ranked) {
    co_yield work_per_unit;
    const bool may_plunder =
        unit->armed && !(staff.world().cities.empty() && staff.world().structures.empty());
    if (unit->left == 0 || (may_plunder && plunder(staff, *unit))) continue;
    const std::vector<int> way = ranks.way_of(*unit);
    // A person's guard stays where it was put.
    if ((unit->biddable || unit->doing(Aim::attack)) && overrule(staff, *unit, way)) continue;
    staff.walker.follow(*unit, way);
    if (way.empty() && contains(staff.front.objectives(), unit->at)) unit->left = 0;
  }
}

void fight(Staff& staff, std::span<const UnitId> ids) {
  const auto is_asked = [&](const WarUnit& unit) {
    return contains(ids, unit.real->id) && contact_with(staff, unit) > 0;
  };
  for (WarUnit& unit : staff.army.units()) {
    if (!is_asked(unit)) unit.left = 0;
  }
  for (WarUnit* unit : front_first(staff, is_asked)) {
    const Camp* foe =
        unit->armed ? nearest_prey(staff, *unit, [](const Camp&, int) { return true; }) : nullptr;
    const bool hunts = foe != nullptr && (!unit->task || unit->doing(Aim::attack));
    const std::vector<int> way = hunts        ? way_at(staff, *unit, *foe)
                                 : unit->task ? way_to_post(staff, *unit, unit->post)
                                              : std::vector<int>();
    if (!overrule(staff, *unit, way)) staff.walker.follow(*unit, way);
  }
}

}  // namespace reeve::war
