#include "replay.hpp"

#include <fmt/format.h>

#include "base/util.hpp"
#include "reeve/draw/scouts.hpp"
#include "reeve/draw/traffic.hpp"
#include "reeve/io/files.hpp"
#include "reeve/text/scouts.hpp"
#include "reeve/text/traffic.hpp"
#include "text/seal.hpp"
#include "world/fields/state.hpp"
#include "world/land.hpp"
#include "world/movement.hpp"

namespace reeve::cli {
namespace {

std::string order_text(const Waypoint& waypoint) {
  const OrderOptions& options = waypoint.options;
  std::string words = !options.target ? "go to " + to_text(waypoint.tile)
                                      : fmt::format("{} unit {}", options.escort ? "follow" : "approach",
                                                    options.target.value);
  if (options.range > 0) words += fmt::format(", within {}", options.range);
  if (options.use_ticks > 0) words += fmt::format(", and use it for {} ticks", options.use_ticks);
  if (waypoint.group > 0)
    words += fmt::format(", in group {} ({})", waypoint.group,
                         formation_names().words[static_cast<int>(options.formation)]);
  return words;
}

/// The one after another, going round; the first if that is not among them.
UnitId next_of(const std::vector<UnitId>& units, UnitId after) {
  if (units.empty()) return {};
  const auto last = std::ranges::find(units, after);
  return last == units.end() || last + 1 == units.end() ? units.front() : last[1];
}

class TrafficReplay final : public Replay {
 public:
  explicit TrafficReplay(Traffic traffic) : traffic_(std::move(traffic)) {}

  [[nodiscard]] const char* kind() const override { return "traffic"; }
  [[nodiscard]] const Grid& grid() const override { return traffic_.map().grid(); }
  [[nodiscard]] int classes() const override { return traffic_.classes(); }
  [[nodiscard]] bool calm() const override { return traffic_.calm(); }
  [[nodiscard]] std::string text() const override { return traffic_text(traffic_); }

  [[nodiscard]] std::vector<UnitState> units() const override {
    std::vector<UnitState> all;
    for (const UnitId id : traffic_.units())
      all.push_back({id, traffic_.find(id)->tile, traffic_.find(id)->status});
    return all;
  }

  [[nodiscard]] UnitId at(Tile tile, UnitId after) const override {
    std::vector<UnitId> there = traffic_.units();
    std::erase_if(there, [&](UnitId id) { return !contains(traffic_.covered(id), tile); });
    return next_of(there, after);
  }

  [[nodiscard]] Facts facts(UnitId unit) const override {
    const Mover& mover = *traffic_.find(unit);
    const int kind = mover.settings.movement_class;
    Facts all{{"Tile", to_text(mover.tile)},
              {"Team", std::to_string(mover.settings.team)},
              {"Class", fmt::format("{}: size {}, layer {}", kind, traffic_.map(kind).settings().unit_size,
                                    traffic_.layer(kind))},
              {"Status", mover.holding ? "holding" : name(mover.status)}};
    if (mover.status == Status::unreachable)
      all.emplace_back("Blocked by", mover.blocker ? fmt::format("unit {}", mover.blocker.value) : "walls");
    if (mover.queueing != Queueing::none)
      all.emplace_back("Queue", queueing_names().words[static_cast<int>(mover.queueing)]);
    for (const Waypoint& waypoint : mover.waypoints) all.emplace_back("Order", order_text(waypoint));
    for (const Waypoint& waypoint : mover.paused) all.emplace_back("Paused", order_text(waypoint));
    return all;
  }

  void draw(const draw::Painter& painter, const Style& style) const override {
    draw::draw_traffic_ground(painter, traffic_, {style.ground, style.routes, style.phase});
    draw::draw_movers(painter, traffic_, {style.ground, style.routes, style.phase});
  }

 protected:
  void advance() override { traffic_.tick(); }
  std::function<void()> bookmark() override {
    return [this, state = traffic_.state()] { static_cast<void>(traffic_.restore(state)); };
  }

 private:
  Traffic traffic_;
};

/// Without the true map, the world is taken to be just as the team believed when it was saved.
CostMap believed_map(const Belief& belief) {
  CostMap map(belief.grid, {belief.corners, belief.diagonals_cost_more}, belief.weights);
  for (int index = 0; index < belief.barred.size(); ++index) {
    for_each_in(belief.barred[index], [&](int direction) {
      if (direction < belief.grid.directions())
        map.set_edge(belief.grid.tile(index), direction, impassable, Travel::one_way);
    });
  }
  for (const Link& link : belief.links) map.set_link(link.from, link.to, link.cost, Travel::one_way);
  return map;
}

class ScoutsReplay final : public Replay {
 public:
  explicit ScoutsReplay(SavedScouts saved) : saved_(std::move(saved)) {
    if (!saved_.truth)
      std::tie(saved_.truth, saved_.opaque) = std::pair(believed_map(team().belief), team().belief.opaque);
  }

