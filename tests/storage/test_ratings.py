import pytest

from wellread.errors import NotFoundError
from wellread.turn import Rating


async def test_a_rating_is_kept_replaced_and_removed(me, either_database):
    turns, turn = me.assistant.turns, await me.ask("Hello")

    async def after(*rating):
        await turns.rate(me.id, turn.id, *rating)
        return (await turns.get(me.id, turn.id)).rating

    assert turn.rating is None
    assert await after(False, " Too\0 short ") == Rating(helpful=False, comment="Too short")
    assert await after(True) == Rating(helpful=True)
    assert await after(None) is None


async def test_another_users_turn_cannot_be_rated(me):
    turn, other = await me.ask("Hello"), await me.colleague()

    with pytest.raises(NotFoundError):
        await me.assistant.turns.rate(other.id, turn.id, True)
    assert (await me.assistant.turns.get(me.id, turn.id)).rating is None
