// A canvas on any Cairo surface.
#pragma once

#include <memory>

#include <cairo.h>

#include "reeve/draw/canvas.hpp"

namespace reeve {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

/// For Cairo's streams: adds to the `std::string` that it is given.
cairo_status_t append_bytes(void* bytes, const unsigned char* data, unsigned size);

class CairoCanvas final : public draw::Canvas {
 public:
  explicit CairoCanvas(const Surface& surface);

  void fill(std::span<const draw::Point> polygon, draw::Colour colour) override;
  void stroke(std::span<const draw::Point> line, float width, draw::Colour colour) override;
  void text(draw::Point centre, std::string_view words, float size, draw::Colour colour) override;
  void disc(draw::Point centre, float radius, draw::Colour colour) override;
  void image(draw::Point top_left, draw::Point bottom_right, int columns,
             std::span<const std::uint32_t> pixels) override;
  float text_width(std::string_view words, float size) override;

  [[nodiscard]] cairo_status_t status() const { return cairo_status(cairo_.get()); }

 private:
  void trace(std::span<const draw::Point> points, draw::Colour colour);

  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> cairo_;
};

}  // namespace reeve
