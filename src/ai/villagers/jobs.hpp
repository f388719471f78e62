// From an open job to errands. A job is one load, from the first tool to the delivery, and is taken only with
// a whole plan in hand: so nobody reserves what it cannot do, or waits for another.
#pragma once

#include "ai/villagers/board.hpp"
#include "ai/villagers/mind.hpp"

namespace reeve::villagers {

/// How an item gets to where it is wanted.
enum class Means : std::uint8_t {
  carry,            ///< From the pack, a store or a pile.
  carry_and_build,  ///< The same, and it builds the sites that then have everything.
  make,
};

/// One way for one villager to do a job.
struct Approach {
  const OpenJob* job = nullptr;
  JobGroup* group = nullptr;  ///< Those that it may take on the same trip, if any.
  Means means = Means::carry;
  int work_kind = -1;
};

/// The approaches to jobs of a sort that the villager may take, with no job filled in.
[[nodiscard]] std::vector<Approach> approaches_to(const Mind& mind, const OpenJob& like);
/// Whether a job has a part left that the villager can get to, and could begin.
[[nodiscard]] bool can_take(const Mind& mind, const Board& board, const OpenJob& job);
/// None if it cannot be done so.
[[nodiscard]] std::vector<Errand> errands_for(const Mind& mind, Board& board, const Approach& approach);

/// The errands of the job that it had best take; none if there is nothing that this villager can do.
[[nodiscard]] std::vector<Errand> find_work(const Mind& mind, Board& board);

// For the files that draft each chore.

/// The job, and up to so many others of its group within a few steps, in walking order.
[[nodiscard]] std::vector<const OpenJob*> round_of(const Mind& mind, const Board& board,
                                                   const Approach& approach, int most);
/// The first tool to make for a share of the wish's goods, as far as a tool would last; or -1.
[[nodiscard]] int tool_that_pays(const Mind& mind, Wish wish, std::int64_t share);
/// A draft for the most of the wish's goods that fits the pack, up to `batch`, which it lowers to that. It
/// has `more` of them besides.
[[nodiscard]] std::optional<Draft> largest_load(const Mind& mind, Wish wish, std::int64_t& batch, int tool,
                                                std::int64_t more = 0);
/// The villager's share of a group's work.
[[nodiscard]] std::int64_t share_of(const Mind& mind, const Approach& approach, std::int64_t alone);
/// The stores and piles from which it may carry a job's item there.
[[nodiscard]] std::vector<Offer> goods_for(const Mind& mind, const OpenJob& job);
/// Whether a site could be finished now, as far as walls and those who will not move go; if not, the tile of
/// what it would shut in.
[[nodiscard]] int shut_by(const Mind& mind, const BuildingSite& site);

[[nodiscard]] std::vector<Errand> supply(const Mind& mind, const Board& board, const Approach& approach);
[[nodiscard]] std::vector<Errand> use_places(const Mind& mind, const Board& board, const Approach& approach);
[[nodiscard]] std::vector<Errand> haul(const Mind& mind, Board& board, const Approach& approach);

}  // namespace reeve::villagers
