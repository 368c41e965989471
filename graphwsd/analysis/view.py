"""A passage rewritten for the parser, each character of which knows what it stands for."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

SENTENCE_END = "\u2029"  # in a view's text, where "\n" is a line break that may or may not end a sentence

Edit = tuple[int, int, str]  # a span of a view's text, and what takes its place

_LETTERS = re.compile(r"[^\W\d_]*")
_NEXT_WORD = re.compile(r"\s?([^\W\d_]*)")


class Passage(NamedTuple):
    """A text in plain typography, to be parsed."""

    text: str
    whole: bool  # it is exactly one sentence
    line_starts: Sequence[int] = ()
    spans: list[tuple[int, int]] | None = None  # of its tokens, if it is already split


class Parse(NamedTuple):
    """A parsed passage in spaCy's own labels, with nothing that refers to spaCy's memory."""

    words: list[str]
    lemmas: list[str]
    upos: list[str]
    steps: list[int]  # from each token to its head
    relations: list[str]
    spans: list[tuple[int, int]]
    sentences: list[tuple[int, int]]  # in tokens


class View(NamedTuple):
    """What the parser is shown. Its character i stands for `passage[starts[i]:ends[i]]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def of(cls, passage: str) -> "View":
        return cls(passage, range(len(passage)), range(1, len(passage) + 1))

    def edited(self, edits: Iterable[Edit]) -> "View":
        """The edits come in order. One that overlaps an earlier one is left out."""
        parts, made, at = [], [], 0
        for start, end, new in edits:
            if start >= at:
                parts += [self.text[at:start], new]
                made.append((start, end, len(new)))
                at = end
        if not made:
            return self
        text = "".join([*parts, self.text[at:]])
        if not (resized := [(start, end, size) for start, end, size in made if size != end - start]):
            return View(text, self.starts, self.ends)
        starts, ends, at = list[int](), list[int](), 0
        for start, end, size in resized:
            last = self.ends[end - 1] if end else 0
            starts += [*self.starts[at:start], *[self.starts[start] if start < end else last] * size]
            ends += [*self.ends[at:start], *[last] * size]
            at = end
        return View(text, [*starts, *self.starts[at:]], [*ends, *self.ends[at:]])

    def rewritten(self, pattern: re.Pattern[str], rule: Callable[[re.Match[str]], Iterable[Edit]]) -> "View":
        """The view with the edits that a rule gives for each match."""
        if not (first := pattern.search(self.text)):
            return self
        return self.edited(edit for found in pattern.finditer(self.text, first.start()) for edit in rule(found))

    def part(self, start: int, end: int) -> "View":
        return View(self.text[start:end], self.starts[start:end], self.ends[start:end])


def letters_before(text: str, at: int) -> str:
    """The letters that end at `at`, up to the length of a long word."""
    found = _LETTERS.match(text[max(0, at - 40) : at][::-1])
    return found[0][::-1] if found else ""


def word_before(text: str, at: int) -> str:
    """The previous word in lower case, if at most a space stands between."""
    return letters_before(text, at - text[at - 1 : at].isspace()).lower()


def word_after(text: str, at: int) -> str:
    """The next word as written, if at most a space stands between."""
    found = _NEXT_WORD.match(text, at, at + 40)
    return found[1] if found else ""
