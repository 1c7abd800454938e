"""Serves a fake on loopback from a thread, so that subprocesses and browsers can use it too."""

import asyncio
import threading
from contextlib import contextmanager

from aiohttp import web


@contextmanager
def serving(routes):
    """Yields the server's address."""
    app = web.Application(client_max_size=64 << 20)
    app.add_routes(routes)
    runner = web.AppRunner(app, shutdown_timeout=0.01, handler_cancellation=True)
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()

    def run(job):
        return asyncio.run_coroutine_threadsafe(job, loop).result()

    run(runner.setup())
    run(web.TCPSite(runner, "127.0.0.1", 0).start())
    try:
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        run(runner.cleanup())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


async def until(gate):
    """Waits for a test, in another thread, to set the gate."""
    while not gate.is_set():  # noqa: ASYNC110
        await asyncio.sleep(0.01)
