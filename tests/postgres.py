"""A throwaway PostgreSQL server on loopback, from the programs installed on this machine."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def find_programs():
    """Debian keeps them off the PATH."""
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found else None


class Postgres:
    def __init__(self, programs, folder):
        self._programs = programs
        self._data = str(Path(folder) / "data")
        self._port = free_port()
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)

    def run(self, program, *args):
        command = [self._programs / program, "-D", self._data, *args]
        subprocess.run(command, user=self._user, cwd="/", check=True, stdout=subprocess.DEVNULL)

    def control(self, action):
        """`start`, `stop` or `restart`. Connections are dropped, not waited for."""
        options = f"-p {self._port} -h 127.0.0.1 -k '' -c fsync=off"
        self.run("pg_ctl", action, "-w", "-m", "fast", "-l", f"{self._data}/log", "-o", options)

    def url(self, database="postgres"):
        return f"postgresql://wellread@127.0.0.1:{self._port}/{database}"

    def new_database(self):
        name = f"test_{uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


def _in_memory():
    """Each test's database is 300 files, which a disk is slow to make and remove."""
    shared = Path("/dev/shm")
    return shared if shared.is_dir() and shutil.disk_usage(shared).free > 2 << 30 else None


@contextmanager
def running(programs):
    with tempfile.TemporaryDirectory(prefix="wellread-postgres-", dir=_in_memory()) as folder:
        server = Postgres(programs, folder)
        server.run("initdb", "-U", "wellread", "-A", "trust", "-E", "UTF8", "--locale=C", "-N")
        server.control("start")
        try:
            yield server
        finally:
            server.run("pg_ctl", "stop", "-w", "-m", "immediate")  # nothing needs saving
