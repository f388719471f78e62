#include "base/spelling.hpp"

#include <numeric>
#include <set>
#include <vector>

#include "base/util.hpp"

namespace reeve {
namespace {

constexpr std::size_t longest_shown = 80;
constexpr int most_listed = 40;
constexpr int nearest_listed = 10;  ///< Of more than `most_listed`.

std::string lower_case(std::string_view name) {
  std::string text(name.substr(0, longest_shown));
  for (char& letter : text)
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return text;
}

/// Swapping two neighbours is one edit (Damerau, 1964).
int edit_distance(std::string_view a, std::string_view b) {
  std::vector<int> before(b.size() + 1);
  std::vector<int> last = before;
  std::vector<int> row = before;
  std::iota(row.begin(), row.end(), 0);
  for (int i = 0; i < count(a); ++i) {
    std::swap(before, last);
    std::swap(last, row);
    row[0] = i + 1;
    for (int j = 0; j < count(b); ++j) {
      row[j + 1] = std::min({last[j] + (a[i] == b[j] ? 0 : 1), last[j + 1] + 1, row[j] + 1});
      if (i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j])
        row[j + 1] = std::min(row[j + 1], before[j - 1] + 1);
    }
  }
  return row.back();
}

/// More would make one word of another, as two make "rate" of "name".
int slips_allowed(int letters) { return letters < 3 ? 0 : letters < 7 ? 1 : letters < 12 ? 2 : 3; }

std::string shown_name(std::string_view name) {
  return '"' + std::string(name.substr(0, longest_shown)) + '"';
}

/// By their slips from a name, the fewest first.
std::set<std::pair<int, std::string_view>> by_likeness(std::string_view name,
                                                       std::span<const std::string> known) {
  const std::string wanted = lower_case(name);
  std::set<std::pair<int, std::string_view>> ranked;
  for (const std::string& other : known) ranked.emplace(edit_distance(wanted, lower_case(other)), other);
  return ranked;
}

}  // namespace

std::optional<std::string> near_miss(std::string_view name, std::span<const std::string> known) {
  if (known.empty()) return {};
  const auto [slips, nearest] = *by_likeness(name, known).begin();
  if (slips > slips_allowed(std::max(count(name), count(nearest)))) return {};
  return std::string(nearest);
}

std::string unknown_name(std::string_view kind, std::string_view name, std::span<const std::string> known) {
  std::string message = "unknown " + std::string(kind) + " " + shown_name(name);
  if (known.empty()) return message;
  if (const std::optional<std::string> meant = near_miss(name, known))
    return message + "; did you mean " + shown_name(*meant) + "?";
  const auto ranked = by_likeness(name, known);
  const bool many = count(ranked) > most_listed;
  std::set<std::string_view> listed;
  for (const auto& [distance, other] : ranked) {
    if (!many || count(listed) < nearest_listed) listed.insert(other);
  }
  message +=
      many ? "; the nearest of " + std::to_string(ranked.size()) + " choices are " : "; the choices are ";
  for (const std::string_view other : listed)
    message += (other == *listed.begin() ? "" : ", ") + shown_name(other);
  return message;
}

}  // namespace reeve
