// The player's workers, and the foreign units that the player can see.
#include <climits>
#include <tuple>

#include <fmt/format.h>

#include "base/util.hpp"
#include "io/freeciv/orders.hpp"
#include "world/ground/gait.hpp"
#include "world/land.hpp"
#include "world/work.hpp"

namespace reeve::freeciv {
namespace {

class Muster {
 public:
  Muster(const Realm& realm, Mirror& mirror)
      : realm_(realm),
        mirror_(mirror),
        world_(mirror.world),
        activities_(realm.save.numbering("activities")) {}

  void add_worker(const Record& row, const UnitKind& kind) {
    const int level = std::min(row["veteran"].number(0, INT_MAX), count(kind.ranks) - 1);
    const Rank& rank = kind.ranks[level];
    UnitType type = type_of(kind);
    if (level > 0) type.name += fmt::format(" (veteran {})", level);
    type.work = std::max(1, work_per_turn * kind.moves * rank.power_percent / 100);
    type.jobs = mirror_.translation.unit_jobs.at(kind.name);
    const std::optional<Speed> speed = own_speed(kind);
    type.roads = !speed;
    const int new_type = count(world_.rules.units);
    Unit& unit = add(row, mirror_.player, type);
    if (speed && unit.type == new_type && new_type < limits::kinds)
      world_.rules.speeds.emplace_back(*speed).units = only(new_type);
    if (world_.find(CityId{row.number("homecity", 0)}) != nullptr) unit.home = {row.number("homecity", 0)};
    unit.spent = std::max(0, full_moves(world_, unit) - row["moves"].number());
    unit.automated = row.number("transported_by", -1) < 0 && has_only_worker_orders(row, actions_);
    take_up_activity(row, unit);
    check_pace(row, kind, rank);
  }

  void add_foreigner(const Record& row, int owner) {
    const UnitKind& kind = realm_.kind_of(row);
    const Tile tile = realm_.save.tile_of(row);
    const bool in_city = std::ranges::find(world_.cities, tile, &City::tile) != world_.cities.end();
    const bool hidden = in_city || row.number("transported_by", -1) >= 0 || kind.stealthy;
    if (hidden && is_foreign(world_, mirror_.player, owner)) return;
    UnitType type = type_of(kind);
    type.range = kind.armed ? 1 : 0;
    add(row, owner, type).automated = false;
    if (realm_.works(kind) && !is_resting(row)) policy().locked.push_back(tile);
    if (is_foreign(world_, mirror_.player, owner) && !lists(kind.flags, "HasNoZOC"))
      avoid_zone(mirror_, tile);
  }

 private:
  WorkerPolicy& policy() { return world_.players[mirror_.player].workers; }

  [[nodiscard]] UnitType type_of(const UnitKind& kind) const {
    UnitType type{.name = std::string(kind.name),
                  .moves = kind.moves,
                  .roads = lists(kind.class_flags, "TerrainSpeed"),
                  .jobs = 0};
    for (int i = 0; i < count(realm_.ruleset.terrains); ++i)
      type.terrains |= lists(realm_.ruleset.terrains[i].native_to, kind.unit_class) ? only(i) : 0;
    return type;
  }

  /// What steps cost a kind of worker, unless it pays for all terrain and gains by all roads.
  [[nodiscard]] std::optional<Speed> own_speed(const UnitKind& kind) const {
    const Rules& rules = world_.rules;
    if (!lists(kind.class_flags, "TerrainSpeed")) return Speed{.move = std::vector(rules.terrains.size(), 1)};
    Speed speed;
    bool usual = true;
    for (const Feature& feature : rules.features) {
      const Extra& extra = realm_.ruleset.extras[index_of(realm_.ruleset.extras, feature.name)];
      speed.step.push_back(lists(extra.native_to, kind.unit_class) ? feature.step : -1);
      usual &= speed.step.back() == feature.step;
    }
    return usual ? std::nullopt : std::optional(speed);
  }

  /// Foreign kinds that act alike here share a type, since a rule set can have more kinds than `Rules` holds.
  Unit& add(const Record& row, int owner, const UnitType& type) {
    const auto acts = [](const UnitType& t) {
      return std::tuple(t.moves, t.terrains, t.roads, t.range, t.work > 0 ? t.name : "");
    };
    std::vector<UnitType>& types = world_.rules.units;
    const auto twin = std::ranges::find(types, acts(type), acts);
    Unit& unit = world_.put(UnitId{row["id"].number(1, INT_MAX)});
    unit.owner = owner;
    unit.tile = realm_.save.tile_of(row);
    unit.type = static_cast<int>(twin - types.begin());
    if (twin == types.end()) types.push_back(type);
    return unit;
  }

  [[nodiscard]] std::string_view activity_of(const Record& row) const {
    return activities_[row["activity"].number(0, count(activities_) - 1)];
  }

  [[nodiscard]] bool is_resting(const Record& row) const {
    return lists({"Idle", "Sentry", "Fortified", "Fortifying", "Goto"}, activity_of(row));
  }

  /// A worker at something that the rules lack or forbid, such as a fortress, is left to it.
  void take_up_activity(const Record& row, Unit& unit) {
    if (is_resting(row)) {
      mirror_.resting.push_back(unit.id);
      return;
    }
    const auto matches = [&](const Activity& activity) { return activity.name == activity_of(row); };
    const std::string_view target = extra_name(extras_, row["activity_tgt"]);
    unit.job = find_job(mirror_, unit, world_.land[unit.tile], matches, target);
    const bool in_city = std::ranges::find(realm_.towns, unit.tile, &Town::tile) != realm_.towns.end();
    if (can_work(world_, unit, unit.tile, unit.job, in_city)) {
      unit.progress = row["activity_count"].number(0, 1'000'000);
    } else {
      unit.job = -1;
      unit.automated = false;
      policy().locked.push_back(unit.tile);
    }
  }

  void check_pace(const Record& row, const UnitKind& kind, const Rank& rank) {
    const auto uncertain = [&](const char* what) {
      mirror_.punctual = false;
      mirror_.translation.note(fmt::format("{} of {}", what, kind.name));
    };
    const auto may_hold = [&](const Bonus& bonus) {
      const auto unmet = [&](const Requirement& need) {
        return realm_.meets(need, {.unit = &kind}) == false;
      };
      return (bonus.value > 0 || kind.moves > kind.least_moves) && std::ranges::none_of(bonus.needs, unmet);
    };
    if (rank.rises_by_work) uncertain("the promotion");
    if (rank.extra_fragments != 0 || std::ranges::any_of(realm_.ruleset.bonuses("Move_Bonus"), may_hold))
      uncertain("changes to the speed");
    if (kind.moves > kind.least_moves && row.number("hp", kind.hit_points) < kind.hit_points)
      uncertain("the wounds");
  }

  const Realm& realm_;
  Mirror& mirror_;
  World& world_;
  Names activities_;
  Names actions_ = realm_.save.actions();
  Names extras_ = realm_.save.numbering("extras");
};

}  // namespace

void mirror_units(const Realm& realm, const Layer<std::uint8_t>& seen, Mirror& mirror) {
  Muster muster(realm, mirror);
  for (const Seat& seat : realm.seats) {
    for (const Record& row : seat.units.rows) {
      if (seat.number != mirror.player) {
        if (seen[realm.save.tile_of(row)] != 0) muster.add_foreigner(row, seat.number);
      } else if (const UnitKind& kind = realm.kind_of(row); realm.works(kind)) {
        muster.add_worker(row, kind);
      }
    }
  }
}

}  // namespace reeve::freeciv
