"""What a turn cost, and how that is said."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest

from wellread.llm import providers
from wellread.llm.prices import dollars
from wellread.llm.providers import COMPATIBLE, GEMINI, INCEPTION, LOCAL, OPENAI
from wellread.report.model import Report
from wellread.storage.tables import now
from wellread.turn import Request, Turn, Usage

QUESTION = "What is a heat pump?"


@pytest.mark.parametrize("provider", [INCEPTION, OPENAI, GEMINI])
def test_each_default_model_has_a_price(provider):
    assert 0 < dollars(provider, 1000, 0) < dollars(provider, 0, 1000) < 0.1


@pytest.mark.parametrize(
    ("provider", "price"),
    [
        (replace(OPENAI, model="unheard-of"), None),
        (replace(COMPATIBLE, url="https://llm.example/v1", model=OPENAI.model), None),
        (replace(LOCAL, url="http://localhost/v1", model=OPENAI.model), 0),
    ],
)
def test_only_a_local_model_is_free(provider, price):
    assert dollars(provider, 1000, 1000) == price


async def test_searches_and_extracts_are_counted_in_credits(me, web):
    web.add("https://zoo.example/a", "Quokka", "A quokka is a small wallaby.", raw_content=None)

    assert (await me.ask("What is a quokka?")).usage.dollars == pytest.approx(0.008 * 1.2)
    assert (await me.ask("https://drinks.example/tea")).usage.dollars == pytest.approx(0.008 / 5)


async def test_keyless_search_and_a_local_model_cost_nothing(launch, model):
    turn = await (await launch(TAVILY_API_KEY="")).ask(QUESTION)

    assert re.fullmatch(r"fake · [\d.]+ s · [\d,]+ tokens · 1 search · no cost", turn.receipt)


async def test_one_unknown_price_makes_the_sum_unknown(launch, model, monkeypatch, either_database):
    monkeypatch.setattr(providers, "LOCAL", COMPATIBLE)

    turn = await (await launch()).ask(QUESTION)

    assert turn.public()["usage"]["dollars"] is None
    assert turn.receipt.endswith("1 search · cost unknown")


async def test_an_answer_from_memory_costs_nothing(me):
    first = await me.remember(QUESTION)

    assert re.fullmatch(r"quote mode · [\d.]+ s · 1 search · about \$0.008", first.receipt)
    assert re.fullmatch(r"from memory · [\d.]+ s · no cost", (await me.ask(QUESTION)).receipt)


@pytest.mark.parametrize(
    ("price", "said"), [(0.0087, "about $0.009"), (0.0002, "under $0.001"), (1.234, "about $1.23")]
)
def test_the_receipt_is_one_plain_line(price, said):
    turn = Turn(
        id="t",
        user="u",
        conversation="c",
        request=Request(message=QUESTION),
        status="done",
        asked=(asked := now()),
        answered=asked + timedelta(seconds=4.23),
        usage=Usage(tokens_in=2000, tokens_out=310, searches=2, dollars=price),
        report=Report(question=QUESTION, intent="quick_search", model="gpt-6-luna"),
    )

    assert turn.receipt == f"gpt-6-luna · 4.2 s · 2,310 tokens · 2 searches · {said}"
