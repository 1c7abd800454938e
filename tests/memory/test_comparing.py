"""Two statements are the same, contradict each other, or are simply two facts."""

import pytest

from wellread.evidence.embedder import Embedder
from wellread.memory.comparing import relations
from wellread.memory.statements import Statement
from wellread.settings import Settings

SAME = [
    ("The bridge is 1,200 metres long.", "The bridge has a length of 1.2 thousand metres."),
    ("Sales rose by 12% in 2025.", "In 2025, sales increased 12 percent."),
    ("Acme bought Brixo for $3 billion.", "Brixo was acquired by Acme for $3 billion."),
    ("The drug is not safe for children.", "The drug is unsafe for children."),
    ("Green tea is best brewed at 80 degrees.", "Brew green tea in water of 80 degrees."),
]
CONFLICTS = [
    ("The Orla kettle costs $40.", "The Orla kettle costs $55."),
    ("The Orla kettle costs $40.", "The Orla kettle sells for $55."),
    ("The key interest rate is 4.25%.", "The key interest rate is now 3.75%."),
    ("Sales of kettles rose in the spring.", "Sales of kettles fell in the spring."),
    ("The ferry takes bicycles.", "The ferry does not take bicycles."),
    ("The owner of Acme is Brixo Holdings.", "The owner of Acme is Norda Group."),
    ("Acme is based in Lisbon.", "Acme is based in Porto."),
    ("The mill was founded in 1871.", "The mill was founded in 1894."),
    ("The newest version of Orla is 3.11.", "The newest version of Orla is 3.14."),
    ("该公司有1200名员工。", "该公司有1500名员工。"),
]
MOVED_ON = [
    ("Acme will acquire Borel in the autumn.", "Borel will acquire Acme in the autumn."),
    ("Acme plans to open a factory in Porto.", "Acme has opened a factory in Porto."),
    ("Acme has been charged with fraud in Lisbon.", "Acme has been convicted of fraud in Lisbon."),
    (
        "Acme has 300 staff in Porto and 900 in Faro.",
        "Acme has 900 staff in Porto and 300 in Faro.",
    ),
    ("She is the chief executive of Acme.", "She is the former chief executive of Acme."),
    ("Acme exports teapots to Japan.", "Acme has stopped exporting teapots to Japan."),
    ("Acme offers free repairs to its customers.", "Acme offers paid repairs to its customers."),
]
TWO_FACTS = [
    ("Green tea is brewed at 80 degrees.", "Black tea is brewed at 95 degrees."),
    ("The capital of Spain is Madrid.", "The capital of France is Paris."),
    ("Spain has 48 million people.", "France has 68 million people."),
    ("Imports were $40 billion last year.", "Exports were $55 billion last year."),
    ("The country imports 40 tonnes of tea.", "The country exports 55 tonnes of tea."),
    ("Norway is a member of NATO.", "Sweden is a member of NATO."),
    ("The tower is 300 metres tall.", "The tower weighs 10,000 tonnes."),
    ("Revenue was $4 million in 2023.", "Revenue was $5 million in 2024."),
    ("The Orla 2 costs $40.", "The Orla 3 costs $55."),
    ("Adults may take 400 mg a day.", "Children may take 100 mg a day."),
    ("Chocolate is poisonous to dogs.", "Grapes are poisonous to dogs."),
    ("The kettle is made of copper.", "The kettle is made of steel."),
]


@pytest.fixture(scope="module")
def embedder():
    return Embedder(Settings())


async def relation(a, b, embedder):
    found = await relations([Statement(text=a)], [Statement(text=b)], embedder)
    return next(iter(found.values()), None)


@pytest.mark.parametrize(("a", "b"), SAME)
async def test_rewording_is_the_same(a, b, embedder):
    assert await relation(a, b, embedder) == await relation(b, a, embedder) == "same"


@pytest.mark.parametrize(("a", "b"), CONFLICTS)
async def test_another_figure_holder_or_direction_is_a_conflict(a, b, embedder):
    assert await relation(a, b, embedder) == await relation(b, a, embedder) == "conflict"


@pytest.mark.parametrize(("a", "b"), TWO_FACTS)
async def test_two_facts_are_neither(a, b, embedder):
    assert {await relation(a, b, embedder), await relation(b, a, embedder)} <= {None, "update"}


@pytest.mark.parametrize(("a", "b"), MOVED_ON)
async def test_a_small_edit_that_matters_is_no_rewording(a, b, embedder):
    assert {await relation(a, b, embedder), await relation(b, a, embedder)} <= {
        "update",
        "conflict",
    }
