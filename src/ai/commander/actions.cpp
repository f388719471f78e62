// The actions. Each either does something, or hands over to another.
#include "ai/commander/staff.hpp"
#include "base/util.hpp"

namespace reeve::war {
namespace {

/// The action to hand over to, if any.
using Next = std::optional<Action>;

/// One action, and those that it hands over to.
class Orders {
 public:
  Orders(Staff& staff, CommanderNotes& notes)
      : staff_(staff), rules_(staff.rules().war), genome_(*staff.side().genome), notes_(notes) {}

  Next take(Action action) {
    const bool handed_over = visited_ != 0;
    if (visited(action)) action = Action::nothing;
    visited_ |= only(static_cast<int>(kind_of(action)));
    if (named_by(action) >= 0) named_ |= only(named_by(action));
    notes_.steps.push_back({kind_of(action), handed_over});
    return perform(action);
  }

  /// Where the last action wants a force sent, or -1. It is told once.
  [[nodiscard]] int take_target() { return std::exchange(target_, -1); }
  /// What follows if that cannot be done.
  Next fall_short() { return make_a_unit(); }

 private:
  [[nodiscard]] static Action kind_of(Action action) { return std::min(action, Action::make_named); }
  [[nodiscard]] bool visited(Action action) const {
    return named_by(action) >= 0 ? has(named_, named_by(action)) : has(visited_, static_cast<int>(action));
  }
  [[nodiscard]] bool builds(Facility kind) const { return is_buildable(rules_, kind); }

  Next perform(Action action) {
    const auto past = [&](Action first) { return static_cast<int>(action) - static_cast<int>(first); };
    switch (action) {
      case Action::seize_location: return seize_location();
      case Action::seize_metal: return seize_metal();
      case Action::make_worker: return make_worker();
      case Action::make_tank: return make_in_role(rules_.tank);
      case Action::make_air: return make_in_role(rules_.air);
      case Action::make_anti_air: return make_in_role(rules_.anti_air);
      case Action::fortify_location: return fortify(held_locations(), Action::seize_location);
      case Action::fortify_resource: return fortify(harvesters(), Action::seize_metal);
      case Action::fortify_city: return fortify(staff_.front.cities(), Action::found_city);
      case Action::clear_queue: return clear_queue();
      case Action::raise_win_threshold: return scale(staff_.resolve.win_threshold, 110, win_gene);
      case Action::lower_win_threshold: return scale(staff_.resolve.win_threshold, 90, win_gene);
      case Action::reset_win_threshold: return reset(staff_.resolve.win_threshold, win_gene);
      case Action::raise_turns_threshold: return scale(staff_.resolve.turns_threshold, 120, turns_gene);
      case Action::lower_turns_threshold: return scale(staff_.resolve.turns_threshold, 80, turns_gene);
      case Action::reset_turns_threshold: return reset(staff_.resolve.turns_threshold, turns_gene);
      case Action::found_city: return found_city();
      case Action::nothing: return {};
      case Action::make_best: return after(procure_best(staff_));
      case Action::assault: return assault(staff_) ? Next{} : Action::attack_weakest_military;
      default: break;
    }
    if (const int place = named_by(action); place >= 0)
      return make(named(staff_.rules().units, genome_.types[place]));
    if (action < Action::harass_1) return strike(opponent(past(Action::attack_1)), Facility::city);
    return strike(opponent(past(Action::harass_1)), Facility::harvester);
  }

  Next scale(int& threshold, int percent, const Gene& gene) const {
    const int scaled = (threshold * percent + 50) / 100;
    threshold =
        std::clamp(scaled != threshold ? scaled : threshold + (percent > 100 ? 1 : -1), gene.low, gene.high);
    return genome_.fallback;
  }

  Next reset(int& threshold, const Gene& gene) const {
    threshold = genome_.*gene.value;
    return genome_.fallback;
  }

  // Production.

  /// What follows from a step of a build order.
  Next after(const Purchase& purchase, bool named = true) {
    if (named) notes_.steps.back().type = purchase.type;
    if (purchase.outcome == Outcome::impossible) return genome_.fallback;
    if (purchase.outcome == Outcome::short_of_means) return Action::seize_metal;
    return purchase.outcome == Outcome::short_of_power ? make_power() : Next{};
  }

  Next make(int type) {
    return type < 0 ? genome_.fallback : after(procure(staff_, type, {true, wanted_at_}));
  }

  Next make_worker() {
    if (rules_.worker < 0) return make(gatherer_to_make(staff_));
    const Purchase purchase = procure(staff_, rules_.worker, {.wanted_at = wanted_at_});
    const bool short_of =
        purchase.outcome == Outcome::short_of_means || purchase.outcome == Outcome::short_of_power;
    return short_of && staff_.army.count_free(false) == 0 ? genome_.fallback : after(purchase, false);
  }

