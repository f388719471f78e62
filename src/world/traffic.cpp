#include "world/traffic.hpp"

#include <atomic>
#include <set>

#include "world/expansion.hpp"
#include "world/ground/maps.hpp"
#include "world/lanes.hpp"
#include "world/movement.hpp"
#include "world/war/war.hpp"

namespace reeve {

struct detail::TrafficNotes::Kept {
  std::uint64_t ground = 0;
  std::map<int, Traffic> lanes;
  std::atomic_flag taken;  ///< Copies of a world may end their turns on different threads.
};

namespace {

/// One lane for one turn.
class Mirror {
 public:
  Mirror(World& world, const Lanes& lanes, int lane, Traffic& traffic)
      : world_(world), lanes_(lanes), lane_(lane), traffic_(traffic) {}

  /// With `new_ground`, those that found no way try again.
  void play(bool new_ground, Events& events) {
    catch_up();
    give_orders(new_ground);
    for (int tick = 0; tick < lanes_.ticks(); ++tick) {
      const TrafficReport report = traffic_.tick();
      for (const UnitId id : report.stepped) step(*world_.find(id), tick, events);
      for (const UnitId id : report.arrived) arrive(*world_.find(id));
    }
  }

 private:
  [[nodiscard]] const MoverSettings* settings_of(const Unit& unit) const {
    const Lanes::Seat* seat = lanes_.of(unit);
    return seat != nullptr && seat->lane == lane_ ? &seat->settings : nullptr;
  }

  /// Those of other lanes are in this one as a unit that holds for each tile, with ids that count down from
  /// the last.
  [[nodiscard]] std::map<UnitId, Tile> bystanders() const {
    std::map<UnitId, Tile> tiles;
    if (!lanes_.apart()) return tiles;
    const Rules& rules = world_.rules;
    const Unit& own =
        *std::ranges::find_if(world_.units, [&](const Unit& unit) { return settings_of(unit) != nullptr; });
    for (const Unit& unit : world_.units) {
      const bool in_the_way =
          is_foreign(world_, own.owner, unit.owner)
              ? level_of(rules, unit.type) == level_of(rules, own.type)
              : unit.owner != own.owner && stack_of(rules, unit.type) == stack_of(rules, own.type);
      if (!in_the_way || unit.aboard) continue;
      for_each_under(world_.grid, unit.tile, size_of(world_, unit), [&](Tile tile) {
        tiles[{std::numeric_limits<std::int64_t>::max() - 1 - world_.grid.index(tile)}] = tile;
      });
    }
    return tiles;
  }

  [[nodiscard]] bool is_in_place(const Mover& mover) const {
    const Unit* unit = world_.find(mover.id);
    const MoverSettings* settings = unit != nullptr ? settings_of(*unit) : nullptr;
    return settings != nullptr && unit->tile == mover.tile &&
           settings->movement_class == mover.settings.movement_class;
  }

  void catch_up() {
    const std::map<UnitId, Tile> held = bystanders();
    for (const UnitId id : traffic_.units()) {
      if (!held.contains(id) && !is_in_place(*traffic_.find(id))) traffic_.remove(id);
    }
    for (const Unit& unit : world_.units) {
      const MoverSettings* settings = settings_of(unit);
      if (settings == nullptr) continue;
      traffic_.find(unit.id) != nullptr ? traffic_.change(unit.id, *settings) : enter(unit, *settings);
    }
    for (const auto& [id, tile] : held) {
      if (traffic_.find(id) != nullptr ||
          traffic_.add(id, tile, {.team = -1, .movement_class = traffic_.classes() - 1}))
        traffic_.hold(id);
    }
  }

  /// Traffic has room for one unit a tile. Of several friends on one, that is one who has somewhere to go.
  void enter(const Unit& unit, const MoverSettings& settings) {
    const Mover* mover = traffic_.at(unit.tile, traffic_.layer(settings.movement_class));
    const Unit* other = mover != nullptr ? world_.find(mover->id) : nullptr;
    if (other != nullptr && is_sent(world_, unit) && !is_sent(world_, *other)) traffic_.remove(other->id);
    admit(traffic_, unit, settings);
  }

