// Lays the marks of a map's tiles and objects on a grid, from the bottom layer up.
#include <set>

#include <fmt/format.h>

#include "io/fault.hpp"
#include "io/tiled/frame.hpp"
#include "io/tiled/marks.hpp"
#include "io/tiled/tiled.hpp"
#include "io/words.hpp"

namespace reeve::tiled {
namespace {

/// A few of each say enough.
void add_once(std::vector<std::string>& list, const std::string& words) {
  constexpr int most = 12;
  if (!words.empty() && count(list) < most && !contains(list, words)) list.push_back(words);
}

class Survey {
 public:
  Survey(const Map& map, Legend& legend) : map_(map), legend_(legend), frame_(map) {}

  DrawnMap finish() && {
    for (const MapLayer& layer : map_.layers) {
      stratum_ = nullptr;
      lay_tiles(layer);
    }
    for (const MapLayer& layer : map_.layers) {
      stratum_ = nullptr;
      for (const Object& object : layer.objects) lay_object(layer, object);
    }
    CostMap costs(grid_, settings(), weights());
    bar_steps(costs);
    if (conventions_.empty())
      notes_.emplace_back("found no walls, so every tile is walkable; a legend can say what blocks");
    return {std::move(costs), labels_, std::move(strata_), std::move(pieces_),
            conventions_,     notes_,  frame_.origin()};
  }

 private:
  struct Plot {
    Gates gates;
    Weight cost = plain;
    bool painted = false;
    std::uint8_t steps_barred = 0;  ///< A bit for each direction.
    std::uint16_t hazard = 0;       ///< The label that makes it a wall if the map marks none.
  };

  /// A mark, with what is worked out once for all the places that have it.
  struct Stamp {
    Mark mark;
    std::uint16_t label = 0;
    bool hazard = false;
    std::vector<Outline> shapes;  ///< About a tile's centre.
  };

  Stamp stamp_of(const Thing& thing) {
    frame_.spend(100 * (1 + count(legend_.entries)));
    Stamp stamp{mark_of(thing, map_.tiling, legend_)};
    const Mark& mark = stamp.mark;
    add_once(conventions_, mark.convention);
    add_once(notes_, mark.complaint);
    has_own_walls_ |= !mark.by_legend && !mark.convention.empty();
    if (mark.label.names.empty()) return stamp;
    const auto [place, fresh] = label_numbers_.try_emplace(mark.label, count(labels_));
    if (fresh) labels_.push_back(mark.label);
    if (count(labels_) > std::numeric_limits<std::uint16_t>::max())
      throw Fault{{"its classes of tile are past the limit of 65,535"}};
    stamp.label = static_cast<std::uint16_t>(place->second);
    stamp.hazard = sounds_impassable(mark.label.names.front());
    return stamp;
  }

  void press(const Stamp& stamp, Tile tile) {
    if (!grid_.contains(tile)) return;
    const Mark& mark = stamp.mark;
    Plot& plot = plots_[tile];
    if (mark.gates) plot.gates = *mark.gates;
    if (mark.cost > 0) plot.cost = mark.cost;
    if (stamp.label != 0) {
      if (stratum_ == nullptr) {
        frame_.spend(std::int64_t{8} * grid_.size());
        stratum_ = &strata_.emplace_back(grid_);
      }
      (*stratum_)[tile] = stamp.label;
      plot.hazard = stamp.hazard ? stamp.label : 0;
    }
    if (mark.by_legend || mark.cost > 0) plot.hazard = 0;
  }

  void fence(const Outline& outline, bool one_way) {
    frame_.each_crossing(outline, [&](Tile from, int direction, bool leftward) {
      if (leftward || !one_way) plots_[from].steps_barred |= static_cast<std::uint8_t>(1 << direction);
    });
  }

  /// However small a tile's collision shape is, it takes a tile.
  void block(const Outline& shape) {
    if (!shape.closed) return fence(shape, false);
    std::vector<Tile> tiles = frame_.covered(shape);
    if (tiles.empty()) tiles = {frame_.under(shape.middle())};
    for (const Tile tile : tiles) {
      if (grid_.contains(tile)) plots_[tile].gates.enter = no_side;
    }
  }

