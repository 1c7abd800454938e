"""Keeps calls to one service within its limits, and tries again what is worth it."""

import asyncio
import math
from bisect import insort
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from itertools import count
from random import uniform
from time import monotonic, time
from typing import TypeVar

R = TypeVar("R")

RETRIES = 2
CROWDED_RETRIES = 6  # besides those, so that other people's calls cannot keep one going for ever
FIRST_WAIT = 0.5
LONGEST_WAIT = 120  # a service that asks for more is out of quota
MOST_PATIENCE = 32
OUTAGE = 2  # calls in a row that fail alone


@dataclass(frozen=True)
class Setback:
    """A failure that need not be the end of a call."""

    overload: bool = False  # our other calls may have caused it
    passing: bool = True  # worth another try even if they did not
    wait: float | None = None  # the seconds that the service asked for


def retry_after(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(ValueError):
            if (seconds := float(headers.get(name, "")) * unit) >= 0:
                return seconds
    with suppress(ValueError, OverflowError):
        return max(parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time(), 0)
    return None


@dataclass(order=True)
class _Call:
    ticket: int  # kept through retries, so that a refused call does not lose its place
    crowd: int = field(default=0, compare=False)  # the most that ran at once during its last try
    woken: asyncio.Event = field(default_factory=asyncio.Event, compare=False)


class Throttle:
    """Calls start in the order that they came, at most `a_minute` of them in any `minute`."""

    def __init__(self, at_once: int, a_minute: int | None = None, minute: float = 60) -> None:
        self.cap = self._widest = at_once
        self._minute = minute
        self._starts: deque[float] = deque(maxlen=a_minute or 0)
        self._paused_until = 0.0
        self._tickets = count()
        self._line: list[_Call] = []
        self._running: list[_Call] = []
        self._successes = 0  # since the cap last changed
        self._patience = 1  # how many of them widen it
        self._widened = False
        self._failed_alone = 0

    async def run(
        self, attempt: Callable[[], Awaitable[R]], judge: Callable[[Exception], Setback | None]
    ) -> R:
        """Raises the last attempt's error. `judge` gives None for one that is final."""
        call = _Call(next(self._tickets))
        retries = crowded_retries = 0
        while True:
            try:
                async with self._slot(call):
                    result = await attempt()
            except Exception as error:
                setback = judge(error)
                if setback is None or (setback.wait or 0) > LONGEST_WAIT:
                    raise
                wait = setback.wait or FIRST_WAIT * 2**retries * uniform(0.75, 1)
                if setback.overload and setback.wait:
                    self._pause(wait)
                crowded = setback.overload and call.crowd > 1 and self._failed_alone < OUTAGE
                if crowded and crowded_retries < CROWDED_RETRIES:
                    crowded_retries += 1
                    self._narrow(call.crowd)
                elif setback.passing and retries < RETRIES:
                    retries += 1
                else:
                    if setback.overload and call.crowd == 1:
                        self._fail_alone()
                    raise
                if setback.overload:
                    self._pause(wait)
                else:
                    await asyncio.sleep(wait)
            else:
                self._succeed()
                return result

    @asynccontextmanager
    async def _slot(self, call: _Call) -> AsyncIterator[None]:
        insort(self._line, call)
        try:
            while (delay := self._delay(call)) > 0:
                call.woken.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(None if delay == math.inf else delay):
                        await call.woken.wait()
        finally:
            self._line.remove(call)
            self._wake_next()
        self._starts.append(monotonic())
        self._running.append(call)
        call.crowd = 0
        for running in self._running:
            running.crowd = max(running.crowd, len(self._running))
        try:
            yield
        finally:
            self._running.remove(call)
            self._wake_next()

    def _delay(self, call: _Call) -> float:
        if call is not self._line[0] or len(self._running) >= self.cap:
            return math.inf
        full = self._starts and len(self._starts) == self._starts.maxlen
        return max(self._paused_until, self._starts[0] + self._minute if full else 0) - monotonic()

    def _wake_next(self) -> None:
        if self._line:
            self._line[0].woken.set()

    def _pause(self, seconds: float) -> None:
        self._paused_until = max(self._paused_until, monotonic() + seconds)

    def _narrow(self, crowd: int) -> None:
        """By one for each call that is turned away, which leaves as many as were served."""
        self.cap = max(min(self.cap, crowd) - 1, 1)
        if self._widened:  # too soon, and finding that out can cost a whole time-out
            self._patience = min(2 * self._patience, MOST_PATIENCE)
        self._successes, self._widened = 0, False

    def _succeed(self) -> None:
        self._failed_alone = 0
        self._successes += 1
        if self._successes > self._patience and self.cap < self._widest:
            self.cap += 1
            self._successes, self._widened = 0, True
        elif self._successes > MOST_PATIENCE:
            self._patience, self._widened = 1, False

    def _fail_alone(self) -> None:
        self._failed_alone += 1
        if self._failed_alone >= OUTAGE:
            # Crowding was not the cause, so the rest need not wait to fail one by one.
            self.cap = self._widest
