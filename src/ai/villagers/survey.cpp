#include "ai/villagers/survey.hpp"

namespace reeve::villagers {
namespace {

bool is_wanted_down(const Rules& rules, const Lot& lot, int feature) {
  if (lot.site != nullptr && has(obstacles_to(rules, rules.village.buildings[lot.site->building]), feature))
    return true;
  if (lot.ordered && source_kind(rules, feature) != nullptr) return true;
  return lot.designation != nullptr && has(doomed_by(rules, *lot.designation), feature);
}

bool is_ordered(const Village& village, const Errand& errand) {
  return std::ranges::any_of(village.orders, [&](const StandingOrder& order) {
    return order.recipe == errand.what && contains(order.tiles, errand.tile);
  });
}

/// Whether the player has changed its mind about an errand of a job.
bool is_called_off(const Survey& survey, const Unit& unit, const Agenda& agenda, const Errand& errand) {
  const Rules& rules = survey.world().rules;
  const Lot& lot = survey.places.at(errand.tile);
  const Purpose& purpose = errand.purpose;
  if (errand.deed == Deed::drop) return false;
  if (errand.deed == Deed::use && !may_do(unit.villager, rules.village.practices[errand.what].work_kind))
    return true;
  if (errand.deed == Deed::use && !errand.fixed) return false;
  if (lot.left_alone) return true;
  switch (errand.deed) {
    case Deed::use:
      if (agenda.ordered == errand.tile) return false;
      if (is_for_its_order(errand)) return !is_ordered(survey.village(), errand);
      return purpose.motive == Motive::designation && purpose.which == place_of(rules, errand) &&
             !lot.is_to_be_gathered();
    case Deed::put: return purpose.motive == Motive::building ? lot.site == nullptr : lot.store == nullptr;
    case Deed::build: return !may_do(unit.villager, rules.village.buildings[errand.what].work_kind);
    case Deed::pull_down:
      return !is_wanted_down(rules, lot, errand.what) ||
             !may_do(unit.villager, wrecking(rules, errand.what).work_kind);
    default: return purpose.motive == Motive::tidying && !may_do(unit.villager, rules.village.hauling);
  }
}

/// A direct order takes its tile from whoever had it.
void take_over(const Survey& survey, std::vector<Agenda>& agendas) {
  for (int i = 0; i < count(agendas); ++i) {
    const Task* order = order_of(survey.world().rules, *survey.crew[i]);
    if (order == nullptr || order->aim != Aim::toil || agendas[i].ordered == order->tile) continue;
    const auto is_there = [&](const Errand& errand) {
      return errand.tile == order->tile && (errand.deed != Deed::use || errand.fixed || errand.due > 0);
    };
    for (Agenda& other : agendas) {
      if (!other.ordered && survey.places.at(order->tile).store == nullptr &&
          std::ranges::any_of(other.errands, is_there))
        drop_job(other);
    }
  }
}

}  // namespace

Steps Survey::muster(const World& world, int player) {
  crew.clear();
  for (const Unit& unit : world.units) {
    if (unit.owner == player && !unit.aboard && is_villager(world.rules, unit) &&
        (unit.automated || order_of(world.rules, unit) != nullptr))
      crew.push_back(&unit);
  }
  const std::vector<const Unit*> all = crew;
  co_yield crowd.refresh(world, player, crew);
  fleeing.clear();
  agendas.clear();
  agendas.reserve(crew.size());
  for (const Unit* unit : all) {
    const Agenda* agenda = agenda_of(world, *unit);
    const bool stays = count(agendas) < count(crew) && crew[agendas.size()] == unit;
    (stays ? agendas : fleeing).push_back(agenda != nullptr ? *agenda : Agenda{unit->id});
  }
}

void Survey::count_hands() {
  const int kinds = count(world().rules.village.work_kinds);
  hamlet_sizes_.assign(village().hamlets.size(), 0);
  at_liberty_ = 0;
  usual_speeds_ = best_speeds_ = {};
  WorkLevels able{};
  for (const Unit* unit : crew) {
    if (!unit->automated) continue;
    ++at_liberty_;
    if (hamlet_of(world(), *unit) != nullptr) ++hamlet_sizes_[unit->villager.hamlet];
    for (int kind = 0; kind < kinds; ++kind) {
      if (!may_do(unit->villager, kind)) continue;
      ++able[kind];
      best_speeds_[kind] = std::max(best_speeds_[kind], speed_at(unit->villager, kind));
      usual_speeds_[kind] += speed_at(unit->villager, kind);
    }
  }
  for (int kind = 0; kind < kinds; ++kind) usual_speeds_[kind] /= std::max(1, able[kind]);
}

Steps Survey::begin(const World& world, int player) {
  constexpr std::int64_t no_limit = std::int64_t{1} << 60;
  allow(no_limit);
  lore_.reset();
  stock_.reset();
  co_yield muster(world, player);
  count_hands();
  co_yield 2 * count(crew);
  const auto is_job = [](const Designation& one) { return one.kind != Designation::Kind::leave; };
  has_marked_jobs_ = !village().blueprints.empty() || std::ranges::any_of(village().designations, is_job);
  places.survey(world, player);
  enclosure.reset(world, player);
  claims.reset(world);
  take_over(*this, agendas);
  co_yield (count(village().designations) + count(village().blueprints)) / 4;
  for (int i = 0; i < count(crew); ++i) {
    Agenda& agenda = agendas[i];
    const auto is_off = [&](const Errand& errand) {
      return !is_for_a_need(errand) && is_called_off(*this, *crew[i], agenda, errand);
    };
    if (std::ranges::any_of(agenda.errands, is_off)) drop_job(agenda);
    claims.enter(*crew[i], agenda, 1);
    co_yield 1 + count(agenda.errands);
  }
}

int Survey::hiring_period() const {
  constexpr int jobs_per_turn = 3000;
  constexpr int longest = 4;
  return std::min(longest, 1 + (count(village().blueprints) + count(village().designations)) / jobs_per_turn);
}

Lore& Survey::lore() {
  if (!lore_)
    lore_.emplace(world().rules, crowd.present(), village().makes_tools, crowd.ground().declined(), budget);
  return *lore_;
}

Stock& Survey::stock() {
  if (!stock_) stock_.emplace(world(), crowd.ground().player(), places, claims, budget);
  return *stock_;
}

}  // namespace reeve::villagers
