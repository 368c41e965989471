"""The groups of measurements, in the order in which they run."""

from collections.abc import Callable
from typing import NamedTuple

from benchmarks.bench import Bench
from benchmarks.groups import building, exploring, interfaces, peers, tagging


class Group(NamedTuple):
    run: Callable[[Bench], None]
    needs: str | None = None  # the group whose files it reads
    usual: bool = True  # it runs without being named
    leaves: tuple[str, ...] = ()  # the rows that show that its files are there


GROUPS = {
    "setup": Group(building.setup, usual=False),
    "start": Group(tagging.start),
    "tag": Group(tagging.tag, leaves=("tag, tenth, 2 workers", "tag, large, 2 workers")),
    "peers": Group(peers.peers, "tag"),
    "conllu": Group(tagging.conllu, "tag"),
    "variants": Group(tagging.variants),
    "library": Group(interfaces.library),
    "accuracy": Group(peers.accuracy, usual=False),
    "load": Group(building.load, "tag", leaves=("load corpus, large", "train, large")),
    "explore": Group(exploring.explore, "load"),
    "web": Group(interfaces.web, "load"),
    "teach": Group(building.teach, "load"),
    "correct": Group(building.correct, "load"),
    "one-worker": Group(tagging.one_worker, usual=False),
    "memory": Group(tagging.memory, usual=False),
    "memory-one-file": Group(tagging.memory_one_file, usual=False),
}


def is_ready(name: str, bench: Bench) -> bool:
    return all("seconds" in bench.results.rows.get(row, ()) for row in GROUPS[name].leaves)


def planned(names: list[str], bench: Bench) -> list[str]:
    """The named groups, and those that they need and that no earlier run has finished."""
    wanted = set(names)
    for name, group in reversed(GROUPS.items()):
        if name in wanted and group.needs and not is_ready(group.needs, bench):
            wanted.add(group.needs)
    return [name for name in GROUPS if name in wanted]
