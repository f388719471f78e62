// Getting an item to sites or a store: by carrying it, or by making it from whatever that takes.
#include "ai/villagers/jobs.hpp"

namespace reeve::villagers {
namespace {

constexpr int most_stops = 12;
constexpr int turns_per_round = 80;  ///< Of building, on one trip. More would keep the sites from others.

std::int64_t sum_of(const std::vector<Offer>& offers) {
  std::int64_t sum = 0;
  for (const Offer& offer : offers) sum += offer.free.count;
  return sum;
}

/// Making more of some things takes a few of them.
std::vector<Offer> seeds_for(const Mind& mind, int item) {
  const int seed = mind.survey.stock().unreserved(item) > 0 ? mind.survey.lore().seed(item) : 0;
  if (seed == 0 || mind.offers(item).empty()) return {};
  Offer offer = mind.offers(item).front();
  offer.free.count = std::min<std::int64_t>(offer.free.count, seed);
  return {offer};
}

Purpose purpose_of(const OpenJob& job) {
  if (job.site != nullptr) return {Motive::building, job.site->building};
  return {job.sort.chore == Chore::target ? Motive::target : Motive::ingredient, job.sort.what};
}

bool completes(const Mind& mind, const BuildingSite& site, Amount delivery) {
  return std::ranges::all_of(mind.rules.village.buildings[site.building].takes, [&](Amount needed) {
    return count_of(site.delivered, needed.item) + (needed.item == delivery.item ? delivery.count : 0) >=
           needed.count;
  });
}

/// Whether it loses less by building where it has delivered than a better builder would by coming.
bool had_best_build(const Mind& mind, const Building& building) {
  constexpr int a_builders_walk = 4;
  const int kind = building.work_kind;
  if (mind.survey.village().method != VillagerMethod::planned || mind.priority(kind) < 0) return false;
  return 100 * building.work / speed_at(mind.self, kind) -
             100 * building.work / mind.survey.best_speed(kind) <=
         mind.turns_for(a_builders_walk);
}

void deliver_to_sites(const Mind& mind, const Board& board, std::span<const OpenJob* const> round,
                      Means means, std::int64_t batch, std::vector<Errand>& errands) {
  int building_turns = 0;
  for (const OpenJob* job : round) {
    const Amount delivery{job->sort.what, std::min(batch, board.untaken(*job))};
    if (delivery.count == 0) break;
    batch -= delivery.count;
    errands.push_back(
        {Deed::put, delivery.item, static_cast<int>(delivery.count), purpose_of(*job), job->tile});
    const Building& building = mind.rules.village.buildings[job->site->building];
    if (!(means == Means::carry_and_build || had_best_build(mind, building)) ||
        !may_do(mind.self, building.work_kind) || building_turns >= turns_per_round ||
        !completes(mind, *job->site, delivery))
      continue;
    errands.push_back({Deed::build, job->site->building, 1, purpose_of(*job), job->tile});
    building_turns += 100 * building.work / speed_at(mind.self, building.work_kind);
  }
}

}  // namespace

/// A site may have what its own store keeps for a target.
std::vector<Offer> goods_for(const Mind& mind, const OpenJob& job) {
  std::vector<Offer> offers;
  const int hamlet = job.sort.hamlet;
  for (Offer offer : mind.survey.stock().unreserved(job.sort.what) > 0 ? mind.offers(job.sort.what)
                                                                       : std::span<const Offer>()) {
    const bool own = hamlet < 0 || offer.store == &mind.survey.village().hamlets[hamlet];
    if (job.site == nullptr || !own) offer.free.count = offer.surplus;
    if (offer.free.count > 0 && (offers.empty() || offer.steps <= offers.front().steps + neighbourhood))
      offers.push_back(offer);
  }
  return offers;
}

std::vector<Errand> supply(const Mind& mind, const Board& board, const Approach& approach) {
  const OpenJob& job = *approach.job;
  const int item = job.sort.what;
  const bool makes = approach.means == Means::make;
  Wish wish{.goods = item, .purpose = purpose_of(job), .pack = mind.self.pack};
  wish.stored_goods = makes ? seeds_for(mind, item) : goods_for(mind, job);
  wish.spent = job.site != nullptr ? 1 : 0;
  const std::int64_t held = count_of(mind.self.pack, item);
  if (!makes && held + sum_of(wish.stored_goods) == 0) return {};

  const std::vector<const OpenJob*> round =
      round_of(mind, board, approach, job.site != nullptr ? most_stops : 1);
  std::int64_t wanted = 0;
  for (const OpenJob* one : round) wanted += board.untaken(*one);
  const std::int64_t capacity = held + mind.room() / std::max(1, item_kind(mind.rules, item).weight);
  const std::int64_t share = share_of(mind, approach, wanted);
  std::int64_t batch = std::min(capacity, wanted);
  int tool = -1;
  if (held > 0 && 2 * held >= std::min(capacity, 2 * wanted)) {
    batch = std::min(held, wanted);
  } else if (makes) {
    batch = std::min(batch, std::max(share, divide_up<std::int64_t>(capacity, 3)));
    tool = tool_that_pays(mind, wish, std::max(share, batch));
  } else {
    batch = std::min(batch, held + sum_of(wish.stored_goods));
  }
  const std::int64_t borrowed = makes && job.site == nullptr ? sum_of(wish.stored_goods) : 0;
  std::optional<Draft> load = largest_load(mind, wish, batch, tool, borrowed);
  if (!load) return {};
  const Amount goods{item, batch + borrowed};
  if (job.site != nullptr) {
    deliver_to_sites(mind, board, round, approach.means, batch, load->errands);
  } else if (job.sort.chore == Chore::target) {
    load->errands.push_back({Deed::put, item, static_cast<int>(goods.count), wish.purpose, job.tile});
    add_to(load->left, {item, -goods.count});
    std::ranges::copy(unloading(mind, load->left, {.from = job.tile, .drops = false}),
                      std::back_inserter(load->errands));
  } else if (shelve(mind, goods, {.from = mind.unit.tile, .purpose = wish.purpose}, load->errands) <
                 goods.count &&
             !mind.rules.village.piles) {
    return {};
  }
  return std::move(load->errands);
}

}  // namespace reeve::villagers
