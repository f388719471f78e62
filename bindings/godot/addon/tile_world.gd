class_name ReeveTileWorld
extends ReeveTileReader
## Keeps a [ReeveWorld] whose land is that of some [TileMapLayer]s, and passes on its AIs' advice.
##
## A cell has the terrain of the topmost tile that names one, and the features of all its tiles. The cities and
## units are yours to put in [member world], and to put again after [signal ReeveTileReader.rebuilt].

## One command of [method advise], and the cell that it is about: that of its tile, or else where its unit or city
## then is. Carry it out by your game's own rules, or decline it.
signal advised(command: ReeveCommand, cell: Vector2i)
## This node has changed the world: its land, its rules or its plans.
signal updated

## The terrain and the feature that this node adds to the rules, for cells with no tile. No unit can enter them.
const NOWHERE := &"nowhere"
const _NOWHERE_RULES := """
[[terrain]]
name = "nowhere"
cities = false
[[feature]]
name = "nowhere"
blocks = true
"""
const _TILELESS: Array[Reeve.CommandKind] = [
	Reeve.COMMAND_WORK, Reeve.COMMAND_FOUND, Reeve.COMMAND_DISBAND, Reeve.COMMAND_BOARD, Reeve.COMMAND_BUILD,
	Reeve.COMMAND_DROP, Reeve.COMMAND_PRODUCE, Reeve.COMMAND_ATTACK,
]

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
## The terrain of cells that name none. If this is empty, a tile has the first in the rules, and a cell with no tile
## is [constant NOWHERE].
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
		var commands := world.commands()
		var places := cells.cells_of(_tiles_of(commands))  # Beforehand, since a handler may cause a rebuild.
		for index: int in commands.size():
			advised.emit(commands[index], places[index])
		updated.emit()
	return status


func _tiles_of(commands: Array[ReeveCommand]) -> Array[Vector2i]:
	var tiles: Array[Vector2i] = []
	var standing := {}
	for unit: ReeveUnit in world.units():
		standing[unit.id] = unit.tile
	for command: ReeveCommand in commands:
		var tile := command.tile
		if command.kind in _TILELESS:
			tile = world.get_city(command.city).tile if command.city != Reeve.NONE else standing.get(command.unit, tile)
		if command.kind in [Reeve.COMMAND_MOVE, Reeve.COMMAND_BUILD]:
			standing[command.unit] = tile
		tiles.append(tile)
	return tiles


func _rules() -> ReeveRules:
	var own := rule_set.rules()
	return own if own == null or empty_terrain else ReeveRules.create(own.text() + _NOWHERE_RULES)


func _build() -> bool:
	_warn_unless_found(terrain_data)
	if rule_set == null:
		push_error("%s needs a rule set" % name)
	var rules := _rules() if rule_set != null else null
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
	if terrain == NOWHERE:
		features.append(NOWHERE)
	if land.terrain == terrain and land.features.size() == features.size() and land.features.all(features.has):
		return false
	land.terrain = terrain
	land.features = features
	if world.put_land(land) == Reeve.STATUS_OK:
		return true
	push_error("%s could not read the cell %s" % [name, cell])
	return false


func _terrain_at(cell: Vector2i) -> StringName:
	for layer: TileMapLayer in _layers_at(cell):
		var terrain: Variant = _data(layer, cell, terrain_data)
		if terrain:
			return str(terrain)
	if empty_terrain:
		return empty_terrain
	return _first_terrain if _layers_at(cell) else NOWHERE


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
	if world == null:
		if is_inside_tree():
			rebuild()
		return
	var rules := _rules()
	if rules != null and world.set_rules(rules) == Reeve.STATUS_OK:
		_first_terrain = rules.name(Reeve.TABLE_TERRAINS, 0)
		updated.emit()
