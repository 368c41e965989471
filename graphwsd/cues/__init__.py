"""One module a cue. To add one, write its module and list it here."""

from importlib import import_module

from graphwsd.model.opened import Cue

NAMES = [
    "counts",
    "collocations",
    "topic",
    "density",
    "order",
    "analogy",
    "definition",
    "examples",
    "graph",
    "subject",
    "usage",
    "domain",
    "fixed",
]


def all_cues() -> list[type[Cue]]:
    for name in NAMES:
        import_module(f"{__name__}.{name}")
    classes = {cue.name: cue for cue in Cue.__subclasses__()}
    return [classes[name] for name in NAMES]
