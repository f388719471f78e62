// How genomes are compared: who plays whom, on which maps, and what they score.
#pragma once

#include <span>

#include "evolve/breeding.hpp"
#include "evolve/umpire.hpp"

namespace reeve::evolve {

/// A member of the hall of fame: the best of one generation.
struct Laureate {
  Genome genome;
  int generation = 0;
  int toughness = full_marks / 2;  ///< What it has lately scored against later generations.
};

/// All that a run is between two generations.
struct Lineage {
  int generation = 0;  ///< How many are done.
  std::int64_t games = 0;
  Random random;
  std::vector<Chromosome> population;
  std::vector<Laureate> hall;
};

struct Entrant {
  Genome genome;
  int number = 0;  ///< For whoever entered it.
  int lead = 0;    ///< Its scores, less the means of those who played on the same maps.
  int wins = 0;
  Set fired = 0;
};

/// Gives an opponent another win threshold, and mostly another style: it makes only anti-air, founds few
/// cities or none, only raids, or never strikes and plays for the turn limit. A converged population has no
/// such variety.
void restyle(Genome& genome, Random& random);
/// The same for a roster: it is bolder or more careful, gathers more or less, or makes one type alone.
void restyle(Genome& genome, const Rules& rules, Random& random);

/// It draws maps and opponents from a lineage, counts its games there, and adds them to the entrants'
/// records.
class Contest {
 public:
  Contest(const Scenario& scenario, const Playground& playground, Lineage& lineage, Referee referee = {})
      : scenario_(scenario), playground_(playground), lineage_(lineage), referee_(std::move(referee)) {}

  [[nodiscard]] const Rules& rules() const { return scenario_.rules; }

  /// One game each, against one another.
  void meet_peers(std::vector<Entrant*> field);
  /// One game each against the hall, whose tough members are met most often.
  void meet_hall(std::vector<Entrant*> field);
  /// All play the same games against the hall.
  void examine(std::span<Entrant> entrants, int games, int horizon);
  /// A round of a race (Karnin, Koren and Somekh, 2013). It examines the entrants, charges a little for each
  /// rule, and keeps the best, in order.
  void heat(std::vector<Entrant>& entrants, int games, int horizon, int survivors);

 private:
  struct Table;

  [[nodiscard]] Table lay_table(int horizon);
  [[nodiscard]] Table against_hall(std::span<Entrant* const> entrants, int horizon);
  void hold(std::span<Table> tables);

  const Scenario& scenario_;
  const Playground& playground_;
  Lineage& lineage_;
  Referee referee_;
};

}  // namespace reeve::evolve
