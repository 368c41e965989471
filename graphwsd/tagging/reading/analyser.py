"""Finds each sentence's words: as its file marks them, by rule, by looking them up, or by the learned choice."""

from collections.abc import Sequence

import numpy as np

from graphwsd.analysis.batch import Kept
from graphwsd.analysis.lookup import Lookup
from graphwsd.analysis.readings import Analysis, Target
from graphwsd.analysis.rules import Rules
from graphwsd.analysis.sentence import UNTAGGED, Mark, Sentence
from graphwsd.analysis.syntax import Syntax
from graphwsd.graph.sources import MODERN
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.model.manifest import EXAMPLES
from graphwsd.model.opened import Model
from graphwsd.tagging.reading.choice import LearnedChoice


def hidden_senses(model: Model, without: str | None) -> np.ndarray:
    """Those of the extension that is left out, and those of `modern` for each word that the user added senses to."""
    lexicon, has_ours = model.lexicon, EXAMPLES + MODERN in model.files  # a user's own of that name has no examples
    left_out, ours = lexicon.added_by(without or ""), lexicon.added_by(MODERN if has_ours else "")
    users = lexicon.added_by() & ~ours & ~left_out
    return left_out | (ours & np.isin(lexicon.lemma_of, lexicon.lemma_of[users])) if users.any() else left_out


class Analyser:
    def __init__(self, model: Model, lexicon: Lexicon, encodes: bool) -> None:
        """`lexicon` is the model's, less any hidden senses. The encoder has a say only if the method `encodes`."""
        self.lexicon, self._rules = lexicon, Rules(lexicon, model.files["entries"])
        self._lookup = Lookup(lexicon, self._rules.multiwords)
        weights = model.files.get("readings" if encodes else "plain_readings")
        self._learned = LearnedChoice(model, lexicon, self._rules, weights) if weights else None

    def analyse(self, parses: Sequence[Syntax], given: Sequence[list[Target]], kept: Kept | None) -> list[Analysis]:
        """`given` has each sentence's words whose sense is settled."""
        learned: dict[int, Analysis] = {}
        free = [at for at, one in enumerate(parses) if _is_ours_to_read(one.sentence)]
        if self._learned and free:
            found = self._learned.analyse([parses[at] for at in free], [given[at] for at in free], kept)
            learned = dict(zip(free, found, strict=True))
        return [learned.get(at) or self._as_given(parses[at], own) for at, own in enumerate(given)]

    def _as_given(self, syntax: Syntax, given: list[Target]) -> Analysis:
        if not syntax.sentence.only_marks:
            if UNTAGGED in syntax.sentence.upos:
                given = given + self._lookup.targets(syntax, {token for target in given for token in target.tokens})
            return self._rules.analyse(syntax, given)
        settled, marks = {target.tokens: target for target in given}, syntax.sentence.marks
        targets = [
            settled.pop(mark.tokens) if mark.tokens in settled else self._of_mark(syntax, mark) for mark in marks
        ]
        for target, mark in zip(targets, marks, strict=True):
            target.id = mark.id
        return Analysis(syntax, [], targets)

    def _of_mark(self, syntax: Syntax, mark: Mark) -> Target:
        is_untagged = not mark.pos and syntax.sentence.upos[mark.tokens[0]] == UNTAGGED
        if is_untagged and (guess := self._lookup.target(syntax, mark.tokens, is_marked=True)):
            if not (mark.lemma or guess.reason):
                return guess
            mark = mark._replace(pos=guess.pos)
        return self._rules.of_mark(syntax, mark)


def _is_ours_to_read(sentence: Sentence) -> bool:
    """Whether a pipeline of ours tagged it, and nothing says which of its words to tag."""
    return not (sentence.only_marks or sentence.given_parse or UNTAGGED in sentence.upos)
