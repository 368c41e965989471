"""A hyphen before a line break or a space: it breaks one word, joins two, waits for a later word, or is a dash."""

import re
from collections.abc import Iterator

from graphwsd.analysis.english.vocabulary import FUNCTION_WORDS, Vocabulary
from graphwsd.analysis.view import Edit, View, letters_before

_OPEN_HYPHEN = re.compile(r"-(?<=\w-)[ \n](?=([^\W\d_]*))")
_SUSPENDED = re.compile(
    r"(?:and|or|nor|to|and/or|versus|vs\.)\s\w+-\s?\w"
)  # what follows "pre-" in "pre- and post-war"
_PREFIX = re.compile(r"anti|bi|co|de|ex|inter|intra|macro|micro|mid|multi|neo|non|post|pre|pro|re|semi|sub|un")


def dehyphenated(view: View, vocabulary: Vocabulary) -> View:
    return view.rewritten(_OPEN_HYPHEN, lambda found: _edits(found, vocabulary))


def _edits(found: re.Match[str], vocabulary: Vocabulary) -> Iterator[Edit]:
    text, (start, end), right = found.string, found.span(), found[1]
    left, at_line_end = letters_before(text, start), found[0][1] == "\n"
    is_prefix, is_suspended = _PREFIX.fullmatch(left.lower()), _SUSPENDED.match(text, end)
    is_compound = vocabulary.is_word(f"{left}-{right}") or (is_prefix and right not in FUNCTION_WORDS)
    is_compound = is_compound or (at_line_end and (right not in ("and", "or") or text.startswith("-", found.end(1))))
    if left and not is_suspended and _is_one_word(found, left, vocabulary):
        yield start, end, ""
    elif is_compound and not is_suspended:
        yield start + 1, end, ""
    elif is_prefix or not left:
        yield start + 1, end, " "
    else:
        yield start, start, " "
        yield start + 1, end, " "


def _is_one_word(found: re.Match[str], left: str, vocabulary: Vocabulary) -> bool:
    text, right = found.string, found[1]
    if not (right.islower() or (left + right).isupper()) or not right:
        return False
    joined, halves = (left + right).lower(), [vocabulary.is_word(left), vocabulary.is_word(right)]
    if all(halves):
        beside = text[found.start() - len(left) - 1]
        in_chain = "-" in (beside, text[found.end(1) : found.end(1) + 1])  # "day-to-day" holds no "today"
        if vocabulary.is_word(joined):
            return not in_chain
        return min(len(left), len(right)) < 4 and not in_chain and joined in vocabulary.seen
    if vocabulary.is_word(joined) or joined in vocabulary.seen:
        return True
    # The word is unknown. It is a compound if a word follows a word, a prefix or a name.
    if halves[1]:
        return left.islower() and left not in vocabulary.seen and not _PREFIX.fullmatch(left)
    return len(left) > 1 and right.islower() and (found[0][1] == "\n" or not halves[0])
