// The form of the tables that the generator writes from reeve.h. bindings/model/api.py explains the terms.
#pragma once

#include <cstring>
#include <utility>

#include <reeve/reeve.h>

#include "godot.hpp"

namespace reeve::godot {

/// Room for any one argument of a C function.
struct Word {
  alignas(8) char bytes[16]{};
};

template <class T>
T load(const void* place) {
  T value;
  std::memcpy(&value, place, sizeof value);
  return value;
}

template <class T>
void store(void* place, T value) {
  std::memcpy(place, &value, sizeof value);
}

template <class T>
Word word_of(T value) {
  static_assert(sizeof value <= sizeof(Word));
  Word word;
  store(&word, value);
  return word;
}

/// A choice from an enum is a number.
enum class Kind : std::uint8_t {
  number,
  flag,
  name,
  bits,
  by_kind,
  tile,
  position,
  text,
  record,
  handle,
  hook,
  list,
  amounts
};
enum class CType : std::uint8_t { int32, uint8, int64, uint64, float32, float64 };

struct Type;
struct Class;
struct Callback;
struct Instance;

struct Case {
  int kind;
  const Type* type;
};

struct Type {
  Kind kind = Kind::number;
  Tag tag = Tag::nil;      ///< What Godot sees; `nil` for any Variant.
  const char* spelt = "";  ///< As in GDScript.
  CType c = CType::int32;
  bool optional = false;
  int index = 0;  ///< Of its table in the rules, its class or its callback.
  const Type* element =
      nullptr;  ///< Of a list or a set; the key of amounts; or `by_kind`, the type of other kinds.
  int stride = 0;
  int count_of_none = 0;
  std::span<const Case> cases{};
};

struct Field {
  const char* name;
  const Type* type;
  int offset;
};

struct Parameter {
  const char* name;
  const Type* type;
  bool has_default = false;
  std::int64_t usual = 0;
};

struct Result {
  const char* name;
  const Type* type;
  int room = -1;  ///< The parameter that sizes its buffer.
};

enum class Role : std::uint8_t { self, fixed, input, length, context, output, capacity, size, count };

struct Slot {
  Role role;
  int of;  ///< A parameter's or a result's index; or the value, if it is fixed or a size.
  bool pointer = false;
  bool reads = false;  ///< It is a pointer to const.
};

using Arguments = std::span<const Variant>;
using Invoker = reeve_status (*)(const Word* words);

struct Method {
  const char* name;
  bool is_static;
  std::span<const Parameter> parameters;
  const Type* returns;
  /// A method that is written by hand has this, and none of the rest.
  Variant (*by_hand)(const Class& owner, const Method& method, Instance* self, Arguments arguments) = nullptr;
  Invoker invoke = nullptr;
  std::span<const Slot> slots{};
  std::span<const Result> results{};
  bool renumbers = false;
};

struct Callback {
  const char* name;
  std::span<const Parameter> parameters;
  const Type* result;
  std::span<const Slot> slots;
  int failure;
  Word (*entry)();  ///< Gives the function for C to call.
};

struct Constant {
  const char* enumeration;
  const char* name;
  int value;
};

/// A struct if it has fields, a handle if it has a role, and else only a home for static methods.
struct Class {
  enum class Role : std::uint8_t { none, plain, rules, world, search };

  const char* name;
  const char* parent;
  const char* help;  ///< In the XML of Godot's class reference.
  std::span<const Method> methods;
  Role role = Role::none;
  std::span<const Field> fields{};
  int size = 0;
  bool sized = false;
  Invoker init = nullptr;
  std::span<const Constant> constants{};
};

/// Parents come first.
extern const std::span<const Class> classes;
extern const std::span<const Callback> callbacks;
extern const int table_count;

template <auto Function>
reeve_status invoke(const Word* words) {
  return [&]<class... T>(reeve_status (*function)(T...)) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return function(load<T>(words + I)...);
    }(std::index_sequence_for<T...>());
  }(Function);
}

/// The answer of the user's function. The first word is its context.
std::int64_t ask_hook(const Word* words) noexcept;

template <class Answer, class... T>
Answer enter_hook(T... arguments) {
  const Word words[]{word_of(arguments)...};
  return static_cast<Answer>(ask_hook(words));
}

template <class Hook>
Word entry_of() {
  return word_of<Hook>(enter_hook);
}

}  // namespace reeve::godot
