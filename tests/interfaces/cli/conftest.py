import pytest

from tests.interfaces.cli.terminal import wellread
from wellread.interfaces.cli import asking, changing, deciding, keyboard

__all__ = ["wellread"]


@pytest.fixture
def keys(monkeypatch):
    """Seats a person at the command, who types the lines of this list and then Ctrl-D."""
    lines = []

    def typed(prompt=""):
        if not lines:
            raise EOFError
        print(f"{prompt}{lines[0]}")
        return lines.pop(0)

    for module in (asking, changing, deciding):
        monkeypatch.setattr(module, "is_attended", lambda: True)
    monkeypatch.setattr(keyboard, "forget_keys", lambda: None)
    monkeypatch.setattr("builtins.input", typed)
    return lines
