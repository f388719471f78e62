"""What the numbers of reeve.h mean, which C cannot say. Whatever is not listed is a plain number.

A meaning is written so, and a `?` after it lets it be none:

    flag        true or false              outcome      a member of that enum
    @jobs       a name in the rules        {@jobs}      a set of those, as `{overlay}` is of an enum's members
    {number}    a set of small numbers     number       or for a pointer, whatever it points to
"""

# The name of each enum by its first constant, and what its members' names are cut of.
ENUMS = {
    "OK": "status", "REACHED": "outcome", "SQUARE": "layout", "NEVER_CUT": "corners", "NO_WAY": "way",
    "IDLE": "behaviour", "UNKNOWN": "knowledge", "NOT_QUEUEING": "queueing", "LOOSE": "formation",
    "CLICK_SELECTED": "click_kind CLICK_", "TERRAINS": "table", "BUILTIN_RULES": "builtin BUILTIN_",
    "MAKER_UNKNOWN": "maker MAKER_", "METHOD_PLANNED": "method METHOD_", "EFFORT_LOW": "effort EFFORT_",
    "FINISH_EVERYTHING": "finish FINISH_", "CITY": "facility", "STRUCTURE_PLANT": "structure_kind STRUCTURE_",
    "WORKER_AI": "ai _AI", "AIM_GO": "aim AIM_", "WHY_ORDERED": "why WHY_", "MOVE": "command_kind",
    "TO_GATHER": "designation_kind TO_", "REPEAT_MAKE": "repeat REPEAT_", "JOB_GATHER": "job_kind JOB_",
    "UNHINDERED": "hindrance", "MOVED": "event_kind", "DOING_NOTHING": "doing DOING_",
    "OVERLAY_REGIONS": "overlay OVERLAY_", "SHAPE_POLYGON": "shape_kind SHAPE_", "WRAP_X": "wrap WRAP_",
}
MORE_MEMBERS = {"wrap": {"none": 0, "xy": 3}}
# The enums that are only numbers with names.
CONSTANTS = {"NONE", "API_VERSION", "STRAIGHT_STEP", "WALL", "LAYERS"}

CLASSES = {
    "map": "What it costs one class of unit to move over a grid.",
    "search": "Scratch memory for paths, reach and distance fields on any map, and the answer of its last search.",
    "scouts": "A team that moves on what it has seen.",
    "traffic": "Many units that move at once, never two on a tile.",
    "selection": "What one player's clicks on a traffic mean.",
    "planner": "Every unit's whole journey, planned ahead.",
    "rules": "A game's terrains, jobs, units and recipes, from TOML or by the name of a built-in set.",
    "crafter": "Finds the quickest way to make some items.",
    "world": "A mirror of your game to ask for advice, or a game of Reeve's own.",
    "evolution": "A genetic search for a commander.",
    "picture": "A world, map, traffic or team of scouts as a list of shapes.",
}


def each(meaning: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), meaning)


# By `struct.field`, `function.parameter` or `hook.parameter`; or else by the bare name, wherever it stands.
MEANINGS = {
    **each("flag", """
        diagonals diagonals_cost_more nearest straight leave_wall overspend outward one_way ends_turn straightened
        knows_map arrived stepped holding queued escort hold calm improvable over fresh_water replace
        develop_everything disband makes_tools defeated commanded escorts nearest_job reports automated patrols
        settlers ferries production review_all in_parts coast site.first met neighbours ground usual caption
        traffic_waypoints.paused map_in_sight.out may_work.result"""),
    "map_set_opaque.opaque": "flag?",
    **each("number?", """
        target blocker limit budget winner land.owner plot.owner capital max_citizens max_worked culture_rate home
        aboard charges charges_left worker game_settings.width game_settings.height game_settings.players
        game_settings.seed task.city task.unit command.unit command.city click.unit event.unit event.city
        traffic_settings.layer traffic_add_class.layer traffic_class_layer.out traffic_at.layer traffic_at.out
        map_set_edge.cost map_set_link.cost map_region.out search_flow.cost scouts_learn.weight scouts_learn_link.cost
        selection_set_range.id selection_selected.out crafter_set_time.time serves world_put_standing_order.index
        uses_left world_set_lode.left tile_yield.city step_cost.result play_game.result"""),
    **each("tile?", "store village_job.other world_review_jobs.tile"),
    **each("pointer?", """
        settings options view style truth hook play world_generate.rules match.rules evolution_create.rules
        picture_draw_map.search map_create.weights legend have strangers"""),
    **each("{number}", "allies enemies attackers keeps_to keeps_out"),
    **{name: name for name in "outcome layout wrap corners way behaviour queueing formation table maker method "
                              "finish ai aim why repeat hindrance doing facility".split()},
    "task.finish": "number", "player.effort": "effort", "player.lost": "{facility}", "player.built": "{facility}",
    "overlays": "{overlay}",
    "click.kind": "click_kind", "structure.kind": "structure_kind", "command.kind": "command_kind",
    "event.kind": "event_kind", "village_job.kind": "job_kind", "shape.kind": "shape_kind",
    **each("designation_kind", "designation.kind world_designate.kind"),
    **each("builtin", "builtin_count.kind builtin_name.kind builtin_text.kind"),
    "terrain": "@terrains", "task.terrain": "@terrains?", "world_set_terrain.legend": "@terrains",
    "feature": "@features", **each("@features?", "designation.feature village_job.feature obstacle"),
    "features": "{@features}", "traits": "{@traits}", "trait": "@traits?", "kinds": "{@edges}",
    "world_get_edges.out": "{@edges}", "forbidden": "{@jobs}", "job": "@jobs?",
    **each("@jobs", "may_work.job request.job"), "type": "@unit_types",
    **each("@unit_types?", "task.type combatant.type"), "recipe": "@recipes", "unit.recipe": "@recipes?",
    "item": "@items?", "world_job_lacks.out": "@items", "building": "@buildings", "structure.building": "@buildings?",
    "resource": "@resources?", "resources": "{@resources}", "barred": "{@work_kinds}", "work_kind": "@work_kinds?",
    "supply": "@supplies?",
    # Of a list of amounts: what is counted.
    **each("@items", """
        want crafter_plan.have gained world_report.lost crafter_picks.out crafter_missing.out world_set_pile.amounts
        world_get_pile.out"""),
    **each("@yields", "world_tile_yield.out world_city_yield.out tile_yield.yields"),
}

