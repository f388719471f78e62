// Cities, with the tastes and limits that make Reeve's citizens choose as the server's do.
#include <climits>

#include "base/util.hpp"
#include "io/freeciv/mirror.hpp"
#include "world/land.hpp"

namespace reeve::freeciv {
namespace {

// What the server's governor gives for one of each, times 100 to keep the fractions of bonuses and waste.
constexpr int food_taste = 1000;
constexpr int shield_taste = 500;
constexpr int coin_taste = 200;  // Gold and science alike; luxury counts for nothing.
/// The server rounds corruption down and gives ties to trade, which comes to about so much more taste for it.
constexpr int trade_percent = 110;
constexpr int largest_city = 255;

CityRules city_rules(const Realm& realm) {
  const Ruleset& ruleset = realm.ruleset;
  CityRules rules{.radius_squared = ruleset.city_radius_squared,
                  .food = food,
                  .appetite = ruleset.appetite,
                  .granary = {},
                  .taste = {food_taste, shield_taste, coin_taste},
                  .first_hunger = 200,
                  .surplus = 1,
                  .restless = false,
                  .ties_by_rank = true};
  const int percent = std::clamp(realm.save.settings().number("foodbox", 100), 1, 10'000);
  for (int size = 1; size <= largest_city; ++size) {
    const int listed = std::min(size, count(ruleset.granary));
    const int box = ruleset.granary[listed - 1] + (size - listed) * ruleset.granary_step;
    rules.granary.push_back(
        static_cast<int>(std::clamp<std::int64_t>(std::int64_t{box} * percent / 100, 1, 1'000'000)));
  }
  for (const std::string_view specialist : ruleset.specialists) {
    const int coins = realm.bonus("Specialist_Output", {.output = "gold", .specialist = specialist}) +
                      realm.bonus("Specialist_Output", {.output = "science", .specialist = specialist});
    rules.least_taste = std::max(rules.least_taste, coins * coin_taste);
  }
  return rules;
}

/// Works out what the rule set's effects mean for each of the player's cities.
class Assessor {
 public:
  explicit Assessor(const Realm& realm) : realm_(realm) {
    for (const Town& town : realm.towns) {
      if (bonus("Gov_Center", town) > 0) seats_of_government_.push_back(town.tile);
    }
    for (const Record& unit : realm.seat().units.rows) {
      const UnitKind& kind = realm.kind_of(unit);
      if (!lists(kind.flags, "NonMil")) soldiers_.push_back(realm.save.tile_of(unit));
      rations_[unit.number("homecity", 0)] += kind.eats;
    }
  }

  [[nodiscard]] int bonus(std::string_view type, const Town& town, std::string_view output = "") const {
    return realm_.bonus(type, {.town = &town, .output = output});
  }

  [[nodiscard]] Yields taste(const Town& town) const {
    const Record& rates = *realm_.seat().section;
    const auto coins = [&](const char* output, const char* rate) {
      return raised(coin_taste * std::clamp(rates.number(rate, 0), 0, 100) / 100, town, output);
    };
    return {kept(food_taste, town, "food"), kept(shield_taste, town, "shield"),
            kept(coins("gold", "rates.tax") + coins("science", "rates.science"), town, "trade") *
                trade_percent / 100};
  }

  /// How many citizens can work tiles before the city needs entertainers.
  [[nodiscard]] int content(const Town& town) const {
    if (bonus("No_Unhappy", town) > 0) return largest_city;
    const auto garrison = static_cast<int>(std::ranges::count(soldiers_, town.tile));
    const int most_guards = bonus("Martial_Law_Max", town);
    const int guards = most_guards > 0 ? std::min(garrison, most_guards) : garrison;
    return bonus("City_Unhappy_Size", town) - empire_unrest(town) + bonus("Make_Content", town) +
           bonus("Force_Content", town) + bonus("Make_Happy", town) +
           guards * bonus("Martial_Law_Each", town);
  }

  [[nodiscard]] int max_size(const Town& town) const {
    return bonus("Size_Unlimit", town) > 0 ? largest_city : std::max(town.size, bonus("Size_Adj", town));
  }

  [[nodiscard]] int upkeep(const Town& town, CityId id) const {
    const auto found = rations_.find(id.value);
    if (found == rations_.end()) return 0;
    return std::max(0, found->second * bonus("Upkeep_Factor", town, "food") -
                           bonus("Unit_Upkeep_Free_Per_City", town, "food"));
  }

  /// What a Granary, or being small, saves for each size that the city may soon have.
  [[nodiscard]] std::vector<int> reserve(Town town, const CityRules& rules) const {
    std::vector<int> reserve(std::min(town.size + 10, largest_city));
    for (int i = 0; i < count(reserve); ++i) {
      town.size = std::max(i, 1);
      reserve[i] = rules.granary[i] * std::clamp(bonus("Growth_Food", town), 0, 100) / 100;
    }
    return reserve;
  }

  [[nodiscard]] int waste_percent(const Town& town, std::string_view output) const {
    int nearest = INT_MAX;
    for (const Tile seat : seats_of_government_)
      nearest = std::min(nearest, realm_.save.atlas().grid().steps(seat, town.tile));
    const int by_distance = bonus("Output_Waste_By_Distance", town, output);
    if (by_distance > 0 && seats_of_government_.empty()) return 100;
    const int level =
        bonus("Output_Waste", town, output) + (by_distance > 0 ? by_distance * nearest / 100 : 0);
    const int spared = std::clamp(bonus("Output_Waste_Pct", town, output), 0, 100);
    return std::clamp(level * (100 - spared) / 100, 0, 100);
  }

 private:
  [[nodiscard]] int raised(int taste, const Town& town, std::string_view output) const {
    for (const char* type : {"Output_Bonus", "Output_Bonus_2"})
      taste = std::min(taste * std::clamp(100 + bonus(type, town, output), 0, 1000) / 100, 10'000);
    return taste;
  }

  [[nodiscard]] int kept(int taste, const Town& town, std::string_view output) const {
    return raised(taste, town, output) * (100 - waste_percent(town, output)) / 100;
  }

  [[nodiscard]] int empire_unrest(const Town& town) const {
    const int base = bonus("Empire_Size_Base", town);
    const int step = bonus("Empire_Size_Step", town);
    const int excess = count(realm_.towns) - base;
    if (base + step <= 0 || excess <= 0) return 0;
    return 1 + (step > 0 ? (excess - 1) / step : 0);
  }

  const Realm& realm_;
  std::vector<Tile> seats_of_government_;
  std::vector<Tile> soldiers_;
  std::map<std::int64_t, int> rations_;  ///< What units eat, by the id of their home.
};

City& add_city(const Realm& realm, const Record& row, int owner, World& world) {
  City& city = world.put(CityId{row["id"].number(1, INT_MAX)});
  city.owner = owner;
  city.name = row.text("name", "");
  city.tile = realm.save.tile_of(row);
  return city;
}

Set traits_of(const Town& town, const Rules& rules) {
  Set traits = 0;
  for (int i = 0; i < count(rules.traits); ++i) {
    const std::string& name = rules.traits[i].name;
    if (name == celebration ? town.celebrating : lists(town.buildings, name)) traits |= only(i);
  }
  return traits;
}

void place_citizens(const Realm& realm, World& world) {
  const Layer<int> worked = realm.save.numbers(realm.save.file()["map"], "worked", INT_MAX);
  for (int index = 0; index < worked.size(); ++index) {
    City* city = worked[index] >= 0 ? world.find(CityId{worked[index]}) : nullptr;
    if (city != nullptr && city->tile != world.grid.tile(index))
      city->worked.push_back(world.grid.tile(index));
  }
  // Luxuries may keep more at work than the count of content citizens allows for.
  for (City& city : world.cities) city.max_worked = std::max(*city.max_worked, count(city.worked));
}

void add_own_cities(const Realm& realm, Mirror& mirror) {
  const Assessor assessor(realm);
  for (const Town& town : realm.towns) {
    City& city = add_city(realm, *town.row, mirror.player, mirror.world);
    city.size = town.size;
    city.food = (*town.row)["food_stock"].number();
    city.upkeep = assessor.upkeep(town, city.id);
    city.reserve = assessor.reserve(town, mirror.world.rules.cities);
    city.traits = traits_of(town, mirror.world.rules);
    city.taste = assessor.taste(town);
    city.max_size = assessor.max_size(town);
    city.max_worked = std::max(0, assessor.content(town));
    if (assessor.bonus("Gov_Center", town) > 0) mirror.world.players[mirror.player].capital = city.id;
    if (assessor.waste_percent(town, "food") > 0) mirror.translation.note("food lost to waste");
    if (town.celebrating && assessor.bonus("Rapture_Grow", town) > 0)
      mirror.translation.note("growth by celebration");
    if (town.row->number("city_radius_sq", 0) > mirror.world.rules.cities.radius_squared)
      mirror.translation.note("cities whose radius has grown");
  }
  place_citizens(realm, mirror.world);
}

/// They are only obstacles, so they work no tiles.
void add_foreign_city(const Realm& realm, const Record& row, int owner, Mirror& mirror) {
  World& world = mirror.world;
  const Tile tile = realm.save.tile_of(row);
  const bool undiscovered = world.land[tile].terrain == count(realm.ruleset.terrains);
  if (owner == mirror.player || owner >= count(world.players) || undiscovered) return;
  if (world.find(CityId{row["id"].number(1, INT_MAX)}) != nullptr) return;
  if (std::ranges::find(realm.towns, tile, &Town::tile) != realm.towns.end()) return;
  City& city = add_city(realm, row, owner, world);
  city.max_worked = 0;
  city.max_size = 1;
  if (is_foreign(world, mirror.player, owner)) avoid_zone(mirror, tile);
}

}  // namespace

void mirror_cities(const Realm& realm, Mirror& mirror) {
  mirror.world.rules.cities = city_rules(realm);
  add_own_cities(realm, mirror);
  if (realm.seat().section->number("rates.luxury", 0) > 0)
    mirror.translation.note("the luxuries of citizens yet to be born");
  for (const Record& row : realm.seat().section->table("dc").rows)
    add_foreign_city(realm, row, row["owner"].number(0, INT_MAX), mirror);
  if (realm.save.settings().truth("fogofwar", true)) return;
  for (const Seat& seat : realm.seats) {
    for (const Record& row : seat.cities.rows) add_foreign_city(realm, row, seat.number, mirror);
  }
}

}  // namespace reeve::freeciv
