// Where to put what a unit makes, and the walk of those who build.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

/// A building stands within so many steps of a home.
constexpr int yard_steps = 6;

bool can_place(const Staff& staff, int type, int tile) {
  const Ground& ground = staff.walker.ground();
  return place_fault(ground, type, tile) == nullptr &&
         !ground.declined().has({OrderKind::produce, staff.theatre.tile(tile), type});
}

bool has_at_hand(const Staff& staff, const WarUnit& maker, int from, int type, int site) {
  const World& world = staff.world();
  const Tile stand = staff.theatre.tile(from);
  const int size = world.rules.units[type].size;
  return gap_between(world.grid, stand, maker.type->size, staff.theatre.tile(site), size) == 1 &&
         any_under(world.grid, staff.theatre.tile(site), size,
                   [&](Tile part) { return is_at_hand_from(world, *maker.real, stand, part); });
}

/// Whether a building on a site would part the tiles around it from each other, as far as a short walk can
/// tell.
bool would_wall_in(const Staff& staff, int walker, int size, int site) {
  constexpr int detour_steps = 3;
  const Grid& grid = staff.world().grid;
  const auto gap = [&](int tile) {
    return gap_between(grid, staff.theatre.tile(site), size, staff.theatre.tile(tile), 1);
  };
  const auto is_open = [&](int tile) {
    return gap(tile) > 0 && staff.theatre.costs(walker)[tile] != 0 &&
           !staff.front.marked(tile, own_building | planned);
  };
  std::vector<int> around;
  for_each_under(grid, staff.theatre.tile(site), size, [&](Tile part) {
    std::ranges::copy_if(staff.theatre.around(grid.index(part)), std::back_inserter(around), is_open);
  });
  if (around.empty()) return true;
  std::vector<int> joined{around[0]};
  staff.walker.ground().adjacency().flood(joined, [&](int tile, int) {
    if (gap(tile) > detour_steps || !is_open(tile) || contains(joined, tile)) return false;
    joined.push_back(tile);
    return true;
  });
  return !std::ranges::all_of(around, [&](int tile) { return contains(joined, tile); });
}

/// What a building on a site would do to the ways around it: 0 in the open, and more beside walls. Beside
/// a lode or another building it is too much to bear, unless there is no other room.
int obstruction(Staff& staff, int walker, int type, int site) {
  constexpr int beside_works = 12;
  constexpr int near_works = 2;
  const int size = staff.rules().units[type].size;
  int toll = 0;
  int exits = 0;
  staff.theatre.within(site, size + 1, [&](int tile) {
    const int gap =
        gap_between(staff.world().grid, staff.theatre.tile(site), size, staff.theatre.tile(tile), 1);
    const bool works = staff.front.marked(tile, own_building | own_city | planned) ||
                       supply_on(staff.rules(), staff.world().land[tile]) >= 0;
    if (works && gap <= (staff.rules().units[type].arms.stores != 0 ? 1 : 2))
      toll += gap <= 1 ? beside_works : near_works;
    exits += gap == 1 && !works && staff.theatre.costs(walker)[tile] != 0 ? 1 : 0;
  });
  return toll + (exits <= 1 ? 3 * beside_works : exits == 2 ? beside_works / 2 : 0);
}

/// The best site around some tiles, by a builder's walk, the ways that it blocks, and `toll`.
int best_site(Staff& staff, const WarUnit& builder, int type, std::span<const int> centres,
              const auto& toll) {
  const auto walk = [&](int tile) { return staff.theatre.distance(builder.real->type, tile, builder.at); };
  int best = -1;
  int least = no_way;
  for (const int centre : centres) {
    staff.theatre.within(centre, yard_steps, [&](int tile) {
      const int moves = walk(std::ranges::min(staff.theatre.around(tile), {}, walk));
      if (moves == no_way || staff.front.marked(tile, planned) || staff.front.threat()[tile] > 0) return;
      const int plain = moves + toll(tile, centre);
      if (plain >= least || !can_place(staff, type, tile)) return;
      const int cost = plain + obstruction(staff, builder.real->type, type, tile);
      if (cost >= least) return;
      constexpr int walling_toll = 40;
      const int full =
          cost +
          (would_wall_in(staff, builder.real->type, staff.rules().units[type].size, tile) ? walling_toll : 0);
      if (full < least) std::tie(best, least) = std::pair(tile, full);
    });
  }
  return best;
}

