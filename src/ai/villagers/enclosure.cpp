#include "ai/villagers/enclosure.hpp"

#include "base/disjoint_sets.hpp"
#include "world/expansion.hpp"

namespace reeve::villagers {
namespace {

/// A wild bush may be walled into a nook, but a larger patch of what regrows may be all that there is to eat.
constexpr int least_garden = 4;

}  // namespace

void Enclosure::reset(const World& world, int player) {
  world_ = &world;
  player_ = player;
  closed_.clear();
  judged_.clear();
  friends_.clear();
}

const std::vector<Enclosure::Standing>& Enclosure::friends() const {
  if (!friends_.empty()) return friends_;
  for (const Unit& unit : world_->units) {
    if (is_foreign(*world_, player_, unit.owner) || unit.aboard) continue;
    for_each_under(world_->grid, unit.tile, size_of(*world_, unit),
                   [&](Tile part) { friends_.emplace_back(world_->grid.index(part), &unit); });
  }
  std::ranges::sort(friends_);
  return friends_;
}

/// Units and danger come and go, so only the land counts.
bool Enclosure::passable(int tile) const {
  const Land& land = world_->land[tile];
  return crowd_.gait().fits(land) && crowd_.gait().stops_on(land) && !contains(closed_, tile);
}

void Enclosure::steps_from(int tile, const auto& body) const {
  const bool fenced = crowd_.gait().walls != 0 || world_->step_cost;
  steps_around(
      crowd_.adjacency(), crowd_.gait().corners, tile, [&](int next) { return passable(next); },
      [&](int next, bool steps) {
        if (steps && !(fenced && crowd_.ground().parts(crowd_.gait(), tile, next))) body(next);
      });
}

/// Floods from all the starts in step, until at most one piece can still grow and that is the largest. So it
/// costs only the way round, or the smaller pieces. Returns the tiles of those. A tile that is to be walled
/// up adds nothing to a piece's size.
std::vector<int> Enclosure::cut_off(const std::vector<int>& starts, int& mainland) {
  const int floods = count(starts);
  std::vector<std::vector<int>> tiles(floods);
  std::vector<int> done(floods);
  DisjointSets pieces(floods);
  floods_.clear(world_->grid.size());
  std::vector<int> sizes(floods);
  const auto add = [&](int flood, int tile) {
    const BuildingSite* site = places_.at(tile).site;
    sizes[flood] += site != nullptr && blocks(*site, crowd_.adjacency().tile(tile)) ? 0 : 1;
    floods_.edit(tiles[flood].emplace_back(tile)) = flood + 1;
  };
  for (int i = 0; i < floods; ++i) add(i, starts[i]);
  int largest = 0;
  for (std::vector<std::pair<int, int>> state;;) {
    state.assign(floods, {-1, 0});  // By piece: its size, and the tiles yet to be spread from.
    for (int i = 0; i < floods; ++i) state[pieces.leader(i)].first = 0;
    for (int i = 0; i < floods; ++i) {
      state[pieces.leader(i)].first += sizes[i];
      state[pieces.leader(i)].second += count(tiles[i]) - done[i];
    }
    largest = static_cast<int>(std::ranges::max_element(state) - state.begin());
    const auto grows = [&](const std::pair<int, int>& piece) {
      return piece.second > 0 && &piece != &state[largest];
    };
    if (std::ranges::none_of(state, grows)) break;
    for (int i = 0; i < floods; ++i) {
      if (done[i] == count(tiles[i])) continue;
      budget_.spend();
      steps_from(tiles[i][done[i]++], [&](int next) {
        if (floods_[next] != 0) return void(pieces.join(i, floods_[next] - 1));
        add(i, next);
      });
    }
  }
  mainland = starts[largest];
  std::vector<int> rest;
  for (int i = 0; i < floods; ++i) {
    if (pieces.leader(i) != largest) rest.insert(rest.end(), tiles[i].begin(), tiles[i].end());
  }
  return rest;
}

bool Enclosure::matters(int tile, const BuildingSite& site, int pocket_size) const {
  const Lot& lot = places_.at(tile);
  if (lot.site != nullptr) return lot.site != &site;
  if (lot.left_alone) return false;
  bool needed = lot.store != nullptr || lot.pile != nullptr || lot.designation != nullptr || lot.ordered;
  for_each_in(world_->land[tile].features & places_.useful(), [&](int feature) {
    const SourceKind* source = source_kind(world_->rules, feature);
    needed = needed || source == nullptr || (source->regrow > 0 && pocket_size > least_garden);
  });
  return needed;
}

/// What is in the pocket, or can be worked only from there.
int Enclosure::shut_by(const BuildingSite& site, const Closure& closure, int mainland) const {
  const Adjacency& adjacency = crowd_.adjacency();
  const auto stays_open = [&](int tile) {
    return mainland >= 0 && passable(tile) && !closure.holds(tile) &&
           (floods_[tile] != 0 || crowd_.map(0).connected(adjacency.tile(tile), adjacency.tile(mainland)));
  };
  const auto is_lost = [&](int tile) {
    if (!matters(tile, site, count(closure.pocket)) || stays_open(tile)) return false;
    bool at_hand = false;
    adjacency.around(
        tile, [&](int next, bool) { at_hand = at_hand || (stays_open(next) && crowd_.touch(next, tile)); });
    return !at_hand || closure.holds(tile);
  };
  int lost = -1;
  for (const int tile : closure.pocket) {
    adjacency.around(tile, [&](int next, bool) {
      if (lost < 0 && crowd_.touch(tile, next) && is_lost(next)) lost = next;
    });
  }
  return lost;
}

Closure Enclosure::judge(const BuildingSite& site) {
  Closure closure;
  for_each_tile(site, [&](Tile tile) {
    if (blocks(site, tile) && passable(world_->grid.index(tile)))
      closure.pocket.push_back(world_->grid.index(tile));
  });
  std::vector<int> starts;
  for (const int tile : closure.pocket) {
    steps_from(tile, [&](int next) {
      if (!contains(closure.pocket, next) && !contains(starts, next)) starts.push_back(next);
    });
  }
  const int before = count(closed_);
  closed_.insert(closed_.end(), closure.pocket.begin(), closure.pocket.end());
  int mainland = -1;
  if (!starts.empty()) std::ranges::copy(cut_off(starts, mainland), std::back_inserter(closure.pocket));
  std::ranges::sort(closure.pocket);
  closure.shuts = shut_by(site, closure, mainland);
  closed_.resize(before);
  return closure;
}

const Closure& Enclosure::of(const BuildingSite& site) {
  const auto known = judged_.find(site.tile);
  return known != judged_.end() ? known->second : judged_[site.tile] = judge(site);
}

void Enclosure::close(const BuildingSite& site) {
  for_each_tile(site, [&](Tile tile) {
    if (blocks(site, tile)) closed_.push_back(world_->grid.index(tile));
  });
  judged_.clear();
}

}  // namespace reeve::villagers
