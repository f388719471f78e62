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

}  // namespace

void Playout::begin(const Ground& ground) {
  world_ = &ground.world();
  const Rules& rules = world_->rules;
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
  for (int index = 0; index < count(rules.units); ++index) {
    const UnitType& type = rules.units[index];
    const Gait& gait = ground.gait(index);
    const int value = static_cast<int>(std::max<std::int64_t>(16, price(index) * full_value / dearest));
    const auto measure = [&](int range) { return round_ ? range * range : range; };
    kinds_.push_back({&type, theatre_.costs(index).data(), value, is_armed(type) ? value : value / 8 + 1,
                      std::min(gait.most, most_pieces), measure(type.arms.least_range), measure(type.range),
                      gait.level != 0});
    for (const UnitType& target : rules.units) damages_.push_back(mean_damage(type, target));
  }
}

inline int Playout::distance(int type, int from, int other_type, int at) const {
  const int size = kinds_[type].type->size;
  const int other_size = kinds_[other_type].type->size;
  if (size + other_size == 2) [[likely]]
    return theatre_.steps(from, at);
  return gap_between(world_->grid, theatre_.tile(from), size, theatre_.tile(at), other_size);
}

bool Playout::in_range(int type, int from, const Piece& target, int at) const {
  const Kind& kind = kinds_[type];
  const int size = kinds_[target.type].type->size;
  if (kind.type->size + size > 2) [[unlikely]]
    return war::in_range(*world_, *kind.type, theatre_.tile(from), theatre_.tile(at), size);
  const int apart = round_ ? theatre_.distance_squared(from, at) : theatre_.steps(from, at);
  return apart <= kind.farthest && apart >= kind.nearest;
}

bool Playout::can_hit(const Piece& shooter, const Piece& target, int now) const {
  if (target.ours == shooter.ours || damages_[shooter.type * count(kinds_) + target.type] == 0) return false;
  const int aim_time = kinds_[shooter.type].type->arms.aim_time;
  if (aim_time > 0 && target.to >= 0 && target.ready <= now + aim_time) return false;
  return in_range(shooter.type, shooter.tile, target, target.tile);
}

int Playout::best_target(std::span<const Piece> pieces, const Piece& shooter, int now) const {
  int best = -1;
  std::int64_t most = 0;
  for (int index = 0; index < count(pieces); ++index) {
    const Piece& target = pieces[index];
    const int left = target.health - target.doom;
    if (left <= 0 || !can_hit(shooter, target, now)) continue;
    const std::int64_t gain = 1 + kinds_[target.type].prize / divide_up(left, damage(shooter.type, target));
    if (gain > most) std::tie(best, most) = std::pair(index, gain);
  }
  return best;
}

inline bool Playout::is_free(const Piece& piece, int tile) const {
  const Kind& kind = kinds_[piece.type];
  const int side = piece.ours ? 1 : 0;
  return kind.costs[tile] != 0 &&
         (kind.aloft || (heads_[tile][1 - side] == 0 && heads_[tile][side] < kind.most));
}

void Playout::occupy(const Piece& piece, int tile, int more) {
  const Kind& kind = kinds_[piece.type];
  if (tile < 0 || kind.aloft) return;
  const auto add = [&](int part) {
    std::int8_t& heads = heads_[part][piece.ours ? 1 : 0];
    heads = static_cast<std::int8_t>(heads + more);
  };
  if (kind.type->size == 1 || !is_building(*kind.type)) return add(tile);
  for_each_under(world_->grid, theatre_.tile(tile), kind.type->size,
                 [&](Tile part) { add(world_->grid.index(part)); });
}

/// One that it can hurt, the armed before the others; or one that can hurt it.
const Piece* Playout::nearest_foe(const Piece& piece, bool to_hurt) const {
  constexpr int harmless_steps = 2;
  const Piece* nearest = nullptr;
  int least = to_hurt ? piece.keen : no_way;
  for (const Piece& other : pieces_) {
    if (other.ours == piece.ours || other.health <= other.doom) continue;
    if (damages_[to_hurt ? piece.type * count(kinds_) + other.type
                         : other.type * count(kinds_) + piece.type] == 0)
      continue;
    const int steps = distance(piece.type, piece.tile, other.type, other.to >= 0 ? other.to : other.tile) +
                      (kinds_[other.type].farthest == 0 ? harmless_steps : 0);
    if (steps <= least) std::tie(nearest, least) = std::pair(&other, steps - 1);
  }
  return nearest;
}

/// As the crow flies. One that is blocked goes round, but never straight back.
int Playout::next_step(const Piece& piece, const Piece& foe, bool away) const {
  const int goal = foe.to >= 0 ? foe.to : foe.tile;
  int best = -1;
  int least = away ? -theatre_.distance_squared(piece.tile, goal) : no_way;
  for (const int next : theatre_.around(piece.type, piece.tile)) {
    if (next == piece.tile || (next == piece.from && !away) || !is_free(piece, next)) continue;
    const int apart = theatre_.distance_squared(next, goal) * (away ? -1 : 1);
    if (apart < least) std::tie(best, least) = std::pair(next, apart);
  }
  return best;
}

