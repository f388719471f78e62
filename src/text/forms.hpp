// The descriptions that more than one kind of file uses.
#pragma once

#include "text/form.hpp"
#include "world/fields/state.hpp"

namespace reeve {

void rules_form(Form& form, Rules& rules);
/// Edges, speeds, classes of stacking and zones of control.
void movement_form(Form& form, Rules& rules, const Vocabulary& names);
void look_form(Form& form, Look& look);
void habitat_form(Form& form, Habitat& habitat);

}  // namespace reeve
