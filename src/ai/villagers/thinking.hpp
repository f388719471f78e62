// What a villager does next: its needs, then the player's direct order, its areas, and work.
#pragma once

#include "ai/villagers/jobs.hpp"

namespace reeve::villagers {

/// Whether it can carry on without thinking.
[[nodiscard]] bool is_settled(const Survey& survey, const Unit& unit, const Agenda& agenda);
/// Drops what has become impossible, sees to needs, finds work and sets out. The board is made when it is
/// first needed. Returns whether the villager's first task has ended.
[[nodiscard]] bool think(const Mind& mind, std::optional<Board>& board, Agenda& agenda);

/// What there is to do at a tile for one who is sent there: the player's jobs, or else gathering or hauling.
[[nodiscard]] std::vector<OpenJob> jobs_on(Survey& survey, Tile tile);
/// Gives the villager a goal or errands for its order, if it can. Returns whether the order has ended.
[[nodiscard]] bool obey(const Mind& mind, Board& board, const Task& order, bool was_sent, Agenda& agenda);

}  // namespace reeve::villagers
