// What a villager is doing, and how a job stands, in English.
#include "ai/villagers/inquiry.hpp"
#include "world/fog.hpp"
#include "world/names.hpp"

namespace reeve {
namespace {

std::string with_article(const std::string& name) {
  return (name.find_first_of("aeiou") == 0 ? "an " : "a ") + name;
}

std::string building_name(const Rules& rules, int building) {
  return with_article(rules.features[rules.village.buildings[building].feature].name);
}

std::string doing(const World& world, const Unit& villager, const Errand& errand) {
  const Rules& rules = world.rules;
  if (errand.deed == Deed::build) return "building " + building_name(rules, errand.what);
  if (errand.deed == Deed::pull_down) return "pulling down " + with_article(rules.features[errand.what].name);
  if (errand.deed == Deed::use) {
    const std::string& words = rules.village.practices[errand.what].doing;
    return words.empty() ? rules.recipes.recipes[errand.what].name : words;
  }
  const std::string goods = std::to_string(errand.count) + " " + rules.recipes.items[errand.what];
  if (errand.deed != Deed::take) return (errand.deed == Deed::put ? "delivering " : "dropping ") + goods;
  const bool stored = store_at(world.players[villager.owner].village, errand.tile) != nullptr;
  return "taking " + goods + (stored ? " from the store" : " from the ground");
}

std::string goal(const World& world, const Unit& villager, const Agenda& agenda) {
  const Rules& rules = world.rules;
  const Purpose& purpose = agenda.errands.front().purpose;
  if (purpose.motive == Motive::need) return ", for " + rules.village.needs[purpose.which].name;
  if (agenda.ordered) return ", as ordered";
  switch (purpose.motive) {
    case Motive::building:
      return agenda.errands.front().deed == Deed::build ? "" : ", for " + building_name(rules, purpose.which);
    case Motive::designation: return ", to clear " + with_article(rules.features[purpose.which].name);
    case Motive::order: return ", for the order to " + rules.recipes.recipes[purpose.which].name;
    case Motive::ingredient: return ", for others who need " + rules.recipes.items[purpose.which];
    case Motive::target: break;
    default: return agenda.errands.front().deed == Deed::drop ? "" : ", for the store";
  }
  const auto delivers = [&](const Errand& errand) {
    return errand.deed == Deed::put && errand.what == purpose.which;
  };
  const auto delivery = std::ranges::find_if(agenda.errands, delivers);
  const Hamlet* store = delivery == agenda.errands.end()
                            ? nullptr
                            : store_at(world.players[villager.owner].village, delivery->tile);
  return store == nullptr ? ", for the store"
                          : ", for " + std::to_string(count_of(store->targets, purpose.which)) + " " +
                                rules.recipes.items[purpose.which];
}

/// What stands on a tile that a wall must not cut off.
std::string thing_at(const World& world, Tile tile) {
  const auto is_there = [&](const Unit& unit) { return unit.tile == tile; };
  const int feature = topmost(world.rules, world.land[tile].features);
  for (const Player& player : world.players) {
    if (site_at(player.village, tile) != nullptr && std::ranges::none_of(world.units, is_there))
      return "the site";
    if (store_at(player.village, tile) != nullptr) return "the store";
    if (on_tile(player.village.piles, tile) != nullptr) return "the pile";
  }
  if (std::ranges::any_of(world.units, is_there)) return "someone";
  return feature >= 0 ? "the " + world.rules.features[feature].name : "what is";
}

std::string root_of(const World& world, const VillageJob& job) {
  const Rules& rules = world.rules;
  const std::string feature = job.feature >= 0 ? rules.features[job.feature].name : "";
  const bool own = job.lacks.empty();
  switch (job.hindrance) {
    case Hindrance::none: return "villager " + std::to_string(job.worker.value) + " is on it";
    case Hindrance::busy: return "waiting for a villager";
    case Hindrance::nobody:
      return job.work_kind < 0 ? "nobody is free to work"
                               : "nobody may " + rules.village.work_kinds[job.work_kind].name;
    case Hindrance::unreachable:
      return feature.empty() ? "cannot be reached" : "no " + feature + " can be reached";
    case Hindrance::out_of_bounds:
      return (feature.empty() ? "it is" : "every " + feature + " is") + " outside the allowed areas";
    case Hindrance::left_alone:
      return (feature.empty() ? "it is" : "every " + feature + " is") + " to be left alone";
    case Hindrance::would_shut:
      return "it would shut in " + thing_at(world, job.other) + " at " + to_text(job.other);
    case Hindrance::no_room: return "no store has room";
    case Hindrance::no_place: return "there is no " + feature + (own ? " there" : "");
    case Hindrance::undesignated: return "no " + feature + " is designated";
    case Hindrance::growing:
      return own ? "the " + feature + " is still growing" : "no " + feature + " has grown";
    case Hindrance::in_use:
      return feature.empty() ? "others are at work there" : (own ? "the " : "every ") + feature + " is taken";
    case Hindrance::no_recipe: return own ? "no recipe does it" : "none is to spare and no recipe makes it";
    case Hindrance::too_heavy: return "it is too heavy to carry";
    case Hindrance::enough: return "there is enough, or it is on its way";
    case Hindrance::declined: return "the game declined work there";
  }
  return "";
}

std::string reason_for(const World& world, const VillageJob& job) {
  std::string words;
  if (job.obstacle >= 0) words = "the " + world.rules.features[job.obstacle].name + " is in the way, and ";
  for (const int item : job.lacks)
    words +=
        (item == job.lacks.front() ? "no " : "there is no ") + world.rules.recipes.items[item] + ", because ";
  const bool bare = job.obstacle >= 0 && job.lacks.empty() && job.feature < 0 &&
                    (job.hindrance == Hindrance::busy || job.hindrance == Hindrance::unreachable);
  return words + (bare && job.hindrance == Hindrance::busy ? "is " : "") + root_of(world, job);
}

std::string idleness(const World& world, const Unit& villager, const Agenda& agenda) {
  const Task* order = order_of(world.rules, villager);
  if (order != nullptr && order->aim == Aim::go)
    return "waiting: " + to_text(order->tile) + " cannot be reached";
  const std::optional<World> charted =
      world.players[villager.owner].chart ? std::optional(known_world(world, villager.owner)) : std::nullopt;
  const World& known = charted ? *charted : world;
  const Unit* self = known.find(villager.id);
  const std::optional<VillageJob> job =
      self != nullptr ? villagers::Inquiry(known, villager.owner).holdup_for(*self) : std::nullopt;
  if (!job) return agenda.ordered ? "waiting" : "idle, with no work left for it";
  if (job->hindrance == Hindrance::nobody && job->work_kind >= 0 && job->lacks.empty())
    return (agenda.ordered ? "waiting: it may not " : "idle: it may not ") +
           world.rules.village.work_kinds[job->work_kind].name;
  return (agenda.ordered ? "waiting to " : "idle, and cannot ") + describe_job(world, *job);
}

}  // namespace

std::string describe_villager(const World& world, const Unit& villager) {
  const Agenda* agenda = agenda_of(world, villager);
  const Task* order = order_of(world.rules, villager);
  if (!villager.automated && order == nullptr) return "drafted, and standing by";
  if (order != nullptr && (agenda == nullptr || agenda->ordered != order->tile || agenda->goal))
    return (order->aim == Aim::go ? "going to " : "going to work at ") + to_text(order->tile) +
           ", as ordered";
  if (agenda == nullptr) return "looking for work";
  if (agenda->goal) return "going back to its area";
  if (agenda->frontier)
    return agenda->lacking ? "exploring, for what would keep it alive" : "exploring, for work";
  if (agenda->errands.empty()) {
    if (agenda->seek_on >= world.turn) return idleness(world, villager, *agenda);
    return order != nullptr ? "carrying out its order" : "looking for work";
  }
  const Errand& errand = agenda->errands.front();
  std::string words = doing(world, villager, errand);
  for (const int item : errand.purpose.through) {
    if (item >= 0) words += ", for " + with_article(world.rules.recipes.items[item]);
  }
  return words + goal(world, villager, *agenda);
}

std::vector<VillageJob> village_jobs(const World& world, int player, std::optional<Tile> tile) {
  REEVE_ASSERT(player >= 0 && player < count(world.players) && (!tile || world.grid.contains(*tile)));
  if (!has_villagers(world.rules)) return {};
  if (world.players[player].chart) return village_jobs(known_world(world, player), player, tile);
  return villagers::Inquiry(world, player).jobs(tile);
}

std::string describe_job(const World& world, const VillageJob& job) {
  const Rules& rules = world.rules;
  std::string words;
  switch (job.kind) {
    case VillageJob::Kind::gather: words = "gather from the " + rules.features[job.what].name; break;
    case VillageJob::Kind::pull_down: words = "pull down the " + rules.features[job.what].name; break;
    case VillageJob::Kind::build: words = "build " + building_name(rules, job.what); break;
    case VillageJob::Kind::order: words = rules.recipes.recipes[job.what].name; break;
    case VillageJob::Kind::haul: words = "haul " + rules.recipes.items[job.what]; break;
    case VillageJob::Kind::target: words = "stock " + rules.recipes.items[job.what];
  }
  return words + " at " + to_text(job.tile) + ": " + reason_for(world, job);
}

}  // namespace reeve
