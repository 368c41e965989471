"""The rules that every load and unload follows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field

from graphwsd.database.graph import Graph
from graphwsd.database.journal import Change
from graphwsd.database.sources import DEFAULT, DEFAULT_SOURCES, WORDNET, Source, all_sources
from graphwsd.errors import DatabaseError, InputError
from graphwsd.home import mark_stale
from graphwsd.progress import log

NAMED = 10  # obstacles that a refusal lists
_RESERVED = {DEFAULT: None, DEFAULT_SOURCES[0]: WORDNET, DEFAULT_SOURCES[1]: "examples"}


@dataclass
class Load:
    graph: Graph
    change: Change
    source: Source  # the loader fills in its counts
    old: Source | None  # what had the name before
    notes: list[str] = field(default_factory=list)


@contextmanager
def loading(graph: Graph, source: Source, verb: str = "Replaced") -> Iterator[Load]:
    """Whatever the block stages takes the place of what had the name, whole or not at all."""
    _check_name(source)
    with graph.change() as change:
        old = all_sources(graph).get(source.name)
        if old and (old.kind, old.lexicon) != (source.kind, source.lexicon):
            held = f"{old.kind} for {old.lexicon}" if old.lexicon not in (None, old.name) else old.kind
            raise InputError(f"{old.name!r} is loaded as {held}. Choose another name, or unload it first.")
        load = Load(graph, change, source, old)
        yield load
        source.digest = change.content.hexdigest()[:20]
        change.run("sources/set", source=asdict(source))
        if old:
            prune(change)
        mark_stale()
    if old:
        log.info("%s %s, which had %s.", verb, old.name, old.summary())
    log.info("Loaded %s: %s.", source.name, "; ".join([source.summary(), *load.notes]))


def _check_name(source: Source) -> None:
    name = source.name
    if not 0 < len(name) <= 100 or name != name.strip() or not name.isprintable():
        raise InputError(f"{name!r} cannot be a name. Use 1 to 100 printable characters, with no outer spaces.")
    if _RESERVED.get(name, source.kind) != source.kind:
        raise InputError(f"The name {name!r} is reserved for the default graph. Choose another.")
    if not (source.language.isascii() and source.language.isalpha() and source.language.islower()):
        raise InputError(f"{source.language!r} is no language code. Use one in lower case, such as en or it.")


def prune(change: Change) -> None:
    change.run("sources/prune_slots")
    change.run("sources/prune_lemmas")


def refuse_orphans(name: str, obstacles: Sequence[dict[str, str]]) -> None:
    if obstacles:
        lines = [f"  {row['what']}, on {row['at']}" for row in obstacles[:NAMED]]
        lines += [f"  and {len(obstacles) - NAMED:,} more"] * (len(obstacles) > NAMED)
        raise DatabaseError(
            f"Changing {name} would orphan what follows, so nothing was changed. "
            "Keep what it rests on, or remove it first.\n" + "\n".join(lines)
        )


class Problems:
    """Collects every bad row of a load, so that one run reports them all."""

    def __init__(self) -> None:
        self._found: list[tuple[str, int, str]] = []

    def add(self, file: str, line: int, cause: str) -> None:
        self._found.append((file, line, cause))

    def check(self) -> None:
        if self._found:
            lines = [f"{file}, line {line}: {cause}" for file, line, cause in sorted(set(self._found))]
            raise InputError("\n".join([*lines, "Nothing was loaded. Mend the above and load again."]))
