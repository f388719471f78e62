#include "picture_arguments.hpp"

#include <CLI/CLI.hpp>

#include "base/util.hpp"
#include "draw/layers.hpp"

namespace reeve::cli {

void PictureArguments::declare(CLI::App& command) {
  command.add_option("--image", image, "Draw the last turn to a .png or .svg file");
  command.add_option("--film", film, "Draw the whole run to an animated .webp file");
  command.add_option("--overlay", overlays, "Also draw any of " + draw::overlay_list())
      ->delimiter(',')
      ->allow_extra_args(false);
}

Result<Camera> Camera::create(const PictureArguments& arguments, const World& world, int turns) {
  draw::WorldStyle style;
  for (const std::string& name : arguments.overlays) {
    const Result<draw::Overlay> overlay = draw::overlay_named(name);
    REEVE_TRY(overlay);
    style.overlays.push_back(*overlay);
  }
  if (!style.overlays.empty() && arguments.image.empty() && arguments.film.empty()) {
    return Error{"--overlay needs --image or --film to draw on"};
  }
  for (const draw::Overlay usual : draw::usual_overlays(world)) style.overlays.push_back(usual);
  Camera camera;
  REEVE_TRY(check_image_option(arguments.image));
  if (!arguments.film.empty()) {
    REEVE_TRY(check_film_name(arguments.film));
    camera.film_.emplace(world.grid, turns);
  }
  camera.arguments_ = arguments;
  camera.world_ = &world;
  camera.style_ = style;
  return camera;
}

void Camera::before_turn() {
  if (film_) film_->add(scene());
}

void Camera::after_thought(double milliseconds) {
  if (contains(style_.overlays, draw::Overlay::time)) ai_ms_.push_back(static_cast<float>(milliseconds));
  style_.ai_ms = ai_ms_;
}

draw::Scene Camera::scene() const {
  return [this](const draw::Painter& painter) { draw_world(painter, *world_, style_); };
}

void Camera::finish(Outputs& outputs) {
  outputs.write(arguments_.image, [&] { return write_picture(arguments_.image, world_->grid, scene()); });
  outputs.write(arguments_.film, [&] { return film_->finish(arguments_.film, scene()); });
}

}  // namespace reeve::cli
