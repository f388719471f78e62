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

Steps think_afar(Mind& mind, Scout& scout) {
  switch (scout.order.behaviour) {
    case Behaviour::travel: return travel_afar(mind, scout);
    case Behaviour::explore: return sweep_afar(mind, scout);
    case Behaviour::search:
      return sweep_afar(mind, scout, focus_on(mind, mind.belief.last_seen(scout.order.target)));
    case Behaviour::chase: return chase_afar(mind, scout);
    case Behaviour::flee: return flee_afar(mind, scout);
    case Behaviour::wander: return approach_afar(mind, scout);
    default: return {};
  }
}

/// The order of the quick round. Those who come late may find the work spent, so each tick another goes
/// first. Chasers go last, the nearest first, so that the others can plan around its approach.
void line_up(const Mind& mind, std::vector<std::pair<Cost, int>>& queue) {
  queue.clear();
  const int scouts = count(mind.team.scouts);
  const std::uint64_t first = mix(0, mind.belief.now) >> 1;
  for (int place = 0; place < scouts; ++place) {
    const auto i = static_cast<int>((first + place) % scouts);
    const Scout& scout = mind.team.scouts[i];
    const auto quarry = scout.order.behaviour == Behaviour::chase ? quarry_of(mind, scout) : std::nullopt;
    queue.emplace_back(quarry ? mind.ground.estimate(scout.tile, quarry->tile) : place - scouts, i);
  }
  if (!mind.belief.sightings.empty()) std::ranges::sort(queue);
}

/// The work at which the long round ends.
std::int64_t allowance_of(const Mind& mind) {
  const std::int64_t usual = mind.team.settings.work_per_tick;
  return std::max(usual, mind.work + divide_up<std::int64_t>(usual, 4)) - mind.team.debt;
}

/// The long round serves the lost first, and then those who might do better.
bool is_served(const Scout& scout, int pass) {
  return pass == 0 ? scout.notes.lost : scout.notes.improvable || scout.notes.unchecked;
}

void face_the_way(Scout& scout) {
  if (count(scout.path) > 1 && scout.path[1].direction != Scout::Step::by_link)
    scout.facing = scout.path[1].direction;
}

/// It is one coroutine, since a lone scout's whole tick takes only as long as starting a few dozen.
Steps tick(Mind& mind) {
  ScoutTeam& team = mind.team;
  const int scouts = count(team.scouts);
  // Besides its searches, a scout takes a glance at each piece of news.
  const std::int64_t glance = scan_work(4 * std::ssize(team.belief.news));
  const bool opening = std::ranges::any_of(team.belief.news, &Belief::News::easier);
  for (Scout& scout : team.scouts) {
    catch_up(mind, scout, opening);
    co_yield 1;
  }
  line_up(mind, mind.workshop.queue);
  for (const std::pair<Cost, int>& next : mind.workshop.queue) {
    think(mind, team.scouts[next.second]);
    co_yield glance;
  }
  mind.quick = false;
  const std::int64_t allowance = allowance_of(mind);
  for (int pass = 0; pass < 2; ++pass) {
    for (int i = 0, first = team.turn; i < scouts && mind.work < allowance; ++i) {
      const int which = (first + i) % scouts;
      if (!is_served(team.scouts[which], pass)) continue;
      co_yield think_afar(mind, team.scouts[which]);
      team.turn = which + 1;
    }
  }
  team.debt = scouts < 2 ? 0 : std::max<std::int64_t>(mind.work - allowance, 0);
  std::ranges::for_each(team.scouts, face_the_way);
  team.belief.news.clear();
}

}  // namespace
}  // namespace scouting

struct ScoutPlanner::Scratch : scouting::Workshop {
  std::optional<scouting::Mind> mind;
  Steps steps;

  [[nodiscard]] std::int64_t work() const { return mind ? mind->work : 0; }
};

ScoutPlanner::ScoutPlanner() : scratch_(std::make_unique<Scratch>()) {}
ScoutPlanner::ScoutPlanner(ScoutPlanner&&) noexcept = default;
ScoutPlanner& ScoutPlanner::operator=(ScoutPlanner&&) noexcept = default;
ScoutPlanner::~ScoutPlanner() = default;

std::int64_t ScoutPlanner::plan(ScoutTeam& team) {
  begin(team);
  return finish();
}

void ScoutPlanner::begin(ScoutTeam& team) {
  Scratch& scratch = *scratch_;
  scratch.ground.bind(team.belief);
  scratch.mind.emplace(scouting::Mind{team, team.belief, scratch, scratch.ground, scratch.search});
  scratch.steps = scouting::tick(*scratch.mind);
}

Status ScoutPlanner::resume(Budget& budget) {
  return scratch_->steps.resume(budget, [&] { return scratch_->work(); });
}

std::int64_t ScoutPlanner::finish() {
  scratch_->steps.finish();
  return scratch_->work();
}

}  // namespace reeve
