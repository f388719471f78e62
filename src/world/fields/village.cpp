#include "world/fields/state.hpp"
#include "world/lots.hpp"
#include "world/movement.hpp"
#include "world/standing_orders.hpp"

namespace reeve {
namespace {

constexpr int most_entries = 1'000'000;
constexpr std::int64_t largest_sum = std::int64_t{1} << 50;

void priority_field(Fields& form, int& priority) {
  if (form.wants(priority != 0)) form.number("priority", priority, -limits::priority, limits::priority);
}

/// A tile that a list has twice, if the form is to find mistakes.
std::optional<Tile> repeated(const Fields& form, const auto& list_tiles) {
  std::vector<Tile> tiles;
  if (form.wants(false)) list_tiles(tiles);
  std::ranges::sort(tiles);
  const auto twice = std::ranges::adjacent_find(tiles);
  return twice == tiles.end() ? std::nullopt : std::optional(*twice);
}

void require_one_a_tile(Fields& form, const std::string& key, const auto& entries) {
  const std::optional<Tile> twice = repeated(form, [&](std::vector<Tile>& tiles) {
    for (const auto& entry : entries) tiles.push_back(entry.tile);
  });
  if (twice) form.refuse(key, to_text(*twice) + " has more than one " + key);
}

void site_fields(Fields& form, BuildingSite& site, const Scope& scope) {
  form.tile("tile", site.tile, scope.grid);
  form.require("building");
  form.choice("building", site.building, scope.buildings);
  form.goods("delivered", site.delivered, scope.rules.recipes, limits::recipe_number);
  form.number("progress", site.progress, 0, limits::recipe_number);
  priority_field(form, site.priority);
  if (form.wants(!site.also.empty())) form.tiles("also", site.also, scope.grid);
}

void hamlet_fields(Fields& form, Hamlet& hamlet, const Scope& scope) {
  form.tile("store", hamlet.store, scope.grid);
  if (form.wants(!hamlet.also.empty())) form.tiles("also", hamlet.also, scope.grid);
  stockpile_fields(form, hamlet, scope.rules, scope.items);
  form.list("site", hamlet.sites, most_entries,
            [&](Fields& entry, BuildingSite& site) { site_fields(entry, site, scope); });
  const std::optional<Tile> twice = repeated(form, [&](std::vector<Tile>& tiles) {
    tiles.push_back(hamlet.store);
    for (const BuildingSite& site : hamlet.sites) tiles.push_back(site.tile);
  });
  if (twice)
    form.refuse("site", "a site shares its tile, " + to_text(*twice) + ", with a store or another site");
}

/// Version 1 let the stores and sites of two hamlets share their first tiles.
void require_own_lots(Fields& form, const Village& village) {
  const std::optional<Tile> twice = repeated(form, [&](std::vector<Tile>& tiles) {
    const auto add = [&](const std::vector<Tile>& more) {
      tiles.insert(tiles.end(), more.begin(), more.end());
    };
    for (const Hamlet& hamlet : village.hamlets) {
      tiles.push_back(hamlet.store);
      for (const BuildingSite& site : hamlet.sites) tiles.push_back(site.tile);
    }
    std::ranges::sort(tiles);
    tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
    for (const BuildingSite& site : village.blueprints) tiles.push_back(site.tile);
    for (const Hamlet& hamlet : village.hamlets) add(hamlet.also);
    for_each_site(village, [&](const BuildingSite& site, int /*hamlet*/) { add(site.also); });
  });
  if (twice) form.refuse("blueprint", to_text(*twice) + " has more than one site or store");
}

void say_fields(Fields& form, Village& village, const Scope& scope) {
  form.list("blueprint", village.blueprints, most_entries,
            [&](Fields& entry, BuildingSite& site) { site_fields(entry, site, scope); });
  require_own_lots(form, village);
  designations_fields(form, village.designations, scope);
  form.list("order", village.orders, most_entries, [&](Fields& entry, StandingOrder& order) {
    entry.tiles("tiles", order.tiles, scope.grid);
    if (order.tiles.empty()) entry.refuse("tiles", "a standing order needs a tile");
    order_fields(entry, order, scope.rules, scope.recipes, scope.items);
    entry.optional("store", order.store, [&](Tile& tile) { entry.tile("store", tile, scope.grid); });
    if (entry.wants(order.met)) entry.flag("met", order.met);
  });
  form.list("area", village.areas, limits::areas, [&](Fields& entry, AllowedArea& area) {
    entry.text("name", area.name);
    entry.tiles("tiles", area.tiles, scope.grid);
  });
  form.list("pile", village.piles, scope.grid.size(), [&](Fields& entry, ItemPile& pile) {
    entry.tile("tile", pile.tile, scope.grid);
    entry.goods("goods", pile.goods, scope.rules.recipes, limits::craft_amount);
  });
  require_one_a_tile(form, "pile", village.piles);
  if (form.wants(village.method != VillagerMethod::planned))
    form.choice("method", village.method, villager_method_names());
  if (form.wants(village.reports)) form.flag("reports", village.reports);
}

/// Areas go by their numbers, since their names are the player's and may repeat.
void areas_field(Fields& form, std::string_view key, Set& areas) {
  if (!form.wants(areas != 0)) return;
  std::vector<int> numbers;
  for_each_in(areas, [&](int area) { numbers.push_back(area); });
  form.numbers(key, numbers, 0, limits::areas - 1);
  if (!form.reading() || form.failed()) return;
  areas = 0;
  for (const int area : numbers) areas |= only(area);
}

}  // namespace

Names building_names(const Rules& rules) {
  Names names{"building", {}};
  for (const Building& building : rules.village.buildings)
    names.words.push_back(rules.features[building.feature].name);
  return names;
}

void designations_fields(Fields& form, std::vector<Designation>& designations, const Scope& scope) {
  const Names kinds = designation_names();
  form.list("designation", designations, scope.grid.size(), [&](Fields& entry, Designation& designation) {
    entry.tile("tile", designation.tile, scope.grid);
    entry.choice("kind", designation.kind, kinds);
    priority_field(entry, designation.priority);
    entry.choice("feature", designation.feature, scope.names.features, -1);
  });
  require_one_a_tile(form, "designation", designations);
}

void talents_fields(Fields& form, Villager& self, const Names& work_kinds) {
  form.set("barred", self.barred, work_kinds);
  form.amounts("priorities", self.priorities, work_kinds, -limits::priority, limits::priority);
  form.amounts("skills", self.skills, work_kinds, limits::least_skill, limits::most_skill);
}

void stockpile_fields(Fields& form, Hamlet& hamlet, const Rules& rules, const Names& items) {
  form.goods("stock", hamlet.stock, rules.recipes, limits::craft_amount);
  form.goods("targets", hamlet.targets, rules.recipes, limits::craft_amount);
  if (form.wants(!hamlet.accepts.empty())) form.words("accepts", hamlet.accepts, items);
  if (form.wants(hamlet.capacity != 0)) form.number("capacity", hamlet.capacity, 0, limits::craft_amount);
  priority_field(form, hamlet.priority);
}

void order_fields(Fields& form, StandingOrder& order, const Rules& rules, const Names& recipes,
                  const Names& items) {
  form.require("recipe");
  form.choice("recipe", order.recipe, recipes);
  form.choice("repeat", order.repeat, {"way to repeat", {"make", "keep", "always"}});
  form.number("count", order.count, 1, limits::craft_amount);
  priority_field(form, order.priority);
  form.choice("item", order.item, items, -1);
  if (form.failed() || !form.wants(false)) return;
  if (const Result<> sound = check_order(rules, order); !sound) form.refuse("recipe", sound.error().cause);
}

void villager_fields(Fields& form, Villager& self, const Scope& scope) {
  form.number("hamlet", self.hamlet, 0, limits::units);
  form.amounts("needs", self.needs, scope.needs, 0, limits::recipe_number);
  form.goods("pack", self.pack, scope.rules.recipes, limits::craft_amount);
  form.goods("wear", self.wear, scope.rules.recipes, limits::recipe_number);
  form.choice("recipe", self.recipe, scope.recipes, -1);
  form.number("progress", self.progress, 0, limits::recipe_number);
  talents_fields(form, self, scope.work_kinds);
  areas_field(form, "keeps_to", self.keeps_to);
  areas_field(form, "keeps_out", self.keeps_out);
  if (form.wants(self.stride != 0)) form.number("stride", self.stride, 0, limits::recipe_number);
  if (form.wants(self.effort != 0)) form.number("effort", self.effort, 0, 100 * limits::recipe_number);
  if (form.wants(self.worked != 0)) form.number("worked", self.worked, 0, largest_sum);
}

void village_fields(Fields& form, Village& village, const Scope& scope) {
  form.list("hamlet", village.hamlets, limits::units,
            [&](Fields& entry, Hamlet& hamlet) { hamlet_fields(entry, hamlet, scope); });
  say_fields(form, village, scope);
  form.flag("makes_tools", village.makes_tools);
  form.number("deaths", village.deaths, 0, largest_sum);
  form.number("tools_made", village.tools_made, 0, largest_sum);
  form.number("built", village.built, 0, largest_sum);
  form.number("met_on", village.met_on, -1, most_int);
  form.table("notes", [&](Fields& notes) { village_notes_fields(notes, village.notes, scope); });
}

void harvests_fields(Fields& form, std::vector<Harvest>& harvests, const Scope& scope) {
  form.list("harvest", harvests, scope.grid.size(), [&](Fields& entry, Harvest& harvest) {
    entry.tile("tile", harvest.tile, scope.grid);
    if (&harvest != harvests.data() && (&harvest - 1)->tile >= harvest.tile)
      entry.refuse("tile", "the harvests must be in order of tile, each once");
    entry.number("taken", harvest.taken, 1, limits::recipe_number);
    entry.number("growth", harvest.growth, 0, limits::recipe_number);
  });
}

}  // namespace reeve
