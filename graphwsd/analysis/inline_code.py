"""A command, a file name or an address inside a sentence. It is parsed as a name would be, and never tagged."""

from bisect import bisect_right
from collections.abc import Sequence

from graphwsd.analysis.sentence import Sentence

Spans = Sequence[tuple[int, int]]


def disguised(text: str, code: Spans) -> str:
    """The text with a made-up name of the same length in each span."""
    parts, at = [], 0
    for start, end in code:
        parts += [text[at:start], "X".ljust(end - start, "x")]
        at = end
    return "".join([*parts, text[at:]])


def set_aside(sentence: Sentence, code: Spans, start: int) -> None:
    """Give the tokens of those names their own spelling again, as markup. `code` counts the sentence from `start`."""
    for token, (a, b) in enumerate(sentence.spans):
        at = bisect_right(code, start + a, key=lambda span: span[1])
        if at < len(code) and code[at][0] < start + b:
            sentence.words[token] = f"`{sentence.text[a:b]}`"  # with its backticks, it can be no part of a multiword
            sentence.lemmas[token], sentence.upos[token] = sentence.words[token].lower(), "PUNCT"
