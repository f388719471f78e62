#include "timeline.hpp"

#include "base/util.hpp"
#include "cli/command.hpp"
#include "game/act.hpp"
#include "orders.hpp"

namespace reeve::view {
namespace {

Snapshot play_turn(Game& game, const World& before) {
  Moment moment{before};
  const Stopwatch watch = [&](const std::function<void()>& work) {
    const double start = cli::cpu_milliseconds();
    work();
    moment.ai_ms += static_cast<float>(cli::cpu_milliseconds() - start);
  };
  std::vector<Advice> advice;
  watch([&] { advice = game.advise(before); });
  for (Event& event : act(moment.world, advice, watch)) {
    const Unit* mover = event.what == Happening::moved ? before.find(event.unit) : nullptr;
    if (mover != nullptr) {
      moment.trails.try_emplace(event.unit, 1, mover->tile).first->second.push_back(event.tile);
    } else {
      moment.events.push_back(std::move(event));
    }
  }

  return std::make_shared<const Moment>(std::move(moment));
}

/// Roughly. Rules take some tens of kilobytes, and a chart or a belief is up to the size of the land.
std::size_t bytes_of(const World& world) {
  const auto maps =
      1 + std::ranges::count_if(world.players, [](const Player& p) { return p.chart || p.scouts; });
  return 50'000 + maps * sizeof(Land) * world.land.size() + 1000 * (world.units.size() + world.cities.size());
}

}  // namespace

std::int64_t output_of(const World& world) {
  std::int64_t sum = 0;
  for (const Player& player : world.players) {
    for (int i = 0; i < count(world.rules.yields); ++i)
      sum += player.tally.yields[i] * world.rules.yields[i].weight;
  }
  return sum;
}

Timeline::Timeline(World world, std::size_t memory)
    : now_(std::make_shared<const Moment>(Moment{.world = std::move(world), .edited = true})),
      kept_{{now_->world.turn, now_}},
      most_kept_(std::max<std::size_t>(3, memory / bytes_of(now_->world))) {}

bool Timeline::prepare() {
  if (following_) {
    const auto later = kept_.upper_bound(turn());
    next_ = later != kept_.end() ? later->second : nullptr;
    return next_ != nullptr;
  }
  if (const std::optional<Snapshot> answer = thinking_.take(); answer && thinking_from_ == now_)
    next_ = *answer;
  if (const auto known = kept_.find(turn() + 1); known != kept_.end()) next_ = known->second;
  if (next_) return true;
  if (war_outcome(world()).over) return false;
  if (!thinking_.busy()) {
    thinking_from_ = now_;
    thinking_.start([game = game_, from = now_] { return play_turn(*game, from->world); });
  }
  return false;
}

void Timeline::advance() {
  if (turn() == last_turn()) {
    ai_ms_.push_back(next_->ai_ms);
    output_.push_back(static_cast<float>(output_of(next_->world) - output_of(world())));
  }
  now_ = std::exchange(next_, nullptr);
  keep(now_);
}

void Timeline::jump(int turn) {
  const Snapshot& nearest = std::prev(kept_.upper_bound(std::max(turn, first_turn())))->second;
  if (turn >= this->turn() && nearest->world.turn <= this->turn()) return;
  now_ = nearest;
  next_.reset();
}

void Timeline::receive(World world) {
  const int number = world.turn;
  kept_.erase(kept_.lower_bound(number), kept_.end());
  Moment moment{std::move(world)};
  const World& before = kept_.empty() ? moment.world : kept_.rbegin()->second->world;
  for (const Unit& unit : moment.world.units) {
    const Unit* was = before.find(unit.id);
    if (was != nullptr && was->tile != unit.tile) moment.trails[unit.id] = {was->tile, unit.tile};
  }
  const int turns = number - before.turn;
  const auto mean = static_cast<float>(output_of(moment.world) - output_of(before)) /
                    static_cast<float>(std::max(turns, 1));
  const Snapshot received = std::make_shared<const Moment>(std::move(moment));
  keep(received);
  output_.resize(number - turns - first_turn());
  output_.resize(number - first_turn(), mean);
  ai_ms_.resize(output_.size());
  if (turn() >= number) now_ = received;
}

/// The turn to go is the one that leaves the smallest gap. An edited one stays, since it cannot be played
/// again.
void Timeline::keep(const Snapshot& moment) {
  kept_[moment->world.turn] = moment;
  if (kept_.size() <= most_kept_) return;
  std::optional<std::pair<int, int>> smallest;
  for (auto entry = std::next(kept_.begin()); std::next(entry) != kept_.end(); ++entry) {
    const std::pair gap(std::next(entry)->first - std::prev(entry)->first, entry->first);
    if (!entry->second->edited && entry->second != moment && (!smallest || gap < *smallest)) smallest = gap;
  }
  if (smallest) kept_.erase(smallest->second);
}

void Timeline::replace(World world) {
  now_ =
      std::make_shared<const Moment>(Moment{std::move(world), now_->trails, now_->events, now_->ai_ms, true});
  next_.reset();
  kept_.erase(kept_.upper_bound(turn()), kept_.end());
  keep(now_);
  ai_ms_.resize(turn() - first_turn());
  output_.resize(ai_ms_.size());
  for (std::vector<Stroke>* strokes : {&done_, &undone_})
    std::erase_if(*strokes, [&](const Stroke& stroke) { return stroke.turn > turn(); });
}

Result<> Timeline::amend(const std::function<Result<>(World&)>& change) {
  World changed = world();
  REEVE_TRY(change(changed));
  replace(std::move(changed));
  return {};
}

Result<> Timeline::edit(const std::function<Result<>(World&)>& change, bool continues) {
  World changed = world();
  REEVE_TRY(change(changed));
  Change made(world(), changed);
  if (made.empty()) return Error{"that changes nothing"};
  replace(std::move(changed));
  if (!continues || done_.empty()) done_.emplace_back();
  done_.back().turn = turn();
  done_.back().changes.push_back(std::move(made));
  undone_.clear();
  return {};
}

Result<> Timeline::undo() {
  if (done_.empty()) return Error{"there is nothing to undo"};
  pass(done_, undone_, &Change::undo);
  return {};
}

Result<> Timeline::redo() {
  if (undone_.empty()) return Error{"there is nothing to redo"};
  pass(undone_, done_, &Change::redo);
  return {};
}

void Timeline::pass(std::vector<Stroke>& from, std::vector<Stroke>& to, void (Change::*apply)(World&) const) {
  Stroke stroke = std::move(from.back());
  from.pop_back();
  if (turn() < stroke.turn) jump(stroke.turn);
  World changed = world();
  std::ranges::reverse(stroke.changes);
  for (const Change& change : stroke.changes) (change.*apply)(changed);
  settle(changed);
  replace(std::move(changed));
  stroke.turn = turn();
  to.push_back(std::move(stroke));
}

}  // namespace reeve::view
