"""pdfium in a process of its own, which ends itself when a file takes too much memory or time.

pdfium has no limits to set, ends the process when memory runs out, and cannot be used from two threads.
"""

import atexit
import os
import pickle
import re
import subprocess
import sys
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import IO, NamedTuple, cast

import psutil
import pypdfium2

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.formats.pdf.fonts import Fonts
from graphwsd.formats.pdf.lines import Page
from graphwsd.formats.pdf.text import read_page, upright_text

_DAMAGED = "is a damaged PDF file. Copy, download or save it again."
_SECONDS_PER_BYTE, _SECONDS_PER_PAGE, _SECONDS_PER_CHARACTER = 1e-6, 0.02, 1e-4
_OUT_OF_MEMORY, _OUT_OF_TIME = 71, 72  # exit codes
_REPRINT = "If it opens in a viewer, print it from there to a new PDF file."
_ENDINGS = {
    _OUT_OF_MEMORY: f"unpacks to more than {limits.PDF_UNPACKED_BYTES:,} bytes. {_REPRINT}",
    _OUT_OF_TIME: f"unpacks to far more than a PDF file of its size, and takes too long to read. {_REPRINT}",
}
_LOCKED = {
    pypdfium2.raw.FPDF_ERR_PASSWORD: "is protected by a password. Open it, and save a copy without one.",
    pypdfium2.raw.FPDF_ERR_SECURITY: "is encrypted for certain readers only. Open it, and save an unprotected copy.",
}
_PACKED = re.compile(rb"/Filter[\s\[]{0,9}/FlateDecode[^<>\[]{0,200}>>\s*stream\r?\n(?=[xhHX])")
_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as reader; reader.serve()"

_idle: list[subprocess.Popen[bytes]] = []  # kept for the next file, as starting one takes as long as reading ten pages


class Summary(NamedTuple):
    properties: dict[str, str]
    is_intact: bool


def read_pages(data: bytes, name: str) -> tuple[list[Page], Summary]:
    process, pages = _process(), []
    requests, answers = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
    try:
        pickle.dump(data, requests)
        requests.flush()
        while isinstance(answer := pickle.load(answers), Page):
            pages.append(answer)
    except (EOFError, OSError, pickle.UnpicklingError):
        code = process.wait()
        _end(process)
        raise InputError(f"{name} {_ENDINGS.get(code, f'is damaged, or unpacks to too much. {_REPRINT}')}") from None
    except BaseException:
        _end(process)
        raise
    _idle.append(process)
    if isinstance(answer, str):
        raise InputError(f"{name} {answer}")
    return pages, answer


def _process() -> subprocess.Popen[bytes]:
    with suppress(IndexError):
        while (process := _idle.pop()).poll() is not None:  # it has ended, or this is a fork of its parent
            _end(process)
        return process
    command = [sys.executable, "-c", _START, *map(str, sys.path)]
    hidden = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, creationflags=hidden
    )


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


@atexit.register
def _end_idle() -> None:
    while _idle:
        _end(_idle.pop())


class _Allowance:
    """The memory and time that a file may take. A thread watches them, since pdfium cannot be interrupted."""

    def __init__(self, size: int) -> None:
        self._spare = limits.PDF_SECONDS + size * _SECONDS_PER_BYTE
        self._deadline = time.process_time() + self._spare
        self._memory = psutil.Process().memory_info().rss + limits.PDF_UNPACKED_BYTES + size
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def add_page(self, characters: int) -> None:
        """A page earns the time to read it. What earlier pages have saved cannot go beyond the first allowance."""
        saved = min(self._deadline, time.process_time() + self._spare)
        self._deadline = saved + _SECONDS_PER_PAGE + _SECONDS_PER_CHARACTER * characters

    def _watch(self) -> None:
        process = psutil.Process()
        while not self._closed.wait(0.02):
            if process.memory_info().rss > self._memory:
                os._exit(_OUT_OF_MEMORY)
            if time.process_time() > self._deadline:
                os._exit(_OUT_OF_TIME)

    def close(self) -> None:
        self._closed.set()


def serve() -> None:
    """Answer each file with its pages and then its summary, or with what is wrong, until standard input ends."""
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        for answer in _answers(pickle.load(sys.stdin.buffer)):
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()


def _answers(data: bytes) -> Iterator[Page | Summary | str]:
    try:
        with closing(_Allowance(len(data))) as allowance, pypdfium2.PdfDocument(data) as document:
            yield from _pages(document, len(data), allowance)
            yield Summary(dict(_properties(document)), _is_intact(document, data))
    except pypdfium2.PdfiumError as error:
        yield _LOCKED.get(error.err_code, _DAMAGED)
    except InputError as error:
        yield str(error)


def _pages(document: pypdfium2.PdfDocument, size: int, allowance: _Allowance) -> Iterator[Page]:
    if len(document) > limits.PDF_PAGES:
        raise InputError(f"has more than {limits.PDF_PAGES:,} pages. Split it.")
    fonts = Fonts()
    characters, runs, most = 0, 0, min(limits.PDF_CHARACTERS, 500_000 + limits.PDF_CHARACTERS_PER_BYTE * size)
    for page in document:
        with closing(page):
            text = upright_text(page)
            if (characters := characters + text.count_chars()) > most:
                raise InputError(f"unpacks to more than {most:,} characters. Split it.")
            allowance.add_page(text.count_chars())
            found = read_page(page, text, fonts)
        if (runs := runs + sum(len(line.runs) for line in found.lines)) > limits.PDF_RUNS:
            raise InputError(f"has more than {limits.PDF_RUNS:,} lines. Split it.")
        yield found


def _properties(document: pypdfium2.PdfDocument) -> Iterator[tuple[str, str]]:
    for key in document.METADATA_KEYS:
        with suppress(UnicodeError):
            yield key, document.get_metadata_value(key)


def _is_intact(document: pypdfium2.PdfDocument, data: bytes) -> bool:
    """Whether the objects are in their places and the streams unpack. pdfium reads what it can, and says nothing."""
    if not pypdfium2.raw.FPDF_DocumentHasValidCrossReferenceTable(document):
        return False
    if pypdfium2.raw.FPDF_GetSecurityHandlerRevision(document) != -1:  # the streams are encrypted
        return True
    for found in _PACKED.finditer(data):
        stream, at = zlib.decompressobj(), found.end()
        if b"/Width" in data[max(at - 1000, 0) : at].rpartition(b" obj")[2]:
            continue  # a picture
        try:
            while not stream.eof and at < len(data):
                stream.decompress(data[at : (at := at + 4096)])
        except zlib.error:
            return False
    return True
