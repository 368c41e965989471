"""Reads WordNet's database files. `index.sense` says which senses exist."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from graphwsd.errors import InputError
from graphwsd.loaders.frames import NUMBERED
from graphwsd.loaders.senses import Header, LexiconRows, Link, Sense, Synset

RELEASE = "3.0"  # whose offsets all wordnets share
_POSITION = re.compile(r"\((a|p|ip)\)$")  # where an adjective may stand
_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_KEY_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}

# A pointer's inverse (hyponym, meronym, domain member) is the same relationship read backwards.
_POINTERS = {
    "@": "HYPERNYM",
    "@i": "INSTANCE_OF",
    "#p": "PART_OF",
    "#m": "MEMBER_OF",
    "#s": "SUBSTANCE_OF",
    "*": "ENTAILS",
    ">": "CAUSES",
    "&": "SIMILAR_TO",
    "^": "SEE_ALSO",
    "$": "VERB_GROUP",
    "=": "ATTRIBUTE",
    ";c": "IN_TOPIC",
    ";r": "IN_REGION",
    ";u": "IN_USAGE",
    "!": "ANTONYM",
    "+": "DERIVATION",
    "\\": "PERTAINS_TO",
    "<": "PARTICIPLE_OF",
}


def read_wordnet(folder: Path) -> LexiconRows:
    try:
        return _read(folder)
    except (ValueError, LookupError) as error:
        raise InputError(
            f"{folder} holds damaged WordNet files ({error!r}). Give a whole copy of WordNet's dict folder."
        ) from error


def _lines(path: Path) -> Iterator[str]:
    if not path.is_file():
        raise InputError(f"{path} is missing. Give the folder that holds WordNet's data.noun and index.sense.")
    lines = path.read_text("utf-8-sig").splitlines()
    return (line for line in lines if line.strip() and not line.startswith(" "))


def read_index(folder: Path) -> dict[tuple[str, str], tuple[str, int, int]]:
    """By synset and lemma, each sense's key, rank and tally."""
    index = {}
    for key, offset, *numbers in map(str.split, _lines(folder / "index.sense")):
        lemma, _, rest = key.rpartition("%")
        index[f"{offset}-{_KEY_POS[rest[0]]}", lemma] = (key, int(numbers[0]), int(numbers[1]))
    return index


def _supersenses(folder: Path) -> dict[int, str]:
    """Releases from 3.1 on may lack the list, which has not changed."""
    if (folder / "lexnames").exists():
        return {int(number): name for number, name, *_ in map(str.split, _lines(folder / "lexnames"))}
    from wn.constants import LEXICOGRAPHER_FILES

    return {number: name for name, number in LEXICOGRAPHER_FILES.items()}


def _release(folder: Path) -> str:
    """The latest that the licence above the nouns names, such as 3.1 or 2024. Files that name none count as 3.0."""
    with (folder / "data.noun").open(encoding="utf-8-sig") as file:
        licence = "".join(takewhile(lambda line: line.startswith(" "), file))
    return max(re.findall(r"(?i)WordNet (\d+(?:\.\d)?)", licence), key=float, default=RELEASE)


def _read(folder: Path) -> LexiconRows:
    index, supersenses = read_index(folder), _supersenses(folder)
    lines = {pos: _lines(folder / f"data.{name}") for pos, name in _FILES.items()}
    rows = LexiconRows(header=Header(version=_release(folder)))
    word_pointers = []
    keys: dict[str, list[str]] = {}
    for pos in _FILES:
        for line in lines[pos]:
            head, _, gloss = line.partition("|")
            offset, lexname, kind, size, *fields = head.split()
            synset, end = f"{offset}-{pos}", 2 * int(size, 16)
            words = [_POSITION.sub("", word) for word in fields[:end:2]]
            pointers = fields[end + 1 : end + 1 + 4 * int(fields[end])]
            frames = fields[end + 2 + len(pointers) :]
            entries = [index[synset, word.lower()] for word in words]
            keys[synset] = [key for key, _, _ in entries]
            label = f"{words[0].lower()}.{kind}.{entries[0][1]:02}"
            definition, examples = _split_gloss(gloss)
            supersense, shared = supersenses.get(int(lexname), ""), synset * (rows.header.version == RELEASE)
            rows.synsets.append(Synset(synset, label, pos, words, definition, supersense, examples, shared))

            senses = {}
            for place, (word, (key, rank, tally)) in enumerate(zip(words, entries, strict=True), 1):
                numbered = zip(frames[1::3], frames[2::3], strict=True)
                own = sorted({NUMBERED.get(int(n), "") for n, to in numbered if int(to, 16) in (0, place)} - {""})
                if key not in senses or word.islower():  # "Earth" and "earth" are one sense
                    senses[key] = Sense(key, word.lower(), pos, synset, word, rank, tally, own)
            rows.senses += senses.values()

            for at in range(0, len(pointers), 4):
                symbol, target, target_pos, ends = pointers[at : at + 4]
                other = f"{target}-{target_pos.replace('s', 'a')}"
                if symbol in _POINTERS and ends == "0000":
                    rows.synset_links.append(Link(_POINTERS[symbol], synset, other))
                elif symbol in _POINTERS:
                    word_pointers.append((_POINTERS[symbol], synset, int(ends[:2], 16), other, int(ends[2:], 16)))

    links = (Link(type_, keys[a][i - 1], keys[b][j - 1]) for type_, a, i, b, j in word_pointers)
    rows.sense_links = list(dict.fromkeys(links))
    rows.synset_links = list(dict.fromkeys(rows.synset_links))
    irregular: dict[str, list[str]] = defaultdict(list)
    for pos, name in _FILES.items():
        for form, *bases in map(str.split, _lines(folder / f"{name}.exc")):
            irregular[f"{form} {pos}"] += bases
    rows.irregular = {form: " ".join(bases) for form, bases in irregular.items()}
    return rows


def _split_gloss(gloss: str) -> tuple[str, list[str]]:
    """A gloss is a definition and then quoted examples. A definition may hold quotes of its own."""
    start = re.search(r'(^|[;:]|e\.g\.,?)\s*"', gloss)
    if start is None:
        return gloss.strip().rstrip(";"), []
    examples = [example.strip() for example in re.findall(r'"([^"]+)"', gloss[start.start() :])]
    return gloss[: start.start()].strip().rstrip(" ,;("), [example for example in examples if example]
