"""What a PDF font says about the text in it: that it is bold, code or a formula."""

import ctypes
import re
from dataclasses import dataclass, field
from typing import Any

from pypdfium2 import raw

_FIXED_NAME = re.compile(r"(?i)mono(?!type)|courier|consol|menlo|typewriter|monl|(?:cm|sf|ec|tx)\w{0,2}tt")
_FORMULA_NAME = re.compile(r"(?i)math|cm(?:mi|sy|ex)|ms[ab]m|[tp]x(?:mi|sy)")
_BOLD_NAME = re.compile(r"(?i)bold|black|demi|-medi|(?:cm|sf|ec)(?:ss)?bx|cmb\d")
_FIXED_PITCH = 1  # among a font's flags
_NARROW, _WIDE = frozenset("fijlrtI.,:;()/"), frozenset("abdeghmnopquwABCDEGHMNOPRUW")


@dataclass(eq=False)
class Font:
    name: str
    flags: int
    widths: dict[str, float] = field(default_factory=dict)  # of the characters seen so far, in font sizes

    def kind(self) -> tuple[bool, bool, bool]:
        """Whether it is bold, of fixed pitch, and for formulas."""
        return bool(_BOLD_NAME.search(self.name)), self._is_fixed(), bool(_FORMULA_NAME.search(self.name))

    def _is_fixed(self) -> bool:
        """Few fonts have the flag for it, so the characters are measured where enough of them have been seen."""
        if _FIXED_NAME.search(self.name):
            return True
        narrow, wide = (sorted(self.widths[one] for one in kind & self.widths.keys()) for kind in (_NARROW, _WIDE))
        if len(narrow) < 2 or len(wide) < 2:
            return bool(self.flags & _FIXED_PITCH)
        return narrow[0] > 0.9 * wide[len(wide) // 2] > 0


class Fonts:
    """A document's fonts. pdfium's own last only for a page, so one is known on the next page by its name."""

    def __init__(self) -> None:
        self._by_name: dict[str, Font] = {}
        self._by_address: dict[int, Font] = {}

    def turn_page(self) -> None:
        self._by_address.clear()

    def of(self, text_object: Any) -> Font:
        handle = raw.FPDFTextObj_GetFont(text_object)
        if (address := ctypes.addressof(handle.contents)) not in self._by_address:
            raw.FPDFFont_GetBaseFontName(handle, name := ctypes.create_string_buffer(256), len(name))
            font = Font(name.value.decode("latin-1"), max(raw.FPDFFont_GetFlags(handle), 0))
            self._by_address[address] = self._by_name.setdefault(font.name, font) if font.name else font
        return self._by_address[address]
