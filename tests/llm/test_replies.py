import pytest
from pydantic import BaseModel

from wellread.llm.replies import before_loop, read_json, without_reasoning


class Shape(BaseModel):
    size: int


@pytest.mark.parametrize(
    "reply",
    [
        '{"size": 3}',
        '```json\n{"size": 3}\n```',
        '<think>perhaps {"size": 1}</think>{"size": 3}',
        'perhaps {"size": 1}</think>\n{"size": 3}',
        'Here it is: {"size": 3} I hope {that} helps.',
    ],
)
def test_json_is_found_in_its_wrapping(reply):
    assert read_json(reply, Shape).size == 3


@pytest.mark.parametrize("reply", ["", "Sure!", '{"size": ', '{"size": "big"}', "[3]"])
def test_anything_else_is_a_value_error(reply):
    with pytest.raises(ValueError):
        read_json(reply, Shape)


def test_reasoning_is_hidden_wherever_a_stream_is_split():
    whole = "<think>hmm</think>\nTea is hot."

    for end in range(len(whole) + 1):
        assert "Tea is hot.".startswith(without_reasoning(whole[:end]))


def test_a_report_about_the_tag_keeps_it():
    text = "Some models wrap their reasoning in <think> tags. They end it with `</think>`."
    assert without_reasoning(text) == text


def test_a_loop_is_cut_back_and_a_long_table_is_not():
    looped = before_loop("Tea is hot. " + "It is very good indeed. " * 40)

    assert looped.startswith("Tea is hot.")
    assert looped.count("very good") <= 2
    assert before_loop("\n".join(f"| row {n} | yes | yes | no |" for n in range(200))) is None
