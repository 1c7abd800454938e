"""A request with three parts that the fake web can answer."""

from tests.person import shown

REQUEST = "Write a report on heat pumps, green tea and suspension bridges"
PARTS = ["heat pumps", "green tea", "suspension bridges"]


def headings(turn):
    return [line.lstrip("# ") for line in shown(turn).splitlines() if line.startswith("## ")]


def titles(turn):
    return [part.title for part in turn.plan.parts]


def section(turn, name):
    return " ".join(f.text for s in turn.report.sections if s.name == name for f in s.findings)


def stages(turn):
    return [turn.progress[part.id].stage for part in turn.plan.parts]
