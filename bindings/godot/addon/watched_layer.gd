class_name ReeveWatchedLayer
extends TileMapLayer
## A [TileMapLayer] that tells which of its cells change. It needs Godot 4.4.
##
## A plain layer gives no sign of [method TileMapLayer.set_cell], so a [ReeveTileReader] has to compare all of it on
## each frame. Use this one, or extend it, for a large map.

## Emitted at the end of a frame in which cells were set or erased, or by [method TileMapLayer.update_internals].
signal cells_changed(cells: Array[Vector2i])


func _update_cells(coords: Array[Vector2i], _forced_cleanup: bool) -> void:
	if coords:
		cells_changed.emit(coords)
