"""The rules that every load and unload follows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace

from graphwsd.errors import DatabaseError, InputError
from graphwsd.graph.clearing import prune
from graphwsd.graph.client import Graph, Refused
from graphwsd.graph.journal import Change
from graphwsd.graph.sources import DEFAULT, MODERN, SEMCOR, WORDNET, Source, all_sources, record_source
from graphwsd.home import model_folder
from graphwsd.model.manifest import set_revision
from graphwsd.progress import log

NAMED = 10  # obstacles that a refusal lists
BAD_ROWS = 50  # that a refusal lists
_RESERVED = {DEFAULT: None, WORDNET: "wordnet", SEMCOR: "examples"}
ONLY_MODERN = (
    f"The name {MODERN!r} is reserved for today's English. Choose another, or replace both of its tables with "
    f"`graphwsd load inventory FILE --name {MODERN} --extends {WORDNET} --examples FILE`."
)


@dataclass
class Load:
    graph: Graph
    change: Change
    source: Source  # the loader fills in its counts
    old: Source | None  # what had the name before
    amends: bool  # it changes that, and does not replace it
    notes: list[str] = field(default_factory=list)


@contextmanager
def changing_sources(graph: Graph) -> Iterator[Change]:
    """A change that makes the model stale, unless Neo4j refuses it."""
    with graph.writing():
        revision = None
        try:
            with graph.change() as change:
                yield change
                revision = set_revision(model_folder(), None)  # now, since another command may finish the change
        except Refused:
            if revision is not None:
                set_revision(model_folder(), revision)
            raise


@contextmanager
def loading(graph: Graph, source: Source, amends: bool = False) -> Iterator[Load]:
    """Whatever the block stages takes the place of what had the name, or `amends` it, whole or not at all."""
    with changing_sources(graph) as change:
        load = begin(graph, change, source, amends)
        yield load
        end(load)
    report(load)


def begin(graph: Graph, change: Change, source: Source, amends: bool = False) -> Load:
    """With `end` and `report`, for a change that holds several loads."""
    old = all_sources(graph).get(source.name)
    check_name(source, old)
    if old is None:
        change.run("sources/set", source=asdict(source))  # counts are linked to it
    elif amends:
        if old.unfinished:
            raise InputError(old.advice)
        source = replace(old, added="")
        change.content.update(old.digest.encode())
    return Load(graph, change, source, old, amends and old is not None)


def end(*loads: Load) -> None:
    for load in loads:
        load.source.digest = load.change.content.hexdigest()[:20]
        record_source(load.change, load.source)
    if any(load.old and not load.amends for load in loads):
        prune(loads[0].change)


def report(load: Load) -> None:
    if load.old:
        log.info("%s %s, which had %s.", "Changed" if load.amends else "Replaced", load.old.name, load.old.summary())
    log.info("Loaded %s: %s.", load.source.name, "; ".join([load.source.summary(), *load.notes]))


def check_name(source: Source, old: Source | None) -> None:
    """`old` is what has the name now."""
    name = source.name
    if not 0 < len(name) <= 100 or name != name.strip() or not name.isprintable():
        raise InputError(f"{name!r} cannot be a name. Use 1 to 100 printable characters, with no outer spaces.")
    if _RESERVED.get(name, source.kind) != source.kind or (name == WORDNET and source.base_language != "en"):
        raise InputError(f"The name {name!r} is reserved for the default graph. Choose another.")
    if old is None:
        if name == MODERN and (source.kind, source.lexicon) != ("inventory", WORDNET):
            raise InputError(ONLY_MODERN)
    elif old.is_semcor_copy and not source.is_semcor_copy:
        raise InputError(f"{name!r} holds SemCor's examples for {old.lexicon}. Choose another name.")
    elif (old.kind, old.lexicon, old.is_semcor_copy) != (source.kind, source.lexicon, source.is_semcor_copy):
        held = f"{old.kind} for {old.lexicon}" if old.lexicon not in (None, old.name) else old.kind
        raise InputError(f"{name!r} is loaded as {held}. Choose another name, or unload it first.")


def refuse_orphans(name: str, obstacles: Sequence[dict[str, str]]) -> None:
    if obstacles:
        lines = [f"  {row['what']}, on {row['at']}" for row in obstacles[:NAMED]]
        lines += [f"  and {len(obstacles) - NAMED:,} more"] * (len(obstacles) > NAMED)
        raise DatabaseError(
            f"Changing {name} would orphan what follows, so nothing was changed. "
            "Keep what it rests on, or remove it first.\n" + "\n".join(lines)
        )


class Problems:
    """Collects every bad row of a load, so that one run reports many."""

    def __init__(self) -> None:
        self._found: list[tuple[str, int, str]] = []

    def add(self, file: str, line: int, cause: str) -> None:
        self._found.append((file, line, cause))

    def __len__(self) -> int:
        return len(set(self._found))

    def check(self) -> None:
        if self._found:
            lines = [f"{file}, line {line}: {cause}" for file, line, cause in sorted(set(self._found))[:BAD_ROWS]]
            lines += [f"and {len(self) - BAD_ROWS:,} more"] * (len(self) > BAD_ROWS)
            raise InputError("\n".join([*lines, "Nothing was loaded. Mend the above and load again."]))
