"""The shapes of answers."""

from typing import Any

Row = dict[str, Any]
Table = tuple[list[str], list[Row]]  # the columns, and the rows
