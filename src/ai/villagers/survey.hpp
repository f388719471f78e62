// All that one player's villagers share in a turn.
#pragma once

#include "ai/villagers/enclosure.hpp"
#include "ai/villagers/lookout.hpp"
#include "ai/villagers/lore.hpp"
#include "ai/villagers/stock.hpp"

namespace reeve::villagers {

class Survey {
 public:
  explicit Survey(const Grid& grid) : crowd(grid) {}
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;

  /// Takes up the agendas, less the jobs that the player has called off, and enters their claims.
  Steps begin(const World& world, int player);

  [[nodiscard]] const World& world() const { return crowd.ground().world(); }
  [[nodiscard]] const Village& village() const { return world().players[crowd.ground().player()].village; }
  /// With very many jobs, listing them costs more than choosing, so it is done only once in so many turns.
  [[nodiscard]] int hiring_period() const;
  [[nodiscard]] bool hires() const { return world().turn % hiring_period() == 0; }
  /// Whether the player has blueprints, or designations that call for work.
  [[nodiscard]] bool has_marked_jobs() const { return has_marked_jobs_; }
  /// Starts the budget afresh.
  void allow(std::int64_t work_left) { granted_ += work_left - std::exchange(budget.left, work_left); }
  /// All that has ever been spent of it.
  [[nodiscard]] std::int64_t work() const { return granted_ - budget.left; }
  /// These two are made only in a turn in which someone thinks.
  [[nodiscard]] Lore& lore();
  [[nodiscard]] Stock& stock();
  /// How many of the crew belong to a hamlet; with -1, how many take jobs at all.
  [[nodiscard]] int hands(int hamlet) const { return hamlet < 0 ? at_liberty_ : hamlet_sizes_[hamlet]; }
  /// The mean speed of those who may do a kind of work; 0 if nobody may.
  [[nodiscard]] int usual_speed(int work_kind) const {
    return work_kind < 0 ? 100 : usual_speeds_[work_kind];
  }
  [[nodiscard]] int best_speed(int work_kind) const {
    return work_kind < 0 ? 100 : std::max(1, best_speeds_[work_kind]);
  }

  Crowd crowd;
  Places places;
  Claims claims{places};
  Budget budget{0};
  Lookout lookout{crowd, places, claims, budget};
  Enclosure enclosure{crowd, places, budget};
  std::vector<const Unit*> crew;  ///< All but those who flee, and the drafted who have nothing to do.
  std::vector<Agenda> agendas;    ///< One for each of the crew.
  std::vector<Agenda> fleeing;    ///< They wait until their villagers are safe.

 private:
  Steps muster(const World& world, int player);
  void count_hands();

  std::optional<Lore> lore_;
  std::optional<Stock> stock_;
  std::vector<int> hamlet_sizes_;
  std::int64_t granted_ = 0;
  bool has_marked_jobs_ = false;
  int at_liberty_ = 0;
  WorkLevels usual_speeds_{};
  WorkLevels best_speeds_{};
};

[[nodiscard]] inline bool is_for_a_need(const Errand& errand) {
  return errand.purpose.motive == Motive::need;
}
[[nodiscard]] inline bool sees_to_a_need(const Agenda& agenda) {
  return !agenda.errands.empty() && is_for_a_need(agenda.errands.front());
}
/// Whether it uses the recipe of a standing order, and not one that leads up to that.
[[nodiscard]] inline bool is_for_its_order(const Errand& errand) {
  return errand.purpose.motive == Motive::order && errand.purpose.which == errand.what;
}
inline void drop_job(Agenda& agenda) { std::erase_if(agenda.errands, std::not_fn(is_for_a_need)); }

}  // namespace reeve::villagers
