extends "suite.gd"
## ReeveAStarGrid2D beside Godot's own.

const REGION := Rect2i(-7, 3, 18, 14)

var ours := ReeveAStarGrid2D.new()
var theirs := AStarGrid2D.new()


func test_it_has_every_member() -> void:
	for method: Dictionary in ClassDB.class_get_method_list("AStarGrid2D", true):
		var title: String = method.name
		var property := title.get_slice("_", 0).length() + 1
		expect(title.begins_with("_") or ours.has_method(title) or title.substr(property) in ours, title)


func test_paths_cost_the_same_in_every_diagonal_mode_and_after_edits() -> void:
	seed(2)
	_start()
	for mode: int in AStarGrid2D.DIAGONAL_MODE_MAX:
		_set_both("diagonal_mode", mode)
		for query: int in 60:
			_call_both("set_point_solid", [_any_cell(), query % 5 != 0])
			_call_both("set_point_weight_scale", [_any_cell(), [1, 2, 7, 1.5, 2.25].pick_random() if mode else 3])
			var ends := [_any_cell(), _any_cell()]
			var costs := PackedFloat64Array(_call_both("get_id_path", ends).map(_cost))
			expect(absf(costs[0] - costs[1]) < 0.01, "mode %d, %s: %s" % [mode, ends, costs])


func test_a_partial_path_ends_by_the_wall() -> void:
	_start()
	_call_both("fill_solid_region", [Rect2i(2, -50, 1, 100)])
	for goal: Vector2i in [Vector2i(6, 8), Vector2i(2, 8)]:
		same(ours.get_id_path(Vector2i(-3, 8), goal), [])
		same(ours.get_id_path(Vector2i(-3, 8), goal, true), theirs.get_id_path(Vector2i(-3, 8), goal, true))
	same(ours.get_id_path(Vector2i(2, 8), Vector2i(0, 8), true), [])


func test_positions_are_the_same_for_every_shape() -> void:
	_set_both("offset", Vector2(100, 50))
	_set_both("cell_size", Vector2(32, 20))
	for shape: int in AStarGrid2D.CELL_SHAPE_MAX:
		_set_both("cell_shape", shape)
		_start()
		same(ours.get_point_path(Vector2i(-3, 8), Vector2i(0, 8)), theirs.get_point_path(Vector2i(-3, 8), Vector2i(0, 8)))
		same(ours.get_point_data_in_region(Rect2i(-9, 2, 4, 3)), theirs.get_point_data_in_region(Rect2i(-9, 2, 4, 3)))


func test_it_refuses_a_dirty_grid_and_cells_outside() -> void:
	ours.region = REGION
	same(quietly(ours.get_id_path.bind(REGION.position, REGION.position)), [])
	ours.update()
	same(ours.get_id_path(REGION.position, REGION.position), [REGION.position])
	same(quietly(ours.get_id_path.bind(REGION.position, REGION.end)), [])


func _start() -> void:
	_set_both("region", REGION)
	_call_both("update", [])


func _set_both(property: String, value: Variant) -> void:
	ours.set(property, value)
	theirs.set(property, value)


func _call_both(method: String, arguments: Array) -> Array:
	return [ours.callv(method, arguments), theirs.callv(method, arguments)]


func _any_cell() -> Vector2i:
	return REGION.position + Vector2i(randi() % REGION.size.x, randi() % REGION.size.y)


func _cost(path: Array[Vector2i]) -> float:
	var cost := 0.0 if path else -1.0
	for step: int in range(1, path.size()):
		cost += path[step].distance_to(path[step - 1]) * theirs.get_point_weight_scale(path[step])
	return cost
