"""Finding, opening and replacing files."""

import codecs
import gzip
import io
import os
import re
import secrets
import stat
import sys
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.progress import log
from graphwsd.strays import is_stray

CHUNK = 1 << 16

_SURROGATE = re.compile("[\ud800-\udfff]")
_NO_TEXT = {  # by their first bytes
    b"%PDF-": "a PDF file, and not text. Give --input-format pdf.",
    b"PK\x03\x04": "a zip archive or an office document, and not text. Unpack it, or save it as DOCX or XLSX. "
    "If it is one of those, give --input-format docx or xlsx.",
    b"\xd0\xcf\x11\xe0\xa1\xb1": "an office document of the old kind, and not text. Save it as DOCX or XLSX.",
    b"\x89PNG": "a picture, and not text. Get its text with an OCR program.",
    b"\xff\xd8\xff": "a picture, and not text. Get its text with an OCR program.",
    b"PAR1\x15": "a Parquet file, and not text. Save it as CSV, or pass it to tag_many as a DataFrame.",
    codecs.BOM_UTF32_LE: "UTF-32, which is not read. Save it as UTF-8.",
    b"BZh91AY": "packed with bzip2, and not text. Unpack it.",
    b"\xfd7zXZ\0": "packed with xz, and not text. Unpack it.",
    b"\x28\xb5\x2f\xfd": "packed with zstd, and not text. Unpack it.",
}


