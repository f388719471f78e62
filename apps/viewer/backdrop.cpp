#include "backdrop.hpp"

#include <SDL_render.h>

#include "base/util.hpp"
#include "cli/command.hpp"
#include "draw/layers.hpp"
#include "draw/shapes.hpp"

namespace reeve::view {
namespace {

void upload(SDL_Renderer* renderer, std::shared_ptr<SDL_Texture>& texture, int width,
            const std::vector<std::uint32_t>& pixels) {
  if (!texture) {
    texture.reset(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STATIC, width,
                                    count(pixels) / width),
                  SDL_DestroyTexture);
  }
  SDL_UpdateTexture(texture.get(), nullptr, pixels.data(), 4 * width);
}

/// The patches of the map that lie within some pixels of the view.
PatchArea area_of(const draw::View& view, float margin) {
  const auto patch = [](float at, float end) {
    return static_cast<int>(std::clamp(at, 0.0F, end) / patch_side);
  };
  const draw::Point end = view.extent();
  return {{patch(-view.origin.x - margin, end.x), patch(-view.origin.y - margin, end.y)},
          {patch(view.size.x - view.origin.x + margin, end.x),
           patch(view.size.y - view.origin.y + margin, end.y)}};
}

void draw_subject(const draw::Painter& painter, const Subject& subject) {
  draw::draw_scenery(painter, subject.moment->world,
                     {.overlays = subject.overlays, .player = subject.player});
  if (!subject.search) return;
  for (const Tile tile : subject.search->visited) painter.tint(tile, faded(draw::visited_tint, 0.45F));
}

}  // namespace

Backdrop::Sheet& Backdrop::sheet(float scale) {
  const auto found = std::ranges::find(sheets_, scale, &Sheet::scale);
  if (found == sheets_.end()) return sheets_.emplace_back(Sheet{scale});
  std::rotate(found, found + 1, sheets_.end());
  return sheets_.back();
}

void Backdrop::receive(SDL_Renderer* renderer) {
  if (const std::optional<Overview> overview = surveying_.take()) {
    const draw::View& view = overview->view;
    upload(renderer, overview_, static_cast<int>(view.size.x), overview->pixels);
    overview_end_ = {view.extent().x / view.size.x, view.extent().y / view.size.y};
  }
  const std::optional<Delivery> delivery = painting_.take();
  if (!delivery || delivery->patches.empty()) return;
  constexpr int most_sheets = 3;
  Sheet& target = sheet(delivery->scale);
  for (const Patch& patch : delivery->patches) {
    Piece& piece = target.pieces[patch.place];
    if (!patch.pixels.empty()) upload(renderer, piece.texture, patch_side, patch.pixels);
    piece.digest = patch.digest;
    labour_.paint_ms += patch.paint_ms;
    piece.edition = delivery->edition;
    ++(patch.pixels.empty() ? labour_.spared : labour_.patches);
  }
  if (count(sheets_) > most_sheets) sheets_.erase(sheets_.begin());
  ++labour_.scenes;
  labour_.scene_ms += delivery->scene_ms;
}

void Backdrop::request(const draw::View& view) {
  std::erase_if(sheets_, [](const Sheet& one) { return one.pieces.empty(); });
  std::map<Tile, Piece>& pieces = sheet(view.scale).pieces;
  const PatchArea near = area_of(view, 3 * patch_side);
  std::erase_if(pieces, [&](const auto& entry) { return !near.holds(entry.first); });
  std::optional<PatchArea> stale;
  std::map<Tile, std::uint64_t> known;
  for (const Tile place : area_of(view, patch_side / 4.0F).places()) {
    const auto found = pieces.find(place);
    if (found != pieces.end()) known[place] = found->second.digest;
    if (found != pieces.end() && found->second.edition == edition_) continue;
    stale = stale.value_or(PatchArea{place, place});
    stale = {{std::min(stale->first.x, place.x), stale->first.y},
             {std::max(stale->last.x, place.x), place.y}};
  }
  if (!stale) {
    sheets_.erase(sheets_.begin(), sheets_.end() - 1);
    return;
  }
  stop_ = {};
  painted_scale_ = view.scale;
  painting_.start([stop = stop_.get_token(), subject = subject_, edition = edition_, view, area = *stale,
                   known = std::move(known)] {
    Delivery delivery{view.scale, edition};
    const double start = cli::cpu_milliseconds();
    const auto scene = [&](const draw::Painter& painter) {
      draw_subject(painter, subject);
      delivery.scene_ms = cli::cpu_milliseconds() - start;
    };
    delivery.patches = paint_patches(scene, view, area, known, stop);
    return delivery;
  });
}

