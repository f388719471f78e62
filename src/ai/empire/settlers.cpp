// Which site each settler makes for.
#include "ai/empire/empire.hpp"
#include "base/util.hpp"

namespace reeve {
namespace {

/// Another site must be worth this percentage of a settler's own. That is more than rivals can take off, and
/// a site gains as its settler nears it, so no settler goes back to one that it left.
constexpr int clearly_better = 135;
/// After waiting this long for a ferry to be sent, a settler takes any site that it can walk to.
constexpr int patience = 10;
/// Where no site is near, so many tiles around the first far one are compared with it.
constexpr int tiles_afar = 100;

/// Sends a settler to the `best` site, if there is one that is clearly better than `own`.
Steps choose(Empire& empire, EmpireUnit& settler, const std::optional<Site>& own, bool by_sea,
             std::optional<Site>& best) {
  Prospects& prospects = empire.prospects();
  int bar =
      own ? static_cast<int>(std::min<std::int64_t>(std::int64_t{own->worth} * clearly_better / 100, 1 << 30))
          : -1;
  int farthest = own ? Prospects::farthest(*own, bar) : std::numeric_limits<int>::max();
  bool afar = false;
  int tiles_left = tiles_afar;
  const auto visit = [&](int tile, int turns) {
    if (afar ? best && --tiles_left == 0 : turns > farthest) return Voyager::Verdict::stop;
    if (!prospects.good(tile) || empire.ground.dangerous(tile) ||
        !empire.ground.lets_stop(*settler.gait, tile))
      return Voyager::Verdict::go_on;
    if (!prospects.may_beat(tile, turns, bar)) return Voyager::Verdict::go_on;
    if (const Site site = prospects.rate(tile, turns); site.worth > bar) {
      best = site;
      bar = site.worth;
      farthest = Prospects::farthest(site, bar);
    }
    return Voyager::Verdict::go_on;
  };
  set_out(empire, settler, by_sea);
  const auto lead = [&]() -> std::optional<Tile> {
    afar = true;
    if (best || own) return std::nullopt;
    return nearest(empire, *settler.gait, settler.tile, [&](int tile) { return prospects.good(tile); });
  };
  co_yield empire.tools.voyager.search_with_lead(visit, lead);
  if (!best) co_return;
  settler.tasks = empire.tools.voyager.tasks(
      {.aim = Aim::settle, .tile = best->tile, .reason = {Why::output, {}, best->worth}});
}

Steps reconsider(Empire& empire, EmpireUnit& settler) {
  const int turn = empire.world.turn;
  const Task goal = *settler.goal();
  const bool unbooked = settler.doing(Aim::board) && !settler.tasks[0].unit;
  const int waited = unbooked ? turn - settler.tasks[0].arrive : 0;
  const bool free = unbooked || (settler.doing(Aim::settle) && !settler.ferry);
  const bool impatient = waited >= patience && waited % 4 == 0;
  if (goal.reason.why == Why::ordered || !free) co_return;
  const bool its_turn = empire.reviewing() && (turn / Empire::review_turns + settler.real->id.value) % 2 == 0;
  if (!impatient && !its_turn) co_return;
  Prospects& prospects = empire.prospects();
  prospects.release(goal.tile);
  const int tile = empire.world.grid.index(goal.tile);
  std::optional<Site> own;
  std::optional<Site> best;
  if (impatient) {
    co_yield choose(empire, settler, own, false, best);
  } else if (prospects.good(tile)) {
    // One that is on foot stays so, or it would go back to the ferry that it had given up on.
    own = prospects.rate(tile, std::max(0, goal.finish - turn));
    co_yield choose(empire, settler, own, unbooked, best);
  }
  prospects.claim(settler.goal()->tile);
}

/// For a settler that was sent to no site, though there may be `any`.
void do_without_site(Empire& empire, EmpireUnit& settler, bool any) {
  if (settler.goal() != nullptr || explore(empire, settler)) return;
  if (settler.type->work > 0 && !settler.ferry) {
    settler.advised = !settler.real->tasks.empty() && settler.real->tasks.back().aim == Aim::settle;
    return;  // It is a worker too, and there is a use for it.
  }
  if (!any && empire.policy.disband && !empire.ground.foggy()) return empire.disband(settler);
  if (!settler.ferry || !settler.doing(Aim::wait) || empire.policy.disband || !send_home(empire, settler))
    strand(empire, settler);
}

Steps find_site(Empire& empire, EmpireUnit& settler) {
  const bool any = empire.prospects().any_from(settler.tile);
  const std::optional<Site> own;
  std::optional<Site> best;
  if (any) co_yield choose(empire, settler, own, true, best);
  best ? empire.prospects().claim(best->tile) : do_without_site(empire, settler, any);
}

}  // namespace

Steps choose_sites(Empire& empire) {
  for (EmpireUnit& unit : empire.units) {
    if (!unit.advised || !unit.type->founds || !unit.real->automated) continue;
    const Task* goal = unit.goal();
    if (goal != nullptr && goal->aim == Aim::settle) {
      co_yield reconsider(empire, unit);
    } else if (goal == nullptr ? due(empire, unit) : goal->reason.why != Why::ordered && empire.reviewing()) {
      co_yield find_site(empire, unit);
    }
    co_yield Empire::work_per_unit;
  }
}

std::vector<Site> rank_sites(Empire& empire, const EmpireUnit& settler, int most) {
  Prospects& prospects = empire.prospects();
  std::vector<Site> all;
  set_out(empire, settler);
  empire.tools.voyager.search([&](int tile, int turns) {
    if (prospects.good(tile)) all.push_back(prospects.rate(tile, turns));
    return Voyager::Verdict::go_on;
  });
  std::ranges::stable_sort(all, std::greater{}, &Site::worth);
  std::vector<Site> best;
  for (const Site& site : all) {
    if (count(best) >= most) break;
    if (!prospects.good(empire.world.grid.index(site.tile))) continue;
    best.push_back(site);
    prospects.claim(site.tile);
  }
  return best;
}

}  // namespace reeve
