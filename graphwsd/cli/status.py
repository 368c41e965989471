"""`graphwsd status`."""

from graphwsd.cli import options as shared
from graphwsd.cli.first_use import open_graph
from graphwsd.formats.reports import print_json, print_rows
from graphwsd.formats.terminal import printable


def status(format: shared.ReportFormat = "table") -> None:
    """Show what is loaded, and whether the model is up to date with it."""
    from graphwsd.model.building.status import status

    with open_graph() as graph:
        found = status(graph)
    if format == "json":
        print_json(found)
        return
    print_rows(found["sources"], format)
    if format == "table":
        print(f"\nGraph: format {found['graph']['format']}, revision {found['graph']['revision']}.")
        print(printable(f"Model: {found['model']['fingerprint'] or 'none'}. {found['model']['state']}"))
