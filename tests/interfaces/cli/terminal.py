"""Running the `wellread` command, in this process or as one of its own."""

import gc
import os
import sys
from dataclasses import dataclass

import pytest

from wellread.interfaces.cli.main import main

MAIN = "import sys; from wellread.interfaces.cli.main import main; sys.exit(main())"
COMMAND = [sys.executable, "-c", MAIN]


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
