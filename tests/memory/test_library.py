"""Searching, editing, adding to and forgetting from memory."""

import asyncio

import pytest

from tests.memory.acme import ACME, BOSS, MAKES, STAFF, editing, researched, ticks, unticking
from tests.person import PATIENCE, shown
from wellread.curation import Curation
from wellread.errors import NotFoundError, UsageError


async def found(me, text):
    return [its.note.question for its in (await me.assistant.memory.search(me.id, text)).found]


async def test_search_finds_a_finding_by_its_words_or_its_meaning_and_narrows_by_tag(me):
    pump, tea = "What is a heat pump?", "How is green tea made?"
    await me.remember(pump)
    await me.decide(await me.ask(tea), curation=Curation(tags=["drinks"]))

    assert await found(me, "refrigerant") == [pump]
    assert await found(me, "ideal water temperature for steeping tea") == [tea]
    assert await found(me, "#drinks") == [tea] and await found(me, "") == [tea, pump]
    assert await found(me, "refrigerant #drinks") == await found(me, "volcano") == []
    assert await found(await me.colleague(), "refrigerant") == []


@pytest.mark.parametrize(
    ("notes", "question"),
    [
        (["长江全长约六千三百公里。", "黄河流经九个省份。"], "长江有多长？"),
        (["ताजमहल आगरा में यमुना के किनारे है।", "गंगा हिमालय से निकलती है।"], "ताजमहल कहाँ है?"),
        (
            ["يقع برج خليفة في مدينة دبي.", "ينبع نهر النيل من بحيرة فيكتوريا."],
            "أين يقع برج خليفة؟",
        ),
    ],
)
async def test_a_note_is_found_in_any_script(me, web, notes, question):
    for text in notes:
        await me.assistant.memory.add(me.id, text)

    answer = shown(await me.ask(question, mode="memory"))

    assert notes[0] in answer and notes[1] not in answer


async def test_an_edit_is_served_found_and_kept_in_the_history(me, web, model, either_database):
    memory = me.assistant.memory
    await me.decide(await researched(me, web, model, MAKES, STAFF, BOSS))
    (before,) = await me.notes()
    assert await found(me, "chief executive")

    after = await memory.edit(me.id, before.id, unticking(3), before.stamp)
    await memory.edit(me.id, after.id, editing(1, "Acme Kettles makes samovars."), after.stamp)

    assert await found(me, "samovars") and not await found(me, "chief executive")
    assert "samovars" in shown(await me.ask(ACME))
    assert [len(v.report.claims) for v in await memory.history(me.id, before.id)] == [2, 3]
    assert (await me.notes())[0].expires == before.expires
    with pytest.raises(UsageError, match="changed meanwhile"):
        await memory.edit(me.id, before.id, unticking(1), before.stamp)
    again = await researched(me, web, model, STAFF, BOSS, fresh=True)
    assert ticks(await me.card(again)) == [True, "rejected"]


async def test_tagging_makes_no_new_version(me):
    note = await me.assistant.memory.add(me.id, "The spare key is under the third pot.")

    tagged = await me.assistant.memory.edit(me.id, note.id, Curation(tags=["Home"]))

    assert tagged.tags == ["home"] and not await me.assistant.memory.history(me.id, note.id)


async def test_a_note_is_its_owners_alone(me):
    memory, other = me.assistant.memory, await me.colleague()
    note = await memory.add(me.id, "The spare key is under the third pot.")

    for attempt in (
        memory.open(other.id, note.id),
        memory.edit(other.id, note.id, Curation()),
        me.assistant.refresh(other.id, note.id),
    ):
        with pytest.raises(NotFoundError):
            await attempt
    await memory.forget(other.id, note.id)
    assert await me.notes() == [note]


@pytest.mark.parametrize("text", ["", " \n\x00", "x" * 30_000])
async def test_an_empty_or_endless_note_is_refused(me, text):
    with pytest.raises(UsageError):
        await me.assistant.memory.add(me.id, text)


async def test_forgetting_leaves_no_text_and_no_vector_behind(launch):
    server, terminal = await launch(serving=True), await launch()
    memory, home = terminal.assistant.memory, terminal.assistant.settings.home
    note = await memory.add(terminal.id, "The safe opens with xylophone.\nIt is in the cellar.")
    await memory.edit(terminal.id, note.id, editing(1, "The safe opens with marimba."))
    assert await found(server, "marimba")
    client = (await server.assistant.nearby.index.get())._client

    await memory.forget(terminal.id, note.id)

    async with asyncio.timeout(PATIENCE):
        while any(collection.count() for collection in client.list_collections()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    stored = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert b"xylophone" not in stored and b"marimba" not in stored


async def test_search_finds_a_word_that_is_half_typed(me):
    note = await me.assistant.memory.add(me.id, "The thermostat is in the hall.")

    assert await found(me, "rmosta") == [note.question] and not await found(me, "verdic")


async def test_what_is_taken_out_of_an_own_note_reaches_no_writer(me, model):
    memory = me.assistant.memory
    note = await memory.add(me.id, "My boiler lock code is 4711\nMy boiler is from 2009")
    await memory.edit(me.id, note.id, unticking(1))
    await memory.edit(me.id, note.id, editing(1, "My boiler is from 2015"))

    await me.ask("How old is my boiler?", mode="memory")

    (prompt,) = model.write_prompts
    assert "2015" in prompt and "2009" not in prompt and "4711" not in prompt
