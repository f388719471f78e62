// The deeds of a villager, and the game's reports of them. Each checks everything before it changes anything.
#include "world/fields/checker.hpp"
#include "world/ground/gait.hpp"
#include "world/land.hpp"
#include "world/lots.hpp"
#include "world/movement.hpp"
#include "world/standing_orders.hpp"

namespace reeve {
namespace {

struct Toiler {
  World& world;
  Unit& unit;
  const Toil& command;
  Events& events;
  const WorkDone* done = nullptr;  ///< If the game says that it is finished.
  const Rules& rules = world.rules;
  Villager& self = unit.villager;
  Village& village = world.players[unit.owner].village;

  /// The game has seen the villager there, wherever it last said that it was.
  [[nodiscard]] Result<> within_reach() const {
    if (done != nullptr ? world.grid.contains(command.tile) : is_at_hand(world, unit, command.tile))
      return {};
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

  [[nodiscard]] Result<> is_clear(Tile tile, Set obstacles) const {
    const int feature = topmost(rules, world.land[tile].features & obstacles);
    if (feature < 0) return {};
    return Error{"the " + rules.features[feature].name + " at " + to_text(tile) + " is in the way"};
  }

  [[nodiscard]] bool is_finished(bool by_the_rules) const {
    return done != nullptr || (by_the_rules && !village.reports);
  }

  void tell(Happening what, Tile tile, int value) const {
    events.push_back({.what = what, .unit = unit.id, .tile = tile, .value = value});
  }

  void set_taken(int taken) const {
    auto place = std::ranges::lower_bound(world.harvests, command.tile, {}, &Harvest::tile);
    if (place == world.harvests.end() || place->tile != command.tile)
      place = world.harvests.insert(place, {command.tile});
    place->taken = taken;
    if (taken == 0) world.harvests.erase(place);
  }

  /// Ends the tile's designation if it is of a kind, or has nothing left to be about.
  void end_designation(std::optional<Designation::Kind> kind = std::nullopt) const {
    const Designation* mark = on_tile(village.designations, command.tile);
    if (mark != nullptr &&
        (mark->kind == kind || is_void(world, *mark, on_tile(village.piles, command.tile) != nullptr)))
      village.designations.erase(village.designations.begin() + (mark - village.designations.data()));
  }

  void draw_on(const SourceKind& source) const {
    const bool told = done != nullptr && done->uses_left;
    const int left = std::clamp(told ? *done->uses_left : uses_left(world, command.tile, source.feature) - 1,
                                0, source.stock);
    if (left == 0 && source.regrow == 0) world.land[command.tile].features &= ~only(source.feature);
    set_taken(has(world.land[command.tile].features, source.feature) ? source.stock - left : 0);
    if (left == 0) end_designation(Designation::Kind::gather);
  }

  void sow(const SourceKind& crop) const {
    world.land[command.tile].features |= only(crop.feature);
    set_taken(crop.ripens > 0 ? crop.stock : 0);
  }

  /// Wear stays with the villager, so putting a tool down and taking it up again does not mend it.
  void wear_down(int tool) const {
    const int life = item_kind(rules, tool).wear;
    if (life == 0 || done != nullptr) return;
    add_to(self.wear, {tool, 1});
    if (count_of(self.wear, tool) < life) return;
    add_to(self.wear, {tool, -count_of(self.wear, tool)});
    if (count_of(self.pack, tool) > 0) add_to(self.pack, {tool, -1});
  }

  [[nodiscard]] std::span<const Amount> gains(std::span<const Amount> usual) const {
    return done != nullptr && done->gained ? *done->gained : usual;
  }

  void lose(std::span<const Amount> usual) const {
    for (const auto [item, amount] : done != nullptr && done->lost ? *done->lost : usual)
      add_to(self.pack, {item, -std::min(amount, count_of(self.pack, item))});
  }

  void gain(std::span<const Amount> usual) const {
    for (const Amount made : gains(usual)) {
      const std::int64_t weight = item_kind(rules, made.item).weight;
      const std::int64_t room = rules.village.load - weight_of(rules, self.pack);
      const std::int64_t kept = done == nullptr || weight == 0
                                    ? made.count
                                    : std::clamp<std::int64_t>(room / weight, 0, made.count);
      add_to(self.pack, {made.item, kept});
      if (kept < made.count) lay_down(village, unit.tile, {made.item, made.count - kept});
      if (is_tool(rules, made.item)) village.tools_made += made.count;
    }
  }

  void finish(const Recipe& recipe, const Practice& practice) const {
    lose(ingredients(recipe, self.pack));
    for (const int tool : recipe.tools) wear_down(tool);
    gain(recipe.makes);
    for (int i = 0; i < limits::needs; ++i) self.needs[i] = std::max(0, self.needs[i] - practice.relieves[i]);
    if (const SourceKind* source = source_kind(rules, practice.at)) draw_on(*source);
    if (practice.sows >= 0) sow(*source_kind(rules, practice.sows));
    if (command.counts) count_use(rules, village, command.recipe, command.tile);
    self.recipe = -1;
    self.progress = 0;
    tell(Happening::used_recipe, unit.tile, command.recipe);
  }

  [[nodiscard]] Result<> can_use(const Recipe& recipe, const Practice& practice) const {
    if (practice.at >= 0 && uses_left(world, command.tile, practice.at) == 0)
      return Error{"there is no " + rules.features[practice.at].name + " to use at " + to_text(command.tile)};
    if (practice.sows >= 0) REEVE_TRY(is_clear(command.tile, source_features(rules)));
    const std::vector<Amount> takes = ingredients(recipe, self.pack);
    for (const Amount taken : takes) REEVE_TRY(holds(self.pack, taken, "it"));
    for (const int tool : recipe.tools) REEVE_TRY(holds(self.pack, {tool, 1}, "it"));
    return can_carry(weight_of(rules, recipe.makes) - weight_of(rules, takes));
  }

  [[nodiscard]] Result<> use() const {
    if (command.recipe < 0 || command.recipe >= count(rules.recipes.recipes))
      return Error{"there is no such recipe"};
    const Recipe& recipe = rules.recipes.recipes[command.recipe];
    const Practice& practice = rules.village.practices[command.recipe];
    if (practice.at >= 0) REEVE_TRY(within_reach());
    if (done == nullptr) REEVE_TRY(can_use(recipe, practice));
    if (std::exchange(self.recipe, command.recipe) != command.recipe) self.progress = 0;
    self.progress = std::min(self.progress + 1, limits::recipe_number);
    if (is_finished(self.progress >= turns_for(rules, self, command.recipe))) finish(recipe, practice);
    return {};
  }

  [[nodiscard]] Result<> take() const {
    Hamlet* store = store_at(village, command.tile);
    ItemPile* pile = store == nullptr ? on_tile(village.piles, command.tile) : nullptr;
    if (store == nullptr && pile == nullptr)
      return Error{"it has no store or pile at " + to_text(command.tile)};
    std::vector<Amount>& heap = store != nullptr ? store->stock : pile->goods;
    REEVE_TRY(holds(heap, command.amount, store != nullptr ? "the store" : "the pile"));
    REEVE_TRY(can_carry(weight_of(rules, {&command.amount, 1})));
    add_to(heap, {command.amount.item, -command.amount.count});
    add_to(self.pack, command.amount);
    if (pile == nullptr || !heap.empty()) return {};
    village.piles.erase(village.piles.begin() + (pile - village.piles.data()));
    end_designation();
    return {};
  }

  [[nodiscard]] Result<> put() const {
    Hamlet* store = store_at(village, command.tile);
    BuildingSite* site = store == nullptr ? site_at(village, command.tile) : nullptr;
    const auto [item, amount] = command.amount;
    if (store == nullptr && site == nullptr)
      return Error{"it has no store or site at " + to_text(command.tile)};
    if (store != nullptr && !accepts(*store, item))
      return Error{"the store takes no " + rules.recipes.items[item]};
    const std::int64_t room =
        store != nullptr
            ? room_in(rules, *store, item)
            : count_of(rules.village.buildings[site->building].takes, item) - count_of(site->delivered, item);
    if (amount > room) return Error{"there is no room for so much " + rules.recipes.items[item]};
    REEVE_TRY(holds(self.pack, command.amount, "it"));
    add_to(self.pack, {item, -amount});
    add_to(store != nullptr ? store->stock : site->delivered, command.amount);
    return {};
  }

  [[nodiscard]] Result<> drop() const {
    REEVE_TRY(holds(self.pack, command.amount, "it"));
    add_to(self.pack, {command.amount.item, -command.amount.count});
    if (rules.village.piles) lay_down(village, unit.tile, command.amount);
    return {};
  }

  /// What lies where it blocks is moved to the builder's feet.
  void raise(const BuildingSite& site) const {
    for_each_tile(site, [&](Tile tile) {
      const int feature = feature_for(rules, site, tile);
      world.land[tile].features |= only(feature);
      const ItemPile* pile = has(blocking_features(rules), feature) ? on_tile(village.piles, tile) : nullptr;
      if (pile == nullptr) return;
      const std::vector<Amount> goods = pile->goods;
      village.piles.erase(village.piles.begin() + (pile - village.piles.data()));
      for (const Amount amount : goods) lay_down(village, unit.tile, amount);
    });
    lose({});
    gain({});
    ++village.built;
    tell(Happening::raised, site.tile, site.building);
    erase_site(village, site);
  }

  [[nodiscard]] Result<> build() const {
    BuildingSite* site = site_at(village, command.tile);
    if (site == nullptr) return Error{"it has no site at " + to_text(command.tile)};
    const Building& building = rules.village.buildings[site->building];
    if (done == nullptr) {
      if (!is_supplied(rules, *site)) return Error{"the site lacks materials"};
      const Set obstacles = obstacles_to(rules, building);
      REEVE_TRY(is_clear(site->tile, obstacles));
      for (const Tile tile : site->also) REEVE_TRY(is_clear(tile, obstacles));
    }
    site->progress = std::min(site->progress + next_work(self, building), limits::recipe_number);
    self.effort = (self.effort + speed_at(self, building.work_kind)) % 100;
    if (is_finished(site->progress >= building.work)) raise(*site);
    return {};
  }

  [[nodiscard]] Result<> pull_down() const {
    const int feature = command.feature;
    if (feature < 0 || feature >= count(rules.features) || !has(removable_features(rules), feature))
      return Error{"only a building or a source can be pulled down"};
    Land& land = world.land[command.tile];
    if (done == nullptr && !has(land.features, feature))
      return Error{"there is no " + rules.features[feature].name + " at " + to_text(command.tile)};
    if (done == nullptr && land.owner >= 0 && land.owner != unit.owner)
      return Error{to_text(command.tile) + " is another player's land"};
    const Wrecking job = wrecking(rules, feature);
    self.effort = std::min(self.effort + speed_at(self, job.work_kind), 100 * limits::recipe_number);
    if (!is_finished(self.effort >= 100 * job.work)) return {};
    self.effort = 0;
    land.features &= ~only(feature);
    if (source_kind(rules, feature) != nullptr) set_taken(0);
    lose({});
    for (const Amount goods : gains(job.salvage)) lay_down(village, command.tile, goods);
    end_designation();
    tell(Happening::pulled_down, command.tile, feature);
    return {};
  }

  [[nodiscard]] Result<> carry_out() const {
    if (command.deed == Deed::use) return use();
    if (command.deed != Deed::drop) REEVE_TRY(within_reach());
    if (command.deed == Deed::build) return build();
    if (command.deed == Deed::pull_down) return pull_down();
    const auto [item, amount] = command.amount;
    if (item < 0 || item >= count(rules.recipes.items) || amount < 1)
      return Error{"it needs an item, and a count above 0"};
    return command.deed == Deed::take ? take() : command.deed == Deed::put ? put() : drop();
  }
};

Result<> check_report(const World& world, int player, const WorkDone& done) {
  const Unit* unit = world.find(done.toil.unit);
  if (unit == nullptr || unit->owner != player || !is_villager(world.rules, *unit))
    return Error{"the player has no such villager"};
  if (!world.players[player].village.reports) return Error{"the player's village is not set to take reports"};
  if (!takes_time(done.toil.deed)) return Error{"only a use, a building or a pulling down is reported"};
  for (std::vector<Amount> goods :
       {done.gained.value_or(std::vector<Amount>()), done.lost.value_or(std::vector<Amount>())}) {
    REEVE_TRY(check_fields(
        [&](Fields& form) { form.goods("goods", goods, world.rules.recipes, limits::recipe_number); }));
  }
  return check_range("the number of uses left", done.uses_left.value_or(0), 0, limits::recipe_number);
}

/// An errand at a site or a wreck ends when the next advice finds that gone.
void count_off(Village& village, const Toil& toil) {
  const auto agenda = std::ranges::lower_bound(village.notes.agendas, toil.unit, {}, &Agenda::unit);
  if (agenda == village.notes.agendas.end() || agenda->unit != toil.unit || agenda->errands.empty()) return;
  Errand& errand = agenda->errands.front();
  if (toil.deed == Deed::use && errand.deed == Deed::use && errand.what == toil.recipe && --errand.count == 0)
    agenda->errands.erase(agenda->errands.begin());
}

}  // namespace

Result<> toil(World& world, Unit& unit, const Toil& command, Events& events) {
  if (!is_villager(world.rules, unit)) return Error{"it is not a villager"};
  if (unit.spent > 0) return Error{"it has already moved or worked this turn"};
  REEVE_TRY((Toiler{world, unit, command, events}.carry_out()));
  unit.spent = std::max(1, full_moves(world, unit));
  ++unit.villager.worked;
  return {};
}

Result<Events> report(World& world, int player, const WorkDone& done) {
  REEVE_ASSERT(player >= 0 && player < count(world.players));
  REEVE_TRY(check_report(world, player, done));
  Events events;
  REEVE_TRY((Toiler{world, *world.find(done.toil.unit), done.toil, events, &done}.carry_out()));
  count_off(world.players[player].village, done.toil);
  return events;
}

}  // namespace reeve
