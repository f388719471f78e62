// The cheapest roads that join a player's cities: a spanning tree over the borders between the cities'
// nearest tiles (Mehlhorn, "A faster approximation algorithm for the Steiner problem in graphs", 1988). A
// tile costs the work of paving it, so roads that exist are followed and none is laid beside another.
#include <tuple>

#include "ai/workers/crew.hpp"
#include "base/disjoint_sets.hpp"
#include "base/util.hpp"
#include "world/cities.hpp"
#include "world/estate.hpp"

namespace reeve {
namespace {

/// Roads are laid out again this often, to make use of those that were built for other reasons;
/// less often once every link is made.
constexpr int reroute_turns = 16;
/// Where roads may cost something, what is worth building changes as the cities grow.
constexpr int costly_turns = 5;
/// A rival's unit on a planned road moves it only this long after the last layout, since most units pass on.
constexpr int blocked_turns = 4;

/// A large empire founds a city on almost every turn, and each layout covers all its land. So a new city
/// waits a turn for every so many that there are, up to `longest_wait`.
constexpr int cities_a_turn = 8;
constexpr int longest_wait = 6;
/// A rival's unit on a tile counts as so much more work. More lays longer roads round those that pass on.
constexpr int blocked_work = 100;
/// A tile's work counts so many times in the search, which leaves room for the extras that break ties.
constexpr Cost work_weight = 16;

/// A place that the roads are to reach.
struct Terminal {
  int tile = 0;
  std::int64_t earning = 0;  ///< In each turn that it is joined to the capital, times `RoadTile::fine`.
  bool city = true;
};

/// A city is taken to be a little larger than it is, as it will be by the time that the road is made.
std::int64_t link_earning(const Crew& crew, const City& city, const City& capital, const Yields& weights) {
  const CityRules& rules = crew.world.rules.cities;
  const auto soon = [&](const City& one) {
    return one.size + (rules.food >= 0 && one.size < one.max_size.value_or(rules.max_size) ? 1 : 0);
  };
  const std::int64_t hundredths = worth_of(link_income(rules, soon(city), soon(capital)), weights);
  return std::max<std::int64_t>(
      0, hundredths * RoadTile::fine / 100 + std::int64_t{crew.policy.link_worth} * RoadTile::fine);
}

void add_linked_resources(const Crew& crew, std::vector<Terminal>& terminals) {
  const World& world = crew.world;
  const Set linked = crew.charter.linked();
  if (linked == 0) return;
  std::vector<int> copies = estate(world, crew.ground.player()).copies;
  for (int index = 0; index < world.grid.size(); ++index) {
    if (world.land[index].owner != crew.ground.player() || crew.charter.own_city(index)) continue;
    const Tile tile = world.grid.tile(index);
    const Set found = linked & resources_of(world.rules, world.land[index], crew.charter.situation(tile));
    if (found == 0 || (!crew.charter.paved(index) && crew.charter.road_job(tile, everything) < 0)) continue;
    std::int64_t earning = 0;
    for_each_in(found, [&](int kind) {
      const Resource& resource = world.rules.resources[kind];
      earning += crew.charter.worth(copies[kind]++ == 0 ? resource.first : resource.further);
    });
    if (earning > 0) terminals.push_back({index, earning * RoadTile::fine, false});
  }
}

/// The capital comes first.
std::vector<Terminal> terminals_of(const Crew& crew) {
  const City* capital = capital_of(crew.world, crew.ground.player());
  if (capital == nullptr) return {};
  const Yields weights = yield_weights(crew.world, crew.ground.player());
  std::vector<Terminal> terminals{{crew.world.grid.index(capital->tile)}};
  for (const City& city : crew.world.cities) {
    if (city.owner == capital->owner && &city != capital)
      terminals.push_back({crew.world.grid.index(city.tile), link_earning(crew, city, *capital, weights)});
  }
  add_linked_resources(crew, terminals);
  return terminals;
}

class Network {
 public:
  Network(const Crew& crew, std::span<const Terminal> terminals)
      : crew_(crew), world_(crew.world), trail_(crew.walker.trail()), terminals_(terminals) {
    spots_.clear(world_.grid.size());
  }

