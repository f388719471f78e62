// The villagers' parts of rules and scenarios. docs/villagers.md is their reference.
#pragma once

#include "reeve/world.hpp"
#include "text/forms.hpp"

namespace reeve {

/// The recipes too, since villagers add keys to them.
void village_rules_form(Form& form, Rules& rules, const Vocabulary& names);
void village_settings_form(Form& form, VillageSettings& settings, const Rules& rules);

}  // namespace reeve
