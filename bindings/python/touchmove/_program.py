"""The `touchmove` program, which lies in the package."""

import os
import signal
import subprocess
import sys
from pathlib import Path


def engine_path() -> str:
    """The program itself, for python-chess, lichess-bot or a GUI. It starts with no Python."""
    return str(Path(__file__).resolve().with_name("bin") / ("touchmove.exe" if os.name == "nt" else "touchmove"))


def main() -> None:
    command = [engine_path(), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process, so this one waits, and leaves Ctrl-C to the program.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(subprocess.call(command))
