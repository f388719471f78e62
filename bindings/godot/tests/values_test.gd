extends "suite.gd"
## Each kind of value, on its way to C and back.


func test_every_scenario_gives_the_native_hash() -> void:
	var lines := FileAccess.get_file_as_string("res://hashes.txt").split("\n", false)
	same(lines.size(), Reeve.builtin_names(Reeve.BUILTIN_SCENARIOS).size())
	for line: String in lines:
		var words := line.split(" ")
		var game := ReeveGame.create(words[0], words[1].to_int())
		for turn: int in words[2].to_int():
			game.step()
		same("%s %s" % [words[0], String.num_uint64(game.hash(), 16).lpad(16, "0")], "%s %s" % [words[0], words[3]])


func test_a_game_takes_its_settings_and_survives_a_save() -> void:
	var game := ReeveGame.create("homeland", 3, 40, 30, 2, ReeveRules.create("homeland"))
	same([game.grid().width, game.grid().height, game.get_state().players], [40, 30, 2])
	game.step()
	same(ReeveWorld.load(game.save()).hash(), game.hash())


func test_a_struct_begins_with_the_defaults_of_c() -> void:
	var unit := ReeveUnit.new()
	same([unit.automated, unit.home, unit.store, unit.job], [true, Reeve.NONE, Vector2i(-1, -1), &""])
	same(ReeveUnit.of(unit.to_dictionary()).to_dictionary(), unit.to_dictionary())
	expect(str(ReeveTrip.new()).begins_with('ReeveTrip{ "start": (0, 0)'), "a struct prints its fields")


func test_things_go_by_name() -> void:
	var world := hamlet()
	same(world.rules().names(Reeve.TABLE_JOBS), [&"farm", &"mine"])
	var land := ReeveLand.of({tile = Vector2i(1, 1), terrain = "hills"})
	land.features.append(&"mine")
	world.put_land(land)
	land = world.get_land(Vector2i(1, 1))
	same([land.terrain, land.features], [&"hills", [&"mine"]])
	same(world.tile_yield(Vector2i(1, 1), 0)["iron"], 4)
	world.set_player_weights(0, {"iron": 7, &"grain": 2})
	same(world.get_player_weights(0), {&"grain": 2, &"iron": 7})


func test_a_commands_subject_goes_by_its_kind() -> void:
	var world := hamlet()
	same(world.apply(0, [ReeveCommand.of({kind = Reeve.COMMAND_WORK, unit = 5, what = "farm"})]), Reeve.STATUS_OK)
	same(world.get_unit(5).job, &"farm")
	same([world.events()[0].kind, world.events()[0].value], [Reeve.EVENT_BEGAN_JOB, &"farm"])


func test_names_follow_new_rules() -> void:
	var world := hamlet()
	var rule_set: ReeveRuleSet = load("res://rules.tres")
	world.set_rules(ReeveRules.create(rule_set.source.replace("terrain = [\n", "terrain = [{ name = 'bog' },\n")))
	same([world.get_terrain()[0], world.get_land(Vector2i.ZERO).terrain], [1, &"field"])


func test_layers_are_packed_arrays() -> void:
	var map := open_map(40, 30)
	var weights := map.get_weights()
	weights[41] = 9
	map.set_weights(weights)
	same([weights.size(), map.get_weight(Vector2i(1, 1))], [1200, 9])
	var world := hamlet()
	var owners := world.get_owner_layer()
	owners[3] = 0
	world.set_owner_layer(owners)
	same([owners[0], world.get_land(Vector2i(3, 0)).owner], [Reeve.NONE, 0])
	world.set_terrain(world.get_terrain(), [&"wood"])
	same(world.get_land(Vector2i.ZERO).terrain, &"wood")


func test_lists_of_tiles_and_of_renamed_structs() -> void:
	var world := hamlet()
	world.set_player_locked(0, [Vector2i(1, 1), Vector2i(2, 1)])
	same(world.get_player_locked(0), [Vector2i(1, 1), Vector2i(2, 1)])
	world.set_player_requests(0, [ReeveRequest.of({tile = Vector2i(3, 1), job = "farm"})])
	same(world.get_player_requests(0)[0].to_dictionary(), {"tile": Vector2i(3, 1), "job": &"farm"})


func test_a_path_is_empty_if_there_is_none() -> void:
	var map := ReeveMap.create(ReeveGrid.of({width = 4, height = 1}), null, [1, 1, 0, 1])
	same(map.path(Vector2i(0, 0), Vector2i(3, 0)), [])
	var options := ReeveSearchOptions.of({nearest = true, budget = 1})
	same(map.path(Vector2i(0, 0), Vector2i(3, 0), options), [Vector2i(0, 0), Vector2i(1, 0)])


func test_a_search_has_points_and_a_flow() -> void:
	var map := ReeveMap.create(ReeveGrid.of({width = 3, height = 1, origin = Vector2(10, 20), tile_size = 2}))
	var search := ReeveSearch.new()
	search.path(map, Vector2i(0, 0), [Vector2i(2, 0)])
	same(search.points(true), PackedVector2Array([Vector2(11, 21), Vector2(15, 21)]))
	search.field(map, [Vector2i(0, 0)])
	map.dispose()
	same(search.flow(Vector2i(1, 0)), {&"cost": Reeve.STRAIGHT_STEP, &"next": Vector2i(0, 0)})
	same(ReeveGrid.of({width = 3, height = 1}).neighbours(Vector2i.ZERO), [Vector2i(1, 0)])


func test_null_leaves_opacity_to_the_walls() -> void:
	var map := open_map(3, 1)
	map.set_opaque(Vector2i(1, 0), true)
	same(map.in_sight(Vector2i(0, 0), Vector2i(2, 0)), false)
	map.set_opaque(Vector2i(1, 0), null)
	same(map.in_sight(Vector2i(0, 0), Vector2i(2, 0)), true)


func test_a_crafter_outlives_its_rules() -> void:
	var rules := ReeveRules.create("village")
	var crafter := ReeveCrafter.create(rules)
	rules.dispose()
	same(crafter.plan({axe = 1}).outcome, Reeve.OUTCOME_REACHED)
	same(crafter.steps()[-1].item, &"axe")


func test_sites_are_as_many_as_are_asked_for() -> void:
	var game := ReeveGame.create("archipelago", 7)
	var settler: ReeveUnit = game.units().filter(func(unit: ReeveUnit) -> bool: return unit.type == &"settler")[0]
	same(game.rank_sites(settler.id, 2).size(), 2)
