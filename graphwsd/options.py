"""How to read and tag: the options that the command line, the library, the spaCy component and the web API share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from graphwsd.parameters import About, check

METHODS = ("combined", "maxent", "density", "analogy", "first")
# Each input format, and the module of graphwsd.formats that reads it.
READERS = {
    "text": "plain",
    "jsonl": "jsonl",
    "json": "json_array",
    "csv": "rows",
    "tsv": "rows",
    "xlsx": "rows",
    "html": "html.reader",
    "markdown": "markdown.reader",
    "docx": "docx.reader",
    "pdf": "pdf.reader",
    "srt": "subtitles.reader",
    "vtt": "subtitles.reader",
    "tei": "tei.reader",
    "vertical": "vertical",
    "conllu": "conllu",
    "xml": "evaluation_xml",
    "senseval": "senseval",
}

DomainName = Annotated[str | None, About("Adapt to a loaded corpus.", "CORPUS")]


@dataclass(frozen=True, kw_only=True)
class Options:
    method: Annotated[str | None, About("By default the best that the lexicon has.", choices=METHODS)] = None
    lexicon: Annotated[str | None, About("Whose senses. By default wordnet's, for text in English.", "NAME")] = None
    language: Annotated[str | None, About("The text's language, which stands for its lexicon.", "CODE")] = None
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

    @property
    def assumes_english(self) -> bool:
        """Whether nobody has said what language the text is in."""
        return self.lexicon is None and self.language is None


@dataclass(frozen=True, kw_only=True)
class InputOptions:
    input_format: Annotated[str | None, About("By default each file's ending says.", choices=tuple(READERS))] = None
    text_field: Annotated[str | None, About("The column or field that holds the text.", "NAME")] = None
    id_field: Annotated[str | None, About("The column or field that names each document.", "NAME")] = None
    encoding: Annotated[str, About("The input's encoding, such as cp1252.", "NAME")] = "utf-8"

    def __post_init__(self) -> None:
        check(InputOptions, vars(self))
