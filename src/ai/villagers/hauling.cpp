// Getting things into the right stores.
#include "ai/villagers/jobs.hpp"

namespace reeve::villagers {
namespace {

constexpr int most_pickups = 8;
constexpr int pickup_steps = 8;  ///< How far from the first heap a trip calls at others.

std::int64_t weight_bound_for(const Mind& mind, const Hamlet& store, const std::vector<Errand>& errands) {
  std::int64_t weight = 0;
  for (const Errand& errand : errands) {
    if (errand.deed == Deed::put && mind.survey.places.at(errand.tile).store == &store)
      weight += std::int64_t{errand.count} * item_kind(mind.rules, errand.what).weight;
  }
  return weight;
}

/// With how many it has room for. Where things can lie on the ground, only a haul goes beyond the
/// neighbourhood.
std::pair<const Hamlet*, std::int64_t> best_store(const Mind& mind, int item, const Shelving& how,
                                                  const std::vector<Errand>& errands, Tile tried) {
  std::pair<const Hamlet*, std::int64_t> best{};
  std::tuple<bool, bool, int, int> least{};
  for (const Hamlet& store : mind.survey.village().hamlets) {
    const int steps = mind.world.grid.steps(how.from, store.store);
    const bool distant = steps > neighbourhood && &store != how.first;
    const std::tuple cost{&store != how.first, distant, -store.priority, steps};
    if ((best.first != nullptr && cost >= least) || store.priority <= how.above || store.store == tried ||
        (distant && how.drops && mind.rules.village.piles))
      continue;
    const std::int64_t room = mind.survey.stock().room(store, item, weight_bound_for(mind, store, errands));
    if (room <= 0 || !Stock::within(mind.reach, store)) continue;
    best = {&store, room};
    least = cost;
  }
  mind.survey.budget.spend(count(mind.survey.village().hamlets) / 4);
  return best;
}

}  // namespace

std::int64_t shelve(const Mind& mind, Amount goods, const Shelving& how, std::vector<Errand>& errands) {
  std::int64_t left = goods.count;
  for (Tile last{-1, -1}; left > 0 && how.carries;) {
    const auto [store, room] = best_store(mind, goods.item, how, errands, last);
    if (store == nullptr) break;
    errands.push_back(
        {Deed::put, goods.item, static_cast<int>(std::min(left, room)), how.purpose, store->store});
    left -= errands.back().count;
    last = store->store;
  }
  if (left > 0 && how.drops)
    errands.push_back({Deed::drop, goods.item, static_cast<int>(left), how.purpose, how.from});
  return goods.count - left;
}

std::vector<Errand> unloading(const Mind& mind, const std::vector<Amount>& pack, const Shelving& how) {
  std::vector<Errand> errands;
  for (const Amount goods : pack) {
    if (!mind.survey.lore().is_tool(goods.item)) shelve(mind, goods, how, errands);
  }
  std::ranges::stable_sort(errands, {}, [&](const Errand& errand) {
    return std::pair(mind.world.grid.steps(how.from, errand.tile), errand.tile);
  });
  return errands;
}

std::vector<Errand> haul(const Mind& mind, Board& board, const Approach& approach) {
  const OpenJob& first = *approach.job;
  std::vector<Spots::Near> others;
  const auto fit = [&](const Spots::Spot& spot) {
    const OpenJob& job = board.job(spot.tag);
    return (job.tile != first.tile || job.sort.what != first.sort.what) && can_take(mind, board, job)
               ? 0
               : Spots::unfit;
  };
  for (JobGroup& group : board.groups()) {
    if (group.sort.chore != Chore::haul) continue;
    std::ranges::copy(
        group.spots.nearest(mind.world.grid, first.tile, most_pickups, pickup_steps, mind.survey.budget, fit),
        std::back_inserter(others));
  }
  put_in_walking_order(mind.world.grid, first.tile, others);
  std::vector<const OpenJob*> round{&first};
  for (const Spots::Near& other : others) round.push_back(&board.job(other.tag));

  std::vector<Errand> takes;
  std::vector<Errand> puts;
  std::int64_t room = mind.room();
  for (const OpenJob* job : round) {
    const int item = job->sort.what;
    const std::int64_t weight = item_kind(mind.rules, item).weight;
    const Hamlet* store = mind.survey.places.at(job->tile).store;
    const Shelving how{.from = job->tile,
                       .above = store != nullptr && accepts(*store, item) ? store->priority : lowest_priority,
                       .drops = false};
    const std::int64_t most = weight == 0 ? limits::load : room / weight;
    const std::int64_t amount = shelve(mind, {item, std::min(board.untaken(*job), most)}, how, puts);
    if (amount > 0) takes.push_back({Deed::take, item, static_cast<int>(amount), {}, job->tile});
    room -= amount * weight;
    if (takes.empty() || count(takes) == most_pickups) break;
  }
  std::vector<Errand> joined;
  for (const Errand& put : puts) {
    const auto same = std::ranges::find_if(
        joined, [&](const Errand& one) { return one.tile == put.tile && one.what == put.what; });
    same == joined.end() ? joined.push_back(put) : void(same->count += put.count);
  }
  if (!takes.empty()) put_in_walking_order(mind.world.grid, takes.back().tile, joined);
  takes.insert(takes.end(), joined.begin(), joined.end());
  return takes;
}

}  // namespace reeve::villagers
