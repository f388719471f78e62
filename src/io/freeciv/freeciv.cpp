#include "reeve/io/freeciv.hpp"

#include "base/util.hpp"
#include "io/freeciv/live/ledger.hpp"
#include "io/freeciv/orders.hpp"
#include "reeve/io/files.hpp"

namespace reeve {

struct FreecivGame::State {
  State(const std::filesystem::path& path, const FreecivSettings& settings)
      : save(path),
        ruleset(freeciv::ruleset_of(save, settings.data)),
        realm(save, ruleset, settings.player),
        mirror(realm) {
    freeciv::live::Ledger::read(save.file()).steer(save.atlas(), mirror.world.players[mirror.player].workers);
  }

  freeciv::Save save;
  freeciv::Ruleset ruleset;
  freeciv::Realm realm;
  freeciv::Mirror mirror;
};

FreecivGame::FreecivGame(std::unique_ptr<State> state) : state_(std::move(state)) {}
FreecivGame::FreecivGame(FreecivGame&& other) noexcept = default;
FreecivGame& FreecivGame::operator=(FreecivGame&& other) noexcept = default;
FreecivGame::~FreecivGame() = default;

Result<FreecivGame> FreecivGame::read(const std::filesystem::path& save, const FreecivSettings& settings) {
  return catching([&] { return FreecivGame(std::make_unique<State>(save, settings)); });
}

World& FreecivGame::world() { return state_->mirror.world; }
int FreecivGame::player() const { return state_->mirror.player; }
const std::vector<std::string>& FreecivGame::notes() const { return state_->mirror.translation.notes; }
Tile FreecivGame::native(Tile tile) const { return state_->save.atlas().native(tile); }

Result<> FreecivGame::check_name(const std::filesystem::path& save) const {
  return freeciv::check_compression(state_->save.version(), save);
}

Result<std::vector<Advice::Plan>> FreecivGame::write(const std::filesystem::path& save,
                                                     const Advice& advice) const {
  REEVE_TRY(check_name(save));
  const freeciv::Mirror& mirror = state_->mirror;
  World planned = mirror.world;
  remember(planned, advice);
  const std::vector<freeciv::Itinerary> itineraries =
      freeciv::rehearse(planned, mirror.player, mirror.punctual);
  const Result<std::string> text =
      catching([&] { return freeciv::with_orders(state_->realm, mirror, itineraries); });
  REEVE_TRY(text);
  REEVE_TRY(write_file(save, *text));
  std::vector<Advice::Plan> plans;
  for (const freeciv::Itinerary& itinerary : itineraries) {
    plans.push_back({itinerary.unit, freeciv::retime(planned.find(itinerary.unit)->tasks, itinerary)});
  }
  return plans;
}

Result<World> read_freeciv_map(const std::filesystem::path& path, const Rules& rules, int players) {
  return catching([&] {
    const freeciv::Save save(path);
    World world(rules, save.atlas().grid(), players);
    world.land = save.land(rules, save.file()["map"]);
    return world;
  });
}

}  // namespace reeve
