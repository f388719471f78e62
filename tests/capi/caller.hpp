// Calls any function of reeve.h with arguments drawn from their types and names. It never lies about how much
// memory it passes, and passes no more than it says, so that the sanitizers see any overrun.
#pragma once

#include <cmath>
#include <cstring>
#include <functional>
#include <list>
#include <tuple>

#include "handles.hpp"

namespace reeve::test {

inline constexpr int stage_side = 16;

/// One handle of each kind, in the middle of its work.
struct Stage {
  explicit Stage(const std::string& scenario);

  template <class T>
  Owned<T>& of() {
    return std::get<Owned<T>>(handles);
  }

  std::string save;
  std::tuple<Owned<reeve_map>, Owned<reeve_search>, Owned<reeve_scouts>, Owned<reeve_traffic>,
             Owned<reeve_rules>, Owned<reeve_crafter>, Owned<reeve_world>, Owned<reeve_selection>,
             Owned<reeve_planner>, Owned<reeve_picture>>
      handles;
};

template <class T>
concept IsHandle =
    std::same_as<T, reeve_map> || std::same_as<T, reeve_search> || std::same_as<T, reeve_scouts> ||
    std::same_as<T, reeve_traffic> || std::same_as<T, reeve_rules> || std::same_as<T, reeve_crafter> ||
    std::same_as<T, reeve_world> || std::same_as<T, reeve_selection> || std::same_as<T, reeve_planner> ||
    std::same_as<T, reeve_picture>;

struct Parameter {
  std::string name;
  bool pointer = false;
  bool handle = false;
};

class Caller;

struct Function {
  std::string name;
  std::vector<Parameter> parameters;
  std::function<reeve_status(Caller&)> call;
  bool changes = false;  ///< Its first parameter is a handle that is not const.
};

/// One of each kind. Most answer with the largest number that they can, now and then.
inline const std::tuple<reeve_step_cost, reeve_tile_yield, reeve_may_work, reeve_empire_gain, reeve_forecast,
                        reeve_site_worth>
    any_hooks{
        [](void* /*context*/, const reeve_step* step) { return step->cost + step->to.x % 2; },
        [](void* /*context*/, const reeve_plot* plot, const reeve_plot* /*around*/, int count,
           std::int64_t /*city*/, int* yields) { yields[0] = plot->features % 2 == 0 ? count : INT32_MAX; },
        [](void* /*context*/, const reeve_plot* plot, const reeve_plot* /*around*/, int count, int job) {
          return (plot->tile.x + count + job) % 3;
        },
        [](void* /*context*/, const reeve_plot* plot) {
          return plot->features % 2 == 0 ? INT32_MIN : INT32_MAX;
        },
        [](void* /*context*/, std::int64_t /*city*/, const reeve_plot* /*changes*/, int count,
           int /*turns*/) { return count % 2 == 0 ? INT64_MIN : INT64_MAX; },
        [](void* /*context*/, const reeve_site* site, int /*player*/) {
          return site->tile.x % 2 == 0 ? INT32_MIN : INT32_MAX;
        }};

/// While it is 0 or more, it counts allocations down, and the one at 0 fails.
inline std::int64_t allocations_left = -1;

class Caller {
 public:
  Caller(Stage& on, std::uint64_t seed) : stage(on), random{seed} {}

  Stage& stage;
  Random random;
  int mischief = 0;      ///< The percentage of arguments that are drawn with no regard for sense.
  int null_at = -1;      ///< The parameter to make null,
  int impostor_at = -1;  ///< and the one to give a handle of another kind.
  std::int64_t fail_allocation = -1;  ///< Which of the call's own is to fail,
  bool allocation_failed = false;     ///< and whether it came to that.

  reeve_status call(const Function& function) {
    function_ = &function;
    at_ = -1;
    const reeve_status status = function.call(*this);
    if (adopt_) std::exchange(adopt_, {})();
    memory_.clear();
    return status;
  }

  template <class... Arguments>
  reeve_status invoke(reeve_status (*callee)(Arguments...)) {
    const std::tuple<Arguments...> arguments{next<Arguments>()...};
    allocations_left = fail_allocation;
    const reeve_status status = std::apply(callee, arguments);
    allocation_failed = fail_allocation >= 0 && allocations_left < 0;
    allocations_left = -1;
    return status;
  }

