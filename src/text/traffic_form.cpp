// Traffic saved by itself. docs/saves.md is its reference.
#include "reeve/text/traffic.hpp"
#include "text/map_form.hpp"
#include "text/seal.hpp"
#include "world/fields/state.hpp"

namespace reeve {
namespace {

constexpr int traffic_format = 1;

struct TrafficData {
  struct Class {
    int layer = 0;
    MapData map;
  };

  Grid grid;
  TrafficSettings settings;
  std::vector<Class> classes;
  TrafficState state;
};

void traffic_form(Form& form, TrafficData& data) {
  constexpr std::int64_t most_work = std::int64_t{1} << 60;
  constexpr int most_mapped_tiles =
      1 << 27;  // Over all the classes. A few lines could otherwise ask for terabytes.
  opening_form(form, "traffic", traffic_format, data.grid);
  for (std::int64_t* work : {&data.settings.work_per_tick, &data.settings.work_per_jam})
    *work = std::min(*work, most_work);
  form.number("work_per_tick", data.settings.work_per_tick, 1, most_work);
  form.number("work_per_jam", data.settings.work_per_jam, 0, most_work);
  form.list("class", data.classes, std::min(Traffic::most_classes, most_mapped_tiles / data.grid.size()),
            [&](Form& entry, TrafficData::Class& one) {
              entry.number("layer", one.layer, Traffic::no_layer, Traffic::layers - 1);
              cost_map_form(entry, one.map, data.grid);
            });
  traffic_fields(form, data.state, data.grid);
  if (data.classes.empty()) form.refuse("class", "traffic needs at least one [[class]]");
}

/// Of the first mover with which the state, without its notes, is refused; or else of the notes.
int line_to_blame(Traffic& traffic, TrafficState state, const Node& document) {
  const std::vector<Mover> movers = std::exchange(state.movers, {});
  state.notes.clear();
  if (!traffic.restore(state)) return document.find("door")->line;
  const auto is_sound = [&](const Mover& last) {
    state.movers.assign(movers.data(), &last + 1);
    return static_cast<bool>(traffic.restore(state));
  };
  const auto first = std::ranges::partition_point(movers, is_sound);
  if (first != movers.end()) return document.find("mover")->items[first - movers.begin()].line;
  const Node* notes = document.find("notes");
  return notes != nullptr ? notes->line : 0;
}

}  // namespace

std::string traffic_text(const Traffic& traffic) {
  TrafficData data{traffic.map().grid(), traffic.settings(), {}, traffic.state()};
  for (int i = 0; i < traffic.classes(); ++i)
    data.classes.push_back({traffic.layer(i), MapData::of(traffic.map(i))});
  return sealed_text("Traffic", [&](Form& form) { traffic_form(form, data); });
}

Result<Traffic> parse_traffic(std::string_view text, const std::string& file) {
  const Result<Node> document = parse_saved_document(text, file);
  REEVE_TRY(document);
  REEVE_TRY(require_kind(*document, "traffic", file));
  TrafficData data;
  REEVE_TRY(
      read_sealed(*document, text, file, traffic_format, [&](Form& form) { traffic_form(form, data); }));
  Traffic traffic(data.classes[0].map.build(data.grid), data.settings, data.classes[0].layer);
  for (int i = 1; i < count(data.classes); ++i) {
    const Result<int> added = traffic.add_class(data.classes[i].map.build(data.grid), data.classes[i].layer);
    if (!added) return Error{added.error().cause, file, document->find("class")->items[i].line};
  }
  if (const Result<> restored = traffic.restore(data.state); !restored)
    return Error{restored.error().cause, file, line_to_blame(traffic, data.state, *document)};
  return traffic;
}

}  // namespace reeve
