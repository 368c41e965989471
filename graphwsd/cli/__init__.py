"""The `graphwsd` command. Each command imports what it needs only when it runs."""

import gc
import logging
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from graphwsd.cli import cypher, db, explore, load, serve, tag, train
from graphwsd.errors import GraphwsdError
from graphwsd.formats.terminal import printable
from graphwsd.progress import log

app = typer.Typer(
    help="Tell which sense each word has, show why, and query the graph behind it.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_COMMANDS: list[Callable[..., None]] = [
    *(train.setup, tag.tag, tag.evaluate, train.train, train.status, load.unload, load.export),
    *explore.COMMANDS,
    *(cypher.cypher, serve.serve),
]
for command in _COMMANDS:
    app.command(short_help=(command.__doc__ or "").partition(". ")[0].rstrip(".") + ".")(command)  # or it is cut short
app.add_typer(load.app, name="load")
app.add_typer(train.model_app, name="model")
app.add_typer(db.app, name="db")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("graphwsd", version("graphwsd"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the release.")] = False,
) -> None:
    pass


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(*map(printable, record.getMessage().split("\n")), sep="\n", file=sys.stderr)


def main(arguments: list[str] | None = None) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the cores go to workers
    gc.set_threshold(50_000, 20, 100)  # tagging makes many small objects and no cycles
    log.handlers[:] = [_Messages()]
    log.setLevel(logging.INFO)
    try:
        try:
            # On Windows, Typer would expand $name, %name% and * in every argument, Cypher and --text included.
            app(arguments, prog_name="graphwsd", windows_expand_args=False)
        except SystemExit as stop:  # Typer turns a closed pipe into a failure
            raise stop.__context__ if isinstance(stop.__context__, BrokenPipeError) else stop from None
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0)
    except GraphwsdError as error:
        log.error("error: %s", error)
        sys.exit(1)
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        log.error("error: %s%s. Mend that, and run the command again.", error.strerror or error, place)
        sys.exit(1)
