"""Reads WordNet's database files. `index.sense` says which senses exist."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from graphwsd.errors import InputError
from graphwsd.loaders.senses import LexiconRows, Link, Sense, Synset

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

# WordNet's 35 verb frames as sets of complements. "obl" stands for any preposition.
_FRAME_NUMBERS = {
    "none": (1, 2, 3, 23),
    "obl": (4, 22),
    "obj+xcomp": (5, 24, 25),
    "xcomp": (6, 7, 28, 32, 33, 35),
    "obj": (8, 9, 10, 11),
    "obl:to": (12, 27),
    "obl:on": (13,),
    "iobj+obj": (14,),
    "obj+obl:to": (15,),
    "obj+obl:from": (16,),
    "obj+obl:with": (17, 31),
    "obj+obl:of": (18,),
    "obj+obl:on": (19,),
    "obj+obl": (20, 21),
    "ccomp": (26, 29, 34),
    "obj+obl:into": (30,),
}
_FRAMES = {number: frame for frame, numbers in _FRAME_NUMBERS.items() for number in numbers}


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


def _read(folder: Path) -> LexiconRows:
    supersenses = {int(number): name for number, name, _ in map(str.split, _lines(folder / "lexnames"))}
    index = {}
    for key, offset, *numbers in map(str.split, _lines(folder / "index.sense")):
        lemma, _, rest = key.partition("%")
        index[f"{offset}-{_KEY_POS[rest[0]]}", lemma] = (key, int(numbers[0]), int(numbers[1]))

    rows = LexiconRows()
    word_pointers = []
    keys: dict[str, list[str]] = {}
    for pos, name in _FILES.items():
        for line in _lines(folder / f"data.{name}"):
            head, _, gloss = line.partition("|")
            offset, lexname, kind, size, *fields = head.split()
            synset, end = f"{offset}-{pos}", 2 * int(size, 16)
            words = [word.partition("(")[0] for word in fields[:end:2]]
            pointers = fields[end + 1 : end + 1 + 4 * int(fields[end])]
            frames = fields[end + 2 + len(pointers) :]
            entries = [index[synset, word.lower()] for word in words]
            keys[synset] = [key for key, _, _ in entries]
            label = f"{words[0].lower()}.{kind}.{entries[0][1]:02}"
            definition, examples = _split_gloss(gloss)
            rows.synsets.append(Synset(synset, label, pos, words, definition, supersenses[int(lexname)], examples))

            senses = {}
            for place, (word, (key, rank, tally)) in enumerate(zip(words, entries, strict=True), 1):
                numbered = zip(frames[1::3], frames[2::3], strict=True)
                own = sorted({_FRAMES[int(number)] for number, to in numbered if int(to, 16) in (0, place)})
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
