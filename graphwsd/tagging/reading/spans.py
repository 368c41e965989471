"""A span is a token, or several that spell a multiword. This lists a sentence's spans, each with all its readings."""

from collections import Counter
from collections.abc import Container, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from graphwsd.analysis.english import words as english
from graphwsd.analysis.readings import Reading
from graphwsd.analysis.rules import Rules
from graphwsd.analysis.sentence import CONTENT_POS
from graphwsd.analysis.syntax import Syntax
from graphwsd.lexicon.lexicon import Lexicon

# The kinds of reading. A noun is "proper" where only its senses with a capital are meant.
KINDS = ("n", "v", "a", "r", "proper")
PROPER = KINDS.index("proper")


class Option(NamedTuple):
    """One reading of a span, and what the parse says of it."""

    form: str
    pos: str
    entry: int
    kind: int
    as_written: bool
    parsers_lemma: bool
    parsers_pos: bool  # for a multiword: whether the parse holds it together
    contested: bool  # it is a multiword, or the token has another lemma of this part of speech


class Token(NamedTuple):
    """What is the same wherever a word has one lemma and tag."""

    lemma: str  # the parser's
    forms: tuple[str, ...]  # itself in lower case, and all that it may stand for
    options: list[Option]
    may_be_content: bool
    opens: bool  # whether a multiword may start with it
    codes: tuple[int, ...]  # of the word, its ending, its shape and its tag


class Span(NamedTuple):
    tokens: tuple[int, ...]
    options: list[Option]


class Spans(NamedTuple):
    """One sentence's. Those of one token come first."""

    syntax: Syntax
    tokens: list[Token]
    spans: list[Span]

    def contested(self) -> list[Reading]:
        return [Reading(span.tokens, *one[:3]) for span in self.spans for one in span.options if one.contested]


@lru_cache(maxsize=1000)
def code(label: str) -> int:
    return crc32(label.encode())


def word_code(word: str, tag: str) -> int:
    return crc32(f"{word.lower()} {tag}".encode())


def _shape(word: str) -> int:
    """0 for lower case, 1 for a first capital, and higher for other shapes."""
    if not any(map(str.isalpha, word)):
        return 2 + any(map(str.isdigit, word))
    case = 0 if word.islower() else 1 if word.istitle() else 4 if word.isupper() else 5
    return case + 6 * (not word.isalpha()) + 12 * (len(word) < 3)


class SpanFinder:
    def __init__(self, lexicon: Lexicon, rules: Rules, function_words: Container[int]) -> None:
        """`function_words` has the `word_code` of those that are never content words. They get no span."""
        self._lexicon, self._rules, self._function_words = lexicon, rules, function_words
        self._token = lru_cache(maxsize=50_000)(self._find_token)

    def find(self, syntax: Syntax) -> Spans:
        sentence, multiwords = syntax.sentence, self._rules.multiwords
        tokens = list(map(self._token, sentence.words, sentence.lemmas, sentence.upos))
        spans = [Span((at,), token.options) for at, token in enumerate(tokens) if token.may_be_content]
        forms, runs = [token.forms for token in tokens], dict[tuple[int, ...], list[Option]]()
        found = [one for at, token in enumerate(tokens) if token.opens for one in multiwords.at(syntax, at, forms)]
        for reading in dict.fromkeys(found + self._hyphenated(syntax, forms)):
            run, form, pos, entry = reading
            as_written = "".join(forms[at][0] for at in run) == form.replace("_", "")
            inflects_verb = pos == "v" and form.startswith(sentence.lemmas[run[0]])
            holds = self._rules.holds_together(syntax, reading, counted=False)
            runs.setdefault(run, []).extend(
                Option(form, pos, entry, kind, as_written, inflects_verb, holds, True)
                for kind in self._kinds(entry, pos)
            )
        return Spans(syntax, tokens, spans + [Span(*item) for item in runs.items()])

    def _hyphenated(self, syntax: Syntax, forms: Sequence[Sequence[str]]) -> list[Reading]:
        """Words that the lexicon writes without their hyphen, such as re-enter and non-profit."""
        if "-" not in syntax.sentence.words:
            return []
        spans = syntax.sentence.spans
        return [
            Reading((at - 1, at, at + 1), *entry)
            for at in range(1, len(forms) - 1)
            if forms[at][0] == "-" and spans[at - 1][1] + 1 == spans[at + 1][0]
            for ending in forms[at + 1]
            for entry in self._rules.multiwords.spelled(forms[at - 1][0] + ending)
        ]

    def _kinds(self, entry: int, pos: str) -> list[int]:
        if pos != "n":
            return [KINDS.index(pos if pos in KINDS else "n")]
        senses = slice(*self._lexicon.first_sense[entry : entry + 2])
        capital = self._lexicon.arrays["capital"][senses][~self._lexicon.hidden[senses]].tolist()
        return [0] * (False in capital) + [PROPER] * (True in capital)

    def _find_token(self, word: str, lemma: str, tag: str) -> Token:
        lowered, lemma = word.lower(), lemma.replace(" ", "_")
        entries = self._entries(lowered, lemma)
        if not (entries or lowered.isascii()):
            entries = self._entries(english.unaccented(lowered), english.unaccented(lemma))
        rivals, parsers = Counter(pos for _, pos in entries.values()), CONTENT_POS.get(tag, "v" * (tag == "AUX"))
        options = [
            Option(form, pos, entry, kind, form == lowered, form == lemma, pos == parsers, rivals[pos] > 1)
            for entry, (form, pos) in entries.items()
            for kind in self._kinds(entry, pos)
        ]
        is_word = tag not in ("PUNCT", "SPACE") and (bool(options) or any(map(str.isalpha, word)))
        forms = tuple(dict.fromkeys([lowered, lemma, *(one.form for one in options if tag in CONTENT_POS)]))
        return Token(
            lemma,
            forms,
            options,
            is_word and word_code(word, tag) not in self._function_words,
            not self._rules.multiwords.openings.isdisjoint(forms),
            (crc32(lowered.encode()), crc32(lowered[-3:].encode()), _shape(word), code(tag)),
        )

    def _entries(self, word: str, lemma: str) -> dict[int, tuple[str, str]]:
        lexicon = self._lexicon
        return {
            entry: (form, pos)
            for pos in "nvar"
            for form, entry in lexicon.entries(dict.fromkeys([lemma, *lexicon.inflections.bases(word, pos)]), pos)
        }
