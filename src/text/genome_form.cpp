// The genome file. docs/commanders.md is its reference.
#include "base/spelling.hpp"
#include "reeve/text/genome.hpp"
#include "text/content.hpp"
#include "text/war_form.hpp"
#include "world/war/genome.hpp"

namespace reeve {
namespace {

constexpr int genome_format = 1;

/// The place of a word among some names; 0, with a mistake reported at the node, if it is not there.
int look_up(Form& form, const Node& node, std::string_view word, const Names& names) {
  const auto found = std::ranges::find(names.words, word);
  if (node.kind != Node::Kind::text) form.refuse_at(node, "each " + names.kind + " must be text in quotes");
  if (found == names.words.end()) form.refuse_at(node, unknown_name(names.kind, word, names.words));
  return form.failed() ? 0 : static_cast<int>(found - names.words.begin());
}

Action action_in(Form& form, const Node& node) {
  constexpr std::size_t bits = 5;
  if (node.text.size() != bits || node.text.find_first_not_of("01") != std::string::npos)
    return static_cast<Action>(look_up(form, node, node.text, {"action", war::action_names()}));
  int code = 0;
  for (const char digit : node.text) code = code * 2 + (digit - '0');
  return static_cast<Action>(code);
}

std::vector<std::string> words_for(const std::vector<Action>& actions) {
  const std::vector<std::string> names = war::action_names();
  std::vector<std::string> words;
  words.reserve(actions.size());
  for (const Action action : actions) words.push_back(names[static_cast<int>(action)]);
  return words;
}

void read_senses(Form& form, const Node& list, Genome::Rule& rule) {
  const Names senses{"sense", war::sense_names()};
  for (const Node& item : list.items) {
    const bool negated = item.text.starts_with('!');
    const int sense = look_up(form, item, std::string_view(item.text).substr(negated ? 1 : 0), senses);
    (negated ? rule.unless : rule.when) |= only(sense);
  }
}

void genome_rule_form(Form& form, Genome::Rule& rule) {
  if (!form.reading()) {
    std::vector<std::string> senses = war::conditions_of(rule);
    std::vector<std::string> actions = words_for(rule.actions);
    form.texts("when", senses);
    return form.texts("do", actions);
  }
  if (const Node* senses = form.take("when", Node::Kind::list)) read_senses(form, *senses, rule);
  form.require("do");
  const Node* actions = form.take("do", Node::Kind::list);
  if (actions == nullptr) return;
  for (const Node& item : actions->items) rule.actions.push_back(action_in(form, item));
  if (rule.actions.empty() || count(rule.actions) > war::most_actions)
    form.refuse("do",
                "\"do\" needs from one to five actions, and has " + std::to_string(rule.actions.size()));
}

std::string toml_list(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "\"" : ", \"") + word + "\"";
  return "[" + text + "]";
}

}  // namespace

void genome_form(Form& form, Genome& genome) {
  form.text("name", genome.name);
  for (const war::Gene& gene : war::genes) form.number(gene.name, genome.*gene.value, gene.low, gene.high);
  form.number("whim", genome.whim, 0, 100);
  if (!form.reading()) form.choice("default", genome.fallback, {"action", war::action_names()});
  if (const Node* action = form.take("default", Node::Kind::text)) genome.fallback = action_in(form, *action);
  form.list("rule", genome.rules, war::most_rules, genome_rule_form);
}

void Form::genome(Genome& genome) { genome_form(*this, genome); }

Result<Genome> parse_genome(std::string_view text, const std::string& file) {
  const Result<Node> document = parse_toml(text, file);
  REEVE_TRY(document);
  Genome genome;
  REEVE_TRY(Form::read(*document, file, [&](Form& form) {
    form.format(genome_format);
    genome_form(form, genome);
  }));
  return genome;
}

/// The TOML library would sort the keys, and so put each rule's actions before its senses.
std::string genome_text(const Genome& genome) {
  std::string name = genome.name;
  std::string text = to_toml(Form::write([&](Form& form) {
    form.format(genome_format);
    form.text("name", name);
  }));
  for (const war::Gene& gene : war::genes)
    text += gene.name + (" = " + std::to_string(genome.*gene.value)) + "\n";
  if (genome.whim != 0) text += "whim = " + std::to_string(genome.whim) + "\n";
  text += "default = \"" + words_for({genome.fallback})[0] + "\"\n";
  for (const Genome::Rule& rule : genome.rules) {
    text += "\n[[rule]]\nwhen = " + toml_list(war::conditions_of(rule)) +
            "\ndo = " + toml_list(words_for(rule.actions)) + "\n";
  }
  return text;
}

Result<Genome> builtin_genome(std::string_view name) {
  const Result<std::string_view> text = content_text("commanders", name);
  REEVE_TRY(text);
  return parse_genome(*text, std::string(name));
}

}  // namespace reeve
