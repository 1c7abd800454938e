"""The memory browser's page, in the chat's theme, and the link to it. Its script fills it."""

import json
from html import escape
from pathlib import Path

from chainlit.config import HeaderLink, config, public_dir
from fastapi import APIRouter
from fastapi.responses import HTMLResponse

_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>Memory · Wellread</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta property="og:root_path" content="{prefix}"><link rel="icon" href="{prefix}/favicon">
<style>{theme}</style><link rel="stylesheet" href="{prefix}/public/memory/browser.css">
<script src="{prefix}/public/memory/theme.js"></script>
<script type="module" src="{prefix}/public/evidence.js"></script>
<script type="module" src="{prefix}/public/memory/browser.js"></script>
</head><body class="memory"><header><a id="back" href="{prefix}/">Back to the chat</a>
<nav aria-label="Memory"><a href="{prefix}/memory">Notes</a>
<a href="{prefix}/memory/reports">Past reports</a></nav></header><main></main></body></html>"""


def add_browser(router: APIRouter) -> None:
    prefix = config.run.root_path
    html = _PAGE.format(prefix=escape(prefix), theme=_theme())
    config.ui.header_links = [
        HeaderLink(
            name="Your notes and past reports",
            display_name="Memory",
            icon_url="/public/favicon.svg",
            url=f"{prefix}/memory",
            target="_self",
        )
    ]

    @router.get("/memory")
    @router.get("/memory/")
    @router.get("/memory/{view}")
    async def page() -> HTMLResponse:
        return HTMLResponse(html)


def _theme() -> str:
    themes = json.loads(Path(public_dir, "theme.json").read_text(encoding="utf-8"))["variables"]
    return "".join(
        f":root.{name}{{{';'.join(map(':'.join, variables.items()))}}}"
        for name, variables in themes.items()
    )
