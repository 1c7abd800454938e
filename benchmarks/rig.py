"""What the benchmarks share: data rows, the stand-in's process, and an environment aimed at it."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

WELLREAD = str(Path(sys.executable).with_name("wellread"))
_OWN_SETTINGS = re.compile(r"_API_KEY$|^(OPENAI|TAVILY|WELLREAD|LANG[A-Z]+|CHROMA|SEARCH|ADMIN)_")


def read_rows(file: Path) -> list[Any]:
    with file.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def serving(command: list[str], url: str, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Runs a server, from the moment that it answers at `url`."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as server:
        try:
            with httpx.Client(timeout=60) as client:
                while server.poll() is None:
                    try:
                        client.get(url)
                        break
                    except httpx.TransportError:
                        time.sleep(0.02)
                else:
                    sys.exit(f"{command[0]} ended before it was ready.")
            yield server
        finally:
            server.terminate()


@contextmanager
def standin(data: Path) -> Iterator[str]:
    """Yields the stand-in's address."""
    port = free_port()
    command = [sys.executable, "-m", "benchmarks.standin.server", str(data), "--port", str(port)]
    with serving(command, f"http://127.0.0.1:{port}/meter"):
        yield f"http://127.0.0.1:{port}"


def environment(base: str, home: str, *, model: bool) -> dict[str, str]:
    """The caller's environment without its keys, aimed at the stand-in."""
    env = {name: value for name, value in os.environ.items() if not _OWN_SETTINGS.search(name)}
    env |= {"TAVILY_BASE_URL": base, "TAVILY_API_KEY": "standin", "WELLREAD_HOME": home}
    env["WELLREAD_SEARCHES_A_MINUTE"] = "1000000"  # the stand-in has no such limit
    if model:
        env |= {"OPENAI_BASE_URL": f"{base}/v1", "WELLREAD_MODEL": "standin"}
        env["OPENAI_API_KEY"] = "standin"  # the peers do not start without one
    return env
