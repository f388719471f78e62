#include "ai/villagers/board.hpp"

#include "world/standing_orders.hpp"

namespace reeve::villagers {
namespace {

constexpr int most_builders = 4;
constexpr int turns_per_builder = 8;  ///< Less work than this is not worth another's walk.
constexpr int endless_uses = 1000;    ///< What an order with no end counts as.

}  // namespace

Board::Board(Survey& survey) : survey_(survey), jobs_(list_jobs(survey)) {
  for (const StandingOrder& order : survey.village().orders) uses_wanted_.push_back(count_uses_wanted(order));
  for (const OpenJob& job : jobs_) post(job, untaken(job));
  if (!survey.world().rules.village.work_kinds.empty()) post_ingredients();
}

void Board::post(const OpenJob& job, std::int64_t amount) {
  const int bearers = is_delivery(job.sort.chore) ? survey_.claims.of(job.tile, job.sort.what).bearers : 0;
  if (amount <= 0) return;
  if (last_ == nullptr || last_->sort != job.sort) {
    JobGroup*& group = by_sort_[job.sort];
    last_ = group = group != nullptr ? group : &groups_.emplace_back(JobGroup{job.sort, {}});
  }
  last_->spots.add(job.tile, static_cast<int>(&job - jobs_.data()));
  last_->total += amount;
  last_->hands += bearers;
}

void Board::post_ingredients() {
  for (const auto& [amount, priority] : ingredients_for(survey_, groups_))
    post(jobs_.emplace_back(OpenJob{{Chore::ingredient, amount.item, priority}, {}}), amount.count);
}

std::int64_t Board::count_uses_wanted(const StandingOrder& order) const {
  if (order.repeat == StandingOrder::Repeat::always) return endless_uses;
  const World& world = survey_.world();
  const int crop = world.rules.village.practices[order.recipe].sows;
  const bool keeps = order.repeat == StandingOrder::Repeat::keep;
  const std::int64_t each = yield_of(world.rules, order);
  std::int64_t lack = order.count;
  // What is made to be kept is counted on its way to the store.
  for (const Tile tile : keeps&& crop < 0 ? std::span<const Tile>() : order.tiles)
    lack -= each * survey_.claims.uses(tile, order.recipe);
  if (keeps) {
    const int item = item_of(world.rules, order);
    const Hamlet* store = survey_.places.store_of(order);
    const Claims::Haul haul =
        store != nullptr ? survey_.claims.of(store->store, item) : survey_.claims.overall(item);
    lack -= in_stock(world, survey_.village(), order) + haul.in - haul.out;
    if (store != nullptr) lack = std::min(lack, survey_.stock().room(*store, item));
  }
  return lack > 0 ? divide_up(lack, each) : 0;
}

std::int64_t Board::uses_wanted(const StandingOrder& order) const {
  return uses_wanted_[&order - survey_.village().orders.data()];
}

std::int64_t Board::uses_at(const OpenJob& job) const {
  const World& world = survey_.world();
  const Practice& practice = world.rules.village.practices[job.sort.what];
  const int tile = world.grid.index(job.tile);
  const int room = practice.sows >= 0 ? 1 : std::max(1, room_at(world.rules, practice.at));
  if (!has(world.land[tile].features, practice.at) || survey_.claims.workers(tile) >= room ||
      survey_.places.at(tile).site != nullptr)
    return 0;
  const SourceKind* source = source_kind(world.rules, practice.at);
  return practice.sows >= 0 ? 1 : source != nullptr ? survey_.claims.left(tile, *source) : endless_uses;
}

std::int64_t Board::untaken(const OpenJob& job) const {
  const World& world = survey_.world();
  const Claims& claims = survey_.claims;
  const int tile = world.grid.index(job.tile);
  const int what = job.sort.what;
  if (job.sort.chore == Chore::ingredient) return by_sort_.at(job.sort)->total;
  const Lot& lot = survey_.places.at(tile);
  if (lot.left_alone) return 0;
  switch (job.sort.chore) {
    case Chore::gather: return claims.left(tile, *source_kind(world.rules, what));
    case Chore::pull_down:
      return claims.workers(tile) == 0 && !is_anothers(world, survey_.crowd.ground().player(), job.tile) ? 1
                                                                                                         : 0;
    case Chore::build: {
      const int work = world.rules.village.buildings[what].work - job.site->progress;
      return std::clamp(work / turns_per_builder, 1, most_builders) - claims.workers(tile);
    }
    case Chore::supply:
      return count_of(world.rules.village.buildings[job.site->building].takes, what) -
             count_of(job.site->delivered, what) - claims.of(job.tile, what).in;
    case Chore::target: {
      const Claims::Haul haul = claims.of(job.tile, what);
      return std::min(
          count_of(lot.store->targets, what) - count_of(lot.store->stock, what) - haul.in + haul.out,
          survey_.stock().room(*lot.store, what));
    }
    case Chore::haul:
      return survey_.stock().best_priority(what) > lowest_priority
                 ? survey_.stock().at(job.tile, what).surplus
                 : 0;
    default: return std::min(uses_wanted(*job.order), uses_at(job));
  }
}

void Board::note_taken(const OpenJob& job, std::span<const Errand> errands) {
  const Chore chore = job.sort.chore;
  const bool brings = is_delivery(chore) || chore == Chore::ingredient;
  std::int64_t amount = 0;
  for (const Errand& errand : errands) {
    const bool counts =
        brings ? errand.deed == Deed::put || errand.deed == Deed::drop : errand.deed == Deed::use;
    amount += counts && errand.what == job.sort.what ? errand.count : 0;
  }
  if (chore == Chore::order) uses_wanted_[job.order - survey_.village().orders.data()] -= amount;
  const auto group = by_sort_.find(job.sort);
  if (group == by_sort_.end()) return;
  ++group->second->hands;
  if (brings) group->second->total -= amount;
}

}  // namespace reeve::villagers
