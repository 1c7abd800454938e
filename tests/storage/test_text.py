"""Whatever the web or a person sends can be stored."""

import pytest

from tests.person import shown

pytestmark = pytest.mark.usefixtures("either_database")

ODD = "\x00\ud800"


async def test_a_huge_page_with_unstorable_characters_does_not_spoil_the_chat(me, web):
    fact = f"A quokka{ODD} is a small wallaby that lives on Rottnest Island.\n"
    web.add("https://zoo.example/quokka", f"Quokka{ODD}", fact + "x" * 5_000_000)

    turn = await me.remember(f"What is a quokka?{ODD}")

    assert "A quokka is a small wallaby" in shown(turn)
    assert (await me.ask("hello")).status == "done"


async def test_unstorable_characters_from_the_model_do_not_fail_the_turn(me, model):
    model.routes = [{"question": "What is a heat pump?\x00", "language": "English\x00"}]
    model.writings = [f"A heat pump{ODD} moves heat [1]."]

    assert "A heat pump moves heat [1]." in shown(await me.remember("What is a heat pump?"))
