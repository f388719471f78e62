class_name ReeveAStarGrid2D
extends RefCounted
## Has the members of [AStarGrid2D], and finds its paths with a [ReeveMap].
##
## Paths are always the cheapest and list every cell, so the heuristics and [member jumping_enabled] change nothing.
## It never calls [code]_compute_cost[/code] or [code]_estimate_cost[/code].

const _HEAVIEST := 255
const _FINEST_UNIT := 20

## The cells that it has, up to 4096 each way. Call [method update] after changing it, or any of the next four.
var region: Rect2i:
	set(value):
		_dirty = _dirty or value != region
		region = value
## The size of the [member region].
var size: Vector2i:
	get:
		return region.size
	set(value):
		region = Rect2i(region.position, value)
## Added to each position.
var offset: Vector2:
	set(value):
		_dirty = _dirty or value != offset
		offset = value
## The size of a cell, for positions.
var cell_size := Vector2.ONE:
	set(value):
		_dirty = _dirty or value != cell_size
		cell_size = value
## The shape of a cell, for positions.
var cell_shape := AStarGrid2D.CELL_SHAPE_SQUARE:
	set(value):
		_dirty = _dirty or value != cell_shape
		cell_shape = value
## Which diagonal steps are allowed.
var diagonal_mode := AStarGrid2D.DIAGONAL_MODE_ALWAYS:
	set(value):
		if value != diagonal_mode:
			_map = null
		diagonal_mode = value
## It changes nothing: Reeve jumps wherever that gives the same answer.
var jumping_enabled := false
## It changes nothing: a diagonal step is √2 straight ones.
var default_compute_heuristic := AStarGrid2D.HEURISTIC_EUCLIDEAN
## It changes nothing.
var default_estimate_heuristic := AStarGrid2D.HEURISTIC_EUCLIDEAN

var _dirty := false
var _solid := PackedByteArray()
var _scales := PackedFloat32Array()
var _largest_scale := 1.0
var _has_fractions := false
var _unit := 1  # The weight in the map of a scale of 1.
var _map: ReeveMap  # Null until the next path needs it.
var _nearest := ReeveSearchOptions.of({nearest = true})


## Makes the cells after a change of the [member region] or the positions, all clear and with a weight scale of 1.
func update() -> void:
	if not _dirty:
		return
	_dirty = false
	_solid.resize(maxi(size.x, 0) * maxi(size.y, 0))
	_solid.fill(0)
	_scales.resize(_solid.size())
	_scales.fill(1)
	_largest_scale = 1
	_has_fractions = false
	_unit = 1
	_map = null


## Whether [method update] must be called.
func is_dirty() -> bool:
	return _dirty


## Leaves it with no cells.
func clear() -> void:
	region = Rect2i()
	update()


## Whether the [member region] has the cell.
func is_in_bounds(x: int, y: int) -> bool:
	return region.has_point(Vector2i(x, y))


## Whether the [member region] has the cell.
func is_in_boundsv(id: Vector2i) -> bool:
	return region.has_point(id)


## Makes a cell a wall, or clears it.
func set_point_solid(id: Vector2i, solid: bool = true) -> void:
	if _require(id):
		_solid[_index(id)] = int(solid)
		_mirror(id)


## Whether a cell is a wall.
func is_point_solid(id: Vector2i) -> bool:
	return _require(id) and _solid[_index(id)] != 0


## Multiplies the cost of entering a cell. Whole scales from 1 to 255 are exact. Once any is a fraction, all are
## rounded to twentieths, or to coarser steps if the largest is above 12.
func set_point_weight_scale(id: Vector2i, weight_scale: float) -> void:
	if not weight_scale >= 0:
		push_error("A weight scale cannot be %s" % weight_scale)
	elif _require(id):
		_scales[_index(id)] = weight_scale
		_fit_unit(minf(weight_scale, _HEAVIEST))
		_mirror(id)


## The weight scale of a cell, as it was set.
func get_point_weight_scale(id: Vector2i) -> float:
	return _scales[_index(id)] if _require(id) else 0.0


## [method set_point_solid] for each cell that is in both regions.
func fill_solid_region(area: Rect2i, solid: bool = true) -> void:
	for id: Vector2i in _ids_in(area):
		set_point_solid(id, solid)


## [method set_point_weight_scale] for each cell that is in both regions.
func fill_weight_scale_region(area: Rect2i, weight_scale: float) -> void:
	for id: Vector2i in _ids_in(area):
		set_point_weight_scale(id, weight_scale)


