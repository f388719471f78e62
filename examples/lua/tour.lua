-- A tour of Reeve from LuaJIT: a path, a scout, traffic, crafting, a game that is saved half way, and a picture.
--
--   luajit tour.lua path/to/reeve.h path/to/libreeve.so
package.path = arg[0]:gsub("tour%.lua$", "?.lua;") .. package.path
local ffi = require("ffi")
local header = assert(io.open(arg[1])):read("*a")
local reeve = require("reeve")(header, arg[2])

local rows = {
  "....#.....",
  ".##.#.###.",
  "..#.....#.",
  "..#######.",
}
local grid = reeve.new("grid", { width = #rows[1], height = #rows, tile_size = 32 })
local weights = table.concat(rows):gsub(".", { ["#"] = string.char(reeve.WALL), ["."] = string.char(reeve.PLAIN) })
local map = reeve.create("map", "map_create", grid, nil, weights, #weights)
local west, east = ffi.new("reeve_tile", 0, 3), ffi.new("reeve_tile", 9, 3)

local function same(a, b) return a.x == b.x and a.y == b.y end

local function path_in_pixels()
  local search = reeve.create("search", "search_create")
  reeve.search_path(search, map, west, east, 1, nil)
  local points, count = reeve.list("reeve_position", "search_points", search, 1)
  for i = 0, count - 1 do io.write(("%d,%d "):format(points[i].x, points[i].y)) end
  print("is the way east")
  assert(reeve.get("reeve_answer", "search_answer", search).cost == 19 * reeve.STRAIGHT_STEP)
  assert(points[count - 1].x == 304 and points[count - 1].y == 112)
end

local function scout_in_fog()
  local team = reeve.create("scouts", "scouts_create", map, nil)
  local scout = reeve.new("scout", { id = 1, sight = 2, tile = west, goal = east, behaviour = reeve.TRAVEL })
  for tick = 0, 60 do
    reeve.scouts_put(team, scout)
    reeve.scouts_tick(team, map, nil, 0)
    scout = reeve.get("reeve_scout", "scouts_get", team, 1)
    if scout.outcome == reeve.REACHED then
      print(("A scout that did not know the way took %d steps"):format(tick))
      break
    end
    scout.tile = scout.next
  end
  assert(same(scout.tile, east))
end

local function two_units_pass_in_the_lane()
  local traffic = reeve.create("traffic", "traffic_create", map, nil)
  for id, ends in ipairs({ { west, east }, { east, west } }) do
    reeve.traffic_put(traffic, reeve.new("mover", { id = id, tile = ends[1] }))
    reeve.traffic_order(traffic, ffi.new("int64_t[1]", id), 1, ends[2], 0)
  end
  traffic = reeve.create("traffic", "traffic_load", reeve.text("traffic_save", traffic))  -- Orders and all.
  local ticks = 1
  while reeve.get("int32_t", "traffic_tick", traffic) == 0 and ticks < 500 do ticks = ticks + 1 end
  print(("Two units changed places in %d ticks"):format(ticks))
  local movers = reeve.list("reeve_mover", "traffic_movers", traffic)
  assert(same(movers[0].tile, east) and same(movers[1].tile, west))
end

local function quickest_way_to_wood()
  local rules = reeve.create("rules", "rules_create", "village")
  local crafter = reeve.create("crafter", "crafter_create", rules)
  local want = ffi.new("reeve_amount", reeve.get("int32_t", "rules_index", rules, reeve.ITEMS, "wood"), 20)
  local plan = reeve.get("reeve_craft_plan", "crafter_plan", crafter, want, 1, nil, 0, reeve.NONE)
  local steps, count = reeve.list("reeve_craft_step", "crafter_steps", crafter)
  for i = 0, count - 1 do
    print(("%3d x %s"):format(tonumber(steps[i].times), reeve.text("rules_name", rules, reeve.RECIPES, steps[i].recipe)))
  end
  assert(plan.time == 48 and plan.lower_bound == 48)
end

local function a_saved_game_plays_on_alike()
  local function hash_after(world, turns)
    for _ = 1, turns do reeve.world_step(world) end
    return reeve.get("uint64_t", "world_hash", world)
  end
  local world = reeve.create("world", "world_generate", "homeland", nil, reeve.new("game_settings", { seed = 4 }))
  local half_way = hash_after(world, 5)
  local loaded = reeve.create("world", "world_load", reeve.text("world_save", world))
  local at_the_end = hash_after(world, 5)
  assert(at_the_end ~= half_way and hash_after(loaded, 5) == at_the_end)

  local units = reeve.list("reeve_unit", "world_units", world)
  print("A worker means to " .. reeve.text("world_get_text", world, reeve.UNIT_DOING, units[0].id))
  reeve.world_remove_unit(world, units[0].id)
  local worked, message = pcall(reeve.world_remove_unit, world, units[0].id)
  assert(not worked and message == "there is no unit " .. tonumber(units[0].id))
end

local function a_layer_is_mirrored_and_drawn()
  local world = reeve.create("world", "world_create", reeve.create("rules", "rules_create", "homeland"), grid, 1)
  reeve.world_set_terrain(world, weights, #weights, nil, 0)
  assert(ffi.string(reeve.list("uint8_t", "world_get_terrain", world)) == weights)
  local picture = reeve.create("picture", "picture_create")
  reeve.picture_draw_world(picture, world, nil, nil)
  local _, count = reeve.list("reeve_shape", "picture_shapes", picture)
  assert(count >= #weights)
end

local function every_function_is_there()
  local count = 0
  for name in header:gmatch("\nREEVE_API [^(]- reeve_([%w_]+)%(") do
    assert(type(reeve[name]) == "function")
    count = count + 1
  end
  assert(count == select(2, header:gsub("\nREEVE_API ", "")))
end

path_in_pixels()
scout_in_fog()
two_units_pass_in_the_lane()
quickest_way_to_wood()
a_saved_game_plays_on_alike()
a_layer_is_mirrored_and_drawn()
every_function_is_there()
