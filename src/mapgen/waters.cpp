// Lakes and rivers.
#include "base/util.hpp"
#include "mapgen/stages.hpp"
#include "world/ground/atlas.hpp"

namespace reeve::mapgen {
namespace {

constexpr int largest_lake = 20;
constexpr int largest_dug = 6;
constexpr int shortest_river = 4;

/// Water that is small and cut off from the edges is a lake. Returns how many tiles are.
int find_lakes(Draft& draft) {
  const Grid& grid = draft.plane.grid;
  Areas waters = areas_where(grid, [&](int tile) { return draft.surface[tile] == Surface::sea; });
  for (int tile = 0; tile < grid.size(); ++tile) {
    if (waters.of[tile] >= 0 && draft.plane.to_edge(draft.plane.spot(grid.tile(tile))) <= 0)
      waters.sizes[waters.of[tile]] = largest_lake + 1;
  }
  int found = 0;
  for (int tile = 0; tile < grid.size(); ++tile) {
    if (waters.of[tile] < 0 || waters.sizes[waters.of[tile]] > largest_lake) continue;
    draft.surface[tile] = Surface::lake;
    ++found;
  }
  return found;
}

/// A ring of land is left around the lake, so that there is a way past it. Returns its size.
int dig_lake(Draft& draft, Tile tile, int size) {
  const Grid& grid = draft.plane.grid;
  std::vector<Tile> lake;
  const auto dry = [&](const Neighbours::Entry& next) { return draft.surface[next.tile] == Surface::land; };
  while (count(lake) < size && !contains(lake, tile) && draft.surface[tile] == Surface::land) {
    const Neighbours ring = grid.neighbours(tile);
    if (ring.size < grid.directions() || !std::ranges::all_of(ring, dry)) break;
    lake.push_back(tile);
    tile = ring.entries[draft.world.random.below(grid.is_hex() ? 6 : 4)].tile;
  }
  for (const Tile wet : lake) draft.surface[wet] = Surface::lake;
  return count(lake);
}

class Rivers {
 public:
  Rivers(Draft& draft, int feature) : draft_(draft), feature_(feature), downhill_(draft.plane.grid, nowhere) {
    survey();
  }

  /// Lays a river from a spring to the sea or to another river, and returns its length; 0 if none fits.
  int run_from(int spring) {
    if (downhill_[spring] == nowhere || wet(spring)) return 0;
    course_.clear();
    for (int tile = spring, outlets = 0; outlets == 0; tile = downhill_[tile]) {
      course_.push_back(tile);
      draft_.adjacency.around(tile, [&](int next, bool diagonal) { outlets += !diagonal && wet(next); });
      // Two outlets would make a loop. A hex beside a river always touches it twice, unless at its end.
      if (outlets > 1 && draft_.surface[downhill_[tile]] == Surface::land) return 0;
    }
    if (count(course_) < shortest_river) return 0;
    for (const int tile : course_) draft_.world.land[tile].features |= only(feature_);
    return count(course_);
  }

 private:
  static constexpr int nowhere = -1;

  [[nodiscard]] bool wet(int tile) const {
    return draft_.surface[tile] == Surface::sea || has(draft_.world.land[tile].features, feature_);
  }

  /// Each tile's easiest way to the sea, which winds between the heights (Dial's algorithm, 1969).
  void survey() {
    const Set beds = draft_.world.rules.features[feature_].terrains;
    const Field bumps = noise(draft_.plane, 2 * pace, 2, draft_.world.random);
    std::array<std::vector<int>, 128> due;
    int waiting = 0;
    const auto spread = [&](int tile, int now) {
      draft_.adjacency.around(tile, [&](int next, bool diagonal) {
        if (diagonal || downhill_[next] != nowhere || draft_.surface[next] != Surface::land) return;
        if (!has(beds, draft_.world.land[next].terrain)) return;
        downhill_[next] = tile;
        due[(now + 1 + draft_.relief[next] / 16 + bumps[next] * bumps[next] / 600) % count(due)].push_back(
            next);
        ++waiting;
      });
    };
    for (int tile = 0; tile < downhill_.size(); ++tile) {
      if (draft_.surface[tile] == Surface::sea) spread(tile, 0);
    }
    for (int now = 0; waiting > 0; ++now) {
      std::vector<int>& tiles = due[now % count(due)];
      for (const int tile : tiles) spread(tile, now);
      waiting -= count(tiles);
      tiles.clear();
    }
  }

  Draft& draft_;
  int feature_;
  Layer<int> downhill_;
  std::vector<int> course_;
};

}  // namespace

int percent_of_land(const Draft& draft, int percent) {
  return static_cast<int>(std::ranges::count(draft.surface, Surface::land) * std::clamp(percent, 0, 100) /
                          100);
}

void dig_lakes(Draft& draft) {
  const std::vector<Terrain>& terrains = draft.world.rules.terrains;
  const auto lake = std::ranges::find(terrains, Zone::lake, [](const Terrain& t) { return t.habitat.zone; });
  if (lake == terrains.end()) return;
  const Grid& grid = draft.plane.grid;
  Random& random = draft.world.random;
  int wanted = percent_of_land(draft, lake->habitat.share) - find_lakes(draft);
  // On a narrow map that wraps, a lake could meet itself.
  if (std::min(grid.width(), grid.height()) < largest_dug + 2) return;
  for (int attempts = grid.size() / 4; wanted > 0 && attempts > 0; --attempts) {
    const Tile tile = grid.tile(random.below(grid.size()));
    wanted -= dig_lake(draft, tile, random.between(2, largest_dug));
  }
}

void run_rivers(Draft& draft, int feature) {
  Rivers rivers(draft, feature);
  Random& random = draft.world.random;
  const int tiles = draft.plane.grid.size();
  int wanted = percent_of_land(draft, draft.world.rules.features[feature].habitat.share);
  for (int attempts = tiles / 2; wanted > 0 && attempts > 0; --attempts) {
    int spring = random.below(tiles);
    for (int i = 0; i < 3; ++i) {
      const int other = random.below(tiles);
      if (draft.relief[other] > draft.relief[spring]) spring = other;
    }
    wanted -= rivers.run_from(spring);
  }
}

}  // namespace reeve::mapgen
