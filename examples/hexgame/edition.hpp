// The game's rules file, as Reeve's rules.
#pragma once

#include <nlohmann/json.hpp>
#include <reeve/world.hpp>

namespace hexgame {

using Json = nlohmann::json;

inline constexpr int worker = 0;
inline constexpr int settler = 1;
inline constexpr reeve::Set river = 1;

/// Each of the game's terrains is two of Reeve's, with a hill and without. Whatever else a tile's record
/// names is a feature, and each tech a trait.
[[nodiscard]] reeve::Rules translate_rules(const Json& game);

[[nodiscard]] std::string terrain_name(const std::string& terrain, bool hill);
/// Such as `feature(rules, "cover", "forest")`; none if the rules lack it.
[[nodiscard]] reeve::Set feature(const reeve::Rules& rules, const std::string& kind,
                                 const std::string& name = "");

/// Clearing is several jobs to Reeve, since it pays by cover and by owner. This is the game's word for one.
[[nodiscard]] std::string order_name(const reeve::Job& job);

/// Reeve adds a cover's moves to the terrain's, where the game takes the higher.
[[nodiscard]] reeve::StepCost step_cost(const Json& game, const reeve::World& world);

}  // namespace hexgame
