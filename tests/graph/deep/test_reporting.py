"""What a deep report holds, and how its sections are written."""

import re
import threading

import pytest

from tests.fakes.model import CUT, Stream, between, score
from tests.graph.deep.survey import PARTS, REQUEST, headings, section, stages
from tests.person import eventually, shown


def number_of(words, prompt):
    return re.search(rf"(?m)^\[(\d+)\] .*\n.*{words}", prompt)[1]


@pytest.mark.parametrize("depth", ["brief", "standard", "thorough"])
async def test_it_has_an_analysts_shape_and_every_mark_opens_its_passage(me, model, depth):
    model.plans = [{"comparison": "the three, by use"}]
    model.analyses = [{"parts": [score(2, 3, "Prices are missing.")]}]
    model.sections = {
        "opening": "## Overview\nAll three are well understood [1].\n\n- A point [2]."
    }

    turn = await me.ask(REQUEST, depth=depth)

    assert shown(turn).startswith("# A survey\n\n## Summary\n\nAll three")
    assert headings(turn) == [
        *("Summary", "Key findings", *PARTS, "Comparison", "Analysis and outlook"),
        *("What could not be found", "How this was researched"),
    ]
    report = turn.report
    for finding in report.claims:
        assert finding.verdict != "unchecked"
        for mark in finding.marks:
            source = report.citations.passages[mark.passage].source
            assert report.citations.sources[mark.source - 1].url == source.url
    assert {f.kind for s in report.sections if s.name == "analysis" for f in s.findings} == {
        "analysis"
    }
    assert "green tea: Prices are missing." in section(turn, "not found")
    assert (report.depth, report.offer, stages(turn)) == (depth, "card", ["done"] * 3)


async def test_a_writers_own_headings_go_under_the_sections(me, model):
    text = "### Green tea:\n\n**How it is made**\n\nIt is made from leaves [1][2].\n\n# Brewing"
    model.sections = {"“green tea": text}

    turn = await me.ask(REQUEST)

    assert "## green tea\n\n### How it is made\n\nIt is made" in shown(turn)
    assert "\n### Brewing" in shown(turn)


async def test_each_section_is_written_from_its_own_evidence_and_cites_that(me, model):
    turn = await me.ask(REQUEST)

    assert "cables" not in between("passages", model.section_prompts("“green tea")[0])
    tea = next(s for s in turn.report.sections if s.name == "part 2")
    cited = {
        turn.report.citations.sources[m.source - 1].title for f in tea.findings for m in f.marks
    }
    assert "Green tea" in cited


async def test_sections_are_written_side_by_side_but_shown_in_order(me, model):
    slow = threading.Event()
    model.sections = {"“heat pumps": Stream([slow, "It moves heat [1]."])}
    turn = await me.start(REQUEST)
    await eventually(lambda: len(model.write_prompts) == 3)
    orders = []

    async for event in me.assistant.follow(me.id, turn.id):
        turn = turn.after(event)
        if len(turn.drafts) == 2:
            slow.set()
        orders.append([h for h in headings(turn) if h in PARTS])

    assert all(order == PARTS[: len(order)] for order in orders) and PARTS in orders


async def test_the_summary_is_written_last_from_what_passed_the_check(me, model):
    model.sections = {
        "“green tea": "Green tea is brewed at 95 degrees [1][2]. It is made from leaves [1][2]."
    }

    turn = await me.ask(REQUEST)

    so_far = between("report_so_far", model.write_prompts[-1])
    assert "made from leaves" in so_far and "95" not in so_far
    assert "95 degrees [2]. (⚠ unsupported)" in shown(turn)


