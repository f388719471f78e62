// How to fight. A unit that is near an enemy tries each thing that it could do now in a few playouts, and
// does the best; those after it see its choice (Churchill and Buro, "Portfolio greedy search", 2013). Focus
// fire, keeping out of reach, surrounding, holding a gap and retreat all come of that, and none is a rule
// here.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

/// A gatherer joins a fight only this near to it.
constexpr int gatherer_keenness = 2;
/// Those so many steps beyond the nearest enemy's reach are in the playout too.
constexpr int onlooker_steps = 3;
/// A genome's foresight is also how many tiles a unit tries, and sets how many pieces a playout has.
constexpr int pieces_per_step = 4;
constexpr int thorough_foresight = 4;
constexpr std::array enemy_conducts{Conduct::charge, Conduct::rush, Conduct::hold};
/// A unit leaves its errand only to gain one part in so many of its own value.
constexpr int soldier_duty = 24;
constexpr int labourer_duty = 8;

struct Choice {
  std::vector<int> way;
  int to = -1;      ///< Where it ends the turn.
  int target = -1;  ///< The piece that it begins to aim at.
  int busy = 0;
};

/// Steps within which two units may come to blows after one go each.
int contact_steps(const Rules& rules, const UnitType& one, const UnitType& other) {
  return std::max(reach_of(rules, one), reach_of(rules, other)) + stride_of(one) + stride_of(other) + 1;
}

/// One unit's choice, among the units around it. It is our first piece.
class Melee {
 public:
  Melee(Staff& staff, WarUnit& unit) : staff_(staff), playout_(staff.playout()), unit_(unit) {
    const std::optional<Genome>& genome = staff.side().genome;
    boldness_ = genome ? genome->boldness : Genome{}.boldness;
    foresight_ = genome ? genome->foresight : Genome{}.foresight;
    // A force that was sent at good odds presses on through an even trade.
    if (unit.doing(Aim::attack)) boldness_ += boldness_ * std::max(0, unit.task->chance - 50) / 200;
    // A fight is played step by step, so a very slow reload must not stretch it without end.
    constexpr int longest_beat = 16;
    const int beat = std::clamp(std::max(unit.type->arms.step_time, period_of(*unit.type)),
                                staff.roster.tempo, longest_beat * staff.roster.tempo);
    horizon_ = foresight_ * beat + unit.type->arms.aim_time;
  }

  void gather(int steps) {
    const std::vector<Unit>& all = staff_.world().units;
    std::array<std::vector<std::pair<int, int>>, 2> near;
    for (int index = 0; index < count(all); ++index) {
      const int apart = staff_.theatre.steps(unit_.at, staff_.front.index(all[index].tile));
      if (apart >= steps + size_of(staff_.world(), all[index]) || all[index].aboard) continue;
      near[is_foreign(staff_.world(), staff_.player(), all[index].owner) ? 1 : 0].emplace_back(
          &all[index] == unit_.real ? -1 : apart, index);
    }
    // Each side keeps its share of the pieces, so that the odds stay as they are.
    const int total = count(near[0]) + count(near[1]);
    for (const int side : {0, 1}) {
      std::ranges::sort(near[side]);
      near[side].resize(divide_up(count(near[side]) * std::min(total, pieces_per_step * foresight_), total));
      for (const auto& [apart, index] : near[side]) {
        scene_[side].push_back(piece_of(all[index]));
        if (side == 1) foes_.push_back(all[index].id);
      }
    }
    scene_[0][0].keen = no_way;
    for (const int side : {0, 1}) {
      for (const Piece& shooter : scene_[side]) {
        for (Piece& target : shooter.aim < 0 ? std::span<Piece>() : scene_[1 - side]) {
          if (target.here.tile == shooter.aim && (!target.stepping() || target.ready > shooter.ready))
            target.doom += playout_.damage(shooter.type, target);
        }
      }
    }
  }

