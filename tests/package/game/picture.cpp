// The main job, from the built-in content to a picture.
#include <reeve/draw/world.hpp>
#include <reeve/io/pictures.hpp>
#include <reeve/text/game.hpp>

int main() {  // NOLINT(bugprone-exception-escape)
  reeve::World world = *reeve::new_world(*reeve::builtin_scenario("homeland"));
  for (reeve::Game game; world.turn < 10;) game.step(world);
  const auto scene = [&](const reeve::draw::Painter& painter) { reeve::draw::draw_world(painter, world); };
  return reeve::write_picture("homeland.png", world.grid, scene) ? 0 : 1;
}
