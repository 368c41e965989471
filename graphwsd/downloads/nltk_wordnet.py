"""NLTK's WordNet reader, on NLTK's own data or else on graphwsd's copy."""

import threading
from functools import cache
from typing import Any

import nltk
from nltk.corpus import wordnet

from graphwsd.downloads.cache import is_whole
from graphwsd.errors import InputError, SetupError
from graphwsd.home import downloads

_LOCK = threading.Lock()  # the reader seeks in files that it keeps open


def synset_at(offset: str) -> Any:
    """`offset` is WordNet 3.0's, as in 08420278-n."""
    with _LOCK:
        _load()
        if (version := _version()) != "3.0":
            raise InputError(f"NLTK's WordNet is release {version}, and offsets are those of 3.0. Give NLTK that one.")
        return wordnet.synset_from_pos_and_offset(offset[-1], int(offset[:-2]))


@cache
def _version() -> str | None:
    return wordnet.get_version()


def _load() -> None:
    try:
        wordnet.ensure_loaded()
    except LookupError:
        if not is_whole(downloads() / "corpora" / "wordnet"):
            raise SetupError("NLTK has no WordNet. Run `graphwsd setup`, or nltk.download('wordnet').") from None
        nltk.data.path.append(str(downloads()))  # NLTK opens nothing outside its data path
        wordnet.ensure_loaded()