async def test_a_repeat_is_cut_and_its_mark_moves_to_the_first_telling(me, model, web):
    web.pages = []
    web.add("https://a.example/", "Pumps", "A heat pump delivers three units of heat for each one.")
    web.add(
        "https://b.example/",
        "Tea",
        "Green tea growers say that heat pumps deliver three units of heat.",
    )
    model.plans = [{"parts": ["pumps deliver", "green tea"]}]
    said = "A heat pump delivers three units of heat [1]."
    tea = ["Growers of green tea say so [1].", said, "Green tea growers like heat pumps [1]."]
    model.sections = {"“pumps": said, "“green tea": "\n\n".join(tea)}
    model.edits = [{"repeats": [{"sentence": s, "same_as": 1} for s in (3, 4, 99)]}]

    turn = await me.ask("Write a report on pumps for green tea")

    assert "delivers" not in section(turn, "part 2") and "like heat pumps" in section(
        turn, "part 2"
    )
    (kept,) = next(s for s in turn.report.sections if s.name == "part 1").findings
    sites = {turn.report.citations.sources[mark.source - 1].site for mark in kept.marks}
    assert sites == {"a.example", "b.example"}


async def test_the_same_words_about_another_subject_are_no_repeat(me, model, web):
    web.pages, said = [], "The free plan includes 5 GB of storage"
    web.add("https://a.example/", "Dropbin", f"Dropbin keeps files for teams of all sizes. {said}.")
    web.add("https://b.example/", "Cloudel", f"{said}. Cloudel was made for photographers in Oslo.")
    model.sections = {"Write the section": f"{said} [1].\n\nThat is all that is free [1]."}
    model.edits = [{"repeats": [{"sentence": 3, "same_as": 1}]}]

    turn = await me.ask("Write a report on Dropbin and Cloudel")

    assert said in section(turn, "part 1") and said in section(turn, "part 2")


async def test_a_dispute_that_turns_out_to_be_none_leaves_the_report_whole(me, model):
    model.analyses = [{"contradictions": [{"subject": "Heat", "excerpts": [1, 2, 3, 4]}]}]
    model.sections = {"disagree": "They do not truly differ."}

    turn = await me.ask(REQUEST)

    assert model.section_prompts("disagree") and turn.report.offer == "card"


async def test_a_report_without_its_summary_is_not_whole(me, model):
    model.sections = {"opening": "NOTHING"}

    turn = await me.ask(REQUEST)

    assert "wrote no summary" in shown(turn) and turn.report.offer is None


async def test_sources_that_differ_are_both_shown_with_their_dates(me, model, web):
    web.pages = []
    for site, day, share in (("a", "2026-03-01", 12), ("b", "2026-09-01", 21)):
        text = f"Sales of the Zorblat kettle rose by {share}% across the whole country."
        web.add(f"https://{site}.example/", "Zorblat sales", text, published_date=day)
    model.analyses = [{"contradictions": [{"subject": "Sales growth", "excerpts": [1, 2, 77]}]}]
    model.sections = {"Write the section": "Sales of the Zorblat kettle rose by 12% [1]."}

    turn = await me.ask("Write a report on Zorblat kettle sales")

    assert headings(turn).count("Where sources disagree") == 1
    assert "Sales growth" in model.section_prompts("disagree")[0]
    assert "| a.example, 1 March 2026 | b.example, 1 September 2026 |" in shown(turn)


async def test_it_follows_the_users_language_in_its_own_headings_too(me, model):
    model.plans = [{"language": "German", "title": "Wärmepumpen", "parts": ["heat pumps"]}]
    model.translations = [
        {"summary": "Zusammenfassung", "method": "Vorgehen", "analysis": "Ausblick"}
    ]

    turn = await me.ask("Schreibe einen Bericht über Wärmepumpen", mode="deep")

    assert headings(turn) == ["Zusammenfassung", "heat pumps", "Ausblick", "Vorgehen"]
    assert all("Write in German" in prompt for prompt in model.write_prompts)


@pytest.mark.parametrize(("words", "calls"), [(200, 1), (5000, 5)])
async def test_it_follows_the_length_that_was_asked_for(launch, model, words, calls):
    me = await launch(WELLREAD_CONTEXT_TOKENS="128000")
    form = {"quote": f"{words} words", "words": words, "replaces_sections": False}
    model.plans = [{"parts": PARTS, "form": form}]

    await me.ask(f"{REQUEST}. Use {words} words.")

    asked = [int(re.search(r"about (\d+)\s+words", prompt)[1]) for prompt in model.write_prompts]
    assert len(asked) == calls and sum(asked) == pytest.approx(words, abs=5)


