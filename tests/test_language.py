"""Text that is clearly not English gets no senses, and English of any kind does."""

import json
import random

import pytest
from world import ok, run

from graphwsd import Tagger
from graphwsd.analysis.foreign import LanguageCheck
from graphwsd.analysis.language import foreign_language
from graphwsd.formats.plain import text_blocks

FOREIGN = {
    "es": "Mi hermano y yo llevamos al perro hasta la orilla del río, donde los niños jugaban con una pelota.",
    "de": "Der Hund lief gestern über die Brücke, weil er auf der anderen Seite eine Katze gesehen hatte.",
    "nl": "Het was koud in de stad, dus we bleven binnen en dronken koffie tot de regen eindelijk ophield.",
    "pl": "Wczoraj wieczorem poszliśmy nad rzekę, żeby zobaczyć, czy woda nie podeszła pod stary most.",
    "ru": "Вчера вечером мы долго гуляли по берегу реки и смотрели на лодки.",
    "zh": "昨天晚上我们在河边散步，看见很多小船停在桥下面。",
}
ENGLISH = [
    "ok",
    "Dog bites man",
    "omg lol u gotta c dis vid bruh im dyin hahahaha",
    "gonna grab sum tacos n queso b4 work, brb",
    "Real Sociedad 2, Atlético Madrid 1; Borussia Mönchengladbach 0, Bayern München 3",
    "quinoa, chorizo, paprika, oregano, tomato, avocado, cilantro, tortilla",
    'She only said "no tengo ni idea de lo que quieres decir" and left the room.',
    "great sunset today, really lovely colours #夕焼け #ありがとうございます",
    "see https://ejemplo.es/los-precios-de-las-casas-suben-otra-vez @maria_del_carmen",
    "3.14 2.71 1.41 " * 20,
]


@pytest.mark.parametrize("code", FOREIGN)
def test_a_sentence_names_its_language_in_any_case(code):
    assert foreign_language(FOREIGN[code]) == foreign_language(FOREIGN[code].upper()) == code


def test_short_and_informal_english_is_english_alone_or_together():
    chance = random.Random(0)
    mixes = [" ".join(chance.sample(ENGLISH, chance.randint(2, 6))) for _ in range(200)]
    assert [text for text in ENGLISH + mixes if foreign_language(text)] == []


def test_a_short_last_block_goes_with_the_one_before(caplog):
    text = f"{FOREIGN['es']} " * 150
    end = list(text_blocks(text * 2, "a"))[1].start
    text = text[:end] + " " * 255 * 1100 + "El dog."
    blocks = list(LanguageCheck("so {}.").marked(text_blocks(text, "a")))
    assert len(blocks) > 1 and {block.foreign for block in blocks} == {"es"}
    assert caplog.messages == ["a seems to be Spanish, so es."]


def test_the_command_says_what_it_seems_unless_told(tiny_model):
    text, options = FOREIGN["es"].replace("perro", "dog"), ("--model", tiny_model, "--format", "jsonl")
    result = run("tag", "--text", text, *options)
    assert json.loads(result.out) == {"doc": "text", "text": text, "start": 0, "words": [], "foreign": "es"}
    assert result.err.count("\n") == 1 and "seems to be Spanish" in result.err
    for named in (("--language", "en"), ("--lexicon", "wordnet")):
        assert "dog%" in ok("tag", "--text", text, *options, *named)


def test_many_foreign_documents_are_counted(tiny_model, caplog):
    texts = [FOREIGN["es"]] * 4 + ["The dog drank.", FOREIGN["de"]]
    docs = list(Tagger(model=tiny_model).tag_many(texts))
    assert [doc.sentences[0].foreign for doc in docs] == ["es"] * 4 + [None, "de"]
    assert [bool(doc.words) for doc in docs] == [False] * 4 + [True, False]
    assert caplog.messages[3:] == ["In all, 5 documents seem not to be English: 4 Spanish, 1 German."]


def test_tokens_are_checked_too(tiny_model):
    tokens = FOREIGN["es"].replace("perro", "dog").split()
    assert Tagger(model=tiny_model).tag_tokens(tokens).words == []
    assert any(word.sense for word in Tagger(model=tiny_model, language="en").tag_tokens(tokens).words)


def test_an_english_corpus_leaves_foreign_documents_out(world):
    english, spanish = world.file("a.txt", "The dog drank."), world.file("b.txt", FOREIGN["es"])
    assert "b.txt seems to be Spanish" in run("load", "corpus", spanish, english, "--name", "mixed").err
    assert "--language es" in run("load", "corpus", spanish, "--name", "none").err.splitlines()[-1]
    ok("load", "corpus", spanish, "--name", "kept", "--language", "en")
    found = world.cypher("MATCH (d:Document) RETURN d.corpus AS corpus, d.name AS name ORDER BY corpus")
    assert found == [("kept", str(spanish)), ("mixed", str(english))]
