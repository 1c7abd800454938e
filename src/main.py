"""The entry point for `chainlit run src/main.py`."""

from wellread.interfaces.chat.serve import join_chainlit_run

join_chainlit_run()
