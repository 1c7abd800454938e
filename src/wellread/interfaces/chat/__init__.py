"""The Chainlit chat. No other package imports Chainlit."""