/// What is left in the lodes that pass a test, and that a depot on a tile would serve.
std::int64_t riches_around(Staff& staff, int centre, const auto& test) {
  const std::vector<Pit>& pits = pits_of(staff);
  const auto place = [](const Pit& pit) { return std::pair(pit.supply, pit.tile); };
  std::vector<const Pit*> near;
  staff.theatre.within(centre, served_steps, [&](int tile) {
    const std::pair wanted(supply_on(staff.rules(), staff.world().land[tile]), tile);
    const auto pit = wanted.first < 0 ? pits.end() : std::ranges::lower_bound(pits, wanted, {}, place);
    // On a small map that wraps, a tile may come twice.
    if (pit != pits.end() && place(*pit) == wanted && test(*pit) && !contains(near, &*pit))
      near.push_back(&*pit);
  });
  std::int64_t riches = 0;
  for (const Pit* pit : near) riches += left_on(staff.world(), staff.theatre.tile(pit->tile));
  staff.theatre.work += work_per_unit;
  return riches;
}

bool can_be_born(Staff& staff, const WarUnit& maker, int type, int tile) {
  return has_at_hand(staff, maker, maker.at, type, tile) && !staff.front.marked(tile, planned) &&
         can_place(staff, type, tile);
}

}  // namespace

bool has_birthplace(Staff& staff, const WarUnit& maker, int type) {
  bool any = false;
  staff.theatre.within(maker.at, maker.type->size + staff.rules().units[type].size,
                       [&](int tile) { any = any || can_be_born(staff, maker, type, tile); });
  return any;
}

int birthplace(Staff& staff, const WarUnit& maker, int type) {
  int goal = staff.front.nearest_enemy(maker.at);
  if (has(staff.roster.gatherers, type) && staff.treasury.accounts().gatherers < gatherers_wanted(staff)) {
    const auto toll = [&](const Pit& pit) { return staff.theatre.steps(pit.tile, maker.at) + pit.crew; };
    goal = least_by(pits_of(staff), toll).tile;
  }
  int best = -1;
  std::tuple least(true, no_way, no_way);
  staff.theatre.within(maker.at, maker.type->size + staff.rules().units[type].size, [&](int tile) {
    if (!can_be_born(staff, maker, type, tile)) return;
    const auto is_way_out = [&](int next) {
      return next != tile && staff.theatre.costs(type)[next] != 0 && !staff.front.marked(next, own_building);
    };
    const std::tuple rank(std::ranges::none_of(staff.theatre.around(tile), is_way_out),
                          goal < 0 ? 0 : staff.theatre.distance(type, tile, goal),
                          goal < 0 ? 0 : staff.theatre.distance_squared(tile, goal));
    if (best < 0 || rank < least) std::tie(best, least) = std::pair(tile, rank);
  });
  return best;
}

int building_site(Staff& staff, const WarUnit& builder, int type) {
  const std::vector<int>& homes = staff.front.homes();
  const int home = homes.empty()
                       ? builder.at
                       : least_by(homes, [&](int one) { return staff.theatre.steps(one, builder.at); });
  const int enemy = staff.front.nearest_enemy(home);
  // Guns go toward the enemy, and the rest behind.
  const int side = is_armed(staff.rules().units[type]) ? 2 : -1;
  return best_site(staff, builder, type, {&home, 1}, [&](int tile, int centre) {
    const int back = enemy < 0 ? 0 : staff.theatre.steps(tile, enemy) - staff.theatre.steps(centre, enemy);
    return 2 * yard_steps + staff.theatre.steps(tile, centre) * (side > 0 ? 2 : 1) +
           side * std::min(back, side > 0 ? back : 0);
  });
}

