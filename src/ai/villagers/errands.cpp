#include "ai/villagers/errands.hpp"

#include "base/util.hpp"

namespace reeve::villagers {
namespace {

constexpr int idle_turns = 12;
constexpr int patience = 8;  ///< Turns of delay on any walk, besides half its length.

int place_of(const Rules& rules, const Errand& errand) {
  return errand.deed == Deed::use ? rules.village.practices[errand.what].at : -1;
}

bool needs_a_place(const Rules& rules, const Errand& errand) {
  return errand.deed == Deed::use ? place_of(rules, errand) >= 0 : errand.deed != Deed::drop;
}

const BuildingSite* site_at(const Hamlet* hamlet, Tile tile) {
  if (hamlet == nullptr) return nullptr;
  const auto found = std::ranges::find(hamlet->sites, tile, &BuildingSite::tile);
  return found == hamlet->sites.end() ? nullptr : &*found;
}

/// How many items the errand can move now.
std::int64_t movable(const World& world, const Unit& unit, const Errand& errand) {
  const Hamlet* hamlet = hamlet_of(world, unit);
  const bool at_store = hamlet != nullptr && hamlet->store == errand.tile;
  if (errand.deed == Deed::take)
    return at_store && count_of(hamlet->stock, errand.what) >= errand.count ? errand.count : 0;
  const std::int64_t held = std::min<std::int64_t>(errand.count, count_of(unit.villager.pack, errand.what));
  if (errand.deed == Deed::drop || at_store) return held;
  const BuildingSite* site = site_at(hamlet, errand.tile);
  if (site == nullptr) return 0;
  const Building& building = world.rules.village.buildings[site->building];
  return std::min(held, count_of(building.takes, errand.what) - count_of(site->delivered, errand.what));
}

/// Leaving aside where it is to be done.
bool is_possible(const World& world, const Unit& unit, const Errand& errand) {
  const Rules& rules = world.rules;
  const std::vector<Amount>& pack = unit.villager.pack;
  const auto fits = [&](std::int64_t more) {
    return more <= 0 || weight_of(rules, pack) + more <= rules.village.load;
  };
  if (errand.deed == Deed::build) {
    const BuildingSite* site = site_at(hamlet_of(world, unit), errand.tile);
    return site != nullptr && is_supplied(rules, *site);
  }
  if (errand.deed == Deed::take && !fits(std::int64_t{errand.count} * item_kind(rules, errand.what).weight))
    return false;
  if (errand.deed != Deed::use) return movable(world, unit, errand) > 0;
  const Recipe& recipe = rules.recipes.recipes[errand.what];
  const std::vector<Amount> takes = ingredients(recipe, pack);
  return std::ranges::all_of(takes,
                             [&](Amount taken) { return count_of(pack, taken.item) >= taken.count; }) &&
         std::ranges::all_of(recipe.tools, [&](int tool) { return count_of(pack, tool) > 0; }) &&
         fits(weight_of(rules, recipe.makes) - weight_of(rules, takes));
}

bool source_remains(const World& world, const Errand& errand) {
  const int place = place_of(world.rules, errand);
  if (place < 0) return true;
  const SourceKind* source = source_kind(world.rules, place);
  return has(world.land[errand.tile].features, place) &&
         (source == nullptr || taken_from(world, errand.tile) < source->stock);
}

/// On a long walk to a source, a nearer one may have grown back or been given up.
bool should_look_again(const World& world, const Unit& unit, const Errand& errand) {
  constexpr int period = 16;
  return (world.turn + unit.id.value) % period == 0 && errand.deed == Deed::use &&
         source_kind(world.rules, place_of(world.rules, errand)) != nullptr &&
         world.grid.steps(unit.tile, errand.tile) > period;
}

bool is_on_course(const World& world, const Crowd& crowd, const Unit& unit, const Errand& errand) {
  if (errand.due == 0 || !source_remains(world, errand) || should_look_again(world, unit, errand) ||
      crowd.declined(errand.tile))
    return false;
  return has_arrived(crowd, unit, errand) ||
         (world.turn <= errand.due && crowd.under_way(unit) && crowd.leads_to(unit.tile, errand.stand));
}

/// Drops the plan for a need, which uncovers the job that it interrupted; or else drops the job.
void abandon(Agenda& agenda) {
  if (sees_to_a_need(agenda)) {
    std::erase_if(agenda.errands, [](const Errand& errand) { return errand.purpose.motive == Motive::need; });
  } else {
    agenda.errands.clear();
  }
}

/// Reserves a source for as many of the next errand's uses as it has, and leaves the rest for another.
bool choose_source(const Mind& mind, Agenda& agenda, int place) {
  std::optional<Find> found;
  if (!sees_to_a_need(agenda)) found = mind.lookout.nearest(place, Sweep::alone);
  // A source to itself is worth a few more steps, and no more.
  const std::optional<Find> shared = mind.lookout.nearest(place, Sweep::everywhere);
  if (!found || found->steps > shared->steps + patience) found = shared;
  if (!found) return false;
  Errand rest = agenda.errands.front();
  rest.count -= found->uses;
  rest.due = 0;
  agenda.errands.front().tile = mind.world.grid.tile(found->tile);
  agenda.errands.front().count = std::min(agenda.errands.front().count, found->uses);
  if (rest.count > 0) agenda.errands.insert(agenda.errands.begin() + 1, rest);
  return true;
}

bool set_out(const Mind& mind, Agenda& agenda) {
  const int place = place_of(mind.rules, agenda.errands.front());
  if (place >= 0 && !choose_source(mind, agenda, place)) return false;
  Errand& errand = agenda.errands.front();
  if (!needs_a_place(mind.rules, errand)) errand.tile = mind.unit.tile;
  if (!mind.crowd.leads_beside(mind.unit.tile, errand.tile)) return false;
  errand.stand = mind.lookout.stand_for(errand.tile);
  errand.due = mind.world.turn + patience + mind.lookout.steps_to(errand.tile) * 3 / 2;
  return true;
}

/// Nobody's life waits long on the budget.
bool may_review(const Mind& mind, const Agenda& agenda) {
  constexpr int longest_delay = 10;
  constexpr int spread = 8;
  return !mind.budget.spent() || (mind.world.turn >= agenda.review_on + longest_delay &&
                                  (mind.world.turn + mind.unit.id.value) % spread == 0);
}

void interrupt(Agenda& agenda, const std::vector<Errand>& errands) {
  if (!errands.empty() && !agenda.errands.empty()) agenda.errands.front().due = 0;
  agenda.errands.insert(agenda.errands.begin(), errands.begin(), errands.end());
}

bool is_short(const Hamlet* hamlet) {
  const auto lacks = [&](Amount target) { return count_of(hamlet->stock, target.item) < target.count; };
  return hamlet != nullptr && (!hamlet->sites.empty() || std::ranges::any_of(hamlet->targets, lacks));
}

/// Under fog, drops its errands and makes for the unknown. False if none can be reached.
bool explore(const Mind& mind, Agenda& agenda, std::optional<Tile> last) {
  const Ground& ground = mind.crowd.ground();
  if (!ground.foggy()) return false;
  const bool stands = last && *last != mind.unit.tile && ground.frontier(mind.world.grid.index(*last)) &&
                      mind.crowd.under_way(mind.unit) && mind.crowd.leads_to(mind.unit.tile, *last);
  agenda.frontier = stands ? last : mind.lookout.frontier(mix(mind.world.turn, mind.unit.id.value));
  if (!agenda.frontier) return false;
  agenda.errands.clear();
  if (agenda.lacking) agenda.seek_on = agenda.review_on;
  return true;
}

}  // namespace

bool has_arrived(const Crowd& crowd, const Unit& unit, const Errand& errand) {
  return errand.due > 0 &&
         (!needs_a_place(crowd.ground().world().rules, errand) || crowd.serves(unit.tile, errand.tile));
}

int work_left(const World& world, const Unit& unit, Tile tile) {
  const BuildingSite* site = site_at(hamlet_of(world, unit), tile);
  return site == nullptr ? 0
                         : std::max(1, world.rules.village.buildings[site->building].work - site->progress);
}

bool is_settled(const World& world, const Crowd& crowd, const Unit& unit, const Agenda& agenda) {
  if (!sees_to_a_need(agenda) && world.turn >= agenda.review_on) return false;
  if (agenda.frontier &&
      !(crowd.ground().frontier(world.grid.index(*agenda.frontier)) && crowd.under_way(unit)))
    return false;
  if (agenda.errands.empty()) return world.turn < agenda.seek_on;
  return is_possible(world, unit, agenda.errands.front()) &&
         is_on_course(world, crowd, unit, agenda.errands.front());
}

void think(const Mind& mind, Agenda& agenda) {
  constexpr int most_tries = 4;
  const World& world = mind.world;
  const std::optional<Tile> frontier = std::exchange(agenda.frontier, {});
  // A walk that is overdue may mean that the remedy is no longer the right one.
  if (sees_to_a_need(agenda) && agenda.errands.front().due > 0 && world.turn > agenda.errands.front().due)
    abandon(agenda);
  for (int tries = 0; tries < most_tries; ++tries) {
    if (!sees_to_a_need(agenda) && world.turn >= agenda.review_on && may_review(mind, agenda))
      interrupt(agenda, see_to_needs(mind, agenda));
    // What would keep it alive comes before any work.
    if (agenda.lacking && !sees_to_a_need(agenda) && explore(mind, agenda, frontier)) return;
    if (agenda.errands.empty() && world.turn >= agenda.seek_on && !mind.budget.spent()) {
      agenda.errands = find_work(mind);
      if (agenda.errands.empty())
        agenda.seek_on = world.turn + idle_turns + static_cast<int>(mind.unit.id.value % idle_turns);
    }
    if (agenda.errands.empty()) {
      if (is_short(mind.hamlet)) explore(mind, agenda, frontier);
      return;
    }
    const Errand& next = agenda.errands.front();
    if (is_possible(world, mind.unit, next) &&
        (is_on_course(world, mind.crowd, mind.unit, next) || set_out(mind, agenda)))
      return;
    abandon(agenda);
  }
}

std::optional<Toil> carry_on(const World& world, const Unit& unit, Agenda& agenda) {
  Errand& errand = agenda.errands.front();
  if (!is_possible(world, unit, errand) || !source_remains(world, errand)) return {};
  errand.stand = unit.tile;
  errand.due = world.turn + patience;
  Toil toil{unit.id, errand.deed, errand.tile};
  if (errand.deed == Deed::use) {
    toil.recipe = errand.what;
    const int progress = unit.villager.recipe == errand.what ? unit.villager.progress : 0;
    if (progress + 1 >= world.rules.recipes.recipes[errand.what].time) --errand.count;
  } else if (errand.deed != Deed::build) {
    toil.amount = {errand.what, movable(world, unit, errand)};
    errand.count = 0;
  }
  if (errand.count == 0) agenda.errands.erase(agenda.errands.begin());
  return toil;
}

}  // namespace reeve::villagers
