"""Finds which of WordNet 3.0's synsets each synset of a wordnet is, and so gives it an offset and an ILI."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from graphwsd.arrays import strings
from graphwsd.downloads.corpora import corpus_path
from graphwsd.errors import SetupError
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import WORDNET
from graphwsd.lexicon.ili import wordnet_ilis
from graphwsd.loaders.senses import LexiconRows
from graphwsd.loaders.wordnet_files import read_index
from graphwsd.progress import log


def shares_synsets(rows: LexiconRows) -> bool:
    """Whether anything in a wordnet may name one of WordNet 3.0's synsets."""
    return _has_index(rows) or any("%" in sense.key for sense in rows.senses)


def _has_index(rows: LexiconRows) -> bool:
    return any(synset.ili or synset.offset for synset in rows.synsets)


def ilis_by_offset(offsets: Iterable[str]) -> dict[str, str]:
    """Empty unless these are all of WordNet 3.0's."""
    own = sorted(set(offsets) - {""})
    numbers = wordnet_ilis(strings("offsets", own)["offsets"])
    return {} if numbers is None else {offset: f"i{n}" for offset, n in zip(own, numbers.tolist(), strict=False)}


def shared_keys(graph: Graph) -> dict[str, str]:
    """The offset of each sense of the loaded WordNet."""
    [found] = graph.read("lexicon/shared_keys", name=WORDNET)
    return dict(zip(found["keys"], found["offsets"], strict=True))


def align(graph: Graph, rows: LexiconRows, name: str, has_wordnet: bool) -> None:
    """`has_wordnet` says whether the graph has a WordNet to go by. Without all of 3.0 there, its files serve."""
    if not rows.header.id and name == WORDNET and _has_index(rows):  # it is WordNet 3.0, perhaps edited
        _assign(rows, ilis_by_offset(synset.offset for synset in rows.synsets), trusted=True)
        return
    if not rows.header.id:  # edited database files keep their licence, and not their offsets
        rows.synsets = [synset._replace(offset="") for synset in rows.synsets]
    if not shares_synsets(rows):
        return
    by_keys = not _has_index(rows)
    keys = shared_keys(graph) if has_wordnet and by_keys else {}
    [loaded] = graph.read("lexicon/offsets", name=WORDNET) if has_wordnet else [{"offsets": [], "ilis": []}]
    if not (ilis := ilis_by_offset(loaded["offsets"])):
        released, ilis = _released()
        ilis = ilis | {offset: ili or ilis.get(offset, "") for offset, ili in zip(*loaded.values(), strict=True)}
        keys = released | keys
    if by_keys:
        _align_by_keys(rows, keys)
    _assign(rows, ilis, trusted=not ilis)


def _released() -> tuple[dict[str, str], dict[str, str]]:
    """From WordNet 3.0's files, the offset of each key and the ILI of each offset."""
    try:
        return _read_released(corpus_path(WORDNET))
    except SetupError as error:
        log.warning("Without WordNet 3.0's files, synsets get no offset or ILI but those given. %s", error)
        return {}, {}


@lru_cache(maxsize=1)
def _read_released(folder: Path) -> tuple[dict[str, str], dict[str, str]]:
    keys = {key: offset for (offset, _), (key, _, _) in read_index(folder).items()}
    return keys, ilis_by_offset(keys.values())


def _align_by_keys(rows: LexiconRows, keys: dict[str, str]) -> None:
    """Sense keys mostly last from release to release. Pairs of synsets that share the most are matched first."""
    shared = Counter((sense.synset, keys[sense.key]) for sense in rows.senses if sense.key in keys)
    offsets: dict[str, str] = {}
    taken = set()
    for (synset, offset), _ in shared.most_common():
        if synset not in offsets and offset not in taken:
            offsets[synset] = offset
            taken.add(offset)
    rows.synsets = [synset._replace(offset=offsets.get(synset.id, "")) for synset in rows.synsets]


def _assign(rows: LexiconRows, ilis: dict[str, str], trusted: bool) -> None:
    """Give each synset whichever of the two it lacks. Unless it is `trusted`, an offset that 3.0 lacks is dropped."""
    offsets = {ili: offset for offset, ili in ilis.items() if ili}
    for at, synset in enumerate(rows.synsets):
        offset = synset.offset if synset.offset in ilis or (trusted and synset.offset) else offsets.get(synset.ili, "")
        rows.synsets[at] = synset._replace(offset=offset, ili=synset.ili or ilis.get(offset, ""))
