"""Building slow things on first use, away from the event loop."""

import asyncio
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

# Hold this around a heavy import: two threads that import the same library can deadlock.
IMPORTING = threading.RLock()


class Lazy(Generic[T]):
    """A value that is built once. A build that fails is tried again on the next use."""

    def __init__(self, build: Callable[[], T]) -> None:
        self._build = build
        self._lock = threading.Lock()
        self.built: T | None = None

    async def get(self) -> T:
        return self.built if self.built is not None else await asyncio.to_thread(self._get)

    def _get(self) -> T:
        with self._lock:
            if self.built is None:
                self.built = self._build()
            return self.built
