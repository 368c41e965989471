"""`python -m benchmarks`: times every interface, beside the floors and the peers."""

import signal
import sys
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option, Typer

from benchmarks import homes
from benchmarks.bench import Bench
from benchmarks.groups import GROUPS, is_ready, planned
from benchmarks.processes import Failure
from benchmarks.report import report
from benchmarks.results import Results
from graphwsd.errors import GraphwsdError
from graphwsd.home import downloads

LISTING = "\n".join(f"{name + '*' * (not group.usual):<17}{group.run.__doc__}" for name, group in GROUPS.items())
app = Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
Python = Annotated[str, Option(metavar="PATH", show_default=False, help="The interpreter that has this peer.")]


@app.command(epilog=f"\b\nGroups (* runs only when named):\n{LISTING}")
def main(
    only: Annotated[str | None, Option(metavar="GROUP,...", help="Run these, and what they still need.")] = None,
    words: Annotated[int, Option(min=1000, metavar="N", help="The large size.")] = 1_000_000,
    folder: Annotated[
        Path | None, Option(metavar="DIR", help="For results.json and work files. By default in graphwsd's cache.")
    ] = None,
    gold: Annotated[
        Path | None, Option(metavar="FILE", exists=True, help="Evaluation XML, with its keys beside it.")
    ] = None,
    seconds: Annotated[float, Option(min=0, metavar="S", help="For each peer, floor and stream.")] = 20,
    repeats: Annotated[int, Option(min=1, metavar="N", help="Runs of each short command.")] = 3,
    load_text: Annotated[bool, Option("--load-text", help="Load raw text, and not tag's CoNLL-U.")] = False,
    bert_python: Python = sys.executable,
    pywsd_python: Python = sys.executable,
    show: Annotated[bool, Option("--show", help="Print the saved results, and measure nothing.")] = False,
) -> None:
    """Time graphwsd on Reuters and Gutenberg. Results add up over runs, and your own graph is never changed."""
    names = only.split(",") if only else [name for name, group in GROUPS.items() if group.usual]
    names += ["accuracy"] * bool(gold)
    if unknown := set(names) - GROUPS.keys():
        raise BadParameter(f"There is no group {min(unknown)!r}. Choose from {', '.join(GROUPS)}.")
    if "accuracy" in names and not gold:
        raise BadParameter("The group accuracy needs --gold.")
    results = Results(_claimed(folder or downloads() / f"benchmark-{words}") / "results.json", words)
    interpreters = {"bert": bert_python, "pywsd": pywsd_python}
    bench = Bench(
        results.file.parent, results, words, seconds, repeats, gold and gold.resolve(), load_text, interpreters
    )
    if not show:
        _run(bench, planned(names, bench))
    print(f"{report(results)}\nSaved in {results.file}")
    if bench.failed:
        sys.exit(f"Not measured: {'; '.join(bench.failed)}")


def _claimed(folder: Path) -> Path:
    """The benchmark replaces whatever has its names in the folder, so that must be its own."""
    mark = folder / ".benchmark"
    if folder.exists() and not (mark.exists() or (folder.is_dir() and not any(folder.iterdir()))):
        raise BadParameter(f"{folder} holds other files. Name a new or empty folder, or an earlier run's.")
    folder.mkdir(parents=True, exist_ok=True)
    mark.touch()
    return folder.resolve()


def _run(bench: Bench, names: list[str]) -> None:
    if "load" in names:
        homes.check_copyable()  # now, and not after ten minutes of tagging
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    with bench.closing:
        for name in names:
            group = GROUPS[name]
            try:
                if group.needs and not is_ready(group.needs, bench):
                    raise Failure(f"it needs the group {group.needs}")
                bench.results.forget(group.leaves)
                group.run(bench)
            except Failure as failure:
                print(f"The group {name} stopped: {failure}", file=sys.stderr)
                bench.failed.append(f"the group {name}")


try:
    app(prog_name="python -m benchmarks")
except GraphwsdError as error:
    sys.exit(f"error: {error}")
