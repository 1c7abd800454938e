"""Every finding gets a verdict against the passages that it cites."""

from itertools import permutations

import pytest

from tests.fakes.model import HANG, between
from tests.person import eventually, shown
from wellread.curation import Choice, Curation

QUESTION = "How is green tea made and brewed?"
MADE = (
    "Green tea is made from leaves that are heated soon after picking, which stops them from "
    "browning"
)
REWORDED = "Its leaves get heat shortly after the harvest"


@pytest.fixture(autouse=True)
def two_passages(web):
    """On two pages, so that [1] is how tea is made and [2] how it is brewed."""
    made, brewed = web.pages[2]["text"].split("\n")
    web.pages = []
    web.add("https://made.example/", "How green tea is made and brewed", made)
    web.add("https://brewed.example/", "Brewing", brewed)


def verdicts(turn):
    return [finding.verdict for finding in turn.report.claims]


def urls(turn, finding):
    return [turn.report.citations.sources[mark.source - 1].url for mark in finding.marks]


async def test_only_reworded_claims_go_to_the_model_and_in_one_call(me, model):
    model.writings = [f"{MADE} [1]. {REWORDED} [1]. They are steamed by hand [1]. It is cheap [2]."]
    model.checks = [["supported", "unclear", "unsupported"]]

    turn = await me.ask(QUESTION)

    assert verdicts(turn) == ["supported", "supported", "unclear", "unsupported"]
    assert [bool(finding.reason) for finding in turn.report.claims] == [False, False, True, True]
    (prompt,) = model.check_prompts
    assert len(between("claims", prompt).splitlines()) == 3
    assert turn.usage.model_calls == 3


@pytest.mark.parametrize(
    "claim",
    [
        "Green tea is best brewed at about 60 degrees",
        "Green tea is not best brewed at about 80 degrees",
    ],
)
async def test_code_catches_what_the_passage_lacks_whatever_the_model_would_say(me, model, claim):
    model.writings = [f"{MADE} [1]. {claim} [2]."]

    turn = await me.ask(QUESTION)

    assert verdicts(turn) == ["supported", "unsupported"]
    assert "unsupported" in shown(turn)


async def test_a_name_that_the_passage_is_silent_on_leaves_the_claim_unclear(me, model):
    model.writings = ["Green tea from Kenya is best brewed at about 80 degrees [2]."]

    (claim,) = (await me.ask(QUESTION)).report.claims

    assert (claim.verdict, claim.reason) == ("unclear", "The passage does not mention “Kenya”.")


async def test_a_fault_in_the_checks_themselves_leaves_the_report_unchecked(me, model, monkeypatch):
    monkeypatch.setattr("wellread.graph.checker.claims_of", None)

    turn = await me.ask(QUESTION)

    assert (turn.status, set(verdicts(turn))) == ("waiting", {"unchecked"})


async def test_claims_that_the_model_skips_are_unchecked(me, model):
    model.writings = [" ".join(f"The leaves get {'very ' * n}hot [1]." for n in range(12))]
    model.checks = [["supported"] * 9]

    assert verdicts(await me.ask(QUESTION)) == ["supported"] * 9 + ["unchecked"] * 3


@pytest.mark.parametrize(
    "second",
    [
        "",
        '"2": "true",',
        '"2": null,',
        '"2": {"verdict": "supported"},',
        '"2": "unsupported", "2": "supported",',
        '"2": "supported", "2": "unclear", "2": "supported",',
        '"0": "supported", "4": "supported", "note": "supported",',
    ],
)
async def test_a_verdict_that_cannot_be_read_leaves_only_its_claim_unchecked(me, model, second):
    model.writings = [" ".join(f"The leaves get {'very ' * n}hot [1]." for n in range(3))]
    model.checks = ['{"3": "unclear", ' + second + '"1": "supported", "1": "supported"}']

    assert verdicts(await me.ask(QUESTION)) == ["supported", "unchecked", "unclear"]
    schema = model.requests[-1]["response_format"]["json_schema"]["schema"]
    assert schema["required"] == list(schema["properties"]) == ["1", "2", "3"]


async def test_verdicts_that_are_not_numbered_are_asked_for_again(me, model):
    model.writings = [f"{REWORDED} [1]."]
    model.checks = ['{"verdicts": ["supported"]}', ["unclear"]]

    assert verdicts(await me.ask(QUESTION)) == ["unclear"]


@pytest.mark.parametrize("checks", [[500] * 3, [401], ["no", "JSON"]])
async def test_a_check_that_fails_never_blocks_the_report(me, model, checks):
    model.writings = [f"{REWORDED} [1]. It is brewed at 60 degrees [2]."]
    model.checks = list(checks)

    turn = await me.ask(QUESTION)

    assert verdicts(turn) == ["unchecked", "unsupported"]
    assert turn.status == "waiting"


async def test_a_wrong_mark_is_moved_and_its_source_leaves_the_list(me, model):
    model.writings = ["Green tea is best brewed at about 80 degrees [1]."]

    turn = await me.ask(QUESTION)

    assert verdicts(turn) == ["supported"]
    assert [source["url"] for source in turn.public()["sources"]] == ["https://brewed.example/"]
    assert "80 degrees [1]." in shown(turn)


async def test_a_sentence_with_no_mark_shares_its_neighbours_or_is_unsupported(me, model):
    model.writings = [
        "Its leaves get heated after the harvest. That stops them from browning [1]."
        "\n\nMonks invented the drink."
    ]

    turn = await me.ask(QUESTION)

    first, _, last = turn.report.claims
    assert (first.verdict, urls(turn, first)) == ("supported", ["https://made.example/"])
    assert (last.verdict, last.marks) == ("unsupported", [])


