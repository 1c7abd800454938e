"""Searching and reading, when the web and the search engine misbehave."""

from datetime import UTC, date, datetime

import pytest
import time_machine

from tests.fakes.tavily import KEYLESS_CAP
from tests.person import shown

QUESTION = "What is a heat pump?"
LINK = "https://drinks.example/tea"


async def test_quote_mode_cites_exact_words_and_says_how_to_add_a_model(me, web):
    turn = await me.ask("At what heat is green tea best brewed?")

    assert "best brewed at about 80 degrees" in shown(turn)
    assert "set INCEPTION_API_KEY" in shown(turn)
    for finding in turn.public()["findings"]:
        assert all(part in finding["quotes"][0] for part in finding["text"].split(" … "))


async def test_no_results_means_no_report(me, model):
    turn = await me.ask("Quorvex Ltd 2026 revenue")

    assert shown(turn).startswith("No sources were found")
    assert (turn.status, turn.public()["sources"], model.write_prompts) == ("done", [], [])


async def test_pages_about_somebody_else_are_not_offered_as_the_answer(me):
    turn = await me.ask("Quorvex Ltd heat pump revenue")

    assert shown(turn).startswith("No page found mentions “Quorvex Ltd”.")
    assert (turn.report.offer, turn.public()["sources"]) == (None, [])


async def test_a_name_that_was_not_found_is_pointed_out_beside_those_that_were(me):
    turn = await me.ask("What is the capital of Spain, and of Freedonia?")

    assert "No page found mentions “Freedonia”" in shown(turn)
    assert "Madrid" in shown(turn)


async def test_asking_what_a_thing_is_quotes_the_opening_of_its_page(me, web):
    asides = [f"Ada Lovelace is mentioned in aside {n} on Ada Lovelace." for n in range(30)]
    web.add(
        "https://lives.example/", "Ada Lovelace", "\n".join(["She was a mathematician.", *asides])
    )

    assert shown(await me.ask("Who was Ada Lovelace?")).startswith("> She was a mathematician.")


async def test_the_words_that_ask_for_a_report_are_not_its_subject(me, web):
    web.add(
        "https://office.example/", "Reports", "To write an in-depth report on green paper, plan."
    )

    turn = await me.ask("Write an in-depth report on green tea")

    assert web.queries == ["green tea"]
    assert [source["title"] for source in turn.public()["sources"]] == ["Green tea"]


@pytest.mark.parametrize("with_model", [False, True])
async def test_a_long_question_gives_queries_that_fit(launch, model, web, with_model):
    me = await (
        launch() if with_model else launch(OPENAI_BASE_URL="", OPENAI_API_KEY="", WELLREAD_MODEL="")
    )
    story = " ".join(f"My house has draughty window number {n}." for n in range(100, 122))

    turn = await me.ask(f"{story} How does a heat pump work?")

    assert len(web.queries[0]) <= 400
    assert "heat pump" in web.queries[0]
    assert turn.status == "waiting"


async def test_two_rate_limits_are_waited_out(me, web):
    web.faults = [429, 429]

    turn = await me.ask(QUESTION)

    assert (turn.status, turn.usage.searches) == ("waiting", 1)


@pytest.mark.parametrize("fault", [401, 432, KEYLESS_CAP])
async def test_a_refusal_names_the_fix_and_is_not_no_results(launch, web, fault):
    me = await launch(TAVILY_API_KEY="" if fault == KEYLESS_CAP else "key")
    web.fault = fault

    turn = await me.ask(QUESTION)

    assert (turn.status, len(web.searches)) == ("failed", 1)
    assert "TAVILY_API_KEY" in turn.error


async def test_when_credit_runs_out_searching_stops_and_what_was_gathered_is_used(me, model, web):
    model.routes = [{"queries": [f"heat pump part {n}" for n in range(3)]}]
    web.faults, web.fault = [None], 432

    turn = await me.ask(QUESTION)

    assert len(web.searches) <= 3
    assert "moves heat" in shown(turn)
    assert shown(turn).count("TAVILY_API_KEY") == 1
    assert turn.report.offer is None


async def test_an_outage_ends_the_run_with_its_cause(me, web):
    web.fault = 503

    assert "Tavily failed (503)" in (await me.ask(QUESTION, mode="deep")).error


async def test_keyless_search_says_so(launch, web):
    turn = await (await launch(TAVILY_API_KEY="")).ask(QUESTION)

    assert web.headers[0]["X-Tavily-Access-Mode"] == "keyless"
    assert "without a Tavily key" in turn.steps[0]


async def test_a_result_with_no_text_is_extracted_or_left_as_its_snippet(me, model, web):
    web.pages = []
    web.add(
        "https://a.example/",
        "A",
        "Padding comes first. " * 12 + "Otters sleep afloat.",
        raw_content=None,
    )
    web.add(
        "https://b.example/", "B", "Otters eat urchins daily.", raw_content=None, unreadable=True
    )

    turn = await me.ask("How do otters live?")

    assert "Otters sleep afloat." in model.write_prompts[0]
    assert "Otters eat urchins daily." in model.write_prompts[0]
    assert turn.status == "waiting"


