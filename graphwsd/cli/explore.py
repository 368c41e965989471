"""`graphwsd senses`, `sketch`, `concordance` and `special`."""

from typing import Annotated

from typer import Argument, BadParameter, Option

from graphwsd.cli import options as shared
from graphwsd.cli.explorer import open_explorer

Word = Annotated[str, Argument(help="A word in any form (bank, bank.v, geese), a sense key, a synset or an offset.")]
Corpus = Annotated[list[str] | None, Option(metavar="NAME", help="Only this corpus. Repeatable. By default all.")]
Where = Annotated[
    list[str] | None, Option(metavar="FIELD=VALUE", help="Only such documents. Also !=, <, <=, > and >=. Repeatable.")
]
SHOWN = 8  # collocates of a relation, in a terminal


def senses(
    word: Word,
    corpus: Corpus = None,
    by: Annotated[str | None, Option(metavar="FIELD", help="Count by a field of the documents, such as year.")] = None,
    where: Where = None,
    lexicon: shared.Lexicon = "wordnet",
    format: shared.Table = "table",
) -> None:
    """Show a word's senses, and how its uses divide among them."""
    from graphwsd.explore import listings, observations

    with open_explorer(lexicon) as explorer:
        found = explorer.senses(word, corpus=corpus or (), where=where or (), by=by)
    listings.show(found, format, observations.sense_table(found, by), lambda: listings.senses(found, by))


def sketch(
    word: Word,
    corpus: Corpus = None,
    where: Where = None,
    against: Annotated[str | None, Option(metavar="WORD", help="Contrast with another word or sense.")] = None,
    top: Annotated[
        int | None, Option(min=0, metavar="N", help=f"Rows for each relation; 0 for all. A table has {SHOWN}.")
    ] = None,
    min_count: Annotated[int, Option(min=1, metavar="N", help="Leave out rarer collocates.")] = 1,
    classes: Annotated[bool, Option("--classes", help="Only the classes that a verb's slots generalize to.")] = False,
    lexicon: shared.Lexicon = "wordnet",
    format: shared.Table = "table",
) -> None:
    """Show each sense's collocates by relation, with count and logDice."""
    from graphwsd.explore import listings, observations
    from graphwsd.formats.reports import print_rows

    if classes and against is not None:
        raise BadParameter("A contrast has no classes. Give --classes or --against.")
    top = SHOWN * (format == "table") if top is None else top
    with open_explorer(lexicon) as explorer:
        found = explorer.sketch(
            word, corpus=corpus or (), where=where or (), against=against, top=top, min_count=min_count
        )
    columns, rows = observations.class_table(found) if classes else observations.sketch_table(found, against)
    if classes or against is not None:
        print_rows(rows, format, columns)
    else:
        listings.show(found, format, (columns, rows), lambda: listings.sketch(found))


def concordance(
    word: Word,
    corpus: Corpus = None,
    where: Where = None,
    sample: Annotated[int | None, Option(min=1, metavar="N", help="That many lines, drawn at random.")] = None,
    seed: Annotated[int, Option(min=0, metavar="N", help="Another seed draws another sample.")] = 0,
    relation: Annotated[str | None, Option(metavar="NAME", help="Only lines with this relation of the sketch.")] = None,
    collocate: Annotated[str | None, Option(metavar="WORD", help="Only lines with this collocate.")] = None,
    lexicon: shared.Lexicon = "wordnet",
    format: shared.Table = "table",
) -> None:
    """Show the lines in which a word or a sense occurs."""
    from graphwsd.explore import listings, observations

    with open_explorer(lexicon) as explorer:
        found = explorer.concordance(
            word,
            corpus=corpus or (),
            where=where or (),
            relation=relation,
            collocate=collocate,
            sample=sample,
            seed=seed,
        )
    listings.show(found, format, observations.line_table(found), lambda: listings.concordance(found))


def special(
    corpus: Annotated[str, Argument(help="A loaded corpus.")],
    against: Annotated[
        list[str] | None, Option(metavar="CORPUS", help="What to compare with. Repeatable. By default all the rest.")
    ] = None,
    where: Where = None,
    top: Annotated[int, Option(min=0, metavar="N", help="Words to list; 0 for all.")] = 25,
    min_count: Annotated[int, Option(min=1, metavar="N", help="Uses that a word needs on each side.")] = 5,
    lexicon: shared.Lexicon = "wordnet",
    format: shared.Table = "table",
) -> None:
    """List the words whose senses divide most differently in a corpus and in another."""
    from graphwsd.explore import listings, observations

    with open_explorer(lexicon) as explorer:
        found = explorer.special(corpus, against=against or (), where=where or (), top=top, min_count=min_count)
    listings.show(found, format, (observations.SPECIAL, found), lambda: listings.special(found))
