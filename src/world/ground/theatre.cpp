#include "world/ground/theatre.hpp"

#include <cstring>

namespace reeve::war {
namespace {

/// Fields are dropped once they hold so many numbers, unless they are so few that one turn may need them all.
constexpr std::int64_t most_cached = 1 << 23;
constexpr int fewest_cached = 12;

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
  if (changed) {
    survey(world);
    sheets_.clear();
    known_.clear();
    bulk_ = 0;
    slate_.wipe(size());
    nowhere_.copy(slate_);
    add_sheet({}, dry_);
  }
  forget_oldest();
  sheet_of_.clear();
  for (int type = 0; type < count(rules.units); ++type) sheet_of_.push_back(&sheet(world, ground.gait(type)));
  return changed;
}

/// Dropping them all would have one turn search anew for every goal that is in use.
void Theatre::forget_oldest() {
  if (bulk_ <= most_cached) return;
  for (; bulk_ > most_cached && count(known_) > fewest_cached; known_.pop_front()) {
    bulk_ -= known_.front().field.bulk();
    *known_.front().slot = nullptr;
  }
  for (Sheet& sheet : sheets_)
    std::erase_if(sheet.joint_fields, [](const auto& entry) { return entry.second == nullptr; });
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

void Theatre::find_regions(Sheet& sheet) {
  std::vector<int>& regions = sheet.regions;
  regions.assign(size(), 0);
  int tiles = 0;
  for (int first = 0, next = 0; first < size(); ++first) {
    const auto join = [&](int tile) {
      if (regions[tile] != 0 || sheet.costs[tile] == 0) return;
      regions[tile] = first + 1;
      reached_[tiles++] = tile;
    };
    for (join(first); next < tiles; ++next) std::ranges::for_each(around(sheet, reached_[next]), join);
  }
  work += scan_work(size()) + tiles / tiles_per_work;
}

bool Theatre::connects(Sheet& sheet, int from, int goal) {
  if (from == goal) return true;
  const std::vector<int>& regions = regions_of(sheet);
  const auto shares = [&](int tile) { return regions[tile] == regions[from]; };
  // A goal need not be a tile to stand on.
  return regions[from] != 0 && (shares(goal) || std::ranges::any_of(around(sheet, goal), shares));
}

const Distances& Theatre::field_of(Sheet& sheet, int goal, int from) {
  constexpr int most_margin = 12;
  Known*& known = sheet.fields[goal];
  if (known != nullptr && known->extent == no_way) return known->field;
  if (from < 0) return extend(sheet, known, {&goal, 1}, 0, -1);
  if (!connects(sheet, from, goal)) return nowhere_;
  // Going a little further than is asked saves searching again for a neighbour, and going half as far again
  // as last time keeps all of a goal's searches within twice the last.
  const int way = steps(from, goal);
  const int far =
      std::max(way + std::min(way + 2, most_margin), known == nullptr ? 0 : known->extent * 3 / 2);
  const bool nearly_whole = std::int64_t{2} * far * far >= size();
  return extend(sheet, known, {&goal, 1}, far, nearly_whole ? -1 : from);
}

const Distances& Theatre::field_of(Sheet& sheet, const std::vector<int>& goals) {
  if (count(goals) <= 1) return goals.empty() ? nowhere_ : field_of(sheet, goals[0]);
  Known*& known = sheet.joint_fields[goals];
  return known != nullptr ? known->field : extend(sheet, known, goals, 0, -1);
}

void Theatre::measure(int goal, Distances& field) {
  slate_.wipe(size());
  for (int tile = 0; tile < size(); ++tile) {
    slate_.use(tile);
    slate_.field[tile] = steps(tile, goal);
  }
  field.copy(slate_);
  work += size() / tiles_per_work;
}

const Distances& Theatre::extend(const Sheet& sheet, Known*& slot, std::span<const int> goals, int far,
                                 int from) {
  if (slot == nullptr) slot = &known_.emplace_back(Known{.slot = &slot});
  Known& known = *slot;
  const auto cost = [costs = sheet.costs.data()](int tile) { return costs[tile]; };
  const auto enough = [&](int, int distance) { return distance > far && slate_.field[from] != no_way; };
  bulk_ -= known.field.bulk();
  int last = -1;
  if (from >= 0) {
    last = search(sheet, goals, known.field, cost, enough);
  } else if (sheet.open && goals.size() == 1) {
    measure(goals[0], known.field);
  } else {
    search(sheet, goals, known.field, cost, [](int, int) { return false; });
  }
  bulk_ += known.field.bulk();
  known.extent = last < 0 ? no_way : known.field[last];
  return known.field;
}

}  // namespace reeve::war
