"""How to tag: the options that the command line, the library and the spaCy component share."""

from dataclasses import dataclass

from graphwsd.errors import InputError

METHODS = ("combined", "maxent", "density", "analogy", "first")


@dataclass(frozen=True)
class Options:
    method: str | None = None  # None: the best that the lexicon has
    lexicon: str = "wordnet"
    domain: str | None = None
    categories: str | None = None  # supersense, broad, or a file
    top: int = 0
    min_confidence: float = 0.0
    explain: bool = False

    def __post_init__(self) -> None:
        if self.method is not None and self.method not in METHODS:
            raise InputError(f"There is no method {self.method!r}. Choose one of {', '.join(METHODS)}.")
        if not isinstance(self.lexicon, str) or not isinstance(self.domain, str | None):
            raise InputError(f"lexicon is {self.lexicon!r} and domain is {self.domain!r}. Give one name for each.")
        if not isinstance(self.top, int) or self.top < 0:
            raise InputError(f"top is {self.top!r}. Give the number of senses to list, or 0 for none.")
        if not isinstance(self.min_confidence, int | float) or not 0 <= self.min_confidence <= 1:
            raise InputError(f"The minimum confidence is {self.min_confidence!r}. Give a number from 0 to 1.")
