#include "world/ground/approach.hpp"

namespace reeve::war {

Approach::Way Approach::find(Theatre& theatre, int type, int from, std::span<const int> goals,
                             const Field& threat) {
  constexpr int most_directions = 8;
  if (std::ranges::none_of(goals, [&](int goal) { return theatre.connects(type, goal, from); })) return {};
  theatre.field(type, from).unpack(plain_);
  const Field& plain = plain_;
  const std::vector<std::uint8_t>& costs = theatre.costs(type);
  rest_.resize(plain.size());
  std::ranges::transform(plain, rest_.begin(), [](int moves) { return moves == no_way ? 0 : no_way; });
  onward_.resize(theatre.size());
  buckets_.assign(1, -1);
  entries_.clear();
  bool safely = true;
  const auto open = [&](int tile) {
    const int cost = rest_[tile] + resistance(costs[tile], threat[tile]);
    const int estimate = safely && threat[tile] > 0 ? 0 : cost + plain[tile];
    if (count(buckets_) <= estimate) buckets_.resize(2 * static_cast<std::size_t>(estimate), -1);
    entries_.push_back({tile, cost, std::exchange(buckets_[estimate], count(entries_))});
  };
  const auto expand = [&, rest = rest_.data()](int tile, int cost) {
    // Whether a neighbour gains cannot be foreseen, so this has no branch on it.
    std::array<int, most_directions + 1> gained{};
    int size = 0;
    for (const int back : theatre.around(type, tile)) {
      const int gain = cost - rest[back];
      const int gains = gain >> std::numeric_limits<int>::digits;  // All ones or none.
      gained[size] = back;
      size -= gains;
      rest[back] += gain & gains;
    }
    for (const int back : std::span(gained).first(size)) {
      onward_[back] = tile;
      open(back);
    }
  };
  const auto arrives = [&] {
    for (int estimate = 1; estimate < count(buckets_); ++estimate) {
      while (buckets_[estimate] >= 0 && rest_[from] == no_way) {
        const Entry entry = entries_[buckets_[estimate]];
        buckets_[estimate] = entry.next;
        expand(entry.tile, entry.cost);
      }
      if (rest_[from] != no_way) return true;
    }
    return false;
  };
  for (const int goal : goals) {
    if (std::exchange(rest_[goal], 0) == 0) continue;
    onward_[goal] = -1;
    open(goal);
  }
  bool arrived = arrives();
  if (!arrived) {
    safely = false;
    for (int waiting = buckets_[0]; waiting >= 0; waiting = entries_[waiting].next)
      open(entries_[waiting].tile);
    arrived = arrives();
  }
  theatre.work += scan_work(theatre.size()) + count(entries_) / Theatre::tiles_per_work;
  if (!arrived) return {};
  Way way{from};
  while (onward_[way.goal] >= 0) {
    way.goal = onward_[way.goal];
    if (way.danger < 0 && threat[way.goal] > 0) way.danger = way.goal;
  }
  return way;
}

}  // namespace reeve::war
