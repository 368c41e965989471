"""From what the user typed to senses: a word in any form, a sense key, a synset's name or an offset."""

import re
from difflib import SequenceMatcher
from string import ascii_lowercase

from graphwsd.analysis.typography import entry_form
from graphwsd.errors import InputError
from graphwsd.explore.question import Row
from graphwsd.explore.scope import Scope
from graphwsd.lexicon.inflections import Inflections, spellings
from graphwsd.lexicon.sense_names import Entry, listing, parse_name
from graphwsd.progress import log

LONGEST_NAME = 200


def find_senses(scope: Scope, name: str, every_reading: bool = False) -> list[Row]:
    """Each sense's key, lemma, part of speech, synset and definition.

    A word may end in .n, .v, .a or .r. One that is both an entry and a form of another, as "saw" is, means the
    entry unless `every_reading` is set.
    """
    keys = named_senses(scope, name) or _senses_of_word(scope, name, every_reading)
    entries = {row["sense"]: row for row in scope.read("entries", keys=keys)}
    return [entries[key] for key in keys]


def named_senses(scope: Scope, name: str) -> list[str]:
    """The keys that a name stands for, unless it is a word."""
    if not 0 < len(name.strip()) <= LONGEST_NAME:
        raise InputError(f"Give a word, a sense key or a synset, as text of 1 to {LONGEST_NAME} characters.")
    parsed = parse_name(name)
    rows = scope.graph.read("lexicon/find_senses", names=[parsed._asdict()], lexicon=scope.lexicon.name)
    return [sense.key for sense in parsed.senses_among(Entry(row["key"], row["lemma"], row["pos"]) for row in rows)]


def split_pos(written: str) -> tuple[str, str | None]:
    """The form and the part of speech of a word such as bank.n."""
    found = re.fullmatch(r"(.+)\.([nvar]|name)", form := entry_form(written))
    return (found[1], found[2]) if found else (form, None)


def _senses_of_word(scope: Scope, name: str, every_reading: bool) -> list[str]:
    form, pos = split_pos(name)
    exact, inflected = _readings(scope, entry_form(name))
    if pos and not exact + inflected:
        exact, inflected = ([row for row in rows if row["pos"] == pos] for rows in _readings(scope, form))
    if not exact + inflected:
        raise InputError(f"{scope.lexicon.name} has no word or sense {name!r}. {_remedy(scope, name)}")
    if inflected and not every_reading and any(row["written"].lower() == row["written"] for row in exact):
        others = dict.fromkeys(f"{row['form']}.{row['pos']}" for row in inflected)
        log.info("%s is also a form of %s.", form, " and ".join(others))
        inflected = []
    return [row["key"] for row in exact + inflected]


def _readings(scope: Scope, form: str) -> tuple[list[Row], list[Row]]:
    """The senses of the word as it stands, and those of the words that it is a form of."""
    words, own = form.split("_"), spellings(form)
    rows = scope.read("irregular", forms=sorted({form, words[0], words[-1]}))
    irregular = {f"{row['form']} {row['pos']}": " ".join(row["bases"]) for row in rows}
    bases = Inflections(scope.lexicon.base_language, irregular).phrase_bases
    guesses = {(spelling, pos) for pos in "nvar" for base in bases(form, pos) for spelling in spellings(base)}
    found = scope.read("words", forms=sorted({spelling for spelling, _ in guesses}))
    exact = sorted((row for row in found if row["form"] in own), key=lambda row: row["form"] != form)
    return exact, [row for row in found if row["form"] not in own and (row["form"], row["pos"]) in guesses]


def _remedy(scope: Scope, name: str) -> str:
    parsed, form = parse_name(name), split_pos(name)[0]
    word = parsed.form or re.sub(r"\.[nvasr]\.\d+$", "", form)
    if own := scope.graph.read("lexicon/keys_of_word", form=word, lexicon=scope.lexicon.name):
        return listing(word, [Entry(row["key"], word, row["pos"], (), row["definition"]) for row in own], parsed.pos)
    rows = scope.read("near", opening=word[:3] or form, guesses=sorted(edits := _edits(word)))
    likeness = {
        row["form"]: 1.0 if row["form"] in edits else round(SequenceMatcher(None, word, row["form"]).ratio(), 1)
        for row in sorted(rows, key=lambda row: (-row["count"], row["form"]))
        if abs(len(row["form"]) - len(word)) <= 3
    }
    near = [
        one.replace("_", " ") for one in sorted(likeness, key=lambda one: -likeness[one])[:5] if likeness[one] > 0.7
    ]
    return f"Near spellings: {', '.join(near)}." if near else "Check its spelling, or choose another lexicon."


def _edits(word: str) -> set[str]:
    """All that is one slip of the finger away."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    letters = {"", "_", *ascii_lowercase, *word}
    swapped = {left + right[1::-1] + right[2:] for left, right in cuts}
    return swapped | {left + letter + right[skip:] for left, right in cuts for letter in letters for skip in (0, 1)}
