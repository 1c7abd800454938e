# /// script
# requires-python = ">=3.12,<3.13"
# dependencies = ["open-deep-research==0.0.16"]
# ///
"""Open Deep Research with its default settings, aimed at the stand-in: uv run SCRIPT BRIEF"""

import asyncio
import os
import sys
from functools import partial

from open_deep_research import utils
from open_deep_research.deep_researcher import deep_researcher

if __name__ == "__main__":
    address = os.environ["TAVILY_BASE_URL"]  # it has no setting for this
    utils.AsyncTavilyClient = partial(utils.AsyncTavilyClient, api_base_url=address)
    brief = {"messages": [{"role": "user", "content": sys.argv[1]}]}
    print(asyncio.run(deep_researcher.ainvoke(brief, {"configurable": {}}))["final_report"])
