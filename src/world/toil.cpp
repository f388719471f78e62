// The deeds of a villager. Each checks everything before it changes anything.
#include "world/ground/gait.hpp"
#include "world/land.hpp"
#include "world/movement.hpp"
#include "world/village.hpp"

namespace reeve {
namespace {

struct Toiler {
  World& world;
  Unit& unit;
  const Toil& command;
  Events& events;
  const Rules& rules = world.rules;
  Villager& self = unit.villager;
  Village& village = world.players[unit.owner].village;

  [[nodiscard]] Result<> within_reach() const {
    if (is_at_hand(world, unit, command.tile)) return {};
    return Error{to_text(command.tile) + " is not next to " + to_text(unit.tile)};
  }

  [[nodiscard]] Result<> holds(const std::vector<Amount>& amounts, Amount needed, const char* who) const {
    if (count_of(amounts, needed.item) >= needed.count) return {};
    return Error{who + (" does not have " + std::to_string(needed.count)) + " " +
                 rules.recipes.items[needed.item]};
  }

  [[nodiscard]] Result<> can_carry(std::int64_t more) const {
    if (more <= 0 || weight_of(rules, self.pack) + more <= rules.village.load) return {};
    return Error{"it cannot carry so much"};
  }

  [[nodiscard]] Result<> can_draw_on(int feature) const {
    REEVE_TRY(within_reach());
    const SourceKind* source = source_kind(rules, feature);
    const bool spent = source != nullptr && taken_from(world, command.tile) >= source->stock;
    if (has(world.land[command.tile].features, feature) && !spent) return {};
    return Error{"there is no " + rules.features[feature].name + " to use at " + to_text(command.tile)};
  }

  void draw_on(const SourceKind& source) const {
    auto place = std::ranges::lower_bound(world.harvests, command.tile, {}, &Harvest::tile);
    if (place == world.harvests.end() || place->tile != command.tile)
      place = world.harvests.insert(place, {command.tile});
    if (++place->taken < source.stock || source.regrow > 0) return;
    world.harvests.erase(place);
    world.land[command.tile].features &= ~only(source.feature);
  }

  /// Wear stays with the villager, so putting a tool down and taking it up again does not mend it.
  void wear_down(int tool) const {
    const int life = item_kind(rules, tool).wear;
    if (life == 0) return;
    add_to(self.wear, {tool, 1});
    if (count_of(self.wear, tool) < life) return;
    add_to(self.wear, {tool, -count_of(self.wear, tool)});
    if (count_of(self.pack, tool) > 0) add_to(self.pack, {tool, -1});
  }

  void finish(const Recipe& recipe, const Practice& practice) const {
    for (const auto [item, amount] : ingredients(recipe, self.pack)) add_to(self.pack, {item, -amount});
    for (const int tool : recipe.tools) wear_down(tool);
    for (const Amount made : recipe.makes) {
      add_to(self.pack, made);
      if (is_tool(rules, made.item)) village.tools_made += made.count;
    }
    for (int i = 0; i < limits::needs; ++i) self.needs[i] = std::max(0, self.needs[i] - practice.relieves[i]);
    if (const SourceKind* source = source_kind(rules, practice.at)) draw_on(*source);
    self.recipe = -1;
    self.progress = 0;
    events.push_back(
        {.what = Happening::used_recipe, .unit = unit.id, .tile = unit.tile, .value = command.recipe});
  }

  [[nodiscard]] Result<> use() const {
    if (command.recipe < 0 || command.recipe >= count(rules.recipes.recipes))
      return Error{"there is no such recipe"};
    const Recipe& recipe = rules.recipes.recipes[command.recipe];
    const Practice& practice = rules.village.practices[command.recipe];
    if (practice.at >= 0) REEVE_TRY(can_draw_on(practice.at));
    const std::vector<Amount> takes = ingredients(recipe, self.pack);
    for (const Amount taken : takes) REEVE_TRY(holds(self.pack, taken, "it"));
    for (const int tool : recipe.tools) REEVE_TRY(holds(self.pack, {tool, 1}, "it"));
    REEVE_TRY(can_carry(weight_of(rules, recipe.makes) - weight_of(rules, takes)));
    if (std::exchange(self.recipe, command.recipe) != command.recipe) self.progress = 0;
    if (++self.progress >= recipe.time) finish(recipe, practice);
    return {};
  }

