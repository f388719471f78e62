#include "io/freeciv/live/ledger.hpp"

#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/util.hpp"

namespace reeve::freeciv::live {
namespace {

constexpr std::size_t longest_piece = 400;  // The console cuts a line at about a thousand bytes.

/// What lies between a mark and the next `end`.
std::string_view part_after(std::string_view text, const std::string& mark, char end) {
  const std::size_t start = text.find(mark);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + mark.size());
  return text.substr(0, text.find(end));
}

}  // namespace

std::vector<int> numbers_in(std::string_view text) {
  std::vector<int> numbers;
  for (std::size_t at = 0; (at = text.find_first_not_of(", ", at)) != std::string_view::npos;) {
    const auto [end, problem] =
        std::from_chars(text.data() + at, text.data() + text.size(), numbers.emplace_back());
    if (problem != std::errc{}) return {};
    at = end - text.data();
  }
  return numbers;
}

bool are_weights(const std::vector<int>& numbers) {
  const auto fits = [](int weight) { return weight >= -greatest_weight && weight <= greatest_weight; };
  return numbers.size() == 3 && std::ranges::all_of(numbers, fits);
}

Ledger Ledger::read(const SectionFile& save) {
  const Record* script = save.find("script");
  const Value* variables = script == nullptr ? nullptr : script->find("vars");
  if (variables == nullptr) return {};
  const std::string_view text = part_after(variables->raw, fmt::format("{}=\"", ledger_variable), '"');
  const auto numbers = [&](const char* key) {
    return numbers_in(part_after(text, key + std::string(":"), ';'));
  };
  Ledger ledger;
  for (const int unit : numbers("units")) ledger.units.insert(unit);
  const std::vector<int> places = numbers("locked");
  for (int i = 0; i + 1 < count(places); i += 2) ledger.locked.insert({places[i], places[i + 1]});
  if (are_weights(numbers("weights"))) ledger.weights = numbers("weights");
  ledger.replace = numbers("replace") == std::vector{1};
  return ledger;
}

void Ledger::steer(const Atlas& atlas, WorkerPolicy& policy) const {
  if (!weights.empty()) std::ranges::copy(weights, policy.weights.emplace().begin());
  for (const Tile tile : locked) {
    if (tile.x >= 0 && tile.x < atlas.columns() && tile.y >= 0 && tile.y < atlas.rows())
      policy.locked.push_back(atlas.tile(tile));
  }
}

std::vector<std::string> Ledger::commands() const {
  std::vector<int> places;
  for (const Tile tile : locked) places.insert(places.end(), {tile.x, tile.y});
  const std::string text = fmt::format("units:{};locked:{};weights:{};replace:{:d};", fmt::join(units, ","),
                                       fmt::join(places, ","), fmt::join(weights, ","), replace);
  std::vector<std::string> lines;
  for (std::size_t at = 0; at < text.size(); at += longest_piece) {
    lines.push_back(fmt::format("lua cmd {}={}'{}'", ledger_variable,
                                at == 0 ? "" : fmt::format("{}..", ledger_variable),
                                text.substr(at, longest_piece)));
  }
  return lines;
}

}  // namespace reeve::freeciv::live
