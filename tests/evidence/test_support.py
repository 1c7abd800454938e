"""The checks that need no model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import passage
from wellread.evidence.conflicts import conflicts
from wellread.evidence.particulars import Setting
from wellread.evidence.support import support
from wellread.report.model import Citations, Finding


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("The plant employs 1.2 thousand people.", "The plant employs 1,200 people."),
        ("The plant employs 1200 people.", "The plant employs 1 200 people."),
        ("The plant employs twenty-one people.", "The plant employs 21 people."),
        ("The plant has 12 ovens.", "The plant has a dozen ovens."),
        ("It cost $3bn.", "It cost 3 billion dollars."),
        ("It cost about $3.5 million.", "It cost $3,480,000."),
        ("It cost between $5 million and $7 million.", "It cost $5 to 7 million."),
        ("Sales rose 12 percent.", "Sales rose by 12%."),
        ("It opened on 3 May 2020.", "It opened on 2020-05-03."),
        ("It opened in September 2020.", "It opened in Sept. 2020."),
        ("It ran until 1995.", "It ran in 1990–95."),
        ("It opened in the 1990s.", "It opened in 1994."),
        ("危机始于1973年10月。", "The crisis began in October 1973."),
        ("He spoke on 1961-05-25.", "He spoke on May 25, 1961."),
        ("It ran in 1973–74.", "It ran from Oct. 1973 to March 1974."),
        ("The FDA approved it.", "The Food and Drug Administration approved it."),
        ("It emits CO2 and costs 12 USD.", "It emits carbon dioxide and costs $12."),
        ("It is a Norwegian make.", "It is made in Norway."),
        ("It covers 580,000 hectares.", "It covers 581,309 hectares."),
        ("Output fell 3%.", "Output changed by -3%."),
        ("It has over 2,000 staff.", "It has 2,400 staff."),
        ("No, it killed no fewer than 30%.", "It killed 30% or more."),
        ("It did not end until March 1974.", "It ended in March 1974."),
        ("Oxygen is not a metal.", "Oxygen is a nonmetal."),
        ("It is sold in the US.", "It is sold in the United States."),
        ("It was backed by the World Health Organization.", "It was backed by the WHO."),
        ("It was made in Italy.", "It is an Italian make."),
        ("It was found by Marie Curie.", "Curie found it."),
        ("It is made in Zurich.", "It is made in Zürich."),
        ("Installing one takes a week.", "Fitting one takes a week."),
        ("The drug does not cure colds.", "The drug fails to cure colds."),
        ("The drug isn't safe for children.", "The drug is not safe for young children."),
        ("Das Werk hat 1.200 Beschäftigte und ist nicht neu.", "The old plant has 1,200 staff."),
        (
            "Der Umsatz ist um 1,5 Milliarden Euro gestiegen.",
            "The sales rose by 1.5 billion euros.",
        ),
        ("东京的人口约为1400万。", "The population of Tokyo is 14 million."),
        ("यह संयंत्र १२०० लोगों को रोजगार देता है।", "The plant employs 1,200 people."),
    ],
)
def test_another_spelling_or_language_is_no_fault(claim, source):
    assert support(claim, source).fault is None


@pytest.mark.parametrize(
    ("claim", "source", "named"),
    [
        ("Sales rose by 21% last year.", "Sales rose by 12% last year.", "21"),
        ("The dose is 15 mg.", "The dose is 1.5 mg.", "15"),
        ("It cost $3 billion.", "It cost $3 million.", "3 billion"),
        ("It gives five units of heat.", "It gives three units of heat.", "5"),
        ("It works down to 15 degrees.", "It works down to -15 degrees.", "15"),
        ("It opened on 3 June 2020.", "It opened on 3 May 2020.", "June"),
        ("It opened on 3 May 2021.", "It opened on 3 May 2020.", "2021"),
        ("It is made in Austria.", "It is made in Australia.", "Austria"),
        ("It cost €12.", "It cost $12.", "12"),
        ("It cost $1 billion.", "It cost $510 million.", "1 billion"),
        ("It has over 2,000 staff.", "It has 1,500 staff.", "2,000"),
        ("It began in about 2000.", "It began in 1973.", "2000"),
        ("It needs Python 3.1.12.", "It needs Python 3.11.2.", "3.1.12"),
        ("The crash killed 23 people.", "On 23 May the crash killed 4 people.", "23"),
        ("It ended in October 1974.", "It ran from October 1973 to March 1974.", "October 1974"),
        ("Es ist im Juni 1973 passiert.", "It was in October 1973.", "June"),
        ("The drug does not cut deaths.", "The drug cuts deaths, but only in adults.", "denies"),
        ("It is made in Chile.", "It is made in China.", "Chile"),
        ("It was found by Marie Curie.", "It was found by Pierre Curie.", "Marie Curie"),
        ("The drug is not safe for children.", "The drug is safe for children.", "denies"),
        ("The drug is safe for children.", "The drug is not safe for children.", "denies"),
        ("Der Umsatz ist um 21 Prozent gestiegen.", "The sales rose by 12%.", "21"),
        ("东京的人口约为2400万。", "The population of Tokyo is 14 million.", "2400万"),
    ],
)
def test_what_the_passage_lacks_is_named(claim, source, named):
    verdict, reason = support(claim, source).judgement

    assert verdict == "unsupported"
    assert named in reason


def test_a_name_that_opens_the_sentence_is_caught_once_it_is_known_as_one():
    claim, source = "Edison built the first such motor.", "Tesla built the first such motor."

    assert "Edison" in support(claim, source, Setting(english=True, names={"edison"})).fault


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("Green tea tastes best when brewed at 80 degrees.", "supported"),
        ("Green tea is a popular drink after dinner.", "unclear"),
        ("Otters sleep afloat, holding paws.", "unsupported"),
        ("Grüner Tee ist bei 80 Grad am besten.", "unclear"),
    ],
)
def test_with_no_model_the_words_decide(claim, verdict):
    assert support(claim, "The green tea is best brewed at 80 degrees.").judgement[0] == verdict


def test_only_a_whole_statement_is_verbatim():
    claim = "Green tea burns fat while you sleep at night."

    assert support(claim, f"{claim} It is cheap.").verbatim
    assert not support(claim, f"It is a myth that {claim.lower()}").verbatim
    assert not support(claim, f"{claim[:-1]}, says a retracted study.").verbatim
    assert not support(claim, f"{claim[:-1]}? It does not.").verbatim


def test_analysis_may_work_a_figure_out_but_not_invent_one():
    source = "The small one costs 7,000 pounds and the large one 13,000 pounds."

    assert support("The large one costs 6,000 more.", source, derived=True).fault is None
    assert support("The large one costs 5,000 more.", source, derived=True).fault


@given(*[st.text("0123456789.,-–% ²٣万kMayThe not\t:Ü'") for _ in range(2)])
def test_any_text_gets_a_verdict(claim, source):
    verdict, reason = support(claim, source, derived=True).judgement

    assert (verdict == "supported") == (reason == "")


@pytest.mark.parametrize(
    ("ours", "theirs", "differ"),
    [
        (
            "The Arno bridge is 410 metres long.",
            "In all, the Arno bridge is 450 metres long.",
            True,
        ),
        ("The Arno bridge opened in 1931.", "The Arno bridge opened to traffic in 1932.", True),
        ("The Arno bridge is 410 metres long.", "The Arno bridge is about 400 metres long.", False),
        ("The Arno bridge is 410 metres long.", "The Arno bridge is 1,345 feet long.", False),
        (
            "The old Arno bridge is 410 metres long.",
            "The old Elbe bridge is 450 metres long.",
            False,
        ),
        ("The Arno bridge toll is $12 a day.", "The Arno bridge toll is £9 a day.", False),
        ("The census counted 900 people there.", "The census counted 700 people there.", False),
        ("Steel exports rose 4% in 2020.", "Steel exports rose 7% in 2021.", False),
        ("Total steel exports rose 4% there.", "Total steel imports rose 7% there.", False),
    ],
)
def test_sources_differ_only_when_they_speak_of_the_same_thing(ours, theirs, differ):
    offered = [passage(ours, "a"), passage(theirs, "b")]
    finding = Finding(text=ours, marks=[Citations().mark(offered[0], len(ours))])

    assert bool(conflicts([finding], offered)) == differ
