// The cheapest roads that join a player's cities: a spanning tree over the borders between the cities'
// nearest tiles (Mehlhorn, "A faster approximation algorithm for the Steiner problem in graphs", 1988). A
// tile costs the work of paving it, so roads that exist are followed and none is laid beside another.
#include <tuple>

#include "ai/workers/crew.hpp"
#include "base/disjoint_sets.hpp"
#include "base/util.hpp"
#include "world/cities.hpp"

namespace reeve {
namespace {

/// Roads are laid out again this often, to make use of those that were built for other reasons;
/// less often once every link is made.
constexpr int reroute_turns = 16;
/// A rival's unit on a planned road moves it only this long after the last layout, since most units pass on.
constexpr int blocked_turns = 4;

class Network {
 public:
  explicit Network(const Crew& crew) : crew_(crew), world_(crew.world), trail_(crew.walker.trail()) {
    spots_.clear(world_.grid.size());
    for (const City& city : world_.cities) {
      if (city.owner == crew.ground.player()) cities_.push_back(&city);
    }
  }

  std::vector<RoadTile> lay_out() {
    spread();
    std::ranges::sort(meetings_, {}, [](const Meeting& m) { return std::tuple(m.cost, m.tiles); });
    span();
    share_worth();
    std::vector<RoadTile> roads;
    for (const Link& link : links_) {
      for (const int tile : link.unpaved) roads.push_back({world_.grid.tile(tile), link.worth});
    }
    return merged(std::move(roads));
  }

 private:
  static constexpr int unpavable = -1;
  static constexpr int unpriced = -2;

  struct Spot {
    int city = -1;
    int price = unpriced;
  };
  struct Meeting {
    Cost cost;
    std::array<int, 2> tiles;
  };
  struct Link {
    std::array<int, 2> cities;
    std::vector<int> unpaved;
    int worth = 0;
  };

  /// A border closes a tile. A rival's unit only makes it dear, so the link is kept where there is no way
  /// round.
  [[nodiscard]] int price(int tile) const {
    const Ground& ground = crew_.ground;
    if (ground.foreign(tile) || ground.avoided(tile) || !ground.bears(gait_, tile)) return unpavable;
    if (crew_.charter.paved(tile)) return 0;
    const int job =
        !ground.lets_stop(gait_, tile) ? -1 : crew_.charter.road_job(world_.grid.tile(tile), everything);
    const int toll = ground.barred(tile) ? 100 : 0;
    return job < 0 ? unpavable
                   : std::min(world_.rules.jobs[job].work[world_.land[tile].terrain], 1000) + toll;
  }

  void spread() {
    trail_.start(world_.grid.size(), 0);
    for (int i = 0; i < count(cities_); ++i) {
      spots_.edit(world_.grid.index(cities_[i]->tile)) = {i, 0};
      trail_.offer(world_.grid.index(cities_[i]->tile), 0, -1);
    }
    for (int tile = trail_.next(); tile >= 0; tile = trail_.next()) {
      const Cost cost = trail_.cost(tile);
      const int city = spots_[tile].city;
      crew_.ground.adjacency().around(tile, [&](int next, bool diagonal) {
        Spot& other = spots_.edit(next);
        if (other.price == unpriced) other.price = price(next);
        if (other.price == unpavable || crew_.ground.parts(gait_, tile, next)) return;
        if (trail_.seen(next) && trail_.cost(next) <= cost && other.city != city)
          meetings_.push_back({cost + trail_.cost(next), {tile, next}});
        // The little extra for a diagonal keeps a new road from wavering.
        const Cost total = cost + Cost{4} * other.price + (diagonal && other.price > 0 ? 1 : 0);
        if (!trail_.improves(next, total)) return;
        other.city = city;
        trail_.offer(next, total, tile);
      });
    }
  }

  void span() {
    DisjointSets joined(count(cities_));
    for (const Meeting& meeting : meetings_) {
      Link link{{spots_[meeting.tiles[0]].city, spots_[meeting.tiles[1]].city}};
      if (!joined.join(link.cities[0], link.cities[1])) continue;
      for (const int end : meeting.tiles) {
        for (int tile = end; trail_.cost(tile) > 0; tile = trail_.parent(tile)) {
          if (spots_[tile].price > 0) link.unpaved.push_back(tile);
        }
      }
      links_.push_back(std::move(link));
    }
  }

