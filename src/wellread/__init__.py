"""A research assistant that cites its evidence and remembers only what you approve."""