  /// One that could never get to the enemy is made only for defence.
  Next make_in_role(int type) {
    if (!staff_.roster.has_roles && (staff_.roster.fighters & staff_.roster.for_sale) != 0)
      return Action::make_best;
    if (type < 0) return genome_.fallback;
    if (staff_.front.threatened().empty() && !gets_to_enemy(staff_, type) && !best_buys(staff_).empty() &&
        gets_to_enemy(staff_, best_buys(staff_)[0].type))
      return Action::make_best;
    return after(procure(staff_, type, {.wanted_at = wanted_at_}), false);
  }

  Next make_a_unit() {
    std::array<Action, 3> choices{};
    int size = 0;
    Set others = staff_.roster.fighters & staff_.roster.for_sale;
    for (const auto& [type, action] :
         {std::pair(rules_.tank, Action::make_tank), std::pair(rules_.air, Action::make_air),
          std::pair(rules_.anti_air, Action::make_anti_air)}) {
      if (type < 0) continue;
      choices[size++] = action;
      others &= ~only(type);
    }
    if (others != 0) return Action::make_best;
    return size == 0 ? genome_.fallback : choices[staff_.resolve.random.below(size)];
  }

  Next clear_queue() {
    if (!staff_.treasury.queue.empty()) staff_.walker.commands.emplace_back(ClearQueue{});
    for (const Produce& order : staff_.treasury.queue) account_for(staff_, order.type, -1);
    staff_.treasury.queue.clear();
    return genome_.fallback;
  }

  // Building.

  /// A worker sets out if the metal will be there by the time that it is.
  Next build(WarUnit& worker, Facility kind, int tile, Next if_short) {
    const std::int64_t turns = staff_.marcher.distance(worker, tile) / std::max(1, worker.type->moves);
    if (staff_.treasury.spendable() + turns * staff_.treasury.accounts().income < rules_.of(kind).cost)
      return if_short;
    staff_.army.assign(worker, {.aim = Aim::construct, .facility = kind}, tile);
    return {};
  }

  Next send_builder(Facility kind, int tile, Next if_short) {
    wanted_at_ = tile;
    WarUnit* worker = staff_.army.nearest_free(tile, false);
    return worker == nullptr ? Action::make_worker : build(*worker, kind, tile, if_short);
  }

  [[nodiscard]] WarUnit* free_worker(const auto& test) const {
    const auto found = std::ranges::find_if(
        staff_.army.units(), [&](const WarUnit& unit) { return unit.free() && unit.builder && test(unit); });
    return found == staff_.army.units().end() ? nullptr : &*found;
  }

  [[nodiscard]] bool on_deposit(const WarUnit& unit) const {
    return bears(staff_.world().land[unit.at], rules_.deposit);
  }

  Next seize_metal() {
    if (const int type = earner_to_make(staff_); type >= 0) {
      // With nobody to gather, there is nothing else worth saving for.
      if (staff_.treasury.accounts().income == 0 && staff_.resolve.saving_for >= 0)
        staff_.treasury.set_aside_for(staff_.rules().units[std::exchange(staff_.resolve.saving_for, -1)], -1);
      notes_.steps.back().type = procure(staff_, type, {.saves = true}).type;
      return {};
    }
    if (!builds(Facility::harvester)) return has_trades(staff_) ? Next{} : genome_.fallback;
    WarUnit* there = free_worker([&](const WarUnit& unit) {
      return on_deposit(unit) && !staff_.front.marked(unit.at, any_building | planned) &&
             deposit_income(staff_, unit.at) > 0;
    });
    if (there != nullptr) return build(*there, Facility::harvester, there->at, {});
    const int deposit = best_deposit(staff_);
    return deposit < 0 ? Next{} : send_builder(Facility::harvester, deposit, {});
  }

  Next make_power() {
    if (!builds(Facility::plant)) return genome_.fallback;
    WarUnit* worker = free_worker([&](const WarUnit& unit) { return !on_deposit(unit); });
    if (worker == nullptr) worker = free_worker([](const WarUnit&) { return true; });
    if (worker == nullptr) return Action::make_worker;
    const int site = plant_site(staff_, *worker);
    return site < 0 ? Next{} : build(*worker, Facility::plant, site, Action::seize_metal);
  }

  Next found_city() {
    if (!builds(Facility::city)) return make(depot_to_make(staff_));
    if (staff_.army.count_free(false) == 0) return Action::make_worker;
    const int site = best_city_site(staff_);
    return site < 0 ? genome_.fallback : send_builder(Facility::city, site, Action::seize_metal);
  }

  // Holding ground.

  Next send_guard(int tile) {
    wanted_at_ = tile;
    WarUnit* unit = staff_.army.nearest_free(tile, true);
    if (unit == nullptr) return make_a_unit();
    staff_.army.assign(*unit, {.aim = Aim::guard}, tile);
    return {};
  }

  [[nodiscard]] bool holds(int tile) const {
    return std::ranges::any_of(staff_.army.units(), [&](const WarUnit& unit) {
      return unit.post == tile && unit.doing(Aim::guard);
    });
  }

  [[nodiscard]] std::vector<int> held_locations() const {
    std::vector<int> held = staff_.front.locations();
    std::erase_if(held, [&](int tile) { return !holds(tile); });
    return held;
  }

