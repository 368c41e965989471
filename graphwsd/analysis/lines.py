"""Which line breaks end a sentence: those of lists and headings, but not those of wrapped prose."""

import re
from collections.abc import Container, Iterator
from itertools import accumulate, groupby

from graphwsd.analysis.view import SENTENCE_END, Edit, View, word_after

_BULLET = re.compile(r"[•◦▪▫‣●○■□·►] ?|#{1,6} |(?:[-*+–—]|\(?[0-9]{1,2}[.)]|\(?[a-z]\)) (?:\[[ x]\] )?|-(?=[^\W\d]{3})")
_SURE_BULLETS = tuple("•◦▪▫‣●○■□►#")
_STOP = re.compile(r"""[.!?:]["')]*$""")
_INNER_STOP = re.compile(r"""[a-z]{3}[.!?]["')]* """)
_RULE = re.compile(r"[-=*_~ ]{3,}")
_ITEM_WORDS = 5  # the most in an item that has neither a bullet nor a capital


def with_sentence_ends(view: View, function_words: Container[str]) -> View:
    """The view without bullets, and with a sentence end for each line break that is one."""
    if "\n" not in view.text and not _BULLET.match(view.text):
        return view
    return view.edited(_edits(view.text.split("\n"), function_words))


def _edits(lines: list[str], function_words: Container[str]) -> Iterator[Edit]:
    bullets, width = _bullets(lines), max(map(len, lines))
    items = _items(lines, width, function_words)
    opens = True  # whether the line above starts a sentence
    for at, (line, start) in enumerate(
        zip(lines, accumulate((len(one) + 1 for one in lines), initial=0), strict=False)
    ):
        if at:
            above = lines[at - 1]
            ends = bool(bullets[at] or above.startswith("# ") or _RULE.fullmatch(above) or _RULE.fullmatch(line))
            ends = ends or at in items or at - 1 in items
            ends = ends or (opens and _is_heading(above, line, width, function_words))
            if ends:
                yield start - 1, start, SENTENCE_END
            opens = ends or bool(_STOP.search(above[-5:]))
        if bullets[at]:
            yield start, start + bullets[at], ""


def _bullets(lines: list[str]) -> list[int]:
    """The length of each line's bullet. A dash or a number that only happens to start a line is none."""
    found = [_BULLET.match(line) for line in lines]
    sizes, listing = [], False
    for at, bullet in enumerate(found):
        if bullet and not listing:
            listing = not at or any(found[at + 1 : at + 2]) or bool(_STOP.search(lines[at - 1][-5:]))
            listing = listing or bullet[0].startswith(_SURE_BULLETS)
        sizes.append(bullet.end() if bullet and listing else 0)
    return sizes


def _may_stand_alone(line: str, function_words: Container[str]) -> bool:
    """Whether a line has no stop and does not break off in the middle of a phrase."""
    last = line.rpartition(" ")[2]
    return (last[-1:].isalnum() or last.endswith((")", "%"))) and not (
        last in function_words or _INNER_STOP.search(line)
    )


def _items(lines: list[str], width: int, function_words: Container[str]) -> set[int]:
    """The lines of lists without bullets. Their items all have capitals, or else are all short."""
    found: set[int] = set()
    for alone, group in groupby(range(len(lines)), lambda at: _may_stand_alone(lines[at], function_words)):
        run = list(group)
        if not alone or (run[0] and not _STOP.search(lines[run[0] - 1][-5:])):
            continue
        is_last = run[-1] == len(lines) - 1
        if not (is_last or lines[run[-1] + 1][:1].isupper()):
            run.pop()  # its sentence goes on in the next line
        if len(run) < 2:
            continue
        if not is_last and all(_with_next_word(lines[at], lines[at + 1]) > width for at in run):
            continue  # each line is full, as in wrapped prose
        rows = [lines[at].split() for at in run]
        words = [word for row in rows for word in row]
        is_terse = max(map(len, rows)) <= _ITEM_WORDS and sum(w.lower() in function_words for w in words) * 5 <= len(
            words
        )
        if all(row[0][0].isupper() or row[0][0].isdigit() for row in rows):
            found.update(run if is_last or len(run) > 2 or is_terse else ())
        elif is_terse and (len(run) > 2 or len(words) < 4) and not any(row[0] in function_words for row in rows):
            found.update(run)
    return found


def _is_heading(line: str, below: str, width: int, function_words: Container[str]) -> bool:
    """Whether a line that starts a sentence ends it too, although it has no stop."""
    first = word_after(below.lstrip("\"'"), 0)
    if not first[:1].isupper() or not _may_stand_alone(line, function_words):
        return False
    longer = [word for word in line.split() if len(word) > 3]
    is_title = len(longer) > 2 and not any(word.islower() for word in longer)
    had_room = _with_next_word(line, below) < width * (1 if is_title else 0.75)  # so it was not wrapped
    return had_room or (first.istitle() and first != "I" and first.lower() in function_words)


def _with_next_word(line: str, below: str) -> int:
    """How long a line would be if it held the first word of the next one."""
    return len(line) + 1 + len(below.partition(" ")[0])
