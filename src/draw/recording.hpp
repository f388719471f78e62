// A canvas that keeps its shapes, to be drawn later or by someone else.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "reeve/draw/canvas.hpp"

namespace reeve::draw {

struct Figure {
  enum class Kind : std::uint8_t { fill, stroke, disc, text, image };

  Kind kind = Kind::fill;
  float size = 0;  ///< A line's width, a disc's radius, a text's em, or an image's columns.
  Colour colour;
  int content = 0;  ///< An index into the words or the images.
  int first = 0;    ///< Among the points.
  int points = 0;
};

/// It is all in the header so that a program with RTTI can derive from it.
class Recording : public Canvas {
 public:
  std::vector<Figure> figures;
  std::vector<Point> points;
  std::vector<std::string> words;
  std::vector<std::vector<std::uint32_t>> images;

  void fill(std::span<const Point> polygon, Colour colour) override {
    keep({Figure::Kind::fill, 0, colour}, polygon);
  }
  void stroke(std::span<const Point> line, float width, Colour colour) override {
    keep({Figure::Kind::stroke, width, colour}, line);
  }
  void disc(Point centre, float radius, Colour colour) override {
    keep({Figure::Kind::disc, radius, colour}, {&centre, 1});
  }
  void text(Point centre, std::string_view letters, float size, Colour colour) override {
    words.emplace_back(letters);
    keep({Figure::Kind::text, size, colour, static_cast<int>(words.size()) - 1}, {&centre, 1});
  }
  void image(Point top_left, Point bottom_right, int columns,
             std::span<const std::uint32_t> pixels) override {
    const std::array box{top_left, bottom_right};
    images.emplace_back(pixels.begin(), pixels.end());
    keep({Figure::Kind::image, static_cast<float>(columns), {}, static_cast<int>(images.size()) - 1}, box);
  }

  void replay(const Figure& figure, Canvas& canvas) const {
    const auto at = std::span(points).subspan(figure.first, figure.points);
    switch (figure.kind) {
      case Figure::Kind::fill: return canvas.fill(at, figure.colour);
      case Figure::Kind::stroke: return canvas.stroke(at, figure.size, figure.colour);
      case Figure::Kind::disc: return canvas.disc(at[0], figure.size, figure.colour);
      case Figure::Kind::text: return canvas.text(at[0], words[figure.content], figure.size, figure.colour);
      case Figure::Kind::image:
        return canvas.image(at[0], at[1], static_cast<int>(figure.size), images[figure.content]);
    }
  }

 protected:
  /// Told of each figure once it is kept.
  virtual void kept(const Figure& /*figure*/, std::span<const Point> /*at*/) {}

 private:
  void keep(Figure figure, std::span<const Point> at) {
    if (at.empty()) return;
    figure.first = static_cast<int>(points.size());
    figure.points = static_cast<int>(at.size());
    points.insert(points.end(), at.begin(), at.end());
    figures.push_back(figure);
    kept(figure, at);
  }
};

}  // namespace reeve::draw
