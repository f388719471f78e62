// The things worth trying in a district: a few jobs that together raise one tile's worth, with any that must
// first carry water to it.
#pragma once

#include "ai/workers/schedule.hpp"

namespace reeve {

struct Project {
  static constexpr int most_carriers = 4;

  int site = 0;
  int result = 0;    ///< The state that it leaves the site in.
  int carriers = 0;  ///< So many of the visits come first and carry water.
  int size = 0;
  int opens = 0;  ///< The first turn on which all its jobs may begin.
  Worth windfall = 0;

  std::array<Visit, most_carriers + 3> visits;
  std::array<int, most_carriers + 3> work{};
};

class Projects {
 public:
  explicit Projects(const District& district);
  /// There are none until this is done.
  Steps list();

  [[nodiscard]] std::span<const Project> all() const { return all_; }
  [[nodiscard]] std::span<const Project> at(int site) const {
    return all().subspan(first_[site], first_[site + 1] - first_[site]);
  }

  /// The part of a project that the standing rounds do not already see to.
  [[nodiscard]] Project remainder(const Project& project, const Schedule& schedule) const;

 private:
  /// For each site, the neighbour to water first, `source` if it has water, or `dry`.
  using Channels = std::vector<int>;
  static constexpr int source = -1;
  static constexpr int dry = -2;

  [[nodiscard]] Channels dig(int job) const;
  /// What a site is good for in some state, at the last and once it has ripened.
  struct Merit {
    Plot plot;
    Worth income = 0;
    Worth windfall = 0;  ///< On the way there.
    Set resources = 0;
    std::uint64_t face = 0;
  };

  [[nodiscard]] Merit merit(int site, int state, Worth windfall) const;
  [[nodiscard]] std::optional<Merit> merit(int site, const Chain& chain, Set skipped) const;
  [[nodiscard]] bool betters(int site, const Merit& one, const Merit& other) const;
  [[nodiscard]] bool is_promising(int site, const Chain& chain) const;
  void add(int site, const Chain& chain);

  const District& district_;
  std::vector<Channels> channels_;  ///< By job; empty until a site lacks its source.
  std::vector<Project> all_;
  std::vector<int> first_;
};

}  // namespace reeve
