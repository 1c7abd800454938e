"""Traces go to LangSmith when that is asked for, and only then."""

from pathlib import Path

import pytest

from tests.interfaces.cli.smith import smith
from tests.interfaces.cli.terminal import wellread

__all__ = ["smith", "wellread"]

QUESTION = "What is a heat pump?"


@pytest.fixture
def tracing(smith):
    return {
        "LANGSMITH_TRACING": "true",
        "LANGSMITH_ENDPOINT": smith.url,
        "LANGSMITH_API_KEY": "smith-key",
    }


def write_file(values):
    Path(".env").write_text("".join(f"{name}={value}\n" for name, value in values.items()))


def test_a_turn_is_traced_without_its_keys(wellread, tracing, smith, model):
    assert wellread("ask", QUESTION, **tracing, LANGSMITH_PROJECT="my-project").code == 0

    for part in (QUESTION, "researcher", "ChatOpenAI", "my-project"):
        assert part.encode() in smith.received
    assert b"model-key" not in smith.received and b"tavily-key" not in smith.received


def test_an_endpoint_in_the_file_gets_traces_with_the_key_beside_it(wellread, tracing, smith):
    write_file(tracing)

    wellread("ask", QUESTION, LANGSMITH_API_KEY="my-secret", LANGCHAIN_API_KEY="my-secret")

    assert QUESTION.encode() in smith.received
    assert smith.keys - {None} == {"smith-key"}


def test_an_endpoint_in_the_file_never_gets_a_key_from_the_environment(wellread, tracing, smith):
    write_file(tracing | {"LANGSMITH_API_KEY": ""})

    ran = wellread("ask", QUESTION, LANGSMITH_API_KEY="my-secret")

    assert (ran.code, smith.paths) == (2, [])
    assert "set both in the same place" in ran.err


@pytest.mark.parametrize(
    "given",
    [
        {"LANGSMITH_API_KEY": "key"},
        {"LANGSMITH_API_KEY": "key", "LANGCHAIN_TRACING": "true"},
        {"LANGCHAIN_API_KEY": "key", "LANGCHAIN_TRACING_V2": "true"},
    ],
    ids=" ".join,
)
def test_a_key_or_an_old_switch_only_prints_how_to_trace(given, wellread, smith, model):
    ran = wellread("ask", QUESTION, LANGSMITH_ENDPOINT=smith.url, **given)

    assert (ran.code, smith.paths) == (0, [])
    assert "set LANGSMITH_TRACING=true" in ran.err


def test_tracing_that_is_turned_off_is_not_mentioned(wellread, tracing, smith):
    ran = wellread("ask", "hello", **tracing | {"LANGSMITH_TRACING": "false"})

    assert (ran.err, smith.paths) == ("", [])


def test_a_refused_key_does_not_fail_the_turn_and_the_doctor_names_it(wellread, tracing, smith):
    assert wellread("doctor", **tracing).code == 0
    smith.fault = 401

    assert wellread("ask", QUESTION, **tracing).code == 0
    ran = wellread("doctor", **tracing)
    assert ran.code == 1 and "LANGSMITH_API_KEY" in ran.out and "smith-key" not in ran.out
