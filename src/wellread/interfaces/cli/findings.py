"""Showing findings: on a card, in conflict, and with their evidence."""

from collections.abc import Iterable

from wellread.curation import WHY, Card, Conflict, Item
from wellread.interfaces.cli.output import SHORT_ID, print_entry, tell
from wellread.report.model import Report
from wellread.text import shorten, spell_date

UNDER = " " * 9  # a finding's text


def with_stale_marked(report: Report, items: Iterable[Item]) -> Report:
    claims = report.numbered
    stale = (item.number for item in items if item.stale)
    return report.changed({n: claims[n].but(text=f"{claims[n].text} (stale)") for n in stale})


def print_item(item: Item, *, tick: bool = True) -> None:
    box = "   " if not tick else "[x]" if item.ticked else "[ ]"
    text = f"(stale) {item.text}" if item.stale else item.text
    print_entry(f"{box}{item.number:>4}. ", text, "" if item.ticked else "dim")
    age = f"{'stale since' if item.stale else 'until'} {spell_date(item.expires)}"
    standing = "your words" if item.own else item.verdict.replace("unchecked", "not checked")
    print_entry(UNDER, f"{standing} · {item.shelf_life}, {age}", "dim")
    if item.why:
        print_entry(UNDER, WHY[item.why], "yellow")


def print_evidence(report: Report, number: int) -> None:
    finding = report.numbered[number]
    if finding.reason:
        print_entry(UNDER, finding.reason, "yellow")
    for passage in report.citations.behind(finding):
        source = passage.source
        if finding.kind == "own" and source.private:
            continue  # it is the finding itself
        print_entry(f"{UNDER}> ", passage.text)
        where = source.title if source.private else f"{source.title} · {source.url}"
        print_entry(f"{UNDER}  ", f"{where} · read {spell_date(source.retrieved)}", "dim")
    if not finding.marks:
        print_entry(UNDER, "It cites no passage.", "yellow")


def print_conflicts(conflicts: list[Conflict]) -> None:
    for n, conflict in enumerate(conflicts, 1):
        note = f"note {conflict.note[:SHORT_ID]}, “{shorten(conflict.question, 60)}”"
        print_entry(f"{f'c{n}.':>8} ", f"Finding {conflict.number} contradicts {note}.", "yellow")
        print_entry(UNDER, f"New, of {spell_date(conflict.retrieved)}: {conflict.text}")
        print_entry(UNDER, f"Old, of {spell_date(conflict.old_retrieved)}: {conflict.old_text}")
        fate = "The new will replace the old." if conflict.replace else "Both will be kept."
        print_entry(UNDER, fate, "bold")


def tell_what_was_done(card: Card) -> None:
    """All that the user did not do themselves, and how each conflict ended."""
    for item in card.items:
        if item.why:
            tell(f"Left out finding {item.number}, “{shorten(item.text, 100)}” {WHY[item.why]}")
    for conflict in card.conflicts:
        new = f"“{conflict.text}” ({spell_date(conflict.retrieved)})"
        when = spell_date(conflict.old_retrieved)
        old = f"“{conflict.old_text}” ({when}, note {conflict.note[:SHORT_ID]})"
        tell(f"Replaced {old} with {new}." if conflict.replace else f"Kept both {new} and {old}.")


def hashed(tags: Iterable[str]) -> str:
    return " ".join(f"#{tag}" for tag in tags)
