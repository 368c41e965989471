"""The lines of a PDF file's pages, joined into paragraphs across columns and pages."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from graphwsd.analysis.english.vocabulary import FUNCTION_WORDS
from graphwsd.formats.pdf.lines import Line, Page, usual_size

_STOP = re.compile(r"[.!?:][\"'”’)\]]*$")
_BROKEN = re.compile(r"\w[-‐]$")
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table|Listing) ?[\dIVX]+(?:[.-]\d+)*(?:[.:]|$| [A-Z–—])")
_NEARBY = 4  # lines above and below, which show where a column's edge is
_MOST_BETWEEN = 200  # footnotes, labels and cells between the two halves of a paragraph


@dataclass(slots=True)
class _Paragraph:
    lines: list[Line]
    column: int  # of its last line, counted through the document
    room: float  # at the end of its last line: without limit, if that is not in a column of running text


def paragraphs(pages: list[Page]) -> list[list[Line]]:
    """In reading order. A footnote or a caption that interrupts a paragraph comes after it."""
    size = usual_size(line for page in pages for line in page.lines)
    steps = _steps(pages)
    found: list[_Paragraph] = []
    columns = (column for page in pages for column in _columns(_untangled(page.lines)))
    for number, column in enumerate(columns):
        for part in _parts(column, number, steps):
            if start := _interrupted(found, part, size):
                start.lines += part.lines
                start.column, start.room = part.column, part.room
            else:
                found.append(part)
    return [paragraph.lines for paragraph in found]


def _steps(pages: list[Page]) -> dict[float, float]:
    """For each font size, the usual step from line to line inside a sentence."""
    steps: defaultdict[float, Counter[float]] = defaultdict(Counter)
    for page in pages:
        for line, below in pairwise(page.lines):
            if line.size == below.size and 0.8 < (below.y - line.y) / line.size < 3 and _runs_on(line, below):
                steps[line.size][round(below.y - line.y, 1)] += len(line.text)
    return {size: counts.most_common(1)[0][0] for size, counts in steps.items()}


def _untangled(lines: list[Line]) -> list[Line]:
    """Most programs draw one column after the other. This does so for two that are drawn row by row."""
    ordered: list[Line] = []
    at = 0
    while at < len(lines):
        end = at
        while end + 1 < len(lines) and lines[end].is_beside(lines[end + 1]):
            if (
                lines[end].right > lines[at + 1].left
                or abs(lines[end + 1].left - lines[at + 1].left) > 3 * lines[at].size
            ):
                break
            end += 2
        left, right = lines[at:end:2], lines[at + 1 : end : 2]
        are_columns = len(left) > 3 and all(
            2 * sum(line.is_wide() and _runs_on(line, below) for line, below in pairwise(side)) > len(side)
            for side in (left, right)
        )
        end = max(end, at + 1)
        ordered += left + right if are_columns else lines[at:end]
        at = end
    return ordered


def _columns(lines: list[Line]) -> Iterator[list[Line]]:
    """A column ends where the text goes back up the page."""
    start = 0
    for at, (line, after) in enumerate(pairwise(lines), 1):
        if after.y < line.y - 2 * line.size or after.turned != line.turned:
            yield lines[start:at]
            start = at
    if lines:
        yield lines[start:]


def _parts(column: list[Line], number: int, steps: dict[float, float]) -> Iterator[_Paragraph]:
    """The paragraphs of a column, of which the first and the last may be halves."""
    part = _Paragraph([column[0]], number, _room(column, 0))
    for at, line in enumerate(column[1:], 1):
        if not _follows(part, line, steps.get(line.size, 1.3 * line.size)):
            yield part
            part = _Paragraph([], number, 0)
        part.lines.append(line)
        part.room = _room(column, at)
    yield part


def _room(column: list[Line], at: int) -> float:
    """How far a line ends before its column does."""
    line = column[at]
    near = column[max(at - _NEARBY, 0) : at] + column[at + 1 : at + 1 + _NEARBY]
    near = [other for other in near if _is_alike(line, other) and other.left < line.right]
    if not line.is_wide() and sum(other.text[0].islower() and " " in other.text for other in near) < 2:
        return math.inf
    ends = [other.right for other in near]
    is_justified = sum(abs(end - line.right) < 0.1 * line.size for end in ends) > 1
    return 0 if is_justified else max([line.right, *ends]) - line.right


def _is_alike(line: Line, other: Line, loosely: bool = False) -> bool:
    """Whether two lines are of one size. Code, or a heading that opens its paragraph, may be a little smaller."""
    share = 0.15 if loosely or line.is_code() or other.is_code() else 0.06
    return abs(line.size - other.size) < share * line.size and line.turned == other.turned


def _runs_on(line: Line, after: Line) -> bool:
    """Whether the words themselves show that a sentence goes on."""
    return bool(_BROKEN.search(line.text[-2:])) or (after.text[0].islower() and not _STOP.search(line.text[-5:]))


def _is_full(part: _Paragraph, after: Line) -> bool:
    """Whether the next word had no room in the paragraph's last line."""
    return part.room < after.first_word + after.size


