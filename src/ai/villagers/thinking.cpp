#include "ai/villagers/thinking.hpp"

#include "ai/villagers/errands.hpp"

namespace reeve::villagers {
namespace {

/// Once all is done, an idle villager looks for work again after so many turns, and up to twice as many. In a
/// crowd it waits longer, which leaves the budget to those who have just finished something.
constexpr int least_idle_turns = 3;
constexpr int most_idle_turns = 8;
constexpr int crew_per_idle_turn = 20;
/// For a need that takes more steps' time than this, it gives up its job, so that others can have it.
constexpr int short_break = 30;

std::optional<Tile> ordered_tile(const Rules& rules, const Unit& unit) {
  const Task* order = order_of(rules, unit);
  return order != nullptr ? std::optional(order->tile) : std::nullopt;
}

/// The same tile may be named for the other kind of order.
bool has_new_order(const Rules& rules, const Unit& unit, const Agenda& agenda) {
  if (agenda.ordered != ordered_tile(rules, unit)) return true;
  const Task* order = order_of(rules, unit);
  if (order == nullptr) return false;
  return order->aim == Aim::toil ? agenda.goal.has_value()
                                 : !std::ranges::all_of(agenda.errands, is_for_a_need);
}

/// Whether it is outside its own areas, with no order that takes it there.
bool strays(const Survey& survey, const Unit& unit, const Agenda& agenda) {
  return !agenda.ordered && survey.crowd.turf_of(unit) != survey.crowd.own_turf(unit);
}

/// Drops the plan for a need, which uncovers the job that it interrupted; or else as much of the job as is
/// lost.
void abandon(const Rules& rules, Agenda& agenda) {
  if (sees_to_a_need(agenda)) {
    std::erase_if(agenda.errands, is_for_a_need);
  } else if (can_be_skipped(rules, agenda.errands.front())) {
    agenda.errands.erase(agenda.errands.begin());
  } else {
    agenda.errands.clear();
  }
}

/// Nobody's life waits long on the budget.
bool may_review(const Mind& mind, const Agenda& agenda) {
  constexpr int longest_delay = 10;
  constexpr int spread = 8;
  return !mind.survey.budget.spent() || (mind.world.turn >= agenda.review_on + longest_delay &&
                                         (mind.world.turn + mind.unit.id.value) % spread == 0);
}

void review_needs(const Mind& mind, Agenda& agenda) {
  if (!mind.unit.automated || sees_to_a_need(agenda) || mind.world.turn < agenda.review_on ||
      !may_review(mind, agenda))
    return;
  const std::optional<Draft> remedy = see_to_needs(mind, agenda);
  if (!remedy) return;
  if (remedy->turns + remedy->walk > mind.turns_for(short_break) && !agenda.ordered) agenda.errands.clear();
  if (!agenda.errands.empty()) agenda.errands.front().due = 0;
  agenda.errands.insert(agenda.errands.begin(), remedy->errands.begin(), remedy->errands.end());
}

/// Under fog, drops its errands and makes for the unknown. False if none can be reached.
bool explore(const Mind& mind, Agenda& agenda, std::optional<Tile> last) {
  constexpr int few = 12;
  const Ground& ground = mind.survey.crowd.ground();
  if (!ground.foggy()) return false;
  const Grid& grid = mind.world.grid;
  if (last && *last != mind.unit.tile && ground.frontier(grid.index(*last)) &&
      mind.survey.crowd.under_way(mind.unit) && mind.reach.to(grid.index(*last))) {
    agenda.frontier = last;
  } else {
    const std::vector<int> found =
        mind.lookout.nearest_tiles(few, Spots::anywhere, [&](int tile) { return ground.frontier(tile); });
    if (found.empty()) return false;
    agenda.frontier = grid.tile(found[mix(mind.world.turn, mind.unit.id.value) % found.size()]);
  }
  agenda.errands.clear();
  if (agenda.lacking) agenda.seek_on = agenda.review_on;
  return true;
}

void go_home(const Mind& mind, Agenda& agenda) {
  const int own = mind.survey.crowd.own_turf(mind.unit);
  const std::vector<int> found = mind.lookout.nearest_tiles(1, Spots::anywhere, [&](int tile) {
    return mind.survey.crowd.allows(own, tile) && !mind.survey.claims.stood_on(tile);
  });
  if (!found.empty()) agenda.goal = mind.world.grid.tile(found.front());
}

void heed_order(const Mind& mind, Agenda& agenda, std::optional<Tile> ordered) {
  if (ordered || !mind.unit.automated) agenda.errands.clear();
  drop_job(agenda);
  agenda.goal.reset();
  agenda.ordered = ordered;
  agenda.obeyed = false;
  agenda.held_since = -1;
  agenda.seek_on = agenda.review_on = mind.world.turn;
}

bool has_unmet_wishes(const Mind& mind) {
  const Hamlet* hamlet = hamlet_of(mind.world, mind.unit);
  const auto lacks = [&](Amount target) { return count_of(hamlet->stock, target.item) < target.count; };
  return mind.survey.has_marked_jobs() ||
         (hamlet != nullptr && (!hamlet->sites.empty() || std::ranges::any_of(hamlet->targets, lacks)));
}

/// Returns whether its order has ended.
bool seek(const Mind& mind, std::optional<Board>& board, Agenda& agenda, bool was_sent) {
  Survey& survey = mind.survey;
  const Task* order = order_of(mind.rules, mind.unit);
  if (mind.world.turn < agenda.seek_on || (order == nullptr && (survey.budget.spent() || !survey.hires())))
    return false;
  if (!board) board.emplace(survey);
  if (order != nullptr) {
    if (obey(mind, *board, *order, was_sent, agenda)) return true;
  } else if (strays(survey, mind.unit, agenda)) {
    go_home(mind, agenda);
  } else {
    agenda.errands = find_work(mind, *board);
  }
  if (!agenda.errands.empty() || agenda.goal) return false;
  // While the work goes on, jobs open and are taken within a turn or two, and the idle must look as often.
  const int least = has_unmet_wishes(mind) ? 0 : least_idle_turns;
  const int wait = std::clamp(least + count(survey.crew) / crew_per_idle_turn, 1, most_idle_turns);
  agenda.seek_on = mind.world.turn + wait + static_cast<int>(mind.unit.id.value % wait);
  return false;
}

}  // namespace

bool is_settled(const Survey& survey, const Unit& unit, const Agenda& agenda) {
  const World& world = survey.world();
  const Crowd& crowd = survey.crowd;
  if (has_new_order(world.rules, unit, agenda)) return false;
  if (unit.automated && !sees_to_a_need(agenda) && world.turn >= agenda.review_on) return false;
  if (agenda.frontier &&
      !(crowd.ground().frontier(world.grid.index(*agenda.frontier)) && crowd.under_way(unit)))
    return false;
  if (agenda.goal) {
    return crowd.under_way(unit) && (agenda.ordered || strays(survey, unit, agenda)) &&
           Reach(crowd, 0, unit.tile).beside(*agenda.goal);
  }
  if (agenda.errands.empty()) return world.turn < agenda.seek_on || (!agenda.ordered && !survey.hires());
  return (sees_to_a_need(agenda) || !strays(survey, unit, agenda)) &&
         is_possible(survey, unit, agenda.errands.front()) &&
         is_on_course(survey, unit, agenda.errands.front());
}

bool think(const Mind& mind, std::optional<Board>& board, Agenda& agenda) {
  constexpr int most_seeks = 3;
  const World& world = mind.world;
  if (has_new_order(mind.rules, mind.unit, agenda))
    heed_order(mind, agenda, ordered_tile(mind.rules, mind.unit));
  const std::optional<Tile> frontier = std::exchange(agenda.frontier, {});
  const bool was_sent = std::exchange(agenda.goal, {}).has_value();
  if (strays(mind.survey, mind.unit, agenda)) drop_job(agenda);
  // A walk that is overdue may mean that the remedy is no longer the right one.
  if (sees_to_a_need(agenda) && agenda.errands.front().due > 0 && world.turn > agenda.errands.front().due)
    abandon(mind.rules, agenda);
  for (int seeks = 0; seeks < most_seeks;
       seeks += agenda.errands.empty() || world.turn >= agenda.review_on ? 1 : 0) {
    review_needs(mind, agenda);
    // What would keep it alive comes before any work.
    if (agenda.lacking && !agenda.ordered && !sees_to_a_need(agenda) && explore(mind, agenda, frontier))
      return false;
    if (agenda.errands.empty() && seek(mind, board, agenda, was_sent)) {
      heed_order(mind, agenda, {});
      return true;
    }
    if (agenda.errands.empty()) {
      if (!agenda.goal && !agenda.ordered && mind.survey.crowd.ground().foggy() && has_unmet_wishes(mind))
        explore(mind, agenda, frontier);
      return false;
    }
    const Errand& next = agenda.errands.front();
    if (is_possible(mind.survey, mind.unit, next) &&
        (is_on_course(mind.survey, mind.unit, next) || set_out(mind, agenda)))
      return false;
    abandon(mind.rules, agenda);
  }
  return false;
}

}  // namespace reeve::villagers
