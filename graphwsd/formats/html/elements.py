"""What an HTML element means for the text inside it."""

import re
from enum import Enum, auto

from graphwsd.formats.html.tags import RAW


class Kind(Enum):
    PROSE = auto()
    OMITTED = auto()
    CODE = auto()
    PREFORMATTED = auto()
    RAISED = auto()


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


HEADINGS = _names("h1 h2 h3 h4 h5 h6")
BLOCKS = HEADINGS | _names(
    """address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure
    footer form header hgroup hr html legend li listing main menu nav ol p pre search section summary table tbody td
    tfoot th thead tr ul xmp"""
)
VOID = _names("area base basefont br col embed frame hr img input link meta param source track wbr")
SECTIONS = _names("article aside blockquote figure main section")  # in these, a footer is not the site's
# A tag inside one of these never ends an element outside it.
ENCLOSURES = _names("button foreignobject noscript object table template")

# Where end tags may be left out: the open elements that a start tag ends, and those past which it does not look.
_CELLS, _LISTS = _names("td th"), _names("dir dl menu ol ul")
ENDED_BY = (
    dict.fromkeys(_CELLS, (_CELLS, ENCLOSURES))
    | dict.fromkeys(["dd", "dt"], (_names("dd dt"), ENCLOSURES | _LISTS))
    | dict.fromkeys(["tbody", "tfoot", "thead"], (_CELLS | _names("caption tbody tfoot thead tr"), ENCLOSURES))
    | dict.fromkeys(["rp", "rt"], (_names("rp rt"), _names("ruby")))
    | dict.fromkeys(HEADINGS, (HEADINGS, ENCLOSURES))
    | {"li": (_names("li"), ENCLOSURES | _LISTS), "tr": (_CELLS | _names("caption tr"), ENCLOSURES)}
    | {"a": (_names("a"), ENCLOSURES)}
)
NEED_NO_END = RAW | _names("caption dd dt li p pre rp rt tbody td tfoot th thead tr")

_BY_NAME = (
    dict.fromkeys(RAW | _names("applet audio canvas dialog math noscript object svg template video xml"), Kind.OMITTED)
    | dict.fromkeys(_names("button datalist label meter progress select nav search rp rt"), Kind.OMITTED)
    | dict.fromkeys(_names("code kbd samp tt var"), Kind.CODE)
    | dict.fromkeys(_names("listing pre xmp"), Kind.PREFORMATTED)
    | {"sup": Kind.RAISED}
)
_OMITTED_ROLES = _names(
    """banner contentinfo dialog doc-backlink doc-noteref doc-pagebreak doc-toc math menu menubar navigation search
    toolbar tooltip"""
)
# Classes and ids are compared without case, hyphens and underscores.
_NAVIGATION = _names(
    """breadcrumb breadcrumbs footer mainmenu minitoc nav navbar navfooter navheader navigation navpanel sectiontoc
    sphinxsidebar tableofcontents toc toctreewrapper"""
)
_OMITTED_CLASSES = _NAVIGATION | _names(
    """headerlink mweditsection navbox pagenum screenreadertext skiplink sronly visuallyhidden linenos
    fnref footnoteback footnotebackref footnoteref footnotereference msoendnotereference msofootnotereference
    msocommentreference sdendnoteanc sdendnotesym sdfootnoteanc sdfootnotesym"""
)
# As DocBook, Sphinx, AsciiDoc and the libraries for formulas name them.
_CODE_CLASSES = _names(
    """cmdsynopsis command filename funcsynopsis katex literal math mathjax monospaced programlisting
    replaceable sig sourcecode"""
)
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden|mso-list\s*:\s*ignore)", re.I)
_WHOLE_PAGE = _names("article body html main")  # hidden only until a script has run, and with classes of any meaning


def kind_of(name: str, attributes: dict[str, str]) -> Kind:
    if attributes and name not in _WHOLE_PAGE:
        classes = _plain(attributes.get("class", "")).split()
        if _is_hidden(name, attributes) or _is_furniture(name, attributes) or not _OMITTED_CLASSES.isdisjoint(classes):
            return Kind.OMITTED
        if name not in _BY_NAME and not _CODE_CLASSES.isdisjoint(classes):
            return Kind.CODE
    return _BY_NAME.get(name, Kind.PROSE)


def _plain(names: str) -> str:
    return names.lower().replace("-", "").replace("_", "")


def _is_hidden(name: str, attributes: dict[str, str]) -> bool:
    return (
        attributes.get("hidden", "until-found").lower() != "until-found"
        or bool(_HIDING_STYLE.search(attributes.get("style", "")))
        # An icon has this. So has a page's whole text while a dialog is open.
        or (attributes.get("aria-hidden") == "true" and name not in BLOCKS)
    )


def _is_furniture(name: str, attributes: dict[str, str]) -> bool:
    if not _OMITTED_ROLES.isdisjoint(attributes.get("role", "").lower().split()):
        return True
    # A section's id is made from its heading, which may well be "Navigation".
    is_box = name in ("div", "table", "ul") and "section" not in attributes.get("class", "")
    is_running_head = name == "div" and attributes.get("title", "") in ("header", "footer")  # from LibreOffice
    return is_running_head or (is_box and _plain(attributes.get("id", "")) in _NAVIGATION)
