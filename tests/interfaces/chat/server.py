"""The chat in a process of its own, as a person would start it."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from uuid import uuid4

from argon2 import PasswordHasher

from tests.conftest import OURS
from tests.postgres import free_port
from wellread.settings import Settings
from wellread.storage.database import insert_new
from wellread.storage.schema import open_database
from wellread.storage.tables import now, users

CHECKOUT = Path(__file__).parents[3]
PROGRAMS = Path(sys.executable).parent
PASSWORD = "correct horse"
PATIENCE = 60

_CHEAP_HASH = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)


class Server:
    """It keeps its port and its data from one start to the next."""

    def __init__(self, folder, settings):
        self.folder = folder
        self.temp = folder / "temp"
        self.temp.mkdir()
        self.settings = settings | {"WELLREAD_HOME": str(folder / "home")}
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None

    @property
    def output(self):
        return (self.folder / "output").read_text()

    @property
    def first_password(self):
        found = re.search(r"with the password (\S+) \(shown only", self.output)
        return found[1] if found else None

    def start(self, command=("wellread",), cwd=None, **changes):
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                [PROGRAMS / command[0], *command[1:], "--port", str(self.port)],
                cwd=cwd or self.folder,
                env=self._environment(changes),
                stdout=output,
                stderr=subprocess.STDOUT,
                # A test run that was put in the background hands down a Ctrl-C that is ignored.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        deadline = time.monotonic() + PATIENCE
        while not ("is ready at" in self.output and self._listens()):
            assert self.process.poll() is None and time.monotonic() < deadline, self.output
            time.sleep(0.02)
        return self

    def stop(self, how=signal.SIGKILL):
        """Gives the exit status."""
        if self.process:
            self.process.send_signal(how)
            return self.process.wait(PATIENCE)
        return None

    def run(self, program, *words):
        """Another command, on the same installation."""
        return subprocess.run(
            [PROGRAMS / program, *words],
            cwd=self.folder,
            env=self._environment({}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    async def new_user(self):
        """The name of a user with no history or memory, whose password is PASSWORD."""
        row = {"id": uuid4().hex, "name": uuid4().hex[:8], "admin": False, "created": now()}
        await self.execute(lambda sql: insert_new(sql, users, **row, password_hash=_CHEAP_HASH))
        return row["name"]

    async def execute(self, job):
        database = open_database(Settings.load(self.settings, self.folder / ".env"))
        try:
            return await database.run(job, writing=True)
        finally:
            await database.close()

    def _environment(self, changes):
        inherited = {name: value for name, value in os.environ.items() if not OURS.search(name)}
        return inherited | self.settings | {"TMPDIR": str(self.temp)} | changes

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
