"""Which text a question is about: a lexicon's corpora, narrowed by their documents' metadata."""

import operator
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from graphwsd.errors import InputError
from graphwsd.explore.question import Names, Row
from graphwsd.files import is_text
from graphwsd.graph.sources import DEFAULT, Source, all_sources, lexicon_named
from graphwsd.progress import log

if TYPE_CHECKING:
    from graphwsd.graph.client import Graph

BOOKKEEPING = ("number", "words")  # a document's properties that are no metadata
_CONDITION = re.compile(r"(.+?)(!=|<=|>=|=|<|>)(.*)", re.DOTALL)
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?", re.ASCII)
_TESTS = {
    "=": operator.eq,
    "!=": operator.eq,  # the documents that pass are then left out
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass
class Scope:
    graph: "Graph"
    lexicon: Source
    corpora: list[Source]
    chosen: dict[str, list[bool]] | None = None  # whether each corpus's documents count, by number. None: all

    @property
    def names(self) -> list[str]:
        return [source.name for source in self.corpora]

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        """The rows of a statement in cypher/explore/."""
        own = {"lexicon": self.lexicon.name, "language": self.lexicon.base_language, "corpora": self.names}
        return self.graph.read(f"explore/{name}", **(own | parameters), chosen=self.chosen)

    def fields(self) -> list[str]:
        return [row["field"] for row in self.read("fields")]

    def values(self, field: str) -> list[Row]:
        if rows := self.read("values", field=field):
            return rows
        raise InputError(f"No document has the field {field!r}. The fields are: {', '.join(self.fields()) or 'none'}.")


class Asker:
    """Whoever asks a question: of which graph, and about which lexicon."""

    graph: "Graph"
    lexicon: str


def lexicon_scope(asker: Asker) -> Scope:
    """The lexicon with no text."""
    return Scope(asker.graph, lexicon_named(all_sources(asker.graph), asker.lexicon), [])


def scope_of(asker: Asker, corpus: Names = (), where: Names = ()) -> Scope:
    """Without `corpus`, all text that has the lexicon's senses, the user's own first and a model's last."""
    sources = all_sources(asker.graph)
    scope = Scope(asker.graph, lexicon_named(sources, asker.lexicon), [])
    texts = {
        source.name: source
        for source in sorted(sources.values(), key=lambda source: (not source.by_user, source.is_modern))
        if source.sentences
        and source.base_language == scope.lexicon.base_language
        and source.lexicon in (None, scope.lexicon.name)
    }
    asked = [one for name in listed(corpus) for one in _spelled_out(name, texts)]
    for name in asked:
        if name not in texts:
            raise InputError(f"{scope.lexicon.name} has no corpus {name!r}. It has: {', '.join(texts) or 'none'}.")
    tagged = {row["corpus"] for row in scope.read("tagged_corpora")}
    for name in dict.fromkeys(asked or texts):
        if texts[name].has_examples or name in tagged:
            scope.corpora.append(texts[name])
        elif asked:
            raise InputError(f"The corpus {name!r} is not tagged yet. Run `graphwsd train`.")
        else:
            log.warning("The corpus %r is not tagged yet, so it is left out. Run `graphwsd train`.", name)
    if conditions := listed(where):
        scope.chosen = _choose(scope, conditions)
    return scope


def listed(names: Names | None) -> list[str]:
    if isinstance(names, str):
        return [names]
    if isinstance(names, Mapping) or not isinstance(names, Iterable | None):
        raise InputError(f'{names!r} is not a string or a list of strings. Write "news", or "year>=1990".')
    return [] if names is None else list(names)


def _spelled_out(name: str, texts: dict[str, Source]) -> list[str]:
    reference = [source for source in reversed(texts.values()) if name == DEFAULT and not source.by_user]
    return [source.name for source in sorted(reference, key=lambda source: source.is_modern)] or [name]


def _choose(scope: Scope, conditions: list[str]) -> dict[str, list[bool]]:
    """A document must pass every condition, but several with = on one field are alternatives."""
    tests: defaultdict[tuple[str, str, int], list[str]] = defaultdict(list)
    for at, condition in enumerate(conditions):
        if not (is_text(condition) and (found := _CONDITION.fullmatch(condition))):
            raise InputError(f"{condition!r} is no condition. Write FIELD=VALUE, or use !=, <, <=, > or >=.")
        tests[found[1].strip(), found[2], 0 if found[2] == "=" else at].append(found[3])
    kept = []
    for (field, sign, _), wanted in tests.items():
        rows = scope.values(field)
        passed = _documents([row for row in rows if any(_holds(row["value"], sign, one) for one in wanted)])
        kept.append(_documents(rows) - passed if sign == "!=" else passed)
        if not kept[-1]:
            values = sorted({group_of(row["value"]) for row in rows}, key=group_order)
            some = ", ".join(map(str, values[:20])) + ", ..." * (len(values) > 20)
            raise InputError(f"No document has {field}{sign}{' or '.join(wanted)}. The values are: {some}.")
    documents = set.intersection(*kept)
    return {source.name: [(source.name, n) in documents for n in range(source.documents)] for source in scope.corpora}


def _documents(rows: list[Row]) -> set[tuple[str, int]]:
    return {(row["corpus"], number) for row in rows for number in row["documents"]}


def _holds(value: object, sign: str, wanted: str) -> bool:
    """Two numbers compare as numbers, however they are stored. Anything else compares as text, in any case."""
    texts = [str(side).strip().casefold() for side in (value, wanted)]
    numbers = [Decimal(text) for text in texts if _NUMBER.fullmatch(text)]
    if len(numbers) == 2:
        return _TESTS[sign](*numbers)
    if _NUMBER.fullmatch(texts[1]) and not texts[0][:1].isdigit():  # "unknown" is not after 1990, but "1994-05" is
        return False
    return _TESTS[sign](*texts)


def group_of(value: Any) -> str | int | float:
    """The group of a field's value. 1999 and "1999" are one."""
    if isinstance(value, str):
        return int(value) if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", value) else value
    return value if type(value) in (int, float) else str(value).lower()


def group_order(group: str | int | float) -> tuple[bool, str | int | float]:
    return isinstance(group, str), group
