// The controls of a colony: the planning brushes, and the settings of what is selected.
#include "viewer.hpp"
#include "world/lots.hpp"
#include "world/standing_orders.hpp"

namespace reeve::view {
namespace {

/// Changes something of the chosen player's, in the world as it is by then.
void change_village(Viewer& viewer, const std::function<void(Village&)>& how) {
  viewer.session.amend([&](World& world) -> Result<> {
    how(world.players[viewer.question.player].village);
    return {};
  });
}

void change_villagers(Viewer& viewer, const std::function<void(Villager&)>& how) {
  viewer.session.amend([&](World& world) {
    for (const UnitId id : own_selection(viewer)) {
      if (Unit* unit = world.find(id); unit != nullptr && is_villager(world.rules, *unit))
        how(unit->villager);
    }
    return check_areas(world);
  });
}

/// A number between a minus and a plus. Returns the new one, if either was pressed.
std::optional<int> stepper(Viewer& viewer, const std::string& name, int value, int low, int high,
                           int step = 1) {
  std::optional<int> changed;
  ImGui::PushID(name.c_str());
  const float start = ImGui::GetCursorPosX();
  for (const int sign : {-1, 1}) {
    if (ImGui::SmallButton(sign < 0 ? "-" : "+")) changed = std::clamp(value + sign * step, low, high);
    note_control(viewer, name + (sign < 0 ? " -" : " +"));
    if (sign > 0) break;
    ImGui::SameLine();
    ImGui::Text("%d", value);
    ImGui::SameLine(start + (high > limits::priority ? 4.8F : 3.2F) * em());
  }
  ImGui::PopID();
  return changed;
}

std::optional<int> labelled_stepper(Viewer& viewer, const std::string& name, int value, int low, int high,
                                    int step = 1) {
  ImGui::TextDisabled("%s", name.c_str());
  ImGui::SameLine(6 * em());
  return stepper(viewer, name, value, low, high, step);
}

std::optional<int> priority_stepper(Viewer& viewer, const std::string& name, int value) {
  return labelled_stepper(viewer, name, value, -limits::priority, limits::priority);
}

bool tick_box(Viewer& viewer, const std::string& label, bool on) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  const bool toggled = ImGui::Checkbox(label.c_str(), &on);
  ImGui::PopStyleVar();
  note_control(viewer, label);
  return toggled;
}

void toggle(Set& set, int index, bool on) { set = on ? set | only(index) : set & ~only(index); }

void show_work(Viewer& viewer, const World& world, const Villager& self) {
  const std::vector<WorkKind>& kinds = world.rules.village.work_kinds;
  if (!kinds.empty()) heading("May do, priority and speed");
  for (int kind = 0; kind < count(kinds); ++kind) {
    const bool may = may_do(self, kind);
    if (tick_box(viewer, "may " + kinds[kind].name, may))
      change_villagers(viewer, [&](Villager& one) { toggle(one.barred, kind, may); });
    ImGui::SameLine(8.5F * em());
    if (const auto now =
            stepper(viewer, kinds[kind].name, self.priorities[kind], -limits::priority, limits::priority))
      change_villagers(viewer, [&](Villager& one) { one.priorities[kind] = *now; });
    ImGui::SameLine(14.5F * em());
    ImGui::TextDisabled("%d%%", speed_at(self, kind));
  }
  const std::vector<AllowedArea>& areas = world.players[viewer.question.player].village.areas;
  for (int area = 0; area < count(areas); ++area) {
    ImGui::PushID(area);
    const bool in = has(self.keeps_to, area);
    const bool out = has(self.keeps_out, area);
    if (tick_box(viewer, "keep to " + areas[area].name, in))
      change_villagers(viewer, [&](Villager& one) { toggle(one.keeps_to, area, !in); });
    ImGui::SameLine(11.5F * em());
    if (tick_box(viewer, "out of it", out))
      change_villagers(viewer, [&](Villager& one) { toggle(one.keeps_out, area, !out); });
    ImGui::PopID();
  }
}

void show_stockpile(Viewer& viewer, const Rules& rules, const Hamlet& store) {
  constexpr int loads_a_step = 5;
  const auto change = [&](const std::function<void(Hamlet&)>& how) {
    change_village(viewer, [&](Village& village) {
      if (Hamlet* own = store_at(village, store.store)) how(*own);
    });
  };
  if (const auto now = priority_stepper(viewer, "Priority", store.priority))
    change([&](Hamlet& one) { one.priority = *now; });
  if (const auto now = labelled_stepper(viewer, "Capacity", static_cast<int>(store.capacity), 0,
                                        limits::craft_amount, loads_a_step * rules.village.load))
    change([&](Hamlet& one) { one.capacity = *now; });
  if (ImGui::TreeNode("Takes only")) {
    for (int item = 0; item < count(rules.recipes.items); ++item) {
      if (item % 2 == 1) ImGui::SameLine(10 * em());
      if (!tick_box(viewer, rules.recipes.items[item], contains(store.accepts, item))) continue;
      change([&](Hamlet& one) {
        if (std::erase(one.accepts, item) == 0) one.accepts.push_back(item);
      });
    }
    ImGui::TreePop();
  }
  if (button(viewer, "Remove the stockpile", false, -1))
    viewer.session.amend(
        [&](World& world) { return remove_stockpile(world, viewer.question.player, store.store); });
}

void show_standing_order(Viewer& viewer, const Rules& rules, const StandingOrder& order, int index) {
  constexpr int counts_a_step = 5;
  const auto change = [&](const std::function<void(StandingOrder&)>& how) {
    viewer.session.amend([&](World& world) -> Result<> {
      std::vector<StandingOrder>& orders = world.players[viewer.question.player].village.orders;
      if (index >= count(orders)) return Error{"that order is done"};
      how(orders[index]);
      orders[index].met = false;
      return check_order(world.rules, orders[index]);
    });
  };
  ImGui::PushID(index);
  heading("Order: " + rules.recipes.recipes[order.recipe].name);
  int repeat = 0;
  for (const char* word : {"make", "keep", "always"}) {
    if (repeat > 0) ImGui::SameLine();
    const auto way = static_cast<StandingOrder::Repeat>(repeat++);
    if (button(viewer, word, order.repeat == way)) change([&](StandingOrder& one) { one.repeat = way; });
  }
  if (order.repeat != StandingOrder::Repeat::always) {
    if (const auto now =
            labelled_stepper(viewer, "Count", order.count, 1, limits::craft_amount, counts_a_step))
      change([&](StandingOrder& one) { one.count = *now; });
  }
  if (const auto now = priority_stepper(viewer, "Priority", order.priority))
    change([&](StandingOrder& one) { one.priority = *now; });
  ImGui::PopID();
}

void show_lot(Viewer& viewer, const World& world, Tile tile) {
  const Village& village = world.players[viewer.question.player].village;
  if (const Hamlet* store = store_at(village, tile)) show_stockpile(viewer, world.rules, *store);
  const BuildingSite* site = site_at(village, tile);
  const Designation* designation = on_tile(village.designations, tile);
  if (site != nullptr || designation != nullptr) {
    if (const auto now = priority_stepper(viewer, "Job priority",
                                          site != nullptr ? site->priority : designation->priority)) {
      change_village(viewer, [&](Village& own) {
        if (BuildingSite* one = site_at(own, tile)) one->priority = *now;
        if (Designation* one = on_tile(own.designations, tile)) one->priority = *now;
      });
    }
  }
  for (int i = 0; i < count(village.orders); ++i) {
    if (contains(village.orders[i].tiles, tile))
      show_standing_order(viewer, world.rules, village.orders[i], i);
  }
}

}  // namespace

void show_plan_brushes(Viewer& viewer) {
  if (const auto now = priority_stepper(viewer, "New jobs", viewer.plan_priority))
    viewer.plan_priority = *now;
  tooltip("The priority of what you plan next. The higher comes first.");
  std::string_view group;
  int index = 0;
  for (const PlanOffer& offer : plan_offers(viewer.world(), viewer.question.player)) {
    if (std::exchange(group, offer.group) != offer.group) heading(offer.group);
    ImGui::PushID(index++);
    if (swatch(viewer, offer.label, {offer.colour}, viewer.plan == offer.brush)) viewer.plan = offer.brush;
    ImGui::PopID();
  }
}

void show_colony_settings(Viewer& viewer) {
  // A change replaces the world, so the one that is being shown is held.
  const Snapshot moment = viewer.session.game().now();
  const World& world = moment->world;
  const std::vector<UnitId> own = own_selection(viewer);
  if (viewer.question.tile) show_lot(viewer, world, *viewer.question.tile);
  if (const Unit* first = own.empty() ? nullptr : world.find(own.front());
      first != nullptr && is_villager(world.rules, *first))
    show_work(viewer, world, first->villager);
}

}  // namespace reeve::view
