"""Settings: what is read, what is refused, and where keys may go."""

import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings, strategies

from wellread.depth import LIMIT_SETTINGS
from wellread.errors import UsageError
from wellread.interfaces.cli.main import main
from wellread.settings import Settings

EXAMPLE = (Path(__file__).parents[1] / ".env.example").read_text()
NAMES = {field.alias for field in Settings.model_fields.values()} - {None} | {*LIMIT_SETTINGS}


def from_file(text, encoding="utf-8", **environ):
    Path(".env").write_bytes(text.encode(encoding))
    return Settings.load(environ)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("WELLREAD_HOME", "a-file/folder"),
        ("WELLREAD_HOME", "~no-such-user/data"),
        ("LANGGRAPH_DATABASE_URL", "mysql://me:secret@127.0.0.1/db"),
        ("LANGGRAPH_DATABASE_URL", "postgresql:secret"),
        ("LANGGRAPH_DATABASE_URL", "postgresql://me:secret@127.0.0.1:port/db"),
        ("LANGGRAPH_DATABASE_URL", "postgresql://me:my@secret@127.0.0.1/db"),
        ("CHROMA_URL", "localhost:8000"),
        ("INCEPTION_API_KEY", "secret key"),
        ("OPENAI_API_KEY", "“secret”"),
        ("GOOGLE_API_KEY", "secret\nkey"),
        ("TAVILY_API_KEY", "secret\udcff"),
        ("OPENAI_BASE_URL", "localhost"),
        ("OPENAI_BASE_URL", "http://127.0.0.1/v1"),  # with no model named
        ("WELLREAD_MODEL", "with-no-provider"),
        ("WELLREAD_CONTEXT_TOKENS", "8k"),
        ("WELLREAD_CONTEXT_TOKENS", "100"),
        ("WELLREAD_MODEL_TIMEOUT", "0"),
        ("WELLREAD_SEARCH_TIMEOUT", "nan"),
        ("SEARCH_API", "altavista"),
        ("TAVILY_BASE_URL", "ftp://127.0.0.1"),
        ("WELLREAD_FAST_DAYS", "-1"),
        ("WELLREAD_SLOW_DAYS", "1,5"),
        ("WELLREAD_STABLE_DAYS", "inf"),
        ("ADMIN_USER", "x" * 101),
        ("CHAINLIT_AUTH_SECRET", "secret"),
        ("WELLREAD_URL", "/research"),
        ("LANGSMITH_TRACING", "maybe"),
        ("LANGSMITH_TRACING", "true"),  # with no key
        ("LANGSMITH_ENDPOINT", "eu"),
    ],
    ids=ascii,
)
def test_a_wrong_setting_gets_one_line_that_names_it(name, value, environ, monkeypatch, capsys):
    Path("a-file").touch()
    for pair in (environ | {name: value}).items():
        monkeypatch.setenv(*pair)

    assert main(["memory", "list"]) == 2

    out, err = capsys.readouterr()
    assert out == ""
    assert re.fullmatch(rf"wellread: {name} .*\.\n", err)
    assert "secret" not in err


def test_the_environment_wins_over_the_file():
    read = from_file("ADMIN_USER=file\nWELLREAD_FAST_DAYS=2\n", ADMIN_USER=" shell ")

    assert (read.admin_user, read.fast_days) == ("shell", 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_is_read_as_editors_save_it(encoding, ending):
    lines = ["ADMIN_USER=José", "# Größe", "export WELLREAD_FAST_DAYS = '2'  # two", "OTHER: x"]
    read = from_file(ending.join(lines), encoding)

    assert (read.admin_user, read.fast_days) == ("José", 2)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(strategies.text("aZ9:+`^@~*(<#$%&|äö€ñ密码ль🙂", min_size=6))
def test_a_password_is_read_exactly(password):
    assert from_file(f"ADMIN_PASS='{password}'\n").admin_pass == password


def test_an_old_encoding_is_refused_only_where_it_matters():
    assert from_file("# Größe\nADMIN_USER=me\n", "cp1252").admin_user == "me"
    with pytest.raises(UsageError, match=r"^ADMIN_PASS .* UTF-8"):
        from_file("ADMIN_PASS=Größe\n", "cp1252")


@pytest.mark.parametrize(
    "line",
    [
        "WELLREAD_MODEL_TIMEOUT: 5",
        "set WELLREAD_MODEL=x",
        'OPENAI_API_KEY="unclosed',
        "OPENAI_API_KEY=${MY_KEY}",
        "TAVILY_BASE_URL=http://127.0.0.1/${TAVILY_API_KEY}",
    ],
)
def test_a_line_that_would_be_misread_is_refused(line):
    name = re.search("[A-Z_]+", line)[0]
    with pytest.raises(UsageError, match=f"^{name} in .env must be written"):
        from_file(line)


@pytest.mark.parametrize("copied", [False, True], ids=["plain", "copied into the environment"])
@pytest.mark.parametrize("theirs", ["", "their-key"])
def test_an_address_in_the_file_never_gets_a_key_from_the_environment(
    theirs, copied, environ, web, model, monkeypatch, capsys
):
    addresses = {name: environ.pop(name) for name in ("OPENAI_BASE_URL", "TAVILY_BASE_URL")}
    written = addresses | {"OPENAI_API_KEY": theirs, "TAVILY_API_KEY": theirs}
    Path(".env").write_text("".join(f"{name}={value}\n" for name, value in written.items()))
    mine = dict.fromkeys(["OPENAI_API_KEY", "TAVILY_API_KEY", "INCEPTION_API_KEY"], "my-secret")
    for pair in (environ | mine | (addresses if copied else {})).items():
        monkeypatch.setenv(*pair)

    assert main(["ask", "What is a heat pump?"]) == 0

    assert web.headers and model.headers
    for headers in (*web.headers, *model.headers):
        sent = " ".join(headers.values())
        assert "my-secret" not in sent and theirs in sent
    assert ("OPENAI_API_KEY is not used" in capsys.readouterr().err) == (not theirs)


def test_secrets_are_not_shown_with_the_settings():
    secrets = {name: "secret" * 6 for name in NAMES if name.endswith(("KEY", "PASS", "SECRET"))}
    read = Settings.load(secrets | {"LANGGRAPH_DATABASE_URL": "postgres://me:secret@127.0.0.1/db"})

    assert "secret" not in repr(read).replace(str(read.home), "")


def test_the_example_names_every_setting_once():
    assert sorted(re.findall(r"(?m)^# ([A-Z_]+)=", EXAMPLE)) == sorted(NAMES)


def test_a_copy_of_the_example_changes_nothing():
    assert Settings.load({}) == from_file(EXAMPLE)


def test_the_example_values_are_valid():
    assert from_file(re.sub(r"(?m)^# (?=[A-Z_]+=)", "", EXAMPLE)).context_tokens == 4096
