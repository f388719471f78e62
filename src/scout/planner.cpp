// One tick of a team: catch up with what the game did, then a quick round for all and a long round in turn.
#include "scout/mind.hpp"

namespace reeve {
namespace scouting {
namespace {

void start_order(Mind& mind, Scout& scout) {
  const Behaviour behaviour = scout.order.behaviour;
  REEVE_ASSERT(behaviour != Behaviour::travel || mind.belief.grid.contains(scout.order.goal));
  scout.notes = {.order = scout.order, .round = behaviour == Behaviour::explore ? 0 : mind.belief.now};
  scout.path = {{scout.tile}};
  scout.replans = 0;
  aim(mind, scout, behaviour == Behaviour::travel ? scout.order.goal : scout.tile);
}

/// The game may have moved the scout along its path, put it elsewhere, or changed its order.
void catch_up(Mind& mind, Scout& scout, bool opening) {
  REEVE_ASSERT(mind.belief.grid.contains(scout.tile));
  if (scout.path.empty() || scout.order != scout.notes.order) return start_order(mind, scout);
  const auto here = std::ranges::find(scout.path, scout.tile, &Scout::Step::tile);
  const bool strayed = here == scout.path.end();
  if (strayed) {
    scout.path = {{scout.tile}};
    scout.notes.lead = Belief::never;
    if (scout.order.behaviour == Behaviour::flee) scout.notes.planned = 0;
  } else {
    scout.path.erase(scout.path.begin(), here);
  }
  const bool hopeful = (strayed || opening) && std::exchange(scout.notes.seeking_link, false);
  if (hopeful) scout.goal = scout.order.goal;
  if (hopeful || strayed || (opening && scout.status != Status::working)) aim(mind, scout, scout.goal);
  if (!mind.belief.news.empty()) scout.notes.unchecked = true;
}

void think(Mind& mind, Scout& scout) {
  switch (scout.order.behaviour) {
    case Behaviour::idle: return halt(scout, Status::reached);
    case Behaviour::travel: return travel(mind, scout);
    case Behaviour::explore: return sweep(mind, scout);
    case Behaviour::search: return seek(mind, scout);
    case Behaviour::chase: return chase(mind, scout);
    case Behaviour::flee: return flee(mind, scout);
    case Behaviour::wander: return wander(mind, scout);
  }
}

/// Chasers go last, the nearest first, so that the others can plan around its approach.
void quick_round(Mind& mind) {
  std::vector<std::pair<Cost, int>>& chasers = mind.workshop.chasers;
  chasers.clear();
  const int scouts = count(mind.team.scouts);
  // Those who come late may find the work spent, so each tick another goes first.
  const std::uint64_t first = mix(0, mind.belief.now) >> 1;
  for (int place = 0; place < scouts; ++place) {
    const auto i = static_cast<int>((first + place) % scouts);
    Scout& scout = mind.team.scouts[i];
    const auto quarry = scout.order.behaviour == Behaviour::chase ? quarry_of(mind, scout) : std::nullopt;
    if (quarry) {
      chasers.emplace_back(mind.ground.estimate(scout.tile, quarry->tile), i);
    } else {
      think(mind, scout);
    }
  }
  std::ranges::sort(chasers);
  for (const auto& [distance, i] : chasers) think(mind, mind.team.scouts[i]);
}

/// Serves the scouts that `wants` picks, in turn, until the work reaches the allowance.
void serve(Mind& mind, std::int64_t allowance, const auto& wants) {
  ScoutTeam& team = mind.team;
  const int first = team.turn;
  for (int i = 0; i < count(team.scouts); ++i) {
    const int which = (first + i) % count(team.scouts);
    if (!wants(team.scouts[which])) continue;
    if (mind.work >= allowance) return;
    think(mind, team.scouts[which]);
    team.turn = which + 1;
  }
}

void long_round(Mind& mind) {
  ScoutTeam& team = mind.team;
  mind.quick = false;
  const std::int64_t allowance =
      std::max<std::int64_t>(team.settings.work_per_tick,
                             mind.work + divide_up<std::int64_t>(team.settings.work_per_tick, 4)) -
      team.debt;
  serve(mind, allowance, [](const Scout& scout) { return scout.notes.lost; });
  serve(mind, allowance, [](const Scout& scout) { return scout.notes.improvable || scout.notes.unchecked; });
  team.debt = count(team.scouts) < 2 ? 0 : std::max<std::int64_t>(mind.work - allowance, 0);
}

}  // namespace
}  // namespace scouting

struct ScoutPlanner::Scratch : scouting::Workshop {};

ScoutPlanner::ScoutPlanner() : scratch_(std::make_unique<Scratch>()) {}
ScoutPlanner::ScoutPlanner(ScoutPlanner&&) noexcept = default;
ScoutPlanner& ScoutPlanner::operator=(ScoutPlanner&&) noexcept = default;
ScoutPlanner::~ScoutPlanner() = default;

std::int64_t ScoutPlanner::plan(ScoutTeam& team) {
  scratch_->ground.bind(team.belief);
  scouting::Mind mind{team, team.belief, *scratch_, scratch_->ground, scratch_->search};
  const bool opening = std::ranges::any_of(team.belief.news, &Belief::News::easier);
  for (Scout& scout : team.scouts) scouting::catch_up(mind, scout, opening);
  scouting::quick_round(mind);
  scouting::long_round(mind);
  for (Scout& scout : team.scouts) {
    if (count(scout.path) > 1 && scout.path[1].direction != Scout::Step::by_link)
      scout.facing = scout.path[1].direction;
  }
  team.belief.news.clear();
  return mind.work;
}

}  // namespace reeve
