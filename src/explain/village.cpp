// Villagers, their stores and their jobs as lines of the inspector.
#include <map>

#include "explain/facts.hpp"
#include "reeve/ai/villagers.hpp"
#include "world/land.hpp"
#include "world/lots.hpp"
#include "world/movement.hpp"

namespace reeve {
namespace {

/// With more open jobs than this, asking about them all in every turn would hold the inspector up.
constexpr int most_reviewed = 2000;

std::string goods_text(const Rules& rules, const std::vector<Amount>& goods) {
  std::string list;
  for (const auto [item, amount] : goods)
    append_word(list, filled("{} {}", amount, rules.recipes.items[item]));
  return list.empty() ? "none" : list;
}

std::string errand_text(const Rules& rules, const Errand& errand) {
  if (errand.deed == Deed::build)
    return "build " + rules.features[rules.village.buildings[errand.what].feature].name;
  if (errand.deed == Deed::pull_down) return "pull down " + rules.features[errand.what].name;
  if (errand.deed == Deed::use)
    return filled("{} \xc3\x97{}", rules.recipes.recipes[errand.what].name, errand.count);
  const char* verb = errand.deed == Deed::take ? "take" : errand.deed == Deed::put ? "deliver" : "drop";
  return filled("{} {} {}", verb, errand.count, rules.recipes.items[errand.what]);
}

std::string purpose_text(const Rules& rules, const Purpose& purpose) {
  std::string chain = "for ";
  for (const int item : purpose.through)
    chain += item < 0 ? "" : rules.recipes.items[item] + " \xe2\x86\x92 ";
  switch (purpose.motive) {
    case Motive::target: return chain + "the store's " + rules.recipes.items[purpose.which];
    case Motive::building: return chain + rules.features[rules.village.buildings[purpose.which].feature].name;
    case Motive::need: return chain + rules.village.needs[purpose.which].name;
    case Motive::designation: return chain + "clearing " + rules.features[purpose.which].name;
    case Motive::order: return chain + "the order to " + rules.recipes.recipes[purpose.which].name;
    case Motive::ingredient: return chain + "others' " + rules.recipes.items[purpose.which];
    case Motive::tidying: break;
  }
  return chain + "the store";
}

void explain_hamlet(Facts& facts, const Rules& rules, const Hamlet& hamlet) {
  facts.heading("Store at " + to_text(hamlet.store));
  for (const auto [item, wanted] : hamlet.targets)
    facts.bar(rules.recipes.items[item], count_of(hamlet.stock, item), wanted,
              {item_kind(rules, item).look.colour});
  if (hamlet.capacity > 0) facts.bar("Weight", weight_of(rules, hamlet.stock), hamlet.capacity);
  facts.row("Holds", goods_text(rules, hamlet.stock));
  if (!hamlet.sites.empty()) facts.row("To build", std::to_string(hamlet.sites.size()));
}

void explain_site(Facts& facts, const Rules& rules, const BuildingSite& site) {
  const Building& building = rules.village.buildings[site.building];
  facts.heading("Site of a " + rules.features[building.feature].name);
  for (const auto [item, wanted] : building.takes)
    facts.bar(rules.recipes.items[item], count_of(site.delivered, item), wanted);
  facts.bar("Work", site.progress, building.work);
}

/// The first job for each reason, and how many more have it.
void explain_holdups(Facts& facts, const World& world, const std::vector<VillageJob>& jobs) {
  std::map<std::tuple<Hindrance, std::vector<int>, int, int>, std::pair<const VillageJob*, int>> reasons;
  int taken = 0;
  int waiting = 0;
  for (const VillageJob& job : jobs) {
    taken += job.worker ? 1 : 0;
    waiting += job.hindrance == Hindrance::busy ? 1 : 0;
    if (job.hindrance == Hindrance::none || job.hindrance == Hindrance::busy ||
        job.hindrance == Hindrance::enough)
      continue;
    ++reasons.try_emplace({job.hindrance, job.lacks, job.feature, job.work_kind}, &job, 0)
          .first->second.second;
  }
  facts.row("Jobs", filled("{} under way, {} waiting", taken, waiting));
  if (!reasons.empty()) facts.heading("Held up");
  for (const auto& [reason, first] : reasons)
    facts.sentence(describe_job(world, *first.first),
                   first.second > 1 ? filled("and {} more like it", first.second - 1) : "");
}

}  // namespace

void explain_villager(Facts& facts, const World& world, const Unit& unit) {
  const Rules& rules = world.rules;
  facts.row("Carries", goods_text(rules, unit.villager.pack));
  facts.sentence("It is " + describe_villager(world, unit) + ".");
  if (count(unit.tasks) > 1) facts.row("Queued", filled("{} more orders", count(unit.tasks) - 1));
  facts.heading("Needs, which kill when full");
  for (int i = 0; i < count(rules.village.needs); ++i) {
    const Need& need = rules.village.needs[i];
    facts.bar(need.name, unit.villager.needs[i], need.limit, {need.look.colour});
  }
  const Agenda* agenda = agenda_of(world, unit);
  if (agenda == nullptr || agenda->errands.empty()) return;
  facts.heading("Plan");
  for (const Errand& errand :
       std::span(agenda->errands).first(std::min(count(agenda->errands), longest_list)))
    facts.sentence(errand_text(rules, errand), purpose_text(rules, errand.purpose));
}

void explain_village_tile(Facts& facts, const World& world, Tile tile, int player) {
  const Rules& rules = world.rules;
  for_each_in(world.land[tile].features, [&](int feature) {
    if (const SourceKind* source = source_kind(rules, feature))
      facts.bar("Uses left", uses_left(world, tile, feature), source->stock);
    if (const int room = room_at(rules, feature); room > 0) facts.row("Room for", std::to_string(room));
  });
  for (const Player& owner : world.players) {
    if (const Hamlet* store = store_at(owner.village, tile)) explain_hamlet(facts, rules, *store);
    if (const ItemPile* pile = on_tile(owner.village.piles, tile))
      facts.row("Lying here", goods_text(rules, pile->goods));
    if (const BuildingSite* site = site_at(owner.village, tile)) explain_site(facts, rules, *site);
  }
  const Designation* designation = on_tile(world.players[player].village.designations, tile);
  if (designation != nullptr && designation->kind == Designation::Kind::leave)
    facts.sentence("It is to be left alone.");
  const std::vector<VillageJob> jobs = village_jobs(world, player, tile);
  if (!jobs.empty()) facts.heading("Jobs");
  for (const VillageJob& job : jobs) facts.sentence(describe_job(world, job));
}

void explain_village(Facts& facts, const World& world, int player) {
  const Village& village = world.players[player].village;
  facts.row("Tools made", std::to_string(village.tools_made));
  facts.row("Deaths", std::to_string(village.deaths));
  if (village.unmet() <= most_reviewed) explain_holdups(facts, world, village_jobs(world, player));
  if (!village.hamlets.empty()) explain_hamlet(facts, world.rules, village.hamlets.front());
}

}  // namespace reeve
