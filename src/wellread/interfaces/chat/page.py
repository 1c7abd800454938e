"""The page itself, which asks nothing of any other origin, and the words on it."""

import re
from typing import Any

from chainlit.config import config
from chainlit.server import get_html_template
from fastapi import APIRouter
from fastapi.responses import HTMLResponse

_FOREIGN_TAG = re.compile(r"<(?:link|meta)\b[^>]*\"https?://[^>]*>")
_WORDS = {
    "auth.login.title": "Log in to Wellread",
    "auth.login.form.email.label": "User name",
    "auth.login.form.email.placeholder": "",
    "auth.login.form.email.required": "Enter your user name.",
    "auth.login.form.password.required": "Enter your password.",
    "auth.login.form.actions.signin": "Log in",
    "auth.login.errors.credentialsSignin": (
        "Wrong user name or password. Wellread printed the first password when it first started; "
        "to choose another, set ADMIN_PASS."
    ),
    "auth.login.errors.throttled": "Too many attempts. Wait a few minutes, then try again.",
    "chat.input.placeholder": "Ask a question, or paste a link",
    "chat.input.actions.stop": "Stop",
    "chat.messages.status.using": "",
    "chat.messages.status.used": "",
    "chat.watermark": "A number such as [1] opens its evidence.",
    "navigation.header.readme": "Help",
    "navigation.user.menu.logout": "Log out",
    "navigation.newChat.dialog.tooltip": "New conversation",
    "threadHistory.sidebar.empty": "No conversations",
    "threadHistory.thread.actions.rename.title": "Rename the conversation",
    "threadHistory.thread.actions.rename.description": "The sidebar shows it by this name.",
    "threadHistory.thread.actions.rename.inProgress": "Renaming",
    "threadHistory.thread.actions.rename.success": "Renamed",
    "threadHistory.thread.actions.delete.title": "Delete the conversation?",
    "threadHistory.thread.actions.delete.inProgress": "Deleting",
    "threadHistory.thread.actions.delete.success": "Deleted",
    "threadHistory.thread.actions.delete.description": (
        "This deletes the conversation for good. Its notes stay in memory until you forget them."
    ),
}


def add_page(router: APIRouter) -> None:
    html = _FOREIGN_TAG.sub("", get_html_template(config.run.root_path))
    # Chainlit's settings take only one script.
    scripts = "".join(
        f'<script type="module" src="{config.run.root_path}/public/{name}.js"></script>'
        for name in ("evidence", "memory/chat")
    )
    html = html.replace("</head>", f"{scripts}</head>")
    translation: dict[str, Any] = config.load_translation("en-US")
    for path, text in _WORDS.items():
        *groups, key = path.split(".")
        group = translation
        for name in groups:
            group = group[name]
        group[key] = text

    @router.get("/")
    @router.get("/login")
    @router.get("/thread/{conversation}")
    async def page() -> HTMLResponse:
        return HTMLResponse(html)

    @router.get("/project/translations")
    async def words() -> dict[str, Any]:
        return {"translation": translation}
