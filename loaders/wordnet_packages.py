"""Finds the wordnets in a file, a folder, an archive or a download, whatever their names end in."""

import bz2
import gzip
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from graphwsd import limits
from graphwsd.downloads.cache import unreachable
from graphwsd.errors import InputError, SetupError
from graphwsd.loaders.lmf import lmf_rows
from graphwsd.loaders.lmf_files import read_lmf
from graphwsd.loaders.omw_tabs import read_tab
from graphwsd.loaders.senses import LexiconRows
from graphwsd.loaders.wordnet_files import read_wordnet
from graphwsd.progress import log

_PACKED: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ": lzma.open, b"BZh": bz2.open}
_WORDNET_FILE = re.compile(r"[^.].*\.(xml|tab)(\.(gz|xz|bz2))?", re.IGNORECASE)
_DATABASE_FILE = re.compile(r"data\.(noun|verb|adj|adv)|(noun|verb|adj|adv)\.exc|index\.sense|lexnames")
_DAMAGE = (OSError, EOFError, RuntimeError, lzma.LZMAError, zlib.error, tarfile.TarError, zipfile.BadZipFile)
_KINDS = "Give WN-LMF, a tab file of the Open Multilingual Wordnet, or a folder with data.noun and index.sense."


def read_wordnets(given: str | Path) -> list[LexiconRows]:
    """`given` is a path, or else an id that the library wn knows, such as oewn:2024."""
    with TemporaryDirectory(prefix="graphwsd-") as scratch:
        try:
            path = own if (own := Path(given).expanduser()).exists() else _download(str(given))
            found = list(_Reader(Path(scratch)).read(path, str(given)))
        except _DAMAGE as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"Cannot read {given}: {cause}. If it is damaged or cut short, fetch it again.") from error
    if not found:
        raise InputError(f"{given} holds no wordnet. {_KINDS}")
    return found


def _download(specifier: str) -> Path:
    """Into wn's folder of downloads. Its database is left alone."""
    import httpx
    import wn

    try:
        wn.config.get_project_info(specifier)
    except (wn.Error, LookupError, ValueError) as error:
        raise InputError(
            f"{specifier} is no file or folder, and no id that wn can fetch ({error}). "
            "`python -m wn projects` lists the ids, such as oewn:2024."
        ) from error
    log.info("Fetching %s with wn, unless wn has it already.", specifier)
    try:
        return wn.download(specifier, add=False, progress_handler=None)
    except (wn.Error, httpx.HTTPError) as error:
        cause = str(unreachable(specifier, error.__cause__ or error)).partition("\n")[0]
        raise SetupError(f"{cause}\nCheck the network, or download the file yourself and give its path.") from error


class _Reader:
    """Unpacks into a scratch folder, as far as the limits allow."""

    def __init__(self, scratch: Path) -> None:
        self._scratch, self._room, self._files = scratch, limits.WORDNET_BYTES, 0

    def read(self, path: Path, name: str, in_package: bool = False) -> Iterator[LexiconRows]:
        """`name` is what messages call it."""
        if path.is_dir():
            yield from self._folder(path, name)
            return
        with path.open("rb") as stream:
            opening = stream.peek(10)
            unpack = next((unpack for magic, unpack in _PACKED.items() if opening.startswith(magic)), None)
            self._copy(unpack(stream) if unpack else stream, plain := self._scratch / f"{self._files}.file", name)
        with plain.open("rb") as stream:
            opening = stream.read(512)
        if not in_package and (opening.startswith(b"PK\3\4") or opening[257:262] == b"ustar"):
            self._room += plain.stat().st_size  # since its members count
            yield from self._folder(self._extract(plain, name), name)
        elif opening.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
            yield from (lmf_rows(lexicon, name) for lexicon in read_lmf(plain, name))
        else:
            rows = lmf_rows(lexicon := read_tab(plain, name), name, ordered=False)
            rows.leave_out("lines of other kinds or languages", lexicon["unread"])
            yield rows

    def _folder(self, folder: Path, name: str) -> Iterator[LexiconRows]:
        for depth in ("", "*/", "*/*/"):  # an archive may hold a collection, which holds packages
            found = sorted(folder.glob(f"{depth}*"))
            if nouns := [path for path in found if path.name in ("data.noun", "index.sense")]:
                yield read_wordnet(nouns[0].parent)
                return
            if files := [path for path in found if _WORDNET_FILE.fullmatch(path.name) and path.is_file()]:
                for file in files:
                    yield from self.read(file, f"{name}/{file.relative_to(folder).as_posix()}", in_package=True)
                return

    def _extract(self, archive: Path, name: str) -> Path:
        """The archive's own paths are never used: each of its folders gets a number."""
        target, folders = archive.with_suffix(".folder"), dict[str, int]()
        target.mkdir()
        for count, (member, stream) in enumerate(_members(archive), 1):
            if count > limits.WORDNET_FILES:
                raise InputError(f"{name} holds more than {limits.WORDNET_FILES:,} files. Give the wordnet's own.")
            folder, _, file = member.replace("\\", "/").rpartition("/")
            if _WORDNET_FILE.fullmatch(file) or _DATABASE_FILE.fullmatch(file):
                own = target / f"{folders.setdefault(folder, len(folders)):05}"
                own.mkdir(exist_ok=True)
                self._copy(stream, own / file.replace(":", "_"), name)
        self._room = limits.WORDNET_BYTES  # each is counted again as it is read
        return target

    def _copy(self, stream: IO[bytes], target: Path, name: str) -> None:
        self._files += 1
        with target.open("wb") as file:
            while chunk := stream.read(1 << 20):
                self._room -= file.write(chunk)
                if self._room < 0:
                    raise InputError(
                        f"{name} holds more than {limits.WORDNET_BYTES:,} bytes, unpacked. Load a wordnet at a time."
                    )


def _members(archive: Path) -> Iterator[tuple[str, IO[bytes]]]:
    """The name and content of each plain file."""
    if tarfile.is_tarfile(archive):
        with tarfile.open(archive) as tar:
            for member in tar:
                if member.isfile() and (stream := tar.extractfile(member)):
                    yield member.name, stream
    else:
        with zipfile.ZipFile(archive) as zipped:
            for name in zipped.namelist():
                with zipped.open(name) as stream:
                    yield name, stream
