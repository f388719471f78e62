#include "ai/villagers/lookout.hpp"

namespace reeve::villagers {
namespace {

constexpr int nearby_tiles = 1500;

}  // namespace

Lookout::Lookout(const Crowd& crowd, const Claims& claims, Budget& budget)
    : crowd_(crowd), claims_(claims), budget_(budget), marks_(crowd.adjacency().grid()) {}

inline void Lookout::see(int tile, int steps) {
  marks_[tile] = {flood_, steps};
  if (world_->land[tile].features != 0) sightings_.push_back({tile, next_});
  if (crowd_.open(tile)) open_.push_back({tile, steps});
}

void Lookout::start(const World& world, Tile from) {
  world_ = &world;
  if (++flood_ == 0) {
    std::ranges::fill(marks_, Mark{});
    flood_ = 1;
  }
  sightings_.clear();
  next_ = 0;
  see(world.grid.index(from), 0);
  open_.assign(1, {world.grid.index(from)});
}

bool Lookout::spread() {
  if (next_ == count(open_)) return false;
  budget_.spend();
  const int from = open_[next_].tile;
  const int steps = open_[next_++].steps + 1;
  if (steps > 1 && steps < marks_[from].steps + crowd_.weight(from)) {
    open_.push_back({from, steps});
    return true;
  }
  crowd_.adjacency().around(from, [&](int tile, bool) {
    if (!seen(tile) && crowd_.touch(from, tile)) see(tile, steps);
  });
  return true;
}

std::optional<Find> Lookout::nearest(int feature, Sweep sweep) {
  if (!has(crowd_.present(), feature)) return {};
  const SourceKind* source = source_kind(world_->rules, feature);
  const int limit = sweep == Sweep::everywhere ? world_->grid.size() : nearby_tiles;
  for (int i = 0;; ++i) {
    while (i == count(sightings_)) {
      if (next_ >= limit || !spread()) return {};
    }
    const auto [tile, after] = sightings_[i];
    if (after > limit) return {};
    if (!has(world_->land[tile].features, feature) || crowd_.declined(world_->grid.tile(tile))) continue;
    const int uses = source == nullptr ? limits::load : claims_.left(tile, *source);
    const bool shared = source != nullptr && sweep == Sweep::alone && claims_.workers(tile) > 0;
    if (uses > 0 && !shared) return Find{tile, std::max(0, marks_[tile].steps - 1), uses};
  }
}

std::optional<Tile> Lookout::frontier(std::uint64_t choice) {
  constexpr int few = 12;
  std::vector<int> found;
  for (int i = 1; count(found) < few; ++i) {
    while (i >= count(open_) && spread()) {
    }
    if (i >= count(open_)) break;
    if (crowd_.ground().frontier(open_[i].tile)) found.push_back(open_[i].tile);
  }
  return found.empty() ? std::nullopt : std::optional(world_->grid.tile(found[choice % found.size()]));
}

int Lookout::steps_to(Tile tile) {
  const int index = world_->grid.index(tile);
  while (!seen(index) && spread()) {
  }
  return seen(index) ? std::max(0, marks_[index].steps - 1) : 0;
}

Tile Lookout::stand_for(Tile tile) {
  constexpr int way_round = 2;
  const int nearest = steps_to(tile);
  if (nearest == 0) return world_->grid.tile(open_.front().tile);
  std::tuple best{true, std::numeric_limits<int>::max(), open_.front().tile};
  for (const bool look_further : {false, true}) {
    while (look_further && next_ < count(open_) && open_[next_].steps < nearest + way_round) spread();
    crowd_.adjacency().around(world_->grid.index(tile), [&](int next, bool) {
      if (seen(next) && crowd_.open(next) && crowd_.touch(next, world_->grid.index(tile)))
        best = std::min(best, {claims_.stood_on(next), marks_[next].steps, next});
    });
    if (!std::get<bool>(best)) break;
  }
  return world_->grid.tile(std::get<2>(best));
}

}  // namespace reeve::villagers
