#include "ai/villagers/shift.hpp"

namespace reeve::villagers {
namespace {

class Shift {
 public:
  explicit Shift(Survey& survey) : survey_(survey), works_(survey.crew.size()) {}

  Steps play(Advice& advice) {
    for (int i = 0; i < count(crew_); ++i) {
      const Errand* errand = errand_of(i);
      works_[i] = errand != nullptr && has_arrived(survey_, *crew_[i], *errand);
      Agenda& agenda = survey_.agendas[i];
      agenda.steps_aside = agenda.steps_aside && crowd_.under_way(*crew_[i]) &&
                           !crowd_.blocker_of(*crew_[i]) && !agenda.goal &&
                           (errand == nullptr || !needs_a_place(rules_, *errand));
    }
    share_stations();
    oversee_building();
    co_yield count(crew_);
    ask_for_way();
    direct_all();
    co_yield 2 * count(crew_);
    co_yield clear_the_way();
    co_yield crowd_.step(crew_, advice);
    add_deeds(advice);
  }

 private:
  [[nodiscard]] Errand* errand_of(int i) const {
    std::vector<Errand>& errands = survey_.agendas[i].errands;
    return errands.empty() ? nullptr : &errands.front();
  }

  /// Those who have begun keep their places. Of the rest, the neediest go first.
  void share_stations() {
    std::vector<std::tuple<Tile, bool, int, int>> users;
    for (int i = 0; i < count(crew_); ++i) {
      const int place = works_[i] ? place_of(rules_, *errand_of(i)) : -1;
      if (place < 0 || !has(survey_.places.stations(), place)) continue;
      const Errand& errand = *errand_of(i);
      users.emplace_back(errand.tile, !errand.begun,
                         is_for_a_need(errand) ? -crew_[i]->villager.needs[errand.purpose.which] : 0, i);
    }
    std::ranges::sort(users);
    for (int place = 0, ahead = 0; place < count(users); ++place) {
      const auto [tile, fresh, urgency, i] = users[place];
      ahead = place > 0 && std::get<Tile>(users[place - 1]) == tile ? ahead + 1 : 0;
      works_[i] = ahead < room_at(rules_, place_of(rules_, *errand_of(i)));
    }
  }

  /// The last turn's work on a site waits until it would shut nothing in.
  void oversee_building() {
    std::map<const BuildingSite*, int> progress;
    for (int i = 0; i < count(crew_); ++i) {
      if (!works_[i] || errand_of(i)->deed != Deed::build || crew_[i]->spent > 0) continue;
      const BuildingSite* site = survey_.places.at(errand_of(i)->tile).site;
      if (site == nullptr) continue;
      const Building& building = rules_.village.buildings[site->building];
      int& done = progress.try_emplace(site, site->progress).first->second;
      const int after = done + next_work(crew_[i]->villager, building);
      const bool reported = survey_.village().reports;
      const bool finished = !reported && done >= building.work && done > site->progress;
      works_[i] = !finished && ((!reported && after < building.work) || may_finish(i, *site));
      if (works_[i]) done = std::max(after, after >= building.work ? done + 1 : 0);
    }
  }

  bool may_finish(int builder, const BuildingSite& site) {
    if (std::ranges::count(finishing_, &site, &Finishing::site) > 0) {
      finishing_.push_back({builder, &site, std::ranges::find(finishing_, &site, &Finishing::site)->closure});
      return true;
    }
    const Closure closure = survey_.enclosure.of(site);
    if (closure.pocket.empty()) return true;
    Errand& errand = *errand_of(builder);
    const bool empty = survey_.enclosure.inmate(closure, [](const Unit&) { return true; }) < 0;
    if (closure.shuts < 0 && empty) {
      finishing_.push_back({builder, &site, closure});
      survey_.enclosure.close(site);
      return true;
    }
    // Whoever has work there goes first.
    const bool wanted =
        std::ranges::any_of(closure.pocket, [&](int tile) { return survey_.claims.chosen(tile); });
    if (closure.shuts < 0 && !wanted) pockets_.push_back(closure);
    if (wanted || world_.turn >= errand.due) {
      survey_.agendas[builder].errands.erase(survey_.agendas[builder].errands.begin());
    } else if (closure.shuts >= 0 || closure.holds(world_.grid.index(crew_[builder]->tile))) {
      errand.due = 0;
    }
    return false;
  }

  /// Whether a villager is making for a job just behind another. In a blind lane the two would shove each
  /// other for ever.
  [[nodiscard]] bool works_behind(int i, const Unit& other) const {
    constexpr int lane_length = 4;
    const Errand* errand = errand_of(i);
    return errand != nullptr && !is_for_a_need(*errand) && !survey_.agendas[i].ordered &&
           world_.grid.steps(errand->stand, other.tile) <= lane_length;
  }

  /// One that lies on its bed is left in peace, and so is one that will soon have done, by those who work
  /// behind it.
  void ask_for_way() {
    for (int i = 0; i < count(crew_); ++i) {
      const UnitId blocker = crowd_.blocker_of(*crew_[i]);
      if (!blocker) continue;
      const auto other = std::ranges::lower_bound(crew_, blocker, {}, &Unit::id);
      Errand* errand = other != crew_.end() && (*other)->id == blocker
                           ? errand_of(static_cast<int>(other - crew_.begin()))
                           : nullptr;
      if (errand == nullptr || (errand->tile == (*other)->tile && errand->deed == Deed::use)) continue;
      if (errand->deed == Deed::use || !works_behind(i, **other)) errand->gives_way = true;
    }
  }

