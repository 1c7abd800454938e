"""A company that does not exist, and a model that reports on it as it is told."""

import re

from wellread.curation import Choice, Curation

ACME = "What does Acme Kettles do?"
MAKES = "Acme Kettles makes copper kettles for restaurants in Portugal."
STAFF = "Acme Kettles employs 1,200 people at its two factories."
BOSS = "The chief executive of Acme Kettles is the founder's daughter."
EXPORTS = "Acme Kettles began to export teapots to Japan last spring."


def publish(web, *sentences, url="https://acme.example/about"):
    """The web has one page on Acme, of one passage."""
    web.pages = [page for page in web.pages if "acme" not in page["url"]]
    web.add(url, "Acme Kettles", " ".join(sentences))


def writes(model, *sentences):
    model.writings.append("\n".join(f"- {sentence[:-1]} [1]." for sentence in sentences))


async def researched(me, web, model, *sentences, question=ACME, **options):
    publish(web, *sentences)
    writes(model, *sentences)
    return await me.elsewhere().ask(question, **options)


def unticking(*numbers, **more):
    return Curation(choices={number: Choice(keep=False) for number in numbers}, **more)


def editing(number, text):
    return Curation(choices={number: Choice(text=text)})


def ticks(card):
    return [item.ticked or item.why for item in card.items]


def everything(turn):
    """All that a reader of the turn could see, its evidence too."""
    return re.sub(r"\s+", " ", str(turn.public()))
