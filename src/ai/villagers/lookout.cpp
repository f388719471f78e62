#include "ai/villagers/lookout.hpp"

namespace reeve::villagers {
namespace {

/// A wider flood is exact for more, and costs every villager that thinks.
constexpr int nearby_tiles = 100;
constexpr int nearby_steps = 6;
constexpr int far_choices = 3;    ///< Of the nearest as the crow flies, those whose walks are compared.
constexpr int short_wait = 8;     ///< At a station; and the steps that a source to oneself is worth.
constexpr int work_per_step = 5;  ///< What a path costs, in tiles flooded.

/// The steps that a walk is taken to have, from those as the crow flies.
int guessed_steps(int line) { return line + line / 8; }

int longest_use(const Rules& rules, int feature) {
  int longest = 1;
  for (int i = 0; i < count(rules.village.practices); ++i)
    longest = std::max(longest, rules.village.practices[i].at == feature ? rules.recipes.recipes[i].time : 0);
  return longest;
}

}  // namespace

Lookout::Lookout(const Crowd& crowd, Places& places, const Claims& claims, Budget& budget)
    : crowd_(crowd), places_(places), claims_(claims), budget_(budget), marks_(crowd.adjacency().grid()) {}

void Lookout::start(const World& world, const Reach& reach, Tile from) {
  world_ = &world;
  reach_ = reach;
  from_ = from;
  if (++flood_ == 0) {
    std::ranges::fill(marks_, Mark{});
    flood_ = 1;
  }
  const int here = world.grid.index(from);
  marks_[here] = {flood_, 0, 0};
  sightings_.assign(1, here);
  open_.assign(1, {here});
  next_ = 0;
  answers_.clear();
  walks_.clear();
}

bool Lookout::spread() {
  if (next_ == count(open_)) return false;
  budget_.spend();
  const int from = open_[next_].tile;
  const int steps = open_[next_++].steps + 1;
  if (steps > 1 && steps < marks_[from].onto + reach_->map().weights()[from]) {
    open_.push_back({from, steps});
    return true;
  }
  steps_around(
      crowd_.adjacency(), crowd_.gait().corners, from, [&](int tile) { return reach_->open(tile); },
      [&](int tile, bool enters) {
        Mark& mark = marks_[tile];
        const bool known = mark.flood == flood_;
        if ((known && (!enters || mark.onto >= 0)) || !crowd_.touch(from, tile)) return;
        if (!known) mark = {flood_, steps - 1, -1};
        if (!known && (world_->land[tile].features & places_.useful()) != 0) sightings_.push_back(tile);
        if (!enters) return;
        mark.onto = steps;
        open_.push_back({tile, steps});
      });
  return true;
}

void Lookout::spread_to(int tile) {
  if (seen(tile) || world_->grid.steps(from_, crowd_.adjacency().tile(tile)) > nearby_steps) return;
  while (!seen(tile) && next_ < 2 * nearby_tiles && spread()) {
  }
}

int Lookout::walk_to(int tile) {
  const auto known = std::ranges::find(walks_, tile, &std::pair<int, int>::first);
  if (known != walks_.end()) return known->second;
  std::pair stand{Spots::anywhere, crowd_.adjacency().tile(tile)};
  crowd_.adjacency().around(tile, [&](int next, bool) {
    const Tile beside = crowd_.adjacency().tile(next);
    if (reach_->to(next) && crowd_.touch(next, tile))
      stand = std::min(stand, {world_->grid.distance_squared(from_, beside), beside});
  });
  const Path& path = pathfinder_.find(reach_->map(), from_, stand.second, {.leave_wall = true});
  const auto steps = static_cast<int>(std::min<Cost>(path.cost / straight_step, limits::recipe_number));
  budget_.spend(std::int64_t{work_per_step} * std::min(steps, world_->grid.size()));
  return walks_.emplace_back(tile, steps).second;
}

int Lookout::steps_to(Tile tile, bool exact) {
  const int index = world_->grid.index(tile);
  spread_to(index);
  if (seen(index)) return marks_[index].beside;
  if (exact) return walk_to(index);
  const int line = world_->grid.steps(from_, tile);
  return std::max(guessed_steps(line), next_ < count(open_) ? radius() : 0);
}

int Lookout::steps_onto(int tile) {
  spread_to(tile);
  return seen(tile) && marks_[tile].onto >= 0 ? marks_[tile].onto
                                              : steps_to(crowd_.adjacency().tile(tile)) + 2;
}

/// Where the rules give a place no room, any number may share it; but the longer a use takes, the further one
/// walks to have it alone.
std::optional<Lookout::Prospect> Lookout::appraise(int tile, int feature, Urge urge) const {
  if (!has(world_->land[tile].features, feature) || !places_.permits(tile, feature)) return {};
  const Rules& rules = world_->rules;
  const SourceKind* source = source_kind(rules, feature);
  Prospect prospect{{.tile = tile, .uses = source == nullptr ? limits::load : claims_.left(tile, *source)}};
  if (prospect.find.uses <= 0) return {};
  const std::int64_t others = claims_.workers(tile);
  const int room = others > 0 ? room_at(rules, feature) : 0;
  const auto steps_for = [&](std::int64_t turns) {
    return static_cast<int>(std::min<std::int64_t>(turns / crowd_.turns_for(1), limits::recipe_number));
  };
  if (room > 0 && others >= room) {
    prospect.extra = steps_for((others - room + 1) * longest_use(rules, feature) / room);
    prospect.find.wait = crowd_.turns_for(prospect.extra);
    if (urge == Urge::plan ? others >= 2 * room : urge == Urge::need && prospect.extra > short_wait)
      return {};
  } else if (room == 0 && others > 0) {
    prospect.extra = source == nullptr   ? steps_for(others * longest_use(rules, feature) / 4)
                     : urge == Urge::job ? short_wait
                                         : 0;
  }
  return prospect;
}

std::optional<Lookout::Prospect> Lookout::in_flood(int feature, Urge urge, int most_tiles) {
  std::optional<Prospect> best;
  const auto to_beat = [&] { return best ? best->find.steps + best->extra : Spots::anywhere; };
  for (int i = 0;; ++i) {
    while (i == count(sightings_)) {
      if (next_ >= most_tiles || radius() >= to_beat() || !spread()) return best;
    }
    const int tile = sightings_[i];
    if (marks_[tile].beside >= to_beat()) return best;
    std::optional<Prospect> found = appraise(tile, feature, urge);
    if (!found || marks_[tile].beside + found->extra >= to_beat() ||
        !reach_->beside(crowd_.adjacency().tile(tile)))
      continue;
    found->find.steps = marks_[tile].beside;
    best = found;
  }
}

std::optional<Find> Lookout::search(int feature, Urge urge) {
  std::optional<Prospect> best = in_flood(feature, urge, nearby_tiles);
  const auto to_beat = [&] { return best ? best->find.steps + best->extra : Spots::anywhere; };
  const auto extra = [&](const Spots::Spot& spot) {
    const std::optional<Prospect> found = seen(spot.tag) ? std::nullopt : appraise(spot.tag, feature, urge);
    return found && reach_->beside(spot.tile) ? found->extra : Spots::unfit;
  };
  const bool exact = urge != Urge::plan;
  for (const Spots::Near& one :
       radius() >= to_beat() ? std::vector<Spots::Near>()
                             : places_.with(feature).nearest(world_->grid, from_, exact ? far_choices : 1,
                                                             to_beat(), budget_, extra)) {
    if (guessed_steps(one.steps) > to_beat()) break;
    Prospect found = *appraise(one.tag, feature, urge);
    found.find.steps = steps_to(one.tile, exact);
    if (found.find.steps + found.extra < to_beat()) best = found;
  }
  // Where the way winds, the nearest may be any.
  if (exact && best && !seen(best->find.tile) &&
      best->find.steps >
          2 * world_->grid.steps(from_, crowd_.adjacency().tile(best->find.tile)) + 2 * nearby_steps)
    best = in_flood(feature, urge, Spots::anywhere);
  return best ? std::optional(best->find) : std::nullopt;
}

std::optional<Find> Lookout::nearest(int feature, Urge urge) {
  if (!has(crowd_.present(), feature)) return {};
  for (const auto& [question, answer] : answers_) {
    if (question == std::pair(feature, urge)) return answer;
  }
  return answers_.emplace_back(std::pair(feature, urge), search(feature, urge)).second;
}

std::vector<int> Lookout::nearest_tiles(int wanted, int most_tiles, const std::function<bool(int)>& suits) {
  std::vector<int> found;
  for (int i = 1; count(found) < wanted && i <= most_tiles; ++i) {
    while (i >= count(open_) && spread()) {
    }
    if (i >= count(open_)) break;
    if (suits(open_[i].tile)) found.push_back(open_[i].tile);
  }
  return found;
}

}  // namespace reeve::villagers
