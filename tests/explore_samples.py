"""Text to explore: examples whose every dependency is known, a corpus for graphwsd to tag, and a hostile lexicon."""

import csv
import io
import json
from typing import NamedTuple

from tiny_wordnet import KEY
from world import ok


class Clause(NamedTuple):
    """ "ADJECTIVE COMPOUND SUBJECT VERB OBJECT". A label after a slash is the word's synset; - is no word."""

    document: str
    adjective: str
    compound: str
    subject: str
    verb: str
    object: str


DOCUMENTS = {"first": ("news", 999), "second": ("news", 2001), "third": ("diary", 2010)}
CLAUSES = [
    Clause(*line.split())
    for line in """
    first  large -     coach/trainer  drink/swallow  beer/beer
    first  -     river coach/trainer  drink/swallow  beer/beer
    first  -     -     baker/baker    drink/swallow  wine/wine
    first  -     -     baker/baker    light/ignite   cigar/cigar
    second large -     coach/bus      catch/catch    goose/goose
    second -     -     coach/trainer  catch/catch    trout/trout
    second large river dog/dog        drink/swallow  beer/beer
    second -     -     coach/trainer  light/brighten room/room
    third  -     river coach/trainer  drink/swallow  wine/wine
    third  large -     coach/trainer  paint/paint    beer/beer
    third  -     -     stranger       drink/swallow  tea
    third  -     -     stranger       light/ignite   pipe/pipe
    """.strip().splitlines()
]
DIARY = [
    {"id": "a", "year": 1990, "tags": ["Water", "birds"], "text": "The heron caught a trout. 🐟 The bank was muddy."},
    {"id": "b", "year": "1990", "tags": ["town"], "sense": "own field", "text": "She gave the plan up."},
    {"id": "c", "year": 2005, "text": "The heron caught a salmon. A heron flew home."},
    {"id": "d", "year": "unknown", "text": "A heron slept."},
]

MARKUP = "<img/src=x/onerror=alert(1)>\"'`"
ESCAPE = "\x1b[31m\x1b]0;title\x07"
HOSTILE_CORPUS = f"=1+1 {MARKUP} }}) //"
HOSTILE_WORD, HOSTILE_KEY, HOSTILE_FIELD = f"w{MARKUP}", f"k{MARKUP}", "f`]'\""
HOSTILE_VERB = f"v{MARKUP}"


def key_of(word):
    return KEY.get(word.partition("/")[2])


def _token(number, form, tag, head, relation, key=None):
    return f"{number}\t{form}\t{form}\t{tag}\t_\t_\t{head}\t{relation}\t_\t{f'Sense={key}' if key else '_'}\n"


def conllu(clauses):
    text, last = "", None
    for clause in clauses:
        if clause.document != last:
            last, (genre, year) = clause.document, DOCUMENTS[clause.document]
            text += f"# newdoc id = {last}\n# meta::genre = {genre}\n# meta::year = {year}\n"
        subject = sum(word != "-" for word in clause[1:4])
        roles = [("ADJ", subject, "amod"), ("NOUN", subject, "compound"), ("NOUN", subject + 1, "nsubj")]
        roles += [("VERB", 0, "root"), ("NOUN", subject + 1, "obj")]
        words = [(word, role) for word, role in zip(clause[1:], roles, strict=True) if word != "-"]
        text += "".join(_token(n, w.partition("/")[0], *role, key_of(w)) for n, (w, role) in enumerate(words, 1)) + "\n"
    return text


def _table(world, name, rows):
    text = io.StringIO()
    csv.writer(text).writerows([("lemma", "pos", "sense", "definition"), *rows])
    return world.file(name, text.getvalue())


def load_samples(world):
    """The defaults, the examples `notes` and the corpus `diary`, trained."""
    world.load_defaults()
    ok("load", "examples", world.file("notes.conllu", conllu(CLAUSES)), "--name", "notes")
    ok("load", "corpus", world.file("diary.jsonl", "\n".join(map(json.dumps, DIARY))), "--name", "diary")
    ok("train")
    return world


def load_hostile(world):
    """The lexicon `odd`, in a language of its own, with markup and escapes wherever they can go."""
    words = [(word, "noun", f"{word}.1", "a thing") for word in ("bull's eye", "x-ray", "km/h")]
    inventory = _table(world, "odd.csv", [(HOSTILE_WORD, "noun", HOSTILE_KEY, f"={MARKUP}{ESCAPE}"), *words])
    ok("load", "inventory", inventory, "--name", "odd", "--language", "xx")
    heading = f"# newdoc id = d{MARKUP}{ESCAPE}\n# meta::{HOSTILE_FIELD} = {MARKUP}{ESCAPE}\n"
    tokens = [
        (HOSTILE_WORD, "NOUN", 2, "nsubj", HOSTILE_KEY),
        (HOSTILE_VERB, "VERB", 0, "root"),
        (ESCAPE, "X", 2, "dep"),
    ]
    sentence = "".join(_token(number, *token) for number, token in enumerate(tokens, 1))
    examples = world.file("odd.conllu", f"{heading}{sentence}\n")
    ok("load", "examples", examples, "--name", HOSTILE_CORPUS, "--lexicon", "odd")
    return world
