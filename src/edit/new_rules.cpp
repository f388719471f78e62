// Carries a world over to rules that were edited while it ran.
#include "base/util.hpp"
#include "edit/edits.hpp"
#include "world/fields/state.hpp"
#include "world/land.hpp"

namespace reeve {
namespace {

/// From the indices of one list to those of another, by name. It keeps the first name that is missed.
class Renumbering {
 public:
  Renumbering(std::string kind, const auto& from, const auto& to, std::string& missing)
      : kind_(std::move(kind)), missing_(missing) {
    for (const auto& entry : from) entries_.emplace_back(entry.name, named(to, entry.name));
    past_the_end_ = count(to);
  }

  /// For what may go: -1 if it has.
  [[nodiscard]] int if_any(int index) const { return index < 0 ? index : entries_[index].second; }

  int operator()(int index) const {
    if (index == count(entries_)) return past_the_end_;  // A chart's unknown terrain.
    if (if_any(index) < 0 && missing_.empty()) missing_ = kind_ + " \"" + entries_[index].first + "\"";
    return std::max(if_any(index), 0);
  }

  [[nodiscard]] Set each(Set set) const {
    Set renumbered = 0;
    for_each_in(set, [&](int index) { renumbered |= index < count(entries_) ? only((*this)(index)) : 0; });
    return renumbered;
  }

 private:
  std::string kind_;
  std::string& missing_;
  std::vector<std::pair<std::string, int>> entries_;
  int past_the_end_ = 0;
};

bool begins_with(const auto& longer, const auto& shorter, const auto& name) {
  return longer.size() >= shorter.size() &&
         std::ranges::equal(shorter, std::span(longer).first(shorter.size()), {}, name, name);
}

/// Stores, packs and tallies hold these by their places.
bool keeps_order(const Rules& old, const Rules& rules) {
  return begins_with(rules.yields, old.yields, &YieldKind::name) &&
         begins_with(rules.recipes.items, old.recipes.items, std::identity{}) &&
         begins_with(rules.recipes.recipes, old.recipes.recipes, &Recipe::name) &&
         begins_with(rules.village.needs, old.village.needs, &Need::name) &&
         begins_with(rules.war.supplies, old.war.supplies, &Supply::name) &&
         begins_with(rules.village.work_kinds, old.village.work_kinds, &WorkKind::name) &&
         begins_with(building_names(rules).words, building_names(old).words, std::identity{});
}

}  // namespace

Result<World> under_rules(World world, const Rules& rules) {
  const Rules& old = world.rules;
  if (!keeps_order(old, rules))
    return Error{
        "the yields, items, recipes, needs, buildings, kinds of work or war's resources are in a new order, "
        "which takes a new game"};
  std::string missing;
  const Renumbering terrain("terrain", old.terrains, rules.terrains, missing);
  const Renumbering feature("feature", old.features, rules.features, missing);
  const Renumbering edge("edge", old.edges, rules.edges, missing);
  const Renumbering job("job", old.jobs, rules.jobs, missing);
  const Renumbering trait("trait", old.traits, rules.traits, missing);
  const Renumbering type("unit", old.units, rules.units, missing);
  const Renumbering resource("resource", old.resources, rules.resources, missing);
  const auto renumber = [&](Layer<Land>& layer) {
    for (Land& land : layer) {
      land.terrain = static_cast<std::uint8_t>(terrain(land.terrain));
      land.features = feature.each(land.features);
      for (std::uint8_t& kinds : land.edges) kinds = static_cast<std::uint8_t>(edge.each(kinds));
    }
  };
  renumber(world.land);
  for (Unit& unit : world.units) {
    unit.type = type(unit.type);
    unit.job = job.if_any(unit.job);
    if (unit.activity.type >= 0) unit.activity.type = type(unit.activity.type);
    for (Task& task : unit.tasks) {
      task.job = job.if_any(task.job);
      if (task.type >= 0) task.type = type(task.type);
      task.terrain = terrain.if_any(task.terrain);
      task.reason.resource = resource.if_any(task.reason.resource);
      task.reason.trait = trait.if_any(task.reason.trait);
    }
    std::erase_if(unit.tasks, [](const Task& task) { return task.aim == Aim::work && task.job < 0; });
  }
  for (City& city : world.cities) city.traits = trait.each(city.traits);
  for (Player& player : world.players) {
    player.traits = trait.each(player.traits);
    for (ExpectedTrait& expected : player.expected) expected.trait = trait.if_any(expected.trait);
    std::erase_if(player.expected, [](const ExpectedTrait& expected) { return expected.trait < 0; });
    player.workers.forbidden = job.each(player.workers.forbidden);
    for (JobRequest& request : player.workers.requests) request.job = job(request.job);
    const auto finished = std::exchange(player.tally.jobs, {});
    for (int i = 0; i < count(old.jobs); ++i) {
      if (job.if_any(i) >= 0) player.tally.jobs[job(i)] = finished[i];
    }
    for (Produce& order : player.side.queue) order.type = type(order.type);
    const std::vector<int> made = std::exchange(player.side.made, std::vector<int>(rules.units.size()));
    for (int i = 0; i < count(made); ++i) {
      if (type.if_any(i) >= 0) player.side.made[type(i)] = made[i];
    }
    player.order_notes = {};
    player.village.notes = {};
    for (Designation& designation : player.village.designations)
      designation.feature = feature.if_any(designation.feature);
    CommanderNotes& notes = player.side.notes;
    notes = {notes.win_threshold, notes.turns_threshold, notes.first_cities};
    if (!player.chart) continue;
    renumber(player.chart->land);
    for (KnownBuilding& building : player.chart->buildings) building.type = type(building.type);
  }
  if (!missing.empty()) return Error{"the rules no longer have the " + missing + ", which this game uses"};
  world.rules = rules;
  world.traffic.clear();
  REEVE_TRY(check(world));
  settle(world);
  return world;
}

}  // namespace reeve
