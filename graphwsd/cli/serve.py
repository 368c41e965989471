"""`graphwsd serve`."""

from typing import Annotated

from typer import Option

from graphwsd.cli.first_use import open_graph
from graphwsd.graph.sources import WORDNET, all_sources, lexicon_named


def serve(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8765,
    lexicon: Annotated[str, Option(metavar="NAME", help="The one that the page opens with.")] = WORDNET,
    print_token: Annotated[
        bool, Option("--print-token", help="Show the token for programs, and serve nothing.")
    ] = False,
) -> None:
    """Serve a page for tagging and browsing, and its JSON API, to you alone."""
    from graphwsd.web.token import token

    secret = token()
    if print_token:
        print(secret)
        return
    from graphwsd.web.app import listen, make_app, run

    with listen(port) as listener, open_graph(lexicon) as graph:
        if lexicon != WORDNET:
            lexicon_named(all_sources(graph), lexicon)
        run(make_app(graph, secret, lexicon), listener, secret)
