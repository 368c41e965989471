"""One module a cue. To add one, write its module and list it here."""

from importlib import import_module

from graphwsd.encoder.info import EncoderInfo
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
    "english",
    "domain",
    "fixed",
]


def all_cues() -> list[type[Cue]]:
    for name in NAMES:
        import_module(f"{__name__}.{name}")
    classes = {cue.name: cue for cue in Cue.__subclasses__()}
    return [classes[name] for name in NAMES]


def cues_for(encoder: EncoderInfo | None) -> list[type[Cue]]:
    return [cue for cue in all_cues() if cue.multilingual in (None, bool(encoder and encoder.multilingual))]
