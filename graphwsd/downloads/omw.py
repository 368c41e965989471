"""The languages that `setup --language` knows, each with its file of the Open Multilingual Wordnet."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

from graphwsd.downloads.corpora import corpus_path

TABLE = Path(__file__).parents[1] / "data" / "languages.csv"


class Language(NamedTuple):
    code: str  # BCP 47's, which has two letters where it can
    name: str
    aliases: str  # its other codes, with spaces between
    corpus: str  # of NLTK's
    file: str

    def download(self) -> Path:
        return corpus_path(self.corpus) / self.file


@cache
def languages() -> dict[str, Language]:
    with TABLE.open(encoding="utf-8", newline="") as file:
        return {row["code"]: Language(**row) for row in csv.DictReader(file)}


def usual_code(code: str) -> str:
    """es for spa, and zh for cmn. A code that is not known stays as it is."""
    return "en" if code == "eng" else next((c for c, one in languages().items() if code in one.aliases.split()), code)
