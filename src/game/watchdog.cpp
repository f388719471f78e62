#include "game/watchdog.hpp"

#include "ai/land/charter.hpp"
#include "ai/land/sites.hpp"
#include "ai/land/workload.hpp"
#include "ai/villagers/inquiry.hpp"
#include "base/util.hpp"
#include "world/fog.hpp"
#include "world/land.hpp"

namespace reeve {
namespace {

/// Whether a unit has work is asked this often, and once more when its time is up.
constexpr int sample_turns = 5;

/// What there is for one player's units to do.
class Vacancies {
 public:
  Vacancies(const World& world, int player, Atlas& atlas)
      : world_(world), player_(player), ground_(world, player), atlas_(atlas) {
    Trail trail;
    ground_.beware(trail);
    atlas.look(ground_);
  }

  bool for_unit(const Unit& unit) {
    const UnitType& type = world_.rules.units[unit.type];
    if (is_besieged(unit)) return false;
    if (is_villager(world_.rules, unit) &&
        (inquiry_ ? *inquiry_ : inquiry_.emplace(world_, player_)).has_work(unit))
      return true;
    if (type.carries > 0) return std::ranges::count(world_.units, unit.id, &Unit::aboard) > 0;
    return unit.aboard || (type.work > 0 && for_worker(unit)) || (type.founds && for_settler(unit));
  }

 private:
  /// At the edge of an enemy's reach, to keep still may be right.
  [[nodiscard]] bool is_besieged(const Unit& unit) const {
    bool threatened = false;
    ground_.adjacency().around(world_.grid.index(unit.tile),
                               [&](int next, bool) { threatened = threatened || ground_.dangerous(next); });
    return threatened;
  }

  /// A tile for each worker on its own land; or overseas, more than a few for each that is there or at sea.
  bool for_worker(const Unit& unit) {
    constexpr int few = 4;
    const WorkerPolicy& policy = world_.players[player_].workers;
    if (policy.method == WorkerMethod::none || policy.leash > 0) return false;
    if (charges_of(world_.rules, unit)) return false;  // It may be right to keep them.
    if (!load_) count_jobs();
    const Workload::Province* here = load_->at(unit.tile);
    if (here == nullptr) return false;
    if (is_specialist(unit.type)) return jobs_on_foot(unit) >= here->workers;
    const auto at_sea = std::ranges::count_if(world_.units, [&](const Unit& other) {
      return other.owner == player_ && other.aboard && is_worker(world_.rules, other);
    });
    return (here->jobs >= here->workers && jobs_on_foot(unit) >= here->workers) ||
           std::ranges::any_of(load_->provinces, [&](const Workload::Province& land) {
             return land.duty && land.network == here->network && land.jobs > few * (land.workers + at_sea);
           });
  }

  /// Whether other workers do jobs, or go to places, that a type cannot. The workload counts theirs too.
  [[nodiscard]] bool is_specialist(int type) const {
    const Rules& rules = world_.rules;
    const Set others = types_where(rules, [&](const UnitType& other) {
      return other.work > 0 &&
             ((other.jobs & ~rules.units[type].jobs) | (other.terrains & ~rules.units[type].terrains)) != 0;
    });
    return others != 0;
  }

  /// A tile that a foreign unit holds or threatens is no work for this player.
  void count_jobs() {
    load_.emplace(Workload::counted(world_, player_, atlas_));
    for (const Unit& other : world_.units) {
      if (is_foreign(world_, player_, other.owner) && std::exchange(load_->unfinished[other.tile], 0) != 0)
        --load_->at(other.tile)->jobs;
    }
    for (int tile = 0; tile < world_.grid.size(); ++tile) {
      if (ground_.dangerous(tile) && std::exchange(load_->unfinished[tile], 0) != 0) --load_->at(tile)->jobs;
    }
  }

  /// The unfinished tiles that a worker can walk to, past the tiles that foreign units hold or threaten
  /// and those that friends will not leave.
  int jobs_on_foot(const Unit& unit) {
    Layer<std::uint8_t> closed(world_.grid);
    int jobs = 0;
    const Gait& gait = ground_.gait(unit.type);
    std::optional<Charter> charter;
    if (is_specialist(unit.type)) charter.emplace(world_, player_);
    const Set own_jobs = world_.rules.units[unit.type].jobs;
    const auto enter = [&](int tile, int from) {
      const bool held = ground_.taken(gait, tile) || (ground_.busy(tile) && !ground_.has_room(gait, tile));
      if (from != tile && (ground_.parts(gait, from, tile) || (held && !gait.passes))) return false;
      if (load_->at(tile) == nullptr || !ground_.bears(gait, tile) || ground_.barred(tile) ||
          ground_.dangerous(tile) || std::exchange(closed[tile], 1) != 0)
        return false;
      if (load_->unfinished[tile] != 0 &&
          (!charter || charter->next_job(world_.grid.tile(tile), own_jobs) >= 0))
        ++jobs;
      return true;
    };
    enter(world_.grid.index(unit.tile), world_.grid.index(unit.tile));
    ground_.adjacency().flood({world_.grid.index(unit.tile)}, enter);
    return jobs;
  }

