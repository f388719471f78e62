// From the player's lists to jobs.
#include "ai/villagers/board.hpp"
#include "world/land.hpp"
#include "world/standing_orders.hpp"

namespace reeve::villagers {
namespace {

class JobLister {
 public:
  explicit JobLister(Survey& survey) : survey_(survey) {
    for (int i = 0; i < count(rules_.village.practices); ++i)
      gathered_ |= gathers(rules_, i) ? only(rules_.village.practices[i].at) : 0;
    for (const Building& building : rules_.village.buildings)
      obstacles_.push_back(obstacles_to(rules_, building));
  }

  std::vector<OpenJob> list() && {
    jobs_.reserve(village_.designations.size() + village_.blueprints.size() + village_.piles.size());
    for_each_site(village_, [&](const BuildingSite& site, int hamlet) { add_site(site, hamlet); });
    for (const Designation& designation : village_.designations) add_designation(designation);
    for (const StandingOrder& order : village_.orders) add_order(order);
    for (int hamlet = 0; hamlet < count(village_.hamlets); ++hamlet) add_store(hamlet);
    for (const ItemPile& pile : village_.piles) add_pile(pile);
    return std::move(jobs_);
  }

 private:
  [[nodiscard]] int manned(int hamlet) const {
    return hamlet >= 0 && survey_.hands(hamlet) > 0 ? hamlet : -1;
  }

  /// A source is gathered before it is pulled down.
  void add_clearing(OpenJob job, Set features) {
    job.sort.what = topmost(rules_, features);
    const bool yields = has(gathered_, job.sort.what) && uses_left(world_, job.tile, job.sort.what) > 0;
    job.sort.chore = yields ? Chore::gather : Chore::pull_down;
    jobs_.push_back(job);
  }

  void add_site(const BuildingSite& site, int hamlet) {
    const Building& building = rules_.village.buildings[site.building];
    OpenJob job{{Chore::build, site.building, site.priority, manned(hamlet),
                 has(survey_.places.useful(), building.feature)},
                site.tile,
                &site};
    const std::size_t before = jobs_.size();
    for_each_tile(site, [&](Tile tile) {
      if (const Set in_the_way = world_.land[tile].features & obstacles_[site.building]; in_the_way != 0)
        add_clearing({job.sort, tile, &site}, in_the_way);
    });
    if (jobs_.size() > before) return;
    for (const auto [item, needed] : building.takes) {
      if (count_of(site.delivered, item) >= needed) continue;
      JobSort& sort = jobs_.emplace_back(job).sort;
      sort.chore = Chore::supply;
      sort.what = item;
    }
    if (jobs_.size() == before) jobs_.push_back(job);
  }

  void add_designation(const Designation& designation) {
    const Set features = world_.land[designation.tile].features;
    OpenJob job{{.priority = designation.priority}, designation.tile};
    if (designation.kind == Designation::Kind::gather && (features & sources_) != 0) {
      job.sort.what = std::countr_zero(features & sources_);
      jobs_.push_back(job);
    }
    if (const Set doomed = features & doomed_by(rules_, designation); doomed != 0) add_clearing(job, doomed);
  }

  /// A field is cleared of any other source, and reaped, before it is sown.
  void add_order(const StandingOrder& order) {
    const int crop = rules_.village.practices[order.recipe].sows;
    for (const Tile tile : order.tiles) {
      const Set standing = crop >= 0 ? world_.land[tile].features & sources_ : 0;
      OpenJob job{{Chore::order, order.recipe, order.priority, -1, crop >= 0}, tile, nullptr, &order};
      if (standing == 0) {
        jobs_.push_back(job);
      } else if (has(standing, crop)) {
        job.sort.chore = Chore::gather;
        job.sort.what = crop;
        jobs_.push_back(job);
      } else {
        add_clearing(job, standing);
      }
    }
  }

  /// What a standing order keeps in one store would be made again as fast as it was hauled out.
  [[nodiscard]] bool is_kept(const Hamlet& hamlet, int item) const {
    return std::ranges::any_of(village_.orders, [&](const StandingOrder& order) {
      return order.repeat == StandingOrder::Repeat::keep && survey_.places.store_of(order) == &hamlet &&
             item_of(rules_, order) == item;
    });
  }

  void add_store(int index) {
    const Hamlet& hamlet = village_.hamlets[index];
    for (const auto [item, wanted] : hamlet.targets) {
      // What is reserved there will be missing.
      if (count_of(hamlet.stock, item) - survey_.claims.of(hamlet.store, item).out < wanted)
        jobs_.push_back({{Chore::target, item, 0, manned(index)}, hamlet.store});
    }
    for (const auto [item, amount] : hamlet.stock) {
      const int above = priority_to_beat(&hamlet, item);
      if (amount > count_of(hamlet.targets, item) &&
          (above == lowest_priority ||
           (survey_.stock().best_priority(item) > above && !is_kept(hamlet, item))))
        jobs_.push_back({{Chore::haul, item}, hamlet.store});
    }
  }

  void add_pile(const ItemPile& pile) {
    const Lot& lot = survey_.places.at(pile.tile);
    const bool marked = lot.is(Designation::Kind::haul);
    for (const Amount goods : lot.pile == &pile ? pile.goods : std::span<const Amount>()) {
      if (marked || (!lot.left_alone && !item_kind(rules_, goods.item).designated))
        jobs_.push_back(
            {{Chore::haul, goods.item, marked ? lot.designation->priority : 0, -1, marked}, pile.tile});
    }
  }

  Survey& survey_;
  const World& world_ = survey_.world();
  const Rules& rules_ = world_.rules;
  const Village& village_ = survey_.village();
  Set sources_ = source_features(rules_);
  Set gathered_ = 0;
  std::vector<Set> obstacles_;  ///< By building.
  std::vector<OpenJob> jobs_;
};

}  // namespace

bool is_on(const Places& places, const OpenJob& job, Tile tile) {
  const Lot& lot = places.at(tile);
  const bool of_a_store = job.sort.chore == Chore::haul || job.sort.chore == Chore::target;
  return job.tile == tile || (job.site != nullptr && job.site == lot.site) ||
         (of_a_store && lot.store != nullptr && job.tile == lot.store->store);
}

std::vector<OpenJob> list_jobs(Survey& survey) { return JobLister(survey).list(); }

}  // namespace reeve::villagers
