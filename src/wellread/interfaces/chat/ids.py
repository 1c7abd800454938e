"""The id of a turn or a note, as a route takes it."""

from typing import Annotated

from fastapi import Body, Path

_ID = r"^[0-9a-f]{32}$"

IdInPath = Annotated[str, Path(pattern=_ID)]
IdInBody = Annotated[str, Body(pattern=_ID, embed=True)]
