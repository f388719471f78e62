#include "ai/empire/escorts.hpp"

#include "base/util.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

/// Each one tried costs a search, and one that is farther off would come too late to matter.
constexpr int most_candidates = 4;

EmpireUnit* escort_of(Empire& empire, UnitId ward) {
  const auto found = std::ranges::find_if(empire.escorts, [&](const EmpireUnit* unit) {
    return unit->doing(Aim::escort) && unit->tasks[0].unit == ward;
  });
  return found == empire.escorts.end() ? nullptr : *found;
}

bool may_share(const EmpireUnit& escort, const EmpireUnit& ward) {
  return escort.gait->stack != ward.gait->stack || escort.gait->most > 1;
}

/// To its ward's tile, or beside it if it cannot stay there.
std::optional<std::vector<int>> way_to_ward(Empire& empire, const EmpireUnit& escort,
                                            const EmpireUnit& ward) {
  const Ground& ground = empire.ground;
  const Gait& gait = *escort.gait;
  const bool room = escort.at == ward.at || (ground.open(gait, ward.at) && ground.has_room(gait, ward.at));
  const auto there = [&](int tile) {
    if (room) return tile == ward.at;
    return empire.world.grid.steps(empire.world.grid.tile(tile), ward.tile) == 1 &&
           (tile == escort.at || ground.has_room(gait, tile));
  };
  return empire.walker.course(escort, there, ward.tile);
}

/// Where a settler is bound for on foot, or a ferry with its first passenger.
const Task* errand_of(Empire& empire, EmpireUnit& ward) {
  if (ward.type->carries == 0) return ward.ferry ? nullptr : ward.goal();
  for (EmpireUnit* rider : riders(empire, ward)) {
    if (rider->ferry && rider->goal() != nullptr) return rider->tasks.data();
  }
  return nullptr;
}

/// Keeps its task up to date. False if that is over.
bool stays_on(Empire& empire, Task& duty, EmpireUnit& ward) {
  const Task* errand = errand_of(empire, ward);
  duty.tile = errand != nullptr ? errand->tile : ward.tile;
  duty.arrive = duty.finish = std::max(empire.world.turn, errand != nullptr ? errand->finish : 0);
  return duty.reason.why == Why::ordered || (empire.policy.escorts && errand != nullptr);
}

bool is_idle_soldier(const EmpireUnit& unit) {
  return unit.type->range > 0 && unit.gait->full > 0 && unit.real->automated && !unit.advised &&
         !unit.ferry && unit.real->tasks.empty() && unit.real->job < 0;
}

class Recruiter {
 public:
  explicit Recruiter(Empire& empire) : empire_(empire), world_(empire.world) {
    for (EmpireUnit& unit : empire.units) {
      if (is_idle_soldier(unit)) idle_.push_back(&unit);
    }
  }

  Steps run() {
    for (EmpireUnit& unit : empire_.units) {
      if (idle_.empty() || !is_held_up(unit)) continue;
      const std::vector<Task> before = unit.tasks;
      if (!(unit.ferry ? help_at_sea(unit) : help_ashore(unit))) unit.tasks = before;
      co_yield Empire::work_per_unit;
    }
  }

 private:
  /// On the turns on which it has looked for a way in vain. So an enemy is the cause if courage finds one.
  [[nodiscard]] bool is_held_up(EmpireUnit& unit) const {
    if (!unit.doing(Aim::wait) || unit.type->carries > 0 || is_escorted(empire_, unit)) return false;
    const Task& wait = unit.tasks[0];
    if (unit.goal() == nullptr)
      return unit.type->founds && unit.real->automated && wait.arrive == world_.turn;
    return (unit.ferry || unit.type->founds) &&
           (wait.arrive == world_.turn || (wait.finish - world_.turn) % 2 == 0);
  }

  /// A settler that has no site, since the enemy is on the way to them all, takes the best.
  bool plan_bravely(EmpireUnit& unit, bool by_sea) {
    const Courage courage(empire_, true);
    if (unit.goal() == nullptr) {
      const std::vector<Site> best = rank_sites(empire_, unit, 1);
      if (best.empty()) return false;
      unit.tasks.push_back(
          {.aim = Aim::settle, .tile = best[0].tile, .reason = {Why::output, {}, best[0].worth}});
    }
    reroute(empire_, unit, by_sea);
    return !unit.tasks.empty() && !unit.doing(Aim::wait);
  }

  bool help_ashore(EmpireUnit& settler) {
    if (!plan_bravely(settler, true)) return false;
    if (settler.doing(Aim::board) && may_embark(settler)) return true;
    if (settler.doing(Aim::board) && !plan_bravely(settler, false)) return false;
    const Courage courage(empire_, true);
    const int goal = world_.grid.index(settler.tasks[0].tile);
    return empire_.walker.reach(settler, goal) && hire(settler, empire_.walker.way_to(goal), settler);
  }

  /// Where only the crossing is dangerous it sets out alone, if a ship is there for its ferry to call on.
  bool may_embark(const EmpireUnit& settler) {
    const auto patrols = [&](const Sea& sea) {
      return empire_.tools.atlas.touches(sea, settler.tasks[0].tile) &&
             std::ranges::any_of(idle_, [&](const EmpireUnit* ship) {
               const Set waters = empire_.ground.gait(sea.type).terrains;
               return sea.holds(ship->tile) && (ship->gait->terrains & waters) == waters;
             });
    };
    return std::ranges::any_of(empire_.tools.atlas.seas(), patrols) &&
           !empire_.ground.dangerous(world_.grid.index(settler.tasks[1].tile)) &&
           empire_.walker.reach(settler, world_.grid.index(settler.tasks[0].tile));
  }

