"""Calls `MODULE.FUNCTION` with JSON arguments, and prints its result as JSON.

A peer's probe may run in an interpreter that lacks graphwsd, so this package's shared code needs none of it.
"""

import json
import sys
from importlib import import_module

module, function = sys.argv[1].split(".")
try:
    print(json.dumps(getattr(import_module(f"benchmarks.probes.{module}"), function)(**json.loads(sys.argv[2]))))
except ModuleNotFoundError as error:
    sys.exit(f'not installed: {error.name}. Run pip install ".[bench]", or name its interpreter (see --help).')
except LookupError as error:
    if "nltk.download" not in str(error):
        raise
    sys.exit(
        f"NLTK lacks data. Run {next(line.strip('> ') for line in str(error).splitlines() if '.download(' in line)}"
    )
