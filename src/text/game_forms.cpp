// What scenarios and saves have in common.
#include "text/forms.hpp"

namespace reeve {

void shape_form(Form& form, Shape& shape) {
  form.number("width", shape.width, 1, limits::map_side);
  form.number("height", shape.height, 1, limits::map_side);
  form.choice(
      "layout", shape.layout,
      {"layout",
       {"square", "diamond_odd_rows", "diamond_even_rows", "diamond_odd_columns", "diamond_even_columns",
        "hex_odd_rows", "hex_even_rows", "hex_odd_columns", "hex_even_columns"}});
  form.flag("diagonals", shape.diagonals);
  form.flag("wrap_x", shape.wrap_x);
  form.flag("wrap_y", shape.wrap_y);
  if (const Result<Grid> grid = Grid::create(shape); !grid) form.refuse("layout", grid.error().cause);
}

void weights_form(Form& form, std::string_view key, std::optional<Yields>& weights, const Vocabulary& names) {
  form.optional(key, weights, [&](Yields& values) {
    if (values == Yields{}) form.put(key, {});
    form.amounts(key, values, names.yields, -largest_weight, largest_weight);
  });
}

void policy_form(Form& form, WorkerPolicy& policy, const Vocabulary& names, const Grid& grid) {
  form.choice("method", policy.method, {"method", {"planned", "staged", "none"}});
  form.choice("effort", policy.effort, {"effort", {"low", "normal", "high"}});
  weights_form(form, "weights", policy.weights, names);
  form.number("horizon", policy.horizon, 1, limits::horizon);
  form.number("link_worth", policy.link_worth, 0, 1'000'000);
  form.number("steadiness", policy.steadiness, 0, 1000);
  form.number("leash", policy.leash, 0, 2 * limits::map_side);
  form.flag("replace", policy.replace);
  form.set("forbidden", policy.forbidden, names.jobs);
  form.tiles("locked", policy.locked, grid);
  form.tiles("avoided", policy.avoided, grid);
  form.list("request", policy.requests, grid.size(), [&](Form& entry, JobRequest& request) {
    entry.tile("tile", request.tile, grid);
    entry.require("job");
    entry.choice("job", request.job, names.jobs);
  });
}

}  // namespace reeve
