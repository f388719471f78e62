#include "traffic/ranking.hpp"

#include <numeric>

namespace reeve::traffic {
namespace {

// From the high bits down, a key holds heft and age in two digits, the group, the way left to go, the unit's
// number and whether it is on a route. Taking each group in one run keeps its part of the map in the cache.
constexpr int digit_bits = 11;
constexpr std::uint64_t digit_mask = (1 << digit_bits) - 1;
constexpr int low_bits = 18;
constexpr int few_keys = 200;  ///< For which counting the digits takes longer than comparing.
static_assert(2 * limits::units <= 1 << low_bits &&
              (Unit::most_heft + 1) * (Ranking::oldest + 1) == 1 << 2 * digit_bits);

std::uint64_t sort_key(const Unit& unit, int number) {
  const int lightness = unit.blocked ? Unit::most_heft : Unit::most_heft - unit.heft();
  const int youth = Ranking::oldest - (unit.blocked ? 0 : std::min(unit.age, Ranking::oldest));
  const int length = unit.group == 0 ? unit.journey : unit.marching() ? unit.nearest : count(unit.route);
  const auto to_go = std::min<std::uint64_t>(length, digit_mask);
  const bool follows_group = unit.marching() && unit.route.empty() && !unit.blocked && unit.pause == 0;
  std::uint64_t key = lightness * (Ranking::oldest + 1) + youth;
  key = key << digit_bits | (unit.group & digit_mask);
  key = key << digit_bits | (unit.group == 0 ? digit_mask - to_go : to_go);
  return key << low_bits | number << 1 | (follows_group ? 0 : 1);
}

}  // namespace

void Ranking::rank(Crowd& crowd) {
  keys_.clear();
  for (const Unit& unit : crowd.units) {
    if (!unit.resting() || unit.blocked) keys_.push_back(sort_key(unit, crowd.number(unit)));
  }
  count(keys_) < few_keys ? void(std::ranges::sort(keys_)) : sort();
  crowd.by_priority.clear();
  crowd.on_routes.clear();
  for (const std::uint64_t key : keys_) {
    const int number = crowd.by_priority.emplace_back(key % (1 << low_bits) / 2);
    if (key % 2 != 0) crowd.on_routes.push_back(number);
  }
}

/// A radix sort, which skips the digits that all keys share. They are in order of number already.
void Ranking::sort() {
  std::uint64_t differing = 0;
  for (const std::uint64_t key : keys_) differing |= key ^ keys_.front();
  spare_.resize(keys_.size());
  for (int shift = low_bits; shift < 64; shift += digit_bits) {
    if ((differing >> shift & digit_mask) == 0) continue;
    std::array<int, digit_mask + 1> starts{};
    for (const std::uint64_t key : keys_) ++starts[key >> shift & digit_mask];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0);
    for (const std::uint64_t key : keys_) spare_[starts[key >> shift & digit_mask]++] = key;
    keys_.swap(spare_);
  }
}

}  // namespace reeve::traffic
