// "Go there" and "do this now".
#include "ai/villagers/thinking.hpp"
#include "world/land.hpp"

namespace reeve::villagers {
namespace {

/// After so many steps' time, one that is not drafted drops an order that it cannot carry out.
constexpr int longest_hold = 50;

std::vector<Errand> remedy_at(const Mind& mind, Tile tile) {
  Lore& lore = mind.survey.lore();
  for (int need = 0; need < count(mind.rules.village.needs); ++need) {
    for (const int recipe : lore.makers(lore.relief(need))) {
      const int place = mind.rules.village.practices[recipe].at;
      if (place < 0 || uses_left(mind.world, tile, place) == 0 || !mind.reach.beside(tile)) continue;
      const Find found{mind.world.grid.index(tile), mind.lookout.steps_to(tile), 1};
      const Wish wish{.want = {{lore.use_of(recipe), 1}},
                      .goods = lore.use_of(recipe),
                      .purpose = {Motive::order, recipe},
                      .pack = mind.self.pack,
                      .at = {{place, found}}};
      std::optional<Draft> drafted = draft(mind, wish);
      if (!drafted || !drafted->fits) continue;
      drafted->errands.back().tile = tile;
      drafted->errands.back().fixed = true;
      return std::move(drafted->errands);
    }
  }
  return {};
}

std::vector<Errand> errands_on(const Mind& mind, Board& board, const std::vector<OpenJob>& jobs) {
  bool within_reach = false;
  for (const OpenJob& job : jobs) {
    for (Approach approach :
         can_take(mind, board, job) ? approaches_to(mind, job) : std::vector<Approach>()) {
      within_reach = true;
      approach.job = &job;
      if (std::vector<Errand> errands = errands_for(mind, board, approach); !errands.empty()) {
        board.note_taken(job, errands);
        return errands;
      }
    }
  }
  // Its pack may be what stops it.
  return within_reach ? unloading(mind, mind.self.pack,
                                  {.from = mind.unit.tile,
                                   .drops = mind.rules.village.piles,
                                   .carries = !mind.rules.village.piles})
                      : std::vector<Errand>();
}

/// One load ends it; or else it lasts while there is anything left to do.
bool is_one_trip(const Mind& mind, const std::vector<OpenJob>& jobs) {
  return std::ranges::all_of(jobs, [&](const OpenJob& job) {
    return job.sort.chore == Chore::order || job.sort.chore == Chore::target ||
           (job.sort.chore == Chore::gather && uses_left(mind.world, job.tile, job.sort.what) == 0);
  });
}

}  // namespace

std::vector<OpenJob> jobs_on(Survey& survey, Tile tile) {
  const World& world = survey.world();
  const Lot& lot = survey.places.at(tile);
  std::vector<OpenJob> jobs = list_jobs(survey);
  std::erase_if(jobs, [&](const OpenJob& job) {
    return job.tile != tile && (job.site == nullptr || job.site != lot.site);
  });
  if (!jobs.empty()) return jobs;
  for_each_in(world.land[tile].features & source_features(world.rules), [&](int source) {
    if (!survey.lore().makers(survey.lore().taking_from(source)).empty())
      jobs.push_back({{Chore::gather, source}, tile});
  });
  for (const Amount goods : lot.pile != nullptr ? lot.pile->goods : std::span<const Amount>())
    jobs.push_back({{Chore::haul, goods.item}, tile});
  return jobs;
}

bool obey(const Mind& mind, Board& board, const Task& order, bool was_sent, Agenda& agenda) {
  if (order.aim == Aim::go) {
    if (mind.unit.tile == order.tile || (was_sent && mind.survey.crowd.stopped_short(mind.unit))) return true;
    if (mind.reach.beside(order.tile)) agenda.goal = order.tile;
  } else {
    const std::vector<OpenJob> jobs = jobs_on(mind.survey, order.tile);
    if (agenda.obeyed && is_one_trip(mind, jobs)) return true;
    agenda.errands = jobs.empty() ? remedy_at(mind, order.tile) : errands_on(mind, board, jobs);
    if (jobs.empty() && agenda.errands.empty()) return true;
    const auto is_there = [&](const Errand& errand) { return errand.tile == order.tile; };
    agenda.obeyed = agenda.obeyed || std::ranges::any_of(agenda.errands, is_there);
  }
  if (agenda.goal || !agenda.errands.empty()) {
    agenda.held_since = -1;
    return false;
  }
  if (agenda.held_since < 0) agenda.held_since = mind.world.turn;
  return mind.unit.automated && mind.world.turn - agenda.held_since >= mind.turns_for(longest_hold);
}

}  // namespace reeve::villagers
