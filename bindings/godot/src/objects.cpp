#include "objects.hpp"

#include <string_view>

#include "faults.hpp"

namespace reeve::godot {
namespace {

Variant name_in(const reeve_rules* rules, int table, int index) {
  std::int32_t length = 0;
  check(reeve_rules_name(rules, table, index, nullptr, 0, &length));
  std::string name(length, '\0');
  check(reeve_rules_name(rules, table, index, name.data(), length, &length));
  return Variant::name(name.c_str());
}

/// MinGW's threads for Windows have no `std::mutex`, and this is held only for a copy.
class SpinLock {
 public:
  explicit SpinLock(std::atomic_flag& busy) : busy_(busy) {
    while (busy_.test_and_set(std::memory_order_acquire)) continue;
  }
  SpinLock(const SpinLock&) = delete;
  ~SpinLock() { busy_.clear(std::memory_order_release); }

 private:
  std::atomic_flag& busy_;
};

bool is_a(const Class& type, std::string_view name) { return name == type.name || name == type.parent; }

}  // namespace

Names::Names(std::shared_ptr<void> rules) : rules_(std::move(rules)), tables_(table_count) {
  const auto* source = static_cast<const reeve_rules*>(rules_.get());
  for (int table = 0; table < table_count; ++table) {
    std::int32_t count = 0;
    check(reeve_rules_count(source, table, &count));
    for (int index = 0; index < count; ++index) tables_[table].push_back(name_in(source, table, index));
  }
}

int Names::index(int table, const std::string& name) const {
  std::int32_t index = 0;
  check(reeve_rules_index(static_cast<const reeve_rules*>(rules_.get()), table, name.c_str(), &index));
  return index;
}

std::shared_ptr<void> owned(void* handle) { return {handle, reeve_destroy}; }

void Handle::read_names(Class::Role role) {
  if (role == Class::Role::rules) names = std::make_shared<Names>(pointer);
  if (role != Class::Role::world) return;
  reeve_rules* rules = nullptr;
  check(reeve_world_rules(static_cast<const reeve_world*>(pointer.get()), &rules));
  names = std::make_shared<Names>(owned(rules));
}

void Handle::close() {
  reeve_destroy(spare_search.exchange(nullptr));
  pointer.reset();
  last_map.reset();
  names.reset();
}

Claim::Claim(std::shared_ptr<Handle> handle, bool reads) : handle_(std::move(handle)), reads_(reads) {
  int users = 0;
  while (!handle_->users.compare_exchange_strong(users, reads ? users + 1 : Handle::changing)) {
    if (!reads || users == Handle::changing)
      throw Fault{REEVE_REFUSED,
                  "it is in use, by another thread or by the call that is waiting for this hook"};
  }
}

Claim::~Claim() {
  if (handle_) handle_->users += reads_ ? -1 : 1;
}

void* Claim::pointer() const {
  if (!handle_->pointer) refuse_argument("it has been disposed of, or was only lent to a hook");
  return handle_->pointer.get();
}

Variant Fields::get(std::size_t index) const {
  const SpinLock lock(busy_);
  return values_[index];
}

void Fields::set(std::size_t index, Variant value) {
  const SpinLock lock(busy_);
  std::swap(values_[index], value);
}

GDExtensionObjectPtr new_object(const Class& type, std::vector<Variant> fields,
                                std::shared_ptr<Handle> handle) {
  static constexpr GDExtensionInstanceBindingCallbacks no_callbacks{};
  auto* instance = new Instance(type, std::move(fields), std::move(handle));
  const GDExtensionObjectPtr object = engine.classdb_construct_object(string_name("RefCounted"));
  engine.object_set_instance(object, string_name(type.name), instance);
  engine.object_set_instance_binding(object, engine.library, instance, &no_callbacks);
  return object;
}

Variant wrap(const Class& type, std::vector<Variant> fields, std::shared_ptr<Handle> handle) {
  const GDExtensionObjectPtr object = new_object(type, std::move(fields), std::move(handle));
  return {Tag::object, &object};
}

Instance* unwrap(const Type& type, const Variant& value) {
  const bool is_object = value.tag() == Tag::object;
  // A freed object is false too.
  if (value.tag() == Tag::nil || (is_object && !value.truthy())) {
    if (type.optional) return nullptr;
    refuse_argument(std::string("expected ") + type.spelt + ", not null");
  }
  void* binding =
      is_object ? engine.object_get_instance_binding(value.as<void*>(), engine.library, nullptr) : nullptr;
  auto* instance = static_cast<Instance*>(binding);
  if (instance != nullptr && is_a(instance->type, type.spelt)) return instance;
  refuse_argument(std::string("expected ") + type.spelt + ", not " +
                  (is_object ? value.call("get_class").text() : name_of(value.tag())));
}

}  // namespace reeve::godot
