"""Reads a tab file of the Open Multilingual Wordnet as the WN-LMF that its makers convert it to, with the same ids."""

import codecs
import re
from html.entities import codepoint2name, html5
from pathlib import Path

from graphwsd.downloads.omw import usual_code
from graphwsd.errors import InputError
from graphwsd.loaders.lmf_files import Element

_ROW = re.compile(r"(\d{8})-([nvars])\t(?:(?!lemma)([\w-]+):)?([\w:]+)")
_GAPS = ("", "GAP!", "PSEUDOGAP!")  # in place of a word that the language lacks
_INFLECTED = "lemma:brokenplural"
_KINDS = ("lemma", _INFLECTED, "def", "exe")  # others, such as Arabic's roots, are not read
_OMW_CODES = {"ar": "arb", "ms": "zsm", "zh": "cmn"}  # where its ids have another code than the usual one
_LAYOUT = "A line has an offset such as 02958343-n, a kind such as spa:lemma, spa:def or spa:exe, and the text."

# An id spells a character that XML does not allow there by its name in HTML.
_NOT_IN_IDS = re.compile(
    "[^A-Za-z0-9_.·À-ÖØ-öø-\u037d\u037f-\u1fff\u200c\u200d\u203f\u2040\u2c00-\u2fef\u3001-\ud7ff"
    "\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff]"
)
_NAMES = "apos ast bsol colon comma commat dollar equals excl grave Hat lbrace lpar lsqb num percnt plus quest rbrace"
_ESCAPES = {chr(number): f"-{name}-" for number, name in codepoint2name.items()} | {" ": "_", "-": "--"}
_ESCAPES |= {html5[f"{name};"]: f"-{name}-" for name in f"{_NAMES} rpar rsqb semi sol vert".split()}


def read_tab(path: Path, name: str) -> Element:
    """`name` is what messages call it. "unread" lists the kind of each line that is left out."""
    lines = [[_unquoted(cell.strip()) for cell in line.split("\t")] for line in _lines(path, name)]
    label, code, _, licence, *_ = [*lines[0], "", "", ""]
    rows, unread = [], []
    for number, cells in enumerate(lines, 1):
        if any(cells) and not cells[0].startswith("#"):
            if not (found := _ROW.fullmatch("\t".join(cells[:2]).lower())):
                raise InputError(f"{name}, line {number}: this is neither WN-LMF nor a wordnet's tab file. {_LAYOUT}")
            digits, letter, own, kind = found.groups("")
            rows.append((digits, letter.replace("s", "a"), own, kind, cells[2:] or [""]))
    if not (label.startswith("#") and code):
        code, licence = next((own for _, _, own, kind, _ in rows if own and kind == "lemma"), ""), ""
    if not (rows and code):
        raise InputError(f"{name} needs words, and a first line of `# NAME`, language, address and licence. {_LAYOUT}")
    language = usual_code(code.lower())
    lexicon = f"omw-{_OMW_CODES.get(language, language)}"
    entries: dict[tuple[str, str], Element] = {}
    synsets: dict[str, Element] = {}
    latest: dict[str, Element] = {}  # each synset's last entry
    for digits, pos, own, kind, cells in rows:
        if kind not in _KINDS or (own and usual_code(own) != language):
            unread.append(f"{own}:{kind}".lstrip(":"))
            continue
        offset = f"{digits}-{pos}"
        synset = synsets.setdefault(offset, {"id": f"{lexicon}-{offset}", "offset": offset, "partOfSpeech": pos})
        if kind in ("def", "exe"):
            said = {"text": " ".join(cells[cells[0].isdigit() :])}  # which may be numbered
            synset.setdefault("definitions" if kind == "def" else "examples", []).append(said)
        elif (word := cells[0].replace("_", " ").strip()) in _GAPS:
            continue
        elif kind == _INFLECTED:
            if offset in latest:
                latest[offset]["forms"].append({"writtenForm": word})
        else:
            stem = f"{lexicon}-{_NOT_IN_IDS.sub(_escape, word)}"
            new = {
                "id": f"{stem}-{pos}",
                "lemma": {"writtenForm": word, "partOfSpeech": pos},
                "forms": [],
                "senses": [],
            }
            latest[offset] = entries.setdefault((word, pos), new)
            latest[offset]["senses"].append({"id": f"{stem}-{offset}", "synset": synset["id"]})
            synset.setdefault("members", []).append(f"{stem}-{offset}")
    header = {"id": lexicon, "version": label.strip("# "), "language": language, "license": licence, "unread": unread}
    return header | {"entries": list(entries.values()), "synsets": list(synsets.values())}


def _lines(path: Path, name: str) -> list[str]:
    content = path.read_bytes()
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return re.split(r"\r\n?|\n", content.decode("utf-16" if is_wide else "utf-8-sig").lstrip("\r\n"))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name}, line {line}: this is not UTF-8. Give a wordnet, in that encoding.") from error


def _unquoted(cell: str) -> str:
    return cell[1:-1].strip() if cell.count('"') == 2 and cell[0] == cell[-1] == '"' else cell


def _escape(found: re.Match[str]) -> str:
    return _ESCAPES.get(found[0]) or f"-{ord(found[0]):04X}-"
