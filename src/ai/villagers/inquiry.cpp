#include "ai/villagers/inquiry.hpp"

#include <set>

#include "ai/villagers/errands.hpp"
#include "world/standing_orders.hpp"

namespace reeve::villagers {
namespace {

/// Those who differ in nothing that bears on a plan count as one. Of the rest, so many of the nearest are
/// asked.
constexpr int most_asked = 6;

VillageJob blank_status(const OpenJob& job) {
  using Kind = VillageJob::Kind;
  constexpr std::array kinds{Kind::gather, Kind::pull_down, Kind::build,  Kind::build,
                             Kind::target, Kind::haul,      Kind::target, Kind::order};
  const Chore chore = job.sort.chore;
  VillageJob status{kinds[static_cast<int>(chore)], job.tile, job.sort.what, job.sort.priority};
  if (job.site == nullptr) return status;
  if (chore == Chore::gather || chore == Chore::pull_down) status.obstacle = job.sort.what;
  status.kind = Kind::build;
  status.tile = job.site->tile;
  status.what = job.site->building;
  return status;
}

bool serves(const Rules& rules, const Errand& errand, const OpenJob& job) {
  const int what = job.sort.what;
  switch (job.sort.chore) {
    case Chore::gather: return place_of(rules, errand) == what;
    case Chore::pull_down: return errand.deed == Deed::pull_down;
    case Chore::build: return errand.deed == Deed::build;
    case Chore::haul: return errand.deed == Deed::take && errand.what == what;
    case Chore::order: return errand.deed == Deed::use && errand.what == what;
    default: return errand.deed == Deed::put && errand.what == what;
  }
}

/// Of the kind that stops the most of its approaches.
int work_kind_of(Survey& survey, const OpenJob& job) {
  const VillageRules& village = survey.world().rules.village;
  const int what = job.sort.what;
  switch (job.sort.chore) {
    case Chore::gather:
    case Chore::pull_down: return wrecking(survey.world().rules, what).work_kind;
    case Chore::build:
    case Chore::supply: return village.buildings[job.site->building].work_kind;
    case Chore::order: return village.practices[what].work_kind;
    default: return village.hauling;
  }
}

/// A hindrance is more telling than work under way, and that more than a wait.
int import_of(const VillageJob& status) {
  if (status.hindrance == Hindrance::none) return 2;
  return status.hindrance == Hindrance::busy ? 1 : 3;
}

}  // namespace

Inquiry::Inquiry(const World& world, int player) : survey_(world.grid) {
  survey_.begin(world, player).finish();
  board_.emplace(survey_);
  for (int i = 0; i < count(survey_.crew); ++i) {
    if (survey_.crew[i]->automated) at_liberty_.push_back(survey_.crew[i]);
    for (const Errand& errand : survey_.agendas[i].errands) {
      if (errand.deed == Deed::use && !errand.fixed && errand.due == 0) continue;
      errands_.insert({survey_.places.first_tile(errand), {survey_.crew[i]->id, &errand}});
    }
  }
}

UnitId Inquiry::worker_on(const OpenJob& job) const {
  const auto [first, end] = errands_.equal_range(job.tile);
  const auto found = std::find_if(first, end, [&](const auto& entry) {
    return serves(survey_.world().rules, *entry.second.second, job);
  });
  return found == end ? UnitId{} : found->second.first;
}

/// What stops it whoever comes.
bool Inquiry::is_held_by_its_tile(const OpenJob& job, VillageJob& status) {
  const World& world = survey_.world();
  const Chore chore = job.sort.chore;
  const int what = job.sort.what;
  const auto held = [&](Hindrance hindrance, int feature = -1) {
    status.hindrance = hindrance;
    status.feature = feature;
    return true;
  };
  if (survey_.places.at(job.tile).left_alone) return held(Hindrance::left_alone);
  if (survey_.crowd.declined(job.tile)) return held(Hindrance::declined);
  if (chore == Chore::pull_down && is_anothers(world, survey_.crowd.ground().player(), job.tile))
    return held(Hindrance::foreign);
  if (board_->untaken(job) > 0) return false;
  if (chore == Chore::gather) return held(Hindrance::growing, what);
  if (chore == Chore::haul || chore == Chore::target) {
    const bool full =
        chore == Chore::haul || survey_.stock().room(*survey_.places.at(job.tile).store, what) == 0;
    return held(full ? Hindrance::no_room : Hindrance::busy);
  }
  if (chore != Chore::order) return held(Hindrance::in_use, chore == Chore::pull_down ? what : -1);
  const int place = world.rules.village.practices[what].at;
  if (!has(world.land[job.tile].features, place) || survey_.places.at(job.tile).site != nullptr)
    return held(Hindrance::no_place, place);
  if (board_->uses_wanted(*job.order) > 0)
    return held(uses_left(world, job.tile, place) == 0 ? Hindrance::growing : Hindrance::in_use, place);
  const Hamlet* store = survey_.places.store_of(*job.order);
  const bool full = store != nullptr && job.order->repeat == StandingOrder::Repeat::keep &&
                    in_stock(world, survey_.village(), *job.order) < job.order->count &&
                    room_in(world.rules, *store, item_of(world.rules, *job.order)) == 0;
  return held(full ? Hindrance::no_room : Hindrance::enough);
}

/// The nearest first. False if none is left.
bool Inquiry::keep_those_who_can(const OpenJob& job, Crew& crew, VillageJob& status) {
  const Crowd& crowd = survey_.crowd;
  const auto keep = [&](Hindrance otherwise, const auto& test) {
    std::erase_if(crew, [&](const Unit* unit) { return !test(*unit); });
    if (crew.empty()) status.hindrance = otherwise;
    return !crew.empty();
  };
  const int hamlet = job.sort.hamlet;
  const bool sent = count(crew) == 1 && order_of(survey_.world().rules, *crew.front()) != nullptr;
  if (!keep(Hindrance::nobody,
            [&](const Unit& unit) { return sent || hamlet < 0 || unit.villager.hamlet == hamlet; }))
    return false;
  const bool brings = is_delivery(job.sort.chore);
  if (!brings && !keep(Hindrance::nobody, [&](const Unit& unit) {
        return may_do(unit.villager, work_kind_of(survey_, job)) ||
               (job.sort.chore == Chore::gather && !approaches_to(Mind(survey_, unit), job).empty());
      })) {
    status.work_kind = work_kind_of(survey_, job);
    return false;
  }
  const auto gets_there = [&](const Unit& unit, int turf) {
    return is_within(survey_, Reach(crowd, turf, unit.tile), job);
  };
  if (!keep(Hindrance::unreachable, [&](const Unit& unit) { return gets_there(unit, 0); }) ||
      !keep(Hindrance::out_of_bounds, [&](const Unit& unit) {
        const int turf = sent ? 0 : crowd.own_turf(unit);
        return turf == crowd.turf_of(unit) ? turf == 0 || gets_there(unit, turf)
                                           : crowd.allows(turf, survey_.world().grid.index(job.tile));
      }))
    return false;
  std::ranges::stable_sort(
      crew, {}, [&](const Unit* unit) { return survey_.world().grid.steps(unit->tile, job.tile); });
  return true;
}

bool Inquiry::anyone_can_plan(const OpenJob& job, const Crew& crew) {
  std::set<std::tuple<Set, int, std::uint64_t>> asked;
  for (const Unit* unit : crew) {
    std::uint64_t pack = 0;
    for (const Amount held : unit->villager.pack) pack += mix(held.item, held.count);
    if (!asked.emplace(unit->villager.barred, survey_.crowd.turf_of(*unit), pack).second) continue;
    if (count(asked) > most_asked) break;
    const Mind mind(survey_, *unit);
    for (Approach approach :
         can_take(mind, *board_, job) ? approaches_to(mind, job) : std::vector<Approach>()) {
      approach.job = &job;
      if (!errands_for(mind, *board_, approach).empty()) return true;
    }
  }
  return false;
}

void Inquiry::trace_lack(const OpenJob& job, const Crew& crew, VillageJob& status) {
  const Rules& rules = survey_.world().rules;
  Lore& lore = survey_.lore();
  const int what = job.sort.what;
  Crew helpers = crew;
  // Others can pass things on only by the stores, and only where the rules have kinds of work.
  if (count(crew) > 1 || crew.front()->automated)
    std::ranges::copy_if(at_liberty_, std::back_inserter(helpers), [&](const Unit* unit) {
      return !rules.village.work_kinds.empty() && !contains(crew, unit) &&
             is_within(survey_, Reach(survey_.crowd, 0, unit->tile), job);
    });
  if (job.sort.chore == Chore::gather) {
    find_root(survey_, helpers, lore.taking_from(what), what, status);
  } else if (job.sort.chore == Chore::order) {
    const std::vector<Amount>& products = rules.recipes.recipes[what].makes;
    const auto has_no_room = [&](Amount one) {
      return survey_.stock().best_priority(one.item) == lowest_priority;
    };
    if (!find_root(survey_, helpers, lore.use_of(what), rules.village.practices[what].at, status) &&
        !rules.village.piles && std::ranges::any_of(products, has_no_room))
      status.hindrance = Hindrance::no_room;
  } else if (!find_root(survey_, helpers, what, -1, status) &&
             std::ranges::all_of(
                 crew, [&](const Unit* unit) { return approaches_to(Mind(survey_, *unit), job).empty(); })) {
    status.hindrance = Hindrance::nobody;
    status.work_kind = work_kind_of(survey_, job);
  }
}

void Inquiry::diagnose(const OpenJob& job, Crew crew, VillageJob& status) {
  if (is_held_by_its_tile(job, status) || !keep_those_who_can(job, crew, status)) return;
  status.hindrance = Hindrance::busy;
  if (anyone_can_plan(job, crew)) return;
  if (job.sort.chore == Chore::build) {
    const int shut = shut_by(Mind(survey_, *crew.front()), *job.site);
    status.hindrance = shut >= 0 ? Hindrance::would_shut : Hindrance::unreachable;
    status.other = survey_.world().grid.tile(std::max(0, shut));
  } else if (job.sort.chore == Chore::haul) {
    const Rules& rules = survey_.world().rules;
    const Mind mind(survey_, *crew.front());
    const Hamlet* store = survey_.places.at(job.tile).store;
    std::vector<Errand> puts;
    const Shelving how{.from = job.tile, .above = priority_to_beat(store, job.sort.what), .drops = false};
    if (shelve(mind, {job.sort.what, 1}, how, puts) == 0) status.hindrance = Hindrance::no_room;
    if (item_kind(rules, job.sort.what).weight > rules.village.load) status.hindrance = Hindrance::too_heavy;
  } else if (job.sort.chore != Chore::pull_down) {
    trace_lack(job, crew, status);
  }
}

VillageJob Inquiry::status_of(const OpenJob& job, Crew crew) {
  VillageJob status = blank_status(job);
  status.worker = worker_on(job);
  if (!status.worker) diagnose(job, std::move(crew), status);
  return status;
}

std::vector<VillageJob> Inquiry::jobs(std::optional<Tile> tile) {
  std::vector<VillageJob> all;
  const BuildingSite* last = nullptr;
  for (const OpenJob& job : list_jobs(survey_)) {
    if (tile && !is_on(survey_.places, job, *tile)) continue;
    VillageJob status = status_of(job, at_liberty_);
    if (job.site == nullptr || std::exchange(last, job.site) != job.site) {
      all.push_back(std::move(status));
      continue;
    }
    const UnitId worker = all.back().worker ? all.back().worker : status.worker;
    if (import_of(status) > import_of(all.back())) all.back() = std::move(status);
    all.back().worker = worker;
  }
  return all;
}

std::optional<VillageJob> Inquiry::holdup_for(const Unit& unit) {
  constexpr int most_tried = 16;
  if (!std::ranges::binary_search(survey_.crew, &unit)) return {};
  const Task* order = order_of(survey_.world().rules, unit);
  std::vector<OpenJob> open = order != nullptr ? jobs_on(survey_, order->tile) : list_jobs(survey_);
  std::erase_if(open, [&](const OpenJob& job) {
    return order == nullptr &&
           ((job.sort.hamlet >= 0 && job.sort.hamlet != unit.villager.hamlet) || board_->untaken(job) <= 0);
  });
  std::ranges::stable_sort(
      open, {}, [&](const OpenJob& job) { return survey_.world().grid.steps(unit.tile, job.tile); });
  std::optional<VillageJob> own;
  for (const OpenJob& job : std::span(open).first(std::min(count(open), most_tried))) {
    VillageJob status = blank_status(job);
    diagnose(job, {&unit}, status);
    if (order != nullptr || !status.lacks.empty()) return status;
    if (!own && status.hindrance != Hindrance::busy) own = std::move(status);
  }
  return own;
}

VillageJob Inquiry::lack_of_remedy(const Unit& unit, int need) {
  VillageJob status;
  if (std::ranges::binary_search(survey_.crew, &unit))
    find_root(survey_, std::array{&unit}, survey_.lore().relief(need), -1, status);
  return status;
}

bool Inquiry::has_work(const Unit& unit) {
  const auto member = std::ranges::lower_bound(survey_.crew, &unit);
  if (member == survey_.crew.end() || *member != &unit) return false;
  const Agenda& agenda = survey_.agendas[member - survey_.crew.begin()];
  if (!agenda.errands.empty()) {
    const Errand& errand = agenda.errands.front();
    const int room = room_at(survey_.world().rules, place_of(survey_.world().rules, errand));
    return room == 0 || survey_.claims.workers(survey_.world().grid.index(errand.tile)) <= room;
  }
  if (agenda.goal || agenda.ordered || survey_.crowd.turf_of(unit) != survey_.crowd.own_turf(unit))
    return agenda.goal.has_value();
  return !find_work(Mind(survey_, unit), *board_).empty();
}

}  // namespace reeve::villagers
