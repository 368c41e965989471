"""Packages from conda-forge, fetched without conda and without root."""

import asyncio
from collections.abc import Coroutine
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from graphwsd.downloads.cache import sha256, unreachable, verify
from graphwsd.home import downloads
from graphwsd.progress import bar
from graphwsd.workers import in_background

CHANNEL = "conda-forge"


def download(package: str, checksum: str, size: int) -> Path:
    """The checked archive. The caller deletes it once unpacked, so an interrupted unpacking reuses it."""
    from rattler import Channel, Client
    from rattler.package_streaming import download_to_writer
    from tqdm.utils import CallbackIOWrapper

    archive = downloads() / Path(package).name
    if archive.exists() and sha256(archive) == checksum:
        return archive
    url = Channel(CHANNEL).base_url + package
    with archive.open("wb") as file, bar(archive.name, "B", total=size) as progress:
        writer = CallbackIOWrapper(progress.update, file, "write")
        _run(download_to_writer(Client.default_client(), url, writer), archive.name)
    verify(archive, checksum)
    return archive


def install(spec: str, prefix: Path, *, dependencies: bool = True) -> None:
    """Install a program for this platform. The channel's index supplies the checksums."""
    import rattler

    async def solve_and_install(scratch: Path) -> None:
        records = await rattler.solve(
            [CHANNEL],
            [spec],
            gateway=rattler.Gateway(cache_dir=scratch / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        wanted = [record for record in records if dependencies or rattler.MatchSpec(spec).matches(record)]
        await rattler.install(wanted, prefix, cache_dir=scratch / "packages", show_progress=False)

    with TemporaryDirectory(dir=prefix) as scratch:
        _run(solve_and_install(Path(scratch)), spec)


def _run(work: Coroutine[Any, Any, None], what: str) -> None:
    try:
        in_background(lambda: asyncio.run(work))()  # in a thread, since a notebook's own has an event loop already
    except Exception as error:  # rattler's errors share no base class
        raise unreachable(f"{what} from {CHANNEL}", error) from error
