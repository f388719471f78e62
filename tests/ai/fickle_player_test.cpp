// A player who plans, cancels and drafts at random. What the AI says and does is held to floods of the test's
// own.
#include "support/colonies.hpp"
#include "world/ground/gait.hpp"

namespace reeve {
namespace {

class FicklePlayer : public testing::TestWithParam<int> {
 protected:
  static test::Drawing scattered(Random& random) {
    test::Drawing rows(14, std::string(20, '.'));
    for (std::string& row : rows) {
      for (char& letter : row) letter = random.chance(12) ? "TTR#B%"[random.below(6)] : '.';
    }
    for (const char letter : std::string("vvvvvvSSsb")) {
      char* place = nullptr;
      while (place == nullptr || *place != '.')
        place = &rows[random.below(count(rows))][random.below(count(rows[0]))];
      *place = letter;
    }
    return rows;
  }

  FicklePlayer() {
    village.hamlets[0].stock = {colony.of("block", 60), colony.of("plank", 150)};
    village.hamlets[1].capacity = 30;
    village.hamlets[1].priority = 1;
    if (GetParam() % 3 == 1) world.rules.village.corners = Corners::always_cut;
    if (GetParam() % 4 == 1) world.rules.village.pace = 2;
  }

  [[nodiscard]] bool is_open(Tile tile) const {
    return world.grid.contains(tile) && (world.land[tile].features & blocking_features(world.rules)) == 0;
  }

  [[nodiscard]] std::set<Tile> region(Tile from) const {
    std::set<Tile> seen{from};
    for (std::vector<Tile> open{from}; !open.empty();) {
      const Tile at = open.back();
      open.pop_back();
      for (const auto [next, direction] : world.grid.neighbours(at)) {
        const bool squeezes = world.rules.village.corners == Corners::always_cut ||
                              (is_open({at.x, next.y}) && is_open({next.x, at.y}));
        if (is_open(next) && squeezes && seen.insert(next).second) open.push_back(next);
      }
    }
    return seen;
  }

  [[nodiscard]] bool is_left(Tile tile) const { return is_marked(tile, Designation::Kind::leave); }

  /// How many are not to be walled up or left alone.
  [[nodiscard]] std::size_t lasting(const std::set<Tile>& tiles) const {
    return std::ranges::count_if(tiles, [&](Tile tile) {
      const BuildingSite* site = site_at(village, tile);
      if (is_left(tile)) return false;
      return site == nullptr || !has(blocking_features(world.rules), feature_for(world.rules, *site, tile));
    });
  }

  [[nodiscard]] bool is_beside(const std::set<Tile>& tiles, Tile tile) const {
    return std::ranges::any_of(tiles, [&](Tile one) { return world.grid.steps(one, tile) <= 1; });
  }

  std::vector<Tile> box(bool hollow) {
    const Tile low{random.below(18), random.below(12)};
    const Tile high{std::min(19, low.x + random.below(6)), std::min(13, low.y + random.below(5))};
    std::vector<Tile> tiles;
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        if (!hollow || x == low.x || x == high.x || y == low.y || y == high.y) tiles.push_back({x, y});
      }
    }
    return tiles;
  }

  void meddle() {
    Unit& unit = world.units[random.below(count(world.units))];
    const int priority = random.between(-1, 1);
    switch (random.below(8)) {
      case 0:
        ASSERT_TRUE(
            designate(world, 0, box(false), static_cast<Designation::Kind>(random.below(4)), priority));
        break;
      case 1: ASSERT_TRUE(cancel_jobs(world, 0, box(false))); break;
      case 2: unit.automated = !unit.automated; break;
      case 3: unit.tasks = {{random.chance(50) ? Aim::go : Aim::toil, box(false).front()}}; break;
      case 4: unit.villager.barred ^= only(random.below(count(world.rules.village.work_kinds))); break;
      default:
        const int building = colony.building(
            std::array{"wooden wall", "wooden wall", "stone wall", "door", "floor"}[random.below(5)]);
        for (const Tile tile : box(random.chance(75)))
          static_cast<void>(place_blueprint(world, 0, building, {&tile, 1}, priority));
    }
  }

