"""The SQL record, and LangGraph's checkpoints."""
