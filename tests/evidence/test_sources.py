"""Which sources count, and which come first."""

from datetime import date

import pytest

from wellread.evidence.copies import without_copies
from wellread.evidence.rank import rank
from wellread.evidence.split import Page, split
from wellread.report.model import Source
from wellread.storage.tables import now

ARTICLE = """\
The harbour council voted on Monday to replace the old swing bridge with a tunnel under the river.
Engineers told the meeting that rust had eaten through much of the steel beneath the roadway.
The work is expected to cost 48 million pounds and to close the northern quay for two summers.
Fishing crews welcomed the plan, since they now wait for up to an hour while the bridge turns.
Shopkeepers on the southern bank fear that drivers will pass them by once the tunnel opens.
A public inquiry will hear objections in the autumn before any contract can be signed."""
EDITED = ARTICLE.replace("voted", "agreed").replace("told", "warned").replace("fear", "worry")
DRESSED = f"PORTWICK, May 4 (Wire) - {ARTICLE}\nThe Courier has served the town since 1871."
EXCERPT = ARTICLE[:230] + "…"
PAPER, OTHER, COUNCIL = "paper.example/a", "other.example/a", "portwick.gov.uk/a"


def page(address, text=ARTICLE, day=None):
    published = day and date(2026, 5, day)
    source = Source(url=f"https://{address}", title="Harbour", retrieved=now(), published=published)
    return split(Page(source=source, text=text))


@pytest.mark.parametrize("copy", [ARTICLE, EDITED, DRESSED, EXCERPT, ARTICLE.replace("\n", " ")])
def test_a_copy_does_not_count(copy):
    original = page(PAPER)

    assert without_copies([original, page(OTHER, copy)]) == [original]


def test_an_excerpt_gives_way_to_the_article_found_after_it():
    whole = page(PAPER)

    assert without_copies([page(OTHER, EXCERPT), whole]) == [whole]


def test_the_most_primary_copy_is_kept_and_then_the_earliest():
    undated, late, early = page("a.example"), page(OTHER, day=9), page(PAPER, day=4)
    forum, official = page("forum.town.example/a", day=1), page(COUNCIL, day=20)

    assert without_copies([forum, undated, late, early]) == [early]
    assert without_copies([forum, undated, late, early, official]) == [official]


def test_a_statement_stays_with_its_maker_when_an_article_quotes_it():
    article, statement = page(PAPER), page(COUNCIL, ARTICLE.splitlines()[0])

    assert without_copies([article, statement]) == [article[1:], statement]


def test_a_copy_keeps_the_passage_whose_figure_differs():
    first, update = page(PAPER), page(OTHER, ARTICLE.replace("48", "61"))

    assert without_copies([first, update]) == [first, [update[2]]]


async def test_of_equally_relevant_passages_the_primary_one_comes_first():
    sites = ["reddit.com/r/a", PAPER, "arxiv.org/abs/1", COUNCIL]
    passages = [page(site)[0] for site in sites]

    assert await rank(passages, ["swing bridge tunnel"], 4, None) == passages[::-1]


async def test_a_clearly_more_relevant_passage_wins_wherever_it_is_from():
    official = page(COUNCIL, "The swing bridge is old and it is painted green.")
    forum = page("reddit.com/r/a", "The swing bridge is to give way to a tunnel.")

    assert await rank(official + forum, ["swing bridge tunnel"], 1, None) == forum


async def test_a_report_cites_one_of_several_copies_and_gives_its_kind(me, web):
    for address, text in {OTHER: EXCERPT, PAPER: DRESSED, COUNCIL: EDITED}.items():
        web.add(f"https://{address}", "Harbour", text)

    turn = await me.ask("What did the harbour council decide about the tunnel?")

    assert [(s["url"], s["kind"]) for s in turn.public()["sources"]] == [
        (f"https://{COUNCIL}", "official")
    ]
