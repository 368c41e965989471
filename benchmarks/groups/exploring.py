"""The commands that ask the graph, each as a whole process, for the commonest words."""

from collections.abc import Iterator

from benchmarks import homes
from benchmarks.bench import GRAPHWSD, Bench
from benchmarks.groups.building import CORPUS
from graphwsd.explore.cookbook import cookbook

COMMONEST = ("be", "have", "time")
ANALOGIES = {"take": "time", "have": "effect", "make": "money"}


def commands() -> Iterator[tuple[str, ...]]:
    for word in COMMONEST:
        yield from (("senses", word), ("sketch", word), ("concordance", word, "--sample", "20"))
    common = {"word": ("be", "time"), "verb": ("have",), "corpus": (CORPUS,)}
    for query in cookbook():
        settings = [("-p", f"{name}={value}") for name in query["parameters"] for value in common.get(name, ())]
        yield from (("cypher", query["name"], *setting) for setting in settings)
        if not settings:
            yield "cypher", query["name"]
    yield from (("analogies", *pair) for pair in ANALOGIES.items())
    yield from (("density", "time", "year", "day", "man", "way"), ("special", CORPUS), ("status",))


def explore(bench: Bench) -> None:
    """senses, sketch, concordance, the cookbook, analogies and the rest, with the large corpus in the graph."""
    home = homes.running(bench)
    bench.graphwsd("status", home=home)  # a server that has just started is not yet a running one
    for command in commands():
        bench.repeated(" ".join(command), *GRAPHWSD, *command, home=home)
