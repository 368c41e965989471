"""How to tag: the options that the command line, the library, the spaCy component and the web API share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from graphwsd.parameters import About, check

METHODS = ("combined", "maxent", "density", "analogy", "first")

LexiconName = Annotated[str, About("Whose senses: wordnet, or a loaded inventory's.", "NAME")]
DomainName = Annotated[str | None, About("Adapt to a loaded corpus.", "CORPUS")]


@dataclass(frozen=True, kw_only=True)
class Options:
    method: Annotated[str | None, About("By default the best that the lexicon has.", choices=METHODS)] = None
    lexicon: LexiconName = "wordnet"
    without: Annotated[str | None, About("Leave out the senses of an extension, such as modern.", "NAME")] = None
    domain: DomainName = None
    categories: Annotated[
        str | Path | None, About("Give each word its likeliest coarse category.", "supersense|broad|FILE")
    ] = None
    top: Annotated[int, About("List the N best senses.", "N", least=0)] = 0
    min_confidence: Annotated[float, About("Leave less certain words untagged.", "P", least=0, most=1)] = 0.0
    explain: Annotated[bool, About("Give the evidence for and against.")] = False

    def __post_init__(self) -> None:
        check(Options, vars(self))
