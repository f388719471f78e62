// The arguments that draw a game.
#pragma once

#include <string>
#include <vector>

#include "outputs.hpp"
#include "reeve/draw/world.hpp"
#include "reeve/io/pictures.hpp"

namespace reeve::cli {

/// --image, --film and --overlay. It must stay in place until the line is parsed.
struct PictureArguments {
  std::string image;
  std::string film;
  std::vector<std::string> overlays;

  void declare(CLI::App& command);
};

/// Watches one run of a world.
class Camera {
 public:
  /// Refuses a wrong name now, and not after the run.
  [[nodiscard]] static Result<Camera> create(const PictureArguments& arguments, const World& world,
                                             int turns);

  void before_turn();
  void after_thought(double milliseconds);
  /// Writes the files.
  void finish(Outputs& outputs);

 private:
  [[nodiscard]] draw::Scene scene() const;

  PictureArguments arguments_;
  const World* world_ = nullptr;
  draw::WorldStyle style_;
  std::vector<float> ai_ms_;
  std::optional<Film> film_;
};

}  // namespace reeve::cli
