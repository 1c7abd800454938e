"""Approved notes, and when one may answer a question."""
