// The 32 actions. Each either does something, or hands over to another.
#include "ai/commander/staff.hpp"
#include "base/util.hpp"

namespace reeve::war {
namespace {

/// The action to hand over to, if any.
using Next = std::optional<Action>;

class Orders {
 public:
  Orders(Staff& staff, CommanderNotes& notes)
      : staff_(staff), rules_(staff.rules().war), genome_(*staff.side().genome), notes_(notes) {}

  /// One decision: an action, and those that it hands over to.
  void follow(Action first) {
    visited_ = 0;
    wanted_at_ = -1;
    for (Next action = first; action;) {
      const bool handed_over = visited_ != 0;
      if (visited(*action)) action = Action::nothing;
      visited_ |= only(static_cast<int>(*action));
      notes_.steps.push_back({*action, handed_over});
      action = perform(*action);
    }
  }

 private:
  [[nodiscard]] bool visited(Action action) const { return has(visited_, static_cast<int>(action)); }
  [[nodiscard]] bool builds(Facility kind) const { return is_buildable(rules_, kind); }

  Next perform(Action action) {
    const auto past = [&](Action first) { return static_cast<int>(action) - static_cast<int>(first); };
    switch (action) {
      case Action::seize_location: return seize_location();
      case Action::seize_metal: return seize_metal();
      case Action::make_worker: return make_worker();
      case Action::make_tank: return make_fighter(rules_.tank);
      case Action::make_air: return make_fighter(rules_.air);
      case Action::make_anti_air: return make_fighter(rules_.anti_air);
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
      default: break;
    }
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

  /// The city with the shortest queue; of those, the nearest to where the unit is wanted. A worker is not
  /// made under fire if it can be helped.
  [[nodiscard]] CityId factory(int type) const {
    const bool worker = type == rules_.worker;
    std::optional<std::tuple<bool, std::ptrdiff_t, int, CityId>> best;
    for (const City& city : staff_.world().cities) {
      if (city.owner != staff_.player() ||
          staff_.walker.ground().declined().has({OrderKind::produce, city.tile, type}))
        continue;
      const int tile = staff_.front.index(city.tile);
      const int front = staff_.front.steps_to_foe(tile);
      const int distance = wanted_at_ >= 0 ? staff_.theatre.steps(tile, wanted_at_) : worker ? -front : front;
      const std::tuple rank(worker && front <= defence_steps,
                            std::ranges::count(staff_.treasury.queue, city.id, &Produce::city), distance,
                            city.id);
      if (!best || rank < *best) best = rank;
    }
    return best ? std::get<CityId>(*best) : CityId{};
  }

  [[nodiscard]] bool affords(int type) const {
    return staff_.treasury.spendable() >= staff_.rules().units[type].arms.cost;
  }

  /// Power for one more worker is kept back, since those that it has may all be far from a plant's site.
  [[nodiscard]] bool powers(int type) const {
    Ledger accounts = staff_.treasury.accounts();
    if (type != rules_.worker && rules_.worker >= 0)
      accounts.power_used += staff_.rules().units[rules_.worker].arms.power;
    return can_power(staff_.rules(), accounts, type);
  }

  /// Under a limit on units, a few places are kept for workers.
  [[nodiscard]] bool can_queue(int type) const {
    constexpr int kept_places = 2;
    Ledger accounts = staff_.treasury.accounts();
    if (type != rules_.worker && rules_.worker >= 0)
      accounts.units += std::max(0, kept_places - accounts.workers);
    const bool allowed =
        type >= 0 && !staff_.front.cities().empty() && !at_unit_limit(staff_.rules(), accounts);
    return allowed && (staff_.walker.ground().declined().all().empty() || factory(type));
  }

  void account_for(int type, int more) {
    const Arms& arms = staff_.rules().units[type].arms;
    staff_.treasury.metal = std::min(most_metal, staff_.treasury.metal - more * arms.cost);
    staff_.treasury.accounts().power_used += more * arms.power;
    staff_.treasury.accounts().units += more;
    staff_.treasury.accounts().workers += type == rules_.worker ? more : 0;
  }

  Next enqueue(int type) {
    staff_.treasury.queue.push_back({factory(type), type});
    staff_.walker.commands.emplace_back(staff_.treasury.queue.back());
    account_for(type, 1);
    return {};
  }

  Next make_worker() {
    if (!can_queue(rules_.worker)) return genome_.fallback;
    if (affords(rules_.worker) && powers(rules_.worker)) return enqueue(rules_.worker);
    if (staff_.army.count_free(false) == 0) return genome_.fallback;
    return affords(rules_.worker) ? make_power() : Action::seize_metal;
  }

  Next make_fighter(int type) {
    if (!can_queue(type)) return genome_.fallback;
    if (!affords(type)) return Action::seize_metal;
    return powers(type) ? enqueue(type) : make_power();
  }

  Next make_a_unit() {
    std::array<Action, 3> choices{};
    int size = 0;
    if (rules_.tank >= 0) choices[size++] = Action::make_tank;
    if (rules_.air >= 0) choices[size++] = Action::make_air;
    if (rules_.anti_air >= 0) choices[size++] = Action::make_anti_air;
    return size == 0 ? genome_.fallback : choices[staff_.resolve.random.below(size)];
  }

  Next clear_queue() {
    if (!staff_.treasury.queue.empty()) staff_.walker.commands.emplace_back(ClearQueue{});
    for (const Produce& order : staff_.treasury.queue) account_for(order.type, -1);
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
        staff_.army.units(), [&](const WarUnit& unit) { return unit.free() && !unit.armed && test(unit); });
    return found == staff_.army.units().end() ? nullptr : &*found;
  }

