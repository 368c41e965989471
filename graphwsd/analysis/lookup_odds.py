"""How likely each reading of a word is, where no parser has given it a part of speech."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from graphwsd.analysis.reflexives import plain_verb, reflexive_forms
from graphwsd.analysis.scripts import letters_worth
from graphwsd.analysis.word_lists import is_stop_word, likely_lemma

if TYPE_CHECKING:
    from graphwsd.lexicon.lexicon import Lexicon

STEM = 4  # the fewest letters that are left when an ending is guessed

# What each fact adds to the logit of an entry, or of the word's being none. They are the same for all languages.
WEIGHTS = {
    # How the entry was found.
    "lemma": 2.1,
    "as written": 1.3,
    "stem": -0.8,
    "lemma's lemma": 0.3,
    "reflexive": -0.5,
    # What the entry is, and what stands around the word.
    "n": 0.5,
    "v": -0.7,
    "a": 0.8,
    "r": 1.2,
    "inflected n": -0.5,
    "inflected v": 1.2,
    "inflected r": -3.0,
    "log senses": 0.5,
    "capitals agree": 0.6,
    "capital missing": -0.9,
    "n after a short word": 0.3,
    "a after a short word": -0.3,
    # A stop word is seldom a noun, as Spanish "la" is the note, unless that noun has many senses, as "trabajo" has.
    "stop word as n": -3.0,
    "stop word's log senses as n": 1.7,
    "stop word as r": 0.8,
    "stop word as v": -0.3,
    # For its being none.
    "capital": 1.1,
    "letters under 4": 0.2,
    "stop word": 1.5,
    "stop word's letters under 8": 0.5,
}

Facts = dict[str, float]
Entry = tuple[str, str, int]  # its form, part of speech and number


class Word(NamedTuple):
    """All that a token's readings depend on."""

    form: str  # in lower case
    lemma: str  # the input's, or else simplemma's
    is_given: bool  # the lemma is the input's
    has_capital: bool  # inside a sentence
    follows_short: bool  # it comes after a short stop word, such as an article or a preposition


def looks_like_name(word: Word, language: str) -> bool:
    return word.has_capital and language not in ("de", "lb")  # where every noun has one


def likely_readings(lexicon: "Lexicon", word: Word) -> list[tuple[float, Entry]]:
    """The likeliest first. What is left of 1 goes to a function word, a name, or a word that is not listed."""
    entries, of_none = _facts(lexicon, word)
    odds = [math.exp(sum(WEIGHTS.get(name, 0) * x for name, x in own.items())) for own in (*entries.values(), of_none)]
    return sorted(((own / sum(odds), entry) for own, entry in zip(odds, entries, strict=False)), reverse=True)


def _facts(lexicon: "Lexicon", word: Word) -> tuple[dict[Entry, Facts], Facts]:
    """Of each entry that a word may be a form of, and of its being none."""
    is_stop, size = is_stop_word(word.form, lexicon.language), letters_worth(word.form)
    found: dict[Entry, Facts] = {}
    for pos in "nvarx":
        for source, bases in _bases(lexicon, word, pos):
            for form, entry in lexicon.entries(bases, pos):
                capitals = lexicon.arrays["capital"][lexicon.senses_of(entry)].tolist()
                own: Facts = {
                    source: 1,
                    pos: 1,
                    "log senses": math.log(len(capitals)),
                    f"stop word as {pos}": is_stop,
                    f"stop word's log senses as {pos}": is_stop * math.log(len(capitals)),
                    f"inflected {pos}": form != word.form,
                    f"{pos} after a short word": word.follows_short,
                    "capitals agree": word.has_capital and any(capitals),
                    "capital missing": not word.has_capital and all(capitals),
                }
                found.setdefault((form, pos, entry), own)
    return found, {
        "capital": looks_like_name(word, lexicon.language),
        "letters under 4": max(0, 4 - size),
        "stop word": is_stop,
        "stop word's letters under 8": is_stop * max(0, 8 - size),
    }


def _bases(lexicon: "Lexicon", word: Word, pos: str) -> Iterator[tuple[str, Sequence[str]]]:
    """The forms under which a word may be listed, by how they were found."""
    yield "lemma", [word.lemma, plain_verb(word.lemma, lexicon.language)]
    if not word.is_given:
        yield "as written", lexicon.inflections.bases(word.form, pos, strict=True)
    if pos == "v":
        if not word.is_given:  # a participle's lemma is often an adjective
            yield "lemma's lemma", [likely_lemma(word.lemma, lexicon.language)]
        yield "reflexive", reflexive_forms(word.lemma, lexicon.language)
    if not word.is_given and pos in "na":
        yield "stem", [word.form[:-cut] for cut in (1, 2) if len(word.form) - cut >= STEM]
