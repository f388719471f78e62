#include "ai/villagers/jobs.hpp"

#include "ai/villagers/errands.hpp"

namespace reeve::villagers {
namespace {

constexpr int furthest_outlook = 1000;  ///< In uses, for a tool that never wears out.
constexpr int round_steps = 8;          ///< How far from its first job a trip takes others.
/// A villager reckons to stay with one sort of job while the others do so many sorts more.
constexpr int sorts_at_once = 3;

/// Of the recipes that make an item, the kind of work that suits the villager best.
std::optional<int> kind_of_making(const Mind& mind, int item) {
  std::optional<int> best;
  const auto merit = [&](int kind) { return std::pair(mind.priority(kind), speed_at(mind.self, kind)); };
  for (const int recipe : mind.survey.lore().makers(item)) {
    const int kind = mind.rules.village.practices[recipe].work_kind;
    if (may_do(mind.self, kind) && (!best || merit(kind) > merit(*best))) best = kind;
  }
  return best;
}

}  // namespace

std::vector<Approach> approaches_to(const Mind& mind, const OpenJob& like) {
  const VillageRules& village = mind.rules.village;
  Lore& lore = mind.survey.lore();
  const int what = like.sort.what;
  std::vector<Approach> all;
  const auto add = [&](std::optional<int> kind, Means means = Means::carry) {
    if (kind && may_do(mind.self, *kind)) all.push_back({.means = means, .work_kind = *kind});
  };
  switch (like.sort.chore) {
    case Chore::gather: add(kind_of_making(mind, lore.taking_from(what))); break;
    case Chore::pull_down: add(wrecking(mind.rules, what).work_kind); break;
    case Chore::build: add(village.buildings[what].work_kind); break;
    case Chore::order: add(village.practices[what].work_kind); break;
    case Chore::haul: add(village.hauling); break;
    case Chore::supply:
      add(village.buildings[like.site->building].work_kind, Means::carry_and_build);
      [[fallthrough]];
    case Chore::target: add(village.hauling); [[fallthrough]];
    case Chore::ingredient: add(kind_of_making(mind, what), Means::make);
  }
  return all;
}

int shut_by(const Mind& mind, const BuildingSite& site) {
  Survey& survey = mind.survey;
  const Closure& closure = survey.enclosure.of(site);
  if (closure.shuts >= 0) return closure.shuts;
  const auto chosen =
      std::ranges::find_if(closure.pocket, [&](int tile) { return survey.claims.chosen(tile); });
  if (chosen != closure.pocket.end()) return *chosen;
  return survey.enclosure.inmate(closure, [&](const Unit& unit) {
    return &unit != &mind.unit &&
           (!std::ranges::binary_search(survey.crew, &unit) || !unit.automated || survey.crowd.is_firm(unit));
  });
}

bool is_within(const Survey& survey, const Reach& reach, const OpenJob& job) {
  const Chore chore = job.sort.chore;
  const Hamlet* store =
      chore == Chore::target || chore == Chore::haul ? survey.places.at(job.tile).store : nullptr;
  if (store != nullptr) return Stock::within(reach, *store);
  const auto is_beside = [&](Tile tile) { return reach.beside(tile); };
  return chore == Chore::ingredient || is_beside(job.tile) ||
         ((chore == Chore::build || chore == Chore::supply) &&
          std::ranges::any_of(job.site->also, is_beside));
}

bool can_take(const Mind& mind, const Board& board, const OpenJob& job) {
  return board.untaken(job) > 0 && is_within(mind.survey, mind.reach, job) &&
         (job.sort.chore != Chore::build || shut_by(mind, *job.site) < 0);
}

std::vector<const OpenJob*> round_of(const Mind& mind, const Board& board, const Approach& approach,
                                     int most) {
  const OpenJob& first = *approach.job;
  std::vector<const OpenJob*> round{&first};
  if (approach.group == nullptr || most <= 1) return round;
  const auto fit = [&](const Spots::Spot& spot) {
    const OpenJob& job = board.job(spot.tag);
    const bool alike = first.sort.chore != Chore::order || job.order == first.order;
    return job.tile != first.tile && alike && can_take(mind, board, job) ? 0 : Spots::unfit;
  };
  std::vector<Spots::Near> others = approach.group->spots.nearest(mind.world.grid, first.tile, most - 1,
                                                                  round_steps, mind.survey.budget, fit);
  put_in_walking_order(mind.world.grid, first.tile, others);
  for (const Spots::Near& other : others) round.push_back(&board.job(other.tag));
  return round;
}

std::int64_t share_of(const Mind& mind, const Approach& approach, std::int64_t alone) {
  if (approach.group == nullptr) return alone;
  const std::int64_t total = std::max<std::int64_t>(1, approach.group->total);
  return std::min(total,
                  divide_up<std::int64_t>(total * sorts_at_once,
                                          std::max(1, mind.survey.hands(approach.group->sort.hamlet))));
}

int tool_that_pays(const Mind& mind, Wish wish, std::int64_t share) {
  int life = 0;
  for (const int tool : mind.survey.lore().lineage(wish.goods).tools) {
    const int wear = item_kind(mind.rules, tool).wear;
    if (count_of(mind.self.pack, tool) == 0) life = std::max(life, wear == 0 ? furthest_outlook : wear);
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

std::optional<Draft> largest_load(const Mind& mind, Wish wish, std::int64_t& batch, int tool,
                                  std::int64_t more) {
  const bool is_spent = wish.spent > 0;
  for (const std::int64_t most = batch; batch > 0; batch = batch * 2 / 3) {
    wish.want = {{wish.goods, batch + more}};
    if (tool >= 0 && tool != wish.goods) add_to(wish.want, {tool, 1});
    wish.spent = is_spent ? batch : 0;
    if (std::optional<Draft> load = draft(mind, wish); load && load->fits) return load;
    if (batch > 1) continue;
    const auto is_far = [&](int item) {
      return item != wish.goods && mind.survey.stock().unreserved(item) > 0 && !mind.offers(item).empty() &&
             mind.offers(item).back().steps > neighbourhood;
    };
    if (tool < 0 && (wish.draw != Draw::nearby ||
                     std::ranges::none_of(mind.survey.lore().lineage(wish.goods).items, is_far)))
      break;
    if (tool < 0) wish.draw = Draw::anywhere;
    batch = most;
    return largest_load(mind, wish, batch, -1, more);
  }
  return {};
}

std::vector<Errand> errands_for(const Mind& mind, Board& board, const Approach& approach) {
  const OpenJob& job = *approach.job;
  const int what = job.sort.what;
  switch (job.sort.chore) {
    case Chore::build: {
      // It may find nowhere to stand but on what the building would cut off.
      Agenda trial{.errands = {{Deed::build, what, 1, {Motive::building, what}, job.tile}}};
      return set_out(mind, trial) ? trial.errands : std::vector<Errand>();
    }
    case Chore::pull_down: return {{Deed::pull_down, what, 1, {Motive::designation, what}, job.tile}};
    case Chore::gather:
    case Chore::order: return use_places(mind, board, approach);
    case Chore::haul: return haul(mind, board, approach);
    default: return supply(mind, board, approach);
  }
}

}  // namespace reeve::villagers