  /// What a city would earn is shared among the unpaved tiles between it and the capital. So the last tile of
  /// a link is worth the most, and no link is left nearly done.
  void share_worth() {
    std::vector<std::vector<int>> links_of(cities_.size());
    for (int i = 0; i < count(links_); ++i) {
      for (const int city : links_[i].cities) links_of[city].push_back(i);
    }
    const int bonus =
        weighted(world_.rules.cities.link_bonus, crew_.policy.weights.value_or(world_.rules.weights()));
    const auto capital = static_cast<int>(
        std::ranges::find(cities_, capital_of(world_, crew_.ground.player())) - cities_.begin());
    std::vector<char> seen(cities_.size());
    share_from(capital, std::max(0, bonus + crew_.policy.link_worth), links_of, seen);
    for (int city = 0; city < count(cities_); ++city)
      share_from(city, crew_.policy.link_worth, links_of, seen);
  }

  void share_from(int root, int earning, const std::vector<std::vector<int>>& links_of,
                  std::vector<char>& seen) {
    struct Branch {
      int city, link, parent, unpaved;
      std::int64_t worth = 0;
    };
    if (std::exchange(seen[root], 1) != 0) return;
    std::vector<Branch> tree{{root, -1, -1, 0}};
    for (int i = 0; i < count(tree); ++i) {
      for (const int index : links_of[tree[i].city]) {
        const Link& link = links_[index];
        const int other = link.cities[0] + link.cities[1] - tree[i].city;
        if (std::exchange(seen[other], 1) == 0)
          tree.push_back({other, index, i, tree[i].unpaved + count(link.unpaved)});
      }
    }
    for (int i = count(tree) - 1; i > 0; --i) {
      Branch& branch = tree[i];
      if (branch.unpaved > 0) branch.worth += std::int64_t{earning} * RoadTile::fine / branch.unpaved;
      links_[branch.link].worth = static_cast<int>(std::min<std::int64_t>(branch.worth, 1 << 24));
      tree[branch.parent].worth += branch.worth;
    }
  }

  static std::vector<RoadTile> merged(std::vector<RoadTile> roads) {
    std::ranges::sort(roads, {}, [](const RoadTile& road) { return std::pair(road.tile, road.worth); });
    std::vector<RoadTile> once;
    for (const RoadTile& road : roads) {
      if (once.empty() || once.back().tile != road.tile) once.push_back({road.tile});
      once.back().worth += road.worth;
    }
    return once;
  }

  const Crew& crew_;
  const World& world_;
  Trail& trail_;
  const Gait& gait_ = crew_.ground.gait_of_any(worker_types(world_.rules));
  std::vector<const City*> cities_;
  SparseLayer<Spot> spots_;
  std::vector<Meeting> meetings_;
  std::vector<Link> links_;
};

}  // namespace

void route_links(Crew& crew) {
  const World& world = crew.world;
  WorkerNotes& notes = crew.notes;
  std::erase_if(notes.roads,
                [&](const RoadTile& road) { return crew.charter.paved(world.grid.index(road.tile)); });
  const auto cities = static_cast<int>(std::ranges::count(world.cities, crew.ground.player(), &City::owner));
  const auto cut = [&](const RoadTile& road) {
    const bool held = crew.ground.barred(world.grid.index(road.tile));
    return (held && world.turn >= notes.routed_on + blocked_turns) ||
           crew.charter.road_job(road.tile, everything) < 0;
  };
  const bool fresh = notes.routed_on >= 0 && world.turn >= notes.routed_on &&
                     world.turn < notes.routed_on + reroute_turns * (notes.roads.empty() ? 3 : 1);
  if (fresh && cities == notes.routed_cities && std::ranges::none_of(notes.roads, cut)) return;
  notes = {cities > 1 ? Network(crew).lay_out() : std::vector<RoadTile>(), world.turn, cities};
}

}  // namespace reeve
