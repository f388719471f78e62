extends SceneTree
## Runs one script of docs/godot.md on a node, beside the layers that the page speaks of.

const MAP: Array[String] = ["..^~~...", ".^..~.^.", "....~...", "^.......", "..^..^.."]


func _initialize() -> void:
	var script: GDScript = load(OS.get_cmdline_user_args()[0])
	var game: Node = script.new()
	var ground := add_layer(game, "Ground")
	add_layer(game, "Works")
	for y: int in MAP.size():
		for x: int in MAP[y].length():
			ground.set_cell(Vector2i(x, y), 0, Vector2i(".^w~".find(MAP[y][x]), 0))
	root.add_child(game)
	for frame: int in 300:
		await process_frame
	quit()


func add_layer(game: Node, title: String) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.name = title
	layer.tile_set = load("res://tiles.tres")
	game.add_child(layer)
	return layer
