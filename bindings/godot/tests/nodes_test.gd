extends "suite.gd"
## The nodes that read a TileMapLayer, with the example's tiles.

const FIELD := Vector2i(0, 0)
const WOOD := Vector2i(2, 0)
const LAKE := Vector2i(3, 0)
const FARM := Vector2i(4, 0)
const AREA := Rect2i(-3, -5, 7, 6)


func test_neighbours_are_godots_in_every_shape_and_layout() -> void:
	for shape: int in 4:
		for layout: int in 6:
			for axis: int in 2:
				for corner: Vector2i in [AREA.position, Vector2i(2, 4)]:
					var layer := _layer(TileMapLayer.new(), Rect2i(corner, AREA.size))
					layer.tile_set = layer.tile_set.duplicate(true)
					layer.tile_set.tile_size = Vector2i(48, 30)
					layer.tile_set.tile_shape = shape as TileSet.TileShape
					layer.tile_set.tile_layout = layout as TileSet.TileLayout
					layer.tile_set.tile_offset_axis = axis as TileSet.TileOffsetAxis
					_check_geometry(layer, "shape %d, layout %d, axis %d" % [shape, layout, axis])


func test_a_map_has_the_custom_data() -> void:
	var ground := _layer(TileMapLayer.new())
	ground.set_cell(Vector2i(-2, -5), 0, WOOD)
	ground.set_cell(Vector2i(-1, -5), 0, LAKE)
	ground.erase_cell(Vector2i(0, -5))
	var paths := _paths(ground)
	same(paths.map.get_weights().slice(0, 5), PackedByteArray([1, 3, 0, 0, 1]))
	same(paths.path(Vector2i(-3, 0), Vector2i(-1, 0)), [Vector2i(-3, 0), Vector2i(-2, 0), Vector2i(-1, 0)])
	same(paths.path(Vector2i(-3, 0), Vector2i(50, 0)), [])


func test_a_map_follows_set_cell_on_either_kind_of_layer_shown_or_not() -> void:
	for kind: int in 4:
		var ground := _layer(ReeveWatchedLayer.new() if kind & 1 else TileMapLayer.new())
		ground.visible = kind < 2
		var paths := _paths(ground)
		var told: Array[Vector2i] = []
		paths.cells_changed.connect(func(cells: Array[Vector2i]) -> void: told.append_array(cells))
		ground.set_cell(Vector2i(1, -1), 0, LAKE)
		ground.erase_cell(Vector2i(-2, -4))
		await get_tree().process_frame
		await get_tree().process_frame
		told.sort()
		same(told, [Vector2i(-2, -4), Vector2i(1, -1)])
		same(paths.map.get_weights().count(Reeve.WALL), 2)
		ground.clear()
		paths.refresh()
		same(paths.map.get_weights().count(Reeve.WALL), AREA.get_area())


func test_a_map_grows_unless_it_has_a_region() -> void:
	var ground := _layer(TileMapLayer.new())
	var growing := _paths(ground)
	var fixed := _paths(ground, AREA)
	ground.set_cell(Vector2i(-4, 0), 0, FIELD)
	growing.refresh()
	fixed.refresh()
	same(growing.path(Vector2i(-4, 0), Vector2i(-3, 0)).size(), 2)
	same(fixed.cells.grid.width, AREA.size.x)


func test_a_world_has_terrain_and_features_from_all_layers() -> void:
	var land := _land()
	land.layers[0].set_cell(Vector2i(0, 0), 0, WOOD)
	land.layers[1].set_cell(Vector2i(0, 0), 0, FARM)
	land.refresh()
	var plot := land.world.get_land(land.cells.tile_of(Vector2i(0, 0)))
	same([plot.terrain, plot.features], [&"wood", [&"farm"]])
	land.layers[1].clear()
	land.refresh()
	same(land.world.get_land(plot.tile).features, [])


func test_a_world_follows_its_rules_and_advises_in_cells() -> void:
	var land := _land()
	land.rule_set.source = land.rule_set.source.replace("'serf'", "'hand'")
	land.world.put_city(ReeveCity.of({id = 1, tile = land.cells.tile_of(Vector2i(2, -1)), citizens = 2}))
	land.world.put_unit(ReeveUnit.of({id = 2, type = "hand", tile = Vector2i.ZERO}))
	var steps: Array[Vector2i] = []
	land.advised.connect(func(_command: ReeveCommand, cell: Vector2i) -> void: steps.append(cell))
	same(land.advise(0), Reeve.STATUS_OK)
	expect(steps.size() == 1 and steps[0].distance_to(AREA.position) < 2, "the steps are %s" % [steps])


