#include "craft/any_of.hpp"

#include <deque>
#include <map>

#include "base/util.hpp"

namespace reeve {
namespace {

void add_amount(std::vector<Amount>& amounts, Amount more) {
  const auto same = std::ranges::find(amounts, more.item, &Amount::item);
  if (same == amounts.end()) return amounts.push_back(more);
  same->count += more.count;
}

std::int64_t total_of(std::span<const Amount> amounts, int item) {
  std::int64_t total = 0;
  for (const Amount amount : amounts) total += amount.item == item ? amount.count : 0;
  return total;
}

}  // namespace

std::vector<Amount> ingredients(const Recipe& recipe, std::span<const Amount> in_hand) {
  std::vector<Amount> taken = recipe.takes;
  for (const AnyOf& choice : recipe.any_of) {
    std::int64_t lack = choice.count;
    for (const int item : choice.items) {
      const std::int64_t share = std::min(lack, total_of(in_hand, item) - total_of(taken, item));
      if (share <= 0) continue;
      add_amount(taken, {item, share});
      lack -= share;
    }
    if (lack > 0) add_amount(taken, {choice.items.front(), lack});
  }
  return taken;
}

namespace craft {

Choices::Choices(const RecipeBook& book)
    : plain_(book), own_items_(count(book.items)), own_recipes_(count(book.recipes)) {
  std::map<std::vector<int>, int> lists;
  for (int recipe = 0; recipe < own_recipes_; ++recipe) {
    for (const AnyOf& choice : book.recipes[recipe].any_of) {
      REEVE_ASSERT(!choice.items.empty());
      const auto [list, fresh] = lists.try_emplace(choice.items, count(plain_.items));
      plain_.recipes[recipe].takes.push_back({list->second, choice.count});
      if (!fresh) continue;
      plain_.items.emplace_back();
      first_members_.push_back(choice.items.front());
      for (const int item : choice.items)
        plain_.recipes.push_back({.takes = {{item, 1}}, .makes = {{list->second, 1}}, .time = 0});
    }
  }
}

void Choices::restore(CraftPlan& plan) const {
  if (first_members_.empty()) return;
  restore_steps(plan.steps);
  for (Amount lack : std::exchange(plan.missing, {})) {
    if (lack.item >= own_items_) lack.item = first_members_[lack.item - own_items_];
    add_amount(plan.missing, lack);
  }
}

// What was turned into a list's item simply stays in hand, until the step that takes it.
void Choices::restore_steps(std::vector<CraftStep>& steps) const {
  std::vector<std::deque<Amount>> set_aside(first_members_.size());
  std::vector<int> places;
  std::vector<CraftStep> kept;
  for (CraftStep step : steps) {
    const Recipe& recipe = plain_.recipes[step.recipe];
    places.push_back(count(kept));
    if (step.recipe >= own_recipes_) {
      set_aside[recipe.makes[0].item - own_items_].push_back({recipe.takes[0].item, step.times});
      continue;
    }
    for (const auto [list, each] : recipe.takes) {
      for (std::int64_t lack = each * step.times; list >= own_items_ && lack > 0;) {
        std::deque<Amount>& queue = set_aside[list - own_items_];
        const std::int64_t share = std::min(lack, queue.front().count);
        add_amount(step.picks, {queue.front().item, share});
        lack -= share;
        if ((queue.front().count -= share) == 0) queue.pop_front();
      }
    }
    if (step.serves >= 0 && steps[step.serves].recipe >= own_recipes_)
      step.serves = steps[step.serves].serves;
    kept.push_back(std::move(step));
  }
  for (CraftStep& step : kept) step.serves = step.serves < 0 ? -1 : places[step.serves];
  steps = std::move(kept);
}

}  // namespace craft
}  // namespace reeve
