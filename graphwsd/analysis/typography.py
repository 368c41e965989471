"""Text as the parser should see it, and the way back to the characters that the user wrote."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

_BREAK = r"(?>\r\n|[\n\r\x85\u2028])"
BLANK_LINE = rf"(?:{_BREAK}[^\S\r\n\x85\u2028]*+{_BREAK}|\u2029)"
WRAPPED = rf"(?<=\w[-\xad]){_BREAK}[ \t]*+(?=\w)"  # a line break inside a hyphenated word
LONGEST_TOKEN = 200  # spaCy's tokenizer is quadratic in a run without spaces

_COLOUR = r"\x1b\[[0-9;]{0,20}m"  # in text copied from a terminal
_PARAGRAPH_END = re.compile(BLANK_LINE)
_LINE_END = re.compile(r"[\n\r\x85\u2028]")
_ODD = re.compile(rf"(?P<join>{WRAPPED}|{_COLOUR})|(?P<space>\s{{2,}}|[^\S ]|[\0-\x1f\x7f])|[^\s\0-\x7f]+")
_LONG_RUN = re.compile(rf"(?<![^ ])[^ ]{{{LONGEST_TOKEN + 1},}}")
_SAME = dict.fromkeys("‘’‚‛ʼ", "'") | dict.fromkeys("“”„‟", '"') | dict.fromkeys("‐‑", "-") | {"…": "..."}
_EMOJI = re.compile("[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]")
_JOINERS = "\u200c\u200d"
_JOINED_SCRIPTS = re.compile("[\u0600-\u0dff]")  # those of Persian and of India, which spell with joiners
_CAPITALS = re.compile(r"[^\W\d_a-z]{2}")
_STRETCH = re.compile(r".+?(?:[.!?][\"')]*(?= )|$)")
_SHOUTED = re.compile(r"\b[A-Z]{2,}(?: [A-Z]+(?:'[A-Z]+)?\b){2,}")
_STAYS_CAPITAL = re.compile(r"^\W*\w|\bi\b|\b(?:[a-z]\.){2,}")
_TREEBANK = {"``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
_CLINGS_LEFT = re.compile(r"[.,;:!?%)\]}”’»…]+|n['’]t|['’](?:s|re|ve|ll|d|m)|''", re.IGNORECASE)
_CLINGS_RIGHT = {"(", "[", "{", "“", "‘", "«", "$", "£", "`"}

Spelled = tuple[str, list[tuple[int, int]]]  # a sentence, and the span of each token in it


class Plain(NamedTuple):
    """A text in plain typography. Its character i stands for `original[starts[i]:ends[i]]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]
    line_starts: Sequence[int]  # in `text`, of each line but the first


def paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """The spans between blank lines."""
    start = 0
    for blank in _PARAGRAPH_END.finditer(text):
        yield start, blank.start()
        start = blank.end()
    yield start, len(text)


def normalise(original: str, start: int, end: int) -> Plain:
    """A span of the text with single spaces, straight quotes, composed letters and nothing invisible."""
    letters: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    line_ends = [found.end() for found in _LINE_END.finditer(original, start, end)]

    def keep(a: int, b: int) -> None:
        a += a < b and original[a] == " " and (not letters or letters[-1] == " ")
        letters.extend(original[a:b])
        starts.extend(range(a, b))
        ends.extend(range(a + 1, b + 1))

    for odd in _ODD.finditer(original, start, end):
        keep(start, odd.start())
        start = odd.end()
        if odd.lastgroup == "join":
            continue
        for at, character in enumerate(" " if odd.lastgroup else odd[0], odd.start()):
            if letters and letters[-1] != " " and unicodedata.category(character)[0] == "M":
                composed = unicodedata.normalize("NFC", letters[-1] + character)
                if len(composed) == 1:
                    letters[-1], ends[-1] = composed, at + 1
                    continue
            spells = character in _JOINERS and letters and _JOINED_SCRIPTS.match(letters[-1])
            for letter in character if spells else _plain_character(character):
                if letter != " " or (letters and letters[-1] != " "):
                    letters.append(letter)
                    starts.append(at)
                    ends.append(at + 1)
    keep(start, end)
    text = "".join(letters).rstrip(" ")
    for run in reversed(list(_LONG_RUN.finditer(text))):
        a, b = run.span()
        cuts = range(a, b, LONGEST_TOKEN)
        text = text[:a] + " ".join(text[c : min(c + LONGEST_TOKEN, b)] for c in cuts) + text[b:]
        for cut in reversed(cuts[1:]):
            starts.insert(cut, starts[cut])
            ends.insert(cut, starts[cut])
    firsts = (bisect_left(starts, at) for at in line_ends)
    line_starts = {at + text.startswith(" ", at) for at in firsts}
    return Plain(
        unshout(text), starts, ends, sorted(at for at in line_starts if 0 < at < len(text) and text[at - 1] in " -")
    )


@lru_cache(maxsize=20_000)
def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""
    if category == "Cc":
        return " "
    if category == "Cs":
        return "\ufffd"
    if _EMOJI.match(character):
        return f" {character} "
    if category in ("Ll", "Lu"):  # ligatures, and wide or mathematical letters
        return unicodedata.normalize("NFKC", character)
    return _SAME.get(character, character)


@lru_cache(maxsize=50_000)
def plain_word(word: str) -> str:
    """A token or a lemma in plain typography. Joiners stay, as some scripts spell with them."""
    letters = (c if c in _JOINERS and word[0] > "\u05ff" else _plain_character(c) for c in word)
    return " ".join(unicodedata.normalize("NFC", "".join(letters)).split()) or "\ufffd"


def plain_token(token: str) -> str:
    """A token that the caller split, as the parser should see it."""
    return _TREEBANK.get(token) or plain_word(token)


def unshout(text: str) -> str:
    """Sentences and long phrases in capitals become lower case. The length stays the same."""
    return _STRETCH.sub(_unshout_sentence, text) if _CAPITALS.search(text) else text


def _unshout_sentence(found: re.Match[str]) -> str:
    sentence = found[0]
    if sentence.isupper() and sum(word.isupper() for word in sentence.split()) > 1:
        quiet = _STAYS_CAPITAL.sub(lambda kept: kept[0].upper(), sentence.lower())
    else:
        quiet = _SHOUTED.sub(lambda run: run[0].lower(), sentence)
    return quiet if len(quiet) == len(sentence) else sentence


def detokenise(tokens: Sequence[str]) -> Spelled:
    """The tokens as a readable sentence."""
    text, spans, clings, quoting = "", [], True, False
    for token in tokens:
        is_quote = token in ('"', "``")  # some corpora close with the mark that they open with
        quoting = quoting != is_quote and token != "''"
        if not (clings or _CLINGS_LEFT.fullmatch(token) or (is_quote and not quoting)):
            text += " "
        spans.append((len(text), len(text) + len(token)))
        text += token
        clings = token in _CLINGS_RIGHT or (is_quote and quoting)
    return text, spans


def entry_form(written: str) -> str:
    """A headword as the graph spells it: in lower case, with underscores between its words."""
    return "_".join(map(plain_word, written.split())).lower()


def unhyphenated(form: str) -> str:
    """A form with its hyphens as underscores, since people write both."""
    return form.replace("-", "_")
