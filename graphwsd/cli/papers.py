"""`graphwsd density` and `graphwsd analogies`: each paper's reasoning, laid open."""

from typing import Annotated

from typer import Argument, Option

from graphwsd.cli import options as shared
from graphwsd.cli.explorer import open_explorer


def density(
    words: Annotated[list[str], Argument(help="Two or more nouns.")],
    lexicon: shared.Lexicon = "wordnet",
    format: shared.Table = "table",
) -> None:
    """Show the densest synsets that cover a set of nouns, and the senses that they favour."""
    from graphwsd.formats.reports import print_json, print_rows

    with open_explorer(lexicon) as explorer:
        found = explorer.density(words)
    if format == "json":
        print_json(found)
        return
    print_rows(found["generalizations"], format, ["synset", "offset", "density", "area", "branching", "covers"])
    if format == "table":
        senses = (
            (word, item) for word, own in found["words"].items() for item in own.items() or [("not covered", None)]
        )
        print()
        print_rows([{"word": word, "sense": key, "probability": p} for word, (key, p) in senses], format)


def analogies(
    verb: Annotated[str, Argument(help="The verb's lemma.")],
    noun: Annotated[str, Argument(help="The noun's lemma.")],
    relation: Annotated[str, Option(help="object, subject, indirect_object or prep:PREPOSITION.")] = "object",
    lexicon: shared.Lexicon = "wordnet",
    domain: shared.Domain = None,
    top: Annotated[int, Option(min=1, metavar="N", help="Proportions to show for each sense.")] = 3,
    format: shared.Table = "table",
) -> None:
    """Rank a verb's senses beside a noun by analogy, each with its heaviest proportions."""
    from graphwsd.formats.reports import print_rows
    from graphwsd.formats.terminal import printable
    from graphwsd.progress import log

    with open_explorer(lexicon) as explorer:
        senses = explorer.analogies(verb, noun, relation=relation, domain=domain, top=top)
    if not senses:
        log.info("No proportion: no other verb takes both this noun and a seed's. Load more text or examples.")
    if format == "json":
        print_rows(senses, format)
    elif format == "csv":
        flat = [{**sense, "total": sense["weight"], **one} for sense in senses for one in sense["heaviest"]]
        print_rows(
            flat, format, ["sense", "total", "proportions", "t1", "t2", "t3", "t4", "weight", "strict", "asymmetric"]
        )
    for sense in senses if format == "table" else ():
        print(printable(f"{sense['sense']}  {sense['definition']}"))
        print(f"  weight {sense['weight']:.3f}, proportions: {sense['proportions']:,}")
        for one in sense["heaviest"]:
            kind = ("strict" if one["strict"] else "relaxed") + ", asymmetric" * one["asymmetric"]
            print(
                printable(f"    {one['t1']} : {one['t2']} = {one['t3']} : {one['t4']}  ({one['weight']:.3f}, {kind})")
            )
