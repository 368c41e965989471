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
    "domain",
]


def all_cues() -> list[type[Cue]]:
    """The class of each module that has the module's name."""
    classes = ((name, one) for name in NAMES for one in vars(import_module(f"{__name__}.{name}")).values())
    return [
        one for name, one in classes if isinstance(one, type) and issubclass(one, Cue) and vars(one).get("name") == name
    ]
