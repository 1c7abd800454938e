import pytest

from wellread.errors import UsageError
from wellread.llm.providers import choose_provider
from wellread.settings import Settings

KEYS = {"inception_key": "i", "openai_key": "o", "google_key": "g"}


@pytest.mark.parametrize(
    ("given", "host", "key", "model"),
    [
        (KEYS, "api.inceptionlabs.ai", "i", "mercury-2"),
        ({"openai_key": "o", "google_key": "g"}, "api.openai.com", "o", "gpt-6-luna"),
        ({"google_key": "g", "model": "other"}, "generativelanguage.googleapis.com", "g", "other"),
        (KEYS | {"openai_url": "https://llm.example/v1", "model": "m"}, "llm.example", "o", "m"),
        (
            {"google_key": "g", "openai_url": "http://localhost/v1", "model": "m"},
            "localhost",
            None,
            "m",
        ),
    ],
)
def test_a_key_goes_only_to_its_own_provider(given, host, key, model):
    provider = choose_provider(Settings(**given))

    assert (provider.url.split("/")[2], provider.key, provider.model) == (host, key, model)


def test_no_key_means_quote_mode():
    assert choose_provider(Settings()) is None


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"openai_url": "http://localhost/v1"}, "WELLREAD_MODEL"),
        ({"model": "m"}, "OPENAI_BASE_URL"),
    ],
)
def test_half_a_set_up_names_the_missing_half(given, named):
    with pytest.raises(UsageError, match=named):
        choose_provider(Settings(**given))


@pytest.mark.parametrize(
    ("host", "tokens"), [("localhost:11434", 4096), ("192.168.1.5", 4096), ("llm.example", 32_000)]
)
def test_a_local_server_is_taken_to_have_a_small_context(host, tokens):
    provider = choose_provider(Settings(openai_url=f"http://{host}/v1", model="m"))

    assert provider.context_tokens == tokens
