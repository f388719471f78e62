class_name ReeveTileReader
extends Node
## What [ReeveTileMap] and [ReeveTileWorld] share: they read some [TileMapLayer]s and follow their edits.

## The layers have been read afresh, as they are at first and whenever a cell is set outside the grid. Tiles may
## now have other numbers.
signal rebuilt
## These cells were edited, and Reeve has the edit.
signal cells_changed(changed: Array[Vector2i])

const _LayerWatch := preload("layer_watch.gd")

## The lowest first. All must have the shape and layout of the first, and lie where it does.
@export var layers: Array[TileMapLayer] = []
## The cells to read. If it is empty they are the used ones, and the grid grows with them.
@export var region: Rect2i
## Whether square and isometric cells have 8 neighbours, or 4.
@export var diagonals: bool = true
## Whether to [method refresh] on every frame.
@export var follow: bool = true

## Converts between cells and Reeve's tiles. It is null until the layers have been read.
var cells: ReeveCells

var _watches: Array[_LayerWatch] = []


# Notifications, so that a subclass can have a _ready and a _process of its own.
func _notification(what: int) -> void:
	if what == NOTIFICATION_POST_ENTER_TREE and cells == null:
		set_process_internal(true)
		rebuild()
	elif what == NOTIFICATION_INTERNAL_PROCESS and follow:
		refresh()


## Reads the layers afresh, as on first entering the tree. Call it after changing a property or a tile's custom data.
func rebuild() -> void:
	if not _has_layers():
		push_error("%s needs layers, each with a tile set" % name)
		return
	_watches.assign(layers.map(_LayerWatch.new))
	cells = ReeveCells.new(layers[0], _cells_to_hold(), diagonals)
	if _build():
		rebuilt.emit()
	else:
		cells = null


## Takes in the layers' edits now.
func refresh() -> void:
	if cells == null or not _has_layers():
		return
	var edited := {}
	for watch: _LayerWatch in _watches:
		for cell: Vector2i in watch.take_changes():
			edited[cell] = true
	var changed: Array[Vector2i] = []
	for cell: Vector2i in edited:
		if cells.has(cell):
			if _update(cell):
				changed.append(cell)
		elif not region.has_area() and _layers_at(cell):
			rebuild()
			return
	if changed:
		cells_changed.emit(changed)


# For a subclass: makes its mirror of all the cells, and says whether it could.
func _build() -> bool:
	return true


# For a subclass: mirrors one cell, and says whether that changed anything.
func _update(_cell: Vector2i) -> bool:
	return true


# Those that have a tile at the cell, the topmost first.
func _layers_at(cell: Vector2i) -> Array[TileMapLayer]:
	var found: Array[TileMapLayer] = []
	if not region.has_area() or region.has_point(cell):
		for layer: TileMapLayer in layers:
			if layer.get_cell_source_id(cell) != -1:
				found.push_front(layer)
	return found


# Null if the tile set has no such custom data, or the tile is a scene.
static func _data(layer: TileMapLayer, cell: Vector2i, data_name: String) -> Variant:
	var index := layer.tile_set.get_custom_data_layer_by_name(data_name)
	var tile := layer.get_cell_tile_data(cell) if index >= 0 else null
	return tile.get_custom_data_by_layer_id(index) if tile != null else null


func _has_layers() -> bool:
	for index: int in layers.size():
		if not is_instance_valid(layers[index]) or layers[index].tile_set == null:
			return false
	return not layers.is_empty()


func _cells_to_hold() -> Array[Vector2i]:
	var held: Array[Vector2i] = []
	if region.has_area():
		var last := region.end - Vector2i.ONE
		# The whole border, since in a stairs or diamond layout the corners need not stick out furthest.
		for x: int in range(region.position.x, region.end.x):
			held.append_array([Vector2i(x, region.position.y), Vector2i(x, last.y)])
		for y: int in range(region.position.y, region.end.y):
			held.append_array([Vector2i(region.position.x, y), Vector2i(last.x, y)])
	else:
		for layer: TileMapLayer in layers:
			held.append_array(layer.get_used_cells())
	return held
