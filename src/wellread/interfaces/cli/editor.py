"""The line editor in which a report's card, or a note, is curated."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from wellread.curation import Card, Curation
from wellread.errors import UsageError
from wellread.interfaces.cli.arguments import LIVES
from wellread.interfaces.cli.choices import chosen, numbers, one_number, retagged, settled
from wellread.interfaces.cli.findings import hashed, print_conflicts, print_evidence, print_item
from wellread.interfaces.cli.keyboard import read_changed, read_line
from wellread.interfaces.cli.output import print_entry, print_line, tell
from wellread.report.model import Report
from wellread.text import counted

HELP = {
    "3 5-7": "untick these findings, or tick them again (also: untick 3, tick all)",
    "edit 3 [TEXT]": "put a finding in your own words",
    "life LIFE [3 5-7]": "set the shelf life of these, or of all: fast, slow or stable",
    "tag TAG...": "add tags (also: untag TAG...)",
    "replace [c1]": "settle a conflict, or all of them, for the new finding",
    "both [c1]": "keep both findings",
    "show 3": "show a finding's evidence",
    "all": "list every finding; Enter lists the card again",
    "q": "leave without deciding",
}


@dataclass
class Editor:
    report: Report
    card: Card
    preview: Callable[[Curation], Awaitable[Card]]
    accept: Callable[[Curation], Awaitable[object]]  # if it refuses, the editing goes on
    ending: str  # what y and n do
    everything: bool = False  # listed, and not only the key findings

    async def run(self) -> bool | None:
        """Whether the card was accepted. None on "q", at the end of input, or on Ctrl-C."""
        self._list()
        while True:
            try:
                verb, _, rest = read_line().strip().partition(" ")
                if verb.lower() in ("n", "no") and not rest:
                    return False
                if verb.lower() in ("q", "quit"):
                    return None
                if verb.lower() in ("y", "yes") and not rest:
                    await self.accept(self.card.curation)
                    return True
                if curation := self._obey(verb.lower(), rest.strip()):
                    before, self.card = self.card, await self.preview(curation)
                    self._print_changes(before)
            except UsageError as error:
                tell(str(error))
            except (EOFError, KeyboardInterrupt):
                return None

    def _obey(self, verb: str, rest: str) -> Curation | None:
        """The curation that the command asks for, unless it only shows something."""
        card, curation = self.card, self.card.curation
        items = {item.number: item for item in card.items}
        first, _, others = rest.partition(" ")
        match verb:
            case _ if verb[:1].isdigit():
                for number in numbers(card, f"{verb} {rest}"):
                    curation = chosen(curation, [number], keep=not items[number].ticked)
                return curation
            case "tick" | "keep" | "untick" | "drop":
                return chosen(curation, numbers(card, rest), keep=verb in ("tick", "keep"))
            case "edit" | "e":
                number = one_number(card, first)
                if not others:
                    tell("Type the finding anew, or press Up to change it. Enter alone leaves it.")
                text = others or read_changed(items[number].text).strip()
                return chosen(curation, [number], text=text, keep=True) if text else curation
            case "life" if first.lower() in LIVES:
                return chosen(curation, numbers(card, others or "all"), shelf_life=first.lower())
            case "life":
                raise UsageError("Give fast, slow or stable first, as in: life stable 3")
            case "tag" | "untag":
                return curation.but(tags=retagged(card.tags, rest.split(), remove=verb == "untag"))
            case "replace" | "both":
                return settled(card, rest, replace=verb == "replace")
            case "show" | "s":
                for number in numbers(card, rest):
                    print_item(items[number])
                    print_evidence(self.report, number)
            case "" | "list" | "all":
                self.everything |= verb == "all"
                self._list()
            case "?" | "help":
                for words, does in HELP.items():
                    print_entry(f"  {words:<19}", does)
                print_entry("  ", self.ending)
            case _:
                raise UsageError(f"That is no command here. Type ? for them. {self.ending}")
        return None

    def _list(self) -> None:
        card = self.card
        notable = {*card.curation.choices, *(conflict.number for conflict in card.conflicts)}
        shown = [i for i in card.items if self.everything or i.key or i.why or i.number in notable]
        print_line("")
        for item in shown:
            print_item(item)
        if more := len(card.items) - len(shown):
            print_entry("", f"Type all to see {counted(more, 'more finding')}, which are ticked.")
        print_conflicts(card.conflicts)
        print_line("")
        for line in filter(None, [hashed(card.tags), card.effect]):
            print_entry("", line)
        settling = " · replace · both" if card.conflicts else ""
        words = f"edit N · life stable [N] · tag TAG · show N{settling} · ? for help"
        print_entry("", f"A number unticks or ticks · {words}", "dim")
        print_entry("", self.ending, "dim")

    def _print_changes(self, before: Card) -> None:
        card = self.card
        if card.but(curation=None) == before.but(curation=None):
            tell("That changes nothing.")
        for old, item in zip(before.items, card.items, strict=False):
            if old.but(key=item.key) != item:
                print_item(item)
        if card.conflicts != before.conflicts:
            print_conflicts(card.conflicts)
            if not card.conflicts:
                print_entry("", "No conflict is left.")
        if card.tags != before.tags:
            print_entry("", f"Tags: {hashed(card.tags) or 'none'}")
        if card.effect != before.effect:
            print_entry("", card.effect)
