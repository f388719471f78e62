// Answering C's questions with the user's Callables.
#include "calls.hpp"
#include "values.hpp"

namespace reeve::godot {
namespace {

/// A handle that is the script's only until its hook returns.
class Loan {
 public:
  Loan() = default;
  Loan(const Loan&) = delete;

  /// The script may have passed it to a thread, whose call must end first.
  ~Loan() {
    if (!handle_) return;
    for (int users = 0; !handle_->users.compare_exchange_weak(users, Handle::changing); users = 0) continue;
    handle_->close();
    handle_->users = 0;
  }

  Variant lend(const Class& type, void* pointer) {
    handle_ = std::make_shared<Handle>();
    handle_->pointer = {pointer, [](void*) {}};
    handle_->read_names(type.role);
    return wrap(type, {}, handle_);
  }

 private:
  std::shared_ptr<Handle> handle_;
};

/// A list's length is the word after it.
Variant hook_argument(const Type& type, const Slot& slot, const Word* word, const Names* names, Loan& loan) {
  if (!slot.pointer) return read(type, word, names);
  void* pointer = load<void*>(word);
  if (type.kind == Kind::handle) return loan.lend(classes[type.index], pointer);
  if (type.kind != Kind::list && type.kind != Kind::amounts) return read(type, pointer, names);
  return read_list(type, pointer, load<std::int32_t>(word + 1), names);
}

std::int64_t take_answer(const Type& type, const Variant& answer, const Names* names,
                         std::int32_t* by_index) {
  if (type.kind != Kind::amounts) {
    Word word;
    write(type, answer, names, &word);
    return load_integer(type.c, &word);
  }
  const CList amounts = list_from(type, answer, names);
  for (const auto [index, count] :
       std::span(reinterpret_cast<reeve_amount*>(amounts.items.data()), amounts.count))
    by_index[index] = count;
  return 0;
}

/// GDScript would stop a runaway recursion, but Reeve's frames between its own fill the stack first.
class Nesting {
 public:
  Nesting() {
    if (depth == deepest) refuse_argument("hooks that call Reeve are nested too deeply");
    ++depth;
  }
  Nesting(const Nesting&) = delete;
  ~Nesting() { --depth; }

 private:
  static constexpr int deepest = 16;
  static inline thread_local int depth = 0;
};

std::int64_t ask(const Hook& hook, const Word* words) {
  const Nesting nesting;
  const Callback& callback = hook.callback;
  const Names* names = hook.owner != nullptr ? hook.owner->names.get() : nullptr;
  std::vector<Loan> loans(callback.parameters.size());
  std::vector<Variant> arguments;
  std::int32_t* by_index = nullptr;
  for (const Slot& slot : callback.slots) {
    const Word* word = words++;
    if (slot.role == Role::output) by_index = load<std::int32_t*>(word);
    if (slot.role == Role::input)
      arguments.push_back(
          hook_argument(*callback.parameters[slot.of].type, slot, word, names, loans[slot.of]));
  }
  bool worked = false;
  const Variant answer = hook.callable.call("call", arguments, &worked);
  if (!worked) {
    std::string wanted;
    for (const Parameter& one : callback.parameters)
      wanted += (wanted.empty() ? "" : ", ") + std::string(one.name);
    refuse_argument("its object is gone, or it does not take (" + wanted + ")");
  }
  return about("its answer", [&] { return take_answer(*callback.result, answer, names, by_index); });
}

}  // namespace

std::int64_t ask_hook(const Word* words) noexcept {
  const Hook& hook = *load<const Hook*>(words);
  HookScope& scope = *HookScope::innermost;
  if (scope.fault) return hook.callback.failure;
  try {
    return ask(hook, words);
  } catch (...) {
    scope.fault = current_fault();
    scope.fault->message.insert(0, std::string("the hook ") + hook.callback.name + ": ");
    return hook.callback.failure;
  }
}

}  // namespace reeve::godot
