// How every AI's thinking is spread over frames.
#pragma once

#include <coroutine>
#include <cstdint>
#include <exception>
#include <utility>

#include "reeve/base.hpp"

namespace reeve {

/// The work of reading so many tiles in order, which is far quicker than searching them.
[[nodiscard]] constexpr std::int64_t scan_work(std::int64_t tiles) { return 1 + tiles / 32; }

/// A coroutine that says where its work may pause. `co_yield work` ends a step, and `co_yield other(…)` takes
/// all the steps of another. It never learns of the budget, so slicing cannot change its result, and a slice
/// overruns by less than one step. Nothing runs until the first step is taken, so what it is given by
/// reference must last.
class [[nodiscard]] Steps {
 public:
  struct promise_type;

  Steps() = default;
  Steps(Steps&& other) noexcept : frame_(std::exchange(other.frame_, {})) {}
  Steps& operator=(Steps&& other) noexcept {
    std::swap(frame_, other.frame_);
    return *this;
  }
  ~Steps() {
    if (frame_) frame_.destroy();
  }

  [[nodiscard]] bool done() const { return !frame_; }

  /// Takes steps while the budget lasts. Each costs what it yields, and as much as it adds to `meter()`: the
  /// running total of the searches' own counters.
  Status resume(Budget& budget, const auto& meter) {
    for (std::int64_t before = meter(); !done() && !budget.spent();) {
      budget.spend(step());
      const std::int64_t after = meter();
      budget.spend(after - std::exchange(before, after));
    }
    return done() ? Status::reached : Status::working;
  }
  Status resume(Budget& budget) {
    return resume(budget, [] { return std::int64_t{0}; });
  }
  void finish() {
    while (!done()) step();
  }

 private:
  using Frame = std::coroutine_handle<promise_type>;

  explicit Steps(Frame frame) : frame_(frame) {}
  std::int64_t step();

  Frame frame_;
};

struct Steps::promise_type {
  Steps inner;
  std::int64_t work = 0;

  Steps get_return_object() { return Steps(Frame::from_promise(*this)); }
  std::suspend_always initial_suspend() noexcept { return {}; }
  std::suspend_always final_suspend() noexcept { return {}; }
  std::suspend_always yield_value(std::int64_t done) {
    work = done;
    return {};
  }
  std::suspend_always yield_value(Steps&& other) {
    inner = std::move(other);
    return {};
  }
  void return_void() {}
  void unhandled_exception() { std::rethrow_exception(std::current_exception()); }
};

inline std::int64_t Steps::step() {
  // If a game's hook throws, the frame is let go of: built without exceptions, it is not fit to destroy.
  const Frame frame = std::exchange(frame_, {});
  promise_type& promise = frame.promise();
  if (promise.inner.done()) frame.resume();
  const std::int64_t work = promise.inner.done() ? std::exchange(promise.work, 0) : promise.inner.step();
  if (frame.done()) {
    frame.destroy();
  } else {
    frame_ = frame;
  }
  return work;
}

/// The steps of anything that has begun, and has a `resume`.
Steps steps_of(auto& thinker) {
  constexpr int grain = 256;  // Smaller ones are taken together.
  for (Status status = Status::working; status == Status::working;) {
    Budget part{grain};
    status = thinker.resume(part);
    co_yield grain - part.left;
  }
}

}  // namespace reeve
