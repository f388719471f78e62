// What stands behind each of the add-on's objects in Godot.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <vector>

#include "tables.hpp"

namespace reeve::godot {

/// The names in a set of rules.
class Names {
 public:
  explicit Names(std::shared_ptr<void> rules);

  [[nodiscard]] int index(int table, const std::string& name) const;
  [[nodiscard]] const std::vector<Variant>& of(int table) const { return tables_.at(table); }

 private:
  std::shared_ptr<void> rules_;
  std::vector<std::vector<Variant>> tables_;
};

struct Handle;

/// The context of a hook in C.
struct Hook {
  const Callback& callback;
  Variant callable;
  const Handle* owner;  ///< Whose names it speaks in, if any.
};

struct Handle {
  static constexpr int changing = -1;

  std::atomic<int> users = 0;  ///< How many calls are reading it, or `changing`.
  std::map<int, std::unique_ptr<Hook>> hooks;
  std::shared_ptr<const Names> names;
  std::shared_ptr<Handle> last_map;                   ///< Of a search, which reads it again in later calls.
  std::atomic<reeve_search*> spare_search = nullptr;  ///< Of a map, for `path`.
  std::shared_ptr<void> pointer;                      ///< Null once it is disposed of.

  ~Handle() { close(); }
  void read_names(Class::Role role);
  void close();
};

std::shared_ptr<void> owned(void* handle);

/// A call's use of a handle, which keeps the handle alive. A clash is refused and not waited for, since the
/// other call may be this thread's own, behind a hook.
class Claim {
 public:
  Claim(std::shared_ptr<Handle> handle, bool reads);
  Claim(Claim&&) = default;
  ~Claim();

  /// It fails if the handle is gone.
  [[nodiscard]] void* pointer() const;

 private:
  std::shared_ptr<Handle> handle_;
  bool reads_;
};

/// A struct's fields are kept as Godot has them, since a name has no number until it meets a world.
class Fields {
 public:
  explicit Fields(std::vector<Variant> values) : values_(std::move(values)) {}

  [[nodiscard]] Variant get(std::size_t index) const;
  void set(std::size_t index, Variant value);

 private:
  std::vector<Variant> values_;
  mutable std::atomic_flag busy_;
};

struct Instance {
  Instance(const Class& of, std::vector<Variant> values, std::shared_ptr<Handle> held)
      : type(of), fields(std::move(values)), handle(std::move(held)) {}

  const Class& type;
  Fields fields;
  std::shared_ptr<Handle> handle;
};

/// A new RefCounted, which nothing refers to yet.
GDExtensionObjectPtr new_object(const Class& type, std::vector<Variant> fields,
                                std::shared_ptr<Handle> handle);
Variant wrap(const Class& type, std::vector<Variant> fields, std::shared_ptr<Handle> handle = nullptr);
/// Null if the value is null and the type allows that. It fails for any other class.
Instance* unwrap(const Type& type, const Variant& value);

}  // namespace reeve::godot
