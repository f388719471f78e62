// The genome file. docs/commanders.md is its reference.
#include <charconv>

#include "base/spelling.hpp"
#include "reeve/text/genome.hpp"
#include "text/content.hpp"
#include "text/war_form.hpp"
#include "world/war/genome.hpp"

namespace reeve {
namespace {

constexpr int genome_format = 2;

/// One that the first format can hold is written in that, so that earlier releases read it.
int format_for(const Genome& genome) {
  const Genome usual;
  const auto is_tuned = [&](const war::Gene& gene) { return genome.*gene.value != usual.*gene.value; };
  const auto is_new = [](Action action) { return action > Action::nothing; };
  const auto has_new_words = [&](const Genome::Rule& rule) {
    return (rule.when | rule.unless) >> war::first_sense_kinds != 0 ||
           std::ranges::any_of(rule.actions, is_new);
  };
  const bool later = !genome.types.empty() || is_new(genome.fallback) ||
                     std::ranges::any_of(war::roster_genes, is_tuned) ||
                     std::ranges::any_of(genome.rules, has_new_words);
  return later ? genome_format : 1;
}

/// The place of a word among some names; 0, with a mistake reported at the node, if it is not there.
int look_up(Form& form, const Node& node, std::string_view word, const Names& names) {
  const auto found = std::ranges::find(names.words, word);
  if (node.kind != Node::Kind::text) form.refuse_at(node, "each " + names.kind + " must be text in quotes");
  if (found == names.words.end()) form.refuse_at(node, unknown_name(names.kind, word, names.words));
  return form.failed() ? 0 : static_cast<int>(found - names.words.begin());
}

int type_in(Form& form, const Node& node, std::string_view name, Genome& genome) {
  if (name.empty()) form.refuse_at(node, "\"" + node.text + "\" needs the name of a unit type");
  if (count(genome.types) == limits::kinds && !contains(genome.types, name))
    form.refuse_at(node, "it names more unit types than the limit of 64");
  return form.failed() ? 0 : war::mention(genome, name);
}

Action action_in(Form& form, const Node& node, Genome& genome) {
  constexpr std::size_t bits = 5;
  constexpr std::string_view make = "make:";
  if (node.text.starts_with(make) || node.text == "make")
    return war::make_named(
        type_in(form, node, node.text.substr(std::min(make.size(), node.text.size())), genome));
  if (node.text.starts_with("make-") && !contains(war::action_names(), node.text)) {
    form.refuse_at(node, unknown_name("action", node.text, war::action_names()) +
                             "; a type of your own is made by \"make:TYPE\"");
  }
  if (node.text.size() != bits || node.text.find_first_not_of("01") != std::string::npos)
    return static_cast<Action>(look_up(form, node, node.text, {"action", war::action_names()}));
  int code = 0;
  for (const char digit : node.text) code = code * 2 + (digit - '0');
  return static_cast<Action>(code);
}

std::vector<std::string> words_for(const Genome& genome, const std::vector<Action>& actions) {
  std::vector<std::string> words;
  words.reserve(actions.size());
  for (const Action action : actions) words.push_back(war::word_for(genome, action));
  return words;
}

/// "archer < 4", or "enemy knight >= 2".
Genome::Rule::Count count_in(Form& form, const Node& node, Genome& genome) {
  constexpr std::string_view enemy = "enemy ";
  std::string_view text = node.text;
  Genome::Rule::Count tally{.enemy = text.starts_with(enemy)};
  text.remove_prefix(tally.enemy ? enemy.size() : 0);
  tally.fewer = text.find(" >= ") == std::string_view::npos;
  const std::string_view sign = tally.fewer ? " < " : " >= ";
  const std::size_t place = text.rfind(sign);
  const std::string_view digits = place == std::string_view::npos ? "" : text.substr(place + sign.size());
  const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), tally.number);
  if (fault != std::errc{} || end != digits.data() + digits.size() || tally.number < 0 ||
      tally.number > limits::units || text.starts_with('!'))
    form.refuse_at(
        node, R"(a count is written as "archer < 4" or "enemy knight >= 2", with the spaces, and not ")" +
                  node.text + "\"");
  tally.type = type_in(form, node, text.substr(0, place), genome);
  return tally;
}

