"""Finds the words that a caller names: by spelling, by character span or by token index."""

import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from graphwsd.analysis.sentence import Sentence, as_written
from graphwsd.analysis.typography import plain_word
from graphwsd.errors import InputError
from graphwsd.records import TaggedSentence, Word
from graphwsd.tagging.engine import Fixed

Place = str | tuple[int, int] | int
Tokens = tuple[int, ...]


class Places:
    """The places in one parsed document. Only a caller who split it (`indexed`) can count its tokens."""

    def __init__(self, sentences: Sequence[Sentence], indexed: bool) -> None:
        self._sentences, self._indexed = sentences, indexed

    def fix(self, fixed: Mapping[Any, str]) -> Fixed:
        if not isinstance(fixed, Mapping) or not all(isinstance(key, str) for key in fixed.values()):
            raise InputError('Pass `fixed` as a dict from words to sense keys, like {"bank": "bank%1:17:01::"}.')
        given: dict[int, list[tuple[Tokens, str]]] = {}
        # The engine lets the later of two overlapping places stand: a span beats a word, and a phrase its parts.
        for place in sorted(fixed, key=lambda place: (0, len(place)) if isinstance(place, str) else (1, 0)):
            found = list(self._find(place))
            if not found:
                raise self._absent(place)
            for number, tokens in found:
                given.setdefault(id(self._sentences[number]), []).append((tokens, fixed[place]))
        return lambda sentence: given.get(id(sentence), ())

    def keep_only(self, place: Place, tagged: Sequence[TaggedSentence]) -> None:
        """Drop every word that does not touch the place."""
        named: dict[int, list[Tokens]] = {}
        for number, tokens in self._find(place):
            named.setdefault(number, []).append(tokens)
        lemma = _spelling(place) if isinstance(place, str) else None
        for number, one in enumerate(tagged):
            own = named.get(number, [])
            touched = set().union(*own)
            words = [word for word in one.words if touched.intersection(word.tokens) or _spelling(word.lemma) == lemma]
            taken = {token for word in words for token in word.tokens}
            words += [_function_word(one.sentence, tokens) for tokens in own if taken.isdisjoint(tokens)]
            one.words = sorted(words, key=lambda word: word.tokens)
        if not any(one.words for one in tagged):
            raise self._absent(place)

    def _find(self, place: Place) -> Iterator[tuple[int, Tokens]]:
        """Each occurrence: its sentence's number, and its tokens."""
        if isinstance(place, str):
            for number, sentence in enumerate(self._sentences):
                yield from ((number, tokens) for tokens in _spelled(sentence, _spelling(place)))
            return
        start, end = self._span(place)
        for number, sentence in enumerate(self._sentences):
            spans = [(sentence.start + a, sentence.start + b) for a, b in sentence.spans]
            if tokens := tuple(at for at, (a, b) in enumerate(spans) if max(a, start) < min(b, end)):
                yield number, tokens

    def _span(self, place: Any) -> tuple[int, int]:
        try:
            if self._indexed and not isinstance(place, tuple | list):
                spans = [(one.start + a, one.start + b) for one in self._sentences for a, b in one.spans]
                return spans[operator.index(place)]
            start, end = map(operator.index, place)
        except IndexError:
            raise InputError(f"There is no token {place}: the {len(spans)} tokens are counted from 0.") from None
        except (TypeError, ValueError):
            other = "a token's index" if self._indexed else "its characters, like (4, 8)"
            raise InputError(f'{place!r} names no word. Give the word, like "bank", or {other}.') from None
        return start, end

    @staticmethod
    def _absent(place: Place) -> InputError:
        if isinstance(place, str):
            return InputError(f"The word {place!r} is not in the text. Give it as written, or by its place.")
        return InputError(f"No word of the text is at {place}. A span is (start, end), in characters from 0.")


def _spelling(word: str) -> str:
    return re.sub(r"[\s_-]+", " ", plain_word(word).lower()).strip()


def _spelled(sentence: Sentence, name: str) -> Iterator[Tokens]:
    """Runs of tokens that spell the name, each as written or as its lemma, and split phrasal verbs."""
    forms = [{_spelling(word), _spelling(lemma)} for word, lemma in zip(sentence.words, sentence.lemmas, strict=True)]
    for first in range(len(forms)):
        rests = {name}
        for last in range(first, len(forms)):
            own = forms[last] - {""} if last == first else forms[last]  # a hyphen spells nothing
            rests = {rest[len(form) :].lstrip() for rest in rests for form in own if rest.startswith(form)}
            if "" in rests:
                gaps = sum(sentence.spans[at][1] < sentence.spans[at + 1][0] for at in range(first, last))
                if gaps <= name.count(" "):  # "into" is not "in to"
                    yield tuple(range(first, last + 1))
            if "" in rests or not rests:
                break
        verb = sentence.heads[first]
        is_split = sentence.relations[first] == "compound:prt" and 0 <= verb < first - 1
        if is_split and any(f"{a} {b}" == name for a in forms[verb] for b in forms[first]):
            yield verb, first


def _function_word(sentence: Sentence, tokens: Tokens) -> Word:
    lemma = "_".join(sentence.lemmas[token] for token in tokens)
    return Word(*as_written(sentence, tokens), tokens, lemma, "", reason="not a content word")
