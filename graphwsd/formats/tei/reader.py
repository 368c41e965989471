"""TEI, P5 or P4. Each <TEI> is a document, and its body is read as an editor would print it."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from graphwsd import limits
from graphwsd.analysis.block import Block
from graphwsd.formats.tei.header import metadata_of
from graphwsd.formats.tei.spacing import Spacing
from graphwsd.formats.xml_events import CLOSE, OPEN, TEXT, Event, XmlEvents, content
from graphwsd.options import InputOptions
from graphwsd.progress import log


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_DOCUMENTS, _CORPORA = _tags("TEI TEI.2 tei"), _tags("teiCorpus teiCorpus.2")
_LEFT_OUT = _tags(
    "note noteGrp fw speaker castList del surplus metamark am gap desc figDesc index interp interpGrp span spanGrp "
    "linkGrp fs certainty listApp wit witDetail listBibl listPerson listPlace binaryObject svg rt annotation"
)
_PARAGRAPHS = _tags("p ab head item cell u lg opener closer salute signed dateline byline trailer addrLine entry")
_DIVISIONS = _tags("text body div div0 div1 div2 div3 div4 div5 div6 div7 sp list table row epigraph argument")
_QUOTED = _tags("quote q said bibl label stage figure formula")  # paragraphs, unless they stand in one
_CODE = _tags("code formula math gi att val tag ident email")
_LISTINGS = _tags("eg egXML")
_BREAKS = _tags("lb pb cb gb")
# Of the children of <choice> or <app>, the first with the lowest rank is read. Any other tag has rank 1.
_RANKS = {"corr": 0, "reg": 0, "expan": 0, "lem": 0, "sic": 2, "orig": 2, "abbr": 2} | dict.fromkeys(_LEFT_OUT, 3)
_P4_READINGS = {"sic": "corr", "orig": "reg", "abbr": "expan"}  # P4 gives the editor's reading as an attribute
_LETTERS = re.compile("letter|char")
_NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,4}|[*†‡]+)[\])]?")


def read(path: str, options: InputOptions) -> Iterator[Block]:
    xml = XmlEvents(path, options.encoding, limits.TEI_DEPTH, entities=True)
    events, found = _with_warning(xml), False
    for kind, tag, _ in events:
        if kind == OPEN:
            if tag not in _DOCUMENTS | _CORPORA:
                xml.refuse(
                    f"<{tag}> opens the file, and not <TEI> or <teiCorpus>. "
                    "Give a whole TEI document, as `pandoc --standalone` writes, or choose another --input-format."
                )
            for block in _documents(xml, events, xml.file):
                found = True
                yield block
    if not found:
        yield Block(xml.file, xml.file)


def _with_warning(xml: XmlEvents) -> Iterator[Event]:
    warned = False
    for event in xml:
        if event.value == "include" and event.kind == OPEN and not warned:
            log.warning("%s includes other files, which are not read. `xmllint --xinclude` joins them.", xml.file)
            warned = True
        yield event


def _documents(xml: XmlEvents, events: Iterator[Event], name: str) -> Iterator[Block]:
    """Those in the <TEI> or <teiCorpus> that has just opened."""
    header: list[Event] | None = []
    body, holds_others = None, False
    for kind, tag, attributes in events:
        if kind == CLOSE:
            break
        if kind != OPEN:
            continue
        if tag in _DOCUMENTS | _CORPORA:
            holds_others = True
            own = attributes.get("xml:id") or attributes.get("id") or f"{xml.file}:{xml.line}"
            yield from _documents(xml, events, own)
        elif tag == "teiHeader":
            rest = content(events)
            header = list(islice(rest, limits.TEI_HELD))
            header = None if deque(rest, 1) else header  # a corpus's may list thousands of people, and is not needed
        elif tag == "text":
            body = body or _Body(xml)
            body.element(tag, attributes, events, "")
        else:
            deque(content(events), 0)
    if body or not holds_others:
        if header is None:
            xml.refuse(f"the <teiHeader> has more than {limits.TEI_HELD:,} tags and texts. Shorten it.")
        prose = (body or _Body(xml)).spacing.prose
        if not len(prose):
            log.warning("%s has no words in a <text>'s <body>, and nothing else of TEI is read.", name)
        metadata: dict[str, Any] = metadata_of(header) if header else {}
        for block in prose.blocks(xml.file, metadata):
            block.doc = name
            yield block


class _Body:
    """Each method reads to the end of the element that has just opened."""

    def __init__(self, xml: XmlEvents) -> None:
        self.xml, self.spacing = xml, Spacing()
        self.in_paragraph = self.in_code = False
        self.asides: list[tuple[Event, list[Event]]] = []  # they would break a sentence, so they follow its paragraph

    def element(self, tag: str, attributes: dict[str, str], events: Iterator[Event], parent: str) -> None:
        kind = attributes.get("type", "")
        if tag == "gap" and _LETTERS.search(attributes.get("unit", "") + attributes.get("extent", "")):
            self.spacing.add("\ufffd")  # or the rest of the word could spell another
        if tag in _LEFT_OUT or (parent == "text" and tag in ("front", "back")) or tag == "app" and "from" in attributes:
            deque(content(events), 0)
        elif tag in _LISTINGS or (tag == "ab" and kind.startswith("code")):
            deque(content(events), 0)
            self.spacing.end_paragraph()
        elif tag in ("choice", "app", "rdgGrp"):
            self.choice(events)
        elif tag in _P4_READINGS and _P4_READINGS[tag] in attributes:
            deque(content(events), 0)
            self.spacing.add(attributes[_P4_READINGS[tag]])
        elif tag in ("stage", "figure") and kind != "math" and (self.in_paragraph or parent in ("l", "sp")):
            self.asides.append((Event(OPEN, tag, attributes), self.held(events)))
            self.spacing.space()
        elif tag in _PARAGRAPHS or tag in _DIVISIONS or (tag in _QUOTED and parent in _DIVISIONS):
            self.paragraph(tag, events)
        else:
            self.inline(tag, attributes, events)

    def paragraph(self, tag: str, events: Iterator[Event]) -> None:
        outer, self.in_paragraph = self.in_paragraph, tag not in _DIVISIONS
        self.spacing.end_paragraph()
        self.children(tag, events, is_code=tag in _CODE)
        self.spacing.end_paragraph()
        asides, self.asides, self.in_paragraph = self.asides, [], False
        for (_, aside, attributes), held in asides:
            self.element(aside, attributes, iter(held), "div")
        self.in_paragraph = outer

    def inline(self, tag: str, attributes: dict[str, str], events: Iterator[Event]) -> None:
        style = " ".join(attributes.get(name, "") for name in ("type", "rend", "rendition")).lower().split()
        is_token = tag in ("w", "pc")
        if tag in _BREAKS:
            self.spacing.end_line(in_word=attributes.get("break") == "no" or not {"inword", "hyphen"}.isdisjoint(style))
        elif tag in ("l", "space"):
            self.spacing.space()
        elif is_token:
            self.spacing.open_token(joined=attributes.get("join") in ("left", "both"))
        may_mark_note = tag == "ref" or (tag == "hi" and "sup" in "".join(style))
        self.children(tag, events, tag in _CODE or (tag in ("seg", "hi") and "code" in style), may_mark_note)
        if is_token:
            self.spacing.close_token(joined=attributes.get("join") in ("right", "both"))
        elif tag in ("l", "label"):
            self.spacing.space()
        elif tag == "s" and attributes.get("part") not in ("I", "M") and "next" not in attributes:
            self.spacing.end_paragraph()

    def children(self, tag: str, events: Iterator[Event], is_code: bool, may_mark_note: bool = False) -> None:
        outer, self.in_code = self.in_code, self.in_code or is_code
        for kind, value, attributes in events:
            if kind == CLOSE:
                break
            if kind == OPEN:
                self.element(value, attributes, events, tag)
            elif kind != TEXT:
                self.xml.refuse(f"&{value}; is defined in another file, which is not read. Write its text instead.")
            elif tag != "subst" and not (may_mark_note and self.spacing.touches() and _NOTE_MARK.fullmatch(value)):
                self.spacing.add(value, self.in_code)
                if len(self.spacing.prose) > limits.DOCUMENT_CHARACTERS:
                    self.xml.refuse(f"the text has more than {limits.DOCUMENT_CHARACTERS:,} characters. Split it.")
        self.in_code = outer

    def choice(self, events: Iterator[Event]) -> None:
        held = self.held(events)
        rest = iter(held)
        if readings := [(event, list(content(rest))) for event in rest if event.kind == OPEN]:
            (_, tag, attributes), chosen = min(readings, key=lambda reading: _RANKS.get(reading[0].value, 1))
            self.element(tag, attributes, iter(chosen), "choice")
        else:
            self.children("choice", iter(held), is_code=False)

    def held(self, events: Iterator[Event]) -> list[Event]:
        held = list(islice(content(events), limits.TEI_HELD + 1))
        if len(held) > limits.TEI_HELD:
            self.xml.refuse(
                f"a choice of readings or an aside has more than {limits.TEI_HELD:,} tags and texts. Split it."
            )
        return held