func test_a_squad_goes_round_a_new_lake_and_outlasts_a_rebuild() -> void:
	var ground := _layer(TileMapLayer.new())
	var squad := _squad(ground)
	var unit := _recruit(squad, Vector2i(-3, 0))
	var visited: Array[Vector2i] = []
	var arrivals: Array[Node2D] = []
	squad.stepped.connect(func(_unit: Node2D, cell: Vector2i) -> void: visited.append(cell))
	squad.arrived.connect(func(who: Node2D) -> void: arrivals.append(who))
	ground.set_cell(Vector2i(-4, -6), 0, FIELD)
	squad.tile_map.refresh()
	squad.order([unit], Vector2i(3, 0))
	ground.set_cell(Vector2i(0, 0), 0, LAKE)
	squad.tile_map.refresh()
	for tick: int in 100:
		squad.tick()
	expect(visited.size() == 6 and Vector2i(0, 0) not in visited, "it went by %s" % [visited])
	same([arrivals, unit.position], [[unit], ground.map_to_local(Vector2i(3, 0))])
	unit.free()
	same(squad.traffic.movers(), [])


func test_a_painter_draws_every_kind_of_shape() -> void:
	var canvas := Node2D.new()
	var picture := ReevePicture.new()
	var kinds := {}
	canvas.draw.connect(func() -> void:
		for scale: int in [2, 20]:
			picture.draw_world(ReeveGame.create("homeland", 1, 30, 20, 2), ReeveView.of({scale = scale}))
			ReevePainter.new(canvas).paint(picture)
			for shape: ReeveShape in picture.shapes():
				kinds[shape.kind] = true)
	add_child(canvas)
	await get_tree().process_frame
	await get_tree().process_frame
	same(kinds.size(), ClassDB.class_get_enum_constants("Reeve", "ShapeKind").size())


func _check_geometry(layer: TileMapLayer, what: String) -> void:
	var cells := ReeveCells.new(layer, layer.get_used_cells(), false)
	var overlay := ReeveOverlay.new()
	add_child(overlay)
	overlay._picture.draw_map(ReeveMap.create(cells.grid))
	var placing := overlay._placing(cells)
	for cell: Vector2i in layer.get_used_cells():
		var tile := cells.tile_of(cell)
		var ours := cells.cells_of(cells.grid.neighbours(tile))
		var theirs := layer.get_surrounding_cells(cell).filter(cells.has)
		expect(cells.cell_of(tile) == cell and ours.size() == theirs.size() and ours.all(theirs.has), what)
		expect((placing * overlay._picture.centre(tile)).distance_to(layer.map_to_local(cell)) < 0.1, "overlay, " + what)


func _layer(layer: TileMapLayer, area: Rect2i = AREA) -> TileMapLayer:
	layer.tile_set = load("res://tiles.tres")
	for y: int in range(area.position.y, area.end.y):
		for x: int in range(area.position.x, area.end.x):
			layer.set_cell(Vector2i(x, y), 0, FIELD)
	add_child(layer)
	return layer


func _paths(ground: TileMapLayer, region: Rect2i = Rect2i()) -> ReeveTileMap:
	var paths := ReeveTileMap.new()
	paths.layers = [ground]
	paths.region = region
	add_child(paths)
	return paths


func _land() -> ReeveTileWorld:
	var land := ReeveTileWorld.new()
	land.layers = [_layer(TileMapLayer.new()), _layer(TileMapLayer.new(), Rect2i())]
	land.rule_set = load("res://rules.tres").duplicate()
	add_child(land)
	return land


func _squad(ground: TileMapLayer) -> ReeveSquad:
	var squad := ReeveSquad.new()
	squad.tile_map = _paths(ground)
	squad.ticks_per_second = 0
	add_child(squad)
	return squad


func _recruit(squad: ReeveSquad, cell: Vector2i) -> Node2D:
	var unit := Node2D.new()
	unit.position = squad.tile_map.layers[0].map_to_local(cell)
	add_child(unit)
	squad.add(unit)
	return unit
