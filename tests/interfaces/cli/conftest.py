from tests.interfaces.cli.terminal import wellread

__all__ = ["wellread"]
