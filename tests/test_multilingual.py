"""Lexicons that the multilingual encoder reads. Galician has no pipeline, so its sentences have no tree."""

import random

import numpy as np
from tiny_lmf import GALICIAN, OFFSET, entry, lexicon, load_english, resource, synset
from tiny_wordnet import KEY
from world import ok, tagged

from graphwsd.encoder.encoder import WordPieces
from graphwsd.encoder.info import MULTILINGUAL
from graphwsd.encoder.multilingual import MultilingualEncoder
from graphwsd.encoder.unigram import Unigram, unigram_arrays
from graphwsd.model.building import encoding
from graphwsd.model.folder import ModelFile
from graphwsd.model.manifest import read_manifest
from graphwsd.model.weights import FOLDER

RIVER, MONEY = "Pescamos troitas no banco do río, entre a lama.", "Pedín un préstamo de mil euros ao banco."
SEAT = "Os vellos sentan nun banco de madeira do parque."
DICTIONARY = """lemma\tpos\tsense\tdefinition
banco\tNOUN\tblank\t
banco\tNOUN\tseat\tasento longo de madeira ou pedra para varias persoas
banco\tNOUN\tfirm\ta company that keeps and lends money
vela\tNOUN\tcandle\t
vela\tNOUN\tsail\t
"""


def word(lemma, text, name, *options):
    return next(one for one in tagged(text, "--lexicon", name, "--explain", *options) if one["lemma"] == lemma)


def files_of(world, name):
    return read_manifest(world.home / "model").lexicons[name].files


def test_a_wordnet_borrows_english_vectors_and_the_two_leave_each_other_alone(world, monkeypatch):
    load_english(world)
    ok("train")
    english, before = files_of(world, "wordnet"), tagged("We sat on the bank.", "--explain")
    ok("load", "wordnet", world.file("gl.tab", GALICIAN), "--name", "gl")
    monkeypatch.setattr(MultilingualEncoder, "definition", None)  # no definition is encoded
    ok("train")
    assert (files_of(world, "wordnet"), tagged("We sat on the bank.", "--explain")) == (english, before)
    river, money = word("banco", RIVER, "gl"), word("banco", MONEY, "gl")
    assert (river["offset"], money["offset"]) == (OFFSET["slope"], OFFSET["lender"])
    assert any('fits "sloping land beside a river"' in one["because"] for one in river["evidence"])
    fished = word("banco", "Pescaban desde o banco lamacento.", "gl")
    assert any('"they fished from the muddy [bank]" (wordnet)' in one["because"] for one in fished["evidence"])

    galician = files_of(world, "gl")
    ok("load", "examples", world.file("e.csv", f"sense,sentence\n{KEY['slope']},The bank fell."), "--name", "mine")
    ok("train")
    assert files_of(world, "gl") == galician
    ok("model", "export", world.folder / "exported")
    assert word("banco", RIVER, "gl", "--model", world.folder / "exported") == river


def test_a_dictionary_needs_no_wordnet_and_a_few_examples_move_it(world):
    ok("load", "inventory", world.file("own.tsv", DICTIONARY), "--name", "own", "--language", "gl")
    ok("train")
    assert [word("banco", text, "own")["sense"] for text in (SEAT, MONEY)] == ["seat", "firm"]
    lit, hoisted = "Acendeu unha vela na igrexa.", "O vento rompeu a vela do barco."
    undefined = word("vela", hoisted, "own")
    assert undefined["confidence"] < 0.6 and all(one["cue"] != "definition" for one in undefined["evidence"])

    rows = ["candle,A chama da vela alumaba o cuarto.", "sail,Os mariñeiros izaron a vela no mastro."]
    table = world.file("uses.csv", "\n".join(["sense,sentence", *rows]))
    ok("load", "examples", table, "--name", "uses", "--lexicon", "own")
    ok("train")
    taught = [word("vela", text, "own") for text in (lit, hoisted)]
    assert [one["sense"] for one in taught] == ["candle", "sail"]
    told = " ".join(reason["because"] for one in taught for reason in one["evidence"])
    assert "izaron a [vela] no mastro" in told and "role" not in told

    encoder = MultilingualEncoder(ModelFile(world.home / "model" / files_of(world, "own")["encoder"]), MULTILINGUAL)
    words = ["我", "去", "银行", "存", "钱", "。"]
    by_word, by_character = encoder.words(words, [[2]]), encoder.words(list("".join(words)), [[2, 3]])
    assert np.corrcoef(by_word, by_character)[0, 1] > 0.95
    assert np.array_equal(encoder.words(words, [[0], [2], [4]])[1:2], by_word)  # whatever else is asked
    assert not encoder.words(["", "."], [[0]]).any() and not encoder.alone([""]).any()


def test_another_english_wordnet_gets_the_english_model_and_encodes_only_its_new_glosses(world, monkeypatch):
    load_english(world)
    ok("train")
    parts = entry("bank", "n", "slope", "row"), synset("slope"), synset("row", "<Definition>a row of keys</Definition>")
    ok("load", "wordnet", world.file("new.xml", resource(lexicon("new", "en", *parts))))
    encoded, encode = [], encoding._glosses
    monkeypatch.setattr(encoding, "_glosses", lambda *given: encoded.extend(given[-1]) or encode(*given))
    ok("train")
    assert encoded == ["bank: a row of keys"]
    ours, theirs = files_of(world, "new"), files_of(world, "wordnet")
    assert {"no_sense", "usage", "spread"} <= ours.keys()
    assert (ours["encoder"], ours["readings"]) == (theirs["encoder"], theirs["readings"])
    assert word("bank", "We fished from the bank of the river.", "new")["offset"] == OFFSET["slope"]


def test_text_is_cut_as_the_tokenizers_library_cuts_it():
    settings = (MULTILINGUAL.download() / "tokenizer.json").read_bytes()
    theirs, ours = WordPieces(settings, MULTILINGUAL), Unigram(unigram_arrays(settings))
    samples = "accenderla Straßenbahn čebelnjak привет καλημέρα 銀行に行く ธนาคาร बैंक مصرف 은행"
    chance, words = random.Random(0), [*samples.split(), "ﬁn", "l'été", "3,5%", "\U00010400\U00010401"]
    for _ in range(300):
        text = "".join(
            one[chance.randrange(2) :] + chance.choice(["", " ", "\u200b"]) for one in chance.sample(words, 3)
        )
        assert ours.of_text(text) == theirs.of_text(text), text
    assert 0 not in ours.of_text("<s>") and ours.of_text(" ") == []


def test_the_shipped_weights_are_small():
    assert (FOLDER / f"{MULTILINGUAL.tuning}.npz").stat().st_size < 15e6
