#include "ai/commander/playout.hpp"

namespace reeve::war {
namespace {

/// What the dearest type counts for.
constexpr std::int64_t full_value = 1 << 16;
/// A type whose loss may lose the war counts so many times.
constexpr int vital_factor = 3;

/// For a type that has no price, such as that of a given squad: the root of its health times its fire.
std::int64_t prowess_of(const UnitType& type) {
  const std::int64_t fire = 100 * std::max(type.arms.damage, type.arms.air_damage) / period_of(type);
  const std::int64_t product = type.arms.health * std::max<std::int64_t>(fire, 25) * (2 + type.range);
  std::int64_t root = 1;
  while (root * root < product) root += 1 + root / 16;
  return root;
}

Offset between(Offset from, Offset to) { return {to.u - from.u, to.v - from.v}; }

}  // namespace

void Playout::begin(const Ground& ground) {
  world_ = &ground.world();
  const Rules& rules = world_->rules;
  grid_ = world_->grid;
  for (int direction = 0; direction < grid_.directions(); ++direction)
    headings_[direction] = grid_.offset(direction);
  largest_girth_ = std::ranges::max_element(rules.units, {}, &UnitType::size)->size - 1;
  round_ = rules.war.round_ranges;
  heads_.resize(theatre_.size());
  // A type that is not for sale is priced as those that are.
  std::int64_t prices = 0;
  std::int64_t prowess = 0;
  for (const UnitType& type : rules.units) {
    if (!is_armed(type) || worth_of(type) == 0) continue;
    prices += worth_of(type);
    prowess += prowess_of(type);
  }
  const bool few_are_vital = std::popcount(rules.war.vital) * 2 <= count(rules.units);
  const auto price = [&](int index) {
    const UnitType& type = rules.units[index];
    const std::int64_t fair = prices > 0 ? 16 * prowess_of(type) * prices / prowess : prowess_of(type);
    const std::int64_t own = prices > 0 && worth_of(type) > 0 ? 16 * worth_of(type) : fair;
    return (1 + own) *
           (few_are_vital && has(rules.war.vital, index) && !is_building(type) ? vital_factor : 1);
  };
  std::int64_t dearest = 1;
  for (int index = 0; index < count(rules.units); ++index) dearest = std::max(dearest, price(index));
  kinds_.clear();
  damages_.clear();
  for (const UnitType& type : rules.units) {
    for (const UnitType& target : rules.units) damages_.push_back(mean_damage(type, target));
  }
  for (int index = 0; index < count(rules.units); ++index) {
    const UnitType& type = rules.units[index];
    const Gait& gait = ground.gait(index);
    const int value = static_cast<int>(std::max<std::int64_t>(16, price(index) * full_value / dearest));
    kinds_.push_back({&type, theatre_.costs(index).data(), &damages_[index * rules.units.size()], value,
                      is_armed(type) ? value : value / 8 + 1, std::min(gait.most, 100),
                      measured_range(rules, type.arms.least_range), measured_range(rules, type.range),
                      type.range + type.size - 1 + largest_girth_, type.arms.aim_time, type.size - 1,
                      gait.level != 0});
  }
}

inline bool Playout::in_range(const Piece& shooter, const Piece& target, Square there) const {
  const Kind& kind = kinds_[shooter.type];
  const Offset off = between(shooter.here.at, there.at);
  if (std::max(std::abs(off.u), std::abs(off.v)) > kind.box) return false;
  if (const int girth = kinds_[target.type].girth; kind.girth + girth > 0) [[unlikely]]
    return war::in_range(*world_, *kind.type, theatre_.tile(shooter.here.tile), theatre_.tile(there.tile),
                         girth + 1);
  const int apart = round_ ? length_squared(grid_, off) : steps_in(grid_, off);
  return apart <= kind.farthest && apart >= kind.nearest;
}

bool Playout::can_hit(const Piece& shooter, const Piece& target, int now) const {
  const Kind& kind = kinds_[shooter.type];
  return in_range(shooter, target, target.here) && kind.damages[target.type] > 0 &&
         !(kind.aim_time > 0 && target.stepping() && target.ready <= now + kind.aim_time);
}

int Playout::best_target(const Piece& shooter, std::span<const Piece> foes, int now) const {
  const auto box = static_cast<unsigned>(kinds_[shooter.type].box);
  const Offset corner{shooter.here.at.u - static_cast<int>(box), shooter.here.at.v - static_cast<int>(box)};
  int best = -1;
  int most = 0;
  for (int index = 0; index < count(foes); ++index) {
    const Piece& target = foes[index];
    // Most are out of range, and one branch tells.
    const Offset off = between(corner, target.here.at);
    if (std::max(static_cast<unsigned>(off.u), static_cast<unsigned>(off.v)) > 2 * box) continue;
    const int left = target.health - target.doom;
    if (left <= 0 || !can_hit(shooter, target, now)) continue;
    const int gain = 1 + kinds_[target.type].prize / divide_up(left, damage(shooter.type, target));
    if (gain > most) std::tie(best, most) = std::pair(index, gain);
  }
  return best;
}

inline bool Playout::is_free(int side, const Piece& piece, int tile) const {
  const Kind& kind = kinds_[piece.type];
  return kind.costs[tile] != 0 &&
         (kind.aloft || (heads_[tile][1 - side] == 0 && heads_[tile][side] < kind.most));
}

inline void Playout::occupy(int side, const Piece& piece, int tile, int more) {
  const Kind& kind = kinds_[piece.type];
  if (kind.aloft) return;
  const auto add = [&](int part) {
    heads_[part][side] = static_cast<std::int8_t>(heads_[part][side] + more);
  };
  if (kind.girth == 0 || !is_building(*kind.type)) [[likely]]
    return add(tile);
  for_each_under(grid_, theatre_.tile(tile), kind.type->size, [&](Tile part) { add(grid_.index(part)); });
}

/// One that it can hurt; or to withdraw from, one that can hurt it.
std::pair<const Piece*, int> Playout::nearest_foe(int side, const Piece& piece, Conduct conduct) const {
  const bool to_hurt = conduct != Conduct::withdraw;
  const int harmless_steps = conduct == Conduct::rush ? -1 : 2;
  const Piece* nearest = nullptr;
  int least = to_hurt ? piece.keen + 1 : no_way;
  for (const Piece& other : sides_[1 - side]) {
    const Kind& kind = kinds_[other.type];
    const int steps =
        steps_in(grid_, between(piece.here.at, other.bound.at)) + (kind.farthest == 0 ? harmless_steps : 0);
    if (steps >= least || other.health <= other.doom) continue;
    if ((to_hurt ? kinds_[piece.type].damages[other.type] : kind.damages[piece.type]) > 0)
      std::tie(nearest, least) = std::pair(&other, steps);
  }
  return {nearest, least};
}

/// As the crow flies. One that is blocked goes round, but never straight back.
Square Playout::next_step(int side, const Piece& piece, const Piece& foe, bool away) const {
  const Offset off = between(foe.bound.at, piece.here.at);
  const std::span<const int> around = theatre_.around(piece.type, piece.here.tile);
  int best = -1;
  int least = away ? -length_squared(grid_, off) : no_way;
  for (int direction = 0; direction < count(around); ++direction) {
    const Offset heading = headings_[direction];
    const int apart = length_squared(grid_, {off.u + heading.u, off.v + heading.v}) * (away ? -1 : 1);
    const int next = around[direction];
    if (apart < least && next != piece.here.tile && (next != piece.from || away) &&
        is_free(side, piece, next))
      std::tie(best, least) = std::pair(direction, apart);
  }
  if (best < 0) return {};
  return {around[best], {piece.here.at.u + headings_[best].u, piece.here.at.v + headings_[best].v}};
}

void Playout::walk(int side, Piece& piece, const Piece& foe, bool away) {
  const Kind& kind = kinds_[piece.type];
  const Arms& arms = kind.type->arms;
  for (int left = kind.type->moves; left > 0;) {
    const Square next = next_step(side, piece, foe, away);
    if (next.tile < 0) return;
    occupy(side, piece, next.tile, 1);
    piece.from = piece.here.tile;
    piece.bound = next;
    if (arms.step_time > 0) {
      piece.ready = now_ + arms.step_time * kind.costs[next.tile];
      if (arms.moves_or_shoots) piece.loaded = std::max(piece.loaded, piece.ready);
      return;
    }
    occupy(side, piece, std::exchange(piece.here, next).tile, -1);
    if (arms.moves_or_shoots) piece.loaded = std::max(piece.loaded, now_ + 1);
    stirred_ = true;
    left -= kind.costs[next.tile];
    if (!away && in_range(piece, foe, foe.bound)) return;
  }
}

void Playout::act(int side, Piece& piece, Conduct conduct) {
  const UnitType& type = *kinds_[piece.type].type;
  std::vector<Piece>& foes = sides_[1 - side];
  const bool decides = !is_building(type) && (conduct != Conduct::hold || type.range != 1);
  if (!decides && type.arms.aim_time == 0) return;
  if (const int target = piece.loaded <= now_ && type.range > 0 ? best_target(piece, foes, now_) : -1;
      target >= 0) {
    if (type.arms.aim_time == 0) return;
    foes[target].doom += damage(piece.type, foes[target]);
    piece.aim = foes[target].here.tile;
    piece.ready = now_ + type.arms.aim_time;
    piece.loaded = now_ + type.arms.reload;
    return;
  }
  if (!decides) return;
  // One that outranges its foe keeps away while it reloads.
  const bool reloads = type.range > 1 && piece.loaded > now_ + type.arms.step_time / 2;
  const bool flees = conduct == Conduct::withdraw || type.range == 0;
  const auto [hunter, steps] = flees || reloads || type.arms.least_range > 1
                                   ? nearest_foe(side, piece, Conduct::withdraw)
                                   : std::pair<const Piece*, int>();
  if (hunter != nullptr) {
    const UnitType& its = *kinds_[hunter->type].type;
    if (steps <= its.range + stride_of(its) + 1 &&
        (flees || steps < type.arms.least_range || (reloads && its.range < type.range)))
      return walk(side, piece, *hunter, true);
  }
  const bool rushes = conduct == Conduct::rush;
  const Piece* foe = rushes || conduct == Conduct::charge ? nearest_foe(side, piece, conduct).first : nullptr;
  if (foe != nullptr && !in_range(piece, *foe, rushes ? foe->here : foe->bound))
    walk(side, piece, *foe, false);
}

/// Wounds count for part of a piece's value, and its death for the rest. A building works as well when hurt.
void Playout::wound(int side, Piece& target, int amount) {
  if (target.health <= 0) return;
  const Kind& kind = kinds_[target.type];
  const int wounded_share = is_building(*kind.type) ? 30 : 70;
  const int taken = std::min(amount, target.health);
  target.health -= amount;
  const int share = 16 * taken * wounded_share / (2 * kind.type->arms.health) +
                    (target.health <= 0 ? 16 * (100 - wounded_share) : 0);
  losses_[side] += std::int64_t{kind.value} * share * (3 * horizon_ - now_);
  stirred_ = true;
}

void Playout::shoot_at_once(int side) {
  for (Piece& piece : sides_[side]) {
    const Kind& kind = kinds_[piece.type];
    if (kind.farthest == 0 || kind.aim_time > 0 || piece.loaded > now_) continue;
    const int target = best_target(piece, sides_[1 - side], now_);
    if (target < 0) continue;
    Piece& victim = sides_[1 - side][target];
    wound(1 - side, victim, damage(piece.type, victim));
    piece.loaded = now_ + kind.type->arms.reload;
  }
}

int Playout::next_event() const {
  if (stirred_) return now_ + 1;
  int next = no_way;
  for (const std::vector<Piece>& side : sides_) {
    for (const Piece& piece : side)
      next = std::min(
          {next, piece.ready > now_ ? piece.ready : no_way, piece.loaded > now_ ? piece.loaded : no_way});
  }
  return next;
}

void Playout::land_steps(int side) {
  for (Piece& piece : sides_[side]) {
    if (!piece.stepping() || piece.ready > now_) continue;
    occupy(side, piece, std::exchange(piece.here, piece.bound).tile, -1);
    piece.doom = 0;
  }
}

void Playout::land_shots(int side) {
  for (Piece& piece : sides_[side]) {
    if (piece.aim < 0 || piece.ready > now_) continue;
    const int tile = std::exchange(piece.aim, -1);
    const auto target =
        std::ranges::find(sides_[1 - side], tile, [](const Piece& one) { return one.here.tile; });
    if (target == sides_[1 - side].end()) continue;
    const int amount = damage(piece.type, *target);
    target->doom = std::max(0, target->doom - amount);
    wound(1 - side, *target, amount);
  }
}

void Playout::bury(int side) {
  std::erase_if(sides_[side], [&](const Piece& piece) {
    if (piece.health > 0) return false;
    occupy(side, piece, piece.here.tile, -1);
    if (piece.stepping()) occupy(side, piece, piece.bound.tile, -1);
    for (Piece& target : sides_[1 - side]) {
      if (target.here.tile == piece.aim) target.doom = std::max(0, target.doom - damage(piece.type, target));
    }
    return true;
  });
}

Playout::Losses Playout::play(const Scene& scene, std::array<Conduct, 2> conducts, int horizon) {
  sides_ = scene;
  const auto set_all = [&](int more) {
    for (const int side : {0, 1}) {
      for (const Piece& piece : sides_[side]) {
        occupy(side, piece, piece.here.tile, more);
        if (piece.stepping()) occupy(side, piece, piece.bound.tile, more);
      }
    }
  };
  set_all(1);
  losses_ = {};
  horizon_ = horizon;
  for (now_ = 0; now_ < horizon && !sides_[0].empty() && !sides_[1].empty();) {
    stirred_ = false;
    theatre_.work += count(sides_[0]) + count(sides_[1]);
    for (const int side : {0, 1}) {
      for (Piece& piece : sides_[side]) {
        if (piece.ready <= now_) act(side, piece, conducts[side]);
      }
    }
    for (const int side : {0, 1}) shoot_at_once(side);
    now_ = next_event();
    if (now_ > horizon) break;
    for (const int side : {0, 1}) land_steps(side);
    for (const int side : {0, 1}) land_shots(side);
    for (const int side : {0, 1}) bury(side);
  }
  set_all(-1);
  for (std::int64_t& loss : losses_) loss /= std::int64_t{16} * 100 * 3 * horizon;
  return losses_;
}

}  // namespace reeve::war
