extends SceneTree
## Plays the example with the mouse, and saves a screenshot where it is told.

const Shires := preload("res://shires.gd")
const GOAL := Vector2i(17, 7)
const POND := Vector2i(9, 7)

var game: Shires


func _initialize() -> void:
	var scene: PackedScene = load("res://shires.tscn")
	game = scene.instantiate()
	root.add_child(game)
	await wait(7.0)
	click(GOAL, MOUSE_BUTTON_LEFT)
	click(POND, MOUSE_BUTTON_RIGHT)
	await wait(1.2)
	var with_reasons := await screenshot()
	with_reasons.save_png(OS.get_cmdline_user_args()[0])
	paused = true
	game.reasons.hide()
	require(with_reasons.get_data() != (await screenshot()).get_data(), "the overlay draws nothing")
	paused = false
	await wait(8.0)
	check_outcome()
	quit()


func check_outcome() -> void:
	var built := game.works.get_used_cells().size() - Shires.TOWNS.size()
	require(built >= 15, "the serfs built only %d things" % built)
	require(game.land.world.get_land(POND).terrain == &"lake", "the world lacks the pond")
	for soldier: Node2D in game.soldiers:
		var cell := game.ground.local_to_map(soldier.position)
		require(cell.distance_to(GOAL) < 3, "a soldier stopped at %s" % cell)
	print("In the example the squad arrived, and the serfs built %d things in %d days." % [built, game.serfs.day])


func require(condition: bool, fault: String) -> void:
	if not condition:
		push_error(fault)


# Drawing in software is slow, so only the screenshots are drawn.
func wait(seconds: float) -> void:
	RenderingServer.render_loop_enabled = false
	await create_timer(seconds).timeout


func screenshot() -> Image:
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	return root.get_texture().get_image()


func click(cell: Vector2i, button: MouseButton) -> void:
	var event := InputEventMouseButton.new()
	event.position = game.ground.map_to_local(cell)
	event.button_index = button
	event.pressed = true
	root.push_input(event, true)
