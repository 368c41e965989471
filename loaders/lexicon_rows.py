"""What every source of senses is read into."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Synset(NamedTuple):
    id: str  # WordNet's offset, such as 08420278-n, or else the name
    name: str
    pos: str
    words: list[str]
    definition: str
    supersense: str
    examples: list[str]


class Sense(NamedTuple):
    key: str
    lemma: str
    pos: str
    synset: str
    written: str  # the lemma with its capitals
    rank: int
    tally: int  # how often WordNet's own concordance has it
    frames: list[str]


class Link(NamedTuple):
    type: str
    start: str
    end: str


@dataclass
class LexiconRows:
    synsets: list[Synset] = field(default_factory=list)
    senses: list[Sense] = field(default_factory=list)
    synset_links: list[Link] = field(default_factory=list)
    sense_links: list[Link] = field(default_factory=list)
    irregular: dict[str, str] = field(default_factory=dict)  # as Inflections takes it