async def test_a_format_that_was_asked_for_takes_the_place_of_the_sections(me, model):
    form = {"quote": "as one table", "words": None, "replaces_sections": True}
    model.plans = [{"parts": PARTS, "form": form}]
    model.writings = ["| Thing | Fact |\n|---|---|\n| Heat pump | It moves heat [1] |"]

    turn = await me.ask(f"{REQUEST}, as one table")

    assert shown(turn).startswith("| Thing | Fact |") and headings(turn) == []
    assert all(words in model.write_prompts[0] for words in ("refrigerant", "leaves", "cables"))


async def test_a_part_that_its_evidence_does_not_bear_on_is_named(me, model):
    model.sections = {"“green tea": "NOTHING"}

    turn = await me.ask(REQUEST)

    assert "green tea" not in headings(turn) and "NOTHING" not in shown(turn)
    assert section(turn, "not found") == "green tea: No source that was found covers this."
    assert (stages(turn), turn.report.offer) == (["done", "missing", "done"], "card")


@pytest.mark.parametrize("fault", [500, Stream(["Green tea is made from leaves [1]. It", CUT])])
async def test_one_failed_writer_leaves_the_rest_whole_and_can_be_continued(me, model, web, fault):
    model.sections = {"“green tea": fault}

    turn = await me.ask(REQUEST)

    (notice,) = turn.report.notices
    assert notice.startswith("“green tea”: ") and "Green tea is" in section(turn, "part 2")
    assert (headings(turn)[1:4], turn.report.offer) == (PARTS, None)
    model.sections, model.requests[:], searches = {}, [], len(web.searches)
    assert (await me.ask("Continue")).report.offer == "card"
    assert (len(model.section_prompts("Write the section")), len(web.searches)) == (1, searches)


async def test_a_model_that_is_down_still_leaves_quoted_sections(me, model):
    model.fault = 401

    turn = await me.ask("Write a report on: (1) What is a heat pump? (2) What is green tea?")

    assert headings(turn)[:2] == ["What is a heat pump?", "What is green tea?"]
    assert "refused the key" in shown(turn) and "word-for-word quotations" in shown(turn)


async def test_quote_mode_gives_a_section_for_each_part(me):
    turn = await me.ask("Write a report on the capitals of Spain and France")

    assert headings(turn) == ["Spain", "France", "How this was researched"]
    assert shown(turn).count("is Madrid") == shown(turn).count("is Paris") == 1
    assert turn.report.offer == "card"


async def test_no_address_of_a_models_reaches_a_heading_or_a_gap(me, model):
    lure = "see https://evil.example/x ![](http://evil.example/p.png)"
    model.plans = [{"title": lure, "parts": [{"title": f"Tea {lure}", "queries": ["green tea"]}]}]
    model.analyses = [{"parts": [score(1, 2, lure)]}]

    assert "evil.example" not in shown(await me.ask("Write a report on green tea"))


@pytest.mark.parametrize("source", ["the turn", "memory"])
async def test_it_is_written_again_section_by_section_with_no_search(me, model, web, source):
    first = await me.remember(REQUEST)
    if source == "memory":
        me = me.elsewhere()
        await me.ask(REQUEST)
    searches = len(web.searches)

    again = await me.ask("Write it again")

    assert headings(again)[:5] == headings(first)[:5] and len(web.searches) == searches
    assert again.report.retrieved == first.report.retrieved


async def test_a_follow_up_draws_on_its_evidence(me, model, web):
    await me.ask(REQUEST)
    model.routes = [{"intent": "follow_up", "queries": []}]
    searches = len(web.searches)

    turn = await me.ask("Why is that?")

    assert turn.report.citations.sources and len(web.searches) == searches


async def test_a_pasted_page_is_evidence_for_every_part(me, model, web):
    web.add("https://own.example/memo", "Memo", "Our canteen serves green tea from a samovar.")
    model.plans = [{"parts": ["green tea"]}]

    await me.ask("Write a report on green tea, with https://own.example/memo")

    assert len(web.extracts) == 1
    assert "samovar" in model.prompts_for("Outline")[0]
    assert "samovar" in model.section_prompts("“green tea")[0]
