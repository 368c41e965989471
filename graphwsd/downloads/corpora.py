"""The wordnets and corpora that NLTK distributes, as plain folders with the same bytes from any source."""

import hashlib
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from graphwsd.downloads.cache import cached, empty, is_whole, seal, sha256
from graphwsd.errors import InputError, SetupError
from graphwsd.progress import bar, log


class Pin(NamedTuple):
    patterns: tuple[str, ...]  # the files that hold the data
    digest: str


PINS = {
    "wordnet": Pin(
        ("data.*", "index.*", "*.exc", "cntlist.rev", "lexnames"),
        "f430ddbf3680fa669e4416a4992ec4e5e4cedc796ac570bad1239ec9b0f64188",
    ),
    "semcor": Pin(("*/tagfiles/*",), "cdb5c4a1476fe6c04432222fcb4e0399c26cbdfbee288a9187b611b51be60472"),
    "reuters": Pin(("*/*",), "9617effaf7c520d4eb19b4344a1fbd55564525375e88012fd354e88a80f1022d"),
    "gutenberg": Pin(("*.txt",), "8df9529a378b8d354db93470e617f1f0d7eb83566c06ae011a9ad13f8d2e22ba"),
    "omw-1.4": Pin(("*/*.tab",), "f9ab22bbcaadb2fa8b06bb046a8abc57b9e0bba5bb73e0e96f9955a80a195b58"),
    "extended_omw": Pin(("wikt/*.tab",), "3a61e0d6febded2d0fdd91bd842c55af1b1d1ae2428ec51c803007a96f9e5a43"),
}
PACKAGE = "linux-64/nltk_data-2022.05.27-ha770c72_0.tar.bz2"  # data only, so it suits every platform
SHA256 = "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"
SIZE = 495_905_255
PREFIX = "lib/nltk_data/corpora/"
PROXY_SWITCH = "NLTK_ALLOW_PROXIED_URLOPEN"


def corpus_path(name: str) -> Path:
    """The folder of one that `PINS` names, fetched if need be."""
    return cached(f"corpora/{name}", _fetch)


def digest(folder: Path, patterns: Iterable[str]) -> str:
    names = {file.relative_to(folder).as_posix() for pattern in patterns for file in folder.glob(pattern)}
    listing = "".join(f"{sha256(folder / name)}  {name}\n" for name in sorted(names))
    return hashlib.sha256(listing.encode()).hexdigest()


def _fetch(folder: Path) -> None:
    source = os.environ.get("GRAPHWSD_DATA_SOURCE") or "nltk"
    if source not in ("nltk", "conda"):
        raise InputError(f"GRAPHWSD_DATA_SOURCE is {source!r}. Set it to nltk or conda, or unset it.")
    if source == "conda" or not _from_nltk(folder):
        _from_conda(folder.parent)


def _matches(folder: Path) -> bool:
    pin = PINS[folder.name]
    return digest(folder, pin.patterns) == pin.digest


def _from_nltk(folder: Path) -> bool:
    import nltk

    roots = (Path(root, "corpora") for root in nltk.data.path)
    copies = (root / name for root in roots for name in (folder.name, f"{folder.name}.zip"))
    return any(map(partial(_take, folder), copies)) or _download_with_nltk(folder)


def _download_with_nltk(folder: Path) -> bool:
    from nltk.downloader import Downloader

    cause = "it is not the pinned version"
    with TemporaryDirectory(dir=folder.parent) as scratch:
        try:
            with _proxies_allowed():
                Downloader().download(folder.name, scratch, quiet=True, raise_on_error=True)
        except Exception as error:  # whatever went wrong, the next source may work
            cause = " ".join(str(error).split())[:200]
        if _take(folder, Path(scratch, "corpora", f"{folder.name}.zip")):
            return True
    log.warning(
        "NLTK's downloader did not supply %s (%s). Taking it from conda-forge's archive of %d MB instead.",
        *(folder.name, cause, round(SIZE / 1e6)),
    )
    return False


@contextmanager
def _proxies_allowed() -> Iterator[None]:
    """NLTK refuses a proxy unless told otherwise, for fear of addresses that strangers supply.

    Ours come from its own index, and only the pinned content is kept. The user's own setting stands.
    """
    if unset := PROXY_SWITCH not in os.environ:
        os.environ[PROXY_SWITCH] = "1"
    try:
        yield
    finally:
        if unset:
            del os.environ[PROXY_SWITCH]


def _take(folder: Path, copy: Path) -> bool:
    """Fill the folder from one of NLTK's folders or zip files, if that holds the pinned data."""
    empty(folder)
    try:
        with TemporaryDirectory(dir=folder.parent) as scratch:
            if not copy.is_dir():
                shutil.unpack_archive(copy, scratch)
            source = copy if copy.is_dir() else Path(scratch, folder.name)
            shutil.copytree(source, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
        return _matches(folder)
    except (OSError, EOFError, zipfile.BadZipFile, zlib.error):
        return False


def _from_conda(corpora: Path) -> None:
    """Unpacking takes minutes, so one pass takes every corpus that is still missing."""
    import bz2
    import tarfile

    from tqdm.utils import CallbackIOWrapper

    from graphwsd.downloads import conda

    missing = [name for name in PINS if not is_whole(corpora / name)]
    for name in missing:
        empty(corpora / name)
    archive = conda.download(PACKAGE, SHA256, SIZE)
    with (
        archive.open("rb") as packed,
        bar("Unpacking", "B", total=SIZE) as progress,
        bz2.open(CallbackIOWrapper(progress.update, packed)) as unpacked,
        tarfile.open(fileobj=unpacked, mode="r|", bufsize=1 << 16) as members,
    ):
        for member in members:
            member.name = member.name.removeprefix(PREFIX)
            if member.name.partition("/")[0] in missing and member.isfile() and ".." not in member.name.split("/"):
                members.extract(member, corpora, set_attrs=False)  # its modes would let everyone write
    for name in missing:
        if not _matches(corpora / name):
            raise SetupError(f"{name} was damaged while being unpacked in {corpora}. Run the command again.")
        seal(corpora / name)
    archive.unlink()
