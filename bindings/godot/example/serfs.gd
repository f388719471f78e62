extends Node2D
## The game's own workers and their rules. Reeve only advises them.

const DAYS := {&"farm": 3, &"mine": 5}
const TILES := {&"farm": Vector2i(4, 0), &"mine": Vector2i(5, 0)}


class Serf:
	var sprite: Node2D
	var cell: Vector2i
	var job: StringName
	var days: int


@export var land: ReeveTileWorld
@export var works: TileMapLayer

var day := 0
var serfs: Array[Serf] = []  # A serf's id is its index.


func _ready() -> void:
	land.advised.connect(_carry_out)


func hire(sprite: Node2D, cell: Vector2i) -> void:
	var serf := Serf.new()
	serf.sprite = sprite
	serf.cell = cell
	serfs.append(serf)


func play_day() -> void:
	for id: int in serfs.size():
		_report(id)
	land.advise(day)
	for serf: Serf in serfs:
		_work(serf)
	day += 1


## What the first serf is about, in Reeve's words.
func news() -> String:
	return land.world.get_unit_doing(0)


func _report(id: int) -> void:
	var serf := serfs[id]
	var tile := land.cells.tile_of(serf.cell)
	land.world.put_unit(ReeveUnit.of({id = id, type = "serf", tile = tile, job = serf.job, progress = serf.days}))


func _carry_out(command: ReeveCommand, cell: Vector2i) -> void:
	var serf := serfs[command.unit]
	serf.days = 0
	match command.kind:
		Reeve.COMMAND_MOVE:
			serf.job = &""
			serf.cell = cell
			create_tween().tween_property(serf.sprite, "position", works.map_to_local(cell), 0.3)
		Reeve.COMMAND_WORK:
			serf.job = command.what


func _work(serf: Serf) -> void:
	if not serf.job:
		return
	serf.days += 1
	if serf.days >= DAYS[serf.job]:
		var tile: Vector2i = TILES[serf.job]
		works.set_cell(serf.cell, 0, tile)  # The land follows this by itself.
		serf.job = &""
		serf.days = 0
