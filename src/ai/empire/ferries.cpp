// A ferry's turn. Its calls follow from its passengers' tasks, so the two cannot disagree.
#include "ai/empire/escorts.hpp"
#include "base/util.hpp"

namespace reeve {
namespace {

class Skipper {
 public:
  Skipper(Empire& empire, EmpireUnit& ferry)
      : empire_(empire), world_(empire.world), ferry_(ferry), riders_(riders(empire, ferry)) {}

  void run() {
    const Courage courage(empire_, is_escorted(empire_, ferry_));
    exchange();
    if (!ferry_.advised) return;
    list_calls();
    while (ferry_.doing(Aim::call) && sail_to_call()) list_calls();
    if (ferry_.doing(Aim::call)) return;
    if (std::ranges::none_of(riders_, &EmpireUnit::advised)) return spend_leisure();
    ferry_.tasks.clear();
  }

 private:
  [[nodiscard]] int steps_to(Tile tile) const { return world_.grid.steps(ferry_.tile, tile); }

  /// Takes on and sets down whoever can be, where the ferry is now.
  void exchange() {
    for (EmpireUnit* rider : riders_) {
      rider->ride(ferry_);
      if (rider->left <= 0) continue;
      if (rider->ferry && rider->doing(Aim::land) && steps_to(rider->tasks[0].tile) == 1) {
        empire_.walker.press_on(*rider, std::array{world_.grid.index(rider->tasks[0].tile)});
        if (rider->ferry) continue;
        rider->tasks.erase(rider->tasks.begin());
        walk(empire_, *rider);
      } else if (!rider->ferry && is_booked(*rider) && can_board(*rider, rider->tile, ferry_.tile)) {
        empire_.walker.leave(*rider);
        empire_.walker.command(*rider, Board{rider->real->id, ferry_.real->id});
        rider->tasks.erase(rider->tasks.begin());
        rider->ferry = ferry_.real->id;
        rider->ride(ferry_);
      }
    }
    std::erase_if(riders_, [&](const EmpireUnit* rider) { return !rider->ferry && !is_booked(*rider); });
  }

  [[nodiscard]] bool can_board(const EmpireUnit& rider, Tile shore, Tile water) const {
    return is_at_hand_from(world_, *rider.real, shore, water);
  }

  [[nodiscard]] bool is_booked(const EmpireUnit& rider) const {
    return rider.doing(Aim::board) && rider.tasks[0].unit == ferry_.real->id;
  }

  /// First the call that it was making for, then those that fetch, then the rest; each kind nearest first.
  void list_calls() {
    std::vector<EmpireUnit*> order = riders_;
    std::erase_if(order,
                  [&](const EmpireUnit* rider) { return !is_booked(*rider) && !rider->doing(Aim::land); });
    std::ranges::stable_sort(order, {}, [&](const EmpireUnit* rider) {
      const Task& leg = rider->tasks[0];
      const bool current = ferry_.doing(Aim::call) && ferry_.tasks[0].unit == rider->real->id &&
                           ferry_.tasks[0].tile == leg.tile;
      return std::tuple(!current, leg.aim == Aim::land, steps_to(leg.tile));
    });
    if (!order.empty() || ferry_.doing(Aim::call)) ferry_.tasks.clear();
    for (const EmpireUnit* rider : order) {
      const Task& leg = rider->tasks[0];
      const int turn = std::max(world_.turn, leg.finish);
      ferry_.tasks.push_back({.aim = Aim::call,
                              .tile = leg.tile,
                              .arrive = turn,
                              .finish = turn,
                              .reason = {Why::passenger},
                              .unit = rider->real->id});
    }
  }

  /// Whether the call was dealt with, and so the next may be made in this turn.
  bool sail_to_call() {
    const Task call = ferry_.tasks[0];
    EmpireUnit& rider = *empire_.find(call.unit);
    const Aim leg = rider.tasks[0].aim;
    const auto beside = [&](int tile) {
      const int steps = world_.grid.steps(world_.grid.tile(tile), call.tile);
      if (leg == Aim::board) return steps <= 1 && can_board(rider, call.tile, world_.grid.tile(tile));
      return steps == 1 && empire_.ground.cost(*rider.gait, tile, world_.grid.index(call.tile)) != no_step;
    };
    if (ferry_.left <= 0) return false;
    const auto way = course(beside, call.tile);
    if (!way) {
      reroute(empire_, rider);
      list_calls();
      return false;
    }
    if (holds_back(empire_, ferry_, call.tile, count(*way))) return false;
    std::span<const int> rest = in_step(empire_, ferry_, *way);
    while (rider.doing(leg) && empire_.walker.advance(ferry_, rest)) exchange();
    if (rider.doing(leg)) empire_.walker.follow(ferry_, rest);
    if (rider.doing(leg) && rider.tasks[0].tile == call.tile) {
      list_calls();
      return false;
    }
    return true;
  }

  std::optional<std::vector<int>> course(const std::function<bool(int)>& goal,
                                         std::optional<Tile> near = {}) {
    return empire_.walker.course(ferry_, goal, near);
  }

  /// With nobody to carry it explores, or else lies in port, where it blocks no strait.
  void spend_leisure() {
    const auto port = [&](int tile) {
      const Ground& ground = empire_.ground;
      return ground.own_city(tile) && !ground.barred(tile) &&
             (tile == ferry_.at || ground.has_room(*ferry_.gait, tile));
    };
    const auto unexplored = [&](int tile) {
      return empire_.ground.frontier(tile) && !spoken_for(empire_, ferry_, world_.grid.tile(tile));
    };
    const bool at_rest = ferry_.doing(Aim::go) && ferry_.tasks[0].reason.why == Why::home;
    const bool curious = empire_.ground.foggy() && (!at_rest || empire_.reviewing());
    if (!due(empire_, ferry_) || (curious && make_for(Why::explore, unexplored)) || make_for(Why::home, port))
      return;
    // With no port it may still be the only link between two lands, so it is kept unless a border holds it.
    const bool moored = !empire_.ground.simple(*ferry_.gait) &&
                        course([&](int tile) { return empire_.ground.own_city(tile); });
    const bool useless =
        empire_.ground.foreign(ferry_.at) || (!moored && has(world_.rules.cities.builds, ferry_.real->type));
    if (!useless || !riders_.empty()) ferry_.tasks.clear();
    strand(empire_, ferry_);
  }

  bool make_for(Why why, const std::function<bool(int)>& suits) {
    std::optional<std::vector<int>> way;
    if (ferry_.doing(Aim::go) && ferry_.tasks[0].reason.why == why) {
      const int goal = world_.grid.index(ferry_.tasks[0].tile);
      if (suits(goal)) way = course([&](int tile) { return tile == goal; }, ferry_.tasks[0].tile);
    }
    if (!way) way = course(suits);
    if (!way) return false;
    const int turn = world_.turn + count(*way) / std::max(1, ferry_.type->moves);
    const Tile goal = way->empty() ? ferry_.tile : world_.grid.tile(way->back());
    ferry_.tasks = {{.aim = Aim::go, .tile = goal, .arrive = turn, .finish = turn, .reason = {why}}};
    empire_.walker.follow(ferry_, *way);
    return true;
  }

  Empire& empire_;
  const World& world_;
  EmpireUnit& ferry_;
  std::vector<EmpireUnit*> riders_;
};

}  // namespace

Steps sail_ferries(Empire& empire) {
  for (EmpireUnit& unit : empire.units) {
    if (unit.type->carries == 0) continue;
    Skipper(empire, unit).run();
    co_yield Empire::work_per_unit;
  }
}

}  // namespace reeve
