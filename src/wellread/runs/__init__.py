"""Starting, following, stopping and resuming a turn's run."""