  [[nodiscard]] bool on_deposit(const WarUnit& unit) const {
    return bears(staff_.world().land[unit.at], rules_.deposit);
  }

  Next seize_metal() {
    if (!builds(Facility::harvester)) return genome_.fallback;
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
    if (!builds(Facility::city)) return genome_.fallback;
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

  /// Steps over land from the nearest own city.
  [[nodiscard]] int remoteness(int tile) const {
    int least = no_way;
    for (const int city : staff_.front.cities())
      least = std::min(least, staff_.theatre.land_steps(city)[tile]);
    return least;
  }

  Next seize_location() {
    std::vector<int> locations = staff_.front.locations();
    const auto overseas = [&](int tile) { return remoteness(tile) == no_way; };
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
        least_by(locations, [&](int one) { return std::pair(enemy_holds(one), remoteness(one)); });
    if (!enemy_holds(tile)) return send_guard(tile);
    return send_force(staff_, tile) ? Next{} : make_a_unit();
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
    if (!builds(Facility::fortress) && rules_.fortify < 0) return genome_.fallback;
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
    if (opponent < 0 || (kind == Facility::harvester && rules_.deposit < 0)) return genome_.fallback;
    if (staff_.army.count_free(true) == 0) return make_a_unit();
    const int target = choose_target(staff_, opponent, kind);
    if (target < 0) return genome_.fallback;
    return send_force(staff_, target) ? Next{} : make_a_unit();
  }

  Staff& staff_;
  const WarRules& rules_;
  const Genome& genome_;
  CommanderNotes& notes_;
  Set visited_ = 0;
  int wanted_at_ = -1;  ///< Where this decision needs a unit, if it knows.
};

/// Each sense is asked at most once, and only when a rule gets as far as it.
int first_rule_that_holds(Staff& staff, const Genome& genome) {
  Set asked = 0;
  Set found = 0;
  const auto holds = [&](const Genome::Rule& rule) {
    const auto refuted = [&] { return ((rule.when & asked & ~found) | (rule.unless & found)) != 0; };
    for (Set left = (rule.when | rule.unless) & ~asked; left != 0 && !refuted(); left &= left - 1) {
      const int sense = std::countr_zero(left);
      asked |= only(sense);
      if (senses(staff, static_cast<Sense>(sense))) found |= only(sense);
    }
    return !refuted();
  };
  const auto rule = std::ranges::find_if(genome.rules, holds);
  return rule == genome.rules.end() ? -1 : static_cast<int>(rule - genome.rules.begin());
}

}  // namespace

void decide(Staff& staff, CommanderNotes& notes) {
  const Genome& genome = *staff.side().genome;
  const bool whim = staff.resolve.random.chance(genome.whim);
  notes.rule = whim ? -1 : first_rule_that_holds(staff, genome);
  notes.steps.reserve(4 * most_actions);
  Orders orders(staff, notes);
  if (notes.rule < 0) {
    orders.follow(whim ? static_cast<Action>(staff.resolve.random.below(action_kinds)) : genome.fallback);
  } else {
    for (const Action action : genome.rules[notes.rule].actions) orders.follow(action);
  }
  notes.win_threshold = staff.resolve.win_threshold;
  notes.turns_threshold = staff.resolve.turns_threshold;
}

}  // namespace reeve::war