 private:
  template <class T>
  T next() {
    ++at_;
    if constexpr (std::is_function_v<std::remove_pointer_t<T>>) {
      return at_ == null_at || random.chance(30) ? nullptr : std::get<T>(any_hooks);
    } else if constexpr (std::is_pointer_v<T>) {
      const T pointer = draw_pointer<std::remove_pointer_t<T>>();
      return at_ == null_at || random.chance(mischief / 8) ? nullptr : pointer;
    } else {
      T value{};
      draw(value);
      return value;
    }
  }

  template <class T>
  T* draw_pointer() {
    using Plain = std::remove_const_t<T>;
    if constexpr (IsHandle<Plain>) {
      return static_cast<T*>(at_ == impostor_at || random.chance(mischief / 8)
                                 ? impostor(std::same_as<Plain, reeve_map>)
                                 : stage.of<Plain>().handle.get());
    } else if constexpr (std::is_pointer_v<T>) {
      return birthplace<std::remove_pointer_t<T>>();
    } else if constexpr (std::is_void_v<T>) {
      return room(64);
    } else if constexpr (std::same_as<T, const char>) {
      return text();
    } else if constexpr (std::is_const_v<T>) {
      return inputs<Plain>();
    } else {
      length_ = !before("capacity") ? 1 : random.chance(mischief) ? random.below(3) : 4000;
      if (function_->name.ends_with("_save") && length_ == 4000) length_ = 400'000;
      return static_cast<T*>(room(std::size_t{1} * length_ * (size_ = size_for<T>())));
    }
  }

  /// What was made sometimes takes the place of what the stage had.
  template <class T>
  T** birthplace() {
    auto* place = static_cast<T**>(room(sizeof(T*)));
    adopt_ = [this, place] {
      const Owned<T> born = owned(*place);
      if (born != nullptr && random.chance(std::same_as<T, reeve_world> ? mischief / 4 : mischief))
        stage.of<T>() = born;
    };
    return place;
  }

  template <class T>
  int size_for() {
    if constexpr (requires(T one) { one.size; }) {
      if (random.chance(mischief / 3)) return 4 * random.between(1, sizeof(T) / 4);
    }
    return sizeof(T);
  }

  template <class T>
  const T* inputs() {
    const bool is_list =
        before("count") || before("want_count") || before("have_count") || before("legend_count");
    const bool is_layer = std::same_as<T, std::uint8_t> || name() == "layer";
    length_ = !is_list ? 1 : is_layer ? stage_side * stage_side : random.between(1, 3);
    if (is_list && random.chance(mischief)) length_ = random.below(12);
    const int size = size_for<T>();
    auto* bytes = static_cast<char*>(room(std::size_t{1} * length_ * size));
    for (int i = 0; i < length_; ++i) {
      T one{};
      draw(one);
      if (!is_layer || i == 0) spoil(&one, sizeof one);
      if constexpr (std::same_as<T, std::int32_t>) one = is_layer && i > 0 ? one & 1 : one;
      if constexpr (requires { one.size; }) one.size = random.chance(mischief / 10) ? -random.below(2) : size;
      tame(one);
      std::memcpy(bytes + std::ptrdiff_t{i} * size, &one, size);
    }
    return reinterpret_cast<const T*>(bytes);
  }

  /// Keeps back what is legal, but too slow for a test.
  static void tame(auto& one) {
    if constexpr (requires { one.effort; }) one.effort -= one.effort == REEVE_EFFORT_HIGH ? 2 : 0;
    if constexpr (requires { one.width; }) {
      for (std::int32_t* side : {&one.width, &one.height}) *side = *side > 40 && *side <= 4096 ? 40 : *side;
    }
  }

  [[nodiscard]] const std::string& name() const { return function_->parameters[at_].name; }
  [[nodiscard]] bool before(const char* other) const {
    const std::vector<Parameter>& all = function_->parameters;
    return at_ + 1 < length_of(all) && all[at_ + 1].name == other && !all[at_ + 1].pointer;
  }
  void* room(std::size_t bytes) { return memory_.emplace_back(bytes).data(); }
  void* impostor(bool for_a_map) {
    return for_a_map ? static_cast<void*>(stage.of<reeve_rules>()) : stage.of<reeve_map>().handle.get();
  }

