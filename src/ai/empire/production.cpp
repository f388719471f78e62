// What the cities that are ready turn out. Each unit answers a need that no other is meeting.
#include "ai/empire/labour.hpp"
#include "base/util.hpp"
#include "world/expansion.hpp"

namespace reeve {
namespace {

constexpr int most_settlers = 12;  ///< On their way at once.
/// Workers come before settlers until they number this percentage of the cities. More slows the expansion.
constexpr int first_workers = 60;

class Quartermaster {
 public:
  explicit Quartermaster(Empire& empire) : empire_(empire), world_(empire.world), atlas_(empire.tools.atlas) {
    for (const City& city : world_.cities) {
      if (city.owner != empire.player) continue;
      cities_.push_back(&city);
      if (city.ready_on <= world_.turn) idle_.push_back(&city);
    }
    ready_ = idle_;
  }

  Steps run() {
    if (idle_.empty() || !has_ids_left(world_)) co_return;
    build_ferries();
    co_yield count(empire_.units);
    // Cities that found nothing to build wait for a review. So do all those of an empire that has enough of
    // them to meet its needs then.
    const auto fresh = [&](const City* city) { return city->ready_on == world_.turn; };
    if (!empire_.reviewing() && (count(cities_) > 2 * most_settlers || std::ranges::none_of(idle_, fresh)))
      co_return;
    if (empire_.ground.foggy()) build_explorers();
    co_yield count(cities_);
    const int first_share = std::min(empire_.policy.workers_per_city, first_workers);
    co_yield build_workers(first_share);
    co_yield build_settlers();
    co_yield build_workers(empire_.policy.workers_per_city);
  }

 private:
  /// The first type that cities can build and that passes a test, or -1. It calls for that type.
  [[nodiscard]] int buildable(const auto& test) {
    for (int type = 0; type < count(world_.rules.units); ++type) {
      if (has(world_.rules.cities.builds, type) && test(world_.rules.units[type])) return call_for(type);
    }
    return -1;
  }

  /// Lists the cities that may turn out a type.
  int call_for(int type) {
    ready_ = idle_;
    std::erase_if(ready_, [&](const City* city) {
      return empire_.ground.declined().has({OrderKind::build, city->tile, type});
    });
    return type;
  }

  void build(const City* city, int type) {
    empire_.commands.emplace_back(Build{city->id, type});
    std::erase(ready_, city);
    std::erase(idle_, city);
  }

  void build_ferries() {
    std::vector<const Sea*> supplied;
    for (const EmpireUnit& unit : empire_.units) {
      const std::vector<Task>& tasks = unit.plan();
      if (count(tasks) < 2 || tasks[0].aim != Aim::board || tasks[0].unit) continue;
      const int waited = world_.turn - tasks[0].arrive;
      const auto sea = std::ranges::find_if(atlas_.seas(), [&](const Sea& one) {
        return atlas_.touches(one, tasks[0].tile) && atlas_.touches(one, tasks[1].tile);
      });
      if (sea == atlas_.seas().end() || contains(supplied, &*sea) || !may_add_ferry(*sea)) continue;
      if (waited < (sea->ferries.empty() ? -world_.rules.cities.build_turns : queue_turns)) continue;
      if (build_ferry(*sea, tasks[0].tile)) supplied.push_back(&*sea);
    }
  }

  /// In the port from which it would be at a shore soonest, if that is ready.
  bool build_ferry(const Sea& sea, Tile shore) {
    call_for(sea.type);
    const std::optional<Sailing> sailing = soonest_port(empire_, sea, shore);
    const auto port = sailing ? std::ranges::find(ready_, sailing->from, &City::tile) : ready_.end();
    if (port == ready_.end()) return false;
    build(*port, sea.type);
    return true;
  }

  /// For each of some areas, whether it reaches the edge of the unknown.
  [[nodiscard]] std::vector<char> unexplored(const Areas& areas) const {
    std::vector<char> found(areas.sizes.size());
    for (int tile = 0; tile < world_.grid.size(); ++tile) {
      if (areas.of[tile] >= 0 && found[areas.of[tile]] == 0 && empire_.ground.frontier(tile))
        found[areas.of[tile]] = 1;
    }
    return found;
  }

  /// One scout at a time, and one ferry for each water that may lead somewhere.
  void build_explorers() {
    constexpr int widest_lake = 30;
    const int scout = buildable([](const UnitType& type) { return type.explores && type.carries == 0; });
    bool ashore = false;
    if (scout >= 0) {
      const Areas& lands = atlas_.areas(empire_.ground.gait(scout));
      const std::vector<char> dark = unexplored(lands);
      const auto city = std::ranges::find_if(ready_, [&](const City* one) {
        return lands.of[one->tile] >= 0 && dark[lands.of[one->tile]] != 0;
      });
      const bool none =
          std::ranges::none_of(empire_.units, [](const EmpireUnit& unit) { return unit.type->explores; });
      ashore = city != ready_.end();
      if (ashore && none) build(*city, scout);
    }
    for (const Sea& sea : atlas_.seas()) {
      if (!sea.ferries.empty() || (ashore && sea.areas->sizes[sea.area] <= widest_lake)) continue;
      const auto ordered = [&](const Command& command) {
        const auto* order = std::get_if<Build>(&command);
        return order != nullptr && order->type == sea.type;
      };
      if (std::ranges::none_of(empire_.commands, ordered) && unexplored(*sea.areas)[sea.area] != 0)
        build_ferry(sea, sea.ports[0]->tile);
    }
  }