def encodable(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which no encoding can write. Offsets stay the same."""
    try:
        text.encode()  # several times as fast as searching
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


def name_of(path: str | Path) -> str:
    """What messages and output call a file."""
    return "stdin" if str(path) == "-" else encodable(str(path))


def ending_of(path: str | Path) -> str:
    """The ending that tells a file's format: `.tsv` for `Senses.TSV.gz`."""
    return Path(str(path).lower().removesuffix(".gz")).suffix


def walk(paths: Iterable[str | Path]) -> list[str]:
    """The named files, and the files under the named folders in sorted order, without hidden ones and strays."""
    named, files, strays = list(map(str, paths)), list[str](), list[str]()
    for path in named:
        try:
            if path != "-":
                os.stat(path)  # noqa: PTH116 (Path would take "" for ".")
            is_folder = path != "-" and Path(path).is_dir()
            found = list(_under(Path(path))) if is_folder else [path]
        except OSError as error:
            raise _unreadable(error.filename or path, error) from None
        if not found:
            raise InputError(f"{name_of(path)}: the folder holds no files, apart from any hidden ones.")
        for file in found:
            (strays if (is_folder or len(named) > 1) and is_stray(file, is_folder) else files).append(file)
    if strays:
        listed = ", ".join(name_of(Path(file).name) for file in strays[:3]) + ", ..." * (len(strays) > 3)
        if not files:
            raise InputError(f"The input holds no documents, only such files as {listed}. Check the path.")
        log.warning("Skipped %s: %s", "1 stray file" if len(strays) == 1 else f"{len(strays):,} stray files", listed)
    return files


def _under(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[str]:
    real = folder.resolve()
    if real in above:  # a link back up the tree
        return
    for entry in sorted(entry for entry in folder.iterdir() if not entry.name.startswith((".", "__MACOSX"))):
        if entry.is_dir():
            yield from _under(entry, above | {real})
        elif entry.is_file():
            yield str(entry)


def _unreadable(path: str | Path, error: OSError) -> InputError:
    return InputError(f"Cannot read {name_of(path)}: {error.strerror or error}. Check the path.")


@contextmanager
def open_bytes(path: str | Path) -> Iterator[Any]:
    """A file or standard input ("-"), unpacked if it is gzip."""
    try:
        with ExitStack() as stack:
            stream: Any = sys.stdin.buffer if str(path) == "-" else stack.enter_context(Path(path).open("rb"))
            if not hasattr(stream, "peek"):
                stream = io.BufferedReader(stream)
            yield gzip.GzipFile(fileobj=stream) if stream.peek(2).startswith(b"\x1f\x8b") else stream
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name_of(path)}: damaged gzip data ({error}). Copy or pack it again.") from None
    except OSError as error:
        raise _unreadable(path, error) from None


def _refuse_other_bytes(opening: bytes, file: str, is_wide: bool) -> None:
    for mark, kind in _NO_TEXT.items():
        if opening.startswith(mark):
            raise InputError(f"{file} is {kind}")
    if not is_wide and not opening.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        even, odd = opening[::2].count(0), opening[1::2].count(0)
        if abs(even - odd) > 1 + len(opening) // 20:  # Latin letters and spaces have a zero byte on one side
            order = "le" if odd > even else "be"
            raise InputError(f"{file} seems to be UTF-16 with no byte-order mark. Give --encoding utf-16-{order}.")


def _decoded(path: str | Path, encoding: str) -> Iterator[str]:
    """A file's text as it arrives. A byte-order mark overrules `encoding`."""
    import webencodings

    try:
        is_wide = b"\0" in "x".encode(encoding)  # which also refuses codecs that are not for text
    except (LookupError, UnicodeError):
        raise InputError(f"Unknown --encoding {encoding}. Try utf-8, cp1252 or utf-16-le.") from None
    with open_bytes(path) as stream:
        _refuse_other_bytes(stream.peek(8)[:1000], name_of(path), is_wide)
        line, named = 1, webencodings.Encoding(encoding, codecs.lookup(encoding))
        try:
            texts, _ = webencodings.iter_decode(iter(partial(stream.read1, CHUNK), b""), named, "strict")
            for text in texts:
                yield encodable(text)
                line += text.count("\n") or text.count("\r")
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object.count(b"\n", 0, error.start)
            raise InputError(
                f"{name_of(path)}, line {line}: the bytes are not {encoding} text. "
                "Name the file's encoding, as in --encoding cp1252."
            ) from None


def read_chunks(path: str | Path, encoding: str = "utf-8", size: int = CHUNK) -> Generator[str, None, None]:
    """A file's lines as they arrive, with their own endings. A line longer than `size` comes in chunks."""
    held: list[str] = []  # a line that has not ended, or whose CR may yet be followed by LF
    length = 0
    for text in _decoded(path, encoding):
        held.append(text)
        length += len(text)
        if length > size or "\n" in text or "\r" in text:
            lines = list(iter(partial(io.StringIO("".join(held), newline="").readline, size), ""))
            held = [] if lines[-1].endswith("\n") else [lines.pop()]
            length = sum(map(len, held))
            yield from lines
    yield from io.StringIO("".join(held), newline="")


def read_lines(path: str | Path, encoding: str = "utf-8") -> Iterator[tuple[int, str]]:
    """Each line with its number, and with its own ending."""
    most = limits.LINE_CHARACTERS
    for number, line in enumerate(read_chunks(path, encoding, most + 2), 1):
        if len(line) > most:
            raise InputError(f"{name_of(path)}, line {number}: the line is longer than {most:,} characters. Split it.")
        yield number, line


def read_whole(path: str | Path, encoding: str = "utf-8") -> str:
    """For a format that cannot be read a part at a time."""
    parts, size = [], 0
    for part in _decoded(path, encoding):
        parts.append(part)
        if (size := size + len(part)) > limits.DOCUMENT_CHARACTERS:
            raise InputError(f"{name_of(path)} has more than {limits.DOCUMENT_CHARACTERS:,} characters. Split it.")
    return "".join(parts)


@contextmanager
def replacing(file: Path, mode: int | None = None, sole_writer: bool = False) -> Iterator[BinaryIO]:
    """A stream whose content becomes the file, whole or not at all, and with these permissions if any are given.

    A `sole_writer` holds a lock. So its draft needs no name of its own, and replaces any that a killed run left.
    """
    draft = file.with_name(f".{file.name[:50]}.{'new' if sole_writer else secrets.token_hex(6)}.part")
    try:
        if sole_writer:
            draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=partial(os.open, mode=0o666 if mode is None else mode)) as stream:
            if mode is not None:
                draft.chmod(mode)  # in spite of the umask
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_private(file: Path, content: str | bytes) -> None:
    """For a file that only the user may read. The caller holds a lock."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with replacing(file, 0o600, sole_writer=True) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def text_output(path: str | Path | None, inputs: Iterable[str | Path] = ()) -> Iterator[TextIO]:
    """A UTF-8 stream that takes the place of `path` only if the block succeeds.

    None and "-" are standard output. A device or pipe is written directly, and a link is followed.
    """
    if path is None or str(path) in ("-", "/dev/stdout", "/dev/fd/1"):
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout
        sys.stdout.flush()
        return
    target = Path(path)
    encoding = "utf-8-sig" if target.suffix.lower() == ".csv" else "utf-8"  # Excel needs the byte-order mark
    try:
        if target.exists() and not target.is_file():
            with target.open("w", encoding="utf-8", newline="") as device:
                yield device
            return
        target, mode = Path(os.path.realpath(target)), None
        if target.exists():
            _refuse_input(target, inputs)
            target.open("a").close()  # renaming would get past a file's own write protection
            mode = stat.S_IMODE(target.stat().st_mode)
        with replacing(target, mode) as stream:
            yield (text := io.TextIOWrapper(stream, encoding, newline="", write_through=True))
            text.detach()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            f"Cannot write {name_of(path)}: {error.strerror or error}. Mend that, or write elsewhere."
        ) from None


def _refuse_input(target: Path, inputs: Iterable[str | Path]) -> None:
    written = target.stat()
    for file in walk(inputs):
        with suppress(OSError):
            if os.path.samestat(written, os.fstat(0) if file == "-" else Path(file).stat()):
                raise InputError(f"The output would replace the input {name_of(file)}. Name another file.")


def is_text(given: object) -> bool:
    """A command line that is not UTF-8 gives strings that Neo4j cannot take."""
    return isinstance(given, str) and encodable(given) == given
