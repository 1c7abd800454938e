import pytest

from wellread.errors import UsageError
from wellread.llm.providers import choose_provider, offered_models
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


def offered(**given):
    rows = offered_models(Settings(**given))
    return [(name, row.url.split("/")[2], row.key) for name, row in rows.items()]


def test_each_provider_with_a_key_offers_its_default_model():
    assert offered(**KEYS, more_models="mercury-3") == [
        ("mercury-2", "api.inceptionlabs.ai", "i"),
        ("mercury-3", "api.inceptionlabs.ai", "i"),
        ("gpt-6-luna", "api.openai.com", "o"),
        ("gemini-3.8-flash", "generativelanguage.googleapis.com", "g"),
    ]


def test_a_compatible_servers_key_is_not_offered_to_openai():
    assert offered(openai_url="https://llm.example/v1", openai_key="o", model="m") == [
        ("m", "llm.example", "o")
    ]


def test_a_local_servers_context_does_not_limit_other_providers():
    given = {"openai_url": "http://localhost/v1", "model": "m", "context_tokens": 8000}

    rows = offered_models(Settings(**given, google_key="g"))

    assert [row.context_tokens for row in rows.values()] == [8000, 128_000]
