#include "orders.hpp"

#include <algorithm>
#include <map>

namespace hexgame {

Json translate_commands(const reeve::World& world, std::span<const reeve::Unit> units,
                        std::span<const reeve::Command> commands) {
  std::map<reeve::UnitId, Json> waiting;
  for (const reeve::Command& command : commands) {
    const reeve::UnitId unit = reeve::unit_of(command);
    Json& order =
        waiting.try_emplace(unit, Json{{"unit", unit.value}, {"path", Json::array()}}).first->second;
    if (const auto* move = std::get_if<reeve::Move>(&command))
      order["path"].push_back(world.grid.index(move->to));
    if (const auto* work = std::get_if<reeve::Work>(&command))
      order["job"] = order_name(world.rules.jobs[work->job]);
    if (std::holds_alternative<reeve::Found>(command)) order["found"] = true;
  }
  const auto is_free = [&](const auto& entry) {
    const Json& path = entry.second["path"];
    return path.empty() || std::ranges::none_of(waiting, [&](const auto& other) {
             return other.first != entry.first &&
                    path.back() ==
                        world.grid.index(std::ranges::find(units, other.first, &reeve::Unit::id)->tile);
           });
  };
  Json orders = Json::array();
  while (!waiting.empty()) {
    auto next = std::ranges::find_if(waiting, is_free);
    if (next == waiting.end()) next = waiting.begin();
    orders.push_back(std::move(next->second));
    waiting.erase(next);
  }
  return orders;
}

}  // namespace hexgame
