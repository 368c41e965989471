"""Adding a cue, refitting a ranker, and binding the two by name."""

import json
import random
import shutil
import string
from pathlib import Path

import pytest
from world import ok, run

from graphwsd import cues
from graphwsd.analysis.batch import Batch
from graphwsd.cues.counts import Counts
from graphwsd.formats.plain import text_blocks
from graphwsd.model.building.refitting import RANKERS, column_names, ranker_cues
from graphwsd.model.weights import Shipped
from graphwsd.options import Options
from graphwsd.tagging.config import find_config
from graphwsd.tagging.engine import Engine

TAG = ("tag", "--lexicon", "made", "--input-format", "conllu", "--format", "jsonl", "--explain")


def uses(seed, count, tagged=False):
    """Each is followed by a word of its own, and only that word's length tells the sense."""
    chance, sentences, senses = random.Random(seed), [], []
    for _ in range(count):
        senses.append(chance.choice(["gru.short", "gru.long"]))
        word = "".join(chance.choices(string.ascii_lowercase, k=6 if senses[-1] == "gru.short" else 9))
        misc = f"Sense={senses[-1]}" if tagged else "_"
        sentences.append(
            f"# newdoc\n1\tgru\tgru\tNOUN\t_\t_\t0\troot\t_\t{misc}\n2\t{word}\t_\tX\t_\t_\t1\tdep\t_\t_\n\n"
        )
    return "".join(sentences), senses


def share_right(*options):
    text, senses = uses(2, 60)
    words = [json.loads(line)["words"][0] for line in ok(*TAG, *options, stdin=text).splitlines()]
    return sum(word["sense"] == sense for word, sense in zip(words, senses, strict=True)) / len(senses), words


@pytest.fixture
def made(world):
    inventory = world.file("senses.csv", "lemma,pos,sense\ngru,n,gru.short\ngru,n,gru.long\n")
    ok("load", "inventory", inventory, "--name", "made", "--language", "xx")
    ok("load", "examples", world.file("uses.conllu", uses(1, 300, True)[0]), "--name", "uses", "--lexicon", "made")
    ok("train")
    return world


def add_the_cue(patch):
    patch.setattr(cues, "__path__", [*cues.__path__, str(Path(__file__).parent)])  # as if its module were in cues/
    patch.setattr(cues, "NAMES", ["next_word", *cues.NAMES])


def test_a_cue_is_one_module_and_one_line(made, monkeypatch):
    old, new = made.folder / "old", made.folder / "new"
    ok("model", "export", old)
    before = share_right()
    with monkeypatch.context() as patch:
        add_the_cue(patch)
        ok("train")
        ok("model", "export", new)
        right, words = share_right()
        assert before[0] < 0.7 and right == 1
        assert {word["evidence"][0]["cue"] for word in words} == {"next_word"}
        assert share_right("--model", old) == before  # a model that lacks the cue tags without it
    assert "cue next_word is newer" in run(*TAG, "--model", new).err


def test_a_cue_that_the_shipped_ranker_lacks_counts_for_nothing_until_a_refit(made, monkeypatch):
    ok("load", "examples", made.file("few.conllu", uses(1, 30, True)[0]), "--name", "uses")
    ok("train")
    before = share_right()
    add_the_cue(monkeypatch)
    ok("train")
    assert list(made.home.glob("model/next_lengths-*")) and share_right() == before


def test_a_ranker_finds_its_columns_in_any_order(tiny_model, tmp_path, monkeypatch):
    asked = ("tag", "--text", "The coach lit a pipe on the bank.", "--top", 3, "--format", "jsonl", "--model")
    before, features = ok(*asked, tiny_model), Counts.features
    monkeypatch.setattr(cues, "NAMES", cues.NAMES[::-1])
    monkeypatch.setattr(Counts, "columns", Counts.columns[::-1])
    monkeypatch.setattr(Counts, "features", lambda self, batch: features(self, batch)[:, ::-1])
    assert ok(*asked, shutil.copytree(tiny_model, tmp_path / "copy")) == before


def test_each_cue_gives_the_columns_that_it_names(tiny_model):
    engine = Engine(find_config(tiny_model, Options()))
    [[analysis]] = engine.analyse(list(engine.parser.parse_blocks(text_blocks("The coach lit a bank.", "doc"))))
    batch = Batch(engine.lexicon, [[analysis.syntax]], analysis.targets)
    assert [cue.name for cue in cues.all_cues()] == cues.NAMES
    for cue in ranker_cues("combined"):
        assert engine.model.cue(cue).features(batch).shape == (len(batch), len(cue.columns))


@pytest.mark.parametrize("method", RANKERS)
def test_the_shipped_rankers_were_fitted_on_todays_columns(method):
    assert sorted(Shipped.named(method).read()["columns"]) == sorted(column_names(method))
