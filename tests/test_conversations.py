"""Listing, finding, renaming and deleting conversations."""

import pytest

from wellread.errors import NotFoundError

pytestmark = pytest.mark.usefixtures("either_database")


async def titles(person, search=""):
    found = await person.assistant.conversations.recent(person.id, 10, None, search)
    return [conversation.title for conversation in found]


async def test_a_search_finds_any_question_as_it_was_typed(me):
    await me.ask("hello")
    await me.ask("Is 100% of the tea in 东京 green?")
    await me.elsewhere().ask("thanks")

    assert await titles(me) == ["thanks", "hello"]
    for search in ("HELLO", "Green", "%", "东京"):
        assert await titles(me, search) == ["hello"]
    assert await titles(me, "_") == []


async def test_a_new_title_is_cleaned_and_a_blank_one_is_ignored(me):
    await me.ask("hello")

    for title in ("Greet\x00ings", "  "):
        await me.assistant.conversations.rename(me.id, me.conversation, title)

    assert await titles(me) == ["Greetings"]


async def test_deleting_a_conversation_keeps_its_notes_and_nothing_else(me):
    await me.remember("What is a heat pump?")
    waiting = await me.ask("How is green tea brewed?")

    await me.assistant.conversations.delete(me.id, me.conversation)

    assert await titles(me) == []
    with pytest.raises(NotFoundError):
        await me.decide(waiting)
    _, saver = await me.assistant.driver.open()
    assert await saver.aget_tuple({"configurable": {"thread_id": waiting.id}}) is None
    assert (await me.elsewhere().ask("What is a heat pump?")).report.origin == "memory"


async def test_another_user_can_neither_see_nor_change_a_conversation(me):
    await me.ask("hello")
    other = await me.colleague()

    await me.assistant.conversations.rename(other.id, me.conversation, "Mine")
    await me.assistant.conversations.delete(other.id, me.conversation)

    assert (await titles(me), await titles(other)) == (["hello"], [])
