// Work at tiles that the player has named: gathering what is designated, and standing orders.
#include "ai/villagers/jobs.hpp"

namespace reeve::villagers {
namespace {

constexpr int most_tiles = 8;
constexpr int turns_per_visit = 100;  ///< A longer job saves walks, and is slower to heed the player.

/// As many uses as the pack and the time allow, by the recipe that allows most.
std::int64_t most_uses_of(const Mind& mind, int goods) {
  std::int64_t most = 1;
  for (const int maker : mind.survey.lore().makers(goods)) {
    const Recipe& recipe = mind.rules.recipes.recipes[maker];
    const std::int64_t weight =
        std::max(weight_of(mind.rules, recipe.makes), weight_of(mind.rules, recipe.takes));
    const std::int64_t room = recipe.takes.empty() ? mind.room() : mind.rules.village.load;
    most = std::max(most, std::min<std::int64_t>(room / std::max<std::int64_t>(1, weight),
                                                 turns_per_visit / turns_for(mind.rules, mind.self, maker)));
  }
  return most;
}

/// Shares the uses of some recipes out over the tiles.
std::vector<Errand> pinned(const std::vector<Errand>& errands, const std::vector<int>& recipes,
                           std::vector<std::pair<Tile, std::int64_t>> tiles) {
  std::vector<Errand> all;
  auto tile = tiles.begin();
  for (Errand errand : errands) {
    while (errand.deed == Deed::use && contains(recipes, errand.what) && errand.count > 0 &&
           tile != tiles.end()) {
      Errand& part = all.emplace_back(errand);
      part.count = static_cast<int>(std::min<std::int64_t>(errand.count, tile->second));
      part.tile = tile->first;
      part.fixed = true;
      errand.count -= part.count;
      if ((tile->second -= part.count) == 0) ++tile;
    }
    if (errand.count > 0) all.push_back(errand);
  }
  return all;
}

/// False if it would have to be thrown away.
bool deliver_products(const Mind& mind, const OpenJob& job, const Draft& load, std::vector<Errand>& errands) {
  const Hamlet* store = mind.survey.places.store_of(*job.order);
  const Shelving how{.from = job.tile, .purpose = {Motive::order, job.sort.what}, .first = store};
  return std::ranges::all_of(mind.rules.recipes.recipes[job.sort.what].makes, [&](Amount product) {
    const std::int64_t kept =
        mind.survey.lore().is_tool(product.item) ? count_of(mind.self.pack, product.item) : 0;
    const Amount goods{product.item, count_of(load.left, product.item) - kept};
    return goods.count <= 0 || shelve(mind, goods, how, errands) > 0 || mind.rules.village.piles;
  });
}

}  // namespace

std::vector<Errand> use_places(const Mind& mind, const Board& board, const Approach& approach) {
  const OpenJob& job = *approach.job;
  Lore& lore = mind.survey.lore();
  const bool ordered = job.sort.chore == Chore::order;
  const int what = job.sort.what;
  const int place = ordered ? mind.rules.village.practices[what].at : what;
  const bool sows = ordered && mind.rules.village.practices[what].sows >= 0;
  Wish wish{.goods = ordered ? lore.use_of(what) : lore.taking_from(what),
            .purpose = {ordered ? Motive::order : Motive::designation, what},
            .pack = mind.self.pack,
            .keeps_seeds = !sows};

  std::int64_t batch = most_uses_of(mind, wish.goods);
  if (ordered) batch = std::min(batch, board.uses_wanted(*job.order));
  std::vector<std::pair<Tile, std::int64_t>> tiles;
  std::int64_t uses = 0;
  for (const OpenJob* one : round_of(mind, board, approach, board.untaken(job) >= batch ? 1 : most_tiles))
    uses += tiles.emplace_back(one->tile, board.untaken(*one)).second;
  batch = std::min(batch, uses);
  wish.at = {place, {mind.world.grid.index(job.tile), mind.lookout.steps_to(job.tile), limits::load}};
  const int tool = tool_that_pays(mind, wish, std::max(batch, share_of(mind, approach, batch)));
  const std::optional<Draft> load = largest_load(mind, wish, batch, tool);
  if (!load) return {};
  std::vector<Errand> errands = pinned(load->errands, lore.makers(wish.goods), std::move(tiles));
  return !ordered || deliver_products(mind, job, *load, errands) ? errands : std::vector<Errand>();
}

}  // namespace reeve::villagers