  /// Whoever could get to each other, or to a store, still can, and the larger part of their land is theirs.
  void play_and_shut_nobody_in() {
    Layer<Land> land = world.land;
    const std::int64_t built = village.built;
    ASSERT_NO_FATAL_FAILURE(colony.play(1));
    if (village.built == built) return;
    std::vector<std::set<Tile>> before;
    std::swap(land, world.land);
    for (const Unit& unit : world.units) before.push_back(region(unit.tile));
    std::swap(land, world.land);
    for (int i = 0; i < count(before); ++i) {
      const std::set<Tile> after = region(world.units[i].tile);
      ASSERT_TRUE(is_open(world.units[i].tile));
      for (const Tile tile : before[i]) {
        if (is_open(tile) && !after.contains(tile))
          ASSERT_LE(lasting(region(tile)), lasting(after)) << "turn " << world.turn;
      }
      for (int other = 0; other < i; ++other)
        ASSERT_TRUE(before[other] != before[i] || after.contains(world.units[other].tile));
      for (const Hamlet& store : village.hamlets)
        ASSERT_TRUE(is_left(store.store) || !is_beside(before[i], store.store) ||
                    is_beside(after, store.store));
    }
  }

  /// Nothing is reserved twice over, or for a site that is gone.
  void check_reservations() const {
    std::map<std::pair<Tile, int>, std::int64_t> taken;
    for (const Agenda& agenda : village.notes.agendas) {
      for (const Errand& errand : agenda.errands) {
        if (errand.deed == Deed::take && store_at(village, errand.tile) != nullptr)
          taken[{errand.tile, errand.what}] += errand.count;
        if (errand.deed == Deed::put)
          ASSERT_TRUE(store_at(village, errand.tile) != nullptr || site_at(village, errand.tile) != nullptr)
              << world.turn;
      }
    }
    for (const auto& [key, amount] : taken)
      ASSERT_LE(amount, count_of(store_at(village, key.first)->stock, key.second));
  }

  [[nodiscard]] bool anyone(const auto& test) const {
    return std::ranges::any_of(world.units, [&](const Unit& unit) { return unit.automated && test(unit); });
  }

  [[nodiscard]] bool anywhere(int feature, const auto& test) const {
    for (int i = 0; i < world.grid.size(); ++i) {
      if (has(world.land[i].features, feature) && test(world.grid.tile(i))) return true;
    }
    return false;
  }

  [[nodiscard]] bool is_marked(Tile tile, Designation::Kind kind) const {
    const Designation* mark = on_tile(village.designations, tile);
    return mark != nullptr && mark->kind == kind;
  }

  [[nodiscard]] bool is_held_in(int item, const auto& test) const {
    return std::ranges::any_of(
               village.hamlets,
               [&](const Hamlet& one) { return count_of(one.stock, item) > 0 && test(one.store); }) ||
           std::ranges::any_of(village.piles, [&](const ItemPile& one) {
             return count_of(one.goods, item) > 0 && test(one.tile);
           });
  }

  /// With the wall in place, what it names cannot be got at from one of the largest parts that are left.
  bool would_shut(const VillageJob& job) {
    const std::set<Tile> whole = region(job.tile);
    const Set features = std::exchange(world.land[job.tile].features, only(colony.feature("stone wall")));
    std::pair<std::size_t, bool> largest{0, true};
    for (const auto [next, direction] : world.grid.neighbours(job.tile)) {
      if (!whole.contains(next)) continue;
      const std::set<Tile> part = region(next);
      const std::pair verdict{lasting(part) + 1,
                              is_open(job.other) ? !part.contains(job.other) : !is_beside(part, job.other)};
      largest = std::max(largest, verdict);
    }
    world.land[job.tile].features = features;
    return largest.second;
  }

