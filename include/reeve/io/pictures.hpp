// Scenes as picture files and films. Part of reeve::io.
#pragma once

#include <filesystem>
#include <memory>

#include "reeve/draw/painter.hpp"

namespace reeve {

/// Whether the name has a known ending and can be written: ask before a long run.
[[nodiscard]] Result<> check_picture_name(const std::filesystem::path& path);
[[nodiscard]] Result<> check_film_name(const std::filesystem::path& path);

/// Writes a .png or .svg of the whole grid, at most about 2,400 pixels a side.
[[nodiscard]] Result<> write_picture(const std::filesystem::path& path, const Grid& grid,
                                     const draw::Scene& scene);
/// The same for any view, such as a close-up.
[[nodiscard]] Result<> write_picture(const std::filesystem::path& path, const draw::View& view,
                                     const draw::Scene& scene);

/// An animated .webp that loops: about 100 frames of about 1,000 pixels a side, whatever the map and the run.
class Film {
 public:
  /// `steps` is how many calls of `add` to expect. Frames are spaced evenly over them, and ever wider after.
  Film(const Grid& grid, std::int64_t steps);
  Film(Film&& other) noexcept;
  Film& operator=(Film&& other) noexcept;
  ~Film();

  /// Call it before each step. It draws the scene only if a frame is due.
  void add(const draw::Scene& scene);
  /// Ends the film on a scene that it holds for a while, and writes it. Call it once.
  [[nodiscard]] Result<> finish(const std::filesystem::path& path, const draw::Scene& last);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reeve
