#include "text/save_form.hpp"

#include "base/util.hpp"
#include "reeve/text/game.hpp"
#include "text/empire_forms.hpp"
#include "text/scout_form.hpp"
#include "text/traffic_form.hpp"
#include "text/village_form.hpp"
#include "text/war_form.hpp"

namespace reeve {
namespace {

constexpr int save_format = 1;
constexpr const char* save_title = "# A game saved by Reeve.";
constexpr std::int64_t largest_sum = highest >> 20;
constexpr int last_turn = 2'000'000'000;

/// Of everything but white space, which editors and version control may change.
std::string checksum(std::string_view text) {
  std::uint64_t sum = 0;
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) > ' ') sum = mix(sum, static_cast<unsigned char>(letter));
  }
  return std::to_string(sum);
}

std::string_view after_line(std::string_view text, int line) {
  for (; line > 0; --line) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return text;
}

/// Describes the parts of a world whose rules are known.
struct WorldForm {
  World& world;
  Vocabulary names{world.rules};
  Names aims{
      "aim",
      {"go", "work", "settle", "travel", "board", "land", "call", "wait", "attack", "guard", "construct"}};
  Names reasons{"reason",
                {"ordered", "output", "prepares", "shortcut", "link", "finishing", "home", "danger",
                 "passenger", "explore"}};

  void task(Form& form, Task& task) const {
    form.choice("aim", task.aim, aims);
    form.tile("tile", task.tile, world.grid);
    if (task.aim == Aim::work) form.require("job");
    form.choice("job", task.job, names.jobs);
    form.choice("terrain", task.terrain, names.terrains);
    form.number("arrive", task.arrive, 0, last_turn);
    form.number("finish", task.finish, 0, last_turn);
    form.choice("why", task.reason.why, reasons);
    form.id("unit", task.unit);
    if (task.aim == Aim::construct) facility_form(form, task.facility);
    form.id("city", task.reason.city);
    form.number("worth", task.reason.worth, lowest, highest);
  }

  /// What units and cities share.
  template <class Thing>
  void identity(Form& form, Thing& thing, const std::vector<Thing>& all) const {
    form.require("id");
    form.id("id", thing.id);
    if (&thing != all.data() && thing.id <= (&thing - 1)->id)
      form.refuse("id", "each id must be above the one before");
    if (thing.id.value >= world.next_id) form.refuse("id", "an id must be below next_id");
    form.number("owner", thing.owner, 0, count(world.players) - 1);
    form.tile("tile", thing.tile, world.grid);
  }

