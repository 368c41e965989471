"""WordNet's verb frames as sets of complements, such as "obj+obl:to". A bare "obl" stands for any preposition."""

import re

# Princeton's are 1 to 35. Open English WordNet adds the rest.
_NUMBERS = {
    "none": (1, 2, 3, 23),
    "obl": (4, 22),
    "obj+xcomp": (5, 24, 25),
    "xcomp": (6, 7, 28, 32, 33, 35),
    "obj": (8, 9, 10, 11),
    "obl:to": (12, 27),
    "obl:on": (13, 38),
    "iobj+obj": (14,),
    "obj+obl:to": (15,),
    "obj+obl:from": (16,),
    "obj+obl:with": (17, 31),
    "obj+obl:of": (18,),
    "obj+obl:on": (19,),
    "obj+obl": (20, 21),
    "ccomp": (26, 29, 34),
    "obj+obl:into": (30,),
    "obl:at": (36,),
    "obl:for": (37,),
    "obl:out": (39,),
}
NUMBERED = {number: frame for frame, numbers in _NUMBERS.items() for number in numbers}

_TEMPLATE = re.compile(
    r"(?:Some|It).{0,40}? -{2,9}(?:s|ing)(?P<obj> some\w+)?"
    r"(?:(?P<iobj> some\w+)|(?P<obl> PP)|(?P<ccomp> (?:that|whether) \w+)"
    r"|(?P<xcomp> Adjective\S*|(?: to)? INFINITIVE| VERB-ing)| (?P<preposition>[a-z]+) .+)?"
)


def frame_of(template: str) -> str | None:
    """From English such as "Somebody ----s something to somebody"."""
    if not (found := _TEMPLATE.fullmatch(template)):
        return None
    parts = [f"obl:{text}" if name == "preposition" else name for name, text in found.groupdict().items() if text]
    return "+".join(sorted(parts)) or "none"
