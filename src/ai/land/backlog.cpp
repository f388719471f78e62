// What is left to do, counted from the rules alone so that it can judge any AI.
#include "ai/land/charter.hpp"
#include "ai/land/workload.hpp"
#include "base/util.hpp"
#include "world/cities.hpp"
#include "world/estate.hpp"
#include "world/expansion.hpp"
#include "world/land.hpp"

namespace reeve {
namespace {

class Auditor {
 public:
  Auditor(const World& world, int player)
      : world_(world),
        player_(player),
        charter_(world, player),
        ground_(world, player),
        unfinished_(world.grid) {
    atlas_.look(ground_);
  }

  Backlog run() {
    for (int type = 0; type < count(world_.rules.units); ++type) {
      if (world_.rules.units[type].work > 0) audit_workers(type);
    }
    if (has_empires(world_.rules) && world_.players[player_].workers.leash == 0) audit_overseas();
    found_.jobs_left = static_cast<int>(std::ranges::count(unfinished_, 1));
    audit_links();
    return found_;
  }

 private:
  void audit_workers(int type) {
    const Areas& lands = atlas_.areas(ground_.gait(type));
    std::vector<const Unit*> workers;
    for (const Unit& unit : world_.units) {
      if (unit.owner != player_ || unit.type != type || unit.aboard) continue;
      workers.push_back(&unit);
      const City* home = world_.find(unit.home);
      if (home != nullptr && home->tile != unit.tile && atlas_.joins(lands, unit.tile, home->tile))
        ++found_.workers_away;
    }
    std::vector<std::vector<const Unit*>> workers_on(lands.sizes.size());
    for (const Unit* unit : workers) {
      for (const Tile tile : world_.grid.within(unit->tile, 2)) {
        if (!atlas_.joins(lands, unit->tile, tile)) continue;
        std::vector<const Unit*>& there = workers_on[lands.of[tile]];
        if (there.empty() || there.back() != unit) there.push_back(unit);
      }
    }
    const auto manned = [&](int area) { return !workers_on[area].empty(); };
    lands.for_each_tile(manned, [&](int index) {
      const Tile tile = world_.grid.tile(index);
      const auto can_go = [&](const Unit* unit) { return in_leash(world_, *unit, tile); };
      if (ground_.lets_stop(ground_.gait(type), index) &&
          charter_.next_job(tile, world_.rules.units[type].jobs) >= 0 &&
          std::ranges::any_of(workers_on[lands.of[index]], can_go))
        unfinished_[index] = 1;
    });
  }

  /// Adds the lands to which a ferry could take a worker, or on which a city could build one.
  void audit_overseas() {
    const Rules& rules = world_.rules;
    Workload load = Workload::counted(world_, player_, atlas_);
    bool to_come = std::ranges::any_of(world_.units, [&](const Unit& unit) {
      return unit.owner == player_ && unit.aboard && is_worker(rules, unit);
    });
    for (int type = 0; type < count(rules.units); ++type)
      to_come = to_come || (rules.units[type].work > 0 && has(rules.cities.builds, type));
    std::vector<char> manned(load.provinces.size());
    for (const Workload::Province& land : load.provinces) {
      if (land.workers > 0 || (to_come && land.cities > 0)) manned[land.network] = 1;
    }
    for (int tile = 0; tile < unfinished_.size(); ++tile) {
      if (load.unfinished[tile] != 0 && load.at(tile)->duty && manned[load.at(tile)->network] != 0)
        unfinished_[tile] = 1;
    }
  }

  void audit_links() {
    if (std::ranges::count(world_.cities, player_, &City::owner) < 2) return;
    const Areas& lands = atlas_.areas(ground_.gait_of_any(worker_types(world_.rules)));
    const Areas pavable = areas_where(world_.grid, [&](int tile) {
      return lands.of[tile] >= 0 &&
             (charter_.paved(tile) || charter_.road_job(world_.grid.tile(tile), everything) >= 0);
    });
    const std::vector<int> groups = road_groups(world_);
    std::vector<int> group_size(groups.size());
    std::map<int, int> cities_on;
    for (int i = 0; i < count(groups); ++i) {
      if (world_.cities[i].owner != player_) continue;
      ++group_size[groups[i]];
      if (const int area = pavable.of[world_.cities[i].tile]; area >= 0) ++cities_on[area];
    }
    for (int i = 0; i < count(groups); ++i) {
      const City& city = world_.cities[i];
      if (city.owner == player_ && group_size[groups[i]] == 1 && cities_on[pavable.of[city.tile]] > 1)
        ++found_.unlinked_cities;
    }
  }

  const World& world_;
  int player_;
  Charter charter_;
  Ground ground_;
  Atlas atlas_;
  Layer<std::uint8_t> unfinished_;
  Backlog found_;
};

}  // namespace

Backlog backlog(const World& world, int player) { return Auditor(world, player).run(); }

}  // namespace reeve
