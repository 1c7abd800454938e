"""The command that writes DeepResearch Bench's input."""

import json
import re
from pathlib import Path

import pytest

from benchmarks.deepresearchbench import main
from benchmarks.rig import read_rows

REQUESTS = ["What is a heat pump?", "How is green tea made?", "What is a suspension bridge?"]
OUT = Path("wellread.jsonl")
COMMAND = ["query.jsonl", str(OUT), "--depth", "brief"]


def write_queries(field):
    rows = [{"id": n, field: text} for n, text in enumerate(REQUESTS, 1)]
    Path("query.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


@pytest.fixture(autouse=True)
def keys(own_environment, model, environ, monkeypatch):
    for pair in environ.items():
        monkeypatch.setenv(*pair)
    write_queries("prompt")


@pytest.mark.parametrize("field", ["prompt", "question"])
def test_reports_are_written_in_the_benchmarks_form_and_apart_from_memory(
    field, environ, monkeypatch
):
    write_queries(field)
    monkeypatch.setenv("LANGGRAPH_DATABASE_URL", "postgresql://nobody@127.0.0.1:1/mine")

    assert main([*COMMAND, "--yes", "--count", "1"]) == 0

    (row,) = read_rows(OUT)
    assert (list(row), row["id"], row["prompt"]) == (["id", "prompt", "article"], 1, REQUESTS[0])
    assert "[1]" in row["article"]
    assert re.search(r"(?m)^1\. \[.+\]\(https://", row["article"])
    assert not Path(environ["WELLREAD_HOME"]).exists()


def test_the_cost_is_told_before_anything_is_spent(web, model, capsys):
    assert main(COMMAND) == 2

    assert "at most 24 search credits and 75,000 tokens" in capsys.readouterr().out
    assert web.searches == model.requests == []


def test_it_stops_when_credit_runs_out_and_later_does_only_what_is_left(web, capsys):
    main([*COMMAND, "--yes", "--count", "1"])
    first, web.fault = read_rows(OUT), 432

    assert main([*COMMAND, "--yes"]) == 1
    assert read_rows(OUT) == first
    assert "credits are used up" in capsys.readouterr().out

    web.fault = None
    web.searches.clear()

    assert main([*COMMAND, "--yes"]) == 0
    assert [row["id"] for row in read_rows(OUT)] == [1, 2, 3]
    assert not any("heat pump" in query for query in web.queries)


def test_quotations_from_a_failed_model_are_no_report_and_are_written_up_later(web, model):
    model.fault = 402

    assert main([*COMMAND, "--yes"]) == 1
    assert not OUT.exists()
    assert not any("bridge" in query for query in web.queries)

    model.fault = None
    web.searches.clear()

    assert main([*COMMAND, "--yes"]) == 0
    assert [row["id"] for row in read_rows(OUT)] == [3, 1, 2]
    assert REQUESTS[0] not in web.queries


def test_a_file_of_another_kind_is_named_and_left_alone(capsys):
    OUT.write_text("My notes\n")

    assert main([*COMMAND, "--yes"]) == 2
    assert str(OUT) in capsys.readouterr().err
    assert OUT.read_text() == "My notes\n"