@pytest.mark.parametrize(
    "message", [f"Summarise {LINK}", LINK, f"What does {LINK} say about brewing?"]
)
async def test_a_pasted_link_is_read_with_no_search(me, web, message):
    turn = await me.ask(message)

    assert [source["url"] for source in turn.public()["sources"]] == [LINK]
    assert web.searches == []


async def test_a_model_does_not_search_for_a_link_that_is_to_be_summarised(me, model, web):
    turn = await me.ask(f"Summarise {LINK}")

    assert "Green tea is made from leaves" in shown(turn)
    assert web.searches == []


async def test_a_summary_draws_on_the_whole_page(me, model, web):
    lines = [f"Chapter {n} of the long story is told in this line." for n in range(200)]
    web.add("https://long.example/", "Long", "\n".join(lines))

    await me.ask("Summarise https://long.example/")

    assert lines[0] in model.write_prompts[0]
    assert lines[-1] in model.write_prompts[0]


@pytest.mark.parametrize("text", [None, "Please enable cookies. Sorry, you have been blocked."])
async def test_a_link_that_cannot_be_read_is_named(me, web, text):
    if text:
        web.add("https://shut.example/a", "Shut", text)

    turn = await me.ask("Summarise https://shut.example/a")

    assert turn.status == "failed"
    assert "Could not read https://shut.example/a" in turn.error


async def test_one_link_failing_leaves_the_other(me):
    turn = await me.ask(f"Summarise {LINK} and https://gone.example/a")

    assert "Green tea" in shown(turn)
    assert "Could not read `https://gone.example/a`" in shown(turn)


async def test_one_article_on_four_sites_is_one_source(me, web):
    article = web.pages[0]["text"]
    web.pages = []
    for site in "abcd":
        web.add(
            f"https://{site}.example/", f"Heat pumps | {site}", f"From the {site} desk. {article}"
        )

    assert len((await me.ask(QUESTION)).public()["sources"]) == 1


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", "file:///etc/passwd", "https://", "http://[bad"]
)
async def test_a_result_that_is_not_a_web_address_is_dropped(me, web, url):
    web.add(url, "Heat pump", "What a heat pump is, in the words of a page with no real address.")

    turn = await me.ask(QUESTION)

    assert turn.status == "waiting"
    assert "no real address" not in shown(turn)


async def test_last_month_is_searched_by_its_date(me, web):
    with time_machine.travel(datetime(2027, 1, 14, 12, tzinfo=UTC)):
        await me.ask("Last month's battery news")

    (search,) = web.searches
    assert search["query"] == "Last month's battery news December 2026"
    assert (search["topic"], search["start_date"]) == ("news", "2026-12-01")


async def test_the_model_is_told_the_date_and_sets_the_topic(me, model, web):
    model.routes = [{"topic": "finance"}]

    with time_machine.travel(datetime(2027, 1, 14, 12, tzinfo=UTC)):
        turn = await me.ask("How did heat pump makers do last month?")

    assert "Today is 14 January 2027." in model.route_prompts[0]
    assert web.searches[0]["topic"] == "finance"
    assert "December 2026" in web.queries[0]
    assert date(2026, 11, 3) in [source.published for source in turn.report.citations.sources]


@pytest.mark.parametrize(
    ("intent", "searches", "offer"),
    [("simple_search", 1, "bookmark"), ("quick_search", 3, "card")],
)
async def test_each_intent_has_its_budget_and_its_offer(me, model, web, intent, searches, offer):
    model.routes = [{"intent": intent, "queries": [f"heat pump part {n}" for n in range(20)]}]

    report = (await me.ask(QUESTION)).report

    assert (report.intent, len(web.searches), report.offer) == (intent, searches, offer)


async def test_without_the_embedding_model_the_fix_is_named_and_nothing_half_written_is_kept(
    launch, web, monkeypatch, tmp_path
):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("wellread.settings.user_cache_path", lambda _: tmp_path / "cache")

    turn = await (await launch()).ask(QUESTION)

    assert "could not be downloaded" in shown(turn)
    assert "WELLREAD_EMBEDDING_MODEL" in shown(turn)
    assert "moves heat" in shown(turn)
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


async def test_a_question_that_only_mentions_an_address_is_searched(me):
    turn = await me.ask("Why does my heat pump app say http://gone.example:3000 refused?")

    assert "Could not read" in shown(turn)
    assert turn.public()["sources"]


async def test_title_case_does_not_make_names_of_ordinary_words(me):
    assert (await me.ask("Explain Heat Pumps Simply")).report.offer == "card"
