#include "io/freeciv/costs.hpp"

#include "io/freeciv/ruleset.hpp"
#include "io/freeciv/save.hpp"
#include "io/words.hpp"
#include "reeve/io/freeciv.hpp"

namespace reeve::freeciv {

bool is_save(std::string_view text) { return text.find("[savefile]") != std::string_view::npos; }

Result<DrawnMap> read_costs(const std::filesystem::path& path) {
  return catching([&] {
    const Save save(path);
    const Ruleset ruleset(save, FreecivSettings{}.data);
    Rules rules;
    for (const TerrainKind& terrain : ruleset.terrains) rules.terrains.push_back({std::string(terrain.name)});
    const Layer<Land> land = save.land(rules, save.file()["map"]);
    Layer<Weight> weights(save.atlas().grid(), wall);
    Layer<std::uint16_t> labels(save.atlas().grid());
    for (int tile = 0; tile < land.size(); ++tile) {
      const TerrainKind& terrain = ruleset.terrains[land[tile].terrain];
      if (!terrain.oceanic && !terrain.native_to.empty()) weights[tile] = static_cast<Weight>(terrain.move);
      labels[tile] = land[tile].terrain + 1;
    }
    DrawnMap map{.costs = {save.atlas().grid(),
                           {.corners = Corners::always_cut, .diagonals_cost_more = false},
                           weights},
                 .strata = {labels},
                 .conventions = {"terrain that no unit walks on"}};
    for (const Terrain& terrain : rules.terrains) map.labels.push_back({{printable(terrain.name)}});
    return map;
  });
}

}  // namespace reeve::freeciv
