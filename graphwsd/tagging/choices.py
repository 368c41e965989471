"""From a method's scores to each word's answer and its confidence."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from graphwsd.analysis.batch import Batch
from graphwsd.analysis.readings import Target
from graphwsd.lexicon.lexicon import Lexicon
from graphwsd.records import Evidence
from graphwsd.tagging.methods import ONLY_SENSE, Scores
from graphwsd.tagging.no_sense import NO_SENSE

UNJUDGED = 0.98  # the most confidence that a word's only sense gets from a method that cannot tell whether it fits
DOUBTFUL = 0.1  # the chance of "no sense fits" from which an explanation gives it


class Choice(NamedTuple):
    """A target's senses and their probabilities. With no sense, the target's `reason` says why."""

    target: Target
    sense: int = -1
    confidence: float = 0.0
    senses: Sequence[int] = ()
    probabilities: Sequence[float] = ()
    step: str = ""
    explain: Callable[[], list[Evidence]] = list

    def ranked(self) -> list[tuple[int, float]]:
        return sorted(zip(self.senses, self.probabilities, strict=True), key=lambda item: -item[1])


def settled(lexicon: Lexicon, target: Target) -> Choice:
    """For a word that needs no scores: its sense is given, or it has only one."""
    cue, confidence = ("given", 1.0) if target.fixed else ("lexicon", min(target.probability, UNJUDGED))
    sense, because = target.fixed or (lexicon.only_sense[target.lemma], ONLY_SENSE)
    return Choice(
        target, sense, confidence, (sense,), (confidence,), cue, lambda: [Evidence(cue, lexicon.keys[sense], because)]
    )


def scored(batch: Batch, scores: Scores) -> Iterator[Choice]:
    """A sense's probability is that of the reading, of some sense's fitting, and of this one among them."""
    read = np.array([target.probability for target in batch.targets])
    no_sense = np.zeros(len(read)) if scores.no_sense is None else scores.no_sense
    joint = scores.probabilities * (read * (1 - no_sense))[batch.owners]
    if scores.no_sense is None:
        joint[(batch.total(batch.allowed * 1.0) == 1) & (joint > UNJUDGED)] = UNJUDGED
    else:
        no_sense = read * no_sense + [target.other_name for target in batch.targets]
    senses, probabilities, starts = batch.senses.tolist(), joint.tolist(), batch.starts.tolist()
    unlisted, keys = no_sense.tolist(), batch.lexicon.keys

    def explain(at: int, fits: bool) -> list[Evidence]:
        reasons = scores.explain(at) if fits else scores.explain_no_sense(at)
        if fits and unlisted[at] >= DOUBTFUL:
            reasons.append(("fit", None, f"the chance that no listed sense fits is {unlisted[at]:.2f}"))
        return [Evidence(cue, None if own is None else keys[senses[own]], because) for cue, own, because in reasons]

    for at, (target, best) in enumerate(zip(batch.targets, batch.best(scores.probabilities).tolist(), strict=True)):
        own, step = slice(starts[at], starts[at + 1]), scores.steps[at] if scores.steps else ""
        sense, confidence = senses[best], probabilities[best]
        if not confidence:
            target.reason = "no evidence"
            yield Choice(target)
            continue
        if unlisted[at] > confidence and not target.syntax.sentence.only_marks:  # a file's instance must get a sense
            sense, confidence, target.reason = -1, unlisted[at], NO_SENSE
        yield Choice(target, sense, confidence, senses[own], probabilities[own], step, partial(explain, at, sense >= 0))
