"""The download cache: a folder counts only once a list of its files and their sizes stands beside it."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from graphwsd.errors import SetupError
from graphwsd.home import downloads
from graphwsd.progress import log


def cached(name: str, fetch: Callable[[Path], None]) -> Path:
    """The cache's folder of this name, which `fetch` fills if it is missing, unfinished or truncated.

    Names that start with the same folder share a lock, so one fetch may fill several of them.
    """
    folder = downloads() / name
    if is_whole(folder):
        return folder
    from filelock import FileLock

    try:
        downloads().mkdir(parents=True, exist_ok=True)
        with FileLock(downloads() / f"{Path(name).parts[0]}.lock"):
            if not is_whole(folder):
                log.info("Fetching %s into %s", name, downloads())
                empty(folder)
                fetch(folder)
                seal(folder)
    except OSError as error:
        raise SetupError(
            f"Cannot store {name} in {downloads()}: {error.strerror or error}. "
            "Make room there, or set GRAPHWSD_CACHE to another folder."
        ) from error
    return folder


def is_whole(folder: Path) -> bool:
    try:
        sizes = json.loads(_listing(folder).read_bytes())
        return all(os.stat(f"{folder}/{name}").st_size == size for name, size in sizes.items())  # noqa: PTH116
    except (OSError, ValueError):
        return False


def empty(folder: Path) -> None:
    _listing(folder).unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)


def seal(folder: Path) -> None:
    """Declare the folder whole. A listing that is cut short is not JSON, and so declares nothing."""
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    _listing(folder).write_text(json.dumps({str(f.relative_to(folder)): f.stat().st_size for f in files}))


def sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def verify(file: Path, expected: str) -> None:
    if sha256(file) != expected:
        file.unlink()
        raise SetupError(
            f"The download of {file.name} does not have its pinned checksum, and was deleted. "
            "Run the command again; if this repeats, check your proxy or mirror."
        )


def unreachable(what: str, cause: object) -> SetupError:
    reason = (str(cause).strip() or type(cause).__name__).splitlines()[0][:300]
    return SetupError(
        f"Cannot download {what}: {reason}\n"
        "Check the network and run the command again, or set GRAPHWSD_CACHE to a copy of a filled cache."
    )


def _listing(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}.json")
