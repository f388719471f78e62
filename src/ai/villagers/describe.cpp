#include "base/util.hpp"
#include "reeve/ai/villagers.hpp"
#include "world/village.hpp"

namespace reeve {
namespace {

std::string with_article(const std::string& name) {
  return (name.find_first_of("aeiou") == 0 ? "an " : "a ") + name;
}

std::string building_name(const Rules& rules, int building) {
  return with_article(rules.features[rules.village.buildings[building].feature].name);
}

std::string doing(const Rules& rules, const Errand& errand) {
  if (errand.deed == Deed::build) return "building " + building_name(rules, errand.what);
  if (errand.deed == Deed::use) {
    const std::string& words = rules.village.practices[errand.what].doing;
    return words.empty() ? rules.recipes.recipes[errand.what].name : words;
  }
  const std::string goods = std::to_string(errand.count) + " " + rules.recipes.items[errand.what];
  if (errand.deed == Deed::take) return "taking " + goods + " from the store";
  return (errand.deed == Deed::put ? "delivering " : "dropping ") + goods;
}

std::string goal(const World& world, const Unit& villager, const Purpose& purpose) {
  const Rules& rules = world.rules;
  if (purpose.motive == Motive::building) return building_name(rules, purpose.which);
  if (purpose.motive == Motive::need) return rules.village.needs[purpose.which].name;
  const Hamlet* hamlet = hamlet_of(world, villager);
  if (purpose.motive == Motive::tidying || hamlet == nullptr) return "the store";
  return std::to_string(count_of(hamlet->targets, purpose.which)) + " " + rules.recipes.items[purpose.which];
}

}  // namespace

std::string describe_villager(const World& world, const Unit& villager) {
  const Agenda* agenda = agenda_of(world, villager);
  if (agenda != nullptr && agenda->frontier)
    return agenda->lacking ? "exploring, for what would keep it alive" : "exploring, for work";
  if (agenda == nullptr || agenda->errands.empty()) {
    return agenda == nullptr || agenda->seek_on <= world.turn ? "looking for work"
                                                              : "idle, with nothing left that it can do";
  }
  const Errand& errand = agenda->errands.front();
  std::string words = doing(world.rules, errand);
  if (errand.deed == Deed::build) return words;
  for (const int item : errand.purpose.through) {
    if (item >= 0) words += ", for " + with_article(world.rules.recipes.items[item]);
  }
  return words + ", for " + goal(world, villager, errand.purpose);
}

}  // namespace reeve
