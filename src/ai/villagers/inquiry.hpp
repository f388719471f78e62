// Why a job is not being done. It asks the same code that gives out the jobs, so it cannot tell another
// story.
#pragma once

#include "ai/villagers/thinking.hpp"
#include "reeve/ai/villagers.hpp"

namespace reeve::villagers {

class Inquiry {
 public:
  Inquiry(const World& world, int player);

  /// All, or those on a tile.
  [[nodiscard]] std::vector<VillageJob> jobs(std::optional<Tile> tile);
  /// For one villager: the first job of its order that it cannot do; or without one, the nearest that is held
  /// up.
  [[nodiscard]] std::optional<VillageJob> holdup_for(const Unit& unit);
  /// Whether a villager has somewhere to go or could find a job, and is not waiting its turn.
  [[nodiscard]] bool has_work(const Unit& unit);

 private:
  using Crew = std::vector<const Unit*>;

  [[nodiscard]] UnitId worker_on(const OpenJob& job) const;
  [[nodiscard]] VillageJob status_of(const OpenJob& job, Crew crew);
  void diagnose(const OpenJob& job, Crew crew, VillageJob& status);
  [[nodiscard]] bool is_held_by_its_tile(const OpenJob& job, VillageJob& status);
  [[nodiscard]] bool keep_those_who_can(const OpenJob& job, Crew& crew, VillageJob& status);
  [[nodiscard]] bool anyone_can_plan(const OpenJob& job, const Crew& crew);
  void trace_lack(const OpenJob& job, const Crew& crew, VillageJob& status);

  Survey survey_;
  std::optional<Board> board_;
  Crew at_liberty_;
  std::multimap<Tile, std::pair<UnitId, const Errand*>> errands_;
};

/// Follows what a recipe needs, and what that needs, down to what is missing. Any of some villagers may help.
/// Returns whether something is, and otherwise leaves the status alone.
bool find_root(Survey& survey, std::span<const Unit* const> crew, int goods, int given_place,
               VillageJob& status);

}  // namespace reeve::villagers
