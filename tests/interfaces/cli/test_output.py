"""What `wellread ask` says beside the report."""

import json

from tests.samples import passage
from wellread.interfaces.cli.output import print_report
from wellread.report.model import Block, Citations, Finding, Report, Section

QUESTION = "What is a heat pump?"


def test_the_receipt_goes_to_stderr_and_a_pipe_gets_plain_lines(wellread, model):
    ran = wellread("ask", QUESTION)

    assert ran.err.splitlines()[-1].startswith("fake · ")
    assert "$0.008" in ran.err and "$0.008" not in ran.out
    assert "\x1b" not in ran.err + ran.out


def test_a_model_is_chosen_by_name(wellread, model):
    ran = wellread("ask", "--json", "--model", "large", QUESTION, WELLREAD_MODELS="large")

    assert json.loads(ran.out)["model"] == "large"


def test_an_unknown_model_is_wrong_usage(wellread, model):
    ran = wellread("ask", "--model", "large", QUESTION)

    assert (ran.code, ran.out) == (2, "")
    assert "fake, quote mode" in ran.err


def test_each_doubtful_claim_is_listed_with_its_reason(capsys):
    citations = Citations()
    marks = [citations.mark(passage("Tea is hot."), 10)]
    findings = [
        Finding(text="Tea is hot.", marks=marks, verdict="supported"),
        Finding(text="Tea is 900.", marks=marks, verdict="unsupported", reason="It lacks *900*."),
    ]
    section = Section(blocks=[Block(kind="paragraph", findings=findings)])

    print_report(
        Report(question="Tea?", intent="quick_search", sections=[section], citations=citations)
    )

    doubts = capsys.readouterr().out.partition("**Doubtful claims**")[2]
    assert doubts.strip() == r"- “Tea is 900.” It lacks \*900\*."


async def test_json_gives_each_claims_kind_and_reason_and_leaves_out_asides(me):
    turn = await me.ask(QUESTION)
    findings = [
        Finding(text="The options are:", kind="aside"),
        Finding(text="So it pays.", kind="analysis", verdict="unclear", reason="No premise."),
    ]
    report = turn.report.but(sections=[Section(blocks=[Block(kind="bullet", findings=findings)])])

    public = turn.but(report=report).public()

    assert [(f["kind"], f["reason"]) for f in public["findings"]] == [("analysis", "No premise.")]
