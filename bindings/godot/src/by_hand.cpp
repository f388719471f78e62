#include "by_hand.hpp"

#include <algorithm>
#include <string_view>

#include "calls.hpp"
#include "values.hpp"

namespace reeve::godot::by_hand {
namespace {

const Class& class_named(std::string_view name) { return *std::ranges::find(classes, name, &Class::name); }

Variant call_static(const Class& owner, std::string_view name, std::initializer_list<Variant> arguments) {
  return call_method(*std::ranges::find(owner.methods, name, &Method::name), nullptr, arguments);
}

void write_argument(const Method& method, Arguments arguments, int index, void* place) {
  const Parameter& parameter = method.parameters[index];
  about(parameter.name, [&] { write(*parameter.type, arguments[index], nullptr, place); });
}

/// A map's own search; or a new one while another thread has that.
class BorrowedSearch {
 public:
  explicit BorrowedSearch(Handle& map) : map_(map), search_(map.spare_search.exchange(nullptr)) {
    if (search_ == nullptr) check(reeve_search_create(&search_));
  }
  BorrowedSearch(const BorrowedSearch&) = delete;
  ~BorrowedSearch() { reeve_destroy(map_.spare_search.exchange(search_)); }

  operator reeve_search*() const { return search_; }

 private:
  Handle& map_;
  reeve_search* search_;
};

}  // namespace

Variant version(const Class&, const Method&, Instance*, Arguments) {
  return Variant::integer(reeve_version());
}

Variant last_status(const Class&, const Method&, Instance*, Arguments) {
  return Variant::integer(last_call.status);
}

Variant last_error(const Class&, const Method&, Instance*, Arguments) {
  return Variant::string(last_call.status == REEVE_OK ? "" : last_call.message);
}

Variant builtin_names(const Class& owner, const Method& method, Instance*, Arguments arguments) {
  const Variant all = blank(*method.returns);
  const auto count = call_static(owner, "builtin_count", {arguments[0]}).as<std::int64_t>();
  for (int i = 0; i < count; ++i)
    all.call("append", call_static(owner, "builtin_name", {arguments[0], Variant::integer(i)}));
  return all;
}

Variant dispose(const Class&, const Method&, Instance* self, Arguments) {
  decltype(Handle::hooks) hooks;  // Freeing one may run a script, so they outlast the claim.
  const Claim claim(self->handle, false);
  self->handle->close();
  hooks.swap(self->handle->hooks);
  return Variant::integer(REEVE_OK);
}

Variant of(const Class& owner, const Method&, Instance*, Arguments arguments) {
  const Variant& given = arguments[0];
  if (given.tag() != Tag::dictionary) refuse_argument("expected Dictionary, not " + name_of(given.tag()));
  std::vector<Variant> values = usual_fields(owner);
  const Variant keys = given.call("keys");
  for (std::int64_t i = 0, count = keys.size(); i < count; ++i) {
    const std::string name = text_from(keys.at(i));
    const auto field = std::ranges::find(owner.fields, name, &Field::name);
    if (field == owner.fields.end()) throw Fault{REEVE_NOT_FOUND, "there is no field \"" + name + '"'};
    values[field - owner.fields.begin()] =
        about(field->name, [&] { return field_value(*field->type, given.get(keys.at(i))); });
  }
  return wrap(owner, std::move(values));
}

Variant to_dictionary(const Class& owner, const Method&, Instance* self, Arguments) {
  Variant all = Variant::empty(Tag::dictionary);
  for (std::size_t i = 0; i < owner.fields.size(); ++i)
    all.set(Variant::string(owner.fields[i].name), self->fields.get(i));
  return all;
}

Variant path(const Class&, const Method& method, Instance* self, Arguments arguments) {
  reeve_tile start{};
  reeve_tile goal{};
  reeve_search_options options{};
  write_argument(method, arguments, 0, &start);
  write_argument(method, arguments, 1, &goal);
  const bool has_options = unwrap(*method.parameters[2].type, arguments[2]) != nullptr;
  if (has_options) write_argument(method, arguments, 2, &options);

  const Claim claim(self->handle, true);
  const auto* map = static_cast<const reeve_map*>(claim.pointer());
  const BorrowedSearch search(*self->handle);
  check(reeve_search_path(search, map, start, &goal, 1, has_options ? &options : nullptr));
  check(reeve_search_resume(search, REEVE_NONE));
  std::int32_t count = 0;
  check(reeve_search_tiles(search, nullptr, 0, &count));
  std::vector<reeve_tile_value> tiles(count);
  check(reeve_search_tiles(search, tiles.data(), count, &count));
  return read_list(*method.returns, tiles.data(), count, nullptr);
}

Variant names(const Class&, const Method& method, Instance* self, Arguments arguments) {
  std::int32_t table = 0;
  std::int32_t count = 0;
  write_argument(method, arguments, 0, &table);
  const Claim claim(self->handle, true);
  check(reeve_rules_count(static_cast<const reeve_rules*>(claim.pointer()), table, &count));
  const Variant all = blank(*method.returns);
  for (int i = 0; i < count; ++i) all.call("append", self->handle->names->of(table)[i]);
  return all;
}

Variant create(const Class& owner, const Method& method, Instance*, Arguments arguments) {
  // Between the scenario and the rules, each parameter is a field of the settings.
  Variant fields = Variant::empty(Tag::dictionary);
  for (std::size_t i = 1; i + 1 < arguments.size(); ++i)
    fields.set(Variant::string(method.parameters[i].name), arguments[i]);
  const Variant settings = of(class_named("ReeveGameSettings"), method, nullptr, {&fields, 1});
  const Variant world =
      call_static(class_named(owner.parent), "generate", {arguments.front(), arguments.back(), settings});
  return wrap(owner, {}, unwrap({.spelt = owner.parent}, world)->handle);
}

}  // namespace reeve::godot::by_hand