## Where a cell is, by [member offset], [member cell_size] and [member cell_shape].
func get_point_position(id: Vector2i) -> Vector2:
	return _placing() * Vector2(id) if _require(id) else Vector2.ZERO


## The [code]id[/code], [code]position[/code], [code]solid[/code] and [code]weight_scale[/code] of each cell.
func get_point_data_in_region(area: Rect2i) -> Array[Dictionary]:
	var points: Array[Dictionary] = []
	for id: Vector2i in _ids_in(area):
		points.append({
			"id": id,
			"position": get_point_position(id),
			"solid": is_point_solid(id),
			"weight_scale": get_point_weight_scale(id),
		})
	return points


## The cells of the cheapest path, both ends included. If there is none it is empty; or with
## [param allow_partial_path], it ends on the reachable cell that is nearest the goal.
func get_id_path(from_id: Vector2i, to_id: Vector2i, allow_partial_path: bool = false) -> Array[Vector2i]:
	if not (_require(from_id) and _require(to_id) and _build()):
		return []
	var corner := region.position
	var path := _map.path(from_id - corner, to_id - corner, _nearest if allow_partial_path else null)
	if corner != Vector2i.ZERO:
		for step: int in path.size():
			path[step] += corner
	return path


## The same as positions.
func get_point_path(from_id: Vector2i, to_id: Vector2i, allow_partial_path: bool = false) -> PackedVector2Array:
	return _placing() * PackedVector2Array(get_id_path(from_id, to_id, allow_partial_path))


func _require(id: Vector2i) -> bool:
	if _dirty:
		push_error("The grid has changed. Call update first.")
	elif not region.has_point(id):
		push_error("%s is outside the region %s" % [id, region])
	else:
		return true
	return false


func _index(id: Vector2i) -> int:
	return (id.y - region.position.y) * region.size.x + id.x - region.position.x


func _ids_in(area: Rect2i) -> Array[Vector2i]:
	var ids: Array[Vector2i] = []
	var shared := region.intersection(area)
	for y: int in range(shared.position.y, shared.end.y):
		for x: int in range(shared.position.x, shared.end.x):
			ids.append(Vector2i(x, y))
	return ids


func _placing() -> Transform2D:
	var half := cell_size / 2
	match cell_shape:
		AStarGrid2D.CELL_SHAPE_ISOMETRIC_RIGHT:
			return Transform2D(Vector2(half.x, -half.y), half, offset + half)
		AStarGrid2D.CELL_SHAPE_ISOMETRIC_DOWN:
			return Transform2D(half, Vector2(-half.x, half.y), offset + half)
	return Transform2D(0, cell_size, 0, offset)


# A map's weights are whole numbers, so fractions need a finer unit. It seldom changes, since it goes by all the
# scales that there have been.
func _fit_unit(scale: float) -> void:
	_largest_scale = maxf(_largest_scale, scale)
	_has_fractions = _has_fractions or scale < 1 or scale != roundf(scale)
	var unit := mini(int(_HEAVIEST / _largest_scale), _FINEST_UNIT) if _has_fractions else 1
	if unit != _unit:
		_unit = unit
		_map = null


func _weight(index: int) -> int:
	return Reeve.WALL if _solid[index] else roundi(clampf(_scales[index] * _unit, 1, _HEAVIEST))


func _mirror(id: Vector2i) -> void:
	if _map != null:
		_map.set_weight(id - region.position, _weight(_index(id)))


func _build() -> bool:
	if _map == null:
		var weights := PackedByteArray()
		for index: int in _solid.size():
			weights.append(_weight(index))
		var diagonals := diagonal_mode != AStarGrid2D.DIAGONAL_MODE_NEVER
		var grid := ReeveGrid.of({width = size.x, height = size.y, diagonals = diagonals})
		_map = ReeveMap.create(grid, ReeveMapSettings.of({corners = _corners()}), weights)
	return _map != null


func _corners() -> Reeve.Corners:
	match diagonal_mode:
		AStarGrid2D.DIAGONAL_MODE_ALWAYS:
			return Reeve.CORNERS_ALWAYS_CUT
		AStarGrid2D.DIAGONAL_MODE_AT_LEAST_ONE_WALKABLE:
			return Reeve.CORNERS_PAST_ONE_WALL
	return Reeve.CORNERS_NEVER_CUT
