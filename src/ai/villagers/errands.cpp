#include "ai/villagers/errands.hpp"

namespace reeve::villagers {
namespace {

constexpr int a_moment = 4;  ///< For no more turns than this, any tile will do to stand on.

std::int64_t so_far(const auto& sums, const auto& key) {
  const auto found = sums.find(key);
  return found == sums.end() ? 0 : found->second;
}

/// How many items the errand can move now.
std::int64_t movable(const Survey& survey, const Unit& unit, const Errand& errand, const Moved& moved) {
  const Rules& rules = survey.world().rules;
  const Lot& lot = survey.places.at(errand.tile);
  const std::pair key{survey.places.first_tile(errand), errand.what};
  if (errand.deed == Deed::take) {
    const std::int64_t there = lot.goods() != nullptr ? count_of(*lot.goods(), errand.what) : 0;
    return there - so_far(moved.out, key) >= errand.count ? errand.count : 0;
  }
  const std::int64_t held = std::min<std::int64_t>(errand.count, count_of(unit.villager.pack, errand.what));
  if (errand.deed == Deed::drop) return held;
  if (lot.store != nullptr)
    return std::min(held, room_in(rules, *lot.store, errand.what, so_far(moved.weight_in, key.first)));
  if (lot.site == nullptr) return 0;
  return std::min(held, count_of(rules.village.buildings[lot.site->building].takes, errand.what) -
                            count_of(lot.site->delivered, errand.what) - so_far(moved.in, key));
}

bool can_build(const Survey& survey, const Errand& errand) {
  const World& world = survey.world();
  const BuildingSite* site = survey.places.at(errand.tile).site;
  if (site == nullptr || site->building != errand.what || !is_supplied(world.rules, *site)) return false;
  Set features = 0;
  for_each_tile(*site, [&](Tile tile) { features |= world.land[tile].features; });
  return features == 0 ||
         (features & obstacles_to(world.rules, world.rules.village.buildings[errand.what])) == 0;
}

/// Whether the player named the tile, so that no other will do.
bool is_bound(const Rules& rules, const Errand& errand) {
  return errand.fixed && (source_kind(rules, place_of(rules, errand)) != nullptr || is_for_its_order(errand));
}

bool place_remains(const Survey& survey, const Errand& errand) {
  const World& world = survey.world();
  const int place = place_of(world.rules, errand);
  if (place < 0) return true;
  const int tile = world.grid.index(errand.tile);
  const bool sows = world.rules.village.practices[errand.what].sows >= 0;
  return uses_left(world, errand.tile, place) > 0 &&
         (errand.fixed ? !survey.places.at(tile).left_alone : survey.places.permits(tile, place)) &&
         !(sows && (world.land[tile].features & source_features(world.rules)) != 0);
}

/// On a long walk to a source, a nearer one may have grown back or been given up.
bool should_look_again(const World& world, const Unit& unit, const Errand& errand) {
  constexpr int period = 16;
  return (world.turn + unit.id.value) % period == 0 && errand.deed == Deed::use && !errand.fixed &&
         source_kind(world.rules, place_of(world.rules, errand)) != nullptr &&
         world.grid.steps(unit.tile, errand.tile) > period;
}

/// Whether it matters where the villager stands, beyond being next to the tile.
bool minds_its_stand(const Rules& rules, const Errand& errand) {
  if (errand.deed != Deed::use) return errand.deed == Deed::build;
  return source_kind(rules, place_of(rules, errand)) == nullptr &&
         rules.recipes.recipes[errand.what].time > a_moment;
}

/// Reserves a source for as many of the next errand's uses as it has, and leaves the rest for another.
bool choose_place(const Mind& mind, Agenda& agenda, int place) {
  const std::optional<Find> found =
      mind.lookout.nearest(place, sees_to_a_need(agenda) ? Urge::extreme : Urge::job);
  if (!found) return false;
  Errand rest = agenda.errands.front();
  rest.count -= found->uses;
  rest.due = 0;
  agenda.errands.front().tile = mind.world.grid.tile(found->tile);
  agenda.errands.front().count = std::min(agenda.errands.front().count, found->uses);
  if (rest.count > 0) agenda.errands.insert(agenda.errands.begin() + 1, rest);
  return true;
}

/// The best tile from which to do an errand at one, and how bad it is: whether someone else has chosen it,
/// whether it is in anyone's way, and the walk.
using Stand = std::tuple<bool, int, int>;
std::optional<Stand> stand_for(const Mind& mind, const Errand& errand, Tile place, const Closure* closure) {
  constexpr int for_the_way = 6;  ///< Steps that are worth keeping out of others' way.
  const Survey& survey = mind.survey;
  const int tile = mind.world.grid.index(place);
  const int feature = place_of(mind.rules, errand);
  const bool lingers = takes_time(errand.deed) &&
                       (errand.deed != Deed::use ||
                        std::int64_t{errand.count} * mind.rules.recipes.recipes[errand.what].time > a_moment);
  const bool enters = feature >= 0 && room_at(mind.rules, feature) > 0 && minds_its_stand(mind.rules, errand);
  std::optional<Stand> best;
  const auto consider = [&](int stand) {
    if (!mind.reach.to(stand) || (closure != nullptr && closure->holds(stand))) return;
    const bool chosen = survey.claims.chosen(stand);
    int cost = mind.lookout.steps_onto(stand) + (survey.claims.stood_on(stand) ? for_the_way / 2 : 0);
    if (enters && stand == tile) {
      cost = -1;
    } else if ((lingers || errand.deed != Deed::use) && (!best || Stand{chosen, cost, stand} < *best)) {
      const BuildingSite* site = survey.places.at(stand).site;
      const bool walled =
          site != nullptr && survey.enclosure.blocks(*site, survey.crowd.adjacency().tile(stand));
      const bool furnished = (mind.world.land[stand].features & survey.places.stations()) != 0;
      const int in_the_way = int{survey.crowd.is_passage(stand)} + int{survey.crowd.is_narrow(stand)};
      cost += lingers ? for_the_way * (int{walled} + int{furnished} + 2 * in_the_way)
                      : for_the_way / 2 * in_the_way;
    }
    best = std::min(best.value_or(Stand{true, Spots::anywhere, 0}), {chosen, cost, stand});
  };
  if (survey.crowd.declined(place) || !survey.crowd.allows(mind.reach.turf(), tile)) return {};
  consider(tile);
  survey.crowd.adjacency().around(tile, [&](int next, bool) {
    if (survey.crowd.touch(next, tile)) consider(next);
  });
  return best;
}

/// Of a store or a site, any tile will do.
bool choose_stand(const Mind& mind, Errand& errand) {
  constexpr int most_tiles_tried = 6;
  const Lot& lot = mind.survey.places.at(errand.tile);
  const bool at_store = lot.store != nullptr && (errand.deed == Deed::take || errand.deed == Deed::put);
  const bool at_site =
      !at_store && lot.site != nullptr && (errand.deed == Deed::build || errand.deed == Deed::put);
  std::vector<std::pair<int, Tile>> tiles;
  const auto add = [&](Tile tile) {
    if (mind.reach.beside(tile)) tiles.emplace_back(mind.world.grid.steps(mind.unit.tile, tile), tile);
  };
  at_store ? for_each_tile(*lot.store, add) : at_site ? for_each_tile(*lot.site, add) : add(errand.tile);
  std::ranges::sort(tiles);
  tiles.resize(std::min(count(tiles), most_tiles_tried));
  const Closure* closure = errand.deed == Deed::build ? &mind.survey.enclosure.of(*lot.site) : nullptr;
  if (closure != nullptr && closure->shuts >= 0) return false;
  std::optional<Stand> best;
  for (const auto& [steps, tile] : tiles) {
    const std::optional<Stand> stand = stand_for(mind, errand, tile, closure);
    if (!stand || (best && *best <= *stand)) continue;
    best = stand;
    errand.tile = tile;
    errand.stand = mind.world.grid.tile(std::get<2>(*stand));
  }
  // Nobody queues to help with what another will have built by then.
  return best && !(errand.deed == Deed::build && std::get<0>(*best) && errand.stand != mind.unit.tile &&
                   mind.survey.claims.workers(mind.world.grid.index(lot.site->tile)) > 0);
}

}  // namespace

bool is_possible(const Survey& survey, const Unit& unit, const Errand& errand) {
  const Rules& rules = survey.world().rules;
  const std::vector<Amount>& pack = unit.villager.pack;
  const auto fits = [&](std::int64_t more) {
    return more <= 0 || weight_of(rules, pack) + more <= rules.village.load;
  };
  if (errand.deed == Deed::build) return can_build(survey, errand);
  if (errand.deed == Deed::pull_down)
    return has(survey.world().land[errand.tile].features, errand.what) &&
           !is_anothers(survey.world(), unit.owner, errand.tile);
  if (errand.deed == Deed::take && (survey.places.at(errand.tile).left_alone ||
                                    !fits(std::int64_t{errand.count} * item_kind(rules, errand.what).weight)))
    return false;
  if (errand.deed != Deed::use) return movable(survey, unit, errand, {}) > 0;
  if (is_bound(rules, errand) && !place_remains(survey, errand)) return false;
  const Recipe& recipe = rules.recipes.recipes[errand.what];
  const auto holds = [&](Amount taken) { return count_of(pack, taken.item) >= taken.count; };
  const auto allows = [&](const std::vector<Amount>& takes) {
    return std::ranges::all_of(takes, holds) &&
           fits(weight_of(rules, recipe.makes) - weight_of(rules, takes));
  };
  return std::ranges::all_of(recipe.tools, [&](int tool) { return holds({tool, 1}); }) &&
         (recipe.any_of.empty() ? allows(recipe.takes) : allows(ingredients(recipe, pack)));
}

bool has_arrived(const Survey& survey, const Unit& unit, const Errand& errand) {
  const Rules& rules = survey.world().rules;
  if (errand.due == 0 || !needs_a_place(rules, errand)) return errand.due > 0;
  return survey.crowd.serves(unit.tile, errand.tile) &&
         (unit.tile == errand.stand ||
          !(minds_its_stand(rules, errand) || survey.crowd.is_passage(survey.world().grid.index(unit.tile))));
}

bool is_on_course(const Survey& survey, const Unit& unit, const Errand& errand) {
  const World& world = survey.world();
  const Crowd& crowd = survey.crowd;
  if (errand.due == 0 || world.turn > errand.due || !place_remains(survey, errand) ||
      should_look_again(world, unit, errand) || crowd.declined(errand.tile))
    return false;
  const int turf = crowd.turf_of(unit);
  if (needs_a_place(world.rules, errand) && !crowd.allows(turf, world.grid.index(errand.tile))) return false;
  return has_arrived(survey, unit, errand) ||
         (crowd.under_way(unit) && Reach(crowd, turf, unit.tile).to(world.grid.index(errand.stand)));
}

bool can_be_skipped(const Rules& rules, const Errand& errand) {
  return !is_for_a_need(errand) && (errand.deed == Deed::build || errand.deed == Deed::put ||
                                    errand.purpose.motive == Motive::tidying || is_bound(rules, errand));
}

bool set_out(const Mind& mind, Agenda& agenda) {
  const int place = place_of(mind.rules, agenda.errands.front());
  if (place >= 0 && !is_bound(mind.rules, agenda.errands.front()) && !choose_place(mind, agenda, place))
    return false;
  Errand& errand = agenda.errands.front();
  errand.begun = errand.begun && errand.stand == mind.unit.tile;
  if (!needs_a_place(mind.rules, errand)) {
    errand.tile = errand.stand = mind.unit.tile;
  } else if (!choose_stand(mind, errand)) {
    return false;
  }
  const int steps = mind.lookout.steps_to(errand.tile, is_for_a_need(errand));
  errand.due = mind.world.turn + mind.turns_for(patience + steps * 3 / 2);
  return true;
}

std::optional<Toil> carry_on(const Survey& survey, const Unit& unit, Agenda& agenda, Moved& moved) {
  const World& world = survey.world();
  Errand& errand = agenda.errands.front();
  if (!is_possible(survey, unit, errand) || !place_remains(survey, errand)) return {};
  if (!needs_a_place(world.rules, errand)) errand.tile = unit.tile;
  Toil toil{unit.id, errand.deed, errand.tile};
  if (errand.deed == Deed::use) {
    toil.recipe = errand.what;
    toil.counts = !survey.places.at(errand.tile).ordered || is_for_its_order(errand);
    const int progress = unit.villager.recipe == errand.what ? unit.villager.progress : 0;
    if (!survey.village().reports && progress + 1 >= turns_for(world.rules, unit.villager, errand.what))
      --errand.count;
  } else if (errand.deed == Deed::pull_down) {
    toil.feature = errand.what;
  } else if (errand.deed != Deed::build) {
    toil.amount = {errand.what, movable(survey, unit, errand, moved)};
    if (toil.amount.count <= 0) return {};
    const Tile heap = survey.places.first_tile(errand);
    (errand.deed == Deed::take ? moved.out : moved.in)[{heap, errand.what}] += toil.amount.count;
    if (errand.deed != Deed::take) moved.weight_in[heap] += weight_of(world.rules, {&toil.amount, 1});
    errand.count = 0;
  }
  errand.stand = unit.tile;
  errand.due = world.turn + survey.crowd.turns_for(patience);
  errand.begun = true;
  if (errand.count == 0) agenda.errands.erase(agenda.errands.begin());
  return toil;
}

}  // namespace reeve::villagers