  /// The store on the tile, or else the site with its hamlet.
  [[nodiscard]] std::pair<Hamlet*, BuildingSite*> place() const {
    for (Hamlet& hamlet : village.hamlets) {
      if (hamlet.store == command.tile) return {&hamlet, nullptr};
      const auto site = std::ranges::find(hamlet.sites, command.tile, &BuildingSite::tile);
      if (site != hamlet.sites.end()) return {&hamlet, &*site};
    }
    return {};
  }

  [[nodiscard]] Result<> take() const {
    const auto [hamlet, site] = place();
    if (hamlet == nullptr || site != nullptr) return Error{"it has no store at " + to_text(command.tile)};
    REEVE_TRY(holds(hamlet->stock, command.amount, "the store"));
    REEVE_TRY(can_carry(weight_of(rules, {&command.amount, 1})));
    add_to(hamlet->stock, {command.amount.item, -command.amount.count});
    add_to(self.pack, command.amount);
    return {};
  }

  [[nodiscard]] Result<> put() const {
    const auto [hamlet, site] = place();
    const auto [item, amount] = command.amount;
    if (hamlet == nullptr) return Error{"it has no store or site at " + to_text(command.tile)};
    std::vector<Amount>& heap = site != nullptr ? site->delivered : hamlet->stock;
    const std::int64_t room = site != nullptr ? count_of(rules.village.buildings[site->building].takes, item)
                                              : limits::craft_amount;
    if (count_of(heap, item) + amount > room)
      return Error{"there is no room for so much " + rules.recipes.items[item]};
    REEVE_TRY(drop());
    add_to(heap, command.amount);
    return {};
  }

  [[nodiscard]] Result<> drop() const {
    REEVE_TRY(holds(self.pack, command.amount, "it"));
    add_to(self.pack, {command.amount.item, -command.amount.count});
    return {};
  }

  [[nodiscard]] Result<> build() const {
    const auto [hamlet, site] = place();
    if (site == nullptr) return Error{"it has no site at " + to_text(command.tile)};
    if (!is_supplied(rules, *site)) return Error{"the site lacks materials"};
    const Building& building = rules.village.buildings[site->building];
    if (++site->progress < building.work) return {};
    world.land[command.tile].features |= only(building.feature);
    ++village.built;
    events.push_back(
        {.what = Happening::raised, .unit = unit.id, .tile = command.tile, .value = site->building});
    hamlet->sites.erase(hamlet->sites.begin() + (site - hamlet->sites.data()));
    return {};
  }

  [[nodiscard]] Result<> carry_out() const {
    if (command.deed == Deed::use) return use();
    if (command.deed != Deed::drop) REEVE_TRY(within_reach());
    if (command.deed == Deed::build) return build();
    const auto [item, amount] = command.amount;
    if (item < 0 || item >= count(rules.recipes.items) || amount < 1)
      return Error{"it needs an item, and a count above 0"};
    return command.deed == Deed::take ? take() : command.deed == Deed::put ? put() : drop();
  }
};

}  // namespace

Result<> toil(World& world, Unit& unit, const Toil& command, Events& events) {
  if (!is_villager(world.rules, unit)) return Error{"it is not a villager"};
  if (unit.spent > 0) return Error{"it has already moved or worked this turn"};
  REEVE_TRY((Toiler{world, unit, command, events}.carry_out()));
  unit.spent = std::max(1, full_moves(world, unit));
  return {};
}

}  // namespace reeve
