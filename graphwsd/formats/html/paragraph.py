"""One paragraph of a page, held until its end shows what its links and superscripts are."""

import re

from graphwsd.formats.pieces import Piece, add_pieces, joined, with_addresses, with_code
from graphwsd.formats.prose import Prose

# Code that its author did not mark as such, and that no word looks like.
_UNMARKED_CODE = re.compile(
    r"""(?<![^\s(\["“‘|,=])(?: --[a-z][\w-]*+(?:=[\w-]++)? | -[A-Za-z](?![\w'’-]) | \$[A-Z_]{2}\w*+   # --all, -a, $HOME
                             | [~.]{0,2}/[\w.-]*\w/[\w./-]*[\w/] )                                  # /etc/hosts
      | (?<![\w.:-])(?: [\w.:-]++\(\) | (?:[^\W_]++[.-])*+[^\W_]++_++[^\W_]\w*+ )          # open(), max_size
      | (?<![\w-])[a-z]++(?:-[a-z]++)++\([1-8]\)                                           # git-add(1)
      | <[A-Za-z][\w|\[\].-]{0,60}+> | \$?\{[A-Za-z](?:[\w|\[\].<>-]|[ ]\|[ ]){0,200}+\}   # <file>, {string}""",
    re.VERBOSE,
)
_SIGN_OF_CODE = re.compile(r"[_<{$/]|\([)1-8]|(?<!\w)-[\w-]")
_LINK_SIGN = re.compile(r"\s*+(?:[¶§#🔗↩↑^\ue000-\uf8ff][\ufe0e\ufe0f]?|\[[0-9]{1,3}\])\s*")  # or a footnote's mark
_NOTE_MARK = re.compile(r"(?:\[[^\[\]]{1,40}\]|[0-9]|\b(?:[a-z]|[ivx]{2,5}|TM)\b|[\W_])*+")
_HAS_POWER = re.compile(r"(?:[0-9]|(?<![\w'’])(?:[A-Za-z]|[ckm]m|ft))$")
_RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_WORD = re.compile(r"[^\W_]+")
_PAGE_TURNS = frozenset(["next", "prev", "previous", "up"])
_LABEL_WORDS = 6  # the most around the links in "Next: ..., Previous: ..., Up: ..."
_LONGEST_ADDRESS = 2000  # a data: URI may have millions of characters


class Paragraph:
    def __init__(self) -> None:
        self.size = 0  # in pieces
        self._lines: list[list[Piece]] = [[]]
        self._raised: list[Piece] = []  # of the superscript so far
        self._apart = False
        self._link: str | None = None  # where the open link leads
        self._turns_page = False  # it has a link to the next page or the like
        self._unlinked: list[Piece] = []

    def link(self, attributes: dict[str, str] | None) -> None:
        """A link starts or, without attributes, ends."""
        self._link = attributes["href"][:_LONGEST_ADDRESS] if attributes and "href" in attributes else None
        self._turns_page |= (attributes or {}).get("rel", "").lower() in _PAGE_TURNS

    def gap(self) -> None:
        """Something is left out here, and no word runs across it."""
        self._apart = True

    def add(self, piece: Piece, is_raised: bool) -> None:
        self.size += 1
        if self._link is None:
            self._unlinked.append(piece)
        elif _LINK_SIGN.fullmatch(piece.text):
            self.gap()
            return
        elif _spells_address(piece.text.strip(), self._link):
            piece = piece._replace(code=True)
        if is_raised:
            self._raised.append(piece)
        else:
            self._append(piece)

    def _append(self, piece: Piece) -> None:
        if self._apart and piece.text[:1].isalnum():
            self._lines[-1].append(Piece(" ", piece.start))
        self._lines[-1].append(piece)
        self._apart = False

    def end_superscript(self) -> None:
        """A footnote's mark is left out, a power is written as one, and an ending such as "th" joins its number."""
        pieces, self._raised = self._raised, []
        text, before = joined(pieces), "".join(piece.text[-4:] for piece in self._lines[-1][-1:])
        if text.isdigit() and _HAS_POWER.search(before):
            pieces = [piece._replace(text=piece.text.translate(_RAISED_DIGITS)) for piece in pieces]
        elif _NOTE_MARK.fullmatch(text):
            pieces, self._apart = [], True
        else:
            self._apart |= not before[-1:].isdigit()
        for piece in pieces:
            self._append(piece)

    def end_line(self) -> bool:
        """Returns whether the line has any text."""
        if self._raised:
            self.end_superscript()
        self._lines.append([])
        return bool(joined(self._lines[-2]).strip())

    def text(self) -> str:
        return " ".join(word for line in self._lines for word in joined(line).split())

    def write(self, prose: Prose) -> None:
        """Nothing is written if it is all code, or only leads to other pages."""
        self.end_line()
        if self._turns_page and len(joined(self._unlinked).split()) <= _LABEL_WORDS:
            return
        lines = [with_code(line, _UNMARKED_CODE, _SIGN_OF_CODE) for line in map(with_addresses, self._lines) if line]
        if any(not piece.code and _WORD.search(piece.text) for line in lines for piece in line):
            for line in lines:
                add_pieces(prose, line)
                prose.end_line()
            prose.end_paragraph()


def _spells_address(text: str, address: str) -> bool:
    """Whether a link's text is where it leads, as in `<a href="https://example.org/">example.org</a>`."""
    return "." in text[1:-1] and " " not in text and text in address
