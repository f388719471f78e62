extends SceneTree
## Times get_id_path on 512×512 cells: ReeveAStarGrid2D beside AStarGrid2D, on the same maps and queries.
##
## Godot has no clock of processor time, so each query counts for its quickest of some rounds. AStarGrid2D gets the
## octile estimate, which is its tightest that keeps paths cheapest. Its jumping ignores weights.

const SIDE := 512
const QUERIES := 30
const ROUNDS := 3
const MODES := {
	"past no wall": AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES,
	"always": AStarGrid2D.DIAGONAL_MODE_ALWAYS,
}


func _initialize() -> void:
	print("%-10s %-13s %9s %17s %17s" % ["Map", "Diagonals", "Reeve µs", "AStarGrid2D µs", "jumping µs"])
	for kind: String in ["open", "strewn", "rooms", "weighted"]:
		for mode: String in MODES:
			compare(kind, mode)
	quit()


func compare(kind: String, mode: String) -> void:
	var ours := ReeveAStarGrid2D.new()
	var theirs := AStarGrid2D.new()
	theirs.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	for grid: Object in [ours, theirs]:
		grid.set("region", Rect2i(0, 0, SIDE, SIDE))
		grid.set("diagonal_mode", MODES[mode])
		grid.call("update")
		lay_out(grid, kind)
	var ends := connected_ends(ours)
	for query: int in QUERIES:
		var difference := cost(ours, ends, query) - cost(theirs, ends, query)
		assert(absf(difference) < 0.05, "the two find paths of different costs")
	var reeve := microseconds(ours.get_id_path, ends)
	var plain := beside(microseconds(theirs.get_id_path, ends), reeve)
	theirs.jumping_enabled = true
	var jumping := "" if kind == "weighted" else beside(microseconds(theirs.get_id_path, ends), reeve)
	print("%-10s %-13s %9.0f %17s %17s" % [kind, mode, reeve, plain, jumping])


func lay_out(grid: Object, kind: String) -> void:
	seed(1)
	var noise := FastNoiseLite.new()
	noise.frequency = 0.03
	for y: int in SIDE:
		for x: int in SIDE:
			var is_room_wall := (x % 32 == 0 or y % 32 == 0) and randf() > 0.05
			if (kind == "strewn" and randf() < 0.25) or (kind == "rooms" and is_room_wall):
				grid.call("set_point_solid", Vector2i(x, y))
			elif kind == "weighted":
				grid.call("set_point_weight_scale", Vector2i(x, y), clampf(roundf(2 + 6 * noise.get_noise_2d(x, y)), 1, 5))


# Starts and goals in turn. Reeve answers at once where there is no path, which would flatter it.
func connected_ends(grid: ReeveAStarGrid2D) -> Array[Vector2i]:
	var ends: Array[Vector2i] = []
	while ends.size() < 2 * QUERIES:
		var start := Vector2i(randi() % SIDE, randi() % SIDE)
		var goal := Vector2i(randi() % SIDE, randi() % SIDE)
		if grid.get_id_path(start, goal):
			ends.append_array([start, goal])
	return ends


func cost(grid: Object, ends: Array[Vector2i], query: int) -> float:
	var path: Array[Vector2i] = grid.call("get_id_path", ends[2 * query], ends[2 * query + 1])
	var total := 0.0
	for step: int in range(1, path.size()):
		var weight: float = grid.call("get_point_weight_scale", path[step])
		total += weight * path[step].distance_to(path[step - 1])
	return total


func microseconds(find: Callable, ends: Array[Vector2i]) -> float:
	var total := 0.0
	for query: int in QUERIES:
		var quickest := INF
		for repeat: int in ROUNDS:
			var began := Time.get_ticks_usec()
			find.call(ends[2 * query], ends[2 * query + 1])
			quickest = minf(quickest, Time.get_ticks_usec() - began)
		total += quickest
	return total / QUERIES


func beside(time: float, reeve: float) -> String:
	return "%.0f (%.1f×)" % [time, time / reeve]