  [[nodiscard]] std::vector<int> harvesters() const {
    std::vector<int> tiles;
    for (const Structure& one : staff_.world().structures) {
      if (one.owner == staff_.player() && one.kind == Facility::harvester)
        tiles.push_back(staff_.front.index(one.tile));
    }
    return tiles;
  }

  Next seize_location() {
    std::vector<int> locations = staff_.front.locations();
    const Distances& remoteness = staff_.theatre.land_steps(staff_.front.homes());
    const auto overseas = [&](int tile) { return remoteness[tile] == no_way; };
    std::erase_if(locations, overseas);
    for (int spread = genome_.spread - 1; locations.empty() && spread >= 1; --spread) {
      locations = staff_.front.locations(spread);
      std::erase_if(locations, overseas);
    }
    if (locations.empty()) return visited(genome_.fallback) ? Action::seize_metal : genome_.fallback;
    std::erase_if(locations, [&](int tile) { return holds(tile); });
    if (locations.empty()) return genome_.fallback;
    const auto enemy_holds = [&](int tile) {
      return staff_.front.marked(tile, enemy_city) || staff_.front.threat()[tile] > 0;
    };
    const int tile =
        least_by(locations, [&](int one) { return std::pair(enemy_holds(one), remoteness[one]); });
    if (!enemy_holds(tile)) return send_guard(tile);
    target_ = tile;
    return {};
  }

  /// Whether `WorkerAi` has been asked for a fortress on a tile, or never could build one there.
  [[nodiscard]] bool requested(int tile) const {
    const auto is_it = [&](const JobRequest& one) {
      return one.job == rules_.fortify && staff_.front.index(one.tile) == tile;
    };
    const Player& player = staff_.world().players[staff_.player()];
    const Land& land = staff_.world().land[tile];
    return std::ranges::any_of(player.workers.requests, is_it) ||
           std::ranges::any_of(staff_.resolve.requests, is_it) ||
           is_foreign(staff_.world(), staff_.player(), land.owner) ||
           !job_fits(staff_.rules(), land, staff_.rules().jobs[rules_.fortify],
                     situation_of(staff_.world(), staff_.theatre.tile(tile), player.traits,
                                  staff_.front.marked(tile, own_city)));
  }

  Next fortify(const std::vector<int>& sites, Action with_none) {
    if (!builds(Facility::fortress) && rules_.fortify < 0) return make(tower_to_make(staff_));
    const int site = weakest_site(staff_, sites);
    if (site < 0) return with_none;
    const Tile tile = staff_.theatre.tile(site);
    if (staff_.front.marked(site, planned) || site_fault(staff_.world(), Facility::fortress, tile) != nullptr)
      return send_guard(site);
    if (builds(Facility::fortress)) return send_builder(Facility::fortress, site, Action::seize_metal);
    if (requested(site)) return send_guard(site);
    staff_.resolve.requests.push_back({tile, rules_.fortify});
    return {};
  }

  // Striking.

  /// By its place among the seven attacks: three seats, then the strongest and weakest. -1 if there is none.
  [[nodiscard]] int opponent(int place) {
    const int players = count(staff_.treasury.ledgers);
    if (place < 3) {
      const int other = (staff_.player() + place + 1) % players;
      return place + 1 < players && staff_.front.is_opponent(other) ? other : -1;
    }
    const auto measure = [&](int player) {
      const Ledger& ledger = staff_.treasury.ledgers[player];
      return (place % 2 == 1 ? ledger.military : ledger.income) * (place < 5 ? 1 : -1);
    };
    int best = -1;
    for (int other = 0, ties = 0; other < players; ++other) {
      if (!staff_.front.is_opponent(other) || (best >= 0 && measure(other) < measure(best))) continue;
      ties = best >= 0 && measure(other) == measure(best) ? ties + 1 : 1;
      if (staff_.resolve.random.below(ties) == 0) best = other;
    }
    return best;
  }

  Next strike(int opponent, Facility kind) {
    if (opponent < 0 || (kind == Facility::harvester && rules_.deposit < 0 && staff_.roster.gatherers == 0))
      return genome_.fallback;
    if (staff_.army.count_free(true) == 0) return make_a_unit();
    target_ = choose_target(staff_, opponent, kind);
    return target_ < 0 ? genome_.fallback : Next{};
  }

  Staff& staff_;
  const WarRules& rules_;
  const Genome& genome_;
  CommanderNotes& notes_;
  Set visited_ = 0;
  Set named_ = 0;       ///< The genome's types that this decision has tried to make.
  int wanted_at_ = -1;  ///< Where this decision needs a unit, if it knows.
  int target_ = -1;
};

}  // namespace

Steps take_action(Staff& staff, CommanderNotes& notes, Action first) {
  Orders orders(staff, notes);
  for (Next action = first; action;) {
    if (action == Action::seize_location || action == Action::fortify_location)
      co_yield staff.front.survey_locations();
    action = orders.take(*action);
    co_yield work_per_action;
    const int target = orders.take_target();
    if (target < 0) continue;
    bool sent = false;
    co_yield send_force(staff, target, sent);
    if (!sent) action = orders.fall_short();
  }
}

}  // namespace reeve::war
