#include "entries.hpp"

#include <algorithm>
#include <cstdio>
#include <string_view>

#include "by_hand.hpp"
#include "calls.hpp"
#include "values.hpp"

namespace reeve::godot {
namespace {

Variant report(const Entry& entry, const Fault& fault) {
  last_call.status = fault.status;
  std::snprintf(last_call.message, sizeof last_call.message, "%s", fault.message.c_str());
  const std::string method = std::string(entry.owner.name) + '.' + entry.name;
  engine.print_error((method + ": " + fault.message).c_str(), method.c_str(), "reeve", 0, 0);
  if (entry.returns == nullptr) return {};
  return entry.returns->spelt == std::string_view("Reeve.Status") ? Variant::integer(fault.status)
                                                                  : blank(*entry.returns);
}

Variant enter(const Entry& entry, void* instance, Arguments arguments) {
  auto* self = static_cast<Instance*>(instance);
  // A hook may drop the last reference to the object whose call it interrupts.
  std::optional<Instance> stand_in;
  if (self != nullptr && self->handle)
    self = &stand_in.emplace(self->type, std::vector<Variant>(), self->handle);
  try {
    Variant result = entry.body(self, arguments);
    if (entry.clears_error) last_call.status = REEVE_OK;
    return result;
  } catch (...) {
    return report(entry, current_fault());
  }
}

/// Godot passes a null pointer for a typed variable that holds null.
Variant from_native(Tag tag, const void* native) {
  if (native == nullptr) return {};
  return tag == Tag::nil ? *static_cast<const Variant*>(native) : Variant(tag, native);
}

/// `native` already holds an empty value.
void to_native(Tag tag, const Variant& value, void* native) {
  if (tag == Tag::nil) {
    *static_cast<Variant*>(native) = value;
  } else if (tag == Tag::object) {
    if (value.tag() == Tag::object) engine.ref_set_object(native, value.as<void*>());
  } else {
    if (const auto destroy = engine.variant_get_ptr_destructor(raw(tag))) destroy(native);
    value.copy_to(native);
  }
}

}  // namespace

Entry method_entry(const Class& owner, const Method& method) {
  const auto body = [&](Instance* self, Arguments arguments) {
    return method.by_hand != nullptr ? method.by_hand(owner, method, self, arguments)
                                     : call_method(method, self, arguments);
  };
  const bool asks_for_error = method.by_hand == by_hand::last_status || method.by_hand == by_hand::last_error;
  return {owner,          method.name, method.is_static, {method.parameters.begin(), method.parameters.end()},
          method.returns, body,        !asks_for_error};
}

Entry getter_entry(const Class& owner, std::size_t field) {
  const auto body = [field](Instance* self, Arguments) { return self->fields.get(field); };
  return {owner, std::string("get_") + owner.fields[field].name, false, {}, owner.fields[field].type, body};
}

Entry setter_entry(const Class& owner, std::size_t field) {
  const Type* type = owner.fields[field].type;
  const auto body = [field, type](Instance* self, Arguments arguments) {
    self->fields.set(field, field_value(*type, arguments[0]));
    return Variant();
  };
  return {owner, std::string("set_") + owner.fields[field].name, false, {{"value", type}}, nullptr, body};
}

Variant default_of(const Parameter& parameter) {
  switch (parameter.type->tag) {
    case Tag::boolean: return Variant::boolean(parameter.usual != 0);
    case Tag::integer: return Variant::integer(parameter.usual);
    case Tag::real: return Variant::real(static_cast<double>(parameter.usual));
    default: return blank(*parameter.type);
  }
}

void call_with_variants(void* entry, void* instance, const void* const* given, GDExtensionInt count,
                        void* result, GDExtensionCallError* error) {
  const Entry& called = *static_cast<const Entry*>(entry);
  const auto most = static_cast<int>(called.parameters.size());
  const auto least = static_cast<int>(std::ranges::count(called.parameters, false, &Parameter::has_default));
  if (count < least) *error = {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, least};
  if (count > most) *error = {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, most};
  if (count < least || count > most) return;
  std::vector<Variant> arguments;
  for (int i = 0; i < most; ++i)
    arguments.push_back(i < count ? from_native(Tag::nil, given[i]) : default_of(called.parameters[i]));
  to_native(Tag::nil, enter(called, instance, arguments), result);
}

void call_with_natives(void* entry, void* instance, const void* const* given, void* result) {
  const Entry& called = *static_cast<const Entry*>(entry);
  std::vector<Variant> arguments;
  for (const Parameter& parameter : called.parameters)
    arguments.push_back(from_native(parameter.type->tag, *given++));
  const Variant value = enter(called, instance, arguments);
  if (called.returns != nullptr && result != nullptr) to_native(called.returns->tag, value, result);
}

}  // namespace reeve::godot
