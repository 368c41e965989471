"""Walks up a hierarchy that is not yet in the graph."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence

from graphwsd import limits
from graphwsd.errors import InputError
from graphwsd.loaders.senses import ABOVE, Link

Parents = Mapping[str, Sequence[str]]


def ancestors(synset: str, parents: Parents, stops: Container[str] = ()) -> list[str]:
    """The nearest first. Nothing above the `stops` is reached through them."""
    found, seen = [synset], {synset}
    for below in found:
        if below == synset or below not in stops:
            new = [above for above in parents.get(below, ()) if above not in seen]
            found += new
            seen.update(new)
        if len(found) > limits.SYNSET_ANCESTORS + 1:
            raise InputError(f"More than {limits.SYNSET_ANCESTORS} synsets are above {synset!r}. Mend its hypernyms.")
    return found[1:]


def nearest(synset: str, parents: Parents, present: Container[str]) -> list[str]:
    """The lowest of its ancestors that are `present`. Its own parents always count."""
    found = [above for above in ancestors(synset, parents, present) if above in present]
    higher = {top for above in found for top in ancestors(above, parents)} if len(found) > 1 else set()
    return [above for above in found if above not in higher or above in parents[synset]]


def without_cycles(links: Iterable[Link]) -> tuple[list[Link], list[Link]]:
    """The links that stay, and those that would put a synset above itself. Earlier ones stay."""
    parents: defaultdict[str, list[str]] = defaultdict(list)
    kept, closing = [], []
    for link in links:
        if link.type in ABOVE:
            if link.start == link.end or link.start in ancestors(link.end, parents):
                closing.append(link)
                continue
            parents[link.start].append(link.end)
        kept.append(link)
    for synset in parents:
        ancestors(synset, parents)  # which refuses too many
    return kept, closing