# Fields whose meaning goes by their struct's `kind`. For any other kind they are numbers, or none.
BY_KIND = {
    "command.what": {"work": "@jobs", **each("@unit_types", "build produce make"), "use": "@recipes",
                     **each("@items", "take put drop"), "construct": "facility", "pull_down": "@features"},
    "event.value": {**each("@jobs", "began_job finished_job"), "used_recipe": "@recipes", "raised": "@buildings",
                    **each("facility", "constructed captured"), "pulled_down": "@features"},
    "village_job.what": {**each("@features?", "gather pull_down"), "build": "@buildings", "order": "@recipes",
                         **each("@items?", "haul target")},
}

# Structs that are another's layout under better names.
ALIASES = {
    "batch": ("amount", "type count", "So many units of one type."),
    "reserve": ("amount", "index food", "The food left on turning size `index` + 1. Indexes count up from 0."),
    "request": ("tile_value", "tile job", "A job to do before all else."),
}

# A function that is told which list to use becomes a method for each. Here is what each list holds: the meaning
# of what is counted, or another element. `{}` is the list's name.
AMOUNTS = {
    "VILLAGER_NEEDS": "@needs", **each("@items", "VILLAGER_PACK VILLAGER_WEAR"),
    **each("@yields", "PLAYER_WEIGHTS CITY_WEIGHTS CITY_TASTE"), "CITY_RESERVE": "reserve", "CITY_QUEUE": "batch",
    "PLAYER_EXPECTED": "@traits", **each("@work_kinds", "VILLAGER_PRIORITIES VILLAGER_SKILLS"),
}
GOODS = each("@items", "STOCK TARGETS ACCEPTS")
TILES = {**each("tile", "CITY_WORKED PLAYER_LOCKED PLAYER_AVOIDED CITY_LAND"), "PLAYER_REQUESTS": "request"}
TEXTS = each("", "PLAYER_NAME CITY_NAME COMMANDER")
LAYERS = each("", "OWNER_LAYER MAKER_LAYER USE_LAYER TAKEN_LAYER GROWTH_LAYER")
FAMILIES = {
    "world_set_amounts": ("set_{}", AMOUNTS), "world_get_amounts": ("get_{}", AMOUNTS),
    "world_set_goods": ("set_{}", GOODS), "world_get_goods": ("get_{}", GOODS),
    "world_set_tiles": ("set_{}", TILES), "world_get_tiles": ("get_{}", TILES),
    "world_set_text": ("set_{}", TEXTS),
    "world_get_text": ("get_{}", TEXTS | each("", "DECISION UNIT_DOING EVENT_CAUSE")),
    "world_set_layer": ("set_{}", LAYERS), "world_get_layer": ("get_{}", LAYERS),
    "world_estate": ("{}", {"ESTATE_COPIES": "@resources",
                            **each("@yields", "ESTATE_RESOURCES ESTATE_LINKS ESTATE_UPKEEP")}),
    "world_paint": ("{}", {"PAINT_TERRAIN": "@terrains", "PAINT_FEATURE": "@features", "PAINT_EDGE": "@edges",
                           "PAINT_UNIT": "@unit_types", "PAINT_CITY": "", "ERASE": ""}),
}
# Parameters that mean nothing to one member of a family, and are given 0.
UNUSED = {"PAINT_TERRAIN": "owner", "PAINT_FEATURE": "owner", "PAINT_EDGE": "owner", "PAINT_CITY": "what",
          "ERASE": "what owner"}

# What a caller may leave out, as C has it. So may all that is `pointer?`, if only such things follow it.
DEFAULTS = {
    "one_way": 0, "queued": 0, "hold": 0, "paused": 0, "straightened": 0, "neighbours": 0, "priority": 0,
    "budget": -1, "uses_left": -1, "world_designate.features": -1, "traffic_at.layer": -1, "layer": 0, "phase": 1,
    "players": 1, "facing": 0, "cone": 360, "world_explain_tile.player": 0, "world_review_jobs.tile": -1,
    "world_paint.owner": 0, "world_rank_sites.most": 5,
}
# Without these the call is refused, whatever the line above says.
REQUIRED = {"planner_improve.budget"}
# Lists that are left to the rules when a caller gives none, by a count of REEVE_NONE.
UNCOUNTED = {"world_report.gained", "world_report.lost"}
# The inputs and outputs that have a number for each tile, row by row.
LAYERED = {
    "map_create.weights", "map_set_weights.weights", "map_get_weights.out", "scouts_knowledge.out",
    "scouts_set_likelihood.likelihood", "world_set_terrain.layer", "world_get_terrain.out", "world_set_feature.layer",
    "world_get_feature.out", "world_set_layer.layer", "world_get_layer.out",
}
# After these, a world's names stand for other numbers.
RENUMBERING = {"world_set_rules"}