  template <class T>
  T any(const std::vector<T>& choices) {
    return choices[random.below(length_of(choices))];
  }
  template <class T>
  std::vector<T> in_world(const auto& list);
  std::int64_t wild();
  void spoil(void* bytes, std::size_t size);
  const char* text();
  std::int64_t id();
  reeve_tile tile();

  void draw(std::int32_t& number);
  void draw(std::int64_t& number);
  void draw(std::uint64_t& set) { set = random.chance(mischief) ? random.next() : 0; }
  void draw(std::uint8_t& weight) {
    weight = static_cast<std::uint8_t>(random.below(name() == "layer" ? 2 : 6));
  }
  void draw(double& share) { share = random.chance(mischief) ? any<double>({-1, 1e300, NAN}) : 0.5; }
  void draw(reeve_view& view) { view = {0, 40, 40, random.below(2), 20.0 * random.below(2), {-30, -30}, 1}; }
  void draw(reeve_world_style& style) { style = {0, 0, random.next() & random.next() & 2047, 1, 1}; }
  void draw(reeve_tile& place);
  void draw(reeve_position& position);
  void draw(reeve_tile_value& entry) { entry = {tile(), random.below(4)}; }
  void draw(reeve_amount& amount) { amount = {random.below(3), random.below(30)}; }
  void draw(reeve_sighting& sighting) { sighting = {random.below(8), tile()}; }
  void draw(reeve_grid& grid);
  void draw(reeve_map_settings& settings) { settings = got<reeve_map_settings>(reeve_map_settings_init); }
  void draw(reeve_scout_settings& settings) { settings = {0, random.below(2), 500, 10, random.next()}; }
  void draw(reeve_traffic_settings& settings) { settings = {0, random.between(1, 5000), random.below(5000)}; }
  void draw(reeve_game_settings& settings) {
    settings = {0, stage_side, stage_side, REEVE_NONE, random.below(9)};
  }
  void draw(reeve_advice_options& options) { options = {0, 1, 1, 1, random.below(2), random.below(2)}; }
  void draw(reeve_search_options& options);
  void draw(reeve_scout& scout);
  void draw(reeve_mover& mover) {
    mover = {0, random.below(2), id(), tile(), random.between(100, 900)};
    mover.movement_class = random.below(3) / 2;
    mover.turn_ticks = random.below(2);
  }
  void draw(reeve_combatant& combatant) {
    combatant = {0,
                 random.below(6),
                 id(),
                 tile(),
                 random.below(40),
                 random.below(4),
                 random.below(2),
                 random.below(9)};
  }
  void draw(reeve_designation& mark) {
    mark = {0, random.below(3), tile(), random.between(-2, 2), REEVE_NONE};
  }
  void draw(reeve_standing_order& order) {
    order = {0,          random.below(8), random.below(3), random.between(1, 9), random.between(-2, 2),
             REEVE_NONE, {-1, -1}};
  }
  void draw(reeve_query& query) { query = {0, tile(), tile(), random.below(2) * 900, random.below(400)}; }
  void draw(reeve_trip& trip) { trip = {tile(), tile()}; }
  void draw(reeve_order& order);
  void draw(reeve_state& state);
  void draw(reeve_land& land);
  void draw(reeve_player& player);
  void draw(reeve_city& city);
  void draw(reeve_unit& unit);
  void draw(reeve_structure& structure);
  void draw(reeve_task& task);
  void draw(reeve_command& command);

  const Function* function_ = nullptr;
  int at_ = -1;
  int length_ = 0;  ///< Of the last array, and the size of its entries.
  int size_ = 0;
  std::list<std::vector<char>> memory_;
  std::function<void()> adopt_;
};

std::vector<Parameter> parameters_in(const std::string& declaration);

template <class... Arguments>
Function function(reeve_status (*callee)(Arguments...), const char* name, const char* declaration) {
  Function made{name, parameters_in(declaration), [callee](Caller& caller) { return caller.invoke(callee); }};
  const std::array handles{IsHandle<std::remove_const_t<std::remove_pointer_t<Arguments>>>...};
  for (int i = 0; i < length_of(handles); ++i) made.parameters.at(i).handle = handles[i];
  made.changes = IsHandle<std::remove_pointer_t<std::tuple_element_t<0, std::tuple<Arguments...>>>>;
  return made;
}

}  // namespace reeve::test
