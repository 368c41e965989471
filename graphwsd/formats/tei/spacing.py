"""The spaces between TEI's words, which its markup may add to the file's own or take from them."""

import re

from graphwsd.formats.prose import Prose

_SPACES = " \t\n\r"
_DIVIDED = re.compile(r"(?<=[^\W\d])[¬⸗]$")  # as transcriptions mark a word that goes on in the next line
_CLINGS = re.compile(r"n['’]t\b|\W", re.IGNORECASE)


class Spacing:
    """Holds each space back until the next word shows that it stays."""

    def __init__(self) -> None:
        self.prose = Prose()
        self._last = " "  # the latest character
        self._space = self._joined = self._line_ended = self._after_token = False
        self._open_tokens = 0

    def add(self, text: str, code: bool = False) -> None:
        if not (words := text.strip(_SPACES)):
            self._space |= bool(text) and (text == " " or not self._open_tokens)  # or it only indents a word's parts
            return
        if self._line_ended and self._last in "-\xad‐":
            self.prose.end_line()  # the parser knows win-dow from well-known
        elif not self._joined and (self._space or text[0] in _SPACES or self._parts_tokens(words)):
            self.prose.space()
        self.prose.add(words := _DIVIDED.sub("\xad", words) if words[-1] in "¬⸗" else words, code=code)
        self._last, self._space = words[-1], text[-1] in _SPACES
        self._joined = self._line_ended = self._after_token = False

    def _parts_tokens(self, words: str) -> bool:
        """Some files put nothing between one <w> and the next."""
        is_next = self._after_token and self._open_tokens > 0
        return is_next and (self._last.isalnum() or self._last in ".,;:!?)") and not _CLINGS.match(words)

    def touches(self) -> bool:
        """Whether the next text would follow a word or its punctuation with no space."""
        return not self._space and not self._last.isspace()

    def space(self) -> None:
        self._space = True

    def end_line(self, in_word: bool) -> None:
        self._space = self._line_ended = True
        self._joined |= in_word or self._open_tokens > 0

    def end_paragraph(self) -> None:
        self.prose.end_paragraph()
        self._last = " "

    def open_token(self, joined: bool) -> None:
        self._open_tokens += 1
        self._joined |= joined

    def close_token(self, joined: bool) -> None:
        self._open_tokens -= 1
        self._joined, self._after_token = joined, not self._open_tokens
