"""Starts the `wits` program that is in this folder.

It is outside the package `wits`, so that a command does not wait for protobuf and ZeroMQ to load.
"""

import os
import signal
import sys


def _put_own_python_first() -> None:
    """A scenario's `python3` should be the one that can import `wits`."""
    own = os.path.dirname(sys.executable)
    path = os.get_exec_path()
    # Moving a folder such as /usr/bin would hide the user's choice of other programs.
    if own not in path or (sys.prefix != sys.base_prefix and own != path[0]):
        os.environ["PATH"] = os.pathsep.join([own, *path])


def main() -> None:
    _put_own_python_first()
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(__file__), "bin", "wits")
    try:
        os.execv(program, [program, *sys.argv[1:]])
    except OSError as error:
        sys.exit(f"cannot start {program}: {error.strerror}; install the wheel again")
