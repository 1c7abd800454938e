"""The words that code puts in a deep report. A model translates them for other languages."""

from pydantic import BaseModel, ConfigDict

from wellread.report.model import Value
from wellread.text import ADDRESS, clean, shorten


class Labels(Value):
    summary: str = "Summary"
    key_findings: str = "Key findings"
    further: str = "Further findings"
    comparison: str = "Comparison"
    disputes: str = "Where sources disagree"
    analysis: str = "Analysis and outlook"
    not_found: str = "What could not be found"
    method: str = "How this was researched"
    part: str = "Part"
    searches: str = "Searches"
    passages: str = "Passages used"
    coverage: str = "Coverage"
    pages: str = "Pages read"
    rounds: str = "Rounds of searching"
    assumed: str = "Assumed"
    asked: str = "Asked for at the plan's review"
    left_out: str = "Left out on request"
    no_evidence: str = "No source that was found covers this."
    not_researched: str = "This was not researched."
    not_searched: str = "Not searched for"
    covered: str = "The research ended with no lead left to follow."
    nothing_new: str = "The research ended when a round found nothing new."
    budget: str = "The research ended at its limit, with leads left to follow."
    search_failed: str = "The research ended because searching failed."


class Translation(BaseModel):
    model_config = ConfigDict(
        extra="allow",
        json_schema_extra={
            "properties": {name: {"type": "string"} for name in Labels.model_fields},
            "required": list(Labels.model_fields),
            "additionalProperties": False,
        },
    )

    @property
    def labels(self) -> Labels:
        given = (self.model_extra or {}).items()
        lines = {name: plain(text, 120) for name, text in given if isinstance(text, str)}
        return Labels.model_validate({name: line for name, line in lines.items() if line})


def remark(text: str) -> str:
    """Models fill a field that they have nothing for with a word that says so."""
    nothing = text.strip(' .-–"').casefold() in ("", "none", "null", "n/a", "no", "nothing", "无")
    return "" if nothing else plain(text, 300)


def plain(text: str, limit: int) -> str:
    """A model's words for a heading or a remark. No address in them has been retrieved."""
    return shorten(ADDRESS.sub("", clean(text)), limit).strip("#* ")
