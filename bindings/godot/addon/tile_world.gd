class_name ReeveTileWorld
extends ReeveTileReader
## Keeps a [ReeveWorld] whose land is that of some [TileMapLayer]s, and passes on its AIs' advice.
##
## A cell has the terrain of the topmost tile that names one, and the features of all its tiles. The cities and
## units are yours to put in [member world], and to put again after [signal ReeveTileReader.rebuilt].

## One command of [method advise], and the cell of its tile. Carry it out by your game's own rules, or decline it.
signal advised(command: ReeveCommand, cell: Vector2i)
## This node has changed the world: its land, its rules or its plans.
signal updated

## An edit to it carries the world over to the new rules.
@export var rule_set: ReeveRuleSet:
	set(value):
		if rule_set != null:
			rule_set.changed.disconnect(_on_rules_changed)
		rule_set = value
		if rule_set != null:
			rule_set.changed.connect(_on_rules_changed)
			_on_rules_changed()
## How many players the world has.
@export_range(1, 64) var players: int = 1
## The name of the custom data, a [String], that has a tile's terrain.
@export var terrain_data: String = "terrain"
## The name of the custom data that has a tile's features: a [String] with commas between them, or an array.
@export var features_data: String = "features"
## The terrain of cells that name none. If this is empty too, it is the first in the rules.
@export var empty_terrain: StringName

## It is a new one after each [signal ReeveTileReader.rebuilt].
var world: ReeveWorld

var _first_terrain: StringName


func _init() -> void:
	rebuilt.connect(updated.emit)
	cells_changed.connect(updated.emit.unbind(1))


## Takes in the layers' edits, asks one AI about a turn, and emits [signal advised] for each of its commands.
func advise(turn: int, player: int = 0, ai: Reeve.Ai = Reeve.AI_WORKER) -> Reeve.Status:
	refresh()
	if cells == null:
		push_error("%s has no world to advise on" % name)
		return Reeve.STATUS_BAD_ARGUMENT
	var state := world.get_state()
	state.turn = turn
	var status := world.put_state(state)
	if status == Reeve.STATUS_OK:
		status = world.advise(player, ai)
	if status == Reeve.STATUS_OK:
		var asked := cells  # A handler may cause a rebuild.
		for command: ReeveCommand in world.commands():
			advised.emit(command, asked.cell_of(command.tile))
		updated.emit()
	return status


func _build() -> bool:
	if rule_set == null:
		push_error("%s needs a rule set" % name)
	var rules := rule_set.rules() if rule_set != null else null
	world = ReeveWorld.create(rules, cells.grid, players) if rules != null else null
	if world == null:
		return false
	_first_terrain = rules.name(Reeve.TABLE_TERRAINS, 0)
	for y: int in cells.grid.height:
		for x: int in cells.grid.width:
			_update(cells.cell_of(Vector2i(x, y)))
	return true


func _update(cell: Vector2i) -> bool:
	var land := world.get_land(cells.tile_of(cell))
	var terrain := _terrain_at(cell)
	var features := _features_at(cell)
	if land.terrain == terrain and land.features.size() == features.size() and land.features.all(features.has):
		return false
	land.terrain = terrain
	land.features = features
	return world.put_land(land) == Reeve.STATUS_OK


func _terrain_at(cell: Vector2i) -> StringName:
	for layer: TileMapLayer in _layers_at(cell):
		var terrain: Variant = _data(layer, cell, terrain_data)
		if terrain:
			return str(terrain)
	return empty_terrain if empty_terrain else _first_terrain


func _features_at(cell: Vector2i) -> Array[StringName]:
	var features: Array[StringName] = []
	for layer: TileMapLayer in _layers_at(cell):
		var named: Variant = _data(layer, cell, features_data)
		if not named:
			continue
		for word: Variant in named if typeof(named) >= TYPE_ARRAY else str(named).split(",", false):
			var feature := StringName(str(word).strip_edges())
			if feature not in features:
				features.append(feature)
	return features


func _on_rules_changed() -> void:
	var rules := rule_set.rules() if world != null else null
	if rules != null and world.set_rules(rules) == Reeve.STATUS_OK:
		_first_terrain = rules.name(Reeve.TABLE_TERRAINS, 0)
		updated.emit()
