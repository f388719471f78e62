#include "world/ground/theatre.hpp"

#include <cstring>

#include "base/steps.hpp"

namespace reeve::war {
namespace {

/// Fields are dropped once they cover so many tiles, unless they are so few that one turn may need them all.
constexpr std::int64_t most_cached = 1 << 23;
constexpr int fewest_cached = 12;
constexpr int tiles_per_work = 4;  ///< Its searches are so much quicker than the usual.

/// The features that a gait's footing can depend on.
Set telling_features(const Rules& rules) {
  Set features = blocking_features(rules);
  features |= set_where(rules.features, [](const Feature& one) { return one.move > 0; });
  for (const EdgeKind& edge : rules.edges) features |= edge.blocks ? edge.bridges : 0;
  return features;
}

/// It is asked on every turn and mostly true. Padding can only make it false.
bool same_bytes(const Layer<Land>& tiles, const std::vector<Land>& known) {
  return tiles.size() == count(known) &&
         std::memcmp(&tiles[0], known.data(), known.size() * sizeof(Land)) == 0;
}

bool same_footing(const Layer<Land>& tiles, const std::vector<Land>& known, Set features) {
  return std::ranges::equal(tiles, known, [features](const Land& now, const Land& then) {
    return ((now.features ^ then.features) & features) == 0 && now.terrain == then.terrain &&
           now.edges == then.edges;
  });
}

/// Whether a neighbour is new cannot be foreseen, so this has no branch on it. Returns the end of `reached`.
template <std::size_t directions>
int* reach_out(const int* neighbours, const int* links, int first, int distance, int* distances,
               int* reached) {
  for (int tile = first; tile >= 0; tile = links[tile]) {
    for (const int next : std::span<const int, directions>(neighbours + tile * directions, directions)) {
      const int known = distances[next];
      distances[next] = std::min(known, distance);
      *reached = next;
      reached += static_cast<unsigned>(known) / no_way;
    }
  }
  return reached;
}

}  // namespace

bool Theatre::look(const Ground& ground) {
  const World& world = ground.world();
  const Rules& rules = world.rules;
  const Set water = set_where(rules.terrains, &Terrain::water);
  const Set deposit = rules.war.deposit < 0 ? 0 : only(rules.war.deposit);
  Set lodes = 0;
  for (const Supply& supply : rules.war.supplies) lodes |= supply.feature < 0 ? 0 : only(supply.feature);
  const Set features = deposit | lodes | telling_features(rules);
  const std::array key{water, deposit, lodes, features, static_cast<Set>(rules.fragments)};
  const bool untouched = same_bytes(world.land, land_);
  const bool changed =
      key != key_ || world.grid != grid_ || !(untouched || same_footing(world.land, land_, features));
  if (!untouched) land_.assign(world.land.begin(), world.land.end());
  key_ = key;
  work += changed ? world.grid.size() / tiles_per_work : scan_work(world.grid.size());
  if (changed) survey(world);
  if (changed) {
    sheets_.clear();
    known_.clear();
    add_sheet({}, dry_);
  }
  // Dropping them all would have one turn search anew for every goal that is in use.
  while (std::ssize(known_) > std::max<std::int64_t>(fewest_cached, most_cached / size())) {
    *known_.front().slot = nullptr;
    known_.pop_front();
  }
  sheet_of_.clear();
  for (int type = 0; type < count(rules.units); ++type) sheet_of_.push_back(&sheet(world, ground.gait(type)));
  return changed;
}

Theatre::Sheet& Theatre::add_sheet(const Footing& footing, std::vector<std::uint8_t> costs) {
  const bool open = footing.walls == 0 && std::ranges::count(costs, 1) == size();
  return sheets_.emplace_back(Sheet{footing, std::move(costs), std::vector<Known*>(size()), open});
}

Theatre::Sheet& Theatre::sheet(const World& world, const Footing& footing) {
  const auto known = std::ranges::find(sheets_, footing, &Sheet::footing);
  if (known != sheets_.end()) return *known;
  std::vector<std::uint8_t> costs;
  for (int index = 0; index < size(); ++index) costs.push_back(weight_at(world, footing, tile(index)));
  Sheet& added = add_sheet(footing, std::move(costs));
  for (int from = 0; from < size() && footing.walls != 0; ++from) {
    for (const int to : around(from))
      added.neighbours.push_back(
          to == from || edge_toll(world, footing, tile(from), tile(to)) == no_step ? from : to);
  }
  return added;
}

void Theatre::survey(const World& world) {
  const Rules& rules = world.rules;
  if (world.grid != grid_ || spots_.empty()) {
    grid_ = world.grid;
    ruler_ = Ruler(grid_);
    directions_ = grid_.directions();
    discs_.clear();
    spots_.resize(grid_.size());
    neighbours_.resize(static_cast<std::size_t>(grid_.size()) * directions_);
    links_.resize(grid_.size());
    reached_.resize(grid_.size() + 1);
    const Adjacency adjacency(grid_);
    for (int i = 0; i < grid_.size(); ++i) {
      spots_[i] = ruler_.spot(adjacency.tile(i));
      int* const own = &neighbours_[static_cast<std::size_t>(i) * directions_];
      std::fill_n(own, directions_, i);
      adjacency.each(i, [&](int next, int direction) { own[direction] = next; });
    }
  }
  dry_.clear();
  deposits_.clear();
  lodes_.clear();
  for (int i = 0; i < size(); ++i) {
    dry_.push_back(rules.terrains[land_[i].terrain].water ? 0 : 1);
    if (dry(i) && bears(land_[i], rules.war.deposit)) deposits_.push_back(i);
    if (supply_on(rules, land_[i]) >= 0) lodes_.push_back(i);
  }
}

std::span<const int> Theatre::reach(const Sheet& sheet, int first, int distance, Field& field) {
  const auto out = directions_ == 8 ? reach_out<8> : directions_ == 6 ? reach_out<6> : reach_out<4>;
  const std::span<const int> tiles{reached_.data(), out(around(sheet, 0).data(), links_.data(), first,
                                                        distance, field.data(), reached_.data())};
  work += 1 + count(tiles) / tiles_per_work;
  return tiles;
}

const Field& Theatre::field_of(Sheet& sheet, int goal, int from) {
  constexpr int short_way = 10;
  if (sheet.fields[goal] == nullptr)
    sheet.fields[goal] = &known_.emplace_back(Known{.slot = &sheet.fields[goal]});
  Field& field = sheet.fields[goal]->field;
  bool& whole = sheet.fields[goal]->whole;
  if (whole) return field;
  if (sheet.open) {
    field.resize(size());
    work += size() / tiles_per_work;
    for (int tile = 0; tile < count(field); ++tile) field[tile] = steps(tile, goal);
    whole = true;
    return field;
  }
  // Going a little further than is asked saves searching again for a neighbour.
  const int far = from < 0 || steps(from, goal) > short_way ? no_way : 2 * steps(from, goal) + 2;
  const std::uint8_t* costs = sheet.costs.data();
  const auto cost = [costs](int tile) { return costs[tile]; };
  const auto enough = [&](int tile) { return field[tile] > far && field[from] != no_way; };
  field.assign(size(), no_way);
  whole = spread(sheet, {&goal, 1}, field, cost, enough) < 0;
  return field;
}

}  // namespace reeve::war