void read_senses(Form& form, const Node& list, Genome::Rule& rule, Genome& genome) {
  const Names senses{"sense", war::sense_names()};
  for (const Node& item : list.items) {
    if (item.text.find_first_of("<>=") != std::string::npos) {
      rule.counts.push_back(count_in(form, item, genome));
      if (count(rule.counts) > war::most_counts) form.refuse_at(item, "a rule may have up to eight counts");
      continue;
    }
    const bool negated = item.text.starts_with('!');
    const int sense = look_up(form, item, std::string_view(item.text).substr(negated ? 1 : 0), senses);
    (negated ? rule.unless : rule.when) |= only(sense);
  }
}

void genome_rule_form(Form& form, Genome::Rule& rule, Genome& genome) {
  if (!form.reading()) {
    std::vector<std::string> senses = war::conditions_of(genome, rule);
    std::vector<std::string> actions = words_for(genome, rule.actions);
    form.texts("when", senses);
    return form.texts("do", actions);
  }
  if (const Node* senses = form.take("when", Node::Kind::list)) read_senses(form, *senses, rule, genome);
  form.require("do");
  const Node* actions = form.take("do", Node::Kind::list);
  if (actions == nullptr) return;
  for (const Node& item : actions->items) rule.actions.push_back(action_in(form, item, genome));
  if (rule.actions.empty() || count(rule.actions) > war::most_actions)
    form.refuse("do",
                "\"do\" needs from one to five actions, and has " + std::to_string(rule.actions.size()));
}

/// A type's name may hold anything, so the TOML library does the quoting.
std::string toml_word(std::string word) {
  const std::string line = to_toml(Form::write([&](Form& form) { form.text("w", word); }));
  const std::size_t first = line.find_first_of("\"'");
  return line.substr(first, line.find_last_of("\"'") + 1 - first);
}

std::string toml_list(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : ", ") + toml_word(word);
  return "[" + text + "]";
}

}  // namespace

void genome_form(Form& form, Genome& genome) {
  const Genome usual;
  form.text("name", genome.name);
  for (const war::Gene& gene : war::genes) form.number(gene.name, genome.*gene.value, gene.low, gene.high);
  for (const war::Gene& gene : war::roster_genes) {
    if (form.wants(genome.*gene.value != usual.*gene.value))
      form.number(gene.name, genome.*gene.value, gene.low, gene.high);
  }
  form.number("whim", genome.whim, 0, 100);
  // A save keeps their order, which the actions' numbers depend on.
  form.texts("types", genome.types);
  if (count(genome.types) > limits::kinds)
    form.refuse("types", "it names more unit types than the limit of 64");
  if (!form.reading()) {
    std::string word = war::word_for(genome, genome.fallback);
    form.text("default", word);
  }
  if (const Node* action = form.take("default", Node::Kind::text))
    genome.fallback = action_in(form, *action, genome);
  form.list("rule", genome.rules, war::most_rules,
            [&](Form& entry, Genome::Rule& rule) { genome_rule_form(entry, rule, genome); });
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
    form.format(format_for(genome));
    form.text("name", name);
  }));
  for (const war::Gene& gene : war::genes)
    text += gene.name + (" = " + std::to_string(genome.*gene.value)) + "\n";
  const Genome usual;
  for (const war::Gene& gene : war::roster_genes) {
    if (genome.*gene.value != usual.*gene.value)
      text += gene.name + (" = " + std::to_string(genome.*gene.value)) + "\n";
  }
  if (genome.whim != 0) text += "whim = " + std::to_string(genome.whim) + "\n";
  text += "default = " + toml_word(war::word_for(genome, genome.fallback)) + "\n";
  for (const Genome::Rule& rule : genome.rules) {
    text += "\n[[rule]]\nwhen = " + toml_list(war::conditions_of(genome, rule)) +
            "\ndo = " + toml_list(words_for(genome, rule.actions)) + "\n";
  }
  return text;
}

Result<Genome> builtin_genome(std::string_view name) {
  const Result<std::string_view> text = content_text("commanders", name);
  REEVE_TRY(text);
  return parse_genome(*text, std::string(name));
}

}  // namespace reeve
