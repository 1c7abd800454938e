"""`wellread doctor` tries each service, and names the setting to fix."""

import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.interfaces.cli.terminal import wellread
from tests.person import eventually
from tests.postgres import free_port
from wellread.doctor import examine
from wellread.settings import Settings

__all__ = ["wellread"]


@pytest.fixture
def unheard():
    """An address of ours where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


def to_fix(ran):
    assert ran.code == 1
    (line,) = (line for line in ran.out.splitlines() if not line.startswith("ok "))
    return line


def test_a_sound_set_up_passes(wellread, either_database, web, model):
    ran = wellread("doctor")

    assert (ran.code, ran.err) == (0, "")
    assert [line.split()[:2] for line in ran.out.splitlines()] == [
        ["ok", name] for name in ("Database", "Embeddings", "Index", "Search", "Model", "Tracing")
    ]
    assert (len(web.searches), len(model.requests)) == (1, 1)


def test_no_keys_is_sound_and_says_what_keys_would_add(wellread):
    ran = wellread("doctor", TAVILY_API_KEY=None)

    assert ran.code == 0
    assert "TAVILY_API_KEY" in ran.out and "INCEPTION_API_KEY" in ran.out


def test_a_refused_search_key_is_named(wellread, web):
    web.fault = 401

    assert "TAVILY_API_KEY" in to_fix(wellread("doctor"))


@pytest.mark.parametrize(("status", "setting"), [(401, "OPENAI_API_KEY"), (404, "WELLREAD_MODEL")])
def test_a_refusing_model_is_named(status, setting, wellread, model):
    model.fault = status

    assert setting in to_fix(wellread("doctor"))


@pytest.mark.parametrize(
    ("setting", "address"),
    [
        ("LANGGRAPH_DATABASE_URL", "postgresql://me:secret@{}/db"),
        ("CHROMA_URL", "http://{}"),
        ("TAVILY_BASE_URL", "http://{}"),
        ("OPENAI_BASE_URL", "http://{}/v1"),
    ],
)
def test_a_service_that_is_not_there_is_named(setting, address, wellread, model, unheard):
    line = to_fix(wellread("doctor", **{setting: address.format(unheard)}))

    assert setting in line and "secret" not in line


def test_a_broken_embedding_model_is_named(wellread, tmp_path):
    (tmp_path / "broken/onnx").mkdir(parents=True)
    (tmp_path / "broken/onnx/model_quantized.onnx").touch()

    ran = wellread("doctor", WELLREAD_EMBEDDING_MODEL=str(tmp_path / "broken"))

    assert "WELLREAD_EMBEDDING_MODEL" in to_fix(ran)


async def test_a_chroma_server_passes(environ, tmp_path):
    port = free_port()
    chroma = Path(sys.executable).with_name("chroma")
    command = [chroma, "run", "--host", "127.0.0.1", "--port", str(port), "--path", tmp_path / "c"]

    def listening():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:  # noqa: ASYNC220
        try:
            await eventually(listening)
            settings = Settings.load(environ | {"CHROMA_URL": f"http://127.0.0.1:{port}"})
            checks = {check.name: check async for check in examine(settings)}
        finally:
            server.kill()

    assert checks["Index"].passed and str(port) in checks["Index"].detail
