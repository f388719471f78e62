class_name ReeveCells
extends RefCounted
## Converts between the cells of a [TileMapLayer] and Reeve's tiles.
##
## A cell can be anywhere, and a tile is counted from 0,0 at the top left of a [ReeveGrid]. Reeve stacks hexes in
## staggered rows or columns, so the cells of a stairs or diamond layout are renumbered as well as shifted.

## The grid that holds the cells.
var grid: ReeveGrid

var _layer: TileMapLayer
var _origin: Vector2i
var _size: Vector2i
var _along: int  # The axis along which staggered lines are shifted by half a cell.
var _across: int
var _restacks: bool
var _pitch: Vector2  # Half a cell along a line, and the distance from one line to the next.


## Makes the smallest grid that holds some [param cells].
func _init(layer: TileMapLayer, cells: Array[Vector2i], diagonals: bool = true) -> void:
	_layer = layer
	_measure(layer.tile_set)
	var bounds := Rect2i(_stacked(cells[0]) if cells else Vector2i.ZERO, Vector2i.ZERO)
	for cell: Vector2i in cells:
		bounds = bounds.expand(_stacked(cell))
	_origin = bounds.position
	_size = (bounds.size + Vector2i.ONE).maxi(2)  # ReeveOverlay needs a second row and column.
	grid = ReeveGrid.of({width = _size.x, height = _size.y, layout = _layout(layer.tile_set), diagonals = diagonals})


## Whether the grid has a tile for the cell.
func has(cell: Vector2i) -> bool:
	return Rect2i(_origin, _size).has_point(_stacked(cell))


## The tile of a cell.
func tile_of(cell: Vector2i) -> Vector2i:
	return _stacked(cell) - _origin


## The cell of a tile.
func cell_of(tile: Vector2i) -> Vector2i:
	var stacked := tile + _origin
	if not _restacks:
		return stacked
	stacked[_along] = 2 * stacked[_along] + (stacked[_across] & 1)
	return _layer.local_to_map(_layer.map_to_local(Vector2i.ZERO) + Vector2(stacked) * _pitch)


## The cell of each tile.
func cells_of(tiles: Array[Vector2i]) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for tile: Vector2i in tiles:
		cells.append(cell_of(tile))
	return cells


## The global position of a tile's centre.
func position_of(tile: Vector2i) -> Vector2:
	return _layer.to_global(_layer.map_to_local(cell_of(tile)))


## The cell under a global position.
func cell_at(global_position: Vector2) -> Vector2i:
	return _layer.local_to_map(_layer.to_local(global_position))


func _measure(tile_set: TileSet) -> void:
	var in_rows := tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_HORIZONTAL
	_along = Vector2i.AXIS_X if in_rows else Vector2i.AXIS_Y
	_across = Vector2i.AXIS_Y if in_rows else Vector2i.AXIS_X
	_restacks = not _is_square(tile_set) and tile_set.tile_layout > TileSet.TILE_LAYOUT_STACKED_OFFSET
	var overlaps := {TileSet.TILE_SHAPE_ISOMETRIC: 0.5, TileSet.TILE_SHAPE_HEXAGON: 0.75}
	_pitch = tile_set.tile_size
	_pitch[_along] *= 0.5
	_pitch[_across] *= overlaps.get(tile_set.tile_shape, 1.0)


# Isometric cells in a diamond layout are squares, seen from a corner.
func _is_square(tile_set: TileSet) -> bool:
	if tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		return tile_set.tile_layout >= TileSet.TILE_LAYOUT_DIAMOND_RIGHT
	return tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE


func _stacked(cell: Vector2i) -> Vector2i:
	if not _restacks:
		return cell
	var stacked := Vector2i(((_layer.map_to_local(cell) - _layer.map_to_local(Vector2i.ZERO)) / _pitch).round())
	stacked[_along] >>= 1
	return stacked


func _layout(tile_set: TileSet) -> Reeve.Layout:
	if _is_square(tile_set):
		return Reeve.LAYOUT_SQUARE
	var even := (tile_set.tile_layout == TileSet.TILE_LAYOUT_STACKED_OFFSET) != (_origin[_across] & 1 == 1)
	if tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		if _along == Vector2i.AXIS_X:
			return Reeve.LAYOUT_DIAMOND_EVEN_ROWS if even else Reeve.LAYOUT_DIAMOND_ODD_ROWS
		return Reeve.LAYOUT_DIAMOND_EVEN_COLUMNS if even else Reeve.LAYOUT_DIAMOND_ODD_COLUMNS
	if _along == Vector2i.AXIS_X:
		return Reeve.LAYOUT_HEX_EVEN_ROWS if even else Reeve.LAYOUT_HEX_ODD_ROWS
	return Reeve.LAYOUT_HEX_EVEN_COLUMNS if even else Reeve.LAYOUT_HEX_ODD_COLUMNS
