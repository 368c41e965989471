"""The zip archive that a DOCX or XLSX file is, opened so that no size that it states is trusted."""

import copy
import gzip
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.files import name_of, open_bytes

_CHUNK = 1 << 20
_LISTING = b"PK\x01\x02"  # starts each entry in an archive's list of its parts
_MISNAMED = {  # by their first bytes
    b"\xd0\xcf\x11\xe0\xa1\xb1": "protected by a password, or an office file of the old kind. "
    "Save it as DOCX or XLSX with no password.",
    b"%PDF-": "a PDF file. Give --input-format pdf.",
    b"{\\rtf": "RTF. Save it as DOCX.",
}
_PACKAGES = {  # by a part that they have
    "word/document.xml": "a Word document. Give --input-format docx.",
    "xl/workbook.xml": "an Excel workbook. Give --input-format xlsx.",
    "ppt/presentation.xml": "a PowerPoint file, which is not read. Save it as PDF.",
    "content.xml": "an OpenDocument file, which is not read. Save it as DOCX or XLSX.",
}


class Kind(NamedTuple):
    name: str
    main_part: str
    most_bytes: int  # packed
    remedy: str  # for a file past a limit

    def check(self, file: str, size: int, most: int, unit: str) -> None:
        if size > most:
            raise InputError(f"{file} has more than {most:,} {unit}. {self.remedy}")


@contextmanager
def open_package(path: str | Path, kind: Kind) -> Iterator[tuple[zipfile.ZipFile, IO[bytes]]]:
    """The archive, and the stream of its bytes. Any failure inside the block becomes an error that names the file."""
    file = name_of(path)
    with _seekable(path, kind) as stream:
        opening = stream.read(8)
        for mark, what in _MISNAMED.items():
            if opening.startswith(mark):
                raise InputError(f"{file} is {what}")
        try:
            archive = zipfile.ZipFile(stream)
            names = set(archive.namelist())
            if kind.main_part not in names and (others := [what for part, what in _PACKAGES.items() if part in names]):
                raise InputError(f"{file} is {others[0]}")
            yield archive, stream
        except InputError:
            raise
        except Exception as error:  # the zip, XML and office libraries have no list of what they raise
            other = "" if opening.startswith(b"PK") else ", or name its real format with --input-format"
            raise InputError(f"{file}: not {kind.name}, or damaged. Save it again{other}.") from error


@contextmanager
def _seekable(path: str | Path, kind: Kind) -> Iterator[IO[bytes]]:
    """The file, or a copy if it is piped or gzipped. Parts are counted here, since listing millions takes minutes."""
    with open_bytes(path) as stream, tempfile.SpooledTemporaryFile(16 * _CHUNK) as spool:
        is_copied = isinstance(stream, gzip.GzipFile) or not stream.seekable()
        size = parts = 0
        while chunk := stream.read(_CHUNK):
            size, parts = size + len(chunk), parts + chunk.count(_LISTING)
            kind.check(name_of(path), size, kind.most_bytes, "bytes")
            kind.check(name_of(path), parts, limits.OFFICE_PARTS, "parts")
            if is_copied:
                spool.write(chunk)
        whole = spool if is_copied else stream
        whole.seek(0)
        yield whole


def unpack(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    """A part, which fails after one byte more if it is larger than it states."""
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # zipfile unpacks others with no bound
        raise zipfile.BadZipFile(f"{part.filename} is packed as no office program packs")
    longer = copy.copy(part)
    longer.file_size += 1
    with archive.open(longer) as stream:
        data = stream.read(longer.file_size)
    if len(data) != part.file_size:
        raise zipfile.BadZipFile(f"{part.filename} has not the size that it states")
    return data
