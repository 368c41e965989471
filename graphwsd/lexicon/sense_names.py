"""The ways in which people and other tools name a sense or a synset, and what to say when a name fits none."""

import re
from collections.abc import Iterable, Sequence
from textwrap import shorten
from typing import NamedTuple

from graphwsd.analysis.sentence import Mark, Sentence
from graphwsd.analysis.typography import entry_form
from graphwsd.lexicon.inflections import Inflections

LISTED = 12  # senses that a message lists
_LONGEST = 500  # characters of a name that are looked at
_POSITION = re.compile(r"\((?:a|p|ip)\)")  # where an adjective may stand
_SATELLITE_AS_HEAD = re.compile(r"%3(?=:\d\d:\d\d:[^:]+:\d\d$)")
_KEY_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_OFFSET = re.compile(r"(wn:|wn30[:-]|(?:eng|ili)-30-|omw-en-)?([nvasr]?)-?([0-9]{1,8})[-.]?([nvasr]?)")
_NUMBERED = re.compile(r"(.+?)\.([nvasr])\.([0-9]{2})(?:\.(.+))?")
_NLTK_OBJECT = re.compile(r"""(?:Synset|Lemma)\(['"](.+)['"]\)""")


class Entry(NamedTuple):
    """A sense of a word."""

    key: str
    lemma: str
    pos: str
    irregular: Sequence[str] = ()
    definition: str = ""


class SenseName(NamedTuple):
    """All that a name may stand for. A key that the lexicon has comes before any other reading."""

    written: str
    keys: tuple[str, ...]
    synset: str = ""  # a synset's own name, which comes before a word's numbers
    offsets: tuple[str, ...] = ()  # as in 02958343-n
    form: str = ""  # car, in car.n.01 and in car%1:06:00::
    pos: str = ""
    number: int = 0  # of that word's sense in WordNet, whose synset is meant
    satellite: bool = False  # that synset must be one
    member: str = ""  # auto, in car.n.01.auto

    def senses_among(self, found: Iterable[Entry]) -> list[Entry]:
        """What it names, out of the senses that have one of its keys and those of the synsets that it may be."""
        by_key = {entry.key: entry for entry in found}
        if exact := [by_key[key] for key in self.keys if key in by_key]:
            return exact[:1]
        return [entry for entry in by_key.values() if self.member in ("", entry.lemma)]

    def needs_word(self, senses: Sequence[Entry]) -> bool:
        """Whether these, its senses, are a whole synset."""
        return bool(senses) and not self.member and senses[0].key not in self.keys


def parse_name(written: str) -> SenseName:
    name = written[:_LONGEST].strip()
    plain = (found[1] if (found := _NLTK_OBJECT.fullmatch(name)) else name).lower()
    if "%" in plain:
        key = _POSITION.sub("", plain.removeprefix("wn:"))
        form, _, rest = key.partition("%")
        keys = dict.fromkeys([name, key, _SATELLITE_AS_HEAD.sub("%5", key)])
        return SenseName(name, tuple(keys), form=entry_form(form), pos=_KEY_POS.get(rest[:1], ""))
    if found := _OFFSET.fullmatch(plain):
        prefix, before, digits, after = found.groups()
        pos = (before + after).replace("s", "a")
        if (len(pos) == 1 and (prefix or len(digits) > 3)) or (not pos and len(digits) == 8):
            return SenseName(name, (name,), name, tuple(f"{digits:0>8}-{one}" for one in pos or "nvar"), pos=pos)
    if found := _NUMBERED.fullmatch(plain.removeprefix("wn:")):
        form, kind, number, member = found.groups("")
        form, pos = entry_form(form), kind.replace("s", "a")
        return SenseName(
            name, (name,), f"{form}.{kind}.{number}", (), form, pos, int(number), kind == "s", entry_form(member)
        )
    return SenseName(name, (name,), name)


def spellings_of(sentence: Sentence, mark: Mark) -> list[str]:
    """A marked word's lemma if the input gives one, then the word as written, then the parser's lemma."""
    own = ("_".join(column[token] for token in mark.tokens) for column in (sentence.words, sentence.lemmas))
    return [entry_form(spelling) for spelling in (mark.lemma, *own) if spelling]


def sense_of_word(senses: Sequence[Entry], spellings: Sequence[str], inflections: Inflections) -> Entry | None:
    """The sense that a word has in a synset. Of its spellings, the first that fits counts."""
    parts_of_speech = sorted({sense.pos for sense in senses})
    bases = [base for form in spellings for pos in parts_of_speech for base in inflections.phrase_bases(form, pos)]
    by_lemma = {_letters(sense.lemma): sense for sense in senses} | {sense.lemma: sense for sense in senses}
    return next(filter(None, (by_lemma.get(one) or by_lemma.get(_letters(one)) for one in (*spellings, *bases))), None)


def _letters(form: str) -> str:
    return re.sub("[_-]", "", form)


def refusal(lexicon: str, name: SenseName, senses: Sequence[Entry], word: str) -> str:
    """Why a name gives a word no sense. `senses` are what it does name."""
    if not senses:
        return f"{lexicon} has no sense {name.written[:100]!r}"
    words = shorten(", ".join(sense.lemma for sense in senses), 80, placeholder="...")
    return f"{word[:100]!r} has no sense in the synset {name.written!r}, whose words are {words}"


def listing(form: str, senses: Sequence[Entry], pos: str = "") -> str:
    """A word's keys with their definitions, a line each. Those of one part of speech come first."""
    shown = sorted(senses, key=lambda sense: sense.pos != pos)[:LISTED]
    width = max(len(sense.key) for sense in shown)
    lines = [f"  {sense.key:<{width}}  {shorten(sense.definition, 80, placeholder='...')}".rstrip() for sense in shown]
    if len(senses) > LISTED:
        lines.append(f"  and {len(senses) - LISTED} more, which `graphwsd senses {form}` shows")
    return "\n".join([f"{form} has:", *lines])
