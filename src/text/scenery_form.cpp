#include <charconv>
#include <cstdio>

#include "text/forms.hpp"

namespace reeve {
namespace {

void colour_form(Form& form, std::uint32_t& colour) {
  std::array<char, 12> digits{};
  std::snprintf(digits.data(), digits.size(), "#%06x", colour);
  std::string text = digits.data();
  form.text("colour", text);
  if (!form.reading()) return;
  const char* end = text.data() + text.size();
  if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, colour, 16).ptr != end) {
    form.refuse("colour", "\"" + text + "\" is not a colour: write one as in \"#7fb24a\"");
  }
}

}  // namespace

void look_form(Form& form, Look& look) {
  form.table("look", [&](Form& table) {
    colour_form(table, look.colour);
    table.choice(
        "symbol", look.symbol,
        {"symbol",
         {"none",    "water",  "grass",   "dunes",   "snow",     "marsh",   "trees",   "palms", "hills",
          "peaks",   "river",  "road",    "rails",   "field",    "mine",    "fort",    "spot",  "tree",
          "rock",    "bush",   "sticks",  "pebbles", "well",     "crates",  "hut",     "fire",  "worker",
          "settler", "boat",   "soldier", "tank",    "aircraft", "gun",     "fish",    "herd",  "grain",
          "fruit",   "ore",    "nets",    "fence",   "orchard",  "cottage", "houses",  "mill",  "rampart",
          "gate",    "dock",   "bricks",  "door",    "boards",   "bed",     "blanket", "bench", "furrows",
          "crop",    "archer", "rider",   "flag"}});
  });
}

void habitat_form(Form& form, Habitat& habitat) {
  form.table("habitat", [&](Form& table) {
    table.choice(
        "zone", habitat.zone,
        {"zone",
         {"none", "sea", "coast", "lake", "lowland", "cover", "upland", "peak", "river", "scattered"}});
    table.number("share", habitat.share, 0, 100);
    table.number("warmth", habitat.warmth, 0, 100);
    table.number("wetness", habitat.wetness, 0, 100);
  });
}

}  // namespace reeve
