"""Indexes of keys and vectors. They hold nothing that cannot be made again from the record."""

import threading
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Protocol
from urllib.parse import urlsplit

import numpy as np
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from wellread.evidence.embedder import Vectors
from wellread.lazy import IMPORTING
from wellread.settings import Settings

if TYPE_CHECKING:
    import chromadb

ROWS_FOR_EACH_KEY = 4  # asked of Chroma, since one key's rows are often all near


class Index(Protocol):
    """A key has one vector or several, and is as near as the nearest of them."""

    def keys(self, collection: str) -> set[str]: ...

    def add(self, collection: str, rows: Mapping[str, Vectors]) -> None: ...

    def remove(self, collection: str, keys: Collection[str]) -> None: ...

    def nearest(self, collection: str, vector: Vectors, count: int) -> dict[str, float]:
        """Keys with their cosine similarity, the nearest first."""

    def close(self) -> None: ...


class Stack:
    """Arrays by key, which are searched as one."""

    def __init__(self) -> None:
        self._rows: dict[str, NDArray[Any]] = {}
        self._whole: tuple[list[str], NDArray[np.intp], NDArray[Any]] | None = None
        self._lock = threading.Lock()

    def keys(self) -> set[str]:
        with self._lock:
            return set(self._rows)

    def change(self, added: Mapping[str, NDArray[Any]], removed: Collection[str] = ()) -> None:
        with self._lock:
            self._whole = None
            self._rows.update((key, rows) for key, rows in added.items() if len(rows))
            for key in removed:
                self._rows.pop(key, None)

    def whole(self) -> tuple[list[str], NDArray[np.intp], NDArray[Any]] | None:
        """The keys, where each one's rows start, and all the rows. None if there are none."""
        with self._lock:
            if self._rows and not self._whole:
                keys, each = list(self._rows), list(self._rows.values())
                starts = np.cumsum([0, *map(len, each[:-1])])
                self._whole = keys, starts, (rows := np.concatenate(each))
                # As views, so that nothing is held twice.
                self._rows = dict(zip(keys, np.split(rows, starts[1:]), strict=True))
            return self._whole


def best(keys: list[str], scores: NDArray[Any], count: int) -> dict[str, float]:
    return {keys[at]: float(scores[at]) for at in np.argsort(-scores)[:count]}


class ExactIndex:
    """In this process's memory, searched in full."""

    def __init__(self) -> None:
        self._collections: dict[str, Stack] = {}

    def keys(self, collection: str) -> set[str]:
        return self._open(collection).keys()

    def add(self, collection: str, rows: Mapping[str, Vectors]) -> None:
        self._open(collection).change(rows)

    def remove(self, collection: str, keys: Collection[str]) -> None:
        self._open(collection).change({}, keys)

    def nearest(self, collection: str, vector: Vectors, count: int) -> dict[str, float]:
        if not (whole := self._open(collection).whole()):
            return {}
        keys, starts, rows = whole
        return best(keys, np.maximum.reduceat(rows @ vector, starts), count)

    def close(self) -> None:
        self._collections.clear()

    def _open(self, collection: str) -> Stack:
        return self._collections.setdefault(collection, Stack())


class ChromaIndex:
    """A Chroma server, or the data folder's own Chroma for the one process that locks it."""

    def __init__(self, settings: Settings) -> None:
        with IMPORTING:
            import chromadb
            from chromadb.config import Settings as ChromaSettings

        # Chroma reads ./.env and the environment too, where CHROMA_* may mean something else.
        options = ChromaSettings(anonymized_telemetry=False, _env_file=None)
        self._lock = FileLock(settings.home / "chroma.lock", thread_local=False)
        if settings.chroma_url:
            secure = urlsplit(settings.chroma_url).scheme == "https"
            self._client = chromadb.HttpClient(settings.chroma_url, ssl=secure, settings=options)
        else:
            # Its folder loses vectors when two processes write to it.
            self._lock.acquire(blocking=False)
            self._client = chromadb.PersistentClient(settings.home / "chroma", settings=options)

    def keys(self, collection: str) -> set[str]:
        return set(self._open(collection).get(where={"row": 0}, include=[])["ids"])

    def add(self, collection: str, rows: Mapping[str, Vectors]) -> None:
        # A key's first row goes in last, so that it is there only once all the others are.
        every = [(key, n) for key, vectors in rows.items() for n in reversed(range(len(vectors)))]
        opened, size = self._open(collection), self._client.get_max_batch_size()
        for batch in (every[at : at + size] for at in range(0, len(every), size)):
            opened.upsert(
                [f"{key}#{n}" if n else key for key, n in batch],
                np.array([rows[key][n] for key, n in batch]),
                [{"key": key, "row": n} for key, n in batch],
            )

    def remove(self, collection: str, keys: Collection[str]) -> None:
        where: Any = {"key": {"$in": list(keys)}}
        self._open(collection).delete(where=where)

    def nearest(self, collection: str, vector: Vectors, count: int) -> dict[str, float]:
        # Not `_open`: a collection that has gone must be an error, not an empty answer.
        existing = self._client.get_collection(collection, embedding_function=None)
        found = existing.query(vector, n_results=count * ROWS_FOR_EACH_KEY, include=["distances"])
        near: dict[str, float] = {}
        for id_, distance in zip(found["ids"][0], (found["distances"] or [[]])[0], strict=True):
            near.setdefault(id_.partition("#")[0], 1 - distance)
        return dict(list(near.items())[:count])

    def drop_others(self, prefixes: tuple[str, ...], wanted: Collection[str]) -> None:
        """Those of another embedding model or format, in which a forgotten note would linger."""
        for collection in self._client.list_collections():
            if collection.name.startswith(prefixes) and collection.name not in wanted:
                self._client.delete_collection(collection.name)

    def close(self) -> None:
        self._client.close()  # type: ignore[attr-defined]
        self._lock.release()

    def _open(self, collection: str) -> "chromadb.Collection":
        return self._client.get_or_create_collection(
            collection, configuration={"hnsw": {"space": "cosine"}}, embedding_function=None
        )


def open_index(settings: Settings, *, serving: bool) -> Index:
    """Only a server opens the local Chroma, which takes longer than a short process saves by it."""
    if settings.chroma_url or serving:
        with suppress(Timeout):
            return ChromaIndex(settings)
    return ExactIndex()
