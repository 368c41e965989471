"""Which column or field of a table, of JSON or of a DataFrame holds the text, and which the id."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from numbers import Number
from typing import Any

from graphwsd.analysis.block import Block
from graphwsd.errors import InputError
from graphwsd.files import encodable
from graphwsd.formats.plain import cut

_KINDS = (
    "body|content|sentence|review|comment|tweet|message|abstract|description|paragraph|passage|article|post|"
    "utterance|transcript|response|answer|feedback"
)
_USUAL_TEXT = re.compile(
    rf"(?:{_KINDS}|text)s?|(?:{_KINDS}|full|raw|clean|plain|main|self|doc|document|page|email)(?:text|body|content)"
)
_USUAL_ID = re.compile("(?:doc|document|text|record)id|docno|uuid|guid")
_WHOLE_NUMBER = re.compile("0|-?[1-9][0-9]{0,17}")
_MISSING_TYPES = ("NAType", "NaTType")
_ABSENT = object()  # a field that no record has
_LISTED = 40  # names in a message


def name_key(name: object) -> str:
    """A name without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, str(name)[:200].casefold()))


def typed(cell: str) -> str | int:
    """A whole number becomes a number. `007` stays as it is."""
    return int(cell) if _WHOLE_NUMBER.fullmatch(cell) else cell


def listed(names: Sequence[object]) -> str:
    shown = ", ".join(repr(encodable(str(name)[:40])) for name in names[:_LISTED]) or "none"
    return shown + f" and {len(names) - _LISTED:,} more" * (len(names) > _LISTED)


def is_missing(value: Any) -> bool:
    """An empty cell, as JSON and pandas give it."""
    return value is None or (isinstance(value, Number) and value != value) or type(value).__name__ in _MISSING_TYPES


def text_of(value: Any) -> str | None:
    """A cell as text, which a spreadsheet may have taken for a number. None for a list or the like."""
    if isinstance(value, str):
        return value
    return "" if is_missing(value) else str(value) if isinstance(value, Number) else None


def document_blocks(id: Any, text: str, metadata: dict[str, Any], file: str, number: int | str) -> Iterator[Block]:
    """The blocks of one row or record. With no id, its name is `FILE:NUMBER`."""
    if isinstance(id, float) and id.is_integer():  # as pandas writes a column with gaps
        id = int(id)
    return cut([text], Block(f"{file}:{number}" if id in (None, "") else str(id), file, metadata))


class Fields:
    """The choice for one input. `option` spells the option that messages name, given "text" or "id"."""

    def __init__(self, text_field: Any = None, id_field: Any = None, option: str = "--{}-field") -> None:
        self.text_field, self.id_field, self._option = text_field, id_field, option

    def rank(self, name: object) -> int:
        """How surely this is the text's name, from 0 for not at all."""
        if self.text_field is not None:
            return _likeness(name, self.text_field)
        return _likeness(name, "text") or int(bool(_USUAL_TEXT.fullmatch(name_key(name))))

    def id_rank(self, name: object, text: object) -> int:
        """Beside a text in `review`, `review_id` names the document and `user_id` does not."""
        if self.id_field is not None:
            return _likeness(name, self.id_field)
        own = re.sub("(?:text|body|content|s)$", "", name_key(text)) + "id"
        return _likeness(name, "id") or int(name_key(name) == own or bool(_USUAL_ID.fullmatch(name_key(name))))

    def text_in(self, names: Sequence[Any], where: str, noun: str = "column") -> int:
        """The position of the text's name."""
        at = self._best(names, self.rank, "text", where, noun)
        if at is None:
            raise self.lacking("text", names, where, noun)
        return at

    def id_in(self, names: Sequence[Any], text: Any, where: str, noun: str = "column", need: bool = True) -> int | None:
        """The position of the id's name, if there is one. With `need`, one that the user names must be there."""
        at = self._best(names, lambda name: self.id_rank(name, text), "id", where, noun)
        if at is None and need and self.id_field is not None:
            raise self.lacking("id", names, where, noun)
        return at

    def lacking(self, role: str, names: Sequence[Any], where: str, noun: str, advice: str = "") -> InputError:
        wanted = (self.text_field if role == "text" else self.id_field) or role
        return InputError(
            f'{where}: no "{wanted}" {noun}. The {noun}s are {listed(names)}. '
            f"Name the one that holds the {role} with {self._option.format(role)}{advice or '.'}"
        )

    def _best(self, names: Sequence[Any], rank: Callable[[Any], int], role: str, where: str, noun: str) -> int | None:
        ranks = list(map(rank, names))
        highest = max(ranks, default=0)
        best = [at for at, one in enumerate(ranks) if one == highest > 0]
        if len(best) > 1:
            rivals = [names[at] for at in best]
            remedy = f"Name one with {self._option.format(role)}" if len(set(rivals)) > 1 else "Rename all but one"
            raise InputError(
                f"{where}: any of {listed(rivals)} may hold the {role}. The {noun}s are {listed(names)}. {remedy}."
            )
        return best[0] if best else None


def _likeness(name: object, wanted: object) -> int:
    return 3 if name == wanted else 2 if name_key(name) == name_key(wanted) != "" else 0


class Records:
    """Takes apart the dicts of one input. The first decides which field is the text, and any may lack an id.

    With `plain_id`, a record whose text is in `text` is named by `id` alone, and `doc_id` is metadata.
    """

    def __init__(self, fields: Fields, plain_id: bool) -> None:
        self._fields, self._plain_id = fields, plain_id and fields.id_field is None
        self._names: list[Any] | None = None  # those of the last record
        self._text: Any = None
        self._id: Any = None

    def split(self, record: Mapping[Any, Any], where: str, unnamed: Any = None) -> tuple[Any, str, dict[Any, Any]]:
        """The id, or else `unnamed`; the text; and the other fields."""
        if (names := list(record)) != self._names:
            self._choose(names, where)
        others = dict(record)
        text = text_of(others.pop(self._text, []))
        if text is None:
            raise InputError(f'{where}: no "{self._text}" string. Give each record one, or null if it has no text.')
        others.pop(self._id, None)
        return record.get(self._id, unnamed), text, others

    def _choose(self, names: list[Any], where: str) -> None:
        is_first, self._names = self._names is None, names
        if is_first:
            self._text = names[self._fields.text_in(names, where, "field")]
        if self._plain_id and self._text == "text":
            self._id = "id"
        else:
            at = self._fields.id_in(names, self._text, where, "field", need=is_first)
            self._id = _ABSENT if at is None else names[at]
