#include "text/extends.hpp"

#include "text/forms.hpp"

namespace reeve {
namespace {

void set_key(Node& table, Node item) {
  std::erase_if(table.items, [&](const Node& old) { return old.key == item.key; });
  table.items.push_back(std::move(item));
}

void set_keys(Node& table, Node changes) {
  table.line = changes.line;
  for (Node& item : changes.items) set_key(table, std::move(item));
}

/// An entry changes the base's entry of the same name, and any other is added.
void add_entries(Node& list, Node entries) {
  for (Node& entry : entries.items) {
    const Node* name = entry.find("name");
    // The base's own entries have no line. Two of one name in this file stay two, to be refused as such.
    const auto namesake = std::ranges::find_if(list.items, [&](const Node& old) {
      return name != nullptr && old.line == 0 && old.find("name") != nullptr &&
             old.find("name")->text == name->text;
    });
    if (namesake == list.items.end()) {
      list.items.push_back(std::move(entry));
    } else {
      set_keys(*namesake, std::move(entry));
    }
  }
}

void add_section(Node& base, Node section) {
  const auto old = std::ranges::find(base.items, section.key, &Node::key);
  const bool alike = old != base.items.end() && old->kind == section.kind;
  if (alike && section.kind == Node::Kind::table) return set_keys(*old, std::move(section));
  if (alike && section.kind == Node::Kind::list) return add_entries(*old, std::move(section));
  set_key(base, std::move(section));
}

}  // namespace

Result<Node> with_base(Node document, const std::string& file, const RulesFinder& find_rules) {
  if (const Node* rules = document.find("rules"))
    return Error{"this is a scenario or a saved game: give a rules file", file, rules->line};
  const Node* name = document.find("extends");
  if (name == nullptr) return document;
  if (name->kind != Node::Kind::text) return Error{"\"extends\" needs text in quotes here", file, name->line};
  Result<Rules> rules = find_rules ? find_rules(name->text) : builtin_rules(name->text);
  if (!rules && rules.error().line == 0) return Error{rules.error().message(), file, name->line};
  REEVE_TRY(rules);
  Node base = Form::write([&](Form& form) { rules_form(form, *rules); });
  base.line = document.line;
  std::erase_if(base.items, [](const Node& item) { return item.key == "format"; });
  for (Node& section : document.items) {
    if (section.key != "extends") add_section(base, std::move(section));
  }
  return base;
}

}  // namespace reeve
