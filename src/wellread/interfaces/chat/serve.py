"""Starting the chat. Chainlit reads its folder and environment on import, so those come first."""

import logging
import os
import shutil
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import uvicorn

from wellread.assistant import Assistant
from wellread.errors import UsageError, WellreadError
from wellread.settings import Settings

# Chainlit takes these unprefixed names, in any case, for sections of its configuration.
_MISREAD = ("PROJECT", "UI", "ROOT", "RUN", "CODE", "FEATURES", "CHAINLIT_SERVER")
_PACKAGED = Path(__file__).with_name("assets")
_CHECKOUT = Path(__file__).parents[4]
SHUTDOWN_SECONDS = 3


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn closes websockets, but would wait for a tab that polls instead."""
        from chainlit.server import sio

        for connection in list(sio.eio.sockets.values()):
            if not connection.upgraded:
                await connection.close(wait=False)
        await super().shutdown(sockets)


def serve(settings: Settings, host: str, port: int) -> None:
    logging.basicConfig(format="%(levelname)s %(message)s")
    # Uvicorn raises the signal again once it has shut down, which would skip the tidying up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    assistant = Assistant(settings, serving=True)
    with _listen(host, port) as listener, TemporaryDirectory(prefix="wellread-") as root:
        _copy_assets(Path(root))
        prefix = urlsplit(settings.public_url or "").path
        with _chainlit_environment(root):
            config = import_module("chainlit.config").config
        config.run.root_path = prefix
        from wellread.interfaces.chat.app import build_app

        app = build_app(assistant, host, listener.getsockname()[1])
        options = uvicorn.Config(
            app,
            log_level="warning",
            server_header=False,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        server = _Server(options)
        server.run([listener])
        if not server.started:
            raise WellreadError("The chat could not start; the cause is above.")


def join_chainlit_run() -> None:
    """Makes the server that `chainlit run` is about to start the same chat."""
    from chainlit.config import config

    from wellread.interfaces.chat.app import build_app

    logging.getLogger().setLevel(logging.WARNING)  # `chainlit run` logs every request we make
    try:
        if config.ui.name != "Wellread":
            raise UsageError("Use `chainlit run` in the project's top folder, or run `wellread`.")
        if config.run.watch:
            raise UsageError("The chat cannot reload itself. Leave out --watch.")
        settings = Settings.load()
        prefix = urlsplit(settings.public_url or "").path
        if prefix and prefix != config.run.root_path:
            raise UsageError(f"WELLREAD_URL has a path, so add --root-path {prefix}.")
        build_app(Assistant(settings, serving=True), config.run.host, config.run.port)
    except WellreadError as error:
        print(f"wellread: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 1)


def _listen(host: str, port: int) -> socket.socket:
    """Before anything else is done, so that a busy port costs no first password."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such address"
        raise WellreadError(
            f"Cannot listen on {host}:{port}. {cause}. Choose another --port or --host."
        ) from None


def _copy_assets(root: Path) -> None:
    """Chainlit writes into its folder, so it is given a copy."""
    packaged = _PACKAGED.is_dir()
    source = _PACKAGED if packaged else _CHECKOUT
    (root / ".chainlit").mkdir()
    shutil.copy(source / ("" if packaged else ".chainlit") / "config.toml", root / ".chainlit")
    shutil.copy(source / "chainlit.md", root)
    shutil.copytree(source / "public", root / "public")


@contextmanager
def _chainlit_environment(root: str) -> Iterator[None]:
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.upper() in _MISREAD}
    # It would also pour ./.env into the environment, where other libraries would act on it.
    os.environ.update(CHAINLIT_APP_ROOT=root, CHAINLIT_ENV_FILE=os.devnull)
    try:
        yield
    finally:
        os.environ.update(hidden)