void Backdrop::request_overview() {
  overview_of_ = subject_.moment;
  overview_time_ = ImGui::GetTime();
  surveying_.start([moment = subject_.moment, longest = 20 * em()] {
    const World& world = moment->world;
    draw::View view{.grid = world.grid, .scale = 1, .density = longest / 600};
    view.scale = std::min(2 * draw::smallest_polygon, longest / std::max(view.extent().x, view.extent().y));
    view.size = {std::ceil(view.extent().x), std::ceil(view.extent().y)};
    const auto scene = [&](const draw::Painter& painter) {
      draw::draw_scenery(painter, world, {});
      const float radius = longest / (count(world.units) < 200 ? 130 : 300);
      for (const Unit& unit : world.units) {
        const draw::Colour colour = draw::player_colour(unit.owner);
        painter.canvas.disc(view.centre(unit.tile), radius * 1.4F, legible_on(colour));
        painter.canvas.disc(view.centre(unit.tile), radius, colour);
      }
    };
    return Overview{view, paint_view(scene, view)};
  });
}

void Backdrop::show(ImDrawList& list, draw::Point corner, const draw::View& view, const Subject& subject,
                    bool hurried) {
  if (std::exchange(subject_, subject) != subject) ++edition_;
  if (view.scale != painted_scale_) stop_.request_stop();
  if (!painting_.busy()) request(view);
  const bool rested = !hurried || !overview_ || ImGui::GetTime() - overview_time_ > 0.5;
  if (!surveying_.busy() && overview_of_ != subject.moment && rested) request_overview();

  const draw::Point origin = corner + view.origin;
  const auto top = std::ranges::find(sheets_, view.scale, &Sheet::scale);
  const auto painted = [&](Tile place) { return top->pieces.contains(place); };
  const bool covered = top != sheets_.end() && std::ranges::all_of(area_of(view, 0).places(), painted);
  list.PushClipRect(gui(corner), gui(corner + view.size));
  if (!covered) show_whole(list, origin, origin + view.extent());
  for (const Sheet& one : covered ? std::span(top, 1) : std::span(sheets_)) {
    const float step = patch_side * (view.scale / one.scale);
    for (const auto& [place, piece] : one.pieces) {
      const draw::Point from =
          draw::Point{static_cast<float>(place.x), static_cast<float>(place.y)} * step + view.origin;
      if (from.x > view.size.x || from.y > view.size.y || from.x + step < 0 || from.y + step < 0) continue;
      list.AddImage(gui(piece.texture.get()), gui(corner + from),
                    gui(corner + from + draw::Point{step, step}));
    }
  }
  list.PopClipRect();
}

void Backdrop::show_whole(ImDrawList& list, draw::Point from, draw::Point to) const {
  // Only the part in sight is handed over: a software renderer would scale all the rest too.
  const draw::Point low{std::max(from.x, list.GetClipRectMin().x), std::max(from.y, list.GetClipRectMin().y)};
  const draw::Point high{std::min(to.x, list.GetClipRectMax().x), std::min(to.y, list.GetClipRectMax().y)};
  const auto within = [&](draw::Point at) {
    return ImVec2((at.x - from.x) / (to.x - from.x) * overview_end_.x,
                  (at.y - from.y) / (to.y - from.y) * overview_end_.y);
  };
  if (overview_ && low.x < high.x && low.y < high.y)
    list.AddImage(gui(overview_.get()), gui(low), gui(high), within(low), within(high));
}

}  // namespace reeve::view
