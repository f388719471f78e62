// What is left to do, counted from the rules alone so that it can judge any AI.
#include "ai/land/charter.hpp"
#include "ai/land/workload.hpp"
#include "base/util.hpp"
#include "world/cities.hpp"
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
        unfinished_(world.grid) {}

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
  /// Gives the start, and the tiles that `passable` joins to it, the start's index. It keeps a label that is
  /// there.
  int label(Layer<int>& regions, Tile start, const auto& passable) const {
    const int first = world_.grid.index(start);
    if (regions[first] >= 0) return regions[first];
    regions[first] = first;
    ground_.adjacency().flood({first}, [&](int tile, int) {
      if (regions[tile] >= 0 || !passable(tile)) return false;
      regions[tile] = first;
      return true;
    });
    return first;
  }

  void audit_workers(int type) {
    const UnitType& kind = world_.rules.units[type];
    Layer<int> regions(world_.grid, -1);
    ground_.list_homeland(ground_.gait(type), open_);
    std::vector<const Unit*> workers;
    for (const Unit& unit : world_.units) {
      if (unit.owner != player_ || unit.type != type || unit.aboard) continue;
      workers.push_back(&unit);
      const int region = label(regions, unit.tile, [&](int tile) { return open_[tile] != 0; });
      const City* home = world_.find(unit.home);
      if (home != nullptr && regions[home->tile] == region && home->tile != unit.tile) ++found_.workers_away;
    }
    for (int i = 0; i < regions.size(); ++i) {
      const Tile tile = world_.grid.tile(i);
      if (regions[i] < 0 || charter_.next_job(tile, kind.jobs) < 0) continue;
      const auto can_go = [&](const Unit* unit) {
        return regions[unit->tile] == regions[i] && in_leash(world_, *unit, tile);
      };
      if (std::ranges::any_of(workers, can_go)) unfinished_[i] = 1;
    }
  }

  /// Adds the lands to which a ferry could take a worker, or on which a city could build one.
  void audit_overseas() {
    const Rules& rules = world_.rules;
    Atlas atlas;
    atlas.look(ground_);
    Workload load(world_, player_, atlas);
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
    ground_.list_homeland(ground_.gait_of_any(worker_types(world_.rules)), open_);
    const auto could_pave = [&](int tile) {
      return open_[tile] != 0 &&
             (charter_.paved(tile) || charter_.road_job(world_.grid.tile(tile), everything) >= 0);
    };
    const std::vector<int> groups = road_groups(world_);
    std::vector<int> group_size(groups.size());
    Layer<int> regions(world_.grid, -1);
    Layer<int> region_size(world_.grid);
    for (int i = 0; i < count(groups); ++i) {
      if (world_.cities[i].owner != player_) continue;
      ++group_size[groups[i]];
      ++region_size[label(regions, world_.cities[i].tile, could_pave)];
    }
    for (int i = 0; i < count(groups); ++i) {
      const City& city = world_.cities[i];
      if (city.owner == player_ && group_size[groups[i]] == 1 && region_size[regions[city.tile]] > 1)
        ++found_.unlinked_cities;
    }
  }

  const World& world_;
  int player_;
  Charter charter_;
  Ground ground_;
  Layer<std::uint8_t> open_{world_.grid};
  Layer<std::uint8_t> unfinished_;
  Backlog found_;
};

}  // namespace

Backlog backlog(const World& world, int player) { return Auditor(world, player).run(); }

}  // namespace reeve
