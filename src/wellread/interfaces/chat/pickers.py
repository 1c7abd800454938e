"""The mode and model pickers beside the message box."""

from collections.abc import Sequence

from chainlit.mode import Mode as Picker
from chainlit.mode import ModeOption

from wellread.errors import UsageError
from wellread.turn import Mode, Request

_MODES: dict[Mode, tuple[str, str]] = {
    "auto": ("sparkles", "Wellread chooses how far to search."),
    "quick": ("zap", "A few searches and a short brief."),
    "deep": ("telescope", "More searches and a longer report."),
}
_NOT_OFFERED = "That mode or model is not offered here. Reload the page, and choose again."


def offered(writers: Sequence[str], last: Request | None) -> list[Picker]:
    """With no default, the browser takes a picker's first option."""
    mode, model = (last.mode, last.model) if last else (None, None)
    modes = [
        ModeOption(name, name.capitalize(), description, icon, default=name == mode)
        for name, (icon, description) in _MODES.items()
    ]
    models = [ModeOption(name, name, icon="pen-line", default=name == model) for name in writers]
    pickers = [Picker("mode", "Mode", modes), Picker("model", "Model", models)]
    return [picker for picker in pickers if len(picker.options) > 1]


def read(picked: object) -> tuple[Mode, str | None]:
    """What came with a message may be anything at all. The assistant checks the model's name."""
    picked = picked or {}
    if isinstance(picked, dict):
        mode, model = picked.get("mode", "auto"), picked.get("model")
        if mode in list(_MODES) and isinstance(model, str | None):
            return mode, model
    raise UsageError(_NOT_OFFERED)
