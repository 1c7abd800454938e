"""Wellread beside GPT Researcher and Open Deep Research, on the same briefs."""
