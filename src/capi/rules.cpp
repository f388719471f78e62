// Rules, and the names in them.
#include "capi/rules.hpp"

#include "base/spelling.hpp"
#include "reeve/text/rules.hpp"
#include "text/content.hpp"
#include "world/village.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

struct NameTable {
  const char* kind;
  int size;
  std::function<std::string(int)> name;
};

template <class T>
NameTable table_of(const char* kind, const std::vector<T>& entries) {
  return {kind, count(entries), [&entries](int index) { return entries[index].name; }};
}

/// Rules that list none still have metal.
NameTable supplies_of(const Rules& rules) {
  if (rules.war.supplies.empty()) return {"resource of the war", 1, [](int) { return std::string("metal"); }};
  return table_of("resource of the war", rules.war.supplies);
}

NameTable name_table(const Rules& rules, std::int32_t table) {
  const auto item = [&rules](int index) { return rules.recipes.items[index]; };
  const auto building = [&rules](int index) {
    return rules.features[rules.village.buildings[index].feature].name;
  };
  switch (in_range("table", table, 0, REEVE_SUPPLIES)) {
    case REEVE_TERRAINS: return table_of("terrain", rules.terrains);
    case REEVE_FEATURES: return table_of("feature", rules.features);
    case REEVE_YIELDS: return table_of("yield", rules.yields);
    case REEVE_TRAITS: return table_of("trait", rules.traits);
    case REEVE_JOBS: return table_of("job", rules.jobs);
    case REEVE_UNIT_TYPES: return table_of("unit type", rules.units);
    case REEVE_ITEMS: return {"item", count(rules.recipes.items), item};
    case REEVE_RECIPES: return table_of("recipe", rules.recipes.recipes);
    case REEVE_NEEDS: return table_of("need", rules.village.needs);
    case REEVE_EDGES: return table_of("edge", rules.edges);
    case REEVE_RESOURCES: return table_of("resource", rules.resources);
    case REEVE_WORK_KINDS: return table_of("kind of work", rules.village.work_kinds);
    case REEVE_SUPPLIES: return supplies_of(rules);
    default: return {"building", count(rules.village.buildings), building};
  }
}

int look_up(const NameTable& table, std::string_view name) {
  for (int index = 0; index < table.size; ++index) {
    if (table.name(index) == name) return index;
  }
  std::vector<std::string> known;
  for (int index = 0; index < table.size; ++index) known.push_back(table.name(index));
  fail(REEVE_NOT_FOUND, unknown_name(table.kind, name, known));
}

const char* builtin_folder(std::int32_t kind) {
  constexpr std::array folders{"rules", "scenarios", "commanders"};
  return folders[index_in("kind", kind, folders)];
}

}  // namespace

namespace reeve::capi {

std::vector<Amount> items_from(std::span<const reeve_amount> amounts, std::size_t items, std::int64_t most) {
  std::vector<Amount> sums;
  for (const auto [item, number] : amounts) {
    add_to(sums, {in_range("an item", item, 0, static_cast<std::int64_t>(items) - 1),
                  in_range("an item's count", number, 0, most)});
    require_range("the sum of an item's counts", count_of(sums, item), 0, most);
  }
  return sums;
}

std::vector<Amount> numbered(std::span<const int> levels) {
  std::vector<Amount> amounts;
  for (const int level : levels) amounts.push_back({count(amounts), level});
  return amounts;
}

std::vector<Amount> by_yield(const Rules& rules, const Yields& yields) {
  return numbered(std::span(yields).first(rules.yields.size()));
}

reeve_amount amount_to_c(Amount amount) {
  constexpr std::int64_t most = std::numeric_limits<std::int32_t>::max();
  return {amount.item, static_cast<std::int32_t>(std::min(amount.count, most))};
}

}  // namespace reeve::capi

reeve_status reeve_rules_create(const char* source, reeve_rules** out) {
  return create(out, [&] {
    return std::make_shared<reeve_rules>(is_name(source)
                                             ? or_fail(builtin_rules(source), REEVE_NOT_FOUND)
                                             : or_fail(parse_rules(source, "rules"), REEVE_BAD_TEXT));
  });
}

reeve_status reeve_rules_count(const reeve_rules* rules, int32_t table, int32_t* out) {
  return with(rules, [&] { target(out) = name_table(rules->tables, table).size; });
}

reeve_status reeve_rules_index(const reeve_rules* rules, int32_t table, const char* name, int32_t* out) {
  return with(rules, [&] { target(out) = look_up(name_table(rules->tables, table), &target(name, "name")); });
}

reeve_status reeve_rules_name(const reeve_rules* rules, int32_t table, int32_t index, char* out,
                              int32_t capacity, int32_t* count) {
  return with(rules, [&] {
    const NameTable names = name_table(rules->tables, table);
    give_text(names.name(in_range("index", index, 0, names.size - 1)), out, capacity, count);
  });
}

reeve_status reeve_rules_unit_size(const reeve_rules* rules, int32_t type, int32_t* out) {
  return with(rules,
              [&] { target(out) = rules->tables.units[index_in("type", type, rules->tables.units)].size; });
}

reeve_status reeve_rules_text(const reeve_rules* rules, char* out, int32_t capacity, int32_t* count) {
  return with(rules, [&] { give_text(rules_text(rules->tables), out, capacity, count); });
}

reeve_status reeve_builtin_count(int32_t kind, int32_t* out) {
  return guarded([&] { target(out) = count(content_names(builtin_folder(kind))); });
}

reeve_status reeve_builtin_name(int32_t kind, int32_t index, char* out, int32_t capacity, int32_t* count) {
  return guarded([&] {
    const std::vector<std::string> names = content_names(builtin_folder(kind));
    give_text(names[index_in("index", index, names)], out, capacity, count);
  });
}

reeve_status reeve_builtin_text(int32_t kind, const char* name, char* out, int32_t capacity, int32_t* count) {
  return guarded([&] {
    give_text(or_fail(content_text(builtin_folder(kind), &target(name, "name")), REEVE_NOT_FOUND), out,
              capacity, count);
  });
}