async def test_what_claims_nothing_is_neither_marked_nor_counted(me, model):
    model.writings = [
        f"Two things matter:\n\n- {MADE} [1].\n\nNo source says who picks it.\n\nEnjoy a cup!"
    ]
    model.checks = [["no_claim"]]

    turn = await me.ask(QUESTION)

    assert (len(turn.report.findings), verdicts(turn)) == (4, ["supported"])


async def test_the_model_cannot_wave_a_cited_claim_through_as_no_claim(me, model):
    model.writings, model.checks = [f"{REWORDED} [1]."], [["no_claim"]]

    assert verdicts(await me.ask(QUESTION)) == ["unchecked"]


async def test_table_rows_are_checked_with_their_headers(me, model):
    model.writings = [
        "| Drink | Degrees |\n|---|---|\n| Green tea | 80 [2] |\n| Green tea | 95 [2] |"
    ]

    turn = await me.ask(QUESTION)

    assert verdicts(turn) == ["supported", "unsupported"]
    assert "Drink: Green tea; Degrees: 80" in model.check_prompts[0]


async def test_analysis_is_checked_for_its_premises(me, model):
    model.writings = [
        "Analysis: at 80 degrees, a kettle is not enough by itself [2].\n\n"
        "**Analysis:** at 40 degrees, any tap would do [2]."
    ]

    turn = await me.ask(QUESTION)

    assert [finding.kind for finding in turn.report.claims] == ["analysis"] * 2
    assert verdicts(turn) == ["supported", "unsupported"]
    assert "Claim 1 (analysis; cites [1])" in model.check_prompts[0]


async def test_a_german_report_is_checked_against_english_sources(me, model):
    model.writings = [
        "Grüner Tee wird bei 80 Grad aufgegossen [2]. Das ist bei 90 Grad anders [2]."
    ]

    assert verdicts(await me.ask(QUESTION)) == ["supported", "unsupported"]


async def test_many_claims_are_checked_in_calls_that_fit_a_small_model(me, model):
    words = ["".join(letters) * 15 for letters in permutations("wxyzq", 3)]
    model.writings = ["\n".join(f"- The leaves get hot and {word} {word} [1]." for word in words)]

    turn = await me.ask(QUESTION)

    assert [f.text for f in turn.report.claims if f.verdict != "supported"] == []
    assert len(model.check_prompts) > 1


async def test_the_whole_draft_is_shown_during_the_check_and_kept_on_stop(me, model):
    model.writings = [f"{REWORDED} [1]. The very last words [1]."]
    model.checks = [HANG]

    turn = await me.start(QUESTION)
    await eventually(lambda: model.check_prompts)
    await me.assistant.cancel(me.id, turn.id)

    assert "The very last words" in shown(await me.outcome(turn))


async def test_verdicts_come_back_from_memory(me, model):
    model.writings = [f"{MADE} [1]. It is brewed at 60 degrees [2]."]
    await me.decide(await me.ask(QUESTION), curation=Curation(choices={2: Choice(keep=True)}))

    assert verdicts(await me.elsewhere().ask(QUESTION)) == ["supported", "unsupported"]


async def test_quotations_are_supported_by_their_own_words(me):
    assert set(verdicts(await me.ask(QUESTION))) == {"supported"}


async def test_conflicting_figures_are_given_side_by_side_with_their_dates(me, model, web):
    web.pages = []
    for site, metres, day in [("old", 410, "2019-02-01"), ("new", 450, "2026-03-04")]:
        text = f"The Arno bridge is {metres} metres long. The {site} {site} survey was thorough."
        web.add(f"https://{site}.example/", "Arno bridge", text, published_date=day)

    model.writings = ["The Arno bridge is 410 metres long [1]."]
    report = shown(await me.ask("How long is the Arno bridge?"))

    assert "| old.example, 1 February 2019 | new.example, 4 March 2026 |" in report
    assert "410 metres long. [1] | The Arno bridge is 450 metres long. [2] |" in report
    assert "1 of 1 claim" in report


@pytest.mark.parametrize(
    "claim",
    ["Tea is not a good source of iron.", "Growers bribed regulators and hid deaths, as follows:"],
)
async def test_an_uncited_claim_cannot_pass_for_an_aside(me, model, claim):
    model.writings, model.checks = [f"{MADE} [1].\n\n{claim}"], [["unsupported"]]

    assert verdicts(await me.ask(QUESTION)) == ["supported", "unsupported"]


async def test_a_mark_moves_only_if_the_model_agrees(me, model):
    model.writings = ["## Black tea\n\nIt is best brewed at about 80 degrees [1]."]
    model.checks = [["unsupported"]]

    turn = await me.ask(QUESTION)

    assert "Black tea" in model.check_prompts[0]
    assert (verdicts(turn), urls(turn, turn.report.claims[0])) == (
        ["unsupported"],
        ["https://made.example/"],
    )


async def test_ranks_labels_and_yes_or_no_cells_are_not_the_passages_to_give(me, model):
    model.writings = [
        "| Rank | Drink | Boil? |\n|---|---|---|\n| 3 | Green tea | No [2] |\n\n"
        "- **Step 2:** brew it at 80 degrees, though the sources do not say for how long [2].\n"
        "- **Water Heat**: 80 degrees [2]."
    ]

    assert verdicts(await me.ask(QUESTION)) == ["supported"] * 3
