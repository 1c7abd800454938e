"""The mode, depth and model pickers beside the message box."""

from chainlit.mode import Mode as Picker
from chainlit.mode import ModeOption

from wellread.assistant import Assistant
from wellread.depth import DEPTHS, Depth, Limits
from wellread.errors import UsageError
from wellread.text import counted
from wellread.turn import Mode, Request

_MODES: dict[Mode, tuple[str, str, str]] = {
    "auto": ("Auto", "sparkles", "Wellread chooses how far to search."),
    "quick": ("Quick", "zap", "A few searches and a short brief."),
    "deep": ("Deep", "telescope", "A plan, rounds of research, and a report in sections."),
    "memory": ("Memory only", "bookmark", "Answers from your notes, and never searches."),
}
_NOT_OFFERED = "That mode, depth or model is not offered here. Reload the page, and choose again."


def offered(assistant: Assistant, last: Request | None) -> list[Picker]:
    """With no default, the browser takes a picker's first option."""
    mode, model = (last.mode, last.model) if last else (None, None)
    settings, writers = assistant.settings, assistant.writers
    depth = (last.depth if last else None) or settings.depth
    modes = [
        ModeOption(name, label, description, icon, default=name == mode)
        for name, (label, icon, description) in _MODES.items()
    ]
    depths = [
        ModeOption(
            name, name.capitalize(), _reach(settings.limits(name)), "layers", default=name == depth
        )
        for name in DEPTHS
    ]
    models = [ModeOption(name, name, icon="pen-line", default=name == model) for name in writers]
    pickers = [
        Picker("mode", "Mode", modes),
        Picker("depth", "Depth", depths),
        Picker("model", "Model", models),
    ]
    return [picker for picker in pickers if len(picker.options) > 1]


def read(picked: object) -> tuple[Mode, Depth | None, str | None]:
    """What came with a message may be anything at all. The assistant checks the model's name."""
    picked = picked or {}
    if isinstance(picked, dict):
        mode, depth, model = picked.get("mode", "auto"), picked.get("depth"), picked.get("model")
        if mode in list(_MODES) and depth in (*DEPTHS, None) and isinstance(model, str | None):
            return mode, depth, model
    raise UsageError(_NOT_OFFERED)


def _reach(limits: Limits) -> str:
    parts, searches = counted(limits.parts, "part"), counted(limits.credits, "search", "searches")
    return f"For deep research: up to {parts}, {searches} and about {limits.words:,} words."
