"""NLTK's WordNet reader, on NLTK's own data or else on graphwsd's copy."""

import threading
from typing import Any

import nltk
from nltk.corpus import wordnet
from nltk.corpus.reader.wordnet import WordNetError

from graphwsd.downloads.cache import is_whole
from graphwsd.errors import InputError, SetupError
from graphwsd.home import downloads

_LOCK = threading.Lock()  # the reader seeks in files that it keeps open


def synset_of(key: str) -> Any:
    with _LOCK:
        _load()
        try:
            return wordnet.lemma_from_key(key).synset()
        except WordNetError:
            raise InputError(f"NLTK's WordNet has no sense {key}. Give NLTK the WordNet that you loaded.") from None


def _load() -> None:
    try:
        wordnet.ensure_loaded()
    except LookupError:
        if not is_whole(downloads() / "corpora" / "wordnet"):
            raise SetupError("NLTK has no WordNet. Run `graphwsd setup`, or nltk.download('wordnet').") from None
        nltk.data.path.append(str(downloads()))  # NLTK opens nothing outside its data path
        wordnet.ensure_loaded()
