"""The index is only a view of the record."""

import shutil
from pathlib import Path

import pytest
from sqlalchemy import func, select

from wellread.evidence.embedder import Embedder
from wellread.evidence.index import ChromaIndex, ExactIndex
from wellread.memory import nearby
from wellread.storage.tables import vectors

REMEMBERED = "How do I install a heat pump?"
REWORDED = "Please, how to install a heat pump"  # found only through the index


async def served(person, question=REWORDED):
    return (await person.elsewhere().ask(question)).report.origin == "memory"


async def test_one_server_holds_chroma_and_the_others_still_find_every_note(
    launch, either_database
):
    server, second, terminal = await launch(serving=True), None, await launch()
    assert isinstance(await server.assistant.nearby.index.get(), ChromaIndex)
    second = await launch(serving=True)
    assert isinstance(await second.assistant.nearby.index.get(), ExactIndex)
    assert not await served(server)

    note = await terminal.remember(REMEMBERED)
    assert [await served(person) for person in (server, second, terminal)] == [True] * 3

    await second.assistant.memory.forget(second.id, note.id)
    assert await server.assistant.nearby.questions(server.id, REMEMBERED, 5) == {}
    assert not await served(server)


async def test_chroma_gives_cosine_similarity_as_the_exact_search_does(launch):
    server, terminal = await launch(serving=True), await launch()
    for question in (REMEMBERED, "How is green tea made?"):
        await server.remember(question)

    by_chroma, exact = [
        await p.assistant.nearby.questions(p.id, "heat pumps", 5) for p in (server, terminal)
    ]

    assert list(by_chroma) == list(exact)
    assert by_chroma == pytest.approx(exact, abs=1e-3)


async def test_a_failing_chroma_server_loses_no_note(launch, web):
    me = await launch(CHROMA_URL=web.url)
    await me.remember(REMEMBERED)

    assert await served(me)


async def test_another_embedding_model_embeds_the_notes_again_in_batches(
    launch, web, tmp_path, monkeypatch
):
    web.answer_anything()
    before = await launch()
    questions = [f"How do I grow {plant}?" for plant in ("rice", "mint", "figs", "kale", "oats")]
    for question in questions:
        await before.remember(question)
    original = Path(Embedder(before.assistant.settings)._download())
    other = shutil.copytree(original, tmp_path / "other-model")
    monkeypatch.setattr(nearby, "BATCH", 2)

    me = await launch(WELLREAD_EMBEDDING_MODEL=str(other))

    for question in questions:
        assert await served(me, question.replace("How do I", "How to"))
    count = select(func.count()).select_from(vectors).filter_by(model=str(other))
    assert await me.assistant.memory.database.run(lambda sql: sql.scalar(count), writing=False) == 5
