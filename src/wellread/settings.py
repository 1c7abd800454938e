"""Every setting, read from the environment and then from ./.env."""

import io
import json
import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, Self

from dotenv.parser import parse_stream
from platformdirs import user_cache_path, user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    ValidationError,
)

from wellread.depth import DEFAULT_LIMITS, LIMIT_SETTINGS, Depth, Limits
from wellread.errors import UsageError

# An address in ./.env may be somebody else's, so it gets only the key written beside it.
KEY_FOR_ADDRESS = {
    "OPENAI_BASE_URL": "OPENAI_API_KEY",
    "TAVILY_BASE_URL": "TAVILY_API_KEY",
    "LANGSMITH_ENDPOINT": "LANGSMITH_API_KEY",
}
_NOT_TRACED = "nothing is traced: set LANGSMITH_TRACING=true."


def _address(value: str) -> str:
    try:
        return str(HttpUrl(value)).rstrip("/")
    except ValidationError:
        raise ValueError("must be an address that starts with http:// or https://") from None


def _key(value: str) -> str:
    if not (value.isascii() and value.isprintable()) or " " in value:
        raise ValueError("holds a space or an unusual character; copy the key again")
    return value


def _postgres(value: str) -> str:
    if not (scheme := re.match(r"(?i)postgres(ql)?(\+\w+)?://", value)):
        raise ValueError("must look like postgresql://user:password@host/database, or be unset")
    return "postgresql://" + value[scheme.end() :]


def _folder(path: Path) -> Path:
    try:
        return path.expanduser().absolute()
    except RuntimeError:
        raise ValueError("starts with ~ and an unknown user; write ~/ for your own") from None


