"""`python interrupt.py PID` presses Ctrl-C in the console of a process on Windows, where Java has no other clean stop.

It runs as a process of its own, since it must leave its own console to join that one.
"""

import ctypes
import sys

CTRL_C = 0

if __name__ == "__main__" and sys.platform == "win32":
    kernel = ctypes.windll.kernel32
    kernel.FreeConsole()
    joined = kernel.AttachConsole(int(sys.argv[1])) and kernel.SetConsoleCtrlHandler(None, True)
    sys.exit(not (joined and kernel.GenerateConsoleCtrlEvent(CTRL_C, 0)))
