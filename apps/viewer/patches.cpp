#include "patches.hpp"

#include <cmath>

#include <tbb/parallel_for.h>

#include "base/util.hpp"
#include "cli/command.hpp"
#include "draw/recording.hpp"
#include "io/cairo_canvas.hpp"

namespace reeve::view {
namespace {

using draw::Figure;
using draw::Point;

constexpr auto side = static_cast<float>(patch_side);

std::vector<std::uint32_t> rasterize(Point corner, int width, int height,
                                     const std::function<void(CairoCanvas&)>& body) {
  std::vector<std::uint32_t> pixels(static_cast<std::size_t>(width) * height);
  const Surface surface(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(pixels.data()),
                                                            CAIRO_FORMAT_RGB24, width, height, 4 * width),
                        cairo_surface_destroy);
  cairo_surface_set_device_offset(surface.get(), -corner.x, -corner.y);
  CairoCanvas canvas(surface);
  body(canvas);
  cairo_surface_flush(surface.get());
  return pixels;
}

/// Keeps each shape, and for each patch the shapes that touch it and a digest of them.
class Filing final : public draw::Recording {
 public:
  Filing(int columns, int rows) : columns_(columns), rows_(rows), bins_(columns * rows) {}

  float text_width(std::string_view letters, float size) override { return ruler_.text_width(letters, size); }

  /// `Painter` gives an image a pixel for each of the canvas's, so each patch can take its own part.
  void image(Point top_left, Point bottom_right, int columns,
             std::span<const std::uint32_t> pixels) override {
    for (int index = 0; index < count(bins_); ++index) {
      const Point start = corner(index);
      const std::array box{
          Point{std::max(top_left.x, start.x), std::max(top_left.y, start.y)},
          Point{std::min(bottom_right.x, start.x + side), std::min(bottom_right.y, start.y + side)}};
      const auto width = static_cast<int>(box[1].x - box[0].x);
      if (width <= 0 || box[1].y <= box[0].y) continue;
      std::vector<std::uint32_t> part;
      for (auto y = static_cast<int>(box[0].y - top_left.y); y < static_cast<int>(box[1].y - top_left.y);
           ++y) {
        const auto row = pixels.subspan(y * columns + static_cast<int>(box[0].x - top_left.x), width);
        part.insert(part.end(), row.begin(), row.end());
      }
      Recording::image(box[0], box[1], width, part);
      bins_[index].shapes.push_back(count(figures) - 1);
      for (const std::uint32_t pixel : part) fold(bins_[index].digest, pixel);
    }
  }

  [[nodiscard]] std::uint64_t digest(int index) const { return bins_[index].digest; }

  [[nodiscard]] std::vector<std::uint32_t> paint(int index) const {
    return rasterize(corner(index), patch_side, patch_side, [&](CairoCanvas& canvas) {
      for (const int shape : bins_[index].shapes) replay(figures[shape], canvas);
    });
  }

 private:
  struct Bin {
    std::vector<int> shapes;
    std::uint64_t digest = 1;
  };

  static void fold(std::uint64_t& digest, std::int64_t value) {
    digest = (digest ^ digest >> 29 ^ static_cast<std::uint64_t>(value)) * 0x9e3779b97f4a7c15;
  }

  [[nodiscard]] Point corner(int index) const {
    const Tile place{index % columns_, index / columns_};
    return Point{static_cast<float>(place.x), static_cast<float>(place.y)} * side;
  }

  /// A long line is filed a stretch at a time, so that a change at one end leaves the other's patches alone.
  void kept(const Figure& shape, std::span<const Point> at) override {
    constexpr int short_line = 9;
    if (shape.kind == Figure::Kind::image) return;
    if (shape.kind == Figure::Kind::text)
      return file(at, shape.size * static_cast<float>(words.back().size()));
    if (shape.kind != Figure::Kind::stroke) return file(at, shape.size + 1);
    if (count(at) <= short_line) return file(at, shape.size / 2 + 1);
    for (int i = 0; i + 1 < count(at); ++i) file(at.subspan(i, 2), shape.size / 2 + 1);
  }

  void file(std::span<const Point> places, float margin) {
    const Figure& shape = figures.back();
    std::uint64_t digest = static_cast<std::uint64_t>(shape.kind) << 32 | shape.colour.rgb;
    const auto fold_in = [&](float value) { fold(digest, static_cast<std::int64_t>(value * 64)); };
    Point low = places[0];
    Point high = low;
    for (const Point point : places) {
      low = {std::min(low.x, point.x), std::min(low.y, point.y)};
      high = {std::max(high.x, point.x), std::max(high.y, point.y)};
      fold_in(point.x);
      fold_in(point.y);
    }
    fold_in(shape.size);
    fold_in(shape.colour.opacity);
    for (const char letter : shape.kind == Figure::Kind::text ? std::string_view(words.back()) : "")
      fold(digest, letter);
    const auto bin = [](float at) { return static_cast<int>(std::floor(at / side)); };
    for (int y = std::max(0, bin(low.y - margin)); y <= std::min(rows_ - 1, bin(high.y + margin)); ++y) {
      for (int x = std::max(0, bin(low.x - margin)); x <= std::min(columns_ - 1, bin(high.x + margin)); ++x) {
        Bin& touched = bins_[y * columns_ + x];
        fold(touched.digest, static_cast<std::int64_t>(digest));
        if (touched.shapes.empty() || touched.shapes.back() != count(figures) - 1)
          touched.shapes.push_back(count(figures) - 1);
      }
    }
  }

  int columns_;
  int rows_;
  std::vector<Bin> bins_;
  CairoCanvas ruler_{Surface(cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1), cairo_surface_destroy)};
};

}  // namespace

std::vector<Tile> PatchArea::places() const {
  std::vector<Tile> all;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) all.push_back({x, y});
  }
  return all;
}

std::vector<Patch> paint_patches(const draw::Scene& scene, draw::View view, PatchArea area,
                                 const std::map<Tile, std::uint64_t>& known, const std::stop_token& stop) {
  const auto pixels = [](int x, int y) { return Point{static_cast<float>(x), static_cast<float>(y)} * side; };
  const int columns = area.last.x - area.first.x + 1;
  const int rows = area.last.y - area.first.y + 1;
  Filing recording(columns, rows);
  view.size = pixels(columns, rows);
  view.origin = pixels(-area.first.x, -area.first.y);
  scene({recording, view});
  std::vector<Patch> patches;
  for (const Tile place : area.places()) patches.push_back({place, recording.digest(count(patches))});
  const auto is_new = [&](const Patch& patch) {
    const auto old = known.find(patch.place);
    return old == known.end() || old->second != patch.digest;
  };
  tbb::parallel_for(0, count(patches), [&](int index) {
    if (!is_new(patches[index]) || stop.stop_requested()) return;
    const double start = cli::cpu_milliseconds();
    patches[index].pixels = recording.paint(index);
    patches[index].paint_ms = cli::cpu_milliseconds() - start;
  });
  std::erase_if(patches, [&](const Patch& patch) { return is_new(patch) && patch.pixels.empty(); });
  return patches;
}

std::vector<std::uint32_t> paint_view(const draw::Scene& scene, const draw::View& view) {
  return rasterize({}, static_cast<int>(view.size.x), static_cast<int>(view.size.y),
                   [&](CairoCanvas& canvas) { scene({canvas, view}); });
}

}  // namespace reeve::view
