"""A passage cut into the words and sentences that a reader sees, for the parser to work on."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from graphwsd.analysis.english import capitals, hyphenation, spelling
from graphwsd.analysis.english.vocabulary import FUNCTION_WORDS, Vocabulary
from graphwsd.analysis.glue import unglued
from graphwsd.analysis.lines import with_sentence_ends
from graphwsd.analysis.markup import without_markup
from graphwsd.analysis.view import SENTENCE_END, Edit, View, letters_before, word_after
from graphwsd.analysis.word_lists import listed_lemma

_SPACES = re.compile(r"\s{2,}|^\s|\s$")
_PIECE = re.compile(f"[^{SENTENCE_END}]+")


class Cutter:
    def __init__(self, nlp: Any, language: str, is_english: bool) -> None:
        """`is_english` is for the one pipeline whose lists of words the rules of English were written for."""
        self._language = language
        self._english = Vocabulary(nlp) if is_english else None
        self._function_words = FUNCTION_WORDS if is_english else nlp.Defaults.stop_words
        if is_english:
            spelling.keep_words_whole(nlp.tokenizer)

    def views(self, passage: str, line_starts: Sequence[int], whole: bool) -> list[View]:
        """The stretches of a passage that are parsed apart. A passage that is one `whole` sentence has one at most."""
        english = self._english
        lined = View.of(passage).edited(self._line_breaks(passage, line_starts))
        view = without_markup(lined, self._function_words)
        if view is not lined:
            view = view.rewritten(_SPACES, _one_space)
        if english:
            view = hyphenation.dehyphenated(view, english)
        view = with_sentence_ends(view, self._function_words)
        text = view.text.replace("\n", " ")
        view = view._replace(text=text.replace(SENTENCE_END, " ") if whole else text)
        view = unglued(view, self._function_words, english.is_word if english else lambda word: False)
        if english:
            view = spelling.respelled(capitals.unstressed(view, english), english)
        if "  " in view.text or view.text != view.text.strip() or SENTENCE_END in view.text:
            view = view.rewritten(_SPACES, _one_space)
        views = [view.part(*piece.span()) for piece in _PIECE.finditer(view.text)]
        is_list = len(views) > 1
        return [capitals.in_sentence_case(one, english, is_list) for one in views] if english else views

    def _line_breaks(self, passage: str, line_starts: Sequence[int]) -> Iterator[Edit]:
        """English has rules for a hyphen at a line's end. Elsewhere it goes if the word is listed without it."""
        for at in line_starts:
            if self._english or passage[at - 1] == " ":
                yield at - (passage[at - 1] == " "), at, "\n"
            elif listed_lemma(letters_before(passage, at - 1) + word_after(passage, at), self._language):
                yield at - 1, at, ""


def _one_space(found: re.Match[str]) -> Iterator[Edit]:
    """The strongest of several spaces, or none at either end."""
    at_edge = found.start() == 0 or found.end() == len(found.string)
    yield *found.span(), "" if at_edge else next(space for space in (SENTENCE_END, "\n", " ") if space in found[0])
