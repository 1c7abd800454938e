"""One turn, from the message to the decision. Start with wiring.py."""
