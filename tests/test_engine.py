import random

import pytest

from graphwsd.formats.plain import text_blocks
from graphwsd.options import Options
from graphwsd.tagging.config import find_recipe
from graphwsd.tagging.engine import Engine

SENTENCES = [
    "The bank lends money to the coach.",
    "A dog ate a hot dog on the bank of the river.",
    "He gave the plan up and gave her a bass.",
    "They lit the hall, and a crane lifted the geese.",
    "It is so.",
]
FORMS = ["bank", "bass", "coach", "crane", "dog", "give", "give_up", "goose", "hot_dog", "light"]


def plain(choice):
    return choice.target.tokens, choice.target.reason, *choice[1:-1], choice.explain()


@pytest.mark.parametrize("method", ["combined", "maxent", "analogy"])
def test_asking_for_a_few_forms_changes_no_choice(tiny_model, method):
    chance, engine = random.Random(5), Engine(find_recipe(tiny_model, Options(method)))
    texts = [" ".join(chance.choices(SENTENCES, k=chance.randrange(5))) for _ in range(12)]
    blocks = list(engine.parser.analyse(block for text in texts for block in text_blocks(text, "doc")))
    whole = engine.choose(blocks)
    assert {choice.target.form for choices in whole for choice in choices} >= set(FORMS)
    kept = {(id(c.target.syntax.sentence), c.target.tokens): c.target.context for choices in whole for c in choices}

    def context(target):
        return kept[id(target.syntax.sentence), target.tokens]

    for forms in [set(), *({form} for form in FORMS), *(set(chance.sample(FORMS, 3)) for _ in range(5))]:
        expected = [[plain(choice) for choice in choices if choice.target.form in forms] for choices in whole]
        assert [list(map(plain, choices)) for choices in engine.choose(blocks, None, forms, context)] == expected
