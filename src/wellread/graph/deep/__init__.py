"""Deep research: a plan, rounds of searching, and a report in sections."""
