// The war's parts of rules and scenarios. docs/commanders.md is their reference.
#pragma once

#include "reeve/world.hpp"
#include "text/forms.hpp"

namespace reeve {

// Each of these writes nothing where there is no war.
void arms_form(Form& form, Arms& arms);
void roster_form(Form& form, Arms& arms, const Rules& rules, const Vocabulary& names);
void supplies_form(Form& form, WarRules& rules, const Vocabulary& names);
/// Once all the rules are read.
void check_war_form(Form& form, const Rules& rules);
/// It comes before the unit types, which name its resources and classes.
void war_rules_form(Form& form, Rules& rules, const Vocabulary& names);
void commanders_form(Form& form, std::vector<Genome>& commanders, const Rules& rules);

/// All of a genome file but its format.
void genome_form(Form& form, Genome& genome);

}  // namespace reeve
