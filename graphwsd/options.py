"""How to tag: the options that the command line, the library, the spaCy component and the web API share."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from graphwsd.errors import InputError
from graphwsd.parameters import About

METHODS = ("combined", "maxent", "density", "analogy", "first")

LexiconName = Annotated[str, About("Whose senses: wordnet, or a loaded inventory's.", "NAME")]
DomainName = Annotated[str | None, About("Adapt to a loaded corpus.", "CORPUS")]


@dataclass(frozen=True, kw_only=True)
class Options:
    method: Annotated[str | None, About("By default the best that the lexicon has.", choices=METHODS)] = None
    lexicon: LexiconName = "wordnet"
    domain: DomainName = None
    categories: Annotated[
        str | Path | None, About("Give each word its likeliest coarse category.", "supersense|broad|FILE")
    ] = None
    top: Annotated[int, About("List the N best senses.", "N", least=0)] = 0
    min_confidence: Annotated[float, About("Leave less certain words untagged.", "P", least=0, most=1)] = 0.0
    explain: Annotated[bool, About("Give the evidence for and against.")] = False

    def __post_init__(self) -> None:
        if self.method is not None and self.method not in METHODS:
            raise InputError(f"There is no method {self.method!r}. Choose one of {', '.join(METHODS)}.")
        if not isinstance(self.lexicon, str) or not isinstance(self.domain, str | None):
            raise InputError(f"lexicon is {self.lexicon!r} and domain is {self.domain!r}. Give one name for each.")
        if not isinstance(self.categories, str | os.PathLike | None):
            raise InputError(f"categories is {self.categories!r}. Give supersense, broad, or a table's path.")
        if not isinstance(self.top, int) or self.top < 0:
            raise InputError(f"top is {self.top!r}. Give the number of senses to list, or 0 for none.")
        if not isinstance(self.min_confidence, int | float) or not 0 <= self.min_confidence <= 1:
            raise InputError(f"The minimum confidence is {self.min_confidence!r}. Give a number from 0 to 1.")
