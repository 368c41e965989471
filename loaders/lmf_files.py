"""Parses WN-LMF with the library wn."""

import codecs
import re
from pathlib import Path
from typing import Any

from graphwsd.errors import InputError

Element = dict[str, Any]  # as wn gives it: its attributes, and lists of its children

_LATEST = "1.4"
_PROLOG = 100_000  # bytes


def read_lmf(copy: Path, name: str) -> list[Element]:
    """The lexicons and extensions of a file, which is rewritten. `name` is what messages call it."""
    from wn import lmf

    copy.write_bytes(_with_standard_prolog(copy.read_bytes(), name))
    try:
        return list(map(dict, lmf.load(copy, progress_handler=None)["lexicons"]))
    except lmf.LMFError as error:
        cause = str(error.__cause__ or error)
    except (AssertionError, LookupError, ValueError, TypeError, AttributeError) as error:  # wn's checks of attributes
        cause = str(error) or "an element lacks an attribute that it must have, or stands in the wrong place"
    raise InputError(f"{name} is not valid WN-LMF: {cause}. Mend it, or fetch it again.")


def _with_standard_prolog(content: bytes, name: str) -> bytes:
    """wn reads a file only if its first two lines are spelled in one way. That way also declares no entities."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = content.decode("utf-16", "replace").encode()
    elif stated := re.match(rb"<\?xml[^>]*encoding=.(?!(?i:utf-?8|us-ascii))([\w-]+)", content[:_PROLOG]):
        raise InputError(f"{name} is in {stated[1].decode()}, and WN-LMF must be in UTF-8. Convert it.")
    opening = re.sub(rb"(?s)<!--.*?(-->|$)", lambda found: re.sub(rb".", b" ", found[0]), content[:_PROLOG])
    prolog, root, _ = opening.partition(b"<LexicalResource")
    if not root:
        raise InputError(f"{name} is XML, but not WN-LMF: it has no LexicalResource. Give a wordnet.")
    if b"<!ENTITY" in prolog:
        raise InputError(f"{name} declares XML entities, which WN-LMF does not use. Write their text in their place.")
    named = re.search(rb"WN-LMF-(?:relaxed-)?(\d+\.\d+)", prolog)
    version = named[1].decode() if named else _LATEST
    if not "1.0" <= version <= _LATEST or len(version) > len(_LATEST):
        raise InputError(f"{name} is WN-LMF {version}, and graphwsd reads 1.0 to {_LATEST}. Use an earlier release.")
    standard = (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-{version}.dtd">'
    )
    return standard.encode() + b"\n" * max(1, prolog.count(b"\n") - 1) + content[len(prolog) :]
