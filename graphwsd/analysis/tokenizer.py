"""Text as tokens, lemmas and sentences, with no parser. Importing this module imports spaCy."""

import unicodedata
from collections.abc import Iterator
from typing import Any

from spacy.pipeline import Sentencizer

from graphwsd.analysis.cutting import Cutter
from graphwsd.analysis.mending import tag_by_spelling
from graphwsd.analysis.restoring import restored
from graphwsd.analysis.scripts import UNSPACED, characters
from graphwsd.analysis.view import Parse, Passage
from graphwsd.analysis.word_lists import likely_lemma, spacy_language

KEPT_STRINGS = 200_000
LONGEST_SENTENCE = 300  # tokens; text with no stops is cut into such lengths

_STOPS = {*Sentencizer.default_punct_chars, "…"}


class Tokenizer:
    """It stands in for a `Pipeline`. Words get no part of speech and no relation, and an unspaced script comes as
    single characters: the lexicon settles both later."""

    def __init__(self, language: str) -> None:
        self._language, self._nlp = language, _blank(language)
        self._cutter = Cutter(spacy_language(language), language, is_english=False)

    def run(self, passages: list[Passage]) -> list[Parse]:
        if len(self._nlp.vocab.strings) > KEPT_STRINGS:
            self._nlp = _blank(self._language)
        return list(map(self._passage, passages))

    def _passage(self, passage: Passage) -> Parse:
        text, whole, line_starts, spans = passage
        if spans is not None:
            return self._parse(text, spans, whole)
        views = self._cutter.views(text, line_starts, whole)
        return restored(text, views, [self._parse(view.text, self._spans(view.text), whole) for view in views])

    def _spans(self, text: str) -> list[tuple[int, int]]:
        tokens = [(token.text, token.idx) for token in self._nlp.tokenizer(text) if not token.is_space]
        if UNSPACED.search(text):
            return [span for word, start in tokens for span in characters(word, start)]
        return [(start, start + len(word)) for word, start in tokens]

    def _parse(self, text: str, spans: list[tuple[int, int]], whole: bool) -> Parse:
        words, size = [text[start:end] for start, end in spans], len(spans)
        lemmas = [likely_lemma(word, self._language) for word in words]
        firsts = [0] if whole else list(_sentence_starts(words, spans))
        sentences = list(zip(firsts, [*firsts[1:], size], strict=True)) if words else []
        return Parse(words, lemmas, list(map(tag_by_spelling, words)), [0] * size, [""] * size, spans, sentences)


def _blank(language: str) -> Any:
    """A language whose own tokenizer needs another package gets the multilingual one."""
    own = spacy_language(language)
    is_plain = own.default_config["nlp"]["tokenizer"]["@tokenizers"] == "spacy.Tokenizer.v1"
    return (own if is_plain else spacy_language("xx"))()


def _sentence_starts(words: list[str], spans: list[tuple[int, int]]) -> Iterator[int]:
    """A sentence ends with a stop and the marks that cling to it, unless a small letter follows."""
    yield (first := 0)
    stopped = False
    for at in range(1, len(words)):
        before, word, clings = words[at - 1], words[at], spans[at - 1][1] == spans[at][0]
        is_initial = before == "." and at > 1 and len(words[at - 2]) == 1 and words[at - 2].isupper()
        stopped = stopped or (_STOPS.issuperset(before) and not is_initial)
        closes = clings and not word[0].isalnum() and unicodedata.category(word[0]) not in ("Ps", "Pi")
        if at - first >= LONGEST_SENTENCE or (stopped and not (closes or word[0].islower() or word[0] in ",;")):
            yield (first := at)
        stopped = stopped and closes and word[0] not in ",;"
