// The player's wishes as jobs, and those that nobody has taken, in groups of a kind.
#pragma once

#include <deque>

#include "ai/villagers/survey.hpp"

namespace reeve::villagers {

enum class Chore : std::uint8_t {
  gather,      ///< `what` is the feature,
  pull_down,   ///< and here too.
  build,       ///< The building, at a site that is clear and has all its materials.
  supply,      ///< An item for a site,
  target,      ///< or for a store,
  haul,        ///< or to be taken from here to a better place,
  ingredient,  ///< or to be made, since other jobs will need it. Such a job has no tile.
  order,       ///< The recipe of a standing order.
};

/// Whether it brings an item to a site or a store.
[[nodiscard]] constexpr bool is_delivery(Chore chore) {
  return chore == Chore::supply || chore == Chore::target;
}

/// What the jobs of a group have in common.
struct JobSort {
  Chore chore = Chore::gather;
  int what = 0;
  int priority = 0;
  int hamlet = -1;  ///< Whose villagers it is for; -1 for anyone.
  /// It leads to a place for other work, or to a crop that takes time to ripen; or is a haul that the player
  /// asked for.
  bool opens_work = false;
  friend auto operator<=>(const JobSort&, const JobSort&) = default;
};

struct OpenJob {
  JobSort sort;
  Tile tile;
  const BuildingSite* site = nullptr;  ///< The one that it is for.
  const StandingOrder* order = nullptr;
};

struct JobGroup {
  JobSort sort;
  Spots spots;             ///< Tagged for `Board::job`.
  std::int64_t total = 0;  ///< Items or uses.
  int hands = 0;
};

/// Whether a job is on a tile, or is that of a site or a store which covers it.
[[nodiscard]] bool is_on(const Places& places, const OpenJob& job, Tile tile);
/// Every job, taken or not. Those of a site come together.
[[nodiscard]] std::vector<OpenJob> list_jobs(Survey& survey);

class Board {
 public:
  explicit Board(Survey& survey);

  [[nodiscard]] std::deque<JobGroup>& groups() { return groups_; }
  [[nodiscard]] const OpenJob& job(int tag) const { return jobs_[tag]; }
  /// How much of a job nobody has taken on: items, uses or builders.
  [[nodiscard]] std::int64_t untaken(const OpenJob& job) const;
  /// The uses that a standing order wants, at whichever of its tiles.
  [[nodiscard]] std::int64_t uses_wanted(const StandingOrder& order) const;
  /// Records that a villager has taken these errands for a job.
  void note_taken(const OpenJob& job, std::span<const Errand> errands);

 private:
  [[nodiscard]] std::int64_t count_uses_wanted(const StandingOrder& order) const;
  [[nodiscard]] std::int64_t uses_at(const OpenJob& job) const;
  void post(const OpenJob& job, std::int64_t amount);
  void post_ingredients();

  Survey& survey_;
  std::vector<OpenJob> jobs_;
  std::vector<std::int64_t> uses_wanted_;  ///< By order.
  std::deque<JobGroup> groups_;
  std::map<JobSort, JobGroup*> by_sort_;
  JobGroup* last_ = nullptr;
};

/// What must be made on the way to the groups' jobs, and is not in stock. Posting it as jobs of their own
/// lets one villager mine for another who may only craft.
struct Ingredient {
  Amount amount;
  int priority = 0;
};
[[nodiscard]] std::vector<Ingredient> ingredients_for(Survey& survey, const std::deque<JobGroup>& groups);

}  // namespace reeve::villagers
