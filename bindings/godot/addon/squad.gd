class_name ReeveSquad
extends Node
## Moves some [Node2D]s over a [ReeveTileMap], never two on a cell. They go round walls and each other.

## A unit has begun to step to a cell.
signal stepped(unit: Node2D, cell: Vector2i)
## A unit has finished an order.
signal arrived(unit: Node2D)

const _MOST_TICKS_A_FRAME := 8  # After a long frame it falls behind, and does not stall the next.

## The map that they move on. If that is rebuilt they keep their cells, and lose their orders.
@export var tile_map: ReeveTileMap:
	set(value):
		if is_instance_valid(tile_map):
			tile_map.rebuilt.disconnect(_restart)
			tile_map.cells_changed.disconnect(_on_cells_changed)
		tile_map = value
		if tile_map != null:
			tile_map.rebuilt.connect(_restart)
			tile_map.cells_changed.connect(_on_cells_changed)
			_restart()
## With 0, call [method tick] yourself.
@export_range(0, 120) var ticks_per_second: float = 30

## For all that this node leaves out, such as doors and docks. [method id_of] gives a unit's id in it.
var traffic: ReeveTraffic
## The share of a tick that has passed since the last.
var phase: float = 1

var _cells: ReeveCells
var _units := {}  # By id.
var _ids := {}
var _next_id := 1


func _process(delta: float) -> void:
	if traffic == null or ticks_per_second <= 0:
		return
	phase = minf(phase + delta * ticks_per_second, _MOST_TICKS_A_FRAME)
	while phase >= 1:
		phase -= 1
		tick()
	_place(traffic.movers())


## Adds a unit on the cell under it. [param ticks_per_step] is for a straight step on plain ground.
## The unit is removed when it leaves the tree.
func add(unit: Node2D, team: int = 0, ticks_per_step: int = 6) -> Reeve.Status:
	if traffic == null:
		push_error("%s needs a tile map that has been read" % name)
		return Reeve.STATUS_BAD_ARGUMENT
	var id: int = _ids.get(unit, _next_id)
	var tile := _cells.tile_of(_cells.cell_at(unit.global_position))
	var speed := ceili(float(Reeve.STRAIGHT_STEP) / maxi(ticks_per_step, 1))
	var status := traffic.put(ReeveMover.of({id = id, team = team, tile = tile, speed = speed}))
	if status == Reeve.STATUS_OK and id == _next_id:
		_next_id += 1
		_units[id] = unit
		_ids[unit] = id
		unit.tree_exiting.connect(remove.bind(unit))
	return status


## Takes a unit out of the traffic.
func remove(unit: Node2D) -> void:
	if unit in _ids:
		traffic.remove(id_of(unit))
		_forget(unit)


## A unit's id in [member traffic], or [constant Reeve.NONE].
func id_of(unit: Node2D) -> int:
	return _ids.get(unit, Reeve.NONE)


## Sends some units to a cell, or as near to it as they can get. If [param queued], after their other orders.
func order(
		units: Array, cell: Vector2i, formation: Reeve.Formation = Reeve.FORMATION_LOOSE, queued: bool = false
) -> Reeve.Status:
	if traffic == null or not _cells.has(cell):
		return Reeve.STATUS_NOT_FOUND
	var goal := _cells.tile_of(cell)
	var wish := ReeveOrder.of({goal = goal, formation = formation, queued = queued, nearest = true})
	return traffic.send(units.map(id_of), wish)


## Advances every unit, and says whether more ticks would move nobody.
func tick() -> bool:
	var calm := traffic.tick()
	var movers := traffic.movers()
	_place(movers)
	for mover: ReeveMover in movers:
		# A handler may remove any unit.
		if mover.stepped and mover.id in _units:
			stepped.emit(_units[mover.id], _cells.cell_of(mover.tile))
		if mover.arrived and mover.id in _units:
			arrived.emit(_units[mover.id])
	return calm


func _place(movers: Array[ReeveMover]) -> void:
	for mover: ReeveMover in movers:
		var unit: Node2D = _units.get(mover.id)
		if unit == null:
			continue
		var walked := mover.step_done - 1 + minf(phase, 1) - mover.step_delay
		var whole := mover.step_ticks - mover.step_delay
		var share := clampf(walked / whole, 0, 1) if whole > 0 else 1.0
		unit.global_position = _cells.position_of(mover.from).lerp(_cells.position_of(mover.tile), share)


func _forget(unit: Node2D) -> void:
	unit.tree_exiting.disconnect(remove.bind(unit))
	_units.erase(id_of(unit))
	_ids.erase(unit)


func _restart() -> void:
	if tile_map.cells == null:
		return
	var old := traffic
	var old_cells := _cells
	_cells = tile_map.cells
	traffic = ReeveTraffic.create(tile_map.map)
	for unit: Node2D in _ids.keys():
		var mover := old.get_mover(id_of(unit))
		mover.tile = _cells.tile_of(old_cells.cell_of(mover.tile))
		if traffic.put(mover) != Reeve.STATUS_OK:
			_forget(unit)


func _on_cells_changed(changed: Array[Vector2i]) -> void:
	for cell: Vector2i in changed:
		var tile := _cells.tile_of(cell)
		traffic.set_weight(tile, tile_map.map.get_weight(tile))
