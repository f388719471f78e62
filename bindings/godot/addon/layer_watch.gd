extends RefCounted
# Finds the cells of one layer that have changed since it was last asked.

# TileMapLayer.tile_map_data has a version, and then a record for each cell that begins with its x and y.
const HEADER := 2
const RECORD := 12
const CHUNK := 32 * RECORD  # Comparing is native and decoding is not, so only chunks that differ are decoded.

var _layer: TileMapLayer
var _data: PackedByteArray
var _told: Array[Vector2i] = []
var _tells: bool


func _init(layer: TileMapLayer) -> void:
	_layer = layer
	_tells = layer is ReeveWatchedLayer and Engine.get_version_info().hex >= 0x040400
	if _tells:
		layer.update_internals()
		(layer as ReeveWatchedLayer).cells_changed.connect(_on_cells_changed)
	else:
		_data = layer.tile_map_data


# Some of them may be as they were, and some may come twice.
func take_changes() -> Array[Vector2i]:
	if not _tells:
		return _compare()
	_layer.update_internals()
	var cells := _told
	_told = []
	return cells


func _on_cells_changed(cells: Array[Vector2i]) -> void:
	_told.append_array(cells)


func _compare() -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	var data := _layer.tile_map_data
	if data == _data:
		return cells
	for start: int in range(HEADER, maxi(data.size(), _data.size()), CHUNK):
		var before := _chunk(_data, start)
		var after := _chunk(data, start)
		if before != after:
			_decode(before, cells)
			_decode(after, cells)
	_data = data
	return cells


static func _chunk(data: PackedByteArray, start: int) -> PackedByteArray:
	return data.slice(start, start + CHUNK) if start < data.size() else PackedByteArray()


static func _decode(records: PackedByteArray, cells: Array[Vector2i]) -> void:
	for at: int in range(0, records.size(), RECORD):
		cells.append(Vector2i(records.decode_s16(at), records.decode_s16(at + 2)))
