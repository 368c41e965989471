"""Jobs for test_workers.py, in a module that a worker can import."""

import os
import signal
import struct
import threading
from multiprocessing.connection import Connection
from pathlib import Path

from graphwsd.errors import InputError


def square(number):
    if number < 0:
        raise InputError(f"{number} is negative.")
    return number * number


def die(_):
    os.kill(os.getpid(), signal.SIGKILL)


def die_once_each(folder, number):
    """Every tenth task kills the first worker that meets it."""
    mark = Path(folder, str(number))
    if number % 10 == 9 and not mark.exists():
        mark.touch()
        die(number)
    return number


def die_once_in_sending(mark, number):
    """Leaves what a kill in the middle of a large result leaves: a message that has only its start."""

    def send_the_start(pipe, message):
        os.write(pipe.fileno(), struct.pack("!i", 1 << 20) + message)
        die(number)

    if number == 1 and not mark.exists():
        mark.touch()
        Connection.send_bytes = send_the_start
    return number


def never_end_after_the_first(number):
    if number:
        threading.Event().wait()
