#include "world/lanes.hpp"

#include <set>

#include "world/expansion.hpp"
#include "world/ground/maps.hpp"
#include "world/village.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

/// A turn is only a few ticks, so a search as long as a game's own `Traffic` allows would keep a jam's units
/// standing for hundreds of turns. This much ends in about twenty, and loading a save replays no more.
constexpr TrafficSettings turn_budget{.work_per_jam = 200'000};
/// A railway may cost nothing. More ticks let a unit go further on one, and make every turn dearer.
constexpr int most_ticks_on_ways = 24;
/// The classes of one traffic may have maps of so many tiles in all, at some tens of bytes each.
constexpr std::int64_t most_mapped_tiles = 1 << 25;

/// Whether two kinds of unit keep each other off a tile in a way that layers cannot express.
bool are_tangled(const World& world, const Gait& one, const Gait& other) {
  return one.most != Gait::unlimited && one.level == other.level &&
         (one.stack != other.stack || one.most > 1) && is_foreign(world, one.player, other.player);
}

/// Whether the ground may differ between two players that have the same gait.
bool is_personal(const World& world) {
  const auto is_owned = [](const Land& land) { return land.owner >= 0; };
  const auto has_declined = [](const Player& player) { return !player.order_notes.declined.empty(); };
  return world.rules.zones.control == Control::bars || !world.cities.empty() ||
         std::ranges::any_of(world.players, has_declined) || std::ranges::any_of(world.land, is_owned);
}

bool move_alike(const Gait& one, const Gait& other) {
  const auto rest = [](const Gait& gait) {
    return std::tie(gait.ways, gait.steps, gait.passing_terrains, gait.passing_features, gait.stack,
                    gait.control);
  };
  return static_cast<const Footing&>(one) == other && rest(one) == rest(other);
}

Layer<Weight> personal_weights(const Ground& ground, const Gait& gait) {
  const World& world = ground.world();
  Layer<Weight> weights = weights_of(world, gait);
  for (const City& city : world.cities) {
    const bool open =
        ground.own_city(world.grid.index(city.tile)) && (world.land[city.tile].features & gait.blocked) == 0;
    if (open) weights[city.tile] = std::max(weights[city.tile], plain);
    if (is_foreign(world, ground.player(), city.owner)) weights[city.tile] = wall;
  }
  for (int tile = 0; tile < weights.size(); ++tile) {
    const bool barred = gait.control == Control::bars && ground.in_zone(tile) && !ground.own_city(tile);
    if (barred || ground.shuns(gait, tile) || ground.shut(gait, tile)) weights[tile] = wall;
  }
  return weights;
}

/// Of all that `map_with_ways` reads.
std::uint64_t digest_of(const World& world, const Gait& gait, const Layer<Weight>& weights) {
  std::uint64_t digest = mix(mix(mix(gait.size, gait.stack), gait.tolled), world.rules.fragments);
  if (gait.corners != Corners::always_cut) digest = mix(digest, static_cast<int>(gait.corners));
  for_each_in(gait.ways[0], [&](int way) { digest = mix(mix(digest, way), gait.steps[way]); });
  Set telling = gait.ways[0];
  for (const Footing::Edge& edge : gait.edges) {
    digest = mix(mix(mix(digest, edge.toll), edge.opens), edge.bridges);
    telling |= edge.bridges;
  }
  for (int tile = 0; tile < weights.size(); ++tile) {
    const Land& land = world.land[tile];
    const int edges = gait.tolled == 0 ? 0
                                       : land.edges[0] | land.edges[1] << 8 | land.edges[2] << 16 |
                                             int{gait.fits(land)} << 24;
    digest = mix(digest ^ (land.features & telling), std::uint64_t{weights[tile]} << 32 | edges);
    if (!world.step_cost || !gait.fits(land)) continue;
    const Tile to = world.grid.tile(tile);
    for (const auto [from, direction] : world.grid.neighbours(to))
      digest = mix(digest, part_cost(world, gait, from, to, world.grid.is_diagonal(direction)));
  }
  return digest;
}

/// Allies make way for each other, if they have the same friends.
int team_of(const World& world, int player) {
  const auto friends = [&](int one) { return world.players[one].allies | only(one); };
  int first = 0;
  while (friends(first) != friends(player)) ++first;
  return first;
}

}  // namespace

bool is_sent(const World& world, const Unit& unit) {
  if (unit.tasks.empty() || unit.aboard || unit.spent > 0) return false;
  if (is_villager(world.rules, unit) && agenda_of(world, unit) != nullptr &&
      order_of(world.rules, unit) != nullptr)
    return false;
  if (unit.activity.what != Doing::nothing || world.rules.units[unit.type].arms.step_time > 0) return false;
  if (unit.patrols) return true;
  if (awaits_step(world, unit)) return world.rules.stacks.empty();
  const Task& task = unit.tasks[0];
  const bool commanded = task.aim == Aim::escort || task.aim == Aim::gather || task.aim == Aim::make ||
                         (has_war(world.rules) && task.aim >= Aim::attack && task.aim <= Aim::construct);
  return task.reason.why == Why::ordered && !commanded;
}

