"""Which of a PDF file's text is code. It has no markup to say so, only fonts and spelling."""

import re
from collections import Counter
from collections.abc import Iterator

from graphwsd.formats.pdf.lines import Page, Run

_PLAIN_WORD = re.compile(r"[\"'“‘(]?[^\W\d_]+(?:['’-][^\W\d_]+)*[\"'”’).,;:!?]*")
_OPENING = r"[~.]{0,2}/\w+/|(?:--|−−?)[a-z]|\$[{A-Z]"  # of a path, an option or a variable
_INSIDE = r"\w_\w|\w\(\)|::\w|\\\w"
_CODE = re.compile(rf"(?<![^\s(\[\"'“‘])(?={_OPENING}|[^\s(]{{0,80}}?(?:{_INSIDE}))(\S{{0,500}}(?:\w|\(\)))")
_SIGN_OF_CODE = re.compile(r"[/−$_\\]|--|::|\(\)")


def split_code(run: Run) -> Iterator[tuple[str, bool]]:
    """The parts of a run, each with whether it is code."""
    if run.fixed or run.formula or not _SIGN_OF_CODE.search(run.text):
        yield run.text, run.fixed or run.formula
    else:
        yield from ((text, at % 2 == 1) for at, text in enumerate(_CODE.split(run.text)))


def keep_typewritten(pages: list[Page]) -> None:
    """A fixed pitch is no sign of code where the running text has it: in the whole document, or on a whole page."""
    counts = [_count(page) for page in pages]
    words, prose = (sum((count[kind] for count in counts), Counter[bool]()) for kind in (0, 1))
    is_typewritten = words[True] > 20 * words[False] or prose[True] > max(prose[False], words[True] / 2)
    for page, (its_words, its_prose) in zip(pages, counts, strict=True):
        if is_typewritten or its_prose[True] > max(0.9 * its_words.total(), 50):
            for line in page.lines:
                line.runs = [run._replace(fixed=False) for run in line.runs]


def _count(page: Page) -> tuple[Counter[bool], Counter[bool]]:
    """The words, and those of them in runs that read as prose, by whether their pitch is fixed."""
    words: Counter[bool] = Counter()
    prose: Counter[bool] = Counter()
    for run in (run for line in page.lines for run in line.runs):
        found = run.text.split()
        words[run.fixed] += len(found)
        if len(found) > 3 and 4 * sum(not _PLAIN_WORD.fullmatch(word) for word in found) < len(found):
            prose[run.fixed] += len(found)
    return words, prose
