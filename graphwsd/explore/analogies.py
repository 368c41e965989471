"""The proportions that give a verb a sense beside a noun, from the graph."""

from collections.abc import Iterator
from typing import Annotated

from graphwsd.analysis.seeds import relation_named, term
from graphwsd.analysis.typography import entry_form
from graphwsd.errors import InputError
from graphwsd.explore.question import Row, Table, question
from graphwsd.explore.scope import Asker
from graphwsd.graph.sources import all_sources, drawn_on, lexicon_named, source_named
from graphwsd.options import DomainName
from graphwsd.parameters import About
from graphwsd.progress import log


@question
def analogies(
    asker: Asker,
    verb: Annotated[str, About("The verb's lemma.")],
    noun: Annotated[str, About("The noun's lemma.")],
    *,
    relation: Annotated[str, About("object, subject, indirect_object or prep:PREPOSITION.")] = "object",
    domain: DomainName = None,
    top: Annotated[int, About("Proportions to show for each sense.", "N", least=0)] = 3,
) -> list[Row]:
    """Rank a verb's senses beside a noun by analogy, each with its heaviest proportions."""
    graph, sources = asker.graph, all_sources(asker.graph)
    verb, noun, relation = entry_form(verb), entry_form(noun), relation_named(relation)
    base = lexicon_named(sources, asker.lexicon)
    if domain and source_named(sources, domain).base_language != base.base_language:
        raise InputError(f"{domain} is not in the language of {base.name}. Choose another --domain or --lexicon.")
    corpora = [source.name for source in drawn_on(sources, base.name, domain)]
    where = {"lexicon": base.name, "language": base.base_language, "corpora": corpora}
    senses = graph.read("analogy/proportions", verb=verb, noun=noun, relation=relation, top=top, **where)
    if not senses and "v" not in {row["pos"] for row in graph.read("lexicon/keys_of_word", form=verb, **where)}:
        raise InputError(f"{base.name} has no verb {verb!r}. Give its dictionary form, or check --lexicon.")
    if not senses:
        log.info("No proportion: no other verb takes both this noun and a seed's. Load more text or examples.")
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


def table(found: list[Row], **_: object) -> Table:
    rows = [{**sense, "total": sense["weight"], **one} for sense in found for one in sense["heaviest"]]
    return ["sense", "total", "proportions", "t1", "t2", "t3", "t4", "weight", "strict", "asymmetric"], rows


def listing(found: list[Row], **_: object) -> Iterator[str]:
    for sense in found:
        yield f"{sense['sense']}  {sense['definition']}"
        yield f"  weight {sense['weight']:.3f}, proportions: {sense['proportions']:,}"
        for one in sense["heaviest"]:
            kind = ("strict" if one["strict"] else "relaxed") + ", asymmetric" * one["asymmetric"]
            yield f"    {one['t1']} : {one['t2']} = {one['t3']} : {one['t4']}  ({one['weight']:.3f}, {kind})"
