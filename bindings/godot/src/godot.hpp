// As much of Godot's extension interface as the add-on needs, all of which Godot 4.3 has.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <gdextension_interface.h>

namespace reeve::godot {

#define REEVE_GODOT_FUNCTIONS(X)                                                                     \
  X(array_set_typed, ArraySetTyped)                                                                  \
  X(classdb_construct_object, ClassdbConstructObject)                                                \
  X(classdb_register_extension_class3, ClassdbRegisterExtensionClass3)                               \
  X(classdb_register_extension_class_integer_constant, ClassdbRegisterExtensionClassIntegerConstant) \
  X(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod)                    \
  X(classdb_register_extension_class_property, ClassdbRegisterExtensionClassProperty)                \
  X(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass)                             \
  X(get_variant_from_type_constructor, GetVariantFromTypeConstructor)                                \
  X(get_variant_to_type_constructor, GetVariantToTypeConstructor)                                    \
  X(object_get_instance_binding, ObjectGetInstanceBinding)                                           \
  X(object_set_instance, ObjectSetInstance)                                                          \
  X(object_set_instance_binding, ObjectSetInstanceBinding)                                           \
  X(packed_byte_array_operator_index, PackedByteArrayOperatorIndex)                                  \
  X(packed_float32_array_operator_index, PackedFloat32ArrayOperatorIndex)                            \
  X(packed_float64_array_operator_index, PackedFloat64ArrayOperatorIndex)                            \
  X(packed_int32_array_operator_index, PackedInt32ArrayOperatorIndex)                                \
  X(packed_int64_array_operator_index, PackedInt64ArrayOperatorIndex)                                \
  X(print_error, PrintError)                                                                         \
  X(ref_set_object, RefSetObject)                                                                    \
  X(string_name_new_with_utf8_chars, StringNameNewWithUtf8Chars)                                     \
  X(string_new_with_utf8_chars, StringNewWithUtf8Chars)                                              \
  X(string_to_utf8_chars, StringToUtf8Chars)                                                         \
  X(variant_booleanize, VariantBooleanize)                                                           \
  X(variant_call, VariantCall)                                                                       \
  X(variant_construct, VariantConstruct)                                                             \
  X(variant_destroy, VariantDestroy)                                                                 \
  X(variant_get, VariantGet)                                                                         \
  X(variant_get_ptr_destructor, VariantGetPtrDestructor)                                             \
  X(variant_get_type, VariantGetType)                                                                \
  X(variant_get_type_name, VariantGetTypeName)                                                       \
  X(variant_new_copy, VariantNewCopy)                                                                \
  X(variant_set, VariantSet)                                                                         \
  X(variant_stringify, VariantStringify)

struct Engine {
#define REEVE_DECLARE(name, Type) GDExtensionInterface##Type name;
  REEVE_GODOT_FUNCTIONS(REEVE_DECLARE)
#undef REEVE_DECLARE
  GDExtensionInterfaceGetProcAddress find;
  GDExtensionClassLibraryPtr library;
};

/// Set once, as the library is loaded.
inline Engine engine;

/// Fails if this Godot lacks a function.
bool connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

enum class Tag : std::uint8_t {
  nil = GDEXTENSION_VARIANT_TYPE_NIL,
  boolean = GDEXTENSION_VARIANT_TYPE_BOOL,
  integer = GDEXTENSION_VARIANT_TYPE_INT,
  real = GDEXTENSION_VARIANT_TYPE_FLOAT,
  string = GDEXTENSION_VARIANT_TYPE_STRING,
  vector2 = GDEXTENSION_VARIANT_TYPE_VECTOR2,
  vector2i = GDEXTENSION_VARIANT_TYPE_VECTOR2I,
  string_name = GDEXTENSION_VARIANT_TYPE_STRING_NAME,
  object = GDEXTENSION_VARIANT_TYPE_OBJECT,
  callable = GDEXTENSION_VARIANT_TYPE_CALLABLE,
  dictionary = GDEXTENSION_VARIANT_TYPE_DICTIONARY,
  array = GDEXTENSION_VARIANT_TYPE_ARRAY,  ///< All that follow it are arrays too.
  bytes = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY,
  int32s = GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY,
  int64s = GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY,
  float32s = GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY,
  float64s = GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT64_ARRAY,
  strings = GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY,
  vector2s = GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY
};

inline GDExtensionVariantType raw(Tag tag) { return static_cast<GDExtensionVariantType>(tag); }
std::string name_of(Tag tag);

struct Vector2 {
  float x, y;
};

class Variant;

/// A value in the form that Godot's own C++ has, outside any Variant.
class Native {
 public:
  Native(Tag string_or_name, const char* text);
  explicit Native(const Variant& value);
  Native(const Native&) = delete;
  Native& operator=(const Native&) = delete;
  ~Native();

  operator void*() const { return bytes_; }
  /// Of a packed array of numbers that is not empty. Other arrays that shared them are left as they are.
  [[nodiscard]] void* numbers() const;
  [[nodiscard]] std::string utf8() const;  ///< Of a String.

 private:
  Tag tag_;
  alignas(8) mutable char bytes_[16]{};
};

inline Native string_name(const char* text) { return {Tag::string_name, text}; }

/// It has the layout of Godot's own, in a build with single precision.
class Variant {
 public:
  Variant() = default;
  Variant(Tag tag, const void* native);
  Variant(const Variant& other) { engine.variant_new_copy(this, &other); }
  Variant(Variant&& other) noexcept { std::swap(words_, other.words_); }
  Variant& operator=(Variant other) noexcept {
    std::swap(words_, other.words_);
    return *this;
  }
  ~Variant() { engine.variant_destroy(this); }

  static Variant empty(Tag tag);
  static Variant typed_array(Tag element, const char* class_name);
  static Variant boolean(bool value) { return {Tag::boolean, &value}; }
  static Variant integer(std::int64_t value) { return {Tag::integer, &value}; }
  static Variant real(double value) { return {Tag::real, &value}; }
  static Variant string(const char* text) { return {Tag::string, Native(Tag::string, text)}; }
  static Variant name(const char* text) { return {Tag::string_name, string_name(text)}; }

  [[nodiscard]] Tag tag() const { return static_cast<Tag>(engine.variant_get_type(this)); }
  [[nodiscard]] bool truthy() const { return engine.variant_booleanize(this) != 0; }
  [[nodiscard]] std::string text() const;  ///< As `str` gives it.

  /// `T` must be the native form of its tag.
  template <class T>
  [[nodiscard]] T as() const {
    T value{};
    copy_to(&value);
    return value;
  }
  void copy_to(void* uninitialised) const;

  // Of arrays and dictionaries.
  [[nodiscard]] std::int64_t size() const { return call("size").as<std::int64_t>(); }
  [[nodiscard]] Variant get(const Variant& key) const;
  [[nodiscard]] Variant at(std::int64_t index) const { return get(integer(index)); }
  void set(const Variant& key, const Variant& value);

  Variant call(const char* method, std::span<const Variant> arguments = {}, bool* worked = nullptr) const;
  Variant call(const char* method, const Variant& argument) const { return call(method, {&argument, 1}); }

 private:
  std::uint64_t words_[3]{};
};

}  // namespace reeve::godot
