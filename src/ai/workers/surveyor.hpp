// Makes districts for one crew and turn.
#pragma once

#include "ai/workers/district.hpp"
#include "world/borders.hpp"
#include "world/cities.hpp"

namespace reeve {

class Surveyor {
 public:
  explicit Surveyor(Crew& crew);

  /// The nearest `extent` tiles to the cities and workers become its sites.
  [[nodiscard]] District district(std::span<const City* const> cities, std::span<Worker* const> workers,
                                  int extent);

 private:
  void add_sites(District& district, std::span<const int> seeds, int extent);
  [[nodiscard]] std::int16_t toll(int from, int to, bool diagonal) const;
  void join_sites(District& district) const;
  void add_towns(District& district, std::span<const City* const> cities);
  [[nodiscard]] std::vector<Tile> land_of(const City& city, CityRadius& radius) const;
  void give(District& district, int town, Claim claim);
  void add_claims(District& district, std::vector<Tile>& given);
  void introduce(District& district);
  void add_worker(District& district, Worker& worker) const;
  void add_promises(District& district, std::span<Worker* const> workers) const;
  void mark_reach(District& district, const Gait& gait) const;
  void mark_reach(District& district) const;

  Crew& crew_;

  const Gait& gait_;
  Yields weights_;
  LandStates states_;
  std::vector<int> copies_;

  Layer<std::int16_t> site_of_;
  Layer<std::uint8_t> taken_;  ///< By a city's centre or citizens.
};

}  // namespace reeve
