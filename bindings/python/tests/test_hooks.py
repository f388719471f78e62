import gc
import weakref

import pytest

import reeve


def planned(game, review_all=False):
    game.advise(0, "worker", reeve.AdviceOptions(review_all=review_all))
    return [task for unit in game.units() for task in game.get_tasks(unit.id) if task.job]


def test_a_hook_steers_the_advice_until_it_is_removed(game):
    game.set_may_work(lambda plot, around, job: job == "road" and len(around) > 0, neighbours=True)
    gc.collect()
    assert {task.job for task in planned(game)} == {"road"}
    game.set_may_work(None)
    assert {task.job for task in planned(game, review_all=True)} > {"road"}


def test_yields_are_answered_by_name(game):
    food = game.rules().names("yields")[0]
    for feature, job, other in [("mine", "mine", "irrigate"), ("irrigation", "irrigate", "mine")]:
        game.set_tile_yield(lambda plot, around, city: {food: 9 if feature in plot.features else 2})
        jobs = [task.job for task in planned(game, review_all=True) if task.why == "output"]
        assert jobs.count(job) > jobs.count(other)


def test_one_call_asks_each_question_once_and_the_next_asks_again(game):
    asked = []
    game.set_may_work(lambda *question: asked.append(repr(question)) is None, neighbours=True)
    game.advise(0, "worker")
    first = list(asked)
    game.advise(0, "worker")
    assert len(first) == len(set(first)) and set(first) & set(asked[len(first):])


def test_a_step_can_be_forbidden(game):
    game.set_step_cost(lambda step: None)
    game.advise(0, "worker")
    assert all(command.kind != "move" for command in game.commands())


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_what_a_hook_raises_comes_out_of_the_call_once(game, error):
    asked = []

    def broken(*values):
        asked.append(values)
        raise error

    game.set_may_work(broken)
    with pytest.raises(error):
        game.advise(0, "worker")
    assert len(asked) == 1
    game.set_may_work(None)
    assert planned(game)


def test_a_wrong_answer_is_named(game):
    game.set_may_work(lambda *_: None)
    with pytest.raises(TypeError, match="the answer of a may_work hook must be True or False"):
        game.advise(0, "worker")


@pytest.mark.parametrize("neighbours", [False, True])
def test_a_hook_may_raise_at_any_point_of_the_thinking(game, neighbours):
    for answers in range(1, 1500, 37):
        left = iter(range(answers))
        game.set_may_work(lambda *_: next(left) >= 0, neighbours=neighbours)
        try:
            game.advise(0, "worker")
        except StopIteration:
            assert next(left, None) is None


@pytest.mark.parametrize("misuse", [reeve.World.hash, reeve.World.dispose, lambda game: game.set_may_work(None)])
def test_a_hook_cannot_use_its_own_world(game, misuse):
    game.set_may_work(lambda *_: misuse(game))
    with pytest.raises(reeve.ReeveError, match="caller of this hook"):
        game.advise(0, "worker")
    assert game.hash()


def test_a_hook_that_refers_to_its_world_does_not_keep_it_alive():
    game = reeve.Game("homeland")
    game.set_empire_gain(lambda plot, kept=game: 0)
    alive = weakref.ref(game)
    del game
    gc.collect()
    assert alive() is None


def test_a_lent_world_is_usable_until_its_hook_returns():
    lent = []

    def play(start):
        start.step()
        lent.append(start)
        return 0 if start.get_commander(0) == first else 1

    probe = reeve.Game("skirmish")
    probe.set_commander(0, "rush")
    first = probe.get_commander(0)
    records = reeve.match("skirmish", None, ["rush", "turtle"], reeve.ContestSettings(games=4), play)
    assert [record.wins for record in records] == [4, 0]
    with pytest.raises(reeve.ReeveError, match="has been disposed of"):
        lent[0].step()


def test_an_evolution_keeps_its_hook():
    games = []
    evolution = reeve.Evolution("skirmish", None, reeve.ContestSettings(population=4), lambda start: games.append(1))
    gc.collect()
    assert evolution.advance() >= len(games) > 0