  /// Such a tile may have been a wall, before its tileset was cut down. One is named for each layer.
  void check_tile(const MapLayer& layer, Cell cell, std::uint32_t id) {
    if (id == 0 || cell.exists() || !strays_.insert(&layer).second) return;
    add_once(notes_, fmt::format("the layer {} has tiles that are in no tileset, such as the id {}",
                                 in_quotes(layer.name), id & id_bits));
  }

  Stamp tile_stamp(const MapLayer& layer, std::uint32_t id) {
    const Cell cell = map_.tilesets.cell(id);
    check_tile(layer, cell, id);
    Stamp stamp = stamp_of({layer, cell});
    for (const Object& shape : cell.kind().shapes) {
      if (!stamp.mark.shapes || shape.figure >= Figure::point) continue;
      frame_.spend(16 *
                   (1 + count(stamp.shapes.emplace_back(shape_on_tile(map_.tiling, cell, shape)).points)));
    }
    // Most shapes keep to their own tile, and need not be placed each time.
    const auto is_homely = [&](const Outline& shape) {
      const auto [low, high] = shape.bounds();
      const Point half = map_.tiling.tile * 0.5 + Point{1, 1};
      return shape.closed && std::max(-low.x, high.x) <= half.x && std::max(-low.y, high.y) <= half.y;
    };
    if (std::erase_if(stamp.shapes, is_homely) > 0) stamp.mark.gates = Gates{no_side};
    return stamp;
  }

  void lay_tiles(const MapLayer& layer) {
    has_own_walls_ |= legend_.conventions && collision_layer(layer) != nullptr;
    const bool offset = layer.offset.x != 0 || layer.offset.y != 0;
    std::map<std::uint32_t, Stamp> stamps;
    for (const Chunk& chunk : layer.chunks) {
      for (int i = 0; i < count(chunk.ids); ++i) {
        const std::uint32_t id = chunk.ids[i];
        if ((id & id_bits) == 0) continue;
        auto known = stamps.find(id);
        if (known == stamps.end()) known = stamps.emplace(id, tile_stamp(layer, id)).first;
        const Stamp& stamp = known->second;
        if (stamp.mark.ignored) continue;
        const auto centre = [&] { return centre_of(map_.tiling, chunk.tile(i)) + layer.offset; };
        // A tile that is offset by just a half stays where it is.
        const Tile tile = offset ? frame_.under(centre() - layer.offset * 1e-6) : frame_.local(chunk.tile(i));
        if (grid_.contains(tile)) plots_[tile].painted = true;
        press(stamp, tile);
        for (const Outline& shape : stamp.shapes) block(shape.moved(centre()));
      }
    }
  }

  void lay_object(const MapLayer& layer, const Object& object) {
    check_tile(layer, object.cell, object.global_id);
    Stamp stamp = stamp_of({layer, object.cell, &object});
    const Mark& mark = stamp.mark;
    const Outline outline = outline_of(map_.tiling, object).moved(layer.offset);
    if (mark.piece) {
      // A tall picture stands on the tile at its foot.
      Point foot = outline.middle();
      if (object.cell.tileset != nullptr)
        foot.y = std::max(foot.y, outline.bounds().second.y - map_.tiling.tile.y / 2);
      pieces_.push_back(*mark.piece);
      pieces_.back().tile = frame_.under(foot);
    }
    for (const Object& shape : object.cell.kind().shapes) {
      if (mark.shapes && shape.figure < Figure::point)
        block(shape_on_object(map_.tiling, object, shape).moved(layer.offset));
    }
    if (!mark.gates && mark.cost == 0 && stamp.label == 0) return;
    std::vector<Tile> tiles = frame_.covered(outline);
    // A line, or a part of a shape that is too thin to cover a centre, is a thin wall.
    const bool one_way = !outline.closed && is_true(Thing{layer, object.cell, &object}.property("oneway"));
    const bool blocks = mark.gates && mark.gates->enter == no_side;
    if (!outline.closed && blocks) fence(outline, one_way);
    if (outline.closed && blocks) fence_thin_parts(outline, tiles);
    if (outline.closed && !blocks && tiles.empty()) tiles = {frame_.under(outline.middle())};
    for (const Tile tile : tiles) press(stamp, tile);
  }