void Playout::walk(Piece& piece, const Piece& foe, bool away) {
  const Kind& kind = kinds_[piece.type];
  const Arms& arms = kind.type->arms;
  for (int left = kind.type->moves; left > 0;) {
    const int next = next_step(piece, foe, away);
    if (next < 0) return;
    occupy(piece, next, 1);
    piece.from = piece.tile;
    if (arms.step_time > 0) {
      piece.to = next;
      piece.ready = now_ + arms.step_time * kind.costs[next];
      if (arms.moves_or_shoots) piece.loaded = std::max(piece.loaded, piece.ready);
      return;
    }
    occupy(piece, std::exchange(piece.tile, next), -1);
    if (arms.moves_or_shoots) piece.loaded = std::max(piece.loaded, now_ + 1);
    stirred_ = true;
    left -= kind.costs[next];
    if (!away && in_range(piece.type, next, foe, foe.tile)) return;
  }
}

void Playout::act(Piece& piece, Conduct conduct) {
  const UnitType& type = *kinds_[piece.type].type;
  if (const int target = piece.loaded <= now_ && type.range > 0 ? best_target(pieces_, piece, now_) : -1;
      target >= 0) {
    if (type.arms.aim_time == 0) return;
    pieces_[target].doom += damage(piece.type, pieces_[target]);
    piece.aim = pieces_[target].tile;
    piece.ready = now_ + type.arms.aim_time;
    piece.loaded = now_ + type.arms.reload;
    return;
  }
  if (is_building(type)) return;
  if (conduct == Conduct::withdraw || type.range == 0 || type.range > 1) {
    // One that outranges its foe keeps away while it reloads.
    const Piece* hunter = nearest_foe(piece, false);
    const int steps =
        hunter == nullptr ? no_way : distance(piece.type, piece.tile, hunter->type, hunter->tile);
    const UnitType* its = hunter == nullptr ? nullptr : kinds_[hunter->type].type;
    const bool close = its != nullptr && steps <= its->range + stride_of(*its) + 1;
    if (close && (conduct == Conduct::withdraw || type.range == 0 || steps < type.arms.least_range ||
                  (its->range < type.range && piece.loaded > now_ + type.arms.step_time / 2)))
      return walk(piece, *hunter, true);
  }
  const Piece* foe = conduct == Conduct::charge ? nearest_foe(piece, true) : nullptr;
  if (foe != nullptr && !in_range(piece.type, piece.tile, *foe, foe->to >= 0 ? foe->to : foe->tile))
    walk(piece, *foe, false);
}

/// Wounds count for part of a piece's value, and its death for the rest. A building works as well when hurt.
void Playout::wound(Piece& target, int amount) {
  if (target.health <= 0) return;
  const Kind& kind = kinds_[target.type];
  const int wounded_share = is_building(*kind.type) ? 30 : 70;
  const std::int64_t taken = std::min(amount, target.health);
  target.health -= amount;
  const std::int64_t percent_value = kind.value * (taken * wounded_share / (2 * kind.type->arms.health) +
                                                   (target.health <= 0 ? 100 - wounded_share : 0));
  (target.ours ? losses_.ours : losses_.theirs) += percent_value * (3 * horizon_ - now_) / (300 * horizon_);
  stirred_ = true;
}

void Playout::shoot_at_once() {
  for (Piece& piece : pieces_) {
    const UnitType& type = *kinds_[piece.type].type;
    if (type.range == 0 || type.arms.aim_time > 0 || piece.loaded > now_) continue;
    const int target = best_target(pieces_, piece, now_);
    if (target < 0) continue;
    wound(pieces_[target], damage(piece.type, pieces_[target]));
    piece.loaded = now_ + type.arms.reload;
  }
}

int Playout::next_event() const {
  int next = stirred_ ? now_ + 1 : no_way;
  for (const Piece& piece : pieces_) {
    if (piece.ready > now_) next = std::min(next, piece.ready);
    if (piece.loaded > now_) next = std::min(next, piece.loaded);
  }
  return next;
}

void Playout::land() {
  for (Piece& piece : pieces_) {
    if (piece.to >= 0 && piece.ready <= now_) {
      occupy(piece, std::exchange(piece.tile, std::exchange(piece.to, -1)), -1);
      piece.doom = 0;
    }
  }
  for (Piece& piece : pieces_) {
    if (piece.aim < 0 || piece.ready > now_) continue;
    const int tile = std::exchange(piece.aim, -1);
    for (Piece& target : pieces_) {
      if (target.tile != tile || target.ours == piece.ours || target.health <= 0) continue;
      const int amount = damage(piece.type, target);
      target.doom = std::max(0, target.doom - amount);
      wound(target, amount);
      break;
    }
  }
  std::erase_if(pieces_, [&](const Piece& piece) {
    if (piece.health > 0) return false;
    occupy(piece, piece.tile, -1);
    occupy(piece, piece.to, -1);
    for (Piece& target : pieces_) {
      if (target.tile == piece.aim) target.doom = std::max(0, target.doom - damage(piece.type, target));
    }
    return true;
  });
}

Playout::Losses Playout::play(std::span<const Piece> pieces, Conduct ours, Conduct theirs, int horizon) {
  pieces_.assign(pieces.begin(), pieces.end());
  const auto set_all = [&](int more) {
    for (const Piece& piece : pieces_) {
      occupy(piece, piece.tile, more);
      occupy(piece, piece.to, more);
    }
  };
  set_all(1);
  losses_ = {};
  horizon_ = horizon;
  for (now_ = 0; now_ < horizon;) {
    stirred_ = false;
    for (Piece& piece : pieces_) {
      if (piece.ready <= now_) act(piece, piece.ours ? ours : theirs);
    }
    shoot_at_once();
    now_ = next_event();
    if (now_ <= horizon) land();
  }
  set_all(-1);
  return losses_;
}

}  // namespace reeve::war
