"""The one table of how providers differ, and which of them the settings choose."""

from dataclasses import dataclass, field, replace
from ipaddress import ip_address
from urllib.parse import urlsplit

from wellread.errors import UsageError
from wellread.settings import Settings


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
LOCAL = replace(COMPATIBLE, context_tokens=4096, timeout=180)


def choose_provider(settings: Settings) -> Provider | None:
    """The provider with the user's key, model and limits filled in; None means quote mode."""
    if url := settings.openai_url:
        known = (provider for provider in (INCEPTION, OPENAI, GEMINI) if provider.url == url)
        row = next(known, LOCAL if _is_local(url) else COMPATIBLE)
        provider = replace(row, url=url, key=settings.openai_key, key_setting="OPENAI_API_KEY")
    elif settings.inception_key:
        provider = replace(INCEPTION, key=settings.inception_key)
    elif settings.openai_key:
        provider = replace(OPENAI, key=settings.openai_key)
    elif settings.google_key:
        provider = replace(GEMINI, key=settings.google_key)
    elif settings.model:
        raise UsageError("WELLREAD_MODEL is set, so set a provider's key or OPENAI_BASE_URL too.")
    else:
        return None
    if not (settings.model or provider.model):
        raise UsageError("OPENAI_BASE_URL is set, so set WELLREAD_MODEL to one of its models.")
    return replace(
        with_model(provider, settings.model),
        context_tokens=settings.context_tokens or provider.context_tokens,
        timeout=settings.model_timeout or provider.timeout,
    )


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
