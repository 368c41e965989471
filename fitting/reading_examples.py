"""Turns text with known readings into examples for the network that chooses readings."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fitting.gold_readings import Gold, Passage
from graphwsd.analysis.block import Block, batches
from graphwsd.analysis.english.words import is_auxiliary
from graphwsd.analysis.parser import Parser
from graphwsd.analysis.rules import Rules
from graphwsd.analysis.sentence import Sentence
from graphwsd.analysis.syntax import Syntax
from graphwsd.analysis.typography import unhyphenated
from graphwsd.arrays import Arrays
from graphwsd.encoder.contexts import span_vectors
from graphwsd.model.opened import Model
from graphwsd.tagging.reading.features import Evidence, Inputs
from graphwsd.tagging.reading.network import OTHERS
from graphwsd.tagging.reading.spans import PROPER, Option, Span, SpanFinder, word_code

Label = tuple[list[bool], list[str]]  # which of a span's options are right, and which of OTHERS
# The categories in which a lexicon's proper noun may be the name that SemCor did not look up.
_NAMED = {"location": ("noun.location", "noun.object"), "group": ("noun.group", "noun.location"), "person": ()}


class Examples(NamedTuple):
    """Several answers may be right, where a corpus does not tell them apart."""

    inputs: Inputs
    right_options: np.ndarray
    right_others: np.ndarray
    weights: np.ndarray  # how much each span counts
    words: np.ndarray  # each span's `word_code`, or 0 for several tokens


class Labeller:
    def __init__(self, model: Model, counts: Arrays) -> None:
        self._model, self._lexicon, self._parser = model, model.lexicon, Parser()
        self._finder = SpanFinder(model.lexicon, Rules(model.lexicon, counts), ())
        self._evidence = Evidence(model.lexicon, model.files["definitions"]["mapped"])

    def examples(self, passages: Sequence[Passage], counts: Arrays, weight: float = 1) -> Iterator[Examples]:
        """`counts` must leave these passages out."""
        for group in batches(passages, lambda passage: len(passage.text) // 25):
            blocks = (Block("", "", text=passage.text, size=len(passage.text) // 5) for passage in group)
            sentences, labels, words = [], [], []
            for passage, parsed in zip(group, self._parser.parse_blocks(blocks), strict=True):
                for sentence in parsed:
                    found = self._finder.find(Syntax(sentence))
                    own = [(span, label) for span in found.spans if (label := self._label(passage, sentence, span))]
                    sentences.append(found._replace(spans=[span for span, _ in own]))
                    labels += [label for _, label in own]
                    for at, *more in (span.tokens for span, _ in own):
                        words.append(0 if more else word_code(sentence.words[at], sentence.upos[at]))
            asked = [(one.syntax.sentence, [span.tokens for span in one.spans]) for one in sentences]
            inputs = self._evidence.inputs(sentences, span_vectors(self._model.encoder, asked, None), counts, counts)
            yield Examples(
                Inputs(*(part.astype(np.float16 if part.dtype.kind == "f" else np.int32) for part in inputs)),
                np.array([right for options, _ in labels for right in options], bool),
                np.array([[name in others for name in OTHERS] for _, others in labels]),
                np.full(len(words), weight, np.float32),
                np.array(words),
            )

    def _label(self, passage: Passage, sentence: Sentence, span: Span) -> Label | None:
        """None where the corpus does not say."""
        tokens, options = span
        start, end = sentence.start + sentence.spans[tokens[0]][0], sentence.start + sentence.spans[tokens[-1]][1]
        place = bisect_right(passage.golds, start, key=lambda gold: gold.end)
        if place == len(passage.golds) or (gold := passage.golds[place]).start >= end:
            return None
        exact, inside = (gold.start, gold.end) == (start, end), gold.start <= start and end <= gold.end
        wrong = [False] * len(options)
        if len(tokens) > 1:
            if gold.kind == "word" and gold.start == start and any(right := self._as_word(gold, options)):
                return right, []
            if any(right := [(one.form, one.pos) == (gold.phrasal, "v") for one in options]):
                return right, []
            if tokens[-1] - tokens[0] >= len(tokens):  # SemCor seldom joins a particle that stands apart
                return None if passage.marks_multiwords else (wrong, ["none"])
            if exact and gold.kind == "name" and any(right := [one.kind == PROPER for one in options]):
                return right, ["none"] * (gold.pos == "person")
            is_apart = not inside or gold.kind == "name" or (exact and gold.kind == "none")
            return (wrong, ["none"]) if is_apart and passage.marks_multiwords else None
        at = tokens[0]
        if gold.kind == "name" and inside:
            if not sentence.words[at][0].isupper() and not exact:  # as "of" or "van" in a longer name
                return wrong, ["none", "name"]
            may_be_listed = exact and not (gold.pos == "" and self._in_longer_name(passage, place))
            right = [may_be_listed and self._is_named(one, gold.pos) for one in options]
            is_place = any(own and self._is_place(one) for one, own in zip(options, right, strict=True))
            return right, ["name"] * (not is_place)
        if not exact or gold.kind == "unknown":
            return None
        # Numbers, "not" and the auxiliaries "have to" and "going to" are no content words here, whatever a corpus says.
        is_left_out = sentence.upos[at] == "NUM" or sentence.lemmas[at] == "not"
        if gold.kind == "none" or is_left_out or (sentence.upos[at] == "VERB" and is_auxiliary(sentence, at)):
            return wrong, ["none"]
        if any(right := self._as_word(gold, options)):
            return right, []
        if gold.key or self._lexicon.entries([gold.lemma], gold.pos):
            return None
        # A lexicon may list a modifier or a gerund under another part of speech than a treebank's.
        may_differ = gold.pos in "ar" or gold.lemma.endswith("ing")
        return [may_differ and one.kind != PROPER for one in options], [gold.pos]

    def _as_word(self, gold: Gold, options: Sequence[Option]) -> list[bool]:
        sense = self._lexicon.sense_ids.get(gold.key)
        capital = None if sense is None else self._lexicon.arrays["capital"][sense]
        lemma = unhyphenated(gold.lemma)
        right = [(unhyphenated(one.form), one.pos) == (lemma, gold.pos) for one in options]
        fitting = [own and (one.kind == PROPER) == bool(capital) for one, own in zip(options, right, strict=True)]
        return fitting if any(fitting) and capital is not None else right

    def _in_longer_name(self, passage: Passage, place: int) -> bool:
        return any(
            gold.kind == "name"
            for gold in passage.golds[max(place - 1, 0) : place] + passage.golds[place + 1 : place + 2]
        )

    def _is_place(self, option: Option) -> bool:
        """A name that is first of all a place in the lexicon nearly always means that place."""
        return self._lexicon.describe(self._lexicon.senses_of(option.entry)[0]).category == "noun.location"

    def _is_named(self, option: Option, kind: str) -> bool:
        if option.kind != PROPER or kind not in _NAMED:
            return option.kind == PROPER
        senses = (s for s in self._lexicon.senses_of(option.entry) if self._lexicon.arrays["capital"][s])
        return any(self._lexicon.describe(sense).category in _NAMED[kind] for sense in senses)
