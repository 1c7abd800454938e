"""After any order of changes, memory serves exactly what is approved and current, to its owner."""

import random
from dataclasses import dataclass, field
from datetime import timedelta

import pytest
import time_machine

from tests.memory.acme import editing, unticking
from tests.person import Person
from wellread.memory.statements import pieces
from wellread.storage.tables import now

SUBJECTS = ["lichen", "sourdough", "barnacle"]
LASTS = timedelta(days=90)
STEPS = 16


@dataclass
class Expected:
    note: str
    read: object
    texts: list[str]


@dataclass
class World:
    launch: object
    web: object
    model: object
    chance: random.Random
    clock: object
    people: list = field(default_factory=list)
    notes: dict = field(default_factory=dict)  # by the person's place, and the subject
    words: int = 0

    def unique(self):
        """No two findings are alike, so that none can pass for another or be rejected as it."""
        self.words += 1
        return self.words + 100

    def stage(self, subject):
        texts = [
            f"{subject.title()} {aspect} {self.unique()} {unit}."
            for aspect, unit in [
                ("weighs", "grams"),
                ("survives for", "days"),
                ("sells at", "euros"),
            ]
        ]
        self.web.pages = []
        self.web.add(f"https://{subject}.example/", subject, " ".join(texts))
        self.model.writings = ["\n".join(f"- {text[:-1]} [1]." for text in texts)]
        return texts

    async def decide(self, who, subject, turn, texts):
        if self.chance.random() < 0.2:
            await self.people[who].decide(turn, remember=False)
            return
        dropped = self.chance.sample([1, 2, 3], self.chance.randrange(3))
        await self.people[who].decide(turn, curation=unticking(*dropped))
        kept = [text for number, text in enumerate(texts, 1) if number not in dropped]
        self.notes[who, subject] = Expected(turn.id, turn.report.retrieved, kept)

    async def approve(self, who, subject):
        texts = self.stage(subject)
        turn = await self.people[who].elsewhere().ask(f"What is {subject}?", fresh=True)
        await self.decide(who, subject, turn, texts)

    async def refresh(self, who, subject):
        person, texts = self.people[who], self.stage(subject)
        turn = await person.assistant.refresh(person.id, self.notes[who, subject].note)
        await self.decide(who, subject, await person.outcome(turn), texts)

    async def edit(self, who, subject):
        person, expected = self.people[who], self.notes[who, subject]
        if len(expected.texts) > 1 and self.chance.random() < 0.5:
            curation = unticking(1)
            del expected.texts[0]
        else:
            expected.texts[0] = f"Mine is number {self.unique()}."
            curation = editing(1, expected.texts[0])
        await person.assistant.memory.edit(person.id, expected.note, curation)

    async def forget(self, who, subject):
        person = self.people[who]
        await person.assistant.memory.forget(person.id, self.notes.pop((who, subject)).note)

    async def restart(self, *_):
        assistant = (await self.launch()).assistant
        self.people = [Person(assistant, person.id) for person in self.people]

    async def wait(self, *_):
        self.clock.shift(timedelta(days=50))

    async def check(self, who, subject):
        expected = self.notes.get((who, subject))
        self.web.pages, self.model.writings = [], []
        turn = await self.people[who].elsewhere().ask(f"What is {subject}?")
        current = expected and now() < expected.read + LASTS
        if current or turn.report.remembered:
            assert turn.report.remembered and current
            assert [claim.text for claim in turn.report.claims] == expected.texts
        # Besides a current note, only words of their own from a replaced one may be evidence.
        evidence = {p.text for p in turn.report.citations.passages.values() if not p.source.private}
        assert all(s in expected.texts for text in evidence for s in pieces(text))
        assert current or not evidence


@pytest.mark.parametrize("seed", range(3))
async def test_memory_serves_exactly_what_is_approved_and_current(launch, web, model, seed):
    me, chance = await launch(), random.Random(seed)
    with time_machine.travel(now()) as clock:
        world = World(launch, web, model, chance, clock, [me, await me.colleague()])
        places = [(who, subject) for who in (0, 1) for subject in SUBJECTS]
        for _ in range(STEPS):
            place = chance.choice([*places, *world.notes, *world.notes])
            steps = [world.approve] * 3 + [world.restart, world.wait]
            steps += (
                [world.refresh, world.edit, world.edit, world.forget] * 2 * (place in world.notes)
            )
            await chance.choice(steps)(*place)
            await world.check(*place)
        for place in places:
            await world.check(*place)
