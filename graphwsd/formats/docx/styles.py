"""What a Word document's styles and fonts say of a run of text: whether it is shown, and whether it is code."""

import re
from typing import Any, NamedTuple

from graphwsd.formats.fields import name_key

_FIXED_FONT = re.compile(
    r"courier|consol|menlo|monaco|typewriter|fixedsys|cascadia|mono(?:space)?\b|\bcode\b", re.IGNORECASE
)
_EAST_ASIAN = ("80", "81", "82", "86", "88")  # character sets whose ordinary fonts have a fixed pitch
_CODE_STYLE = re.compile(
    r"(?:source|html|inline|program|sample)?(?:code|verbatim)(?:block|char|inline|listing|sample|text)*[0-9]?"
)
_CONTENTS_STYLE = re.compile("(?:toc|contents)(?:[0-9]+|heading)|tableoffigures|index(?:[0-9]|heading)")


class Look(NamedTuple):
    """None is what a style leaves to the styles under it."""

    hidden: bool | None = None
    fixed: bool | None = None  # in pitch
    code: bool | None = None  # by its style's name
    raised: bool | None = None

    def over(self, under: "Look") -> "Look":
        return Look._make(other if own is None else own for own, other in zip(self, under, strict=True))


class Styles:
    def __init__(self, namespace: str, styles: Any, fonts: Any) -> None:
        self.namespace = w = namespace
        self._fixed_fonts = {
            font.get(f"{w}name")
            for font in (() if fonts is None else fonts)
            if self.value(font, "pitch") == "fixed" and self.value(font, "charset") not in _EAST_ASIAN
        }
        self._styles = {} if styles is None else {one.get(f"{w}styleId"): one for one in styles.findall(f"{w}style")}
        self._looks: dict[str | None, Look] = {None: Look()}
        self._default = self._own(None if styles is None else styles.find(f"{w}docDefaults/{w}rPrDefault/{w}rPr"))
        usual = (id for id, one in self._styles.items() if one.get(f"{w}type") == "paragraph" and self._is_usual(one))
        self._usual = next(usual, None)

    def child(self, parent: Any, name: str) -> Any:
        """None if it is absent, or its parent is."""
        return None if parent is None else next(parent.iterchildren(self.namespace + name), None)

    def value(self, parent: Any, name: str) -> str | None:
        """The value of a property: "" if it has none, and None if it is absent."""
        found = self.child(parent, name)
        return None if found is None else found.get(f"{self.namespace}val", "")

    def of_paragraph(self, properties: Any) -> Look:
        return self._named(self.value(properties, "pStyle") or self._usual).over(self._default)

    def of_run(self, properties: Any, paragraph: Look) -> Look:
        if properties is None:
            return paragraph
        return self._own(properties).over(self._named(self.value(properties, "rStyle"))).over(paragraph)

    def _is_usual(self, style: Any) -> bool:
        return _is_on(style.get(f"{self.namespace}default", "0"))

    def _named(self, id: str | None) -> Look:
        """A style over those that it is based on, which may form a circle in a damaged file."""
        chain: dict[str | None, Any] = {}
        while id not in self._looks and id not in chain and id in self._styles:
            chain[id] = self._styles[id]
            id = self.value(chain[id], "basedOn")
        look = self._looks.get(id, Look())
        for id, style in reversed(chain.items()):
            name = name_key(self.value(style, "name") or id)
            look = self._own(self.child(style, "rPr")).over(look)
            self._looks[id] = look = look._replace(code=True) if _CODE_STYLE.fullmatch(name) else look
        return look

    def is_contents(self, properties: Any) -> bool:
        """Whether a paragraph has the style of a table of contents or an index."""
        style = self._styles.get(self.value(properties, "pStyle"))
        return style is not None and bool(_CONTENTS_STYLE.fullmatch(name_key(self.value(style, "name"))))

    def _own(self, properties: Any) -> Look:
        w, hidden, fixed, raised = self.namespace, None, None, None
        for one in () if properties is None else properties.iterchildren(f"{w}vanish", f"{w}rFonts", f"{w}vertAlign"):
            if one.tag == f"{w}vanish":
                hidden = _is_on(one.get(f"{w}val", ""))
            elif one.tag == f"{w}vertAlign":
                raised = one.get(f"{w}val") == "superscript"
            elif one.get(f"{w}asciiTheme"):
                fixed = False
            elif font := one.get(f"{w}ascii"):
                fixed = font in self._fixed_fonts or bool(_FIXED_FONT.search(font))
        return Look(hidden, fixed, None, raised)


def _is_on(value: str) -> bool:
    return value not in ("0", "false", "off")