  /// A site within reach for each of the player's settlers.
  bool for_settler(const Unit& unit) {
    const Gait& gait = ground_.gait(unit.type);
    const Areas& lands = atlas_.areas(gait);
    const std::vector<int>& networks = atlas_.networks(gait);
    if (lands.of[unit.tile] < 0) return false;
    auto wanted = std::ranges::count_if(world_.units, [&](const Unit& other) {
      return other.owner == player_ && world_.rules.units[other.type].founds;
    });
    Sites sites(world_, world_.players[player_].traits);
    for (int index = 0; index < world_.grid.size() && wanted > 0; ++index) {
      const Tile tile = world_.grid.tile(index);
      if (lands.of[tile] < 0 || networks[lands.of[tile]] != networks[lands.of[unit.tile]]) continue;
      if (!sites.open(tile) || sites.score(tile).yield < world_.players[player_].empire.least_site) continue;
      sites.plan_city(tile);
      --wanted;
    }
    return wanted == 0;
  }

  const World& world_;
  int player_;
  Ground ground_;
  Atlas& atlas_;
  std::optional<Workload> load_;
  std::optional<villagers::Inquiry> inquiry_;
};

}  // namespace

void Watchdog::observe(const World& world, const Events& events) {
  std::set<Tile> finished;
  for (const Event& event : events) {
    if (event.what == Happening::finished_job) finished.insert(event.tile);
  }
  std::map<UnitId, std::uint64_t> loads;
  for (const Unit& unit : world.units) {
    if (unit.aboard) loads[unit.aboard] = mix(loads[unit.aboard], unit.id.value + 1);
  }
  std::erase_if(records_, [&](const auto& entry) { return world.find(entry.first) == nullptr; });
  std::vector<std::vector<const Unit*>> suspects(world.players.size());
  for (const Unit& unit : world.units) {
    Record& record = records_[unit.id];
    const bool emptied = world.rules.units[unit.type].carries > 0 && !loads.contains(unit.id);
    const bool toiled = std::exchange(record.worked, unit.villager.worked) != unit.villager.worked;
    // A step that takes several turns counts as one.
    if (is_villager(world.rules, unit) && unit.spent > 0) ++record.since;
    if (!unit.automated || emptied || toiled ||
        (is_worker(world.rules, unit) && finished.contains(unit.tile)))
      record.states.clear();
    const std::uint64_t place = mix(mix(mix(0, world.grid.index(unit.tile)), unit.job), unit.progress);
    if (record.states.insert(mix(place, loads.contains(unit.id) ? loads[unit.id] : 0)).second)
      record.since = world.turn;
    const int still = world.turn - record.since;
    // A bench is often free for one turn, until the next in line takes it.
    const bool watched =
        is_villager(world.rules, unit) ? still > patience / 2 && still <= patience : still == patience;
    if (watched || (still > 0 && world.turn % sample_turns == 0)) suspects[unit.owner].push_back(&unit);
  }

  for (int player = 0; player < count(suspects); ++player) {
    if (suspects[player].empty()) continue;
    if (world.players[player].chart) {
      judge(known_world(world, player), player, suspects[player]);
    } else {
      judge(world, player, suspects[player]);
    }
  }
}

void Watchdog::judge(const World& world, int player, const std::vector<const Unit*>& suspects) {
  Vacancies vacancies(world, player, atlas_);
  for (const Unit* unit : suspects) {
    Record& record = records_[unit->id];
    if (!vacancies.for_unit(*unit)) {
      record.since = world.turn;
      record.states.clear();
    } else if (world.turn - record.since >= patience &&
               std::ranges::count(stalls_, unit->id, &Stall::unit) == 0) {
      stalls_.push_back({unit->id, unit->tile, world.turn});
    }
  }
}

IslandCount count_islands(const World& world) {
  const Rules& rules = world.rules;
  const Gait travellers =
      gait_of_any(world, 0, types_where(rules, &UnitType::founds) | types_where(rules, &UnitType::carries));
  const Areas islands =
      areas_where(world.grid, [&](int tile) { return !rules.terrains[world.land[tile].terrain].water; });
  const Areas ways = areas_where(world.grid, [&](int tile) { return travellers.fits(world.land[tile]); });
  std::set<int> settled;
  std::set<int> reached;
  for (const City& city : world.cities) {
    if (islands.of[city.tile] >= 0) settled.insert(islands.of[city.tile]);
    reached.insert(ways.of[city.tile]);
  }
  for (const Unit& unit : world.units) {
    if (rules.units[unit.type].founds) reached.insert(ways.of[unit.tile]);
  }
  std::set<int> habitable = settled;
  const Sites sites(world);
  for (int tile = 0; tile < world.grid.size(); ++tile) {
    if (ways.of[tile] >= 0 && reached.contains(ways.of[tile]) && sites.open(world.grid.tile(tile)))
      habitable.insert(islands.of[tile]);
  }
  return {count(settled), count(habitable)};
}

}  // namespace reeve
