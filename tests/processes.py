"""The command as a process of its own, and text that is long enough to spread over workers."""

import os
import random
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil
from tiny_wordnet import SEMCOR
from world import Result

COMMAND = [sys.executable, "-m", "graphwsd"]

# A test run that was started in the background ignores Ctrl-C, and its commands would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def started(*arguments, env=None, command=COMMAND, **options):
    """The running command, with pipes on all three streams, leading a process group as under a shell."""
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    line = [*command, *map(str, arguments)]
    environment = os.environ | {name: str(value) for name, value in (env or {}).items()}
    process = subprocess.Popen(line, env=environment, encoding="utf-8", start_new_session=True, **streams | options)
    with process:
        try:
            yield process
        finally:
            process.kill()


def finished(process, stdin=None):
    out, err = process.communicate(stdin, timeout=300)
    return Result(process.returncode, out, err)


def shell(*arguments, stdin=None, **options):
    with started(*arguments, **options) as process:
        return finished(process, stdin)


def workers_of(process):
    found = []
    for child in psutil.Process(process.pid).children():
        if is_alive(child) and "--multiprocessing-fork" in child.cmdline():
            found.append(child)
    return found


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def prose(words):
    """Paragraphs about the tiny wordnet's words, no two alike."""
    sentences = [
        " ".join(word.partition("/")[0] for word in line.split()[:-1]) + "." for line in sum(SEMCOR.values(), [])
    ]
    sentences += ["The crane.", "A bass sang to the coach.", "She lit the hall and gave the plan up."]
    choose, paragraphs = random.Random(words).choices, []
    while words > 0:
        paragraphs.append(" ".join(choose(sentences, k=8)))
        words -= len(paragraphs[-1].split())
    return "\n\n".join(paragraphs) + "\n"
