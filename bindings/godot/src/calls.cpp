#include "calls.hpp"

#include <algorithm>

#include "values.hpp"

namespace reeve::godot {
namespace {

/// Most lists and texts fit this many elements, and so take one call.
constexpr int first_capacity = 512;

struct Input {
  Word word;
  CList list;  ///< Or the memory of anything else that goes by pointer.
  std::shared_ptr<Handle> handle;
  std::unique_ptr<Hook> hook;
};

struct Output {
  Buffer buffer;
  std::int32_t capacity = 1;
  std::int32_t count = 0;
};

bool is_list(const Type& type) { return type.kind == Kind::list || type.kind == Kind::amounts; }

/// The bytes that a value takes, or one element of it.
int stride_of(const Type& type) {
  switch (type.kind) {
    case Kind::list: return type.stride;
    case Kind::amounts: return sizeof(reeve_amount);
    case Kind::record: return classes[type.index].size;
    case Kind::text: return 1;
    default: return sizeof(Word);
  }
}

class Call {
 public:
  Call(const Method& method, Instance* self, Arguments arguments)
      : method_(method),
        self_(self),
        arguments_(arguments),
        inputs_(arguments.size()),
        outputs_(method.results.size()) {}

  Variant run() {
    if (self_ != nullptr) take_self();
    take_inputs(true);  // The handles first, since they have the names.
    take_inputs(false);
    for (std::size_t i = 0; i < outputs_.size(); ++i) make_room(i, first_room(method_.results[i]));
    invoke();
    if (self_ != nullptr && self_->handle) update(*self_->handle);
    return results();
  }

 private:
  void* claim(const std::shared_ptr<Handle>& handle, bool reads) {
    void* pointer = claims_.emplace_back(handle, reads).pointer();
    if (!names_) names_ = handle->names;
    if (handle->last_map) claims_.emplace_back(handle->last_map, true);
    return pointer;
  }

  void take_self() {
    if (self_->handle) {
      self_word_ = word_of(claim(self_->handle, method_.slots[0].reads));
    } else {
      self_struct_ = Buffer(self_->type.size);
      write_fields(*self_, nullptr, self_struct_.data());
      self_word_ = word_of(self_struct_.data());
    }
  }

  void take_inputs(bool handles) {
    for (const Slot& slot : method_.slots) {
      if (slot.role != Role::input) continue;
      const Parameter& parameter = method_.parameters[slot.of];
      if ((parameter.type->kind == Kind::handle) != handles) continue;
      Input& input = inputs_[slot.of];
      input.word =
          about(parameter.name, [&] { return take(*parameter.type, slot, arguments_[slot.of], input); });
    }
  }

  Word take(const Type& type, const Slot& slot, const Variant& value, Input& input) {
    if (type.kind == Kind::hook) return take_hook(type, value, input);
    if (type.kind == Kind::text) return word_of(input.list.texts.emplace_back(text_from(value)).c_str());
    if (is_list(type)) {
      input.list = list_from(type, value, names_.get());
      return input.list.count > 0 ? word_of(input.list.items.data()) : Word();
    }
    if (type.tag == Tag::object && unwrap(type, value) == nullptr) return {};
    if (type.kind == Kind::handle)
      return word_of(claim(input.handle = unwrap(type, value)->handle, slot.reads));
    input.list.items = Buffer(stride_of(type));
    char* bytes = input.list.items.data();
    write(type, value, names_.get(), bytes);
    if (!slot.pointer) return load<Word>(bytes);
    const bool no_tile = type.kind == Kind::tile && type.optional && load<std::int64_t>(bytes) == REEVE_NONE;
    return no_tile ? Word() : word_of(bytes);
  }

  Word take_hook(const Type& type, const Variant& value, Input& input) {
    if (value.tag() != Tag::nil && value.tag() != Tag::callable)
      refuse_argument("expected Callable, not " + name_of(value.tag()));
    if (!value.truthy()) return {};
    const Callback& callback = callbacks[type.index];
    input.hook.reset(new Hook{callback, value, self_ != nullptr ? self_->handle.get() : nullptr});
    return callback.entry();
  }

