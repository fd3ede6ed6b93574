"""Ends this process when the launcher that started it dies."""

import contextlib
import os
import stat
import threading


def hold_lifeline() -> bool:
    """False if there is none: the process was started by hand, or a wrapper closed the pipe."""
    try:
        # Taken out of the environment, since this process's own children do not get the pipe.
        descriptor = int(os.environ.pop("WITS_LIFELINE"))
        if not stat.S_ISFIFO(os.fstat(descriptor).st_mode):
            return False
    except (KeyError, ValueError, OSError):
        return False
    # A thread, so that even an agent stuck in its own code ends.
    threading.Thread(target=_exit_at_end, args=[descriptor], daemon=True).start()
    return True


def _exit_at_end(descriptor: int) -> None:
    with contextlib.suppress(OSError):
        while os.read(descriptor, 1):
            pass
        os._exit(1)
