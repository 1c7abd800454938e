"""Loopback servers that speak the protocols of Tavily and OpenAI, faults included."""