  /// When all has come to rest.
  bool is_true(const VillageJob& job) {
    const auto reaches = [&](const Unit& unit, Tile tile) { return is_beside(region(unit.tile), tile); };
    const auto is_permitted = [&](Tile tile) {
      return !is_marked(tile, Designation::Kind::leave) &&
             (is_marked(tile, Designation::Kind::gather) || is_marked(tile, Designation::Kind::pull_down) ||
              site_at(village, tile) != nullptr);
    };
    switch (job.hindrance) {
      case Hindrance::nobody:
        return !anyone([&](const Unit& unit) {
          return may_do(unit.villager, job.work_kind) && reaches(unit, job.tile);
        });
      case Hindrance::unreachable:
        if (job.feature < 0 && !job.lacks.empty())
          return is_held_in(job.lacks.back(), [&](Tile tile) {
            return !anyone([&](const Unit& unit) { return reaches(unit, job.tile) && reaches(unit, tile); });
          });
        if (job.feature >= 0)
          return !anyone([&](const Unit& unit) {
            return reaches(unit, job.tile) &&
                   may_do(unit.villager, wrecking(world.rules, job.feature).work_kind) &&
                   anywhere(job.feature,
                            [&](Tile tile) { return is_permitted(tile) && reaches(unit, tile); });
          });
        return !anyone(
            [&](const Unit& unit) { return unit.villager.barred == 0 && reaches(unit, job.tile); });
      case Hindrance::left_alone:
        if (job.feature < 0 && !job.lacks.empty())
          return is_held_in(job.lacks.back(), [&](Tile tile) { return is_left(tile); });
        return job.feature < 0
                   ? is_marked(job.tile, Designation::Kind::leave)
                   : !anywhere(
                         job.feature, [&](Tile tile) { return !is_marked(tile, Designation::Kind::leave); });
      case Hindrance::no_place: return !anywhere(job.feature, [](Tile) { return true; });
      case Hindrance::undesignated: return !anywhere(job.feature, is_permitted);
      case Hindrance::growing: return uses_left(world, job.tile, job.feature) == 0;
      case Hindrance::would_shut: return would_shut(job);
      case Hindrance::no_room:
        return std::ranges::none_of(village.hamlets, [&](const Hamlet& store) {
          return store.store != job.tile && room_in(world.rules, store, job.what) > 0 &&
                 !is_marked(store.store, Designation::Kind::leave) &&
                 (store_at(village, job.tile) == nullptr || store.priority > 0) &&
                 anyone([&](const Unit& unit) {
                   return unit.villager.barred == 0 && reaches(unit, job.tile) && reaches(unit, store.store);
                 });
        });
      default: return false;
    }
  }

  Random random{static_cast<std::uint64_t>(GetParam())};
  test::DrawnColony colony{scattered(random)};
  World& world = colony.world;
  Village& village = colony.village();
};

TEST_P(FicklePlayer, NobodyIsShutInNothingLeaksAndEveryJobIsDoneOrHasATrueReason) {
  for (int turn = 0; turn < 500; ++turn) {
    if (random.chance(8)) ASSERT_NO_FATAL_FAILURE(meddle());
    ASSERT_NO_FATAL_FAILURE(play_and_shut_nobody_in());
    ASSERT_NO_FATAL_FAILURE(check_reservations());
  }
  for (Unit& unit : world.units) unit.automated = true;
  const auto is_idle = [](const Agenda& agenda) { return agenda.errands.empty() && !agenda.ordered; };
  for (int quiet = 0; quiet < 20;
       quiet = std::ranges::all_of(village.notes.agendas, is_idle) ? quiet + 1 : 0) {
    ASSERT_LT(world.turn, 8000) << "the work never ends";
    ASSERT_NO_FATAL_FAILURE(play_and_shut_nobody_in());
  }
  EXPECT_GT(village.built, 0);
  EXPECT_TRUE(check(world));
  for (const VillageJob& job : village_jobs(world, 0)) EXPECT_TRUE(is_true(job)) << describe_job(world, job);
}

int fickle_games() {
  const char* asked = std::getenv("REEVE_COLONIES");
  return asked != nullptr ? std::atoi(asked) : 4;
}

INSTANTIATE_TEST_SUITE_P(Seeds, FicklePlayer, testing::Range(1, 1 + fickle_games()));
// Villagers with jobs meet in a blind lane.
INSTANTIATE_TEST_SUITE_P(LongLanes, FicklePlayer, testing::Values(36, 84, 135));

}  // namespace
}  // namespace reeve
