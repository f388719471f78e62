#include "godot.hpp"

#include <vector>

namespace reeve::godot {
namespace {

template <class Function>
bool look_up(GDExtensionInterfaceGetProcAddress find, const char* name, Function& function) {
  function = reinterpret_cast<Function>(find(name));
  return function != nullptr;
}

}  // namespace

bool connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
  engine.library = library;
#define REEVE_LOOK_UP(name, Type) \
  if (!look_up(find, #name, engine.name)) return false;
  REEVE_GODOT_FUNCTIONS(REEVE_LOOK_UP)
#undef REEVE_LOOK_UP
  engine.find = find;
  return true;
}

std::string name_of(Tag tag) {
  const Native name(Tag::string, "");  // An empty String holds nothing that could leak.
  engine.variant_get_type_name(raw(tag), name);
  return name.utf8();
}

Native::Native(Tag string_or_name, const char* text) : tag_(string_or_name) {
  (tag_ == Tag::string ? engine.string_new_with_utf8_chars : engine.string_name_new_with_utf8_chars)(bytes_,
                                                                                                     text);
}

Native::Native(const Variant& value) : tag_(value.tag()) { value.copy_to(bytes_); }

Native::~Native() { engine.variant_get_ptr_destructor(raw(tag_))(bytes_); }

void* Native::numbers() const {
  switch (tag_) {
    case Tag::bytes: return engine.packed_byte_array_operator_index(bytes_, 0);
    case Tag::int32s: return engine.packed_int32_array_operator_index(bytes_, 0);
    case Tag::int64s: return engine.packed_int64_array_operator_index(bytes_, 0);
    case Tag::float32s: return engine.packed_float32_array_operator_index(bytes_, 0);
    default: return engine.packed_float64_array_operator_index(bytes_, 0);
  }
}

std::string Native::utf8() const {
  std::string text(engine.string_to_utf8_chars(bytes_, nullptr, 0), '\0');
  engine.string_to_utf8_chars(bytes_, text.data(), std::ssize(text));
  return text;
}

Variant::Variant(Tag tag, const void* native) {
  engine.get_variant_from_type_constructor(raw(tag))(this, const_cast<void*>(native));
}

Variant Variant::empty(Tag tag) {
  Variant value;
  GDExtensionCallError error{};
  if (tag != Tag::object) engine.variant_construct(raw(tag), &value, nullptr, 0, &error);
  return value;
}

Variant Variant::typed_array(Tag element, const char* class_name) {
  const Native array(empty(Tag::array));
  const Variant no_script;
  engine.array_set_typed(array, raw(element), string_name(class_name), &no_script);
  return {Tag::array, array};
}

std::string Variant::text() const {
  const Native text(Tag::string, "");
  engine.variant_stringify(this, text);
  return text.utf8();
}

void Variant::copy_to(void* uninitialised) const {
  engine.get_variant_to_type_constructor(raw(tag()))(uninitialised, const_cast<Variant*>(this));
}

Variant Variant::get(const Variant& key) const {
  Variant value;
  GDExtensionBool found = 0;
  engine.variant_get(this, &key, &value, &found);
  return value;
}

void Variant::set(const Variant& key, const Variant& value) {
  GDExtensionBool taken = 0;
  engine.variant_set(this, &key, &value, &taken);
}

Variant Variant::call(const char* method, std::span<const Variant> arguments, bool* worked) const {
  std::vector<const void*> pointers;
  for (const Variant& argument : arguments) pointers.push_back(&argument);
  Variant result;
  GDExtensionCallError error{};
  engine.variant_call(const_cast<Variant*>(this), string_name(method), pointers.data(), std::ssize(pointers),
                      &result, &error);
  if (worked != nullptr) *worked = error.error == GDEXTENSION_CALL_OK;
  return result;
}

}  // namespace reeve::godot
