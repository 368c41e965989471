"""A document that comes as tokens, made into sentences and blocks."""

import re
from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from graphwsd.analysis.block import Block, Split, batches

LONGEST_UNMARKED = 300  # tokens, after which text with no sentence marks and no stop is cut anyway

_FINAL = re.compile(r"[.!?…。！？]+")
_CLOSING = {")", "]", "}", "”", "’", "»", "''", "-RRB-"}
_STRAIGHT = ('"', "'")
_SHORTENED = re.compile(r"[A-HJ-Z]|(?i:Mrs?|Ms|Dr|Prof|St|vs)")  # a full stop after these ends no sentence


class Token(Protocol):
    @property
    def word(self) -> str: ...

    @property
    def glued(self) -> bool:
        """Whether the file says that no space stands before it."""


T = TypeVar("T", bound=Token)


def sentences_in(tokens: Iterable[T]) -> Iterator[list[T]]:
    """One paragraph, split after each final punctuation mark and the quotes and brackets that close with it."""
    sentence: list[T] = []
    stop = ""  # the mark that may have ended the sentence
    quoting: set[str] = set()
    for token in tokens:
        word = token.word
        closes = word in _CLOSING or word in quoting or (token.glued and word in _STRAIGHT)
        is_final = _FINAL.fullmatch(word)
        if stop and not closes and not is_final:
            goes_on = token.glued and stop.isascii() or word in (",", ";", ":") or (stop != "." and word[0].islower())
            if not goes_on:
                yield sentence
                sentence = []
            stop = ""
        if len(sentence) == LONGEST_UNMARKED:
            yield sentence
            sentence = []
        if is_final and not (word == "." and sentence and _SHORTENED.fullmatch(sentence[-1].word)):
            stop = word
        elif word in _STRAIGHT and closes:
            quoting.discard(word)
        elif word == '"' or (word == "'" and not (sentence and sentence[-1].word.endswith("s"))):
            quoting.add(word)
        sentence.append(token)
    if sentence:
        yield sentence


def split_blocks(sentences: Iterable[Split], block: Block) -> Iterator[Block]:
    """Fill `block` and its followers, and give each sentence its start. One space counts after each."""
    start = 0
    for batch in batches(sentences, lambda sentence: len(sentence.tokens)):
        for sentence in batch:
            block.split.append(sentence._replace(start=start))
            block.size += len(sentence.tokens)
            start += len(sentence.text or sentence.spelled()[0]) + 1
        yield block
        block = block.following()
    if block.first:
        yield block
