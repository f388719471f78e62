// The descriptions that more than one kind of file uses.
#pragma once

#include "text/form.hpp"
#include "world/fields/state.hpp"

namespace reeve {

void rules_form(Form& form, Rules& rules);
/// Edges, speeds, classes of stacking and zones of control.
void movement_form(Form& form, Rules& rules, const Vocabulary& names);
void economy_form(Form& form, Rules& rules, const Vocabulary& names);
void condition_form(Form& form, Condition& when, const Vocabulary& names);
inline void yields_form(Form& form, std::string_view key, Yields& yields, const Vocabulary& names) {
  form.amounts(key, yields, names.yields, -largest_yield, largest_yield);
}
void look_form(Form& form, Look& look);
void habitat_form(Form& form, Habitat& habitat);

}  // namespace reeve
