"""The paragraphs that a reader of a Word document sees, with all tracked changes accepted."""

from collections.abc import Callable
from typing import Any, NamedTuple

from graphwsd.errors import InputError
from graphwsd.formats.docx.styles import Look, Styles

BREAK = "\v"  # a line break, which no XML text can hold

_CHARACTERS = {"tab": " ", "ptab": " ", "sym": " ", "br": BREAK, "cr": BREAK, "noBreakHyphen": "-"}
_UNSEEN = ("del", "moveFrom", "pPr", "rPr", "sectPr", "tblPr", "trPr", "tcPr", "sdtPr", "sdtEndPr", "rt")
_MADE_FIELDS = ("TOC", "INDEX", "TOA", "PAGE", "NUMPAGES", "SECTIONPAGES")  # whose results are no part of the text
_DROPS = ("drop", "margin")  # an initial that is a paragraph of its own
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Paragraph(NamedTuple):
    pieces: list[tuple[str, Look]]
    is_line: bool  # it stands in the body itself, and not in a cell, box or note


class _Field(NamedTuple):
    """An open field: its instruction comes first, and then its result."""

    instruction: list[str]
    is_seen: bool  # at this point, given the fields around it too


class Paragraphs:
    """A walk through the document's XML. An element with no rule here stands for its content."""

    def __init__(self, styles: Styles, file: str) -> None:
        self.found: list[Paragraph] = []
        self._styles, self._file, self._w = styles, file, styles.namespace
        self._child = styles.child
        self._pieces: list[tuple[str, Look]] = []  # of the open paragraph
        self._look = Look()  # of the open paragraph or run
        self._boxes: list[Any] = []  # which wait for the end of their paragraph
        self._fields = [_Field([], is_seen=True)]  # the text outside any field, and then each open one
        self._cited: dict[tuple[str, str], None] = {}  # the kind and id of each note, in order
        rules: dict[str, Callable[[Any], None]] = {
            "p": self._paragraph,
            "r": self._run,
            "t": self._text,
            "sdt": self._control,
            "txbxContent": self._box,
            "fldChar": self._field_mark,
            "instrText": lambda element: self._fields[-1].instruction.append(element.text or ""),
            "fldSimple": self._simple_field,
            "altChunk": self._embedded,
            **dict.fromkeys(_CHARACTERS, lambda element: self._piece(_CHARACTERS[_name(element)], self._look)),
            **dict.fromkeys(_UNSEEN, lambda element: None),
        }
        self._rules = {self._w + name: rule for name, rule in rules.items()}

    def add(self, story: Any) -> None:
        """The body, or a note."""
        self._walk(story)
        self._end_paragraph(is_line=False)
        if not self._fields[-1].is_seen:
            raise InputError(f"{self._file} is damaged: a field never ends, and hides what follows. Save it again.")

    def add_notes(self, kind: str, notes: Any) -> None:
        """Those that the text cites, in its order."""
        by_id = {} if notes is None else {note.get(f"{self._w}id"): note for note in notes}
        for id in [id for cited, id in self._cited if cited == kind]:
            if id not in by_id:
                raise InputError(f"{self._file} is damaged: a {kind} is missing. Save it again.")
            self.add(by_id[id])

    def _walk(self, parent: Any) -> None:
        for element in parent.iterchildren("*"):
            if rule := self._rules.get(element.tag):
                rule(element)
            elif (name := _name(element)) == "AlternateContent":  # one content in several forms
                self._walk(next((one for one in element if one.find(f".//{self._w}t") is not None), element))
            elif name == "oMath":
                self._piece("".join(one.text or "" for one in element.iter("{*}t")), Look(code=True))
            elif len(element):
                self._walk(element)

    def _paragraph(self, element: Any) -> None:
        styles, properties, outer = self._styles, self._child(element, "pPr"), self._look
        self._look = styles.of_paragraph(properties)
        mark = self._child(properties, "rPr")
        goes_on = (
            self._child(mark, "del") is not None
            or self._child(mark, "moveFrom") is not None
            or styles.of_run(mark, self._look).hidden
            or ((frame := self._child(properties, "framePr")) is not None and frame.get(f"{self._w}dropCap") in _DROPS)
        )
        start = len(self._pieces)
        self._walk(element)
        if styles.is_contents(properties):
            del self._pieces[start:]
        self._look = outer
        if not goes_on or element.getnext() is None:
            self._end_paragraph(is_line=_name(element.getparent()) == "body")

    def _end_paragraph(self, is_line: bool) -> None:
        self.found.append(Paragraph(self._pieces, is_line and not self._boxes))
        boxes, self._pieces, self._boxes = self._boxes, [], []
        for box in boxes:
            self._walk(box)

    def _run(self, element: Any) -> None:
        outer, self._look = self._look, self._styles.of_run(self._child(element, "rPr"), self._look)
        citation = next(element.iterchildren(f"{self._w}footnoteReference", f"{self._w}endnoteReference"), None)
        if citation is not None and self._is_seen():
            self._cited[_name(citation).removesuffix("Reference"), citation.get(f"{self._w}id")] = None
        if citation is None or citation.get(f"{self._w}customMarkFollows") not in ("1", "true"):
            self._walk(element)
        self._look = outer

    def _text(self, element: Any) -> None:
        """Raised digits are written as such, so that a typed footnote mark does not join its word."""
        text = element.text or ""
        self._piece(
            text.translate(_RAISED) if self._look.raised and not text.strip("0123456789,- ") else text, self._look
        )

    def _piece(self, text: str, look: Look) -> None:
        if text and self._is_seen():
            self._pieces.append((text, look))

    def _is_seen(self) -> bool:
        return self._fields[-1].is_seen and not self._look.hidden

    def _box(self, element: Any) -> None:
        if self._is_seen():
            self._boxes.append(element)

    def _control(self, element: Any) -> None:
        """A content control, unless it shows a prompt such as "Click here" or holds what Word made."""
        properties = self._child(element, "sdtPr")
        gallery = self._styles.value(self._child(properties, "docPartObj"), "docPartGallery") or ""
        is_prompt = self._styles.value(properties, "showingPlcHdr") in ("", "1", "true")
        if not is_prompt and not gallery.startswith(("Table of Contents", "Page Numbers")):
            self._walk(element)

    def _field_mark(self, element: Any) -> None:
        kind = element.get(f"{self._w}fldCharType")
        if kind == "begin":
            self._fields.append(_Field([], is_seen=False))
        elif len(self._fields) > 1:
            instruction = "".join(self._fields.pop().instruction)
            if kind == "separate":
                self._fields.append(_Field([], self._fields[-1].is_seen and not _is_made(instruction)))

    def _simple_field(self, element: Any) -> None:
        if not _is_made(element.get(f"{self._w}instr", "")):
            self._walk(element)

    def _embedded(self, element: Any) -> None:
        raise InputError(
            f"{self._file} has text in another format inside it, which Word converts on opening. "
            "Open it in Word, and save it again."
        )


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _is_made(instruction: str) -> bool:
    return "".join(instruction.upper().replace("\\", " ").split()[:1]) in _MADE_FIELDS
