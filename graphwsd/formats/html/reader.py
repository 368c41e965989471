"""HTML as input. A page is one document."""

import re
from collections.abc import Iterator

from graphwsd.analysis.block import Block
from graphwsd.files import name_of, read_whole
from graphwsd.formats.html.page import HtmlProse
from graphwsd.formats.html.tags import tags
from graphwsd.formats.pieces import joined, unescaped
from graphwsd.options import InputOptions

_META_NAMES = {
    "author": "author dc.creator dcterms.creator citation_author",
    "date": "date dc.date dcterms.date dcterms.created created article:published_time citation_publication_date",
    "description": "description dc.description dcterms.description og:description",
}
_FIELDS = {name: field for field, names in _META_NAMES.items() for name in names.split()}
_YEAR = re.compile("[0-9]{4}")  # LibreOffice writes 00:00:00 where it knows no date


def read(path: str, options: InputOptions) -> Iterator[Block]:
    source, file = read_whole(path, options.encoding), name_of(path)
    page = HtmlProse(source, file)
    metadata = _read_into(page, source, file)
    if page.is_typescript():
        page = HtmlProse(source, file, typed_is_prose=True)
        _read_into(page, source, file)
    return page.prose.blocks(path, metadata)


def _read_into(page: HtmlProse, source: str, file: str) -> dict[str, str]:
    """Returns the page's metadata."""
    metadata: dict[str, str] = {}
    field, in_picture = "", False  # a picture in SVG may have a <title> of its own
    for start, end, name, attributes in tags(source, file):
        if name:
            page.tag(name, attributes, start)
        else:
            page.text(source[start:end], start)
        found = ""
        if name == "svg":
            in_picture = attributes is not None
        elif name in ("html", "body") and attributes:
            field, found = "lang", attributes.get("lang") or attributes.get("xml:lang", "")
        elif name == "meta" and attributes:
            field = _FIELDS.get((attributes.get("name") or attributes.get("property", "")).lower(), "")
            found = attributes.get("content", "")
        elif not name and field == "title":
            found = joined(unescaped(source[start:end], start))
        if field and found.strip() and (field != "date" or _YEAR.search(found)):
            metadata.setdefault(field, " ".join(found.split()))
        field = "title" if name == "title" and attributes is not None and not in_picture else ""
    page.finish()
    return metadata
