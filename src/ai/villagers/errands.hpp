// Carrying an errand out: whether it still holds, where to go for it, and this turn's deed.
#pragma once

#include "ai/villagers/mind.hpp"

namespace reeve::villagers {

/// Turns of delay on any walk, besides half its length.
inline constexpr int patience = 8;

/// Leaving aside where it is to be done.
[[nodiscard]] bool is_possible(const Survey& survey, const Unit& unit, const Errand& errand);
/// Whether the villager is where it can do the errand,
[[nodiscard]] bool has_arrived(const Survey& survey, const Unit& unit, const Errand& errand);
/// or on its way there in good time.
[[nodiscard]] bool is_on_course(const Survey& survey, const Unit& unit, const Errand& errand);
/// Whether the rest of a job is still worth doing without an errand.
[[nodiscard]] bool can_be_skipped(const Rules& rules, const Errand& errand);
/// Chooses the tile for the first errand, and where to stand. False if there is none.
[[nodiscard]] bool set_out(const Mind& mind, Agenda& agenda);

/// What has been put and taken so far in this turn, by the first tile of a heap or a site and by item.
struct Moved {
  std::map<std::pair<Tile, int>, std::int64_t> in;
  std::map<std::pair<Tile, int>, std::int64_t> out;
  std::map<Tile, std::int64_t> weight_in;
};
/// This turn's deed, for a villager that has arrived; nothing if the errand has become impossible. The agenda
/// becomes what it will be afterwards.
[[nodiscard]] std::optional<Toil> carry_on(const Survey& survey, const Unit& unit, Agenda& agenda,
                                           Moved& moved);

}  // namespace reeve::villagers
