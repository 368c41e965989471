"""Under which names the wordnets of a file are loaded, and into which lexicons."""

from collections.abc import Sequence

from graphwsd.errors import InputError
from graphwsd.graph.sources import WORDNET, Source
from graphwsd.loaders.loading import check_name
from graphwsd.loaders.senses import Header, LexiconRows


def name_wordnets(wordnets: list[LexiconRows], name: str | None) -> dict[str, LexiconRows]:
    """Bases first. Each has its id for a name, and database files have WordNet's.

    A `name` that is the id of one of them picks that one. Any other goes to the first, and before the ids of the rest.
    """
    wordnets = [rows for rows in wordnets if rows.header.id == name] or wordnets
    named: dict[str, LexiconRows] = {}
    for rows in sorted(wordnets, key=lambda rows: bool(rows.header.extends)):
        own = rows.header.id or WORDNET
        if name is not None:
            own = f"{name}-{own}" if named else name
        if [other.header.id for other in wordnets].count(rows.header.id) > 1:
            raise InputError(f"Several of these wordnets have the id {rows.header.id!r}. Load their files one by one.")
        named[own] = rows
    return named


def check_wordnets(sources: dict[str, Source], wordnets: dict[str, LexiconRows]) -> None:
    """Refuse, before the first is loaded, what the last would be refused for."""
    planned = dict(sources)
    for name, rows in wordnets.items():
        if not (rows.senses or rows.header.extends):
            raise InputError(f"{name} has no senses, so nothing was loaded.")
        try:
            planned[name] = source_for(planned, rows.header, name, prefer=list(wordnets))
        except InputError as error:
            alone = f" `--name {next(iter(wordnets.values())).header.id}` loads only that one." * (len(wordnets) > 1)
            raise InputError(f"{error}{alone}") from error
        check_name(planned[name], sources.get(name))


def source_for(sources: dict[str, Source], header: Header, name: str, prefer: Sequence[str] = ()) -> Source:
    """A lexicon of its own, or an addition to its base. Of several loads of the base, those to `prefer` come first."""
    source = Source(name, "wordnet", header.language, name, added=f"{header.id}:{header.version}" * bool(header.id))
    old = sources.get(name)
    if header.extends:
        bases = [one for one in sources.values() if (one.kind, one.added) == ("wordnet", header.extends)]
        if not bases:
            raise InputError(f"{header.id} extends {header.extends}, which is not loaded. Load that first.")
        base = min(bases, key=lambda one: (one.name not in prefer, not old or one.lexicon != old.lexicon))
        if base.name == name:
            raise InputError(f"{name!r} cannot extend itself. Give the extension a name of its own.")
        source.language, source.lexicon = base.language, base.lexicon
    if old and old.kind == source.kind and old.base_language != source.base_language:
        raise InputError(f"{name!r} is loaded as {old.language}. Unload it first, or choose another name.")
    return source