  /// A shape that neither covers a centre nor lies between two takes the tile under it.
  void fence_thin_parts(const Outline& outline, std::vector<Tile>& tiles) {
    bool crossed = false;
    frame_.each_crossing(outline, [&](Tile from, int direction, bool /*leftward*/) {
      crossed = true;
      frame_.spend(2 * count(outline.points));
      if (!outline.covers(frame_.centre(from)) &&
          !outline.covers(frame_.centre(*grid_.step(from, direction))))
        plots_[from].steps_barred |= static_cast<std::uint8_t>(1 << direction);
    });
    if (!crossed && tiles.empty()) tiles = {frame_.under(outline.middle())};
  }

  Layer<Weight> weights() {
    Layer<Weight> weights(grid_);
    std::set<int> hazards;
    for (int tile = 0; tile < grid_.size(); ++tile) {
      const Plot& plot = plots_[tile];
      const bool hazard = !has_own_walls_ && plot.hazard != 0;
      const bool empty = legend_.empty_is_wall && !plot.painted;
      if (hazard) hazards.insert(plot.hazard);
      weights[tile] = plot.gates.enter == no_side || hazard || empty ? wall : plot.cost;
    }
    for (const int label : hazards)
      add_once(conventions_, "the terrain " + in_quotes(labels_[label].names.front()));
    if (legend_.empty_is_wall) add_once(conventions_, "empty tiles");
    return weights;
  }

  /// A square's own sides, even if it is drawn as a diamond. Otherwise a step may lie between two.
  [[nodiscard]] int sides_towards(Tile from, int direction) const {
    if (grid_.shape().layout == Layout::square) return 1 << direction;
    const Point way = frame_.centre(*grid_.step(from, direction)) - frame_.centre(from);
    return (way.x > 0.1 ? right : 0) | (way.y > 0.1 ? down : 0) | (way.x < -0.1 ? left : 0) |
           (way.y < -0.1 ? up : 0);
  }

  void bar_steps(CostMap& costs) const {
    for (int index = 0; index < grid_.size(); ++index) {
      const Plot& plot = plots_[index];
      if (costs.weights()[index] == wall || (plot.gates == Gates{} && plot.steps_barred == 0)) continue;
      const Tile tile = grid_.tile(index);
      for (const auto [next, direction] : grid_.neighbours(tile)) {
        if (grid_.is_diagonal(direction) || costs.weight(next) == wall) continue;
        const int sides = sides_towards(tile, direction);
        if (has(plot.steps_barred, direction) || (plot.gates.exit & sides) == 0)
          costs.set_edge(tile, direction, impassable, Travel::one_way);
        if ((plot.gates.enter & sides) == 0)
          costs.set_edge(next, grid_.opposite(direction), impassable, Travel::one_way);
      }
    }
  }

  [[nodiscard]] CostSettings settings() const {
    return {.corners = map_.says("reeve.corners", "always_cut")      ? Corners::always_cut
                       : map_.says("reeve.corners", "past_one_wall") ? Corners::past_one_wall
                                                                     : Corners::never_cut,
            .diagonals_cost_more = !map_.says("reeve.diagonalscostmore", "false")};
  }

  const Map& map_;
  Legend& legend_;
  Frame frame_;
  Grid grid_ = frame_.grid();
  Layer<Plot> plots_{grid_};
  std::vector<Label> labels_{1};
  std::map<Label, int> label_numbers_;
  std::vector<Layer<std::uint16_t>> strata_;
  Layer<std::uint16_t>* stratum_ = nullptr;  ///< That of the layer in hand, once it has one.
  std::vector<Piece> pieces_;
  std::vector<std::string> conventions_;
  std::vector<std::string> notes_ = map_.notes;
  std::set<const MapLayer*> strays_;
  bool has_own_walls_ = false;
};

}  // namespace

Result<DrawnMap> read(const std::filesystem::path& path, std::string_view text, Legend& legend) {
  return catching([&] {
    const Map map = decode(path, text);
    return Survey(map, legend).finish();
  });
}

}  // namespace reeve::tiled
