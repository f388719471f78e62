// Carrying an agenda out: whether its next errand still holds, where to go for it, and this turn's deed.
#pragma once

#include "ai/villagers/mind.hpp"
#include "base/util.hpp"

namespace reeve::villagers {

[[nodiscard]] inline bool sees_to_a_need(const Agenda& agenda) {
  return !agenda.errands.empty() && agenda.errands.front().purpose.motive == Motive::need;
}

/// Whether the villager is where it can do the errand.
[[nodiscard]] bool has_arrived(const Crowd& crowd, const Unit& unit, const Errand& errand);
/// At one of the sites of the villager's hamlet.
[[nodiscard]] int work_left(const World& world, const Unit& unit, Tile tile);
/// Whether it can carry on without thinking.
[[nodiscard]] bool is_settled(const World& world, const Crowd& crowd, const Unit& unit, const Agenda& agenda);
/// Drops what has become impossible, sees to needs, finds work and sets out.
void think(const Mind& mind, Agenda& agenda);
/// This turn's deed, for a villager that has arrived; nothing if the errand has become impossible. The agenda
/// becomes what it will be afterwards.
[[nodiscard]] std::optional<Toil> carry_on(const World& world, const Unit& unit, Agenda& agenda);

}  // namespace reeve::villagers
