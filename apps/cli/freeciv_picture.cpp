#include "freeciv_picture.hpp"

#include "io/words.hpp"
#include "reeve/draw/world.hpp"
#include "reeve/io/pictures.hpp"
#include "reeve/text/rules.hpp"

namespace reeve::cli {
namespace {

constexpr float close_up_margin = 3.5F;  // Tiles, which take in all that a city can work.
constexpr float close_up_scale = 44;     // Pixels across a tile, unless the picture would be too large.
constexpr float close_up_longest = 2400;
constexpr std::uint32_t undiscovered_colour = 0x1f2630;

/// A rule set has no looks, so it borrows those of the built-in rules, whose aliases are Freeciv's names.
void borrow_looks(auto& entries, const auto& lenders) {
  for (auto& entry : entries) {
    if (const int lender = called(lenders, entry.name); lender >= 0) entry.look = lenders[lender].look;
  }
}

draw::View close_up(const World& world, int player) {
  draw::View view{.grid = world.grid, .scale = 1};
  draw::Point least = view.extent();
  draw::Point most{0, 0};
  const auto take_in = [&](const auto& things) {
    for (const auto& thing : things) {
      if (thing.owner != player) continue;
      const draw::Point at = view.centre(thing.tile);
      least = {std::min(least.x, at.x - close_up_margin), std::min(least.y, at.y - close_up_margin)};
      most = {std::max(most.x, at.x + close_up_margin), std::max(most.y, at.y + close_up_margin)};
    }
  };
  take_in(world.cities);
  take_in(world.units);
  if (most.x == 0) return draw::View::whole(world.grid, static_cast<int>(close_up_longest));
  least = {std::max(least.x, 0.0F), std::max(least.y, 0.0F)};
  most = {std::min(most.x, view.extent().x), std::min(most.y, view.extent().y)};
  view.scale = std::min(close_up_scale, close_up_longest / std::max(most.x - least.x, most.y - least.y));
  view.origin = {-least.x * view.scale, -least.y * view.scale};
  view.size = {(most.x - least.x) * view.scale, (most.y - least.y) * view.scale};
  return view;
}

}  // namespace

Result<> draw_freeciv_plan(const std::filesystem::path& image, World world, int player) {
  const Result<Rules> lender = builtin_rules("homeland");
  REEVE_TRY(lender);
  borrow_looks(world.rules.terrains, lender->terrains);
  borrow_looks(world.rules.features, lender->features);
  world.rules.terrains.back().look = {undiscovered_colour};
  const draw::WorldStyle style{
      .overlays = {draw::Overlay::paths, draw::Overlay::tasks}, .caption = false, .player = player};
  return write_picture(image, close_up(world, player),
                       [&](const draw::Painter& painter) { draw_world(painter, world, style); });
}

}  // namespace reeve::cli
