"""From the parses of a passage's views back to the passage's own words."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from graphwsd.analysis.view import Parse, View

_MARK = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|\S[^\s<\[]*")


class _Token(NamedTuple):
    span: tuple[int, int]  # in the passage
    word: str
    lemma: str
    upos: str = "PUNCT"
    relation: str = "punct"
    number: int = -1  # in its view's parse, unless the parser was not shown it
    head: int = -1  # numbered in the same way


def restored(passage: str, views: Sequence[View], parses: Sequence[Parse]) -> Parse:
    """The parses as one. What no view shows becomes punctuation, so every letter is in exactly one word."""
    if len(views) == 1 and views[0].text == passage:
        return parses[0]
    sentences: list[list[_Token]] = [[]]
    end = 0
    for view, parse in zip(views, parses, strict=True):
        for first, last in parse.sentences:
            opens = bool(end)
            for number in range(first, last):
                a, b = parse.spans[number]
                span = max(end, view.starts[a]), view.ends[b - 1]
                if span[0] >= span[1] or passage[span[0] : span[1]].isspace():  # only the view has it
                    continue
                marks = list(_marks(passage, end, span[0]))
                if opens:
                    closing = list(takewhile(lambda mark: _closes(passage, mark), marks))
                    sentences[-1] += closing
                    sentences.append([])
                    marks, opens = marks[len(closing) :], False
                sentences[-1] += [*marks, _token(passage, span, parse, number)]
                end = span[1]
    sentences[-1] += _marks(passage, end, len(passage))
    return _joined(sentences)


def _token(passage: str, span: tuple[int, int], parse: Parse, number: int) -> _Token:
    word, shown, upos = passage[span[0] : span[1]], parse.words[number], parse.upos[number]
    if word != shown:
        if "-" not in shown:  # "gar-den", from the end of a line
            word = word.replace("- ", "").replace("-", "") or word
        if not any(map(str.isalnum, shown)):  # an entity such as &amp;
            upos = "PUNCT"
    return _Token(span, word, parse.lemmas[number], upos, parse.relations[number], number, number + parse.steps[number])


def _marks(passage: str, start: int, end: int) -> Iterator[_Token]:
    return (_Token(mark.span(), mark[0], mark[0].lower()) for mark in _MARK.finditer(passage, start, end))


def _closes(passage: str, mark: _Token) -> bool:
    """Whether a mark between two sentences belongs to the first: an end tag, a footnote, or what clings to it."""
    if mark.word[0] == "<":
        return mark.word.startswith(("</", "<sup"))
    return passage[mark.span[0] - 1] != " " or (mark.word[0], mark.word[-1]) == ("[", "]")


def _joined(sentences: list[list[_Token]]) -> Parse:
    """A token with no head in its sentence hangs from that sentence's root."""
    whole = Parse([], [], [], [], [], [], [])
    for tokens in filter(None, sentences):
        places = {token.number: at for at, token in enumerate(tokens) if token.number >= 0}
        root = next(
            (at for at in places.values() if tokens[at].head == tokens[at].number), min(places.values(), default=0)
        )
        whole.sentences.append((len(whole.words), len(whole.words) + len(tokens)))
        for at, token in enumerate(tokens):
            whole.words.append(token.word)
            whole.lemmas.append(token.lemma)
            whole.upos.append(token.upos)
            whole.steps.append(places.get(token.head, root) - at)
            whole.relations.append(token.relation)
            whole.spans.append(token.span)
    return whole
