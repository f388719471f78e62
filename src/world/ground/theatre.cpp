#include "world/ground/theatre.hpp"

namespace reeve::war {
namespace {

constexpr std::int64_t most_cached = 1 << 23;

}  // namespace

bool Theatre::look(const World& world) {
  const Rules& rules = world.rules;
  Set water = 0;
  for (int i = 0; i < count(rules.terrains); ++i) water |= rules.terrains[i].water ? only(i) : 0;
  const Set deposit = rules.war.deposit < 0 ? 0 : only(rules.war.deposit);
  const Set features = deposit | rules.village.blocked;
  const auto digest = [features](const Land& land) { return Land{land.features & features, land.terrain}; };
  const auto same = [features](const Land& land, const Land& known) {
    return (((land.features & features) ^ known.features) | (land.terrain ^ known.terrain)) == 0;
  };
  const std::array key{water, deposit, static_cast<Set>(rules.fragments)};
  const bool changed = key != key_ || world.grid != grid_ || !std::ranges::equal(world.land, land_, same);
  if (changed) {
    key_ = key;
    land_.clear();
    std::ranges::transform(world.land, std::back_inserter(land_), digest);
    survey(world);
  }
  if (changed || cached_ > most_cached) forget();

  sheet_of_.clear();
  for (int type = 0; type < count(rules.units); ++type)
    sheet_of_.push_back(&sheet(rules, gait_of(rules, type)));
  return changed;
}

void Theatre::forget() {
  sheets_.clear();
  add_sheet({}, dry_);
  cached_ = 0;
}

Theatre::Sheet& Theatre::add_sheet(const Gait& gait, std::vector<std::uint8_t> costs) {
  const bool open = std::ranges::count(costs, 1) == size();
  return sheets_.emplace_back(
      Sheet{gait, std::move(costs), std::vector<Field>(size()), std::vector<std::uint8_t>(size()), open});
}

Theatre::Sheet& Theatre::sheet(const Rules& rules, Gait gait) {
  gait = {.terrains = gait.terrains, .blocked = gait.blocked, .entries = gait.entries};
  const auto known = std::ranges::find(sheets_, gait, &Sheet::gait);
  if (known != sheets_.end()) return *known;
  std::vector<std::uint8_t> costs;
  for (const Land& land : land_) costs.push_back(weight_of(rules, gait, land));
  return add_sheet(gait, std::move(costs));
}

void Theatre::survey(const World& world) {
  const Rules& rules = world.rules;
  if (world.grid != grid_ || spots_.empty()) {
    grid_ = world.grid;
    ruler_ = Ruler(grid_);
    directions_ = grid_.directions();
    discs_.clear();
    spots_.clear();
    neighbours_.clear();
    links_.resize(grid_.size());
    reached_.resize(grid_.size() + 1);
    for (int i = 0; i < grid_.size(); ++i) {
      spots_.push_back(ruler_.spot(grid_.tile(i)));
      for (int direction = 0; direction < directions_; ++direction)
        neighbours_.push_back(grid_.index(grid_.step(tile(i), direction).value_or(tile(i))));
    }
  }
  dry_.clear();
  deposits_.clear();
  for (int i = 0; i < size(); ++i) {
    dry_.push_back(rules.terrains[land_[i].terrain].water ? 0 : 1);
    if (dry(i) && bears(land_[i], rules.war.deposit)) deposits_.push_back(i);
  }
}

/// Whether a neighbour is new cannot be foreseen, so this has no branch on it.
std::span<const int> Theatre::reach(int first, int distance, Field& field) {
  int* const distances = field.data();
  int* end = reached_.data();
  for (int tile = first; tile >= 0; tile = links_[tile]) {
    for (const int next : around(tile)) {
      const int known = distances[next];
      distances[next] = std::min(known, distance);
      *end = next;
      end += known == no_way ? 1 : 0;
    }
  }
  return {reached_.data(), end};
}

const Field& Theatre::field_of(Sheet& sheet, int goal, int from) {
  constexpr int short_way = 10;
  Field& field = sheet.fields[goal];
  if (sheet.whole[goal] != 0) return field;
  cached_ += field.empty() ? size() : 0;
  if (sheet.open) {
    field.resize(size());
    for (int tile = 0; tile < count(field); ++tile) field[tile] = steps(tile, goal);
    sheet.whole[goal] = 1;
    return field;
  }
  // Going a little further than is asked saves searching again for a neighbour.
  const int far = from < 0 || steps(from, goal) > short_way ? no_way : 2 * steps(from, goal) + 2;
  const std::uint8_t* costs = sheet.costs.data();
  const auto cost = [costs](int tile) { return costs[tile]; };
  const auto enough = [&](int tile) { return field[tile] > far && field[from] != no_way; };
  sheet.whole[goal] = search({&goal, 1}, field, cost, enough) < 0 ? 1 : 0;
  return field;
}

}  // namespace reeve::war
