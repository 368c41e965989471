"""`INSTANCE_ID SENSE_KEY` lines, as the evaluation framework's scorer reads them."""

from graphwsd.records import TaggedSentence


def render(tagged: list[TaggedSentence], first: bool) -> str:
    """A word that came with no instance id is named by its document and offset."""
    return "".join(
        f"{word.id or '_'.join(one.doc.split()) + ':' + str(word.spans[0][0])} {word.sense}\n"
        for one in tagged
        for word in one.words
        if word.sense is not None
    )
