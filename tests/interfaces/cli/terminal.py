"""Running the `wellread` command, in this process or as one of its own."""

import asyncio
import gc
import os
import sys
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import pytest

from wellread.interfaces.cli.main import main

MAIN = "import sys; from wellread.interfaces.cli.main import main; sys.exit(main())"
COMMAND = [sys.executable, "-c", MAIN]

needs_a_terminal = pytest.mark.skipif(os.name != "posix", reason="It has no pseudo-terminals.")


@dataclass
class Ran:
    code: int
    out: str
    err: str


@pytest.fixture
def wellread(environ, monkeypatch, capsys):
    """Calls `main` with this test's settings; a setting given as None is unset."""

    def run(*words, **changes):
        threshold = gc.get_threshold()
        with monkeypatch.context() as patch:
            for name, value in (environ | changes).items():
                if value is not None:
                    patch.setitem(os.environ, name, value)
            try:
                code = main(words)
            except SystemExit as exit_:
                code = exit_.code
        gc.set_threshold(*threshold)
        return Ran(code, *capsys.readouterr())

    return run


class Screen:
    def __init__(self, master):
        self._master, self._seen = master, b""
        os.set_blocking(master, False)

    @property
    def text(self):
        with suppress(OSError):
            while more := os.read(self._master, 65536):
                self._seen += more
        return self._seen.decode(errors="replace")

    def type(self, keys):
        os.write(self._master, keys.encode())


@asynccontextmanager
async def at_a_terminal(environ, *words):
    master, slave = os.openpty()
    env = os.environ | environ | {"TERM": "xterm"}
    process = await asyncio.create_subprocess_exec(
        *COMMAND, *words, env=env, stdin=slave, stdout=slave, stderr=slave
    )
    try:
        yield process, Screen(master)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        os.close(slave)
        os.close(master)
