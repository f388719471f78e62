import copy
import dataclasses
import pickle

import numpy
import pytest

import reeve


def test_a_struct_comes_back_as_it_went_in(game):
    unit = dataclasses.replace(game.units()[0], id=2**61, job="road", progress=1, tasks=0)
    game.put_unit(unit)
    assert game.get_unit(2**61) == unit
    land = dataclasses.replace(game.get_land(unit.tile), features={"road", "mine"}, owner=None, maker="player")
    game.put_land(land)
    assert game.get_land(unit.tile) == land


@pytest.mark.parametrize("scenario", reeve.builtin_names("scenarios"))
def test_all_of_a_game_can_be_read_and_put_back(scenario):
    game = reeve.Game(scenario)
    for _ in range(8):
        game.step()
        assert all(event.kind in reeve.ENUMS["event_kind"] for event in game.events())
    before = game.hash()
    for unit in game.units():
        game.put_unit(unit)
        game.set_tasks(unit.id, game.get_tasks(unit.id))
        assert game.get_combatant(unit.id).id == unit.id
    for structure in game.structures():
        game.put_structure(structure)
    for city in game.cities():
        game.put_city(city)
    game.put_player(game.get_player(0))
    assert game.hash() == before


def test_a_field_that_is_left_out_has_the_default_of_c(game):
    game.put_unit(reeve.Unit(id=900, type="worker", tile=game.cities()[0].tile))
    unit = game.get_unit(900)
    assert (unit.automated, unit.job, unit.store, unit.barred) == (True, None, None, frozenset())


def test_a_command_names_its_job_and_can_be_applied(game):
    for _ in range(5):
        game.advise(0, "worker")
        commands = game.commands()
        game.apply(0, commands)
        if jobs := {command.what for command in commands if command.kind == "work"}:
            break
        game.end_turn()
    assert jobs and jobs <= set(game.rules().names("jobs"))
    assert {event.value for event in game.events() if event.kind == "began_job"} == jobs


def test_a_command_that_needs_a_name_is_not_given_the_first(game):
    with pytest.raises(TypeError, match="Command.what must be the name of one of the rules' jobs"):
        game.apply(0, [reeve.Command(kind="work", unit=game.units()[0].id)])


@pytest.mark.parametrize("convert", [
    lambda layer: layer, numpy.asfortranarray, numpy.ravel, numpy.ndarray.tolist, lambda layer: layer.astype(">u2"),
    lambda layer: layer.astype("uint8").tobytes(), lambda layer: layer[::-1].copy()[::-1]])
def test_a_layer_is_taken_in_any_form(plain, convert):
    layer = numpy.arange(24).reshape(4, 6)
    plain.set_weights(convert(layer))
    assert plain.get_weight((5, 1)) == 11
    assert (plain.get_weights() == layer).all() and plain.get_weights().dtype == numpy.uint8


@pytest.mark.parametrize("layer, error, words", [
    (numpy.ones((6, 4), int), ValueError, "height before the width"), (numpy.full((4, 6), 256), ValueError, "0 to 255"),
    (numpy.full((4, 6), -1), ValueError, "0 to 255"), (numpy.ones((4, 6)), TypeError, "whole numbers"),
    ([1, 2], reeve.ReeveError, "6 by 4"), (7, TypeError, "an array")])
def test_a_layer_that_does_not_fit_changes_nothing(plain, layer, error, words):
    with pytest.raises(error, match=words):
        plain.set_weights(layer)
    assert (plain.get_weights() == 1).all()


def test_loaded_scouts_know_the_shape_of_their_layers(plain):
    assert reeve.Scouts.load(reeve.Scouts(plain).save()).knowledge().shape == (4, 6)


def test_a_long_list_comes_whole():
    corridor = reeve.Map(reeve.Grid(width=4000, height=1))
    assert corridor.path((0, 0), (3999, 0)) == [(x, 0) for x in range(4000)]
    assert len(corridor.path((0, 0), (3999, 0), reeve.SearchOptions(budget=1))) == 4000


def test_amounts_and_several_results(plain):
    crafter = reeve.Crafter(reeve.Rules("village"))
    assert crafter.plan({"wood": numpy.int64(2)}).outcome == "reached"
    assert crafter.steps()[-1].item == "wood"
    search = reeve.Search()
    search.field(plain, [(0, 0)])
    assert search.flow((2, 0)) == (2 * reeve.STRAIGHT_STEP, (1, 0))


def test_a_grid_is_a_value_with_methods():
    grid = reeve.Grid(width=4, height=4, layout="hex_odd_rows", tile_size=2, origin=(10, 0))
    assert len(grid.neighbours((1, 1))) == 6
    assert grid.tile_at(grid.centre((2, 3))) == (2, 3)
    assert reeve.Map(grid).grid() == grid


def test_names_follow_new_rules():
    def rules(*names):
        return reeve.Rules("format = 2\n" + "".join(f'[[terrain]]\nname = "{name}"\n' for name in names))
    world = reeve.World(rules("heath", "moor"), reeve.Grid(width=2, height=2))
    world.set_rules(rules("fen", "moor", "heath"))
    assert world.get_land((0, 0)).terrain == "heath"
    world.paint_terrain("fen", [(1, 1)])
    assert world.get_terrain().tolist() == [[2, 2], [2, 0]]


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_copy_of_a_game_plays_on_alike(game, duplicate):
    twin = duplicate(game)
    game.step()
    assert type(twin) is reeve.Game and twin.hash() != game.hash()
    twin.step()
    assert twin.hash() == game.hash()
    assert duplicate(game.rules()).names("jobs") == game.rules().names("jobs")


def test_an_error_has_its_status_and_survives_pickling(game):
    with pytest.raises(reeve.ReeveError, match='no "raod" among their features; did you mean "road"') as caught:
        game.get_feature("raod")
    assert pickle.loads(pickle.dumps(caught.value)).status == "not_found"
    with pytest.raises(reeve.ReeveError, match="2") as caught:
        reeve.Rules("format = 2\nterrain = 7")
    assert caught.value.status == "bad_text"
