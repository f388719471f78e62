#include "reeve/io/pictures.hpp"

#include <cmath>

#include <cairo-svg.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include "base/util.hpp"
#include "io/cairo_canvas.hpp"
#include "io/words.hpp"
#include "reeve/io/files.hpp"

namespace reeve {
namespace {

namespace fs = std::filesystem;

constexpr int usual_side = 1600;
constexpr int longest_side = 2400;
constexpr int film_side = 1000;
constexpr std::int64_t most_frames = 100;

std::string ending(const fs::path& path) { return folded(path.extension().string()); }

int pixels(float length) { return static_cast<int>(std::ceil(length)); }

Surface raster(const draw::View& view) {
  return {cairo_image_surface_create(CAIRO_FORMAT_RGB24, pixels(view.size.x), pixels(view.size.y)),
          cairo_surface_destroy};
}

cairo_status_t paint(const Surface& surface, const draw::View& view, const draw::Scene& scene) {
  CairoCanvas canvas(surface);
  scene({canvas, view});
  cairo_surface_flush(surface.get());
  return canvas.status();
}

cairo_status_t make_png(const draw::View& view, const draw::Scene& scene, std::string& bytes) {
  const Surface surface = raster(view);
  const cairo_status_t status = paint(surface, view, scene);
  return status != CAIRO_STATUS_SUCCESS
             ? status
             : cairo_surface_write_to_png_stream(surface.get(), append_bytes, &bytes);
}

cairo_status_t make_svg(const draw::View& view, const draw::Scene& scene, std::string& bytes) {
  const Surface surface(cairo_svg_surface_create_for_stream(append_bytes, &bytes, view.size.x, view.size.y),
                        cairo_surface_destroy);
  cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PX);
  const cairo_status_t status = paint(surface, view, scene);
  cairo_surface_finish(surface.get());
  return status != CAIRO_STATUS_SUCCESS ? status : cairo_surface_status(surface.get());
}

}  // namespace

Result<> check_picture_name(const fs::path& path) {
  if (ending(path) == ".png" || ending(path) == ".svg") return check_writable(path);
  return Error{"a picture's name must end in .png or .svg", path.string()};
}

Result<> check_film_name(const fs::path& path) {
  if (ending(path) == ".webp") return check_writable(path);
  return Error{"a film's name must end in .webp", path.string()};
}

Result<> write_picture(const fs::path& path, const Grid& grid, const draw::Scene& scene) {
  // A large map gets more pixels; but not in an SVG, where the detail that they bring costs megabytes.
  constexpr float roomy = 24;
  const draw::View usual = draw::View::whole(grid, usual_side);
  const bool enlarge = usual.scale < roomy && ending(path) != ".svg";
  return write_picture(path, enlarge ? draw::View::whole(grid, longest_side) : usual, scene);
}

Result<> write_picture(const fs::path& path, const draw::View& view, const draw::Scene& scene) {
  REEVE_TRY(check_picture_name(path));
  std::string bytes;
  const cairo_status_t status = (ending(path) == ".svg" ? make_svg : make_png)(view, scene, bytes);
  if (status == CAIRO_STATUS_SUCCESS) return write_file(path, bytes);
  return Error{std::string("cannot draw it: ") + cairo_status_to_string(status), path.string()};
}

struct Film::State {
  State(const Grid& grid, std::int64_t steps)
      : view(draw::View::whole(grid, film_side)),
        surface(raster(view)),
        stride(steps <= most_frames ? 1 : (steps - 1) / most_frames + 1) {
    WebPAnimEncoderOptions options;
    failed = WebPAnimEncoderOptionsInit(&options) == 0 || WebPConfigInit(&config) == 0;
    // Each frame holds only what has changed, and flat colours pack best without loss.
    options.kmax = 0;
    config.lossless = 1;
    config.method = 1;
    config.quality = 10;
    encoder.reset(WebPAnimEncoderNew(pixels(view.size.x), pixels(view.size.y), &options));
    failed = failed || !encoder;
  }

  void shoot(const draw::Scene& scene, int milliseconds) {
    WebPPicture frame;
    failed = failed || paint(surface, view, scene) != CAIRO_STATUS_SUCCESS || WebPPictureInit(&frame) == 0;
    if (failed) return;
    frame.use_argb = 1;
    frame.width = frame.argb_stride = pixels(view.size.x);
    frame.height = pixels(view.size.y);
    frame.argb = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface.get()));
    for (std::uint32_t& pixel : std::span(frame.argb, frame.width * frame.height)) pixel |= 0xff000000;
    cairo_surface_mark_dirty(surface.get());
    failed = WebPAnimEncoderAdd(encoder.get(), &frame, clock, &config) == 0;
    clock += milliseconds;
  }

  draw::View view;
  Surface surface;
  std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder{nullptr, WebPAnimEncoderDelete};
  WebPConfig config{};
  std::int64_t stride;
  std::int64_t skip = 0;  ///< Steps until the next frame.
  int frames = 0;
  int clock = 0;
  bool failed = false;
};

Film::Film(const Grid& grid, std::int64_t steps) : state_(std::make_unique<State>(grid, steps)) {}
Film::Film(Film&& other) noexcept = default;
Film& Film::operator=(Film&& other) noexcept = default;
Film::~Film() = default;

void Film::add(const draw::Scene& scene) {
  if (state_->skip-- > 0) return;
  state_->shoot(scene, 150);
  if (++state_->frames > most_frames) state_->stride += state_->stride / 4 + 1;
  state_->skip = state_->stride - 1;
}

Result<> Film::finish(const fs::path& path, const draw::Scene& last) {
  REEVE_TRY(check_film_name(path));
  state_->shoot(last, 3000);
  WebPData data{};
  if (state_->failed || WebPAnimEncoderAdd(state_->encoder.get(), nullptr, state_->clock, nullptr) == 0 ||
      WebPAnimEncoderAssemble(state_->encoder.get(), &data) == 0) {
    return Error{"cannot encode the film", path.string()};
  }
  const Result<> written = write_file(path, {reinterpret_cast<const char*>(data.bytes), data.size});
  WebPDataClear(&data);
  return written;
}

}  // namespace reeve
