"""Indexes of ids and vectors. They hold nothing that cannot be made again from the record."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol
from urllib.parse import urlsplit

import numpy as np
from filelock import FileLock, Timeout

from wellread.evidence.embedder import Vectors
from wellread.lazy import IMPORTING
from wellread.settings import Settings

if TYPE_CHECKING:
    from chromadb import Collection


class Index(Protocol):
    def ids(self, collection: str) -> set[str]: ...

    def add(self, collection: str, ids: Sequence[str], vectors: Vectors) -> None: ...

    def remove(self, collection: str, ids: Sequence[str]) -> None: ...

    def nearest(self, collection: str, vector: Vectors, count: int) -> dict[str, float]:
        """Ids with their cosine similarity, the nearest first."""

    def close(self) -> None: ...


class ExactIndex:
    """In this process's memory, searched in full."""

    def __init__(self) -> None:
        self._collections: dict[str, dict[str, Vectors]] = {}

    def ids(self, collection: str) -> set[str]:
        return set(self._collections.get(collection, ()))

    def add(self, collection: str, ids: Sequence[str], vectors: Vectors) -> None:
        self._collections.setdefault(collection, {}).update(zip(ids, vectors, strict=True))

    def remove(self, collection: str, ids: Sequence[str]) -> None:
        for id_ in ids:
            del self._collections[collection][id_]

    def nearest(self, collection: str, vector: Vectors, count: int) -> dict[str, float]:
        held = self._collections[collection]
        ids, similarity = list(held), np.array(list(held.values())) @ vector
        return {ids[at]: float(similarity[at]) for at in np.argsort(-similarity)[:count]}

    def close(self) -> None:
        self._collections.clear()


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

    def ids(self, collection: str) -> set[str]:
        return set(self._open(collection).get(include=[])["ids"])

    def add(self, collection: str, ids: Sequence[str], vectors: Vectors) -> None:
        self._open(collection).upsert(list(ids), vectors)

    def remove(self, collection: str, ids: Sequence[str]) -> None:
        self._open(collection).delete(list(ids))

    def nearest(self, collection: str, vector: Vectors, count: int) -> dict[str, float]:
        # Not `_open`: a collection that has gone must be an error, not an empty answer.
        existing = self._client.get_collection(collection, embedding_function=None)
        found = existing.query(vector, n_results=count, include=["distances"])
        distances = (found["distances"] or [[]])[0]
        return {id_: 1 - distance for id_, distance in zip(found["ids"][0], distances, strict=True)}

    def close(self) -> None:
        self._client.close()  # type: ignore[attr-defined]
        self._lock.release()

    def _open(self, collection: str) -> "Collection":
        return self._client.get_or_create_collection(
            collection, configuration={"hnsw": {"space": "cosine"}}, embedding_function=None
        )


def open_index(settings: Settings, *, serving: bool) -> Index:
    """Only a server opens the local Chroma, which takes longer than a short process saves by it."""
    if settings.chroma_url or serving:
        with suppress(Timeout):
            return ChromaIndex(settings)
    return ExactIndex()
