extends Node
## A script of tests. Each method whose name begins with "test_" is one.

var checks := 0
var faults: PackedStringArray = []


func expect(condition: bool, what: String) -> void:
	checks += 1
	if not condition:
		faults.append(what)


func same(actual: Variant, wanted: Variant) -> void:
	var equal: bool = actual == wanted
	expect(equal, "got %s, not %s" % [actual, wanted])


## Keeps the errors that are meant out of the output, where any other fails the run.
func quietly(action: Callable) -> Variant:
	Engine.print_error_messages = false
	var result: Variant = action.call()
	Engine.print_error_messages = true
	return result


func fails(action: Callable, status: Reeve.Status, words: String) -> Variant:
	Reeve.version()  # It clears the last error.
	var result: Variant = quietly(action)
	same(Reeve.last_status(), status)
	expect(words in Reeve.last_error(), '"%s" lacks "%s"' % [Reeve.last_error(), words])
	return result


static func open_map(width: int, height: int) -> ReeveMap:
	return ReeveMap.create(ReeveGrid.of({width = width, height = height}))


## Fields, with a town and a serf whose id is 5.
static func hamlet() -> ReeveWorld:
	var rule_set: ReeveRuleSet = load("res://rules.tres")
	var world := ReeveWorld.create(rule_set.rules(), ReeveGrid.of({width = 6, height = 4}))
	world.put_city(ReeveCity.of({id = 1, tile = Vector2i(2, 2), citizens = 3}))
	world.put_unit(ReeveUnit.of({id = 5, type = "serf", tile = Vector2i(0, 0)}))
	return world
