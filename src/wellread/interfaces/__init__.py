"""The ways in. Each calls only the Assistant."""
