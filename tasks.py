"""Installs graphwsd into .venv, and then runs `demo` or `test [PYTEST OPTIONS]`. `install [EXTRA]` only installs.

It runs on any system, under Python 3.9 or later. If the machine has no Python that graphwsd can use, it fetches one.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV, FETCHED = ROOT / ".venv", ROOT / ".python"
WINDOWS = os.name == "nt"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
OLDEST, PREFERRED = (3, 11), ("3.12", "3.13", "3.11")
FETCH = """
import asyncio, sys, rattler
async def fetch(spec, prefix, cache):
    gateway, machine = rattler.Gateway(cache_dir=cache), rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], [spec], gateway=gateway, virtual_packages=machine)
    await rattler.install(records, prefix, cache_dir=cache, show_progress=False)
asyncio.run(fetch(*sys.argv[1:]))
"""


def run(*command: object, **environment: str) -> None:
    subprocess.run(list(map(str, command)), cwd=ROOT, env={**os.environ, **environment}, check=True)


def works(python: list[str], module: str) -> bool:
    """Whether this Python is new enough, and has the module."""
    check = f"import sys, {module}; sys.exit(sys.version_info < {OLDEST})"
    try:
        return subprocess.run([*python, "-c", check], capture_output=True).returncode == 0
    except OSError:
        return False


def base_python() -> list[str]:
    """This one, another on the path, or conda-forge's."""
    fetched = [str(FETCHED / ("python.exe" if WINDOWS else "bin/python"))]
    named = (["py", f"-{version}"] if WINDOWS else [f"python{version}"] for version in PREFERRED)
    for python in [[sys.executable], *named, fetched]:
        if works(python, "ensurepip"):
            return python
    print(f"graphwsd needs Python {OLDEST[0]}.{OLDEST[1]} or later. Fetching {PREFERRED[0]} into {FETCHED}", flush=True)
    shutil.rmtree(FETCHED, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "pip", "install", "--quiet", "--target", scratch, "py-rattler")
        run(sys.executable, "-c", FETCH, f"python={PREFERRED[0]}", FETCHED, Path(scratch, "cache"), PYTHONPATH=scratch)
    return fetched


def install(extra: str = "") -> None:
    """A .venv that cannot run graphwsd is made anew, and one that was installed since pyproject.toml changed stays."""
    if not works([str(PYTHON)], "pip"):
        run(*base_python(), "-m", "venv", "--clear", VENV)
    stamp = VENV / f"installed-{extra}".rstrip("-")
    if not stamp.exists() or stamp.stat().st_mtime < (ROOT / "pyproject.toml").stat().st_mtime:
        print(f"Installing graphwsd into {VENV}", flush=True)
        run(PYTHON, "-m", "pip", "install", "--quiet", "-e", f".[{extra}]" if extra else ".")
        for done in (stamp, VENV / "installed"):
            done.touch()


def main(task: str = "", *options: str) -> None:
    if task == "install" and len(options) < 2:
        install(*options)
    elif task == "demo" and not options:
        install()
        run(PYTHON, "-m", "graphwsd", "setup")
        run(PYTHON, "-m", "graphwsd", "tag", "docs/examples/sample.txt")
    elif task == "test":
        install("test")
        run(PYTHON, "-m", "pytest", *options)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except subprocess.CalledProcessError as failure:  # the command has said why
        sys.exit(failure.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
