#include "io/cairo_canvas.hpp"

#include <algorithm>
#include <numbers>
#include <string>

#include "base/util.hpp"
#include "io/words.hpp"

namespace reeve {
namespace {

using draw::Colour;
using draw::Point;

/// Text is laid out at this size and scaled, so that its width is in proportion at every size.
constexpr double font_size = 64;

}  // namespace

cairo_status_t append_bytes(void* bytes, const unsigned char* data, unsigned size) {
  static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), size);
  return CAIRO_STATUS_SUCCESS;
}

CairoCanvas::CairoCanvas(const Surface& surface) : cairo_(cairo_create(surface.get()), cairo_destroy) {
  cairo_set_line_cap(cairo_.get(), CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cairo_.get(), CAIRO_LINE_JOIN_ROUND);
  cairo_select_font_face(cairo_.get(), "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_BOLD);
  cairo_set_font_size(cairo_.get(), font_size);
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_set_font_options(cairo_.get(), options);
  cairo_font_options_destroy(options);
}

void CairoCanvas::trace(std::span<const Point> points, Colour colour) {
  const auto channel = [&](int shift) { return (colour.rgb >> shift & 0xff) / 255.0; };
  cairo_set_source_rgba(cairo_.get(), channel(16), channel(8), channel(0), colour.opacity);
  cairo_new_path(cairo_.get());
  for (const Point point : points) cairo_line_to(cairo_.get(), point.x, point.y);
}

void CairoCanvas::fill(std::span<const Point> polygon, Colour colour) {
  trace(polygon, colour);
  cairo_fill(cairo_.get());
}

void CairoCanvas::stroke(std::span<const Point> line, float width, Colour colour) {
  trace(line, colour);
  cairo_set_line_width(cairo_.get(), width);
  cairo_stroke(cairo_.get());
}

void CairoCanvas::disc(Point centre, float radius, Colour colour) {
  trace({}, colour);
  cairo_arc(cairo_.get(), centre.x, centre.y, radius, 0, 2 * std::numbers::pi);
  cairo_fill(cairo_.get());
}

void CairoCanvas::text(Point centre, std::string_view words, float size, Colour colour) {
  if (size <= 0) return;
  trace({}, colour);
  constexpr double half_a_capital = 0.365;
  cairo_move_to(cairo_.get(), centre.x - text_width(words, size) / 2, centre.y + half_a_capital * size);
  cairo_save(cairo_.get());
  cairo_scale(cairo_.get(), size / font_size, size / font_size);
  cairo_text_path(cairo_.get(), printable(words).c_str());
  cairo_fill(cairo_.get());
  cairo_restore(cairo_.get());
}

float CairoCanvas::text_width(std::string_view words, float size) {
  cairo_text_extents_t extents;
  cairo_text_extents(cairo_.get(), printable(words).c_str(), &extents);
  return static_cast<float>(extents.x_advance * size / font_size);
}

void CairoCanvas::image(Point top_left, Point bottom_right, int columns,
                        std::span<const std::uint32_t> pixels) {
  const int rows = count(pixels) / columns;
  const Surface image(cairo_image_surface_create(CAIRO_FORMAT_RGB24, columns, rows), cairo_surface_destroy);
  if (auto* data = cairo_image_surface_get_data(image.get())) {
    std::ranges::transform(pixels, reinterpret_cast<std::uint32_t*>(data),
                           [](std::uint32_t rgb) { return rgb | 0xff000000; });
    cairo_surface_mark_dirty(image.get());
  }
  const Point size = bottom_right - top_left;
  cairo_save(cairo_.get());
  cairo_translate(cairo_.get(), top_left.x, top_left.y);
  cairo_scale(cairo_.get(), double{size.x} / columns, double{size.y} / rows);
  cairo_set_source_surface(cairo_.get(), image.get(), 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cairo_.get()), CAIRO_FILTER_NEAREST);
  cairo_paint(cairo_.get());
  cairo_restore(cairo_.get());
}

}  // namespace reeve
