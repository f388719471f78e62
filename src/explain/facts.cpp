#include "explain/facts.hpp"

namespace reeve {

std::string filled_with(std::string_view pattern, std::initializer_list<std::string> values) {
  std::string text;
  for (const std::string& value : values) {
    const std::size_t gap = pattern.find("{}");
    REEVE_ASSERT(gap != std::string_view::npos);
    text.append(pattern.substr(0, gap)).append(value);
    pattern.remove_prefix(gap + 2);
  }
  return text.append(pattern);
}

void append_word(std::string& list, const std::string& word) { list += (list.empty() ? "" : ", ") + word; }

void Facts::heading(std::string words, draw::Colour colour) {
  if (!words.empty() && words[0] >= 'a' && words[0] <= 'z')
    words[0] = static_cast<char>(words[0] - 'a' + 'A');
  lines.push_back({.kind = Fact::Kind::heading, .label = std::move(words), .colour = colour});
}

void Facts::row(std::string label, std::string value) {
  lines.push_back({Fact::Kind::row, std::move(label), std::move(value)});
}

void Facts::sentence(std::string words, std::string aside) {
  lines.push_back({Fact::Kind::sentence, std::move(words), std::move(aside)});
}

void Facts::bar(std::string label, std::int64_t part, std::int64_t whole, draw::Colour colour) {
  const float share = static_cast<float>(part) / static_cast<float>(std::max<std::int64_t>(whole, 1));
  lines.push_back({Fact::Kind::bar, std::move(label), filled("{} of {}", part, whole), share, colour});
}

std::string facts_text(const Facts& facts) {
  std::string text;
  for (const Fact& fact : facts.lines) {
    text += (fact.kind == Fact::Kind::heading ? "" : "  ") + fact.label;
    text += (fact.value.empty() ? "" : "\t") + fact.value + "\n";
  }
  return text;
}

}  // namespace reeve
