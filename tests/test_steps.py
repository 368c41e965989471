"""A build makes just what is stale, and gives what a build from nothing would."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from graphwsd.model.folder import ModelFolder
from graphwsd.model.steps import Build, Step, step

GIVEN = ["a", "b", "c"]


def random_steps(chance, ran):
    """Each sums its revision and its inputs, with weights."""
    steps = []
    for name in map(str, range(9)):
        inputs = tuple(chance.sample(GIVEN + [step.name for step in steps], 2))

        def make(one, other, name=name):
            ran[name] += 1
            return {"value": np.atleast_1d(3 * value_of(one) + 5 * value_of(other) + int(name))}

        steps.append(Step(name, name, make, inputs, saved=name == "8" or chance.random() < 0.7))
    return steps


def value_of(result):
    return int(result["value"][0]) if isinstance(result, dict) else result


def resting_on(steps, names):
    for one in steps:
        names = names | {one.name} if names & set(one.inputs) else names
    return names


@pytest.mark.parametrize("seed", range(20))
def test_only_what_rests_on_a_change_is_made_again(tmp_path, seed):
    chance, ran = random.Random(seed), Counter()
    steps, given = random_steps(chance, ran), dict.fromkeys(GIVEN, 0)
    saved = {step.name for step in steps if step.saved}

    def result(path):
        ran.clear()
        value = value_of(Build(folder := ModelFolder(path), steps, {}, **given)["8"])
        folder.delete_unwanted(besides=())
        return value, set(ran) & saved

    _, needed = result(tmp_path / "kept")
    for number in range(1, 8):
        changed = chance.choice(GIVEN + [step.name for step in steps])
        if changed in GIVEN:
            given[changed] = number
        else:
            steps[int(changed)] = replace(steps[int(changed)], revision=-number)
        fresh, _ = result(tmp_path / str(number))
        assert result(tmp_path / "kept") == (fresh, resting_on(steps, {changed}) & needed)
        assert max(ran.values(), default=1) == 1 and len(list((tmp_path / "kept").iterdir())) == len(needed)


def test_a_step_for_each_item_makes_only_the_new_items(tmp_path):
    made = []

    @step("squares", each="numbers")
    def square(number, offset):
        made.append(number)
        return {"value": np.array([number**2 + offset])}

    build = Build(
        ModelFolder(tmp_path), [square, square.variant("few", numbers="some")], {}, numbers=[2, 3], offset=1, some=None
    )
    assert list(map(value_of, build["squares"])) == [5, 10] and not build.can("few")
    assert list(map(value_of, build.changed(some=[3, 4])["few"])) == [10, 17] and made == [2, 3, 4]


def test_a_variant_swaps_an_input_for_all_that_it_rests_on(tmp_path):
    doubled = Step("doubled", "doubled", lambda number: 2 * number, ("number",), saved=False)
    last = Step("last", "last", lambda doubled: {"value": np.array([doubled + 1])}, ("doubled",))
    build = Build(ModelFolder(tmp_path), [doubled, last, last.variant("other", number="spare")], {}, number=1, spare=5)
    assert (value_of(build["last"]), value_of(build["other"])) == (3, 11)
    assert build.changed(number=2).stamp("other") == build.stamp("other") == build.changed(number=5).stamp("last")
