"""What a PDF file's pages hold beside their text: running heads and feet, page numbers, stamps, contents and index."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from graphwsd.formats.pdf.lines import Line, Page, usual_size

_ROMAN = r"(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_NUMBER = re.compile(rf"\d+|\b{_ROMAN}\b")
_PAGE_NUMBER = re.compile(rf"(?i)[-–—\[( ]*(?:page |p\. ?)?(?:\d{{1,4}}|{_ROMAN})(?: ?(?:of|/) ?\d{{1,4}})?[-–—\]) ]*")
_COUNTED = re.compile(r"(?i)\bpage (\d{1,5})\b|^(\d{1,5})\b(?![.)])|(?<![\w.])(\d{1,5})$")
_STOP = re.compile(r"[.!?:;,][\"'”’)]*$")
_PAGES = rf"(?:[A-Z]-)?(?:\d+|{_ROMAN})(?:[,–-] ?\d+)*,?$"
_LEADER = re.compile(rf"(?:(?:[.·] ?){{5}}|(?:… ?){{2}}){_PAGES}")
_LISTED = re.compile(rf"(?:^|[ .]){_PAGES}")
_INDEXED = re.compile(r"(?:, |^)(\d{1,4})(?:[–-]\d+)?,?$")
_DEEPEST = 3  # rows in a head or a foot
_MARGIN = 0.2  # of the page's height


class _Row(NamedTuple):
    """The lines at one height near the top or the bottom of a page."""

    page: int
    lines: list[Line]
    place: tuple[bool, int]  # whether at the top, and how far from that edge
    gap: float  # to the next row inwards, in the page's usual steps from line to line
    pattern: str  # its text without numbers
    offsets: set[int]  # by how much each number that may be the page's is ahead of it


def drop_running_text(pages: list[Page]) -> None:
    size = usual_size(line for page in pages for line in page.lines)
    step = _usual_step(pages, size)
    edges = [list(_edge(at, page, top, step)) for at, page in enumerate(pages) for top in (True, False)]
    rows = [row for edge in edges for row in edge]
    likely = _recurring(rows, size, len(pages)) | {id(row) for row in rows if _looks_like_head(row, size, len(pages))}
    # A height at which most rows are likely heads is that of the heads, and gives away the rest of them.
    found = Counter(row.place for row in rows if id(row) in likely)
    filled = Counter(
        place for page in pages for place in {_place(page, line, top) for line in page.lines for top in (True, False)}
    )
    dropped = {id(line) for line in _stamps(pages)}
    for edge in edges:
        for row in edge:
            all_there, found_there = (sum(count[near] for near in _near(row.place)) for count in (filled, found))
            is_head = 2 * found_there > all_there and row.lines[0].size < 1.3 * size
            is_sure = all(line.artifact for line in row.lines) or (row.gap > 1.3 and _is_page_number(row, size))
            if not (is_head or is_sure):
                break
            dropped.update(map(id, row.lines))
    for page in pages:
        page.lines = [line for line in page.lines if id(line) not in dropped]


def _usual_step(pages: list[Page], size: float) -> float:
    steps = [below.y - line.y for page in pages for line, below in pairwise(page.lines) if line.size == size]
    steps = sorted(step for step in steps if 0.8 * size < step < 2.6 * size)
    return steps[len(steps) // 4] if len(steps) > 2 else 1.2 * size


def _place(page: Page, line: Line, top: bool) -> tuple[bool, int]:
    return top, round(line.y if top else page.height - line.y)


def _near(place: tuple[bool, int]) -> list[tuple[bool, int]]:
    return [(place[0], place[1] + shift) for shift in (-1, 0, 1)]


def _rows(lines: list[Line]) -> Iterator[list[Line]]:
    row: list[Line] = []
    for line in lines:
        if row and not line.is_beside(row[0]):
            yield row
            row = []
        row.append(line)
    if row:
        yield row


def _edge(number: int, page: Page, top: bool, step: float) -> Iterator[_Row]:
    """The rows that may be a head or a foot, from the page's edge inwards."""
    rows = list(
        _rows(sorted((line for line in page.lines if not line.turned), key=lambda line: line.y, reverse=not top))
    )
    for at, lines in enumerate(rows[:_DEEPEST]):
        place = _place(page, lines[0], top)
        if place[1] > _MARGIN * page.height:
            return
        lines.sort(key=lambda line: line.left)
        gap = abs(rows[at + 1][0].y - lines[0].y) if at + 1 < len(rows) else page.height
        numbers = [found for line in lines if not line.note for found in _COUNTED.finditer(line.text)]
        pattern = _NUMBER.sub("0", " ".join(line.text for line in lines).lower())
        yield _Row(
            number, lines, place, gap / step, pattern, {int(one[one.lastindex or 0]) - number for one in numbers}
        )


def _recurring(rows: list[_Row], size: float, pages: int) -> set[int]:
    """The ids of the rows that come again at their height, with the same words or with a number that counts pages."""
    alike = defaultdict(list)
    for row in rows:
        for key in (row.pattern, *row.offsets):
            alike[row.place, key].append(row.page)
    found = set()
    for row in rows:
        times = max(
            sum(len(alike.get((near, key), ())) for near in _near(row.place)) for key in (row.pattern, *row.offsets)
        )
        is_apart = row.gap > 1.3 and row.lines[0].size < 1.15 * size
        if times > 1 and not row.lines[0].note and (is_apart or 2 * times > pages):
            found.add(id(row))
    return found


def _is_page_number(row: _Row, size: float) -> bool:
    return len(row.lines) == 1 and row.lines[0].size < 1.3 * size and bool(_PAGE_NUMBER.fullmatch(row.lines[0].text))


def _looks_like_head(row: _Row, size: float, pages: int) -> bool:
    """For a head that does not recur, as in a short document. A title or a footnote is no head."""
    first, (top, depth) = row.lines[0], row.place
    if first.note or first.size > 1.05 * size or row.gap < 1.5 or depth > 90:
        return False
    if 1 in row.offsets and (len(row.lines) > 1 or "page 0" in row.pattern):
        return True
    is_outside = depth < 56  # word processors leave a margin of 2 cm or more
    is_apart = pages <= 3 and (first.size < 0.9 * size if top else row.gap > 3)
    return is_outside or (is_apart and not _STOP.search(row.lines[-1].text))


def _stamps(pages: list[Page]) -> list[Line]:
    """Watermarks and the like: lines that run across the text, and do so on most pages."""
    turned = [[line for line in page.lines if line.turned] for page in pages]
    times = Counter(text for lines in turned for text in {line.text for line in lines})
    return [line for lines in turned for line in lines if line.artifact or 2 * times[line.text] > max(len(pages), 2)]


def drop_contents(pages: list[Page]) -> None:
    """Entries of contents and indexes: those with a dot leader, and on a page of entries any that ends in a number."""
    for page in pages:
        rows = list(_rows(page.lines))
        ends = [" ".join(line.text for line in row)[-80:] for row in rows]
        leaders = [bool(_LEADER.search(end)) for end in ends]
        indexed = sum(int(found[1]) <= len(pages) for end in ends if "," in end and (found := _INDEXED.search(end)))
        is_list = 3 * sum(leaders) > max(len(rows), 6) or 2 * indexed > max(len(rows), 20)
        page.lines = [
            line
            for at, (row, end) in enumerate(zip(rows, ends, strict=True))
            if not (leaders[at] or (is_list and (len(end) == 1 or _LISTED.search(end))))
            and not (at and leaders[at - 1 : at + 2] == [True, False, True])  # the first line of a long entry
            for line in row
        ]
