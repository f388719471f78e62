// Where Godot calls in: the two ways of calling a method, and the accessors of a property.
#pragma once

#include <functional>

#include "objects.hpp"

namespace reeve::godot {

struct Entry {
  const Class& owner;
  std::string name;
  bool is_static;
  std::vector<Parameter> parameters;
  const Type* returns;  ///< Null for nothing.
  std::function<Variant(Instance* self, Arguments arguments)> body;
  bool clears_error = false;  ///< Whether its success counts as the last call.
};

Entry method_entry(const Class& owner, const Method& method);
Entry getter_entry(const Class& owner, std::size_t field);
Entry setter_entry(const Class& owner, std::size_t field);
Variant default_of(const Parameter& parameter);

void call_with_variants(void* entry, void* instance, const void* const* given, GDExtensionInt count,
                        void* result, GDExtensionCallError* error);
/// GDScript takes this way when it knows the type of every argument.
void call_with_natives(void* entry, void* instance, const void* const* given, void* result);

}  // namespace reeve::godot