  /// Returns whether it has done something else than its errand.
  bool choose(std::span<const int> way, int busy) {
    const bool labours =
        (unit_.doing(Aim::gather) && !unit_.drafted) || unit_.doing(Aim::make) || !unit_.armed;
    Choice errand{{}, staff_.marcher.stop_on(unit_, way), -1, busy};
    const int target = unit_.armed && self().loaded == 0 ? playout_.best_target(self(), scene_[1], 0) : -1;
    if (aims() && !labours && errand.to == unit_.at) errand.target = target;
    const std::int64_t duty = playout_.value(unit_.real->type) / (labours ? labourer_duty : soldier_duty);
    Choice best = errand;
    bool overruled = false;
    std::int64_t most = judge(errand) + duty;
    for (Choice& other : hurt_ || target >= 0 ? choices() : std::vector<Choice>()) {
      if (other.to == errand.to && other.target == errand.target && busy == 0) continue;
      // Of equals, it shoots sooner than stands, and stands sooner than walks.
      const std::int64_t score = judge(other) + (other.target >= 0   ? duty / 2
                                                 : other.way.empty() ? duty / 4
                                                                     : 0);
      if (score <= most) continue;
      most = score;
      best = std::move(other);
      overruled = true;
    }
    if (!overruled && best.target < 0 && (best.to != unit_.at || busy > 0 || !hurt_)) return false;
    carry_out(best);
    return true;
  }

 private:
  [[nodiscard]] const Piece& self() const { return scene_[0][0]; }
  [[nodiscard]] bool aims() const { return unit_.type->arms.aim_time > 0 && self().loaded == 0; }
  [[nodiscard]] Square square(int tile) const {
    return {tile, staff_.world().grid.offset(unit_.tile, staff_.theatre.tile(tile))};
  }

  [[nodiscard]] Piece piece_of(const Unit& unit) const {
    const World& world = staff_.world();
    const UnitType& type = world.rules.units[unit.type];
    const Activity& activity = unit.activity;
    const Square here = square(staff_.front.index(unit.tile));
    Piece piece{
        unit.type, here, here, 2 * health_of(world.rules, unit), 0, std::max(0, unit.reloaded - world.turn)};
    if (staff_.front.marked(here.tile, any_building) ||
        bears(world.land[here.tile], world.rules.war.fortress))
      piece.exposure = exposure(world, unit.tile);
    const WarUnit* own = unit.owner == staff_.player() ? staff_.army.find(unit) : nullptr;
    if (unit.cargo.amount > 0 || activity.what == Doing::gathering ||
        (own != nullptr && (own->doing(Aim::gather) || own->doing(Aim::make))))
      piece.keen = own != nullptr && own->drafted ? no_way : gatherer_keenness;
    if (own != nullptr && (own->moved || own->settled)) enact(*own, own->at, own->aimed_at, own->busy, piece);
    if (!is_busy(unit)) return piece;
    piece.ready = std::max(1, activity.until - world.turn);
    if (activity.what == Doing::stepping) piece.bound = square(staff_.front.index(activity.tile));
    if (activity.what == Doing::aiming) piece.aim = staff_.front.index(activity.tile);
    if (!is_building(type) && (!piece.stepping() || type.arms.moves_or_shoots))
      piece.loaded = std::max(piece.loaded, piece.ready);
    return piece;
  }

  /// Has a piece do what its unit would.
  void enact(const WarUnit& unit, int to, int aim, int busy, Piece& piece) const {
    const Arms& arms = unit.type->arms;
    piece.ready = std::max({piece.ready, busy, aim >= 0 ? arms.aim_time : 1});
    piece.loaded = std::max({piece.loaded, busy, aim >= 0 ? arms.reload : 0});
    if (aim >= 0) piece.aim = aim;
    if (to == piece.here.tile) return;
    piece.from = piece.here.tile;
    piece.bound = square(to);
    if (arms.step_time == 0) piece.here = piece.bound;
    piece.ready = std::max(1, arms.step_time * staff_.theatre.costs(piece.type)[to]);
    if (arms.moves_or_shoots) piece.loaded = std::max(piece.loaded, piece.ready);
  }

  /// The damage that could be done to the unit on a tile, by those who stand or first take one go.
  [[nodiscard]] int peril(int tile) const {
    int sum = 0;
    for (const Piece& foe : scene_[1]) {
      const UnitType& type = staff_.rules().units[foe.type];
      const int beyond = staff_.theatre.steps(foe.here.tile, tile) - reach_of(staff_.rules(), type);
      sum += playout_.damage(foe.type, self()) *
             std::clamp(stride_of(type) + 2 - beyond, 0, stride_of(type) + 2);
    }
    return sum;
  }

