extends Node2D
## Serfs improve the land by themselves, and a squad goes where you click.

const Serfs := preload("serfs.gd")

# A field, hills, a wood and a lake are the first four tiles of the atlas.
const GROUND := ".^w~"
const MAP: Array[String] = [
	"ww..^^....~~~~...ww.^^ww",
	"w...^....w~~~.....w..^^w",
	"..........w~~..........w",
	".^....^....~~...^.......",
	".^^.........~......^....",
	"......ww....~~.....^^...",
	"w.....www...........w...",
	"ww.....w....~~......ww..",
	"...........~~~~.........",
	"....^^....~~~~~~....^...",
	"...........~~~~..w......",
	"w.......w...~~..www....~",
	"www....www..~~...w....~~",
]
const FIELD := Vector2i(0, 0)
const LAKE := Vector2i(3, 0)
const TOWN := Vector2i(6, 0)
const SERF := 7
const SOLDIER := 8
const TOWNS := {"Marlow": Vector2i(4, 3), "Hurley": Vector2i(18, 3), "Cookham": Vector2i(20, 10)}
const HELP := "Click: march    Shift-click: then there    Right-click: dig or fill a pond    Space: reasons"

var soldiers: Array[Node2D] = []

@onready var ground: TileMapLayer = $Ground
@onready var works: TileMapLayer = $Works
@onready var land: ReeveTileWorld = $Land
@onready var squad: ReeveSquad = $Squad
@onready var reasons: ReeveOverlay = $Reasons
@onready var serfs: Serfs = $Serfs
@onready var help: Label = $Help


func _ready() -> void:
	_paint()
	for town: String in TOWNS:
		_found(town)
	for rank: int in 6:
		soldiers.append(_figure(SOLDIER, Vector2i(1 + rank % 3, 9 + rank % 2)))
		squad.add(soldiers[-1])
	_on_day_ended()


func _unhandled_input(event: InputEvent) -> void:
	var click := ground.make_input_local(event) as InputEventMouseButton
	if event.is_action_pressed("ui_select"):
		reasons.visible = not reasons.visible
	elif click != null and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		squad.order(soldiers, ground.local_to_map(click.position), Reeve.FORMATION_BOX, click.shift_pressed)
	elif click != null and click.pressed and click.button_index == MOUSE_BUTTON_RIGHT:
		_dig(ground.local_to_map(click.position))


# Your own game would paint its map in the editor, and need no refresh.
func _paint() -> void:
	for y: int in MAP.size():
		for x: int in MAP[y].length():
			ground.set_cell(Vector2i(x, y), 0, Vector2i(GROUND.find(MAP[y][x]), 0))
	for cell: Vector2i in TOWNS.values():
		works.set_cell(cell, 0, TOWN)
	land.refresh()
	squad.tile_map.refresh()


func _found(town: String) -> void:
	var cell: Vector2i = TOWNS[town]
	var id := land.world.get_state().cities
	land.world.put_city(ReeveCity.of({id = id, tile = land.cells.tile_of(cell), citizens = 8}))
	land.world.set_city_name(id, town)
	serfs.hire(_figure(SERF, cell), cell)


func _figure(column: int, cell: Vector2i) -> Sprite2D:
	var sprite := Sprite2D.new()
	sprite.texture = preload("tiles.svg")
	sprite.hframes = SOLDIER + 1
	sprite.frame = column
	sprite.position = ground.map_to_local(cell)
	add_child(sprite)
	return sprite


func _dig(cell: Vector2i) -> void:
	if ground.get_cell_source_id(cell) == -1 or works.get_cell_source_id(cell) != -1:
		return
	var taken := serfs.serfs.any(func(serf: Serfs.Serf) -> bool: return serf.cell == cell)
	if not taken and squad.traffic.at(squad.tile_map.cells.tile_of(cell)) == Reeve.NONE:
		ground.set_cell(cell, 0, FIELD if ground.get_cell_atlas_coords(cell) == LAKE else LAKE)


func _on_day_ended() -> void:
	serfs.play_day()
	help.text = "%s\nDay %d. The first serf: %s" % [HELP, serfs.day, serfs.news()]
