"""Punctuation that was typed against a word, where spaCy would leave the two as one token."""

import re
from collections.abc import Callable, Container, Iterator

from graphwsd.analysis.markup import in_address
from graphwsd.analysis.view import Edit, View, letters_before, word_after

_GLUE = re.compile(
    r"""[-—–―,;:!?./()\[\]](?:
        (?<=-)-+ | (?<=[—―])[—―]* | (?<=–) | (?<![^\s"'(]-)(?<=-)(?=\w) | (?<=\w-)(?=["')\].!?]|$)
      | (?<=[,;:!?.])["']?(?=\w) | (?<=[)\]])(?=\w) | (?<=\S[(\[])(?=\w) | (?<=/))""",
    re.VERBOSE,
)
_MORE_OF_A_NAME = re.compile(r"\w*(?:[(/_@=]|\.\w)")  # of a file, a function or an address
_CLOSING_DASH = re.compile(r"[^-.]{1,80}\w--")


def unglued(view: View, function_words: Container[str], is_word: Callable[[str], bool]) -> View:
    """The view with the spaces that the writer left out."""

    def spaces(found: re.Match[str]) -> Iterator[Edit]:
        for at in _cuts(found, function_words, is_word):
            if found.string[at - 1 : at].strip() and found.string[at : at + 1].strip():
                yield at, at, " "

    return view.rewritten(_GLUE, spaces)


def _cuts(found: re.Match[str], function_words: Container[str], is_word: Callable[[str], bool]) -> tuple[int, ...]:
    text, (start, end), mark = found.string, found.span(), found[0]
    left = letters_before(text, start)
    right = word_after(text, end) if text[end : end + 1].isalpha() else ""
    before, outside = text[start - 1 : start] or " ", text[start - len(left) - 1 : start - len(left)]
    if not (left or right) or (mark[0] not in "—―" and in_address(text, start)):
        return ()
    if mark[0] in "-—–―":
        if mark == "-":  # "-kettle" starts with a dash, but "-rf" is an option
            cut = is_word(left) or (len(right) > 2 and is_word(right))
        elif mark == "--" and before == " " and right.islower():
            cut = right in function_words or bool(_CLOSING_DASH.match(text, end))
        else:
            cut = not (mark == "–" and left and right)
        return (start, end) if cut else ()
    if mark in "([":
        return (start,) if (len(left) > 2 and outside not in ("_", ".")) or before in ".,;:!?" else ()
    if mark in ")]":
        return (end,) if len(right) > 2 or right in function_words else ()
    if len(mark) == 2:  # with a quote, which opens in `said,"Go` and closes in `go,"she`
        return (start + 1,) if right[:1].isupper() and mark[0] in ",:" else (end,) if len(left) > 1 else ()
    if mark == ",":
        return (end,)
    if mark in ";!?":  # but not ";P", or the query of an address
        return (end,) if (left or len(right) > 1) and not text.startswith("=", end + len(right)) else ()
    if outside in ("/", ".", "_") or _MORE_OF_A_NAME.match(text, end) or before in ":/.":
        return ()
    if mark == ":":
        return (end,) if len(left) > 2 and not right else ()
    if mark == "/":  # spaCy cuts between two words itself
        return (start, end) if not (left and right) and len(left + right) > 2 and is_word(left + right) else ()
    if not right:
        return (end,) if len(left) > 3 and is_word(left) else ()
    opens = right.lower() in function_words  # a sentence, which "path" in os.path is unlikely to do
    if not left:
        return (end,) if before in ")]\"'" and (opens or right.istitle()) else ()
    return (
        (end,) if len(left) > 2 and is_word(left) and (opens or left.endswith(("ed", "ly")) and is_word(right)) else ()
    )