  [[nodiscard]] OrderOptions options_for(const Task& task) const {
    int turns = 0;
    for_each_in(world_.land[task.tile].features,
                [&](int feature) { turns = std::max(turns, world_.rules.features[feature].dock); });
    return {.use_ticks = task.aim == Aim::go && !task.unit ? turns * lanes_.ticks() : 0};
  }

  /// The patrolling units of one player and type.
  struct Squadron {
    std::vector<Unit*> under_way;
    std::vector<Unit*> waiting;
  };

  void give_orders(bool new_ground) {
    std::map<std::pair<int, int>, Squadron> squadrons;
    for (Unit& unit : world_.units) {
      const Mover* mover = traffic_.find(unit.id);
      if (mover == nullptr) continue;
      const bool idle = unit.tasks.empty() || unit.tasks[0].reason.why == Why::home;
      const bool sent = !idle && !mover->waypoints.empty() && mover->waypoints[0].tile == unit.tasks[0].tile;
      const bool there = !idle && unit.tasks[0].aim != Aim::go && unit.tasks[0].tile == unit.tile;
      const bool blocked = mover->status == Status::unreachable;
      if (unit.spent > 0 || full_moves(world_, unit) == 0 || there ||
          (idle ? unit.job >= 0 : !is_sent(world_, unit))) {
        traffic_.hold(unit.id);
      } else if (idle) {
        if (mover->holding || !mover->waypoints.empty()) traffic_.cancel(unit.id);
      } else if (!unit.patrols) {
        if (!sent || (blocked && new_ground))
          traffic_.order(unit.id, unit.tasks[0].tile, options_for(unit.tasks[0]));
      } else if (sent && blocked) {
        traffic_.cancel(unit.id);
        end_task(unit);
      } else {
        Squadron& squadron = squadrons[{unit.owner, unit.type}];
        (sent ? squadron.under_way : squadron.waiting).push_back(&unit);
      }
    }
    for (auto& [kind, squadron] : squadrons) {
      send_after(squadron);
      if (is_ready(squadron)) set_out(squadron);
    }
  }

  /// One that has been left behind has nobody to wait for.
  void send_after(Squadron& squadron) {
    std::set<Tile> goals;
    for (const Unit* unit : squadron.under_way) goals.insert(unit->tasks[0].tile);
    const auto is_behind = [&](const Unit* unit) { return goals.contains(unit->tasks[0].tile); };
    Squadron behind;
    std::ranges::copy_if(squadron.waiting, std::back_inserter(behind.waiting), is_behind);
    std::erase_if(squadron.waiting, is_behind);
    set_out(behind);
  }

  /// It sets out together, unless one has had to wait too long. Each keeps the turn for that in its task's
  /// `finish`.
  [[nodiscard]] bool is_ready(const Squadron& squadron) const {
    // Enough for all to file over a bridge or through a dock. Longer leaves them idle while enemies hold up a
    // few.
    constexpr int least_patience = 24;
    constexpr int most_patience = 45;
    const int units = count(squadron.under_way) + count(squadron.waiting);
    const int patience = std::min(least_patience + 2 * units / 3, most_patience);
    bool overdue = false;
    for (Unit* unit : squadron.waiting) {
      int& until = unit->tasks[0].finish;
      if (until == 0 || until > world_.turn + patience) until = world_.turn + patience;
      overdue = overdue || until <= world_.turn;
    }
    return overdue || squadron.under_way.empty();
  }

  /// Stragglers leave out the place that the rest have been to.
  void set_out(const Squadron& squadron) {
    std::map<Tile, std::vector<UnitId>> groups;
    for (Unit* unit : squadron.waiting) {
      unit->tasks[0].finish = 0;
      groups[unit->tasks[0].tile].push_back(unit->id);
    }
    for (Unit* unit : squadron.under_way) {
      if (count(unit->tasks) < 2 || !groups.contains(unit->tasks[1].tile)) continue;
      end_task(*unit);
      groups[unit->tasks[0].tile].push_back(unit->id);
    }
    for (const auto& [goal, group] : groups)
      traffic_.order(group, goal, options_for(world_.find(group[0])->tasks[0]));
  }

  [[nodiscard]] bool is_halted(const Unit& unit, Tile from) {
    if (world_.rules.zones.control == Control::none) return false;
    const Ground& ground = grounds_.try_emplace(unit.owner, world_, unit.owner).first->second;
    const Gait& gait = ground.gait(unit.type);
    const auto in_zone = [&](Tile tile) { return ground.in_zone(gait, world_.grid.index(tile)); };
    return in_zone(unit.tile) &&
           (gait.control == Control::halts || (gait.control == Control::slows && in_zone(from)));
  }

