"""The `wellread` command, watched from within. It prints two figures in place of the report.

Both count from the first connection to the stand-in, as the benchmark's `seconds` do.
"""

import io
import json
import os
import sys
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, redirect_stdout
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from wellread.events import Drafted, Event
from wellread.interfaces.cli.main import main as wellread
from wellread.runs.followers import Followers


def main() -> None:
    standin, follow = urlsplit(os.environ["TAVILY_BASE_URL"]), Followers.follow
    at: dict[str, float] = {}

    def note_connection(event: str, args: tuple[Any, ...]) -> None:
        if event == "socket.connect" and not at and args[1] == (standin.hostname, standin.port):
            at.update(request=time.monotonic(), cpu=time.process_time())

    async def note_draft(followers: Followers, user: str, turn: str) -> AsyncGenerator[Event]:
        async with aclosing(follow(followers, user, turn)) as events:
            async for event in events:
                # A title or a heading is not yet a word of the answer.
                if isinstance(event, Drafted) and not event.held and any(event.section.findings):
                    at.setdefault("word", time.monotonic())
                yield event

    sys.addaudithook(note_connection)
    with patch.object(Followers, "follow", note_draft), redirect_stdout(io.StringIO()):
        if status := wellread():
            sys.exit(status)
    figures = {
        "first_word_seconds": at.get("word", time.monotonic()) - at["request"],
        "cpu_seconds": time.process_time() - at["cpu"],
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
