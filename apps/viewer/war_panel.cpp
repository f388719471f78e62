// The controls of a war: who plays each side, and what a person's cities make.
#include <fmt/format.h>

#include "reeve/text/genome.hpp"
#include "text/content.hpp"
#include "viewer.hpp"
#include "world/names.hpp"
#include "world/war/genome.hpp"
#include "world/war/war.hpp"

namespace reeve::view {
namespace {

void choose_commander(Viewer& viewer, int player) {
  const std::optional<Genome>& genome = viewer.world().players[player].side.genome;
  ImGui::SetNextItemWidth(-1);
  if (!ImGui::BeginCombo("##commander", genome ? genome->name.c_str() : "you", ImGuiComboFlags_HeightLarge))
    return note_control(viewer, fmt::format("Seat {}", player + 1));
  const std::string playing = genome ? genome->name : "you";
  std::vector<std::string> names = content_names("commanders");
  std::erase_if(names, [&](const std::string& name) {
    return !war::check_genome(*builtin_genome(name), viewer.world().rules);
  });
  // One that came from a file can have its seat back.
  const std::optional<Genome> first = viewer.session.start().players[player].side.genome;
  if (first && !contains(names, first->name)) names.push_back(first->name);
  for (const std::string& name : names) {
    if (ImGui::Selectable(name.c_str(), name == playing)) {
      const Genome chosen = first && first->name == name ? *first : *builtin_genome(name);
      viewer.session.amend([&](World& world) { return seat(world, player, chosen); });
    }
    note_control(viewer, name);
  }
  ImGui::EndCombo();
}

}  // namespace

bool in_command(const Viewer& viewer) {
  const Side& side = viewer.world().players[viewer.question.player].side;
  return has_war(viewer.world().rules) && !side.genome && !side.out;
}

void take_seat(Viewer& viewer) {
  const int player = viewer.question.player;
  if (!viewer.session.amend([&](World& world) { return seat(world, player, std::nullopt); })) return;
  viewer.session.playing = false;
  viewer.session.notice = {"You command " + name_of(viewer.world(), player) +
                           (viewer.world().rules.war.worker >= 0
                                ? ". Make a worker, right-click a metal deposit to harvest it"
                                : ". Select a unit, right-click where it is to gather, build or attack") +
                           ", and press Enter to end each turn."};
}

void show_commanders(Viewer& viewer) {
  if (!in_command(viewer)) key_button(viewer, "Take this seat", "S", false, -1);
  heading("Commanders");
  for (int player = 0; player < count(viewer.world().players); ++player) {
    ImGui::PushID(player);
    const float side = ImGui::GetFrameHeight();
    const Point centre = point_of(ImGui::GetCursorScreenPos()) + Point{em(), side} * 0.5F;
    ImGui::GetWindowDrawList()->AddCircleFilled(gui(centre), em() * 0.45F, gui(draw::player_colour(player)));
    ImGui::Dummy({em(), side});
    ImGui::SameLine();
    choose_commander(viewer, player);
    ImGui::PopID();
  }
}

void show_production(Viewer& viewer) {
  const int player = viewer.question.player;
  const Snapshot moment = viewer.session.game().now();
  const Rules& rules = moment->world.rules;
  const Side& side = moment->world.players[player].side;
  const Ledger accounts = ledger(moment->world, player);
  heading(fmt::format("{}, +{}   Power {} of {}", stock_text(rules, side), accounts.income,
                      accounts.power_used, accounts.power));
  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  int shown = 0;
  for (int type = 0; type < count(rules.units); ++type) {
    const Arms& arms = rules.units[type].arms;
    const int worth = war::worth_of(rules.units[type]);
    // A building is put down with a right-click.
    if (worth == 0 || (war::is_building(rules.units[type]) && arms.made_by != 0)) continue;
    bool affordable = true;
    for (int supply = 0; supply < war::supply_kinds(rules); ++supply)
      affordable = affordable && war::cost_in(rules.units[type], supply) <= war::purse_of(side)[supply];
    if (shown++ % 2 == 1) ImGui::SameLine();
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, affordable ? 1 : 0.5F);
    if (button(viewer, fmt::format("{} {}", rules.units[type].name, worth), false, half))
      viewer.session.amend([&](World& world) { return enlist(world, player, type, viewer.question.tile); });
    ImGui::PopStyleVar();
    tooltip(fmt::format("Make one at the selected place, or the least busy\n{}, {} power, {} health",
                        price_text(rules, rules.units[type]), arms.power, arms.health));
  }
  ImGui::BeginDisabled(side.queue.empty());
  if (button(viewer,
             side.queue.empty() ? "Nothing queued" : fmt::format("Cancel {} queued", side.queue.size()),
             false, half)) {
    viewer.session.amend([&](World& world) {
      war::clear_queue(world, player);
      return Result<>{};
    });
  }
  ImGui::EndDisabled();
  ImGui::SameLine();
  key_button(viewer, "End turn", "Enter", true, half);
  ImGui::Separator();
}

}  // namespace reeve::view