  /// Of the tiles that it can get to: the safest from which it can shoot, and the safest of the rest.
  [[nodiscard]] std::vector<std::vector<int>> promising_ways() const {
    std::vector<std::vector<int>> ways = staff_.marcher.short_ways(unit_);
    if (count(ways) <= foresight_) return ways;
    std::vector<std::tuple<bool, int, int>> ranks;
    for (const std::vector<int>& way : ways) {
      Piece there = self();
      there.here = square(way.back());
      ranks.emplace_back(playout_.best_target(there, scene_[1], 0) < 0, peril(way.back()), count(ranks));
    }
    std::ranges::sort(ranks);
    const auto idle = std::ranges::find(ranks, true, [](const auto& rank) { return std::get<0>(rank); });
    if (const int shooting = divide_up(foresight_, 2); idle - ranks.begin() > shooting)
      ranks.erase(ranks.begin() + shooting, idle);
    std::vector<std::vector<int>> best;
    for (int place = 0; place < std::min(foresight_, count(ranks)); ++place)
      best.push_back(std::move(ways[std::get<2>(ranks[place])]));
    return best;
  }

  [[nodiscard]] std::vector<Choice> choices() const {
    constexpr int most_targets = 4;
    std::vector<Choice> all{{{}, unit_.at}};
    for (int target = 0; aims() && target < count(scene_[1]) && count(all) <= most_targets; ++target) {
      if (playout_.can_hit(self(), scene_[1][target], 0)) all.push_back({{}, unit_.at, target});
    }
    for (std::vector<int>& way : promising_ways()) {
      const int end = way.back();
      all.push_back({std::move(way), end});
    }
    return all;
  }

  /// By the best that its side could then do, against an enemy who mostly comes on. With little foresight it
  /// takes the enemy to come on for sure, and its side to keep to the conduct that suited the errand.
  [[nodiscard]] std::int64_t judge(const Choice& choice) {
    trial_ = scene_;
    enact(unit_, choice.to, choice.target < 0 ? -1 : trial_[1][choice.target].here.tile, choice.busy,
          trial_[0][0]);
    if (choice.target >= 0)
      trial_[1][choice.target].doom += playout_.damage(self().type, trial_[1][choice.target]);
    const bool thorough = foresight_ >= thorough_foresight;
    const int guesses = thorough ? count(enemy_conducts) : 1;
    const std::optional<Conduct> settled = thorough ? std::nullopt : conduct_;
    std::int64_t best = std::numeric_limits<std::int64_t>::min();
    for (const Conduct ours : {Conduct::charge, Conduct::hold, Conduct::withdraw}) {
      if (settled ? ours != *settled : ours == Conduct::withdraw && (best >= 0 || !thorough)) continue;
      Playout::Losses sum{};
      for (const Conduct theirs : std::span(enemy_conducts).first(guesses)) {
        const Playout::Losses losses = playout_.play(trial_, {ours, theirs}, horizon_);
        sum = {sum[0] + losses[0], sum[1] + losses[1]};
      }
      const std::int64_t lost = sum[0];
      const std::int64_t score = (sum[1] * boldness_ / 100 - lost) / guesses;
      if (score > best) std::tie(best, conduct_) = std::pair(score, ours);
      hurt_ = hurt_ || lost > 0;
      if (lost == 0) break;
    }
    return best;
  }

  void carry_out(const Choice& choice) {
    for (const int tile : choice.way) staff_.walker.step(unit_, tile);
    if (choice.target >= 0) {
      staff_.walker.commands.emplace_back(Attack{unit_.real->id, foes_[choice.target]});
      unit_.aimed_at = scene_[1][choice.target].here.tile;
    }
    unit_.left = 0;
    unit_.settled = true;
  }

  Staff& staff_;
  Playout& playout_;
  WarUnit& unit_;
  int boldness_ = 0;
  int foresight_ = 0;
  int horizon_ = 0;
  bool hurt_ = false;  ///< Some playout has cost its side something.
  std::optional<Conduct> conduct_;
  std::vector<UnitId> foes_;
  Scene scene_;
  Scene trial_;
};

}  // namespace

int contact_with(const Staff& staff, const WarUnit& unit) {
  int steps = 0;
  for (const Camp& foe : staff.front.foes()) {
    const int gap = staff.front.gap(foe, unit.at, unit.type->size);
    for (const Force::Squad& squad : foe.force.squads()) {
      const int contact = contact_steps(staff.rules(), *unit.type, staff.rules().units[squad.type]);
      if (gap <= contact) steps = std::max(steps, contact);
    }
  }
  return steps;
}

bool overrule(Staff& staff, WarUnit& unit, std::span<const int> way, int busy) {
  const int steps = unit.left > 0 && !unit.ferry ? contact_with(staff, unit) : 0;
  if (steps == 0) return false;
  Melee melee(staff, unit);
  melee.gather(steps + onlooker_steps);
  return melee.choose(way, busy);
}

}  // namespace reeve::war