  bool help_at_sea(EmpireUnit& passenger) {
    EmpireUnit& ferry = *empire_.find(passenger.ferry);
    if (!ferry.advised || !plan_bravely(passenger, true)) return false;
    const Courage courage(empire_, true);
    const Tile beach = passenger.tasks[0].tile;
    const auto way = empire_.walker.course(
        ferry, [&](int tile) { return world_.grid.steps(world_.grid.tile(tile), beach) == 1; }, beach);
    return way && hire(ferry, *way, passenger);
  }

  /// The nearest that can come to a ward and go all its way. The traveller's journey is put off until then.
  bool hire(EmpireUnit& ward, const std::vector<int>& way, EmpireUnit& traveller) {
    std::vector<EmpireUnit*> able = idle_;
    std::erase_if(able, [&](const EmpireUnit* unit) {
      return !std::ranges::all_of(way, [&](int tile) { return empire_.ground.bears(*unit->gait, tile); });
    });
    std::ranges::stable_sort(
        able, {}, [&](const EmpireUnit* unit) { return world_.grid.steps(unit->tile, ward.tile); });
    for (EmpireUnit* escort : std::span(able).first(std::min(count(able), most_candidates))) {
      const auto approach = way_to_ward(empire_, *escort, ward);
      if (!approach) continue;
      const int delay = 1 + (approach->empty() ? 0 : empire_.walker.turns(approach->back()));
      for (Task* leg = traveller.tasks.data(); leg <= traveller.goal(); ++leg) {
        leg->arrive += delay;
        leg->finish += delay;
      }
      enlist(*escort, ward);
      return true;
    }
    return false;
  }

  /// It sets out on the next turn, since a commander may have moved it in this one.
  void enlist(EmpireUnit& escort, EmpireUnit& ward) {
    const Why why = ward.type->carries > 0 ? Why::passenger : Why::output;
    escort.advised = true;
    escort.tasks = {{.aim = Aim::escort, .reason = {why}, .unit = ward.real->id}};
    stays_on(empire_, escort.tasks[0], ward);
    empire_.escorts.push_back(&escort);
    std::erase(idle_, &escort);
  }

  Empire& empire_;
  const World& world_;
  std::vector<EmpireUnit*> idle_;
};

}  // namespace

bool is_escorted(Empire& empire, const EmpireUnit& unit) {
  const auto storms = [](const EmpireUnit* one) {
    return !one->tasks.empty() && one->tasks.back().aim == Aim::attack;
  };
  if (storms(&unit)) return true;
  if (unit.type->carries > 0 && has_war(empire.world.rules)) {
    const std::vector<EmpireUnit*> party = riders(empire, unit);
    if (!party.empty() && std::ranges::all_of(party, storms)) return true;
  }
  return escort_of(empire, unit.ferry ? unit.ferry : unit.real->id) != nullptr;
}

bool is_guarded(Empire& empire, const EmpireUnit& unit) {
  const EmpireUnit* escort = escort_of(empire, unit.real->id);
  return escort != nullptr && empire.world.grid.steps(escort->tile, unit.tile) <= 1;
}

/// The escort is taken to tread in its ward's steps: to the same tile if both fit there, else one behind.
std::span<const int> in_step(Empire& empire, const EmpireUnit& unit, std::span<const int> way) {
  EmpireUnit* escort = escort_of(empire, unit.real->id);
  if (escort == nullptr) return way;
  if (!is_guarded(empire, unit)) return {};
  const bool abreast = may_share(*escort, unit);
  int at = escort->at;
  int left = escort->left;
  const auto tread = [&](int tile) {
    if (tile == at) return true;
    if (left <= 0 || empire.ground.obstacle(*escort->gait, at, tile) != Obstacle::none) return false;
    left -= empire.ground.cost(*escort->gait, std::exchange(at, tile), tile);
    return true;
  };
  int steps = 0;
  while (steps < count(way) && tread(steps == 0 ? unit.at : way[steps - 1]) &&
         (!abreast || tread(way[steps])))
    ++steps;
  // One that cannot follow at all would hold its ward for ever.
  if (steps == 0 && !way.empty() && left == escort->gait->full) escort->tasks.erase(escort->tasks.begin());
  return way.first(steps);
}

Steps gather_escorts(Empire& empire) {
  for (EmpireUnit* escort : empire.escorts) {
    if (!escort->doing(Aim::escort)) continue;
    co_yield Empire::work_per_unit;
    const Courage courage(empire, true);
    EmpireUnit* ward = empire.find(escort->tasks[0].unit);
    const bool needed = ward != nullptr && ward != escort && !ward->gone && !escort->ferry &&
                        stays_on(empire, escort->tasks[0], *ward);
    const auto way = needed ? way_to_ward(empire, *escort, *ward) : std::nullopt;
    way ? empire.walker.press_on(*escort, *way) : void(escort->tasks.erase(escort->tasks.begin()));
  }
}

Steps call_escorts(Empire& empire) {
  if (!empire.policy.escorts || empire.world.players[empire.player].enemies == 0) co_return;
  Recruiter recruiter(empire);
  co_yield recruiter.run();
}

}  // namespace reeve
