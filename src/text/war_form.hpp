// The war's parts of rules and scenarios. docs/commanders.md is their reference.
#pragma once

#include "reeve/world.hpp"
#include "text/forms.hpp"

namespace reeve {

// Each of these writes nothing where there is no war.
void arms_form(Form& form, Arms& arms);
void war_rules_form(Form& form, Rules& rules, const Vocabulary& names);
void commanders_form(Form& form, std::vector<Genome>& commanders, const Rules& rules);

/// All of a genome file but its format.
void genome_form(Form& form, Genome& genome);

}  // namespace reeve
