#include "capi/boundary.hpp"

#include <array>
#include <exception>

#include "world/movement.hpp"

namespace reeve::capi {
namespace {

static_assert(counts_up(Status::reached, Status::partial, Status::unreachable, Status::working));

struct Fault {
  reeve_status status;
  std::string message;
};

/// It needs no memory from the heap, which may have run out, and no destructor, which would outlive a library
/// that is unloaded.
thread_local std::array<char, 1024> last_message{};

thread_local const Asking* innermost_asking = nullptr;

bool continues_a_letter(char byte) { return (byte & 0xc0) == 0x80; }

reeve_status keep_message(reeve_status status, std::string_view message) {
  std::size_t length = std::min(message.size(), last_message.size() - 1);
  while (length > 0 && length < message.size() && continues_a_letter(message[length])) --length;
  last_message[message.copy(last_message.data(), length)] = '\0';
  return status;
}

bool is_kind(Kind kind) { return kind >= Kind::map && kind < Kind::gone; }

std::string kind_name(Kind kind) {
  constexpr std::array names{"map",   "search",    "scouts",  "traffic",   "rules",  "crafter",
                             "world", "selection", "planner", "evolution", "picture"};
  return std::string("reeve_") +
         names[static_cast<std::uint32_t>(kind) - static_cast<std::uint32_t>(Kind::map)];
}

}  // namespace

void fail(reeve_status status, const std::string& message) { throw Fault{status, message}; }

reeve_status report_exception() noexcept {
  try {
    throw;
  } catch (const Fault& fault) {
    return keep_message(fault.status, fault.message);
  } catch (...) {
    // Reeve throws nothing else. The standard library does when it cannot have the memory that it needs.
    return keep_message(REEVE_NO_MEMORY, "memory ran out");
  }
}

void require(bool condition, const char* fault) {
  if (!condition) fail(REEVE_BAD_ARGUMENT, fault);
}

void require_pointer(const void* pointer, const char* what) {
  if (pointer == nullptr) fail(REEVE_BAD_ARGUMENT, std::string(what) + " is null");
}

void require_range(const char* what, std::int64_t value, std::int64_t low, std::int64_t high) {
  if (value >= low && value <= high) return;
  const std::string allowed =
      low > high ? "there are none" : "must be from " + std::to_string(low) + " to " + std::to_string(high);
  fail(REEVE_BAD_ARGUMENT, std::string(what) + " is " + std::to_string(value) + ", but " + allowed);
}

void fail_to_find(const char* kind, std::int64_t id) {
  fail(REEVE_NOT_FOUND, std::string("there is no ") + kind + " " + std::to_string(id));
}

Set set_from(const char* what, std::uint64_t set, std::size_t members) {
  if (members >= 64 || set >> members == 0) return set;
  fail(REEVE_BAD_ARGUMENT,
       std::string(what) + " may have only its lowest " + std::to_string(members) + " bits set");
}

Tile tile_on(const Grid& grid, reeve_tile tile) {
  const Tile same{tile.x, tile.y};
  if (grid.contains(same)) return same;
  fail(REEVE_BAD_ARGUMENT, "the tile " + to_text(same) + " is off the map, which is " +
                               std::to_string(grid.width()) + " by " + std::to_string(grid.height()));
}

Budget budget_from(std::int64_t work) {
  require_range("budget", work, REEVE_NONE, Budget{}.left);
  return work == REEVE_NONE ? Budget{} : Budget{work};
}

bool is_name(const char* source) {
  require_pointer(source, "source");
  if (std::strchr(source, '=') != nullptr) return false;
  if (std::string_view(source).ends_with(".toml"))
    fail(REEVE_NOT_FOUND, '"' + std::string(source) + "\" looks like a file's name: pass the file's text");
  return true;
}

Asking::Asking(const Handle* asker) : asker_(asker), outer_(std::exchange(innermost_asking, this)) {}

Asking::~Asking() { innermost_asking = outer_; }

void Asking::require_idle(const Handle* handle) {
  for (const Asking* asking = innermost_asking; asking != nullptr; asking = asking->outer_) {
    if (asking->asker_ == handle)
      fail(REEVE_REFUSED, "a hook cannot use the " + kind_name(handle->kind) + " that called it");
  }
}

void require_handle(const Handle* handle, Kind kind) {
  if (handle == nullptr) fail(REEVE_BAD_ARGUMENT, "the " + kind_name(kind) + " is null");
  if (handle->kind != kind) {
    const std::string given = is_kind(handle->kind) ? "a " + kind_name(handle->kind) : "no handle";
    fail(REEVE_BAD_ARGUMENT, "a " + kind_name(kind) + " is needed, but this is " + given);
  }
  Asking::require_idle(handle);
  if (handle->broken)
    fail(REEVE_NO_MEMORY, "memory ran out while this " + kind_name(kind) + " was being changed");
}

void require_size(std::int32_t size, std::size_t known) {
  if (size < 4 || size % 4 != 0)
    fail(REEVE_BAD_ARGUMENT,
         "a struct's size cannot be " + std::to_string(size) + ": start it with its _init");
  if (std::cmp_greater(size, known)) {
    fail(REEVE_BAD_ARGUMENT, "a struct's size is " + std::to_string(size) + ", but this library's is " +
                                 std::to_string(known) + ": is it older than your reeve.h?");
  }
}

void require_buffer(const void* out, std::int32_t capacity, const std::int32_t* length) {
  require(capacity >= 0, "a capacity cannot be below 0");
  if (capacity > 0) require_pointer(out, "out");
  require_pointer(length, "count");
}

void tell_length(std::size_t whole, const void* out, std::int32_t capacity, std::int32_t* length) {
  if (!std::in_range<std::int32_t>(whole)) fail(REEVE_REFUSED, "the answer is too long for a count");
  *length = static_cast<std::int32_t>(whole);
  if (out != nullptr && *length > capacity) {
    fail(REEVE_SHORT_BUFFER,
         "the buffer holds " + std::to_string(capacity) + ", but " + std::to_string(whole) + " are needed");
  }
}

void give_text(std::string_view text, char* out, std::int32_t capacity, std::int32_t* length) {
  require_buffer(out, capacity, length);
  if (capacity > 0) out[text.copy(out, std::cmp_less(text.size(), capacity) ? text.size() : 0)] = '\0';
  tell_length(text.size() + 1, out, capacity, length);
}

}  // namespace reeve::capi

using namespace reeve::capi;

int32_t reeve_version() { return REEVE_API_VERSION; }

const char* reeve_message() { return last_message.data(); }

reeve_status reeve_destroy(void* handle) {
  return guarded([&] {
    if (handle == nullptr) return;
    auto* doomed = static_cast<Handle*>(handle);
    require(is_kind(doomed->kind), "this is no handle");
    Asking::require_idle(doomed);
    doomed->kind = Kind::gone;
    const std::shared_ptr<Handle> last_share = std::move(doomed->self);
  });
}
