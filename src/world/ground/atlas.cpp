#include "world/ground/atlas.hpp"

#include <cstring>

#include "base/disjoint_sets.hpp"
#include "base/steps.hpp"
#include "base/util.hpp"
#include "grid/lattice.hpp"

namespace reeve {
namespace {

/// Sheets are kept for the next look at their player until they cover so many tiles, at 5 bytes each. Past
/// that, players share them and pay for labelling anew.
constexpr std::int64_t most_kept = 1 << 22;

/// The first tile from one to before another that has a value; or else that other.
int first_with(const Layer<std::uint8_t>& tiles, int from, int end, int value) {
  const void* found = from < end ? std::memchr(&tiles[from], value, end - from) : nullptr;
  return found == nullptr ? end : static_cast<int>(static_cast<const std::uint8_t*>(found) - &tiles[0]);
}

}  // namespace

void Areas::label(const Adjacency& adjacency, const Layer<std::uint8_t>& open) {
  const Grid& grid = adjacency.grid();
  const bool rows_join = !is_diamond(grid.shape().layout) || grid.shape().diagonals;
  const auto paint = [&](int run, int value) { std::fill_n(&of[starts[run]], lengths[run], value); };
  if (of.size() != grid.size()) of = Layer<int>(grid);
  std::ranges::fill(of, -1);
  starts.clear();
  lengths.clear();
  for (int tile = 0; (tile = first_with(open, tile, open.size(), 1)) < open.size(); tile += lengths.back()) {
    const int end = rows_join ? tile - tile % grid.width() + grid.width() : tile + 1;
    starts.push_back(tile);
    lengths.push_back(first_with(open, tile, end, 0) - tile);
    paint(count(starts) - 1, count(starts) - 1);
  }
  DisjointSets runs(count(starts));
  for (int run = 0; run < count(starts); ++run) {
    adjacency.around(starts[run], [&](int next, bool) {
      if (of[next] >= 0) runs.join(run, of[next]);
    });
  }
  sizes.clear();
  for (int run = 0; run < count(starts); ++run) {
    const int area = runs.leader(run) == run ? count(sizes) : of[starts[runs.leader(run)]];
    if (area == count(sizes)) sizes.push_back(0);
    sizes[area] += lengths[run];
    paint(run, area);
  }
}

void Areas::label(const Ground& ground, const Gait& gait, const Layer<std::uint8_t>& open) {
  *this = {Layer<int>(ground.world().grid, -1)};
  const auto enter = [&](int tile, int from) {
    if (open[tile] == 0 || of[tile] >= 0 || (from >= 0 && ground.parts(gait, from, tile))) return false;
    if (from < 0) sizes.push_back(0);
    of[tile] = count(sizes) - 1;
    ++sizes.back();
    starts.push_back(tile);
    lengths.push_back(1);
    return true;
  };
  for (int tile = 0; tile < open.size(); ++tile) {
    if (enter(tile, -1)) ground.adjacency().flood({tile}, enter);
  }
}

void Atlas::look(const Ground& ground) {
  if (scratch_.size() == 0 || grid_ != ground.world().grid) {
    grid_ = ground.world().grid;
    scratch_ = Layer<std::uint8_t>(grid_);
    sheets_.clear();
  }
  ground_ = &ground;
  world_ = &ground.world();
  for (Sheet& one : sheets_) one.fresh = false;
  seas_.reset();
}

Atlas::Sheet& Atlas::sheet(const Gait& gait) {
  const bool parted = may_part(*world_, gait);
  const Sheet::Key key{ground_->player(), gait.terrains, gait.blocked,
                       parted || gait.size > 1 || gait.trespasses ? gait.types : 0};
  auto known = std::ranges::find(sheets_, key, &Sheet::key);
  if (known == sheets_.end() && std::ssize(sheets_) * grid_.size() >= most_kept)
    known = std::ranges::find(sheets_, false, &Sheet::fresh);
  Sheet& found = known != sheets_.end() ? *known : sheets_.emplace_back();
  if (std::exchange(found.fresh, true)) return found;
  found.key = key;
  work += scan_work(grid_.size());
  ground_->list_homeland(gait, scratch_);
  if (parted) {
    found.open = {};
    work += grid_.size();
    found.areas.label(*ground_, gait, scratch_);
  } else if (scratch_ != found.open) {
    found.open = scratch_;
    work += scan_work(grid_.size());
    found.areas.label(ground_->adjacency(), found.open);
  }
  found.networks.clear();
  return found;
}

const Areas& Atlas::areas(const Gait& gait) { return sheet(gait).areas; }

bool Atlas::joins(const Areas& areas, Tile from, Tile to) const {
  if (areas.of[to] < 0 || areas.of[from] >= 0) return areas.of[to] >= 0 && areas.of[from] == areas.of[to];
  return touches({.areas = &areas, .area = areas.of[to]}, from);
}

void Atlas::add_seas(int type) {
  const Areas& waters = areas(ground_->gait(type));
  const auto sea_at = [&](Tile tile) -> Sea* {
    const int area = waters.of[tile];
    if (area < 0 || waters.sizes[area] == 1) return nullptr;
    const auto is_it = [&](const Sea& sea) { return sea.type == type && sea.area == area; };
    const auto known = std::ranges::find_if(*seas_, is_it);
    return known != seas_->end() ? &*known : &seas_->emplace_back(Sea{type, &waters, area});
  };
  for (const City& city : world_->cities) {
    if (city.owner != ground_->player() || !has(world_->rules.cities.builds, type)) continue;
    if (Sea* sea = sea_at(city.tile)) sea->ports.push_back(&city);
  }
  for (const Unit& unit : world_->units) {
    if (unit.owner != ground_->player() || unit.type != type) continue;
    if (Sea* sea = sea_at(unit.tile)) sea->ferries.push_back(&unit);
  }
}

const std::vector<Sea>& Atlas::seas() {
  if (seas_) return *seas_;
  seas_.emplace();
  for (int type = 0; type < count(world_->rules.units); ++type) {
    if (world_->rules.units[type].carries > 0 && world_->rules.units[type].moves > 0) add_seas(type);
  }
  return *seas_;
}

bool Atlas::touches(const Sea& sea, Tile tile) const {
  bool found = false;
  ground_->adjacency().around(world_->grid.index(tile),
                              [&](int next, bool) { found = found || sea.holds(next); });
  return found;
}

const std::vector<int>& Atlas::networks(const Gait& gait) {
  Sheet& lands = sheet(gait);
  std::vector<int>& leaders = lands.networks;
  if (!leaders.empty()) return leaders;
  DisjointSets joined(count(lands.areas.sizes));
  for (int type = 0; type < count(world_->rules.units) && gait.size == 1; ++type) {
    const auto any = std::ranges::find(seas(), type, &Sea::type);
    if (any == seas().end()) continue;
    // For each of this type's waters: -1 if it is not served, else some land on its shore once one is met.
    constexpr int unmet = -2;
    std::vector<int> shores(any->areas->sizes.size(), -1);
    for (const Sea& sea : seas()) {
      if (sea.type == type) shores[sea.area] = unmet;
    }
    const auto meet = [&](int land, int water) {
      if (land < 0 || water < 0 || shores[water] == -1) return;
      if (shores[water] == unmet) shores[water] = land;
      joined.join(shores[water], land);
    };
    for (const int tile : lands.areas.starts)
      ground_->adjacency().around(tile,
                                  [&](int next, bool) { meet(lands.areas.of[tile], any->areas->of[next]); });
    for (const int tile : any->areas->starts)
      ground_->adjacency().around(tile,
                                  [&](int next, bool) { meet(lands.areas.of[next], any->areas->of[tile]); });
  }
  for (int area = 0; area < count(lands.areas.sizes); ++area) leaders.push_back(joined.leader(area));
  return leaders;
}

}  // namespace reeve
