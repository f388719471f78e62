extends "suite.gd"
## No use may crash Godot. `call` gets round GDScript's own checks of types.

const BAD := Reeve.STATUS_BAD_ARGUMENT


func test_a_failure_has_reeves_message_and_a_harmless_result() -> void:
	var world := hamlet()
	same(fails(world.get_unit.bind(99), Reeve.STATUS_NOT_FOUND, "99"), null)
	same(fails(world.get_tasks.bind(99), Reeve.STATUS_NOT_FOUND, "99"), [])
	same(fails(world.remove_unit.bind(99), Reeve.STATUS_NOT_FOUND, "99"), Reeve.STATUS_NOT_FOUND)
	fails(world.put_unit.bind(ReeveUnit.of({type = "dragon"})), Reeve.STATUS_NOT_FOUND, "dragon")
	fails(func() -> Object: return ReeveRules.create("format = ["), Reeve.STATUS_BAD_TEXT, ":1:")
	fails(func() -> Object: return ReeveUnit.of({tyle = Vector2i.ONE}), Reeve.STATUS_NOT_FOUND, "tyle")
	world.hash()
	same([Reeve.last_status(), Reeve.last_error()], [Reeve.STATUS_OK, ""])


func test_a_disposed_handle_is_refused() -> void:
	var map := open_map(2, 2)
	same([map.dispose(), map.dispose()], [Reeve.STATUS_OK, Reeve.STATUS_OK])
	fails(map.get_weights, BAD, "disposed")
	fails(map.path.bind(Vector2i.ZERO, Vector2i.ONE), BAD, "disposed")
	fails(func() -> Object: return ReeveTraffic.create(map), BAD, "disposed")


func test_a_wrong_type_is_refused() -> void:
	var map := open_map(2, 2)
	var search := ReeveSearch.new()
	fails(map.call.bind("get_weight", "here"), BAD, "tile: expected Vector2i, not String")
	fails(search.call.bind("reach", hamlet(), Vector2i.ZERO), BAD, "expected ReeveMap, not ReeveWorld")
	fails(search.call.bind("reach", self, Vector2i.ZERO), BAD, "not Node")
	fails(func() -> Object: return ReeveUnit.of({barred = [3]}), BAD, "barred: expected String")


func test_null_in_a_typed_variable_is_refused() -> void:
	var create := func() -> ReeveTraffic:
		var map: ReeveMap = null
		var settings: ReeveTrafficSettings = null
		return ReeveTraffic.create(map, settings)
	same(fails(create, BAD, "not null"), null)


func test_a_number_must_fit() -> void:
	var map := open_map(2, 1)
	var world := hamlet()
	fails(map.set_weight.bind(Vector2i.ZERO, (1 << 32) + 1), BAD, "32 bits")
	fails(map.call.bind("set_weight", Vector2i.ZERO, 1.5), BAD, "1.5")
	fails(map.call.bind("set_weights", [1, 257]), BAD, "257")
	fails(world.put_player.bind(ReevePlayer.of({allies = [64]})), BAD, "64")


# Godot's strings replace a NUL, or end at it.
func test_text_with_a_nul_does_no_harm() -> void:
	var world := hamlet()
	var title: String = quietly(func() -> String: return "a" + String.chr(0) + "é")
	world.set_city_name(1, title)
	same(world.get_city_name(1), title)


func test_threads_share_a_map_to_read_it() -> void:
	var map := open_map(64, 64)
	var lengths := PackedInt32Array([0, 0, 0, 0])
	var walk := func(index: int) -> void:
		for repeat: int in 200:
			lengths[index] += map.path(Vector2i.ZERO, Vector2i(63, 63)).size()
	WorkerThreadPool.wait_for_group_task_completion(WorkerThreadPool.add_group_task(walk, 4, 4, true))
	same(lengths, PackedInt32Array([12800, 12800, 12800, 12800]))


func test_a_second_thread_is_refused_while_a_call_changes_a_world() -> void:
	var world := hamlet()
	var statuses: Array[int] = []
	var intrude := func(_plot: ReevePlot) -> int:
		for action: Callable in [world.end_turn, world.dispose] if statuses.is_empty() else []:
			var thread := Thread.new()
			thread.start(action)
			statuses.append(thread.wait_to_finish())
		return 0
	world.set_empire_gain(intrude)
	same(quietly(world.advise.bind(0, Reeve.AI_WORKER)), Reeve.STATUS_OK)
	same(statuses, [Reeve.STATUS_REFUSED, Reeve.STATUS_REFUSED])
	world.dispose()


func test_every_method_survives_any_arguments() -> void:
	seed(1)
	var called := 0
	for owner_name: String in ClassDB.get_class_list():
		if owner_name.begins_with("Reeve"):
			for method: Dictionary in ClassDB.class_get_method_list(owner_name, true):
				quietly(_abuse.bind(owner_name, method))
				called += 1
	expect(called > 900, "only %d methods were found" % called)


func _abuse(owner_name: String, method: Dictionary) -> void:
	var title: String = method.name
	var parameters: Array = method.args
	var objects := _objects()
	var junk := [null, true, -1, 0, 1, 5, 1 << 40, NAN, "", "farm", Vector2i.ONE, Vector2i(-9, 1 << 30), Vector2.INF]
	junk += [[], [null], [Vector2i.ONE], ["farm"], {}, {1: 2}, {"iron": 1}, PackedByteArray([1]), Callable(), get_name, self]
	junk += objects.values()
	var target: Object = objects[owner_name] if owner_name in objects else null
	if target == null and ClassDB.can_instantiate(owner_name):
		target = ClassDB.instantiate(owner_name)
	for attempt: int in 12:
		var arguments := parameters.map(_pick.bind(junk))
		if target != null:
			target.callv(title, arguments)
		else:
			ClassDB.callv("class_call_static", [owner_name, title] + arguments)


# Mostly of the right type, to get past the first check.
func _pick(parameter: Dictionary, junk: Array) -> Variant:
	var class_title: String = parameter.class_name
	var fitting := junk.filter(func(value: Variant) -> bool: return typeof(value) == parameter.type)
	if parameter.type == TYPE_OBJECT and ClassDB.can_instantiate(class_title):
		fitting = [ClassDB.instantiate(class_title)]
	return (fitting if fitting and randf() < 0.85 else junk).pick_random()


func _objects() -> Dictionary:
	var map := open_map(4, 4)
	var world := hamlet()
	return {
		"ReeveMap": map,
		"ReeveWorld": world,
		"ReeveRules": world.rules(),
		"ReeveCrafter": ReeveCrafter.create(world.rules()),
		"ReeveTraffic": ReeveTraffic.create(map),
		"ReeveScouts": ReeveScouts.create(map),
		"ReeveSelection": ReeveSelection.create(0),
		"ReevePlanner": ReevePlanner.create(map, [ReeveTrip.new()]),
	}
