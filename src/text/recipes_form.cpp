#include "text/recipes_form.hpp"

#include <set>

#include "base/spelling.hpp"

namespace reeve {
namespace {

constexpr int most_recipes = 100'000;

void peek_items(Form& form, RecipeBook& book) {
  const Node* recipes = form.take("recipe", Node::Kind::list);
  if (recipes == nullptr) return;
  std::set<std::string> items;
  for (const Node& recipe : recipes->items) {
    for (const Node& part : recipe.items) {
      for (const Node& entry : part.items) {
        if (part.key == "takes" || part.key == "makes") items.insert(entry.key);
        if (part.key == "tools") items.insert(entry.text);
        const Node* members = part.key == "any_of" ? entry.find("items") : nullptr;
        for (int i = 0; members != nullptr && i < count(members->items); ++i)
          items.insert(members->items[i].text);
      }
    }
  }
  book.items.assign(items.begin(), items.end());
}

int item_named(const RecipeBook& book, const std::string& name) {
  const auto found = std::ranges::lower_bound(book.items, name);
  return found != book.items.end() && *found == name ? static_cast<int>(found - book.items.begin()) : -1;
}

void items_form(Form& form, std::string_view key, std::vector<int>& items, const RecipeBook& book) {
  std::vector<std::string> names;
  for (const int item : items) names.push_back(book.items[item]);
  form.texts(key, names);
  if (!form.reading()) return;
  for (const std::string& name : names) {
    if (!contains(items, item_named(book, name))) items.push_back(item_named(book, name));
  }
}

void any_of_form(Form& form, Recipe& recipe, const RecipeBook& book) {
  std::set<int> named(recipe.tools.begin(), recipe.tools.end());
  form.list("any_of", recipe.any_of, limits::kinds, [&](Form& entry, AnyOf& choice) {
    entry.require("items");
    items_form(entry, "items", choice.items, book);
    entry.number("count", choice.count, 1, limits::recipe_number);
    if (choice.items.empty()) entry.refuse("items", "\"items\" needs at least one item");
    for (const int item : choice.items) {
      if (!named.insert(item).second)
        entry.refuse("items", "\"" + book.items[item] +
                                  "\" is already a tool of this recipe, or in another of its lists");
    }
  });
}

}  // namespace

void amounts_form(Form& form, std::string_view key, std::vector<Amount>& amounts, const RecipeBook& book,
                  std::int64_t most) {
  form.table(key, [&](Form& table) {
    if (table.reading()) {
      amounts.clear();
      for (const std::string& name : table.keys()) {
        amounts.push_back({item_named(book, name)});
        if (amounts.back().item < 0) return table.refuse(name, unknown_name("item", name, book.items));
      }
      std::ranges::sort(amounts, {}, &Amount::item);
    }
    for (Amount& amount : amounts) table.number(book.items[amount.item], amount.count, 1, most);
  });
}

void Form::goods(std::string_view key, std::vector<Amount>& values, const RecipeBook& book,
                 std::int64_t most) {
  amounts_form(*this, key, values, book, most);
}

void recipes_form(Form& form, RecipeBook& book, const Form::EachBody& more) {
  peek_items(form, book);
  std::set<std::string> names;
  int index = 0;
  form.list("recipe", book.recipes, most_recipes, [&](Form& entry, Recipe& recipe) {
    entry.require("name");
    entry.text("name", recipe.name);
    if (!names.insert(recipe.name).second)
      entry.refuse("name", "there is already a recipe named \"" + recipe.name + "\"");
    amounts_form(entry, "takes", recipe.takes, book);
    items_form(entry, "tools", recipe.tools, book);
    any_of_form(entry, recipe, book);
    amounts_form(entry, "makes", recipe.makes, book);
    entry.number("time", recipe.time, 0, limits::recipe_number);
    if (more) more(entry, index++);
  });
}

}  // namespace reeve
