"""A model's failure: whether to try again, and words that name the fix."""

import httpx2
import openai
from langchain_core.exceptions import ContextOverflowError, LangChainException

from wellread.errors import ModelError
from wellread.llm.providers import Provider
from wellread.text import clean, shorten
from wellread.throttle import Setback, retry_after

# The built-in ones are how the libraries meet a 200 whose body is not a chat completion.
FAILURES = (
    openai.OpenAIError,
    LangChainException,
    httpx2.HTTPError,
    TimeoutError,
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
)
_TIMEOUTS = (TimeoutError, openai.APITimeoutError, httpx2.TimeoutException)


def setback(error: Exception) -> Setback | None:
    match error:
        case _ if isinstance(error, _TIMEOUTS):
            # A local server may keep a request waiting while it serves the others.
            return Setback(overload=True, passing=False)
        case openai.APIStatusError(status_code=status) if (
            status in (408, 409, 429) or status >= 500
        ):
            return Setback(overload=status == 429, wait=retry_after(error.response.headers))
        case openai.APIConnectionError():
            return Setback()
    return None


def explain(error: Exception, provider: Provider) -> ModelError:
    return ModelError(f"The model {provider.model} {_cause(error, provider)}")


def _cause(error: Exception, provider: Provider) -> str:
    match error:
        case _ if isinstance(error, _TIMEOUTS):
            return (
                f"did not answer within {provider.timeout:g} s. "
                "Try again, or raise WELLREAD_MODEL_TIMEOUT."
            )
        case ContextOverflowError():
            return "found the prompt too long. Set WELLREAD_CONTEXT_TOKENS to its context size."
        case openai.APIStatusError(status_code=401 | 403 as status) if provider.key:
            return f"refused the key ({status}). Check {provider.key_setting}."
        case openai.APIStatusError(status_code=401 | 403 as status):
            return f"needs a key ({status}). Set OPENAI_API_KEY where OPENAI_BASE_URL is set."
        case openai.APIStatusError(status_code=402 | 429 as status):
            return f"is rate-limited or out of credit ({status}). Wait, or check your plan."
        case openai.APIStatusError(status_code=404):
            return "was not found (404). Check WELLREAD_MODEL, and OPENAI_BASE_URL if it is set."
        case openai.APIStatusError(status_code=status) if status >= 500:
            return f"had a server error ({status}). Try again later."
        case openai.APIStatusError(status_code=status):
            return f"refused the request ({status}): {_said(error, provider)} Check WELLREAD_MODEL."
        case openai.APIConnectionError():
            return "could not be reached. Check the network, and OPENAI_BASE_URL if it is set."
    return f"broke off or sent a reply that cannot be read: {_said(error, provider)} Try again."


def _said(error: Exception, provider: Provider) -> str:
    body = getattr(error, "body", None)
    said = str(body.get("message", body) if isinstance(body, dict) else error)
    said = said.replace(provider.key, "…") if provider.key else said  # some servers echo the key
    return f"“{shorten(clean(said), 160)}”."