  /// None while one has no site.
  [[nodiscard]] int settlers_wanted() const {
    const MoodRules& mood = world_.rules.mood;
    // Another city would only slow the rest.
    if (mood.yield >= 0 && mood.per_city + mood.per_citizen < 0 && estate(world_, empire_.player).mood < 0)
      return 0;
    int wanted = std::min(2 + count(cities_) / 2, most_settlers);
    for (const EmpireUnit& unit : empire_.units) {
      if (!unit.type->founds || !unit.real->automated) continue;
      const auto& tasks = unit.plan();
      if (!tasks.empty() && tasks.back().aim != Aim::settle && unit.type->work == 0) return 0;
      --wanted;
    }
    return wanted;
  }

  /// Whether a rival's settler is about as near to a site as a city is. Each is taken to be after one site.
  bool forestalled(Tile site, Tile city, std::vector<Tile>& rivals) const {
    const auto steps = [&](Tile from) { return world_.grid.steps(from, site); };
    const auto rival = std::ranges::min_element(rivals, {}, steps);
    if (rival == rivals.end() || steps(*rival) > 2 * steps(city)) return false;
    rivals.erase(rival);
    return true;
  }

  /// Each free site calls for a settler from the city that could have one there soonest.
  Steps build_settlers() {
    constexpr int spread_turns = 12;
    const int type = buildable([](const UnitType& one) { return one.founds; });
    int wanted = settlers_wanted();
    const City* base = type >= 0 && wanted > 0 ? city_with_prospects(type) : nullptr;
    if (base == nullptr) co_return;
    Prospects& prospects = empire_.prospects();
    Voyager& voyager = empire_.tools.voyager;
    voyager.start(type, services(empire_, base->tile));
    for (const City* city : cities_)
      voyager.set_out(city->tile,
                      contains(ready_, city) ? 0 : std::clamp(city->ready_on - world_.turn, 1, 1000));
    std::vector<Tile> rivals = prospects.rivals();
    std::optional<int> first;
    std::optional<Tile> far_site;
    const auto visit = [&](int tile, int turns) {
      if (prospects.good(tile)) {
        first = first.value_or(turns);
        prospects.claim(world_.grid.tile(tile));
        const auto city = std::ranges::find(ready_, voyager.origin(tile), &City::tile);
        if (city != ready_.end() && !forestalled(world_.grid.tile(tile), (*city)->tile, rivals)) {
          build(*city, type);
          --wanted;
        }
      }
      const bool enough = (first && turns > *first + spread_turns) || far_site == world_.grid.tile(tile);
      return enough || wanted == 0 || ready_.empty() ? Voyager::Verdict::stop : Voyager::Verdict::go_on;
    };
    const auto lead = [&] {
      const auto good = [&](int tile) { return prospects.good(tile); };
      return far_site = nearest(empire_, empire_.ground.gait(type), base->tile, good);
    };
    co_yield voyager.search_with_lead(visit, lead);
  }

  /// The first of the cities that are ready from which a settler could get to a site, or null.
  const City* city_with_prospects(int type) {
    const Gait& gait = empire_.ground.gait(type);
    std::vector<int> tried;
    const auto found = std::ranges::find_if(ready_, [&](const City* city) {
      const int area = atlas_.areas(gait).of[city->tile];
      if (area < 0 || contains(tried, atlas_.networks(gait)[area])) return false;
      tried.push_back(atlas_.networks(gait)[area]);
      return empire_.prospects().any_from(city->tile);
    });
    return found == ready_.end() ? nullptr : *found;
  }

  /// One for each type of worker that cities build.
  Steps survey_trades() {
    trades_.emplace();
    for_each_in(world_.rules.cities.builds & worker_types(world_.rules), [&](int type) {
      if (!world_.rules.units[type].founds) trades_->emplace_back(empire_, type);
    });
    for (Labour& trade : *trades_) co_yield trade.survey();
  }

  /// The kind, and the place, where work most outruns workers; each kind up to a percentage of the cities.
  Steps build_workers(int percent) {
    if (world_.players[empire_.player].workers.method == WorkerMethod::none) co_return;
    while (!idle_.empty()) {
      if (!trades_) co_yield survey_trades();
      int most = 0;
      int type = -1;
      const City* maker = nullptr;
      for (const Labour& trade : *trades_) {
        call_for(trade.type());
        for (const City* city : ready_) {
          if (const int need = trade.need(city->tile, percent); need > most)
            std::tie(most, type, maker) = std::tuple(need, trade.type(), city);
        }
      }
      if (maker == nullptr) co_return;
      for (Labour& trade : *trades_) trade.hire(type, maker->tile);
      build(maker, type);
      co_yield count(cities_);
    }
  }

  Empire& empire_;
  const World& world_;
  Atlas& atlas_;
  std::vector<const City*> cities_;
  std::vector<const City*> idle_;   ///< Those that are ready,
  std::vector<const City*> ready_;  ///< and of them, those for the type in hand.
  std::optional<std::vector<Labour>> trades_;
};

}  // namespace

Steps choose_production(Empire& empire) {
  if (empire.world.rules.cities.builds == 0) co_return;
  Quartermaster quartermaster(empire);
  co_yield quartermaster.run();
}

}  // namespace reeve