  Steps lay_out(std::vector<RoadTile>& laid) {
    co_yield spread();
    std::ranges::sort(meetings_, {}, [](const Meeting& m) { return std::tuple(m.cost, m.tiles); });
    co_yield count(meetings_);
    span();
    co_yield count(meetings_) / 4;
    share_worth();
    std::vector<RoadTile> roads;
    for (const Link& link : links_) {
      if (!link.pays) continue;
      for (const int tile : link.unpaved) roads.push_back({world_.grid.tile(tile), link.worth});
      for (const int tile : link.paved) roads.push_back({world_.grid.tile(tile)});
    }
    laid = merged(std::move(roads));
    co_yield count(laid);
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
    std::vector<int> paved;  ///< But not with the best road.
    int worth = 0;
    bool pays = true;
  };

  /// A border closes a tile. A rival's unit only makes it dear, so the link is kept where there is no way
  /// round.
  [[nodiscard]] int price(int tile) const {
    const Ground& ground = crew_.ground;
    if (ground.foreign(tile) || ground.avoided(tile) || !ground.bears(gait_, tile)) return unpavable;
    if (crew_.charter.paved(tile)) return 0;
    const int job =
        !ground.lets_stop(gait_, tile) ? -1 : crew_.charter.road_job(world_.grid.tile(tile), everything);
    const int toll = ground.barred(tile) ? blocked_work : 0;
    return job < 0 ? unpavable
                   : std::min(world_.rules.jobs[job].work[world_.land[tile].terrain], 1000) + toll;
  }

  Steps spread() {
    trail_.start(world_.grid.size(), 0);
    for (int i = 0; i < count(terminals_); ++i) {
      spots_.edit(terminals_[i].tile) = {i, terminals_[i].city ? 0 : price(terminals_[i].tile)};
      trail_.offer(terminals_[i].tile, 0, -1);
    }
    // Once some meetings join all, no dearer one can be of use, and the rest of the land need not be
    // searched.
    DisjointSets joined(count(terminals_));
    int apart = count(terminals_) - 1;
    Cost dearest = 0;
    const auto meet = [&](const Meeting& meeting) {
      meetings_.push_back(meeting);
      if (!joined.join(spots_[meeting.tiles[0]].city, spots_[meeting.tiles[1]].city)) return;
      --apart;
      dearest = std::max(dearest, meeting.cost);
    };
    for (int tile = trail_.next(); tile >= 0 && (apart > 0 || trail_.cost(tile) <= dearest);
         tile = trail_.next()) {
      const Cost cost = trail_.cost(tile);
      const int city = spots_[tile].city;
      crew_.ground.adjacency().around(tile, [&](int next, bool diagonal) {
        Spot& other = spots_.edit(next);
        if (other.price == unpriced) other.price = price(next);
        if (other.price == unpavable || crew_.ground.parts(gait_, tile, next)) return;
        if (trail_.seen(next) && trail_.cost(next) <= cost && other.city != city)
          meet({cost + trail_.cost(next), {tile, next}});
        // The little extra for a diagonal keeps a new road from wavering, and that for an old road which
        // could be better finds the shortest line for the better one.
        const int extra = other.price > 0 ? (diagonal ? 4 : 0) : crew_.charter.best_paved(next) ? 0 : 1;
        const Cost total = cost + work_weight * other.price + extra;
        if (!trail_.improves(next, total)) return;
        other.city = city;
        trail_.offer(next, total, tile);
      });
      co_yield 1;
    }
  }

  void span() {
    DisjointSets joined(count(terminals_));
    for (const Meeting& meeting : meetings_) {
      Link link{{spots_[meeting.tiles[0]].city, spots_[meeting.tiles[1]].city}};
      if (!joined.join(link.cities[0], link.cities[1])) continue;
      for (const int end : meeting.tiles) {
        for (int tile = end; tile >= 0; tile = trail_.parent(tile)) {
          if (spots_[tile].price > 0) link.unpaved.push_back(tile);
          if (spots_[tile].price == 0 && (world_.land[tile].features & roads_) != 0 &&
              !crew_.charter.best_paved(tile))
            link.paved.push_back(tile);
        }
      }
      links_.push_back(std::move(link));
    }
  }

