"""Notes made from the data sets, and the databases that the memory benchmark keeps them in."""

import random
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, delete

from benchmarks.rig import environment, read_rows
from wellread.assistant import Assistant
from wellread.evidence.embedder import Vectors
from wellread.memory.curating import resting_on
from wellread.memory.entries import WORDS, packed
from wellread.memory.keeping import _insert, _touch
from wellread.report.model import (
    Block,
    Citations,
    Finding,
    Passage,
    Report,
    Section,
    Source,
    joined,
)
from wellread.settings import Settings
from wellread.storage.database import insert_new
from wellread.storage.tables import now, vectors
from wellread.text import sentences

NOTES = 1000
MANY = "many"  # the database that is timed

Cited = list[tuple[str, Passage]]
Filling = Iterable[tuple[Report, Vectors | None]]


@dataclass(frozen=True)
class Bench:
    data: Path
    folder: Path
    model: str

    @asynccontextmanager
    async def memory(
        self, name: str, notes: Filling = (), *, serving: bool = False
    ) -> AsyncIterator[tuple[Assistant, str]]:
        """With its user. It is filled unless an earlier run did so. A note's id is its place."""
        home = self.folder / self.model.replace("/", "--") / name
        environ = environment("http://127.0.0.1:9", str(home), model=False)
        settings = Settings.load(environ | {"WELLREAD_EMBEDDING_MODEL": self.model})
        async with Assistant(settings, serving=serving) as assistant:
            user = (await assistant.accounts.admin()).id

            def fill(sql: Connection) -> None:
                _touch(sql, user)
                for at, (report, rows) in enumerate(notes):
                    _insert(sql, user, str(at), report, now())
                    if rows is not None:
                        blob = packed(rows)
                        insert_new(sql, vectors, note_id=str(at), model=self.model, vector=blob)

            if notes:
                database = assistant.memory.database
                if not await assistant.memory.among(user, ["0"]):
                    await database.run(fill, writing=True)
                elif name != MANY:  # words are quick to index, and their rules may have changed
                    words = delete(vectors).filter_by(model=WORDS)
                    await database.run(lambda sql: sql.execute(words).rowcount, writing=True)
                await assistant.nearby.catch_up(user)
            yield assistant, user

    def duplicates(self) -> list[Any]:
        return [row for row in read_rows(self.data / "pairs_qqp.jsonl") if row["same"]]

    def pairs(self) -> list[Any]:
        return list({row["a"]: row for row in self.duplicates()}.values())[:NOTES]


def note(question: str, cited: Cited) -> Report:
    findings = [resting_on(Finding(text=text), [passage])[0] for text, passage in cited]
    section = Section(blocks=[Block(kind="paragraph", findings=findings)])
    sections, citations = joined([(section, Citations(passages={p.id: p for _, p in cited}))])
    return Report(question=question, intent="quick_search", sections=sections, citations=citations)


def paragraphs(articles: list[Any]) -> list[Cited]:
    lot, every = random.Random(0), []
    for article in articles:
        source = Source(url=article["url"], title=article["title"], retrieved=now())
        for text in article["text"].split("\n\n"):
            said = [text[start:end] for start, end in sentences(text)]
            drawn = sorted(lot.sample(range(len(said)), min(len(said), 5)))
            every.append([(said[at], Passage(source=source, text=text)) for at in drawn])
    return lot.sample(every, min(len(every), NOTES))


def answering(row: Any, article: Any) -> list[str]:
    """The sentences that hold the answer: SQuAD places it by a window, XQuAD by its paragraph."""
    written = article["text"].split("\n\n")
    if "paragraph" in row:
        text = written[row["paragraph"]]
        return [text[a:b] for a, b in sentences(text) if row["answers"][0] in text[a:b]]
    window = row["evidence"]
    places = [at for at in range(len(window)) if window.startswith(row["answer"], at)]
    middle = min(places, key=lambda at: abs(2 * at + len(row["answer"]) - len(window)))
    held = [(text, text.index(window) + middle) for text in written if window in text]
    return [text[a:b] for text, at in held for a, b in sentences(text) if a <= at < b]


def reading(data: Path, name: str) -> tuple[list[Any], list[tuple[str, Any, Any]]]:
    """The articles, and each bare question with its row and its article."""
    if name == "squad":
        titled = {a["title"]: a for a in read_rows(data / "corpus_squad.jsonl")}
        rows = read_rows(data / "questions_squad.jsonl")
        its = [next(t for t in titled if row["question"].startswith(f"{t}: ")) for row in rows]
        return list(titled.values()), [
            (row["question"].removeprefix(f"{title}: "), row, titled[title])
            for row, title in zip(rows, its, strict=True)
        ]
    at = {a["url"]: a for a in read_rows(data / "xquad/corpus.jsonl") if a["lang"] == name}
    rows = [row for row in read_rows(data / "xquad/questions.jsonl") if row["lang"] == name]
    return list(at.values()), [(row["question"], row, at[row["gold_urls"][0]]) for row in rows]
