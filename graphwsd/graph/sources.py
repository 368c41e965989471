"""What is loaded, by name."""

from dataclasses import asdict, dataclass, fields
from typing import TYPE_CHECKING

from graphwsd.errors import InputError
from graphwsd.lexicon.info import LexiconInfo, base_language

if TYPE_CHECKING:
    from graphwsd.graph.client import Graph
    from graphwsd.graph.journal import Change

WORDNET, SEMCOR, MODERN = "wordnet", "semcor", "modern"  # the names of what `setup` loads
DEFAULT = "default"  # what the graph calls the corpora that a lexicon draws on without --domain


@dataclass
class Source:
    name: str
    kind: str  # wordnet, inventory, corpus or examples
    language: str  # a BCP 47 tag
    lexicon: str | None = None  # a corpus has none
    digest: str = ""  # of its content
    # By this a rerun is known: a digest of the examples last appended or of the shipped tables, a wordnet's id and
    # version, or SEMCOR for a copy of that.
    added: str = ""
    senses: int = 0
    synsets: int = 0
    documents: int = 0
    blocks: int = 0
    sentences: int = 0
    words: int = 0
    examples: int = 0
    seeds: int = 0
    unfinished: bool | None = None  # release 0.2.0 applied only a part of it

    @property
    def base_language(self) -> str:
        """As lemmas and slots have it."""
        return base_language(self.language)

    @property
    def is_modern(self) -> bool:
        """Whether it is the extension for today's English, as shipped or in an improved copy.

        The name is not enough: a user may have taken it before it was reserved. But no inventory had examples then.
        """
        return (self.name, self.kind, self.lexicon) == (MODERN, "inventory", WORDNET) and self.has_examples

    @property
    def is_semcor_copy(self) -> bool:
        """Whether it is SemCor in the senses of another English wordnet, with which it comes and goes."""
        return (self.kind, self.added) == ("examples", SEMCOR)

    @property
    def by_user(self) -> bool:
        """Whether it is the user's own work. The others are reference sources."""
        return self.kind != "wordnet" and self.name != SEMCOR and not (self.is_modern or self.is_semcor_copy)

    @property
    def has_senses(self) -> bool:
        return self.kind in ("wordnet", "inventory")

    @property
    def has_examples(self) -> bool:
        if self.kind == "inventory":
            return bool(self.documents or self.seeds)
        return self.kind in ("wordnet", "examples")

    @property
    def advice(self) -> str:
        """For one that is unfinished."""
        rescue = f" `graphwsd export {self.name}` shows what is left of it." * (self.kind == "examples")
        return f"Release 0.2.0 left {self.name!r} half loaded. Load it again, or unload it.{rescue}"

    def summary(self) -> str:
        names = ("senses", "synsets", "documents", "sentences", "words", "examples", "seeds")
        counts = [(getattr(self, name), name) for name in names]
        return ", ".join(f"{n:,} {name[: -1 if n == 1 else None]}" for n, name in counts if n) or "empty"


def semcor_name(wordnet: str) -> str:
    """Of a wordnet's copy of SemCor."""
    return f"{wordnet}-{SEMCOR}"


def all_sources(graph: "Graph") -> dict[str, Source]:
    """Any other property of a Source node is the user's."""
    ours = {field.name for field in fields(Source)}
    records = (row["source"] for row in graph.read("sources/all"))
    return {one["name"]: Source(**{name: one[name] for name in one.keys() & ours}) for one in records}


def record_source(change: "Change", source: Source) -> None:
    _forget_training(change, source)
    change.run("sources/set", source=asdict(source))


def remove_source(change: "Change", source: Source) -> None:
    _forget_training(change, source)
    change.run("remove/source", name=source.name)


def _forget_training(change: "Change", source: Source) -> None:
    if source.kind != "examples":  # the stored tags stay, and `train` finds which of them the examples made stale
        change.run("remove/trained", name=source.name, lexicon=source.lexicon)


def source_named(sources: dict[str, Source], name: str) -> Source:
    if name not in sources:
        raise InputError(f"Nothing named {name!r} is loaded. Loaded: {', '.join(sources) or 'nothing'}.")
    return sources[name]


def lexicon_named(sources: dict[str, Source], name: str) -> Source:
    """The source that founded a lexicon. An extension's name stands for the lexicon that it extends."""
    source = sources.get(name)
    if source is None or not source.has_senses:
        known = ", ".join(s.name for s in sources.values() if s.name == s.lexicon) or "none"
        remedy = "`graphwsd setup`" if name == WORDNET else "`graphwsd load wordnet` or `graphwsd load inventory`"
        raise InputError(f"No lexicon is named {name!r} (loaded: {known}). Load it with {remedy}.")
    return sources[source.lexicon or name]


def inventories_of(sources: dict[str, Source], lexicon: str) -> list[Source]:
    return [source for source in sources.values() if source.lexicon == lexicon and source.has_senses]


def lexicon_info(sources: dict[str, Source], name: str) -> LexiconInfo:
    version = "+".join(source.digest for source in inventories_of(sources, name))
    return LexiconInfo(name, version, sources[name].language, sources[name].kind == "wordnet", synsets_of=name)


def drawn_on(sources: dict[str, Source], lexicon: str, domain: str | None = None) -> list[Source]:
    """The sources whose collocations make a lexicon's tank.

    One that covers its language takes its own examples and the corpus that `domain` names. Any other takes every text
    of its language.
    """
    takes_all = not lexicon_info(sources, lexicon).covers_language
    return [
        source
        for source in sources.values()
        if source.kind == "corpus" or source.has_examples
        if source.base_language == sources[lexicon].base_language
        if takes_all or source.lexicon == lexicon or source.name == domain
    ]