  void step(Unit& unit, int tick, Events& events) {
    const Tile from = unit.tile;
    relocate(world_, unit, traffic_.find(unit.id)->tile);
    unit.spent = full_moves(world_, unit);
    events.push_back({.what = Happening::moved, .unit = unit.id, .tile = unit.tile, .value = tick});
    if (is_halted(unit, from)) traffic_.hold(unit.id);
  }

  void arrive(Unit& unit) {
    if (unit.tasks.empty() || unit.tasks[0].aim != Aim::go || unit.tasks[0].unit) return;
    ++world_.players[unit.owner].tally.waypoints;
    end_task(unit);
  }

  static void end_task(Unit& unit) {
    std::rotate(unit.tasks.begin(), unit.tasks.begin() + 1, unit.tasks.end());
    if (!unit.patrols) unit.tasks.pop_back();
  }

  World& world_;
  const Lanes& lanes_;
  int lane_;
  Traffic& traffic_;
  std::map<int, Ground> grounds_;  ///< By player, for the zones of control.
};

void press_attacks(World& world, Events& events) {
  std::set<UnitId> sunk;
  for (Unit& hunter : world.units) {
    if (hunter.tasks.empty() || hunter.tasks[0].aim != Aim::go || !hunter.tasks[0].unit ||
        sunk.contains(hunter.id))
      continue;
    const Unit* prey = world.find(hunter.tasks[0].unit);
    if (prey != nullptr && is_foreign(world, hunter.owner, prey->owner) && !has_war(world.rules)) {
      hunter.tasks[0].tile = prey->tile;
      if (gap_between(world, hunter, *prey) > std::max(1, world.rules.units[hunter.type].range)) continue;
      if (sunk.insert(prey->id).second)
        events.push_back({.what = Happening::died, .unit = prey->id, .tile = prey->tile, .cause = "sunk"});
    }
    hunter.tasks.erase(hunter.tasks.begin());
  }
  std::erase_if(world.units,
                [&](const Unit& unit) { return sunk.contains(unit.id) || sunk.contains(unit.aboard); });
}

/// The last turn's, if no copy of the world has taken them and their ground is as it was.
std::map<int, Traffic> take_kept(TrafficNotes& notes, std::uint64_t ground) {
  const std::shared_ptr<TrafficNotes::Kept> kept = std::move(notes.kept);
  if (!kept || kept->ground != ground || kept->taken.test_and_set()) return {};
  return std::move(kept->lanes);
}

/// A kept traffic serves only if it is just what restoring would give.
Traffic& resume(std::map<int, Traffic>& kept, const Lanes& lanes, int lane, const TrafficState& state) {
  if (const auto found = kept.find(lane); found != kept.end() && found->second.state() == state)
    return found->second;
  Traffic& traffic = kept.insert_or_assign(lane, lanes.traffic(lane)).first->second;
  // A state that does not fit is dropped: the tasks hold all that matters.
  static_cast<void>(traffic.restore(state));
  return traffic;
}

}  // namespace

void run_traffic(World& world, Events& events) {
  if (!is_crowded(world.rules)) return;
  const Lanes lanes(world);
  const std::vector<int> in_use = lanes.in_use();
  const bool new_ground = std::exchange(world.traffic_notes.ground, lanes.digest()) != lanes.digest();
  const auto kept = std::make_shared<TrafficNotes::Kept>();
  kept->ground = lanes.digest();
  kept->lanes = take_kept(world.traffic_notes, lanes.digest());
  std::vector<TrafficState> before =
      std::exchange(world.traffic, std::vector<TrafficState>(in_use.empty() ? 0 : in_use.back() + 1));
  before.resize(world.traffic.size());
  for (const int lane : in_use) {
    Traffic& traffic = resume(kept->lanes, lanes, lane, before[lane]);
    Mirror(world, lanes, lane, traffic).play(new_ground, events);
    world.traffic[lane] = traffic.state();
  }
  if (!in_use.empty()) world.traffic_notes.kept = kept;
  press_attacks(world, events);
}

}  // namespace reeve
