class_name ReeveOverlay
extends Node2D
## Draws Reeve's reasons over your game: a world's plans, and a squad's routes.

const _WIDEST_CANVAS := 16384
const _WIDEST_TILE := 1.75  # A diamond, for a scale of 1.

## The world whose [member overlays] are drawn, if any. They are drawn again when it advises or its cells change.
## After a change of your own, call [method CanvasItem.queue_redraw].
@export var tile_world: ReeveTileWorld:
	set(value):
		if is_instance_valid(tile_world):
			tile_world.updated.disconnect(queue_redraw)
		tile_world = value
		if tile_world != null:
			tile_world.updated.connect(queue_redraw)
		queue_redraw()
## The squad whose units and routes are drawn, if any. All is then drawn on each frame.
@export var squad: ReeveSquad
## What to draw of the world.
@export var overlays: Array[Reeve.Overlay] = [Reeve.OVERLAY_TASKS]:
	set(value):
		overlays = value
		queue_redraw()
## Through whose eyes the world is seen.
@export var player: int = 0:
	set(value):
		player = value
		queue_redraw()
## For numbers and names. If it is null, the theme's is used.
@export var font: Font

var _picture := ReevePicture.new()


func _process(_delta: float) -> void:
	if is_instance_valid(squad):
		queue_redraw()


func _draw() -> void:
	var painter := ReevePainter.new(self, font)
	if is_instance_valid(tile_world) and tile_world.cells != null:
		var style := ReeveWorldStyle.of({player = player, overlays = overlays, usual = false, caption = false})
		if _picture.draw_world(tile_world.world, _view(tile_world), style) == Reeve.STATUS_OK:
			painter.paint(_picture, _placing(tile_world.cells))
	if is_instance_valid(squad) and squad.traffic != null and is_instance_valid(squad.tile_map):
		if _picture.draw_traffic(squad.traffic, minf(squad.phase, 1), _view(squad.tile_map)) == Reeve.STATUS_OK:
			painter.paint(_picture, _placing(squad.tile_map.cells))


# The whole map, with tiles of about the size that the game's have.
func _view(reader: ReeveTileReader) -> ReeveView:
	var grid := reader.cells.grid
	var side := to_local(reader.cells.position_of(Vector2i(1, 0))) - to_local(reader.cells.position_of(Vector2i.ZERO))
	var fitting := _WIDEST_CANVAS / (_WIDEST_TILE * (maxi(grid.width, grid.height) + 1))
	var pixels := clampf(side.length(), 1, minf(fitting, 2048))
	return ReeveView.of({width = _WIDEST_CANVAS, height = _WIDEST_CANVAS, ground = false, scale = pixels})


# Three tiles fix it, whatever the shape and layout of the cells.
func _placing(cells: ReeveCells) -> Transform2D:
	var tiles: Array[Vector2i] = [Vector2i.ZERO, Vector2i(1, 0), Vector2i(0, 1)]
	var in_game := _frame(tiles.map(cells.position_of))
	return global_transform.affine_inverse() * in_game * _frame(tiles.map(_picture.centre)).affine_inverse()


static func _frame(corners: PackedVector2Array) -> Transform2D:
	return Transform2D(corners[1] - corners[0], corners[2] - corners[0], corners[0])
