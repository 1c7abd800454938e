"""The one table of how providers differ, and which of them the settings choose."""

from dataclasses import dataclass, field, replace
from ipaddress import ip_address
from urllib.parse import urlsplit

from wellread.errors import UsageError
from wellread.settings import Settings
from wellread.throttle import Throttle


@dataclass(frozen=True)
class Provider:
    url: str
    key_setting: str
    model: str
    key: str | None = field(default=None, repr=False)
    # Sent only with the default model: another of the same provider may refuse it.
    reasoning_effort: str | None = "low"
    cap_field: str = "max_completion_tokens"
    context_tokens: int = 128_000
    timeout: float = 60
    free: bool = False
    # Limits belong to the account, so the provider's other models get this same one.
    throttle: Throttle = field(default_factory=lambda: Throttle(1), repr=False, compare=False)


INCEPTION = Provider("https://api.inceptionlabs.ai/v1", "INCEPTION_API_KEY", "mercury-2")
OPENAI = Provider("https://api.openai.com/v1", "OPENAI_API_KEY", "gpt-6-luna")
GEMINI = Provider(
    "https://generativelanguage.googleapis.com/v1beta/openai",
    "GOOGLE_API_KEY",
    "gemini-3.8-flash",
    cap_field="max_tokens",
)
# Ollama ignores max_completion_tokens, and OpenRouter wants max_tokens.
COMPATIBLE = Provider("", "OPENAI_API_KEY", "", cap_field="max_tokens", context_tokens=32_000)
# Ollama's context is 4,096 tokens by default, and it cuts a longer prompt without an error.
LOCAL = replace(COMPATIBLE, context_tokens=4096, timeout=180, free=True)


def choose_provider(settings: Settings) -> Provider | None:
    """The provider with the user's key, model and limits filled in; None means quote mode."""
    if url := settings.openai_url:
        known = (provider for provider in (INCEPTION, OPENAI, GEMINI) if provider.url == url)
        row = next(known, LOCAL if _is_local(url) else COMPATIBLE)
        row = replace(row, url=url, key_setting="OPENAI_API_KEY")
        provider = _account(row, settings.openai_key, settings)
    elif keyed := _keyed(settings):
        provider = keyed[0]
    elif settings.model or settings.more_models:
        name = "WELLREAD_MODEL" if settings.model else "WELLREAD_MODELS"
        raise UsageError(f"{name} is set, so set a provider's key or OPENAI_BASE_URL too.")
    else:
        return None
    if not (settings.model or provider.model):
        raise UsageError("OPENAI_BASE_URL is set, so set WELLREAD_MODEL to one of its models.")
    return replace(
        with_model(provider, settings.model),
        context_tokens=settings.context_tokens or provider.context_tokens,
    )


def offered_models(settings: Settings) -> dict[str, Provider]:
    """Every model that may write, by name, the default first."""
    if not (first := choose_provider(settings)):
        return {}
    names = (None, settings.fast_model, *settings.more_models)
    others = [row for row in _keyed(settings) if row.url != first.url]
    offered: dict[str, Provider] = {}
    for row in (*(with_model(first, name) for name in names), *others):
        offered.setdefault(row.model, row)
    return offered


def _keyed(settings: Settings) -> list[Provider]:
    """The providers that have a key. Beside OPENAI_BASE_URL, OPENAI_API_KEY is that server's."""
    keys = {
        INCEPTION: settings.inception_key,
        OPENAI: None if settings.openai_url else settings.openai_key,
        GEMINI: settings.google_key,
    }
    return [_account(row, key, settings) for row, key in keys.items() if key]


def _account(row: Provider, key: str | None, settings: Settings) -> Provider:
    throttle = Throttle(settings.model_calls_at_once, settings.model_calls_a_minute)
    return replace(row, key=key, timeout=settings.model_timeout or row.timeout, throttle=throttle)


def with_model(provider: Provider, model: str | None) -> Provider:
    if model is None or model == provider.model:
        return provider
    return replace(provider, model=model, reasoning_effort=None)


def _is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".internal", ".lan"))
