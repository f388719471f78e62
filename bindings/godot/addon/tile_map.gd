class_name ReeveTileMap
extends ReeveTileReader
## Keeps a [ReeveMap] of some [TileMapLayer]s, from their tiles' custom data.
##
## A cell with no tile is a wall. Otherwise the topmost tile that is solid or has a weight decides, and if none does
## the ground is plain.

## The name of the custom data, a [bool], that makes a tile a wall.
@export var solid_data: String = "solid"
## The name of the custom data, an [int] from 1 to 255, that says what entering a tile costs in plain steps.
@export var weight_data: String = "weight"
## Past how many walls a diagonal step may squeeze.
@export var corners: Reeve.Corners = Reeve.CORNERS_NEVER_CUT
## How many tiles across the units are.
@export_range(1, 64) var unit_size: int = 1

## It is a new one after each [signal ReeveTileReader.rebuilt].
var map: ReeveMap


## The cells of the cheapest path, both ends included. It is empty if there is none, or if an end is off the grid.
func path(from_cell: Vector2i, to_cell: Vector2i, options: ReeveSearchOptions = null) -> Array[Vector2i]:
	if cells == null or not cells.has(from_cell) or not cells.has(to_cell):
		return []
	return cells.cells_of(map.path(cells.tile_of(from_cell), cells.tile_of(to_cell), options))


func _build() -> bool:
	var weights := PackedByteArray()
	for y: int in cells.grid.height:
		for x: int in cells.grid.width:
			weights.append(_weight_at(cells.cell_of(Vector2i(x, y))))
	map = ReeveMap.create(cells.grid, ReeveMapSettings.of({corners = corners, unit_size = unit_size}), weights)
	return map != null


func _update(cell: Vector2i) -> bool:
	var tile := cells.tile_of(cell)
	var weight := _weight_at(cell)
	return map.get_weight(tile) != weight and map.set_weight(tile, weight) == Reeve.STATUS_OK


func _weight_at(cell: Vector2i) -> int:
	var weight := Reeve.WALL
	for layer: TileMapLayer in _layers_at(cell):
		var given: Variant = _data(layer, cell, weight_data)
		if _data(layer, cell, solid_data):
			return Reeve.WALL
		if given is int or given is float:
			var number: float = given
			if number > 0:
				return clampi(roundi(number), 1, 255)
		weight = Reeve.PLAIN
	return weight
