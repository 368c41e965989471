"""The one syntax model: every reader and parser gives these sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

CONTENT_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
UNTAGGED = "_"  # the part of speech of a word that no parser or file gave one


class Mark(NamedTuple):
    """What the input says about one word: that it is a target, and perhaps its lemma and senses."""

    tokens: tuple[int, ...]
    lemma: str = ""  # empty unless the input dictates it
    pos: str = ""  # n, v, a or r; empty unless the input dictates it
    senses: tuple[str, ...] = ()
    id: str = ""
    line: int = 0  # where the file says so, for error messages
    order: int = 0  # its place among the user's annotations, once it has one


@dataclass(slots=True)
class Sentence:
    """A sentence under Universal Dependencies. The lists hold one item a token."""

    text: str  # as the user wrote it
    start: int  # of `text` in its document
    spans: list[tuple[int, int]]  # in `text`
    words: list[str]  # with plain typography
    lemmas: list[str]  # in lower case
    upos: list[str]
    heads: list[int]  # counted from 0; -1 for a root or a token with no head
    relations: list[str]
    marks: list[Mark] = field(default_factory=list)
    only_marks: bool = False  # nothing but the marks is to be tagged
    given_parse: bool = False  # its lemmas and parts of speech are the user's, and not a guess of ours
    conllu: str = ""  # the lines that it was read from, if it came as CoNLL-U
    file_spans: Sequence[tuple[int, int]] = ()  # each token in its file, if `text` lacks the file's markup
    foreign: str = ""  # the language that its block seems to be in, where that keeps it from being tagged

    def leave_untagged(self, foreign: str) -> None:
        self.foreign, self.marks, self.only_marks = foreign, [], True


def as_read(sentence: Sentence) -> list[str]:
    """Its words as one would read them aloud.

    Tags and footnote marks, which are the punctuation that opens with a bracket, are left empty. A content word that
    is not spelled in letters alone, such as 70s or fishin', gives way to a lemma that is.
    """
    words = list(sentence.words)
    for at, word in enumerate(words):
        if not word.isalpha():
            if sentence.upos[at] == "PUNCT" and len(word) > 2 and word[0] in "<[":
                words[at] = ""
            elif sentence.upos[at] in CONTENT_POS and sentence.lemmas[at].isalpha():
                words[at] = sentence.lemmas[at]
    return words


def word_spans(sentence: Sentence, tokens: tuple[int, ...]) -> list[tuple[int, int]]:
    """Where a word is in the sentence's text. Neighbouring tokens make one span."""
    spans = [sentence.spans[tokens[0]]]
    for at in range(1, len(tokens)):
        start, end = sentence.spans[tokens[at]]
        spans.append((spans.pop()[0] if tokens[at] == tokens[at - 1] + 1 else start, end))
    return spans


def as_written(sentence: Sentence, tokens: tuple[int, ...]) -> tuple[str, list[tuple[int, int]]]:
    """A word's text, and where it is in the document."""
    if len(tokens) == 1 and not sentence.file_spans:  # as nearly all words are
        start, end = sentence.spans[tokens[0]]
        return sentence.text[start:end], [(sentence.start + start, sentence.start + end)]
    spans = word_spans(sentence, tokens)
    text = " ".join([sentence.text[start:end] for start, end in spans])
    if sentence.file_spans:
        return text, _spans_in_file(sentence, tokens)
    return text, [(sentence.start + start, sentence.start + end) for start, end in spans]


def _spans_in_file(sentence: Sentence, tokens: tuple[int, ...]) -> list[tuple[int, int]]:
    """Neighbouring tokens make one span unless markup stands between them."""
    spans = [sentence.file_spans[tokens[0]]]
    for before, token in pairwise(tokens):
        start, end = sentence.file_spans[token]
        gap = sentence.spans[token][0] - sentence.spans[before][1]
        spans.append((spans.pop()[0] if token == before + 1 and start - spans[-1][1] <= gap else start, end))
    return spans
