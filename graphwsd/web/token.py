"""The secret without which the page's server answers nothing. It lasts, so that bookmarks do."""

import secrets

from filelock import FileLock

from graphwsd.errors import InputError
from graphwsd.files import write_private
from graphwsd.home import home

SHORTEST = 16


def token() -> str:
    """This home's, made on first use in a file that only the user can read."""
    file = home() / "serve-token"
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(file.with_suffix(".lock")):
        if not file.exists():
            write_private(file, secrets.token_hex(24) + "\n")
    found = file.read_text("ascii", "replace").strip()
    if len(found) < SHORTEST or not (found.isascii() and found.isalnum()):
        raise InputError(f"{file} must hold {SHORTEST} or more letters and digits. Delete it to get a new token.")
    return found
