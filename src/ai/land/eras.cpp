#include "ai/land/eras.hpp"

namespace reeve {

std::vector<Era> eras_of(const World& world, int player, int horizon, Set telling) {
  const std::vector<int> turns = trait_turns(world, player);
  std::vector<std::pair<int, int>> coming;
  for (int trait = 0; trait < count(turns); ++trait) {
    if (has(telling, trait) && turns[trait] > world.turn && turns[trait] - world.turn < horizon)
      coming.emplace_back(turns[trait] - world.turn, trait);
  }
  std::ranges::sort(coming);
  std::vector<Era> eras{{0, world.players[player].traits}};
  for (const auto& [turn, trait] : coming) {
    if (eras.back().turn < turn) eras.push_back({turn, eras.back().traits});
    eras.back().traits |= only(trait);
  }
  return eras;
}

Set traits_on(std::span<const Era> eras, int turn) {
  return std::ranges::upper_bound(eras, turn, {}, &Era::turn)[-1].traits;
}

Set yield_traits(const Rules& rules) {
  Set traits = 0;
  for (const Effect& effect : rules.effects) traits |= traits_in(effect.when);
  return traits;
}

}  // namespace reeve