  [[nodiscard]] std::int32_t first_room(const Result& result) const {
    if (result.room < 0) return is_list(*result.type) || result.type->kind == Kind::text ? first_capacity : 1;
    const Parameter& parameter = method_.parameters[result.room];
    if (is_list(*parameter.type)) return inputs_[result.room].list.count;
    const std::int64_t room = about(parameter.name, [&] { return integer_from(arguments_[result.room]); });
    if (room < 0) refuse_argument(std::string(parameter.name) + " cannot be below 0");
    return static_cast<std::int32_t>(room);
  }

  /// A function that has no count fills all of it.
  void make_room(std::size_t result, std::int32_t capacity) {
    outputs_[result] = {Buffer(capacity, stride_of(*method_.results[result].type)), capacity, capacity};
  }

  Word word_for(const Slot& slot) {
    switch (slot.role) {
      case Role::self: return self_word_;
      case Role::input: return inputs_[slot.of].word;
      case Role::length: return word_of(inputs_[slot.of].list.count);
      case Role::context: return word_of(inputs_[slot.of].hook.get());
      case Role::output: return word_of(outputs_[slot.of].buffer.data());
      case Role::capacity: return word_of(outputs_[slot.of].capacity);
      case Role::count: return word_of(&outputs_[slot.of].count);
      default: return word_of<std::int64_t>(slot.of);
    }
  }

  reeve_status invoke_once() {
    std::vector<Word> words;
    for (const Slot& slot : method_.slots) words.push_back(word_for(slot));
    return method_.invoke(words.data());
  }

  void invoke() {
    const HookScope scope;
    reeve_status status = invoke_once();
    if (status == REEVE_SHORT_BUFFER && method_.results[0].room >= 0) {
      status = REEVE_OK;
    } else if (status == REEVE_SHORT_BUFFER) {
      for (std::size_t i = 0; i < outputs_.size(); ++i) make_room(i, outputs_[i].count);
      status = invoke_once();
    }
    if (scope.fault) throw *scope.fault;
    check(status);
  }

  /// Has a handle keep what C now points to.
  void keep_hooks(Handle& handle) {
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      const Type& type = *method_.parameters[i].type;
      if (type.kind == Kind::hook) std::swap(handle.hooks[type.index], inputs_[i].hook);
    }
  }

  void update(Handle& handle) {
    keep_hooks(handle);
    if (method_.renumbers) handle.read_names(self_->type.role);
    if (self_->type.role != Class::Role::search) return;
    for (const Input& input : inputs_) {
      if (input.handle) handle.last_map = input.handle;
    }
  }

  Variant adopt(const Class& type, void* pointer) {
    const auto handle = std::make_shared<Handle>();
    handle->pointer = owned(pointer);
    handle->names = names_;
    handle->read_names(type.role);
    keep_hooks(*handle);
    return wrap(type, {}, handle);
  }

  Variant result(std::size_t index) {
    const Type& type = *method_.results[index].type;
    const auto& [buffer, capacity, count] = outputs_[index];
    if (is_list(type)) return read_list(type, buffer.data(), std::min(count, capacity), names_.get());
    if (type.kind == Kind::handle) return adopt(classes[type.index], load<void*>(buffer.data()));
    return read(type, buffer.data(), names_.get());
  }

  Variant results() {
    if (outputs_.empty()) return Variant::integer(REEVE_OK);
    if (outputs_.size() == 1) return result(0);
    Variant all = Variant::empty(Tag::dictionary);
    for (std::size_t i = 0; i < outputs_.size(); ++i)
      all.set(Variant::name(method_.results[i].name), result(i));
    return all;
  }

  const Method& method_;
  Instance* self_;
  Arguments arguments_;
  std::vector<Input> inputs_;
  std::vector<Output> outputs_;
  std::vector<Claim> claims_;
  std::shared_ptr<const Names> names_;
  Buffer self_struct_;
  Word self_word_;
};

}  // namespace

Variant call_method(const Method& method, Instance* self, Arguments arguments) {
  return Call(method, self, arguments).run();
}

}  // namespace reeve::godot