  [[nodiscard]] const char* kind() const override { return "scouts"; }
  [[nodiscard]] const Grid& grid() const override { return team().belief.grid; }
  [[nodiscard]] std::string text() const override { return scouts_text(saved_); }
  [[nodiscard]] bool calm() const override {
    return team().belief.news.empty() && std::ranges::all_of(team().scouts, [](const Scout& scout) {
             return scout.status != Status::working && scout.order == scout.notes.order;
           });
  }

  /// A scout that has no id goes by its place in the team.
  [[nodiscard]] std::vector<UnitState> units() const override {
    std::vector<UnitState> all;
    for (const Scout& scout : team().scouts)
      all.push_back({scout.id ? scout.id : UnitId{count(all)}, scout.tile, scout.status});
    return all;
  }

  [[nodiscard]] UnitId at(Tile tile, UnitId after) const override {
    std::vector<UnitId> there;
    for (const UnitState& unit : units()) {
      if (unit.tile == tile) there.push_back(unit.id);
    }
    return next_of(there, after);
  }

  [[nodiscard]] Facts facts(UnitId unit) const override {
    const std::vector<UnitState> all = units();
    const Scout& scout = team().scouts[std::ranges::find(all, unit, &UnitState::id) - all.begin()];
    return {{"Tile", to_text(scout.tile)},
            {"Order", behaviour_names().words[static_cast<int>(scout.order.behaviour)] +
                          (scout.notes.seeking_link ? ", looking for a link" : "")},
            {"Status", name(scout.status)},
            {"Heading for", to_text(scout.goal)},
            {"Sight", fmt::format("{} tiles, {} degrees", scout.sight, scout.cone)},
            {"Replans", std::to_string(scout.replans)}};
  }

  void draw(const draw::Painter& painter, const Style& /*style*/) const override {
    draw::draw_belief(painter, team().belief, [&](Tile tile) { return saved_.truth->weight(tile); });
    for (const Sighting& stranger : saved_.strangers)
      painter.mark(stranger.tile, draw::Mark::disc, draw::player_colour(1));
    draw::draw_scouts(painter, team(), draw::player_colour(0));
  }

 protected:
  /// A game may have saved before or after it moved its scouts.
  void advance() override {
    for (Scout& scout : saved_.team.scouts) {
      if (!scout.path.empty() && scout.path.front().tile == scout.tile) scout.tile = scout.next();
    }
    const Opaque opaque =
        saved_.opaque.size() == 0 ? Opaque() : [&](Tile tile) { return saved_.opaque[tile] != 0; };
    eyes_.look(saved_.team, *saved_.truth, saved_.strangers, opaque);
    planner_.plan(saved_.team);
  }
  std::function<void()> bookmark() override {
    return [this, then = team()] { saved_.team = then; };
  }

 private:
  [[nodiscard]] const ScoutTeam& team() const { return saved_.team; }

  SavedScouts saved_;
  Eyes eyes_;
  ScoutPlanner planner_;
};

template <class Kind, class Saved>
Result<std::unique_ptr<Replay>> replay_of(Result<Saved> saved) {
  REEVE_TRY(saved);
  return std::unique_ptr<Replay>(std::make_unique<Kind>(*std::move(saved)));
}

}  // namespace

bool Replay::is_in(const std::string& file) {
  const Result<std::string> text = read_file(file);
  if (!text) return false;
  const Result<Node> document = parse_toml(*text, file);
  return document && !kind_of(*document).empty();
}

Result<std::unique_ptr<Replay>> Replay::open(const std::string& file) {
  const Result<std::string> text = read_file(file);
  REEVE_TRY(text);
  const Result<Node> document = parse_saved_document(*text, file);
  REEVE_TRY(document);
  if (kind_of(*document) == "traffic") return replay_of<TrafficReplay>(parse_traffic(*text, file));
  if (kind_of(*document) == "scouts") return replay_of<ScoutsReplay>(parse_scouts(*text, file));
  const Node* stated = document->find("kind");
  return Error{R"(it says neither kind = "traffic" nor kind = "scouts". For a game, use `reeve run`)", file,
               stated != nullptr ? stated->line : 1};
}

void Replay::tick() {
  constexpr std::size_t most_bookmarks = 32;
  if (ticks_ % spacing_ == 0 && !bookmarks_.contains(ticks_)) bookmarks_[ticks_] = bookmark();
  if (bookmarks_.size() > most_bookmarks) {
    spacing_ *= 2;
    std::erase_if(bookmarks_, [&](const auto& entry) { return entry.first % spacing_ != 0; });
  }
  advance();
  ++ticks_;
}

void Replay::rewind(int tick) {
  if (tick = std::max(tick, 0); tick >= ticks_) return;
  const auto& [kept, bring_back] = *std::prev(bookmarks_.upper_bound(tick));
  bring_back();
  for (ticks_ = kept; ticks_ < tick; ++ticks_) advance();
}

}  // namespace reeve::cli
