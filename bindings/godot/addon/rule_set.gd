class_name ReeveRuleSet
extends Resource
## A game's rules, to edit in the inspector and share between scenes.

## TOML, or the name of built-in rules such as [code]homeland[/code]. Changing it emits [signal Resource.changed].
@export_multiline var source: String = "homeland":
	set(value):
		source = value
		_rules = null
		emit_changed()

var _rules: ReeveRules


## The rules as Reeve has read them. If they have a mistake it is null, and [method Reeve.last_error] has the line.
func rules() -> ReeveRules:
	if _rules == null:
		_rules = ReeveRules.create(source)
	return _rules
