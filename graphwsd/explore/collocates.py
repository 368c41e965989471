"""The collocates of senses, and the names that a sketch gives their relations."""

from collections import Counter
from typing import NamedTuple

from graphwsd.explore.scope import Scope

# The graph holds these beside their mirror images: compound, possessor and prep.
_MIRRORED = ("compound_head", "possessed", "head")


class Collocate(NamedTuple):
    relation: str  # as the sketch names it, such as object_of
    form: str
    pos: str
    id: str  # as an occurrence lists it
    stored_relation: str
    is_slot: bool  # whether the sketched word fills the collocate's slot, and not the other way round


class Company(NamedTuple):
    occurrences: int
    collocates: Counter[Collocate]


def company_of(scope: Scope, keys: list[str]) -> dict[str, Company]:
    """For each of the senses that occur, its collocates. Each dependency counts once."""
    return {
        row["key"]: Company(row["count"], _counted(row["slots"], True) + _counted(row["fillers"], False))
        for row in scope.read("collocates", keys=keys)
    }


def _counted(ids: list[str], is_slot: bool) -> Counter[Collocate]:
    return Counter({one: count for id, count in Counter(ids).items() if (one := _collocate(id, is_slot))})


def _collocate(id: str, is_slot: bool) -> Collocate | None:
    pos, stored, form = (id.partition("|")[2] if is_slot else id).split("|", 2)
    kind, colon, preposition = stored.partition(":")
    if kind in _MIRRORED or (kind == "and_or" and is_slot):
        return None
    if kind == "modified":
        kind = "modified_by" if is_slot else "modifies"
    elif is_slot:
        kind += "_of"
    return Collocate(kind + colon + preposition, form, pos, id, stored, is_slot)
