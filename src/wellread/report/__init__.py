"""What a report is, how a model's text becomes one, and how one becomes Markdown."""
