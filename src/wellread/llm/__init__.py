"""The chat model: its providers, and the two kinds of call made to it."""