def _names(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


Address = Annotated[str, AfterValidator(_address)]
Key = Annotated[str, AfterValidator(_key)]
Names = Annotated[tuple[str, ...], BeforeValidator(_names)]
Days = Annotated[float, Field(ge=0, le=36_500)]
Count = Annotated[int, Field(ge=1, le=10_000_000)]
PlanReview = Literal["countdown", "always", "never"]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, validate_by_name=True)

    home: Annotated[Path, AfterValidator(_folder)] = Field(
        default_factory=lambda: user_data_path("wellread"), alias="WELLREAD_HOME"
    )
    database_url: Annotated[str, AfterValidator(_postgres)] | None = Field(
        None, alias="LANGGRAPH_DATABASE_URL", repr=False
    )
    chroma_url: Address | None = Field(None, alias="CHROMA_URL")

    inception_key: Key | None = Field(None, alias="INCEPTION_API_KEY", repr=False)
    openai_key: Key | None = Field(None, alias="OPENAI_API_KEY", repr=False)
    openai_url: Address | None = Field(None, alias="OPENAI_BASE_URL")
    google_key: Key | None = Field(None, alias="GOOGLE_API_KEY", repr=False)
    model: str | None = Field(None, alias="WELLREAD_MODEL")
    fast_model: str | None = Field(None, alias="WELLREAD_FAST_MODEL")
    more_models: Names = Field((), alias="WELLREAD_MODELS")
    context_tokens: int | None = Field(None, alias="WELLREAD_CONTEXT_TOKENS", ge=2048)
    model_timeout: float | None = Field(None, alias="WELLREAD_MODEL_TIMEOUT", gt=0, le=3600)
    model_calls_at_once: Count = Field(12, alias="WELLREAD_MODEL_CALLS_AT_ONCE")
    model_calls_a_minute: Count | None = Field(None, alias="WELLREAD_MODEL_CALLS_A_MINUTE")
    embedding_model: str = Field("Xenova/all-MiniLM-L6-v2", alias="WELLREAD_EMBEDDING_MODEL")

    search_api: Literal["tavily"] = Field("tavily", alias="SEARCH_API")
    tavily_key: Key | None = Field(None, alias="TAVILY_API_KEY", repr=False)
    tavily_url: Address = Field("https://api.tavily.com", alias="TAVILY_BASE_URL")
    search_timeout: float = Field(30, alias="WELLREAD_SEARCH_TIMEOUT", gt=0, le=120)
    searches_a_minute: Count = Field(100, alias="WELLREAD_SEARCHES_A_MINUTE")

    depth: Depth = Field("standard", alias="WELLREAD_DEPTH")
    plan_review: PlanReview = Field("countdown", alias="WELLREAD_PLAN_REVIEW")
    plan_seconds: float = Field(20, alias="WELLREAD_PLAN_SECONDS", gt=0, le=3600)
    changed_limits: dict[str, Count] = {}  # by setting

    fast_days: Days = Field(1, alias="WELLREAD_FAST_DAYS")
    slow_days: Days = Field(90, alias="WELLREAD_SLOW_DAYS")
    stable_days: Days = Field(730, alias="WELLREAD_STABLE_DAYS")

    admin_user: str | None = Field(None, alias="ADMIN_USER", max_length=100)
    admin_pass: str | None = Field(None, alias="ADMIN_PASS", repr=False)
    auth_secret: str | None = Field(None, alias="CHAINLIT_AUTH_SECRET", min_length=32, repr=False)
    public_url: Address | None = Field(None, alias="WELLREAD_URL")

    tracing: bool = Field(False, alias="LANGSMITH_TRACING")
    tracing_key: Key | None = Field(None, alias="LANGSMITH_API_KEY", repr=False)
    tracing_url: Address = Field("https://api.smith.langchain.com", alias="LANGSMITH_ENDPOINT")
    tracing_project: str = Field("wellread", alias="LANGSMITH_PROJECT")

    # Not a setting: what is allowed, but probably does less than the user thinks.
    hints: tuple[str, ...] = ()

    @classmethod
    def load(cls, environ: Mapping[str, str] = os.environ, file: Path = Path(".env")) -> Self:
        names = {field.alias for field in cls.model_fields.values() if field.alias}
        names |= set(LIMIT_SETTINGS)
        written = _read_file(file, names)
        values = written | {name: environ[name].strip() for name in names if name in environ}
        hints = {}
        for address, key in KEY_FOR_ADDRESS.items():
            # `chainlit run` copies the file into the environment, so compare the values.
            if written.get(address) and written[address] == values[address]:
                if values.get(key) and not written.get(key):
                    hints[key] = (
                        f"{key} is not used, since {address} comes from {file}: "
                        "set both in the same place."
                    )
                values[key] = written.get(key, "")
        given = {name: value for name, value in values.items() if value}
        limits = {name: value for name, value in given.items() if name in LIMIT_SETTINGS}
        try:
            settings = cls.model_validate(given | {"changed_limits": limits})
        except ValidationError as error:
            first = error.errors()[0]
            problem = re.sub(
                r"^(Value error,|Input|String|Value) |, unable to .*", "", first["msg"]
            )
            problem = problem.replace("a valid boolean", "true or false")
            raise UsageError(f"{first['loc'][-1]} {problem}.") from None
        if settings.tracing and not settings.tracing_key:
            missing = "LANGSMITH_TRACING is on, so set LANGSMITH_API_KEY too."
            raise UsageError(hints.get("LANGSMITH_API_KEY", missing))
        if not values.get("LANGSMITH_TRACING"):
            if settings.tracing_key:
                hints["tracing"] = f"LANGSMITH_API_KEY is set but {_NOT_TRACED}"
            elif environ.get("LANGCHAIN_TRACING_V2", "").lower() == "true":
                hints["tracing"] = f"LANGCHAIN_TRACING_V2 is set but {_NOT_TRACED}"
        return settings.model_copy(update={"hints": tuple(hints.values())})

    def limits(self, depth: Depth) -> Limits:
        named = {LIMIT_SETTINGS[name]: value for name, value in self.changed_limits.items()}
        own = {limit: value for (its, limit), value in named.items() if its == depth}
        return replace(DEFAULT_LIMITS[depth], **own)

    @property
    def model_cache(self) -> Path:
        return user_cache_path("wellread") / "models"


def _read_file(file: Path, names: set[str]) -> dict[str, str]:
    try:
        raw = file.read_bytes() if file.is_file() else b""
    except OSError as error:
        raise UsageError(f"{file} cannot be read: {error.strerror}.") from None
    # UTF-8, 16 or 32. Guessing at other encodings was seen to garble passwords.
    text = raw.decode(json.detect_encoding(raw), errors="replace")
    values = {}
    for line in parse_stream(io.StringIO(text, newline=None)):
        if line.key in names and line.value is not None:
            values[line.key] = line.value.strip()
        elif line.error:
            for name in filter(names.__contains__, re.findall(r"\w+", line.original.string)):
                raise UsageError(f"{name} in {file} must be written as {name}=value.")
    for name, value in values.items():
        if "\N{REPLACEMENT CHARACTER}" in value:
            raise UsageError(f"{name} in {file} cannot be read; save the file as UTF-8.")
        if re.search(r"\$\{.*\}", value):
            raise UsageError(f"{name} in {file} must be written out, without ${{…}}.")
    return values
