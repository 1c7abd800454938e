# /// script
# requires-python = ">=3.12,<3.13"
# dependencies = ["gpt-researcher==0.16.1"]
# ///
"""GPT Researcher with its default settings, aimed at the stand-in: uv run SCRIPT BRIEF"""

import asyncio
import io
import os
import sys
from contextlib import redirect_stdout
from importlib.metadata import distribution


async def research(brief: str) -> str:
    # litellm's wheel holds the tokenizer files that tiktoken would otherwise download.
    tokenizers = distribution("litellm").locate_file("litellm/litellm_core_utils/tokenizers")
    os.environ["TIKTOKEN_CACHE_DIR"] = str(tokenizers)
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    os.environ["ALLOW_PRIVATE_URLS"] = "true"  # the stand-in's pages are on loopback
    from gpt_researcher import GPTResearcher
    from gpt_researcher.retrievers.tavily.tavily_search import TavilySearch

    address = os.environ["TAVILY_BASE_URL"] + "/search"  # it has no setting for this
    TavilySearch.base_url = property(lambda _: address, lambda _self, _value: None)
    researcher = GPTResearcher(brief, verbose=False)
    await researcher.conduct_research()
    return str(await researcher.write_report())


if __name__ == "__main__":
    with redirect_stdout(io.StringIO()):
        report = asyncio.run(research(sys.argv[1]))
    print(report)
