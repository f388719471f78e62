#include "traffic/joint_search.hpp"

#include <numeric>

#include "path/bucket_queue.hpp"

namespace reeve::traffic {
namespace {

constexpr int work_per_unit = 2;
constexpr int node_overhead = 40;
/// A search may store 64 MB, and besides that the positions of so many plans as long as the longest way.
constexpr std::int64_t spare_numbers = 16 << 20;
constexpr int spare_plans = 2;

}  // namespace

JointSearch::JointSearch(const Graph& graph, Distances& distances, Position start, Adviser adviser,
                         Random random)
    : graph_(graph),
      distances_(distances),
      goals_(distances.goals()),
      adviser_(std::move(adviser)),
      random_(random),
      furthest_first_(start.size()),
      next_(start.begin(), start.end()),
      seats_(graph.size()) {
  std::vector<int> steps(start.size());
  for (int unit = 0; unit < count(start); ++unit) steps[unit] = distances.steps(unit, start[unit]);
  std::iota(furthest_first_.begin(), furthest_first_.end(), 0);
  std::ranges::sort(furthest_first_, {}, [&](int unit) { return std::pair(-steps[unit], unit); });
  const std::int64_t longest = steps.empty() ? 0 : steps[furthest_first_[0]];
  most_stored_ = spare_numbers + spare_plans * longest * 2 * count(steps);
  if (!contains(steps, none)) open_.push_back(find_or_add(furthest_first_));
}

void JointSearch::advance() {
  REEVE_ASSERT(!over());
  const int index = open_.back();
  work_ += work_per_unit * count(goals_) + 1;
  if (const int forced = nodes_[index].forced; index == goal_ || !can_force(index)) {
    cut_short_ |= index != goal_ && forced <= count(goals_);
    open_.pop_back();
    return;
  }
  if (!propose(index)) return;
  const int successor = find_or_add(order(index));
  if (successor == index) return;
  if (!contains(nodes_[index].successors, successor)) nodes_[index].successors.push_back(successor);
  open_.push_back(successor);
  stored_ += 2;
}

/// Whether the node has as many units as it is to force, and their choices together still count in 64 bits.
bool JointSearch::can_force(int index) const {
  const int forced = nodes_[index].forced;
  if (forced > count(goals_)) return false;
  std::uint64_t room = std::numeric_limits<std::uint64_t>::max() / 2;
  for (const int unit : order(index).first(forced)) room /= graph_.exits(position(index)[unit]).size() + 1;
  return room > 0;
}

bool JointSearch::propose(int index) {
  at_ = position(index);
  if (adviser_) advice_ = adviser_(at_);
  std::ranges::fill(next_, none);
  for (int unit = 0; unit < count(at_); ++unit) seats_[at_[unit]].occupant = unit;
  bool sound = force_choices(index);
  Pibt pibt(*this);
  for (const int unit : order(index)) {
    if (!sound) break;
    if (next_[unit] != none) continue;
    Seat& own = seats_[at_[unit]];
    if (own.taker == none && is_home(unit, at_[unit]) && (advice_.empty() || advice_[unit] == at_[unit])) {
      pibt.take(unit, at_[unit]);
    } else {
      sound = pibt.decide(unit);
    }
  }
  for (int unit = 0; unit < count(at_); ++unit) {
    seats_[at_[unit]] = {};
    if (next_[unit] != none) seats_[next_[unit]] = {};
  }
  return sound;
}

/// Applies the node's next combination of forced choices. If they clash it skips all that begin the same way.
bool JointSearch::force_choices(int index) {
  Node& node = nodes_[index];
  const Position units = order(index).first(node.forced);
  const auto options = [&](int unit) { return graph_.exits(at_[unit]).size() + 1; };
  std::uint64_t total = 1;
  for (const int unit : units) total *= options(unit);
  std::uint64_t weight = total;
  bool sound = true;
  for (int i = 0; i < count(units) && sound; ++i) {
    const int unit = units[i];
    weight /= options(unit);
    const std::uint64_t digit = (node.attempt / weight + mix(index, unit) % options(unit)) % options(unit);
    const int to = digit == 0 ? at_[unit] : graph_.exits(at_[unit])[digit - 1];
    const int other = seats_[to].occupant;
    sound = seats_[to].taker == none && (other == none || next_[other] != at_[unit]) && allowed(unit, to);
    if (sound) Pibt(*this).take(unit, to);
  }
  node.attempt = (node.attempt / weight + 1) * weight;
  if (node.attempt == total) {
    node.attempt = 0;
    ++node.forced;
  }
  return sound;
}

/// The node for the position in `next_`. Units that have been away from their goals longest come first in it.
int JointSearch::find_or_add(Position parent_order) {
  std::uint64_t hash = 0;
  for (const int vertex : next_) hash = (hash + vertex) * 0x9e3779b97f4a7c15 + (hash >> 32);
  for (auto [entry, end] = known_.equal_range(hash); entry != end; ++entry) {
    if (std::ranges::equal(position(entry->second), next_)) return entry->second;
  }
  std::vector<int> numbers;
  numbers.reserve(2 * next_.size());
  numbers.assign(next_.begin(), next_.end());
  const auto home = [&](int unit) { return is_home(unit, next_[unit]); };
  std::ranges::remove_copy_if(parent_order, std::back_inserter(numbers), home);
  if (numbers.size() == next_.size() && goal_ == none) goal_ = count(nodes_);
  std::ranges::copy_if(furthest_first_, std::back_inserter(numbers), home);
  stored_ += count(numbers) + node_overhead;
  known_.emplace(hash, count(nodes_));
  nodes_.push_back({std::move(numbers)});
  return count(nodes_) - 1;
}

/// Nearer the goal is better; then out of others' way (Okumura and Nagai, arXiv 2505.12623); then chance.
Choices JointSearch::choices(int unit, int pusher) {
  const int here = at_[unit];
  const Distances::Slopes slope = distances_.from(unit, here);
  const auto rank = [](int rise) { return (rise + 1) << 8; };
  std::uint64_t dice = random_.next();
  Choices choices;
  choices.add(rank(0), here);
  for (const int to : graph_.exits(here)) {
    const bool hinders = pusher != none && wants(pusher, here, to);
    const bool taken = seats_[to].occupant != none;
    choices.add(
        rank(slope(to)) | (hinders ? 128 : 0) | (taken ? 64 : 0) | static_cast<int>((dice >>= 6) & 63), to);
  }
  return choices;
}

bool JointSearch::allowed(int unit, int to) const {
  if (!graph_.two_way() && to != at_[unit] && !contains(graph_.exits(at_[unit]), to)) return false;
  if (!graph_.has_diagonals()) return true;
  const auto goes = [&](int from, int towards) {
    return seats_[from].occupant != none && next_[seats_[from].occupant] == towards;
  };
  const Flanks flanks = graph_.flanks(at_[unit], to);
  return flanks.a == none || !(goes(flanks.a, flanks.b) || goes(flanks.b, flanks.a));
}

/// The units that do not spend the step resting at their goals.
int JointSearch::step_cost(int from, int to) const {
  const Position before = position(from);
  const Position after = position(to);
  int cost = 0;
  for (int unit = 0; unit < count(goals_); ++unit) {
    cost += before[unit] != after[unit] || !is_home(unit, after[unit]) ? 1 : 0;
  }
  return cost;
}

std::vector<Position> JointSearch::plan() const {
  const int end = found() ? goal_ : open_.back();
  std::vector<int> parents(nodes_.size(), none);
  BucketQueue<std::pair<int, int>> open(0);
  for (open.push(0, {0, 0}); parents[end] == none;) {
    const auto [cost, step] = open.pop();
    const auto [parent, node] = step;
    if (parents[node] != none) continue;
    parents[node] = parent;
    for (const int next : nodes_[node].successors) {
      if (parents[next] == none) open.push(cost + step_cost(node, next), {node, next});
    }
  }
  std::vector<Position> positions{position(end)};
  for (int node = end; node != 0; node = parents[node]) positions.push_back(position(parents[node]));
  std::ranges::reverse(positions);
  return positions;
}

}  // namespace reeve::traffic
