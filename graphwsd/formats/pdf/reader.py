"""A PDF file as one document: its paragraphs, without running heads, page numbers, contents or code."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from graphwsd import limits
from graphwsd.analysis.block import Block
from graphwsd.errors import InputError
from graphwsd.files import name_of, open_bytes
from graphwsd.formats.pdf.code import keep_typewritten, split_code
from graphwsd.formats.pdf.layout import paragraphs
from graphwsd.formats.pdf.lines import Line, Page
from graphwsd.formats.pdf.margins import drop_contents, drop_running_text
from graphwsd.formats.pdf.process import read_pages
from graphwsd.formats.prose import Prose
from graphwsd.options import InputOptions
from graphwsd.progress import log

_DATE = re.compile(r"(?:D:)?(\d{4})-?(\d\d)?-?(\d\d)?")
_PRIVATE_BULLET = re.compile("^[\ue000-\uf8ff](?= )")
_OPEN_ADDRESS = re.compile(r"https?:(?://|//www\.|//\S*[_=?&])?$")
_RUN_OCR = "Run OCR on it first, for instance with ocrmypdf"


def read(path: str, options: InputOptions) -> Iterator[Block]:
    name = name_of(path)
    pages, summary = read_pages(_whole_file(path), name)
    drop_running_text(pages)
    _report_unread(pages, name, summary.is_intact)
    drop_contents(pages)
    keep_typewritten(pages)
    prose = Prose()
    for lines in paragraphs(pages):
        if not all(map(Line.is_code, lines)):
            _add_paragraph(prose, lines)
    yield from prose.blocks(path, _metadata(summary.properties) | {"pages": len(pages)})


def _whole_file(path: str) -> bytes:
    data = bytearray()
    with open_bytes(path) as stream:
        while len(data) <= limits.PDF_BYTES and (more := stream.read(1 << 20)):
            data += more
    if len(data) > limits.PDF_BYTES:
        raise InputError(f"{name_of(path)} has more than {limits.PDF_BYTES:,} bytes. Split it.")
    if b"%PDF-" not in data[:1024]:
        raise InputError(
            f"{name_of(path)} is not a PDF file. Download it again, or name its format with --input-format."
        )
    if data.rfind(b"%%EOF") <= data.rfind(b"endobj"):  # pdfium would read what there is, and say nothing
        raise InputError(f"{name_of(path)} is a damaged PDF file: its end is missing. Copy or download it again.")
    return bytes(data)


def _report_unread(pages: list[Page], name: str, is_intact: bool) -> None:
    """Refuse a file of which nothing can be read, and warn of one of which some pages cannot."""
    scanned, unmapped = sum(page.pictured and not page.lines for page in pages), sum(page.unmapped for page in pages)
    if not any(page.lines for page in pages):
        if unmapped:
            raise InputError(f"{name} has fonts that do not say which letters they draw. {_RUN_OCR} --force-ocr.")
        if scanned:
            raise InputError(f"{name} is a scanned PDF: it has pictures and no text. {_RUN_OCR}.")
        if not is_intact:
            raise InputError(f"{name} is a damaged PDF file: its text cannot be read. Copy or download it again.")
    if not is_intact:
        log.warning(f"{name} is partly damaged, and some of its text may be missing. Copy or download it again.")
    for count, cause in ((scanned, "a scan or a picture, with no text"), (unmapped, "fonts that name no letters")):
        if count:
            log.warning(f"{name}: skipped {count:,} of {len(pages):,} pages ({cause}). Run OCR to have them read.")


def _add_paragraph(prose: Prose, lines: list[Line]) -> None:
    is_list = not any(map(Line.is_wide, lines))
    for line in lines:
        for run in line.runs:
            for text, is_code in split_code(run):
                prose.add(_PRIVATE_BULLET.sub("•", text), code=is_code)
        last = line.runs[-1]
        if last.text.endswith(("-", "‐")) and not last.formula:
            if not last.fixed:
                prose.end_line()  # the rules for plain text know whether the hyphen belongs to the word
        elif is_list:
            prose.end_line()  # they also tell short items from a narrow column
        elif not _OPEN_ADDRESS.search(last.text[-200:]):
            prose.space()
    prose.end_paragraph()


def _metadata(properties: dict[str, str]) -> dict[str, Any]:
    found = {
        key.lower(): properties.get(key, "").strip("\0 \t\r\n") for key in ("Title", "Author", "Subject", "Keywords")
    }
    if written := _DATE.match(properties.get("CreationDate", "")):
        with suppress(ValueError):
            parts = [part for part in written.groups() if part]
            found["date"] = date(*map(int, [*parts, "1", "1"][:3])).isoformat()[: len("-".join(parts))]
    return {key: value for key, value in found.items() if value}
