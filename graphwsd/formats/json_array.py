"""JSON: an array of objects or strings, a series of objects as in JSON Lines, or one object that holds the records."""

from collections.abc import Iterable, Iterator
from typing import Any

from graphwsd.analysis.block import Block
from graphwsd.errors import InputError
from graphwsd.files import name_of
from graphwsd.formats.fields import Fields, Records, document_blocks, listed, text_of
from graphwsd.formats.json_values import Values
from graphwsd.options import InputOptions

Named = tuple[str | None, Any]  # a record, after the key that it stands under if it has one


def read(path: str, options: InputOptions) -> Iterator[Block]:
    file, fields = name_of(path), Fields(options.text_field, options.id_field)
    values = Values(path, options.encoding)
    if values.peek() == "[":
        yield from _documents(((None, item) for item in values.items()), fields, file)
        if values.peek():
            raise InputError(f"{values.where}: more follows the array. Keep one array, or write one object a line.")
        return
    records, is_first = Records(fields, plain_id=True), True
    while values.peek():
        line, where, value = values.line, values.where, values.take()
        if not isinstance(value, dict):
            raise InputError(f'{where}: no "text" string. Write objects like {{"text": "..."}}, or an array of them.')
        if is_first and not values.peek() and (held := _held(value, fields, file)) is not None:
            yield from _documents(held, fields, file)
        else:
            yield from document_blocks(*records.split(value, where), file, line)
        is_first = False


def _documents(items: Iterable[Named], fields: Fields, file: str) -> Iterator[Block]:
    """Items are counted from 1, since a whole array may be on one line."""
    records = Records(fields, plain_id=False)
    for number, (key, item) in enumerate(items, 1):
        if isinstance(item, dict):
            yield from document_blocks(*records.split(item, f"{file}, item {number}", key), file, number)
        elif (text := text_of(item)) is not None:
            yield from document_blocks(key, text, {}, file, number)
        else:
            raise InputError(
                f'{file}, item {number}: an array inside the array. Write each item like {{"text": "..."}}, '
                'as pandas does with orient="records".'
            )


def _held(whole: dict[str, Any], fields: Fields, file: str) -> Iterable[Named] | None:
    """The records inside a file's one object, or None if it is a record itself."""

    def has_text(value: Any) -> bool:
        return isinstance(value, dict) and any(map(fields.rank, value))

    texts = [name for name in whole if fields.rank(name)]
    own = [name for name in texts if text_of(whole[name]) is not None]
    if (fields.text_field or "text") in own:
        return None
    arrays = [name for name, value in whole.items() if isinstance(value, list) and any(map(has_text, value))]
    if arrays and len(own + arrays) > 1:
        raise InputError(
            f"{file}: one object, in which any of {listed(own + arrays)} may hold the texts. "
            "Name the field of the text with --text-field, or save one array with nothing around it."
        )
    if arrays:
        return ((None, item) for item in whole[arrays[0]])
    if own:
        return None
    if whole and all(map(has_text, whole.values())):
        return whole.items()
    if isinstance(whole.get("columns"), list) and "data" in whole:
        raise InputError(f'{file}: a table as pandas saves it with orient="split". Save it with orient="records".')
    if texts:
        return _rows(whole, list(whole)[fields.text_in(list(whole), file, "field")], file)
    inner = next((value[0] for value in whole.values() if isinstance(value, list) and value), None)
    if isinstance(inner, dict):
        raise fields.lacking("text", list(inner), f"{file}, in the array that its object holds", "field")
    return None


def _rows(columns: dict[str, Any], text: str, file: str) -> Iterator[Named]:
    """A table saved by columns: each an array or, as pandas writes it, an object whose keys are the index."""
    texts = columns[text]
    keys = list(texts) if isinstance(texts, dict) else range(len(texts))
    is_indexed = isinstance(texts, dict)
    if not all(
        type(column) is type(texts) and (column.keys() == texts.keys() if is_indexed else len(column) == len(texts))
        for column in columns.values()
    ):
        raise InputError(
            f"{file}: one object, whose {text!r} is not a string and whose other fields are not columns like it. "
            'Write objects like {"text": "..."}, or an array of them.'
        )
    return ((key if isinstance(key, str) else None, {name: one[key] for name, one in columns.items()}) for key in keys)
