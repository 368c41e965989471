"""Draws accuracy against speed: `python -m benchmarks.plots RESULTS.json PLOT.svg`."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import typer

from benchmarks.processes import Row

# F1 on the unified framework's ALL, as published by Huang et al. (2019) and by Blevins and Zettlemoyer (2020).
# Each runs BERT-base over the text at least once, so the bare pass is a bound on its speed.
PUBLISHED, ALL_INSTANCES = {"GlossBERT": 77.0, "BEM": 79.0}, 7253
OURS, PEER = "#1c64b4", "#666666"
MEASURED = (  # label, the rows of speed and of accuracy, colour
    ("graphwsd", "tag, large, 2 workers", "F1, combined", OURS),
    ("graphwsd maxent", "tag, tenth, 2 workers, maxent", "F1, maxent", OURS),
    ("graphwsd first\n(parsed text, 1 core)", "tag, CoNLL-U, first", "F1, first", OURS),
    ("NLTK's Lesk\n(tagged text, 1 core)", "NLTK's Lesk", "F1, NLTK's Lesk", PEER),
    ("pywsd (1 core)", "pywsd", "F1, pywsd", PEER),
)


class Point(NamedTuple):
    label: str
    rate: float
    f1: float
    colour: str
    published: bool = False


def points(rows: Mapping[str, Row]) -> Iterator[Point]:
    """Only what was scored on the same instances as the default method."""
    instances = rows.get("F1, combined", {}).get("instances", -1)
    for label, speed, accuracy, colour in MEASURED:
        if (rate := rows.get(speed, {}).get("words_per_second")) and rows.get(accuracy, {}).get(
            "instances"
        ) == instances:
            yield Point(label, rate, rows[accuracy]["f1"], colour)
    bound = rows.get("BERT-base", {}).get("words_per_second")
    if bound and instances == ALL_INSTANCES:
        yield from (Point(name, bound, f1, PEER, published=True) for name, f1 in PUBLISHED.items())


def draw(results: Path, plot: Path) -> None:
    """Draw a run's results.json."""
    import matplotlib
    from matplotlib.figure import Figure

    found = list(points(json.loads(results.read_bytes())["rows"]))
    if not found:
        raise typer.BadParameter("No system has both a speed and an F1. Run the benchmark with --gold.")
    # Text stays text, and ids are fixed, so the file is small and the same results give the same bytes.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "graphwsd", "font.size": 9}):
        figure = Figure((6.4, 3.8), layout="constrained")
        axes = figure.subplots()
        for label, rate, f1, colour, published in found:
            legend = "published F1, at the speed of a bare BERT-base pass or less" if published else "measured"
            axes.plot(
                rate, f1, "<" if published else "o", color=colour, mfc="none" if published else colour, label=legend
            )
            axes.annotate(label, (rate, f1), (7, 0), textcoords="offset points", va="center", color=colour)
        rates = [point.rate for point in found]
        axes.set(xscale="log", xlim=(min(rates) / 2, max(rates) * 5), ylabel="F1")
        axes.set_xlabel("words a second (raw text on 2 cores, unless marked)")
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.margins(y=0.1)
        axes.spines[["top", "right"]].set_visible(False)
        handles = {label: handle for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)}
        figure.legend(handles.values(), handles, loc="outside upper center", ncols=2, frameon=False)
        figure.savefig(plot, metadata={"Date": None, "Creator": None} if plot.suffix == ".svg" else None)


if __name__ == "__main__":
    typer.run(draw)