  void unit(Form& form, Unit& unit) const {
    identity(form, unit, world.units);
    form.require("type");
    form.choice("type", unit.type, names.units);
    form.id("home", unit.home);
    form.number("spent", unit.spent, 0, 1'000'000);
    form.choice("job", unit.job, names.jobs);
    form.number("progress", unit.progress, 0, 10'000'000);
    form.id("aboard", unit.aboard);
    form.flag("automated", unit.automated);
    if (form.reading() || unit.patrols) form.flag("patrols", unit.patrols);
    villager_form(form, unit, world.rules);
    if (form.reading() || unit.wounds != 0) form.number("wounds", unit.wounds, 0, 10'000);
    form.id("target", unit.target);
    form.list("task", unit.tasks, 100'000, [&](Form& entry, Task& one) { task(entry, one); });
  }

  void city(Form& form, City& city) const {
    identity(form, city, world.cities);
    form.text("name", city.name);
    form.number("size", city.size, 1, 1000);
    form.number("food", city.food, 0, 100'000'000);
    form.number("upkeep", city.upkeep, 0, 1'000'000);
    form.numbers("reserve", city.reserve, 0, 100'000'000);
    form.number("ready_on", city.ready_on, 0, last_turn);
    form.tiles("worked", city.worked, world.grid);
    form.set("traits", city.traits, names.traits);
    weights_form(form, "weights", city.weights, names);
    weights_form(form, "taste", city.taste, names);
    form.optional("max_size", city.max_size, [&](int& size) { form.number("max_size", size, 1, 1000); });
    form.optional("max_worked", city.max_worked,
                  [&](int& tiles) { form.number("max_worked", tiles, 0, 1000); });
  }

  void tally(Form& form, Tally& tally) const {
    const auto sums = [&](std::string_view key, auto& values, const Names& kinds) {
      form.table(key, [&](Form& table) {
        for (int i = 0; i < count(kinds.words); ++i)
          table.number(kinds.words[i], values[i], -largest_sum, largest_sum);
      });
    };
    sums("yields", tally.yields, names.yields);
    sums("jobs", tally.jobs, names.jobs);
    form.number("working", tally.working, 0, largest_sum);
    form.number("walking", tally.walking, 0, largest_sum);
    form.number("idle", tally.idle, 0, largest_sum);
    form.number("waypoints", tally.waypoints, 0, largest_sum);
  }

  void notes(Form& form, WorkerNotes& notes) const {
    form.number("routed_on", notes.routed_on, -1, last_turn);
    form.number("routed_cities", notes.routed_cities, 0, world.grid.size());
    form.list("road", notes.roads, world.grid.size(), [&](Form& entry, RoadTile& road) {
      entry.tile("tile", road.tile, world.grid);
      entry.number("worth", road.worth, 0, std::numeric_limits<int>::max());
    });
  }

  void player(Form& form, Player& player) const {
    Names seats{"player", {}};
    for (int i = 0; i < count(world.players); ++i) seats.words.push_back(std::to_string(i));
    form.text("name", player.name);
    form.set("traits", player.traits, names.traits);
    form.set("allies", player.allies, seats);
    form.set("enemies", player.enemies, seats);
    form.id("capital", player.capital);
    form.table("workers", [&](Form& table) { policy_form(table, player.workers, names, world.grid); });
    form.table("empire", [&](Form& table) { empire_form(table, player.empire); });
    chart_form(form, player.chart, world, names);
    scouts_form(form, player.scouts, world.grid);
    village_form(form, player.village, world);
    side_form(form, player.side, world, names);
    form.table("tally", [&](Form& table) { tally(table, player.tally); });
    form.table("worker_notes", [&](Form& table) { notes(table, player.worker_notes); });
  }
};

void save_form(Form& form, World& world) {
  form.format(save_format);
  for (const char* key : {"rules", "map", "players", "player", "next_id"}) form.require(key);
  form.number("turn", world.turn, 0, last_turn / 2);
  form.number("next_id", world.next_id, 0, highest);
  form.number("random", world.random.state, lowest, highest);
  int players = count(world.players);
  form.number("players", players, 1, limits::players);
  world.players.resize(players);
  form.table("rules", [&](Form& table) { rules_form(table, world.rules); });
  const WorldForm parts{world};
  form.table("map", [&](Form& table) { land_form(table, world, parts.names); });
  form.list("player", world.players, limits::players,
            [&](Form& entry, Player& player) { parts.player(entry, player); });
  if (count(world.players) != players)
    form.refuse("players", "\"players\" is not the number of [[player]] entries");
  harvests_form(form, world);
  structures_form(form, world);
  form.list("city", world.cities, world.grid.size(),
            [&](Form& entry, City& city) { parts.city(entry, city); });
  form.list("unit", world.units, limits::units, [&](Form& entry, Unit& unit) { parts.unit(entry, unit); });
  form.list("traffic", world.traffic, limits::kinds,
            [&](Form& entry, TrafficState& state) { traffic_form(entry, state, world.grid); });
}

Error damaged(const Error& error) { return {"the save is damaged: " + error.cause, error.file, error.line}; }

}  // namespace

Result<Node> parse_game_document(std::string_view text, const std::string& file) {
  Result<Node> document = parse_toml(text, file);
  if (!document && text.find(save_title) != std::string_view::npos) return damaged(document.error());
  return document;
}

bool is_save(const Node& document) {
  const Node* rules = document.find("rules");
  return document.find("checksum") != nullptr || (rules != nullptr && rules->kind == Node::Kind::table);
}

Result<World> read_save(const Node& document, std::string_view text, const std::string& file) {
  World world({}, {});
  const Node* stated = nullptr;
  const Result<> read = Form::read(document, file, [&](Form& form) {
    stated = form.take("checksum", Node::Kind::text);
    save_form(form, world);
  });
  const Node* format = document.find("format");
  const bool later = format != nullptr && format->number > save_format;
  if (!later && stated != nullptr && stated->text != checksum(after_line(text, stated->line))) {
    return damaged(
        read ? Error{"it does not match its checksum. If you edited it, delete this line", file, stated->line}
             : read.error());
  }
  REEVE_TRY(read);
  if (const Result<> sound = check(world); !sound) return Error{sound.error().cause, file};
  return world;
}

Result<World> parse_save(std::string_view text, const std::string& file) {
  const Result<Node> document = parse_game_document(text, file);
  REEVE_TRY(document);
  return read_save(*document, text, file);
}

std::string save_text(const World& world) {
  World bound = world;
  const std::string body = to_toml(Form::write([&](Form& form) { save_form(form, bound); }));
  return save_title + ("\nchecksum = \"" + checksum(body) + "\"\n") + body;
}

}  // namespace reeve
