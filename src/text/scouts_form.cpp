// Scouts saved by themselves. docs/saves.md is their reference.
#include "reeve/text/scouts.hpp"
#include "text/map_form.hpp"
#include "text/seal.hpp"
#include "world/fields/layers.hpp"
#include "world/fields/state.hpp"

namespace reeve {
namespace {

constexpr int scouts_format = 1;

struct ScoutsData {
  ScoutTeam team;
  std::optional<MapData> truth;
  std::vector<Sighting> strangers;
  Layer<std::uint8_t> opaque;
};

void scouts_form(Form& form, ScoutsData& data) {
  Grid grid = data.team.belief.grid;
  opening_form(form, "scouts", scouts_format, grid);
  form.require("belief");
  runs_fields(form, "opaque", data.opaque, grid);
  scouts_fields(form, data.team, grid);
  form.optional("truth", data.truth, [&](MapData& map) {
    form.table("truth", [&](Form& table) { cost_map_form(table, map, grid); });
  });
  form.list("stranger", data.strangers, limits::units, [&](Form& entry, Sighting& stranger) {
    entry.require("unit");
    entry.id("unit", stranger.unit);
    entry.tile("tile", stranger.tile, grid);
  });
}

/// Of the belief if the team is at fault without its scouts, and otherwise of the first scout that is.
int line_to_blame(ScoutTeam team, const Node& document) {
  const std::vector<Scout> scouts = std::exchange(team.scouts, {});
  if (!check(team)) return document.find("belief")->line;
  const auto is_sound = [&](const Scout& last) {
    team.scouts.assign(scouts.data(), &last + 1);
    return static_cast<bool>(check(team));
  };
  return document.find("scout")->items[std::ranges::partition_point(scouts, is_sound) - scouts.begin()].line;
}

}  // namespace

std::string scouts_text(const SavedScouts& saved) {
  REEVE_ASSERT(!saved.truth || saved.truth->grid() == saved.team.belief.grid);
  REEVE_ASSERT(saved.opaque.size() == 0 || saved.opaque.size() == saved.team.belief.grid.size());
  ScoutsData data{saved.team, {}, saved.strangers, saved.opaque};
  if (saved.truth) data.truth = MapData::of(*saved.truth);
  return sealed_text("Scouts", [&](Form& form) { scouts_form(form, data); });
}

Result<SavedScouts> parse_scouts(std::string_view text, const std::string& file) {
  const Result<Node> document = parse_saved_document(text, file);
  REEVE_TRY(document);
  REEVE_TRY(require_kind(*document, "scouts", file));
  ScoutsData data;
  REEVE_TRY(read_sealed(*document, text, file, scouts_format, [&](Form& form) { scouts_form(form, data); }));
  if (const Result<> sound = check(data.team); !sound)
    return Error{sound.error().cause, file, line_to_blame(data.team, *document)};
  SavedScouts saved{std::move(data.team), {}, std::move(data.strangers), std::move(data.opaque)};
  if (data.truth) saved.truth = data.truth->build(saved.team.belief.grid);
  return saved;
}

}  // namespace reeve
