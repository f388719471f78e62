#include "traffic/sweep.hpp"

namespace reeve::traffic {
namespace {

static_assert(limits::map_side <= 64 * 64);

/// Spreads bits upwards through the open ones: adding carries a bit to the end of its run.
std::uint64_t fill_up(std::uint64_t bits, std::uint64_t open) {
  return bits | (((open + bits) ^ open) & open);
}

/// The same downwards, in doubling strides (Kogge and Stone).
std::uint64_t fill_down(std::uint64_t bits, std::uint64_t open) {
  for (int stride = 1; stride < 64; stride *= 2) {
    bits |= open & (bits >> stride);
    open &= open >> stride;
  }
  return bits;
}

}  // namespace

int Sweep::find(const Floor& floor, int start, int goal, std::vector<int>& way) {
  measure(floor, floor.tile(start), floor.tile(goal));
  const Offset whole = floor.offset(start_, floor.tile(goal));
  for (int tile = start; tile != goal; way.push_back(tile)) {
    const Tile from = floor.tile(tile);
    std::pair best{std::numeric_limits<int>::max(), none};
    for (const int exit : floor.exits(tile)) {
      if (!leads_on(from, exit)) continue;
      const Offset gone = floor.offset(start_, floor.tile(floor.next(tile, exit)));
      best = std::min(best, {std::abs(gone.u * whole.v - gone.v * whole.u), exit});
    }
    tile = floor.next(tile, best.second);
  }
  return work_;
}

void Sweep::measure(const Floor& floor, Tile start, Tile goal) {
  floor_ = &floor;
  open_ = floor.rows().data();
  start_ = start;
  stride_ = floor.words_per_row();
  words_.resize(floor.rows().size());
  pending_.resize(floor.grid().height() + 2);
  for (int row = first_row_; row <= last_row_; ++row) {
    std::fill_n(&words_[row * stride_], stride_, Words{});
    pending_[row] = {};
  }
  first_row_ = last_row_ = goal.y + 1;
  work_ = 0;
  seed(goal.y + 1, goal.x / 64, Word{1} << goal.x % 64, false);
  for (odd_ = false; (words_[floor.word_of(start)].seen >> start.x % 64 & 1) == 0; odd_ = !odd_)
    flood_level();
}

/// From above and from below towards the start's row.
void Sweep::flood_level() {
  for (int row = first_row_; row <= last_row_; ++row) {
    pending_[row] = {pending_[row][1], 0};
    for (Word left = pending_[row][0]; left != 0; left &= left - 1) {
      Words& words = words_[row * stride_ + 1 + std::countr_zero(left)];
      words.seeds = std::exchange(words.next, 0);
    }
  }
  [[maybe_unused]] const int before = work_;
  for (int row = first_row_; row <= start_.y && row <= last_row_; ++row) flood_row(row);
  for (int row = last_row_; row > start_.y && row >= first_row_; --row) flood_row(row);
  REEVE_ASSERT(work_ > before);
}

void Sweep::seed(int row, int column, Word bits, bool now) {
  const int word = row * stride_ + 1 + column;
  bits &= open_[word] & ~words_[word].seen;
  (now ? words_[word].seeds : words_[word].next) |= bits;
  pending_[row][now ? 0 : 1] |= Word{bits != 0 ? 1U : 0U} << (column & 63);
}

/// From both ends towards the start's word.
void Sweep::flood_row(int row) {
  if (pending_[row][0] == 0) return;
  first_row_ = std::min(first_row_, row - 1);
  last_row_ = std::max(last_row_, row + 1);
  for (Word& pending = pending_[row][0]; pending != 0;) {
    const int lowest = std::countr_zero(pending);
    const int column = lowest < start_.x / 64 ? lowest : 63 - std::countl_zero(pending);
    pending &= ~(Word{1} << column);
    flood_word(row, column);
  }
}

void Sweep::flood_word(int row, int column) {
  ++work_;
  Words& words = words_[row * stride_ + 1 + column];
  const Word open = open_[row * stride_ + 1 + column] & ~words.seen;
  const Word seeds = std::exchange(words.seeds, 0) & open;
  // The start's own column is on both sides.
  const int middle = start_.x / 64;
  const Word own = Word{1} << start_.x % 64;
  const Word left = column < middle ? ~Word{0} : column > middle ? 0 : own | (own - 1);
  const Word right = column == middle ? ~left | own : ~left;
  const Word found = fill_up(seeds & left, open & left) | fill_down(seeds & right, open & right);
  words.seen |= found;
  words.odd |= odd_ ? found : 0;
  seed(row, column, (found & left) >> 1 | (found & right) << 1, false);
  seed(row, column - 1, found << 63, column > middle);
  seed(row, column + 1, found >> 63, column < middle);
  seed(row - 1, column, found, row > start_.y + 1);
  seed(row + 1, column, found, row <= start_.y);
}

/// A step away from the start keeps the level, and a step towards it lowers the level by one. Any other
/// neighbour differs by one from that.
bool Sweep::leads_on(Tile from, int exit) const {
  constexpr std::array<Tile, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const Tile to{from.x + steps[exit].x, from.y + steps[exit].y};
  const bool inwards = steps[exit].x * (from.x - start_.x) + steps[exit].y * (from.y - start_.y) < 0;
  const Words& there = words_[floor_->word_of(to)];
  const bool differs = ((words_[floor_->word_of(from)].odd >> from.x % 64 ^ there.odd >> to.x % 64) & 1) != 0;
  return (there.seen >> to.x % 64 & 1) != 0 && differs == inwards;
}

}  // namespace reeve::traffic
