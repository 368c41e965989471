"""What tagging returns."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from graphwsd.analysis.sentence import Sentence, word_spans


class Alternative(NamedTuple):
    sense: str
    confidence: float
    definition: str


class Evidence(NamedTuple):
    cue: str
    sense: str | None  # the sense that this cue favours; None if it speaks for "no sense fits"
    because: str


@dataclass(slots=True)
class Word:
    """A content word. Without a sense, `reason` says why."""

    text: str
    spans: list[tuple[int, int]]  # in the document
    tokens: tuple[int, ...]  # in the sentence
    lemma: str
    pos: str
    id: str = ""  # the instance id of the evaluation XML
    sense: str | None = None
    synset: str | None = None
    offset: str | None = None
    category: str | None = None
    definition: str | None = None
    ili: str | None = None  # the synset's interlingual index
    confidence: float | None = None
    reason: str | None = None
    alternatives: list[Alternative] | None = None
    evidence: list[Evidence] | None = None

    def reasons(self) -> list[str]:
        """The evidence in words: for this sense, or against it and for another."""
        return [
            f"for ({cue}): {because}"
            if sense == self.sense
            else f"against ({cue}, for {sense or 'no listed sense'}): {because}"
            for cue, sense, because in self.evidence or ()
        ]

    def nltk_synset(self) -> Any:
        """NLTK's `Synset`, or None if the word has no synset of WordNet 3.0's."""
        if not self.offset:
            return None
        from graphwsd.downloads.nltk_wordnet import synset_at

        return synset_at(self.offset)


@dataclass(slots=True)
class TaggedSentence:
    doc: str
    sentence: Sentence = field(repr=False)
    words: list[Word]

    @property
    def text(self) -> str:
        return self.sentence.text

    @property
    def start(self) -> int:
        """Where `text` starts in the document."""
        return self.sentence.start

    @property
    def foreign(self) -> str | None:
        """The code of the language that it seems to be in, if it was left untagged for not being English."""
        return self.sentence.foreign or None

    def place(self, word: Word) -> list[tuple[int, int]]:
        """A word's spans in `text`."""
        return word_spans(self.sentence, word.tokens)
