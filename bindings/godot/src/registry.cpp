// The library's entry, which tells Godot of each class.
#include <algorithm>
#include <deque>
#include <ranges>
#include <string_view>

#include "by_hand.hpp"
#include "calls.hpp"
#include "entries.hpp"
#include "values.hpp"

namespace reeve::godot {
namespace {

// Of Godot's PropertyHint and PropertyUsageFlags, which the interface's header lacks.
constexpr std::uint32_t hint_array_type = 31;
constexpr std::uint32_t usage_default = 6;
constexpr std::uint32_t usage_enum = 1 << 16;
constexpr std::uint32_t usage_any_variant = 1 << 17;

/// Godot points to each for as long as the library is loaded.
std::deque<Entry> entries;

/// Keeps the strings that descriptions of properties point to.
class Describer {
 public:
  GDExtensionPropertyInfo operator()(const char* name, const Type& type) {
    const bool is_enum = type.tag == Tag::integer && std::string_view(type.spelt) != "int";
    const bool is_array = type.tag == Tag::array;
    const char* element = !is_array ? "" : type.element->tag == Tag::integer ? "int" : type.element->spelt;
    return {
        .type = raw(type.tag),
        .name = strings_.emplace_back(Tag::string_name, name),
        .class_name =
            strings_.emplace_back(Tag::string_name, is_enum || type.tag == Tag::object ? type.spelt : ""),
        .hint = is_array ? hint_array_type : 0,
        .hint_string = strings_.emplace_back(Tag::string, element),
        .usage = usage_default | (is_enum ? usage_enum : 0) | (type.tag == Tag::nil ? usage_any_variant : 0)};
  }

 private:
  std::deque<Native> strings_;
};

const Entry& register_entry(Entry described) {
  Entry& entry = entries.emplace_back(std::move(described));
  Describer describe;
  std::vector<GDExtensionPropertyInfo> parameters;
  std::deque<Variant> defaults;
  std::vector<void*> default_pointers;
  for (const Parameter& parameter : entry.parameters) {
    parameters.push_back(describe(parameter.name, *parameter.type));
    if (parameter.has_default) default_pointers.push_back(&defaults.emplace_back(default_of(parameter)));
  }
  std::vector metadata(parameters.size(), GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);
  GDExtensionPropertyInfo returned = describe("", entry.returns != nullptr ? *entry.returns : Type());
  const Native name = string_name(entry.name.c_str());
  const GDExtensionClassMethodInfo method{
      .name = name,
      .method_userdata = &entry,
      .call_func = call_with_variants,
      .ptrcall_func = call_with_natives,
      .method_flags =
          GDEXTENSION_METHOD_FLAG_NORMAL | (entry.is_static ? unsigned{GDEXTENSION_METHOD_FLAG_STATIC} : 0),
      .has_return_value = entry.returns != nullptr,
      .return_value_info = &returned,
      .return_value_metadata = GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE,
      .argument_count = static_cast<std::uint32_t>(parameters.size()),
      .arguments_info = parameters.data(),
      .arguments_metadata = metadata.data(),
      .default_argument_count = static_cast<std::uint32_t>(default_pointers.size()),
      .default_arguments = default_pointers.data()};
  engine.classdb_register_extension_class_method(engine.library, string_name(entry.owner.name), &method);
  return entry;
}

void register_field(const Class& owner, std::size_t index) {
  const Entry& setter = register_entry(setter_entry(owner, index));
  const Entry& getter = register_entry(getter_entry(owner, index));
  Describer describe;
  const GDExtensionPropertyInfo property = describe(owner.fields[index].name, *owner.fields[index].type);
  engine.classdb_register_extension_class_property(engine.library, string_name(owner.name), &property,
                                                   string_name(setter.name.c_str()),
                                                   string_name(getter.name.c_str()));
}

/// Godot's `new` takes no arguments, so only a handle that needs none can be made with it.
const Method* plain_constructor(const Class& type) {
  const auto create = std::ranges::find(type.methods, std::string_view("create"), &Method::name);
  return create != type.methods.end() && create->parameters.empty() ? &*create : nullptr;
}

GDExtensionObjectPtr create_instance(void* of_class) try {
  const Class& type = *static_cast<const Class*>(of_class);
  if (!type.fields.empty()) return new_object(type, usual_fields(type), nullptr);
  const Variant made = call_method(*plain_constructor(type), nullptr, {});
  return new_object(type, {}, unwrap({.spelt = type.name}, made)->handle);
} catch (...) {
  return nullptr;
}

void struct_to_string(void* instance, GDExtensionBool* valid, void* out) {
  auto* self = static_cast<Instance*>(instance);
  const std::string text = self->type.name + by_hand::to_dictionary(self->type, {}, self, {}).text();
  engine.string_new_with_utf8_chars(out, text.c_str());
  *valid = 1;
}

void register_class(const Class& type) {
  GDExtensionClassCreationInfo3 info{};
  info.is_exposed = 1;
  info.is_abstract = type.fields.empty() && plain_constructor(type) == nullptr;
  info.create_instance_func = info.is_abstract ? nullptr : create_instance;
  info.free_instance_func = [](void*, void* instance) { delete static_cast<Instance*>(instance); };
  info.to_string_func = type.fields.empty() ? nullptr : struct_to_string;
  info.class_userdata = const_cast<Class*>(&type);
  const Native name = string_name(type.name);
  engine.classdb_register_extension_class3(engine.library, name, string_name(type.parent), &info);
  for (const auto& [enumeration, constant, value] : type.constants) {
    engine.classdb_register_extension_class_integer_constant(engine.library, name, string_name(enumeration),
                                                             string_name(constant), value, 0);
  }
  for (const Method& method : type.methods) register_entry(method_entry(type, method));
  for (std::size_t i = 0; i < type.fields.size(); ++i) register_field(type, i);
}

/// Only the editor's builds have the function.
void register_help() {
  const auto load_help = reinterpret_cast<GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars>(
      engine.find("editor_help_load_xml_from_utf8_chars"));
  for (const Class& type : classes) load_help(type.help);
}

void initialize(void*, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE) std::ranges::for_each(classes, register_class);
  if (level == GDEXTENSION_INITIALIZATION_EDITOR) register_help();
}

void deinitialize(void*, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  for (const Class& type : classes | std::views::reverse)
    engine.classdb_unregister_extension_class(engine.library, string_name(type.name));
  entries.clear();
}

}  // namespace
}  // namespace reeve::godot

#ifdef _WIN32
#define REEVE_ENTRY __declspec(dllexport)
#else
#define REEVE_ENTRY __attribute__((visibility("default")))
#endif

extern "C" REEVE_ENTRY GDExtensionBool reeve_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                        GDExtensionClassLibraryPtr library,
                                                        GDExtensionInitialization* out) {
  using namespace reeve::godot;
  *out = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};
  return connect(find, library);
}
