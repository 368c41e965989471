"""What a reader skips: tags, Markdown and footnote marks. The parser is not shown them."""

import html
import re
from collections.abc import Container, Iterator

from graphwsd.analysis.typography import LONGEST_TOKEN, plain_word
from graphwsd.analysis.view import SENTENCE_END, Edit, View, letters_before, word_after

_ENTITY = re.compile(r"&(?:amp;)?(?:[A-Za-z][A-Za-z0-9]{1,9}|#[0-9]{2,6}|#[xX][0-9A-Fa-f]{2,5});")
_ATTRIBUTE = r"""\s[\w:-]{1,40}\s?=\s?(?:"[^"<>]*"|'[^'<>]*'|[^\s<>"']+)(?:\s[a-z]+(?=[\s/>]))?"""
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈ⁽⁾"
_NUMBERS = r"[0-9]{1,3}(?:[,–-]\s?[0-9]{1,3}){0,9}"
# Each alternative starts with a fixed character, which lets the search pass quickly over ordinary text.
_MARKUP = re.compile(
    rf"""<(?:sup>\[?\w{{1,3}}\]?</sup>
          | /?(?P<tag>[A-Za-z][A-Za-z0-9]*+)(?:[:.-][A-Za-z]+)?(?:{_ATTRIBUTE}){{0,20}}\s?/?>
          | (?:v\s|![A-Z]|\?xml|[0-9]{{2}}:)[^<>]{{0,150}}>        # a subtitle's speaker or time, a declaration
          | !--[^<>]{{0,300}}-->)
      | \{{\\[^{{}}]{{1,60}}\}}                                    # a subtitle's style
      | \[(?:(?:\^|[Nn]ote\s|nb?\s)?{_NUMBERS} | \^\w{{1,20}} | [a-z\s]{{1,30}}\sneeded | [a-z\s]{{1,30}}\? | sic | edit
          | /?(?:b|i|u|url|quote|code|img|color|size)(?:=[^\s\[\]]+)? | (?<=\S\[)(?:[a-z*†]|[ivx]{{2,4}})(?!\][a-z])
          )\](?!\()(?::[0-9]{{1,4}}(?:–[0-9]{{1,4}})?)?
      | \[(?=[^\[\]]{{1,200}}\]\([^\s()]+\)) | \]\([^\s()]*[/.\#][^\s()]*\)  # around a link's text
      | \*\** | __* | ~~ | ``* | † | ‡ | \^(?:[0-9]{{1,3}}\b|\[[0-9]{{1,3}}\])
      | {"|".join(rf"{first}(?:,?[{_RAISED}])*" for first in _RAISED)}""",
    re.VERBOSE,
)
_BARE_NOTE = re.compile(rf"""[.,;!?](?<=[a-z]{{3}}.)["')]?({_NUMBERS})(?=\s|$)""")
_BEFORE_NUMBERS = {"vol", "fig", "art", "sec", "ver", "chap", "para", "sept", "approx", "max", "min", "ext"}
_BLOCKS = re.compile(r"p|div|li|[uod]l|d[dt]|h[1-6r]|t[dhr]|table|title|blockquote|section|article|pre", re.IGNORECASE)
_ADDRESS = re.compile(r"://|www\.|@\w|\w\.(?:com|org|net|edu|gov)\b|\w\\\w")


def in_address(text: str, at: int) -> bool:
    """Whether this character follows the start of a URL, an e-mail address or a handle, with no space between."""
    before = text[max(0, at - LONGEST_TOKEN) : at + 1].split()[-1]
    return bool(_ADDRESS.search(before))


def without_markup(view: View, function_words: Container[str]) -> View:
    view = view.rewritten(_ENTITY, _decoded).rewritten(_MARKUP, _hidden)
    return view.rewritten(_BARE_NOTE, lambda found: _bare_note(found, function_words))


def _decoded(found: re.Match[str]) -> Iterator[Edit]:
    if len(character := html.unescape(html.unescape(found[0]))) == 1:
        plain = plain_word(character) if character.isprintable() else "" if character == "\xad" else " "
        yield *found.span(), plain if len(plain) < 2 else character


def _hidden(found: re.Match[str]) -> Iterator[Edit]:
    text, (start, end), mark, tag = found.string, found.span(), found[0], found["tag"] or ""
    before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
    if mark[0] in "*_~`":
        inside = before.isalnum() and after.isalnum()  # snake_case, 2*3
        if inside and mark == "`":
            yield start, end, "'"
        alone = before.isspace() and after.isspace()
        if inside or alone or mark == "``" or (mark[0] == "_" and (before in "@." or in_address(text, start))):
            return
    if mark[0] in _RAISED + "^" and (before.isdigit() or 0 < len(letters_before(text, start)) < 3):  # 10², km²
        return
    if tag.lower() == "br":
        yield start, end, "\n"
    elif _BLOCKS.fullmatch(tag):
        yield start, end, SENTENCE_END
    elif before == " " and start and after in ".,;:" and mark[0] == "[":
        yield start - 1, end, ""
    else:
        yield start, end, " " * (after.isalnum() and before not in " \"'([-/")


def _bare_note(found: re.Match[str], function_words: Container[str]) -> Iterator[Edit]:
    """A footnote's number that is no longer raised, as in "granite.12 It". In "flour,2 eggs" the number is a word."""
    text, following = found.string, word_after(found.string, found.end())
    if letters_before(text, found.start()).lower() in _BEFORE_NUMBERS or in_address(text, found.start()):
        return
    if found[0][0] in ",;":
        is_note = following in function_words and following not in ("of", "or", "to", "more")
    else:
        is_note = not following[:1].islower()
    if is_note:
        yield *found.span(1), ""
