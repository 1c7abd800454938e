"""A loopback stand-in for Tavily, over real pages, and for a chat model."""
