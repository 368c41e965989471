"""The values of a JSON file, one at a time, so that an array of any length needs the memory of one item."""

import json
import re
from collections.abc import Iterator
from typing import Any

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.files import CHUNK, name_of, read_chunks
from graphwsd.formats.jsonl import DECODER, storable, too_deep

_NOT_SPACE = re.compile(r"\S")
_MARGIN = 20  # characters from the end of what is read, within which a number or an escape may be cut short


class Values:
    """A position in a file. Each value is parsed as a line of JSON Lines is."""

    def __init__(self, path: str, encoding: str) -> None:
        self.line = 1
        self._file, self._chunks = name_of(path), read_chunks(path, encoding)
        self._text, self._at = "", 0  # what has been read, and the position in it

    @property
    def where(self) -> str:
        return f"{self._file}, line {self.line}"

    def peek(self) -> str:
        """Move past any space, and give the next character, or "" at the end."""
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            self._move(max(self._at, len(self._text) - 1))  # a last CR may be half of a CRLF
            if not self._read_more():
                return ""
        if found.start() > self._at:
            self._move(found.start())
        return found[0]

    def take(self) -> Any:
        """The value that `peek` has found."""
        try:
            value, end = self._parse()
            if end - self._at > limits.LINE_CHARACTERS:
                raise self._too_long()
            value = storable(value, self._text[self._at : end])
        except RecursionError:
            raise too_deep(self.where) from None
        except json.JSONDecodeError as error:
            where, start = self.where, self.line
            self._move(error.pos)
            cause = error.msg.removesuffix(" at") + f" on line {self.line}" * (self.line > start)
            raise InputError(f"{where}: not JSON ({cause}). Mend it, or save it again.") from None
        except ValueError as error:  # a number of thousands of digits
            raise InputError(f"{self.where}: not JSON ({error}). Mend it, or save it again.") from None
        self._move(end)
        return value

    def items(self) -> Iterator[Any]:
        """Each item of the array that `peek` has found."""
        self._at += 1
        while (mark := self.peek()) != "]":
            if not mark:
                raise InputError(f"{self.where}: the file ends inside an array. Copy or save it again.")
            yield self.take()
            if (mark := self.peek()) == ",":
                self._at += 1
            elif mark not in ("]", ""):
                raise InputError(f"{self.where}: not JSON (no comma between two items). Mend it, or save it again.")
        self._at += 1

    def _parse(self) -> tuple[Any, int]:
        while True:
            try:
                value, end = DECODER.raw_decode(self._text, self._at)
                if end + _MARGIN < len(self._text) or not self._read_more():
                    return value, end
            except json.JSONDecodeError as error:
                if error.pos + _MARGIN < len(self._text) and not error.msg.startswith("Unterminated"):
                    raise
                if len(self._text) - self._at > limits.LINE_CHARACTERS:
                    raise self._too_long() from None
                if not self._read_more():
                    raise

    def _read_more(self) -> bool:
        """Doubling what is held keeps the time linear for a long value. At the file's end nothing changes."""
        parts, held = [], len(self._text) - self._at
        wanted = max(CHUNK, min(held, limits.LINE_CHARACTERS - held))
        for chunk in self._chunks:
            parts.append(chunk)
            if (wanted := wanted - len(chunk)) < 0:
                break
        if parts:
            self._text, self._at = "".join([self._text[self._at :], *parts]), 0
        return bool(parts)

    def _move(self, to: int) -> None:
        passed = self._text[self._at : to]
        self.line += passed.count("\n")
        if "\r" in passed:
            self.line += passed.count("\r") - self._text.count("\r\n", self._at, to + 1)
        self._at = to

    def _too_long(self) -> InputError:
        return InputError(
            f"{self.where}: a value is longer than {limits.LINE_CHARACTERS:,} characters. If it holds many records, "
            "save them as JSON Lines, or as an array with nothing around it. If not, split it."
        )
