// A turn of the villager AI: those whose plans no longer hold think, everyone is sent on or halted, traffic
// takes a tick, and those who stand where they should do their deeds.
#include "reeve/ai/villagers.hpp"

#include "ai/villagers/errands.hpp"
#include "base/util.hpp"

namespace reeve {

using namespace villagers;

struct VillagerAi::State {
  explicit State(const Grid& grid) : crowd(grid), claims(grid) {}

  void muster(const World& world, int player) {
    crew.clear();
    for (const Unit& unit : world.units) {
      if (unit.owner == player && unit.automated && !unit.aboard && is_villager(world.rules, unit))
        crew.push_back(&unit);
    }
    const std::vector<const Unit*> all = crew;
    crowd.refresh(world, player, crew);
    fleeing.clear();
    for (const Unit* unit : all.size() == crew.size() ? std::vector<const Unit*>() : all) {
      const Agenda* agenda = agenda_of(world, *unit);
      if (agenda != nullptr && !std::ranges::binary_search(crew, unit)) fleeing.push_back(*agenda);
    }
    claims.reset(world);
    hamlet_sizes.assign(world.players[player].village.hamlets.size(), 0);
    agendas.clear();
    for (const Unit* unit : crew) {
      const Agenda* agenda = agenda_of(world, *unit);
      agendas.push_back(agenda != nullptr ? *agenda : Agenda{unit->id});
      claims.enter(*unit, agendas.back(), 1);
      if (hamlet_of(world, *unit) != nullptr) ++hamlet_sizes[unit->villager.hamlet];
    }
  }

  /// Needs come first. New plans that the budget does not reach must wait, and the head of the queue goes
  /// round.
  void let_think(const World& world, int player) {
    constexpr int least_work = 30'000;
    constexpr int work_each = 100;
    constexpr std::int64_t stride = 7919;
    budget = {least_work + work_each * count(crew)};
    std::vector<int> queue;
    for (int i = 0; i < count(crew); ++i) {
      const auto villager = static_cast<int>((i + stride * world.turn) % count(crew));
      if (!is_settled(world, crowd, *crew[villager], agendas[villager])) queue.push_back(villager);
    }
    if (queue.empty()) return;
    std::ranges::stable_partition(
        queue, [&](int i) { return sees_to_a_need(agendas[i]) || world.turn >= agendas[i].review_on; });
    Lore lore(world.rules, crowd.present(), world.players[player].village.makes_tools,
              crowd.ground().declined(), budget);
    for (const int i : queue) {
      const Unit& unit = *crew[i];
      const Hamlet* hamlet = hamlet_of(world, unit);
      claims.enter(unit, agendas[i], -1);
      lookout.start(world, unit.tile);
      const int due = agendas[i].errands.empty() ? 0 : agendas[i].errands.front().due;
      think({world, crowd, claims, lookout, lore, budget, unit, hamlet,
             hamlet != nullptr ? hamlet_sizes[unit.villager.hamlet] : 1},
            agendas[i]);
      if (world.turn > due) crowd.halt(unit);
      claims.enter(unit, agendas[i], 1);
    }
  }

  /// Of those who are close to one tile and need it for the same thing, one goes on and the rest queue: were
  /// they all to press into a lane, the first could not get out.
  void direct_all(const World& world) {
    constexpr int queue_length = 8;
    std::vector<std::tuple<Tile, Tile, bool, bool, int>> queues;
    for (int i = 0; i < count(crew); ++i) {
      const Unit& unit = *crew[i];
      const Errand* errand = agendas[i].errands.empty() ? nullptr : &agendas[i].errands.front();
      if (errand != nullptr && errand->due > 0 && claims.contested(errand->stand) &&
          world.grid.steps(unit.tile, errand->stand) <= queue_length) {
        queues.emplace_back(errand->stand, errand->tile, unit.tile != errand->stand, !crowd.under_way(unit),
                            i);
      } else {
        direct(world, unit, agendas[i]);
      }
    }
    std::ranges::sort(queues);
    std::optional<std::pair<Tile, Tile>> served;
    for (const auto& [stand, tile, away, standing, i] : queues) {
      const bool waits = std::exchange(served, {{stand, tile}}) == std::pair(stand, tile) &&
                         !has_arrived(crowd, *crew[i], agendas[i].errands.front());
      waits ? crowd.halt(*crew[i]) : direct(world, *crew[i], agendas[i]);
    }
  }

  void direct(const World& world, const Unit& unit, const Agenda& agenda) {
    constexpr int a_moment = 4;
    const Errand* errand = agenda.errands.empty() ? nullptr : &agenda.errands.front();
    if (agenda.frontier) return crowd.send(unit, *agenda.frontier);
    if (errand == nullptr || errand->due == 0) return crowd.halt(unit);
    if (!has_arrived(crowd, unit, *errand)) return crowd.send(unit, errand->stand);
    // Otherwise the thirsty could shove each other from a well for ever.
    const bool brief =
        errand->deed != Deed::use || world.rules.recipes.recipes[errand->what].time <= a_moment;
    crowd.halt(unit, sees_to_a_need(agenda) && brief);
  }

  void add_deeds(const World& world, Advice& advice) {
    std::map<Tile, int> builders;
    for (int i = 0; i < count(crew); ++i) {
      const Unit& unit = *crew[i];
      if (agendas[i].errands.empty() || !crowd.stays(unit) || unit.spent > 0) continue;
      const Errand& errand = agendas[i].errands.front();
      if (!has_arrived(crowd, unit, errand)) continue;
      if (errand.deed == Deed::build && ++builders[errand.tile] > work_left(world, unit, errand.tile))
        continue;
      if (const std::optional<Toil> toil = carry_on(world, unit, agendas[i]))
        advice.commands.emplace_back(*toil);
    }
  }

  Advice advise(const World& world, int player) {
    muster(world, player);
    let_think(world, player);
    direct_all(world);
    Advice advice{.player = player, .village_notes = VillageNotes{}};
    crowd.step(crew, advice);
    add_deeds(world, advice);
    std::ranges::move(fleeing, std::back_inserter(agendas));
    if (!fleeing.empty()) std::ranges::sort(agendas, {}, &Agenda::unit);
    advice.village_notes->agendas = std::move(agendas);
    return advice;
  }

  Crowd crowd;
  Claims claims;
  Budget budget;
  Lookout lookout{crowd, claims, budget};
  std::vector<const Unit*> crew;
  std::vector<Agenda> agendas;  // One for each of the crew.
  std::vector<Agenda> fleeing;  // They wait until their villagers are safe.
  std::vector<int> hamlet_sizes;
};

VillagerAi::VillagerAi() = default;
VillagerAi::VillagerAi(VillagerAi&&) noexcept = default;
VillagerAi& VillagerAi::operator=(VillagerAi&&) noexcept = default;
VillagerAi::~VillagerAi() = default;

Advice VillagerAi::advise(const World& world, int player) {
  REEVE_ASSERT(player >= 0 && player < count(world.players));
  if (!has_villagers(world.rules)) return {.player = player};
  if (!state_ || state_->crowd.adjacency().grid() != world.grid) state_ = std::make_unique<State>(world.grid);
  return state_->advise(world, player);
}

}  // namespace reeve