def _opens_item(part: _Paragraph, line: Line) -> bool:
    """A dash or a number that only happens to start a line is no bullet."""
    first, last = part.lines[0], part.lines[-1]
    if line.note or line.hang == line.left:
        return line.note
    in_list = first.hang > first.left and abs(first.left - line.left) < line.size
    is_symbol = not line.text[0].isalnum() and line.text[0] not in "-+–—(["
    return is_symbol or in_list or bool(_STOP.search(last.text[-5:])) or not _is_full(part, line)


def _follows(part: _Paragraph, line: Line, step: float) -> bool:
    """Whether a line belongs to the paragraph above it."""
    last = part.lines[-1]
    runs_on, is_full = _runs_on(last, line), _is_full(part, line)
    breaks_off = last.text.rpartition(" ")[2] in FUNCTION_WORDS or (len(part.lines) > 1 and last.text[-1] == ",")
    is_sure = is_full and (runs_on or breaks_off) and not (last.is_code() or line.is_code())
    is_next = 0.5 * line.size < line.y - last.y < (1.5 if is_sure else 1.15) * step + 0.5  # spacing may vary
    is_below = is_next and line.left < last.right and last.left < line.right
    if not is_below or not _is_alike(last, line, runs_on) or _opens_item(part, line):
        return False
    indent = (line.left - last.left) / line.size
    if _STOP.search(last.text[-5:]):
        is_indented = indent > 0.5 and (len(part.lines) > 1 or last.hang == last.left)
        return is_full and not is_indented and (line.bold == last.bold) and (indent > -0.5 or len(part.lines) == 1)
    if is_full:
        return runs_on or line.bold == last.bold or not last.bold
    is_aligned = (
        abs(indent) < 0.5
        or last.left < line.left < last.hang + 1
        or abs(line.left + line.right - last.left - last.right) < 2
    )
    is_nearly_full = last.is_wide() and part.room < 0.2 * (last.right - last.left)
    return is_aligned and line.bold == last.bold and (runs_on or is_nearly_full or breaks_off)


def _interrupted(found: list[_Paragraph], part: _Paragraph, size: float) -> _Paragraph | None:
    """The paragraph of an earlier column that this part continues."""
    line = part.lines[0]
    if line.turned or _CAPTION.match(line.text):
        return None
    is_small, is_next, has_caption = _is_aside(part, size), True, False
    for start in islice(reversed(found), _MOST_BETWEEN):
        first, last = start.lines[0], start.lines[-1]
        if start.column == part.column or not _is_alike(last, line) or (_is_aside(start, size) and not is_small):
            is_next = is_next and _is_aside(start, size) and not is_small
            has_caption = has_caption or bool(_CAPTION.match(first.text))
            if is_next or line.text[0].islower():
                continue
            return None
        if _opens_item(start, line):
            return None
        if not is_next:  # only past a figure or a table, or from the foot of one column to that of the next
            is_sure = line.is_wide() and _is_full(start, line) and _runs_on(last, line)
            return start if is_sure and (has_caption or (is_small and start.column == part.column - 1)) else None
        if _runs_on(last, line) and (last.is_wide() or len(start.lines) > 1):
            return start
        is_indented = len(part.lines) > 1 and abs(line.left - part.lines[1].left) > 0.5 * line.size
        is_label = len(part.lines) == 1 and not line.is_wide() and not _STOP.search(line.text[-5:])
        return start if _is_full(start, line) and not (is_indented or is_label) and line.bold == last.bold else None
    return None


def _is_aside(part: _Paragraph, size: float) -> bool:
    """Whether it is a footnote, a caption or a figure's label."""
    first, last = part.lines[0], part.lines[-1]
    return first.note or first.turned or max(first.size, last.size) < 0.94 * size or bool(_CAPTION.match(first.text))
