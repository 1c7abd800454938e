import pytest
import time_machine

from wellread.memory.shelf_life import shelf_life


@pytest.mark.parametrize(
    ("question", "life"),
    [
        ("How many novels has Zadie Smith written?", "fast"),
        ("Who is the mayor of Leeds?", "fast"),
        ("Which is the largest bank?", "fast"),
        ("When did Etna last erupt?", "fast"),
        ("Who won the election?", "fast"),
        ("Who won the election in 2027?", "fast"),
        ("Who won the election in 2019?", "stable"),
        ("What was the price of oil in 1973?", "stable"),
        ("When did Norway leave the union with Sweden?", "stable"),
        ("Who is the author of Middlemarch?", "stable"),
        ("What did Acme earn?", "slow"),
        ("What has changed since 2019?", "slow"),
        ("Is the 2019 Prius reliable?", "slow"),
        ("How do interest rates work?", "slow"),
        ("What is the fastest way to learn Welsh?", "slow"),
    ],
)
def test_the_grammar_suggests_a_shelf_life(question, life):
    with time_machine.travel("2027-06-01"):
        assert shelf_life(question) == life