  /// Of those who are close to one tile and need it for the same thing, one goes on and the rest queue: were
  /// they all to press into a lane, the first could not get out.
  void direct_all() {
    constexpr int queue_length = 8;
    std::vector<std::tuple<Tile, Tile, bool, bool, int>> queues;
    for (int i = 0; i < count(crew_); ++i) {
      const Unit& unit = *crew_[i];
      const Errand* errand = errand_of(i);
      if (errand != nullptr && errand->due > 0 && survey_.claims.contested(errand->stand) &&
          world_.grid.steps(unit.tile, errand->stand) <= queue_length) {
        queues.emplace_back(errand->stand, errand->tile, unit.tile != errand->stand, !crowd_.under_way(unit),
                            i);
      } else {
        direct(i);
      }
    }
    std::ranges::sort(queues);
    std::optional<std::pair<Tile, Tile>> served;
    for (const auto& [stand, tile, away, standing, i] : queues) {
      const bool waits = std::exchange(served, {{stand, tile}}) == std::pair(stand, tile) && !works_[i];
      waits ? crowd_.halt(*crew_[i]) : direct(i);
    }
  }

  /// Nobody is pushed off what it is using, unless it stands in another's only way.
  void direct(int i) {
    const Unit& unit = *crew_[i];
    const Agenda& agenda = survey_.agendas[i];
    const Errand* errand = errand_of(i);
    if (const std::optional<Tile> goal = agenda.frontier ? agenda.frontier : agenda.goal)
      return crowd_.send(unit, *goal);
    // One that has been sent out of the way goes on.
    if (agenda.steps_aside) return;
    if (errand == nullptr || errand->due == 0) return crowd_.halt(unit, !unit.automated);
    if (!works_[i] && !has_arrived(survey_, unit, *errand)) return crowd_.send(unit, errand->stand);
    const bool holds = works_[i] && needs_a_place(rules_, *errand) && !errand->gives_way;
    crowd_.halt(unit, holds);
  }

  /// Whether a tile is one that others must come to or pass.
  [[nodiscard]] bool is_busy(int tile) const {
    return survey_.places.at(tile).store != nullptr ||
           (world_.land[tile].features & survey_.places.stations()) != 0 || crowd_.is_passage(tile);
  }

  [[nodiscard]] bool is_roomy(int tile) const {
    int hindrances = 0;
    crowd_.adjacency().around(tile, [&](int next, bool) {
      hindrances += crowd_.map(0).weights()[next] == wall || survey_.claims.stood_on(next) ? 1 : 0;
    });
    return hindrances <= 1 && survey_.places.at(tile).site == nullptr;
  }

  /// Those who have no reason to be where a builder waits, where another has come to work or where many come,
  /// are sent away.
  Steps clear_the_way() {
    constexpr int period = 4;
    constexpr int most_tiles = 200;  // That one looks at for somewhere better to loiter.
    const auto is_in_a_pocket = [&](int tile) {
      return std::ranges::any_of(pockets_, [&](const Closure& closure) { return closure.holds(tile); });
    };
    for (int i = 0; i < count(crew_); ++i) {
      const Unit& unit = *crew_[i];
      const int here = world_.grid.index(unit.tile);
      const Errand* errand = errand_of(i);
      const bool loiters = errand == nullptr || !needs_a_place(rules_, *errand);
      const bool must_go = (loiters && survey_.claims.chosen(here)) || is_in_a_pocket(here);
      if (!(must_go || (loiters && (world_.turn + i) % period == 0 && is_busy(here))) || !unit.automated ||
          crowd_.under_way(unit) || crowd_.is_firm(unit))
        continue;
      co_yield 1;
      const Mind mind(survey_, unit);
      const auto is_free = [&](int tile) { return !is_in_a_pocket(tile) && !survey_.claims.stood_on(tile); };
      std::vector<int> way_out = mind.lookout.nearest_tiles(
          1, most_tiles, [&](int tile) { return is_free(tile) && !is_busy(tile) && is_roomy(tile); });
      if (way_out.empty() && must_go) way_out = mind.lookout.nearest_tiles(1, Spots::anywhere, is_free);
      if (way_out.empty()) continue;
      crowd_.send(unit, world_.grid.tile(way_out.front()));
      survey_.agendas[i].steps_aside = true;
    }
  }

  /// What changes the land comes last, so that it spoils no other deed of the turn.
  void add_deeds(Advice& advice) {
    for (const Command& step : finishing_.empty() ? std::span<const Command>() : advice.commands) {
      for (const Finishing& one : finishing_) {
        if (one.closure.holds(world_.grid.index(std::get<Move>(step).to))) works_[one.builder] = false;
      }
    }
    Moved moved;
    std::vector<Toil> last;
    for (int i = 0; i < count(crew_); ++i) {
      if (!works_[i] || crew_[i]->spent > 0 || !crowd_.stays(*crew_[i])) continue;
      const std::optional<Toil> toil = carry_on(survey_, *crew_[i], survey_.agendas[i], moved);
      if (!toil) continue;
      toil->deed == Deed::build || toil->deed == Deed::pull_down ? last.push_back(*toil)
                                                                 : advice.commands.push_back(*toil);
    }
    advice.commands.insert(advice.commands.end(), last.begin(), last.end());
  }

  struct Finishing {
    int builder = 0;
    const BuildingSite* site = nullptr;
    Closure closure;
  };

  Survey& survey_;
  const World& world_ = survey_.world();
  const Rules& rules_ = world_.rules;
  Crowd& crowd_ = survey_.crowd;
  const std::vector<const Unit*>& crew_ = survey_.crew;
  std::vector<bool> works_;
  std::vector<Finishing> finishing_;
  std::vector<Closure> pockets_;  ///< Those that wait to be empty.
};

}  // namespace

Steps play_turn(Survey& survey, Advice& advice) {
  Shift shift(survey);
  co_yield shift.play(advice);
}

}  // namespace reeve::villagers
