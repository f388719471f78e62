extends "suite.gd"
## Callables as hooks.

var held: ReeveWorld


class Toll extends Node:
	func price(step: ReeveStep) -> int:
		return step.cost


func test_a_hook_steers_the_advice() -> void:
	var world := hamlet()
	world.set_may_work(func(plot: ReevePlot, around: Array[ReevePlot], job: StringName) -> bool:
		return plot.tile == Vector2i(3, 2) and around.size() == 8 and job == &"farm" and plot.terrain == &"field", true)
	world.advise(0, Reeve.AI_WORKER)
	same(world.get_tasks(5).map(func(task: ReeveTask) -> Vector2i: return task.tile)[0], Vector2i(3, 2))


func test_a_hook_gives_yields_by_name() -> void:
	var world := hamlet()
	world.set_tile_yield(func(plot: ReevePlot, _around: Array[ReevePlot], _city: int) -> Dictionary:
		return {grain = 50 if plot.tile == Vector2i(3, 3) and &"farm" in plot.features else 1})
	world.advise(0, Reeve.AI_WORKER)
	same(world.get_tasks(5)[0].tile, Vector2i(3, 3))


func test_a_wrong_answer_fails_the_call_and_is_not_asked_for_again() -> void:
	var world := hamlet()
	var asked: Array[ReeveStep] = []
	world.set_step_cost(func(step: ReeveStep) -> String:
		asked.append(step)
		return "dear")
	fails(world.advise.bind(0, Reeve.AI_WORKER), Reeve.STATUS_BAD_ARGUMENT, "step_cost: its answer: expected int")
	same(asked.size(), 1)
	world.set_step_cost(Callable())
	same(world.advise(0, Reeve.AI_WORKER), Reeve.STATUS_OK)


func test_a_script_error_in_a_hook_fails_the_call() -> void:
	var world := hamlet()
	world.set_empire_gain(func(plot: ReevePlot) -> Variant: return [][plot.tile.x])
	fails(world.advise.bind(0, Reeve.AI_WORKER), Reeve.STATUS_BAD_ARGUMENT, "empire_gain")


func test_a_hook_of_a_freed_object_fails_the_call() -> void:
	var world := hamlet()
	var toll := Toll.new()
	world.set_step_cost(toll.price)
	toll.free()
	fails(world.advise.bind(0, Reeve.AI_WORKER), Reeve.STATUS_BAD_ARGUMENT, "gone")


func test_a_hook_cannot_use_or_dispose_of_its_world() -> void:
	held = hamlet()
	var statuses := {}
	held.set_empire_gain(func(_plot: ReevePlot) -> int:
		statuses[held.end_turn()] = true
		statuses[held.dispose()] = true
		statuses[held.set_empire_gain(Callable())] = true
		return 0)
	same(quietly(held.advise.bind(0, Reeve.AI_WORKER)), Reeve.STATUS_OK)
	same(statuses.keys(), [Reeve.STATUS_REFUSED])
	same(held.dispose(), Reeve.STATUS_OK)


func test_a_hook_may_drop_the_last_reference_to_its_world() -> void:
	held = hamlet()
	held.set_empire_gain(func(_plot: ReevePlot) -> int:
		held = null
		return 0)
	same(held.advise(0, Reeve.AI_WORKER, ReeveAdviceOptions.new()), Reeve.STATUS_OK)
	same(held, null)


func test_a_world_is_only_lent_to_a_match() -> void:
	var play := func(start: ReeveWorld) -> int:
		held = start
		start.step()
		return 0 if start.units()[0].type else Reeve.NONE
	var records := Reeve.match("skirmish", null, ["champion", "champion"], ReeveContestSettings.of({games = 2}), play)
	same([records.size(), records[0].games, records[0].wins + records[1].wins], [2, 2, 2])
	fails(held.step, Reeve.STATUS_BAD_ARGUMENT, "lent")


func test_an_evolution_keeps_its_hook() -> void:
	var played: Array[int] = []
	var evolution := ReeveEvolution.create("skirmish", null, ReeveContestSettings.of({population = 8}),
		func(start: ReeveWorld) -> int:
			played.append(start.hash())
			return 0)
	expect(evolution.advance() > 0 and not played.is_empty(), "no game was played")
