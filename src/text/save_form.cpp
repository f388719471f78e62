#include "text/save_form.hpp"

#include "base/util.hpp"
#include "reeve/text/game.hpp"

namespace reeve {
namespace {

constexpr int save_format = 2;
constexpr const char* save_title = "# A game saved by Reeve.";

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

void save_form(Form& form, World& world) {
  form.format(save_format);
  for (const char* key : {"rules", "map", "players", "player", "next_id"}) form.require(key);
  header_fields(form, world);
  form.table("rules", [&](Form& table) { rules_form(table, world.rules); });
  world_fields(form, world);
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
