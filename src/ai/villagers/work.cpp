// Which job a villager takes next. A job is one load, from the first tool to the delivery, and is taken only
// with a whole plan in hand: so nobody reserves what it cannot do, or waits for another.
#include "ai/villagers/mind.hpp"
#include "base/util.hpp"

namespace reeve::villagers {
namespace {

constexpr int most_builders = 4;
constexpr int turns_per_builder = 8;  ///< Less work than this is not worth another's walk.
constexpr int furthest_outlook = 1000;

/// An item that the hamlet lacks.
struct Demand {
  int item = 0;
  Tile tile;  ///< The first place that lacks it,
  Purpose purpose;
  std::int64_t here = 0;  ///< and how many that does.
  std::int64_t total = 0;
  int bearers = 0;
};

std::vector<Demand> demands_of(const Mind& mind) {
  std::vector<Demand> demands;
  const auto add = [&](Tile tile, Amount wanted, std::int64_t held, Purpose purpose) {
    const Claims::Haul haul = mind.claims.of(tile, wanted.item);
    const std::int64_t lack = wanted.count - held - haul.in + haul.out;
    if (lack <= 0) return;
    auto demand = std::ranges::find(demands, wanted.item, &Demand::item);
    if (demand == demands.end()) demand = demands.insert(demand, {wanted.item, tile, purpose, lack});
    demand->total += lack;
    demand->bearers += haul.bearers;
  };
  for (const BuildingSite& site : mind.hamlet->sites) {
    if (!mind.crowd.leads_beside(mind.unit.tile, site.tile)) continue;
    for (const Amount needed : mind.rules.village.buildings[site.building].takes) {
      add(site.tile, needed, count_of(site.delivered, needed.item), {Motive::building, site.building});
    }
  }
  for (const Amount target : mind.hamlet->targets) {
    if (mind.has_store)
      add(mind.hamlet->store, target, count_of(mind.hamlet->stock, target.item),
          {Motive::target, target.item});
  }
  return demands;
}

/// First what it carries, then what it has a tool for, then what has fewest hands for its size.
void rank(const Mind& mind, std::vector<Demand>& demands) {
  const auto held = [&](int item) { return count_of(mind.pack, item) > 0; };
  const auto equipped = [&](int item) {
    return std::ranges::any_of(mind.rules.recipes.recipes, [&](const Recipe& recipe) {
      return count_of(recipe.makes, item) > 0 && !recipe.tools.empty() &&
             std::ranges::all_of(recipe.tools, held);
    });
  };
  std::ranges::sort(demands, {}, [&](const Demand& demand) {
    return std::tuple(!held(demand.item), !equipped(demand.item), -demand.total / (1 + demand.bearers),
                      demand.item);
  });
}

/// What is under a target stays in the store, or it would be carried out and back for ever. A site may have
/// its own materials all the same, and a seed may be borrowed.
std::vector<Amount> on_offer(const Mind& mind, const Demand& demand) {
  std::vector<Amount> offer;
  if (!mind.has_store) return offer;
  for (const Amount held : mind.hamlet->stock) {
    const std::int64_t free = mind.claims.unreserved(*mind.hamlet, held.item);
    const bool goods = held.item == demand.item;
    const std::int64_t surplus = goods ? 0 : free - count_of(mind.hamlet->targets, held.item);
    const bool for_site = goods && demand.purpose.motive == Motive::building;
    offer.push_back(
        {held.item,
         for_site ? free : std::max(surplus, std::min<std::int64_t>(free, mind.lore.seed(held.item)))});
  }
  return offer;
}

/// The first tool to make for the villager's share of a demand, as far as a tool would last; or -1.
int tool_that_pays(const Mind& mind, Wish wish, std::int64_t share) {
  int life = 0;
  for (const int tool : mind.lore.lineage(wish.goods).tools) {
    const int wear = item_kind(mind.rules, tool).wear;
    if (count_of(mind.pack, tool) == 0) life = std::max(life, wear == 0 ? furthest_outlook : wear);
  }
  if (life == 0) return -1;
  wish.want = {{wish.goods, std::min<std::int64_t>(share, life)}};
  const CraftPlan& plan = plan_for(mind, wish);
  for (const CraftStep& step : plan.steps) {
    if (step.serves >= 0 &&
        contains(mind.rules.recipes.recipes[plan.steps[step.serves].recipe].tools, step.gives.item)) {
      return step.gives.item;
    }
  }
  return -1;
}

/// The largest load that works, up to `batch`, with its delivery.
std::vector<Errand> fetch(const Mind& mind, const Demand& demand, Wish wish, std::int64_t batch, int tool) {
  const bool to_store = demand.purpose.motive == Motive::target;
  const std::int64_t borrowed = to_store ? count_of(wish.stored, demand.item) : 0;
  for (; batch > 0; batch = batch * 2 / 3) {
    wish.want = {{demand.item, batch + borrowed}};
    if (tool >= 0 && tool != demand.item) add_to(wish.want, {tool, 1});
    wish.spent = to_store ? 0 : batch;
    std::optional<Draft> job = draft(mind, wish);
    if (!job || !job->fits) continue;
    job->errands.push_back(
        {Deed::put, demand.item, static_cast<int>(batch + borrowed), demand.purpose, demand.tile});
    add_to(job->left, {demand.item, -batch - borrowed});
    if (to_store) std::ranges::copy(unloading(mind, job->left, {}), std::back_inserter(job->errands));
    return std::move(job->errands);
  }
  return {};
}

std::vector<Errand> supply(const Mind& mind, const Demand& demand, int kinds, Sweep sweep) {
  const Wish wish{.goods = demand.item,
                  .purpose = demand.purpose,
                  .sweep = sweep,
                  .pack = mind.pack,
                  .stored = on_offer(mind, demand)};
  const std::int64_t held = count_of(mind.pack, demand.item);
  const std::int64_t room =
      std::max<std::int64_t>(0, mind.rules.village.load - weight_of(mind.rules, mind.pack));
  const std::int64_t capacity = held + room / std::max(1, item_kind(mind.rules, demand.item).weight);
  if (held > 0 && 2 * held >= std::min(capacity, 2 * demand.here))
    return fetch(mind, demand, wish, std::min(held, demand.here), -1);

  const std::int64_t share = std::min(demand.total, divide_up<std::int64_t>(demand.total * kinds, mind.crew));
  const std::int64_t batch =
      std::min({capacity, demand.here, std::max(share, divide_up<std::int64_t>(capacity, 3))});
  const int tool = tool_that_pays(mind, wish, std::max(share, batch));
  std::vector<Errand> job = fetch(mind, demand, wish, batch, tool);
  return job.empty() && tool >= 0 ? fetch(mind, demand, wish, batch, -1) : job;
}

std::vector<Errand> join_builders(const Mind& mind) {
  for (const BuildingSite& site : mind.hamlet->sites) {
    const int work = mind.rules.village.buildings[site.building].work - site.progress;
    const int wanted = std::clamp(work / turns_per_builder, 1, most_builders);
    if (is_supplied(mind.rules, site) && mind.claims.workers(mind.world.grid.index(site.tile)) < wanted &&
        mind.crowd.leads_beside(mind.unit.tile, site.tile)) {
      return {{Deed::build, site.building, 1, {Motive::building, site.building}, site.tile}};
    }
  }
  return {};
}

}  // namespace

std::vector<Errand> find_work(const Mind& mind) {
  if (mind.hamlet == nullptr) return {};
  if (std::vector<Errand> job = join_builders(mind); !job.empty()) return job;
  std::vector<Demand> demands = demands_of(mind);
  rank(mind, demands);
  for (const Sweep sweep : {Sweep::nearby, Sweep::everywhere}) {
    for (const Demand& demand : demands) {
      if (std::vector<Errand> job = supply(mind, demand, count(demands), sweep); !job.empty()) return job;
    }
  }
  return mind.has_store ? unloading(mind, mind.pack, {}) : std::vector<Errand>{};
}

}  // namespace reeve::villagers
