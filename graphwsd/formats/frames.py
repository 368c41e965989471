"""The texts that a caller has in Python: a DataFrame, a Series, or a stream of strings, tuples and dicts.

Neither pandas nor polars is imported: their objects are known by their attributes.
"""

from collections.abc import Iterable, Iterator, Mapping
from numbers import Number
from typing import Any

from graphwsd.errors import InputError
from graphwsd.formats.fields import Fields, Records, is_missing, text_of

Record = tuple[Any, str, dict[Any, Any]]  # id, text and metadata

_OPTION = "{}_field="
_ITEMS = 'strings, (text, id) tuples, dicts with "text" and "id", a DataFrame or a Series'


def records(data: Any, text_field: Any = None, id_field: Any = None) -> Iterator[Record]:
    """A row with no id gets its label in the index, or else its position.

    A DataFrame's columns are checked at once, and its rows as they are asked for.
    """
    fields = Fields(text_field, id_field, _OPTION)
    if hasattr(data, "itertuples") or hasattr(data, "iter_rows"):
        return _frame(data, fields)
    if isinstance(data, str | bytes):
        raise InputError("tag_many takes a list or stream of texts. Pass one text to tag, or put it in a list.")
    if isinstance(data, Mapping) or hasattr(data, "columns") or not isinstance(data, Iterable):
        raise InputError(
            f"tag_many takes {_ITEMS}, not one {type(data).__name__}. For texts with ids, pass zip(texts, ids)."
        )
    if hasattr(data, "index") and hasattr(data, "items"):
        return _items(((id, text_of(one) if isinstance(one, Number) else one) for id, one in data.items()), fields)
    return _items(enumerate(data), fields)


def _items(items: Iterable[tuple[Any, Any]], fields: Fields) -> Iterator[Record]:
    dicts = Records(fields, plain_id=True)
    for number, (id, item) in enumerate(items):
        if isinstance(item, Mapping):
            yield dicts.split(item, f"Item {number}", id)
            continue
        text, id = item if isinstance(item, tuple) and len(item) == 2 else (item, id)
        if not isinstance(text, str) and not is_missing(text):
            raise InputError(
                f"Item {number} has {type(text).__name__} where a text is wanted. "
                f"Pass {_ITEMS}; a list of words goes to tag_tokens."
            )
        yield id, "" if is_missing(text) else text, {}


def _frame(frame: Any, fields: Fields) -> Iterator[Record]:
    names, is_pandas = list(frame.columns), hasattr(frame, "itertuples")
    text_at = fields.text_in(names, "The DataFrame")
    is_index = is_pandas and fields.id_field == frame.index.name
    id_at = fields.id_in(names, names[text_at], "The DataFrame", need=not is_index)
    others = [(at, name) for at, name in enumerate(names) if at not in (text_at, id_at)]

    def record(label: Any, row: tuple[Any, ...]) -> Record:
        if (text := text_of(row[text_at])) is None:
            raise InputError(
                f"Row {label!r} has {type(row[text_at]).__name__} in the column {names[text_at]!r}, where a text is "
                "wanted. Name another column with text_field=; a list of words goes to tag_tokens."
            )
        id = label if id_at is None or is_missing(row[id_at]) else row[id_at]
        return id, text, {name: None if is_missing(row[at]) else row[at] for at, name in others}

    if is_pandas:
        return map(record, frame.index, frame.itertuples(index=False, name=None))
    return map(record, range(len(frame)), frame.iter_rows())