Lanes::Lanes(const World& world) : world_(world) {
  std::set<Kind> present;
  std::set<Kind> sent;
  for (const Unit& unit : world.units) {
    if (!unit.aboard) present.emplace(unit.owner, unit.type);
    if (is_sent(world, unit)) sent.emplace(unit.owner, unit.type);
  }
  for (const TrafficState& state : world.traffic) {
    for (const Mover& mover : state.movers) {
      // It has no task left, but has still to clear the dock.
      const Unit* leaver = mover.queueing == Queueing::leaving ? world.find(mover.id) : nullptr;
      if (leaver != nullptr) sent.emplace(leaver->owner, leaver->type);
    }
  }
  if (sent.empty()) return;
  std::vector<Gait> gaits;
  for (const auto& [player, type] : present) gaits.push_back(gait_of(world, player, type));
  apart_ = count(gaits) > Traffic::most_classes ||
           (is_personal(world) && std::ssize(gaits) * world.grid.size() > most_mapped_tiles) ||
           std::ranges::any_of(gaits, [&](const Gait& gait) {
             const auto tangled = [&](const Gait& other) { return are_tangled(world, gait, other); };
             return (gait.stack >= Traffic::layers && gait.most != Gait::unlimited) ||
                    std::ranges::any_of(gaits, tangled);
           });
  std::erase_if(gaits, [](const Gait& gait) { return gait.most == Gait::unlimited; });
  for (const Gait& gait : gaits) {
    if (sent.contains({gait.player, std::countr_zero(gait.types)})) classes_[lane_of(gait)];
  }
  std::erase_if(gaits, [&](const Gait& gait) { return !classes_.contains(lane_of(gait)); });
  seat(gaits);
  set_pace();
}

int Lanes::lane_of(const Gait& gait) const {
  return apart_ ? 1 + gait.player * (count(world_.rules.stacks) + 1) + gait.stack : 0;
}

void Lanes::seat(const std::vector<Gait>& gaits) {
  const bool personal = is_personal(world_);
  std::optional<Ground> ground;
  for (const Gait& gait : gaits) {
    if (!ground || ground->player() != gait.player) {
      ground.emplace(world_, gait.player);
      if (!world_.rules.stacks.empty()) ground->heed_declined();
    }
    seats_[{gait.player, std::countr_zero(gait.types)}] = {
        lane_of(gait),
        {.team = team_of(world_, gait.player), .movement_class = class_for(*ground, gait, personal)}};
  }
  const Shape& shape = world_.grid.shape();
  for (const int number : {shape.width, shape.height, static_cast<int>(shape.layout), int{shape.diagonals},
                           int{shape.wrap_x}, int{shape.wrap_y}})
    digest_ = mix(digest_, number);
  for (const auto& [lane, classes] : classes_) {
    for (const Class& one : classes)
      digest_ = mix(mix(digest_, lane), digest_of(world_, one.gait, one.weights));
  }
}

int Lanes::class_for(const Ground& ground, const Gait& gait, bool personal) {
  std::vector<Class>& classes = classes_[lane_of(gait)];
  Layer<Weight> weights = personal ? personal_weights(ground, gait) : Layer<Weight>();
  const auto known = std::ranges::find_if(classes, [&](const Class& one) {
    return !world_.step_cost && move_alike(one.gait, gait) && (!personal || one.weights == weights);
  });
  if (known != classes.end()) return static_cast<int>(known - classes.begin());
  classes.push_back({gait, personal ? std::move(weights) : weights_of(world_, gait)});
  return count(classes) - 1;
}

void Lanes::set_pace() {
  Set built = 0;
  for (const Land& land : world_.land) built |= land.features;
  const auto full = [&](Kind kind) { return full_moves(world_, {.owner = kind.first, .type = kind.second}); };
  for (const auto& [kind, seat] : seats_) {
    const Gait& gait = classes_[seat.lane][seat.settings.movement_class].gait;
    const int moves = full(kind);
    ticks_ = std::max(ticks_, moves / world_.rules.fragments);
    for_each_in(gait.ways[0] & built, [&](int way) {
      const int steps = gait.steps[way] == 0 ? most_ticks_on_ways : moves / gait.steps[way];
      ticks_ = std::max(ticks_, std::min(steps, most_ticks_on_ways));
    });
  }
  for (auto& [kind, seat] : seats_)
    seat.settings.speed =
        divide_up<Cost>(std::max(1, full(kind) / world_.rules.fragments) * straight_step, ticks_);
}

const Lanes::Seat* Lanes::of(const Unit& unit) const {
  const auto found = seats_.find({unit.owner, unit.type});
  return found == seats_.end() || unit.aboard ? nullptr : &found->second;
}

std::vector<int> Lanes::in_use() const {
  std::vector<int> lanes;
  for (const auto& entry : classes_) lanes.push_back(entry.first);
  return lanes;
}

Traffic Lanes::traffic(int lane) const {
  const std::vector<Class>& classes = classes_.at(lane);
  const auto map = [&](const Class& one) { return map_with_ways(world_, one.gait, one.weights); };
  const auto layer = [&](const Class& one) { return apart_ ? 0 : one.gait.stack; };
  Traffic traffic(map(classes[0]), turn_budget, layer(classes[0]));
  for (const Class& one : std::span(classes).subspan(1))
    static_cast<void>(traffic.add_class(map(one), layer(one)));
  if (apart_) static_cast<void>(traffic.add_class(CostMap(world_.grid)));
  REEVE_ASSERT(traffic.classes() == count(classes) + int{apart_});
  return traffic;
}

}  // namespace reeve
