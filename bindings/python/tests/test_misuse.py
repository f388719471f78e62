import copy
import dataclasses
import inspect
import random
import sys
import threading

import numpy
import pytest

import reeve


def test_a_closed_object_raises(game):
    with game:
        game.step()
    game.close()
    for world in (game, reeve.World.__new__(reeve.World)):
        with pytest.raises(reeve.ReeveError, match="has been closed"):
            world.step()


def test_what_is_made_from_a_thing_outlives_it(plain):
    rules = reeve.Rules("village")
    crafter, search = reeve.Crafter(rules), reeve.Search()
    search.path(plain, (0, 0), [(5, 0)])
    rules.close()
    plain.close()
    assert crafter.plan({"wood": 1}).outcome == "reached"
    assert len(search.points()) == 6


def test_a_handle_with_no_save_cannot_be_copied(plain):
    with pytest.raises(TypeError, match="a Map cannot be copied"):
        copy.copy(plain)


def test_an_argument_cannot_close_its_callee(plain):
    class Sly:
        def __index__(self):
            plain.close()

    with pytest.raises(reeve.ReeveError, match="in use"):
        plain.set_weight((0, 0), Sly())
    assert plain.get_weight((0, 0)) == 1


@pytest.mark.parametrize("call, error, words", [
    (lambda game: game.get_unit("1"), TypeError, "id must be a whole number, but is '1'"),
    (lambda game: game.get_unit(2**64), ValueError, "id must be from"),
    (lambda game: game.get_land((1.5, 2)), TypeError, "tile must be a tile"),
    (lambda game: game.advise(0, "workers"), ValueError, 'ai must be one of "worker"'),
    (lambda game: game.put_unit({"id": 1}), TypeError, "unit must be a reeve.Unit"),
    (lambda game: game.put_unit(reeve.Unit(type="worker", automated="no")), TypeError, "Unit.automated must be True"),
    (lambda game: game.put_land(reeve.Land(terrain="hills", features="road")), TypeError, "features must be a set"),
    (lambda game: game.set_city_name(1, "a\0b"), ValueError, "NUL"),
    (lambda game: game.set_rules(game), TypeError, "rules must be a reeve.Rules"),
    (lambda game: game.set_may_work(7), TypeError, "hook must be a function"),
    (lambda game: game.rank_sites(1, -1), ValueError, "0 or more"),
])
def test_a_wrong_value_is_named(game, call, error, words):
    before = game.hash()
    with pytest.raises(error, match=words):
        call(game)
    assert game.hash() == before


def test_any_arguments_to_any_method_give_an_answer_or_a_plain_error():
    chance = random.Random(1)
    grid = reeve.Grid(width=6, height=4)
    plain, game = reeve.Map(grid), reeve.Game("village", seed=1)
    things = [grid, plain, game, game.rules(), reeve.Search(), reeve.Scouts(plain), reeve.Traffic(plain),
              reeve.Picture(), reeve.Selection(0), reeve.Planner(plain, [reeve.Trip((0, 0), (1, 1))]),
              reeve.Crafter(game.rules())]
    values = [None, 0, 1, -1, 3, 2**40, True, 0.5, float("nan"), "", "wood", "\ud800", b"x", (1, 1), (-9, 99), [], [1],
              [(1, 1)], {}, {"wood": 1}, object(), print, numpy.ones((4, 6), bool), game.units()[0], *things]
    answered = 0
    for thing in things:
        for name, _ in inspect.getmembers(type(thing), inspect.isroutine):
            if name.startswith("_") or name in ("close", "improve"):
                continue
            method = getattr(thing, name)
            count = len(inspect.signature(method).parameters)
            for _ in range(60 if count else 1):
                try:
                    method(*chance.choices(values, k=count))
                    answered += 1
                except (reeve.ReeveError, TypeError, ValueError):
                    pass
    assert answered > 200


def test_a_world_that_another_thread_is_in_refuses(game):
    inside, done = threading.Event(), threading.Event()

    def wait(*_):
        inside.set()
        return done.wait()

    game.set_may_work(wait)
    thinker = threading.Thread(target=game.advise, args=(0, "worker"))
    thinker.start()
    inside.wait()
    try:
        for clash in (game.hash, game.step, game.close):
            with pytest.raises(reeve.ReeveError, match="in use"):
                clash()
    finally:
        done.set()
        thinker.join()
    assert game.commands()


def test_threads_share_a_map_that_none_changes():
    shared = reeve.Map(reeve.Grid(width=300, height=300), weights=numpy.random.default_rng(1).integers(1, 9, 90000))
    expected = shared.path((0, 0), (299, 299))
    paths = []
    threads = [threading.Thread(target=lambda: paths.append(shared.path((0, 0), (299, 299)))) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert paths == [expected] * 8


def test_other_threads_run_during_a_long_call():
    """Python is told never to switch threads by itself, so this one runs only if Reeve lets it."""
    game, steps = reeve.Game("homeland", width=128, height=128), []
    player = threading.Thread(target=lambda: steps.extend(game.step() for _ in range(50)))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        player.start()
        so_far = len(steps)
        player.join()
    finally:
        sys.setswitchinterval(interval)
    assert so_far < len(steps) == 50


def test_a_misspelt_field_is_an_error(game):
    with pytest.raises(AttributeError):
        game.get_player(0).efort = "high"
    with pytest.raises(TypeError):
        dataclasses.replace(game.get_player(0), efort="high")