  /// What a city would earn is shared among the unpaved tiles between it and the capital. So the last tile of
  /// a link is worth the most, and no link is left nearly done.
  void share_worth() {
    std::vector<std::vector<int>> links_of(terminals_.size());
    for (int i = 0; i < count(links_); ++i) {
      for (const int city : links_[i].cities) links_of[city].push_back(i);
    }
    std::vector<char> seen(terminals_.size());
    for (int root = 0; root < count(terminals_); ++root) share_from(root, links_of, seen);
  }

  [[nodiscard]] std::int64_t running_cost(const Link& link) const {
    std::int64_t cost = 0;
    for (const int index : link.unpaved) {
      const Tile tile = world_.grid.tile(index);
      // A hook that allowed it a moment ago may have failed since.
      const int job = crew_.charter.road_job(tile, everything);
      cost += job < 0 ? 0 : crew_.charter.running_cost(tile, job);
    }
    return cost;
  }

  /// A link that costs as much as it and those beyond it would earn is left out, and so are they.
  void share_from(int root, const std::vector<std::vector<int>>& links_of, std::vector<char>& seen) {
    struct Branch {
      int city, link, parent, unpaved;
      std::int64_t worth = 0;
      std::int64_t profit = 0;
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
      Link& link = links_[branch.link];
      const Terminal& end = terminals_[branch.city];
      const std::int64_t earning = root == 0  ? end.earning
                                   : end.city ? crew_.policy.link_worth * RoadTile::fine
                                              : 0;
      const std::int64_t cost = running_cost(link);
      branch.profit += earning - cost;
      link.pays = cost == 0 || branch.profit > 0;
      if (!link.pays) continue;
      if (branch.unpaved > 0) branch.worth += (earning - cost) / branch.unpaved;
      link.worth = static_cast<int>(
          std::clamp<std::int64_t>(branch.worth + cost / std::max(1, count(link.unpaved)), 0, 1 << 24));
      tree[branch.parent].worth += branch.worth;
      tree[branch.parent].profit += branch.profit;
    }
    for (const Branch& branch : std::span(tree).subspan(1)) {
      if (branch.parent > 0 && !links_[tree[branch.parent].link].pays) links_[branch.link].pays = false;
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
  Set roads_ = road_features(world_.rules);
  std::span<const Terminal> terminals_;
  SparseLayer<Spot> spots_;
  std::vector<Meeting> meetings_;
  std::vector<Link> links_;
};

}  // namespace

Steps route_links(Crew& crew) {
  const World& world = crew.world;
  WorkerNotes& notes = crew.notes;
  const auto paved = [&](const RoadTile& road) { return crew.charter.paved(world.grid.index(road.tile)); };
  std::erase_if(notes.roads, [&](const RoadTile& road) {
    const int index = world.grid.index(road.tile);
    return crew.charter.best_paved(index);
  });
  const std::vector<Terminal> terminals = terminals_of(crew);
  const auto cut = [&](const RoadTile& road) {
    const bool held = crew.ground.barred(world.grid.index(road.tile));
    return !paved(road) && ((held && world.turn >= notes.routed_on + blocked_turns) ||
                            crew.charter.road_job(road.tile, everything) < 0);
  };

  co_yield count(notes.roads) + count(terminals);
  const bool done = std::ranges::all_of(notes.roads, paved);
  const int period = crew.charter.plain() ? reroute_turns * (done ? 3 : 1) : costly_turns;
  const bool fresh =
      notes.routed_on >= 0 && world.turn >= notes.routed_on && world.turn < notes.routed_on + period;
  const bool complete =
      count(terminals) == notes.routed_cities ||
      (count(terminals) > notes.routed_cities &&
       world.turn < notes.routed_on + std::min(notes.routed_cities / cities_a_turn, longest_wait));
  if (fresh && complete && std::ranges::none_of(notes.roads, cut)) co_return;
  notes = {{}, world.turn, count(terminals)};
  if (count(terminals) < 2) co_return;
  Network network(crew, terminals);
  co_yield network.lay_out(notes.roads);
}

}  // namespace reeve
