"""Messages and progress bars. Both go to standard error, and only the command line shows them."""

import logging
import sys
from collections.abc import Iterable
from typing import Any

log = logging.getLogger("graphwsd")


def bar(label: str, unit: str, items: Iterable[Any] | None = None, total: int | None = None) -> Any:
    """A bar with a rate, which appears once the work has taken a second."""
    from tqdm import tqdm

    return tqdm(
        items,
        desc=label,
        total=total,
        unit=f" {unit}",
        unit_scale=True,
        delay=1,
        mininterval=0.2 if sys.stderr.isatty() else 15,
        disable=not log.isEnabledFor(logging.INFO),
    )