int unserved_lode(Staff& staff, int type) {
  if (staff.army.units().empty()) return -1;
  const UnitType& depot = staff.rules().units[type];
  const WarUnit& first = staff.army.units()[0];
  const std::vector<Pit>& pits = pits_of(staff);
  const auto is_open = [&](const Pit& pit) {
    return pit.haul > served_steps && !pit.exposed && has(depot.arms.stores, pit.supply);
  };
  const std::int64_t ample = std::int64_t{20} * worth_of(depot);
  const auto rank = [&](std::int64_t riches, int far) { return -1024 * std::min(riches, ample) / (far + 8); };
  std::vector<std::pair<std::int64_t, int>> bounds;
  for (int i = 0; i < count(pits); ++i) {
    const Pit& pit = pits[i];
    if (is_open(pit))
      bounds.emplace_back(
          rank(ample, pit.haul != no_way ? pit.haul : staff.theatre.steps(first.at, pit.tile)), i);
  }
  staff.theatre.work += count(pits) / Theatre::tiles_per_work;
  const int best =
      least_within_bounds(std::move(bounds), [&](int i, std::int64_t) -> std::optional<std::int64_t> {
        const Pit& pit = pits[i];
        if (staff.front.steps_to_foe(pit.tile) <= alarm_steps) return std::nullopt;
        const std::int64_t riches = riches_around(staff, pit.tile, is_open);
        if (riches < std::int64_t{2} * worth_of(depot)) return std::nullopt;
        const int far = pit.haul != no_way ? pit.haul : staff.marcher.distance(first, pit.tile);
        return far == no_way || rank(riches, far) == 0 ? std::nullopt : std::optional(rank(riches, far));
      });
  return best < 0 ? -1 : pits[best].tile;
}

int depot_site(Staff& staff, const WarUnit& builder, int type, int lode) {
  constexpr int haul_weight = 5;
  return best_site(staff, builder, type, {&lode, 1},
                   [&](int tile, int centre) { return haul_weight * staff.theatre.steps(tile, centre); });
}

Steps review_makers(Staff& staff) {
  for (WarUnit& unit : staff.army.units()) {
    if (!unit.doing(Aim::make) || unit.at_sea || is_busy(*unit.real)) continue;
    const Task& task = *unit.task;
    const bool passing = staff.theatre.steps(unit.at, unit.post) > 2 || !unit.biddable;
    const bool stands = has(staff.rules().units[task.type].arms.made_by, unit.real->type) &&
                        staff.marcher.reaches(unit, unit.post) &&
                        (can_place(staff, task.type, unit.post) ||
                         (passing && !staff.front.marked(unit.post, own_building | enemy_unit)));
    // One that is held up for so many steps is likely to be for good.
    constexpr int longest_wait = 12;
    const bool late = staff.world().turn - task.arrive > longest_wait * staff.roster.tempo;
    if (!stands || (unit.biddable && (late || staff.front.threat()[unit.post] > 0))) staff.army.release(unit);
    co_yield work_per_unit;
  }
}

Steps move_makers(Staff& staff) {
  for (WarUnit& unit : staff.roster.makers != 0 ? staff.army.units() : std::span<WarUnit>()) {
    if (!unit.doing(Aim::make) || unit.left == 0 || unit.at_sea) continue;
    co_yield work_per_unit;
    const int type = unit.task->type;
    const int site = unit.post;
    const auto there = [&](int tile) { return has_at_hand(staff, unit, tile, type, site); };
    std::vector<int> way;
    if (!there(unit.at)) {
      way = staff.theatre.steps(unit.at, site) <= staff.rules().units[type].size + 1
                ? staff.walker.course(unit, there).value_or(way)
                : staff.marcher.find_way(unit, staff.marcher.plain_route(unit, site), there);
    }
    const int busy = there(unit.at) ? staff.rules().units[type].arms.build_time : 0;
    if (unit.biddable && overrule(staff, unit, way, busy)) continue;
    staff.walker.follow(unit, way);
    if (unit.left == 0 || !there(unit.at) || !can_place(staff, type, site) || !can_pay_now(staff, type))
      continue;
    staff.army.release(unit);
    order_made(staff, unit, type, site);
  }
}

}  // namespace reeve::war
