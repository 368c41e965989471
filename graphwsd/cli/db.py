"""`graphwsd db`: manage the private Neo4j."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option, Typer

from graphwsd.errors import InputError
from graphwsd.formats.reports import print_json
from graphwsd.graph.driver import own_address
from graphwsd.home import model_folder
from graphwsd.progress import log

app = Typer(help="Start, stop, inspect and back up the private Neo4j.", no_args_is_help=True)


@app.command()
def start() -> None:
    """Start the private server. Any command that needs it does this too."""
    from graphwsd.graph.server.server import Server

    if own_address():
        raise InputError("NEO4J_URI is set, so graphwsd uses your server. Unset it to start the private one.")
    log.info("Neo4j is running at %s", Server().start().uri)


@app.command()
def stop() -> None:
    """Stop the private server and free its memory. The graph stays."""
    from graphwsd.graph.server.server import Server

    log.info("Neo4j is stopped" if Server().stop() else "Neo4j was not running")


@app.command()
def info(format: Annotated[Literal["table", "json"], Option(help="How to print it.")] = "table") -> None:
    """Show which server graphwsd uses, and how to connect to it. Starts nothing."""
    facts = _facts()
    if format == "json":
        print_json(facts)
        return
    for name, value in facts.items():
        if value is not None:
            shown = ("yes" if value else "no") if isinstance(value, bool) else value
            print(f"{name.replace('_', ' '):<15}{shown}")
    if facts["uri"]:
        password = "the password file's content" if facts["private"] else "your password"
        print(f"\nNeo4j Browser: connect to {facts['uri']} as {facts['username']}, with {password}.")
        database = f" -d {facts['database']}" if facts["database"] else ""
        print(f"cypher-shell:  cypher-shell -a {facts['uri']} -u {facts['username']}{database}")
    else:
        print("\nRun `graphwsd db start`, then this command again, to connect Neo4j Browser or cypher-shell.")


@app.command()
def dump(file: Annotated[Path, Argument(help="The file to write.")]) -> None:
    """Back up the private graph to one file. Stops the server."""
    from graphwsd.graph.server import backup

    backup.dump(file)
    log.info("Dumped the graph to %s. Neo4j starts again when a command needs it.", file)


@app.command()
def restore(file: Annotated[Path, Argument(help="A file from `graphwsd db dump`.")]) -> None:
    """Replace the private graph with a backup. If that fails, the old graph stays."""
    from graphwsd.graph.server import backup
    from graphwsd.model.manifest import set_revision

    backup.restore(file, check=backup.check_restored)
    set_revision(model_folder(), None)  # the restored graph may have the model's revision, and other content
    log.info("Restored the graph from %s. Run `graphwsd train` to tag with it.", file)


def _facts() -> dict[str, Any]:
    from graphwsd.downloads.java import NEO4J_VERSION
    from graphwsd.graph.server.server import Server

    if own := own_address():
        uri = re.sub(r"^([\w+]+://)?.*@", r"\1", own.uri)  # a login typed into the address
        return {"private": False, "uri": uri, "username": own.username, "database": own.database}
    server = Server()
    address = server.address
    return {
        "private": True,
        "running": address is not None,
        "pid": server.pid,
        "uri": address and address.uri,
        "username": address and address.username,
        "database": address and address.database,
        "version": NEO4J_VERSION,
        "folder": str(server.folder),
        "password_file": str(server.store.password_file),
        "logs": str(server.store.log_file.parent),
    }
