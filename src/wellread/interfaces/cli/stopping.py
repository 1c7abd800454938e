"""What Ctrl-C does."""

import asyncio
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

STOPPED = 128 + signal.SIGINT  # the exit code
STOP_SECONDS = 3


@contextmanager
def stoppable() -> Iterator[None]:
    """After Ctrl-C the run is cancelled undisturbed, but a download is not waited for."""
    try:
        yield
    except asyncio.CancelledError:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        deadline = threading.Timer(STOP_SECONDS, os._exit, [STOPPED])
        deadline.daemon = True
        deadline.start()
        raise
