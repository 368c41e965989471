"""What a lexicon and an encoder are is data, and hangs on no name."""

import json
from dataclasses import replace

import pytest
from tiny_wordnet import write_wordnet
from world import ok, tagged

from graphwsd.downloads.models import english_parser_path
from graphwsd.encoder.encoder import WordPieces
from graphwsd.encoder.info import MINILM
from graphwsd.errors import InputError, SetupError
from graphwsd.lexicon.info import language_tag
from graphwsd.loaders.wordnet import load_wordnet
from graphwsd.loaders.wordnet_files import read_wordnet

TEXT = "Mr. Baker is going to light a pipe on the bank. The coach has a café."
CLAUSE = "1\tsentou\tsentar\tVERB\t_\t_\t0\troot\t_\t_\n2\tbanco\tbanco\tNOUN\t_\t_\t1\tobj\t_\t_\n"


def test_a_wordnet_under_another_name_keeps_its_rules_and_absorbs_no_corpus(world):
    english_parser_path()
    rows = read_wordnet(write_wordnet(world.folder / "wordnet"))
    load_wordnet(world.graph, rows)
    load_wordnet(world.graph, rows, name="other")
    ok("train")
    wanted = ok("tag", "--text", TEXT, "--explain", "--top", 3).replace("(wordnet)", "(other)")
    assert "(a name)" in wanted and " going " not in wanted.partition("bank.")[2]
    ok("load", "corpus", world.file("a.txt", "The bank lit the hall. A coach lit the pipe. " * 5), "--name", "news")
    ok("train")
    assert ok("tag", "--text", TEXT, "--explain", "--top", 3, "--lexicon", "other") == wanted


@pytest.mark.parametrize(
    ("written", "tag"),
    [("it", "it"), ("EN", "en"), ("pt_br", "pt-BR"), ("zh-hant-tw", "zh-Hant-TW"), ("es-419", "es-419")],
)
def test_a_language_tag_gets_its_usual_spelling(written, tag):
    assert language_tag(written) == language_tag(tag) == tag


@pytest.mark.parametrize("written", ["", "English", "pt-", "pt BR", "pt|BR", "p1"])
def test_anything_else_is_no_language(written):
    with pytest.raises(InputError, match="no language code"):
        language_tag(written)


def test_the_varieties_of_a_language_share_their_text(world):
    senses = world.file("senses.csv", "lemma,pos,sense\nbanco,n,banco.1\nbanco,n,banco.2\n")
    ok("load", "inventory", senses, "--name", "brasil", "--language", "pt-BR")
    ok(
        "load",
        "examples",
        world.file("a.conllu", CLAUSE[:-2] + "Sense=banco.2\n"),
        "--name",
        "uses",
        "--lexicon",
        "brasil",
    )
    ok("load", "corpus", world.file("b.conllu", CLAUSE), "--name", "lisboa", "--language", "pt-pt")
    ok("train")
    languages = {one["name"]: one["language"] for one in json.loads(ok("status", "--format", "json"))["sources"]}
    assert languages == {"brasil": "pt-BR", "uses": "pt-BR", "lisboa": "pt-PT"}
    [line] = json.loads(ok("concordance", "banco", "--lexicon", "brasil", "--corpus", "lisboa", "--format", "json"))
    assert line["sense"] == "banco.2" and "sentar" in ok("sketch", "banco", "--lexicon", "brasil")


def test_a_variety_of_english_has_its_parser_and_encoder(world):
    senses = world.file(
        "senses.csv", "lemma,pos,sense,definition\nlift,n,lift.1,an elevator\nlift,n,lift.2,a car ride\n"
    )
    ok("load", "inventory", senses, "--name", "british", "--language", "en-GB")
    ok("load", "corpus", world.file("a.txt", "The lifts broke."), "--name", "news", "--language", "en-US")
    ok("train")
    assert tagged("Two lifts broke.", "--lexicon", "british", "--method", "combined", "--domain", "news")[0]["sense"]


def test_special_pieces_are_the_tokenizers_own():
    settings = json.loads((MINILM.download() / "tokenizer.json").read_bytes())
    renamed = {"[CLS]": ("<s>", 7), "[SEP]": ("</s>", 8)}
    for token in settings["added_tokens"]:
        token["content"], token["id"] = renamed.get(token["content"], (token["content"], token["id"]))
    pieces = WordPieces(json.dumps(settings).encode(), replace(MINILM, start="<s>", end="</s>"))
    assert (pieces.start, pieces.end) == (7, 8)
    with pytest.raises(SetupError, match=r"no special piece \[CLS\]"):
        WordPieces(json.dumps(settings).encode(), MINILM)
