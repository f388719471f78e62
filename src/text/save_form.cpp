#include "text/save_form.hpp"

#include "base/util.hpp"
#include "reeve/text/game.hpp"

namespace reeve {
namespace {

constexpr int save_format = 2;

void save_form(Form& form, World& world) {
  form.format(save_format);
  for (const char* key : {"rules", "map", "players", "player", "next_id"}) form.require(key);
  header_fields(form, world);
  form.table("rules", [&](Form& table) { rules_form(table, world.rules); });
  world_fields(form, world);
}

}  // namespace

bool is_save(const Node& document) {
  const Node* rules = document.find("rules");
  return document.find("checksum") != nullptr || !kind_of(document).empty() ||
         (rules != nullptr && rules->kind == Node::Kind::table);
}

Result<World> read_save(const Node& document, std::string_view text, const std::string& file) {
  if (const std::string kind = kind_of(document); !kind.empty())
    return Error{"this is no game, but " + kind + " saved alone, which `reeve step` and `reeve-view` open",
                 file, document.find("kind")->line};
  World world({}, {});
  REEVE_TRY(read_sealed(document, text, file, save_format, [&](Form& form) { save_form(form, world); }));
  if (const Result<> sound = check(world); !sound) return Error{sound.error().cause, file};
  return world;
}

Result<World> parse_save(std::string_view text, const std::string& file) {
  const Result<Node> document = parse_saved_document(text, file);
  REEVE_TRY(document);
  return read_save(*document, text, file);
}

std::string save_text(const World& world) {
  World bound = world;
  return sealed_text("A game", [&](Form& form) { save_form(form, bound); });
}

}  // namespace reeve
