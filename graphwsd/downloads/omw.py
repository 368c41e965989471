"""The languages that `setup --language` knows, each with its file of the Open Multilingual Wordnet."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

from graphwsd.downloads.corpora import corpus_path
from graphwsd.errors import InputError

TABLE = Path(__file__).parents[1] / "data" / "languages.csv"


class Language(NamedTuple):
    code: str  # BCP 47's, which has two letters where it can
    name: str
    aliases: str  # its other codes, with spaces between
    corpus: str  # of NLTK's
    file: str
    wordnet: str  # as its makers call it
    licence: str

    def download(self) -> Path:
        return corpus_path(self.corpus) / self.file


@cache
def languages() -> dict[str, Language]:
    with TABLE.open(encoding="utf-8", newline="") as file:
        return {row["code"]: Language(**row) for row in csv.DictReader(file)}


def known_language(code: str) -> Language:
    if code not in languages():
        known = ", ".join(f"{one.code} ({one.name})" for one in languages().values())
        raise InputError(
            f"No wordnet is known for the language {code!r}. Load one with `graphwsd load wordnet`, or choose from: "
            f"en (English), {known}."
        )
    return languages()[code]


def usual_code(code: str) -> str:
    """es for spa, and zh for cmn. A code that is not known stays as it is."""
    return _aliases().get(code, code)


@cache
def _aliases() -> dict[str, str]:
    return {"eng": "en"} | {alias: code for code, one in languages().items() for alias in one.aliases.split()}
