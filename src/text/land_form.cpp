// A saved map: a list of each kind of land that occurs, and rows of runs such as "0*12 3 1*2" that index it.
#include <charconv>
#include <map>
#include <sstream>

#include "text/form.hpp"

namespace reeve {
namespace {

std::vector<std::string> encode(const Layer<Land>& tiles, const Grid& grid, std::vector<Land>& kinds) {
  std::map<Land, int> numbers;
  std::vector<std::string> rows(grid.height());
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0, run = 0; x < grid.width(); x += run) {
      const Land& land = tiles[Tile{x, y}];
      for (run = 1; x + run < grid.width() && tiles[Tile{x + run, y}] == land;) ++run;
      const auto [entry, added] = numbers.emplace(land, count(kinds));
      if (added) kinds.push_back(land);
      rows[y] +=
          (x > 0 ? " " : "") + std::to_string(entry->second) + (run > 1 ? "*" + std::to_string(run) : "");
    }
  }
  return rows;
}

Result<> decode(const std::string& row, const std::vector<Land>& kinds, int y, const Grid& grid,
                Layer<Land>& tiles) {
  std::istringstream words(row);
  int x = 0;
  for (std::string word; words >> word;) {
    const char* end = word.data() + word.size();
    int kind = -1;
    int run = 1;
    std::from_chars_result read = std::from_chars(word.data(), end, kind);
    if (read.ptr != end && *read.ptr == '*') read = std::from_chars(read.ptr + 1, end, run);
    if (read.ptr != end || read.ec != std::errc{} || kind < 0 || kind >= count(kinds) || run < 1) {
      return Error{"\"" + word + "\" is not a run of a kind of land from 0 to " +
                   std::to_string(count(kinds) - 1)};
    }
    if (run > grid.width() - x) return Error{"this row is longer than the map's width"};
    for (; run > 0; --run) tiles[Tile{x++, y}] = kinds[kind];
  }
  if (x < grid.width()) return Error{"this row is shorter than the map's width"};
  return {};
}

void read_rows(Form& form, const std::vector<Land>& kinds, const Grid& grid, Layer<Land>& tiles) {
  form.require("rows");
  const Node* rows = form.take("rows", Node::Kind::list);
  if (rows == nullptr) return;
  if (count(rows->items) != grid.height())
    return form.refuse("rows", "the number of rows is not the map's height");
  tiles = Layer<Land>(grid);
  for (int y = 0; y < grid.height(); ++y) {
    const Result<> row = decode(rows->items[y].text, kinds, y, grid, tiles);
    if (!row) return form.refuse_at(rows->items[y], row.error().cause);
  }
}

}  // namespace

void Form::land(Layer<Land>& tiles, const Grid& grid, const std::function<void(Fields&, Land&)>& body) {
  std::vector<Land> kinds;
  if (!reading()) {
    std::vector<std::string> rows = encode(tiles, grid, kinds);
    texts("rows", rows);
  }
  list("land", kinds, grid.size(), body);
  if (reading()) read_rows(*this, kinds, grid, tiles);
}

}  // namespace reeve
