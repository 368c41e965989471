import json
import random

import pytest
from world import ok

from graphwsd.formats.plain import text_blocks
from graphwsd.options import METHODS, Options
from graphwsd.tagging.config import find_config
from graphwsd.tagging.engine import Engine

SENTENCES = [
    "The bank lends money to the coach.",
    "A dog ate a hot dog on the bank of the river.",
    "He gave up the plan and gave her a bass.",
    "They lit the hall, and a crane lifted the geese.",
    "It is so.",
]
FORMS = ["bank", "bass", "coach", "crane", "dog", "give", "give_up", "goose", "hot_dog", "light"]


class Kept:
    def __init__(self):
        self.vectors = {}

    def get(self, sentence, tokens, cut):
        return self.vectors.get((id(sentence), tokens, cut))

    def put(self, sentence, tokens, cut, vector):
        self.vectors[id(sentence), tokens, cut] = vector


def plain(choice):
    return choice.target.tokens, choice.target.reason, *choice[1:-1], choice.explain()


@pytest.mark.parametrize("method", ["combined", "maxent", "analogy"])
def test_asking_for_a_few_forms_changes_no_choice(tiny_model, method):
    chance, engine = random.Random(5), Engine(find_config(tiny_model, Options(method=method)))
    texts = [" ".join(chance.choices(SENTENCES, k=chance.randrange(5))) for _ in range(12)]
    blocks = list(engine.parser.parse_blocks(block for text in texts for block in text_blocks(text, "doc")))
    kept = Kept()
    whole = engine.choose(engine.analyse(blocks, kept=kept), kept)
    assert {choice.target.form for choices in whole for choice in choices} >= set(FORMS)
    kept.put = None  # so that encoding a word again fails
    for forms in [set(), *({form} for form in FORMS), *(set(chance.sample(FORMS, 3)) for _ in range(5))]:
        expected = [[plain(choice) for choice in choices if choice.target.form in forms] for choices in whole]
        found = engine.choose(engine.analyse(blocks, forms=forms, kept=kept), kept)
        assert [list(map(plain, choices)) for choices in found] == expected


def test_an_analysis_holds_the_readings_that_competed(tiny_model):
    engine = Engine(find_config(tiny_model, Options()))
    blocks = list(engine.parser.parse_blocks(text_blocks("He ate a hot dog. The soup was hot, dog!", "doc")))
    [[eaten, said]] = engine.analyse(blocks)
    assert [[reading.form for reading in one.candidates] for one in (eaten, said)] == [["hot_dog"], []]
    assert [target.tokens for target in eaten.targets if "dog" in target.form] == [(3, 4)]


@pytest.mark.parametrize("method", METHODS)
def test_a_sentence_needs_no_tree(tiny_model, method):
    words = [("geese", "NOUN"), ("lit", "VERB"), ("banks", "NOUN")]
    conllu = "".join(f"{n}\t{word}\t_\t{pos}" + "\t_" * 6 + "\n" for n, (word, pos) in enumerate(words, 1))
    options = ("--model", tiny_model, "--method", method, "--input-format", "conllu", "--format", "jsonl", "--explain")
    found = json.loads(ok("tag", *options, stdin=conllu))["words"]
    assert [word["lemma"] for word in found] == ["goose", "light", "bank"]
    assert method == "analogy" or found[2]["sense"].startswith("bank%")
