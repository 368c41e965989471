"""The proportions that give a verb a sense beside a noun, from the graph."""

from typing import Any

from graphwsd.analysis.seeds import relation_named, term
from graphwsd.errors import InputError
from graphwsd.explore.scope import at_least, check_texts
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import WORDNET, all_sources, drawn_on, lexicon_named, source_named
from graphwsd.lexicon.inflections import entry_form


def analogies(
    graph: Graph,
    verb: str,
    noun: str,
    relation: str = "object",
    lexicon: str = WORDNET,
    domain: str | None = None,
    top: int = 3,
) -> list[dict[str, Any]]:
    """The senses by weight, each with its `top` heaviest proportions."""
    check_texts(verb=verb, noun=noun, relation=relation)
    at_least(0, top=top)
    sources, verb, noun, relation = all_sources(graph), entry_form(verb), entry_form(noun), relation_named(relation)
    base = lexicon_named(sources, lexicon)
    if domain and source_named(sources, domain).language != base.language:
        raise InputError(f"{domain} is not in the language of {base.name}. Choose another --domain or --lexicon.")
    corpora = [source.name for source in drawn_on(sources, base.name, domain)]
    where = {"lexicon": base.name, "language": base.language, "corpora": corpora}
    senses = graph.read("analogy/proportions", verb=verb, noun=noun, relation=relation, top=top, **where)
    if not senses and "v" not in {row["pos"] for row in graph.read("lexicon/keys_of_word", form=verb, **where)}:
        raise InputError(f"{base.name} has no verb {verb!r}. Give its dictionary form, or check --lexicon.")
    for sense in senses:
        sense["heaviest"] = [
            {
                "t1": term(one["pivot"], one["relation"], one["noun"]),
                "t2": term(one["pivot"], one["relation"], noun),
                "t3": term(verb, relation, one["noun"]),
                "t4": term(verb, relation, noun),
                "weight": one["weight"],
                "strict": one["strict"],
                "asymmetric": one["relation"] != relation,
            }
            for one in sense["heaviest"]
        ]
    return senses
